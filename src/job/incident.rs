//! A test that did not simply pass.

use crate::base::measure::Time;
use crate::runners::{split_test, test_unit};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    #[default]
    Failed,
    /// It failed, and then passed on the same commit.
    Flaky,
    /// It failed, and the suite's `quarantine` names it.
    Quarantined,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Incident {
    pub fate: Fate,
    /// Empty where no unit is known, as for a check.
    pub unit: String,
    /// What its runner calls it. Empty for a failure outside any test.
    pub test: String,
    /// What people call it, where that is something else.
    pub title: String,
    /// From the repository's top folder. Empty if it is unknown.
    pub file: String,
    /// Zero if it is unknown.
    pub line: u32,
    pub message: String,
    /// Its share of the time that went into running it again.
    pub wasted: Time,
}

impl Incident {
    pub fn is_about(&self, other: &Self) -> bool {
        (&self.unit, &self.test) == (&other.unit, &other.test) && (!self.unit.is_empty() || self.title == other.title)
    }

    /// Empty for a failure of a whole group.
    pub fn name(&self) -> String {
        test_name(&self.unit, if self.title.is_empty() { &self.test } else { &self.title })
    }
}

/// A test's id. A unit that is a single test needs no more.
pub fn test_name(unit: &str, test: &str) -> String {
    match () {
        () if unit.is_empty() => test.to_owned(),
        () if test.is_empty() || unit == test || split_test(unit).1.is_some_and(|own| own.ends_with(test)) => {
            unit.to_owned()
        }
        () => test_unit(unit, test),
    }
}

/// How the tests that one entry of `quarantine` names went.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Watched {
    pub entry: String,
    pub passed: u32,
    pub failed: u32,
    pub skipped: u32,
}

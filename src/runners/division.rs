//! Which units and tests one start of a command takes. A hook reads this as `share.json`.

use serde::Serialize;
use std::collections::BTreeMap;

/// A unit's file, and the test if the unit is a single one.
pub fn split_test(unit: &str) -> (&str, Option<&str>) {
    unit.split_once("::").map_or((unit, None), |(file, test)| (file, Some(test)))
}

pub fn test_unit(file: &str, test: &str) -> String {
    format!("{file}::{test}")
}

/// For a case that pytest has numbered, such as `test_tax[rate3]`, the name of its test. Where the cases come from a set,
/// the number may mean another in the next process.
pub fn numbered_case_of(test: &str) -> Option<&str> {
    let (function, ids) = test.strip_suffix(']')?.split_once('[')?;
    let is_numbered = |id: &str| {
        id.starts_with(|sign: char| sign.is_alphabetic() || sign == '_')
            && id.ends_with(|sign: char| sign.is_ascii_digit())
    };
    ids.split('-').any(is_numbered).then_some(function)
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Division {
    root: String,
    units: BTreeMap<String, bool>,
    tests: BTreeMap<String, BTreeMap<String, bool>>,
    rest: bool,
    /// The units to run before the others.
    pub first: Vec<String>,
    /// No threshold is to be judged.
    pub waives: bool,
    /// Its files are one part of a whole, so it must write them even if a test fails.
    pub gathers: bool,
}

impl Division {
    /// With `rest`, the start also takes whatever is named in neither list.
    pub fn new<'a>(root: &str, own: &[String], elsewhere: impl Iterator<Item = &'a String>, rest: bool) -> Self {
        let mut division = Self { root: root.to_owned(), rest, ..Self::default() };
        let mut foreign_tests = Vec::new();
        for unit in elsewhere {
            match split_test(unit) {
                (file, Some(test)) => foreign_tests.push((file, test)),
                (file, None) if rest => _ = division.units.insert(file.to_owned(), false),
                _ => {}
            }
        }
        for unit in own {
            match split_test(unit) {
                (file, Some(test)) => {
                    _ = division.tests.entry(file.to_owned()).or_default().insert(test.to_owned(), true)
                }
                (file, None) => _ = division.units.insert(file.to_owned(), true),
            }
        }
        for (file, test) in foreign_tests {
            if division.takes(file, None) {
                division.tests.entry(file.to_owned()).or_default().insert(test.to_owned(), false);
            }
        }
        division
    }

    /// As a process sees it that must run whole.
    pub fn undivided(&self) -> Self {
        Self { root: self.root.clone(), rest: self.rest, gathers: self.gathers, ..Self::default() }
    }

    /// Of this unit it takes only these tests, which may be none.
    pub fn take_only(&mut self, file: &str, tests: &[String]) {
        self.units.insert(file.to_owned(), false);
        self.tests.remove(file);
        if !tests.is_empty() {
            self.tests.insert(file.to_owned(), tests.iter().map(|test| (test.clone(), true)).collect());
        }
    }

    pub fn leave_test(&mut self, file: &str, test: &str) {
        self.tests.entry(file.to_owned()).or_default().insert(test.to_owned(), false);
    }

    /// As a hook may follow it that cannot keep to single tests.
    pub fn by_whole_units(&self) -> Self {
        let mut whole = Self { tests: BTreeMap::new(), ..self.clone() };
        whole.units.extend(self.tests.keys().map(|file| (file.clone(), true)));
        whole
    }

    pub fn takes_rest(&self) -> bool {
        self.rest
    }

    /// A start with the rest knows every unit that was foreseen.
    pub fn knows(&self, file: &str) -> bool {
        self.units.contains_key(file)
    }

    pub fn names(&self, file: &str, test: &str) -> Option<bool> {
        self.tests.get(file)?.get(test).copied()
    }

    pub fn takes(&self, file: &str, test: Option<&str>) -> bool {
        test.and_then(|test| self.names(file, test)).or(self.units.get(file).copied()).unwrap_or(self.rest)
    }

    pub fn loads(&self, file: &str) -> bool {
        self.takes(file, None) || self.tests.contains_key(file)
    }

    /// Whether other starts have some of the file's tests.
    pub fn has_only_part_of(&self, file: &str) -> bool {
        let gives_away = |tests: &BTreeMap<String, bool>| tests.values().any(|is_here| !is_here);
        self.tests.get(file).is_some_and(|tests| gives_away(tests) || !self.takes(file, None))
    }
}

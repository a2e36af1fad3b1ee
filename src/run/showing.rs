//! What one start of a command showed, whether a hook or a report tells of it.

use crate::base::measure::Time;
use crate::job::incident::Incident;
use crate::runners::{Failure, TestOutcome};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

#[derive(Clone, Debug)]
pub(super) struct TestEnd {
    pub unit: String,
    /// Empty for a failure outside any test.
    pub test: String,
    pub title: String,
    pub outcome: TestOutcome,
    pub seconds: Time,
    /// With the outcome `Passed`, that of a try which its runner made up for.
    pub failure: Option<Failure>,
}

/// An incident whose message is still as the runner gave it, and whose place is still to be found.
#[derive(Clone, Debug, Default)]
pub(super) struct Finding {
    pub incident: Incident,
    pub trace: String,
}

impl TestEnd {
    pub fn outside_tests(unit: &str, failure: Failure) -> Self {
        let (test, title) = Default::default();
        Self {
            unit: unit.to_owned(),
            test,
            title,
            outcome: TestOutcome::Failed,
            seconds: Time::ZERO,
            failure: Some(failure),
        }
    }

    /// Names the test, and says no more of it.
    pub fn incident(&self) -> Incident {
        Incident { unit: self.unit.clone(), test: self.test.clone(), title: self.title.clone(), ..Incident::default() }
    }

    pub fn finding(&self) -> Finding {
        let Failure { message, trace } = self.failure.clone().unwrap_or_default();
        Finding { incident: Incident { message, ..self.incident() }, trace }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Showing {
    pub tests: Vec<TestEnd>,
    /// The units that it was to run whole, each with how many runs of the test runner came to its end.
    pub ends: IndexMap<String, u32>,
    /// How many runs of the test runner found each unit. A command may start it several times.
    pub findings: FxHashMap<String, u32>,
    /// Each unit that it was to run and did not finish, with each test that is known not to have ended.
    pub unreached: Vec<(String, Option<String>)>,
    /// The units and tests that some code skipped as the tests ran.
    pub conditional: Vec<(String, String)>,
    /// It judged a share as if that were all the tests, so it shows nothing.
    pub needs_all: bool,
    pub has_crashed: bool,
    /// It did not write all that its suite `produces`.
    pub lacks_files: bool,
    /// It wrote coverage of a kind that no start with all the tests has.
    pub has_partial_coverage: bool,
    /// The setting for which it can leave no test out.
    pub whole: Option<String>,
    /// What it shows cannot be relied on.
    pub is_doubtful: bool,
    /// Why it is no proof though its command passed, besides any failed test.
    pub objections: Vec<String>,
    /// It measured a unit that no earlier start of these units had.
    pub has_news: bool,
}

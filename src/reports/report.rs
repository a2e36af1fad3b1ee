//! What every format is read into.

use rustc_hash::FxHashSet;

pub const WRITE_IT_AGAIN: &str = "The test command may have been stopped while writing it. Run the tests again.";

/// What ran and for how long, without any logs.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// The name of its format.
    pub format: &'static str,
    pub blocks: Vec<CaseBlock>,
    /// Seconds from the start of the run to its end, where the report says.
    pub wall: Option<f64>,
    /// Sentences about values that had to be left out.
    pub warnings: Vec<String>,
}

/// Cases that a report holds together: a file, a class, a package or the whole run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CaseBlock {
    pub name: String,
    pub file: String,
    /// With hooks and imports, and without any blocks inside it.
    pub seconds: Option<f64>,
    /// It can fail with no failing case, as when it does not compile.
    pub failed: bool,
    /// What it says of that.
    pub message: String,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {
    pub name: String,
    pub class: String,
    pub file: String,
    pub seconds: Option<f64>,
    /// Other attempts, where `seconds` leaves them out.
    pub retry_seconds: f64,
    pub status: CaseStatus,
    /// A Go subtest, whose time is part of its parent's.
    pub nested: bool,
    /// It passed, but only on its runner's own retry.
    pub is_flaky: bool,
    /// What it says of its first failure, with any stack.
    pub message: String,
}

/// Enough for a message and the stack below it.
const LONGEST_MESSAGE: usize = 10_000;

/// Adds a line to a message, as far as there is room.
pub(super) fn tell(message: &mut String, text: &str) {
    let text = text.trim_matches(['\n', '\r']);
    if !text.is_empty() && message.len() < LONGEST_MESSAGE {
        *message += if message.is_empty() { "" } else { "\n" };
        *message += &text[..text.floor_char_boundary(LONGEST_MESSAGE)];
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum CaseStatus {
    #[default]
    Passed,
    /// It did not run, so its time says nothing.
    Skipped,
    /// It failed, as it was marked to. The runner does not hold that against it.
    ExpectedFailure,
    /// An attempt that failed, of a test that then passed on the runner's own retry.
    Retried,
    Failed,
}

impl Report {
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.blocks.iter().flat_map(|block| &block.cases)
    }
}

impl CaseBlock {
    /// The file, class or block that one of its cases says it is in.
    pub fn holder<'a>(&'a self, case: &'a Case) -> &'a str {
        // pytest's `file` is where an inherited test was written, so its class comes first.
        let file = if case.file.ends_with(".py") { "" } else { &case.file };
        let named_after_file = if self.name.contains(['/', '\\']) { self.name.as_str() } else { "" };
        [file, &self.file, named_after_file, &case.class, &case.file, &self.name]
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or_default()
    }

    /// Go's `TestA/b` is a subtest where `TestA` stands beside it.
    pub(super) fn mark_subtests(&mut self) {
        let is_go_test = |name: &str| ["Test", "Fuzz", "Benchmark"].iter().any(|kind| name.starts_with(kind));
        let parents = self.cases.iter().filter(|case| is_go_test(&case.name) && !case.name.contains('/'));
        let parents: FxHashSet<String> = parents.map(|case| case.name.clone()).collect();
        for case in &mut self.cases {
            case.nested = case.name.split_once('/').is_some_and(|(parent, _)| parents.contains(parent));
        }
    }
}

impl Case {
    /// Its name, or its parent's if it is a subtest.
    pub fn own_test(&self) -> &str {
        self.name.split('/').next().filter(|_| self.nested).unwrap_or(&self.name)
    }
}

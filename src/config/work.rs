//! What is planned: a suite with its variant applied.

use super::read::At;
use super::suite::Suite;

/// A suite, or one variant of one.
#[derive(Clone, Debug)]
pub struct Work {
    /// `unit`, or `unit/windows` for a variant.
    pub name: At<String>,
    /// The name under `suites`.
    pub family: String,
    pub suite: Suite,
    /// The places, among all work, of the suites whose files it gets.
    pub producers: Vec<usize>,
    pub(super) sound: bool,
}

impl Work {
    /// A suite's name stands for all its variants.
    pub fn is_called(&self, name: &str) -> bool {
        *self.name == name || self.family == name
    }

    pub fn lane_name(&self) -> Option<&str> {
        self.lane.as_ref().map(|lane| lane.as_str())
    }

    pub fn variant(&self) -> Option<&str> {
        self.name.strip_prefix(&self.family)?.strip_prefix('/')
    }
}

impl std::ops::Deref for Work {
    type Target = Suite;
    fn deref(&self) -> &Suite {
        &self.suite
    }
}

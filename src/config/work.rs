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
    pub(super) sound: bool,
}

impl Work {
    /// A suite's name stands for all its variants.
    pub fn is_called(&self, name: &str) -> bool {
        *self.name == name || self.family == name
    }
}

impl std::ops::Deref for Work {
    type Target = Suite;
    fn deref(&self) -> &Suite {
        &self.suite
    }
}

//! The work that is likeliest to fail: what failed last time, and changed tests. It runs first in its job.

use super::selection::Selection;
use crate::config::Work;
use crate::job::failures::LastFailures;
use crate::job::incident::Incident;
use crate::runners::split_test;
use crate::select::{Diff, Scope};

pub(super) struct Urgency<'a> {
    failures: Vec<&'a Incident>,
    diff: Option<&'a Diff>,
    work: &'a Work,
}

impl<'a> Urgency<'a> {
    pub fn of(work: &'a Work, selection: &'a Selection, last: &'a LastFailures) -> Self {
        let diff = if let Scope::Changed(diff) = &selection.scope { Some(diff) } else { None };
        Self { failures: last.in_suite(&work.name).collect(), diff: diff.filter(|_| work.runs_tests()), work }
    }

    fn has_failed(incident: &Incident, unit: &str) -> bool {
        incident.unit == unit || incident.unit == split_test(unit).0
    }

    pub fn holds_for(&self, unit: &str) -> bool {
        self.failures.iter().any(|incident| Self::has_failed(incident, unit))
            || self.diff.is_some_and(|diff| diff.touches(self.work.execution.directory(), unit))
    }

    /// The last run's failures that a group of these units can make up for. One that names no unit is a check's, or
    /// may have been any job's.
    pub fn failures_among(&self, units: &[String]) -> Vec<Incident> {
        let is_here = |incident: &&Incident| match incident.unit.is_empty() {
            true => units.is_empty(),
            false => units.iter().any(|unit| Self::has_failed(incident, unit)),
        };
        self.failures.iter().copied().filter(is_here).cloned().collect()
    }
}

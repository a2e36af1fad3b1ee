//! What earlier runs say a built-in test runner will find, and how it will run that.

use super::estimate::Unit;
use super::stamps::differs;
use super::store::{History, Sightings};
use crate::base::order::Order;
use crate::config::{MAX_WORKERS, WORKERS, Work};
use crate::runners::Parallelism;

/// A suite's freshest sightings.
#[derive(Clone, Copy, Default)]
pub struct Foresight<'a> {
    seen: Option<&'a Sightings>,
    /// They were made under the command that the suite has now.
    is_current: bool,
}

impl<'a> Foresight<'a> {
    pub(super) fn of(work: &Work, histories: &[&'a History], fingerprint: &str) -> Self {
        let latest = histories.iter().find(|history| history.seen.is_some() && work.test_runner().is_some());
        Self {
            seen: latest.and_then(|history| history.seen.as_ref()),
            is_current: latest.is_some_and(|history| !differs(&history.fingerprint, fingerprint)),
        }
    }

    fn current(&self) -> Option<&'a Sightings> {
        self.seen.filter(|_| self.is_current)
    }

    /// Mends the units that the tree shows. They stay in order of name.
    pub fn correct(&self, units: &mut Vec<Unit>) {
        let Some(seen) = self.seen else { return };
        units.retain(|unit| !self.is_current || seen.exists.get(&unit.name) != Some(&false));
        let hidden = seen.exists.iter().filter(|&(name, &exists)| exists && !name.is_empty());
        units.extend(hidden.map(|(name, _)| Unit { name: name.clone(), ..Unit::default() }));
        units.order_by(|a, b| a.name.cmp(&b.name));
        units.dedup_by(|later, first| later.name == first.name);
    }

    /// The setting that keeps this unit in one job with others.
    pub fn binding(&self, unit: &str) -> Option<&'a str> {
        self.current()?.bound.get(unit).map(String::as_str)
    }

    /// A long file's tests and their seconds, in order of name.
    pub fn tests_of(&self, file: &str) -> Vec<(&'a str, f64)> {
        let tests = self.seen.and_then(|seen| seen.tests.get(file)).into_iter().flatten();
        let mut tests: Vec<_> = tests.filter_map(|(test, seconds)| Some((test.as_str(), *seconds.last()?))).collect();
        tests.order_by_key(|test| test.0);
        tests
    }

    pub(super) fn parallelism(&self, work: &Work, cpus: u32) -> Parallelism {
        let expected = |cpus: u32| {
            let told = Parallelism::of(work.workers_on(cpus));
            let (Some(runner), Some(run)) = (work.test_runner(), &work.execution.run) else { return told };
            let usual = (runner.parallelism)(&run.replace(WORKERS, &told.workers.to_string()), cpus.max(1));
            if work.workers.is_some() || run.contains(WORKERS) {
                Parallelism { workers: told.workers, ..usual }
            } else {
                usual
            }
        };
        let Some(seen) = self.current().filter(|seen| (1..=MAX_WORKERS).contains(&seen.workers)) else {
            return expected(cpus);
        };
        let workers = match seen.workers {
            workers if workers == expected(seen.cpus).workers => expected(cpus).workers,
            workers if workers == seen.cpus && workers > 1 => cpus,
            workers => workers,
        };
        Parallelism { workers, spreads: seen.spreads }
    }
}

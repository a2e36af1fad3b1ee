//! Learning what a built-in test runner finds, and how it runs that.

use super::run::Batch;
use crate::history::store::{ByName, History, SHORTEST, Series, slot};
use crate::job::receipt::{GroupResult, Part, Receipt};
use rustc_hash::FxHashSet;

impl History {
    /// `is_new_command` says that the suite's command has changed, and with it perhaps what it passes over.
    pub(super) fn learn_sightings(&mut self, passed: &[(&Receipt, &GroupResult)], is_new_command: bool) {
        let hooked = || passed.iter().filter_map(|&(receipt, group)| Some((receipt, group, group.hook.as_ref()?)));
        let Some((receipt, _, hook)) = hooked().max_by_key(|(receipt, _, hook)| (receipt.cpus, hook.workers)) else {
            self.seen = None;
            return;
        };
        let seen = self.seen.get_or_insert_default();
        (seen.workers, seen.cpus, seen.spreads) = (hook.workers, receipt.cpus, hook.spreads);
        seen.exists.retain(|_, exists| *exists || !is_new_command);
        let mut tests = ByName::<ByName<Series>>::default();
        for (_, group, hook) in hooked().filter(|(.., hook)| !hook.is_sample) {
            let surprises = group.units.iter().filter(|unit| unit.is_unforeseen).map(|unit| (&unit.name, true));
            for (name, exists) in surprises.chain(hook.absent.iter().map(|name| (name, false))) {
                // Two corrections in turn mean that the tree is right again.
                if seen.exists.insert(name.clone(), exists) == Some(!exists) {
                    seen.exists.swap_remove(name);
                }
            }
            for name in group.units.iter().map(|unit| &unit.name).chain(&hook.absent) {
                seen.bound.swap_remove(name);
                seen.tests.swap_remove(name);
            }
            for unit in &group.units {
                seen.bound
                    .extend(hook.whole.iter().filter(|_| unit.is_bound).map(|why| (unit.name.clone(), why.clone())));
                for (test, seconds) in &unit.tests {
                    slot(&mut tests, &unit.name).insert(test.clone(), Series(vec![seconds.as_seconds().max(SHORTEST)]));
                }
            }
        }
        seen.tests.extend(tests.into_iter().filter(|(_, tests)| tests.len() > 1));
    }
}

/// Gives each divided file one time, the sum of its parts, or none unless `has_all_parts`. `groups` go with `batches`.
pub(super) fn join_parts(batches: &mut [Batch], groups: &[(&str, &GroupResult)], has_all_parts: bool) {
    let mut sums = ByName::<f64>::default();
    let mut owners = Vec::new();
    for (batch, (_, group)) in batches.iter_mut().zip(groups) {
        let with = |part| -> FxHashSet<&str> {
            group.units.iter().filter(|unit| unit.part == Some(part)).map(|unit| unit.name.as_str()).collect()
        };
        let (rests, guests) = (with(Part::Rest), with(Part::NamedTests));
        let counts = has_all_parts && group.hook.as_ref().is_some_and(|hook| !hook.is_sample);
        for (name, seconds) in batch.units.iter().filter(|unit| counts && guests.contains(unit.0)) {
            *slot(&mut sums, name) += seconds;
        }
        batch.units.retain(|(name, _)| !guests.contains(name) && (counts || !rests.contains(name)));
        owners.push(rests);
    }
    for (batch, rests) in batches.iter_mut().zip(owners) {
        for (name, seconds) in batch.units.iter_mut().filter(|unit| rests.contains(unit.0)) {
            *seconds += sums.get(*name).copied().unwrap_or_default();
        }
    }
}

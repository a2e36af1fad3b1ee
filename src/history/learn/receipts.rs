//! Learning from the receipts of one workflow run.

use super::memory::{LONG_SAMPLES, SAMPLES, remember};
use super::run::Batch;
use super::sightings::join_parts;
use super::startup::reported;
use crate::base::date::Day;
use crate::base::digest::Digest;
use crate::base::measure::Time;
use crate::base::order::Order;
use crate::history::series::{median, push};
use crate::history::stamps::differs;
use crate::history::store::{ByName, History, SHORTEST, Timings, WHOLE, group_key, names_in, slot};
use crate::job::receipt::{GroupResult, Outcome, Receipt};
use rustc_hash::FxHashSet;

/// Artifacts last this long, so a history that is dated further ahead of a run has a wrong date.
const MOST_DAYS_LATE: u32 = 90;
/// An exact group is forgotten when the suite has run this often without it.
const GROUP_LIFE: u32 = 3;

type Ran<'a> = (&'a Receipt, &'a GroupResult);

/// Names a job's attempt by what it measured.
fn receipt_id(receipt: &Receipt) -> String {
    let times =
        receipt.setups.iter().map(|setup| setup.seconds).chain(receipt.groups.iter().map(|group| group.seconds));
    let units: Time = receipt.groups.iter().flat_map(|group| &group.units).filter_map(|unit| unit.seconds).sum();
    let mut digest = Digest::default();
    times.chain([units]).fold(&mut digest, |digest, time| digest.add(time.0.to_le_bytes()));
    digest.add(&receipt.plan).add(&receipt.commit).add(&receipt.job).add(receipt.day.to_string());
    digest.add(receipt.attempt.to_le_bytes()).finish()
}

fn names(group: &GroupResult) -> Vec<&str> {
    group.units.iter().map(|unit| unit.name.as_str()).collect()
}

fn key(runner: &str, group: &GroupResult) -> String {
    group_key(&group.fingerprint, runner, group.parallelism().workers, &names(group))
}

/// A test runner found nothing in its share, which is no measure of the suite.
fn is_idle(group: &GroupResult) -> bool {
    group.hook.is_some() && group.units.is_empty()
}

impl Timings {
    /// `complete` says that every planned job passed. `false` if the run was known already, or says nothing.
    pub fn learn_receipts(&mut self, receipts: &[Receipt], complete: bool) -> bool {
        let mut by_id: ByName<&Receipt> = receipts.iter().map(|receipt| (receipt_id(receipt), receipt)).collect();
        by_id.sort_unstable_keys();
        let ids = names_in(&by_id);
        let is_new = match ids.is_empty() {
            true => !complete && self.suites.values().any(|history| !history.unfinished),
            false => remember(&mut self.runs, Digest::of(&ids)),
        };
        if !is_new {
            return false;
        }
        // A job that GitHub kills may leave no receipt, so any suite that does not pass here may have been in it.
        self.suites.values_mut().for_each(|history| history.unfinished |= !complete);
        let receipts: Vec<&Receipt> = by_id.into_values().collect();
        self.learn_machines(&receipts);
        let ran = || receipts.iter().flat_map(|&receipt| receipt.groups.iter().map(move |group| (receipt, group)));
        let mut suites: Vec<&str> = ran().map(|ran| ran.1.suite.as_str()).collect();
        suites.sort_unstable();
        suites.dedup();
        for suite in suites {
            let groups: Vec<Ran> =
                ran().filter(|ran| ran.1.suite == suite && ran.1.outcome != Outcome::NotRun).collect();
            if !groups.is_empty() {
                slot(&mut self.suites, suite).learn_groups(&groups, complete);
            }
        }
        true
    }

    /// A run gives one sample of each set-up on each runner, however many jobs it has.
    fn learn_machines(&mut self, receipts: &[&Receipt]) {
        let (mut cpus, mut setups): (ByName<Vec<f64>>, ByName<ByName<Vec<f64>>>) = Default::default();
        for receipt in receipts {
            slot(&mut cpus, &receipt.runner).extend((receipt.cpus > 0).then_some(f64::from(receipt.cpus)));
            for setup in
                receipt.setups.iter().filter(|setup| setup.outcome == Outcome::Passed && setup.seconds > Time::ZERO)
            {
                if !setup.stamp.is_empty() {
                    let before = self.setup_stamps.insert(setup.name.clone(), setup.stamp.clone());
                    // The first run of a changed set-up is believed.
                    if before.is_some_and(|before| differs(&before, &setup.stamp)) {
                        self.setups.shift_remove(&setup.name);
                    }
                }
                slot(slot(&mut setups, &setup.name), &receipt.runner).push(setup.seconds.as_seconds());
            }
        }
        for (runner, counts) in cpus.iter().filter(|row| !row.1.is_empty()) {
            push(&mut slot(&mut self.cpus, runner).0, median(counts), 3);
        }
        for (name, runners) in &setups {
            for (runner, seconds) in runners {
                push(&mut slot(slot(&mut self.setups, name), runner).0, median(seconds), LONG_SAMPLES);
            }
        }
    }
}

impl History {
    fn learn_groups<'a>(&mut self, groups: &[Ran<'a>], complete: bool) {
        let day = groups.iter().map(|ran| ran.0.day).max().unwrap_or_default();
        // Samples are kept in order, so a run that comes late has no place.
        if (1..=MOST_DAYS_LATE).contains(&self.day.days_since(day)) {
            return;
        }
        let passed: Vec<Ran> = groups.iter().copied().filter(|ran| ran.1.outcome == Outcome::Passed).collect();
        self.unfinished |= passed.len() < groups.len();
        if !passed.is_empty() {
            self.learn_passed(&passed, passed.len() == groups.len(), complete, day);
        }
        // Until something has passed, the time up to a failure is the best that is known.
        let is_bound = |group: &GroupResult| {
            group.outcome == Outcome::CutOff
                || group.timed_out
                || (group.outcome == Outcome::Failed && self.units.is_empty())
        };
        let stopped: Vec<(&str, &GroupResult)> =
            groups.iter().filter(|ran| is_bound(ran.1)).map(|ran| (ran.0.runner.as_str(), ran.1)).collect();
        self.note_cut_offs(&stopped);
        if !passed.is_empty() || self.units.is_empty() || day < self.day {
            self.day = day;
        }
    }

    /// `no_failure` is of the suite's groups that left a receipt, and `complete` of the whole run.
    fn learn_passed<'a>(&mut self, passed: &[Ran<'a>], no_failure: bool, complete: bool, day: Day) {
        let mut planned: Vec<&str> = passed.iter().flat_map(|ran| names(ran.1)).collect();
        let planned_with_repeats = planned.len();
        planned.sort_unstable();
        planned.dedup();
        // A test runner's own list may differ from the plan's, so there the plan's units are counted.
        let hooks = passed.iter().filter_map(|ran| ran.1.hook.as_ref()).filter(|hook| !hook.is_sample);
        let is_narrowed = hooks.clone().any(|hook| hook.is_narrowed);
        let covered = hooks.map(|hook| hook.planned as usize).reduce(|a, b| a + b).unwrap_or(planned.len());
        let has_all =
            passed.iter().all(|ran| ran.1.suite_units as usize == covered) && !planned.is_empty() && !is_narrowed;

        let GroupResult { fingerprint, estimate_stamp, .. } = passed[0].1;
        let first_reports = !self.reported && passed.iter().any(|ran| reported(ran.1).is_some());
        if self.is_outdated_by(fingerprint, estimate_stamp) || first_reports {
            let units = passed.iter().flat_map(|ran| &ran.1.units);
            let ran: FxHashSet<&str> = units.filter(|unit| !unit.skipped).map(|unit| unit.name.as_str()).collect();
            self.start_afresh(&|name| planned.is_empty() || name == WHOLE || ran.contains(name));
        }
        self.learn_sightings(passed, differs(&self.fingerprint, fingerprint));
        (self.fingerprint, self.estimate_stamp) = (fingerprint.clone(), estimate_stamp.clone());
        self.reported |= first_reports;
        let fresh: Vec<(&str, &GroupResult)> =
            passed.iter().filter(|ran| self.note_wall(ran)).map(|ran| (ran.0.runner.as_str(), ran.1)).collect();
        self.learn_startup(&fresh, has_all && planned_with_repeats == planned.len() && fresh.len() == passed.len());
        let batch = |&(runner, group): &(&'a str, &'a GroupResult)| {
            let is_new = self.groups.get(&key(runner, group)).is_some_and(|walls| walls.seconds.len() == 1);
            Batch {
                runner,
                units: if is_idle(group) { Vec::new() } else { self.apportion(runner, group) },
                corrects: is_new && !self.reported && !group.units.is_empty(),
            }
        };
        let mut batches: Vec<Batch> = fresh.iter().map(batch).collect();
        join_parts(&mut batches, &fresh, complete && fresh.len() == passed.len());
        batches.retain(|batch| !batch.units.is_empty());
        batches.iter_mut().for_each(|batch| batch.units.order_by_key(|unit| unit.0));
        let measured = batches.iter().flat_map(|batch| &batch.units);
        let before: Vec<(&str, f64)> = measured.filter_map(|&(unit, _)| Some((unit, self.seconds(unit)?))).collect();
        self.learn(&batches);
        let new: Vec<&GroupResult> = fresh.iter().map(|(_, group)| *group).filter(|group| !group.is_carried).collect();
        if !new.is_empty() {
            self.learn_health(&new, &before, day);
        }
        let transfers: Vec<f64> =
            new.iter().map(|group| group.transfer.as_seconds()).filter(|&time| time > 0.0).collect();
        if !transfers.is_empty() {
            push(&mut self.transfers.0, median(&transfers), SAMPLES);
        }
        self.note_skips(fresh.iter().flat_map(|(_, group)| &group.units));

        self.unfinished &= !(no_failure && (has_all || planned.is_empty()));
        if complete && has_all && no_failure {
            self.keep_only(&|name| planned.binary_search(&name).is_ok());
        }
        let runs = self.runs;
        self.groups.retain(|_, walls| walls.run.saturating_add(GROUP_LIFE) >= runs);
    }

    /// `false` if this very measurement was noted before.
    fn note_wall(&mut self, (receipt, group): &Ran) -> bool {
        let walls = self.groups.entry(key(&receipt.runner, group)).or_default();
        let id = &receipt_id(receipt)[..8];
        if walls.receipt == id {
            return false;
        }
        (walls.receipt, walls.run) = (id.to_owned(), self.runs);
        if group.seconds > Time::ZERO {
            push(&mut walls.seconds, group.seconds.as_seconds().max(SHORTEST), SAMPLES);
        }
        true
    }
}

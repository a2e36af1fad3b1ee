//! Keeps groups that were stopped as lower bounds, until their units pass.

use super::run::Batch;
use crate::base::measure::Time;
use crate::base::order::Order;
use crate::history::store::{CutOffGroup, History, WHOLE};
use crate::job::receipt::GroupResult;
use crate::solve::model::makespan;
use rustc_hash::FxHashSet;

/// A job that is cancelled this soon may have done nothing but start.
const SHORTEST_TELLING: Time = Time::seconds(30);
/// That of `ubuntu-slim`, less a job's start. A unit this long may have been in a job that left no receipt.
const SHORTEST_TIME_LIMIT: Time = Time::minutes(14);
/// As many as a matrix has rows.
const MOST_GROUPS: usize = 256;
/// A unit that passes in this many times its estimate bears out the cut-off.
const CONFIRMING: f64 = 2.0;

impl History {
    /// Each group comes with its runner.
    pub(super) fn note_cut_offs(&mut self, groups: &[(&str, &GroupResult)]) {
        for &(runner, group) in groups.iter().filter(|(_, group)| group.seconds >= SHORTEST_TELLING) {
            let (fingerprint, estimate_stamp) = (group.fingerprint.clone(), group.estimate_stamp.clone());
            self.cut_off.retain(|old| old.fingerprint == fingerprint && old.estimate_stamp == estimate_stamp);
            let mut units: Vec<String> = group.units.iter().map(|unit| unit.name.clone()).collect();
            units.extend(units.is_empty().then(|| WHOLE.to_owned()));
            units.sort_unstable();
            let (seconds, runner, workers) =
                (group.seconds.as_seconds(), runner.to_owned(), group.parallelism().workers);
            self.cut_off.push(CutOffGroup { seconds, runner, workers, fingerprint, estimate_stamp, units });
        }
        // However many runs are cancelled, a group stays only if it is the longest that one of its units was in.
        self.cut_off.order_by(|a, b| b.seconds.total_cmp(&a.seconds));
        let mut covered = FxHashSet::default();
        self.cut_off.retain(|group| {
            let before = covered.len();
            covered.extend(group.units.iter().cloned());
            covered.len() > before
        });
        self.cut_off.truncate(MOST_GROUPS);
    }

    /// Work that passed ends the bounds on it. A slow pass after a cut-off is the second sign in a row of a real
    /// change, so the unit's old samples go, and it is believed at once.
    pub(super) fn end_cut_offs(&mut self, batches: &[Batch]) {
        if self.cut_off.is_empty() && !self.unfinished {
            return;
        }
        let passed: FxHashSet<&str> = batches.iter().flat_map(|batch| &batch.units).map(|unit| unit.0).collect();
        let (ended, standing): (Vec<_>, _) = std::mem::take(&mut self.cut_off)
            .into_iter()
            .partition(|group| group.units.iter().any(|unit| passed.contains(unit.as_str())));
        self.cut_off = standing;
        let level = self.level();
        let expected = |unit: &str, runner: &str| Some(self.base(unit)? * level * self.scale(runner).unwrap_or(1.0));
        let overran = |group: &&CutOffGroup| {
            let times = group.units.iter().filter_map(|unit| expected(unit, &group.runner)).map(Time::from_seconds);
            group.overran(Time::from_seconds(self.startup) + makespan(times.collect(), group.workers))
        };
        let suspects: FxHashSet<&str> =
            ended.iter().filter(overran).flat_map(|group| &group.units).map(String::as_str).collect();
        let mut slower = FxHashSet::default();
        for batch in batches {
            let is_slower = |&&(unit, seconds): &&(&str, f64)| {
                let is_confirming = |old: f64| {
                    let could_have_been_killed = self.unfinished && seconds >= SHORTEST_TIME_LIMIT.as_seconds();
                    seconds > CONFIRMING * old && (suspects.contains(unit) || could_have_been_killed)
                };
                expected(unit, batch.runner).is_some_and(is_confirming)
            };
            slower.extend(batch.units.iter().filter(is_slower).map(|unit| unit.0));
        }
        self.units.retain(|unit, _| !slower.contains(unit.as_str()));
    }
}

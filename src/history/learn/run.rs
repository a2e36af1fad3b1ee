//! Adds one run's unit times to a suite's history, telling apart what is due to the run, the runner and the unit.

use super::memory::{LONG_SAMPLES, SAMPLES};
use crate::history::series::{apart, common_ratio, push, typical};
use crate::history::store::{History, SHORTEST, Samples, Series, is_credible_scale, slot};
use crate::job::receipt::UnitResult;

const MISSES: usize = 20;
/// A run speaks for the whole suite if it has this share of the suite's time, in at least this many units.
const BROAD_SHARE: f64 = 0.6;
const BROAD_UNITS: usize = 5;
/// A smaller share of the work than this says little of a runner or of the margin.
const TELLING_SHARE: f64 = 0.1;

/// Samples are stored to the thousandth, and relative to the level. Past this level they would lose their precision.
const FAR_LEVEL: f64 = 50.0;

/// Units that ran together, each with its seconds on one worker.
pub struct Batch<'a> {
    pub runner: &'a str,
    pub units: Vec<(&'a str, f64)>,
    /// The seconds are the old estimates, corrected by a new group's wall time. They take the place of the old samples.
    pub corrects: bool,
}

impl Batch<'_> {
    fn seconds(&self) -> f64 {
        self.units.iter().map(|unit| unit.1.max(SHORTEST)).sum()
    }

    fn has_the_units_of(&self, other: &Self) -> bool {
        self.units.len() == other.units.len() && self.units.iter().zip(&other.units).all(|(a, b)| a.0 == b.0)
    }
}

fn sums(pairs: &[(f64, f64)]) -> (f64, f64) {
    pairs.iter().fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1))
}

impl History {
    /// The units of each batch are in order of name.
    pub(super) fn learn(&mut self, batches: &[Batch]) {
        let runners = self.runners_in_order(batches);
        let Some(&first) = runners.first() else { return };
        if self.home.is_empty() {
            (self.home, self.levels) = (first.to_owned(), Series(vec![1.0]));
        }
        self.end_cut_offs(batches);
        self.keep_factors_near_one();
        let known: f64 = self.units.keys().filter_map(|unit| self.base(unit)).sum();
        self.note_miss(batches, known);
        let mut level = self.level();
        let mut sampled = vec![false; self.units.len()];
        for runner in runners {
            let here: Vec<&Batch> = batches.iter().filter(|batch| batch.runner == runner).collect();
            let pairs: Vec<(f64, f64)> = here.iter().flat_map(|batch| self.pairs(batch)).collect();
            let (thought, taken) = sums(&pairs);
            let telling = taken >= TELLING_SHARE * here.iter().map(|batch| batch.seconds()).sum::<f64>();
            let pace = common_ratio(&pairs).filter(|_| telling);
            // On the runner of last time, a change is the suite's. Anywhere else it is the runner's.
            let sets_level = runner == first && self.scale(runner).is_some();
            if runner != self.home && !(sets_level && runner == self.latest) {
                let scale = self.side_by_side(&here, batches).or(pace.map(|pace| pace / level));
                scale.inspect(|&scale| self.add_scale(runner, scale));
            }
            let scale = self.scale(runner);
            if runner == first && scale.is_some() {
                runner.clone_into(&mut self.latest);
                if let Some(pace) = pace.filter(|_| pairs.len() >= BROAD_UNITS && thought >= BROAD_SHARE * known) {
                    level = (pace / scale.unwrap_or(1.0)).max(SHORTEST);
                    push(&mut self.levels, level, LONG_SAMPLES);
                }
            }
            let tag = if scale.is_some() { "" } else { runner };
            for batch in here {
                for &(name, seconds) in &batch.units {
                    let kept = if batch.corrects { 1 } else { SAMPLES };
                    self.add_sample(name, tag, seconds / level / scale.unwrap_or(1.0), kept, &mut sampled);
                }
            }
        }
        self.at_least = 0.0;
        self.runs = self.runs.saturating_add(1);
    }

    /// New samples are divided by the level and the runner's scale, so no run could correct an absurd one.
    fn keep_factors_near_one(&mut self) {
        self.scales.retain(|_, scales| typical(scales).is_some_and(is_credible_scale));
        let level = self.level();
        if apart(level, 1.0) > FAR_LEVEL {
            let samples = self.units.values_mut().flat_map(|samples| &mut samples.seconds);
            samples.for_each(|seconds| *seconds = (*seconds * level).max(SHORTEST));
            self.levels = Series(vec![1.0]);
        }
    }

    /// Counts the runs in a row in which a unit was skipped.
    pub(super) fn note_skips<'a>(&mut self, units: impl Iterator<Item = &'a UnitResult>) {
        for unit in units {
            if unit.skipped {
                let runs = slot(&mut self.skips, &unit.name);
                *runs = runs.saturating_add(1);
            } else if !self.skips.is_empty() {
                self.skips.swap_remove(&unit.name);
            }
        }
        // Skipping a test is the usual cure for one that hangs.
        self.cut_off.retain(|group| !group.units.iter().any(|unit| self.skips.get(unit) == Some(&1)));
    }

    /// Forgets every other unit.
    pub(super) fn keep_only(&mut self, exists: &dyn Fn(&str) -> bool) {
        self.units.retain(|name, _| exists(name));
        self.skips.retain(|name, _| exists(name));
        self.cut_off.retain(|group| group.units.iter().all(|name| exists(name)));
    }

    /// When there is a reason for a change, such as a new command, the units that run next are believed at once.
    pub(super) fn start_afresh(&mut self, runs_next: &dyn Fn(&str) -> bool) {
        self.units.retain(|name, _| !runs_next(name));
        (self.groups, self.overheads) = Default::default();
    }

    /// The home, then runners with a scale, then the others; of equals, the one with the most work.
    fn runners_in_order<'a>(&self, batches: &[Batch<'a>]) -> Vec<&'a str> {
        let work =
            |runner: &str| batches.iter().filter(|batch| batch.runner == runner).map(Batch::seconds).sum::<f64>();
        let rank = |runner: &str| (runner == self.home, self.scale(runner).is_some(), work(runner));
        let mut runners: Vec<&str> = Vec::new();
        for runner in batches.iter().map(|batch| batch.runner) {
            if !runners.contains(&runner) {
                runners.insert(runners.partition_point(|other| rank(other) >= rank(runner)), runner);
            }
        }
        runners
    }

    /// For each known unit of the batch, its own time and the time that it took.
    fn pairs(&self, batch: &Batch) -> Vec<(f64, f64)> {
        batch.units.iter().filter_map(|&(name, seconds)| Some((self.base(name)?, seconds.max(SHORTEST)))).collect()
    }

    /// A runner's scale from groups that ran elsewhere too, as in a calibration run.
    fn side_by_side(&self, here: &[&Batch], all: &[Batch]) -> Option<f64> {
        let compare = |batch: &&Batch| {
            let twins = || all.iter().filter(|other| other.runner != batch.runner && other.has_the_units_of(batch));
            let at_home = |twin: &Batch| Some((twin.seconds() / self.scale(twin.runner)?, batch.seconds()));
            twins().filter(|twin| twin.runner == self.home).chain(twins()).find_map(at_home)
        };
        let (at_home, taken) = sums(&here.iter().filter_map(compare).collect::<Vec<_>>());
        (at_home > 0.0).then(|| taken / at_home)
    }

    fn add_scale(&mut self, runner: &str, scale: f64) {
        let scale = scale.max(SHORTEST);
        push(&mut slot(&mut self.scales, runner).0, scale, SAMPLES);
        for samples in self.units.values_mut().filter(|samples| samples.runner == runner) {
            samples.runner.clear();
            samples.seconds.iter_mut().for_each(|seconds| *seconds = (*seconds / scale).max(SHORTEST));
        }
    }

    /// A unit gets one sample from a run, wherever else it ran too.
    fn add_sample(&mut self, name: &str, runner: &str, seconds: f64, kept: usize, sampled: &mut Vec<bool>) {
        let row = self
            .units
            .get_index_of(name)
            .unwrap_or_else(|| self.units.insert_full(name.to_owned(), Samples::default()).0);
        sampled.resize(self.units.len(), false);
        let samples = &mut self.units[row];
        let would_lose_more = !runner.is_empty() && samples.runner.is_empty() && !samples.seconds.is_empty();
        if std::mem::replace(&mut sampled[row], true) || would_lose_more {
            return;
        }
        if samples.runner != runner {
            *samples = Samples { runner: runner.to_owned(), seconds: Vec::new() };
        }
        push(&mut samples.seconds, seconds.max(SHORTEST), kept);
    }

    /// A run is as late as its worst group. A short group's excess counts against the longest, as it does in a plan.
    fn note_miss(&mut self, batches: &[Batch], known: f64) {
        let (level, mut covered, mut longest, mut worst) = (self.level(), 0.0, 0.0_f64, f64::MIN);
        for batch in batches {
            let (thought, taken) = sums(&self.pairs(batch));
            if let Some(scale) = self.scale(batch.runner).filter(|_| thought > 0.0) {
                let (startup, expected) = (self.startup * scale, thought * level * scale);
                (covered, longest) = (covered + thought, longest.max(startup + expected));
                worst = worst.max(taken - expected);
            }
        }
        if covered > 0.0 && covered >= TELLING_SHARE * known {
            push(&mut self.misses, (worst / longest).min(1e3), MISSES);
        }
    }
}

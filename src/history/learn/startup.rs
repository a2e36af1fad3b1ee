//! Splits a group's wall time into the command's start-up and its units' times.

use super::memory::LONG_SAMPLES;
use crate::base::measure::Time;
use crate::history::series::{median, push};
use crate::history::store::{History, Overhead, SHORTEST, WHOLE};
use crate::job::receipt::{GroupResult, UnitResult};
use crate::runners::Parallelism;
use crate::solve::model::makespan;

/// Groups must differ this much in size to show which part of their overhead is fixed.
const TELLING_SIZES: f64 = 1.8;
/// Until they do, start-up is taken to be at most this share of a group, within these bounds. Taking too much would
/// make splitting look useless, and then nothing would ever correct it.
const ASSUMED_SHARE: f64 = 0.1;
const ASSUMED_SECONDS: (f64, f64) = (3.0, 30.0);

fn span(seconds: &[f64], group: &GroupResult) -> f64 {
    let Parallelism { workers, spreads } = group.parallelism();
    let times = seconds.iter().map(|&seconds| Time::from_seconds(seconds).max(Time(1)));
    if spreads {
        times.sum::<Time>().as_seconds() / f64::from(workers)
    } else {
        makespan(times.collect(), workers).as_seconds()
    }
}

pub fn units_a_worker(group: &GroupResult) -> f64 {
    group.units.len().div_ceil(group.parallelism().workers as usize).max(1) as f64
}

/// The units' times, if the group's reports name most of them. The rest hold no tests.
pub fn reported(group: &GroupResult) -> Option<Vec<f64>> {
    let own_time = |unit: &UnitResult| {
        unit.seconds.unwrap_or_default().saturating_sub(unit.loading.unwrap_or_default()).as_seconds()
    };
    let named = group.units.iter().filter(|unit| unit.seconds.is_some() || unit.skipped).count();
    (named * 2 >= group.units.len().max(1)).then(|| group.units.iter().map(own_time).collect())
}

impl History {
    /// `whole` says that the groups hold every unit once. Only then do mere wall times say anything: their mean is
    /// the start-up plus a share of a fixed total.
    pub(super) fn learn_startup(&mut self, groups: &[(&str, &GroupResult)], whole: bool) {
        self.drop_impossible_startup(groups);
        let (mut measured, mut walls) = (Vec::new(), Vec::new());
        for &(runner, group) in groups.iter().filter(|group| !group.1.units.is_empty() && group.1.seconds > Time::ZERO)
        {
            let Some(scale) = self.scale(runner).or(self.home.is_empty().then_some(1.0)) else { continue };
            let (wall, units_a_worker) = (group.seconds.as_seconds() / scale, units_a_worker(group));
            match reported(group).map(|times| span(&times, group) / scale) {
                Some(span) => measured.push(Overhead { units_a_worker, unexplained: (wall - span).max(0.0), wall }),
                None => walls.push(Overhead { units_a_worker, unexplained: wall, wall }),
            }
        }
        let before = self.overheads.last().map(|seen| seen.wall);
        let by_size = |a: &&Overhead, b: &&Overhead| a.units_a_worker.total_cmp(&b.units_a_worker);
        if let Some((&smallest, &largest)) = measured.iter().min_by(by_size).zip(measured.iter().max_by(by_size)) {
            [smallest, largest].into_iter().for_each(|seen| push(&mut self.overheads, seen, LONG_SAMPLES));
        } else if whole && !self.reported && walls.len() == groups.len() {
            let mean = |of: fn(&Overhead) -> f64| walls.iter().map(of).sum::<f64>() / walls.len() as f64;
            let (units_a_worker, wall) = (mean(|seen| seen.units_a_worker), mean(|seen| seen.wall));
            push(&mut self.overheads, Overhead { units_a_worker, unexplained: wall, wall }, LONG_SAMPLES);
        } else {
            return;
        }
        let has_whole_times =
            groups.iter().all(|(_, group)| group.hook.as_ref().is_some_and(|hook| hook.has_whole_times));
        let startup = match has_whole_times && !measured.is_empty() {
            true => median(&self.overheads.iter().map(|seen| seen.unexplained).collect::<Vec<_>>()),
            false => self.fitted_startup(),
        };
        // Earlier samples hold whatever was not start-up then.
        if let Some(wall) = before.filter(|&wall| wall > startup.max(self.startup)) {
            let factor = (wall - startup) / (wall - self.startup);
            self.levels.iter_mut().for_each(|level| *level = (*level * factor).max(SHORTEST));
        }
        self.startup = startup;
    }

    /// A check has no start-up apart from its time, and no group is over before it has started.
    fn drop_impossible_startup(&mut self, groups: &[(&str, &GroupResult)]) {
        let refutes = |&(runner, group): &(&str, &GroupResult)| {
            let startup = Time::from_seconds(self.startup * self.scale(runner).unwrap_or(0.0));
            (group.units.is_empty() && group.hook.is_none())
                || (group.seconds > Time::ZERO && group.seconds.times(2) < startup)
        };
        if groups.iter().any(refutes) {
            (self.startup, self.overheads) = Default::default();
        }
    }

    /// Where the line through the small groups' overhead and the large groups' meets a group of no units.
    fn fitted_startup(&self) -> f64 {
        let sizes = self.overheads.iter().map(|seen| seen.units_a_worker);
        let (least, most) = sizes.fold((f64::MAX, 0.0), |(least, most), size| (size.min(least), size.max(most)));
        let middle_of = |small: bool, of: fn(&Overhead) -> f64| {
            let side = self.overheads.iter().filter(|seen| (seen.units_a_worker <= (least + most) / 2.0) == small);
            median(&side.map(of).collect::<Vec<_>>())
        };
        let [small, large] = [true, false].map(|small| Overhead {
            units_a_worker: middle_of(small, |seen| seen.units_a_worker),
            unexplained: middle_of(small, |seen| seen.unexplained),
            wall: middle_of(small, |seen| seen.wall),
        });
        if large.units_a_worker >= TELLING_SIZES * small.units_a_worker {
            let each = (large.unexplained - small.unexplained) / (large.units_a_worker - small.units_a_worker);
            let most = if self.reported { small.unexplained } else { small.wall / 2.0 };
            return (small.unexplained - each * small.units_a_worker).clamp(0.0, most);
        }
        let assumed = (small.wall * ASSUMED_SHARE).clamp(ASSUMED_SECONDS.0, ASSUMED_SECONDS.1);
        if self.reported {
            small.unexplained.min(assumed.max(self.startup))
        } else {
            self.startup.min(small.wall / 2.0)
        }
    }

    /// Times on one worker for which the model gives just the wall time that was measured, with all its workers.
    /// A skipped unit gets none.
    pub(super) fn apportion<'a>(&self, runner: &str, group: &'a GroupResult) -> Vec<(&'a str, f64)> {
        let wall = group.seconds.as_seconds();
        if group.units.is_empty() {
            return if wall > 0.0 { vec![(WHOLE, wall)] } else { Vec::new() };
        }
        if wall == 0.0 {
            let timed = group.units.iter().filter(|unit| !unit.failed);
            return timed.filter_map(|unit| Some((unit.name.as_str(), unit.seconds?.as_seconds()))).collect();
        }
        let work = (wall - self.startup * self.scale(runner).unwrap_or(1.0)).max(0.0);
        let (times, work) = match reported(group) {
            Some(times) => {
                // What reports leave out, such as loading a file, is paid for each unit.
                let span = span(&times, group);
                let each = (work - span).max(0.0) / units_a_worker(group);
                (times.iter().map(|time| time + each).collect(), work.max(span.min(wall) / 2.0))
            }
            None => (self.proportions(group), work.max(wall / 4.0)),
        };
        let factor = work / span(&times, group);
        let ran = group.units.iter().zip(times).filter(|(unit, _)| !unit.skipped);
        ran.map(|(unit, time)| (unit.name.as_str(), time.max(SHORTEST) * factor)).collect()
    }

    /// What was thought of the units so far. A new one is taken for average.
    fn proportions(&self, group: &GroupResult) -> Vec<f64> {
        let known: Vec<Option<f64>> = group.units.iter().map(|unit| self.base(&unit.name)).collect();
        let (count, sum) = known.iter().flatten().fold((0.0, 0.0), |(count, sum), time| (count + 1.0, sum + time));
        known.iter().map(|time| time.unwrap_or(if count > 0.0 { sum / count } else { 1.0 })).collect()
    }
}

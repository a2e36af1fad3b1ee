//! Shares a deadline among the lanes, and so limits the length of every job.

use super::goal::deadline;
use super::model::REPLAYS;
use super::numbers::{FOREVER, max, min, ms};
use super::tables::Tables;

pub struct Lanes<'a> {
    tables: &'a Tables<'a>,
    /// No lane is shorter than its longest item takes alone.
    pub shortest: Vec<f64>,
    /// `waits[later][earlier]`, directly or through other lanes.
    waits: Vec<Vec<bool>>,
}

#[derive(Clone, Default)]
pub struct Frame {
    pub deadline: f64,
    /// By lane: how long it may take.
    pub windows: Vec<f64>,
    /// By lane: how long one replay of a job may take, with its delay.
    pub replay_room: Vec<f64>,
}

impl Frame {
    /// The longest cautious time of a job that does not queue.
    pub fn limit(&self, tables: &Tables, lane: usize, class: usize) -> f64 {
        let terms = &tables.classes[class];
        min(self.windows[lane] - terms.wait, terms.ceiling)
    }
}

impl<'a> Lanes<'a> {
    pub fn new(tables: &'a Tables<'a>) -> Self {
        let lanes = &tables.problem.lanes;
        let mut shortest = vec![0.0; lanes.len()];
        for (suite, ranked) in tables.suites.iter().enumerate() {
            let risk = ms(tables.item(suite, 0).risk);
            let ends = tables.runs(suite).filter_map(|(class, run)| {
                let length = (run.setups + run.length(ranked.times[0], risk, FOREVER)).cautious;
                (length <= tables.classes[class].ceiling).then_some(tables.classes[class].wait + length)
            });
            shortest[tables.lane(suite)] = max(shortest[tables.lane(suite)], ends.fold(FOREVER, min));
        }
        let mut waits: Vec<Vec<bool>> = Vec::new();
        for lane in lanes {
            let waits_for = |earlier| lane.needs.iter().any(|&need| need == earlier || waits[need][earlier]);
            waits.push((0..lanes.len()).map(waits_for).collect());
        }
        Self { tables, shortest, waits }
    }

    /// The first lane with work that another lane with work waits for.
    pub fn first_awaited(&self) -> Option<usize> {
        let used = || (0..self.shortest.len()).filter(|&lane| self.shortest[lane] > 0.0);
        used().find(|&earlier| used().any(|later| self.waits[later][earlier]))
    }

    /// Whether one lane's time comes out of another's.
    pub fn share_time(&self) -> bool {
        self.first_awaited().is_some()
    }

    pub fn overlap(&self, lane: usize, other: usize) -> bool {
        !self.waits[lane][other] && !self.waits[other][lane]
    }

    /// For each lane, the longest chains of lanes before and after it.
    fn chains(&self, lengths: &[f64]) -> Vec<(f64, f64)> {
        let lanes = &self.tables.problem.lanes;
        let mut chains = vec![(0.0, 0.0); lanes.len()];
        for (lane, needs) in lanes.iter().enumerate() {
            chains[lane].0 = needs.needs.iter().map(|&need| chains[need].0 + lengths[need]).fold(0.0, max);
        }
        for (lane, needs) in lanes.iter().enumerate().rev() {
            for &need in &needs.needs {
                chains[need].1 = max(chains[need].1, lengths[lane] + chains[lane].1);
            }
        }
        chains
    }

    pub fn wall(&self, lengths: &[f64]) -> f64 {
        self.chains(lengths).iter().zip(lengths).map(|(chain, length)| chain.0 + length).fold(0.0, max)
    }

    /// Gives each lane all that the others could spare. No plan within the deadline breaks it.
    pub fn loosest(&self, deadline: f64) -> Frame {
        self.loosest_given(deadline, &self.shortest)
    }

    /// The same, for the plans in which `lane` takes a time in this one of its equal `ranges`.
    pub fn loosest_with(&self, deadline: f64, lane: usize, range: u32, ranges: u32) -> Frame {
        let mut least = self.shortest.clone();
        let step = (max(self.loosest(deadline).windows[lane] - least[lane], 0.0) / f64::from(ranges)).ceil();
        least[lane] += step * f64::from(range);
        let mut frame = self.loosest_given(deadline, &least);
        frame.windows[lane] = min(frame.windows[lane], least[lane] + step);
        frame
    }

    fn loosest_given(&self, deadline: f64, least: &[f64]) -> Frame {
        let windows = self.chains(least).iter().map(|(before, after)| deadline - before - after).collect();
        Frame { deadline, windows, replay_room: Vec::new() }
    }

    /// Shares the spare time in proportion to how far each lane's wish is above its shortest.
    pub fn frame(&self, deadline: f64, wishes: &[f64]) -> Frame {
        let granted = |share: f64| -> Vec<f64> {
            let window = |(&least, &wish): (&f64, &f64)| least + (max(wish - least, min(least, 1.0)) * share).floor();
            self.shortest.iter().zip(wishes).map(window).collect()
        };
        let (mut low, mut high) = (0.0, max(deadline, 1.0));
        for _ in 0..if self.share_time() { 80 } else { 0 } {
            let middle = (low + high) / 2.0;
            *(if self.wall(&granted(middle)) <= deadline { &mut low } else { &mut high }) = middle;
        }
        let mut windows = granted(low);
        for lane in (0..windows.len()).filter(|&lane| self.shortest[lane] > 0.0) {
            let (before, after) = self.chains(&windows)[lane];
            windows[lane] = deadline - before - after;
        }
        Frame { deadline, windows, replay_room: self.replay_room(deadline) }
    }

    fn replay_room(&self, first_attempt: f64) -> Vec<f64> {
        let problem = self.tables.problem;
        let each = problem.target.map_or(FOREVER, |_| ((deadline(problem) - first_attempt) / REPLAYS as f64).floor());
        let room = |(lane, (before, after)): (usize, &(f64, f64))| {
            let rerun_after = if *after > 0.0 { first_attempt - before - self.shortest[lane] } else { 0.0 };
            if problem.target.is_some() { each - rerun_after } else { each }
        };
        self.chains(&self.shortest).iter().enumerate().map(room).collect()
    }
}

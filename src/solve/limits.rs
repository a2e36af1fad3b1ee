//! Shares a deadline among the lanes, and so limits the length of every job.
//!
//! Design: Time limits.

use super::model::REPLAYS;
use super::quantity::{Millis, max, min};
use super::tables::Tables;

/// Enough halvings to narrow a range of `Millis::FOREVER` until no window moves by a millisecond.
const HALVINGS: usize = 80;

/// One way to share a deadline. Jobs that keep to it end on time, unless they queue.
#[derive(Clone, Default)]
pub struct TimeLimits {
    pub deadline: Millis,
    /// By lane: how long it may take.
    pub windows: Vec<Millis>,
    /// By lane: how long one replay of a job may take, with its delay.
    pub replay_room: Vec<Millis>,
}

impl TimeLimits {
    /// The longest cautious time of a job that does not queue.
    pub fn longest_job(&self, tables: &Tables, lane: usize, class: usize) -> Millis {
        let runner = &tables.classes[class];
        min(self.windows[lane] - runner.wait, runner.ceiling)
    }
}

/// Which lanes wait for which.
pub struct LaneGraph<'a> {
    tables: &'a Tables<'a>,
    /// No lane is shorter than its longest item takes alone. A lane without work has zero.
    pub shortest: Vec<Millis>,
    /// `waits[later][earlier]`, directly or through other lanes.
    waits: Vec<Vec<bool>>,
}

/// The longest chains of lanes on either side of one lane.
#[derive(Clone, Copy, Default)]
struct Chains {
    before: Millis,
    after: Millis,
}

impl<'a> LaneGraph<'a> {
    pub fn new(tables: &'a Tables<'a>) -> Self {
        let lanes = &tables.problem.lanes;
        let mut shortest = vec![Millis::ZERO; lanes.len()];
        for (suite, items) in tables.suites.iter().enumerate() {
            let (lane, risk) = (tables.lane(suite), Millis::of(tables.item(suite, 0).risk));
            let ends = tables.pairs(suite).filter_map(|(class, pair)| {
                // Risk weighs least when every worker shares it.
                let length = (pair.setups + pair.length(items.longest(), risk, pair.workers as f64)).cautious;
                (length <= tables.classes[class].ceiling).then_some(tables.classes[class].wait + length)
            });
            shortest[lane] = max(shortest[lane], ends.fold(Millis::FOREVER, min));
        }
        let mut waits: Vec<Vec<bool>> = Vec::new();
        for lane in lanes {
            let waits_for = |earlier| lane.needs.iter().any(|&need| need == earlier || waits[need][earlier]);
            waits.push((0..lanes.len()).map(waits_for).collect());
        }
        Self { tables, shortest, waits }
    }

    /// The lanes that have work.
    pub fn used(&self) -> impl Iterator<Item = usize> {
        (0..self.shortest.len()).filter(|&lane| self.shortest[lane] > Millis::ZERO)
    }

    /// The first lane with work that another lane with work waits for.
    pub fn first_awaited(&self) -> Option<usize> {
        self.used().find(|&earlier| self.used().any(|later| self.waits[later][earlier]))
    }

    /// Whether one lane's time comes out of another's.
    pub fn share_time(&self) -> bool {
        self.first_awaited().is_some()
    }

    /// Whether jobs of these lanes may run at the same time.
    pub fn overlap(&self, lane: usize, other: usize) -> bool {
        !self.waits[lane][other] && !self.waits[other][lane]
    }

    fn chains(&self, lengths: &[Millis]) -> Vec<Chains> {
        let lanes = &self.tables.problem.lanes;
        let mut chains = vec![Chains::default(); lanes.len()];
        for (index, lane) in lanes.iter().enumerate() {
            let ends = lane.needs.iter().map(|&need| chains[need].before + lengths[need]);
            chains[index].before = ends.fold(Millis::ZERO, max);
        }
        for (index, lane) in lanes.iter().enumerate().rev() {
            for &need in &lane.needs {
                chains[need].after = max(chains[need].after, lengths[index] + chains[index].after);
            }
        }
        chains
    }

    /// When the last lane ends, if each takes this long.
    pub fn wall(&self, lengths: &[Millis]) -> Millis {
        self.chains(lengths).iter().zip(lengths).map(|(chains, &length)| chains.before + length).fold(Millis::ZERO, max)
    }

    /// No plan ends sooner than its longest chain of single items.
    pub fn shortest_wall(&self) -> Millis {
        self.wall(&self.shortest)
    }

    /// Gives each lane all that the others could spare. Every plan within the deadline keeps to these limits, so
    /// bounds may assume them.
    pub fn loosest(&self, deadline: Millis) -> TimeLimits {
        self.loosest_given(deadline, &self.shortest)
    }

    /// The same, for the plans in which `lane` takes a time in this one of its equal `ranges`.
    pub fn loosest_with(&self, deadline: Millis, lane: usize, range: u32, ranges: u32) -> TimeLimits {
        let mut least = self.shortest.clone();
        let step = (max(self.loosest(deadline).windows[lane] - least[lane], Millis::ZERO) / f64::from(ranges)).ceil();
        least[lane] += step * f64::from(range);
        let mut limits = self.loosest_given(deadline, &least);
        limits.windows[lane] = min(limits.windows[lane], least[lane] + step);
        limits
    }

    fn loosest_given(&self, deadline: Millis, least: &[Millis]) -> TimeLimits {
        let windows = self.chains(least).iter().map(|chains| deadline - chains.before - chains.after).collect();
        TimeLimits { deadline, windows, replay_room: Vec::new() }
    }

    /// Shares the spare time in proportion to how far each lane's wish is above its shortest.
    pub fn divide(&self, deadline: Millis, wishes: &[Millis]) -> TimeLimits {
        let granted = |share: f64| -> Vec<Millis> {
            // Every lane with work wishes for at least a millisecond more, so that no spare time is left over.
            let window = |(&least, &wish): (&Millis, &Millis)| {
                least + (max(wish - least, min(least, Millis::ONE)) * share).floor()
            };
            self.shortest.iter().zip(wishes).map(window).collect()
        };
        let (mut low, mut high) = (0.0, max(deadline / Millis::ONE, 1.0));
        for _ in 0..if self.share_time() { HALVINGS } else { 0 } {
            let middle = (low + high) / 2.0;
            *(if self.wall(&granted(middle)) <= deadline { &mut low } else { &mut high }) = middle;
        }
        let mut windows = granted(low);
        for lane in self.used() {
            let chains = self.chains(&windows)[lane];
            windows[lane] = deadline - chains.before - chains.after;
        }
        TimeLimits { deadline, windows, replay_room: self.replay_room(deadline) }
    }

    /// The replays share what the first attempt leaves of the target. Each also runs the lanes that waited for its job.
    fn replay_room(&self, first_attempt: Millis) -> Vec<Millis> {
        if self.tables.problem.target.is_none() {
            return vec![Millis::FOREVER; self.shortest.len()];
        }
        let each = ((self.tables.deadline - first_attempt) / REPLAYS as f64).floor();
        let room = |(chains, &shortest): (&Chains, &Millis)| match chains.after > Millis::ZERO {
            true => each - (first_attempt - chains.before - shortest),
            false => each,
        };
        self.chains(&self.shortest).iter().zip(&self.shortest).map(room).collect()
    }
}

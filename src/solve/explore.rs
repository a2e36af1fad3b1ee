//! Chooses the frames in which to anneal: the deadline, and how the lanes share it.

use super::Objective;
use super::anneal::Annealer;
use super::bound::least_cost;
use super::dice::Dice;
use super::frame::{Frame, Lanes};
use super::goal::{self, Outcome};
use super::model::REPLAYS;
use super::numbers::{FOREVER, max, min, ms};
use super::packing::Packing;
use super::pool::Bin;
use super::prices::Prices;
use super::relax::Relaxation;
use super::sand::Piece;
use super::tables::Tables;

/// Whatever the effort, this much work may go to finding any plan at all, and to each fresh start.
const FREE_WORK: u64 = 300_000;
/// The first temperature of a fresh packing, and of one worth keeping, as shares of a bin's energy.
const HOT: f64 = 0.01;
const WARM: f64 = 0.006;
/// The fractional parts of this number's multiples leave no wide gap, however many are taken.
const EVEN_SPREAD: f64 = 0.618_034;
const ROUNDS: [Start; 4] = [Start::Warm, Start::Lean, Start::Fresh, Start::Warm];

#[derive(Clone, Copy, PartialEq)]
enum Start {
    /// From the best packing so far.
    Warm,
    Fresh,
    /// Fresh, and leaning towards few bins.
    Lean,
}

pub struct Explorer<'a> {
    pub annealer: Annealer<'a>,
    pub tables: &'a Tables<'a>,
    pub lanes: &'a Lanes<'a>,
    /// Whether money counts.
    pub priced: bool,
    pub everything: Vec<Piece>,
    /// Where to start from until something is found. It may have no bins.
    pub start: Packing,
    pub work: u64,
    /// About what it takes to construct a packing from nothing.
    pub fresh_work: u64,
}

impl Explorer<'_> {
    fn leading(&self) -> &Packing {
        self.annealer.best.as_ref().map_or(&self.start, |best| &best.packing)
    }

    /// How many times the work would do to anneal a fresh packing well.
    fn affordable_rounds(&self) -> u64 {
        self.work / (300 * self.fresh_work + 1)
    }

    fn dice(&mut self) -> &mut Dice {
        &mut self.annealer.builder.filler.dice
    }

    /// Lanes share the deadline as in the best packing. With `vary`, one gets more or less, or all draw afresh.
    fn frame(&mut self, deadline: f64, vary: bool) -> Frame {
        let mut wishes = match self.leading() {
            packing if packing.bins.is_empty() => self.lanes.shortest.iter().map(|least| least * 2.0).collect(),
            packing => packing.lane_lengths(self.tables),
        };
        if vary && self.lanes.share_time() {
            let least = &self.lanes.shortest;
            let spare = max(deadline - self.lanes.wall(least), 0.0);
            let (chosen, afresh) = (self.dice().below(wishes.len()), self.dice().chance(0.4));
            for (lane, wish) in wishes.iter_mut().enumerate().filter(|(lane, _)| least[*lane] > 0.0) {
                let (share, size) = (self.dice().share(), self.dice().share());
                if afresh {
                    // Often a lane is best left at its shortest.
                    *wish = least[lane] + spare * max(1.5 * share - 0.5, 0.0) * size * size;
                } else if lane == chosen {
                    *wish += spare * (2.0 * share - 1.0) * size;
                }
            }
        }
        self.lanes.frame(deadline, &wishes)
    }

    /// Sets up the best first packing for a frame, unless the frame can hold nothing within `budget`.
    fn enter(&mut self, frame: Frame, budget: f64, start: Start) -> bool {
        let fluid = Relaxation::new(self.tables, frame, self.priced);
        if fluid.cost > budget || fluid.fewest_jobs() > self.tables.rows {
            self.annealer.builder.filler.work += 100 + fluid.work;
            return false;
        }
        let capped = fluid.rebate > 0.0;
        let builder = &mut self.annealer.builder;
        builder.prices = Prices::new(&fluid, self.priced, &mut self.everything);
        builder.filler.work +=
            fluid.work + ((20 * self.tables.suites.len() + self.everything.len()) * self.tables.classes.len()) as u64;
        builder.frame = fluid.frame;
        if start == Start::Lean {
            builder.prices.favour_fewer_bins(self.tables);
        }
        let warm = start == Start::Warm;
        let earlier = if warm { self.leading().bins.clone() } else { Vec::new() };
        let whim = if warm { 0.0 } else { 0.3 };
        let mut first = self.construct(&earlier, 0.9, whim);
        let affordable = self.fresh_work <= self.work / 50 + FREE_WORK;
        // Fresh starts, with rows ever dearer, as far as they are wanted and do not crowd out the search.
        for (rent_weight, wanted) in [(0.9, !earlier.is_empty()), (1.2, capped), (1e6, false)] {
            let whole = first.1.unplaced.is_empty();
            if (wanted || !whole) && affordable || !whole && self.annealer.best.is_none() {
                let other = self.construct(&[], rent_weight, whim);
                first = if other.0 < first.0 { other } else { first };
            }
        }
        self.annealer.builder.packing = first.1;
        true
    }

    /// Keeps what fits of the earlier bins, and places the rest greedily. Gives the packing and its energy.
    fn construct(&mut self, earlier: &[Bin], rent_weight: f64, whim: f64) -> (f64, Packing) {
        let builder = &mut self.annealer.builder;
        builder.packing = Packing::new(self.tables);
        for bin in earlier {
            builder.pool.pieces.clone_from(&bin.pieces);
            for piece in &mut builder.pool.pieces {
                piece.rate = self.everything[self.everything.partition_point(|other| other.key() < piece.key())].rate;
            }
            builder.pool.survey();
            let terms = &self.tables.classes[bin.class];
            builder.refit(bin.class, if terms.price > 0.0 { terms.billed(bin.length.expected) } else { FOREVER });
        }
        builder.pool.pieces.clone_from(&self.everything);
        builder.packing.bins.iter().for_each(|bin| builder.pool.remove(&bin.pieces));
        builder.filler.work += (self.everything.len() * (1 + earlier.len() / 2)) as u64;
        builder.construct(rent_weight, whim);
        self.annealer.record();
        let packing = self.annealer.builder.packing.clone();
        let left_out: f64 = packing.unplaced.iter().map(|piece| piece.time * piece.rate).sum();
        (packing.bins.iter().map(|bin| bin.energy).sum::<f64>() + 3.0 * left_out, packing)
    }

    /// Anneals from a few fresh starts, and last from the best of them. No plan ends before `floor`.
    pub fn economise(&mut self, floor: f64) {
        let goal = self.annealer.goal;
        let bound = least_cost(self.tables, self.lanes, goal.deadline);
        if bound > goal.budget {
            return;
        }
        let enough = |best: Outcome| goal.worth == 0.0 && best.cost <= bound * (1.0 + 1e-4);
        let mut frame = self.frame(goal.deadline, false);
        self.enter(frame.clone(), f64::MAX, Start::Warm);
        self.sweep(floor, &enough);
        let rounds = self.affordable_rounds().clamp(1, ROUNDS.len() as u64);
        let each = self.work.saturating_sub(self.annealer.work()) / rounds;
        for round in 0..rounds {
            if let Some(best) = &self.annealer.best {
                if each == 0 || enough(best.outcome) {
                    return;
                }
                frame = if goal.worth > 0.0 { self.frame(best.outcome.wall, false) } else { best.frame.clone() };
            }
            let last = round > 0 && round + 1 == rounds;
            let start = if last { Start::Warm } else { ROUNDS[round as usize] };
            if self.enter(frame.clone(), f64::MAX, start) {
                self.annealer.anneal(each, if last || rounds == 1 { WARM } else { HOT }, &enough);
                if self.annealer.best.is_none() {
                    self.annealer.anneal(FREE_WORK, 0.1, &|_| true);
                }
            }
        }
    }

    /// Tries other frames where the latest may not be the best: lanes share the time, waiting has a price, or
    /// replays need what the first attempt leaves.
    fn sweep(&mut self, floor: f64, enough: &dyn Fn(Outcome) -> bool) {
        const GRID: usize = 8;
        const FEW_BINS: usize = 5;
        let (goal, problem) = (self.annealer.goal, self.tables.problem);
        let delay = problem.classes.iter().filter_map(|class| class.replay).map(|replay| ms(replay.delay)).reduce(max);
        let delay = delay.filter(|_| problem.target.is_some() && goal.deadline < FOREVER);
        let any_deadline = goal.worth > 0.0 || delay.is_some();
        if !any_deadline && (!self.lanes.share_time() || goal.deadline == FOREVER) {
            return;
        }
        let latest = if goal.deadline < FOREVER {
            goal.deadline
        } else {
            self.annealer.outcome().map_or(floor, |best| best.wall)
        };
        let mut spread = 0.0_f64;
        for trial in 0..400 {
            let best = self.annealer.best.as_ref().map(|best| (best.outcome, best.frame.deadline));
            if best.is_some_and(|best| enough(best.0)) || trial > GRID && self.annealer.work() >= self.work / 3 * 2 {
                return;
            }
            let (share, change) = (self.dice().share(), self.dice().share() - 0.6);
            let deadline = match (best, delay) {
                _ if !any_deadline => latest,
                (_, Some(delay)) if trial == 0 => {
                    (goal::deadline(problem) - REPLAYS as f64 * delay) / (REPLAYS + 1) as f64
                }
                _ if trial <= GRID => floor + (latest - floor) * (trial * trial) as f64 / (GRID * GRID) as f64,
                // The least deadline that keeps the best plan leaves the most for replays.
                (Some((best, _)), Some(_)) if trial % 8 == 2 => best.wall,
                (Some((best, deadline)), _) if trial % 2 == 0 => min(best.wall, deadline) * (1.0 + change * share),
                // A plan with replays fits only a narrow range of deadlines, which random draws could all miss.
                _ => {
                    spread = (spread + EVEN_SPREAD).fract();
                    floor + (latest - floor) * spread
                }
            };
            let deadline = min(max(deadline.floor(), floor), latest);
            let frame = self.frame(deadline, trial > 0);
            // With few jobs a fresh start is cheap, and reaches plans that the best so far does not lead to.
            let fresh = trial % 3 == 1 && self.leading().bins.len() <= FEW_BINS;
            let start = if fresh { Start::Fresh } else { Start::Warm };
            if self.enter(frame, best.map_or(f64::MAX, |best| goal.cost_to_beat(best.0, floor)), start) {
                self.annealer.anneal(
                    (self.work / 60).min(1_000 * self.annealer.builder.packing.bins.len().pow(2) as u64),
                    HOT,
                    enough,
                );
            }
        }
    }

    /// Halves the way down to `floor` with short searches, then spends what is left just below the best.
    pub fn hasten(&mut self, floor: f64, known: Outcome) {
        let goal = self.annealer.goal;
        let leader = |explorer: &Self| {
            explorer.annealer.outcome().filter(|&best| goal.prefers(best, Some(known))).unwrap_or(known)
        };
        let frame = self.frame(known.wall, false);
        self.enter(frame, goal.cost_to_beat(known, floor), Start::Warm);
        let (mut failed, mut patience) = (floor - 1.0, self.work / 64);
        // Given work to spare, many hot starts find mixes of jobs that the best so far does not lead to.
        let bold = goal.objective == Objective::Fastest && self.affordable_rounds() > 1;
        for trial in 0..200 {
            let best = leader(self);
            let spent = self.annealer.work() >= self.work.saturating_add(30 * FREE_WORK);
            if trial > 0
                && (best.wall - floor <= min(floor * 3e-4, 500.0) || spent && goal.objective == Objective::Cheapest)
            {
                break;
            }
            if best.wall - failed <= max(best.wall * 1e-3, 1.0) {
                if self.annealer.work() >= self.work {
                    break;
                }
                // A short search may have failed by chance, so the range is opened again, mostly by a little.
                let reach = self.dice().share() * self.dice().share();
                failed = max(floor - 1.0, best.wall - 2.0 - best.wall * reach * reach * 0.2);
                patience = min(patience as f64 * 2.0, self.work as f64 / if bold { 24.0 } else { 8.0 }) as u64;
            }
            let middle = max((max(failed, 1.0) * best.wall).sqrt(), failed + 1.0);
            let deadline = if trial == 0 { floor } else { min(middle, best.wall - 1.0).floor() };
            let frame = self.frame(deadline, trial % 3 > 0);
            let start = if bold && trial % 2 == 1 { Start::Fresh } else { Start::Warm };
            if self.enter(frame, goal.cost_to_beat(best, deadline), start) {
                let work = patience.min(self.work.saturating_sub(self.annealer.work()));
                self.annealer
                    .anneal(work, if bold { 3.0 * HOT } else { HOT }, &|found| goal.prefers(found, Some(best)));
            }
            if leader(self).wall > deadline {
                failed = deadline;
            }
        }
    }
}

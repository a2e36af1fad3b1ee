//! Chooses the frames in which to anneal: the deadline, and how the lanes share it.

use super::anneal::Annealer;
use super::bound::{least_cost, least_wall};
use super::dice::Dice;
use super::fill::{Bin, Filler, Pool};
use super::frame::{Frame, Lanes};
use super::goal::{Goal, JOB_MUST_SAVE, Outcome, Plan};
use super::model::REPLAYS;
use super::packing::Packing;
use super::pour::pour;
use super::rebuild::Builder;
use super::relax::Relaxation;
use super::sand::{Piece, Sand, pieces};
use super::tables::{FOREVER, Tables, max, min, ms};
use super::{Job, Objective};

/// The work of a search at effort 1 grows with the square of the number of pieces, between these.
const LEAST_WORK: f64 = 3e5;
const MOST_WORK: f64 = 1e8;
/// Whatever the effort, this much may go to finding any plan at all.
const RESCUE_WORK: u64 = 300_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// Spend less, within the goal's deadline.
    Thrift,
    /// End sooner than the plan in hand.
    Haste,
}

pub struct Explorer<'a> {
    annealer: Annealer<'a>,
    tables: &'a Tables<'a>,
    lanes: &'a Lanes<'a>,
    everything: Vec<Piece>,
    /// The bins to start from until something better is found.
    start: Vec<Bin>,
    work: u64,
}

/// The better of `start` and what a search with this share of the effort finds.
pub fn improve(tables: &Tables, lanes: &Lanes, goal: Goal, aim: Aim, share: f64, start: Option<Plan>) -> Option<Plan> {
    let known = start.as_ref().map(|plan| plan.outcome);
    let (mut floor, mut likely) = (lanes.wall(&lanes.shortest), goal.deadline);
    if let Some(known) = known.filter(|_| aim == Aim::Haste || goal.worth > 0.0) {
        floor = least_wall(tables, lanes, goal.cost_to_beat(known, floor), known.wall);
        likely = match goal.objective {
            Objective::Cheapest if goal.worth == 0.0 => {
                max(floor, min((known.wall * known.jobs as f64 * ms(JOB_MUST_SAVE)).sqrt(), known.wall))
            }
            _ => floor,
        };
    }
    let mut sands = Sand::sift(tables, &lanes.frame(likely, &lanes.shortest));
    let mut jobs = start.as_ref().map_or(Vec::new(), |plan| plan.jobs.clone());
    let mut best = start;
    // Where the real items do not keep the sand's promise, a shorter search goes on with the items themselves.
    for share in [share, share / 4.0] {
        let mut explorer = Explorer::new(tables, lanes, goal, sands, share, &jobs);
        match (aim, known) {
            (Aim::Haste, Some(known)) => explorer.hasten(floor, known),
            _ => explorer.economise(floor),
        }
        let known = best.as_ref().map(|plan| plan.outcome);
        let Some(found) = explorer.annealer.best.filter(|found| goal.prefers(found.outcome, known)) else { break };
        let whole;
        (jobs, whole) = pour(tables, &explorer.annealer.builder.filler.sands, &found);
        let plan = whole
            .then(|| Plan::new(tables.problem, jobs.clone()))
            .flatten()
            .filter(|plan| plan.outcome.wall <= goal.deadline);
        let kept = plan.as_ref().is_some_and(|plan| plan.outcome.wall <= found.outcome.wall * 1.01);
        best = plan.filter(|plan| goal.prefers(plan.outcome, known)).or(best);
        if kept {
            break;
        }
        sands = Sand::none(tables);
    }
    best
}

impl<'a> Explorer<'a> {
    fn new(
        tables: &'a Tables<'a>,
        lanes: &'a Lanes<'a>,
        goal: Goal,
        sands: Vec<Sand>,
        share: f64,
        jobs: &[Job],
    ) -> Self {
        let mut everything = Vec::new();
        let mut start: Vec<Bin> = jobs.iter().map(|job| Bin { class: job.class, ..Bin::default() }).collect();
        let mut ranks: Vec<Vec<Vec<usize>>> = Vec::new();
        let mut holders: Vec<Vec<usize>> =
            tables.suites.iter().map(|ranked| vec![jobs.len(); ranked.order.len()]).collect();
        for (index, job) in jobs.iter().enumerate() {
            job.groups
                .iter()
                .for_each(|group| group.items.iter().for_each(|&item| holders[group.suite][item as usize] = index));
        }
        ranks.clear();
        for (suite, ranked) in tables.suites.iter().enumerate() {
            pieces(tables, &sands[suite], suite, &mut (0..ranked.order.len()), &mut everything);
            let mut held = vec![Vec::new(); jobs.len() + 1];
            ranked.order.iter().enumerate().for_each(|(rank, &item)| held[holders[suite][item]].push(rank));
            for (bin, ranks) in start.iter_mut().zip(held) {
                pieces(tables, &sands[suite], suite, &mut ranks.into_iter(), &mut bin.pieces);
            }
        }
        for (bin, job) in start.iter_mut().zip(jobs) {
            bin.length.expected = super::model::job_length(tables.problem, &job.groups, job.class)
                .map_or(0.0, |length| ms(length.expected));
        }
        let search = tables.problem.search;
        let size = (everything.len() + 2 * tables.suites.len() + tables.classes.len()) as f64;
        let work = (min(LEAST_WORK + 3000.0 * size * size, MOST_WORK) * share * search.effort.as_f64()) as u64;
        let builder = Builder::new(tables, lanes, Filler::new(tables, sands, Dice::new(search.seed)));
        Self { annealer: Annealer::new(builder, goal), tables, lanes, everything, start, work }
    }

    fn dice(&mut self) -> &mut Dice {
        &mut self.annealer.builder.filler.dice
    }

    /// Lanes share the deadline as in the best packing. With `vary`, one of them gets more or less.
    fn frame(&mut self, deadline: f64, vary: bool) -> Frame {
        let mut wishes = match &self.annealer.best {
            Some(best) => best.packing.lane_lengths(self.tables),
            None => self.lanes.shortest.iter().map(|least| least * 2.0).collect(),
        };
        if vary && self.lanes.share_time() {
            let (lane, least) = (self.dice().below(wishes.len()), &self.lanes.shortest);
            let spare = max(deadline - self.lanes.wall(least), 0.0);
            let change = (2.0 * self.dice().share() - 1.0) * self.dice().share();
            if least[lane] > 0.0 {
                wishes[lane] += change * spare;
            }
        }
        self.lanes.frame(deadline, &wishes)
    }

    /// Sets up the best first packing for a frame, unless the frame can hold nothing within `budget`.
    fn enter(&mut self, frame: Frame, budget: f64, warm: bool) -> bool {
        let priced = budget < f64::MAX
            || self.annealer.goal.objective == Objective::Cheapest
            || frame.deadline >= self.annealer.outcome().map_or(0.0, |best| best.wall) && self.annealer.best.is_some();
        let fluid = Relaxation::new(self.tables, frame, priced);
        if fluid.cost > budget || fluid.fewest_jobs() > self.tables.rows {
            self.annealer.builder.filler.work += 100 + fluid.work;
            return false;
        }
        let capped = fluid.rebate > 0.0;
        self.annealer.builder.reprice(fluid, priced, &mut self.everything);
        let earlier = self.annealer.best.as_ref().map_or(&self.start, |best| &best.packing.bins).clone();
        let mut first: Option<((f64, f64), Packing)> = None;
        for (attempt, rent_weight) in [0.9, 0.9, 1.2, 1e6].into_iter().enumerate() {
            let whole = first.as_ref().is_some_and(|first| first.1.unplaced.is_empty());
            if [!warm || earlier.is_empty(), false, !capped || whole && !warm, whole][attempt] {
                continue;
            }
            let whim = if warm { 0.0 } else { 0.3 };
            self.construct(if attempt == 0 { &earlier } else { &[] }, rent_weight, whim);
            let packing = &self.annealer.builder.packing;
            let left_out: f64 = packing.unplaced.iter().map(|piece| piece.time * piece.rate).sum();
            let key = (packing.bins.iter().map(|bin| bin.energy).sum::<f64>() + 3.0 * left_out, left_out);
            if first.as_ref().is_none_or(|first| key < first.0) {
                first = Some((key, packing.clone()));
            }
        }
        first.map(|first| self.annealer.builder.packing = first.1).is_some()
    }

    /// Keeps what fits of the earlier bins, and places the rest greedily.
    fn construct(&mut self, earlier: &[Bin], rent_weight: f64, whim: f64) {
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
        builder.pool = Pool::default();
        builder.pool.pieces.clone_from(&self.everything);
        builder.packing.bins.iter().for_each(|bin| builder.pool.remove(&bin.pieces));
        builder.filler.work += (self.everything.len() * (1 + earlier.len() / 2)) as u64;
        builder.construct(rent_weight, whim);
        self.annealer.record();
    }

    fn economise(&mut self, floor: f64) {
        let goal = self.annealer.goal;
        let bound = least_cost(self.tables, self.lanes, goal.deadline);
        if bound.is_infinite() {
            return;
        }
        let enough = |best: Outcome| goal.worth == 0.0 && best.cost <= bound * (1.0 + 1e-4);
        let mut frame = self.frame(goal.deadline, false);
        if !self.start.is_empty() && self.lanes.share_time() {
            let mut packing = Packing::new(self.tables);
            packing.bins = self
                .start
                .iter()
                .map(|bin| Bin { length: super::tables::Length::both(bin.length.expected), ..bin.clone() })
                .collect();
            frame = self.lanes.frame(goal.deadline, &packing.lane_lengths(self.tables));
        }
        self.enter(frame.clone(), f64::MAX, true);
        self.sweep(floor, &enough);
        let rounds = 4;
        let each = self.work.saturating_sub(self.annealer.work()) / rounds;
        for round in 0..rounds {
            if let Some(best) = &self.annealer.best {
                if each == 0 || enough(best.outcome) {
                    return;
                }
                frame = if goal.worth > 0.0 { self.frame(best.outcome.wall, false) } else { best.frame.clone() };
            }
            let last = round + 1 == rounds;
            if self.enter(frame.clone(), f64::MAX, round == 0 || last) {
                self.annealer.anneal(each, if last { 0.01 } else { 0.02 }, &enough);
                if self.annealer.best.is_none() {
                    self.annealer.anneal(RESCUE_WORK, 0.1, &|_| true);
                }
            }
        }
    }

    /// Tries other frames where the latest may not be the best: lanes share the time, waiting has a price, or
    /// replays need what the first attempt leaves.
    fn sweep(&mut self, floor: f64, enough: &dyn Fn(Outcome) -> bool) {
        const GRID: usize = 8;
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
        for trial in 0..40 {
            let best = self.annealer.best.as_ref().map(|best| (best.outcome, best.frame.deadline));
            if best.is_some_and(|best| enough(best.0) || trial > GRID && self.annealer.work() >= self.work * 2 / 3) {
                return;
            }
            let (share, change) = (self.dice().share(), self.dice().share() - 0.6);
            let deadline = match (best, delay) {
                _ if !any_deadline => latest,
                (_, Some(delay)) if trial == 0 => {
                    (super::goal::deadline(problem) - REPLAYS as f64 * delay) / (REPLAYS + 1) as f64
                }
                _ if trial <= GRID => floor + (latest - floor) * (trial * trial) as f64 / (GRID * GRID) as f64,
                (Some((best, deadline)), _) => min(best.wall, deadline) * (1.0 + change * share),
                (None, _) => floor + (latest - floor) * share,
            };
            let deadline = min(max(deadline.floor(), floor), latest);
            let frame = self.frame(deadline, trial > 0);
            if self.enter(frame, best.map_or(f64::MAX, |best| goal.cost_to_beat(best.0, floor)), true) {
                self.annealer.anneal(self.work / 60, 0.02, enough);
            }
        }
    }

    /// Halves the way down to `floor` with short searches, then spends what is left just below the best.
    fn hasten(&mut self, floor: f64, known: Outcome) {
        let goal = self.annealer.goal;
        let leader = |explorer: &Self| {
            explorer.annealer.outcome().filter(|&best| goal.prefers(best, Some(known))).unwrap_or(known)
        };
        let frame = self.frame(known.wall, false);
        self.enter(frame, goal.cost_to_beat(known, floor), true);
        let (mut failed, mut patience) = (floor - 1.0, self.work / 64);
        for trial in 0..200 {
            let best = leader(self);
            if best.wall <= floor * (1.0 + 3e-4) && best.wall - floor < 500.0 && trial > 0 {
                break;
            }
            if best.wall - failed <= max(best.wall * 1e-3, 1.0) {
                if self.annealer.work() >= self.work {
                    break;
                }
                let reach = self.dice().share() * self.dice().share();
                failed = max(floor - 1.0, best.wall - 2.0 - best.wall * reach * reach * 0.2);
                patience = min(patience as f64 * 2.0, self.work as f64 / 8.0) as u64;
            }
            let deadline = if trial == 0 {
                floor
            } else {
                min(max((max(failed, 1.0) * best.wall).sqrt().floor(), failed + 1.0), best.wall - 1.0)
            }
            .floor();
            let frame = self.frame(deadline, trial % 2 == 1);
            if self.enter(frame, goal.cost_to_beat(best, deadline), true) {
                let work = patience.min(self.work.saturating_sub(self.annealer.work()));
                self.annealer.anneal(work, 0.01, &|found| goal.prefers(found, Some(best)));
            }
            if leader(self).wall > deadline {
                failed = deadline;
            }
        }
    }
}

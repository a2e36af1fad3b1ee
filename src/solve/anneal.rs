//! Simulated annealing within one frame. Each step empties a few bins and builds new ones from their pieces.

use super::frame::Frame;
use super::goal::{Goal, Outcome};
use super::numbers::{max, min};
use super::packing::Packing;
use super::pool::Bin;
use super::rebuild::Builder;
use super::sand::Piece;

/// Steps between changes of temperature.
const EPOCH: usize = 32;
/// Leaving a piece out costs at least this many times its value, and more the longer that anything is left out.
const LEAST_PENALTY: f64 = 3.0;
/// Past this it rises fast: a piece that seems to fit a free class has next to no value, and may yet need a paid one.
const STUBBORN_PENALTY: f64 = 30.0;
/// How many bins a step empties, drawn evenly from here.
const RUINED: [usize; 16] = [1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4];

/// A packing that holds everything.
#[derive(Clone)]
pub struct Found {
    pub packing: Packing,
    pub frame: Frame,
    pub outcome: Outcome,
}

pub struct Annealer<'a> {
    pub builder: Builder<'a>,
    pub goal: Goal,
    pub best: Option<Found>,
    /// What leaving a piece out costs, as a multiple of its value.
    penalty: f64,
    /// The energy of a typical bin.
    scale: f64,
    removed: Vec<Bin>,
}

impl<'a> Annealer<'a> {
    pub fn new(builder: Builder<'a>, goal: Goal) -> Self {
        Self { builder, goal, best: None, penalty: 0.0, scale: 0.0, removed: Vec::new() }
    }

    pub fn work(&self) -> u64 {
        self.builder.filler.work
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.best.as_ref().map(|best| best.outcome)
    }

    /// Cools from `heat`, a share of a bin's energy, until the work is done or the best outcome is `enough`.
    pub fn anneal(&mut self, work: u64, heat: f64, enough: &dyn Fn(Outcome) -> bool) {
        let start = self.work();
        self.penalty = LEAST_PENALTY;
        while self.work() - start < work && !self.outcome().is_some_and(enough) {
            let left = 1.0 - (self.work() - start) as f64 / work as f64;
            let (packing, prices) = (&self.builder.packing, &self.builder.prices);
            let worth: f64 = packing.bins.iter().map(|bin| max(bin.value, min(bin.energy, 2.0 * bin.value))).sum();
            self.scale = max(worth / max(packing.bins.len() as f64, 1.0), prices.fee);
            let rise = if self.penalty < STUBBORN_PENALTY { 1.1 } else { 2.0 };
            self.penalty =
                (self.penalty * if packing.unplaced.is_empty() { 0.9 } else { rise }).clamp(LEAST_PENALTY, 1e9);
            self.builder.filler.work += packing.bins.len() as u64;
            let temperature = self.scale * heat * (0.05 + left * left);
            for _ in 0..EPOCH {
                if self.work() - start < work {
                    self.step(temperature);
                }
            }
        }
    }

    fn unplaced_energy(&self, pieces: &[Piece]) -> f64 {
        let value: f64 = pieces.iter().map(|piece| piece.time * piece.rate + 1e-4 * self.scale).sum();
        if pieces.is_empty() { 0.0 } else { self.penalty * (value + 0.02 * self.scale) }
    }

    fn step(&mut self, temperature: f64) {
        let mut allowance = self.unplaced_energy(&self.builder.packing.unplaced);
        allowance += self.ruin() + temperature * self.builder.filler.dice.exponential();
        let kept = self.builder.packing.bins.len();
        allowance -= self.recreate(allowance);
        let accepted =
            allowance >= 0.0 && allowance >= self.unplaced_energy(&self.builder.pool.pieces) && self.on_time();
        let builder = &mut self.builder;
        if accepted {
            std::mem::swap(&mut builder.packing.unplaced, &mut builder.pool.pieces);
            builder.spare.append(&mut self.removed);
            self.record();
        } else {
            while builder.packing.bins.len() > kept {
                builder.spare.push(builder.packing.take(builder.packing.bins.len() - 1));
            }
            self.removed.drain(..).for_each(|bin| builder.packing.push(bin));
        }
    }

    /// Empties a wasteful bin and a few that have to do with it, and gives their energy.
    fn ruin(&mut self) -> f64 {
        let Builder { tables, packing, pool, filler, prices, .. } = &mut self.builder;
        let dice = &mut filler.dice;
        pool.pieces.clone_from(&packing.unplaced);
        let count = RUINED[dice.below(RUINED.len())].min(packing.bins.len());
        for _ in 0..count {
            let mut chosen = (f64::MIN, 0);
            for _ in 0..1 + dice.below(3 + packing.bins.len() / 8) {
                let index = dice.below(packing.bins.len());
                let bin = &packing.bins[index];
                let appeal = if pool.pieces.is_empty() || dice.chance(0.2) {
                    (prices.thrift * bin.cost + prices.rents[bin.class] - bin.value) / self.scale
                } else {
                    let (suite, other) = (pool.pieces[dice.below(pool.pieces.len())].suite, bin.first_suite());
                    let setups = |suite: usize| &tables.problem.suites[suite].setups;
                    let shared = bin.pieces.binary_search_by_key(&suite, |piece| piece.suite).is_ok();
                    let alike = tables.alike(suite as usize, other);
                    f64::from(
                        u8::from(shared) + u8::from(alike) + u8::from(alike && setups(suite as usize) == setups(other)),
                    ) * 0.1
                };
                filler.work += 5;
                if appeal > chosen.0 {
                    chosen = (appeal, index);
                }
            }
            let bin = packing.take(chosen.1);
            pool.add(&bin.pieces);
            filler.work += 10 + pool.pieces.len() as u64;
            self.removed.push(bin);
        }
        pool.survey();
        self.removed.iter().map(|bin| bin.energy).sum()
    }

    /// Builds bins until the pool is empty or they pass the allowance, and gives their energy.
    fn recreate(&mut self, allowance: f64) -> f64 {
        let builder = &mut self.builder;
        let whim = builder.filler.dice.share();
        let first_like = builder.filler.dice.below(self.removed.len());
        let (mut energy, mut built) = (0.0, 0);
        for _ in 0..self.removed.len() + 3 {
            if builder.pool.stocks.is_empty() || energy > allowance {
                break;
            }
            let seed = match builder.filler.dice.chance(0.4) {
                true => builder.hardest_stock(),
                false => builder.filler.dice.below(builder.pool.stocks.len()),
            };
            builder.open_for(seed);
            let may_end = builder.filler.dice.chance(if built + 1 < self.removed.len() { 0.5 } else { 0.9 });
            let mut bin = if may_end { builder.last_bin(allowance - energy) } else { None };
            let dice = &mut builder.filler.dice;
            if bin.is_none() {
                if built >= self.removed.len() && dice.chance(0.5) {
                    break;
                }
                let like = (built < self.removed.len() && dice.chance(0.7))
                    .then(|| &self.removed[(first_like + built) % self.removed.len()]);
                if let Some(like) = like.filter(|_| dice.chance(0.5)) {
                    builder.pool.favour(like, dice);
                    builder.filler.work += like.pieces.len() as u64;
                }
                bin = match dice.chance(0.02) {
                    true => builder.greedy_bin(seed, 0.9, whim),
                    false => builder.random_bin(seed, like.map(|bin| (bin.class, bin.length.expected)), whim),
                };
            }
            if let Some(bin) = bin {
                energy += builder.commit(bin);
                built += 1;
            }
        }
        energy
    }

    fn on_time(&mut self) -> bool {
        !self.builder.packing.may_queue(self.builder.tables) || self.wall() <= self.builder.frame.deadline
    }

    fn wall(&mut self) -> f64 {
        let Builder { tables, lanes, packing, filler, .. } = &mut self.builder;
        let queues = packing.may_queue(tables);
        filler.work += (20 + packing.bins.len() as u64) * if queues { 20 } else { 1 };
        if queues { packing.queued_wall(tables).0 } else { lanes.wall(&packing.lane_lengths(tables)) }
    }

    /// Keeps the present packing if it is whole and the best so far.
    pub fn record(&mut self) {
        let packing = &self.builder.packing;
        let mut outcome = Outcome { cost: packing.cost, wall: 0.0, jobs: packing.bins.len() };
        if packing.unplaced.is_empty() && self.goal.prefers(outcome, self.outcome()) {
            outcome.wall = self.wall();
            if self.goal.prefers(outcome, self.outcome()) {
                let Builder { packing, frame, filler, .. } = &mut self.builder;
                filler.work += packing.bins.iter().map(|bin| 8 + bin.pieces.len() as u64 / 4).sum::<u64>();
                self.best = Some(Found { packing: packing.clone(), frame: frame.clone(), outcome });
            }
        }
    }
}

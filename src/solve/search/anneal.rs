//! Simulated annealing within one set of time limits. Each move empties a few bins and builds new ones from their
//! pieces.
//!
//! Design: Annealing.

use super::audit;
use super::goal::{Goal, Score};
use super::packer::{Packer, ROW_WEIGHT};
use super::packing::Packing;
use super::pool::Bin;
use super::sand::Piece;
use super::work::Operation;
use crate::solve::limits::TimeLimits;
use crate::solve::quantity::{Cost, Millis, max, min};

/// The first temperature of a fresh packing, as a share of a typical bin's energy. That is about six seconds of a
/// ten-minute job: enough to move slack about, and seldom enough to pay for another billed minute.
pub const HOT: f64 = 0.01;
/// The first temperature of a packing that is worth keeping.
pub const WARM: f64 = 0.006;
/// The temperature falls to this share of the first one, and not to zero, so that the last moves can still wander.
const LAST_HEAT: f64 = 0.05;
/// Moves between changes of temperature, each of which takes a pass over the bins.
const EPOCH: usize = 32;
/// A bin counts towards the typical energy as at most this multiple of its value, lest nearly empty bins heat the
/// search.
const MOST_ENERGY_BY_VALUE: f64 = 2.0;

/// Leaving a piece out costs at least this many times its value, so that it is seldom cheaper than placing it badly.
pub const LEAST_PENALTY: f64 = 3.0;
/// The penalty rises by this in each epoch that starts with pieces left out. It is slow, so that they can trade places.
const PENALTY_RISE: f64 = 1.1;
/// It falls by this in each epoch that starts with none.
const PENALTY_FALL: f64 = 0.9;
/// Past this it rises fast: a piece that seems to fit a free class has next to no value, and may yet need a paid one.
const STUBBORN_PENALTY: f64 = 30.0;
const STUBBORN_RISE: f64 = 2.0;
/// It stops here, where it outweighs any bin and is still finite.
const MOST_PENALTY: f64 = 1e9;
/// Each piece left out adds this share of a typical bin to its value, so that one of no value still counts.
const PIECE_LEFT_OUT: f64 = 1e-4;
/// Leaving anything out adds this share, so that placing the last piece is a clear gain.
const ANYTHING_LEFT_OUT: f64 = 0.02;

/// How many bins a move empties, drawn evenly from here. Two can trade pieces, and more are seldom refilled as well.
const BINS_TO_EMPTY: [usize; 16] = [1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4];
/// Each is the most appealing of a random sample, of up to so many bins. A small sample gives every bin a chance.
const SAMPLE: usize = 3;
/// The sample may have one more for so many bins, so that a wasteful bin is still found among many.
const BINS_BY_FURTHER_SAMPLE: usize = 8;
/// After the first, a bin appeals by what it shares with the pool. This often it appeals by its waste instead.
const WASTE_CHANCE: f64 = 0.2;
/// Each thing that a bin shares with the pool appeals as much as wasting this share of a typical bin.
const SHARING_APPEAL: f64 = 0.1;

/// A move tries to build at most so many more bins than it emptied, which lets one bin split into several.
const FURTHER_BINS: usize = 3;
/// Once it has built as many as it emptied, it stops this often and leaves the rest out, as more seldom pay.
const STOP_CHANCE: f64 = 0.5;
/// How often a bin is built around the hardest suite, which is best placed early. Otherwise the suite is drawn evenly.
const HARDEST_CHANCE: f64 = 0.4;
/// How often one bin is tried for all of the pool, where that would save a bin.
const EARLY_FINISH_CHANCE: f64 = 0.5;
/// How often it is tried for the last bin or a further one, where it is the usual way for a move to succeed.
const FINISH_CHANCE: f64 = 0.9;
/// How often a new bin takes an emptied one as its template, as most good moves keep their classes and lengths.
const TEMPLATE_CHANCE: f64 = 0.7;
/// How often it then also favours that bin's suites, which keeps suites that share set-ups together.
const SAME_SUITES_CHANCE: f64 = 0.5;
/// How often a bin is built greedily. That is rare because it takes several fills.
const GREEDY_CHANCE: f64 = 0.02;

/// The best packing so far that holds everything.
#[derive(Clone)]
pub struct Incumbent {
    pub packing: Packing,
    pub limits: TimeLimits,
    pub score: Score,
}

pub struct Annealer<'a> {
    pub packer: Packer<'a>,
    pub goal: Goal,
    pub best: Option<Incumbent>,
    /// What leaving a piece out costs, as a multiple of its value.
    penalty: f64,
    /// The energy of a typical bin.
    typical: Cost,
    /// The bins that the present move has emptied.
    emptied: Vec<Bin>,
}

impl<'a> Annealer<'a> {
    pub fn new(packer: Packer<'a>, goal: Goal) -> Self {
        Self { packer, goal, best: None, penalty: 0.0, typical: Cost::ZERO, emptied: Vec::new() }
    }

    pub fn spent(&self) -> u64 {
        self.packer.filler.meter.spent()
    }

    pub fn score(&self) -> Option<Score> {
        self.best.as_ref().map(|best| best.score)
    }

    /// Cools from `heat`, a share of a bin's energy, until the ticks are spent or the best score is `enough`.
    pub fn anneal(&mut self, ticks: u64, heat: f64, enough: &dyn Fn(Score) -> bool) {
        let start = self.spent();
        self.penalty = LEAST_PENALTY;
        while self.spent() - start < ticks && !self.score().is_some_and(enough) {
            let left = 1.0 - (self.spent() - start) as f64 / ticks as f64;
            self.begin_epoch();
            let temperature = self.typical * heat * (LAST_HEAT + left * left);
            for _ in 0..EPOCH {
                if self.spent() - start < ticks {
                    self.try_move(temperature);
                }
            }
        }
    }

    fn begin_epoch(&mut self) {
        let (packing, bins) = (&self.packer.packing, self.packer.packing.bins.len());
        let energy = |bin: &Bin| max(bin.value, min(bin.energy, MOST_ENERGY_BY_VALUE * bin.value));
        let total: Cost = packing.bins.iter().map(energy).sum();
        self.typical = max(total / max(bins as f64, 1.0), self.packer.prices.fee);
        let change = match self.penalty {
            _ if packing.unplaced.is_empty() => PENALTY_FALL,
            ..STUBBORN_PENALTY => PENALTY_RISE,
            _ => STUBBORN_RISE,
        };
        self.penalty = (self.penalty * change).clamp(LEAST_PENALTY, MOST_PENALTY);
        self.packer.charge(Operation::Scan(bins));
    }

    fn unplaced_energy(&self, pieces: &[Piece]) -> Cost {
        let value: Cost = pieces.iter().map(|piece| piece.value() + PIECE_LEFT_OUT * self.typical).sum();
        if pieces.is_empty() { Cost::ZERO } else { self.penalty * (value + ANYTHING_LEFT_OUT * self.typical) }
    }

    /// The energy that the move may reach is drawn first, so that a hopeless one is given up early.
    fn try_move(&mut self, temperature: Cost) {
        let mut headroom = self.unplaced_energy(&self.packer.packing.unplaced);
        headroom += self.ruin() + temperature * self.packer.filler.random.exponential();
        let kept = self.packer.packing.bins.len();
        headroom -= self.recreate(headroom);
        let accepted =
            headroom >= Cost::ZERO && headroom >= self.unplaced_energy(&self.packer.pool.pieces) && self.on_time();
        let packer = &mut self.packer;
        if accepted {
            audit::pieces_are_kept(&self.emptied, &packer.packing, kept, &packer.pool.pieces);
            std::mem::swap(&mut packer.packing.unplaced, &mut packer.pool.pieces);
            packer.spare.append(&mut self.emptied);
            self.accept(kept);
        } else {
            while packer.packing.bins.len() > kept {
                packer.spare.push(packer.packing.take(packer.packing.bins.len() - 1));
            }
            self.emptied.drain(..).for_each(|bin| packer.packing.push(bin));
        }
    }

    /// Empties a wasteful bin and a few that have to do with it, and gives their energy.
    fn ruin(&mut self) -> Cost {
        let Packer { tables, packing, pool, filler, prices, .. } = &mut self.packer;
        let random = &mut filler.random;
        pool.pieces.clone_from(&packing.unplaced);
        let count = BINS_TO_EMPTY[random.below(BINS_TO_EMPTY.len())].min(packing.bins.len());
        for _ in 0..count {
            let mut chosen = (f64::MIN, 0);
            for _ in 0..1 + random.below(SAMPLE + packing.bins.len() / BINS_BY_FURTHER_SAMPLE) {
                let index = random.below(packing.bins.len());
                let bin = &packing.bins[index];
                let appeal = if pool.pieces.is_empty() || random.chance(WASTE_CHANCE) {
                    (prices.cost_weight * bin.cost + prices.rows[bin.class] - bin.value) / self.typical
                } else {
                    let (suite, other) = (pool.pieces[random.below(pool.pieces.len())].suite, bin.first_suite());
                    let setups = |suite: usize| &tables.problem.suites[suite].setups;
                    let holds_it = bin.pieces.binary_search_by_key(&suite, |piece| piece.suite).is_ok();
                    let alike = tables.alike(suite as usize, other);
                    let same_setups = alike && setups(suite as usize) == setups(other);
                    f64::from(u8::from(holds_it) + u8::from(alike) + u8::from(same_setups)) * SHARING_APPEAL
                };
                filler.meter.charge(Operation::WeighBin);
                if appeal > chosen.0 {
                    chosen = (appeal, index);
                }
            }
            let bin = packing.take(chosen.1);
            pool.add(&bin.pieces);
            filler.meter.charge(Operation::EmptyBin { pooled: pool.pieces.len() });
            self.emptied.push(bin);
        }
        pool.summarise();
        self.emptied.iter().map(|bin| bin.energy).sum()
    }

    /// Builds bins until the pool is empty or they pass the headroom, and gives their energy.
    fn recreate(&mut self, headroom: Cost) -> Cost {
        let (packer, emptied) = (&mut self.packer, &self.emptied);
        let noise = packer.filler.random.share();
        let first_template = packer.filler.random.below(emptied.len());
        let (mut energy, mut built) = (Cost::ZERO, 0);
        for _ in 0..emptied.len() + FURTHER_BINS {
            if packer.pool.suites.is_empty() || energy > headroom {
                break;
            }
            let anchor = match packer.filler.random.chance(HARDEST_CHANCE) {
                true => packer.pool.hardest_suite(),
                false => packer.filler.random.below(packer.pool.suites.len()),
            };
            packer.find_openings(anchor);
            let finish_chance = if built + 1 < emptied.len() { EARLY_FINISH_CHANCE } else { FINISH_CHANCE };
            let may_finish = packer.filler.random.chance(finish_chance);
            let mut bin = if may_finish { packer.last_bin(headroom - energy) } else { None };
            let random = &mut packer.filler.random;
            if bin.is_none() {
                if built >= emptied.len() && random.chance(STOP_CHANCE) {
                    break;
                }
                let template = (built < emptied.len() && random.chance(TEMPLATE_CHANCE))
                    .then(|| &emptied[(first_template + built) % emptied.len()]);
                if let Some(template) = template.filter(|_| random.chance(SAME_SUITES_CHANCE)) {
                    packer.pool.favour(template, random);
                    packer.filler.meter.charge(Operation::Scan(template.pieces.len()));
                }
                bin = match random.chance(GREEDY_CHANCE) {
                    true => packer.greedy_bin(anchor, ROW_WEIGHT, noise),
                    false => packer.random_bin(anchor, template, noise),
                };
            }
            if let Some(bin) = bin {
                energy += packer.commit(bin);
                built += 1;
            }
        }
        energy
    }

    fn on_time(&mut self) -> bool {
        !self.packer.packing.may_queue(self.packer.tables) || self.wall() <= self.packer.limits.deadline
    }

    fn wall(&mut self) -> Millis {
        let Packer { tables, lanes, packing, filler, .. } = &mut self.packer;
        let queueing = packing.may_queue(tables);
        filler.meter.charge(Operation::FindWall { bins: packing.bins.len(), queueing });
        if queueing { packing.queued_wall(tables).0 } else { lanes.wall(&packing.lane_lengths(tables)) }
    }

    /// Takes the present packing, whose bins from `first_new` on are new. Keeps it if it is complete and the best so
    /// far.
    pub fn accept(&mut self, first_new: usize) {
        let packing = &self.packer.packing;
        audit::bins_match_model(self.packer.tables, &self.packer.limits, &packing.bins[first_new..]);
        // The wall time is slow to find, so a packing must first win without it.
        let mut score = Score { cost: packing.cost, wall: Millis::ZERO, jobs: packing.bins.len() };
        if packing.unplaced.is_empty() && self.goal.prefers(score, self.score()) {
            score.wall = self.wall();
            if self.goal.prefers(score, self.score()) {
                let Packer { tables, packing, limits, filler, .. } = &mut self.packer;
                audit::score_matches_model(tables, packing, score);
                packing
                    .bins
                    .iter()
                    .for_each(|bin| filler.meter.charge(Operation::CopyBin { pieces: bin.pieces.len() }));
                self.best = Some(Incumbent { packing: packing.clone(), limits: limits.clone(), score });
            }
        }
    }
}

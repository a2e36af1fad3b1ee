//! What both deadline searches do at each deadline: share it among the lanes, set prices, and make a first packing.
//!
//! Design: Trying a deadline.

use super::anneal::{Annealer, LEAST_PENALTY};
use super::packer::ROW_WEIGHT;
use super::packing::Packing;
use super::pool::Bin;
use super::prices::Prices;
use super::random::Random;
use super::sand::Piece;
use super::work::{Allowance, Operation};
use crate::solve::bound::{Relaxation, fewest_jobs};
use crate::solve::limits::{LaneGraph, TimeLimits};
use crate::solve::quantity::{Cost, Millis, max};
use crate::solve::tables::Tables;

/// With no packing to go by, each lane wishes for this multiple of its shortest length. Any factor above one shares the
/// spare time in proportion to those lengths.
const FIRST_WISH: f64 = 2.0;
/// How often a variation draws every lane's wish afresh, to leave a poor division. Otherwise it moves one lane's.
const REDRAW_CHANCE: f64 = 0.4;
/// A fresh wish is drawn from this far below zero up to one, and cut off at zero. So a third of the draws leave a lane
/// at its shortest, which is often best.
const SHORTEST_BIAS: f64 = 0.5;
/// A fresh start is a little random, so that each one differs, but still nearly greedy.
const FRESH_NOISE: f64 = 0.3;
/// Where caps bind, a construction that overprices rows a little tends to fill them better.
const DEAR_ROW_WEIGHT: f64 = 1.2;
/// Where pieces are still left out, a last construction cares for nothing but rows.
const ONLY_ROWS_WEIGHT: f64 = 1e6;

#[derive(Clone, Copy, PartialEq)]
pub enum Restart {
    /// From the best packing so far.
    Warm,
    /// From nothing.
    Fresh,
    /// From nothing, at prices that favour few bins.
    FewBins,
}

pub struct Explorer<'a> {
    pub annealer: Annealer<'a>,
    pub tables: &'a Tables<'a>,
    pub lanes: &'a LaneGraph<'a>,
    /// Whether money counts.
    pub priced: bool,
    /// Every piece of the problem, in order of key.
    pub everything: Vec<Piece>,
    /// Where to start from until something is found. It may have no bins.
    pub start: Packing,
    pub allowance: Allowance,
}

/// A first packing, and its energy with a penalty for what it leaves out.
struct Construction {
    packing: Packing,
    energy: Cost,
}

impl Explorer<'_> {
    /// The packing that a warm start copies.
    pub fn leading(&self) -> &Packing {
        self.annealer.best.as_ref().map_or(&self.start, |best| &best.packing)
    }

    pub fn random(&mut self) -> &mut Random {
        &mut self.annealer.packer.filler.random
    }

    fn charge(&mut self, operation: Operation) {
        self.annealer.packer.charge(operation);
    }

    pub fn ticks_left(&self) -> u64 {
        self.allowance.total.saturating_sub(self.annealer.spent())
    }

    /// Lanes share the deadline as in the best packing. With `vary`, one gets more or less, or all draw afresh.
    pub fn limits(&mut self, deadline: Millis, vary: bool) -> TimeLimits {
        let lanes = self.lanes;
        let mut wishes = match self.leading() {
            packing if packing.bins.is_empty() => lanes.shortest.iter().map(|&least| least * FIRST_WISH).collect(),
            packing => packing.lane_lengths(self.tables),
        };
        if vary && lanes.share_time() {
            let (random, spare) = (self.random(), max(deadline - lanes.shortest_wall(), Millis::ZERO));
            let (chosen, redraw) = (random.below(wishes.len()), random.chance(REDRAW_CHANCE));
            for lane in lanes.used() {
                // The second draw makes small changes commoner than large ones.
                let (draw, size) = (random.share(), random.share());
                if redraw {
                    let share = max((1.0 + SHORTEST_BIAS) * draw - SHORTEST_BIAS, 0.0);
                    wishes[lane] = lanes.shortest[lane] + spare * share * size * size;
                } else if lane == chosen {
                    wishes[lane] += spare * (2.0 * draw - 1.0) * size;
                }
            }
        }
        lanes.divide(deadline, &wishes)
    }

    /// Gives the annealer its first packing within these limits. Gives false, and does nothing, where the relaxation
    /// proves that they allow no plan within `budget`.
    pub fn enter(&mut self, limits: TimeLimits, budget: Cost, restart: Restart) -> bool {
        let tables = self.tables;
        let relaxed = Relaxation::new(tables, limits, self.priced);
        self.charge(Operation::Relax { rounds: relaxed.rounds, patterns: relaxed.patterns.iter().map(Vec::len).sum() });
        if relaxed.cost > budget || fewest_jobs(&relaxed) > tables.rows {
            self.charge(Operation::RuleOutLimits);
            return false;
        }
        let (suites, classes) = (tables.suites.len(), tables.classes.len());
        self.charge(Operation::SetPrices { suites, classes, pieces: self.everything.len() });
        let caps_bind = relaxed.caps_worth > Cost::ZERO;
        let packer = &mut self.annealer.packer;
        packer.prices = Prices::new(&relaxed, self.priced, &mut self.everything);
        packer.limits = relaxed.limits;
        if restart == Restart::FewBins {
            packer.prices.favour_fewer_bins(tables);
        }
        let (earlier, noise) = match restart {
            Restart::Warm => (self.leading().bins.clone(), 0.0),
            Restart::Fresh | Restart::FewBins => (Vec::new(), FRESH_NOISE),
        };
        let mut first = self.construct(&earlier, ROW_WEIGHT, noise);
        // Fresh starts, with rows ever dearer, as far as they are wanted and do not crowd out the annealing.
        let others = [(ROW_WEIGHT, !earlier.is_empty()), (DEAR_ROW_WEIGHT, caps_bind), (ONLY_ROWS_WEIGHT, false)];
        for (row_weight, wanted) in others {
            let incomplete = !first.packing.unplaced.is_empty();
            let needed = incomplete && self.annealer.best.is_none();
            if needed || (wanted || incomplete) && self.allowance.construction_is_cheap() {
                let other = self.construct(&[], row_weight, noise);
                first = if other.energy < first.energy { other } else { first };
            }
        }
        self.annealer.packer.packing = first.packing;
        true
    }

    /// Keeps what fits of the earlier bins, and places the rest greedily.
    fn construct(&mut self, earlier: &[Bin], row_weight: f64, noise: f64) -> Construction {
        let packer = &mut self.annealer.packer;
        packer.packing = Packing::new(self.tables);
        for bin in earlier {
            packer.pool.pieces.clone_from(&bin.pieces);
            for piece in &mut packer.pool.pieces {
                piece.rate = self.everything[self.everything.partition_point(|other| other.key() < piece.key())].rate;
            }
            packer.pool.summarise();
            let runner = &self.tables.classes[bin.class];
            packer
                .refit(bin.class, if runner.is_paid() { runner.billed(bin.length.expected) } else { Millis::FOREVER });
        }
        packer.pool.pieces.clone_from(&self.everything);
        packer.packing.bins.iter().for_each(|bin| packer.pool.remove(&bin.pieces));
        packer.charge(Operation::RestoreBins { bins: earlier.len(), pieces: self.everything.len() });
        packer.construct(row_weight, noise);
        self.annealer.accept(0);
        let packing = self.annealer.packer.packing.clone();
        let left_out: Cost = packing.unplaced.iter().map(Piece::value).sum();
        let energy = packing.bins.iter().map(|bin| bin.energy).sum::<Cost>() + LEAST_PENALTY * left_out;
        Construction { packing, energy }
    }
}

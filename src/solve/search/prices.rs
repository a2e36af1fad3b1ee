//! What the relaxation says things are worth within one set of time limits, and the energy that annealing lowers.
//!
//! Design: Energy.

use super::sand::Piece;
use crate::base::measure::Money;
use crate::solve::bound::{CapPrice, Relaxation};
use crate::solve::quantity::{Cost, Extent, Millis, Rate, min};
use crate::solve::tables::Tables;

/// Paid but unused time earns back this share of its price, so that a move which frees time counts as a gain.
const REFUND: f64 = 0.3;
/// A whole billing step of it earns this further share, so that unused time gathers in one bin.
const GATHERING_REFUND: f64 = 0.15;
/// A bin pays this share of its row's price as it begins to fill, so that scarce rows go to the work that gains most.
const ROW_SHARE: f64 = 0.5;
/// A full bin pays this much less, so that one full bin and one nearly empty beat two half full.
const FULL_ROW_DISCOUNT: f64 = 0.1;
/// Each bin's fee is this share of the cheapest billing step: enough to break a tie, and too little to outweigh a step.
const FEE_SHARE: f64 = 0.01;
/// The fee is reckoned on a step of at most ten cents, which also serves where every class is free.
const DEAREST_STEP: Cost = Cost(1e8);
/// Where money does not count, the fee is all that a bin costs, so any amount will do.
const UNPRICED_FEE: Cost = Cost(1.0);
/// To favour few bins, each pays for so many more minutes, which is what rounding to minutes wastes on average.
const FEW_BINS_MINUTES: f64 = 0.5;

#[derive(Default)]
pub struct Prices {
    /// One, or zero where money does not count.
    pub cost_weight: f64,
    /// Charged for each bin, so that fewer win where the cost is equal.
    pub fee: Cost,
    /// By class: the fee, and what the caps make a full bin worth.
    pub rows: Vec<Cost>,
    /// By suite, then class: the cost of a millisecond of items, or `Rate::MAX` where none fits.
    pub rates: Vec<Vec<Rate>>,
}

impl Prices {
    /// Also sets the rates of `pieces`.
    pub fn new(relaxed: &Relaxation, priced: bool, pieces: &mut [Piece]) -> Self {
        let tables = relaxed.tables;
        let steps = tables.classes.iter().filter(|runner| runner.is_paid()).map(|runner| runner.cost(runner.billing));
        let fee = if priced { FEE_SHARE * steps.fold(DEAREST_STEP, min) } else { UNPRICED_FEE };
        let with_fee: Vec<CapPrice> =
            relaxed.cap_prices.iter().map(|&price| CapPrice { job: price.job + fee, ..price }).collect();
        let mut rates = vec![vec![Rate::MAX; with_fee.len()]; tables.suites.len()];
        for (patterns, rates) in relaxed.patterns.iter().zip(&mut rates) {
            for pattern in patterns {
                rates[pattern.class] = min(rates[pattern.class], pattern.rate(&with_fee));
            }
        }
        for piece in pieces {
            let suite = piece.suite as usize;
            let time = if piece.is_sand() { tables.suites[suite].shortest() } else { piece.time };
            piece.rate = relaxed.rate(suite, time, &with_fee);
        }
        let rows = with_fee.iter().map(|price| price.job + price.place).collect();
        Self { cost_weight: f64::from(u8::from(priced)), fee, rows, rates }
    }

    /// Longer and fewer jobs can be cheaper in a way that no small move shows.
    pub fn favour_fewer_bins(&mut self, tables: &Tables) {
        let minute = tables.problem.classes.iter().map(|class| class.price).filter(|&price| price > Money::ZERO).min();
        let more = self.cost_weight * Cost::of(minute.unwrap_or_default()) * FEW_BINS_MINUTES;
        self.fee += more;
        self.rows.iter_mut().for_each(|row| *row += more);
    }

    /// A bin's cost, smoothed so that the search can tell a better bin from a worse one within a billing step.
    pub fn energy(&self, tables: &Tables, class: usize, length: Extent, longest: Millis) -> Cost {
        let runner = &tables.classes[class];
        let billed = runner.billed(length.expected);
        let unused = min(billed - length.expected, longest - length.cautious);
        let paid = billed - unused * (REFUND + GATHERING_REFUND * unused / runner.billing);
        let used = length.cautious / (longest + Millis::ONE);
        self.cost_weight * paid * runner.rate
            + self.fee
            + self.rows[class] * used * (ROW_SHARE - FULL_ROW_DISCOUNT * used)
    }
}

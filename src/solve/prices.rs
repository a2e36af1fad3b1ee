//! What the relaxation of one frame says things are worth, and the energy that the search lowers.

use super::numbers::{Length, min};
use super::relax::{Relaxation, Rent};
use super::sand::Piece;
use super::tables::Tables;

/// The share of its price that paid but unused time earns back, and the further share for a whole billing step of it.
const REFUND: (f64, f64) = (0.3, 0.15);
/// The share of its rent that a bin pays as it begins to fill, and how much less that is once it is full.
const RENT: (f64, f64) = (0.5, 0.1);

#[derive(Default)]
pub struct Prices {
    /// One, or zero where money is no object.
    pub thrift: f64,
    /// Charged for each bin, so that fewer win where the cost is equal.
    pub fee: f64,
    /// By class: the fee, and what the caps make a full bin worth.
    pub rents: Vec<f64>,
    /// By suite, then class: the cost of a millisecond of items, or `f64::MAX` where none fits.
    pub rates: Vec<Vec<f64>>,
}

impl Prices {
    /// Also sets the rates of `pieces`.
    pub fn new(fluid: &Relaxation, priced: bool, pieces: &mut [Piece]) -> Self {
        let tables = fluid.tables;
        let steps = tables.classes.iter().map(|terms| terms.cost(1.0)).filter(|&step| step > 0.0);
        let fee = if priced { 0.01 * steps.fold(1e8, min) } else { 1.0 };
        let rents: Vec<Rent> = fluid.rents.iter().map(|&rent| Rent { job: rent.job + fee, ..rent }).collect();
        let mut rates = vec![vec![f64::MAX; rents.len()]; tables.suites.len()];
        for (offers, rates) in fluid.offers.iter().zip(&mut rates) {
            offers.iter().for_each(|offer| rates[offer.class] = min(rates[offer.class], offer.rate(&rents)));
        }
        for piece in pieces {
            let times = &tables.suites[piece.suite as usize].times;
            let time = if piece.is_sand() { times[times.len() - 1] } else { piece.time };
            piece.rate = fluid.rate(piece.suite as usize, time, &rents);
        }
        let rents = rents.iter().map(|rent| rent.job + rent.place).collect();
        Self { thrift: f64::from(u8::from(priced)), fee, rents, rates }
    }

    /// Charges each bin half a minute more. Longer and fewer jobs can be cheaper in a way that no small step shows.
    pub fn favour_fewer_bins(&mut self, tables: &Tables) {
        let minute = tables.classes.iter().map(|terms| terms.price).filter(|&price| price > 0.0).reduce(min);
        let more = self.thrift * minute.unwrap_or(0.0) / 2.0;
        self.fee += more;
        self.rents.iter_mut().for_each(|rent| *rent += more);
    }

    /// A bin's cost, eased so that the search can feel its way between billing steps. Unused time earns a little,
    /// and more where it is gathered in one bin, which may then lose a step or close.
    pub fn energy(&self, tables: &Tables, class: usize, length: Length, limit: f64) -> f64 {
        let terms = &tables.classes[class];
        let billed = terms.billed(length.expected);
        let unused = min(billed - length.expected, limit - length.cautious);
        let paid = billed - unused * (REFUND.0 + REFUND.1 * unused / terms.billing);
        let used = length.cautious / (limit + 1.0);
        self.thrift * paid * terms.price_of_a_millisecond()
            + self.fee
            + self.rents[class] * used * (RENT.0 - RENT.1 * used)
    }
}

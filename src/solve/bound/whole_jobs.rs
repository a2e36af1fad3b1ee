//! A bound from a whole number of jobs: each pays for its start, even one that is not full.
//!
//! Design: Whole jobs.

use super::relaxation::{COUNT_ERROR, CapPrice, Relaxation};
use crate::solve::quantity::{Cost, max, min};

/// With the starts paid apart, a row saves less, so lower prices for the caps may prove more. So many are tried.
const DISCOUNTS: u32 = 10;
/// Each try takes this further share off the prices.
const DISCOUNT_STEP: f64 = 0.03;

/// For plans that have at least so many jobs.
pub fn of_any_class(relaxed: &Relaxation, jobs: f64) -> Cost {
    with_starts(relaxed, jobs, &|_| true)
}

/// A free class makes the cheapest start free, so this counts only the paid jobs that the relaxed cost implies.
pub fn of_paid_classes(relaxed: &Relaxation) -> Cost {
    let jobs = (relaxed.cost / max(relaxed.dearest_job(), Cost(1.0)) - COUNT_ERROR).ceil();
    with_starts(relaxed, jobs, &|class| relaxed.tables.classes[class].is_paid())
}

fn with_starts(relaxed: &Relaxation, jobs: f64, counted: &dyn Fn(usize) -> bool) -> Cost {
    if jobs <= 0.0 {
        return Cost::ZERO;
    }
    let tables = relaxed.tables;
    let mut starts = vec![Cost::MAX; tables.classes.len()];
    for (class, pair) in (0..tables.suites.len()).flat_map(|suite| tables.pairs(suite)).filter(|pair| counted(pair.0)) {
        starts[class] = min(starts[class], pair.lead_in() * tables.classes[class].rate);
    }
    let with_prices_at = |share: f64| {
        let with_row = starts.iter().zip(&relaxed.cap_prices).map(|(&start, price)| start + share * price.job);
        let start = with_row.fold(Cost::MAX, min);
        let less_start = |(class, price): (usize, &CapPrice)| CapPrice {
            job: share * price.job - if counted(class) { start } else { Cost::ZERO },
            place: share * price.place,
        };
        let prices: Vec<CapPrice> = relaxed.cap_prices.iter().enumerate().map(less_start).collect();
        relaxed.total_value(&prices) + start * jobs - share * relaxed.caps_worth
    };
    let tries = if relaxed.caps_worth > Cost::ZERO { DISCOUNTS } else { 1 };
    (0..tries).map(|step| with_prices_at(1.0 - DISCOUNT_STEP * f64::from(step))).fold(Cost::ZERO, max)
}

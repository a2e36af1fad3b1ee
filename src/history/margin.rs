//! `margin: auto`: how far past its estimate work may well run.

use super::series::{apart, median};

/// The spread that is assumed before any run has been compared with its estimate.
const ASSUMED_SPREAD: f64 = 0.06;
/// The assumption counts as this many runs, older than all others.
const ASSUMED_RUNS: f64 = 1.5;
/// The weight of a run beside that of the one after it.
const DECAY: f64 = 0.85;
/// Spreads that the margin covers. Two would do if the spread were known exactly, but it rests on a few runs.
const SPREADS: f64 = 2.7;
/// A miss counts for at most this many usual ones, so that one wild run is not paid for in all later ones.
const WILD: f64 = 3.0;
const LEAST: f64 = 0.03;
const MOST: f64 = 1.0;
const FRESH_DAYS: u32 = 14;
const DRIFT_A_DAY: f64 = 0.001;
const MOST_DRIFT: f64 = 0.15;

/// `misses` are shares, oldest first. `doubt` multiplies the assumed spread. `age` is in days.
pub fn automatic(misses: &[f64], doubt: f64, age: Option<u32>) -> f64 {
    let assumed = ASSUMED_SPREAD * doubt;
    // A run that was a fifth faster shows as much spread as one that was a quarter slower.
    let sizes: Vec<f64> = misses.iter().map(|miss| apart(1.0 + miss.max(-0.9), 1.0) - 1.0).collect();
    let cap = WILD * median(&[&sizes[..], &[assumed, assumed]].concat()).max(ASSUMED_SPREAD / 2.0);
    let add =
        |(sum, weight): (f64, f64), size: &f64| (sum * DECAY + size.min(cap) * size.min(cap), weight * DECAY + 1.0);
    let (sum, weight) = sizes.iter().fold((assumed * assumed * ASSUMED_RUNS, ASSUMED_RUNS), add);
    let drift = f64::from(age.unwrap_or_default().saturating_sub(FRESH_DAYS)) * DRIFT_A_DAY;
    (SPREADS * (sum / weight).sqrt()).clamp(LEAST, MOST) + drift.min(MOST_DRIFT)
}

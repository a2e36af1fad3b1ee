//! Times for units that were never measured.

use super::estimate::{Origin, Unit};
use super::names::{holders, split_id};
use crate::base::measure::Time;
use rustc_hash::FxHashMap;

/// A folder's own units outweigh what its parent suggests once it has more than this many.
const PARENT_WEIGHT: f64 = 1.5;
/// The share of a typical file's time that does not depend on its size.
const FIXED_SHARE: f64 = 0.4;
/// A huge file is mostly data.
const MAX_WEIGHT: f64 = 8.0;

const GUESS_FOR_A_CHECK: Time = Time::MINUTE;
const GUESS_FOR_A_FILE: f64 = 5.0;
const GUESS_FOR_A_TEST: f64 = 0.25;
const MANY_UNITS: usize = 100;

/// Seconds at speed 1, and where they came from.
pub type KnownTime = Option<(f64, Origin)>;

/// How long each unit is likely to take beside a typical one, by size alone.
fn weights(units: &[Unit]) -> Vec<f64> {
    let (count, bytes) =
        units.iter().filter_map(|unit| unit.size).fold((0.0, 0.0), |(n, sum), size| (n + 1.0, sum + size as f64));
    let weight = |size: u64| (FIXED_SHARE + (1.0 - FIXED_SHARE) * size as f64 * count / bytes).min(MAX_WEIGHT);
    units.iter().map(|unit| unit.size.filter(|_| bytes > 0.0).map_or(1.0, weight)).collect()
}

/// The folders, file and classes around a unit, from the whole suite inwards.
fn surroundings(name: &str) -> Vec<&str> {
    let file = split_id(name).0;
    let separators: &[char] = if file.contains(['/', '\\']) { &['/', '\\'] } else { &['.'] };
    let mut places: Vec<&str> = holders(name).skip(1).collect();
    places.extend(file.rmatch_indices(separators).map(|(end, _)| &file[..end]).filter(|place| !place.is_empty()));
    places.push("");
    places.reverse();
    places
}

/// The measured units' seconds and weights, summed for each place that holds any.
#[derive(Default)]
struct Neighbours<'a>(FxHashMap<&'a str, (f64, f64)>);

impl<'a> Neighbours<'a> {
    fn add(&mut self, name: &'a str, seconds: f64, weight: f64) {
        for place in surroundings(name) {
            let sums = self.0.entry(place).or_default();
            *sums = (sums.0 + seconds, sums.1 + weight);
        }
    }

    /// Means, not medians: it is the sum of a job's units that has to be right.
    fn estimate(&self, name: &str, weight: f64) -> Option<f64> {
        let mut known = surroundings(name).into_iter().filter_map(|place| self.0.get(place));
        let overall = known.next().map(|(seconds, weights)| seconds / weights)?;
        let rate = known
            .fold(overall, |rate, (seconds, weights)| (seconds + PARENT_WEIGHT * rate) / (weights + PARENT_WEIGHT));
        Some(rate * weight)
    }
}

/// Gives every unit a time: what was found, else its neighbours', else its share of `configured`, else a guess.
pub fn fill_in(units: &[Unit], found: &[KnownTime], configured: Option<Time>) -> Vec<(Time, Origin)> {
    let time = |seconds: f64| Time::from_seconds(seconds).max(Time(1));
    if let Some(all) = found.iter().map(|found| found.map(|(seconds, origin)| (time(seconds), origin))).collect() {
        return all;
    }
    if units.is_empty() {
        return vec![configured.map_or((GUESS_FOR_A_CHECK, Origin::Guessed), |whole| (whole, Origin::Configured))];
    }
    let weights = weights(units);
    let mut neighbours = Neighbours::default();
    for ((unit, found), &weight) in units.iter().zip(found).zip(&weights) {
        found.inspect(|found| neighbours.add(&unit.name, found.0, weight));
    }
    let (all_weights, mut weights_so_far, mut shared_so_far) = (weights.iter().sum::<f64>(), 0.0, Time::ZERO);
    let estimate = |((unit, found), &weight): ((&Unit, &KnownTime), &f64)| {
        let near = || neighbours.estimate(&unit.name, weight).map(|seconds| (seconds, Origin::Neighbours));
        if let Some((seconds, origin)) = found.or_else(near) {
            return (time(seconds), origin);
        }
        let Some(whole) = configured else {
            // A few names such as `crate::it` are test binaries rather than single tests.
            let is_id = |(head, _): (&str, &str)| head.contains('.') || units.len() >= MANY_UNITS;
            let is_test = unit.size.is_none() && unit.name.split_once("::").is_some_and(is_id);
            return (time(weight * if is_test { GUESS_FOR_A_TEST } else { GUESS_FOR_A_FILE }), Origin::Guessed);
        };
        // Rounding the running total keeps the shares' sum exact.
        weights_so_far += weight;
        let share = time(whole.as_seconds() * weights_so_far / all_weights).saturating_sub(shared_so_far).max(Time(1));
        shared_so_far += share;
        (share, Origin::Configured)
    };
    units.iter().zip(found).zip(&weights).map(estimate).collect()
}

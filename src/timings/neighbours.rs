//! Times for units that were never measured.

use super::Unit;
use super::names::{holders, split_id};
use rustc_hash::FxHashMap;

/// A folder's own units outweigh what its parent suggests once it has more than this many.
const PARENT_WEIGHT: f64 = 1.5;
/// The share of a typical file's time that does not depend on its size.
const FIXED_SHARE: f64 = 0.4;
/// A huge file is mostly data.
const MAX_WEIGHT: f64 = 8.0;

/// How long each unit is likely to take beside a typical one, by size alone.
pub fn weights(units: &[Unit]) -> Vec<f64> {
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
pub struct Neighbours<'a>(FxHashMap<&'a str, (f64, f64)>);

impl<'a> Neighbours<'a> {
    pub fn add(&mut self, name: &'a str, seconds: f64, weight: f64) {
        for place in surroundings(name) {
            let sums = self.0.entry(place).or_default();
            *sums = (sums.0 + seconds, sums.1 + weight);
        }
    }

    /// Means, not medians: it is the sum of a job's units that has to be right.
    pub fn estimate(&self, name: &str, weight: f64) -> Option<f64> {
        let mut known = surroundings(name).into_iter().filter_map(|place| self.0.get(place));
        let overall = known.next().map(|(seconds, weights)| seconds / weights)?;
        let rate = known
            .fold(overall, |rate, (seconds, weights)| (seconds + PARENT_WEIGHT * rate) / (weights + PARENT_WEIGHT));
        Some(rate * weight)
    }
}

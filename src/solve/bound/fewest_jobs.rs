//! How many jobs any plan within the time limits has at least.
//!
//! Design: The fewest jobs.

use super::relaxation::{COUNT_ERROR, Relaxation};
use crate::solve::quantity::{Millis, PerMilli, max, min};

/// Items are counted in wholes, halves and so on down to this fraction of a worker. Finer counts approach the count by
/// volume.
const FINEST_FRACTION: usize = 3;

/// Three ways to count the jobs of suites that may share them.
#[derive(Default)]
struct JobCounts {
    by_volume: f64,
    by_long_items: [f64; FINEST_FRACTION],
    by_units: f64,
}

impl JobCounts {
    fn highest(&self) -> f64 {
        (self.by_long_items.into_iter().fold(max(self.by_volume, self.by_units), max) - COUNT_ERROR).ceil()
    }
}

pub fn fewest_jobs(relaxed: &Relaxation) -> f64 {
    let tables = relaxed.tables;
    // Each set of suites that are alike is known by the first of them.
    let mut sets: Vec<(usize, JobCounts)> = Vec::new();
    for (suite, (patterns, items)) in relaxed.patterns.iter().zip(&tables.suites).enumerate() {
        let set = sets.iter().position(|set| tables.alike(set.0, suite)).unwrap_or_else(|| {
            sets.push((suite, JobCounts::default()));
            sets.len() - 1
        });
        let (counts, mut jobs) = (&mut sets[set].1, PerMilli::MAX);
        for pattern in patterns {
            jobs = min(jobs, pattern.jobs);
            counts.by_volume += jobs * pattern.volume;
        }
        counts.by_units = max(counts.by_units, items.max_units.map_or(1.0, |most| items.units / most));
        let workers = tables.pairs(suite).map(|(_, pair)| pair.workers).max().unwrap_or(1);
        let reach = patterns.first().map_or(Millis::FOREVER, |pattern| pattern.reach + Millis::ONE);
        for (count, parts) in counts.by_long_items.iter_mut().zip(1..) {
            let longer = |part: usize| items.count_longer_than(reach * part as f64 / (parts + 1) as f64);
            *count += (1..=parts).map(longer).sum::<usize>() as f64 / (parts * workers) as f64;
        }
    }
    sets.iter().map(|set| set.1.highest()).sum()
}

//! Whether a store has changed enough to be worth a commit.

use crate::base::text::quoted;
use crate::history::series::typical;
use crate::history::store::{ByName, Timings};

/// A unit must move by a second, or by this share of its suite, to be worth anyone's notice.
const NOTICEABLE_SHARE: f64 = 0.01;

type Summarise = fn(&[f64]) -> Option<f64>;

impl Timings {
    /// Each figure by its name for people, with the least move of it that counts.
    fn figures(&self, summary: Summarise) -> ByName<(f64, f64)> {
        let mut figures = ByName::default();
        let of = |samples: &[f64]| summary(samples).unwrap_or(1.0);
        for (runner, cpus) in &self.cpus {
            figures.insert(format!("the CPU count of {}", quoted(runner)), (of(cpus), 0.0));
        }
        for (setup, runners) in &self.setups {
            for (runner, seconds) in runners {
                figures.insert(format!("set-up {} on {}", quoted(setup), quoted(runner)), (of(seconds), 1.0));
            }
        }
        for (suite, history) in &self.suites {
            let (suite, level) = (quoted(suite), of(&history.levels));
            let total: f64 = history.units.iter().map(|unit| level * of(&unit.1.seconds)).sum();
            figures.insert(format!("suite {suite}"), (total, 0.0));
            figures.insert(format!("the start-up of {suite}"), (history.startup, 1.0));
            let cut_off = history.cut_off.first().map_or(0.0, |longest| longest.seconds);
            figures.insert(format!("the longest cut-off run of {suite}"), (cut_off, 1.0));
            for (runner, scales) in &history.scales {
                figures.insert(format!("the speed of {suite} on {}", quoted(runner)), (of(scales), 0.0));
            }
            for (unit, samples) in &history.units {
                let figure = (level * of(&samples.seconds), (NOTICEABLE_SHARE * total).min(1.0));
                figures.insert(format!("`{unit}` in {suite}"), figure);
            }
        }
        figures
    }

    /// The first figure that is more than `share` away from what it was `before`. A single run cannot move an
    /// estimate by itself, and would be dropped each time, so then its own samples are what is judged.
    pub fn moved_since(&self, before: &Self, share: f64, single_run: bool) -> Option<String> {
        let old = before.figures(typical);
        let new = self.figures(if single_run { |samples| samples.last().copied() } else { typical });
        let moved = |(name, (value, least)): &(&String, &(f64, f64))| {
            let was = old.get(*name).map_or(0.0, |figure| figure.0);
            (value - was).abs() > (share * was).max(*least)
        };
        new.iter().find(moved).map(|row| row.0.clone())
    }
}

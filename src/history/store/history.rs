//! What is known of one suite. A unit takes its own time × the suite's level × its runner's scale.

use super::Table;
use crate::base::date::Day;
use crate::base::digest::Digest;
use crate::history::series::typical;

/// The name of a check's only unit.
pub const WHOLE: &str = "";

/// Every list of samples is oldest first.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// When it was last measured.
    pub day: Day,
    /// How many runs it has learned from.
    pub runs: u32,
    /// The latest runs that came as files.
    pub recorded: Vec<String>,
    /// Its command and environment then, where that is known.
    pub fingerprint: String,
    /// Whether units have times of their own, and not merely shares of their groups' wall times.
    pub reported: bool,
    /// The runner to which all times relate: the first that was measured.
    pub home: String,
    /// The runner that set the latest level.
    pub latest: String,
    /// How slow whole runs were.
    pub levels: Vec<f64>,
    /// By what share each run's worst group passed its estimate.
    pub misses: Vec<f64>,
    /// By runner, how many times longer the same work takes than at home.
    pub scales: Table<Vec<f64>>,
    /// Seconds at home for each start of the command.
    pub startup: f64,
    pub overheads: Vec<Overhead>,
    /// Seconds that an average unit took before it failed or was cut off, while nothing has passed.
    pub at_least: f64,
    pub groups: Table<GroupWalls>,
    pub units: Table<Samples>,
}

#[derive(Clone, Debug, Default)]
pub struct Samples {
    /// Set where the seconds are those of a runner that was never compared with the home.
    pub runner: String,
    pub seconds: Vec<f64>,
}

/// A group's time that no unit accounts for. Seconds are those at home.
#[derive(Clone, Copy, Debug)]
pub struct Overhead {
    pub units_a_worker: f64,
    pub unexplained: f64,
    pub wall: f64,
}

/// The wall times of one exact group.
#[derive(Clone, Debug, Default)]
pub struct GroupWalls {
    /// Names the latest measurement, which a partial re-run hands in again.
    pub receipt: String,
    /// The suite's `runs` then.
    pub run: u32,
    pub seconds: Vec<f64>,
}

pub fn group_key(fingerprint: &str, runner: &str, workers: u32, units: &[&str]) -> String {
    let mut units = units.to_vec();
    units.sort_unstable();
    Digest::of([fingerprint, runner, &workers.to_string()].into_iter().chain(units))
}

impl History {
    pub fn level(&self) -> f64 {
        typical(&self.levels).unwrap_or(1.0)
    }

    /// `None` until the runner has been compared with the home.
    pub fn scale(&self, runner: &str) -> Option<f64> {
        if runner == self.home { Some(1.0) } else { typical(self.scales.get(runner)?) }
    }

    /// A unit's own time, if it relates to the home.
    pub fn base(&self, unit: &str) -> Option<f64> {
        typical(&self.units.get(unit).filter(|samples| samples.runner.is_empty())?.seconds)
    }
}

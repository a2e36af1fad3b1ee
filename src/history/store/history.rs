//! What is known of one suite. A unit takes its own time × the suite's level × its runner's scale.

use super::by_name::ByName;
use super::health::Health;
use super::sightings::Sightings;
use super::values::{CutOffGroup, GroupWalls, Overhead, Samples, Series, amount, in_order, is_default, shares};
use crate::base::date::Day;
use crate::base::digest::Digest;
use crate::history::series::{apart, typical};
use crate::history::stamps::differs;
use serde::{Deserialize, Serialize};

/// The name of a check's only unit.
pub const WHOLE: &str = "";

/// Every list of samples is oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct History {
    /// When it was last measured.
    pub day: Day,
    /// How many runs it has learned from.
    #[serde(skip_serializing_if = "is_default")]
    pub runs: u32,
    /// The latest runs that came as files.
    #[serde(skip_serializing_if = "is_default")]
    pub recorded: Vec<String>,
    /// Its command and environment then, where that is known.
    #[serde(skip_serializing_if = "is_default")]
    pub fingerprint: String,
    /// Its `estimate` then, where that is known.
    #[serde(skip_serializing_if = "is_default")]
    pub estimate_stamp: String,
    /// Receipts once gave its units their names, though files have replaced the `fingerprint` since.
    #[serde(skip_serializing_if = "is_default")]
    pub named_by_receipts: bool,
    /// A run has failed since the whole suite last passed, and one of its jobs may have met its timeout.
    #[serde(skip_serializing_if = "is_default")]
    pub unfinished: bool,
    /// Whether units have times of their own, and not merely shares of their groups' wall times.
    #[serde(skip_serializing_if = "is_default")]
    pub reported: bool,
    /// The runner to which all times relate: the first that was measured.
    #[serde(skip_serializing_if = "is_default")]
    pub home: String,
    /// The runner that set the latest level.
    #[serde(skip_serializing_if = "is_default")]
    pub latest: String,
    /// How slow whole runs were.
    #[serde(skip_serializing_if = "Series::is_empty")]
    pub levels: Series,
    /// By what share each run's worst group passed its estimate.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "shares")]
    pub misses: Vec<f64>,
    /// By runner, how many times longer the same work takes than at home.
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "in_order")]
    pub scales: ByName<Series>,
    /// Seconds at home for each start of the command.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "amount")]
    pub startup: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub overheads: Vec<Overhead>,
    /// Seconds that an average unit took before it was stopped. Version 1.0 wrote this in place of `cut_off`.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "amount")]
    pub at_least: f64,
    /// Longest first. A group stays until one of its units passes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cut_off: Vec<CutOffGroup>,
    /// By unit, in how many runs in a row all its tests were skipped.
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "in_order")]
    pub skips: ByName<u32>,
    /// Seconds for a group to get the files that it needs, and to send those that it produces.
    #[serde(skip_serializing_if = "Series::is_empty")]
    pub transfers: Series,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Health>,
    /// For a suite with `use`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seen: Option<Sightings>,
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "in_order")]
    pub groups: ByName<GroupWalls>,
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "in_order")]
    pub units: ByName<Samples>,
}

pub fn group_key(fingerprint: &str, runner: &str, workers: u32, units: &[&str]) -> String {
    let mut units = units.to_vec();
    units.sort_unstable();
    Digest::of([fingerprint, runner, &workers.to_string()].into_iter().chain(units))
}

/// No runner is a hundred times faster than another.
pub fn is_credible_scale(scale: f64) -> bool {
    apart(scale, 1.0) <= 100.0
}

impl History {
    pub fn level(&self) -> f64 {
        typical(&self.levels).unwrap_or(1.0)
    }

    /// `None` until the runner has been compared with the home.
    pub fn scale(&self, runner: &str) -> Option<f64> {
        if runner == self.home {
            Some(1.0)
        } else {
            typical(self.scales.get(runner)?).filter(|&scale| is_credible_scale(scale))
        }
    }

    /// Whether the suite's command or `estimate` is no longer the one under which it was measured.
    pub fn is_outdated_by(&self, fingerprint: &str, estimate_stamp: &str) -> bool {
        differs(&self.fingerprint, fingerprint) || differs(&self.estimate_stamp, estimate_stamp)
    }

    /// What a unit takes now, on its home runner.
    pub fn seconds(&self, unit: &str) -> Option<f64> {
        Some(self.base(unit)? * self.level())
    }

    /// A unit's own time, if it relates to the home.
    pub fn base(&self, unit: &str) -> Option<f64> {
        typical(&self.units.get(unit).filter(|samples| samples.runner.is_empty())?.seconds)
    }
}

//! What is known of a suite's flaky, slow and quarantined tests. No plan depends on it.

use super::by_name::ByName;
use super::values::{Series, amount, in_order};
use crate::base::date::Day;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Health {
    /// How many runs it has seen.
    pub runs: u32,
    /// By test. A check's has no name.
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "in_order")]
    pub flakes: ByName<Flake>,
    /// The latest seconds of the slowest tests.
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "in_order")]
    pub slowest: ByName<Series>,
    /// By unit.
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "in_order")]
    pub slower: ByName<Slowdown>,
    /// By entry of `quarantine`, in how many runs in a row its tests have passed.
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "in_order")]
    pub streaks: ByName<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Flake {
    /// The suite's `runs` each time that it was flaky.
    pub at: Vec<u32>,
    pub last: Day,
    /// The seconds that it cost those times.
    pub wasted: Series,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Slowdown {
    /// The seconds that it took until that day.
    #[serde(deserialize_with = "amount")]
    pub was: f64,
    pub day: Day,
}

//! What a built-in test runner's hook has shown of a suite, besides times.

use super::by_name::ByName;
use super::values::{Series, both_in_order, in_order, is_default};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Sightings {
    /// The workers that the runner used on so many CPUs.
    pub workers: u32,
    pub cpus: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub spreads: bool,
    /// Where the tree misled: `true` for a unit that no usual pattern shows, and `false` for a file that is none.
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "in_order")]
    pub exists: ByName<bool>,
    /// The units that must share a job, each with the setting that judges them together.
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "in_order")]
    pub bound: ByName<String>,
    /// For each long file, its tests' latest seconds.
    #[serde(skip_serializing_if = "ByName::is_empty", serialize_with = "both_in_order")]
    pub tests: ByName<ByName<Series>>,
}

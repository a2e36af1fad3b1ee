//! What a job reports back. Receipts feed the gate and the timings.

use crate::date::Day;
use crate::measure::Time;
use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Receipt {
    pub version: u32,
    pub plan: String,
    pub commit: String,
    pub job: String,
    pub attempt: u32,
    pub day: Day,
    /// The class that it ran on: in a re-run, the fallback.
    pub runner: String,
    /// The CPUs that it really had.
    pub cpus: u32,
    pub setups: Vec<SetupResult>,
    pub groups: Vec<GroupResult>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Passed,
    Failed,
    /// Stopped by a signal.
    CutOff,
    #[default]
    NotRun,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SetupResult {
    pub name: String,
    pub outcome: Outcome,
    pub seconds: Time,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GroupResult {
    pub suite: String,
    /// Names the suite's command and environment.
    pub fingerprint: String,
    pub advisory: bool,
    pub outcome: Outcome,
    /// Wall time, with all its workers.
    pub seconds: Time,
    pub workers: u32,
    /// How often the command was started.
    pub invocations: u32,
    /// How many units the suite has, selected or not, in all jobs.
    pub suite_units: u32,
    /// Every planned unit. Empty for a check.
    pub units: Vec<UnitResult>,
    /// The first tests that failed.
    pub failed_tests: Vec<String>,
    /// Why it failed, where its exit code does not say: a missing report, a unit that did not run.
    pub problems: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct UnitResult {
    pub name: String,
    /// From the suite's reports, where they name the unit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<Time>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub failed: bool,
}

//! What a job reports back. Receipts feed the gate and the timings.

use super::project::Project;
use crate::base::date::Day;
use crate::base::diagnostic::Source;
use crate::base::measure::Time;
use crate::base::text::quoted;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 1;
const ARTIFACT_PREFIX: &str = "ci-planner-receipt-";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Receipt {
    pub version: u32,
    /// The call of the plan step that it answers.
    pub plan: String,
    /// Version 1.0 left it out.
    #[serde(default)]
    pub project: Project,
    /// The id of the workflow's job that the row belongs to.
    #[serde(default, rename = "workflowJob", skip_serializing_if = "Option::is_none")]
    pub workflow_job: Option<String>,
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
    /// From its first command to its last.
    #[serde(default)]
    pub seconds: Time,
    /// When its first failure that counts came, since 1970.
    #[serde(default, rename = "failedAt", skip_serializing_if = "Option::is_none")]
    pub failed_at: Option<Time>,
}

impl Receipt {
    /// The error is a sentence.
    pub fn read(source: &Source) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let unreadable =
            |why: &dyn std::fmt::Display| format!("The receipt {} cannot be read: {why}.", quoted(&source.path));
        match serde_json::from_str::<Versioned>(source.content()) {
            Ok(head) if head.version != VERSION => {
                Err(unreadable(&"it comes from another version of ci-planner. Use the same one in every job"))
            }
            _ => serde_json::from_str(source.content()).map_err(|error| unreadable(&error)),
        }
    }

    /// A set-up counts through the groups that need it.
    pub fn passed(&self) -> bool {
        self.groups.iter().all(|group| group.advisory || group.outcome == Outcome::Passed)
    }

    /// How the name of its artifact starts. Whatever follows keeps a second upload from clashing with the first.
    pub fn artifact(&self) -> String {
        format!("{ARTIFACT_PREFIX}{}-{}-{}-", self.plan, self.job, self.attempt)
    }
}

/// The artifact that says that a step failed after the one that left this attempt's receipt.
pub fn later_failure_artifact(call: &str, job: &str, attempt: u32) -> String {
    format!("ci-planner-later-step-failed-{call}-{job}-{attempt}")
}

/// The call, job and attempt in the name of a receipt's artifact.
pub fn artifact_parts(name: &str) -> Option<(&str, &str, u32)> {
    let mut parts = name.strip_prefix(ARTIFACT_PREFIX)?.split('-');
    Some((parts.next()?, parts.next()?, parts.next()?.parse().ok()?))
}

/// Of the artifacts' names, oldest first, the places of the receipts that count: each job's latest attempt.
pub fn latest_artifacts(names: &[String]) -> Vec<usize> {
    let mut latest = FxHashMap::default();
    let receipts = || names.iter().enumerate().filter_map(|(index, name)| Some((index, artifact_parts(name)?)));
    for (index, (plan, job, attempt)) in receipts() {
        let best = latest.entry((plan, job)).or_insert((attempt, index));
        *best = (attempt, index).max(*best);
    }
    receipts().filter(|(index, (plan, job, _))| latest[&(*plan, *job)].1 == *index).map(|(index, _)| index).collect()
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
    /// Names its command and `estimate`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stamp: String,
    pub outcome: Outcome,
    /// It was ended by its `timeout`.
    #[serde(default, rename = "timedOut", skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
    pub seconds: Time,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GroupResult {
    pub suite: String,
    /// Names the suite's command and environment.
    pub fingerprint: String,
    /// Names the suite's `estimate`, or its lack of one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub estimate_stamp: String,
    pub advisory: bool,
    pub outcome: Outcome,
    /// It was ended by its `timeout`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
    /// Wall time, with all its workers.
    pub seconds: Time,
    pub workers: u32,
    /// How often the command was started. With the workflow's own test steps it is 0, and `seconds` is unknown.
    pub invocations: u32,
    /// How many units the suite has, selected or not, in all jobs.
    pub suite_units: u32,
    /// Every planned unit. Empty for a check.
    pub units: Vec<UnitResult>,
    /// The first tests that failed.
    pub failed_tests: Vec<String>,
    /// Why it failed: an exit code, a missing report, a unit that did not run.
    pub problems: Vec<String>,
    /// What deserves a look, but fails nothing.
    #[serde(default)]
    pub warnings: Vec<String>,
    /// The cases in its reports, and how many of them belong to a unit.
    #[serde(default)]
    pub cases: u32,
    #[serde(default)]
    pub matched_cases: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct UnitResult {
    pub name: String,
    /// From the suite's reports, where they name the unit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<Time>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub failed: bool,
    /// All its tests were skipped, so it has no `seconds`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub skipped: bool,
}

impl GroupResult {
    /// One of its warnings as a sentence.
    pub fn remark(&self, warning: &str) -> String {
        format!("Suite {}: {warning}.", quoted(&self.suite))
    }
}

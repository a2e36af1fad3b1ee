//! What a job reports back. Receipts feed the gate and the timings.

use super::assignment::{HookedShare, Share};
use super::incident::{Fate, Incident, Watched};
use super::project::Project;
use super::token::Kind;
use crate::base::date::Day;
use crate::base::diagnostic::{self, Source};
use crate::base::measure::Time;
use crate::base::order::Order;
use crate::base::text::quoted;
use crate::runners::Parallelism;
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
    /// From its first command to its last, with the earlier attempts that it builds on.
    #[serde(default)]
    pub seconds: Time,
    /// When its first failure that counts came, since 1970.
    #[serde(default, rename = "failedAt", skip_serializing_if = "Option::is_none")]
    pub failed_at: Option<Time>,
    /// It failed, and left coverage that a later step may want whole. So a re-run must run everything.
    #[serde(default, rename = "leftCoverage", skip_serializing_if = "std::ops::Not::not")]
    pub left_coverage: bool,
}

impl Receipt {
    /// Whether the file starts as a receipt of any version does.
    pub fn is_in(source: &Source) -> bool {
        let text = source.content();
        let head: String = text[..text.floor_char_boundary(200)].split_whitespace().collect();
        head.starts_with("{\"version\":") && head.contains(",\"plan\":")
    }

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

/// The receipts of each run, oldest run first, with each job's latest attempt. Runs of one plan are told apart by the
/// order of the receipts.
pub fn by_run(receipts: Vec<Receipt>) -> Vec<Vec<Receipt>> {
    let mut runs: Vec<Vec<Receipt>> = Vec::new();
    for receipt in receipts {
        let is_twin = |other: &Receipt| (&other.job, other.attempt) == (&receipt.job, receipt.attempt);
        match runs.iter_mut().find(|run| run[0].plan == receipt.plan && !run.iter().any(is_twin)) {
            Some(run) => run.push(receipt),
            None => runs.push(vec![receipt]),
        }
    }
    for run in &mut runs {
        run.order_by(|a, b| (&a.job, b.attempt).cmp(&(&b.job, a.attempt)));
        run.dedup_by(|earlier, latest| earlier.job == latest.job);
    }
    runs.order_by_key(|run| run[0].day);
    runs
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
    /// Its suite's name is a family's and a variant's.
    #[serde(default, rename = "variant", skip_serializing_if = "is_default")]
    pub is_variant: bool,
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
    /// Every planned unit, or with a `hook` and once it has passed, each that ran. Empty for a check.
    pub units: Vec<UnitResult>,
    /// The first tests that failed.
    pub failed_tests: Vec<String>,
    /// The first tests that failed, were flaky or failed in quarantine.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub incidents: Vec<Incident>,
    /// How many more tests failed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub more_failures: u32,
    /// One for each entry of the suite's `quarantine`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub quarantine: Vec<Watched>,
    /// Its slowest tests, slowest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub slowest: Vec<(String, Time)>,
    /// Time besides `seconds` that is no measure of the suite: further tries, and work that is spread over attempts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeated: Time,
    /// Time besides `seconds` to get the files that it needs and to send those that it produces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub transfer: Time,
    /// It passed in an earlier attempt, and did not run again.
    #[serde(default, rename = "carried", skip_serializing_if = "is_default")]
    pub is_carried: bool,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hook: Option<HookResult>,
}

/// What a built-in test runner's hook showed, besides the units that ran.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HookResult {
    /// How many units the plan gave the group.
    pub planned: u32,
    pub is_sample: bool,
    /// Its runner can run a single test again.
    pub picks_tests: bool,
    /// The workers that the runner used, and whether they shared the tests of one file.
    pub workers: u32,
    pub spreads: bool,
    /// The units' times hold all but the start-up.
    pub has_whole_times: bool,
    /// The command itself ran only what the change affects, so what it did not find may still exist.
    pub is_narrowed: bool,
    /// The setting for which some units had to run in one job.
    pub whole: Option<String>,
    /// The runs that would have failed for having no test in any of the group's starts. One may have no name.
    pub excused: Vec<String>,
    /// Planned files that the runner did not find.
    pub absent: Vec<String>,
    /// What the runner found and left to other jobs.
    pub left: NameList,
    /// What selection left out of the whole run.
    pub unselected: NameList,
}

impl HookResult {
    pub fn of(share: &Share, hooked: &HookedShare) -> Self {
        Self { planned: share.units.len() as u32, is_sample: hooked.is_sample, workers: 1, ..Self::default() }
    }
}

/// Names as one compressed word, since each job of a large suite lists nearly all of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct NameList(String);

impl NameList {
    const KIND: Kind = Kind { word: "names", what: "a list of names", remedy: "" };

    pub fn of<'a>(names: impl Iterator<Item = &'a String>) -> diagnostic::Result<Self> {
        Self::KIND.pack(&names.collect::<Vec<_>>()).map(Self)
    }

    /// `None` if it is damaged.
    pub fn names(&self) -> Option<Vec<String>> {
        Self::KIND.unpack(&self.0).ok()
    }
}

/// What a job has of a file that several jobs share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    /// All the tests that no other job was given.
    Rest,
    NamedTests,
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
    /// The part of `seconds` that every job pays, since the runner loads each file wherever its tests run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loading: Option<Time>,
    /// The plan did not know of it.
    #[serde(default, rename = "unforeseen", skip_serializing_if = "std::ops::Not::not")]
    pub is_unforeseen: bool,
    /// It had to run in one job with others, for the hook's `whole`.
    #[serde(default, rename = "bound", skip_serializing_if = "std::ops::Not::not")]
    pub is_bound: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
    /// The tests that ran here, if the file is long or divided.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<(String, Time)>,
    /// In a group that did not pass: how many runs of the test runner it passed in. A re-run leaves it out of so many.
    #[serde(default, skip_serializing_if = "is_default")]
    pub passes: u32,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn add_once(sentences: &mut Vec<String>, sentence: String) {
    if !sentences.contains(&sentence) {
        sentences.push(sentence);
    }
}

impl GroupResult {
    /// How many units the plan gave it.
    pub fn planned(&self) -> usize {
        self.hook.as_ref().map_or(self.units.len(), |hook| hook.planned as usize)
    }

    /// The workers that its units really had.
    pub fn parallelism(&self) -> Parallelism {
        let seen = |hook: &HookResult| Parallelism { spreads: hook.spreads, ..Parallelism::of(hook.workers) };
        self.hook.as_ref().map_or(Parallelism::of(self.workers), seen)
    }

    /// Its suite's name without any variant.
    pub fn family(&self) -> &str {
        self.suite.rsplit_once('/').filter(|_| self.is_variant).map_or(&self.suite, |(family, _)| family)
    }

    pub fn with_fate(&self, fate: Fate) -> impl Iterator<Item = &Incident> {
        self.incidents.iter().filter(move |incident| incident.fate == fate)
    }

    /// The tests that failed or, if its command failed without naming any, one incident that stands for the group.
    pub fn own_failures(&self) -> Vec<Incident> {
        let failed: Vec<Incident> = self.with_fate(Fate::Failed).cloned().collect();
        let is_unnamed =
            failed.is_empty() && self.outcome == Outcome::Failed && self.seconds + self.repeated > Time::ZERO;
        if is_unnamed { vec![Incident::default()] } else { failed }
    }

    /// All the time that it took.
    pub fn spent(&self) -> Time {
        self.seconds + self.repeated + self.transfer
    }

    /// One of its warnings as a sentence.
    pub fn remark(&self, warning: &str) -> String {
        format!("Suite {}: {warning}.", quoted(&self.suite))
    }
}

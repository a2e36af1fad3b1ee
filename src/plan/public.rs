//! The plan as users see it. Times are seconds and money is dollars. Every figure is a forecast.

use super::note::Note;
use crate::base::measure::{Money, Time};
use crate::config::{Command, Moment, Objective, RunsOn};
use crate::job::incident::Incident;
use serde::Serialize;
use tsify::Tsify;

pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Plan {
    pub version: u32,
    /// Names the work, its placement and the commit.
    pub id: String,
    /// Absent outside a git repository.
    pub commit: Option<String>,
    #[serde(skip)]
    pub base: Option<String>,
    #[serde(skip)]
    pub follows_failures: bool,
    #[serde(skip)]
    pub runs_a_day: u32,
    /// Git's id for the checked-out tree, where the gate should leave proof for `reuse`.
    pub tree: Option<String>,
    /// The config's path.
    pub config: String,
    pub profile: Option<String>,
    pub moment: Moment,
    /// What the suites were selected by, in words.
    pub selection: String,
    /// Whether the matrix should stop at its first failure.
    pub fail_fast: bool,
    pub objective: Objective,
    pub target: Option<Time>,
    pub max_cost: Option<Money>,
    pub overhead: Time,
    pub seed: u32,
    pub predicted: Prediction,
    /// No plan does better: dollars, or seconds for `fastest`.
    pub bound: f64,
    /// The share of the objective by which this plan may be above the best.
    pub gap: f64,
    /// Longest first.
    pub jobs: Vec<Job>,
    /// Every lane of the config, with or without jobs, each after those that it needs. The first has no name.
    pub lanes: Vec<Lane>,
    pub runners: Vec<Runner>,
    /// The suites that run, in order of name.
    pub suites: Vec<Suite>,
    pub skipped: Vec<Skipped>,
    pub setups: Vec<Setup>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Prediction {
    pub wall: Time,
    /// With the margin for wrong estimates, and any automatic replays on spot machines.
    pub cautious_wall: Time,
    pub on_time: bool,
    /// The plan and gate jobs are not counted.
    pub cost: Money,
    /// The bill if every job ran until its timeout.
    pub worst_cost: Money,
    /// The share of the suites' and set-ups' time that rests on measurements.
    pub measured: f64,
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Job {
    /// `j1`, `j2` and so on, in the plan's order.
    pub id: String,
    /// The id, a space, and what it runs, in at most 100 characters.
    pub name: String,
    pub runner: String,
    /// Where a re-run goes.
    pub retry_runner: String,
    pub lane: Option<String>,
    pub environment: Option<String>,
    /// The environment's values.
    #[tsify(type = "Record<string, unknown>")]
    pub vars: serde_json::Map<String, serde_json::Value>,
    /// When it asks for its runner, after its lane's needs and any queueing. The runner's `wait` follows.
    pub released: Time,
    /// Its whole length: the runner's `setup`, its set-ups and its groups.
    pub seconds: Time,
    pub cautious_seconds: Time,
    pub cost: Money,
    pub timeout_minutes: u32,
    /// In the order to run them.
    pub setups: Vec<JobSetup>,
    pub groups: Vec<Group>,
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct JobSetup {
    pub name: String,
    pub seconds: Time,
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Group {
    pub suite: String,
    /// In the order to run them. Empty for a check.
    pub units: Vec<String>,
    /// Stretches of `units` that are kept together, as start and length.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[tsify(optional)]
    pub together: Vec<(u32, u32)>,
    /// The places in `units` at which the command starts afresh, so that each start fits the suite's `timeout`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub breaks: Vec<u32>,
    /// How many of its first units failed last time or have changed. A check counts as one.
    #[serde(skip)]
    pub first: u32,
    /// What failed in an earlier run of this commit.
    #[serde(skip)]
    pub suspects: Vec<Incident>,
    pub seconds: Time,
    pub workers: u32,
    pub retry_workers: u32,
    /// With `use` or `script`, this group also runs any unit that the plan did not foresee.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub rest: bool,
    /// A calibration sample: its units also run elsewhere in the plan.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub sample: bool,
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Lane {
    pub name: Option<String>,
    pub needs: Vec<String>,
    /// For the matrix's `max-parallel`. At least 1.
    pub max_parallel: u32,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Runner {
    pub name: String,
    /// With any placeholders still in it.
    pub runs_on: RunsOn,
    /// Such as `linux-x64`.
    pub platform: String,
    pub cpus: u32,
    pub price: Money,
    pub billing: Time,
    pub setup: Time,
    pub wait: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum SuiteKind {
    Check,
    Files,
    List,
    Script,
    Use,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Suite {
    pub name: String,
    pub kind: SuiteKind,
    /// The built-in test runner, if it has one.
    #[serde(rename = "use")]
    pub r#use: Option<String>,
    /// Why it runs.
    pub reason: String,
    pub command: Command,
    /// Names its command and environment.
    pub fingerprint: String,
    #[serde(skip)]
    pub estimate_stamp: String,
    /// What the gate records for `reuse` if it passes.
    pub proof: Option<String>,
    /// The set-ups that it needs.
    pub setups: Vec<String>,
    /// Globs, relative to the command's folder.
    pub reports: Vec<String>,
    pub empty_exit_code: Option<u32>,
    pub advisory: bool,
    /// How many units are planned, and how many the suite has.
    pub units: u32,
    pub all_units: u32,
    /// The share of its time that rests on measurements.
    pub measured: f64,
    /// Where its estimates came from, in words.
    pub origin: String,
    /// The share that a cautious estimate adds.
    pub margin: f64,
    /// Days since it was last measured, where that is known.
    pub age: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Skipped {
    pub suite: String,
    pub reason: String,
    /// The run that already proved it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Setup {
    pub name: String,
    pub command: Command,
    #[serde(skip)]
    pub stamp: String,
    /// Where its estimate came from, in words.
    pub origin: String,
}

impl Plan {
    /// Whether all the job's suites are advisory.
    pub fn is_advisory(&self, job: &Job) -> bool {
        job.groups.iter().all(|group| self.suite(&group.suite).is_some_and(|suite| suite.advisory))
    }

    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().filter(|note| note.warning).map(|note| note.text.as_str())
    }

    pub fn runner(&self, name: &str) -> Option<&Runner> {
        self.runners.iter().find(|runner| runner.name == name)
    }

    pub fn suite(&self, name: &str) -> Option<&Suite> {
        self.suites.binary_search_by(|suite| suite.name.as_str().cmp(name)).ok().map(|index| &self.suites[index])
    }
}

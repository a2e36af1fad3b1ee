//! A repository's CI in small: each push is planned, run against true durations, and learnt from.

use crate::support::*;
use ci_planner::base::diagnostic::{Result, Source};
use ci_planner::base::measure::Time;
use ci_planner::github::Context;
use ci_planner::history::StoreUpdate;
use ci_planner::job::receipt::{GroupResult, Outcome, Receipt, SetupResult, UnitResult, VERSION};
use ci_planner::plan::{Found, Inputs, Job, Plan, Planned, Planner, Request};
use ci_planner::solve::model::makespan;

pub const HANGS: f64 = 1e9;
/// As a duration, this says that the unit's tests are skipped.
pub const SKIPPED: f64 = -1.0;

/// The suite is `s`.
#[derive(Clone)]
pub struct Ci {
    pub config: String,
    pub store: String,
    pub timing_file: Option<String>,
    /// The true seconds of the units `u00`, `u01` and so on, or of the check.
    pub seconds: Vec<f64>,
    pub setup_seconds: f64,
    pub on_pull_request: bool,
    pub killed_jobs_leave_receipts: bool,
    pub cancelled_after: Option<f64>,
    pushes: u32,
}

pub fn warnings(plan: &Plan) -> String {
    plan.notes.iter().filter(|note| note.warning).map(|note| note.text.as_str()).collect::<Vec<_>>().join("\n")
}

impl Ci {
    fn new(top: &str, suite: &str, seconds: &[f64]) -> Self {
        Self {
            config: format!("version: 1\n{top}\nsuites:\n  s: {{ {suite} }}"),
            store: String::new(),
            timing_file: None,
            seconds: seconds.to_vec(),
            setup_seconds: 20.0,
            on_pull_request: false,
            killed_jobs_leave_receipts: true,
            cancelled_after: None,
            pushes: 0,
        }
    }

    pub fn check(top: &str, keys: &str, seconds: f64) -> Self {
        Self::new(top, &format!("run: old, {keys}"), &[seconds])
    }

    pub fn with_units(top: &str, keys: &str, seconds: &[f64]) -> Self {
        Self::new(top, &format!("run: 'old {{units}}', list: l, workers: 1, {keys}"), seconds)
    }

    /// After this many passing pushes.
    pub fn after(mut self, pushes: usize) -> Self {
        (0..pushes).for_each(|_| assert!(self.push()));
        self
    }

    pub fn try_plan(&self) -> Result<Plan> {
        Ok(self.try_planned()?.plan)
    }

    pub fn try_planned(&self) -> Result<Planned> {
        let context = Context {
            event_name: if self.on_pull_request { "pull_request" } else { "push" }.into(),
            git_ref: if self.on_pull_request { "refs/pull/1/merge" } else { "refs/heads/main" }.into(),
            payload: r#"{"repository": {"default_branch": "main"}}"#.into(),
            ..Context::default()
        };
        let found = Found {
            suite: "s".into(),
            units: (0..self.seconds.len()).map(|unit| format!("u{unit:02}")).collect(),
            timings: self.timing_file.iter().map(|text| Source::new("times.json", text)).collect(),
            ..Found::default()
        };
        let (stores, today) = (vec![Source::new("store.json", &self.store)], Some(day("2027-01-10")));
        let planner = Planner::new(Request { context: Some(context), full: true, ..Request::of(text(&self.config)) })?;
        planner.plan(&Inputs { found: vec![found], stores, today, ..Inputs::default() })
    }

    #[track_caller]
    pub fn plan(&self) -> Plan {
        self.try_plan().unwrap_or_else(|error| panic!("{error}\n{}\n{}", self.config, self.store))
    }

    /// The planned seconds of the whole suite.
    pub fn forecast(&self) -> f64 {
        self.plan().jobs.iter().flat_map(|job| &job.groups).map(|group| group.seconds.as_seconds()).sum()
    }

    pub fn timeout(&self) -> u32 {
        self.plan().jobs[0].timeout_minutes
    }

    /// Whether every job ended before its timeout.
    pub fn push(&mut self) -> bool {
        self.pushes += 1;
        let plan = self.plan();
        let mut receipts: Vec<Receipt> = plan.jobs.iter().map(|job| self.run(&plan, job)).collect();
        let passed = receipts.iter().all(Receipt::passed);
        receipts.retain(|receipt| receipt.passed() || self.killed_jobs_leave_receipts);
        if !self.on_pull_request {
            // The gate replaces a cached store that it cannot read.
            let open = |store: &str| StoreUpdate::open(&text(store), None);
            let mut update = open(&self.store).or_else(|_| open("")).unwrap();
            update.add_receipts(&receipts, passed);
            self.store = update.close().0.unwrap_or(self.store.clone());
        }
        passed
    }

    fn run(&self, plan: &Plan, job: &Job) -> Receipt {
        let mut left = Time::from_seconds(self.cancelled_after.unwrap_or(f64::from(job.timeout_minutes) * 60.0 - 15.0));
        let mut spend = |wanted: Time| {
            let spent = wanted.min(left);
            let outcome = match left {
                Time::ZERO => Outcome::NotRun,
                _ if spent < wanted => Outcome::CutOff,
                _ => Outcome::Passed,
            };
            left -= spent;
            (outcome, spent)
        };
        let (suite, planned, mut setups) = (&plan.suites[0], &job.groups[0], Vec::new());
        for setup in &plan.setups {
            let (outcome, seconds) = spend(Time::from_seconds(self.setup_seconds));
            setups.push(SetupResult {
                name: setup.name.clone(),
                stamp: setup.stamp.clone(),
                outcome,
                seconds,
                timed_out: false,
            });
        }
        let truth = |name: &String| self.seconds[name[1..].parse::<usize>().unwrap()];
        let times = planned.units.iter().map(|name| Time::from_seconds(truth(name))).collect();
        let (outcome, seconds) = spend(match planned.units.is_empty() {
            true => Time::from_seconds(self.seconds[0]),
            false => makespan(times, planned.workers).max(Time(1)),
        });
        let unit = |name: &String| {
            let (reported, skipped) = (outcome == Outcome::Passed, truth(name) == SKIPPED);
            let seconds = (reported && !skipped).then(|| Time::from_seconds(truth(name)));
            UnitResult {
                name: name.clone(),
                seconds,
                skipped: reported && skipped,
                failed: false,
                ..UnitResult::default()
            }
        };
        let group = GroupResult {
            fingerprint: suite.fingerprint.clone(),
            estimate_stamp: suite.estimate_stamp.clone(),
            outcome,
            seconds,
            suite_units: suite.all_units,
            units: planned.units.iter().map(unit).collect(),
            ..group(0.0, planned.workers, &[])
        };
        Receipt {
            version: VERSION,
            commit: self.pushes.to_string(),
            job: job.id.clone(),
            day: day("2027-01-10"),
            runner: job.runner.clone(),
            cpus: 2,
            setups,
            groups: vec![group],
            ..Receipt::default()
        }
    }
}

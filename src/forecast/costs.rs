//! The spending under one config.

use super::request::{ConfigInputs, ForecastRequest};
use crate::base::diagnostic::Result;
use crate::base::digest::Digest;
use crate::base::measure::{Money, Time};
use crate::config::catalogue::{Arch, Os, Provider};
use crate::config::read::{entries, names};
use crate::config::{Class, Config, Moment, Overrides, Runner};
use crate::github::{Context, Event};
use crate::plan::{Inputs, Planner, Request, Selection};
use crate::select::{Changes, standard_label};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;

pub const DAYS_A_MONTH: u64 = 30;

/// The plan and gate jobs are included.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Spending {
    pub billed: Time,
    pub cost: Money,
    /// The part of the cost on GitHub's standard runners, which the allowance can pay.
    pub standard_cost: Money,
}

impl Spending {
    /// They run even when nothing is planned, sharing `overhead` on GitHub's standard runner.
    pub fn of_plan_and_gate(overhead: Time, public: bool) -> Self {
        let mut one = Self::default();
        one.add_job(
            &Runner::default().class(standard_label(Os::Linux, Arch::X64), public),
            Time(overhead.0 / 2).max(Time(1)),
        );
        one.times(2)
    }

    fn add_job(&mut self, class: &Class, time: Time) {
        let bill = class.bill(time);
        self.billed += bill.time;
        self.cost += bill.cost;
        if class.provider == Provider::Github {
            self.standard_cost += bill.cost;
        }
    }

    fn mean(runs: &[Self]) -> Self {
        let mean = |part: fn(&Self) -> u64| runs.iter().map(part).sum::<u64>() / runs.len().max(1) as u64;
        Self {
            billed: Time(mean(|run| run.billed.0)),
            cost: Money(mean(|run| run.cost.0)),
            standard_cost: Money(mean(|run| run.standard_cost.0)),
        }
    }

    fn times(self, runs: u64) -> Self {
        Self {
            billed: self.billed.times(runs),
            cost: self.cost.times(runs),
            standard_cost: self.standard_cost.times(runs),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Costs {
    /// The average pull request's run.
    pub run: Spending,
    pub month: Spending,
    /// The month's cost, less what the allowance pays.
    pub to_pay: Money,
    /// The share of a full run's work that rests on measurements.
    pub measured: f64,
    /// With everything selected: each moment as the rules route it, and then under each profile.
    pub full_runs: Vec<FullRun>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FullRun {
    pub moment: Moment,
    pub profile: Option<String>,
    pub cost: Money,
}

/// Plans many runs, and each distinct one only once.
struct Pricer<'a> {
    inputs: &'a Inputs,
    public: bool,
    known: FxHashMap<String, Spending>,
}

impl Costs {
    pub(super) fn new(
        given: &ConfigInputs,
        request: &ForecastRequest,
        event: Option<&Event>,
        runs_a_day: u32,
        allowance: Money,
    ) -> Result<Self> {
        let config = Config::parse(given.config.clone())?;
        let public = config.file.public.unwrap_or(event.is_some_and(Event::is_public));
        let branch = event.and_then(|event| event.text("/repository/default_branch")).unwrap_or("main");
        let planner = |moment: Moment, profile: Option<&str>| {
            let overrides = Overrides { profile: profile.map(str::to_owned), ..Overrides::default() };
            let context = Some(usual_event(moment, branch, public));
            let mut planner = Planner::new(Request {
                config: given.config.clone(),
                overrides,
                context,
                moment: None,
                full: false,
                calibrate: false,
            })?;
            planner.selection = Selection::of_moment(&planner.situation);
            Ok::<_, crate::base::diagnostic::Error>(planner)
        };
        let mut pricer = Pricer { inputs: &given.inputs, public, known: FxHashMap::default() };

        let mut usual = planner(Moment::Merge, request.profile.as_deref())?;
        let measured = usual.task(&given.inputs)?.measured();
        let mut runs = if request.replay.is_empty() { vec![pricer.price(&usual)?] } else { Vec::new() };
        for changes in &request.replay {
            usual.select(Changes { codebase: request.codebase.clone(), ..changes.clone() });
            runs.push(pricer.price(&usual)?);
        }
        let mut full_runs = Vec::new();
        for profile in [None].into_iter().chain(names(entries(&config.file.profiles)).into_iter().map(Some)) {
            for moment in [Moment::Merge, Moment::Main, Moment::Release] {
                // A profile need not serve every moment.
                let priced = planner(moment, profile).and_then(|planner| pricer.price(&planner)).ok();
                full_runs.extend(priced.map(|run| FullRun {
                    moment,
                    profile: profile.map(str::to_owned),
                    cost: run.cost,
                }));
            }
        }
        let run = Spending::mean(&runs);
        let month = run.times(u64::from(runs_a_day) * DAYS_A_MONTH);
        Ok(Self { run, month, to_pay: month.cost - month.standard_cost.min(allowance), measured, full_runs })
    }
}

impl Pricer<'_> {
    fn price(&mut self, planner: &Planner) -> Result<Spending> {
        let task = planner.task(self.inputs)?;
        let mut key = Digest::default();
        key.add(task.settings.profile.as_deref().unwrap_or_default());
        for load in &task.loads {
            load.units.iter().fold(key.add(load.work.to_le_bytes()), Digest::add);
        }
        let key = key.finish();
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let (task, jobs) = match task.solve() {
            Ok(solution) => (task, solution.jobs),
            // A real run is planned past its caps where only learnt times or guesses break them.
            Err(_) => planner.plan(self.inputs).map(|planned| (planned.task, planned.jobs))?,
        };
        let mut spending = Spending::of_plan_and_gate(task.problem.overhead, self.public);
        for (job, timed) in jobs.iter().zip(task.evaluate(&jobs)?.jobs) {
            spending.add_job(&task.settings.classes[job.class], timed.length.expected);
        }
        self.known.insert(key, spending);
        Ok(spending)
    }
}

/// What most runs at a moment are, for the rules to route: a member's pull request, a push, a tag.
fn usual_event(moment: Moment, branch: &str, public: bool) -> Context {
    let repository = json!({ "full_name": "", "private": !public, "default_branch": branch });
    let (name, git_ref, pull_request) = match moment {
        Moment::Release => ("push", "refs/tags/v1".to_owned(), json!(null)),
        Moment::Main => ("push", format!("refs/heads/{branch}"), json!(null)),
        _ => {
            let end = json!({ "ref": branch, "repo": repository });
            (
                "pull_request",
                "refs/pull/1/merge".to_owned(),
                json!({ "head": end, "base": end, "author_association": "MEMBER" }),
            )
        }
    };
    let payload = json!({ "repository": repository, "pull_request": pull_request }).to_string();
    Context { event_name: name.into(), git_ref, payload, ..Context::default() }
}

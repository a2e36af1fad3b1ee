use ci_planner::base::diagnostic::{Error, Source};
use ci_planner::github::Context;
use ci_planner::plan::{Found, Inputs, Job, Plan, Planned, Planner, Request};
use serde_json::{Value, json};

pub const CONFIG_PATH: &str = ".github/ci-planner.yml";

/// No overhead and no margin, so that figures can be worked out by hand.
pub const EXACT: &str = "version: 1\noverhead: 0s\nmargin: 0%\n";

/// A runner's keys: a cent a minute by the minute, with no start-up and no wait.
pub const BARE: &str = "price: 0.01, setup: 0s, wait: 0s";

/// A suite's keys, for units and timings that `units` supplies.
pub const LISTED: &str = "list: ls, run: 't {units}'";

pub fn request(config: &str) -> Request {
    Request::of(Source::new(CONFIG_PATH, config))
}

pub fn named_units(suite: &str, units: &[(&str, f64)]) -> Found {
    let timings: serde_json::Map<String, Value> =
        units.iter().map(|&(name, time)| (name.to_owned(), json!(time))).collect();
    Found {
        suite: suite.into(),
        units: units.iter().map(|(name, _)| (*name).to_owned()).collect(),
        timings: vec![Source::new("timings.json", Value::Object(timings).to_string())],
        ..Found::default()
    }
}

/// Units `u0`, `u1` and so on, with these measured seconds.
pub fn units(suite: &str, seconds: &[f64]) -> Found {
    let names: Vec<String> = (0..seconds.len()).map(|index| format!("u{index}")).collect();
    named_units(suite, &names.iter().map(String::as_str).zip(seconds.iter().copied()).collect::<Vec<_>>())
}

pub fn inputs(found: &[Found]) -> Inputs {
    Inputs { found: found.to_vec(), ..Inputs::default() }
}

pub fn try_plan(config: &str, found: &[Found]) -> Result<Planned, Error> {
    Planner::new(request(config))?.plan(&inputs(found))
}

pub fn planned(config: &str, found: &[Found]) -> Planned {
    try_plan(config, found).unwrap_or_else(|error| panic!("{error}"))
}

pub fn plan(config: &str, found: &[Found]) -> Plan {
    planned(config, found).plan
}

pub fn refusal(config: &str, found: &[Found]) -> Error {
    try_plan(config, found).err().expect("it was planned")
}

pub fn seconds(plan: &Plan) -> Vec<f64> {
    plan.jobs.iter().map(|job| job.seconds.as_seconds()).collect()
}

pub fn suites_of(job: &Job) -> Vec<&str> {
    job.groups.iter().map(|group| group.suite.as_str()).collect()
}

pub fn job_of<'a>(plan: &'a Plan, suite: &str) -> &'a Job {
    plan.jobs.iter().find(|job| suites_of(job).contains(&suite)).expect("the suite is in no job")
}

pub fn jobs_on(plan: &Plan, runner: &str) -> usize {
    plan.jobs.iter().filter(|job| job.runner == runner).count()
}

pub fn notes(plan: &Plan) -> String {
    plan.notes.iter().map(|note| note.text.as_str()).collect::<Vec<_>>().join("\n")
}

pub fn event(name: &str, git_ref: &str, mut payload: Value) -> Context {
    payload["repository"]["default_branch"] = json!("main");
    Context {
        event_name: name.into(),
        git_ref: git_ref.into(),
        payload: payload.to_string(),
        actor: "dev".into(),
        run_id: "100".into(),
        workflow_ref: "acme/shop/.github/workflows/ci.yml@refs/heads/main".into(),
        ..Context::default()
    }
}

/// `details` go into the pull request, whose head is in the repository `from`.
pub fn pull_request(from: &str, mut details: Value) -> Context {
    details["head"] = json!({ "sha": "b".repeat(40), "repo": { "full_name": from } });
    details["base"] = json!({ "ref": "main", "repo": { "full_name": "acme/shop" } });
    event("pull_request", "refs/pull/1/merge", json!({ "pull_request": details }))
}

pub fn planner_for(config: &str, context: Context) -> Planner {
    Planner::new(Request { context: Some(context), ..request(config) }).unwrap_or_else(|error| panic!("{error}"))
}

#[macro_export]
macro_rules! assert_says {
    ($text:expr, $($part:expr),+) => {{
        let text = $text.to_string();
        $(assert!(text.contains($part), "expected {:?} in:\n{text}", $part);)+
    }};
}

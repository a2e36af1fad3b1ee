//! Whether measured runs show that a profile keeps its target.

use super::measure::MeasuredRun;
use crate::base::measure::Time;
use crate::base::text::{listed, quoted};
use crate::config::read::choice;
use serde::Serialize;

choice! {
    #[derive(Serialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Shape {
        Main = "main",
        PullRequest = "pull-request",
    }
}

pub(super) struct Criteria {
    /// At least the start of its id.
    pub commit: String,
    pub profile: Option<String>,
    pub target: Time,
    pub max_wait: Time,
    pub shapes: Vec<Shape>,
    pub default_branch: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Qualification {
    pub qualified: bool,
    pub profile: Option<String>,
    pub commit: String,
    pub target: Time,
    pub max_wait: Time,
    pub shapes: Vec<Shape>,
    /// Why not.
    pub reasons: Vec<String>,
    /// Runs that show no shape, and why.
    pub ignored: Vec<String>,
}

/// These select everything, on any branch.
const FULL_EVENTS: [&str; 2] = ["schedule", "workflow_dispatch"];

/// The job time that a broad run is measured against: the most that any of these runs or the plan has. There is none
/// where a change selected the work of every run, since all of them may be small.
pub(super) fn full_work<'a>(
    runs: impl Iterator<Item = &'a MeasuredRun> + Clone,
    planned: Option<Time>,
) -> Option<Time> {
    let ran_everything = |run: &MeasuredRun| {
        let has_plan = run.planned_nothing || run.jobs.iter().any(|job| job.row.is_some());
        !run.jobs.is_empty() && (!has_plan || FULL_EVENTS.contains(&run.event.as_str()))
    };
    let is_known = planned.is_some_and(|planned| planned > Time::ZERO) || runs.clone().any(ran_everything);
    runs.map(|run| run.job_seconds).chain(planned).max().filter(|_| is_known)
}

/// Every run of the commit must hold, so that a good run cannot hide a bad one.
pub(super) fn qualify(runs: &[MeasuredRun], criteria: Criteria, full_work: Option<Time>) -> Qualification {
    let (mut reasons, mut ignored, mut shown) = (Vec::new(), Vec::new(), Vec::new());
    for run in runs {
        let about = |what: String| format!("Run {} {what}.", run.id);
        if !run.commit.starts_with(&criteria.commit) {
            ignored.push(about("is of another commit".into()));
            continue;
        }
        reasons.extend(faults(run, &criteria).into_iter().map(about));
        match shape(run, &criteria, full_work.unwrap_or_default()) {
            Ok(shape) => shown.push(shape),
            Err(why) => ignored.push(about(why)),
        }
    }
    if full_work.is_none() {
        reasons.push(
            "Nothing shows how much of the work these runs selected. Give `--plan` what `ci-planner plan --json` prints, \
             or add a scheduled or manual run."
                .to_owned(),
        );
    }
    for shape in criteria.shapes.iter().filter(|shape| !shown.contains(shape)) {
        reasons.push(format!("No broad {} run of this commit was given.", quoted(shape.word())));
    }
    let Criteria { commit, profile, target, max_wait, shapes, .. } = criteria;
    Qualification { qualified: reasons.is_empty(), profile, commit, target, max_wait, shapes, reasons, ignored }
}

fn shape(run: &MeasuredRun, criteria: &Criteria, full_work: Time) -> Result<Shape, String> {
    let is_default = |branch: &String| match &criteria.default_branch {
        Some(default) => branch == default,
        None => branch == "main" || branch == "master",
    };
    match run.event.as_str() {
        _ if run.planned_nothing || run.jobs.is_empty() => Err("had no work".into()),
        _ if run.job_seconds.times(2) < full_work => {
            Err(format!("is not broad: its {} of job time is under half of {full_work}", run.job_seconds))
        }
        _ if run.is_of_pull_request => Ok(Shape::PullRequest),
        event if FULL_EVENTS.contains(&event) => Ok(Shape::Main),
        "push" if is_default(&run.branch) => Ok(Shape::Main),
        _ => Err("is neither of the default branch nor of a pull request".into()),
    }
}

fn faults(run: &MeasuredRun, criteria: &Criteria) -> Vec<String> {
    let mut faults = Vec::new();
    if !["success", ""].contains(&run.conclusion.as_str()) {
        faults.push(format!("ended as {}", quoted(&run.conclusion)));
    }
    if !run.whole {
        faults.push("was not measured whole".to_owned());
    }
    if run.wall > criteria.target {
        faults.push(format!("took {}, past the target of {}", run.wall, criteria.target));
    }
    for class in &run.classes {
        let (name, limit) = (quoted(&class.name), criteria.max_wait);
        match class.median_wait {
            Some(wait) if wait <= limit => {}
            Some(wait) => faults.push(format!("had a median wait of {wait} on {name}, past the limit of {limit}")),
            None => faults.push(format!("does not show how long its jobs waited on {name}")),
        }
    }
    let strays = listed(run.jobs.iter().filter(|job| job.is_outside_profile).filter_map(|job| job.row.as_ref()), 5);
    if !strays.is_empty() {
        faults.push(format!("ran {strays} on runners that the profile does not have"));
    }
    faults
}

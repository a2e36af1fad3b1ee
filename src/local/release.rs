//! Whether a commit passed the gate of a release run on GitHub.

use crate::base::diagnostic::{Error, Result};
use crate::base::text::quoted;
use crate::config::Moment;
use crate::github::{Context, Event, WorkflowJob, WorkflowRun, short, workflow_file_of};

fn workflow_of(run: &WorkflowRun) -> &str {
    workflow_file_of(run.path.as_deref().unwrap_or_default())
}

/// A push counts only if it was of a tag, which its run does not say.
pub fn may_be_release(run: &WorkflowRun, commit: &str, workflow: Option<&str>) -> bool {
    let event = Event::new(Context { event_name: run.event.clone(), ..Context::default() });
    let is_release = run.event == "push" || event.is_ok_and(|event| event.moment() == Moment::Release);
    is_release && run.commit == commit && workflow.is_none_or(|wanted| workflow_file_of(wanted) == workflow_of(run))
}

/// `runs` are the commit's release runs, newest first. In each workflow the newest gate that ended decides, so the run
/// that asks does not stand in its own way.  Gives the message for a commit that passed.
pub fn verdict(runs: &[(WorkflowRun, Vec<WorkflowJob>)], commit: &str, gate: &str) -> Result<String> {
    let (mut decided, mut evidence, commit) = (Vec::new(), None, short(commit));
    for (run, jobs) in runs {
        let gates = jobs.iter().filter(|job| job.name.rsplit(" / ").next() == Some(gate) || job.name == gate);
        let ends: Vec<&str> =
            gates.filter_map(|job| job.conclusion.as_deref()).filter(|&end| end != "skipped").collect();
        if ends.is_empty() || decided.contains(&workflow_of(run)) {
            continue;
        }
        let url = run.url.as_deref().unwrap_or_default();
        if let Some(end) = ends.iter().find(|&&end| end != "success") {
            return Err(Error::failed(format!("the release gate of {commit} ended as {}: {url}", quoted(end)), ""));
        }
        decided.push(workflow_of(run));
        evidence = evidence.or(Some(url));
    }
    evidence.map(|url| format!("{commit} passed the release gate: {url}")).ok_or_else(|| {
        let remedy = "Run the workflow for a tag, a release or by hand, or name its gate with `gate-job`.";
        Error::failed(format!("{commit} has no release run whose job {} has ended", quoted(gate)), remedy)
    })
}

//! Whether a commit passed the gate of a release run on GitHub.

use crate::base::diagnostic::Result;
use crate::base::text::quoted;
use crate::config::Moment;
use crate::github::{Context, Event, Job, Run, short};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A run of the commit that may be a release run.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct ReleaseRun {
    pub id: String,
    pub workflow: String,
    pub url: String,
    /// For a push, what was pushed. The reply does not say whether that is a tag, as it must be.
    #[tsify(optional)]
    pub pushed: Option<String>,
    /// For the host to fill in: the pages of its jobs.
    pub jobs: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ReleaseVerdict {
    pub passed: bool,
    pub message: String,
}

/// From the pages of a commit's runs, newest first. `workflow` is the name of a workflow's file, or empty for any.
pub fn candidates(pages: &[String], commit: &str, workflow: &str) -> Result<Vec<ReleaseRun>> {
    let file =
        |path: &str| path.split('@').next().and_then(|path| path.rsplit('/').next()).unwrap_or_default().to_owned();
    let is_release = |run: &Run| {
        let event = Event::new(Context { event_name: run.event.clone(), ..Context::default() });
        run.event == "push" || event.is_ok_and(|event| event.moment() == Moment::Release)
    };
    let is_wanted = |run: &&Run| run.commit == commit && (workflow.is_empty() || file(&run.path) == file(workflow));
    let candidate = |run: &Run| ReleaseRun {
        id: run.id.to_string(),
        workflow: file(&run.path),
        url: run.url.clone(),
        pushed: (run.event == "push").then(|| run.branch.clone()),
        jobs: Vec::new(),
    };
    Ok(Run::list(pages)?.iter().filter(is_wanted).filter(|run| is_release(run)).map(candidate).collect())
}

/// In each workflow the newest gate that ended decides, so the run that asks does not stand in its own way.
pub fn verdict(runs: &[ReleaseRun], commit: &str, gate: &str) -> Result<ReleaseVerdict> {
    let (mut decided, mut evidence, commit) = (Vec::new(), None, short(commit));
    for run in runs {
        let mut gates = Job::list(&run.jobs)?;
        gates.retain(|job| job.name.rsplit(" / ").next() == Some(gate) || job.name == gate);
        gates.retain(|job| !["", "skipped"].contains(&job.conclusion.as_str()));
        if gates.is_empty() || decided.contains(&&run.workflow) {
            continue;
        }
        if let Some(job) = gates.iter().find(|job| job.conclusion != "success") {
            let message = format!("the release gate of {commit} ended as {}: {}", quoted(&job.conclusion), run.url);
            return Ok(ReleaseVerdict { passed: false, message });
        }
        decided.push(&run.workflow);
        evidence = evidence.or(Some(&run.url));
    }
    let message = match evidence {
        Some(url) => format!("{commit} passed the release gate: {url}"),
        None => format!(
            "{commit} has no release run whose job {} has ended\n  Run the workflow for a tag, a release or by hand, or name \
             its gate with `gate-job`.",
            quoted(gate)
        ),
    };
    Ok(ReleaseVerdict { passed: evidence.is_some(), message })
}

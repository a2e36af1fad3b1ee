//! Which workflow runs may teach, and where what they teach is kept.

use super::names::as_path;
use super::store::VERSION;
use crate::base::diagnostic::Result;
use crate::base::diagnostic::Source;
use crate::base::digest::Digest;
use crate::github::Event;
use crate::github::reply::{Fields, values_of_pages};
use crate::job::receipt::{Receipt, latest_artifacts};
use serde::Serialize;
use tsify::Tsify;

/// Events that run the code of the run's own head. Others, such as `workflow_run`, may check out a fork's.
const OWN_CODE_EVENTS: [&str; 5] = ["push", "pull_request", "merge_group", "schedule", "workflow_dispatch"];

/// Whether a run's gate may update the cached store, which every later plan reads.
pub fn may_teach(event: &Event) -> bool {
    event.is_on_default_branch() && !event.is_from_fork()
}

/// How the cache keys of a config's store start.
pub fn cache_prefix(config_path: &str) -> String {
    format!("ci-planner-timings-v{VERSION}-{}-", Digest::of([as_path(config_path)]))
}

#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct TeachingRun {
    pub id: f64,
    pub passed: bool,
}

/// Of a page of workflow runs, those that ended and plainly ran the repository's own code.
pub fn teaching_runs(page: String) -> Result<Vec<TeachingRun>> {
    let teaches = |run: &Fields| {
        let head = run.text("/head_repository/full_name");
        let is_own = !head.is_empty() && head == run.text("/repository/full_name");
        is_own && OWN_CODE_EVENTS.contains(&run.text("/event")) && run.text("/status") == "completed"
    };
    let run = |run: Fields| TeachingRun { id: run.number("/id") as f64, passed: run.text("/conclusion") == "success" };
    Ok(values_of_pages(&[page])?
        .iter()
        .flat_map(|page| Fields(page).list("/workflow_runs"))
        .filter(teaches)
        .map(run)
        .collect())
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ReceiptArtifact {
    pub id: f64,
    pub name: String,
}

/// Of the pages of a run's artifacts, the receipts of each job's latest attempt.
pub fn receipt_artifacts(pages: &[String]) -> Result<Vec<ReceiptArtifact>> {
    let mut artifacts: Vec<ReceiptArtifact> = Vec::new();
    for artifact in values_of_pages(pages)?.iter().flat_map(|page| Fields(page).list("/artifacts")) {
        if artifact.get("/expired") != true {
            let (id, name) = (artifact.number("/id") as f64, artifact.text("/name").to_owned());
            artifacts.insert(artifacts.partition_point(|other| other.id < id), ReceiptArtifact { id, name });
        }
    }
    let names: Vec<String> = artifacts.iter().map(|artifact| artifact.name.clone()).collect();
    Ok(latest_artifacts(&names).into_iter().map(|index| artifacts[index].clone()).collect())
}

/// Those that this version can read.
pub fn readable_receipts(sources: &[Source]) -> Vec<Receipt> {
    sources.iter().filter_map(|source| Receipt::read(source).ok()).collect()
}

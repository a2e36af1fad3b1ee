//! What already passed on this exact tree.

use crate::config::{MergeGate, Work};
use crate::github::{Instant, RunEnding};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// The text of a proof's artifact.
#[derive(Serialize, Deserialize)]
struct ProofFile {
    version: u32,
    proven: Vec<String>,
    /// The run failed, which shows that passing on this tree before was not enough.
    #[serde(default)]
    failed: bool,
}

pub fn proof_artifact(tree: &str) -> String {
    format!("ci-planner-proof-{tree}")
}

pub fn proof_text(keys: &[&str], failed: bool) -> String {
    let file = ProofFile { version: VERSION, proven: keys.iter().map(|&key| key.to_owned()).collect(), failed };
    serde_json::to_string(&file).unwrap_or_default()
}

/// Where a proof comes from.
#[derive(Clone, Debug, Default)]
pub struct ProofOrigin {
    /// The address of the run, or of the commit that has the merge gate's green status.
    pub url: String,
    /// The run's id.
    pub run: Option<u64>,
    /// That commit, or the run's head.
    pub commit: String,
    pub left_at: Option<Instant>,
}

impl ProofOrigin {
    /// Whether the run may have ended after this proof was left.
    fn precedes(&self, failure: &RunEnding) -> bool {
        self.left_at.zip(failure.updated_at).is_none_or(|(left, ended)| left <= ended)
    }

    fn is_of_latest_attempt(&self, run: &RunEnding) -> bool {
        self.run == Some(run.id) && self.left_at.zip(run.run_started_at).is_some_and(|(left, start)| left >= start)
    }
}

#[derive(Default)]
pub struct Proofs {
    /// Newest first. After a file of a failed run there are no more, since nothing from before it counts.
    by_runs: Vec<(ProofOrigin, ProofFile)>,
    by_merge_gate: Option<ProofOrigin>,
}

impl Proofs {
    fn has_failure(&self) -> bool {
        self.by_runs.iter().any(|(_, file)| file.failed)
    }

    /// Give the newest first. A file that cannot be read proves nothing.
    pub fn add(&mut self, origin: ProofOrigin, text: &str) {
        let file = serde_json::from_str::<ProofFile>(text).ok().filter(|file| file.version == VERSION);
        if let Some(file) = file.filter(|_| !self.has_failure()) {
            self.by_runs.push((origin, file));
        }
    }

    /// Give it after the runs' proofs.
    pub fn add_merge_gate(&mut self, origin: Option<ProofOrigin>) {
        self.by_merge_gate = origin.filter(|_| !self.has_failure());
    }

    pub fn origins(&self) -> impl Iterator<Item = &ProofOrigin> {
        let proving = self.by_runs.iter().filter(|(_, file)| !file.proven.is_empty());
        proving.map(|(origin, _)| origin).chain(&self.by_merge_gate)
    }

    /// Drops what was proven before a run on the same tree failed. That run's own proof stays only if its gate saw the
    /// failure, and so could tell what had passed all the same.
    pub fn void_by(&mut self, failure: &RunEnding) {
        self.by_merge_gate.take_if(|origin| origin.precedes(failure));
        self.by_runs.retain(|(origin, file)| match origin.run == Some(failure.id) {
            true => file.failed && origin.is_of_latest_attempt(failure),
            false => !origin.precedes(failure),
        });
    }

    /// Why the suite need not run, and the address of the proof. Any of `keys` would do.
    pub fn for_suite(&self, work: &Work, keys: &[String], merge_gate: &MergeGate) -> Option<(&'static str, &str)> {
        let by_run = self.by_runs.iter().find(|(_, file)| file.proven.iter().any(|key| keys.contains(key)));
        let by_status = self.by_merge_gate.as_ref().filter(|_| merge_gate.covers(work));
        (by_run.map(|(origin, _)| ("it passed on this exact tree", origin.url.as_str())))
            .or(by_status.map(|origin| ("the merge gate passed on this exact tree", origin.url.as_str())))
    }
}

//! What already passed on this exact tree.

use crate::config::{MergeGate, Work};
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

#[derive(Clone, Debug, Default)]
pub struct Proofs {
    /// Each key with the address of the run that proved it.
    by_runs: Vec<(String, String)>,
    /// The address of a commit with this tree that has the merge gate's green status.
    pub by_merge_gate: Option<String>,
    /// A run on this tree failed, so nothing from before it counts.
    has_failure: bool,
}

impl Proofs {
    /// Give the newest first. A file that cannot be read proves nothing.
    pub fn add(&mut self, run_url: &str, text: &str) {
        let file = serde_json::from_str::<ProofFile>(text).ok().filter(|file| file.version == VERSION);
        if let Some(file) = file.filter(|_| !self.has_failure) {
            self.by_runs.extend(file.proven.into_iter().map(|key| (key, run_url.to_owned())));
            self.has_failure = file.failed;
        }
    }

    /// Why the suite need not run, and the address of the proof. Any of `keys` would do.
    pub fn for_suite(&self, work: &Work, keys: &[String], merge_gate: &MergeGate) -> Option<(&'static str, &str)> {
        let by_run = self.by_runs.iter().find(|(key, _)| keys.contains(key));
        let by_status = self.by_merge_gate.as_deref().filter(|_| merge_gate.covers(work) && !self.has_failure);
        (by_run.map(|(_, url)| ("it passed on this exact tree", url.as_str())))
            .or(by_status.map(|url| ("the merge gate passed on this exact tree", url)))
    }
}

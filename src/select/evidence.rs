//! What already passed on this exact tree, and whose word counts for that.

use crate::config::{MergeGate, Work, read::items};
use crate::github::reply::{Fields, values_of_pages};
use crate::github::{Event, Standing, standing};
use serde_json::{Value, json};

const VERSION: u64 = 1;
const MOST_RUNS: usize = 3;
/// Under any other event a run of this repository may execute a fork's code.
const TRUSTED_EVENTS: [&str; 6] = ["push", "pull_request", "merge_group", "schedule", "workflow_dispatch", "release"];

pub fn proof_artifact(tree: &str) -> String {
    format!("ci-planner-proof-{tree}")
}

/// The text of that artifact.
pub fn proof_text(keys: &[&str]) -> String {
    json!({ "version": VERSION, "proven": keys }).to_string()
}

/// Replies that cannot be read prove nothing.
#[derive(Clone, Debug)]
pub struct Evidence {
    event: Event,
    tree: String,
    gate: MergeGate,
    /// Each key with the address of the run that proved it.
    proofs: Vec<(String, String)>,
    /// The address of the commit that has the merge gate's status.
    status: Option<String>,
}

fn value_of(reply: String) -> Value {
    serde_json::from_str(&reply).unwrap_or_default()
}

impl Evidence {
    pub fn new(event: Event, tree: String, gate: MergeGate) -> Self {
        Self { event, tree, gate, proofs: Vec::new(), status: None }
    }

    pub fn artifact(&self) -> String {
        proof_artifact(&self.tree)
    }

    /// From the repository's artifacts of that name, the newest few: each one's id and its run's. A re-run of all jobs
    /// is meant to run them, so this run's own do not count.
    pub fn artifacts(&self, reply: String) -> Vec<(u64, u64)> {
        let reply = value_of(reply);
        let usable = |artifact: &Fields| {
            artifact.text("/name") == self.artifact()
                && *artifact.get("/expired") == false
                && artifact.get("/workflow_run/head_repository_id") == artifact.get("/workflow_run/repository_id")
                && artifact.number("/workflow_run/id").to_string() != self.event.context.run_id
        };
        let ids = |artifact: Fields| (artifact.number("/id"), artifact.number("/workflow_run/id"));
        Fields(&reply).list("/artifacts").filter(usable).map(ids).take(MOST_RUNS).collect()
    }

    /// The run's address, if it is one of this workflow on this repository's own code.
    pub fn trusted_run(&self, reply: String) -> Option<String> {
        let reply = value_of(reply);
        let run = Fields(&reply);
        let trusted = TRUSTED_EVENTS.contains(&run.text("/event"))
            && run.text("/head_repository/full_name").eq_ignore_ascii_case(&self.event.context.repository)
            && run.text("/path").split('@').next() == super::workflow_path(&self.event);
        trusted.then(|| run.text("/html_url").to_owned())
    }

    pub fn add_proofs(&mut self, url: &str, text: String) {
        let proof = value_of(text);
        let keys = proof["proven"].as_array().filter(|_| proof["version"] == VERSION).into_iter().flatten();
        self.proofs.extend(keys.filter_map(Value::as_str).map(|key| (key.to_owned(), url.to_owned())));
    }

    /// The commit to ask about the merge gate's status, if any account's counts: a pull request's head, or this one.
    pub fn gated_commit(&self) -> Option<&str> {
        let commit = self.event.text("/pull_request/head/sha").unwrap_or(&self.event.context.sha);
        (!items(&self.gate.accounts).is_empty()).then_some(commit)
    }

    /// That commit, and the heads of the pull requests that the reply lists for it.
    pub fn gated_heads(&self, reply: String) -> Vec<String> {
        let pulls = values_of_pages(&[reply]).unwrap_or_default();
        let heads =
            pulls.iter().map(|pull| Fields(pull).text("/head/sha")).filter(|&head| Some(head) != self.gated_commit());
        self.gated_commit().into_iter().chain(heads).take(MOST_RUNS).map(str::to_owned).collect()
    }

    /// The commit's address, if it has this tree.
    pub fn same_tree(&self, reply: String) -> Option<String> {
        let commit = value_of(reply);
        (commit["tree"]["sha"] == *self.tree).then(|| Fields(&commit).text("/html_url").to_owned())
    }

    pub fn add_statuses(&mut self, url: &str, pages: &[String]) {
        if let Ok(Standing::Green(_)) = standing(pages, self.gate.context(), items(&self.gate.accounts)) {
            self.status = Some(url.to_owned());
        }
    }

    /// Why the suite need not run, and the address of the proof. Any of `keys` would do.
    pub fn for_suite(&self, work: &Work, keys: &[String]) -> Option<(&'static str, &str)> {
        let by_run = self
            .proofs
            .iter()
            .find(|(key, _)| keys.contains(key))
            .map(|(_, url)| ("it passed on this exact tree", url.as_str()));
        let by_status = self.status.as_deref().filter(|_| self.gate.covers(work));
        by_run.or(by_status.map(|url| ("the merge gate passed on this exact tree", url)))
    }
}

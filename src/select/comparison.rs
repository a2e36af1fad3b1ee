//! What a run is compared with.

use crate::base::text::quoted;
use crate::config::Moment;
use crate::github::{Event, RunResult};

/// Where to find the base of the diff.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// No diff is needed.
    None { reason: String },
    /// `base` if that is on `branch` by now, and otherwise that branch: earlier entries of the queue may yet fail.
    MergeGroup { base: String, branch: String },
    /// HEAD should be the test merge of `head`, and then its first parent is the base. If it is `head` itself, the
    /// base is where that left `branch`.
    PullRequest { head: String, branch: String },
    /// The last commit for which this workflow succeeded on `branch`, or failing that on the default one.
    LastGreen { workflow: String, branch: String, default_branch: Option<String> },
}

impl Comparison {
    pub fn of(event: Option<&Event>, moment: Moment) -> Self {
        let none = |reason: &str| Self::None { reason: reason.to_owned() };
        let Some(event) = event else { return none("no base was given") };
        let commit = |pointer: &str| event.text(pointer).filter(|id| is_commit_id(id)).map(str::to_owned);
        let text = |pointer: &str| event.text(pointer).map(str::to_owned);
        let comparison = match event.name() {
            "schedule" => return none("this is a scheduled run"),
            _ if moment == Moment::Release => return none("this is a release or a manual run"),
            _ if event.is_pull_request() => (commit("/pull_request/head/sha").zip(text("/pull_request/base/ref")))
                .map(|(head, branch)| Self::PullRequest { head, branch }),
            "merge_group" => {
                let branch = text("/merge_group/base_ref").or(text("/repository/default_branch"));
                let branch = branch.map(|name| name.trim_start_matches("refs/heads/").to_owned());
                commit("/merge_group/base_sha").zip(branch).map(|(base, branch)| Self::MergeGroup { base, branch })
            }
            "push" => event.workflow_file().zip(event.branch()).map(|(workflow, branch)| Self::LastGreen {
                workflow: workflow.to_owned(),
                branch: branch.to_owned(),
                default_branch: text("/repository/default_branch"),
            }),
            _ => None,
        };
        comparison.unwrap_or_else(|| none(&format!("the {} event names no base", quoted(event.name()))))
    }
}

fn is_commit_id(text: &str) -> bool {
    matches!(text.len(), 40 | 64) && text.bytes().all(|byte| byte.is_ascii_hexdigit()) && text.contains(|c| c != '0')
}

/// From a workflow's runs, the commits of a branch that may be compared with. Both are newest first.
///
/// A fork may have a branch of the same name, but cannot push here. A scheduled or manual run selects everything, so
/// when it fails, it shows that earlier runs missed something.
pub fn green_commits(runs: &[RunResult], branch: &str) -> Vec<String> {
    let ended_as = |run: &RunResult, events: [&str; 2], conclusion: &str| {
        events.contains(&run.event.as_str()) && run.conclusion.as_deref() == Some(conclusion)
    };
    let own = runs.iter().filter(|run| run.head_branch.as_deref() == Some(branch) && is_commit_id(&run.head_sha));
    // A run whose job met its time limit counts as cancelled.
    let has_failed = |run: &RunResult| {
        ["failure", "timed_out", "cancelled"].iter().any(|end| ended_as(run, ["schedule", "workflow_dispatch"], end))
    };
    // A push that was planned while such a run was under way knew nothing of its failure.
    let failed_at = own.clone().filter(|run| has_failed(run)).filter_map(|run| run.updated_at).max();
    let (mut green, mut red) = (Vec::new(), Vec::new());
    for run in own.take_while(|run| !has_failed(run)) {
        let is_later = run.created_at.is_none() || run.created_at >= failed_at;
        if ended_as(run, ["push", "schedule"], "success") && is_later && !red.contains(&&run.head_sha) {
            green.push(run.head_sha.clone());
        }
        red.extend(ended_as(run, ["push", "schedule"], "failure").then_some(&run.head_sha));
    }
    green
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    /// Each run is its event, the digit of its commit, its conclusion, and the hours at which it began and ended.
    fn green(runs: &[(&str, &str, &str, u32, u32)]) -> String {
        let at = |hour: u32| format!("2027-01-02T{hour:02}:00:00Z");
        let run = |&(event, digit, conclusion, began, ended): &(&str, &str, &str, u32, u32)| {
            json!({ "event": event, "head_branch": "main", "head_sha": digit.repeat(40), "conclusion": conclusion,
                    "created_at": at(began), "updated_at": at(ended) })
        };
        let runs: Vec<_> = runs.iter().map(|own| serde_json::from_str(&run(own).to_string()).unwrap()).collect();
        super::green_commits(&runs, "main").iter().map(|commit| &commit[..1]).collect()
    }

    #[test]
    fn a_green_run_counts_only_if_it_began_after_what_failed() {
        let nightly = ("schedule", "1", "failure", 1, 5);
        assert_eq!(green(&[("push", "3", "success", 6, 7), ("push", "2", "success", 2, 3), nightly]), "3");
        assert_eq!(
            green(&[("push", "2", "failure", 4, 5), ("push", "2", "success", 2, 3), ("push", "1", "success", 0, 1)]),
            "1"
        );
    }
}

//! What a run is compared with.

use crate::base::text::quoted;
use crate::config::Moment;
use crate::github::{Event, RunResult};

/// Where to find the base of the diff.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// No diff is needed.
    None {
        reason: String,
    },
    Commit {
        base: String,
    },
    /// HEAD should be the test merge of `head`, and then its first parent is the base. If it is `head` itself, the
    /// base is where that left `branch`.
    PullRequest {
        head: String,
        branch: String,
    },
    /// Where HEAD left this branch of the remote.
    Branch {
        branch: String,
    },
    /// The last commit on `branch` for which this workflow succeeded.
    LastGreen {
        branch: String,
        workflow: String,
    },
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
            "merge_group" => commit("/merge_group/base_sha").map(|base| Self::Commit { base }),
            "push" if event.is_on_default_branch() => event
                .workflow_file()
                .zip(event.branch())
                .map(|(file, branch)| Self::LastGreen { branch: branch.to_owned(), workflow: file.to_owned() }),
            "push" => {
                let rewritten = event.flag("/created") == Some(true) || event.flag("/forced") == Some(true);
                match commit("/before").filter(|_| !rewritten) {
                    Some(base) => Some(Self::Commit { base }),
                    None => text("/repository/default_branch").map(|branch| Self::Branch { branch }),
                }
            }
            _ => None,
        };
        comparison.unwrap_or_else(|| none(&format!("the {} event names no base", quoted(event.name()))))
    }
}

fn is_commit_id(text: &str) -> bool {
    matches!(text.len(), 40 | 64) && text.bytes().all(|byte| byte.is_ascii_hexdigit()) && text.contains(|c| c != '0')
}

/// Of the workflow's runs, newest first. A fork may have a branch of the same name, but cannot push here.
pub fn last_green_commit<'a>(runs: &'a [RunResult], branch: &str) -> Option<&'a str> {
    let proves_branch = |run: &&RunResult| {
        run.conclusion.as_deref() == Some("success")
            && run.head_branch.as_deref() == Some(branch)
            && matches!(run.event.as_str(), "push" | "schedule")
    };
    runs.iter().find(proves_branch).map(|run| run.head_sha.as_str()).filter(|commit| is_commit_id(commit))
}

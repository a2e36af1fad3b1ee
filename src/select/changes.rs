//! What a run is compared with, and what changed since.

use crate::base::diagnostic::Source;
use crate::base::text::quoted;
use crate::config::Moment;
use crate::github::{Event, Run};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Where the host finds the base of the diff.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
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
            "push" if event.is_on_default_branch() => workflow_file(event)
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

/// The workflow's file in the repository, from `owner/name/.github/workflows/ci.yml@refs/heads/main`.
pub fn workflow_path(event: &Event) -> Option<&str> {
    let reference = &event.context.workflow_ref;
    reference.get(reference.find("/.github/workflows/")? + 1..)?.split('@').next()
}

/// The name by which the API knows the workflow.
pub fn workflow_file(event: &Event) -> Option<&str> {
    workflow_path(event)?.rsplit('/').next()
}

/// From a list of the workflow's runs, newest first. A fork may have a branch of the same name, but cannot push here.
pub fn last_green_commit(page: String, branch: &str) -> Option<String> {
    let proves_branch = |run: &Run| {
        run.conclusion == "success" && run.branch == branch && matches!(run.event.as_str(), "push" | "schedule")
    };
    Run::list(&[page]).ok()?.into_iter().find(proves_branch).map(|run| run.commit).filter(|commit| is_commit_id(commit))
}

/// What the host found out about the change. Paths are relative to the project's folder.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Changes {
    /// What the paths were compared with, for the summary.
    pub base: Option<String>,
    /// Added, changed and deleted paths; both names of a renamed file. Absent if there is no diff.
    pub paths: Option<Vec<String>>,
    /// Those of `paths` that no longer exist.
    pub deleted: Vec<String>,
    /// Old and new names, so that a renamed test keeps its timings.
    pub renames: Vec<(String, String)>,
    /// Those of `paths` that are submodules.
    pub submodules: Vec<String>,
    /// Those of the planner's `foldersNamed` that do not exist.
    pub missing: Vec<String>,
    /// Why a diff was wanted but could not be had.
    pub doubt: Option<String>,
    /// The files that `manifestNames` asks for.
    pub manifests: Vec<Source>,
}

#[derive(Clone, Debug, Default)]
pub struct Diff {
    pub base: Option<String>,
    /// Sorted, each once.
    pub paths: Vec<String>,
    pub deleted: Vec<String>,
}

/// How much is asked for.
#[derive(Clone, Debug)]
pub enum Scope {
    /// Every suite of the moment, and why.
    Moment(String),
    /// The same, and any suite that the unknown change might have touched.
    Doubt(String),
    /// Every suite that runs in CI at all.
    Full(String),
    Changed(Diff),
}

impl Scope {
    /// In words, for the summary.
    pub fn describe(&self) -> String {
        match self {
            Self::Moment(reason) | Self::Doubt(reason) | Self::Full(reason) => {
                format!("Everything is selected: {reason}.")
            }
            Self::Changed(Diff { base, paths, .. }) => {
                let since = base.as_ref().map(|base| format!(" since {}", quoted(base))).unwrap_or_default();
                format!("{} changed{since}.", crate::base::text::count(paths.len(), "path"))
            }
        }
    }
}

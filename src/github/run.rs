//! Workflow runs.

use super::reply::{Instant, RepositoryName, instant};
use serde::Deserialize;

/// Newest first.
#[derive(Clone, Debug, Deserialize)]
pub struct RunsPage<Run> {
    pub workflow_runs: Vec<Run>,
}

/// How a run of a commit ended.
#[derive(Clone, Debug, Deserialize)]
pub struct RunResult {
    pub event: String,
    pub head_branch: Option<String>,
    pub head_sha: String,
    pub conclusion: Option<String>,
    #[serde(default, deserialize_with = "instant")]
    pub created_at: Option<Instant>,
    #[serde(default, deserialize_with = "instant")]
    pub updated_at: Option<Instant>,
}

/// What a run was on, and how and when it ended.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct RunEnding {
    pub id: u64,
    pub event: String,
    /// For a pull request, its head, and not the test merge that ran.
    pub head_sha: String,
    pub head_commit: Option<HeadCommit>,
    /// There is none until it ends.
    pub conclusion: Option<String>,
    #[serde(default, deserialize_with = "instant")]
    pub created_at: Option<Instant>,
    /// Of its latest attempt.
    #[serde(default, deserialize_with = "instant")]
    pub run_started_at: Option<Instant>,
    #[serde(default, deserialize_with = "instant")]
    pub updated_at: Option<Instant>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct HeadCommit {
    pub tree_id: String,
}

impl RunEnding {
    /// A run with a job that met its timeout ends as cancelled.
    pub fn has_failed(&self) -> bool {
        matches!(self.conclusion.as_deref(), Some("failure" | "cancelled" | "timed_out"))
    }

    /// `heads` are commits that have this tree, or whose pull request's test merge had it.
    pub fn may_be_on(&self, tree: &str, heads: &[&str]) -> bool {
        let own = self.head_commit.as_ref().map(|commit| commit.tree_id.as_str());
        let is_unsure = own.is_none() || self.event.starts_with("pull_request");
        own == Some(tree) || is_unsure && heads.contains(&self.head_sha.as_str())
    }
}

/// Whose code a run executed.
#[derive(Clone, Debug, Deserialize)]
pub struct RunOrigin {
    pub event: String,
    /// There is none once a fork is deleted.
    head_repository: Option<RepositoryName>,
}

impl RunOrigin {
    /// Under any other event, such as `workflow_run`, a run of this repository may check out a fork's code.
    pub fn ran_code_of(&self, repository: &str) -> bool {
        const EVENTS: [&str; 6] = ["push", "pull_request", "merge_group", "schedule", "workflow_dispatch", "release"];
        let is_own = self.head_repository.as_ref().is_some_and(|head| head.full_name.eq_ignore_ascii_case(repository));
        is_own && EVENTS.contains(&self.event.as_str())
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "RunReply")]
pub struct WorkflowRun {
    pub id: u64,
    pub attempt: u32,
    pub name: Option<String>,
    /// The workflow's file.
    pub path: Option<String>,
    pub event: String,
    pub branch: Option<String>,
    pub commit: String,
    /// There is none until it ends.
    pub conclusion: Option<String>,
    /// When this attempt was asked for.
    pub requested: Option<Instant>,
    pub url: Option<String>,
    pub is_public: bool,
}

#[derive(Deserialize)]
struct RunReply {
    id: u64,
    run_attempt: Option<u32>,
    name: Option<String>,
    path: Option<String>,
    event: String,
    head_branch: Option<String>,
    head_sha: String,
    conclusion: Option<String>,
    #[serde(default, deserialize_with = "instant")]
    created_at: Option<Instant>,
    #[serde(default, deserialize_with = "instant")]
    run_started_at: Option<Instant>,
    html_url: Option<String>,
    repository: Option<Visibility>,
}

#[derive(Deserialize)]
struct Visibility {
    private: Option<bool>,
}

impl From<RunReply> for WorkflowRun {
    fn from(run: RunReply) -> Self {
        let attempt = run.run_attempt.unwrap_or(1).max(1);
        Self {
            id: run.id,
            attempt,
            name: run.name,
            path: run.path,
            event: run.event,
            branch: run.head_branch,
            commit: run.head_sha,
            conclusion: run.conclusion,
            requested: run.run_started_at.filter(|_| attempt > 1).or(run.created_at),
            url: run.html_url,
            is_public: run.repository.is_some_and(|repository| repository.private == Some(false)),
        }
    }
}

impl WorkflowRun {
    pub fn is_of_pull_request(&self) -> bool {
        self.event.starts_with("pull_request") || self.event == "merge_group"
    }
}

/// The name by which the API knows a workflow: `ci.yml` for `.github/workflows/ci.yml@refs/heads/main`.
pub fn workflow_file_of(path: &str) -> &str {
    let path = path.split('@').next().unwrap_or(path);
    path.rsplit('/').next().unwrap_or(path)
}

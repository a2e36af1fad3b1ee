//! Pull requests and their reviews.

use super::reply::CommitId;
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "PullReply")]
pub struct Pull {
    pub number: u32,
    pub open: bool,
    /// The commit at its head.
    pub head: String,
    /// The branch that it would merge into.
    pub base: Option<String>,
}

#[derive(Deserialize)]
struct PullReply {
    number: u32,
    state: String,
    head: CommitId,
    base: Option<Branch>,
}

#[derive(Deserialize)]
struct Branch {
    r#ref: String,
}

impl From<PullReply> for Pull {
    fn from(PullReply { number, state, head, base }: PullReply) -> Self {
        Self { number, open: state == "open", head: head.sha, base: base.map(|base| base.r#ref) }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct PullHead {
    pub head: CommitId,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Review {
    pub state: String,
    pub commit_id: Option<String>,
    /// There is none once the account is deleted.
    pub user: Option<Reviewer>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Reviewer {
    pub login: String,
    r#type: String,
}

impl Reviewer {
    pub fn is_person(&self) -> bool {
        self.r#type == "User" && !self.login.ends_with("[bot]")
    }
}

/// A commit's id as people quote it.
pub fn short(commit: &str) -> &str {
    commit.get(..7).unwrap_or(commit)
}

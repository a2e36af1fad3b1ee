//! Finding the commit that an event's change is measured from.

use crate::base::diagnostic::{Error, Result};
use crate::base::measure::Time;
use crate::github::reply::CommitId;
use crate::github::{RunResult, RunsPage};
use crate::host::api::Api;
use crate::host::git::Git;
use crate::select::{Comparison, green_commits};
use serde::Deserialize;

const MOST_REQUESTS: u32 = 6;
const API_TIME: Time = Time::seconds(15);
const RUNS_LISTED: u32 = 50;
/// How far the queue's branch may have moved since a merge group was made, and still be seen to hold its base.
const QUEUE_DEPTH: u32 = 30;

#[derive(Deserialize)]
struct CommitsCompared {
    merge_base_commit: CommitId,
}

async fn connect(git: &Git, token: Option<&str>) -> Result<Api> {
    Ok(Api::connect(git, token, None).await?.within(MOST_REQUESTS, API_TIME))
}

/// Where HEAD left a branch of the remote.
async fn fork_point(git: &Git, api: &Result<Api>, branch: &str) -> Result<String> {
    if let Some(local) = git.merge_base(&format!("refs/remotes/origin/{branch}")).await {
        return Ok(local);
    }
    let (api, head) = (api.as_ref().map_err(Error::clone)?, git.head().await.unwrap_or_default());
    let compared: CommitsCompared = api.get(&api.at(format!("compare/{branch}...{head}")).with("per_page", 1)).await?;
    Ok(compared.merge_base_commit.sha)
}

async fn of_pull_request(git: &Git, token: Option<&str>, head: &str, branch: &str) -> Result<String> {
    if git.head().await.as_deref() == Some(head) {
        return fork_point(git, &connect(git, token).await, branch).await;
    }
    // A shallow clone hides HEAD's parents from every command but this one.
    let commit = git.run(&["cat-file", "commit", "HEAD"]).await?;
    let header = commit.lines().take_while(|line| !line.is_empty());
    match header.filter_map(|line| line.strip_prefix("parent ")).collect::<Vec<_>>()[..] {
        [base, merged, ..] if merged == head => Ok(base.to_owned()),
        _ => Err(Error::environment("the checkout is neither the pull request's head nor its test merge", "")),
    }
}

/// A group's own base may be an earlier entry that has not passed. All that is on the queue's branch has.
async fn of_merge_group(git: &Git, base: &str, branch: &str) -> Result<String> {
    git.fetch(&format!("refs/heads/{branch}"), QUEUE_DEPTH).await?;
    let has_landed = git.run(&["merge-base", "--is-ancestor", base, "FETCH_HEAD"]).await.is_ok();
    let tip = git.commit_named("FETCH_HEAD").await.ok_or_else(|| Error::environment("git fetched no commit", ""))?;
    Ok(if has_landed { base.to_owned() } else { tip })
}

/// The branch's own last green commit. Without one, a green commit of the default branch: best the one that it left.
async fn last_green(
    git: &Git,
    token: Option<&str>,
    workflow: &str,
    branch: &str,
    default: Option<&str>,
) -> Result<String> {
    let connection = connect(git, token).await;
    let api = connection.as_ref().map_err(Error::clone)?;
    let green_on = async |branch: &str| {
        let runs =
            api.at(format!("actions/workflows/{workflow}/runs")).with("branch", branch).with("per_page", RUNS_LISTED);
        let page: RunsPage<RunResult> = api.get(&runs.with("exclude_pull_requests", true)).await?;
        Ok::<_, Error>(green_commits(&page.workflow_runs, branch))
    };
    let mut green = green_on(branch).await?;
    if let Some(default) = default.filter(|&default| green.is_empty() && default != branch) {
        green = green_on(default).await?;
        if green.len() > 1
            && let Some(left) = fork_point(git, &connection, default).await.ok().filter(|left| green.contains(left))
        {
            return Ok(left);
        }
    }
    green.into_iter().next().ok_or_else(|| Error::environment("this workflow has no green run to compare with", ""))
}

/// A shallow clone lacks the commit, so it is fetched alone.
pub(super) async fn find(git: &Git, token: Option<&str>, comparison: &Comparison) -> Result<String> {
    let base = match comparison {
        Comparison::None { reason } => return Err(Error::environment(reason, "")),
        Comparison::PullRequest { head, branch } => of_pull_request(git, token, head, branch).await?,
        Comparison::MergeGroup { base, branch } => of_merge_group(git, base, branch).await?,
        Comparison::LastGreen { workflow, branch, default_branch } => {
            last_green(git, token, workflow, branch, default_branch.as_deref()).await?
        }
    };
    if git.commit_named(&base).await.is_none() {
        git.fetch(&base, 1).await?;
    }
    Ok(base)
}

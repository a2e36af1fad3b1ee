//! Finding the pull request that a command is about.

use crate::base::diagnostic::{Error, Result};
use crate::base::text::quoted;
use crate::github::Pull;
use crate::host::api::Api;
use crate::host::git::Git;
use crate::host::site;

/// `otherwise` follows the remedy.
pub fn require_token(api: &Api, otherwise: &str) -> Result<()> {
    let missing =
        || Error::environment(format!("there is no token for {}", api.site.host), api.token_remedy() + otherwise);
    api.token.as_ref().map(drop).ok_or_else(missing)
}

pub async fn numbered(api: &Api, number: u32) -> Result<Pull> {
    Ok(api.get(&api.at(format!("pulls/{number}"))).await?)
}

/// The one with the number that was given, or else the one that is checked out.
pub async fn find(api: &Api, git: &Git, given: Option<&str>) -> Result<Option<Pull>> {
    let Some(given) = given else { return of_checkout(api, git).await };
    let wrong = |_| Error::input(format!("{} is not the number of a pull request", quoted(given)), "");
    numbered(api, given.trim().trim_start_matches('#').parse().map_err(wrong)?).await.map(Some)
}

/// The open pull request whose head is checked out, or else the branch's.
async fn of_checkout(api: &Api, git: &Git) -> Result<Option<Pull>> {
    let Some(head) = git.head().await else { return Ok(None) };
    let branch = git.line(&["symbolic-ref", "--quiet", "HEAD"]).await.map(|name| name.replacen("refs/heads/", "", 1));
    let setting = async |key: &str| git.line(&["config", "--get", &format!("branch.{}.{key}", branch.as_ref()?)]).await;
    let upstream = setting("merge").await.unwrap_or_default();
    if let Some(number) = upstream.strip_prefix("refs/pull/").and_then(|rest| rest.split('/').next()?.parse().ok()) {
        return numbered(api, number).await.map(Some);
    }
    let remote = setting("pushRemote").await.or(setting("remote").await).unwrap_or_else(|| "origin".into());
    let url = git.line(&["remote", "get-url", "--", &remote]).await.unwrap_or(remote);
    let owner = site::of_remote(&git.host, &url, "").await.map_or(api.site.owner.clone(), |site| site.owner);
    // A branch is known on GitHub by its own name or by its upstream's, unless it merely started from the default branch.
    let default = git.default_branch().await;
    let upstream = upstream
        .strip_prefix("refs/heads/")
        .filter(|&name| ![default.as_deref(), branch.as_deref()].contains(&Some(name)));
    let mut of_branch = None;
    for name in branch.as_deref().into_iter().chain(upstream) {
        for pull in
            api.get::<Vec<Pull>>(&api.at("pulls").with("head", format!("{owner}:{name}")).with("state", "open")).await?
        {
            if pull.head == head {
                return Ok(Some(pull));
            }
            of_branch.get_or_insert(pull);
        }
    }
    match api.get::<Vec<Pull>>(&api.at(format!("commits/{head}/pulls"))).await {
        Ok(pulls) => Ok(pulls.into_iter().find(|pull| pull.open && pull.head == head).or(of_branch)),
        // A commit that was never pushed.
        Err(failure) if matches!(failure.status, Some(404 | 422)) => Ok(of_branch),
        Err(failure) => Err(failure.into()),
    }
}

//! What changed, as git sees it. Paths are relative to the current folder.

use super::git::{Git, MAGIC_PATHS, entries};
use crate::base::diagnostic::{Error, Result};
use crate::select::Changes;

const SUBMODULE_MODE: &str = "160000";

/// What differs between two sides, given as to `git diff`.
pub async fn between(git: &Git, sides: &[&str]) -> Result<Changes> {
    let flags = ["diff", "--raw", "-z", "--find-renames", "-l200", "--no-relative", "--ignore-submodules=untracked"];
    let printed = git.run(&[&flags, sides, &["--"]].concat()).await?;
    let up = "../".repeat(git.prefix().matches('/').count());
    let here = |path: &str| path.strip_prefix(git.prefix()).map_or_else(|| format!("{up}{path}"), str::to_owned);
    let (mut entries, mut changes, mut paths) = (entries(&printed), Changes::default(), Vec::new());
    while let Some((header, path)) = entries.next().zip(entries.next().map(here)) {
        let fields: Vec<&str> = header.trim_start_matches(':').split(' ').collect();
        let status = fields.last().copied().unwrap_or_default();
        if fields.iter().take(2).any(|&mode| mode == SUBMODULE_MODE) {
            changes.submodules.push(path.clone());
        }
        if let Some(renamed) = status.starts_with('R').then(|| entries.next().map(here)).flatten() {
            paths.push(renamed.clone());
            changes.renames.push((path.clone(), renamed));
        }
        if status.starts_with(['D', 'R']) { &mut changes.deleted } else { &mut paths }.push(path);
    }
    Ok(Changes { paths: Some(paths), ..changes })
}

/// The commit that a user named.
pub async fn commit_given(git: &Git, revision: &str) -> Result<String> {
    let remedy = "Give a branch, tag or commit that has been fetched, such as `origin/main`.";
    git.commit_named(revision)
        .await
        .ok_or_else(|| Error::input(format!("git knows no commit `{revision}` here"), remedy))
}

/// The commit at which HEAD left `revision`.
pub async fn forked_from(git: &Git, revision: &str) -> Result<String> {
    let commit = commit_given(git, revision).await?;
    Ok(git.merge_base(&commit).await.unwrap_or(commit))
}

/// What the commits and the working tree changed since they left `revision`, new files included.
pub async fn since(git: &Git, revision: &str) -> Result<Changes> {
    let base = forked_from(git, revision).await?;
    let (mut changes, committed) = (between(git, &[&base]).await?, between(git, &[&base, "HEAD"]).await?);
    let untracked =
        git.run_with(&["ls-files", "-z", "--others", "--exclude-standard", "--", ":/"], MAGIC_PATHS).await?;
    let more =
        committed.paths.into_iter().flatten().chain(committed.deleted).chain(entries(&untracked).map(str::to_owned));
    changes.paths.get_or_insert_default().extend(more);
    changes.submodules.extend(committed.submodules);
    Ok(Changes { base: Some(revision.to_owned()), ..changes })
}

/// The names that the default branch may have, the likeliest first.
pub async fn default_branches(git: &Git) -> Vec<String> {
    git.default_branch().await.into_iter().chain(["main".into(), "master".into()]).collect()
}

pub fn unknown() -> Changes {
    Changes { doubt: Some("nothing is known to compare with".into()), ..Changes::default() }
}

/// What changed since the first of these that exists, or else since the default branch.
pub async fn since_any(git: &Git, bases: &[&str]) -> Result<Changes> {
    let defaults = default_branches(git).await.into_iter().map(|branch| format!("refs/remotes/origin/{branch}"));
    for base in bases.iter().map(|&base| base.to_owned()).chain(defaults) {
        if git.merge_base(&base).await.is_some() {
            return since(git, &base).await;
        }
    }
    Ok(unknown())
}

/// What each of the latest commits on this line changed. A shallow clone may have fewer.
pub async fn of_recent_commits(git: &Git, commits: u32) -> Result<Vec<Changes>> {
    let most = format!("--max-count={commits}");
    let mut changes = Vec::new();
    for line in git.run(&["rev-list", "--first-parent", "--parents", &most, "HEAD", "--"]).await?.lines() {
        if let [commit, parent, ..] = line.split(' ').collect::<Vec<_>>()[..] {
            changes.push(between(git, &[parent, commit]).await?);
        }
    }
    Ok(changes)
}

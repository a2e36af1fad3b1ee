//! What a hook checks: the staged files or a pushed commit, and the project as it is there.

use crate::base::diagnostic::{Result, Source};
use crate::base::paths::{join, relative, resolve, split_path};
use crate::host::git::{Git, GitOptions, MAGIC_PATHS, entries};
use crate::host::{diff, files};
use crate::select::Changes;

const MOST_MOVES: usize = 10;

pub enum Subject {
    /// Git's id for the tree that would be committed.
    Staged(String),
    Pushed(Push),
}

pub struct Push {
    pub commit: String,
    pub is_checked_out: bool,
    /// The ref that it goes to.
    pub target: String,
    /// The remote's commit there, which this clone may lack. There is none for a new ref.
    replaced: Option<String>,
}

/// A project's folder from the top one, and its config's path from there.
#[derive(Clone, PartialEq, Eq)]
pub struct ProjectPlace {
    pub folder: String,
    pub config: String,
}

/// The id of a file or folder in a tree. A link is followed.
async fn object_at(git: &Git, tree: &str, path: &str) -> Option<String> {
    let name = format!("{tree}:{path}\n");
    let asking = GitOptions { input: Some(&name), ..GitOptions::default() };
    let printed = git.run_with(&["cat-file", "--batch-check=found %(objectname)", "--follow-symlinks"], asking).await;
    Some(printed.ok()?.strip_prefix("found ")?.trim().to_owned())
}

/// Where a file that `tree` lacks has gone. `tip` is the last commit of the tree's history.
pub async fn moved_to(git: &Git, path: &str, tip: &str, tree: &str) -> Option<String> {
    let mut path = path.to_owned();
    for _ in 0..MOST_MOVES {
        let (before, after) = match object_at(git, tip, &path).await {
            Some(_) => (tip.to_owned(), tree.to_owned()),
            None => {
                let whole = format!(":(top,literal){path}");
                let log = ["rev-list", "--max-count=1", tip, "--", &whole];
                let commit = git.run_with(&log, MAGIC_PATHS).await.ok()?.lines().next()?.to_owned();
                (format!("{commit}^"), commit)
            }
        };
        let alike = format!(":/*.{}", split_path(&path).1.rsplit('.').next()?);
        let renames = ["diff", "--name-status", "-z", "--no-relative", "--find-renames", "--diff-filter=R"];
        let printed =
            git.run_with(&[&renames[..], &[&before, &after, "--", &alike]].concat(), MAGIC_PATHS).await.ok()?;
        let renamed: Vec<&str> = entries(&printed).collect();
        path = renamed.chunks_exact(3).find(|rename| rename[1] == path)?[2].to_owned();
        if object_at(git, tree, &path).await.is_some() {
            return Some(path);
        }
    }
    None
}

impl Subject {
    pub async fn staged(git: &Git) -> Result<Self> {
        Ok(Self::Staged(git.run(&["write-tree"]).await?.trim().to_owned()))
    }

    /// From the lines that git gives a `pre-push` hook. A tag counts only if it brings a commit that no branch does.
    pub async fn pushed(git: &Git, input: &str) -> Result<Vec<Self>> {
        let (head, mut pushes) = (git.head().await, Vec::<Push>::new());
        let is_id = |id: &&str| id.contains(|c| c != '0');
        for line in input.lines() {
            if let [.., id, target, old] = line.trim().split(' ').collect::<Vec<_>>()[..]
                && is_id(&id)
                && let Some(commit) = git.commit_named(id).await
            {
                let (is_checked_out, replaced) = (Some(&commit) == head.as_ref(), Some(old).filter(is_id));
                pushes.push(Push { commit, is_checked_out, target: target.into(), replaced: replaced.map(Into::into) });
            }
        }
        let is_tag = |push: &Push| push.target.starts_with("refs/tags/");
        if pushes.iter().any(is_tag) {
            let line = |push: &Push| match is_tag(push) {
                true => format!("{0}\n^{0}^@\n", push.commit),
                false => format!("^{}\n", push.commit),
            };
            let input: String = pushes.iter().map(line).collect();
            let asking = GitOptions { input: Some(&input), ..GitOptions::default() };
            let new = git.run_with(&["rev-list", "--stdin", "--not", "--remotes"], asking).await?;
            let mut new: Vec<&str> = new.lines().collect();
            let mut take = |commit: &str| new.extract_if(.., |own| *own == commit).count() > 0;
            pushes.retain(|push| !is_tag(push) || take(&push.commit));
        }
        Ok(pushes.into_iter().map(Self::Pushed).collect())
    }

    /// A name that git takes for its tree.
    pub fn tree(&self) -> &str {
        match self {
            Self::Staged(id) | Self::Pushed(Push { commit: id, .. }) => id,
        }
    }

    /// The commit, if it is not the one that is checked out.
    pub fn other_commit(&self) -> Option<&str> {
        matches!(self, Self::Pushed(push) if !push.is_checked_out).then(|| self.tree())
    }

    pub fn title(&self) -> &'static str {
        if matches!(self, Self::Staged(_)) { "what is staged" } else { "what is pushed" }
    }

    /// The config as it is committed or pushed. One that was never committed is read from the disk.
    pub async fn config(&self, git: &Git, place: &ProjectPlace) -> Result<Option<Source>> {
        let top = git.top();
        let whole = resolve(&resolve(&top, &place.folder), &git.host.with_slashes(&place.config));
        if let Some(path) = whole.strip_prefix(&format!("{top}/")) {
            if let Some(id) = object_at(git, self.tree(), path).await {
                return Ok(Some(Source::new(&place.config, git.run(&["cat-file", "blob", &id]).await?)));
            }
            if object_at(git, "HEAD", path).await.is_some() {
                return Ok(None);
            }
        }
        if object_at(git, self.tree(), &join(&place.folder, "")).await.is_none() {
            return Ok(None);
        }
        Ok(files::read_if_present(&git.host, &whole).await?.map(|file| Source { path: place.config.clone(), ..file }))
    }

    /// The project's new place, if its folder was moved or its config renamed.
    pub async fn follow(&self, git: &Git, place: &ProjectPlace) -> Option<ProjectPlace> {
        let tip = if matches!(self, Self::Staged(_)) { "HEAD" } else { self.tree() };
        let path = moved_to(git, &join(&place.folder, &place.config), tip, self.tree()).await?;
        let folder = path.strip_suffix(&place.config).filter(|folder| folder.is_empty() || folder.ends_with('/'));
        let folder = folder.unwrap_or(&place.folder).to_owned();
        Some(ProjectPlace { config: relative(&folder, &path), folder })
    }
}

impl Push {
    /// How the remote's ref changes, which takes in what a forced push takes back. A new ref is compared with where it
    /// left the default branch.
    pub async fn changes(&self, git: &Git, base: Option<&str>) -> Result<Changes> {
        let fork = async |base: &str| git.line(&["merge-base", "--end-of-options", base, &self.commit]).await;
        let mut known = None;
        match (base, &self.replaced) {
            (Some(base), _) => {
                let base = diff::commit_given(git, base).await?;
                known = fork(&base).await.or(Some(base));
            }
            (None, Some(replaced)) => known = git.commit_named(replaced).await,
            // A remote that lacks even the default branch has none of the history.
            (None, None) => {
                let defaults = diff::default_branches(git).await;
                let is_default = defaults.iter().any(|branch| self.target == format!("refs/heads/{branch}"));
                for branch in defaults.iter().filter(|_| !is_default) {
                    if known.is_none() {
                        known = fork(&format!("refs/remotes/origin/{branch}")).await;
                    }
                }
            }
        }
        match known {
            Some(base) => Ok(Changes { base: Some(base.clone()), ..diff::between(git, &[&base, &self.commit]).await? }),
            None => Ok(diff::unknown()),
        }
    }
}

//! The commit that git is making: its index, its message and its files.

use crate::base::diagnostic::{Error, Result};
use crate::base::paths::{relative, resolve};
use crate::host::files::{self, Links};
use crate::host::git::{Git, GitOptions, WorkTree, entries};
use crate::host::need::FileKind;
use crate::host::{Host, diff};
use crate::select::Changes;
use std::collections::BTreeSet;

/// A larger file counts as changed if it was written at all.
const MAX_READ_BYTES: f64 = (4 << 20) as f64;
pub(super) const HOOK_VARIABLES: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

/// Git tells a hook where the repository is. A suite that makes repositories of its own would inherit that, and change
/// this one instead. Only the index of `git commit -a` or `git commit FILE` cannot be found in any other way.
/// Its path is kept relative where it can be, since git then looks for it in whichever repository it is in.
pub async fn open_without_hook_variables(host: &Host) -> Result<Git> {
    let (inherited, told, index) = (host.env().clone(), host.var("GIT_DIR"), host.var("GIT_INDEX_FILE"));
    if told.is_none() && index.is_none() {
        return Git::open(host).await;
    }
    host.env_mut().retain(|name| !HOOK_VARIABLES.contains(&name));
    let git = Git::open(host).await?;
    let whole = |tree: &WorkTree, path: &String| resolve(&tree.top, &host.with_slashes(path));
    let is_same = |tree: &&WorkTree| told.as_ref().is_none_or(|told| whole(tree, told) == tree.git_folder);
    let Some(tree) = git.work_tree.as_ref().filter(is_same) else {
        *host.env_mut() = inherited;
        return Git::open(host).await;
    };
    if let Some(index) =
        index.map(|index| whole(tree, &index)).filter(|index| *index != resolve(&tree.git_folder, "index"))
    {
        let inside = index.strip_prefix(&resolve(&tree.top, ".git")).filter(|name| name.rfind('/') == Some(0));
        host.env_mut().set("GIT_INDEX_FILE", &inside.map_or(index.clone(), |name| format!(".git{name}")));
    }
    Ok(git)
}

/// Whether any repository that a suite makes would write to this commit's index.
pub fn index_is_exposed(host: &Host) -> bool {
    host.var("GIT_INDEX_FILE").is_some_and(|index| !index.starts_with(".git/"))
}

/// The whole path of a commit message's file, which git names from the top folder.
pub async fn message_file(git: &Git, path: &str) -> Result<String> {
    for folder in [git.host.folder()].into_iter().chain(git.work_tree.iter().map(|tree| tree.top.clone())) {
        if files::kind_of(&git.host, &resolve(&folder, path), Links::Follow).await.is_some() {
            return Ok(resolve(&folder, path));
        }
    }
    Err(Error::input(format!("{path} does not exist"), "Give the file that holds the commit's message."))
}

pub struct Staged {
    pub changes: Changes,
    /// Links and submodules are left out: tools that take files refuse them.
    pub files: Vec<String>,
}

impl Staged {
    pub async fn find(git: &Git) -> Result<Self> {
        let changes = Changes { base: Some("HEAD".into()), ..diff::between(git, &["--cached"]).await? };
        let paths = changes.paths.clone().unwrap_or_default();
        let folder = resolve(&git.top(), git.prefix());
        let stats =
            files::stats(&git.host, paths.iter().map(|path| resolve(&folder, path)).collect(), Links::Keep).await;
        let plain = paths
            .into_iter()
            .zip(stats)
            .filter(|(_, stat)| stat.as_ref().is_none_or(|stat| stat.kind == FileKind::File));
        Ok(Self { changes, files: plain.map(|(path, _)| path).collect() })
    }
}

/// The index's entries, each ending in a tab and its path from the top folder.
pub async fn index_entries(git: &Git) -> Result<String> {
    git.run_with(&["ls-files", "-z", "--stage"], GitOptions::within(&git.top())).await
}

/// The paths in which the index is no longer as `before`. Git had fixed the commit by then, so they are not in it.
pub async fn staged_since(git: &Git, before: &str) -> Result<Vec<String>> {
    let now = index_entries(git).await?;
    let [before, now] = [before, &now].map(|listing| entries(listing).collect::<BTreeSet<_>>());
    let paths = before.symmetric_difference(&now).filter_map(|entry| Some(entry.split_once('\t')?.1));
    Ok(paths.collect::<BTreeSet<_>>().into_iter().map(|path| relative(git.prefix(), path)).collect())
}

/// Something for each file that changes whenever its content does.
pub async fn contents(host: &Host, paths: &[String]) -> Vec<Option<String>> {
    let stats = files::stamped(host, paths.to_vec(), Links::Keep).await;
    let digests = files::digests(host, paths.to_vec(), Some(MAX_READ_BYTES)).await;
    let large = stats.into_iter().map(|stat| stat.filter(|stat| stat.size >= MAX_READ_BYTES)?.written);
    large.zip(digests).map(|(stamp, digest)| stamp.or(digest)).collect()
}

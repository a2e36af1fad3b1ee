//! What a failed start wrote into the checkout. A test that fails for a missing snapshot, and writes it, would pass on that.

use super::keeper::START_BYTES;
use super::kept::is_surely_kept;
use crate::base::glob::Globs;
use crate::base::paths::{relative, resolve};
use crate::base::text::listed;
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::git::{Git, entries};
use rustc_hash::FxHashMap;

/// The files that differ from what git holds and that it does not ignore, from the command's folder.
pub(super) struct Leavings {
    git: Git,
    folder: String,
    before: FxHashMap<String, Seen>,
}

#[derive(PartialEq)]
struct Seen {
    is_tracked: bool,
    stamp: Option<String>,
}

/// Caches and lock files, which a command writes before its tests.
fn is_of_a_tool(path: &str) -> bool {
    path.split('/').any(|name| ["__pycache__", "node_modules"].contains(&name))
        || [".lock", "-lock.json", "-lock.yaml", "go.sum", "go.work.sum"].iter().any(|end| path.ends_with(end))
}

impl Leavings {
    /// There are none outside a repository.
    pub async fn watch(host: &Host, folder: &str) -> Option<Self> {
        let git = Git::open(host).await.ok()?;
        let mut leavings = Self { git, folder: folder.to_owned(), before: FxHashMap::default() };
        leavings.before = leavings.look().await?;
        Some(leavings)
    }

    async fn look(&self) -> Option<FxHashMap<String, Seen>> {
        let status = ["--no-optional-locks", "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames"];
        let (printed, from) = (self.git.run(&status).await.ok()?, resolve(self.git.prefix(), &self.folder));
        let listed = entries(&printed).filter_map(|entry| entry.split_at_checked(3));
        let listed: Vec<_> =
            listed.filter(|(_, path)| !is_of_a_tool(path)).map(|(code, path)| (code, relative(&from, path))).collect();
        let paths = listed.iter().map(|(_, path)| resolve(&self.folder, path)).collect();
        let stats = files::stamped(&self.git.host, paths, Links::Keep).await;
        let seen = listed.into_iter().zip(stats).map(|((code, path), stat)| {
            (path, Seen { is_tracked: code != "?? ", stamp: stat.and_then(|stat| stat.written) })
        });
        Some(seen.collect())
    }

    /// Removes the new files, but for reports and what the suite `produces`. On someone's own machine none is touched.
    /// The error says why no retry can be trusted.
    pub async fn clear(&self, reports: &Globs, produces: &Globs) -> Result<(), String> {
        let (host, now) = (&self.git.host, self.look().await.unwrap_or_default());
        let is_written =
            |(path, seen): &(&String, &Seen)| self.before.get(*path) != Some(seen) && !produces.matches(path);
        let mut written: Vec<String> = now.iter().filter(is_written).map(|(path, _)| path.clone()).collect();
        written.sort_unstable();
        let paths = written.iter().map(|path| resolve(&self.folder, path)).collect();
        let (starts, mut staying) = (files::read_parts(host, paths, 0, START_BYTES).await, Vec::new());
        for (path, _) in written.into_iter().zip(starts).filter(|(path, start)| !is_surely_kept(reports, path, start)) {
            let is_new = !now[&path].is_tracked && !self.before.contains_key(&path);
            if !(is_new && host.is_in_workflow() && files::remove(host, &resolve(&self.folder, &path)).await.is_ok()) {
                staying.push(path);
            }
        }
        match listed(staying, 3).as_str() {
            "" => Ok(()),
            names => {
                Err(format!("it is not retried, as a retry might pass on what it wrote into the checkout: {names}"))
            }
        }
    }
}

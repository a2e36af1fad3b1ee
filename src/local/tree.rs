//! When the merge gate's result speaks for a pull request's head.

use super::differences::{Differences, Submodules};
use crate::base::diagnostic::Result;
use crate::base::glob::Globs;
use crate::base::text::listed;
use crate::config::Config;
use crate::github::{Pull, short};
use crate::host::files::{self, Links};
use crate::host::git::Git;
use crate::host::need::{FileKind, Stat};
use std::collections::BTreeMap;

const MAX_NAMED: usize = 5;

/// Looks at the whole working tree, and knows which files were written since the look before, even if changed back.
pub(super) struct TreeWatch {
    config: Config,
    rewrites: Globs,
    stamps: BTreeMap<String, Option<String>>,
}

impl TreeWatch {
    pub fn new(config: &Config) -> Self {
        let rewrites = config.file.merge_gate.as_ref().and_then(|gate| gate.rewrites.clone()).unwrap_or_default();
        Self { config: config.clone(), rewrites, stamps: BTreeMap::new() }
    }

    pub fn forget_writes(&mut self) {
        self.stamps.clear();
    }

    async fn written(&mut self, git: &Git, tracked: &[String]) -> Vec<String> {
        // A submodule's folder changes with every file that is built in it.
        let stamp = |stat: Stat| if stat.kind == FileKind::Folder { Some(String::new()) } else { stat.written };
        let stats = files::stamped(&git.host, tracked.to_vec(), Links::Keep).await;
        let stamps = tracked.iter().cloned().zip(stats.into_iter().map(|stat| stat.and_then(stamp))).collect();
        let before = std::mem::replace(&mut self.stamps, stamps).into_iter();
        let written =
            before.filter(|(path, stamp)| self.stamps.get(path) != Some(stamp) && !self.rewrites.matches(path));
        written.map(|(path, _)| path).collect()
    }

    /// How the tree differs from the pull request's head, and the remedy, if it does. `commit` is the one under test.
    pub async fn objection(&mut self, git: &Git, commit: &str, pull: &Pull) -> Result<Option<(String, &'static str)>> {
        let tree = Differences::find(git, &self.config, Submodules::Compared).await?;
        let (changed, written) = (tree.changed(), self.written(git, &tree.tracked).await);
        let (head, number) = (git.head().await.unwrap_or_default(), pull.number);
        let named = |paths: &[String]| listed(paths, MAX_NAMED);
        Ok(Some(match () {
            () if !pull.open => (format!("pull request #{number} is not open"), "Reopen it, or open another."),
            () if head != commit => (
                format!("HEAD moved from {} to {}", short(commit), short(&head)),
                "Push it, and run the merge gate again.",
            ),
            () if pull.head != commit => (
                format!("pull request #{number} is at {}, but {} is checked out", short(&pull.head), short(commit)),
                "Push or pull until they agree.",
            ),
            () if !changed.is_empty() => (
                format!("there are uncommitted changes to {}", named(&changed)),
                "Commit and push them, or stash them.",
            ),
            () if !tree.untracked.is_empty() => (
                format!("git does not track {}", named(&tree.untracked)),
                "Commit and push such files, remove them, have git ignore them, or name them in a suite's `reports`.",
            ),
            () if !tree.absent.is_empty() => (
                format!("this sparse checkout lacks {}", named(&tree.absent)),
                "Run `git sparse-checkout disable`, or use a worktree that has every file.",
            ),
            () if !tree.hidden.is_empty() => (
                format!("git is told to overlook changes to {}", named(&tree.hidden)),
                "Undo that with `git update-index --no-assume-unchanged` or `--no-skip-worktree`.",
            ),
            () if !tree.other_mode.is_empty() => (
                format!("git and this checkout disagree on whether {} can be executed", named(&tree.other_mode)),
                "Commit the mode with `git update-index --chmod`, or change it back with `chmod`.",
            ),
            () if !written.is_empty() => (
                format!("something wrote to {} during the run", named(&written)),
                "Run the merge gate again. If a suite does that, list the files under `merge-gate.rewrites`.",
            ),
            () => return Ok(None),
        }))
    }
}

//! When the merge gate's result speaks for a pull request's head.

use crate::base::diagnostic::Result;
use crate::base::glob::Globs;
use crate::base::paths::{join, relative};
use crate::base::text::listed;
use crate::config::Config;
use crate::github::{Pull, short};
use crate::host::files::{self, Links};
use crate::host::git::{Git, MAGIC_PATHS, entries};
use crate::host::need::FileKind;
use std::collections::BTreeMap;

const MAX_NAMED: usize = 5;

/// Looks at the whole working tree, and knows which files were written since the look before, even if changed back.
pub(super) struct TreeWatch {
    /// Each suite's folder and `reports`. Those are its own doing, in this run or an earlier one.
    reports: Vec<(String, Globs)>,
    rewrites: Globs,
    stamps: BTreeMap<String, Option<String>>,
}

/// How the working tree differs from its head. Paths are relative to the current folder.
#[derive(Default)]
struct Differences {
    /// Staged or not.
    changed: Vec<String>,
    untracked: Vec<String>,
    /// Files that git was told not to look at.
    hidden: Vec<String>,
    /// Files that a sparse checkout leaves out.
    absent: Vec<String>,
    written: Vec<String>,
}

impl TreeWatch {
    pub fn new(config: &Config) -> Self {
        let reports =
            config.work.iter().filter_map(|work| Some((join(work.execution.directory(), ""), work.reports.clone()?)));
        let rewrites = config.file.merge_gate.as_ref().and_then(|gate| gate.rewrites.clone()).unwrap_or_default();
        Self { reports: reports.collect(), rewrites, stamps: BTreeMap::new() }
    }

    pub fn forget_writes(&mut self) {
        self.stamps.clear();
    }

    fn is_report(&self, path: &str) -> bool {
        self.reports.iter().any(|(folder, reports)| {
            let inside = if folder.is_empty() { Some(path) } else { path.strip_prefix(&format!("{folder}/")) };
            inside.is_some_and(|path| reports.matches(path))
        })
    }

    async fn look(&mut self, git: &Git) -> Result<Differences> {
        let listing = git.run_with(&["ls-files", "-z", "-v", "--", ":/"], MAGIC_PATHS).await?;
        let tracked: Vec<(&str, &str)> = entries(&listing).filter_map(|entry| entry.split_once(' ')).collect();
        let stats =
            files::stamped(&git.host, tracked.iter().map(|&(_, path)| path.to_owned()).collect(), Links::Keep).await;
        let (mut found, mut stamps) = (Differences::default(), BTreeMap::new());
        for (&(tag, path), stat) in tracked.iter().zip(stats) {
            match (tag, &stat) {
                ("S" | "s", None) => found.absent.push(path.to_owned()),
                _ if tag == "S" || tag.starts_with(char::is_lowercase) => found.hidden.push(path.to_owned()),
                _ => {}
            }
            // A submodule's folder changes with every file that is built in it.
            stamps.insert(
                path.to_owned(),
                stat.and_then(|stat| if stat.kind == FileKind::Folder { Some(String::new()) } else { stat.written }),
            );
        }
        let written =
            self.stamps.iter().filter(|(path, stamp)| stamps.get(*path) != Some(stamp) && !self.rewrites.matches(path));
        found.written = written.map(|(path, _)| path.clone()).collect();
        self.stamps = stamps;

        let status = [
            "--no-optional-locks",
            "status",
            "--porcelain",
            "-z",
            "--untracked-files=all",
            "--no-renames",
            "--ignore-submodules=none",
        ];
        for (code, path) in entries(&git.run(&status).await?).filter_map(|entry| entry.split_at_checked(3)) {
            let path = relative(git.prefix(), path);
            match code {
                "?? " if self.is_report(&path) => {}
                "?? " => found.untracked.push(path),
                _ => found.changed.push(path),
            }
        }
        Ok(found)
    }

    /// How the tree differs from the pull request's head, and the remedy, if it does. `commit` is the one under test.
    pub async fn objection(&mut self, git: &Git, commit: &str, pull: &Pull) -> Result<Option<(String, &'static str)>> {
        let (tree, head, number) = (self.look(git).await?, git.head().await.unwrap_or_default(), pull.number);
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
            () if !tree.changed.is_empty() => (
                format!("there are uncommitted changes to {}", named(&tree.changed)),
                "Commit and push them, or stash them.",
            ),
            () if !tree.untracked.is_empty() => (
                format!("git does not track {}", named(&tree.untracked)),
                "Commit and push such files, remove them, or have git ignore them.",
            ),
            () if !tree.absent.is_empty() => (
                format!("this sparse checkout lacks {}", named(&tree.absent)),
                "Run `git sparse-checkout disable`, or use a worktree that has every file.",
            ),
            () if !tree.hidden.is_empty() => (
                format!("git is told to overlook changes to {}", named(&tree.hidden)),
                "Undo that with `git update-index --no-assume-unchanged` or `--no-skip-worktree`.",
            ),
            () if !tree.written.is_empty() => (
                format!("something wrote to {} during the run", named(&tree.written)),
                "Run the merge gate again. If a suite does that, list the files under `merge-gate.rewrites`.",
            ),
            () => return Ok(None),
        }))
    }
}

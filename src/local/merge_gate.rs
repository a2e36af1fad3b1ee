//! When the merge gate's result speaks for a pull request's head.

use super::check::Check;
use crate::base::paths::join;
use crate::base::text::{clipped, listed, printable, quoted};
use crate::config::read::items;

use crate::github::{Pull, is_among, short};
use serde::Deserialize;
use tsify::Tsify;

const MAX_DESCRIPTION: usize = 140;
const MAX_NAMED: usize = 5;

/// A look at the working tree. Paths are relative to the current folder.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Tree {
    pub head: String,
    /// Tracked files that differ from the head, staged or not.
    pub changed: Vec<String>,
    pub untracked: Vec<String>,
    /// Files that git was told not to look at.
    pub hidden: Vec<String>,
    /// Tracked files that were written since the run began, whatever they now hold.
    pub written: Vec<String>,
}

impl Check {
    /// A suite's reports are its own doing, in this run or an earlier one.
    fn is_report(&self, path: &str) -> bool {
        self.work().iter().any(|work| {
            let folder = join(work.execution.directory(), "");
            let inside = if folder.is_empty() { Some(path) } else { path.strip_prefix(&format!("{folder}/")) };
            work.reports.as_ref().zip(inside).is_some_and(|(reports, path)| reports.matches(path))
        })
    }

    /// How the tree differs from the pull request's head, and the remedy, if it does. `commit` is the one under test.
    pub fn objection(&self, commit: &str, tree: &Tree, pull: &Pull) -> Option<(String, String)> {
        let (number, rewrites) = (pull.number, self.merge_gate().rewrites.unwrap_or_default());
        let untracked = listed(tree.untracked.iter().filter(|path| !self.is_report(path)), MAX_NAMED);
        let written = listed(tree.written.iter().filter(|path| !rewrites.matches(path)), MAX_NAMED);
        let (what, remedy) = match () {
            () if !pull.open => (format!("pull request #{number} is not open"), "Reopen it, or open another."),
            () if tree.head != commit => (
                format!("HEAD moved from {} to {}", short(commit), short(&tree.head)),
                "Push it, and run the gate again.",
            ),
            () if pull.head != commit => (
                format!("pull request #{number} is at {}, but {} is checked out", short(&pull.head), short(commit)),
                "Push or pull until they agree.",
            ),
            () if !tree.changed.is_empty() => (
                format!("there are uncommitted changes to {}", listed(&tree.changed, MAX_NAMED)),
                "Commit and push them, or stash them.",
            ),
            () if !untracked.is_empty() => (
                format!("git does not track {untracked}"),
                "Commit and push such files, remove them, or have git ignore them.",
            ),
            () if !tree.hidden.is_empty() => (
                format!("git is told to overlook changes to {}", listed(&tree.hidden, MAX_NAMED)),
                "Undo that with `git update-index --no-assume-unchanged` or `--no-skip-worktree`.",
            ),
            () if !written.is_empty() => (
                format!("something wrote to {written} during the run"),
                "Run the gate again. If a suite does that, list the files under `merge-gate.rewrites`.",
            ),
            () => return None,
        };
        Some((what, remedy.to_owned()))
    }

    /// Why the statuses of the account that posted would not count, if so.
    pub fn objection_to_poster(&self, account: &str) -> Option<String> {
        let gate = self.merge_gate();
        let is_refused = !items(&gate.accounts).is_empty() && !is_among(account, items(&gate.accounts));
        is_refused.then(|| format!("the token is of {}, which is not under `merge-gate.accounts`", quoted(account)))
    }
}

/// A sentence as a status may hold it: short, and with no character beyond U+FFFF.
pub fn description(sentence: &str) -> String {
    let plain: String = printable(sentence).chars().map(|c| if c > '\u{ffff}' { '\u{fffd}' } else { c }).collect();
    clipped(&plain, MAX_DESCRIPTION)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_description_fits_a_status() {
        let text = super::description(&"\u{1f680}\n".repeat(200));
        assert_eq!((text.encode_utf16().count(), text.contains('\n')), (140, false));
    }
}

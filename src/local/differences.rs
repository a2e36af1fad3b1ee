//! How the working tree differs from what git holds.

use super::mirror::installed_among;
use super::subject::Subject;
use crate::base::diagnostic::Result;
use crate::base::glob::Globs;
use crate::base::paths::{join, relative, resolve, split_path, within};
use crate::config::Config;
use crate::host::files::{self, Links};
use crate::host::git::{Git, GitOptions, entries};
use futures_util::future::join3;

/// Up to this many loose notes are searched for in the tracked files.
const MOST_NOTES: usize = 50;

/// For the whole repository. Paths are relative to the project's folder.
#[derive(Default)]
pub struct Differences {
    pub tracked: Vec<String>,
    pub staged: Vec<String>,
    pub unstaged: Vec<String>,
    /// Without the suites' reports, which are their own doing, in this run or an earlier one.
    pub untracked: Vec<String>,
    /// Files that git was told not to look at.
    pub hidden: Vec<String>,
    /// Files that a sparse checkout leaves out.
    pub absent: Vec<String>,
    /// Files that are executable here and not in git, or the reverse, while `core.fileMode` keeps git from saying so.
    pub other_mode: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Submodules {
    Compared,
    /// But for the files that they do not track.
    Tracked,
}

fn matches_in(globs: Option<&Globs>, folder: &str, path: &str) -> bool {
    globs.zip(within(&join(folder, ""), path)).is_some_and(|(globs, path)| globs.matches(path))
}

/// What editors, file managers and interpreters leave behind.
fn is_litter(path: &str) -> bool {
    path.split('/').any(|name| [".DS_Store", "Thumbs.db", ".idea", ".vscode", "__pycache__"].contains(&name))
        || ["~", ".swp", ".swo"].iter().any(|end| path.ends_with(end))
}

/// A note, log or patch that lies in the project's folder or one above it. No tool finds those unless told their name.
fn is_loose_note(path: &str) -> bool {
    let name = path.trim_start_matches("../");
    let is_note = [".md", ".txt", ".log", ".patch", ".diff"].iter().any(|end| name.ends_with(end));
    is_note && !name.contains('/') && !["CMakeLists", "requirements", "conanfile"].iter().any(|own| name.contains(own))
}

/// Paths from the top folder.
async fn with_other_mode(git: &Git, at_top: GitOptions<'_>) -> Result<Vec<String>> {
    if git.host.is_windows() || git.line(&["config", "--bool", "core.fileMode"]).await.as_deref() != Some("false") {
        return Ok(Vec::new());
    }
    let printed = git.run_with(&["-c", "core.fileMode=true", "diff-files", "--raw", "-z"], at_top).await?;
    let fields: Vec<&str> = entries(&printed).collect();
    let differs = |header: &str| [":100644 100755", ":100755 100644"].iter().any(|modes| header.starts_with(modes));
    Ok(fields.chunks_exact(2).filter(|entry| differs(entry[0])).map(|entry| entry[1].to_owned()).collect())
}

impl Differences {
    pub async fn find(git: &Git, config: &Config, submodules: Submodules) -> Result<Self> {
        let top = git.top();
        let (at_top, here) = (GitOptions::within(&top), |path: &str| relative(git.prefix(), path));
        let status = [
            "--no-optional-locks",
            "status",
            "--porcelain",
            "-z",
            "--untracked-files=all",
            "--no-renames",
            if submodules == Submodules::Compared {
                "--ignore-submodules=none"
            } else {
                "--ignore-submodules=untracked"
            },
        ];
        let listing = git.run_with(&["ls-files", "-z", "-v"], at_top);
        let (listing, status, modes) = join3(listing, git.run(&status), with_other_mode(git, at_top)).await;
        let (listing, status, modes) = (listing?, status?, modes?);

        let (mut found, mut skipped) = (Self::default(), Vec::new());
        for (tag, path) in entries(&listing).filter_map(|entry| entry.split_once(' ')) {
            match tag {
                "S" | "s" => skipped.push(path),
                _ if tag.starts_with(char::is_lowercase) => found.hidden.push(here(path)),
                _ => {}
            }
            found.tracked.push(here(path));
        }
        let stats =
            files::stats(&git.host, skipped.iter().map(|path| resolve(&top, path)).collect(), Links::Keep).await;
        for (path, stat) in skipped.into_iter().zip(stats) {
            if stat.is_some() { &mut found.hidden } else { &mut found.absent }.push(here(path));
        }
        // On a file system without modes, most files seem to have another.
        if modes.len() * 2 <= found.tracked.len() {
            found.other_mode = modes.iter().map(|path| here(path)).collect();
        }
        let is_report = |path: &str| {
            config.work.iter().any(|work| matches_in(work.reports.as_ref(), work.execution.directory(), path))
        };
        for (code, path) in entries(&status).filter_map(|entry| entry.split_at_checked(3)) {
            if code == "?? " {
                found.untracked.extend(Some(here(path)).filter(|path| !is_report(path)));
            } else {
                found.staged.extend((!code.starts_with(' ')).then(|| here(path)));
                found.unstaged.extend((!code.ends_with("  ")).then(|| here(path)));
            }
        }
        Ok(found)
    }

    /// Tracked files with uncommitted changes.
    pub fn changed(&self) -> Vec<String> {
        sorted([&self.staged[..], &self.unstaged].concat())
    }

    /// The tracked files in which a suite may see something else than the subject, whose commit is checked out.
    pub fn edits_beside(&self, subject: &Subject) -> Vec<String> {
        let staged = if matches!(subject, Subject::Staged(_)) { &[] } else { &self.staged[..] };
        sorted([staged, &self.unstaged, &self.hidden, &self.other_mode].concat())
    }

    /// The untracked files that someone may have forgotten to add.
    pub async fn forgotten(&self, git: &Git, config: &Config) -> Vec<String> {
        let (folders, own) = (installed_among(&self.untracked), join("", &config.source.path));
        let is_installed = |path: &str| folders.iter().any(|folder| path.starts_with(folder));
        let is_declared = |path: &str| {
            config.work.iter().any(|work| {
                matches_in(work.unit_globs().as_deref(), work.execution.directory(), path)
                    || work.when.as_ref().is_some_and(|when| when.matches(path))
            })
        };
        let candidates = self.untracked.iter().filter(|&path| !is_litter(path) && !is_installed(path) && *path != own);
        let (mut notes, others): (Vec<String>, _) =
            candidates.cloned().partition(|path| is_loose_note(path) && !is_declared(path));
        if (1..=MOST_NOTES).contains(&notes.len()) {
            let names = notes.iter().flat_map(|path| ["-e", split_path(path).1]);
            let search: Vec<&str> = ["grep", "--quiet", "-I", "--fixed-strings"].into_iter().chain(names).collect();
            if git.exit_code(&search, GitOptions::within(&git.top())).await == Some(1) {
                notes.clear();
            }
        }
        [others, notes].concat()
    }
}

fn sorted(mut paths: Vec<String>) -> Vec<String> {
    paths.sort_unstable();
    paths.dedup();
    paths
}

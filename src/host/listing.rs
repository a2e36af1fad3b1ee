//! A project's files. Git is asked once, however many suites look.

use super::files::{self, ANY_DEPTH};
use super::git::{Git, GitOptions, entries};
use crate::base::diagnostic::Result;
use crate::base::paths::{is_absolute, resolve};
use futures_util::future::join3;
use rustc_hash::FxHashSet;

const LINK_MODE: &str = "120000";
const NEVER_ENTERED: &[&str] = &[".git", "node_modules"];

/// Both are sorted.
#[derive(Default)]
struct KnownToGit {
    tracked: Vec<String>,
    untracked: Vec<String>,
}

/// The files as they are when first asked for.
pub struct FileListing<'a> {
    git: &'a Git,
    here: Option<KnownToGit>,
}

async fn ask_git(git: &Git, directory: &str, folder: &str) -> Result<KnownToGit> {
    let options =
        GitOptions { folder: Some(directory).filter(|directory| !directory.is_empty()), ..GitOptions::default() };
    let place = ["--", if folder.is_empty() { "." } else { folder }];
    let list = async |flags: &[&str]| git.run_with(&[&["ls-files", "-z"], flags, &place].concat(), options).await;
    let others = ["--others", "--exclude-standard", "--exclude=node_modules"];
    let (tracked, deleted, untracked) =
        join3(list(&["--recurse-submodules"]), list(&["--deleted"]), list(&others)).await;
    let (tracked, deleted, untracked) = (tracked?, deleted?, untracked?);
    let deleted: FxHashSet<&str> = entries(&deleted).collect();
    let sorted = |listed: &str| {
        let mut paths: Vec<String> =
            entries(listed).filter(|path| !deleted.contains(path)).map(str::to_owned).collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    };
    Ok(KnownToGit { tracked: sorted(&tracked), untracked: sorted(&untracked) })
}

impl<'a> FileListing<'a> {
    pub fn new(git: &'a Git) -> Self {
        Self { git, here: None }
    }

    /// Each tracked symbolic link, with its target as it is written. `None` if git cannot tell.
    pub async fn links(&self) -> Option<Vec<(String, String)>> {
        let staged = self.git.run(&["ls-files", "-z", "--stage"]).await.ok()?;
        let links = entries(&staged).filter_map(|entry| entry.strip_prefix(LINK_MODE)?.split_once('\t'));
        let (objects, paths): (Vec<&str>, Vec<&str>) =
            links.filter_map(|(header, path)| Some((header.split_whitespace().next()?, path))).unzip();
        if paths.is_empty() {
            return Some(Vec::new());
        }
        let input = objects.join("\n") + "\n";
        let options = GitOptions { input: Some(&input), ..GitOptions::default() };
        // Each target comes after a line that names its object.
        let printed = self.git.run_with(&["cat-file", "--batch"], options).await.ok()?;
        let targets: Vec<&str> = printed.lines().skip(1).step_by(2).collect();
        let pairs = paths.iter().zip(&targets).map(|(&path, &target)| (path.to_owned(), target.to_owned()));
        (printed.lines().count() == 2 * paths.len()).then(|| pairs.collect())
    }

    /// The files under `folder` (empty, or ending in a slash), relative to `directory`. What git ignores is left out,
    /// unless git tracks nothing there, as in a build folder or outside a repository.
    pub async fn under(&mut self, directory: &str, folder: &str) -> Result<Vec<String>> {
        let is_outside = |path: &str| is_absolute(path) || path.split('/').any(|part| part == "..");
        let elsewhere;
        let (known, base) = if is_outside(directory) || is_outside(folder) {
            // That may well be in no repository.
            elsewhere = ask_git(self.git, directory, folder).await.unwrap_or_default();
            (&elsewhere, String::new())
        } else {
            if self.here.is_none() && self.git.work_tree.is_some() {
                self.here = Some(ask_git(self.git, "", "").await?);
            }
            (
                &*self.here.get_or_insert_default(),
                if directory.is_empty() { String::new() } else { format!("{directory}/") },
            )
        };
        let start = format!("{base}{folder}");
        let within = |paths: &[String]| -> Vec<String> {
            let rest = paths[paths.partition_point(|path| *path < start)..].iter();
            rest.take_while(|path| path.starts_with(&start)).map(|path| path[base.len()..].to_owned()).collect()
        };
        let mut paths = within(&known.tracked);
        if paths.is_empty() {
            let walked = files::walk(&self.git.host, &resolve(directory, folder), ANY_DEPTH, NEVER_ENTERED).await;
            return Ok(walked
                .iter()
                .filter(|path| !path.ends_with('/'))
                .map(|path| format!("{folder}{path}"))
                .collect());
        }
        paths.extend(within(&known.untracked));
        Ok(paths)
    }
}

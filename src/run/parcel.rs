//! `produces`: gathers what a group makes, and sends it on.

use super::bundle::Bundle;
use super::driver::JobRun;
use super::kept::{Sweep, part_name, searches};
use super::stamps::Stamps;
use crate::base::diagnostic::{Error, Result};
use crate::base::glob::Globs;
use crate::base::paths::{join, split_path, within};
use crate::base::text::{count, listed, quoted};
use crate::host::{Host, Ui, artifacts, files};
use crate::job::assignment::{Handover, Share, globs_of};
use crate::job::receipt::{GroupResult, Outcome};
use rustc_hash::FxHashSet;

/// How the names of a group's artifacts start. The attempt follows.
pub(super) fn artifact_prefix(call: &str, job: &str, group: u32) -> String {
    format!("ci-planner-files-{call}-{job}-{group}-")
}

/// Each pattern, and all that is in any folder that it matches. One such as `*.whl` means only files.
pub(super) fn with_contents(patterns: &[String]) -> Result<Globs> {
    let with_below = |pattern: &String| {
        let name = split_path(pattern).1;
        let may_be_folder = !(name.ends_with("**") || (name.contains('*') && name.contains('.')));
        [pattern.clone()].into_iter().chain(may_be_folder.then(|| format!("{pattern}/**")))
    };
    globs_of(&patterns.iter().flat_map(with_below).collect::<Vec<_>>())
}

/// A pattern that may match at any depth would otherwise take the files of dependencies too.
fn sweeps(globs: &Globs, folder: &str) -> Vec<Sweep> {
    let is_anywhere = |pattern: &str| pattern.contains("**/") && !pattern.contains("node_modules");
    let mut sweeps = searches(globs, folder, false);
    for sweep in &mut sweeps {
        if !globs.iter().any(|glob| !glob.subtracts && glob.root() == sweep.folder && is_anywhere(glob.pattern())) {
            sweep.passed_over = &[".git"];
        }
    }
    sweeps
}

/// The files and links that are there now, from the suite's folder.
pub(super) async fn matching(host: &Host, folder: &str, globs: &Globs) -> Vec<String> {
    let mut found = Vec::new();
    for sweep in sweeps(globs, folder) {
        let below = files::walk(host, &join(folder, &sweep.folder), sweep.depth, sweep.passed_over).await;
        let paths = below.iter().filter(|path| !path.ends_with('/')).map(|path| format!("{}{path}", sweep.folder));
        found.extend(paths.filter(|path| globs.matches(path) && !path.split('/').any(|part| part == ".git")));
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// Those of its `produces` that match none of the paths.
fn unmatched(share: &Share, paths: &[String]) -> Result<Vec<String>> {
    let mut lacking = Vec::new();
    for pattern in share.produces.iter().filter(|pattern| !pattern.starts_with('!')) {
        let own = with_contents(std::slice::from_ref(pattern))?;
        lacking.extend((!paths.iter().any(|path| own.matches(path))).then(|| pattern.clone()));
    }
    Ok(lacking)
}

/// What one group produces.
pub(super) struct Parcel {
    globs: Globs,
    bundle: Option<Bundle>,
    /// The files before its build began, or before the latest start of its tests.
    before: Stamps,
}

impl Parcel {
    pub async fn of(job: &JobRun, share: &Share) -> Result<Self> {
        let mut parcel = Self { globs: with_contents(&share.produces)?, bundle: None, before: Stamps::default() };
        if !share.produces.is_empty() {
            job.clear_other_variants(&share.suite).await?;
            (parcel.bundle, parcel.before) =
                (Some(Bundle::new(&job.host).await?), parcel.stamps(&job.host, share).await);
        }
        Ok(parcel)
    }

    async fn stamps(&self, host: &Host, share: &Share) -> Stamps {
        let folder = &share.command.working_directory;
        Stamps::take(host, folder, &sweeps(&self.globs, folder), &self.globs).await
    }

    /// Every start of tests writes the same names, so each file gets that of its `part`. Says whether one of the
    /// patterns got no file.
    pub async fn after_a_start(&mut self, host: &Host, share: &Share, part: &str) -> Result<bool> {
        if self.bundle.is_none() || !share.runs_tests() {
            return Ok(false);
        }
        let (folder, after) = (&share.command.working_directory, self.stamps(host, share).await);
        let written = after.written_since(&self.before);
        let lacks_files = !unmatched(share, &written)?.is_empty();
        let written = written.into_iter().filter(|path| self.globs.matches(path));
        let renamed: Vec<_> =
            written.map(|path| (join(folder, &path), join(folder, &part_name(&self.globs, &path, part)))).collect();
        self.before = after;
        if let Some(bundle) = &mut self.bundle {
            bundle.add(host, renamed).await?;
        }
        Ok(lacks_files)
    }

    /// Gives the patterns that match nothing.
    async fn gather_build(&self, host: &Host, share: &Share, bundle: &mut Bundle) -> Result<Vec<String>> {
        let (folder, mut lacking) = (&share.command.working_directory, Vec::new());
        let mut found = matching(host, folder, &self.globs).await;
        let (before, now): (FxHashSet<&String>, FxHashSet<&String>) =
            (self.before.paths().collect(), found.iter().collect());
        let deleted = self.before.paths().filter(|path| self.globs.matches(path) && !now.contains(path));
        bundle.deleted = deleted.map(|path| join(folder, path)).collect();
        bundle.added = found.iter().filter(|path| !before.contains(path)).map(|path| join(folder, path)).collect();
        if share.handover == Handover::Folders {
            // Other jobs build the other packages, and a job may have only those that build nothing.
            let written: FxHashSet<String> =
                self.stamps(host, share).await.written_since(&self.before).into_iter().collect();
            let is_own = |path: &String| share.units.iter().any(|unit| within(unit, path).is_some());
            found.retain(|path| written.contains(path) || is_own(path));
        } else {
            lacking = unmatched(share, &found)?;
        }
        bundle
            .add(host, found.iter().map(|path| (join(folder, path), join(folder, path))).collect())
            .await
            .map(|()| lacking)
    }

    /// A build that failed sends nothing. Tests that failed still send their reports.
    pub async fn send(mut self, job: &JobRun, index: usize, result: &GroupResult) -> Result<()> {
        let (host, share, has_passed) = (&job.host, &job.assignment.groups[index], result.outcome == Outcome::Passed);
        let Some(mut bundle) = self.bundle.take().filter(|_| (has_passed || share.runs_tests()) && !host.is_stopped())
        else {
            return Ok(());
        };
        let is_idle = result.hook.is_some() && result.cases == 0;
        let lacking = match share.runs_tests() {
            true if has_passed && !is_idle && bundle.entries.is_empty() => share.produces.clone(),
            true => Vec::new(),
            false => self.gather_build(host, share, &mut bundle).await?,
        };
        if !lacking.is_empty() {
            return Err(Error::input(format!("it wrote no file that matches {}", listed(lacking, 5)), ""));
        }
        bundle.is_narrowed = result.hook.as_ref().is_some_and(|hook| hook.is_narrowed);
        if job.assignment.receipt_expected && artifacts::has_service(host) {
            let prefix = artifact_prefix(&job.assignment.call, &job.assignment.job, index as u32)
                + &format!("{}-", host.attempt());
            artifacts::upload_folder(host, &prefix, &bundle.folder, bundle.close(host).await?, bundle.bytes).await?;
            Ui(host).log(&format!("Sent {} of {} on.", count(bundle.entries.len(), "file"), quoted(&share.suite)));
        }
        job.bundles.borrow_mut().push((share.suite.clone(), bundle));
        Ok(())
    }
}

//! `produces` and `needs`: gathers what a group makes, sends it on, and brings it to the groups that need it.

use super::bundle::{Bundle, Entry};
use super::driver::JobRun;
use super::kept::{Sweep, is_coverage, last_part_needs_a_name, part_name, searches};
use super::stamps::Stamps;
use crate::base::diagnostic::{Error, Result};
use crate::base::glob::Globs;
use crate::base::paths::join;
use crate::base::text::{count, listed, quoted};
use crate::host::artifacts::{self, Uploaded};
use crate::host::files::{self, Links};
use crate::host::need::WriteMode;
use crate::host::{Host, Ui};
use crate::job::assignment::{Handover, Share, Supply, globs_of};
use crate::job::receipt::{GroupResult, Outcome};
use rustc_hash::FxHashSet;

/// Coverage and reports in these formats name files by their whole paths.
const NAMING_PATHS: [&str; 3] = [".json", ".info", ".xml"];

/// How the names of a group's artifacts start. The attempt follows.
fn artifact_prefix(call: &str, job: &str, group: u32) -> String {
    format!("ci-planner-files-{call}-{job}-{group}-")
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
async fn matching(host: &Host, folder: &str, globs: &Globs) -> Vec<String> {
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

/// What one group produces.
pub(super) struct Parcel {
    globs: Globs,
    bundle: Option<Bundle>,
    before: Stamps,
}

impl Parcel {
    pub async fn of(host: &Host, share: &Share) -> Result<Self> {
        let bundle = if share.produces.is_empty() { None } else { Some(Bundle::new(host).await?) };
        Ok(Self { globs: globs_of(&share.produces)?.with_folders(), bundle, before: Stamps::default() })
    }

    async fn stamps(&self, host: &Host, share: &Share) -> Stamps {
        let folder = &share.command.working_directory;
        Stamps::take(host, folder, &sweeps(&self.globs, folder), &self.globs).await
    }

    pub async fn before_a_start(&mut self, host: &Host, share: &Share) {
        if self.bundle.is_some() && share.runs_tests() {
            self.before = self.stamps(host, share).await;
        }
    }

    /// Every start of tests writes the same names, so each file gets that of its `part`.
    pub async fn after_a_start(&mut self, host: &Host, share: &Share, part: &str) -> Result<()> {
        if self.bundle.is_none() || !share.runs_tests() {
            return Ok(());
        }
        let (folder, mut written) =
            (&share.command.working_directory, self.stamps(host, share).await.written_since(&self.before));
        written.retain(|path| self.globs.matches(path));
        let renamed = written
            .iter()
            .map(|path| (join(folder, path), join(folder, &part_name(&self.globs, path, part))))
            .collect();
        match &mut self.bundle {
            Some(bundle) => bundle.add(host, renamed).await,
            None => Ok(()),
        }
    }

    /// A build that failed sends nothing. Tests that failed still send their reports.
    pub async fn send(self, job: &JobRun, index: usize, result: &GroupResult) -> Result<()> {
        let (host, share, has_passed) = (&job.host, &job.assignment.groups[index], result.outcome == Outcome::Passed);
        let Some(mut bundle) = self.bundle.filter(|_| (has_passed || share.runs_tests()) && !host.is_stopped()) else {
            return Ok(());
        };
        let (folder, mut lacking) = (&share.command.working_directory, Vec::new());
        if share.runs_tests() {
            let is_idle = result.hook.is_some() && result.cases == 0;
            lacking
                .extend(share.produces.iter().filter(|_| has_passed && !is_idle && bundle.entries.is_empty()).cloned());
        } else {
            let found = matching(host, folder, &self.globs).await;
            // A job may have only those packages of a script that build nothing.
            for glob in
                globs_of(&share.produces)?.iter().filter(|glob| !glob.subtracts && share.handover != Handover::Folders)
            {
                let own = Globs::new(glob.as_path_rule());
                lacking.extend((!found.iter().any(|path| own.matches(path))).then(|| glob.pattern().to_owned()));
            }
            bundle.add(host, found.iter().map(|path| (join(folder, path), join(folder, path))).collect()).await?;
        }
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
        job.produced.borrow_mut().push((share.suite.clone(), bundle));
        Ok(())
    }
}

/// What a group was given.
#[derive(Default)]
pub(super) struct Delivery {
    /// The suites of which only some tests ran, if coverage came.
    pub partial: Vec<String>,
    /// Parts that were put beside the files of this job's own groups, and that must not meet a later run.
    lent: Vec<String>,
}

impl Delivery {
    pub async fn to(job: &JobRun, share: &Share) -> Result<Self> {
        let (mut delivery, mut has_coverage) = (Self::default(), false);
        for supply in &share.supplies {
            let failed = |error: Error| {
                Error::environment(
                    format!("the files of {} did not arrive: {}", quoted(&supply.suite), error.headline()),
                    "",
                )
            };
            let bundles = delivery.bring(job, supply).await.map_err(failed)?;
            has_coverage |= supply.runs_tests
                && bundles.iter().flat_map(|bundle| &bundle.entries).any(|entry| is_coverage(&entry.path));
            let is_partial =
                supply.runs_tests && (supply.is_partial || bundles.iter().any(|bundle| bundle.is_narrowed));
            delivery.partial.extend(is_partial.then(|| supply.suite.clone()));
        }
        delivery.partial.retain(|_| has_coverage);
        Ok(delivery)
    }

    async fn bring(&mut self, job: &JobRun, supply: &Supply) -> Result<Vec<Bundle>> {
        let (host, assignment) = (&job.host, &job.assignment);
        let is_local = assignment.groups.iter().any(|share| share.suite == supply.suite);
        let bundles = match () {
            () if supply.senders.is_empty() && supply.runs_tests => return Ok(Vec::new()),
            () if is_local => self.lend(job, supply).await?,
            () if assignment.receipt_expected && artifacts::has_service(host) => download(job, supply).await?,
            () if !matching(host, &supply.folder, &globs_of(&supply.globs)?.with_folders()).await.is_empty() => {
                return Ok(Vec::new());
            }
            () => {
                return Err(Error::environment(
                    "they are not in the checkout, and there is no artifact service to bring them",
                    "",
                ));
            }
        };
        let is_empty = bundles.iter().all(|bundle| bundle.entries.is_empty() && !bundle.is_narrowed);
        if is_empty && !(supply.runs_tests && supply.is_partial) {
            return Err(Error::environment(format!("it wrote no file that matches {}", listed(&supply.globs, 5)), ""));
        }
        Ok(bundles)
    }

    /// The files of this job's own groups are in place, but for those that a later start replaced.
    async fn lend(&mut self, job: &JobRun, supply: &Supply) -> Result<Vec<Bundle>> {
        let produced = job.produced.borrow().clone();
        let bundles: Vec<Bundle> = produced.into_iter().filter(|own| own.0 == supply.suite).map(|own| own.1).collect();
        if bundles.is_empty() {
            return Err(Error::environment("it did not pass", ""));
        }
        for bundle in bundles.iter().filter(|_| supply.runs_tests) {
            let written: Vec<String> =
                bundle.entries.iter().map(|entry| entry.written_as.clone().unwrap_or_default()).collect();
            let now = files::digests(&job.host, written.clone(), None).await;
            let is_in_place = |((entry, path), digest): &((&Entry, &String), Option<String>)| {
                digest.as_ref() == Some(&entry.digest) && !last_part_needs_a_name(path)
            };
            let replaced = bundle.entries.iter().zip(&written).zip(now).filter(|found| !is_in_place(found));
            let wanted: FxHashSet<&str> = replaced.map(|((entry, _), _)| entry.path.as_str()).collect();
            bundle.unpack(&job.host, |entry| wanted.contains(entry.path.as_str())).await?;
            self.lent.extend(wanted.into_iter().map(str::to_owned));
        }
        Ok(bundles)
    }

    pub async fn take_back(&self, host: &Host) -> Result<()> {
        for path in &self.lent {
            files::remove(host, path).await?;
        }
        Ok(())
    }
}

/// Of each job that ran the suite, what its latest attempt sent.
async fn download(job: &JobRun, supply: &Supply) -> Result<Vec<Bundle>> {
    let (host, listed) = (&job.host, artifacts::list(&job.host).await?);
    let latest = |(sender, group): &(String, u32)| {
        let prefix = artifact_prefix(&job.assignment.call, sender, *group);
        let attempt = |artifact: &Uploaded| artifact.name.strip_prefix(&prefix)?.split('-').next()?.parse::<u32>().ok();
        let why = "sent none. If it passed, they have expired, or this lane's job does not wait for its own";
        let found =
            listed.iter().filter(|artifact| attempt(artifact).is_some()).max_by_key(|artifact| attempt(artifact));
        found.cloned().ok_or_else(|| Error::environment(format!("job {} {why}", quoted(sender)), ""))
    };
    let wanted = supply.senders.iter().map(latest).collect::<Result<Vec<_>>>()?;
    let mut bundles = Vec::new();
    for folder in artifacts::download_folders(host, &wanted).await? {
        bundles.push(Bundle::open(host, &folder).await?);
    }
    for bundle in &bundles {
        bundle.unpack(host, |_| true).await?;
        if supply.runs_tests {
            move_paths(host, bundle).await?;
        }
    }
    let all = bundles.iter().map(|bundle| bundle.entries.len()).sum();
    Ui(host).log(&format!("Got {} of {}.", count(all, "file"), quoted(&supply.suite)));
    Ok(bundles)
}

/// Parts from checkouts at different paths would not add up, as each would seem to be about other files.
async fn move_paths(host: &Host, bundle: &Bundle) -> Result<()> {
    let (there, here) = (format!("{}/", bundle.root), format!("{}/", host.with_slashes(&host.folder())));
    let names_paths = |entry: &&Entry| there != here && NAMING_PATHS.iter().any(|ending| entry.path.ends_with(ending));
    let paths: Vec<String> = bundle.entries.iter().filter(names_paths).map(|entry| entry.path.clone()).collect();
    for (path, stat) in paths.iter().zip(files::stats(host, paths.clone(), Links::Keep).await) {
        if stat.is_some_and(|stat| stat.link.is_none()) {
            files::write(host, path, files::read(host, path).await?.text.replace(&there, &here), WriteMode::Replace)
                .await?;
        }
    }
    Ok(())
}

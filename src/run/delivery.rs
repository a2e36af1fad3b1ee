//! `needs`: brings other suites' files to a group, from artifacts or from the job's own groups.

use super::bundle::{self, Bundle, Entry};
use super::driver::JobRun;
use super::kept::{is_coverage, is_part_of};
use super::parcel::{artifact_prefix, matching, with_contents};
use crate::base::diagnostic::{Error, Result};
use crate::base::paths::{join, split_path};
use crate::base::text::{count, listed, quoted};
use crate::host::artifacts::{self, Uploaded};
use crate::host::files::{self, Links};
use crate::host::need::WriteMode;
use crate::host::{Host, Ui};
use crate::job::assignment::{Share, Supply};
use crate::job::receipt::{GroupResult, Outcome};
use indexmap::IndexSet;

/// Coverage and reports in these formats name files by their whole paths.
const NAMING_PATHS: [&str; 3] = [".json", ".info", ".xml"];

/// From here on an exit code says that a program could not start, or was killed.
const FIRST_CODE_OF_THE_SHELL: u32 = 126;

fn are_other_variants(one: &str, other: &str) -> bool {
    one != other && one.contains('/') && split_path(one).0 == split_path(other).0
}

impl JobRun {
    /// Variants build the same paths. What another has added to the checkout must not pass for this one's.
    pub(super) async fn clear_other_variants(&self, suite: &str) -> Result<bool> {
        let others: Vec<Bundle> = self
            .bundles
            .borrow()
            .iter()
            .filter(|own| are_other_variants(suite, &own.0))
            .map(|own| own.1.clone())
            .collect();
        for bundle in &others {
            bundle::remove(&self.host, &bundle.added).await?;
        }
        Ok(!others.is_empty())
    }
}

/// What a group was given.
#[derive(Default)]
pub(super) struct Delivery {
    /// The suites of which not all tests ran, if coverage came.
    partial: Vec<String>,
    /// The parts of this job's own groups, which stand in for the files that they wrote until the group is over.
    lent: Vec<Bundle>,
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
            () if !matching(host, &supply.folder, &with_contents(&supply.globs)?).await.is_empty() => {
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

    /// The checkout then looks as a later job's would.
    async fn lend(&mut self, job: &JobRun, supply: &Supply) -> Result<Vec<Bundle>> {
        let bundles: Vec<Bundle> =
            job.bundles.borrow().iter().filter(|own| own.0 == supply.suite).map(|own| own.1.clone()).collect();
        if bundles.is_empty() {
            return Err(Error::environment("it did not pass", ""));
        }
        if supply.runs_tests {
            let entries = bundles.iter().flat_map(|bundle| &bundle.entries);
            for written in entries.filter_map(|entry| entry.written_as.as_deref()).collect::<IndexSet<_>>() {
                // Earlier runs may have left parts too.
                let (folder, name) = split_path(written);
                let beside = files::walk(&job.host, folder, 0, &[]).await;
                let is_known = |path: &String| {
                    self.lent.iter().flat_map(|bundle| &bundle.entries).any(|entry| entry.path == *path)
                };
                let stale = beside
                    .iter()
                    .filter(|other| *other == name || is_part_of(other, name))
                    .map(|other| join(folder, other));
                bundle::remove(&job.host, &stale.filter(|path| !is_known(path)).collect::<Vec<_>>()).await?;
            }
            self.lent.extend(bundles.iter().cloned());
        }
        if supply.runs_tests || job.clear_other_variants(&supply.suite).await? {
            for bundle in &bundles {
                bundle.unpack(&job.host).await?;
            }
        }
        Ok(bundles)
    }

    /// Coverage that selection has cut short fails no threshold. A command that could not start is another matter.
    pub fn waive_threshold(&self, share: &Share, result: &mut GroupResult) {
        if self.partial.is_empty() || share.runs_tests() {
            return;
        }
        let why =
            format!("not all the tests of {} ran, so its coverage is held to no threshold", listed(&self.partial, 3));
        let is_verdict = |problem: &String| {
            (1..FIRST_CODE_OF_THE_SHELL).any(|code| problem.ends_with(&format!(" exit code {code}")))
        };
        if result.outcome == Outcome::Failed && result.problems.iter().all(is_verdict) {
            let problems = std::mem::take(&mut result.problems).join("; ");
            result.warnings.push(format!("{problems}, which does not block: {why}"));
            result.outcome = Outcome::Passed;
        } else {
            result.warnings.push(why);
        }
    }

    /// No part is left to meet a later run, and each file is again as the last start wrote it.
    pub async fn take_back(&self, host: &Host) -> Result<()> {
        for bundle in self.lent.iter().rev() {
            bundle::remove(host, &bundle.entries.iter().map(|entry| entry.path.clone()).collect::<Vec<_>>()).await?;
            bundle.put_back_as_written(host).await?;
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
    job.clear_other_variants(&supply.suite).await?;
    for bundle in &mut bundles {
        bundle.unpack(host).await?;
        if supply.runs_tests {
            move_paths(host, bundle).await?;
        } else {
            bundle.added = bundle.entries.iter().map(|entry| entry.path.clone()).collect();
            job.bundles.borrow_mut().push((supply.suite.clone(), bundle.clone()));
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

//! What a re-run keeps of the attempt before it.

use super::kept::{Sweep, is_coverage, searches};
use super::mending::may_leave_out;
use super::parcel::with_contents;
use crate::base::glob::Globs;
use crate::base::measure::Time;
use crate::base::paths::{join, resolve, within};
use crate::host::git::Git;
use crate::host::{Host, Ui, artifacts, files};
use crate::job::assignment::{Assignment, Share};
use crate::job::incident::{Fate, Incident};
use crate::job::receipt::{GroupResult, Outcome, Receipt, UnitResult, artifact_parts};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

/// This job's latest receipt, if it is about the same work. Any trouble in getting it only means that more runs.
pub async fn earlier_receipt(host: &Host, assignment: &Assignment, commit: &str) -> Option<Receipt> {
    if host.attempt() == 1 || !assignment.receipt_expected || !artifacts::has_service(host) {
        return None;
    }
    let fetched = async {
        let listed = artifacts::list(host).await?;
        let attempt = |name: &str| {
            let (call, job, attempt) = artifact_parts(name)?;
            Some(attempt)
                .filter(|&attempt| (call, job) == (&assignment.call, &assignment.job) && attempt < host.attempt())
        };
        match listed
            .iter()
            .filter(|artifact| attempt(&artifact.name).is_some())
            .max_by_key(|artifact| attempt(&artifact.name))
        {
            Some(latest) => artifacts::download(host, std::slice::from_ref(latest), None).await.map(|got| got.sources),
            None => Ok(Vec::new()),
        }
    };
    let say = |why: &str| {
        Ui(host).log(&format!("Everything runs again, as the last attempt's receipt is not at hand: {why}"))
    };
    let source = fetched.await.map_err(|error| say(error.headline())).ok()?.pop()?;
    let receipt = Receipt::read(&source).map_err(|why| say(&why)).ok()?;
    let is_same = |(group, share): (&GroupResult, &Share)| {
        (&group.suite, &group.fingerprint, group.planned()) == (&share.suite, &share.fingerprint, share.units.len())
    };
    let is_about_this = (&receipt.plan, &receipt.job) == (&assignment.call, &assignment.job)
        && receipt.commit == commit
        && receipt.groups.len() == assignment.groups.len()
        && receipt.groups.iter().zip(&assignment.groups).all(is_same);
    is_about_this.then_some(receipt)
}

/// A job that passed is re-run for a later step's sake, or to see it run again. Either way it must do all its work.
pub(super) fn forget_what_must_run(receipt: &mut Receipt) {
    if receipt.left_coverage || receipt.groups.iter().all(|group| group.outcome == Outcome::Passed) {
        for group in &mut receipt.groups {
            group.units.iter_mut().for_each(|unit| unit.passes = 0);
            if group.outcome == Outcome::Passed {
                group.outcome = Outcome::NotRun;
            }
        }
    }
}

/// The files that a group needs may be others now.
pub(super) fn passed_group(share: &Share, earlier: &GroupResult) -> Option<GroupResult> {
    let mut carried = (earlier.outcome == Outcome::Passed && share.supplies.is_empty()).then(|| earlier.clone())?;
    (carried.is_carried, carried.repeated, carried.seconds, carried.transfer) =
        (true, earlier.spent(), Time::ZERO, Time::ZERO);
    forget_times(&mut carried);
    Some(carried)
}

/// What a group produces must come from all its units.
pub(super) fn passed_units(share: &Share, earlier: &GroupResult) -> IndexMap<String, UnitResult> {
    let may_carry = may_leave_out(share) && share.produces.is_empty() && share.supplies.is_empty();
    let passed = earlier.units.iter().filter(|unit| may_carry && unit.passes > 0 && !unit.failed);
    passed.map(|unit| (unit.name.clone(), unit.clone())).collect()
}

pub(super) fn forget_times(group: &mut GroupResult) {
    group.invocations = 0;
    group.units.iter_mut().for_each(|unit| (unit.seconds, unit.loading) = (None, None));
}

/// What failed on this commit before, and has passed now, is flaky.
pub(super) fn name_flakes(share: &Share, earlier: Option<&GroupResult>, result: &mut GroupResult) {
    let failed = earlier.map(GroupResult::own_failures).unwrap_or_default();
    let wasted = Time(result.spent().0 / failed.len().max(1) as u64);
    let ran: FxHashSet<&str> = result.units.iter().map(|unit| unit.name.as_str()).collect();
    let has_passed = |suspect: &&Incident| {
        result.outcome == Outcome::Passed
            && share.supplies.is_empty()
            && (suspect.unit.is_empty() || ran.contains(suspect.unit.as_str()))
    };
    let flaky = |suspect: &Incident| Incident { fate: Fate::Flaky, wasted: suspect.wasted + wasted, ..suspect.clone() };
    let excused =
        earlier.iter().flat_map(|earlier| &earlier.incidents).filter(|incident| incident.fate != Fate::Failed);
    let found: Vec<Incident> =
        failed.iter().chain(&share.suspects).filter(has_passed).map(flaky).chain(excused.cloned()).collect();
    for incident in found {
        if !result.incidents.iter().any(|known| known.is_about(&incident)) {
            result.incidents.push(incident);
        }
    }
}

/// Whether the checkout holds coverage that git does not track, and that no group sends on.
pub async fn has_left_coverage(git: &Git, assignment: &Assignment) -> bool {
    let sweeps: Vec<Sweep> = searches(&Globs::default(), "", true);
    let mut found = Vec::new();
    for sweep in sweeps {
        found.extend(files::walk(&git.host, &sweep.folder, sweep.depth, sweep.passed_over).await);
    }
    let sent: Vec<(String, Globs)> = (assignment.groups.iter())
        .filter_map(|share| Some((resolve("", &share.command.working_directory), with_contents(&share.produces).ok()?)))
        .collect();
    let is_sent = |path: &str| {
        // The files of earlier starts have been put back under other names.
        path.contains(&format!("{}-part", assignment.job)) && sent.iter().any(|(_, globs)| !globs.is_empty())
            || sent
                .iter()
                .any(|(folder, globs)| within(&join(folder, ""), path).is_some_and(|path| globs.matches(path)))
    };
    found.retain(|path| !path.ends_with('/') && is_coverage(path) && !is_sent(path));
    if found.is_empty() {
        return false;
    }
    let tracked = git.run(&["ls-files", "-z"]).await.unwrap_or_default();
    let tracked: FxHashSet<&str> = tracked.split('\0').collect();
    found.iter().any(|path| !tracked.contains(path.as_str()))
}

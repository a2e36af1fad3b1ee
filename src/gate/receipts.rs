//! Each planned job beside the receipt that counts for it.

use crate::base::measure::Time;
use crate::base::order::Order;
use crate::base::text::{listed, quoted};
use crate::job::manifest::{Manifest, PlannedJob};
use crate::job::receipt::{Outcome, Receipt};
use crate::run::failure;
use rustc_hash::FxHashSet;

/// A receipt, and its place among the sources.
pub(super) type Numbered = (usize, Receipt);

pub(super) struct JobAccount<'a> {
    pub manifest: &'a Manifest,
    pub job: &'a PlannedJob,
    pub found: Option<&'a Numbered>,
}

pub(super) fn accounts<'a>(manifest: &'a Manifest, receipts: &'a [Numbered]) -> Vec<JobAccount<'a>> {
    let account = |job: &'a PlannedJob| {
        let own = receipts.iter().filter(|(_, receipt)| receipt.plan == manifest.call && receipt.job == job.id);
        // Of two receipts for one attempt, the worse counts.
        JobAccount { manifest, job, found: own.max_by_key(|(_, receipt)| (receipt.attempt, !receipt.passed())) }
    };
    manifest.jobs.iter().map(account).collect()
}

impl<'a> JobAccount<'a> {
    pub fn suites(&self) -> impl Iterator<Item = &'a str> {
        self.job.groups.iter().map(|&(suite, _)| self.manifest.suite(suite))
    }

    /// Why a receipt for this plan and job still says nothing about the planned work.
    fn objection(&self, receipt: &Receipt) -> Option<String> {
        let planned = self.job.groups.iter().map(|&(suite, units)| (self.manifest.suite(suite), units as usize));
        match &self.manifest.commit {
            Some(commit) if *commit != receipt.commit => {
                Some(format!("ran on commit {}, not on {}", quoted(&receipt.commit), quoted(commit)))
            }
            _ if planned.eq(receipt.groups.iter().map(|group| (group.suite.as_str(), group.planned()))) => None,
            _ => Some("left a receipt for other work than was planned".into()),
        }
    }

    /// Its receipt, if that is about the planned work.
    pub fn receipt(&self) -> Option<&'a Receipt> {
        self.found.map(|(_, receipt)| receipt).filter(|receipt| self.objection(receipt).is_none())
    }

    /// Whether its row may well have ended badly for advisory work alone: it was stopped there, or left no word.
    pub fn has_advisory_mishap(&self) -> bool {
        let was_stopped = |receipt: &Receipt| {
            let mut setups = receipt.setups.iter().map(|setup| setup.outcome);
            let mut groups = receipt.groups.iter().map(|group| group.outcome);
            receipt.passed() && (setups.any(|end| end == Outcome::CutOff) || groups.any(|end| end == Outcome::CutOff))
        };
        self.receipt().map_or(self.job.advisory, was_stopped)
    }

    pub fn passed(&self) -> bool {
        self.receipt().is_some_and(Receipt::passed)
    }

    /// What went wrong in its advisory groups, or in the others.
    pub fn group_failures(&self, advisory: bool) -> Vec<String> {
        if advisory && self.job.advisory && self.receipt().is_none() {
            return vec![format!("Job {} left no receipt for {}.", quoted(&self.job.id), listed(self.suites(), 5))];
        }
        let groups = self.receipt().into_iter().flat_map(|receipt| &receipt.groups);
        let mut groups: Vec<_> = groups.filter(|group| group.advisory == advisory).collect();
        // Groups that a signal stopped, or that never started, only matter if none failed.
        if groups.iter().any(|group| !group.problems.is_empty()) {
            groups.retain(|group| !group.problems.is_empty());
        }
        let sentences = groups.into_iter().filter_map(failure);
        sentences.map(|sentence| format!("In job {}, {sentence}", quoted(&self.job.id))).collect()
    }
}

/// The earliest failure comes first, and jobs that were only stopped or never heard of come last. `remedy` is for those.
pub(super) fn failures(accounts: &[JobAccount], remedy: &str) -> Vec<String> {
    let accounts: Vec<&JobAccount> = accounts.iter().filter(|account| !account.job.advisory).collect();
    let failed_at =
        |account: &JobAccount| account.receipt().and_then(|receipt| receipt.failed_at).unwrap_or(Time(u64::MAX));
    let mut order: Vec<(u64, usize)> = accounts.iter().map(|account| failed_at(account).0).zip(0..).collect();
    order.order_by(Ord::cmp);
    let mut failures: Vec<String> =
        order.iter().flat_map(|&(_, index)| accounts[index].group_failures(false)).collect();
    for account in &accounts {
        let objection = account.found.and_then(|(_, receipt)| account.objection(receipt));
        failures.extend(objection.map(|objection| format!("Job {} {objection}.", quoted(&account.job.id))));
    }
    let silent: Vec<&JobAccount> = accounts.into_iter().filter(|account| account.found.is_none()).collect();
    if !silent.is_empty() {
        let mut seen = FxHashSet::default();
        let suites = listed(silent.iter().flat_map(|account| account.suites()).filter(|&suite| seen.insert(suite)), 5);
        failures.push(format!(
            "No receipt came from {}, with work of {suites}. {remedy}",
            listed(silent.iter().map(|account| &account.job.id), 10)
        ));
    }
    failures
}

pub(super) fn proven(manifest: &Manifest, accounts: &[JobAccount]) -> Vec<String> {
    let passed = |suite: &&String| {
        let passed_in = |receipt: &Receipt| {
            receipt.groups.iter().all(|group| group.suite != **suite || group.outcome == Outcome::Passed)
        };
        let mut its_jobs = accounts.iter().filter(|account| account.suites().any(|name| name == *suite));
        its_jobs.all(|account| account.receipt().is_some_and(passed_in))
    };
    manifest.suites.iter().filter(passed).cloned().collect()
}

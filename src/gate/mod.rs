//! The one required check: it passes only if everything planned passed, for this plan and this commit.

mod contract;
mod needs;
mod receipts;
mod summary;
mod verdict;

pub use verdict::{PlanVerdict, Verdict};

use crate::base::diagnostic::{Result, Source};
use crate::base::text::{Document, quoted};
use crate::github::Event;
use crate::job::assignment::plan_artifact;
use crate::job::manifest::Manifest;
use crate::job::receipt::{Receipt, artifact_parts, later_failure_artifact, latest_artifacts};
use crate::select::{proof_artifact, proof_text};
use needs::Needed;
use receipts::JobAccount;

use serde_json::Value;

/// A call's name starts with its plan's.
const PLAN_ID_LENGTH: usize = 16;

/// What reached the gate from the run's other jobs.
#[derive(Clone, Debug, Default)]
pub struct Arrivals {
    pub receipts: Vec<Source>,
    /// The names of all the run's artifacts.
    pub artifacts: Vec<String>,
    /// The text of the artifact that `watch` left, if it cancelled this attempt.
    pub cancellation: Option<String>,
    /// Why receipts that may well exist are not here.
    pub trouble: Option<String>,
    pub attempt: u32,
}

pub struct Gate {
    jobs: Vec<Needed>,
    pub manifests: Vec<Manifest>,
    may_skip: Vec<String>,
}

/// The artifact that `watch` leaves before it cancels a run.
pub fn cancellation_artifact(attempt: u32) -> String {
    format!("ci-planner-cancelled-{attempt}")
}

/// Whether another call made the same plan in this run. The two differ in what the workflow gives them, so what passed
/// in one proves nothing for the other.
fn has_twin(manifest: &Manifest, arrivals: &Arrivals) -> bool {
    let own = plan_artifact(&manifest.call);
    let shared = plan_artifact(manifest.call.get(..PLAN_ID_LENGTH).unwrap_or(&manifest.call));
    arrivals.artifacts.iter().any(|name| name.starts_with(shared.trim_end_matches('-')) && !name.starts_with(&own))
}

impl Gate {
    /// `needs` is the workflow's `toJSON(needs)`. The jobs in `may_skip` have conditions of their own.
    pub fn new(needs: &str, may_skip: &[String]) -> Result<Self> {
        let (jobs, manifests) = needs::read(needs)?;
        let ids = may_skip.iter().flat_map(|ids| ids.split([',', ' '])).filter(|id| !id.is_empty());
        Ok(Self { jobs, manifests, may_skip: ids.map(str::to_owned).collect() })
    }

    pub fn expects_receipts(&self) -> bool {
        self.manifests.iter().any(|plan| plan.receipts && !plan.jobs.is_empty())
    }

    /// Of the run's artifacts, oldest first, the places of the receipts to fetch.
    pub fn wanted(&self, names: &[String]) -> Vec<usize> {
        let is_ours = |(plan, ..): (&str, &str, u32)| self.manifests.iter().any(|manifest| manifest.call == plan);
        latest_artifacts(names)
            .into_iter()
            .filter(|&index| artifact_parts(&names[index]).is_some_and(is_ours))
            .collect()
    }

    /// The name and text of the artifact that lets later runs reuse what passed here, even in a failed run.
    pub fn proof(&self, verdict: &Verdict, arrivals: &Arrivals, event: &Event) -> Option<(String, String)> {
        let (tree, _) = self.manifests.iter().find_map(|manifest| manifest.proofs.as_ref())?;
        let mut keys = Vec::new();
        for (manifest, plan) in self.manifests.iter().zip(&verdict.plans).filter(|(plan, _)| !has_twin(plan, arrivals))
        {
            let proofs = manifest.proofs.iter().filter(|(own, _)| own == tree).flat_map(|(_, proofs)| proofs);
            keys.extend(
                manifest
                    .suites
                    .iter()
                    .zip(proofs)
                    .filter(|(suite, _)| plan.proven.contains(suite))
                    .filter_map(|(_, key)| key.as_deref()),
            );
        }
        let has_news = !keys.is_empty() || !verdict.passed;
        (has_news && !event.is_from_fork()).then(|| (proof_artifact(tree), proof_text(&keys, !verdict.passed)))
    }

    fn is_advisory_receipt(&self, name: &str) -> bool {
        let Some((call, id, _)) = artifact_parts(name) else { return false };
        let jobs = self.manifests.iter().filter(|plan| plan.call == call).flat_map(|plan| &plan.jobs);
        jobs.into_iter().any(|job| job.id == id && job.advisory)
    }

    pub fn judge(&self, arrivals: &Arrivals) -> (Verdict, Document) {
        let (mut found, mut unreadable) = (Vec::new(), Vec::new());
        for (index, source) in arrivals.receipts.iter().enumerate() {
            match Receipt::read(source) {
                Ok(receipt) => found.push((index, receipt)),
                Err(_) if self.is_advisory_receipt(&source.path) => {}
                Err(why) => unreadable.push(why),
            }
        }
        let cause = arrivals.cancellation.as_ref().map(|text| serde_json::from_str::<Value>(text).unwrap_or_default());
        let mut failures = Vec::from_iter(cause.as_ref().map(|cause| match cause["job"].as_str() {
            Some(job) => format!("The run was cancelled because job {} failed.", quoted(job)),
            None => "The run was cancelled because a job failed.".to_owned(),
        }));
        let (mut plans, mut all, mut breaches) = (Vec::new(), Vec::new(), Vec::new());
        for manifest in &self.manifests {
            let accounts = receipts::accounts(manifest, &found);
            let counted = accounts.iter().filter(|account| account.receipt().is_some());
            let breached = contract::breaches(&accounts);
            let mut proven = receipts::proven(manifest, &accounts);
            proven.retain(|suite| breached.iter().all(|breach| breach.suite != *suite));
            plans.push(PlanVerdict {
                id: manifest.call.clone(),
                commit: manifest.commit.clone(),
                config: manifest.project.config.clone(),
                complete: accounts.iter().all(JobAccount::passed) && breached.iter().all(|breach| breach.advisory),
                proven,
                receipts: counted.filter_map(|account| Some(account.found?.0)).collect(),
            });
            breaches.extend(breached);
            all.extend(accounts.into_iter().filter(|account| manifest.receipts || account.found.is_some()));
        }
        let failed_later = |account: &JobAccount| {
            let name = |receipt: &Receipt| later_failure_artifact(&receipt.plan, &receipt.job, receipt.attempt);
            account.receipt().is_some_and(|receipt| arrivals.artifacts.contains(&name(receipt)))
        };
        let excused = needs::excused(&self.jobs, &self.manifests, &all, failed_later);
        let by_results = needs::failures(&self.jobs, &self.manifests, &self.may_skip, &excused);
        let remedy = match &arrivals.trouble {
            Some(trouble) => format!("{trouble}. Re-run the gate."),
            None if arrivals.attempt > 1 && by_results.is_empty() => {
                "The receipts of earlier attempts may have expired. Re-run all jobs.".to_owned()
            }
            None => "Each job must reach its `run` step, or its `receipt` step.".to_owned(),
        };
        let by_receipts = receipts::failures(&all, &remedy);
        // Where no job left word, the workflow's own results are nearer the cause.
        let heard = all.iter().any(|account| account.found.is_some());
        failures.extend(if heard { [by_receipts, by_results] } else { [by_results, by_receipts] }.concat());
        failures.extend(unreadable);
        let breached = |advisory| {
            breaches.iter().filter(move |breach| breach.advisory == advisory).map(|breach| breach.sentence.clone())
        };
        failures.extend(breached(false));
        // With its suites skipped, a step or a job that failed would not run again, and the next run would pass.
        if !failures.is_empty() && !needs::only_suites_failed(&self.jobs, &self.manifests, &all, failed_later) {
            plans.iter_mut().for_each(|plan| plan.proven.clear());
        }
        let mut advisories: Vec<String> = all.iter().flat_map(|account| account.group_failures(true)).collect();
        advisories.extend(breached(true));
        let spoilt = all.iter().filter(|account| account.job.advisory && failed_later(account));
        advisories.extend(spoilt.map(|account| format!("In job {}, a later step failed.", quoted(&account.job.id))));
        let verdict = Verdict { passed: failures.is_empty(), failures, advisories, plans };
        let link = cause.as_ref().and_then(|cause| cause["url"].as_str());
        let page = summary::page(&verdict, &self.manifests, &all, link);
        (verdict, page)
    }
}

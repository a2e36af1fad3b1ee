//! The one required check: it passes only if everything planned passed, for this plan and this commit.

mod needs;
mod receipts;
mod summary;

use crate::base::diagnostic::{Result, Source};
use crate::base::text::{Document, quoted};
use crate::github::Event;
use crate::job::manifest::Manifest;
use crate::job::receipt::{Receipt, artifact_parts, latest_artifacts};
use crate::select::{proof_artifact, proof_text};
use needs::Needed;
use receipts::Account;
use serde::Serialize;
use serde_json::Value;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Verdict {
    pub passed: bool,
    /// Why it did not pass, the first cause first.
    pub failures: Vec<String>,
    /// What failed in advisory suites.
    pub advisories: Vec<String>,
    /// One for each plan job that the gate needs.
    pub plans: Vec<PlanVerdict>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct PlanVerdict {
    pub id: String,
    pub commit: Option<String>,
    pub config: String,
    /// Whether every planned job has a passing receipt.
    pub complete: bool,
    /// The suites that receipts show to have passed with all that was planned of them.
    pub proven: Vec<String>,
    /// The places, among those given, of the receipts that count.
    pub receipts: Vec<usize>,
}

pub struct Gate {
    jobs: Vec<Needed>,
    manifests: Vec<Manifest>,
    may_skip: Vec<String>,
}

/// The artifact that `watch` leaves before it cancels a run.
pub fn cancellation_artifact(attempt: u32) -> String {
    format!("ci-planner-cancelled-{attempt}")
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
        let is_ours = |(plan, ..): (&str, &str, u32)| self.manifests.iter().any(|manifest| manifest.plan == plan);
        latest_artifacts(names)
            .into_iter()
            .filter(|&index| artifact_parts(&names[index]).is_some_and(is_ours))
            .collect()
    }

    /// The name and text of the artifact that lets later runs reuse what passed here, even in a failed run.
    pub fn proof(&self, verdict: &Verdict, event: &Event) -> Option<(String, String)> {
        let (tree, _) = self.manifests.iter().find_map(|manifest| manifest.proofs.as_ref())?;
        let mut keys = Vec::new();
        for (manifest, plan) in self.manifests.iter().zip(&verdict.plans) {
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
        (!keys.is_empty() && !event.is_from_fork()).then(|| (proof_artifact(tree), proof_text(&keys)))
    }

    /// `cancellation` is the text of that artifact, if there is one.
    pub fn judge(&self, sources: &[Source], cancellation: Option<&str>) -> (Verdict, Document) {
        let (mut found, mut unreadable) = (Vec::new(), Vec::new());
        for (index, source) in sources.iter().enumerate() {
            match Receipt::read(source) {
                Ok(receipt) => found.push((index, receipt)),
                Err(why) => unreadable.push(why),
            }
        }
        let cause = cancellation.map(|text| serde_json::from_str::<Value>(text).unwrap_or_default());
        let mut failures = Vec::from_iter(cause.as_ref().map(|cause| match cause["job"].as_str() {
            Some(job) => format!("The run was cancelled because job {} failed.", quoted(job)),
            None => "The run was cancelled because a job failed.".to_owned(),
        }));
        let (mut plans, mut all) = (Vec::new(), Vec::new());
        for manifest in &self.manifests {
            let accounts = receipts::accounts(manifest, &found);
            let counted = accounts.iter().filter(|account| account.receipt().is_some());
            plans.push(PlanVerdict {
                id: manifest.plan.clone(),
                commit: manifest.commit.clone(),
                config: manifest.config.clone(),
                complete: accounts.iter().all(Account::passed),
                proven: receipts::proven(manifest, &accounts),
                receipts: counted.filter_map(|account| Some(account.found?.0)).collect(),
            });
            all.extend(accounts.into_iter().filter(|account| manifest.receipts || account.found.is_some()));
        }
        let (by_receipts, by_results) =
            (receipts::failures(&all), needs::failures(&self.jobs, &self.manifests, &self.may_skip));
        // Where no job left word, the workflow's own results are nearer the cause.
        let heard = all.iter().any(|account| account.found.is_some());
        failures.extend(if heard { [by_receipts, by_results] } else { [by_results, by_receipts] }.concat());
        failures.extend(unreadable);
        let advisories = all.iter().flat_map(|account| account.group_failures(true)).collect();
        let verdict = Verdict { passed: failures.is_empty(), failures, advisories, plans };
        let link = cause.as_ref().and_then(|cause| cause["url"].as_str());
        let page = summary::page(&verdict, &self.manifests, &all, link);
        (verdict, page)
    }
}

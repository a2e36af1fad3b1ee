//! The results of the jobs that the gate needs.

use super::receipts::JobAccount;
use crate::base::diagnostic::{Error, Result};
use crate::base::order::Order;
use crate::base::text::{count, listed, quoted};
use crate::job::manifest::Manifest;
use serde_json::Value;

const PASS_ON_PLAN: &str = "The plan job must be in the gate's `needs`, and have the output \
    `plan: ${{ steps.plan.outputs.plan }}`. GitHub also drops an output that contains a masked secret.";

pub(super) struct Needed {
    id: String,
    result: String,
    plans: bool,
    /// It has one of our matrices, and no plan to go with it.
    lost_its_plan: bool,
}

/// The jobs, and the plans in their outputs.
pub(super) fn read(needs: &str) -> Result<(Vec<Needed>, Vec<Manifest>)> {
    let refusal = |why: String| Error::input(format!("`needs` {why}"), "Write `needs: ${{ toJSON(needs) }}`.");
    let value = serde_json::from_str(needs.trim_start_matches('\u{feff}'));
    let Value::Object(entries) = value.map_err(|error| refusal(format!("is not JSON: {error}")))? else {
        return Err(refusal("is not a map of jobs".into()));
    };
    let (mut jobs, mut manifests) = (Vec::new(), Vec::<Manifest>::new());
    for (id, job) in &entries {
        let outputs = job["outputs"].as_object().into_iter().flat_map(|outputs| outputs.values());
        let outputs: Vec<&str> = outputs.filter_map(Value::as_str).collect();
        let found = outputs.iter().filter_map(|output| Manifest::read(output)).collect::<Result<Vec<_>>>()?;
        jobs.push(Needed {
            id: id.clone(),
            result: job["result"].as_str().unwrap_or_default().to_owned(),
            plans: !found.is_empty(),
            lost_its_plan: found.is_empty() && outputs.iter().any(|output| output.contains("\"job\":\"cip")),
        });
        for manifest in found {
            if !manifests.contains(&manifest) {
                manifests.push(manifest);
            }
        }
    }
    jobs.order_by(|a, b| a.id.cmp(&b.id));
    Ok((jobs, manifests))
}

/// A workflow does not say which job runs which lane. One that is named after a lane is taken to run it; any other
/// can stand for one lane that no job is named after.
fn unexplained_skips<'a>(jobs: &'a [Needed], manifests: &[Manifest], may_skip: &[String]) -> Vec<&'a str> {
    let lanes = || manifests.iter().flat_map(|plan| plan.lanes.iter().map(|lane| (lane, plan.has_work(lane))));
    let nothing_planned = !manifests.is_empty() && manifests.iter().all(|plan| plan.jobs.is_empty());
    let skipped = jobs.iter().filter(|job| job.result == "skipped" && !may_skip.contains(&job.id) && !nothing_planned);
    let (named, unnamed): (Vec<&str>, Vec<&str>) =
        skipped.map(|job| job.id.as_str()).partition(|id| lanes().any(|(lane, _)| lane == id));
    let spare = lanes().filter(|&(lane, has_work)| !has_work && jobs.iter().all(|job| job.id != *lane)).count();
    let busy = named.into_iter().filter(|id| lanes().any(|(lane, has_work)| lane == id && has_work));
    busy.chain(if unnamed.len() > spare { unnamed } else { Vec::new() }).collect()
}

/// The needed job that runs these rows, which are one lane's. The rows' receipts say, or else the lane's name; failing
/// both, it is known only if there is no other that it could be.
fn job_of_rows<'a>(rows: &[&JobAccount], jobs: &'a [Needed], manifests: &[Manifest]) -> Option<&'a str> {
    let workers = || jobs.iter().filter(|job| !job.plans).map(|job| job.id.as_str());
    let said = rows.iter().filter_map(|row| row.receipt()?.workflow_job.as_deref());
    let named =
        said.chain(rows.first().map(|row| row.job.lane.as_str())).find_map(|name| workers().find(|&id| id == name));
    let others: Vec<&str> =
        workers().filter(|id| !manifests.iter().any(|plan| plan.lanes.iter().any(|lane| lane == id))).collect();
    named.or(others.first().copied().filter(|_| others.len() == 1))
}

/// The needed jobs whose bad result advisory work explains. A matrix has one result for all its rows, so no required
/// row of it may have had a step fail after its receipt.
pub(super) fn excused<'a>(
    jobs: &'a [Needed],
    manifests: &[Manifest],
    accounts: &[JobAccount],
    failed_later: impl Fn(&JobAccount) -> bool,
) -> Vec<&'a str> {
    let lanes =
        manifests.iter().filter(|plan| plan.receipts).flat_map(|plan| plan.lanes.iter().map(move |lane| (plan, lane)));
    let excuse = |(plan, lane): (&Manifest, &String)| {
        let rows: Vec<&JobAccount> =
            accounts.iter().filter(|row| row.manifest.call == plan.call && row.job.lane == *lane).collect();
        let is_explained = rows.iter().any(|row| row.has_advisory_mishap() || failed_later(row));
        let is_only_cause = rows.iter().all(|row| row.job.advisory || !failed_later(row));
        job_of_rows(&rows, jobs, manifests).filter(|_| is_explained && is_only_cause)
    };
    lanes.filter_map(excuse).collect()
}

/// Whether each job that ended badly has a required row that did not pass, so that it must run again.
pub(super) fn only_suites_failed(
    jobs: &[Needed],
    manifests: &[Manifest],
    accounts: &[JobAccount],
    failed_later: impl Fn(&JobAccount) -> bool,
) -> bool {
    let required = || accounts.iter().filter(|row| !row.job.advisory);
    let failing = required().filter(|row| !row.passed());
    let explained: Vec<&str> = failing.filter_map(|row| job_of_rows(&[row], jobs, manifests)).collect();
    let is_explained =
        |job: &Needed| matches!(job.result.as_str(), "success" | "skipped") || explained.contains(&job.id.as_str());
    !explained.is_empty() && jobs.iter().all(is_explained) && !required().any(|row| row.passed() && failed_later(row))
}

/// Why the jobs' results do not let the gate pass.
pub(super) fn failures(jobs: &[Needed], manifests: &[Manifest], may_skip: &[String], excused: &[&str]) -> Vec<String> {
    let ended_badly = |job: &Needed| {
        let how = match job.result.as_str() {
            "success" | "skipped" => return None,
            "failure" | "cancelled" if excused.contains(&job.id.as_str()) => return None,
            "failure" => "failed".to_owned(),
            "cancelled" => "was cancelled".to_owned(),
            "" => "has no result".to_owned(),
            other => format!("has the unknown result {}", quoted(other)),
        };
        Some(format!("The workflow's job {} {how}.", quoted(&job.id)))
    };
    let mut failures: Vec<String> = jobs.iter().filter_map(ended_badly).collect();
    if manifests.is_empty() || jobs.iter().any(|job| job.lost_its_plan) {
        let hint = if failures.is_empty() { format!(" {PASS_ON_PLAN}") } else { String::new() };
        failures.push(format!("No plan reached the gate.{hint}"));
        return failures;
    }
    let skipped = unexplained_skips(jobs, manifests, may_skip);
    if !skipped.is_empty() {
        let planned = count(manifests.iter().map(|plan| plan.jobs.len()).sum(), "job");
        failures.push(format!(
            "The workflow skipped {}, which the plan of {planned} does not explain. A lane's job needs its `matrix` \
             and `has-work` outputs. Any other job that may be skipped belongs in the gate's `may-skip`.",
            listed(skipped, 10)
        ));
    }
    let unwitnessed = manifests.iter().filter(|plan| !plan.receipts);
    let busy_lanes = unwitnessed.map(|plan| plan.lanes.iter().filter(|lane| plan.has_work(lane)).count()).sum();
    let succeeded = jobs.iter().filter(|job| !job.plans && job.result == "success").count();
    if failures.is_empty() && succeeded < busy_lanes {
        let (lanes, jobs) = (count(busy_lanes, "lane"), count(succeeded, "job"));
        failures.push(format!("The plan has work in {lanes}, but {jobs} ran it. Put each lane's job in `needs`."));
    }
    failures
}

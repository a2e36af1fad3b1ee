//! `gate`: the verdict, and what later runs learn from it.

use super::call::{Call, JSON};
use super::declare::CommandSpec;
use super::flag::Flag;
use super::{last_failures, timings};
use crate::base::diagnostic::{Error, Result};
use crate::base::text::Document;
use crate::gate::{Arrivals, Gate, Verdict, cancellation_artifact};
use crate::github::Event;
use crate::history::{health_page, may_teach, ready_to_leave};
use crate::host::artifacts::{self, Uploaded};
use crate::host::{Host, files};
use crate::job::failures::LastFailures;
use crate::job::manifest::Manifest;
use crate::job::receipt::Receipt;
use crate::run::incidents::Incidents;
use futures_util::future::join;

const NEEDS: Flag = Flag::value("needs", "json", "The needed jobs' results and outputs: `toJSON(needs)`");
const MAY_SKIP: Flag = Flag::values("may-skip", "job", "Needed jobs that a condition of their own may skip");

pub(super) fn gate() -> CommandSpec {
    CommandSpec {
        flags: vec![NEEDS, MAY_SKIP, JSON],
        operands: Some(("[receipt...]", "Files that `run --receipt` wrote")),
        examples: &[("--needs \"$NEEDS\" receipts/*.json", "Judge a run from its jobs' results and receipts")],
        ..CommandSpec::new("gate", "Pass only if everything that was planned passed", |call| Box::pin(run(call)))
    }
}

async fn run(call: Call) -> Result<()> {
    let needs =
        call.get(NEEDS).ok_or_else(|| Error::input("`needs` is missing", "Pass the workflow's `toJSON(needs)`."))?;
    let gate = Gate::new(needs, call.all(MAY_SKIP))?;
    let mut arrivals = Arrivals { attempt: call.host.attempt(), ..Arrivals::default() };
    if call.host.is_action() && gate.expects_receipts() {
        let fetched = fetch(&call.host, &gate, &mut arrivals).await;
        arrivals.trouble = fetched.err().map(|error| error.headline().to_owned());
    }
    for path in &call.operands {
        arrivals.receipts.push(files::read(&call.host, path).await?);
    }
    let (verdict, page) = gate.judge(&arrivals);
    call.present(&verdict, || page)?;
    let counted = verdict.plans.iter().filter(|_| !verdict.passed).flat_map(|plan| &plan.receipts);
    let receipts: Vec<Receipt> = counted.filter_map(|&index| Receipt::read(&arrivals.receipts[index]).ok()).collect();
    let groups = receipts.iter().flat_map(|receipt| receipt.groups.iter().map(|group| (&receipt.project, group)));
    // Each row has marked its other failures itself.
    Incidents::of(groups).annotate(call.ui(), |group| group.is_variant);
    if let Some(first) = verdict.advisories.first() {
        call.ui().warn(&format!("An advisory suite failed. {first}"));
    }
    if let Some(context) = call.context().await?.filter(|_| call.host.is_action()) {
        pass_on(&call, &gate, &verdict, &arrivals, &Event::new(context)?).await;
    }
    verdict.failures.first().map_or(Ok(()), |first| Err(Error::failed(first, "")))
}

async fn fetch(host: &Host, gate: &Gate, arrivals: &mut Arrivals) -> Result<()> {
    let not_listed =
        |error: Error| Error::environment(format!("The jobs' receipts could not be listed: {}", error.headline()), "");
    let listed = artifacts::list(host).await.map_err(not_listed)?;
    arrivals.artifacts = listed.iter().map(|artifact| artifact.name.clone()).collect();
    let mut wanted: Vec<Uploaded> =
        gate.wanted(&arrivals.artifacts).into_iter().map(|index| listed[index].clone()).collect();
    let cancellation = cancellation_artifact(arrivals.attempt);
    let cancelled = listed.iter().rfind(|artifact| artifact.name == cancellation);
    wanted.extend(cancelled.cloned());
    let downloads = artifacts::download(host, &wanted, None).await?;
    let (causes, receipts): (Vec<_>, _) = downloads.sources.into_iter().partition(|source| source.path == cancellation);
    arrivals.receipts = receipts;
    arrivals.cancellation = cancelled.map(|_| causes.into_iter().map(|cause| cause.text).collect());
    downloads.failure.map_or(Ok(()), |why| Err(Error::environment(why, "")))
}

/// Leaves proof for `reuse`, and timings for later plans. No trouble here changes the verdict.
async fn pass_on(call: &Call, gate: &Gate, verdict: &Verdict, arrivals: &Arrivals, event: &Event) {
    if let Some((name, text)) = gate.proof(verdict, arrivals, event)
        && let Err(error) = artifacts::upload(&call.host, &name, "proof.json", text).await
    {
        call.ui().log(&format!("No proof is left for `reuse`: {}", error.headline()));
    }
    for (manifest, plan) in gate.manifests.iter().zip(&verdict.plans) {
        let receipts: Vec<Receipt> =
            plan.receipts.iter().filter_map(|&index| Receipt::read(&arrivals.receipts[index]).ok()).collect();
        join(
            teach(call, event, manifest, &receipts, plan.complete),
            remember_failures(call, event, manifest, &receipts),
        )
        .await;
    }
}

async fn teach(call: &Call, event: &Event, manifest: &Manifest, receipts: &[Receipt], complete: bool) {
    // A job that met its timeout may leave no receipt, and the next plan must still hear of it.
    if !may_teach(event) || (receipts.is_empty() && (complete || !manifest.receipts)) {
        return;
    }
    match timings::teach(&call.host, event, &manifest.project, receipts, complete).await {
        Ok(Some(store)) => {
            let mut page = Document::default();
            page.list(ready_to_leave(&store, &manifest.rates));
            page.folded("Flaky and slow tests", health_page(&store, &manifest.rates));
            if !page.is_empty() {
                call.ui().show(&page);
            }
        }
        Ok(None) => {}
        Err(error) => call.ui().warn(&format!("The timings were not updated: {}.", error.headline())),
    }
}

/// A run without failures replaces those of the run, or the attempt, before it.
async fn remember_failures(call: &Call, event: &Event, manifest: &Manifest, receipts: &[Receipt]) {
    let failures = LastFailures::of(receipts);
    let replaces = !receipts.is_empty() && (manifest.follows_failures || call.host.attempt() > 1);
    if (replaces || !failures.is_empty())
        && let Err(error) = last_failures::save(&call.host, &manifest.project, event, &failures).await
    {
        call.ui().log(&format!("The next run will not know what failed: {}", error.headline()));
    }
}

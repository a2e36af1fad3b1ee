//! `plan`, and the commands that look at plans.

use super::call::{CONFIG, Call, JSON, PROFILE};
use super::declare::CommandSpec;
use super::flag::Flag;
use super::prepare::{CALIBRATE, PLAN_FLAGS, prepare};
use crate::base::diagnostic::Result;
use crate::config::Config;
use crate::host::git::Git;
use crate::host::need::WriteMode;
use crate::host::{Ui, artifacts, files};
use crate::job::assignment::plan_artifact;
use crate::plan::{Curves, Note, Planned, Range};
use crate::render::matrix::{self, Delivery, Workflow};
use crate::render::{explain, frontier, summary, svg};

const SVG: Flag = Flag::value("svg", "file", "Also draw the timeline into this file");
const TARGETS: Flag = Flag::values("targets", "durations", "The targets to try, with commas between");
const PROFILES: Flag = Flag::values("profiles", "names", "The profiles to compare, with commas between. Default: all");

pub(super) fn plan() -> CommandSpec {
    CommandSpec {
        flags: [PLAN_FLAGS, &[CALIBRATE, SVG, JSON]].concat(),
        outputs: &[
            ("matrix", "The jobs, for `strategy.matrix`. A named lane has `matrix-LANE`"),
            ("has-work", "`true` if the matrix has a job. A named lane has `has-work-LANE`"),
            ("max-parallel", "For `strategy.max-parallel`. A named lane has `max-parallel-LANE`"),
            ("fail-fast", "`true` if the matrix should stop at its first failure"),
            ("plan", "What the gate must see"),
        ],
        examples: &[
            ("", "Plan everything"),
            ("--base origin/main", "Plan what this branch changed"),
            ("--profile hybrid --target 8m --max-cost 2", "Try other budgets"),
            ("--svg plan.svg", "Draw the timeline"),
            ("--json", "Print the whole plan"),
        ],
        ..CommandSpec::new("plan", "Pack the selected work into jobs, and route them to runners", |call| {
            Box::pin(run_plan(call))
        })
    }
}

async fn run_plan(call: Call) -> Result<()> {
    let (git, ui) = (call.git().await?, call.ui());
    let (planner, inputs) = prepare(&call, &git).await?;
    let mut planned = planner.plan(&inputs)?;
    if call.host.is_action() {
        let note = deliver(&git, &planned).await?;
        planned.plan.notes.extend(note);
    }
    let plan = &planned.plan;
    if let Some(path) = call.get(SVG) {
        files::write(&call.host, path, svg::picture(plan), WriteMode::Replace).await?;
    }
    call.present(plan, || summary::summary(plan, ui.terminal().width))?;
    if call.has(JSON) || call.host.is_action() {
        plan.warnings().for_each(|warning| ui.warn(warning));
    }
    Ok(())
}

/// Hands a plan to the workflow's later jobs. A small one is uploaded too: that shows whether receipts can be.
async fn deliver(git: &Git, planned: &Planned) -> Result<Option<Note>> {
    let (host, has_service) = (&git.host, artifacts::has_service(&git.host));
    let nonce = if has_service { host.nonce()[..8].to_owned() } else { String::new() };
    let delivery = Delivery::new(planned, git.prefix(), &nonce);
    let text = if has_service { matrix::artifact(&delivery)? } else { String::new() };
    let lack = match () {
        () if planned.plan.jobs.is_empty() => None,
        () if !has_service => Some(matrix::without_artifacts(None)),
        () => {
            let uploaded = artifacts::upload_anew(host, &plan_artifact(&delivery.call), "jobs.txt", text.clone()).await;
            uploaded.err().map(|error| matrix::without_artifacts(Some(error.headline())))
        }
    };
    let run_id = host.var("GITHUB_RUN_ID").unwrap_or_default();
    let artifact = lack.as_ref().map_or(Ok(text.as_str()), |(why, _)| Err(why.as_str()));
    for (name, value) in matrix::outputs(&delivery, Workflow { run_id: &run_id, artifact })? {
        Ui(host).output(&name, value);
    }
    Ok(lack.map(|(_, note)| note))
}

pub(super) fn explain() -> CommandSpec {
    CommandSpec {
        flags: PLAN_FLAGS.into(),
        operands: Some(("[name]", "A job's id, a suite, or a unit or part of its name")),
        examples: &[
            ("", "The critical path, what binds, and what relaxing it would gain"),
            ("j3", "Why a job is on its runner"),
            ("checkout.spec.ts", "Where a unit is, and where its estimate came from"),
            ("e2e --base origin/main", "Why a suite runs, or does not"),
        ],
        ..CommandSpec::new("explain", "Say why the plan is as it is, and what would improve it", |call| {
            Box::pin(run_explain(call))
        })
    }
}

async fn run_explain(call: Call) -> Result<()> {
    let (planner, inputs) = prepare(&call, &call.git().await?).await?;
    explain::explain(&planner.plan(&inputs)?, call.operand()).map(|page| call.ui().show(&page))
}

pub(super) fn frontier() -> CommandSpec {
    let about = "Show cost against wall time over a range of targets, with profiles side by side";
    CommandSpec {
        flags: [PLAN_FLAGS, &[TARGETS, PROFILES, JSON]].concat(),
        examples: &[
            ("", "From the soonest plan to the cheapest, for every profile"),
            ("--targets 5m,10m,15m --profiles hosted,hybrid", "Compare two profiles at three targets"),
        ],
        ..CommandSpec::new("frontier", about, |call| Box::pin(run_frontier(call)))
    }
}

async fn run_frontier(call: Call) -> Result<()> {
    let (planner, inputs) = prepare(&call, &call.git().await?).await?;
    let profiles = call.names(PROFILES);
    let all_profiles = profiles.is_empty() && call.get(PROFILE).is_none();
    let curves = Curves::of(&planner, &inputs, &Range { targets: call.all(TARGETS).into(), profiles, all_profiles })?;
    call.present(&curves, || frontier::page(&curves))
}

pub(super) fn validate() -> CommandSpec {
    let about = "Report every mistake in the config, without running anything";
    CommandSpec {
        flags: vec![CONFIG],
        examples: &[("", "Check .github/ci-planner.yml")],
        ..CommandSpec::new("validate", about, |call| Box::pin(run_validate(call)))
    }
}

async fn run_validate(call: Call) -> Result<()> {
    Config::parse(call.config().await?).map(|config| call.ui().log(&format!("{} is valid.", config.source.path)))
}

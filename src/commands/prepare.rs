//! Fetches all that a plan needs from this machine and from GitHub.

use super::call::{CONFIG, Call, PROFILE, TOKEN};
use super::discover::discover;
use super::flag::Flag;
use super::{base_commit, last_failures, proofs, timings};
use crate::base::diagnostic::{Result, Source};
use crate::base::measure::Time;
use crate::config::Overrides;
use crate::github::{Instant, JobsPage, RunsPage, WorkflowJob};
use crate::host::diff;
use crate::host::files::{self, Links};
use crate::host::git::Git;
use crate::host::listing::FileListing;
use crate::job::project::Project;
use crate::plan::{Inputs, Planner, Request, Selection, Situation, Waits};
use crate::run::base;
use crate::select::{Changes, Codebase, Comparison, Contents};
use futures_util::future::join4;
use serde::Deserialize;
use std::rc::Rc;

const TARGET: Flag = Flag::value("target", "duration", "Wall time for the whole workflow, such as 10m");
const MAX_COST: Flag = Flag::value("max-cost", "dollars", "The most that one run may cost");
const MAX_JOBS: Flag = Flag::value("max-jobs", "number", "The most rows in the matrix");
const OBJECTIVE: Flag = Flag::value("objective", "name", "`cheapest` or `fastest`");
const MARGIN: Flag = Flag::value("margin", "percent", "Allowance for wrong estimates: `auto`, or such as 10%");
const EFFORT: Flag = Flag::value("effort", "factor", "Multiplies the length of the search");
const SEED: Flag = Flag::value("seed", "number", "Starts the search elsewhere: a number or `random`");
const BASE: Flag = Flag::value("base", "ref", "Select by what changed since this branch or commit");
const MOMENT: Flag =
    Flag::value("moment", "name", "Plan for `merge`, `main` or `release` instead of the event's moment");
const FULL: Flag = Flag::switch("full", "Run every suite, whatever changed and whatever its `at`");
pub(super) const CALIBRATE: Flag =
    Flag::switch("calibrate", "Also run a sample of each suite on every runner class, to learn their speeds");

/// What every command that makes a plan takes.
pub(super) const PLAN_FLAGS: &[Flag] =
    &[CONFIG, PROFILE, TARGET, MAX_COST, MAX_JOBS, OBJECTIVE, MARGIN, EFFORT, SEED, BASE, MOMENT, FULL, TOKEN];

/// One request lists the runs, and each run's jobs take another.
const RUNS_SAMPLED: u32 = 3;
const WAITS_TIME: Time = Time::seconds(10);

pub(super) async fn prepare(call: &Call, git: &Git) -> Result<(Planner, Inputs)> {
    let overrides = Overrides {
        profile: call.owned(PROFILE),
        target: call.owned(TARGET),
        objective: call.owned(OBJECTIVE),
        max_cost: call.owned(MAX_COST),
        max_jobs: call.owned(MAX_JOBS),
        margin: call.owned(MARGIN),
        effort: call.owned(EFFORT),
        seed: call.owned(SEED),
    };
    let (config, context) = (call.config().await?, call.context().await?);
    let (moment, full, calibrate) = (call.owned(MOMENT), call.has(FULL), call.has(CALIBRATE));
    let mut planner = Planner::new(Request { config, overrides, context, moment, full, calibrate })?;
    let folders = planner.situation.settings.work.iter().map(|work| work.execution.directory());
    planner.situation.passes_on_base = base::is_wanted(&git.host, folders).await;
    let changes = match call.get(BASE) {
        Some(base) => diff::since(git, base).await?,
        None => changes_of_event(call, git, &Selection::comparison(&planner.situation)).await,
    };
    select_by(git, &mut planner, changes).await?;
    proofs::reuse(git, call.get(TOKEN), &mut planner).await;
    observe_waits(call, git, &mut planner).await;
    let inputs = gather(git, &planner).await?;
    Ok((planner, inputs))
}

/// Any trouble becomes a doubt, which selects everything.
async fn changes_of_event(call: &Call, git: &Git, comparison: &Comparison) -> Changes {
    if matches!(comparison, Comparison::None { .. }) {
        return Changes::default();
    }
    let found: Result<Changes> = async {
        let base = base_commit::find(git, call.get(TOKEN), comparison).await?;
        let changes = diff::between(git, &[&base, "HEAD"]).await?;
        Ok(Changes { base: Some(base), ..changes })
    }
    .await;
    found.unwrap_or_else(|error| Changes {
        doubt: Some(format!("the changed paths are unknown ({})", error.headline())),
        ..Changes::default()
    })
}

/// Reads what `affected` and `related` need, if the config has either.
pub(super) async fn read_codebase(git: &Git, situation: &Situation) -> Result<Option<Rc<Codebase>>> {
    if !Selection::needs_codebase(situation) {
        return Ok(None);
    }
    let mut listing = FileListing::new(git);
    let Some(links) = listing.links().await else { return Ok(None) };
    let mut contents = Contents::new(listing.under("", "").await?, links);
    loop {
        let paths = Selection::files_to_read(situation, &contents);
        if paths.is_empty() {
            return Ok(Some(Codebase::new(contents)));
        }
        for (path, source) in paths.iter().zip(files::read_each(&git.host, paths.clone()).await) {
            contents.add(path, source.ok().flatten().as_ref().map(Source::content));
        }
    }
}

/// Selects by these changes, with what else the config needs to know of the tree.
pub(super) async fn select_by(git: &Git, planner: &mut Planner, mut changes: Changes) -> Result<()> {
    if changes.paths.is_some() {
        let folders = Selection::folders_named(&planner.situation);
        let stats = files::stats(&git.host, folders.clone(), Links::Follow).await;
        changes.missing =
            folders.into_iter().zip(stats).filter(|(_, stat)| stat.is_none()).map(|(folder, _)| folder).collect();
        if planner.situation.settings.work.iter().any(|work| work.when.is_some())
            || planner.situation.config.file.changes.is_some()
        {
            changes.follow_links(&FileListing::new(git).links().await.unwrap_or_default());
        }
        changes.codebase = read_codebase(git, &planner.situation).await?;
    }
    planner.select(changes);
    Ok(())
}

pub(super) fn project_of(git: &Git, config: &str) -> Project {
    Project { folder: git.prefix().to_owned(), config: config.to_owned() }
}

/// The units and timings of what is selected.
pub(super) async fn gather(git: &Git, planner: &Planner) -> Result<Inputs> {
    let project = project_of(git, &planner.situation.config.source.path);
    let stores =
        async { if planner.selection.is_empty() { Vec::new() } else { timings::load(&git.host, &project).await } };
    let event = planner.situation.event.as_ref().filter(|_| !planner.selection.is_empty());
    let last_failures = last_failures::load(&git.host, &project, event);
    let (found, stores, last_failures, commit) =
        join4(discover(git, planner), stores, last_failures, git.checked_out_commit()).await;
    Ok(Inputs { found: found?, stores, today: Some(git.host.today()), commit, last_failures })
}

/// Tells the planner how long recent jobs queued, if it wants to know. No trouble here fails a plan.
async fn observe_waits(call: &Call, git: &Git, planner: &mut Planner) {
    #[derive(Deserialize)]
    struct RecentRun {
        id: u64,
        conclusion: Option<String>,
    }
    let Situation { event: Some(event), settings, .. } = &planner.situation else { return };
    let Some(workflow) = event.workflow_file().filter(|_| Waits::matter(settings) && !planner.selection.is_empty())
    else {
        return;
    };
    let had_jobs = |run: &&RecentRun| {
        run.id.to_string() != event.context.run_id
            && !matches!(run.conclusion.as_deref(), Some("skipped" | "action_required" | "startup_failure"))
    };
    let mut pages: Vec<JobsPage> = Vec::new();
    let fetched: Result<()> = async {
        let api = call.api(git).await?.within(1 + RUNS_SAMPLED, WAITS_TIME);
        let runs: RunsPage<RecentRun> =
            api.get(&api.at(format!("actions/workflows/{workflow}/runs")).with("per_page", 10)).await?;
        for run in runs.workflow_runs.iter().filter(had_jobs).take(RUNS_SAMPLED as usize) {
            pages.push(api.get(&api.at(format!("actions/runs/{}/jobs", run.id)).with("per_page", 100)).await?);
        }
        Ok(())
    }
    .await;
    let (now, trouble) = (Instant(git.host.clock().now.0), fetched.as_ref().err().map(|error| error.headline()));
    planner.waits = Waits::observed(settings, &WorkflowJob::all_in(&pages), now, trouble);
}

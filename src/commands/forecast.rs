//! `forecast`: what a config will cost, and who may let that rise.

use super::base_commit;
use super::call::{CONFIG, Call, JSON, PROFILE, TOKEN};
use super::declare::CommandSpec;
use super::flag::Flag;
use super::prepare::{gather, read_codebase};
use crate::base::diagnostic::{Error, Result, Source};
use crate::forecast::{ConfigInputs, Forecast, ForecastRequest, WorkflowChange, approvers};
use crate::github::{Context, Event, Review, short};
use crate::host::git::{Git, entries};
use crate::host::{diff, files};
use crate::plan::{Inputs, Planner, Request, Situation};
use crate::select::Comparison;
use serde::Deserialize;

const BASE: Flag = Flag::value("base", "ref", "Compare with the config of this branch or commit");
const REPLAY: Flag = Flag::value("replay", "commits", "Average over what this many recent commits changed");
const RUNS_A_DAY: Flag = Flag::value("runs-a-day", "number", "Runs on an average day");

const MOST_REPLAYED: u32 = 1_000;
const MOST_RUNS_A_DAY: u32 = 1_000_000;
const WORKFLOWS: &str = ".github/workflows/";

pub(super) fn forecast() -> CommandSpec {
    let about =
        "Estimate minutes and dollars a run and a month. In a pull request, hold an increase until a person approves";
    CommandSpec {
        flags: vec![CONFIG, PROFILE, BASE, REPLAY, RUNS_A_DAY, TOKEN, JSON],
        examples: &[
            ("--runs-a-day 100", "What a month costs if every run selects everything"),
            ("--base origin/main --replay 50", "This config beside main's, on the last 50 commits' changes"),
        ],
        ..CommandSpec::new("forecast", about, |call| Box::pin(run(call)))
    }
}

async fn run(call: Call) -> Result<()> {
    let (config, context, git) = (call.config().await?, call.context().await?, call.git().await?);
    let (replayed, runs_a_day) = (call.whole(REPLAY, 0..=MOST_REPLAYED)?, call.whole(RUNS_A_DAY, 1..=MOST_RUNS_A_DAY)?);
    let situation = Situation::new(Request { context: context.clone(), ..Request::of(config.clone()) })?;
    let event = situation.event.as_ref().filter(|_| call.host.is_action());
    let pull = event.and_then(|event| Some((event, event.get("/pull_request/number")?.as_u64()?)));
    let base = match (call.get(BASE), pull) {
        (Some(base), _) => Some(diff::forked_from(&git, base).await?),
        (None, Some(_)) => {
            Some(base_commit::find(&git, call.get(TOKEN), &Comparison::of(event, situation.moment)).await?)
        }
        (None, None) => None,
    };
    let (mut workflows, mut base_config) = (Vec::new(), None);
    if let Some(base) = &base {
        (workflows, base_config) = (changed_workflows(&git, base).await?, git.text_at(base, &config.path).await);
        if pull.is_some() && workflows.is_empty() && base_config == git.text_at("HEAD", &config.path).await {
            call.ui().log("Neither the config nor a workflow changed, so there is nothing to forecast.");
            return Ok(());
        }
    }
    let head = ConfigInputs { inputs: inputs_of(&git, &config, &context).await?, config };
    let mut base_inputs = None;
    if let Some(config) = base_config.map(|text| Source::new(&head.config.path, text)) {
        // A base that cannot be planned is for the forecast to mention, not a reason to have none.
        let inputs = inputs_of(&git, &config, &context)
            .await
            .or_else(|error| if call.host.is_stopped() { Err(error) } else { Ok(Inputs::default()) })?;
        base_inputs = Some(ConfigInputs { config, inputs });
    }
    let forecast = Forecast::new(&ForecastRequest {
        head,
        base: base_inputs,
        base_name: call.get(BASE).or(base.as_deref().map(short)).map(str::to_owned),
        context,
        profile: call.owned(PROFILE),
        runs_a_day,
        replay: match replayed {
            None | Some(0) => Vec::new(),
            Some(commits) => diff::of_recent_commits(&git, commits).await?,
        },
        codebase: if replayed.is_some() { read_codebase(&git, &situation).await? } else { None },
        workflows,
    })?;
    call.present(&forecast, || forecast.page())?;
    match pull.filter(|_| forecast.may_increase()) {
        Some((event, number)) => require_approval(&call, &git, event, number).await,
        None => Ok(()),
    }
}

/// The units and timings of all the config's suites.
async fn inputs_of(git: &Git, config: &Source, context: &Option<Context>) -> Result<Inputs> {
    gather(git, &Planner::new(Request { context: context.clone(), full: true, ..Request::of(config.clone()) })?).await
}

async fn changed_workflows(git: &Git, base: &str) -> Result<Vec<WorkflowChange>> {
    let untracked = git.run(&["ls-files", "-z", "--others", "--exclude-standard", "--", WORKFLOWS]).await?;
    let paths =
        diff::between(git, &[base]).await?.paths.into_iter().flatten().chain(entries(&untracked).map(str::to_owned));
    let mut changes = Vec::new();
    for path in paths.filter(|path| path.starts_with(WORKFLOWS)) {
        let after = files::read_if_present(&git.host, &path).await?.map(|source| source.text);
        changes.push(WorkflowChange { before: git.text_at(base, &path).await, after, path });
    }
    Ok(changes)
}

/// Anyone can review a public repository's pull request, so the reviewer's permission is asked for.
async fn require_approval(call: &Call, git: &Git, event: &Event, number: u64) -> Result<()> {
    #[derive(Deserialize)]
    struct Access {
        permission: String,
    }
    let api = call.api(git).await?;
    let reviews: Vec<Review> = api.all(&api.at(format!("pulls/{number}/reviews"))).await?;
    for person in approvers(event, &reviews) {
        let access: Access = api.get(&api.at(format!("collaborators/{person}/permission"))).await?;
        if ["admin", "write"].contains(&access.permission.as_str()) {
            call.ui().log(&format!("{person} approved this commit."));
            return Ok(());
        }
    }
    Err(Error::failed("Spending may rise. This step passes once a person with write access approves this commit.", ""))
}

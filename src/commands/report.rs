//! `report`: what workflow runs really took and cost.

use super::call::{CONFIG, Call, JSON, PROFILE};
use super::declare::CommandSpec;
use super::flag::Flag;
use crate::base::diagnostic::{Error, Result, Source};
use crate::host::api::Api;
use crate::host::files::{self, Links};
use crate::host::git::Git;
use crate::run_report::{RunReport, RunReportRequest};
use serde_json::Value;

const PLAN: Flag = Flag::value("plan", "file", "What `plan --json` printed, to hold against the run");
const BASELINE: Flag = Flag::values("baseline", "run", "A run to compare with: its id or URL, or each of its files");
const QUALIFY: Flag =
    Flag::value("qualify", "commit", "Fail unless runs of this commit show that the profile keeps its target");
const TARGET: Flag = Flag::value("target", "duration", "The target to qualify for. Default: the profile's");
const SHAPE: Flag = Flag::values("shape", "name", "Qualify only for `main` or `pull-request` runs. Default: both");
const MAX_WAIT: Flag =
    Flag::value("max-wait", "duration", "The longest median wait on any runner that qualifies. Default: 60s");

pub(super) fn report() -> CommandSpec {
    CommandSpec {
        flags: vec![CONFIG, PROFILE, PLAN, BASELINE, QUALIFY, TARGET, SHAPE, MAX_WAIT, JSON],
        operands: Some(("<run...>", "Ids or URLs of runs, or files with the API's replies for runs and their jobs")),
        examples: &[
            ("1234567890", "Wall time, waits, minutes and cost of a run of any workflow"),
            ("run.json jobs.json", "The same from saved replies"),
            ("1234567890 --baseline 1234500000", "What changed since an earlier run"),
            (
                "1234567890 1234567891 --profile hybrid --qualify HEAD --plan plan.json",
                "Whether a profile kept its target",
            ),
        ],
        ..CommandSpec::new("report", "Show what workflow runs really took and cost", |call| Box::pin(run(call)))
            .cli_only()
    }
}

async fn run(call: Call) -> Result<()> {
    let (host, git) = (&call.host, call.git().await?);
    let mut request = RunReportRequest {
        config: match call.has(CONFIG) {
            true => Some(files::read(host, call.text(CONFIG)).await?),
            false => files::read_if_present(host, call.text(CONFIG)).await?,
        },
        replies: replies(&git, &call.operands).await?,
        baseline: replies(&git, call.all(BASELINE)).await?,
        profile: call.owned(PROFILE),
        target: call.duration(TARGET)?,
        shapes: call.all(SHAPE).into(),
        max_wait: call.duration(MAX_WAIT)?,
        ..RunReportRequest::default()
    };
    if let Some(path) = call.get(PLAN) {
        request.plan = Some(files::read(host, path).await?);
    }
    if let Some(commit) = call.get(QUALIFY) {
        request.qualify = Some(git.commit_named(commit).await.unwrap_or(commit.to_owned()));
        request.default_branch = git.default_branch().await;
    }
    let report = RunReport::new(&request)?;
    call.present(&report, || report.page(call.ui().terminal().width))?;
    report
        .qualification
        .filter(|verdict| !verdict.qualified)
        .map_or(Ok(()), |verdict| Err(Error::failed(verdict.headline(), "")))
}

/// The repository's URL, the run's id and its attempt, from an id or a URL.
fn run_named(operand: &str) -> Option<(Option<&str>, u64, Option<u64>)> {
    let in_url = operand.rsplit_once("/actions/runs/").filter(|(url, _)| url.starts_with("http"));
    let mut parts = in_url.map_or(operand, |(_, rest)| rest).split(['/', '?', '#']);
    let id = parts.next()?.parse().ok()?;
    let attempt = parts.next().filter(|&part| part == "attempts").and_then(|_| parts.next()?.parse().ok());
    Some((in_url.map(|(url, _)| url), id, attempt))
}

/// Saved replies as they are, and the replies for each run's id or URL.
async fn replies(git: &Git, operands: &[String]) -> Result<Vec<Source>> {
    let mut replies = Vec::new();
    for operand in operands {
        let is_file = files::kind_of(&git.host, operand, Links::Follow).await.is_some();
        let Some((url, id, named)) = run_named(operand).filter(|_| !is_file) else {
            replies.push(
                files::read_or(&git.host, operand, "Give a run's id or URL, or a file with the API's reply.").await?,
            );
            continue;
        };
        let api = Api::connect(git, None, url).await?;
        let path = |attempt: Option<u64>| {
            attempt.map_or(format!("actions/runs/{id}"), |attempt| format!("actions/runs/{id}/attempts/{attempt}"))
        };
        let run: Value = api.get(&api.at(path(named))).await?;
        let jobs: Vec<Value> = api.pages(&api.at(path(named.or(run["run_attempt"].as_u64())) + "/jobs")).await?;
        replies.extend(
            [run]
                .iter()
                .chain(&jobs)
                .map(|reply| Source::new(format!("GitHub's reply for run {id}"), reply.to_string())),
        );
    }
    Ok(replies)
}

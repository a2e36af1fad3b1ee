//! `merge`: merging a pull request on the word of the merge gate.

use super::call::{CONFIG, Call};
use super::declare::CommandSpec;
use super::flag::Flag;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::measure::Time;
use crate::base::paths::join;
use crate::base::text::{choose_from, quoted};
use crate::config::Config;
use crate::config::read::items;
use crate::github::reply::Account;
use crate::github::{Pull, short};
use crate::host::api::{Api, ApiResult, Endpoint};
use crate::host::git::Git;
use crate::host::{Host, files};
use crate::local::{merging, pull};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

const METHOD: Flag = Flag::value("method", "name", "`merge` (default), `squash` or `rebase`");
const METHODS: [&str; 3] = ["merge", "squash", "rebase"];
const QUEUE_LOOKS: usize = 30;

pub(super) fn merge() -> CommandSpec {
    CommandSpec {
        flags: vec![CONFIG, METHOD],
        operands: Some(("[number]", "The pull request. Default: the one that is checked out")),
        examples: &[("", "Merge this branch's pull request"), ("123 --method squash", "Squash another")],
        ..CommandSpec::new("merge", "Merge a pull request, if its head passed the merge gate", |call| {
            Box::pin(run(call))
        })
        .cli_only()
    }
}

async fn run(call: Call) -> Result<()> {
    let method = call.get(METHOD).map(str::to_lowercase);
    if let Some(method) = method.as_deref().filter(|method| !METHODS.contains(method)) {
        return Err(Error::input(format!("there is no method {}", quoted(method)), choose_from(method, &METHODS)));
    }
    let git = call.git().await?;
    let api = call.api(&git).await?;
    pull::require_token(&api, "")?;
    let Some(pull) = pull::find(&api, &git, call.operand()).await? else {
        return Err(Error::input(
            format!("{} has no open pull request for this checkout", api.repository()),
            "Give its number.",
        ));
    };
    if call.operand().is_none() && git.head().await.as_ref() != Some(&pull.head) {
        let message = format!("pull request #{} was not merged: its head is not what is checked out", pull.number);
        return Err(Error::failed(message, "Push or pull until they agree, and run `ci-planner check merge`."));
    }
    let rules = Config::parse(config_of_base(&call, &git, &api, &pull).await?)?.file.merge_gate.unwrap_or_default();
    let account = if items(&rules.accounts).is_empty() { own_account(&api).await? } else { String::new() };
    let statuses = api.all(&api.at(format!("commits/{}/statuses", pull.head))).await?;
    let context = rules.context(git.prefix(), &files::from_here(&call.host, call.text(CONFIG)));
    merging::require_green(&rules, &context, &pull, &statuses, &account)?;
    let done = land(&call.host, &api, &pull, method).await?;
    call.ui().print(&format!("{done} {}#{} at {}.", api.repository(), pull.number, short(&pull.head)));
    Ok(())
}

/// A pull request must not choose whose word counts for it, so the rules are its base's, once that has a config.
async fn config_of_base(call: &Call, git: &Git, api: &Api, pull: &Pull) -> Result<Source> {
    let no_base =
        || Error::environment(format!("GitHub does not say what pull request #{} would merge into", pull.number), "");
    let (file, base) = (join(git.prefix(), call.text(CONFIG)), pull.base.as_ref().ok_or_else(no_base)?);
    match api.text(&api.at(format!("contents/{file}")).with("ref", base).raw()).await {
        Err(failure) if failure.status == Some(404) => call.config().await,
        text => Ok(Source::new(format!("{base}:{file}"), text?)),
    }
}

async fn own_account(api: &Api) -> Result<String> {
    match api.get::<Account>(&Endpoint::new("/user".into())).await {
        Err(failure) if failure.status == Some(403) => Err(Error::input(
            "GitHub does not say whose this token is",
            "List the accounts whose status counts under `merge-gate.accounts`.",
        )),
        account => Ok(account?.login),
    }
}

#[derive(Deserialize)]
struct AsyncMerge {
    status: String,
    #[serde(default)]
    details: AsyncMergeDetails,
}

#[derive(Default, Deserialize)]
struct AsyncMergeDetails {
    uuid: Option<String>,
    message: Option<String>,
}

/// Only the asynchronous endpoint serves a merge queue. It also merges whole stacks, so it serves nothing else here.
async fn enqueue(host: &Host, api: &Api, pull: &Pull) -> ApiResult<AsyncMerge> {
    let (path, body) =
        (format!("pulls/{}/merge-async", pull.number), json!({ "sha": pull.head, "merge_action": "merge_queue" }));
    let mut merge: AsyncMerge = api.write("PUT", &api.at(&path), Some(body)).await?;
    for _ in 0..QUEUE_LOOKS {
        let Some(uuid) = merge.details.uuid.as_ref().filter(|_| merge.status == "pending") else { break };
        host.sleep(Time::SECOND).await;
        merge = api.get(&api.at(format!("{path}/{uuid}"))).await?;
    }
    Ok(merge)
}

/// Gives what became of it, in a word.
async fn land(host: &Host, api: &Api, pull: &Pull, method: Option<String>) -> Result<&'static str> {
    let (number, mut body) = (pull.number, json!({ "sha": pull.head }));
    method.into_iter().for_each(|method| body["merge_method"] = method.into());
    let queued = match api.write::<IgnoredAny>("PUT", &api.at(format!("pulls/{number}/merge")), Some(body)).await {
        Ok(_) => return Ok("Merged"),
        Err(failure)
            if failure.status == Some(405) && failure.error.headline().to_lowercase().contains("merge queue") =>
        {
            enqueue(host, api, pull).await
        }
        Err(failure) => Err(failure),
    };
    match queued {
        Ok(AsyncMerge { status, details }) => match status.as_str() {
            "merged" => Ok("Merged"),
            "enqueued" => Ok("Queued"),
            "pending" => Err(Error::environment(
                format!("GitHub has not yet said whether it queued pull request #{number}"),
                "Look there.",
            )),
            _ => Err(Error::failed(
                format!("pull request #{number} was not queued: {}", details.message.unwrap_or(status)),
                "",
            )),
        },
        Err(failure) if matches!(failure.status, Some(405 | 409)) => {
            let remedy = if failure.status == Some(409) {
                "If it has a new head, run `ci-planner check merge` on that."
            } else {
                ""
            };
            Err(Error::failed(format!("pull request #{number} was not merged. {}", failure.error.headline()), remedy))
        }
        Err(failure) => Err(failure.into()),
    }
}

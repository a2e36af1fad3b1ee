//! `watch`: cancelling a run at its first blocking failure.

use super::call::{Call, TOKEN};
use super::declare::CommandSpec;
use super::flag::Flag;
use crate::base::diagnostic::Result;
use crate::gate::cancellation_artifact;
use crate::github::{Context, Event};
use crate::host::artifacts;
use crate::watch::{Sighting, Watch, WatchSettings, exemption};
use serde::de::IgnoredAny;

const WATCH_JOBS: Flag = Flag::values(
    "watch-jobs",
    "name",
    "Names of jobs whose failure blocks, besides the plan's rows. `*` stands for anything",
);
const INTERVAL: Flag =
    Flag::value("interval", "duration", "The shortest time between two looks at the jobs. Default: 15s");

pub(super) fn watch() -> CommandSpec {
    let about = "Cancel the rest of a pull request's run at its first blocking failure";
    CommandSpec {
        flags: vec![WATCH_JOBS, INTERVAL, TOKEN],
        ..CommandSpec::new("watch", about, |call| Box::pin(run(call))).action_only()
    }
}

async fn run(call: Call) -> Result<()> {
    let runner = call.host.var("RUNNER_NAME").unwrap_or_default();
    let watch =
        Watch::new(WatchSettings { jobs: call.all(WATCH_JOBS).into(), interval: call.duration(INTERVAL)?, runner });
    let event = call.context().await?.map(Event::new).transpose()?;
    match event.as_ref().ok_or("this is no workflow run").and_then(|event| exemption(event).map_or(Ok(event), Err)) {
        Err(why) => call.ui().log(&format!("Nothing to watch: {why}.")),
        // Watching only saves money, so its own troubles must not turn a run red.
        Ok(event) => match keep_watch(&call, watch, &event.context).await {
            Ok(message) => call.ui().log(&message),
            Err(error) => call.ui().warn(&format!("The run goes on unwatched: {error}")),
        },
    }
    Ok(())
}

/// Gives the reason that the watch ended.
async fn keep_watch(call: &Call, mut watch: Watch, Context { run_id, attempt, .. }: &Context) -> Result<String> {
    let (host, api) = (&call.host, call.api(&call.git().await?).await?);
    let started = host.clock().elapsed;
    loop {
        let pages = match api.pages(&api.at(format!("actions/runs/{run_id}/attempts/{attempt}/jobs"))).await {
            Err(failure) if failure.may_pass() && !failure.is_rate_limit => Vec::new(),
            pages => pages?,
        };
        let next = watch.next(&Sighting {
            pages,
            elapsed: host.clock().elapsed.saturating_sub(started),
            rate_left: api.rate_left(),
        });
        if let Some(cause) = next.cause {
            // Without the record, the gate could not say why the run was cancelled.
            let record = serde_json::to_string(&cause).unwrap_or_default();
            artifacts::upload(host, &cancellation_artifact(*attempt), "cancelled.json", record).await?;
            api.write::<IgnoredAny>("POST", &api.at(format!("actions/runs/{run_id}/cancel")), None).await?;
        }
        match next.pause {
            Some(pause) => host.sleep(pause).await,
            None => return Ok(next.message),
        }
    }
}

//! Calls to the Actions toolkit. Each runs in a process of its own, since the toolkit has no deadlines and cannot be
//! interrupted, and since it reports some failures only in its log.

use super::exchange::Host;
use super::need::{Process, Say};
use super::variables::Variables;
use crate::base::diagnostic::{Error, Result};
use crate::base::measure::Time;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Starts each line of the process's output that holds a result.
const RESULT: &str = "ci-planner-result ";

/// The process prints it last. A request that the toolkit gave up on may keep it alive after that.
const DONE: &str = "ci-planner-done\n";

/// Names another run, and a token that may read it.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OtherRun {
    pub token: String,
    pub workflow_run_id: u64,
    pub repository_owner: String,
    pub repository_name: String,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[tsify(missing_as_null)]
pub enum ToolkitCall {
    Upload {
        name: String,
        folder: String,
        files: Vec<String>,
        retention_days: u32,
    },
    /// Gives the id and name of each of this run's artifacts.
    List,
    /// Unpacks each into a folder named for its id, and gives that id as a result of its own.
    Download {
        ids: Vec<u64>,
        folder: String,
        at_once: u32,
        run: Option<OtherRun>,
    },
    /// Gives the key that was found, if any.
    Restore {
        file: String,
        prefixes: Vec<String>,
    },
    /// Gives a negative number if nothing was saved.
    Save {
        file: String,
        key: String,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum ResultLine<T> {
    Value(T),
    Error(String),
    /// Of a request that was refused.
    Status(u16),
}

pub struct ToolkitOutcome<T> {
    pub values: Vec<T>,
    /// What went wrong, a line each: errors, warnings in its log, and the deadline.
    pub troubles: Vec<String>,
    /// The status of the last request that was refused.
    pub refusal: Option<u16>,
}

impl<T> ToolkitOutcome<T> {
    pub fn only_value(mut self) -> Result<T> {
        let why = self.troubles.into_iter().next().unwrap_or_else(|| "the toolkit gave no result".into());
        self.values.pop().ok_or_else(|| Error::environment(why, ""))
    }
}

pub async fn call<T: DeserializeOwned>(
    host: &Host,
    call: &ToolkitCall,
    env: Variables,
    folder: Option<&str>,
    timeout: Time,
) -> ToolkitOutcome<T> {
    let process = Process {
        program: host.machine().node.clone(),
        arguments: vec!["--no-deprecation".into(), host.machine().toolkit.clone()],
        folder: folder.map(str::to_owned),
        env: env.pairs(),
        input: serde_json::to_string(call).ok(),
        timeout: Some(timeout),
        last_word: Some(DONE),
        ..Process::default()
    };
    let exit = match host.spawn(process).await {
        Ok(exit) => exit,
        Err(fault) => return ToolkitOutcome { values: Vec::new(), troubles: vec![fault.message], refusal: None },
    };
    if host.is_action() && host.var("RUNNER_DEBUG").as_deref() == Some("1") {
        host.say(Say::Stdout { text: format!("{}\n", exit.stdout) });
    }
    let (mut values, mut errors, mut logged, mut refusal) = (Vec::new(), Vec::new(), Vec::new(), None);
    for line in exit.stdout.lines() {
        match line.strip_prefix(RESULT).map(serde_json::from_str) {
            Some(Ok(ResultLine::Value(value))) => values.push(value),
            Some(Ok(ResultLine::Error(why))) => errors.push(why.lines().next().unwrap_or_default().to_owned()),
            Some(Ok(ResultLine::Status(status))) => refusal = Some(status),
            Some(Err(_)) => errors.push("the toolkit's result cannot be read".to_owned()),
            None => {
                let complaint = line.strip_prefix("::warning::").or(line.strip_prefix("::error::"));
                logged.extend(complaint.and_then(|said| said.split("%0A").next()).map(str::to_owned));
            }
        }
    }
    errors.extend(
        exit.timed_out.then(|| format!("the service did not answer within {}", timeout.rounded_up_to(Time::SECOND))),
    );
    ToolkitOutcome { values, troubles: [errors, logged].concat(), refusal }
}

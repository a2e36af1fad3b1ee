//! Artifacts: of one text file each, or of a folder.

use super::api::Api;
use super::exchange::Host;
use super::files;
use super::need::WriteMode;
use super::toolkit::{self, OtherRun, ToolkitCall};
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::measure::Time;
use crate::base::order::Order;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

/// A run can be re-run for 30 days.
const RETENTION_DAYS: u32 = 31;
/// A build may be large, and its storage is billed.
const FOLDER_RETENTION_DAYS: u32 = 7;
const DOWNLOADS_AT_ONCE: u32 = 16;
/// For one try. The toolkit's own retries happen within it, but it waits for a silent connection for minutes.
const TIMEOUT: Time = Time::seconds(20);
const TRIES: usize = 2;
/// The slowest that a working service is taken to be.
const BYTES_A_SECOND: f64 = 500_000.0;
const FILES_A_SECOND: f64 = 50.0;

#[derive(Clone, Debug, Deserialize)]
pub struct Uploaded {
    pub id: u64,
    pub name: String,
    #[serde(default)]
    pub size: f64,
}

impl Uploaded {
    pub fn small(id: u64, name: &str) -> Self {
        Self { id, name: name.to_owned(), size: 0.0 }
    }
}

pub struct Downloads {
    /// Each has its artifact's name as its path.
    pub sources: Vec<Source>,
    /// Why the others did not arrive.
    pub failure: Option<String>,
}

/// Whether the runner offers this process the current run's artifacts. It does so to actions, not to `run:` steps.
pub fn has_service(host: &Host) -> bool {
    host.var("ACTIONS_RUNTIME_TOKEN").is_some() && host.var("ACTIONS_RESULTS_URL").is_some()
}

/// Only a try that ran out of time is repeated: the toolkit has repeated any other.
async fn call<T: DeserializeOwned>(host: &Host, timeout: Time, call: impl Fn() -> ToolkitCall) -> Result<T> {
    let mut tries = 1..TRIES;
    loop {
        let (env, started) = (host.env().clone(), host.clock().elapsed);
        let result = toolkit::call(host, &call(), env, None, timeout).await.only_value();
        if result.is_ok() || host.clock().elapsed.saturating_sub(started) < timeout || tries.next().is_none() {
            return result;
        }
    }
}

/// `name` is asked for each try, since the service may have taken the name in an earlier one.
async fn upload_as(host: &Host, name: impl Fn() -> String, file: &str, text: String) -> Result<()> {
    let folder = host.scratch_path("upload").await?;
    let file = format!("{folder}/{file}");
    files::write(host, &file, text, WriteMode::Create).await?;
    let retention_days = retention(host, RETENTION_DAYS);
    let upload =
        || ToolkitCall::Upload { name: name(), folder: folder.clone(), files: vec![file.clone()], retention_days };
    call::<IgnoredAny>(host, TIMEOUT, upload).await.map(drop)
}

fn retention(host: &Host, days: u32) -> u32 {
    let allowed = host.var("GITHUB_RETENTION_DAYS").and_then(|days| days.parse().ok()).filter(|&days| days > 0);
    days.min(allowed.unwrap_or(days))
}

fn anew(host: &Host, prefix: &str) -> String {
    format!("{prefix}{}", &host.nonce()[..8])
}

fn time_for(bytes: f64, files: usize) -> Time {
    TIMEOUT + Time::from_seconds(bytes / BYTES_A_SECOND + files as f64 / FILES_A_SECOND)
}

/// Under a name that starts with `prefix`. `files` lie in `folder`, and hold so many `bytes`.
pub async fn upload_folder(host: &Host, prefix: &str, folder: &str, files: Vec<String>, bytes: f64) -> Result<()> {
    let retention_days = retention(host, FOLDER_RETENTION_DAYS);
    let upload = || ToolkitCall::Upload {
        name: anew(host, prefix),
        folder: folder.to_owned(),
        files: files.clone(),
        retention_days,
    };
    call::<IgnoredAny>(host, time_for(bytes, files.len()), upload).await.map(drop)
}

pub async fn upload(host: &Host, name: &str, file: &str, text: String) -> Result<()> {
    upload_as(host, || name.to_owned(), file, text).await
}

/// Under a name that starts with `prefix`, and that no other upload of the run has.
pub async fn upload_anew(host: &Host, prefix: &str, file: &str, text: String) -> Result<()> {
    upload_as(host, || anew(host, prefix), file, text).await
}

/// This run's artifacts, of all attempts, oldest first.
pub async fn list(host: &Host) -> Result<Vec<Uploaded>> {
    let mut artifacts: Vec<Uploaded> = call(host, TIMEOUT, || ToolkitCall::List).await?;
    artifacts.order_by_key(|artifact| artifact.id);
    Ok(artifacts)
}

/// Unpacks each into a folder below `folder` that is named for its id. Gives those that did not arrive, and why.
async fn fetch(
    host: &Host,
    artifacts: &[Uploaded],
    other: Option<(&Api, u64)>,
    folder: &str,
    timeout: Time,
) -> (Vec<u64>, Option<String>) {
    let mut env = host.env().clone();
    let run = other.map(|(api, workflow_run_id)| {
        // The toolkit would otherwise send the token to github.com.
        env.set("GITHUB_API_URL", &api.site.api_url);
        let (repository_owner, repository_name) = (api.site.owner.clone(), api.site.repo.clone());
        OtherRun { token: api.token.clone().unwrap_or_default(), workflow_run_id, repository_owner, repository_name }
    });
    let mut missing: Vec<u64> = artifacts.iter().map(|artifact| artifact.id).collect();
    let (mut failure, mut idle_tries) = (None, 0);
    // Hundreds of downloads may need more than one deadline, so a try that brought some does not count.
    while !missing.is_empty() && idle_tries < TRIES {
        let timeout = other.map_or(timeout, |(api, _)| api.time_left().min(timeout)).max(Time::SECOND);
        let call = ToolkitCall::Download {
            ids: missing.clone(),
            folder: folder.to_owned(),
            at_once: DOWNLOADS_AT_ONCE,
            run: run.clone(),
        };
        let outcome = toolkit::call::<u64>(host, &call, env.clone(), None, timeout).await;
        missing.retain(|id| !outcome.values.contains(id));
        idle_tries += usize::from(outcome.values.is_empty());
        failure = outcome.troubles.into_iter().next();
    }
    let lost = artifacts.iter().find(|artifact| missing.contains(&artifact.id));
    let why = failure.unwrap_or_else(|| "the toolkit gave no result".into());
    (missing, lost.map(|artifact| format!("{} could not be downloaded: {why}", artifact.name)))
}

/// Gives the folder of each, in the order given.
pub async fn download_folders(host: &Host, artifacts: &[Uploaded]) -> Result<Vec<String>> {
    let (folder, bytes) =
        (host.scratch_path("download").await?, artifacts.iter().map(|artifact| artifact.size).sum::<f64>());
    // An archive of many small files takes longer to unpack than to fetch.
    let (_, failure) = fetch(host, artifacts, None, &folder, time_for(bytes * 10.0, 0)).await;
    let folders = artifacts.iter().map(|artifact| format!("{folder}/{}", artifact.id)).collect();
    failure.map_or(Ok(folders), |why| Err(Error::environment(why, "")))
}

/// In the order given. `other` is a connection and the id of a run, where this run is not meant.
pub async fn download(host: &Host, artifacts: &[Uploaded], other: Option<(&Api, u64)>) -> Result<Downloads> {
    let folder = host.scratch_path("download").await?;
    let (missing, failure) = fetch(host, artifacts, other, &folder, TIMEOUT).await;
    let unpacked = files::walk(host, &folder, 1, &[]).await;
    let mut sources = Vec::new();
    for artifact in artifacts.iter().filter(|artifact| !missing.contains(&artifact.id)) {
        let own = format!("{}/", artifact.id);
        let text = match unpacked.iter().find(|path| path.starts_with(&own) && !path.ends_with('/')) {
            Some(path) => files::read(host, &format!("{folder}/{path}")).await?.text,
            None => String::new(),
        };
        sources.push(Source::new(&artifact.name, text));
    }
    Ok(Downloads { sources, failure })
}

pub async fn download_one(host: &Host, artifact: &Uploaded, other: Option<(&Api, u64)>) -> Result<String> {
    let Downloads { mut sources, failure } = download(host, std::slice::from_ref(artifact), other).await?;
    sources.pop().map(|source| source.text).ok_or_else(|| Error::environment(failure.unwrap_or_default(), ""))
}

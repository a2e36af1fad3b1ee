//! `record`: adding to the committed timing store.

use super::call::{CONFIG, Call, TOKEN};
use super::declare::CommandSpec;
use super::flag::Flag;
use super::prepare::project_of;
use crate::base::order::Order;

use crate::base::diagnostic::{Error, Result, Source};
use crate::base::paths::{is_absolute, resolve};
use crate::base::text::count;
use crate::config::Config;
use crate::config::read::{entries, find};
use crate::github::{ArtifactsPage, RunOrigin, RunsPage, workflow_file_of};
use crate::history::{Recording, StoreUpdate, store_path};
use crate::host::api::Api;
use crate::host::artifacts::{self, Uploaded};
use crate::host::files;
use crate::host::git::Git;
use crate::host::listing::FileListing;
use crate::host::need::WriteMode;
use crate::job::project::Project;
use crate::job::receipt::{Receipt, by_run, latest_artifacts};
use crate::plan::fingerprint;
use serde::Deserialize;

const SUITE: Flag = Flag::value("suite", "name", "The suite that the files measured, if the config has several");
const RUNNER: Flag = Flag::value("runner", "name", "The runner that it ran on, if the config has several");
const FILES: Flag =
    Flag::values("files", "file", "Receipts, or one run's test reports or timing files, one a line").action_only();
const FROM_RUNS: Flag =
    Flag::value("from-runs", "count", "Learn from the receipts of this many recent workflow runs instead");
const WORKFLOW: Flag = Flag::value("workflow", "file", "With `from-runs`, look only at this workflow, such as ci.yml");
const MIN_CHANGE: Flag =
    Flag::value("min-change", "percent", "Leave the store alone unless something moved by more, such as 15%");

const MOST_RUNS: u32 = 50;
/// Each run that is looked at costs a request, whether or not it has receipts.
const MOST_LOOKED_AT: usize = 200;
const MOST_PAGES: u32 = 10;

pub(super) fn record() -> CommandSpec {
    CommandSpec {
        flags: vec![CONFIG, SUITE, RUNNER, FILES, FROM_RUNS, WORKFLOW, MIN_CHANGE, TOKEN],
        operands: Some(("[file...]", "Receipts, or one run's test reports or timing files")),
        outputs: &[("changed", "`true` if the timing store was written")],
        examples: &[
            ("receipts/*.json", "Learn all that the gate would from these receipts"),
            ("--suite unit --runner linux reports/*.xml", "Add one run's test reports"),
            ("--from-runs 10 --min-change 15%", "Refit from recent runs, and write only if it matters"),
        ],
        ..CommandSpec::new("record", "Add measured times to the committed timing store", |call| Box::pin(run(call)))
    }
}

async fn run(call: Call) -> Result<()> {
    let (paths, runs) = ([&call.operands, call.all(FILES)].concat(), call.whole(FROM_RUNS, 1..=MOST_RUNS)?);
    if runs.map_or(paths.is_empty(), |_| !paths.is_empty() || call.has(SUITE) || call.has(RUNNER)) {
        return Err(Error::input(
            "record needs either files, with their `suite` and `runner`, or `from-runs` alone",
            "",
        ));
    }
    let (config, git, path) = (Config::parse(call.config().await?)?, call.git().await?, store_path(call.text(CONFIG)));
    let stored = files::read_if_present(&call.host, &path).await?.unwrap_or_else(|| Source::new(&path, ""));
    let mut update = StoreUpdate::open(&stored, call.get(MIN_CHANGE))?;
    match runs {
        Some(runs) => add_runs(&call, &git, &config, runs as usize, &mut update).await?,
        None => add_files(&call, &git, &config, &paths, &mut update).await?,
    }
    let (text, page) = update.close();
    let changed = text.is_some();
    if let Some(text) = text {
        files::write(&call.host, &path, text, WriteMode::Replace).await?;
        keep_from_prettier(&call, &config, &path).await?;
    }
    call.ui().output("changed", changed);
    call.ui().show(&page);
    Ok(())
}

/// Prettier lays JSON out by each project's own widths, so no layout of the store would pass every `prettier --check .`.
async fn keep_from_prettier(call: &Call, config: &Config, store: &str) -> Result<()> {
    const IGNORE: &str = ".prettierignore";
    let ignored = files::read_if_present(&call.host, IGNORE).await?;
    let package = files::read_if_present(&call.host, "package.json").await?;
    let is_used =
        ignored.is_some() || package.iter().chain([&config.source]).any(|file| file.text.contains("prettier"));
    let (listed, store) = (ignored.as_ref().map_or("", Source::content), resolve("", store));
    let is_listed = listed.lines().any(|line| line.trim().trim_start_matches('/') == store);
    if is_used && !is_listed && !is_absolute(&store) && !store.starts_with("..") {
        let before = if listed.is_empty() || listed.ends_with('\n') { "" } else { "\n" };
        files::write(&call.host, IGNORE, format!("{before}{store}\n"), WriteMode::Append).await?;
        call.ui().log(&format!("Added the store to {IGNORE}. Commit that too."));
    }
    Ok(())
}

async fn add_files(call: &Call, git: &Git, config: &Config, paths: &[String], update: &mut StoreUpdate) -> Result<()> {
    let (mut recording, mut receipts) = (None, Vec::new());
    for path in paths {
        let source = files::read(&call.host, path).await?;
        match &mut recording {
            _ if Receipt::is_in(&source) => receipts.push(Receipt::read(&source).map_err(|why| Error::input(why, ""))?),
            Some(recording) => Recording::add(recording, &source)?,
            none => none.insert(Recording::new(config, call.get(SUITE), call.get(RUNNER))?).add(&source)?,
        }
    }
    for mut run in by_run(receipts) {
        let (all, complete) = (run.len(), run.iter().all(Receipt::passed));
        keep_current(config, &project_of(git, call.text(CONFIG)), &mut run);
        if run.len() < all {
            let left_out = count(all - run.len(), "receipt");
            call.ui().warn(&format!("Left out {left_out} of another project, or of commands that have changed since."));
        }
        if !run.is_empty() {
            update.add_receipts(&run, complete);
        }
    }
    let Some(recording) = recording else { return Ok(()) };
    let (mut listing, mut found) = (FileListing::new(git), Vec::new());
    for root in
        recording.work.unit_globs().filter(|_| recording.work.has_test_files()).iter().flat_map(|files| files.roots())
    {
        found.extend(listing.under(recording.work.execution.directory(), &root).await?);
    }
    let units = recording.units_among(found.iter().map(String::as_str));
    update.add_files(&recording, &units, &call.host.folder(), call.host.today())
}

#[derive(Deserialize)]
struct EndedRun {
    id: u64,
    status: Option<String>,
    conclusion: Option<String>,
    #[serde(flatten)]
    origin: RunOrigin,
}

/// The latest runs that plainly ran the repository's own code, newest first, each with the receipts that count.
async fn runs_with_receipts(
    api: &Api,
    workflow: Option<&str>,
    wanted: usize,
) -> Result<Vec<(EndedRun, Vec<Uploaded>)>> {
    let list = workflow.map_or("runs".to_owned(), |workflow| format!("workflows/{}/runs", workflow_file_of(workflow)));
    let (list, mut found, mut looked_at) =
        (api.at(format!("actions/{list}")).with("status", "completed"), Vec::new(), 0);
    let teaches =
        |run: &EndedRun| run.status.as_deref() == Some("completed") && run.origin.ran_code_of(&api.repository());
    for number in 1..=MOST_PAGES {
        let (page, has_next) = api.page::<RunsPage<EndedRun>>(&list, number).await?;
        for run in page.workflow_runs.into_iter().filter(teaches) {
            let pages: Vec<ArtifactsPage> = api.pages(&api.at(format!("actions/runs/{}/artifacts", run.id))).await?;
            let mut listed: Vec<_> =
                pages.into_iter().flat_map(|page| page.artifacts).filter(|artifact| !artifact.expired).collect();
            listed.order_by_key(|artifact| artifact.id);
            let names: Vec<String> = listed.iter().map(|artifact| artifact.name.clone()).collect();
            let receipt = |index: usize| Uploaded::small(listed[index].id, &names[index]);
            let receipts: Vec<Uploaded> = latest_artifacts(&names).into_iter().map(receipt).collect();
            found.extend((!receipts.is_empty()).then_some((run, receipts)));
            looked_at += 1;
            if found.len() == wanted || looked_at == MOST_LOOKED_AT {
                return Ok(found);
            }
        }
        if !has_next {
            break;
        }
    }
    Ok(found)
}

async fn add_runs(call: &Call, git: &Git, config: &Config, wanted: usize, update: &mut StoreUpdate) -> Result<()> {
    let api = call.api(git).await?;
    if api.token.is_none() {
        return Err(Error::input("receipts can be downloaded only with a token", api.token_remedy()));
    }
    let runs = runs_with_receipts(&api, call.get(WORKFLOW), wanted).await?;
    if runs.is_empty() {
        call.ui().warn(&format!(
            "No recent run of {} has receipts. Name the `workflow` that runs the plan.",
            api.repository()
        ));
    }
    for (age, (run, artifacts)) in runs.iter().enumerate().rev() {
        call.ui().log(&format!("Reading the receipts of run {}", run.id));
        let downloads = artifacts::download(&call.host, artifacts, Some((&api, run.id))).await?;
        if let Some(why) = downloads.failure {
            return Err(Error::environment(why, "Nothing was written. Try again."));
        }
        let mut receipts: Vec<Receipt> =
            downloads.sources.iter().filter_map(|source| Receipt::read(source).ok()).collect();
        // Only the newest run knows which units are gone.
        let may_prune = age == 0 && run.conclusion.as_deref() == Some("success") && receipts.len() == artifacts.len();
        keep_current(config, &project_of(git, call.text(CONFIG)), &mut receipts);
        update.add_receipts(&receipts, may_prune);
    }
    Ok(())
}

/// Another workflow may have another project or config, and another run other suites or commands.
fn keep_current(config: &Config, project: &Project, receipts: &mut Vec<Receipt>) {
    for receipt in receipts.iter_mut() {
        receipt.setups.retain(|setup| find(entries(&config.file.setups), &setup.name).is_some());
        receipt.groups.retain(|group| {
            config.work.iter().any(|work| *work.name == group.suite && fingerprint(config, work) == group.fingerprint)
        });
    }
    let is_of_project =
        |receipt: &Receipt| receipt.project == Project::default() || receipt.project.folder == project.folder;
    receipts.retain(|receipt| !receipt.groups.is_empty() && is_of_project(receipt));
}

//! `run`, and `units` and `receipt` for a workflow's own test steps.

use super::call::Call;
use super::declare::CommandSpec;
use super::flag::Flag;
use super::prepare::{PLAN_FLAGS, gather, prepare};
use crate::base::diagnostic::{Error, Result};
use crate::base::text::quoted;
use crate::host::git::Git;
use crate::host::need::{Say, WriteMode};
use crate::host::{Host, Ui, artifacts, files};
use crate::job::assignment::Assignment;
use crate::job::receipt::{Receipt, later_failure_artifact};
use crate::local::{Here, OneSuite};
use crate::plan::{Planner, Request};
use crate::render::matrix::{self, Delivery};
use crate::run::incidents::Incidents;
use crate::run::{JobRun, OwnSteps, Remarks, RowVenue, StepsOutcome, carry, hand_out, summary};
use serde_json::{Map, Value};

const JOB: Flag = Flag::value("job", "job", "The row's work: `matrix.job`");
const JOB_OR_ID: Flag =
    Flag { about: "The row's work: `matrix.job`. On the command line also a job's id, such as j2", ..JOB };
const SUITE: Flag =
    Flag::value("suite", "name", "Run this suite on the working tree as it is, with what it needs").cli_only();
const RECEIPT: Flag = Flag::value("receipt", "file", "Write the job's receipt to this file").cli_only();
const OUTCOME: Flag = Flag::value("outcome", "outcome", "How the test steps went: `job.status`");
const SUITES: Flag = Flag::values(
    "suites",
    "names",
    "The suites that the workflow has steps for, with commas between. Default: those with `reports`, or a config's only suite",
);
const LONGEST_ID: usize = 8;
/// The name under which a step tells the Action's last step which artifact to leave if the job fails.
const LATER_FAILURE: &str = "laterFailure";

pub(super) fn run() -> CommandSpec {
    // The Action's job is planned already, so only the command line takes the planner's flags.
    let planning = PLAN_FLAGS.iter().filter(|flag| flag.only.is_none()).map(|flag| flag.cli_only());
    CommandSpec {
        flags: [JOB_OR_ID, SUITE, RECEIPT].into_iter().chain(planning).collect(),
        operands: Some(("[test...]", "With `--suite`, the units, folders or tests to run. Default: all")),
        examples: &[
            ("--suite unit", "Run one suite here"),
            ("--suite unit tests/test_cart.py::test_total", "Run one test, as a failed run's summary spells it"),
            ("--job j2", "Plan here, and run the job that `ci-planner plan` shows as j2"),
            ("--job j1 --base origin/main", "The same, with the flags that `plan` was given"),
            ("--job \"$JOB\"", "Run a workflow's row again, from the `job` input in its log"),
        ],
        ..CommandSpec::new("run", "Run one job of a plan, or one suite: its set-ups, then each suite's share", |call| {
            Box::pin(run_job(call))
        })
    }
}

async fn run_job(call: Call) -> Result<()> {
    let (git, given) = (call.git().await?, call.text(JOB));
    let assignment = match given.len() {
        0 if call.get(SUITE).is_some() => one_suite(&call, &git).await?,
        _ if call.get(SUITE).is_some() => {
            return Err(Error::input("`--job` and `--suite` do not go together", "Keep one of them."));
        }
        _ if !call.operands.is_empty() => {
            return Err(Error::input("tests can be named only with `--suite`", "Add `--suite NAME`."));
        }
        0 if !call.host.is_action() => {
            let remedy = "Name a job that `ci-planner plan` shows, such as `j1`, or a suite with `--suite`.";
            return Err(Error::input("`--job` is missing", remedy));
        }
        ..=LONGEST_ID if !call.host.is_action() => {
            let (planner, inputs) = prepare(&call, &git).await?;
            matrix::job(&Delivery::new(&planner.plan(&inputs)?, git.prefix(), ""), given)?
        }
        _ => fetch_assignment(&call.host, given).await?,
    };
    let mut job = open(&git, assignment).await?;
    let commit = job.receipt().commit.clone();
    if let Some(earlier) = carry::earlier_receipt(&call.host, &job.assignment, &commit).await {
        job = job.building_on(earlier);
    }
    let _held = call.host.hold_signals();
    RowVenue::run(&git, &job, call.get(SUITE).is_none()).await?;
    let mut receipt = job.receipt().clone();
    receipt.left_coverage =
        !receipt.passed() && job.assignment.receipt_expected && carry::has_left_coverage(&git, &job.assignment).await;
    close(&call, &job, receipt).await
}

async fn one_suite(call: &Call, git: &Git) -> Result<Assignment> {
    let request = Request { full: true, ..Request::of(call.config().await?) };
    let chosen = OneSuite::new(Planner::new(request)?, call.text(SUITE), Here::of(call.host.machine()))?;
    let inputs = gather(git, chosen.planner()).await?;
    let mut assignment = chosen.assignment(&inputs, &call.operands)?;
    assignment.project.folder = git.prefix().to_owned();
    Ok(assignment)
}

pub(super) fn units() -> CommandSpec {
    let about = "Write a job's unit lists to files, for a workflow's own test steps";
    CommandSpec {
        flags: vec![JOB],
        outputs: &[
            ("units-files", "A JSON map from each of the job's suites to a file with one unit a line"),
            ("units-file", "That file, if the job has only one suite"),
            ("workers", "A JSON map from each of the job's suites to its worker count"),
        ],
        ..CommandSpec::new("units", about, |call| Box::pin(run_units(call))).action_only()
    }
}

async fn run_units(call: Call) -> Result<()> {
    let job = open(&call.git().await?, fetch_assignment(&call.host, call.text(JOB)).await?).await?;
    let (paths, receipt) = (hand_out(&call.host, &job).await?, job.receipt());
    let by_suite = |values: Vec<Value>| {
        Value::Object(receipt.groups.iter().map(|group| group.suite.clone()).zip(values).collect::<Map<_, _>>())
    };
    call.ui().output("units-files", by_suite(paths.iter().map(|path| path.as_str().into()).collect()));
    if let [only] = &paths[..] {
        call.ui().output("units-file", only);
    }
    call.ui().output("workers", by_suite(receipt.groups.iter().map(|group| group.workers.into()).collect()));
    Ok(())
}

pub(super) fn receipt() -> CommandSpec {
    let about = "Leave a job's receipt after a workflow's own test steps";
    CommandSpec {
        flags: vec![JOB, OUTCOME, SUITES],
        ..CommandSpec::new("receipt", about, |call| Box::pin(run_receipt(call))).action_only()
    }
}

async fn run_receipt(call: Call) -> Result<()> {
    let outcome = StepsOutcome::from_word(call.text(OUTCOME)).ok_or_else(|| {
        let remedy = "Pass `job.status`, or a step's `outcome`: `success`, `failure`, `cancelled` or `skipped`.";
        Error::input(format!("the input `outcome` is {}", call.get(OUTCOME).map_or("missing".into(), quoted)), remedy)
    })?;
    let job = open(&call.git().await?, fetch_assignment(&call.host, call.text(JOB)).await?).await?;
    OwnSteps::judge(&call.host, &job, outcome, &call.names(SUITES)).await?;
    let receipt = job.receipt().clone();
    close(&call, &job, receipt).await
}

async fn fetch_assignment(host: &Host, job: &str) -> Result<Assignment> {
    let Some(prefix) = Assignment::artifact_for(job)? else { return Assignment::read(job, "") };
    let unreachable = |why: &str, remedy| {
        Error::environment(format!("this row's work is in the plan's artifact, which {why}"), remedy)
    };
    if !artifacts::has_service(host) {
        let remedy = "Run the row with the Action, or plan here with `ci-planner run --job j1`.";
        return Err(unreachable("only the Action can fetch", remedy));
    }
    let not_downloaded =
        |error: Error| unreachable(&format!("could not be downloaded: {}", error.headline()), "Re-run this job.");
    let listed = artifacts::list(host).await.map_err(not_downloaded)?;
    let Some(artifact) = listed.iter().rfind(|artifact| artifact.name.starts_with(&prefix)) else {
        return Err(unreachable("has expired or was deleted", "Re-run all jobs, to plan again."));
    };
    Assignment::read(job, &artifacts::download_one(host, artifact, None).await.map_err(not_downloaded)?)
}

/// Refuses a job that was planned for another commit or project.
async fn open(git: &Git, assignment: Assignment) -> Result<JobRun> {
    let commit = git.checked_out_commit().await;
    assignment.check_commit(commit.as_deref())?;
    assignment.check_folder(git.work_tree.as_ref().map(|tree| tree.prefix.as_str()))?;
    Ok(JobRun::new(&git.host, assignment, commit.as_deref()))
}

/// Leaves the receipt and says how the job went. A job whose receipt is lost fails, so that a re-run can mend the gate.
async fn close(call: &Call, job: &JobRun, receipt: Receipt) -> Result<()> {
    let (host, ui) = (&call.host, call.ui());
    let text = serde_json::to_string(&receipt).map_err(|error| Error::internal(error.to_string()))?;
    if let Some(path) = call.get(RECEIPT) {
        files::write(host, path, text.clone(), WriteMode::Replace).await?;
    }
    let mut lost = None;
    if job.assignment.receipt_expected && artifacts::has_service(host) {
        let uploaded = artifacts::upload_anew(host, &receipt.artifact(), "receipt.json", text).await;
        lost = uploaded
            .err()
            .map(|error| format!("The receipt could not be uploaded: {}. Re-run this job.", error.headline()));
        if job.assignment.has_advisory_work && host.is_action() && !host.is_stopped() {
            let value = later_failure_artifact(&receipt.plan, &receipt.job, receipt.attempt);
            host.say(Say::State { name: LATER_FAILURE, value });
        }
    } else if job.assignment.receipt_expected && host.is_in_workflow() {
        ui.warn("The gate expects this job's receipt, but only the Action can upload one.");
    }
    let Remarks { failures, warnings, .. } = Remarks::on(&receipt.groups);
    let incidents = Incidents::of(receipt.groups.iter().map(|group| (&receipt.project, group)));
    // A job that simply passes adds nothing to the run's summary, which would otherwise have a page for every row.
    if failures.is_empty() && incidents.is_empty() {
        ui.print(&summary(&receipt, &incidents).terminal(ui.terminal()))
    } else {
        ui.show(&summary(&receipt, &incidents))
    }
    // Only the gate can mark a failure once for all its variants.
    incidents.annotate(ui, |group| !group.is_variant || !job.assignment.receipt_expected || lost.is_some());
    warnings.iter().for_each(|warning| ui.warn(warning));
    match lost {
        _ if !failures.is_empty() => Err(Error::failed_for(failures.into_iter().chain(lost))),
        Some(lost) if receipt.groups.iter().any(|group| !group.advisory) => Err(Error::environment(lost, "")),
        lost => {
            lost.iter().for_each(|lost| ui.warn(lost));
            Ok(())
        }
    }
}

/// A matrix has one result for all its rows. This tells the gate that advisory work was not all that went wrong.
pub(super) async fn note_later_failure(host: &Host) -> Result<()> {
    if let Some(name) = host.var(&format!("STATE_{LATER_FAILURE}"))
        && let Err(error) = artifacts::upload(host, &name, "note.txt", "A later step failed.\n".into()).await
    {
        Ui(host).warn(&format!("The gate could not be told that a later step failed: {}.", error.headline()));
    }
    Ok(())
}

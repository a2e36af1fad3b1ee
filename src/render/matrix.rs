//! A plan as step outputs.

use crate::base::diagnostic::{Error, Result};
use crate::base::digest::Digest;
use crate::base::order::Order;
use crate::base::text::{choose_from, grouped, quoted};
use crate::config::RunsOn;
use crate::job::assignment::{Assignment, Handover, HookedShare, Share, Supply};
use crate::job::manifest::{Manifest, PlannedJob, Rates};
use crate::job::project::Project;
use crate::plan::{Group, Job, Load, Note, Plan, Planned, SuiteKind, Task, long_file};
use crate::runners::split_test;
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::{Map, Value};

/// The gate gets every output in one variable, for which Linux allows 131,071 bytes. The rest is for other jobs.
const MAX_NEEDS_BYTES: usize = 124_000;
/// The indentation and punctuation around one output in `toJSON(needs)`.
const BYTES_AROUND_AN_OUTPUT: usize = 12;

/// Names and values.
pub type Outputs = Vec<(String, String)>;

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Row<'a> {
    id: &'a str,
    name: &'a str,
    runs_on: RunsOn,
    retry_runs_on: RunsOn,
    timeout_minutes: u32,
    advisory: bool,
    job: &'a str,
    suites: Vec<&'a str>,
    setups: Vec<&'a str>,
    vars: &'a Map<String, Value>,
    cache_key: String,
}

fn known<T>(found: Option<T>, name: &str) -> Result<T> {
    found.ok_or_else(|| Error::internal(format!("the plan uses {} without defining it", quoted(name))))
}

fn json(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn load_of<'a>(task: &'a Task, group: &Group) -> Result<&'a Load> {
    let is_its = |load: &&Load| *task.settings.work[load.work].name == group.suite && load.sample_on.is_none();
    known(task.loads.iter().find(is_its), &group.suite)
}

fn members(task: &Task, group: &Group) -> Result<Option<(String, Vec<String>)>> {
    let load = load_of(task, group)?;
    let script = task.settings.work[load.work].script.as_ref().filter(|_| group.rest);
    Ok(script.map(|script| (script.value.clone(), [&load.units[..], &load.unselected].concat())))
}

fn hooked_share(Planned { task, .. }: &Planned, group: &Group, runner: &str) -> Result<HookedShare> {
    let load = load_of(task, group)?;
    let own: FxHashSet<&str> = group.units.iter().map(String::as_str).collect();
    let would_take = |unit: &&String| !own.contains(unit.as_str()) && (group.rest || own.contains(split_test(unit).0));
    let divides = task.settings.work[load.work].divides_files();
    let others = if group.rest || divides { &load.units[..] } else { &[] };
    Ok(HookedShare {
        runner: runner.to_owned(),
        takes_rest: group.rest,
        elsewhere: others.iter().filter(would_take).cloned().collect(),
        unselected: if group.rest { load.unselected.clone() } else { Vec::new() },
        is_sample: group.sample,
        long_file: divides.then(|| long_file(&task.settings)),
        is_judged_whole: load.is_judged_whole,
        is_picked: false,
    })
}

fn supply(Planned { plan, task, .. }: &Planned, producer: usize) -> Supply {
    let work = &task.settings.work[producer];
    let sender = |job: &Job| {
        let place = job.groups.iter().position(|group| group.suite == *work.name && !group.sample)?;
        Some((job.id.clone(), place as u32))
    };
    Supply {
        suite: work.name.value.clone(),
        folder: work.execution.directory().to_owned(),
        globs: work.produces.as_ref().map(|globs| globs.patterns()).unwrap_or_default(),
        senders: plan.jobs.iter().filter_map(sender).collect(),
        runs_tests: work.runs_tests(),
        is_partial: !task.runs_whole(producer),
    }
}

fn share(planned: &Planned, group: &Group) -> Result<Share> {
    let (plan, all) = (&planned.plan, &planned.task.settings.work);
    let suite = known(plan.suite(&group.suite), &group.suite)?;
    let index = known(all.binary_search_by(|work| work.name.as_str().cmp(&suite.name)).ok(), &suite.name)?;
    let work = &all[index];
    let is_needed = || !group.sample && planned.task.loads.iter().any(|load| all[load.work].producers.contains(&index));
    // A test runner takes no order from a list, and a set that is kept together must stay in the runner's.
    let first =
        group.units.iter().take(group.first as usize).filter(|_| work.r#use.is_some() && group.together.is_empty());
    Ok(Share {
        suite: suite.name.clone(),
        command: suite.command.clone(),
        fingerprint: suite.fingerprint.clone(),
        estimate_stamp: suite.estimate_stamp.clone(),
        setups: suite.setups.clone(),
        reports: suite.reports.clone(),
        empty_exit_code: suite.empty_exit_code,
        advisory: suite.advisory,
        workers: group.workers,
        retry_workers: group.retry_workers,
        suite_units: suite.all_units,
        handover: match (&suite.r#use, suite.kind) {
            (Some(runner), _) => Handover::Hook(hooked_share(planned, group, runner)?),
            (_, SuiteKind::Script) => Handover::Folders,
            (_, SuiteKind::Files) => Handover::Files,
            _ => Handover::Names,
        },
        units: group.units.clone(),
        members: members(&planned.task, group)?,
        together: group.together.clone(),
        breaks: group.breaks.clone(),
        goes_first: group.first > 0,
        first: first.cloned().collect(),
        suspects: group.suspects.clone(),
        is_variant: work.variant().is_some(),
        retries: work.retries.as_ref().map_or(0, |retries| retries.0),
        quarantine: work
            .quarantine
            .iter()
            .flat_map(|entries| &entries.0)
            .map(|entry| entry.trim().to_owned())
            .collect(),
        produces: work.produces.as_ref().filter(|_| is_needed()).map(|globs| globs.patterns()).unwrap_or_default(),
        supplies: work.producers.iter().map(|&producer| supply(planned, producer)).collect(),
    })
}

/// One call of the plan step.
pub struct Delivery<'a> {
    planned: &'a Planned,
    project: Project,
    pub call: String,
}

impl<'a> Delivery<'a> {
    /// `folder` is the project's in its repository. `nonce` tells this call from others with the same plan, where their
    /// receipts could meet.
    pub fn new(planned: &'a Planned, folder: &str, nonce: &str) -> Self {
        let plan = &planned.plan;
        let id = if folder.is_empty() { plan.id.clone() } else { Digest::of([&plan.id, folder]) };
        Self { planned, project: Project { folder: folder.to_owned(), config: plan.config.clone() }, call: id + nonce }
    }
}

pub fn assignment(delivery: &Delivery, job: &Job, receipt_expected: bool) -> Result<Assignment> {
    let (plan, work) = (&delivery.planned.plan, &delivery.planned.task.settings.work);
    let mut families = work.iter().filter(|work| work.runs_in_ci()).map(|work| &work.family);
    let has_one_suite = families.next().is_none_or(|first| families.all(|other| other == first));
    let defined = |name: &String| known(plan.setups.iter().find(|setup| setup.name == *name), name);
    let setups = job.setups.iter().map(|planned| defined(&planned.name)).collect::<Result<Vec<_>>>()?;
    Ok(Assignment {
        call: delivery.call.clone(),
        project: delivery.project.clone(),
        has_one_suite,
        has_advisory_work: plan.suites.iter().any(|suite| suite.advisory),
        commit: plan.commit.clone(),
        base: plan.base.clone(),
        job: job.id.clone(),
        runner: job.runner.clone(),
        retry_runner: job.retry_runner.clone(),
        receipt_expected,
        setups: setups.iter().map(|setup| (setup.name.clone(), setup.command.clone())).collect(),
        setup_stamps: setups.iter().map(|setup| setup.stamp.clone()).collect(),
        groups: job.groups.iter().map(|group| share(delivery.planned, group)).collect::<Result<_>>()?,
    })
}

/// One job's work, to run where no gate waits for it.
pub fn job(delivery: &Delivery, id: &str) -> Result<Assignment> {
    let plan = &delivery.planned.plan;
    let ids: Vec<&str> = plan.jobs.iter().map(|job| job.id.as_str()).collect();
    let remedy = || if ids.is_empty() { "Nothing is planned.".to_owned() } else { choose_from(id, &ids) };
    let job = plan.jobs.iter().find(|job| job.id.eq_ignore_ascii_case(id));
    assignment(
        delivery,
        job.ok_or_else(|| Error::input(format!("the plan has no job {}", quoted(id)), remedy()))?,
        false,
    )
}

/// Why the plan has no artifact, and the note that says what follows from that.
pub fn without_artifacts(refusal: Option<&str>) -> (String, Note) {
    let why = refusal.map_or("there is no artifact service here".to_owned(), |refusal| {
        format!("the artifact service refused the upload ({})", refusal.trim_end_matches('.'))
    });
    let text = format!("Jobs leave no receipts, since {why}. The gate goes by job results, and learns no timings.");
    (why, Note { warning: refusal.is_some(), text })
}

/// The text of the plan's artifact.
pub fn artifact(delivery: &Delivery) -> Result<String> {
    let line = |job| {
        let assignment = assignment(delivery, job, true)?;
        Ok(format!("{} {}\n", assignment.pointer(), assignment.packed()?))
    };
    delivery.planned.plan.jobs.iter().map(line).collect()
}

/// It depends on the platform, the environment and the set-ups, and so outlasts any shift of units between jobs.
fn cache_key(platform: &str, job: &Job) -> String {
    let mut setups: Vec<String> = job.setups.iter().map(|setup| setup.name.clone()).collect();
    setups.sort_unstable();
    let environment = [job.environment.clone().unwrap_or_default(), json(&job.vars)];
    format!("{platform}-{}", &Digest::of(environment.iter().chain(&setups))[..10])
}

fn row<'a>(plan: &Plan, job: &'a Job, work: &'a str, run_id: &str) -> Result<Row<'a>> {
    let runner = known(plan.runner(&job.runner), &job.runner)?;
    Ok(Row {
        id: &job.id,
        name: &job.name,
        runs_on: runner.runs_on.for_job(run_id, &job.id),
        retry_runs_on: known(plan.runner(&job.retry_runner), &job.retry_runner)?.runs_on.for_job(run_id, &job.id),
        timeout_minutes: job.timeout_minutes,
        advisory: plan.is_advisory(job),
        job: work,
        suites: job.groups.iter().map(|group| group.suite.as_str()).collect(),
        setups: job.setups.iter().map(|setup| setup.name.as_str()).collect(),
        vars: &job.vars,
        cache_key: cache_key(&runner.platform, job),
    })
}

/// What the workflow around the plan looks like.
#[derive(Clone, Copy, Debug)]
pub struct Workflow<'a> {
    pub run_id: &'a str,
    /// The text of the plan's artifact once it is uploaded, or why it could not be.
    pub artifact: std::result::Result<&'a str, &'a str>,
}

fn manifest(delivery: &Delivery, workflow: Workflow) -> Manifest {
    let plan = &delivery.planned.plan;
    // Where every suite names its lane, the workflow has no job for the lane without a name.
    let has_unnamed_lane = delivery.planned.task.settings.work.iter().any(|work| work.lane.is_none());
    let place = |name: &str| plan.suites.partition_point(|suite| suite.name.as_str() < name) as u32;
    let planned = |job: &Job| PlannedJob {
        id: job.id.clone(),
        lane: job.lane.clone().unwrap_or_default(),
        advisory: plan.is_advisory(job),
        milliseconds: (job.setups.iter().map(|setup| setup.seconds.0))
            .chain(job.groups.iter().map(|group| group.seconds.0))
            .sum(),
        groups: job.groups.iter().map(|group| (place(&group.suite), group.units.len() as u32)).collect(),
    };
    let lanes = plan.lanes.iter().filter(|lane| lane.name.is_some() || has_unnamed_lane);
    Manifest {
        call: delivery.call.clone(),
        commit: plan.commit.clone(),
        project: delivery.project.clone(),
        receipts: workflow.artifact.is_ok(),
        lanes: lanes.map(|lane| lane.name.clone().unwrap_or_default()).collect(),
        suites: plan.suites.iter().map(|suite| suite.name.clone()).collect(),
        jobs: plan.jobs.iter().map(planned).collect(),
        proofs: plan.tree.clone().map(|tree| (tree, plan.suites.iter().map(|suite| suite.proof.clone()).collect())),
        follows_failures: plan.follows_failures,
        rates: rates(delivery.planned),
    }
}

/// Each suite on the runner of its longest job.
pub fn rates(Planned { plan, task, jobs }: &Planned) -> Rates {
    let mut seen = FxHashSet::default();
    let groups = jobs.iter().flat_map(|job| job.groups.iter().map(move |group| (job.class, group.suite)));
    let firsts = groups.filter(|&(_, suite)| task.loads[suite].sample_on.is_none() && seen.insert(suite));
    let rate = |(class, suite): (usize, usize)| {
        let workers = task.loads[suite].estimate.paces[class].parallelism.workers;
        (task.work(suite).name.value.clone(), task.settings.classes[class].price.as_dollars(), workers)
    };
    Rates { runs_a_day: plan.runs_a_day, suites: firsts.map(rate).collect() }
}

/// GitHub drops a whole output in which it sees a URL with a password. `fromJSON` reads these escapes, and GitHub's
/// search for such a URL does not.
fn past_masks(json: &str) -> String {
    json.replace("//", "/\\u002f").replace('@', "\\u0040")
}

fn outputs_with(delivery: &Delivery, work: &[&str], workflow: Workflow) -> Result<Outputs> {
    let (plan, mut outputs) = (&delivery.planned.plan, Vec::new());
    for lane in &plan.lanes {
        let jobs = plan.jobs.iter().zip(work).filter(|(job, _)| job.lane == lane.name);
        let mut rows = jobs.map(|(job, work)| row(plan, job, work, workflow.run_id)).collect::<Result<Vec<_>>>()?;
        // Where rows queue, none that is required waits for one that is advisory.
        rows.order_by_key(|row| row.advisory);
        let suffix = lane.name.as_ref().map(|name| format!("-{name}")).unwrap_or_default();
        outputs.push((format!("matrix{suffix}"), format!("{{\"include\":{}}}", past_masks(&json(&rows)))));
        outputs.push((format!("has-work{suffix}"), (!rows.is_empty()).to_string()));
        outputs.push((format!("max-parallel{suffix}"), lane.max_parallel.to_string()));
    }
    outputs.push(("fail-fast".into(), plan.fail_fast.to_string()));
    outputs.push(("plan".into(), manifest(delivery, workflow).packed()?));
    Ok(outputs)
}

fn bytes_in_needs(outputs: &Outputs) -> usize {
    outputs.iter().map(|(name, value)| name.len() + json(value.as_str()).len() + BYTES_AROUND_AN_OUTPUT).sum()
}

/// Rows hold their work while all outputs fit, and otherwise point into the artifact.
pub fn outputs(delivery: &Delivery, workflow: Workflow) -> Result<Outputs> {
    let unaided: Vec<String>;
    let (pointers, packed): (Vec<&str>, Vec<&str>) = match workflow.artifact {
        Ok(text) => text.lines().filter_map(|line| line.split_once(' ')).unzip(),
        Err(_) => {
            unaided = delivery
                .planned
                .plan
                .jobs
                .iter()
                .map(|job| assignment(delivery, job, false)?.packed())
                .collect::<Result<_>>()?;
            (Vec::new(), unaided.iter().map(String::as_str).collect())
        }
    };
    let mut outputs = outputs_with(delivery, &packed, workflow)?;
    if workflow.artifact.is_ok() && bytes_in_needs(&outputs) > MAX_NEEDS_BYTES {
        outputs = outputs_with(delivery, &pointers, workflow)?;
    }
    let bytes = bytes_in_needs(&outputs);
    if bytes <= MAX_NEEDS_BYTES {
        return Ok(outputs);
    }
    let (taken, room) = (grouped(bytes as u64), grouped(MAX_NEEDS_BYTES as u64));
    let size = format!("the plan cannot be delivered: its outputs take {taken} bytes, and {room} reach the gate");
    Err(match workflow.artifact {
        Ok(_) => Error::no_plan(size, "Lower `max-jobs`, or shorten the environments' values and the runners' labels."),
        Err(why) => Error::no_plan(
            format!("{size}. A larger plan travels as an artifact, but {why}"),
            "Make artifacts available, or plan fewer names: files or folders instead of test ids, or a lower `max-jobs`.",
        ),
    })
}

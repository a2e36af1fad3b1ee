//! The figures of one run.

use super::replies::RunAttempt;
use crate::base::measure::{Bill, Money, Time};
use crate::base::order::Order;
use crate::base::text::{count, listed};
use crate::config::{Class, catalogue};
use crate::github::{Instant, JobState, WorkflowJob, median};
use serde::Serialize;
use std::collections::BTreeMap;

/// The API does not say what a step is for, so its name must.
const SETUP_WORDS: &[&str] = &[
    "set up",
    "setup",
    "set-up",
    "checkout",
    "check out",
    "install",
    "cache",
    "toolchain",
    "download",
    "restore",
    "login",
    "log in",
    "containers",
    "bootstrap",
    "prepare",
    "npm ci",
    "complete job",
    "complete runner",
    "post",
];

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MeasuredRun {
    pub id: u64,
    pub attempt: u32,
    pub name: String,
    pub event: String,
    pub branch: String,
    pub commit: String,
    pub url: String,
    /// Empty if the run has not ended, or its own reply was not given.
    pub conclusion: String,
    /// Whether the figures cover a whole run, from its request to the end of its last job.
    pub whole: bool,
    /// From the request to the end of the last job.
    pub wall: Time,
    /// From the request until the first job asked for a machine.
    pub admission: Option<Time>,
    pub median_wait: Option<Time>,
    pub job_seconds: Time,
    pub billed_minutes: f64,
    /// Of the classes that have a price.
    pub cost: Money,
    /// The share of the jobs' time in steps that are named like preparation or clean-up, or in no step.
    pub setup_share: Option<f64>,
    pub classes: Vec<ClassUse>,
    /// Those that got a machine in this attempt, in order of start.
    pub jobs: Vec<MeasuredJob>,
    pub change: Option<BaselineDifference>,
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(super) is_of_pull_request: bool,
    /// Its matrix was skipped.
    #[serde(skip)]
    pub(super) planned_nothing: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ClassUse {
    /// The config's name for it, or its labels.
    pub name: String,
    pub jobs: u32,
    pub seconds: Time,
    pub billed_minutes: f64,
    /// Absent where no price is known.
    pub cost: Option<Money>,
    pub median_wait: Option<Time>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MeasuredJob {
    pub name: String,
    pub class: String,
    pub conclusion: String,
    /// Since the run's request.
    pub start: Time,
    pub wait: Option<Time>,
    pub seconds: Time,
    /// The part of `seconds` that `setupShare` counts.
    pub setup: Option<Time>,
    pub cost: Option<Money>,
    /// The plan's id for it.
    pub row: Option<String>,
    pub forecast_seconds: Option<Time>,
    #[serde(skip)]
    billed: Time,
    #[serde(skip)]
    pub(super) is_outside_profile: bool,
}

/// This run less the baseline.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BaselineDifference {
    pub wall: f64,
    pub billed_minutes: f64,
    /// Absent unless every class of both has a price.
    pub cost: Option<f64>,
}

impl MeasuredRun {
    /// The cost, if it leaves nothing out.
    pub fn full_cost(&self) -> Option<Money> {
        self.classes.iter().map(|class| class.cost).sum()
    }

    pub(super) fn change_from(&self, baseline: &Self) -> BaselineDifference {
        let less = |now: u64, before: u64| now as f64 - before as f64;
        BaselineDifference {
            wall: less(self.wall.0, baseline.wall.0) / 1e3,
            billed_minutes: self.billed_minutes - baseline.billed_minutes,
            cost: self.full_cost().zip(baseline.full_cost()).map(|(now, before)| less(now.0, before.0) / 1e9),
        }
    }
}

/// The first `allowed` of the classes are the profile's.
pub(super) fn measure(attempt: &RunAttempt, classes: &[Class], allowed: usize) -> MeasuredRun {
    let RunAttempt { run, has_run_reply, missing_jobs, .. } = attempt;
    let is_old = |job: &WorkflowJob| {
        job.is_carried() || (run.attempt > 1 && job.started.is_some() && job.started < run.requested)
    };
    let own: Vec<&WorkflowJob> = attempt.jobs.iter().filter(|job| !is_old(job) && !job.concluded("skipped")).collect();
    let first_asked = own.iter().filter_map(|job| job.created.or(job.started)).min();
    let origin = run.requested.or(first_asked).unwrap_or_default();

    let mut jobs = Vec::new();
    for job in &own {
        let in_profile = job.class_among(&classes[..allowed]);
        let measured = measure_job(job, in_profile.or_else(|| job.class_among(classes)), origin, run.is_public);
        jobs.extend(measured.map(|job| MeasuredJob { is_outside_profile: allowed > 0 && in_profile.is_none(), ..job }));
    }
    jobs.order_by(|a, b| (a.start, &a.name).cmp(&(b.start, &b.name)));

    let classes = by_class(&jobs);
    let unpriced: Vec<&str> = classes.iter().filter(|class| class.cost.is_none()).map(|class| &*class.name).collect();
    let carried = attempt.jobs.iter().filter(|job| is_old(job)).count();
    let is_unfinished =
        own.iter().any(|job| job.state != JobState::Ended) || (*has_run_reply && run.conclusion.is_none());
    let gaps = [
        (
            !has_run_reply,
            "The run's own reply was not given: admission is left out, and prices are a private repository's."
                .to_owned(),
        ),
        (is_unfinished, "The run has not ended. Only the jobs that have are counted.".to_owned()),
        (
            *missing_jobs > 0,
            format!("The replies lack {}. Save every page, with `gh api --paginate`.", count(*missing_jobs, "job")),
        ),
        (carried > 0, format!("This re-run kept {} of an earlier attempt, not counted here.", count(carried, "job"))),
    ];
    let mut notes: Vec<String> = gaps.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
    let whole = notes.is_empty();
    if !unpriced.is_empty() {
        let names = listed(unpriced, 10);
        notes.push(format!("The cost leaves out {names}: no price is known. Give one under `runners` in the config."));
    }
    MeasuredRun {
        id: run.id,
        attempt: run.attempt,
        name: run.name.clone().unwrap_or_default(),
        event: run.event.clone(),
        branch: run.branch.clone().unwrap_or_default(),
        commit: run.commit.clone(),
        url: run.url.clone().unwrap_or_default(),
        conclusion: run.conclusion.clone().unwrap_or_default(),
        whole,
        wall: own.iter().filter_map(|job| job.ended).max().map_or(Time::ZERO, |end| end.since(origin)),
        admission: run.requested.zip(first_asked).map(|(requested, asked)| asked.since(requested)),
        median_wait: median(jobs.iter().filter_map(|job| job.wait).collect()),
        job_seconds: jobs.iter().map(|job| job.seconds).sum(),
        billed_minutes: jobs.iter().map(|job| job.billed).sum::<Time>().as_minutes(),
        cost: jobs.iter().filter_map(|job| job.cost).sum(),
        setup_share: setup_share(&jobs),
        change: None,
        notes,
        is_of_pull_request: run.is_of_pull_request(),
        planned_nothing: jobs.iter().all(|job| job.row.is_none())
            && attempt.jobs.iter().any(|job| job.concluded("skipped") && job.name.contains("matrix.name")),
        classes,
        jobs,
    }
}

fn measure_job(job: &WorkflowJob, class: Option<&Class>, origin: Instant, public: bool) -> Option<MeasuredJob> {
    let seconds = job.seconds()?;
    let (name, price, billing) = match class {
        Some(class) => (class.name.clone(), Some(class.price), class.billing),
        None => {
            let known = catalogue::look_up(&job.labels, public);
            (name_of_labels(job), known.price, known.billing)
        }
    };
    let bill = Bill::of_job(seconds, billing, price.unwrap_or_default());
    Some(MeasuredJob {
        name: job.name.clone(),
        class: name,
        conclusion: job.conclusion.clone().unwrap_or_default(),
        start: job.started?.since(origin),
        wait: job.wait(),
        seconds,
        setup: setup_time(job),
        cost: price.map(|_| bill.cost),
        row: job.row().map(str::to_owned),
        billed: bill.time,
        ..MeasuredJob::default()
    })
}

/// The same for every job of a kind: RunsOn's labels start with a key for the run, and often for the job.
fn name_of_labels(job: &WorkflowJob) -> String {
    let general = |label: &String| match label.strip_prefix("runs-on=").and_then(|rest| rest.split_once('/')) {
        Some((_, options)) => format!("runs-on={{run-id}}/{options}"),
        None => label.clone(),
    };
    match job.labels.iter().map(general).collect::<Vec<_>>().join(", ") {
        labels if labels.is_empty() => format!("group {}", job.runner_group.as_deref().unwrap_or_default()),
        labels => labels,
    }
}

fn by_class(jobs: &[MeasuredJob]) -> Vec<ClassUse> {
    let mut classes: BTreeMap<&str, Vec<&MeasuredJob>> = BTreeMap::new();
    jobs.iter().for_each(|job| classes.entry(&job.class).or_default().push(job));
    let class_use = |(name, jobs): (&str, Vec<&MeasuredJob>)| ClassUse {
        name: name.to_owned(),
        jobs: jobs.len() as u32,
        seconds: jobs.iter().map(|job| job.seconds).sum(),
        billed_minutes: jobs.iter().map(|job| job.billed).sum::<Time>().as_minutes(),
        cost: jobs.iter().map(|job| job.cost).sum(),
        median_wait: median(jobs.iter().filter_map(|job| job.wait).collect()),
    };
    classes.into_iter().map(class_use).collect()
}

fn is_setup(step: &str) -> bool {
    let step = step.to_ascii_lowercase();
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let has = |word: &str| {
        let stands_alone =
            |at: usize| !step[..at].ends_with(is_letter) && !step[at + word.len()..].starts_with(is_letter);
        step.match_indices(word).any(|(at, _)| stands_alone(at))
    };
    // `Test checkout flow` is work, and `Install test tools` is not.
    let is_work = ["test", "run test", "build and", "lint"].iter().any(|lead| step.starts_with(lead));
    !is_work && SETUP_WORDS.iter().any(|word| has(word))
}

fn setup_time(job: &WorkflowJob) -> Option<Time> {
    let work = job.steps.iter().filter(|step| !is_setup(&step.name)).map(|step| step.seconds).sum();
    Some(job.seconds()?.saturating_sub(work)).filter(|_| !job.steps.is_empty())
}

fn setup_share(jobs: &[MeasuredJob]) -> Option<f64> {
    let total: Time = jobs.iter().filter(|job| job.setup.is_some()).map(|job| job.seconds).sum();
    let setup: Time = jobs.iter().filter_map(|job| job.setup).sum();
    (total > Time::ZERO).then(|| setup.0 as f64 / total.0 as f64)
}

//! Checks a finished plan against the config, by names, sharing nothing with the search.

use super::loads::Load;
use super::public::{Group, Job, Plan, SuiteKind};
use super::task::Task;
use crate::base::diagnostic::{Error, Result};
use crate::base::measure::Time;
use crate::config::read::items;
use crate::config::{Class, Work};
use crate::solve::{self, model};
use rustc_hash::FxHashMap;

type Checked<T = ()> = std::result::Result<T, String>;

fn require(holds: bool, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

pub fn verify(plan: &Plan, task: &Task) -> Result<()> {
    check(plan, task).map_err(|fault| Error::internal(format!("the plan failed verification: {fault}")))
}

fn check(plan: &Plan, task: &Task) -> Checked {
    let mut placed_loads: Vec<Placed> = task.loads.iter().map(Placed::new).collect();
    let mut jobs = Vec::new();
    for job in &plan.jobs {
        jobs.push(check_job(job, task, &mut placed_loads).map_err(|fault| format!("job {} {fault}", job.id))?);
    }
    for placed in &placed_loads {
        let name = &*task.settings.work[placed.load.work].name;
        require(placed.seen.iter().all(|&seen| seen), &format!("part of suite {name} does not run"))?;
    }
    let mut takers: Vec<&str> = plan
        .jobs
        .iter()
        .flat_map(|job| &job.groups)
        .filter(|group| group.rest)
        .map(|group| group.suite.as_str())
        .collect();
    takers.sort_unstable();
    let foreseen = plan.suites.iter().filter(|suite| matches!(suite.kind, SuiteKind::Use | SuiteKind::Script));
    require(foreseen.map(|suite| suite.name.as_str()).eq(takers), "not exactly one job takes the rest of a suite")?;
    let accounted = |work: &Work| {
        plan.suite(&work.name).is_some() != plan.skipped.iter().any(|skipped| skipped.suite == *work.name)
    };
    require(task.settings.work.iter().all(accounted), "a suite is neither planned nor skipped")?;
    let mut ids: Vec<&str> = plan.jobs.iter().map(|job| job.id.as_str()).collect();
    ids.sort_unstable();
    require(ids.windows(2).all(|pair| pair[0] != pair[1]), "two jobs have one id")?;
    check_caps(plan, task, &jobs)?;
    check_figures(plan, task, &jobs)
}

/// Which of a load's sets have been seen.
struct Placed<'a> {
    load: &'a Load,
    by_first_unit: FxHashMap<&'a str, u32>,
    seen: Vec<bool>,
}

impl<'a> Placed<'a> {
    fn new(load: &'a Load) -> Self {
        let first = |(set, item): (&Vec<u32>, u32)| Some((load.units.get(set[0] as usize)?.as_str(), item));
        Self {
            load,
            by_first_unit: load.sets.iter().zip(0..).filter_map(first).collect(),
            seen: vec![false; load.sets.len()],
        }
    }

    /// The group's items. Each must be whole, in order, and new.
    fn place(&mut self, group: &Group) -> Checked<Vec<u32>> {
        require(group.units.is_empty() == self.load.units.is_empty(), "has an empty group")?;
        let mut items = if group.units.is_empty() { vec![0] } else { Vec::new() };
        let mut rest = &group.units[..];
        while let Some(first) = rest.first() {
            let item = *self.by_first_unit.get(first.as_str()).ok_or("has a unit that is unknown or out of order")?;
            let (set, after) = rest.split_at(self.load.sets[item as usize].len().min(rest.len()));
            require(self.load.names(&[item]).eq(set), "parts units that are kept together")?;
            items.push(item);
            rest = after;
        }
        for &item in &items {
            require(!std::mem::replace(&mut self.seen[item as usize], true), "runs work a second time")?;
        }
        Ok(items)
    }
}

fn check_job(job: &Job, task: &Task, placed_loads: &mut [Placed]) -> Checked<solve::PackedJob> {
    let classes = &task.settings.classes;
    let find = |name: &str| {
        classes.iter().position(|class| class.name == name).ok_or("is on a runner that this run may not use")
    };
    let (class, retry) = (find(&job.runner)?, find(&job.retry_runner)?);
    let is_fallback = classes[class].configured.fallback.as_ref().is_some_and(|name| **name == job.retry_runner);
    require(retry == class || is_fallback, "is retried on a runner that is not its fallback")?;
    require(!job.groups.is_empty(), "is empty")?;
    let mut groups = Vec::new();
    for group in &job.groups {
        let is_its = |load: &Load| {
            *task.settings.work[load.work].name == group.suite && load.sample_on == group.sample.then_some(class)
        };
        let suite = task.loads.iter().position(is_its).ok_or("has a suite that was not selected")?;
        require(
            task.loads[suite].most_units(task.work(suite)).is_none_or(|most| group.units.len() <= most as usize),
            "has too many units in a group",
        )?;
        check_group(job, group, task.work(suite), [&classes[class], &classes[retry]])?;
        groups.push(solve::PackedGroup { suite, items: placed_loads[suite].place(group)? });
    }
    for (index, work) in groups.iter().map(|group| task.work(group.suite)).enumerate() {
        let others =
            || groups.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, group)| task.work(group.suite));
        require(work.alone != Some(true) || groups.len() == 1, "shares a suite that runs alone")?;
        require(others().all(|other| *other.name != *work.name), "has two groups of one suite")?;
        require(
            items(&work.apart_from).iter().all(|name| !others().any(|other| other.is_called(name))),
            "joins suites that stay apart",
        )?;
    }
    for class in [class, retry] {
        let length =
            model::job_length(&task.problem, &groups, class).ok_or("is on a runner that is closed to its work")?;
        if task.past_caps {
            continue;
        }
        let mut ceilings = classes[class].max_job_time.into_iter().chain(task.settings.budgets.max_job_time);
        require(ceilings.all(|ceiling| length.cautious <= ceiling), "is longer than its runner allows")?;
        require(Time::minutes(job.timeout_minutes.into()) >= length.cautious, "would be killed by its timeout")?;
    }
    Ok(solve::PackedJob { class, groups })
}

fn check_group(job: &Job, group: &Group, work: &Work, [class, retry]: [&Class; 2]) -> Checked {
    require(work.accepts(class) && work.accepts(retry), "is on a runner that one of its suites does not accept")?;
    require(work.lane.as_ref().map(|lane| &lane.value) == job.lane.as_ref(), "mixes lanes")?;
    require(work.environment.as_ref().map(|name| &name.value) == job.environment.as_ref(), "mixes environments")?;
    require(
        (group.workers, group.retry_workers) == (work.workers_on(class.cpus), work.workers_on(retry.cpus)),
        "has the wrong workers",
    )?;
    require(
        work.setup_names().all(|name| job.setups.iter().filter(|setup| setup.name == name).count() == 1),
        "lacks a set-up",
    )
}

fn check_caps(plan: &Plan, task: &Task, jobs: &[solve::PackedJob]) -> Checked {
    let rows_on = |classes: &[usize]| jobs.iter().filter(|job| classes.contains(&job.class)).count() as u32;
    require(jobs.len() as u32 <= task.settings.budgets.rows(), "it passes `max-jobs`")?;
    for (index, class) in task.settings.classes.iter().enumerate() {
        require(class.rows.is_none_or(|rows| rows_on(&[index]) <= rows), "it passes a runner's `max-jobs`")?;
    }
    require(task.problem.row_caps.iter().all(|cap| rows_on(&cap.classes) <= cap.jobs), "it passes a cap on rows")?;
    let affordable = task.settings.budgets.max_cost.is_none_or(|cap| plan.predicted.cost <= cap);
    require(affordable || task.past_caps, "it passes `max-cost`")
}

/// The model takes queueing, lanes and spot replays into account, so a plan that is called on time is so with all three.
fn check_figures(plan: &Plan, task: &Task, jobs: &[solve::PackedJob]) -> Checked {
    let evaluation = model::evaluate(&task.problem, jobs).ok_or("it cannot be timed")?;
    let as_claimed = |(job, timed): (&Job, &model::Scheduled)| {
        (job.seconds, job.cost, job.released) == (timed.length.expected, timed.cost, timed.released)
    };
    require(plan.jobs.iter().zip(&evaluation.jobs).all(as_claimed), "a job's figures are not the model's")?;
    let predicted = plan.predicted;
    require(
        (predicted.cost, predicted.wall) == (evaluation.cost, evaluation.wall.expected),
        "its prediction is not the model's",
    )?;
    let in_time =
        jobs.is_empty() || task.settings.budgets.target().is_none_or(|target| evaluation.wall_with_replays <= target);
    require(predicted.on_time == in_time, "it misjudges its target")
}

//! What stands in the way of a plan, or of its target, in words.

use super::problem::{CapReason, Task};
use super::public::Plan;
use crate::base::diagnostic::Error;
use crate::base::measure::{Money, Time};
use crate::base::text::{count, listed, quoted};
use crate::config::MAX_ROWS;
use crate::solve::{Cap, Group, Infeasible, Job, model};

const MOST_NAMED: usize = 5;

impl Task {
    /// A unit, a set that is kept together, or a check.
    pub fn item_name(&self, suite: usize, item: u32) -> String {
        let (load, name) = (&self.loads[suite], quoted(&self.work(suite).name));
        match load.units.is_empty() {
            true => format!("the check {name}"),
            false => format!("{} of suite {name}", listed(load.names(&[item]), 1)),
        }
    }

    pub fn cap_name(&self, cap: usize) -> String {
        let jobs = count(self.problem.row_caps[cap].jobs as usize, "job");
        let runner = |class: usize| quoted(&self.settings.classes[class].name);
        match self.cap_reasons[cap] {
            CapReason::AllJobs if self.problem.row_caps[cap].jobs == MAX_ROWS => {
                format!("GitHub's limit of {jobs} in a matrix")
            }
            CapReason::AllJobs => format!("`max-jobs` ({jobs})"),
            CapReason::Runner(class) => format!("the `max-jobs` of {} ({jobs})", runner(class)),
            CapReason::Admission(class) => format!("the admission limit of {} ({jobs})", runner(class)),
            CapReason::Registrations => format!("the `registrations` budget ({jobs})"),
        }
    }

    /// The row caps that these jobs use up.
    pub fn full_caps(&self, jobs: &[Job]) -> Vec<usize> {
        let caps = &self.problem.row_caps;
        (0..caps.len()).filter(|&cap| is_used_up(&caps[cap], jobs)).collect()
    }

    pub fn is_concurrency_full(&self, jobs: &[Job]) -> bool {
        self.problem.concurrency.iter().any(|cap| is_used_up(cap, jobs))
    }

    /// The soonest that a run could end with this item alone in a job, cautiously, and on which class.
    pub fn soonest_alone(&self, suite: usize, item: u32) -> Option<(Time, usize)> {
        let groups = [Group { suite, items: vec![item] }];
        let open =
            |&class: &usize| self.problem.row_caps.iter().all(|cap| cap.jobs > 0 || !cap.classes.contains(&class));
        let end = |class: usize| {
            let length = model::job_length(&self.problem, &groups, class)?;
            Some((self.problem.overhead + self.problem.classes[class].wait + length.cautious, class))
        };
        (0..self.problem.classes.len()).filter(open).filter_map(end).min()
    }

    /// The items that end latest when alone, latest first: the longest few of each suite.
    pub fn longest_items(&self) -> Vec<(Time, usize, u32)> {
        let mut longest = Vec::new();
        for (index, suite) in self.problem.suites.iter().enumerate() {
            let mut items: Vec<(Time, u32)> =
                suite.items.iter().zip(0..).map(|(item, index)| (item.time + item.risk, index)).collect();
            items.sort_unstable();
            let ends = items
                .iter()
                .rev()
                .take(MOST_NAMED + 1)
                .filter_map(|&(_, item)| Some((self.soonest_alone(index, item)?.0, index, item)));
            longest.extend(ends);
        }
        longest.sort_unstable();
        longest.reverse();
        longest
    }
}

fn is_used_up(cap: &Cap, jobs: &[Job]) -> bool {
    cap.jobs > 0 && jobs.iter().filter(|job| cap.classes.contains(&job.class)).count() >= cap.jobs as usize
}

pub(super) fn no_plan(task: &Task, why: &Infeasible) -> Error {
    match *why {
        Infeasible::NoClass { suite } => Error::no_plan(
            format!("suite {} may only use runners that are capped at no jobs", quoted(&task.work(suite).name)),
            "Raise `max-jobs` above `reserved-jobs` or raise `registrations`, or let it use another runner.",
        ),
        Infeasible::ItemTooLong { suite, item, shortest } => Error::no_plan(
            format!(
                "{} needs a job of {shortest} with its margin, longer than any of its runners allows",
                task.item_name(suite, item)
            ),
            "Split it, correct its estimate, or allow longer jobs: by `max-job-time`, or on a runner without GitHub's limit \
             of 6 hours (15 minutes on `ubuntu-slim`).",
        ),
        Infeasible::TooFewJobs { cap, needed } => Error::no_plan(
            format!("no plan fits {}", task.cap_name(cap)),
            format!(
                "{} would fit, besides any `reserved-jobs`. Work is kept apart by runners, environments, lanes, `alone`, \
                 `apart-from`, `max-units` and `max-job-time`.",
                count(needed as usize, "job")
            ),
        ),
        Infeasible::TooLittleMoney { cheapest } => Error::no_plan(
            format!("no plan fits `max-cost` ({})", task.problem.max_cost.unwrap_or_default()),
            format!(
                "The cheapest plan costs {cheapest}. Raise `max-cost` to {}, or add a cheaper runner.",
                (cheapest.as_dollars() * 1e4).ceil() / 1e4
            ),
        ),
    }
}

/// Why these jobs miss the target, a sentence each.
pub(super) fn against_target(task: &Task, jobs: &[Job], evaluation: &model::Evaluation) -> Vec<String> {
    let target = task.problem.target.unwrap_or_default();
    if task.problem.overhead >= target {
        return vec![format!("`overhead` ({}) leaves no time for the work.", task.problem.overhead)];
    } else if evaluation.wall.cautious <= target {
        return vec![format!(
            "Two automatic replays of an interrupted spot job would end at {}.",
            evaluation.wall_with_replays
        )];
    }
    let late: Vec<_> = task.longest_items().into_iter().filter(|&(end, ..)| end > target).collect();
    let too_long = |&(end, suite, item): &(Time, usize, u32)| {
        format!(
            "Even alone on its best runner, {} ends at {end}, set-up and margin included.",
            task.item_name(suite, item)
        )
    };
    let mut reasons: Vec<String> = late.iter().take(MOST_NAMED).map(too_long).collect();
    reasons.extend((late.len() > MOST_NAMED).then(|| "So do more.".to_owned()));
    if late.first().is_some_and(|&(end, ..)| end >= evaluation.wall.cautious) {
        return reasons;
    }
    reasons.extend(task.full_caps(jobs).into_iter().map(|cap| format!("The plan uses all of {}.", task.cap_name(cap))));
    let lanes: Vec<usize> = jobs.iter().map(|job| model::lane_of(&task.problem, job)).collect();
    let first_release = |lane: usize| {
        (lanes.iter().zip(&evaluation.jobs)).filter(|&(&other, _)| other == lane).map(|(_, job)| job.released).min()
    };
    if task.is_concurrency_full(jobs) {
        reasons.push("`concurrency` lets no more jobs run at once.".into());
    }
    if let Some(release) =
        lanes.iter().filter_map(|&lane| first_release(lane)).max().filter(|&release| release > Time::ZERO)
    {
        reasons.push(format!("A lane waits {release} for those that it needs."));
    }
    if task.problem.classes.iter().any(|class| class.price > Money::ZERO) {
        reasons.push(match task.problem.max_cost {
            Some(cap) => format!("This is the soonest plan found within `max-cost` ({cap})."),
            None => {
                "This is the soonest plan found for twice the cheapest plan's cost; `max-cost` can allow more.".into()
            }
        });
    }
    reasons
}

pub(super) fn strict_error(task: &Task, jobs: &[Job], plan: &Plan) -> Error {
    let reasons = task.evaluate(jobs).map(|evaluation| against_target(task, jobs, &evaluation)).unwrap_or_default();
    let (target, wall) = (plan.target.unwrap_or_default(), plan.predicted.cautious_wall);
    Error::no_plan(
        format!("no plan meets the strict target of {target}. {}", reasons.join(" ")),
        format!("A target of {} would fit. Without `strict`, that plan is used.", wall.rounded_up_to(Time::SECOND)),
    )
}

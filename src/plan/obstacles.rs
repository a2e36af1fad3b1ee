//! What stands in the way of a target, in words.

use super::task::Task;
use crate::base::diagnostic::Error;
use crate::base::measure::{Money, Time};
use crate::base::order::Order;

use crate::solve::{Cap, PackedGroup, PackedJob, model};

const MOST_NAMED: usize = 5;

impl Task {
    /// The row caps that these jobs use up.
    pub fn full_caps(&self, jobs: &[PackedJob]) -> Vec<usize> {
        let caps = &self.problem.row_caps;
        (0..caps.len()).filter(|&cap| is_used_up(&caps[cap], jobs)).collect()
    }

    pub fn is_concurrency_full(&self, jobs: &[PackedJob]) -> bool {
        self.problem.concurrency.iter().any(|cap| is_used_up(cap, jobs))
    }

    /// The soonest that a run could end with this item alone in a job, cautiously, and on which class.
    pub fn soonest_alone(&self, suite: usize, item: u32) -> Option<(Time, usize)> {
        let groups = [PackedGroup { suite, items: vec![item] }];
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
            items.order_by(Ord::cmp);
            let ends = items
                .iter()
                .rev()
                .take(MOST_NAMED + 1)
                .filter_map(|&(_, item)| Some((self.soonest_alone(index, item)?.0, index, item)));
            longest.extend(ends);
        }
        longest.order_by(Ord::cmp);
        longest.reverse();
        longest
    }
}

fn is_used_up(cap: &Cap, jobs: &[PackedJob]) -> bool {
    cap.jobs > 0 && jobs.iter().filter(|job| cap.classes.contains(&job.class)).count() >= cap.jobs as usize
}

/// Why these jobs miss the target, a sentence each.
pub(super) fn against_target(task: &Task, jobs: &[PackedJob], evaluation: &model::Evaluation) -> Vec<String> {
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

pub(super) fn strict_error(task: &Task, jobs: &[PackedJob], evaluation: &model::Evaluation) -> Error {
    let reasons = against_target(task, jobs, evaluation);
    let (target, wall) = (task.problem.target.unwrap_or_default(), evaluation.wall_with_replays);
    Error::no_plan(
        format!("no plan meets the strict target of {target}. {}", reasons.join(" ")),
        format!("A target of {} would fit. Without `strict`, that plan is used.", wall.rounded_up_to(Time::SECOND)),
    )
}

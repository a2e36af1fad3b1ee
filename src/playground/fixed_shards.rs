//! Fixed shards: each suite dealt out in turn to equal-count shards on one class, and each check in a job of its own.

use crate::base::diagnostic::{Error, Result};
use crate::base::measure::{Ratio, Time};
use crate::plan::Task;
use crate::render::timeline::{Activity, Bar, Span, Timeline};
use crate::solve::model::{self, Evaluation};
use crate::solve::{PackedGroup, PackedJob, Problem};

/// Lanes, queues and replays can make jobs late that each fit the target. Their limit then shrinks, this often.
const ROUNDS: usize = 10;
const TIGHTER: Ratio = Ratio::new(17, 20);
/// Where no count meets the target, more shards must bring the time down to this share.
const WORTH_MORE_SHARDS: Ratio = Ratio::new(19, 20);

/// What the visitor fixed.
#[derive(Clone, Debug, Default)]
pub struct ShardOptions {
    /// Default: for each suite, the fewest that meet the target.
    pub shards: Option<u32>,
    /// Default: the one on which fixed shards do best.
    pub runner: Option<String>,
}

pub struct FixedShards {
    pub class: usize,
    pub jobs: Vec<PackedJob>,
    /// Without `overhead`: there is no plan job and no gate.
    pub timed: Evaluation,
    pub on_time: bool,
    pub within_caps: bool,
}

impl FixedShards {
    pub fn of(task: &Task, target: Time, options: &ShardOptions) -> Result<Self> {
        let problem = Problem { overhead: Time::ZERO, ..task.problem.clone() };
        let classes = &task.settings.classes;
        let chosen = classes.iter().position(|class| Some(&class.name) == options.runner.as_ref());
        (0..classes.len())
            .filter(|&class| chosen.is_none_or(|chosen| chosen == class))
            .filter_map(|class| Self::on(&problem, class, target, options.shards))
            .reduce(Self::better)
            .ok_or_else(|| Error::internal("a suite has no runner class for its fixed shards"))
    }

    fn better(self, other: Self) -> Self {
        let rank = |of: &Self| {
            let late = if of.on_time { Time::ZERO } else { of.timed.wall_with_replays };
            let elsewhere = of.jobs.iter().all(|job| job.class != of.class);
            (!of.within_caps, late, of.timed.cost, elsewhere)
        };
        if rank(&other) < rank(&self) { other } else { self }
    }

    fn on(problem: &Problem, class: usize, target: Time, shards: Option<u32>) -> Option<Self> {
        let mut best = Self::within(problem, class, target, target, shards)?;
        let (mut limit, ends_in_time) =
            (target, |of: &Self| of.timed.jobs.iter().all(|job| job.length.cautious <= target));
        for _ in 0..ROUNDS {
            if best.on_time || shards.is_some() || !ends_in_time(&best) {
                break;
            }
            limit = TIGHTER.of(limit);
            best = best.better(Self::within(problem, class, target, limit, None)?);
        }
        Some(best)
    }

    /// A suite that may not run on the class goes to the cheapest that it may use.
    fn within(problem: &Problem, class: usize, target: Time, limit: Time, shards: Option<u32>) -> Option<Self> {
        let mut jobs = Vec::new();
        for (index, suite) in problem.suites.iter().enumerate() {
            let allowed = (0..problem.classes.len()).filter(|&other| suite.fits[other].is_some());
            let class = allowed.min_by_key(|&other| (other != class, problem.classes[other].price))?;
            let count = shards.unwrap_or_else(|| fewest_shards(problem, index, class, limit));
            let count = count.clamp(1, suite.items.len() as u32);
            jobs.extend((0..count).map(|number| shard(problem, index, class, number, count)));
        }
        let timed = model::evaluate(problem, &jobs)?;
        let rows_on = |classes: &[usize]| jobs.iter().filter(|job| classes.contains(&job.class)).count();
        let short = |(job, timed): (&PackedJob, &model::Scheduled)| {
            problem.classes[job.class].max_job_time.is_none_or(|ceiling| timed.length.cautious <= ceiling)
        };
        let within_caps = problem.row_caps.iter().all(|cap| rows_on(&cap.classes) <= cap.jobs as usize)
            && jobs.iter().zip(&timed.jobs).all(short);
        Some(Self { class, on_time: timed.wall_with_replays <= target, within_caps, jobs, timed })
    }

    pub fn timeline(&self, task: &Task) -> Timeline {
        let series = (0..task.loads.len()).map(|suite| task.work(suite).name.value.clone()).collect();
        let mut bars = Vec::new();
        for (index, class) in task.settings.classes.iter().enumerate() {
            for (job, timed) in self.jobs.iter().zip(&self.timed.jobs).filter(|(job, _)| job.class == index) {
                let group = &job.groups[0];
                let work = model::group_length(&task.problem, group, index).unwrap_or_default().expected;
                let start = timed.released + class.wait;
                let end = start + timed.length.expected;
                let spans = vec![
                    Span { start: Time::ZERO, end: start, activity: Activity::Wait },
                    Span { start, end: end - work, activity: Activity::Setup },
                    Span { start: end - work, end, activity: Activity::Work(group.suite) },
                ];
                bars.push(Bar { label: (bars.len() + 1).to_string(), runner: class.name.clone(), spans });
            }
        }
        Timeline { bars, series, target: task.problem.target }
    }
}

fn shard(problem: &Problem, suite: usize, class: usize, number: u32, count: u32) -> PackedJob {
    let items = (number..problem.suites[suite].items.len() as u32).step_by(count as usize).collect();
    PackedJob { class, groups: vec![PackedGroup { suite, items }] }
}

/// More shards than can run at once would only queue.
fn fewest_shards(problem: &Problem, suite: usize, class: usize, limit: Time) -> u32 {
    let caps = problem.concurrency.iter().filter(|cap| cap.classes.contains(&class)).map(|cap| cap.jobs);
    let most = caps.fold(crate::config::MAX_ROWS, u32::min).min(problem.suites[suite].items.len() as u32);
    let on = &problem.classes[class];
    let limit = limit.saturating_sub(on.wait).min(on.max_job_time.unwrap_or(limit));
    let (mut fewest, mut to_beat) = (1, Time(u64::MAX));
    for count in 1..=most {
        let longest = (0..count).try_fold(Time::ZERO, |longest, number| {
            let length = model::job_length(problem, &shard(problem, suite, class, number, count).groups, class)?;
            (length.cautious <= to_beat).then_some(longest.max(length.cautious))
        });
        match longest {
            Some(longest) if longest <= limit => return count,
            Some(longest) => (fewest, to_beat) = (count, WORTH_MORE_SHARDS.of(longest).max(limit)),
            None => {}
        }
    }
    fewest
}

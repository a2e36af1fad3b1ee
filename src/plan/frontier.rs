//! What each target would cost.

use super::discovery::Inputs;
use super::planner::Planner;
use super::task::Task;
use crate::base::diagnostic::{Error, ErrorKind, Result};
use crate::base::measure::{Money, Ratio, Time};
use crate::base::order::Order;
use crate::base::text::quoted;
use crate::config::read::{entries, names};
use crate::config::values::parse_duration;
use crate::solve::{self, Objective, model};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

const MAX_TARGETS: usize = 50;
/// Many plans are made, so each gets a part of the usual search.
const EFFORT: f64 = 0.3;
/// Round numbers, about a quarter apart.
const USUAL_TARGETS: [u64; 24] = [
    30, 45, 60, 90, 120, 150, 180, 240, 300, 360, 480, 600, 720, 900, 1200, 1500, 1800, 2400, 3000, 3600, 5400, 7200,
    10800, 21600,
];
const USUAL_COUNT: usize = 8;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct Range {
    /// Durations such as `10m`. Default: round ones from the soonest plan on.
    pub targets: Vec<String>,
    /// Default: the profile in use.
    pub profiles: Vec<String>,
    /// Every profile of the config, beside the one in use.
    #[serde(rename = "allProfiles")]
    pub all_profiles: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Curves {
    pub curves: Vec<Curve>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Curve {
    pub profile: Option<String>,
    /// In order of target. Empty where there is a `problem`.
    pub points: Vec<Point>,
    /// Why the profile has no plan.
    pub problem: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Point {
    pub target: Time,
    pub on_time: bool,
    pub wall: Time,
    pub cautious_wall: Time,
    pub cost: Money,
    pub jobs: usize,
}

impl Curves {
    /// `max-cost` is set aside, so that the price of every target shows.
    pub fn of(planner: &Planner, inputs: &Inputs, range: &Range) -> Result<Self> {
        let mut profiles: Vec<Option<&str>> = range.profiles.iter().map(|name| Some(name.as_str())).collect();
        if profiles.is_empty() {
            profiles.push(planner.situation.settings.profile.as_deref());
        }
        if range.all_profiles {
            let others = names(entries(&planner.situation.config.file.profiles))
                .into_iter()
                .map(Some)
                .filter(|name| !profiles.contains(name));
            profiles.extend(others.collect::<Vec<_>>());
        }
        let mut tasks = Vec::new();
        for profile in &profiles {
            let other = profile.map(|profile| planner.with_profile(profile)).transpose()?;
            tasks.push(other.as_ref().unwrap_or(planner).task(inputs).map(for_frontier));
        }
        if let Some(Err(error)) = tasks.first().filter(|_| tasks.iter().all(Result::is_err)) {
            return Err(error.clone());
        }
        let targets = match range.targets.is_empty() {
            true => usual_targets(tasks.iter().flatten()),
            false => given_targets(&range.targets)?,
        };
        let curve = |(profile, task): (Option<&str>, Result<Task>)| {
            let (points, problem) = match task.and_then(|task| points(task, &targets)) {
                Ok(points) => (points, None),
                Err(error) if error.kind == ErrorKind::Internal => return Err(error),
                Err(error) => (Vec::new(), error.diagnostics.first().map(|first| first.message.clone())),
            };
            Ok(Curve { profile: profile.map(str::to_owned), points, problem })
        };
        Ok(Self { curves: profiles.into_iter().zip(tasks).map(curve).collect::<Result<_>>()? })
    }
}

fn for_frontier(mut task: Task) -> Task {
    task.problem.objective = Objective::Cheapest;
    task.problem.max_cost = None;
    task.problem.minute_worth = Money::ZERO;
    task.problem.search.effort = Ratio::from_f64(task.problem.search.effort.as_f64() * EFFORT);
    task
}

fn given_targets(texts: &[String]) -> Result<Vec<Time>> {
    let invalid = |text: &str| {
        Error::input(format!("the target {} is not a duration", quoted(text)), "Write it like `90s` or `10m`.")
    };
    let texts = texts.iter().flat_map(|text| text.split(','));
    let mut targets: Vec<Time> =
        texts.map(|text| parse_duration(text).ok_or_else(|| invalid(text))).collect::<Result<_>>()?;
    targets.order_by(Ord::cmp);
    targets.dedup();
    if targets.len() > MAX_TARGETS {
        return Err(Error::input(format!("more than {MAX_TARGETS} targets were given"), "Give fewer."));
    }
    Ok(targets)
}

/// From the soonest plan to the cheapest, with each task's own target among them.
fn usual_targets<'a>(tasks: impl Iterator<Item = &'a Task> + Clone) -> Vec<Time> {
    let wall = |task: &Task, objective| {
        let search = solve::SearchSettings { effort: Ratio::ZERO, ..task.problem.search };
        let target =
            (objective == Objective::Cheapest).then_some(Time::seconds(USUAL_TARGETS[USUAL_TARGETS.len() - 1]));
        let problem = solve::Problem { objective, target, search, ..task.problem.clone() };
        Some(model::evaluate(&problem, &solve::solve(&problem).ok()?.jobs)?.wall_with_replays)
    };
    let own: Vec<Time> = tasks.clone().filter_map(|task| task.problem.target).collect();
    let soonest = tasks.clone().filter_map(|task| wall(task, Objective::Fastest)).min().unwrap_or_default();
    let cheapest = tasks.filter_map(|task| wall(task, Objective::Cheapest)).max().unwrap_or_default();
    let latest = cheapest.min(own.iter().copied().fold(soonest, Time::max).times(4));
    let first = USUAL_TARGETS.partition_point(|&seconds| Time::seconds(seconds) < soonest);
    let last = USUAL_TARGETS.partition_point(|&seconds| Time::seconds(seconds) < latest);
    let span = USUAL_TARGETS.get(first..=last.max(first).min(USUAL_TARGETS.len() - 1)).unwrap_or_default();
    let spread = (0..USUAL_COUNT).filter_map(|step| span.get(step * span.len().saturating_sub(1) / (USUAL_COUNT - 1)));
    let mut targets: Vec<Time> = spread.map(|&seconds| Time::seconds(seconds)).chain(own).collect();
    targets.extend(targets.is_empty().then_some(soonest.rounded_up_to(Time::MINUTE)));
    targets.order_by(Ord::cmp);
    targets.dedup();
    targets
}

fn points(mut task: Task, targets: &[Time]) -> Result<Vec<Point>> {
    let mut points = Vec::new();
    for &target in targets {
        task.problem.target = Some(target);
        let jobs = task.solve()?.jobs;
        let evaluation = task.evaluate(&jobs)?;
        let (wall, cautious_wall) = (evaluation.wall.expected, evaluation.wall_with_replays);
        points.push(Point {
            target,
            on_time: cautious_wall <= target,
            wall,
            cautious_wall,
            cost: evaluation.cost,
            jobs: jobs.len(),
        });
    }
    // A plan found for one target serves every other that it meets.
    let best_for = |point: &Point| {
        let cheapest = points
            .iter()
            .filter(|other| other.cautious_wall <= point.target)
            .min_by_key(|other| (other.cost, other.wall));
        cheapest.map_or(*point, |other| Point { target: point.target, on_time: true, ..*other })
    };
    Ok(points.iter().map(best_for).collect())
}

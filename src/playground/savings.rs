//! A plan beside fixed shards. The plan and gate jobs count against the plan.

use super::fixed_shards::{FixedShards, ShardOptions};
use super::workload::Playground;
use crate::base::diagnostic::Result;
use crate::base::measure::{Money, Time};
use crate::base::text::{count, grouped, percent, quoted, shortened};
use crate::config::MAX_ROWS;
use crate::config::read::{entries, names};
use crate::forecast::{DAYS_A_MONTH, Spending};
use crate::plan::{Curves, Planned, Range, Skipped, Task};
use crate::render::svg::svg;
use crate::render::timeline::Timeline;
use serde::Serialize;
use tsify::Tsify;

/// Every figure is a forecast.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Savings {
    pub saves: bool,
    pub headline: String,
    pub detail: String,
    pub ours: PricedRun,
    pub theirs: PricedRun,
    /// Which suites do not run, and why.
    pub skipped: Vec<String>,
    pub target: Option<String>,
    pub runs_a_day: u32,
    /// The classes that the shards could use.
    pub runners: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PricedRun {
    pub cost: Money,
    pub a_run: String,
    pub a_month: String,
    pub wall: String,
    pub on_time: bool,
    pub jobs: String,
    /// Why the bars end before the target.
    pub caution: String,
    /// Both sides' timelines have the same axis.
    pub svg: String,
}

/// What one target costs, each way.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TargetCosts {
    pub target: String,
    /// Dollars, and the same in words. Absent where the target is missed.
    pub ours: Option<(Money, String)>,
    pub theirs: Option<(Money, String)>,
}

/// Whole dollars from ten on.
fn dollars(amount: Money) -> String {
    match amount.as_dollars() {
        large @ 10.0.. => format!("${}", grouped(large.round() as u64)),
        _ => amount.to_string(),
    }
}

impl Playground {
    pub fn profiles(&self) -> Vec<&str> {
        names(entries(&self.planner.situation.config.file.profiles))
    }

    fn plan_and_gate(&self) -> Money {
        Spending::of_plan_and_gate(
            self.planner.situation.settings.budgets.overhead(),
            self.planner.situation.config.file.public == Some(true),
        )
        .cost
    }

    /// `width` is the timelines', in pixels.
    pub fn savings(&self, planned: &Planned, options: &ShardOptions, runs: Option<u32>, width: u32) -> Result<Savings> {
        let (task, predicted) = (&planned.task, planned.plan.predicted);
        let options = ShardOptions { shards: options.shards.map(|shards| shards.min(MAX_ROWS)), ..options.clone() };
        let fixed = FixedShards::of(task, task.problem.target.unwrap_or(predicted.cautious_wall), &options)?;
        let file = &self.planner.situation.config.file;
        let runs_a_day = runs.unwrap_or(file.forecast.clone().unwrap_or_default().runs_a_day());
        let a_month = |cost: Money| dollars(cost.times(u64::from(runs_a_day) * DAYS_A_MONTH));

        let timelines = [Timeline::of(&planned.plan), fixed.timeline(task)];
        let horizon = timelines[0].horizon().max(timelines[1].horizon());
        let is_spot = task.problem.classes.iter().any(|class| class.replay.is_some());
        let replays = if is_spot { " and any replays of spot jobs" } else { "" };
        let side = |cost: Money, wall: Time, cautious: Time, on_time, jobs, timeline| PricedRun {
            cost,
            a_run: cost.to_string(),
            a_month: a_month(cost),
            wall: wall.to_string(),
            on_time,
            jobs,
            caution: format!("With the margin for wrong estimates{replays}, the run takes {cautious}."),
            svg: svg(timeline, horizon, width, ""),
        };
        let (ours, theirs) = (predicted.cost + self.plan_and_gate(), fixed.timed.cost);
        let (our_wall, their_wall) = (predicted.wall, fixed.timed.wall.expected);
        let share = |part: Money| match part.times(100) < theirs {
            true => "under 1%".into(),
            false => percent(part.as_dollars() / theirs.as_dollars()),
        };
        let (headline, mut detail) = match ours < theirs {
            true => (
                format!("Saves about {} a month", a_month(theirs - ours)),
                format!(
                    "That is {} less than fixed shards, with our plan and gate jobs counted.",
                    share(theirs - ours)
                ),
            ),
            false if ours == theirs => ("Saves nothing here".into(), "Fixed shards cost the same.".into()),
            false => (
                "Saves nothing here".into(),
                format!(
                    "It costs {} a month more than fixed shards. Our plan and gate jobs cost {}.",
                    a_month(ours - theirs),
                    a_month(self.plan_and_gate())
                ),
            ),
        };
        if !fixed.on_time && our_wall < their_wall {
            detail += &format!(" It ends {} sooner.", their_wall - our_wall);
        } else if !predicted.on_time && their_wall < our_wall {
            detail += &format!(" It ends {} later.", our_wall - their_wall);
        }
        if !fixed.within_caps {
            detail += " The shards break a cap of the config.";
        }
        let our_jobs = format!("{}, plus plan and gate", count(planned.jobs.len(), "job"));
        Ok(Savings {
            saves: ours < theirs,
            headline,
            detail,
            ours: side(ours, our_wall, predicted.cautious_wall, predicted.on_time, our_jobs, &timelines[0]),
            theirs: side(
                theirs,
                their_wall,
                fixed.timed.wall_with_replays,
                fixed.on_time,
                jobs_in_words(task, &fixed),
                &timelines[1],
            ),
            skipped: planned.plan.skipped.iter().map(skip_in_words).collect(),
            target: task.problem.target.map(|target| target.to_string()),
            runs_a_day,
            runners: task.settings.classes.iter().map(|class| class.name.clone()).collect(),
        })
    }

    /// Cost against the target, for the plan and for fixed shards.
    pub fn curve(&self, options: &ShardOptions) -> Result<Vec<TargetCosts>> {
        let (task, mut stops) = (self.planner.task(&self.inputs)?, Vec::new());
        let priced = |cost: Money| (cost, cost.to_string());
        let frontier = Curves::of(&self.planner, &self.inputs, &Range::default())?;
        for point in frontier.curves.iter().flat_map(|curve| &curve.points) {
            let fixed = FixedShards::of(&task, point.target, options)?;
            stops.push(TargetCosts {
                target: point.target.to_string(),
                ours: point.on_time.then(|| priced(point.cost + self.plan_and_gate())),
                theirs: fixed.on_time.then(|| priced(fixed.timed.cost)),
            });
        }
        Ok(stops)
    }
}

fn skip_in_words(skipped: &Skipped) -> String {
    format!("{} is skipped, as {}.", quoted(&skipped.suite), skipped.reason)
}

fn jobs_in_words(task: &Task, fixed: &FixedShards) -> String {
    let others = if fixed.jobs.iter().any(|job| job.class != fixed.class) { " and others" } else { "" };
    let runner = shortened(&task.settings.classes[fixed.class].name, 40);
    format!("{} on {runner}{others}", count(fixed.jobs.len(), "job"))
}

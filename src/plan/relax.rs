//! What binds a plan: each suspect is eased in turn, and the plan is made again.

use super::planner::Planned;
use super::task::CapReason;
use crate::base::measure::{Money, Ratio, Time};
use crate::base::order::Order;
use crate::base::text::quoted;
use crate::config::MAX_ROWS;
use crate::solve::{self, Item, Objective, Problem, model};

/// Many plans are made, so each gets a part of the usual search.
const EFFORT: f64 = 0.3;
const SUSPECTS_OF_A_KIND: usize = 3;
const PARTS: u64 = 4;
/// Less than this is within what another seed would change.
const NOISE: Ratio = Ratio::new(1, 100);

/// What one change would gain on each run.
#[derive(Clone, Debug)]
pub struct Gain {
    /// Such as "splitting `a.py` in 4".
    pub change: String,
    pub cost: Money,
    pub wall: Time,
    /// Whether the target, now missed, would be met.
    pub meets_target: bool,
}

type Easing<'a> = (String, Box<dyn Fn(&mut Problem) + 'a>);

#[derive(Clone, Copy)]
struct Figures {
    cost: Money,
    wall: Time,
    on_time: bool,
}

impl Planned {
    /// Largest first.
    pub fn gains(&self) -> Vec<Gain> {
        let mut base = self.task.problem.clone();
        base.search.effort = Ratio::from_f64(base.search.effort.as_f64() * EFFORT);
        let predicted = self.plan.predicted;
        let wants_speed = base.objective == Objective::Fastest || !predicted.on_time;
        let gain = |(change, ease): Easing| {
            let mut problem = base.clone();
            ease(&mut problem);
            let eased = figures(&problem)?;
            let (cost, wall) = (predicted.cost.saturating_sub(eased.cost), predicted.wall.saturating_sub(eased.wall));
            let saves = cost.0 > NOISE.of(Time(predicted.cost.0)).0 && (eased.on_time || !predicted.on_time);
            let hastens = wall > NOISE.of(predicted.wall) && (wants_speed || predicted.cost == Money::ZERO);
            let meets_target = eased.on_time && !predicted.on_time;
            (saves || hastens || meets_target).then_some(Gain { change, cost, wall, meets_target })
        };
        let easings = self
            .splits()
            .into_iter()
            .chain(self.raised_caps())
            .chain(self.quicker_setups())
            .chain(self.eased_budgets());
        let mut gains: Vec<Gain> = easings.filter_map(gain).collect();
        gains.order_by_key(|gain| {
            std::cmp::Reverse((gain.meets_target, if wants_speed { gain.wall.0 } else { gain.cost.0 }, gain.wall))
        });
        gains
    }

    /// Items that take a good part of the wall time even on their best runner, each and then all together.
    fn splits(&self) -> Vec<Easing<'_>> {
        let is_long = |&(end, suite, item): &(Time, usize, u32)| {
            let (overhead, time) = (self.plan.overhead, self.task.problem.suites[suite].items[item as usize].time);
            (end - overhead).times(5) >= self.plan.predicted.wall.saturating_sub(overhead).times(2)
                && time >= Time::seconds(10)
        };
        let long: Vec<(usize, u32)> = self
            .task
            .longest_items()
            .into_iter()
            .filter(is_long)
            .map(|(_, suite, item)| (suite, item))
            .take(10)
            .collect();
        let one = |&(suite, item): &(usize, u32)| -> Easing {
            (
                format!("splitting {} in {PARTS}", self.task.item_name(suite, item)),
                Box::new(move |problem| split(problem, suite, item)),
            )
        };
        let mut easings: Vec<Easing> = long.iter().take(SUSPECTS_OF_A_KIND).map(one).collect();
        if long.len() > 1 {
            let change = format!("splitting each of the {} longest units and checks in {PARTS}", long.len());
            easings.push((
                change,
                Box::new(move |problem| long.iter().for_each(|&(suite, item)| split(problem, suite, item))),
            ));
        }
        easings
    }

    fn raised_caps(&self) -> Vec<Easing<'_>> {
        let problem = &self.task.problem;
        let raised = |jobs: u32| (jobs + jobs.div_ceil(2)).min(MAX_ROWS);
        let can_rise = |&cap: &usize| {
            !matches!(self.task.cap_reasons[cap], CapReason::AllJobs) || problem.row_caps[cap].jobs < MAX_ROWS
        };
        let cap = |cap: usize| -> Easing {
            let jobs = raised(problem.row_caps[cap].jobs);
            (
                format!("raising {} to {jobs}", self.task.cap_name(cap)),
                Box::new(move |problem| problem.row_caps[cap].jobs = jobs),
            )
        };
        let mut easings: Vec<Easing> =
            self.task.full_caps(&self.jobs).into_iter().filter(can_rise).take(SUSPECTS_OF_A_KIND).map(cap).collect();
        if self.task.is_concurrency_full(&self.jobs) {
            let ease =
                move |problem: &mut Problem| problem.concurrency.iter_mut().for_each(|cap| cap.jobs = raised(cap.jobs));
            easings.push(("half as much `concurrency` again".into(), Box::new(ease)));
        }
        easings
    }

    /// The set-ups on which the plan spends most.
    fn quicker_setups(&self) -> Vec<Easing<'_>> {
        let problem = &self.task.problem;
        let mut spent = vec![Time::ZERO; problem.setups.len()];
        for job in &self.jobs {
            model::setups(problem, &job.groups)
                .into_iter()
                .for_each(|setup| spent[setup] += problem.setups[setup].time[job.class]);
        }
        let mut used: Vec<(Time, u32)> = spent.into_iter().zip(0..).filter(|&(time, _)| time > Time::ZERO).collect();
        used.order_by(Ord::cmp);
        let halve = |&(_, setup): &(Time, u32)| -> Easing {
            let ease = move |problem: &mut Problem| {
                problem.setups[setup as usize].time.iter_mut().for_each(|time| time.0 /= 2)
            };
            (format!("halving the set-up {}", quoted(&self.task.setups[setup as usize].0)), Box::new(ease))
        };
        used.iter().rev().take(SUSPECTS_OF_A_KIND).map(halve).collect()
    }

    fn eased_budgets(&self) -> Vec<Easing<'_>> {
        let (problem, predicted) = (&self.task.problem, self.plan.predicted);
        let mut easings: Vec<Easing> = Vec::new();
        if let Some(target) = problem.target.filter(|_| predicted.on_time && predicted.cost > Money::ZERO) {
            let later = Ratio::new(5, 4).of(target).rounded_up_to(Time::MINUTE);
            easings.push((format!("a target of {later}"), Box::new(move |problem| problem.target = Some(later))));
        }
        if let Some(cap) = problem.max_cost.filter(|_| problem.objective == Objective::Fastest || !predicted.on_time) {
            easings.push((
                format!("a `max-cost` of {}", cap.times(2)),
                Box::new(move |problem| problem.max_cost = Some(cap.times(2))),
            ));
        }
        if predicted.measured < 1.0
            && problem.suites.iter().flat_map(|suite| &suite.items).any(|item| item.risk > Time::ZERO)
        {
            let ease = |problem: &mut Problem| {
                problem.suites.iter_mut().flat_map(|suite| &mut suite.items).for_each(|item| item.risk = Time::ZERO)
            };
            easings.push(("measuring the rest of the work, if the estimates hold,".into(), Box::new(ease)));
        }
        easings
    }
}

fn split(problem: &mut Problem, suite: usize, item: u32) {
    let items = &mut problem.suites[suite].items;
    let whole = items[item as usize];
    let part = Item { time: Time(whole.time.0.div_ceil(PARTS)), risk: Time(whole.risk.0 / PARTS), units: 1 };
    items[item as usize] = part;
    items.extend([part; PARTS as usize - 1]);
}

fn figures(problem: &Problem) -> Option<Figures> {
    let evaluation = model::evaluate(problem, &solve::solve(problem).ok()?.jobs)?;
    let on_time = problem.target.is_none_or(|target| evaluation.wall_with_replays <= target);
    Some(Figures { cost: evaluation.cost, wall: evaluation.wall.expected, on_time })
}

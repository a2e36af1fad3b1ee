//! What to search for: the objective, then the tie-break, and what to do when the target is out of reach.

use super::bound::{least_cost, least_wall};
use super::frame::Lanes;
use super::goal::{Goal, Plan, deadline, has_replays};
use super::improve::{Aim, improve};
use super::numbers::{FOREVER, max, ms};
use super::obstacles::{check_every_item_fits, lengths_alone, too_few_jobs};
use super::tables::Tables;
use super::{Bound, Group, Infeasible, Job, Objective, Problem, Solution, Suite};
use crate::base::measure::{Money, Ratio, Time};

/// Without `max_cost`, a plan that misses its target may cost this many times the cheapest.
const LATE_BUDGET: f64 = 2.0;

pub fn solve(problem: &Problem) -> Result<Solution, Infeasible> {
    if problem.suites.is_empty() {
        let bound = match problem.objective {
            Objective::Cheapest => Bound::Cost(Money::ZERO),
            Objective::Fastest => Bound::Wall(problem.overhead),
        };
        return Ok(Solution { jobs: Vec::new(), bound });
    }
    let tables = Tables::new(problem);
    check_every_item_fits(&tables)?;
    let plan = plan(&tables)?;
    Ok(Solution { bound: bound(&tables, &plan), jobs: plan.jobs })
}

fn budget(problem: &Problem) -> f64 {
    problem.max_cost.map_or(f64::MAX, |most| most.0 as f64)
}

fn plan(tables: &Tables) -> Result<Plan, Infeasible> {
    let (problem, lanes) = (tables.problem, &Lanes::new(tables));
    let fastest = problem.objective == Objective::Fastest;
    let worth = if fastest { 0.0 } else { problem.minute_worth.0 as f64 / ms(Time::MINUTE) };
    let on_time = Goal { objective: Objective::Cheapest, deadline: deadline(problem), budget: budget(problem), worth };
    let cheapest = |start: Option<Plan>| {
        let start = if worth > 0.0 {
            improve(tables, lanes, Goal { worth: 0.0, ..on_time }, Aim::Thrift, 0.25, start)
        } else {
            start
        };
        improve(tables, lanes, on_time, Aim::Thrift, 0.85, start)
    };
    let affordable = |plan: &Plan| plan.outcome.cost <= on_time.budget;
    let tie_broken = |plan: Plan| improve(tables, lanes, on_time, Aim::Haste, 0.15, Some(plan.clone())).unwrap_or(plan);

    let first = if !fastest || has_replays(problem) { cheapest(None) } else { None };
    match first.clone().filter(affordable) {
        Some(plan) if fastest => return Ok(soonest(tables, lanes, on_time.budget, 1.0, plan)),
        Some(plan) => return Ok(tie_broken(plan)),
        None if has_replays(problem) => return without_replays(tables),
        None => {}
    }
    let share = if fastest && problem.max_cost.is_none() { 0.0 } else { 0.15 };
    let mut unhurried = improve(tables, lanes, Goal::LEAST_COST, Aim::Thrift, share, first);
    if !unhurried.as_ref().is_some_and(affordable) {
        unhurried = improve(tables, lanes, Goal::LEAST_COST, Aim::Thrift, 0.5, unhurried);
    }
    let unhurried = unhurried.ok_or_else(|| too_few_jobs(problem))?;
    if !affordable(&unhurried) {
        return Err(Infeasible::TooLittleMoney { cheapest: Money(unhurried.outcome.cost as u64) });
    }
    if fastest {
        return Ok(soonest(tables, lanes, on_time.budget, 1.0, unhurried));
    }
    let budget = if problem.max_cost.is_some() { on_time.budget } else { LATE_BUDGET * unhurried.outcome.cost };
    let apart = with_long_items_alone(tables, budget).filter(|plan| plan.outcome.cost <= budget);
    if let Some(apart) = apart.clone().filter(|plan| plan.outcome.wall <= lanes.wall(&lanes.shortest)) {
        return Ok(apart);
    }
    let late = soonest(tables, lanes, budget, 0.4, unhurried);
    if late.outcome.wall <= on_time.deadline {
        return Ok(tie_broken(cheapest(Some(late.clone())).unwrap_or(late)));
    }
    Ok(apart.filter(|apart| apart.outcome.wall <= late.outcome.wall).unwrap_or(late))
}

/// The soonest plan within the budget, made as cheap as that wall time allows.
fn soonest(tables: &Tables, lanes: &Lanes, budget: f64, share: f64, start: Plan) -> Plan {
    let goal = Goal { objective: Objective::Fastest, deadline: FOREVER, budget, worth: 0.0 };
    let plan = improve(tables, lanes, goal, Aim::Haste, 0.8 * share, Some(start.clone())).unwrap_or(start);
    improve(tables, lanes, Goal { deadline: plan.outcome.wall, ..goal }, Aim::Thrift, 0.2 * share, Some(plan.clone()))
        .unwrap_or(plan)
}

/// No plan is on time with its replays, so a class with replays is left to the work that can run nowhere else.
fn without_replays(tables: &Tables) -> Result<Plan, Infeasible> {
    let mut any_class = tables.problem.clone();
    any_class.classes.iter_mut().for_each(|class| class.replay = None);
    let mut steady = any_class.clone();
    let is_steady = |class: usize| tables.problem.classes[class].replay.is_none();
    for (index, suite) in steady.suites.iter_mut().enumerate() {
        let fits = |(class, length): (usize, f64)| is_steady(class) && length <= tables.classes[class].ceiling;
        if (0..suite.items.len()).all(|item| lengths_alone(tables, index, item).any(fits)) {
            (0..suite.fits.len()).filter(|&class| !is_steady(class)).for_each(|class| suite.fits[class] = None);
        }
    }
    match plan(&Tables::new(&steady)) {
        Err(Infeasible::TooFewJobs { .. }) => plan(&Tables::new(&any_class)),
        result => result,
    }
}

/// Gives each item that cannot meet the target a job of its own where it ends soonest, and plans the rest around them.
fn with_long_items_alone(tables: &Tables, budget: f64) -> Option<Plan> {
    let problem = tables.problem;
    let mut rest = Problem { suites: Vec::new(), ..problem.clone() };
    let (mut jobs, mut kept) = (Vec::new(), Vec::new());
    for (index, suite) in problem.suites.iter().enumerate() {
        let mut items = Vec::new();
        for &item in &tables.suites[index].order {
            let ends = || {
                let fitting = lengths_alone(tables, index, item)
                    .filter(|&(class, length)| length <= tables.classes[class].ceiling);
                fitting.map(|(class, length)| {
                    (tables.classes[class].wait + length, tables.classes[class].cost(length), class)
                })
            };
            if ends().any(|end| end.0 <= deadline(problem)) {
                items.push(item as u32);
                continue;
            }
            let open =
                ends().filter(|end| tables.classes[end.2].row_caps.iter().all(|&cap| rest.row_caps[cap].jobs > 0));
            let class = open.reduce(|a, b| if b < a { b } else { a })?.2;
            tables.classes[class].row_caps.iter().for_each(|&cap| rest.row_caps[cap].jobs -= 1);
            tables.classes[class]
                .concurrency
                .iter()
                .for_each(|&cap| rest.concurrency[cap].jobs = rest.concurrency[cap].jobs.max(2) - 1);
            jobs.push(Job { class, groups: vec![Group { suite: index, items: vec![item as u32] }] });
        }
        if !items.is_empty() {
            items.sort_unstable();
            rest.suites
                .push(Suite { items: items.iter().map(|&item| suite.items[item as usize]).collect(), ..suite.clone() });
            kept.push(Group { suite: index, items });
        }
    }
    let alone = Plan::new(problem, jobs.clone()).filter(|alone| !jobs.is_empty() && alone.outcome.cost <= budget)?;
    rest.search.effort.denominator = rest.search.effort.denominator.saturating_mul(2);
    rest.max_cost = Some(Money((budget - alone.outcome.cost) as u64));
    for suite in &mut rest.suites {
        suite.apart_from =
            suite.apart_from.iter().filter_map(|&other| kept.iter().position(|kept| kept.suite == other)).collect();
    }
    for mut job in solve(&rest).ok()?.jobs {
        for group in &mut job.groups {
            group.items.iter_mut().for_each(|item| *item = kept[group.suite].items[*item as usize]);
            group.suite = kept[group.suite].suite;
        }
        jobs.push(job);
    }
    Plan::new(problem, jobs)
}

fn bound(tables: &Tables, plan: &Plan) -> Bound {
    let problem = tables.problem;
    if problem.objective == Objective::Cheapest {
        let cost = least_cost(tables, &Lanes::new(tables), max(deadline(problem), plan.outcome.wall));
        return Bound::Cost(Money(cost as u64));
    }
    let mut expected = problem.clone();
    expected.setups.iter_mut().for_each(|setup| setup.margin = Ratio::ZERO);
    for suite in &mut expected.suites {
        suite.margin = Ratio::ZERO;
        suite.items.iter_mut().for_each(|item| item.risk = Time::ZERO);
    }
    let tables = Tables::new(&expected);
    let wall = least_wall(&tables, &Lanes::new(&tables), budget(problem), plan.outcome.wall, true);
    Bound::Wall(problem.overhead + Time(wall as u64))
}

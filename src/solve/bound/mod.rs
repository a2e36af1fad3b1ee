//! Figures that no plan can beat. Each file proves one, and this one takes the highest.
//!
//! Design: The bounds.

mod every_setup;
mod fewest_jobs;
mod knapsack;
mod relaxation;
mod whole_items;
mod whole_jobs;

pub use fewest_jobs::fewest_jobs;
pub use relaxation::{CapPrice, Relaxation};

use super::limits::{LaneGraph, TimeLimits};
use super::model::job_cost;
use super::problem::{Class, Objective};
use super::quantity::{Cost, Millis, gcd, max, min};
use super::solution::Bound;
use super::tables::Tables;
use crate::base::measure::{Money, Ratio, Time};
use relaxation::ROUNDING_ERROR;

/// The first awaited lane's length is split into so many cases. More prove more, and each takes a relaxation.
const LANE_RANGES: u32 = 12;
/// The bisection for the least wall time stops within this share of it, which is a tenth of a second in eight minutes.
const WALL_PRECISION: f64 = 2e-4;

/// Whether to prove the knapsack bound too, which is slower than all the others.
#[derive(Clone, Copy, PartialEq)]
pub enum Rigour {
    Quick,
    Thorough,
}

/// The bound that goes with a plan whose cautious wall time, less the overhead, is `wall`.
pub fn to_report(tables: &Tables, wall: Millis) -> Bound {
    let problem = tables.problem;
    if problem.objective == Objective::Cheapest {
        return Bound::Cost(least_cost(tables, &LaneGraph::new(tables), max(tables.deadline, wall)).to_money());
    }
    // The bound is on the expected wall time, which is the cautious one of the same problem without margins.
    let mut expected = problem.clone();
    expected.setups.iter_mut().for_each(|setup| setup.margin = Ratio::ZERO);
    for suite in &mut expected.suites {
        suite.margin = Ratio::ZERO;
        suite.items.iter_mut().for_each(|item| item.risk = Time::ZERO);
    }
    let tables = Tables::new(&expected);
    let wall = least_wall(&tables, &LaneGraph::new(&tables), tables.budget, wall, Rigour::Thorough);
    Bound::Wall(problem.overhead + wall.to_time())
}

/// No plan within the deadline costs less. Infinite where there is none.
///
/// Design: Lanes in the bound.
pub fn least_cost(tables: &Tables, lanes: &LaneGraph, deadline: Millis) -> Cost {
    let within = |limits: TimeLimits, rigour| highest_bound(&Relaxation::new(tables, limits, true), rigour);
    let by_range = lanes.first_awaited().filter(|_| deadline < Millis::FOREVER).map(|lane| {
        (0..LANE_RANGES)
            .map(|range| within(lanes.loosest_with(deadline, lane, range, LANE_RANGES), Rigour::Quick))
            .fold(Cost::INFINITY, min)
    });
    max(within(lanes.loosest(deadline), Rigour::Thorough), by_range.unwrap_or(Cost::ZERO))
}

/// No plan within the caps and the budget ends sooner. One that ends at `reached` is known.
///
/// Design: The least wall time.
pub fn least_wall(tables: &Tables, lanes: &LaneGraph, budget: Cost, reached: Millis, rigour: Rigour) -> Millis {
    let priced = budget < Cost::MAX;
    let rigour = if priced { rigour } else { Rigour::Quick };
    let (mut low, mut high) = (min(lanes.shortest_wall(), reached), reached);
    let mut trial = low;
    while high - low > low * WALL_PRECISION {
        let relaxed = Relaxation::new(tables, lanes.loosest(trial), priced);
        if relaxed.cost <= budget && highest_bound(&relaxed, rigour) <= budget {
            high = trial;
        } else {
            low = trial + Millis::ONE;
        }
        trial = max(low.geometric_mean(high).floor(), low);
    }
    low
}

/// No plan within the relaxation's time limits costs less. A new bound joins the list here.
fn highest_bound(relaxed: &Relaxation, rigour: Rigour) -> Cost {
    let jobs = fewest_jobs(relaxed);
    if relaxed.cost.is_infinite() || jobs > relaxed.tables.rows {
        return Cost::INFINITY;
    }
    let bounds = [
        whole_jobs::of_any_class(relaxed, jobs),
        whole_jobs::of_paid_classes(relaxed),
        every_setup::paid_once(relaxed, jobs),
        whole_items::among_the_rest(relaxed),
        whole_items::by_themselves(relaxed),
    ];
    let cost = next_possible_cost(relaxed.tables, bounds.into_iter().fold(relaxed.cost, max));
    if rigour == Rigour::Quick || cost.is_infinite() { cost } else { max(cost, knapsack::least_cost(relaxed)) }
}

/// Every plan's cost is a multiple of the greatest common divisor of what the classes' billing steps cost.
///
/// Design: Rounding up.
fn next_possible_cost(tables: &Tables, cost: Cost) -> Cost {
    let steps = tables.problem.classes.iter().map(|class| step_cost(class).map_or(1, |cost| cost.0));
    let step = Cost(steps.fold(0, gcd).max(1) as f64);
    (cost * (1.0 - ROUNDING_ERROR) / step).ceil().abs() * step
}

/// `None` where a step costs a fraction of the least amount of money, so that bills are no multiples of it.
fn step_cost(class: &Class) -> Option<Money> {
    // Prices are by the minute, so the bill for as many steps as a minute has milliseconds is never rounded.
    let (step, many) = (class.billing.max(Time(1)), Time::MINUTE.0);
    let one = job_cost(class, step);
    (one.0.checked_mul(many)? == job_cost(class, step.times(many)).0).then_some(one)
}

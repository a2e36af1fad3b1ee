//! Why there is no plan, and what would fit.
//!
//! Design: No plan.

use super::goal::{Goal, Proposal};
use super::improve::{Aim, improve};
use crate::base::measure::Money;
use crate::solve::bound::{Relaxation, fewest_jobs};
use crate::solve::limits::LaneGraph;
use crate::solve::problem::Problem;
use crate::solve::quantity::{Millis, min};
use crate::solve::solution::Infeasible;
use crate::solve::tables::Tables;

/// Past this many jobs, they are counted and not packed, so that the error comes quickly.
const MOST_JOBS_TO_PACK: f64 = 2_000.0;
/// The share of the effort for each size of cap that is tried. It is small because a bisection tries many.
const TRIAL_SHARE: f64 = 0.1;

pub fn check_every_item_fits(tables: &Tables) -> Result<(), Infeasible> {
    for (suite, items) in tables.suites.iter().enumerate() {
        if tables.pairs(suite).next().is_none() {
            return Err(Infeasible::NoClass { suite });
        }
        for &item in &items.order {
            if tables.lengths_alone(suite, item).all(|(class, length)| length > tables.classes[class].ceiling) {
                let shortest = tables.lengths_alone(suite, item).map(|alone| alone.1).fold(Millis::MAX, min);
                return Err(Infeasible::ItemTooLong { suite, item: item as u32, shortest: shortest.to_time() });
            }
        }
    }
    Ok(())
}

/// Names a cap that is enough to raise or, where no one cap is, the one that falls shortest.
pub fn too_few_jobs(problem: &Problem) -> Infeasible {
    let mut trial = Problem { target: None, concurrency: Vec::new(), ..problem.clone() };
    trial.classes.iter_mut().for_each(|class| class.price = Money::ZERO);
    let raisable = || (0..problem.row_caps.len()).filter(|&cap| problem.row_caps[cap].jobs > 0);
    let rows = |plan: &Proposal, cap: usize| {
        plan.jobs.iter().filter(|job| problem.row_caps[cap].classes.contains(&job.class)).count() as u32
    };
    // The error is the fewest jobs where there are too many to pack, and otherwise zero.
    let mut pack = |raised: &dyn Fn(usize) -> bool, jobs: u32| {
        for cap in raisable() {
            trial.row_caps[cap].jobs = if raised(cap) { jobs } else { problem.row_caps[cap].jobs };
        }
        let tables = Tables::new(&trial);
        let lanes = LaneGraph::new(&tables);
        match fewest_jobs(&Relaxation::new(&tables, lanes.loosest(Millis::FOREVER), false)) {
            fewest if fewest > MOST_JOBS_TO_PACK => Err(fewest as u32),
            _ => improve(&tables, &lanes, Goal::LEAST_COST, Aim::Cheaper, TRIAL_SHARE, None).ok_or(0),
        }
    };
    for cap in raisable() {
        if let Ok(plan) = pack(&|other| other == cap, u32::MAX) {
            let (mut too_few, mut needed) = (problem.row_caps[cap].jobs, rows(&plan, cap));
            while needed > too_few + 1 {
                let middle = too_few.midpoint(needed);
                *(if pack(&|other| other == cap, middle).is_ok() { &mut needed } else { &mut too_few }) = middle;
            }
            return Infeasible::TooFewJobs { cap, needed: needed.max(too_few + 1) };
        }
    }
    let plan = pack(&|_| true, u32::MAX);
    let needed = |cap: usize| match &plan {
        Ok(plan) => rows(plan, cap),
        Err(fewest) => fewest * u32::from(problem.row_caps[cap].classes.len() == problem.classes.len()),
    };
    let cap = raisable().max_by_key(|&cap| i64::from(needed(cap)) - i64::from(problem.row_caps[cap].jobs)).unwrap_or(0);
    Infeasible::TooFewJobs { cap, needed: needed(cap).max(problem.row_caps[cap].jobs.saturating_add(1)) }
}

//! Why there is no plan, and what would fit.

use super::frame::Lanes;
use super::goal::{Goal, Plan};
use super::improve::{Aim, improve};
use super::numbers::{FOREVER, min, ms};
use super::relax::Relaxation;
use super::tables::Tables;
use super::{Infeasible, Problem};
use crate::base::measure::{Money, Time};

/// Past this many jobs, they are counted and not packed.
const MOST_JOBS_TO_PACK: f64 = 2_000.0;

/// The cautious time of a job that holds only this item, on each class that the suite may use.
pub fn lengths_alone(tables: &Tables, suite: usize, item: usize) -> impl Iterator<Item = (usize, f64)> {
    let item = tables.problem.suites[suite].items[item];
    tables
        .runs(suite)
        .map(move |(class, run)| (class, (run.setups + run.length(ms(item.time), ms(item.risk), 1.0)).cautious))
}

pub fn check_every_item_fits(tables: &Tables) -> Result<(), Infeasible> {
    for (suite, ranked) in tables.suites.iter().enumerate() {
        if tables.runs(suite).next().is_none() {
            return Err(Infeasible::NoClass { suite });
        }
        for &item in &ranked.order {
            if lengths_alone(tables, suite, item).all(|(class, length)| length > tables.classes[class].ceiling) {
                let shortest = lengths_alone(tables, suite, item).map(|alone| alone.1).fold(f64::MAX, min);
                return Err(Infeasible::ItemTooLong { suite, item: item as u32, shortest: Time(shortest as u64) });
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
    let rows = |plan: &Plan, cap: usize| {
        plan.jobs.iter().filter(|job| problem.row_caps[cap].classes.contains(&job.class)).count() as u32
    };
    let mut pack = |raised: &dyn Fn(usize) -> bool, jobs: u32| {
        for cap in raisable() {
            trial.row_caps[cap].jobs = if raised(cap) { jobs } else { problem.row_caps[cap].jobs };
        }
        let tables = Tables::new(&trial);
        let lanes = Lanes::new(&tables);
        match Relaxation::new(&tables, lanes.loosest(FOREVER), false).fewest_jobs() {
            fewest if fewest > MOST_JOBS_TO_PACK => Err(fewest as u32),
            _ => improve(&tables, &lanes, Goal::LEAST_COST, Aim::Thrift, 0.1, None).ok_or(0),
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

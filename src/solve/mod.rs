//! Packs items into jobs and routes jobs to runner classes. `docs/design/solver.md` explains the method, and a
//! comment such as "Design: Sand" names a section of that page.
//!
//! `problem` and `solution` are the question and the answer. `rules` says which plans are allowed, and `model` what a
//! plan takes and costs. `search` looks for a good plan, and `bound` proves how good any plan could be. Those two work
//! on `tables` and `limits`, in the types of `quantity`.

mod bound;
mod limits;
pub mod model;
mod order;
mod problem;
mod quantity;
pub mod rules;
mod search;
mod solution;
mod tables;

pub use problem::*;
pub use search::JOB_MUST_SAVE;
pub use solution::*;

use crate::base::measure::Money;
use tables::Tables;

/// The best plan that the search finds, with a figure that no plan can beat.
pub fn solve(problem: &Problem) -> Result<Solution, Infeasible> {
    if problem.suites.is_empty() {
        let bound = match problem.objective {
            Objective::Cheapest => Bound::Cost(Money::ZERO),
            Objective::Fastest => Bound::Wall(problem.overhead),
        };
        return Ok(Solution { jobs: Vec::new(), bound });
    }
    let tables = Tables::new(problem);
    let best = search::best_proposal(&tables)?;
    debug_assert_eq!(rules::broken_by_plan(problem, &best.jobs), None);
    Ok(Solution { bound: bound::to_report(&tables, best.score.wall), jobs: best.jobs })
}

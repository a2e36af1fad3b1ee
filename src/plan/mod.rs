//! From a config, its units and their timings to a verified plan.

mod admission;
mod assemble;
mod calibration;
mod caveats;
mod discovery;
mod floors;
mod frontier;
mod loads;
mod obstacles;
mod planner;
mod problem;
mod public;
mod relax;
mod retry;
mod reuse;
mod together;
mod verify;
mod waits;

pub use discovery::{Found, Printed, Search};
pub use frontier::{Curve, Curves, Point, Range};
pub use loads::{Load, fingerprint};
pub use planner::{Inputs, Planner, Request};
pub use problem::Task;
pub use public::*;
pub use relax::Gain;
pub use reuse::CleanTree;
pub use verify::verify;

use crate::base::diagnostic::Result;
use crate::solve;

/// A verified plan, with all that is needed to explain it.
pub struct Planned {
    pub plan: Plan,
    pub task: Task,
    /// The plan's jobs, as the solver knows them.
    pub jobs: Vec<solve::Job>,
}

impl Planner {
    pub fn plan(&self, inputs: &Inputs) -> Result<Planned> {
        let mut task = self.task(inputs)?;
        let solution = task.solve_above_floors()?;
        let plan = assemble::plan(self, &task, &solution, inputs.commit.clone())?;
        verify::verify(&plan, &task)?;
        if !plan.predicted.on_time && task.settings.budgets.strict == Some(true) {
            return Err(obstacles::strict_error(&task, &solution.jobs, &plan));
        }
        Ok(Planned { plan, task, jobs: solution.jobs })
    }
}

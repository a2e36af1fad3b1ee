//! From a config, its units and their timings to a verified plan.
//!
//! `planner` runs the stages in this order: `situation`, `selection` (then `reuse` and `waits`), `discovery`, `loads`,
//! `problem`, the solver, `assemble` and `verify`.

mod admission;
mod advice;
mod assemble;
mod calibration;
mod caveats;
mod discovery;
mod floors;
mod frontier;
mod loads;
mod note;
mod obstacles;
mod pieces;
mod planner;
mod problem;
mod public;
mod relax;
mod retry;
mod reuse;
mod selection;
mod situation;
mod task;
mod timeout;
mod together;
mod urgency;
mod verify;
mod waits;

pub use discovery::{Found, Inputs, Printed, Search};
pub use frontier::{Curve, Curves, Point, Range};
pub use loads::{Load, fingerprint};
pub use note::Note;
pub use pieces::long_file;
pub use planner::{Planned, Planner};
pub use public::*;
pub use relax::Gain;
pub use reuse::CleanTree;
pub use selection::Selection;
pub use situation::{Request, Situation};
pub use task::Task;
pub use verify::verify;
pub use waits::Waits;

//! From YAML to a checked config. Each key is declared once, in a `section!` in the file named after its part.

mod budgets;
pub mod catalogue;
mod command;
mod estimate;
mod file;
mod lanes;
mod merge_gate;
mod needs;
mod parse;
mod policy;
pub mod read;
mod runner;
mod settings;
mod suite;
mod validate;
pub mod values;
mod variants;
mod work;

pub use budgets::{Budgets, Concurrency, Effort, MAX_ROWS, Margin, Objective, Seed};
pub use command::{Command, Execution, Shell, UNITS, UNITS_FILE, WORKERS};
pub use estimate::Estimate;
pub use file::{File, Lane, Profile};
pub use lanes::with_indirect_needs;
pub use merge_gate::MergeGate;
pub use parse::Config;
pub use policy::{Admission, Association, ChangeRules, Ecosystem, ForecastAssumptions, Registrations, Rule};
pub use runner::{Class, Interruption, Runner, RunnerGroup, RunsOn, Spot};
pub use settings::{Overrides, Settings};
pub use suite::{MAX_WORKERS, Moment, Setup, Suite, Together, Workers};
pub use work::Work;

/// Where a project's config lies unless it is named.
pub const USUAL_CONFIG: &str = ".github/ci-planner.yml";

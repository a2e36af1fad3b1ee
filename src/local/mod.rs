//! The config's suites on this machine: hooks, and the merge gate.

pub mod copy;
mod here;
pub mod hooks;
pub mod listing;
pub mod lock;
mod merge_gate;
pub mod merging;
mod plan;
mod planner;
mod progress;
pub mod pull;
pub mod release;
mod schedule;
pub mod staged;
mod state;
pub mod stats;
mod tree;
mod venue;

pub use here::Here;
pub use merge_gate::MergeGateRun;
pub use plan::{LocalPlan, Summing};
pub use planner::{LocalPlanner, LocalRequest, MESSAGE_VARIABLE};
pub use state::{ProjectState, all_journals};
pub use venue::LocalVenue;

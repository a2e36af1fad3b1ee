//! The config's suites on this machine: hooks, and the merge gate.

pub mod copy;
pub mod differences;
mod here;
pub mod hooks;
pub mod listing;
pub mod lock;
mod merge_gate;
pub mod merging;
mod mirror;
mod one_suite;
mod orphans;
mod plan;
mod planner;
mod progress;
pub mod pull;
mod python;
pub mod release;
mod relocation;
mod schedule;
pub mod staged;
mod state;
pub mod stats;
pub mod subject;
mod tree;
mod venue;

pub use here::Here;
pub use merge_gate::MergeGateRun;
pub use one_suite::OneSuite;
pub use plan::{LocalPlan, Summing};
pub use planner::{LocalPlanner, LocalRequest, MESSAGE_VARIABLE};
pub use state::{ProjectState, all_journals};
pub use venue::LocalVenue;

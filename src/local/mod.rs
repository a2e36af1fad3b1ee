//! The config's suites on this machine: hooks, and the merge gate.

mod check;
mod here;
pub mod hooks;
pub mod listing;
pub mod merge_gate;
pub mod merging;
pub mod release;
mod run;
mod schedule;
pub mod stats;

pub use check::{Check, CheckRequest};
pub use here::Here;
pub use run::{Run, Summing};

//! What the playground decides: examples' workloads, dropped files and the comparison with fixed shards.
//!
//! A browser has no repository, so timing files stand in for one. The path of each is a suite's name.

mod fixed_shards;
mod savings;
mod suite_timings;
#[cfg(test)]
mod tests;
mod workload;

pub use fixed_shards::ShardOptions;
pub use savings::{Savings, TargetCosts};
pub use suite_timings::{SuiteTimings, generated, read_dropped, starter_config};
pub use workload::Playground;

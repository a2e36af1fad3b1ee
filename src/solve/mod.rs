//! Packs items into jobs and routes jobs to classes. `docs/optimiser.md` gives the rules and the method.
//!
//! `strategy` decides what to search for and `explore` at which deadlines. At each one, `anneal` rebuilds a few
//! jobs at a time with `rebuild` and `fill`, guided by the prices of `relax`. `sand` stands in for small items.

mod anneal;
mod bound;
mod dice;
mod explore;
mod fill;
mod frame;
mod goal;
pub mod model;
mod obstacles;
mod packing;
mod pour;
mod problem;
mod rebuild;
mod relax;
mod sand;
mod solution;
mod strategy;
mod tables;

pub use goal::JOB_MUST_SAVE;
pub use problem::*;
pub use solution::*;
pub use strategy::solve;

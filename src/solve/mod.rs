//! Packs items into jobs and routes jobs to classes. `docs/optimiser.md` gives the rules and the method.
//!
//! `strategy` decides what to search for, `improve` runs one search, and `explore` chooses its deadlines. At each,
//! `anneal` remakes a few jobs at a time with `rebuild` and `fill`, guided by the `prices` that `relax` finds.
//! `sand` stands in for small items until `pour` puts them back.

mod anneal;
mod bound;
mod cover;
mod dice;
mod explore;
mod fill;
mod frame;
mod goal;
mod improve;
pub mod model;
mod numbers;
mod obstacles;
mod packing;
mod pool;
mod pour;
mod prices;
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

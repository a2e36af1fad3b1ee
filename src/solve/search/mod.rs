//! Looks for a good plan. Each level calls the one below it.
//!
//! 1. `strategy` decides which searches to run, with `long_items` for a missed target and `obstacles` for no plan.
//! 2. `improve` runs one search towards a `goal`. `sand` stands in for small items until `pour` puts them back.
//! 3. `cheaper` and `sooner` choose deadlines, and `explore` sets up `prices` and a first `packing` at each.
//! 4. `anneal` empties a few bins at a time into a `pool`, and `packer` builds new ones with `fill`.
//!
//! `work` counts what all of them do, and `audit` checks them against the model in debug builds.
//!
//! Design: The search.

mod anneal;
mod audit;
mod cheaper;
mod explore;
mod fill;
mod goal;
mod improve;
mod long_items;
mod obstacles;
mod packer;
mod packing;
mod pool;
mod pour;
mod prices;
mod random;
mod sand;
mod sooner;
mod strategy;
mod work;
mod workers;

pub use goal::JOB_MUST_SAVE;
pub use strategy::best_proposal;

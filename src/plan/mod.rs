//! From a config, its units and their timings to a verified plan.

mod public;

pub use public::*;

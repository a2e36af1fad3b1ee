//! Packs items into jobs and routes jobs to classes.

pub mod model;
mod problem;
mod solution;

pub use problem::*;
pub use solution::*;

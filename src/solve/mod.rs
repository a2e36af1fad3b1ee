//! Packs items into jobs and routes jobs to classes.

mod first_fit;
pub mod model;
mod problem;
mod solution;

pub use first_fit::solve;
pub use problem::*;
pub use solution::*;

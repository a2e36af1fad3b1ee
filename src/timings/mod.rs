//! History, matching, estimates and margin.

mod estimate;

pub use estimate::*;

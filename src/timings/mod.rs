//! History, matching, estimates and margin.

mod attribution;
mod estimate;
mod estimator;
mod imported;
mod matching;
mod names;
mod neighbours;
mod store;

pub use attribution::{Attribution, attribute};
pub use estimate::*;
pub use estimator::Estimator;
pub use store::Store;

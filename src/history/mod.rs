//! History, matching, estimates and margin.

mod attribution;
mod cut_offs;
mod estimate;
mod estimator;
mod foresight;
mod health;
mod imported;
mod learn;
mod lookup;
mod margin;
mod matching;
mod names;
mod neighbours;
mod pace;
mod refit;
mod series;
mod stamps;
mod store;
mod update;

pub use attribution::{Attribution, CaseEnd, attribute};
pub use estimate::*;
pub use estimator::Estimator;
pub use foresight::Foresight;
pub use health::{health_page, ready_to_leave};
pub use learn::Recording;
pub use refit::*;
pub use stamps::{estimate_stamp, setup_stamp};
pub use store::{Store, Timings, store_path};
pub use update::StoreUpdate;

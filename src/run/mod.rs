//! One job under way: its steps, what each ending means, and its receipt.
//!
//! `driver` runs the steps of every job. A `Venue` says what starts when, and where its output goes.

pub mod base;
pub mod batches;
mod blame;
mod bundle;
pub mod carry;
mod declared;
mod delivery;
mod driver;
mod filters;
mod group;
mod hooked;
pub mod incidents;
mod keeper;
pub mod kept;
mod leavings;
pub mod members;
mod mending;
mod own_steps;
mod parcel;
mod quarantine;
mod row;
mod secrets;
mod showing;
mod stamps;
mod summary;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tracked;
mod witness;

pub use driver::{JobRun, Later, Start, Step, Venue};
pub use own_steps::{OwnSteps, StepsOutcome, hand_out};
pub use row::RowVenue;
pub use summary::{Remarks, failure, summary};

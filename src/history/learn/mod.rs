//! How runs change the store.

mod cut_offs;
mod files;
mod health;
mod memory;
mod movement;
mod receipts;
mod run;
mod sightings;
mod startup;

pub use files::{Recorded, Recording};
pub use health::FLAKE_RUNS;

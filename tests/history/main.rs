//! Reports, timing files, estimates and learning, through the crate's public functions.
#![cfg(not(target_arch = "wasm32"))]

mod estimates;
mod fuzz;
mod margin;
mod matching;
mod receipts;
mod recording;
mod reports;
mod support;
mod version_1;

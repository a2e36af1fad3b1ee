//! Reports, timing files, estimates and learning, through the crate's public functions.
#![cfg(not(target_arch = "wasm32"))]

mod advice;
mod ci;
mod damage;
mod estimates;
mod fuzz;
mod health;
mod margin;
mod matching;
mod receipts;
mod recording;
mod reports;
mod retries;
mod support;
mod version_1;

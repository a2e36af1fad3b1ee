//! The optimiser, through `solve` alone.
#![cfg(not(target_arch = "wasm32"))]

mod build;
mod check;
mod generate;
mod properties;
mod rules;

//! The optimiser, through `solve` alone.
#![cfg(not(target_arch = "wasm32"))]

mod baseline;
mod build;
mod check;
mod design;
mod generate;
mod properties;
mod rules;
mod sand;
mod workloads;

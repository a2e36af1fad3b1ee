//! From a config to a verified plan, through the crate's public interface.
#![cfg(not(target_arch = "wasm32"))]

mod built_in;
mod cases;
mod config;
mod constraints;
mod explanations;
mod forecast;
mod narrowing;
mod needs;
mod pages;
mod properties;
mod routing;
mod run_report;
mod selection;
mod support;
mod verifier;

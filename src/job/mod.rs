//! One job of a plan: what it is told, how its commands are started, and the receipt that it leaves.

pub mod assignment;
pub mod manifest;
pub mod receipt;
pub mod token;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

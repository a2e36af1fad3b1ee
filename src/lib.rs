//! Every decision of ci-planner. Nothing here touches a file system, a clock or a network.
//!
//! Each module uses only those listed before it in `docs/development.md`.

pub mod adopt;
pub mod config;
pub mod date;
pub mod diagnostic;
pub mod digest;
pub mod github;
pub mod glob;
pub mod job;
pub mod local;
pub mod measure;
pub mod plan;
pub mod render;
pub mod reports;
pub mod sandbox;
pub mod select;
pub mod solve;
pub mod text;
pub mod timings;
pub mod verdict;
pub mod wasm;
pub mod yaml;

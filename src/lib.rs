//! Every decision of ci-planner. Nothing here touches a file system, a clock or a network.
//!
//! Each module uses only those listed before it in `docs/development.md`.

pub mod base;
pub mod commands;
pub mod config;
pub mod forecast;
pub mod gate;
pub mod github;
pub mod history;
pub mod host;
pub mod init;
pub mod job;
pub mod local;
pub mod plan;
pub mod playground;
pub mod render;
pub mod reports;
pub mod run;
pub mod run_report;
pub mod runners;
pub mod select;
pub mod solve;
pub mod wasm;
pub mod watch;

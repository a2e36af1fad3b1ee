//! Every decision of ci-planner. Nothing here touches a file system, a clock or a network.
//!
//! Each module uses only those listed before it in `docs/development.md`.

pub mod measure;
pub mod solve;

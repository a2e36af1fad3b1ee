//! Cargo.

use super::{Parallelism, TestRunner};
use crate::base::measure::Time;

pub const CARGO: TestRunner = TestRunner {
    name: "cargo",
    title: "Cargo",
    run: "cargo test --workspace",
    workers_flag: "",
    files: &["**/Cargo.toml"],
    has_packages: true,
    divides_files: false,
    startup: Time::seconds(10),
    has_whole_times: true,
    parallelism: |_, _| Parallelism::of(1),
    load: |_| {},
    remedy: "Make `run` start Cargo",
};

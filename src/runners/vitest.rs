//! Vitest.

use super::node::{SCRIPT_TESTS, preload};
use super::{Parallelism, TestRunner};
use crate::base::measure::Time;

pub const VITEST: TestRunner = TestRunner {
    name: "vitest",
    title: "Vitest",
    run: "npx vitest run",
    workers_flag: " --maxWorkers={workers}",
    files: &[SCRIPT_TESTS],
    has_packages: false,
    divides_files: false,
    startup: Time::seconds(3),
    has_whole_times: true,
    parallelism: |_, cpus| Parallelism::of(cpus - 1),
    load: preload,
    remedy: "Make `run` start Vitest",
};

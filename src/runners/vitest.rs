//! Vitest.

use super::TestRunner;
use super::node::{SCRIPT_TESTS, file_workers, preload};
use crate::base::measure::Time;

pub const VITEST: TestRunner = TestRunner {
    name: "vitest",
    title: "Vitest",
    run: "npx vitest run",
    workers_flag: " --maxWorkers={workers}",
    files: &[SCRIPT_TESTS],
    has_packages: false,
    divides_files: false,
    picks_tests: true,
    startup: Time::seconds(3),
    has_whole_times: true,
    parallelism: |run, cpus| file_workers(run, cpus, &["--no-file-parallelism"]),
    load: preload,
    remedy: "Make `run` start Vitest 3 or later on Node, outside any container, and let `NODE_OPTIONS` or `PATH` reach it",
};

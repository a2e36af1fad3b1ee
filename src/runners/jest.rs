//! Jest.

use super::TestRunner;
use super::node::{SCRIPT_TESTS, file_workers, preload};
use crate::base::measure::Time;

pub const JEST: TestRunner = TestRunner {
    name: "jest",
    title: "Jest",
    run: "npx jest",
    workers_flag: " --maxWorkers={workers}",
    files: &[SCRIPT_TESTS, "**/__tests__/**/*.{,c,m}{j,t}s{,x}"],
    has_packages: false,
    divides_files: false,
    picks_tests: true,
    startup: Time::seconds(3),
    has_whole_times: true,
    parallelism: |run, cpus| file_workers(run, cpus, &["--runInBand", "--detectOpenHandles"]),
    load: preload,
    remedy: "Make `run` start Jest 28 or later on Node, outside any container, and let `NODE_OPTIONS` or `PATH` reach it",
};

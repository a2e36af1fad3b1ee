//! Jest.

use super::node::{SCRIPT_TESTS, preload};
use super::{Parallelism, TestRunner};
use crate::base::measure::Time;

pub const JEST: TestRunner = TestRunner {
    name: "jest",
    title: "Jest",
    run: "npx jest",
    workers_flag: " --maxWorkers={workers}",
    files: &[SCRIPT_TESTS, "**/__tests__/**/*.{,c,m}{j,t}s{,x}"],
    has_packages: false,
    divides_files: false,
    startup: Time::seconds(3),
    has_whole_times: true,
    parallelism: |_, cpus| Parallelism::of(cpus - 1),
    load: preload,
    remedy: "Make `run` start Jest",
};

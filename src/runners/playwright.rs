//! Playwright.

use super::node::{SCRIPT_TESTS, preload};
use super::{Parallelism, TestRunner};
use crate::base::measure::Time;

pub const PLAYWRIGHT: TestRunner = TestRunner {
    name: "playwright",
    title: "Playwright",
    run: "npx playwright test",
    workers_flag: " --workers={workers}",
    files: &[SCRIPT_TESTS],
    has_packages: false,
    divides_files: true,
    startup: Time::seconds(5),
    has_whole_times: true,
    parallelism: |_, cpus| Parallelism::of(cpus / 2),
    load: preload,
    remedy: "Make `run` start Playwright",
};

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
    picks_tests: true,
    startup: Time::seconds(5),
    has_whole_times: true,
    parallelism,
    load: preload,
    remedy: "Make `run` start `playwright test` on this machine, and let NODE_OPTIONS reach it",
};

fn parallelism(run: &str, cpus: u32) -> Parallelism {
    let words = || run.split([' ', '\n', '=', '"', '\'']).filter(|word| !word.is_empty());
    let asked = words().skip_while(|word| !matches!(*word, "--workers" | "-j")).nth(1);
    let workers = asked.and_then(|asked| match asked.strip_suffix('%') {
        Some(percent) => percent.parse().ok().map(|percent| cpus.saturating_mul(percent) / 100),
        None => asked.parse().ok(),
    });
    let spreads = words().any(|word| word == "--fully-parallel");
    Parallelism { spreads, ..Parallelism::of(workers.unwrap_or(cpus / 2)) }
}

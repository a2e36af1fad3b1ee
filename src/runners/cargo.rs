//! Cargo, with or without nextest. A program in place of `cargo` builds as ever, and runs only this job's packages.

use super::{Loading, Parallelism, TestRunner};
use crate::base::measure::Time;

pub const CARGO: TestRunner = TestRunner {
    name: "cargo",
    title: "Cargo",
    run: "cargo test --workspace",
    workers_flag: "",
    files: &["**/Cargo.toml", "!**/{target,vendor,fixtures,testdata}/**"],
    has_packages: true,
    divides_files: false,
    picks_tests: false,
    // Each job builds the tests of every package, since building fewer would change their features.
    startup: Time::seconds(60),
    has_whole_times: true,
    parallelism,
    load,
    remedy: "Make `run` start `cargo test` or `cargo nextest run` by the name `cargo`, and not through an xtask, \
        `rustup run` or `cross`",
};

fn load(loading: &mut Loading) {
    loading.stand_first_on_path();
    // `cargo llvm-cov report` may judge what an earlier start of Cargo ran.
    if ["--fail-under-", "--fail-uncovered-"].iter().any(|flag| loading.run.contains(flag)) {
        loading.set("CI_PLANNER_WHOLE", "a coverage threshold");
    }
}

/// Cargo runs one test binary at a time, and nextest one test on each CPU.
fn parallelism(run: &str, cpus: u32) -> Parallelism {
    if run.contains("nextest") { Parallelism { spreads: true, ..Parallelism::of(cpus) } } else { Parallelism::of(1) }
}

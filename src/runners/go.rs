//! Go. A program in place of `go` lists the packages, and names only this job's.

use super::{Loading, Parallelism, TestRunner};
use crate::base::measure::Time;

pub const GO: TestRunner = TestRunner {
    name: "go",
    title: "Go",
    run: "go test ./...",
    workers_flag: " -p {workers}",
    files: &["**/*.go", "!**/{testdata,vendor,_*,.*}/**"],
    has_packages: true,
    divides_files: false,
    picks_tests: true,
    // Each job compiles what its packages import, unless its build cache holds that.
    startup: Time::seconds(15),
    has_whole_times: true,
    parallelism: |_, cpus| Parallelism::of(cpus),
    load: Loading::stand_first_on_path,
    remedy: "Make `run` start `go test` by the name `go`, with no full path and no folder put before the others on PATH",
};

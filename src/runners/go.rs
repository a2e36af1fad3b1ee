//! Go.

use super::{Parallelism, TestRunner};
use crate::base::measure::Time;

pub const GO: TestRunner = TestRunner {
    name: "go",
    title: "Go",
    run: "go test ./...",
    workers_flag: " -p {workers}",
    files: &["**/*.go", "!**/{testdata,vendor,_*,.*}/**"],
    has_packages: true,
    divides_files: false,
    startup: Time::seconds(5),
    has_whole_times: false,
    parallelism: |_, cpus| Parallelism::of(cpus),
    load: |_| {},
    remedy: "Make `run` start Go",
};

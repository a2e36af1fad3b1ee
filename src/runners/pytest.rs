//! pytest.

use super::{Parallelism, TestRunner};
use crate::base::measure::Time;

pub const PYTEST: TestRunner = TestRunner {
    name: "pytest",
    title: "pytest",
    run: "python -m pytest",
    workers_flag: " -n {workers}",
    files: &["**/{test_*,*_test}.py"],
    has_packages: false,
    divides_files: true,
    startup: Time::seconds(2),
    has_whole_times: true,
    parallelism: |_, _| Parallelism::of(1),
    load: |_| {},
    remedy: "Make `run` start pytest",
};

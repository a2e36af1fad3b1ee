//! Maven.

use super::{Parallelism, TestRunner};
use crate::base::measure::Time;

pub const MAVEN: TestRunner = TestRunner {
    name: "maven",
    title: "Maven",
    run: "mvn -B test",
    workers_flag: "",
    files: &["**/src/test/java/**/{Test*,*Test,*Tests,*TestCase}.java"],
    has_packages: false,
    divides_files: false,
    startup: Time::seconds(15),
    has_whole_times: true,
    parallelism: |_, _| Parallelism::of(1),
    load: |_| {},
    remedy: "Make `run` start Maven",
};

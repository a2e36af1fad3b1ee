//! Gradle.

use super::{Parallelism, TestRunner};
use crate::base::measure::Time;

pub const GRADLE: TestRunner = TestRunner {
    name: "gradle",
    title: "Gradle",
    run: "./gradlew test",
    workers_flag: "",
    files: &["**/src/test/**/{Test*,*Test,*Tests,*Spec}.{java,kt,groovy,scala}"],
    has_packages: false,
    divides_files: false,
    startup: Time::seconds(20),
    has_whole_times: true,
    parallelism: |_, _| Parallelism::of(1),
    load: |_| {},
    remedy: "Make `run` start Gradle",
};

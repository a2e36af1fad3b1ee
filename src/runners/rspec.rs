//! RSpec.

use super::{Parallelism, TestRunner};
use crate::base::measure::Time;

pub const RSPEC: TestRunner = TestRunner {
    name: "rspec",
    title: "RSpec",
    run: "bundle exec rspec",
    workers_flag: "",
    files: &["spec/**/*_spec.rb"],
    has_packages: false,
    divides_files: true,
    startup: Time::seconds(3),
    has_whole_times: true,
    parallelism: |_, _| Parallelism::of(1),
    load: |_| {},
    remedy: "Make `run` start RSpec",
};

//! RSpec, which loads the hook through the options that it reads from the environment.

use super::{Loading, Parallelism, TestRunner};
use crate::base::measure::Time;

pub const RSPEC: TestRunner = TestRunner {
    name: "rspec",
    title: "RSpec",
    run: "bundle exec rspec",
    workers_flag: "",
    files: &["spec/**/*_spec.rb"],
    has_packages: false,
    divides_files: true,
    picks_tests: true,
    startup: Time::seconds(3),
    has_whole_times: true,
    parallelism,
    load,
    remedy: "Make `run` start RSpec 3.3 or later and pass SPEC_OPTS on to it. A script that sets SPEC_OPTS must keep \
             the value that it was given",
};

fn load(loading: &mut Loading) {
    let option = format!("--require \"{}/ci_planner_rspec.rb\"", loading.folder);
    loading.append("SPEC_OPTS", ' ', &option);
    loading.keep_in_assignments("SPEC_OPTS", &option, "\\ ");
}

/// RSpec has one worker, but parallel_tests starts it once for each CPU.
fn parallelism(run: &str, cpus: u32) -> Parallelism {
    if !["parallel_rspec", "parallel:spec", "turbo_tests"].iter().any(|name| run.contains(name)) {
        return Parallelism::of(1);
    }
    let asked = run.split_whitespace().skip_while(|word| *word != "-n").nth(1);
    Parallelism::of(asked.and_then(|count| count.parse().ok()).unwrap_or(cpus))
}

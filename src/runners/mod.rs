//! The test runners that `use` names: their units, how their hooks load, and what a hook's record shows.
//!
//! `docs/design/hooks.md` has the protocol. The hooks themselves are in `action/hooks`.

mod cargo;
mod cypress;
mod division;
mod go;
mod gradle;
mod jest;
mod loading;
mod maven;
mod node;
mod playwright;
mod pytest;
mod record;
mod rspec;
mod vitest;

pub use division::{Division, numbered_case_of, split_test, test_unit};
pub use loading::{Edit, Loading, leading_assignments};
pub use record::{Failure, Observed, TestOutcome, TestRun, UnitRun};
pub use {
    cargo::CARGO, cypress::CYPRESS, go::GO, gradle::GRADLE, jest::JEST, maven::MAVEN, playwright::PLAYWRIGHT,
    pytest::PYTEST, rspec::RSPEC, vitest::VITEST,
};

use crate::base::glob::Globs;
use crate::base::measure::Time;
use crate::base::paths::split_path;
use std::collections::BTreeSet;

#[derive(Debug)]
pub struct TestRunner {
    /// Its word in `use`, and the name of its folder of hook files.
    pub name: &'static str,
    pub title: &'static str,
    /// The command of a suite without `run`.
    pub run: &'static str,
    /// What that command gains if the suite has `workers`.
    pub workers_flag: &'static str,
    /// Where its tests usually are. This is only a forecast: the runner decides what exists.
    pub files: &'static [&'static str],
    /// A unit is the folder of such a file, and not the file.
    pub has_packages: bool,
    /// Whether its hook can take single tests of a file.
    pub divides_files: bool,
    /// Whether its hook can run named tests. Unless it `divides_files`, others of their units may run with them.
    pub picks_tests: bool,
    /// What a start costs until it is measured.
    pub startup: Time,
    /// Whether units' times hold all that is done for them, so that the rest of a run is start-up.
    pub has_whole_times: bool,
    /// How this command runs on so many CPUs, until its hook has said.
    pub parallelism: fn(run: &str, cpus: u32) -> Parallelism,
    pub load: fn(&mut Loading),
    /// What to do if the command never loaded the hook, as a sentence without its full stop.
    pub remedy: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parallelism {
    pub workers: u32,
    /// The workers share the tests of one unit, so a long unit does not hold up the end.
    pub spreads: bool,
}

impl Parallelism {
    pub fn of(workers: u32) -> Self {
        Self { workers: workers.max(1), spreads: false }
    }
}

pub const ALL: [&TestRunner; 10] =
    [&PYTEST, &VITEST, &JEST, &PLAYWRIGHT, &CYPRESS, &RSPEC, &GO, &CARGO, &MAVEN, &GRADLE];

pub fn named(name: &str) -> Option<&'static TestRunner> {
    ALL.into_iter().find(|runner| runner.name.eq_ignore_ascii_case(name.trim()))
}

pub const COVERAGE_CHECK: &str = "a coverage check after its tests";
/// Where coverage.py may find a threshold.
pub const COVERAGE_SETTINGS: [&str; 4] = [".coveragerc", "pyproject.toml", "setup.cfg", "tox.ini"];

/// A later part of the command that holds all the tests' coverage to a threshold, in words that fit "it has ...".
/// No hook sees it, and it would fail in a job that runs nothing. `settings` is the text of `COVERAGE_SETTINGS`.
pub fn judge_after(run: &str, settings: &str) -> Option<&'static str> {
    let words: Vec<&str> = run.split(|c: char| c.is_whitespace() || "=;&|".contains(c)).collect();
    let after =
        |name: &'static str| words.windows(2).filter(move |pair| split_path(pair[0]).1 == name).map(|pair| pair[1]);
    let is_checked = words.iter().any(|word| ["check-coverage", "--check-coverage", "diff-cover"].contains(word));
    let is_reported = after("coverage").any(|verb| ["report", "xml", "html", "json", "lcov"].contains(&verb));
    let has_threshold = |flag| after(flag).next_back().map_or(settings.contains("fail_under"), |least| least != "0");
    // A start of pytest that appends judges what earlier starts covered, and their hooks saw no threshold.
    let is_appended =
        words.contains(&"--cov-append") && (has_threshold("--cov-fail-under") || settings.contains("--cov-fail-under"));
    (is_checked || is_appended || is_reported && has_threshold("--fail-under")).then_some(COVERAGE_CHECK)
}

/// Where c8 and nyc may find a threshold, besides `package.json`.
pub const WRAPPER_SETTINGS: [&str; 7] =
    [".c8rc", ".c8rc.json", ".nycrc", ".nycrc.json", ".nycrc.yml", ".nycrc.yaml", "nyc.config.js"];

/// Whether one of those two stands around the test runner, with a threshold. `words` are those of the command and of the
/// scripts that it runs.
pub fn is_wrapped_in_threshold(words: &BTreeSet<String>, settings: &str) -> bool {
    words.iter().any(|word| ["c8", "nyc"].contains(&split_path(word).1))
        && (words.contains("--100")
            || ["check-coverage", "checkCoverage", "\"100\""].iter().any(|sign| settings.contains(sign)))
}

impl TestRunner {
    pub fn globs(&self) -> Globs {
        Globs::parse(self.files).unwrap_or_default()
    }

    /// The unit that a file of `files` belongs to.
    pub fn unit_of<'a>(&self, path: &'a str) -> &'a str {
        match split_path(path).0 {
            _ if !self.has_packages => path,
            "" => ".",
            folder => folder,
        }
    }
}

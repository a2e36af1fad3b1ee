//! Suites with `use`: a stand-in runner runs each plan, and the next plan learns from its receipts.

use crate::support::{BARE, EXACT, notes, refusal, request};
use ci_planner::base::diagnostic::Source;
use ci_planner::base::measure::Time;
use ci_planner::history::Timings;
use ci_planner::job::assignment::Share;
use ci_planner::job::receipt::{GroupResult, HookResult, Outcome, Part, Receipt, UnitResult};
use ci_planner::plan::{Found, Inputs, Planned, Planner};
use ci_planner::render::matrix::{Delivery, assignment};
use ci_planner::runners::{Division, judge_after, split_test};
use proptest::collection::btree_map;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::BTreeMap;

const STARTUP: f64 = 4.0;

/// By file, its tests' seconds.
type Tests = BTreeMap<String, BTreeMap<String, f64>>;

fn files(sizes: &[(&str, usize, f64)]) -> Tests {
    let tests = |count: usize, seconds: f64| (0..count).map(|test| (format!("t{test:02}"), seconds)).collect();
    sizes.iter().map(|&(file, count, seconds)| (file.to_owned(), tests(count, seconds))).collect()
}

struct Team {
    config: String,
    timings: Timings,
    /// Workers that share each file's tests.
    workers: u32,
    whole: Option<&'static str>,
    runs: u32,
}

impl Team {
    fn new(target: &str, suite: &str) -> Self {
        let runners = format!("runners: {{ box: {{ {BARE}, cpus: 4, billing: 1s }} }}");
        let config = format!("{EXACT}target: {target}\n{runners}\nsuites: {{ unit: {{ use: pytest, {suite} }} }}");
        Self { config, timings: Timings::read(&Source::new("", "")).unwrap(), workers: 1, whole: None, runs: 0 }
    }

    /// `tree` has the files that the plan job takes for tests.
    fn plan(&self, tree: &[&str]) -> Planned {
        let found =
            Found { suite: "unit".into(), units: tree.iter().map(|&file| file.into()).collect(), ..Found::default() };
        let inputs = Inputs {
            found: vec![found],
            stores: vec![Source::new("store", self.timings.write())],
            ..Inputs::default()
        };
        Planner::new(request(&self.config)).unwrap().plan(&inputs).unwrap()
    }

    fn run_share(&self, share: &Share, tests: &Tests, ran: &mut Vec<String>) -> GroupResult {
        let hooked = share.hooked().unwrap();
        let told = Division::new("", &share.units, hooked.elsewhere.iter(), hooked.takes_rest);
        let division = if self.whole.is_some() { told.undivided() } else { told.clone() };
        let mut units = Vec::new();
        for (file, tests) in tests.iter().filter(|(file, _)| division.loads(file)) {
            let taken = tests.iter().filter(|(test, _)| division.takes(file, Some(test)));
            let times: Vec<(String, Time)> =
                taken.map(|(test, &time)| (test.clone(), Time::from_seconds(time))).collect();
            ran.extend(times.iter().map(|(test, _)| format!("{file}::{test}")));
            let part = if division.takes(file, None) { Part::Rest } else { Part::NamedTests };
            units.push(UnitResult {
                name: file.clone(),
                seconds: Some(times.iter().map(|test| test.1).sum()),
                is_unforeseen: !told.knows(file) && told.takes(file, None),
                is_bound: self.whole.is_some(),
                part: division.has_only_part_of(file).then_some(part),
                tests: if hooked.long_file.is_some() { times } else { Vec::new() },
                ..UnitResult::default()
            });
        }
        let absent = share.units.iter().filter(|unit| split_test(unit).1.is_none() && !tests.contains_key(*unit));
        let work: Time = units.iter().filter_map(|unit| unit.seconds).sum();
        GroupResult {
            suite: share.suite.clone(),
            fingerprint: share.fingerprint.clone(),
            outcome: Outcome::Passed,
            seconds: Time::from_seconds(STARTUP + work.as_seconds() / f64::from(self.workers)),
            suite_units: share.suite_units,
            units,
            hook: Some(HookResult {
                workers: self.workers,
                spreads: true,
                has_whole_times: true,
                whole: self.whole.map(str::to_owned),
                absent: absent.cloned().collect(),
                ..HookResult::of(share, hooked)
            }),
            ..GroupResult::default()
        }
    }

    /// Runs the plan, asserts that each test ran once, and learns. Gives the jobs' seconds.
    fn run(&mut self, planned: &Planned, tests: &Tests) -> Vec<f64> {
        let (mut ran, mut receipts) = (Vec::new(), Vec::new());
        self.runs += 1;
        for job in &planned.plan.jobs {
            let told = assignment(&Delivery::new(planned, "", ""), job, true).unwrap();
            let groups = told.groups.iter().map(|share| self.run_share(share, tests, &mut ran)).collect();
            let (job, runner, plan) = (job.id.clone(), job.runner.clone(), self.runs.to_string());
            receipts.push(Receipt { plan, job, runner, cpus: 4, groups, ..Receipt::default() });
        }
        ran.sort();
        let mut all: Vec<String> =
            tests.iter().flat_map(|(file, tests)| tests.keys().map(move |test| format!("{file}::{test}"))).collect();
        all.sort();
        assert_eq!(ran, all);
        self.timings.learn_receipts(&receipts, true);
        receipts.iter().map(|receipt| receipt.groups[0].seconds.as_seconds()).collect()
    }

    /// Learns from one run, and asserts that the next plan's forecast is right.
    fn second_plan(&mut self, tree: &[&str], tests: &Tests) -> Planned {
        self.run(&self.plan(tree), tests);
        let planned = self.plan(tree);
        for (job, taken) in planned.plan.jobs.iter().zip(self.run(&planned, tests)) {
            assert!((job.seconds.as_seconds() / taken - 1.0).abs() < 0.01, "{} for {taken} s", job.seconds);
        }
        planned
    }
}

fn units(planned: &Planned) -> Vec<&str> {
    let mut units: Vec<&str> =
        planned.plan.jobs.iter().flat_map(|job| &job.groups[0].units).map(String::as_str).collect();
    units.sort_unstable();
    units
}

#[test]
fn one_run_corrects_what_the_tree_shows() {
    let (mut team, tests) = (Team::new("30s", "run: pytest"), files(&[("a.py", 2, 10.0), ("hidden.py", 1, 20.0)]));
    let planned = team.second_plan(&["a.py", "helper.py"], &tests);
    assert_eq!((units(&planned), planned.plan.jobs.len()), (vec!["a.py", "hidden.py"], 2));

    // The one is gone, and the other has become a test.
    let tests = files(&[("a.py", 2, 10.0), ("helper.py", 1, 20.0)]);
    assert_eq!(units(&team.second_plan(&["a.py", "helper.py"], &tests)), ["a.py", "helper.py"]);
}

#[test]
fn a_runner_starts_even_if_no_unit_is_foreseen() {
    let planned = Team::new("30s", "run: pytest").second_plan(&[], &files(&[("a.py", 1, 20.0), ("b.py", 1, 20.0)]));
    assert_eq!(planned.plan.jobs.len(), 2);
}

#[test]
fn the_first_plan_pays_for_each_start() {
    let planned = Team::new("1h", "estimate: 10s").plan(&["a.py"]);
    assert!(planned.plan.jobs[0].seconds > Time::seconds(10));
}

#[test]
fn workers_that_share_a_file_shorten_it() {
    let mut team = Team { workers: 4, ..Team::new("1h", "run: make test") };
    let planned = team.second_plan(&["a.py"], &files(&[("a.py", 32, 1.0)]));
    assert_eq!(planned.plan.jobs[0].seconds, Time::seconds(12));
}

#[test]
fn only_a_file_that_is_too_long_is_divided() {
    let tests = files(&[("long.py", 40, 5.0), ("short.py", 4, 5.0)]);
    let mut team = Team::new("1m", "split: tests");
    for _ in 0..3 {
        let planned = team.second_plan(&["long.py", "short.py"], &tests);
        assert!(planned.plan.predicted.on_time);
        assert!(units(&planned).iter().all(|unit| !unit.starts_with("short.py::")));
    }
    let whole = Team::new("10m", "split: tests").second_plan(&["long.py", "short.py"], &tests);
    assert_eq!(units(&whole), ["long.py", "short.py"]);
}

#[test]
fn what_is_judged_whole_shares_a_job_until_it_no_longer_is() {
    let (tree, tests) = (["a.py", "b.py"], files(&[("a.py", 1, 20.0), ("b.py", 1, 20.0)]));
    let mut team = Team { whole: Some("a coverage threshold"), ..Team::new("30s", "max-units: 1") };
    let planned = team.second_plan(&tree, &tests);
    assert_eq!(planned.plan.jobs.len(), 1);
    assert!(notes(&planned.plan).contains("keeps 2 units in one job, as it has a coverage threshold"));
    team.whole = None;
    assert_eq!(team.second_plan(&tree, &tests).plan.jobs.len(), 2);
}

#[test]
fn a_coverage_check_after_the_tests_keeps_them_in_one_job() {
    let jobs =
        |run: &str| Team::new("30s", &format!("max-units: 1, run: '{run}'")).plan(&["a.py", "b.py"]).plan.jobs.len();
    assert_eq!(jobs("coverage run -m pytest && .venv/bin/coverage report --fail-under 90"), 1);
    assert_eq!(jobs("coverage run -m pytest && coverage report --fail-under=0"), 2);
    assert_eq!(jobs("coverage run -m pytest && coverage xml"), 2);
    assert_eq!(jobs("pytest a --cov && pytest b --cov --cov-append --cov-fail-under=90"), 1);
    assert_eq!(jobs("pytest a --cov && pytest b --cov --cov-append"), 2);
    assert!(judge_after("coverage run -m pytest && coverage xml", "fail_under = 90").is_some());
    assert!(judge_after("coverage run -m pytest", "fail_under = 90").is_none());
}

#[test]
fn a_timeout_starts_a_plain_command_again_only_if_one_start_would_not_do() {
    let (tree, tests) = (["a.py", "b.py", "c.py"], files(&[("a.py", 1, 2.0), ("b.py", 1, 2.0), ("c.py", 1, 2.0)]));
    let breaks = |planned: Planned| planned.plan.jobs[0].groups[0].breaks.len();
    assert_eq!(breaks(Team::new("1h", "timeout: 3s").plan(&tree)), 0);
    assert_eq!(breaks(Team::new("1h", "timeout: 14s").second_plan(&tree, &tests)), 0);
    assert_eq!(breaks(Team::new("1h", "timeout: 9s").second_plan(&tree, &tests)), 2);
}

#[test]
fn keys_that_contradict_use_are_refused() {
    for (suite, said) in [
        ("use: pytst", "`pytest`"),
        ("use: nextest", "cargo nextest run"),
        ("use: pytest, run: 'pytest {units}'", "Remove the placeholder"),
        ("use: pytest, list: ls", "both `use` and `list`"),
        ("use: jest, split: tests", "cannot be divided"),
        ("script: lint --fix", "not the name of a script"),
    ] {
        let error = refusal(&format!("version: 1\nsuites: {{ unit: {{ {suite} }} }}"), &[]).to_string();
        assert!(error.contains(said), "{error}");
    }
}

fn any_tests() -> impl Strategy<Value = Tests> {
    btree_map("[a-d]\\.py", btree_map("t[0-7]", 0.1..30.0, 0..8), 0..4)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_test_runs_once_however_files_and_tests_come_and_go(
        commits in proptest::collection::vec((any_tests(), proptest::sample::subsequence(vec!["a.py", "b.py", "c.py", "e.py"], 0..=4)), 4),
    ) {
        let mut team = Team::new("40s", "split: tests");
        for (tests, tree) in &commits {
            team.run(&team.plan(tree), tests);
        }
    }
}

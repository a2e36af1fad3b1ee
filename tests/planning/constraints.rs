//! Each rule that a plan must respect, from the config to the jobs.

use crate::assert_says;
use crate::support::*;
use ci_planner::base::diagnostic::ErrorKind;
use ci_planner::base::measure::Time;
use ci_planner::plan::{Found, Planner, Request};

fn config(top: &str, runners: &str, suites: &str) -> String {
    format!(
        "{EXACT}{top}\nrunners: {{ {} }}\nsuites: {{ {} }}",
        runners.replace("BARE", BARE),
        suites.replace("LISTED", LISTED)
    )
}

const ONE: &str = "r: { BARE }";
const SUITE: &str = "s: { LISTED }";

fn minutes(count: usize) -> [Found; 1] {
    [units("s", &vec![60.0; count])]
}

#[test]
fn free_rows_are_used_up_to_their_cap_less_the_reserved_ones() {
    let runners = "free: { price: 0, setup: 0s, wait: 0s, max-jobs: 5, reserved-jobs: 2 }, paid: { BARE }";
    let plan = plan(&config("target: 2m", runners, SUITE), &minutes(10));
    assert_eq!((jobs_on(&plan, "free"), plan.predicted.cost.as_dollars()), (3, 0.04));
}

#[test]
fn a_cap_that_no_plan_meets_says_what_would_fit() {
    let poor = refusal(&config("max-cost: 0.05", ONE, SUITE), &minutes(10));
    assert_eq!(poor.kind, ErrorKind::NoPlan);
    assert_says!(poor, "`max-cost` ($0.05)", "cheapest plan costs $0.10");
    assert_says!(
        refusal(&config("max-jobs: 2", ONE, "s: { LISTED, max-units: 3 }"), &minutes(10)),
        "`max-jobs` (2 jobs)",
        "4 jobs would fit"
    );
    assert_says!(
        refusal(&config("", "r: ubuntu-slim", "s: { run: t, estimate: 1000s }"), &[]),
        "the check `s`",
        "longer than any of its runners"
    );
}

#[test]
fn a_missed_target_is_a_warning_unless_strict() {
    let runners = "slow: { BARE }, fast: { price: 0.025, speed: 2, setup: 0s, wait: 0s }";
    let found = [named_units("s", &[("huge", 1200.0), ("a", 60.0), ("b", 60.0)])];
    let plan = plan(&config("target: 5m", runners, SUITE), &found);
    assert_eq!(
        (plan.jobs[0].runner.as_str(), plan.jobs[0].groups[0].units.len(), plan.predicted.on_time),
        ("fast", 1, false)
    );
    assert_says!(notes(&plan), "The target of 5m is missed", "`huge` of suite `s` ends at 10m");
    assert_says!(
        refusal(&config("target: 5m\nstrict: true", runners, SUITE), &found),
        "`huge`",
        "A target of 10m would fit"
    );
}

#[test]
fn classes_of_one_account_share_its_concurrency() {
    let runners = "a: { BARE, account: x }, b: { BARE, account: x }";
    let suites = "p: { LISTED, runners: a, max-units: 1 }, q: { LISTED, runners: b, max-units: 1 }";
    let found = [units("p", &[60.0; 3]), units("q", &[60.0; 3])];
    let shared = plan(&config("concurrency: { x: 2 }", runners, suites), &found);
    assert_eq!((shared.predicted.wall, shared.lanes[0].max_parallel), (Time::minutes(3), 2));
    let own = plan(&config("concurrency: { a: 2 }", runners, suites), &found);
    assert_eq!((own.predicted.wall, own.lanes[0].max_parallel), (Time::minutes(2), 5));
}

#[test]
fn lanes_share_one_target() {
    let suites = "b: { run: x, estimate: 3m, lane: build }, s: { LISTED, lane: test }";
    let plan = plan(&config("target: 5m\nlanes: { test: { needs: build }, build: }", ONE, suites), &minutes(6));
    let tests: Vec<_> = plan.jobs.iter().filter(|job| job.lane.as_deref() == Some("test")).collect();
    assert!(plan.predicted.on_time && tests.len() >= 3);
    assert!(tests.iter().all(|job| job.released == Time::minutes(3)));
}

#[test]
fn variants_run_once_on_each_platform_and_runtime() {
    let runners = "l: ubuntu-latest, w: windows-latest, m: macos-latest";
    let suites =
        "os: { run: x, variants: [linux, windows, macos] }, node: { run: x, runners: l, variants: [n20, n24] }";
    let plan = plan(&config("environments: { n20: { node: 20 }, n24: { node: 24 } }", runners, suites), &[]);
    assert_eq!(
        ["os/linux", "os/windows", "os/macos"].map(|suite| job_of(&plan, suite).runner.as_str()),
        ["l", "w", "m"]
    );
    assert_eq!(["node/n20", "node/n24"].map(|suite| job_of(&plan, suite).vars["node"].as_u64()), [Some(20), Some(24)]);
    assert_eq!(plan.jobs.len(), 5);
}

#[test]
fn requirements_ceilings_and_speeds_shape_the_route() {
    let runners = "small: { BARE, memory: 4GB }, big: { price: 0.05, cpus: 16, memory: 64GB, setup: 0s, wait: 0s }";
    let on = |keys: &str| {
        plan(&config("max-jobs: 1", runners, &format!("s: {{ LISTED, {keys} }}")), &minutes(8)).jobs.remove(0)
    };
    assert_eq!(on("workers: 1").runner, "small");
    assert_eq!(on("requires: { memory: 8GB }").runner, "big");
    assert_eq!(on("requires: { cpus: 8 }, workers: cpus, max-workers: 4").seconds, Time::minutes(2));
    assert_eq!(on("speed: { big: 8 }").seconds, Time::minutes(1));
    assert_eq!(on("startup: 20s").seconds, Time::seconds(500));
}

#[test]
fn suites_are_kept_apart_when_asked() {
    let together = |extra: &str| {
        let suites = format!(
            "a: {{ run: x, estimate: 5s, {extra} }}, b: {{ run: x, estimate: 5s }}, c: {{ run: x, estimate: 5s }}"
        );
        let plan = plan(&config("", ONE, &suites), &[]);
        (plan.jobs.len(), suites_of(job_of(&plan, "a")).contains(&"b"), suites_of(job_of(&plan, "a")).len())
    };
    assert_eq!(together(""), (1, true, 3));
    assert_eq!(together("alone: true"), (2, false, 1));
    assert!(matches!(together("apart-from: b"), (2, false, _)));
}

#[test]
fn no_job_passes_its_ceiling() {
    let longest = |top: &str, runners: &str| seconds(&plan(&config(top, runners, SUITE), &minutes(40)))[0];
    assert!(longest("target: 1h", "r: ubuntu-slim") <= 900.0);
    assert!(longest("target: 1h\nmax-job-time: 5m", "r: ubuntu-latest") <= 300.0);
}

#[test]
fn unmeasured_work_gets_more_room() {
    let text = "version: 1\nsuites: { s: { list: ls, run: 't {units}' } }";
    let slack = |found: Found| {
        let job = plan(text, &[found]).jobs.remove(0);
        job.cautious_seconds.as_seconds() / job.seconds.as_seconds()
    };
    let measured = units("s", &[20.0; 10]);
    let half = Found { timings: units("s", &[20.0; 5]).timings, ..measured.clone() };
    assert!(slack(half) > slack(measured) + 0.05);
}

#[test]
fn a_retry_obeys_the_same_rules_and_its_timeout_holds_there() {
    let runners = "fast: { BARE, speed: 4, cpus: 8, fallback: slow }, slow: { BARE, max-jobs: 0 }";
    let job = |keys: &str| {
        plan(&config("max-jobs: 1", runners, &format!("s: {{ LISTED, workers: cpus, {keys} }}")), &minutes(80))
            .jobs
            .remove(0)
    };
    let free = job("");
    assert_eq!((free.retry_runner.as_str(), free.groups[0].workers, free.groups[0].retry_workers), ("slow", 8, 2));
    assert!(free.timeout_minutes >= 3 * 40);
    assert_eq!(job("requires: { cpus: 4 }").retry_runner, "fast");
}

#[test]
fn a_guess_is_never_killed_by_its_timeout() {
    let plan = plan("version: 1\nrunners: [ubuntu-slim, ubuntu-latest]\nsuites: { s: { run: x } }", &[]);
    assert_eq!((plan.jobs[0].runner.as_str(), plan.jobs[0].timeout_minutes), ("ubuntu-latest", 360));
    assert_eq!(plan.predicted.worst_cost.as_dollars(), 2.16);
}

#[test]
fn spot_is_used_only_if_two_replays_fit() {
    let suites = "long: { run: x, estimate: 720s, runners: sure }, short: { run: x, estimate: 396s }";
    let with = |target: &str, spot: &str| {
        let runners = format!("sure: {{ BARE }}, spot: {{ price: 0.001, setup: 0s, wait: 0s, spot: {spot} }}");
        plan(&config(&format!("target: {target}"), &runners, suites), &[])
    };
    let retried = "{ retries: true, retry-delay: 30s }";
    assert_eq!(job_of(&with("900s", retried), "short").runner, "sure");
    assert_eq!(job_of(&with("1571s", retried), "short").runner, "sure");
    assert_eq!(job_of(&with("1572s", retried), "short").runner, "spot");
    assert_says!(notes(&with("900s", "true")), "not safe against interruption");
}

#[test]
fn free_runners_get_neither_one_job_nor_a_swarm_and_waiting_can_be_priced() {
    let found = [units("s", &[1.0; 500])];
    let free = plan(&config("target: 10m", "r: { price: 0, setup: 30s }", SUITE), &found);
    assert!((3..=20).contains(&free.jobs.len()), "{}", free.jobs.len());
    let wall = |top: &str| plan(&config(top, "r: { price: 0.01, setup: 60s }", SUITE), &found).predicted.wall;
    assert!(wall("minute-worth: 1").times(2) < wall(""));
}

#[test]
fn calibration_puts_one_sample_on_every_class() {
    let text = config("", "a: { BARE }, dear: { price: 1 }", SUITE);
    let plan = Planner::new(Request { calibrate: true, ..request(&text) })
        .unwrap()
        .plan(&inputs(&[units("s", &[7.0; 50])]))
        .unwrap()
        .plan;
    let groups = |sample: bool| {
        plan.jobs
            .iter()
            .flat_map(|job| job.groups.iter().map(move |group| (job, group)))
            .filter(move |(_, group)| group.sample == sample)
    };
    let samples: Vec<_> = groups(true).collect();
    assert_eq!((samples.len(), samples[0].1.units.len()), (2, 8));
    assert!(samples[0].0.runner != samples[1].0.runner && samples[0].1.units == samples[1].1.units);
    assert_eq!(groups(false).map(|(_, group)| group.units.len()).sum::<usize>(), 50);
}

#[test]
fn an_install_in_the_plan_job_counts_towards_the_target() {
    let text = format!(
        "version: 1\nsetups: {{ u: {{ run: x, estimate: 40s }} }}\nsuites: {{ s: {{ {LISTED}, list-setups: u }} }}"
    );
    assert_eq!(plan(&text, &minutes(1)).overhead, Time::seconds(70));
}

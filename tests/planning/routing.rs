use crate::assert_says;
use crate::support::*;
use ci_planner::config::{Overrides, RunsOn};
use ci_planner::github::{Context, Instant};
use ci_planner::plan::{Plan, Planner, Request, Waits};
use serde_json::json;

const RULES: &str = "version: 1
runners:
  hosted: ubuntu-24.04
  paid: blacksmith-8vcpu-ubuntu-2404
  own: { runs-on: [self-hosted, windows], price: 0 }
profiles: { hosted: { runners: hosted }, paid: { runners: [paid, own] }, draft: {}, release: {}, bots: {} }
profile: paid
rules:
  - { actor: 'dependabot[bot]', profile: bots }
  - { fork: true, association: [member, OWNER], allow-fork: true }
  - { label: cheap, profile: hosted }
  - { draft: true, profile: draft }
  - { event: push, branch: 'release/**', profile: release }
suites:
  a: { run: x, requires: { os: linux, cpus: 8 } }
  w: { run: x, requires: { os: windows } }
";

#[test]
fn the_first_rule_that_holds_chooses_the_profile_and_an_input_beats_it() {
    let own = |details| pull_request("acme/shop", details);
    let profile = |context| planner_for(RULES, context).situation.settings.profile.unwrap();
    assert_eq!(profile(own(json!({}))), "paid");
    assert_eq!(profile(own(json!({ "draft": true }))), "draft");
    assert_eq!(profile(own(json!({ "draft": true, "labels": [{ "name": "cheap" }] }))), "hosted");
    assert_eq!(profile(Context { actor: "Dependabot[bot]".into(), ..own(json!({ "draft": true })) }), "bots");
    assert_eq!(profile(event("push", "refs/heads/release/2", json!({}))), "release");
    let overrides = Overrides { profile: Some("hosted".into()), ..Overrides::default() };
    let switched = Planner::new(Request { overrides, context: Some(own(json!({ "draft": true }))), ..request(RULES) });
    assert_eq!(switched.unwrap().situation.settings.profile.unwrap(), "hosted");
}

#[test]
fn a_fork_stays_on_githubs_runners_until_a_rule_allows_more() {
    let runners = |context| {
        let plan = planner_for(RULES, context).plan(&inputs(&[])).unwrap().plan;
        ["a", "w"].map(|suite| job_of(&plan, suite).runner.clone())
    };
    assert_eq!(runners(pull_request("stranger/shop", json!({}))), ["hosted", "windows-latest"]);
    assert_eq!(runners(event("pull_request_target", "refs/heads/main", json!({}))), ["hosted", "windows-latest"]);
    assert_eq!(runners(pull_request("friend/shop", json!({ "author_association": "MEMBER" }))), ["paid", "own"]);
    assert_eq!(runners(pull_request("acme/shop", json!({}))), ["paid", "own"]);
}

#[test]
fn a_fork_is_not_retried_on_a_third_partys_runner() {
    let config = "version: 1\nrunners: { h: { runs-on: ubuntu-latest, fallback: p }, p: depot-ubuntu-24.04-8 }\nsuites: { a: { run: x } }";
    let retry = |from| {
        planner_for(config, pull_request(from, json!({}))).plan(&inputs(&[])).unwrap().plan.jobs.remove(0).retry_runner
    };
    assert_eq!([retry("acme/shop"), retry("stranger/shop")], ["p", "h"]);
}

#[test]
fn standard_runners_are_free_and_larger_in_a_public_repository() {
    let context = event("push", "refs/heads/main", json!({ "repository": { "private": false } }));
    let plan = planner_for("version: 1\nsuites: { a: { run: x } }", context).plan(&inputs(&[])).unwrap().plan;
    assert_eq!((plan.predicted.cost.0, plan.runners[0].cpus), (0, 4));
}

#[test]
fn a_label_template_is_filled_for_each_row() {
    let filled = RunsOn::Label("runs-on={run-id}-{job-id}/runner=2cpu-linux-x64".into()).for_job("77", "j2");
    assert_eq!(filled.labels(), ["runs-on=77-j2/runner=2cpu-linux-x64"]);
}

fn hybrid(hosted_keys: &str, top: &str) -> Planner {
    let config = format!(
        "{EXACT}target: 100s\n{top}\nrunners:\n  hosted: {{ runs-on: ubuntu-latest, price: 0, {hosted_keys} }}\n  paid: {{ {BARE} }}\n\
         suites: {{ bound: {{ {LISTED}, runners: hosted }}, optional: {{ {LISTED} }} }}"
    );
    planner_for(&config, pull_request("acme/shop", json!({})))
}

/// Every unit fills a job.
fn rows(planner: &Planner, bound: usize) -> Plan {
    planner.plan(&inputs(&[units("bound", &vec![60.0; bound]), units("optional", &[60.0; 10])])).unwrap().plan
}

#[test]
fn optional_work_is_admitted_under_the_threshold_and_up_to_the_limit() {
    let planner = hybrid("admission: { threshold: 40, limit: 45 }", "");
    let hosted = |bound| jobs_on(&rows(&planner, bound), "hosted");
    assert_eq!([30, 38, 40, 41, 50].map(hosted), [40, 45, 45, 41, 50]);
    assert_says!(notes(&rows(&planner, 41)), "41 rows can run nowhere else, past its threshold of 40");
    assert_eq!(
        jobs_on(&rows(&hybrid("reserved-jobs: 3, admission: { threshold: 40, limit: 45 }", ""), 38), "hosted"),
        38
    );
}

#[test]
fn a_class_can_require_fresh_evidence_of_short_waits() {
    let hosted = |created: &str, started: &str| {
        let mut planner = hybrid("setup: 0s, admission: { max-wait: 30s }", "");
        let job = json!({
            "id": 1, "run_id": 5, "status": "in_progress", "labels": ["ubuntu-latest"], "runner_name": "r", "runner_id": 1,
            "created_at": format!("2027-01-02T{created}Z"), "started_at": format!("2027-01-02T{started}Z"),
        });
        let (jobs, now) = ([serde_json::from_value(job).unwrap()], Instant::parse("2027-01-02T12:00:00Z").unwrap());
        planner.waits = Waits::observed(&planner.situation.settings, &jobs, now, None);
        jobs_on(&rows(&planner, 1), "hosted")
    };
    assert_eq!(hosted("11:50:00", "11:50:29"), 11);
    assert_eq!(hosted("11:50:00", "11:50:30"), 1);
    assert_eq!(hosted("11:20:00", "11:20:01"), 1);
}

#[test]
fn the_registration_budget_caps_rows_on_other_peoples_runners() {
    let planner = hybrid("max-jobs: 1", "max-cost: 1\nregistrations: { limit: 1500, share: 10%, peak-runs: 30 }");
    let plan = rows(&planner, 1);
    assert_eq!(jobs_on(&plan, "paid"), 5);
    assert_says!(notes(&plan), "the `registrations` budget (5 jobs)");
}

#[test]
fn a_profile_keeps_each_variant_on_its_platform() {
    let config = "version: 1\nrunners: { lin: ubuntu-latest, win: windows-latest, big: depot-ubuntu-24.04-8 }\nprofile: p\n\
                  profiles: { p: { suites: { t: { runners: big } } } }\nsuites: { t: { run: x, variants: [lin, win] } }";
    let plan = plan(config, &[]);
    assert_eq!(["t/lin", "t/win"].map(|suite| job_of(&plan, suite).runner.as_str()), ["big", "win"]);
}

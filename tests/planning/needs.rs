//! `produces` and `needs`, `retries` and `quarantine`, as far as a plan shows them.

use crate::selection::{after, changes, own_pull_request, work};
use crate::support::{BARE, EXACT, named_units, refusal};
use ci_planner::base::measure::Time;
use ci_planner::plan::Plan;

const SUITES: &str = "
  build: { run: x, produces: dist, when: src/, at: release }
  smoke: { run: x, needs: build, when: smoke/ }
  unit: { list: ls, run: 't {units}', produces: .coverage, when: api/ }
  coverage: { run: x, needs: unit }
  guide: { run: x, when: guide/ }";

fn plan_for(suites: &str, path: &str) -> Plan {
    let config = format!("{EXACT}runners: {{ box: {{ {BARE} }} }}\nsuites: {suites}");
    after(own_pull_request(&config), changes(&[path]), &[named_units("unit", &[("t", 1.0)])])
}

#[test]
fn selection_follows_the_files() {
    let runs = |path| work(&plan_for(SUITES, path));
    assert_eq!(runs("guide/a"), "guide");
    assert_eq!(runs("smoke/a"), "build smoke");
    assert_eq!(runs("src/a"), "build smoke");
    assert_eq!(runs("api/a"), "coverage t");
    for path in ["limits/a", "api/a"] {
        assert_eq!(work(&plan_for(&SUITES.replace("needs: unit", "needs: unit, when: limits/"), path)), "coverage t");
    }
}

#[test]
fn a_suite_runs_in_a_lane_after_what_it_needs_and_the_transfer_takes_time() {
    let plan = plan_for("{ a: { run: x, produces: a, estimate: 1m }, b: { run: x, needs: a, estimate: 1m } }", "a");
    let job = |lane: Option<&str>| plan.jobs.iter().find(|job| job.lane.as_deref() == lane).unwrap();
    assert_eq!([job(None).seconds, job(Some("later")).released], [Time::seconds(65); 2]);
    assert_eq!(plan.predicted.wall, Time::seconds(130));
}

#[test]
fn a_lane_hands_its_builds_to_those_that_wait_for_it() {
    let suites = "{ a: { run: x, produces: a, lane: one, at: [] }, b: { run: x, lane: two } }\nlanes: { one: {}, two: { needs: one } }";
    assert_eq!(work(&plan_for(suites, "a")), "a b");
}

#[test]
fn what_cannot_work_is_refused() {
    for (suites, said) in [
        ("a: { run: x, produces: dist }", "no suite needs the files of `a`"),
        ("a: { run: x }, b: { run: x, needs: a }", "which produces no files"),
        ("a: { run: x, produces: a }, b: { run: x, needs: [a, c] }", "there is no suite `c`"),
        ("a: { run: x, produces: ../a }, b: { run: x, needs: a }", "outside its folder"),
        ("a: { run: x, produces: a, advisory: true }, b: { run: x, needs: a }", "needs the advisory `a`"),
        ("a: { run: x, produces: a, needs: b }, b: { run: x, produces: b, needs: a }", "cannot run after"),
        ("a: { run: x, produces: a, needs: a }", "cannot run after"),
        (
            "a: { run: x, produces: a, variants: { c: { run: c }, d: { run: d } } }, b: { run: x, needs: a }",
            "such as `a/c`",
        ),
        ("a: { run: x, retries: 1 }", "Give it `use`, or `reports`"),
        ("a: { run: x, reports: r.xml, quarantine: t }", "cannot be run without those tests"),
        ("a: { list: ls, run: 't -x {units}', reports: r.xml, quarantine: t }", "Take that flag out"),
        ("a: { use: pytest, quarantine: '**' }", "every test"),
    ] {
        let error = refusal(&format!("version: 1\nsuites: {{ {suites} }}"), &[]).to_string();
        assert!(error.contains(said), "{suites}: {error}");
    }
}

//! The gate's verdict on a plan's outputs, its jobs' results and their receipts.

use ci_planner::base::diagnostic::Source;
use ci_planner::base::measure::Time;
use ci_planner::base::text::Terminal;
use ci_planner::gate::{Arrivals, Gate, Verdict};
use ci_planner::job::manifest::{Manifest, PlannedJob};
use ci_planner::job::receipt::{GroupResult, Outcome, Receipt, VERSION, later_failure_artifact};
use serde_json::json;

/// `j1` runs `unit`, and `j2` the advisory `canary`.
fn manifest() -> Manifest {
    let job = |id: &str, suite| PlannedJob {
        id: id.into(),
        advisory: suite == 0,
        milliseconds: 60_000,
        groups: vec![(suite, 0)],
        ..PlannedJob::default()
    };
    Manifest {
        call: "call".into(),
        commit: Some("abc".into()),
        receipts: true,
        lanes: vec![String::new()],
        suites: vec!["canary".into(), "unit".into()],
        jobs: vec![job("j1", 1), job("j2", 0)],
        ..Manifest::default()
    }
}

fn receipt(job: &str, outcome: Outcome) -> Receipt {
    let problems = Vec::from_iter((outcome == Outcome::Failed).then(|| "it ended with exit code 1".to_owned()));
    let (suite, advisory) = if job == "j1" { ("unit", false) } else { ("canary", true) };
    Receipt {
        version: VERSION,
        plan: "call".into(),
        commit: "abc".into(),
        job: job.into(),
        attempt: 1,
        cpus: 2,
        seconds: Time::seconds(55),
        groups: vec![GroupResult { suite: suite.into(), advisory, outcome, problems, ..GroupResult::default() }],
        ..Receipt::default()
    }
}

fn arrivals(receipts: &[Receipt]) -> Arrivals {
    let source = |receipt: &Receipt| Source::new(receipt.artifact(), serde_json::to_string(receipt).unwrap());
    Arrivals { receipts: receipts.iter().map(source).collect(), attempt: 1, ..Arrivals::default() }
}

fn gate(results: &[(&str, &str)]) -> Gate {
    let mut needs = json!({ "plan": { "result": "success", "outputs": { "plan": manifest().packed().unwrap() } } });
    results.iter().for_each(|(job, result)| needs[job] = json!({ "result": result }));
    Gate::new(&needs.to_string(), &[]).unwrap()
}

fn judged(results: &[(&str, &str)], arrivals: &Arrivals) -> Verdict {
    gate(results).judge(arrivals).0
}

const SUCCESS: &[(&str, &str)] = &[("test", "success")];
const FAILURE: &[(&str, &str)] = &[("test", "failure")];

#[test]
fn only_a_passing_receipt_of_this_call_and_commit_proves_a_job() {
    let passed = receipt("j1", Outcome::Passed);
    assert!(judged(SUCCESS, &arrivals(std::slice::from_ref(&passed))).passed);
    for (other, words) in [
        (receipt("j1", Outcome::Failed), "`unit` failed"),
        (receipt("j1", Outcome::CutOff), "was stopped"),
        (receipt("j1", Outcome::NotRun), "did not run"),
        (Receipt { plan: "another".into(), ..passed.clone() }, "No receipt came from `j1`"),
        (Receipt { commit: "def".into(), ..passed.clone() }, "ran on commit `def`"),
        (Receipt { groups: Vec::new(), ..passed.clone() }, "other work than was planned"),
    ] {
        let failures = judged(SUCCESS, &arrivals(&[other])).failures;
        assert!(failures.concat().contains(words), "{failures:?}");
    }
}

#[test]
fn the_latest_attempt_counts_and_of_one_attempt_the_worse() {
    let (passed, failed) = (receipt("j1", Outcome::Passed), receipt("j1", Outcome::Failed));
    assert!(judged(SUCCESS, &arrivals(&[Receipt { attempt: 2, ..passed.clone() }, failed.clone()])).passed);
    assert!(!judged(SUCCESS, &arrivals(&[failed, passed])).passed);
}

#[test]
fn an_advisory_row_that_hung_or_never_began_explains_its_matrixs_result() {
    let unit = receipt("j1", Outcome::Passed);
    for (result, receipts) in
        [("cancelled", vec![unit.clone(), receipt("j2", Outcome::CutOff)]), ("failure", vec![unit])]
    {
        let verdict = judged(&[("test", result)], &arrivals(&receipts));
        assert!(verdict.passed && verdict.advisories.concat().contains("`canary`"), "{verdict:?}");
    }
}

#[test]
fn advisory_work_excuses_nothing_else() {
    let unit = receipt("j1", Outcome::Passed);
    let whole = arrivals(&[unit.clone(), receipt("j2", Outcome::Failed)]);
    assert!(!judged(FAILURE, &whole).passed, "an advisory suite that merely fails does not fail its row");
    assert!(!judged(FAILURE, &arrivals(&[])).passed);

    let later_step =
        Arrivals { artifacts: vec![later_failure_artifact("call", "j1", 1)], ..arrivals(std::slice::from_ref(&unit)) };
    assert!(!judged(FAILURE, &later_step).passed);

    let named = arrivals(&[Receipt { workflow_job: Some("test".into()), ..unit.clone() }]);
    assert!(judged(&[("test", "failure"), ("docs", "success")], &named).passed);
    for arrivals in [named, arrivals(&[unit])] {
        assert!(!judged(&[("test", "success"), ("docs", "failure")], &arrivals).passed);
    }
}

#[test]
fn a_missing_receipt_names_the_remedy_that_works() {
    let remedy = |arrivals: Arrivals| judged(SUCCESS, &arrivals).failures.concat();
    assert!(remedy(arrivals(&[])).ends_with("Each job must reach its `run` step, or its `receipt` step."));
    assert!(remedy(Arrivals { attempt: 2, ..arrivals(&[]) }).ends_with("may have expired. Re-run all jobs."));
    assert!(
        remedy(Arrivals { trouble: Some("It is down".into()), ..arrivals(&[]) })
            .ends_with("It is down. Re-run the gate.")
    );
}

#[test]
fn the_gates_page() {
    let page = |results, receipts: &[Receipt]| gate(results).judge(&arrivals(receipts)).1;
    let failed = page(FAILURE, &[receipt("j1", Outcome::Failed), receipt("j2", Outcome::Passed)]);
    insta::assert_snapshot!("failed", failed.markdown());
    let passed = page(FAILURE, &[receipt("j1", Outcome::Passed)]);
    insta::assert_snapshot!("passed_without_advisory", passed.terminal(Terminal::default()));
}

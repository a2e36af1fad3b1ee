//! Which failures in a report are real, and which units were skipped.

use crate::support::*;
use ci_planner::base::diagnostic::Source;
use ci_planner::history::attribute;
use ci_planner::reports::{mark_asked_reruns, read};
use std::path::Path;

fn written_by(tool: &str) -> Source {
    file(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/retries").join(tool))
}

fn failed(reports: &[Source]) -> Vec<String> {
    let names = attributed(&[], "", reports).failed_tests();
    names.iter().map(|name| name.rsplit(' ').next().unwrap().to_owned()).collect()
}

/// `a!` is a failing case named `a`.
fn cases(names: &str) -> String {
    let case = |name: &str| match name.strip_suffix('!') {
        Some(name) => format!(r#"<testcase classname="C" name="{name}" time="1"><failure/></testcase>"#),
        None => format!(r#"<testcase classname="C" name="{name}" time="1"/>"#),
    };
    names.split(' ').map(case).collect()
}

fn junit(names: &str) -> Source {
    text(&format!("<testsuite>{}</testsuite>", cases(names)))
}

#[test]
fn only_the_broken_test_failed_in_what_each_real_tool_wrote() {
    for tool in [
        "go-count.jsonl",
        "go-count.xml",
        "gotestsum.jsonl",
        "gotestsum.xml",
        "jest.json",
        "nextest.xml",
        "node.xml",
        "playwright.json",
        "playwright.xml",
        "pytest.xml",
        "vitest.json",
        "vitest.xml",
    ] {
        let failed = failed(&[written_by(tool)]);
        assert!(matches!(&failed[..], [only] if only.ends_with("broken")), "{tool}: {failed:?}");
    }
}

#[test]
fn a_go_package_whose_failures_all_passed_on_a_rerun_has_not_failed() {
    for tool in ["gotestsum.jsonl", "gotestsum.xml"] {
        let found = attributed(&["./a", "./b"], "", &[written_by(tool)]);
        assert_eq!([found.units[0].failed, found.units[1].failed], [false, true], "{tool}");
    }
}

#[test]
fn a_second_whole_run_of_a_go_package_is_no_retry() {
    let event = |action: &str, test: &str| format!(r#"{{"Action":"{action}","Package":"p","Test":"{test}"}}"#);
    let run = |result: &str| [event("pass", "TestA"), event(result, "TestB"), event(result, "")].join("\n");
    assert_eq!(failed(&[text(&format!("{}\n{}", run("fail"), run("pass")))]), ["TestB"]);
}

#[test]
fn gradle_writes_a_retry_as_a_further_case() {
    let root = r#"<testsuite name="C" tests="3" skipped="0" failures="1" errors="0" timestamp="2027-01-02T00:00:00">"#;
    for (names, expected) in [
        ("a! b a", &[][..]),
        ("a! a! a b", &[]),
        ("a! b! a b!", &["b"]),
        ("a b a!", &["a"]),
        // These are two tests of one name, since a first attempt follows the second.
        ("a! b a c", &["a"]),
    ] {
        assert_eq!(failed(&[text(&format!("{root}{}</testsuite>", cases(names)))]), expected, "{names}");
    }
    assert_eq!(failed(&[junit("a! b a")]), ["a"]);
}

#[test]
fn a_report_of_nothing_but_anothers_failures_is_a_rerun() {
    for (reports, expected) in [
        (&["a! b c", "a"][..], &[][..]),
        (&["a", "a! b! c", "a! b"], &[]),
        (&["a! b! c", "a b!"], &["b"]),
        (&["a! a! b", "a"], &["a"]),
        // The same tests under another configuration.
        (&["a! b", "a b"], &["a"]),
        (&["a!", "a"], &["a"]),
    ] {
        assert_eq!(failed(&reports.iter().map(|names| junit(names)).collect::<Vec<_>>()), expected, "{reports:?}");
    }
}

#[test]
fn a_rerun_of_every_test_is_known_by_its_command() {
    let failures = |names: [&str; 2], command: &str| {
        let mut reports = names.map(|names| read(&junit(names)).unwrap());
        mark_asked_reruns(&mut reports, command);
        attribute(&[], "", &reports).failed_tests().len()
    };
    assert_eq!(failures(["a! b!", "a b"], "pytest || pytest --last-failed"), 0);
    assert_eq!(failures(["a", "a!"], "pytest || (pytest --lf)"), 0);
    assert_eq!(failures(["a! b!", "a b"], "pytest --lfs || true; pytest"), 2);
    assert_eq!(failures(["a! b", "a b"], "pytest || pytest --lf"), 1);
    assert_ne!(failures(["a! b!", "a b!"], "pytest || pytest --lf"), 0);
}

#[test]
fn trx_rows_of_one_method_fail_unless_a_later_file_retries_them() {
    let trx = |outcomes: &[&str]| {
        let row = |outcome: &&str| format!(r#"<UnitTestResult testId="1" testName="A" outcome="{outcome}"/>"#);
        text(&format!("<TestRun><Results>{}</Results></TestRun>", outcomes.iter().map(row).collect::<String>()))
    };
    assert_eq!(failed(&[trx(&["Failed", "Passed", "NotExecuted"])]), ["A"]);
    assert!(failed(&[trx(&["Failed", "Passed"]), trx(&["Passed"])]).is_empty());
}

#[test]
fn an_error_is_a_failure_beside_a_skip_but_not_for_a_risky_test() {
    let case = |inside: &str| [text(&format!(r#"<testsuite><testcase name="a">{inside}</testcase></testsuite>"#))];
    assert_eq!(failed(&case(r#"<skipped type="pytest.xfail"/><error/>"#)), ["a"]);
    assert!(failed(&case(r#"<error type="PHPUnit\Framework\RiskyTestError"/>"#)).is_empty());
}

#[test]
fn a_skipped_unit_has_no_time_and_is_not_absent() {
    let ids = ["flaky", "expected", "skipped", "broken", "gone"].map(|test| format!("test_a.py::test_{test}"));
    let found = attributed(&ids.each_ref().map(String::as_str), "", &[written_by("pytest.xml")]);
    let states: Vec<_> = found.units.iter().map(|unit| (unit.seconds.is_some(), unit.skipped)).collect();
    assert_eq!(states, [(true, false), (true, false), (false, true), (true, false), (false, false)]);
    assert_eq!(found.absent, [4]);
}

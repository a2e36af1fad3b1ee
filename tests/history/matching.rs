//! How names and times in reports become units' times.

use crate::support::*;
use ci_planner::base::diagnostic::Source;
use ci_planner::reports;

/// One suite for each set of a case's attributes.
fn junit(cases: &[&str]) -> [Source; 1] {
    let suites: String = cases.iter().map(|case| format!("<testsuite><testcase {case}/></testsuite>")).collect();
    [text(&format!("<testsuites>{suites}</testsuites>"))]
}

#[test]
fn a_root_suite_lends_its_file_to_its_siblings() {
    let spec = |file: &str, time: u32| {
        format!(
            r#"<testsuite name="Root Suite" file="{file}" time="0"/><testsuite name="x" time="{time}"><testcase name="x y" classname="y" time="{time}"/></testsuite>"#
        )
    };
    let report = text(&format!("<testsuites>{}{}</testsuites>", spec("e2e/a.js", 2), spec("e2e/b.js", 3)));
    assert_eq!(seconds(&attributed(&["e2e/a.js", "e2e/b.js"], "", &[report])), [Some(2.0), Some(3.0)]);
}

#[test]
fn a_classname_finds_a_file_a_class_or_a_package() {
    let report = junit(&[
        r#"classname="com.shop.CartTest$Inner" name="adds" time="2""#,
        r#"classname="org.x.Y" name="z" time="1""#,
    ]);
    for unit in [
        "src/test/java/com/shop/CartTest.java",
        "com.shop.CartTest",
        "CartTest",
        "com.shop",
        "com.shop.CartTest$Inner#adds",
    ] {
        let found = attributed(&[unit, "com.other.TaxTest"], "", &report);
        assert_eq!((seconds(&found), found.matched_cases, found.cases), (vec![Some(2.0), None], 1, 2), "{unit}");
        assert!(found.absent.is_empty());
    }
}

#[test]
fn every_spelling_of_a_path_is_matched() {
    for path in ["/ci/repo/a.spec.ts", "./a.spec.ts", "a.spec.ts:12", r"C:\ci\repo\a.spec.ts", r".\a.spec.ts"] {
        let found = attributed(&["a.spec.ts", "sub/a.spec.ts"], "", &junit(&[&format!(r#"file="{path}" time="1""#)]));
        assert_eq!(seconds(&found), [Some(1.0), None], "{path}");
    }
}

#[test]
fn paths_from_another_folder_are_matched() {
    let found = attributed(&["a.ts", "web/a.ts"], "web", &junit(&[r#"file="/ci/web/a.ts" time="1""#]));
    assert_eq!(seconds(&found), [Some(1.0), None]);
    let report = junit(&[r#"classname="a.ts" time="1""#, r#"classname="sub/a.ts" time="2""#]);
    assert_eq!(seconds(&attributed(&["e2e/a.ts", "e2e/sub/a.ts"], "", &report)), [Some(1.0), Some(2.0)]);
    let report = junit(&[r#"file="/ci/app/[id]/a.ts" time="1""#, r#"file="/ci/app/(shop)/a.ts" time="2""#]);
    assert_eq!(seconds(&attributed(&["app/[id]/a.ts", "app/(shop)/a.ts"], "", &report)), [Some(1.0), Some(2.0)]);
}

#[test]
fn an_ambiguous_name_is_reported_and_not_guessed() {
    let found = attributed(&["x/a.spec.ts", "y/a.spec.ts"], "", &junit(&[r#"file="a.spec.ts" time="1""#]));
    assert_eq!((seconds(&found), found.ambiguous, found.absent), (vec![None, None], vec!["a.spec.ts".into()], vec![]));
}

#[test]
fn an_ambiguous_time_is_named_and_the_rest_is_kept() {
    let report =
        junit(&[r#"file="a.t" time="14,029.255""#, r#"file="b.t" time="0,160""#, r#"file="c.t" time="1,234""#]);
    let found = attributed(&["a.t", "b.t", "c.t"], "", &report);
    assert_eq!((seconds(&found), found.absent), (vec![Some(14_029.255), Some(0.16), None], vec![]));
    assert!(reports::read(&report[0]).unwrap().warnings[0].contains(r#"time="1,234""#));
}

#[test]
fn hooks_and_imports_are_real_time_and_nested_suites_count_once() {
    let report = r#"<testsuites><testsuite name="all" time="190">
        <testsuite name="A" file="a.t" time="186"><testcase time="4"/><testsuite name="rows" time="7"><testcase time="6"/></testsuite></testsuite>
        <testsuite name="B" time="4"><testcase file="b.t" time="3"/><testcase file="b.t" time="3"/></testsuite></testsuite></testsuites>"#;
    assert_eq!(seconds(&attributed(&["a.t", "b.t"], "", &[text(report)])), [Some(186.0), Some(4.0)]);
}

#[test]
fn subtests_count_once_and_retries_are_not_lost() {
    let report = r#"<testsuite name="m/p"><testcase classname="m/p" name="TestA/x" time="2"/><testcase classname="m/p" name="TestA" time="3"/>
        <testcase classname="m/q" name="b" time="1"><flakyFailure time="5"/></testcase></testsuite>"#;
    let found = attributed(&["./p", "./q"], "", &[text(report)]);
    assert_eq!((seconds(&found), found.failed_tests().len()), (vec![Some(3.0), Some(6.0)], 0));
}

#[test]
fn the_root_package_is_a_unit_too() {
    let report = junit(&[
        r#"classname="example.com/m" name="TestA" time="1""#,
        r#"classname="example.com/m/p" name="TestB" time="2""#,
    ]);
    assert_eq!(seconds(&attributed(&[".", "./p"], "", &report)), [Some(1.0), Some(2.0)]);
}

#[test]
fn an_inherited_test_belongs_to_the_file_that_collected_it() {
    let report = junit(&[r#"classname="t.test_b.TestB" name="test_x" file="t/test_a.py" time="1""#]);
    assert_eq!(seconds(&attributed(&["t/test_a.py", "t/test_b.py"], "", &report)), [None, Some(1.0)]);
}

#[test]
fn a_file_that_fails_without_a_case_is_a_failure() {
    let report = text(r#"{"testResults": [{"name": "/ci/a.test.js", "status": "failed", "assertionResults": []}]}"#);
    let found = attributed(&["a.test.js"], "", std::slice::from_ref(&report));
    assert!(found.units[0].failed && found.absent.is_empty());
    assert_eq!(attributed(&[], "", &[report]).failed_tests(), ["/ci/a.test.js"]);
}

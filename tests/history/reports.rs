//! Reports that real tools wrote.

use crate::support::*;
use ci_planner::base::diagnostic::Source;
use ci_planner::reports::{self, CaseStatus};

/// The fixture, its two units, and their least seconds. The second unit has a failing test.
const FIXTURES: [(&str, [&str; 2], [f64; 2]); 12] = [
    ("pytest-xunit1.xml", ["tests/test_a.py", "tests/sub/test_b.py"], [0.3, 0.1]),
    ("pytest-xdist.xml", ["tests/test_a.py", "tests/sub/test_b.py"], [0.3, 0.1]),
    ("vitest.xml", ["vt/a.test.mjs", "vt/sub/b.test.mjs"], [0.3, 0.1]),
    // Vitest's JSON leaves hooks out, and so does CTRF.
    ("vitest.json", ["vt/a.test.mjs", "vt/sub/b.test.mjs"], [0.1, 0.1]),
    ("ctrf.json", ["jt/a.test.js", "jt/sub/b.test.js"], [0.1, 0.1]),
    ("jest.json", ["jt/a.test.js", "jt/sub/b.test.js"], [0.3, 0.1]),
    ("jest-file.xml", ["jt/a.test.js", "jt/sub/b.test.js"], [0.3, 0.1]),
    ("mocha.xml", ["mo/a.spec.js", "mo/sub/b.spec.js"], [0.3, 0.1]),
    // Two projects, and a retry of the failing test.
    ("playwright.xml", ["pw/a.spec.js", "pw/sub/b.spec.js"], [0.6, 0.2]),
    ("playwright.json", ["pw/a.spec.js", "pw/sub/b.spec.js"], [0.6, 0.2]),
    ("go.jsonl", ["./a", "./sub/b"], [0.3, 0.1]),
    ("nextest.xml", ["shop tests::a", "shop::api b"], [0.3, 0.1]),
];

#[test]
fn each_tool_gives_its_units_their_times_and_failures() {
    for (name, units, least) in FIXTURES {
        let found = attributed(&[units[0], units[1], "tests/test_later.py"], "", &[fixture(name)]);
        assert_eq!(found.matched_cases, found.cases, "{name}");
        assert_eq!([found.units[0].failed, found.units[1].failed], [false, true], "{name}");
        assert_eq!(found.failed_tests().len(), 1, "{name}");
        assert!(
            seconds(&found).iter().zip(least).all(|(time, least)| time.unwrap() >= least - 0.005),
            "{name}: {found:?}"
        );
        assert_eq!(found.absent, if name.starts_with("pytest") { vec![] } else { vec![2] }, "{name}");
    }
}

#[test]
fn names_that_record_kept_find_their_units_later() {
    for kind in ["files: '**'", "list: l"] {
        for (name, units, _) in FIXTURES.into_iter().filter(|fixture| kind == "list: l" || fixture.0 != "nextest.xml") {
            let mut world = World::new(&format!("run: 't {{units}}', {kind}"), "");
            world.record_files("a", &[fixture(name)], &[], None).unwrap();
            let direct = seconds(&attributed(&units, "", &[fixture(name)]))[0].unwrap();
            assert!(world.estimate(&units).units[0].origin.is_measured(), "{name}, {kind}");
            assert_near(world.times(&units)[0], direct, 0.03);
        }
    }
}

#[test]
fn pytest_ids_are_matched_with_their_parameters_and_groups() {
    let ids = [
        "tests/test_a.py::test_param[a.b]",
        "tests/test_a.py::test_param[x::y z@q]",
        "tests/sub/test_b.py::TestOuter::test_inherited",
        "tests/sub/test_b.py::TestOuter::TestInner",
        "tests/test_a.py::test_skipped",
    ];
    for name in ["pytest-xunit1.xml", "pytest-xdist.xml"] {
        let times = seconds(&attributed(&ids, "", &[fixture(name)]));
        let tenths: Vec<_> = times.iter().map(|time| Some((time.as_ref()? * 10.0).floor())).collect();
        assert_eq!(tenths, [Some(1.0), Some(1.0), Some(1.0), Some(0.0), None], "{name}");
    }
}

#[test]
fn go_subtests_count_once_and_a_package_without_tests_leaves_a_trace() {
    let found = attributed(&["example.com/shop/a", "example.com/shop/none", "b"], "", &[fixture("go.jsonl")]);
    assert!(seconds(&found)[0].unwrap() < 0.55 && seconds(&found)[1].is_some() && found.absent.is_empty());
    assert!(!found.units[0].failed && found.units[2].failed);
    assert_near(seconds(&attributed(&["TestParent"], "", &[fixture("go.jsonl")]))[0].unwrap(), 0.3, 0.3);
}

#[test]
fn a_run_in_two_formats_or_two_copies_counts_once() {
    let time = |names: &[&str]| {
        seconds(&attributed(&["pw/a.spec.js"], "", &names.iter().map(|name| fixture(name)).collect::<Vec<_>>()))[0]
    };
    assert_eq!(time(&["playwright.xml", "playwright.json", "playwright.xml"]), time(&["playwright.xml"]));
}

#[test]
fn a_report_that_cannot_name_its_units_misses_none() {
    let found = attributed(
        &["jt/a.test.js", "jt/other.js", "jt/outer.js", "jt/sub/b.test.js"],
        "",
        &[fixture("jest-default.xml")],
    );
    assert_eq!((found.cases, found.absent.len(), found.failed_tests().len()), (4, 0, 1));
}

#[test]
fn a_report_that_is_cut_short_anywhere_is_refused() {
    for (name, ..) in FIXTURES {
        let whole = fixture(name).text;
        let whole = whole.trim_end();
        for end in (60..whole.len() - 1).step_by(37).map(|end| whole.floor_char_boundary(end)) {
            // Go's events can end between two packages, and nothing shows it.
            if name != "go.jsonl" || !whole[..end].trim_end().ends_with('}') {
                let error = reports::read(&Source::new(name, &whole[..end])).unwrap_err().to_string();
                assert!(error.starts_with(name) && error.contains("cut short"), "{name} at {end}: {error}");
            }
        }
    }
    let unfinished = reports::read(&text(r#"{"Action":"start","Package":"p"}"#)).unwrap_err();
    assert!(unfinished.to_string().contains("package `p` has no result"));
}

#[test]
fn other_files_are_refused_with_the_formats() {
    for other in ["<html></html>", "{\"a\": 1}", "ok"] {
        assert!(reports::read(&text(other)).unwrap_err().to_string().contains("JUnit XML, TRX"), "{other}");
    }
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth: usize| {
        text(&format!("{{\"config\": {{}}, {}{}}}", r#""suites": [{"#.repeat(depth), "}]".repeat(depth)))
    };
    assert!(reports::read(&nested(50)).is_ok());
    assert!(reports::read(&nested(100_000)).unwrap_err().to_string().contains("past the limit"));
}

#[test]
fn trx_rows_count_in_their_parent() {
    let trx = r#"<TestRun><Results>
        <UnitTestResult testId="1" testName="Adds" duration="00:01:02.5" outcome="Passed">
          <InnerResults><UnitTestResult testId="1" duration="00:01:00" outcome="Passed"/></InnerResults></UnitTestResult>
        <UnitTestResult testId="2" testName="Odd" duration="00:00:01" outcome="Failed"/></Results><TestDefinitions>
        <UnitTest id="1"><TestMethod className="Shop.Tests.Cart+Inner, Shop.Tests" name="Adds"/></UnitTest>
        <UnitTest id="2"><TestMethod className="Shop.Tests.Tax" name="Odd"/></UnitTest></TestDefinitions></TestRun>"#;
    assert_eq!(
        seconds(&attributed(&["Shop.Tests.Cart", "Shop.Tests.Tax.Odd"], "", &[text(trx)])),
        [Some(62.5), Some(1.0)]
    );
    assert_eq!(seconds(&attributed(&["tests/Shop.Tests/Shop.Tests.csproj"], "", &[text(trx)])), [Some(63.5)]);
}

#[test]
fn real_reports_have_the_expected_records() {
    let Some(folder) = shared("reports") else { return };
    for line in file(&folder.join("EXPECTED.tsv")).text.lines().skip(1) {
        let row: Vec<&str> = line.split('\t').collect();
        let report = reports::read(&file(&folder.join(row[0]))).unwrap();
        let with = |statuses: [CaseStatus; 2]| {
            report.cases().filter(|case| statuses.contains(&case.status)).count().to_string()
        };
        assert_eq!(
            [
                report.cases().count().to_string(),
                with([CaseStatus::Failed, CaseStatus::Retried]),
                with([CaseStatus::Skipped, CaseStatus::ExpectedFailure])
            ],
            row[2..5],
            "{}",
            row[0]
        );
        let sum: f64 = report.cases().filter_map(|case| case.seconds).sum();
        assert!((sum - row[5].parse::<f64>().unwrap()).abs() < 1e-3 && report.warnings.is_empty(), "{}: {sum}", row[0]);
    }
}

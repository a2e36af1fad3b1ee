//! Real files with random damage are read or refused with a remedy. Nothing panics.

use ci_planner::base::diagnostic::Source;
use ci_planner::history::attribute;
use ci_planner::reports::{self, timing_file};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use std::fs;

const INSERTIONS: &[&str] = &[
    "",
    "<",
    ">",
    "</",
    "\"",
    "\\",
    "\\u",
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "::",
    "\n",
    "é",
    "&",
    "&#x",
    "<![CDATA[",
    "-",
    "1e999",
    "NaN",
    "99999999999999999999",
    "null",
    "/",
    ".",
];

fn samples() -> Vec<String> {
    let mut paths: Vec<_> =
        fs::read_dir("tests/fixtures/reports").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let fixtures = paths.iter().filter(|path| path.extension().is_some()).map(|path| fs::read_to_string(path).unwrap());
    let written = [
        r#"{"t/a.py::x[1]": 1.5, "t/b.py::y@db": 2}"#,
        r#"{"durations": [{"spec": "t/a.py", "duration": 1500}]}"#,
        "t/a.py:1.5\nt/b.py:2\n",
        r#"<TestRun><Results><UnitTestResult testId="1" testName="A.b" duration="00:00:01.5" outcome="Passed"/></Results></TestRun>"#,
    ];
    fixtures.chain(written.map(String::from)).collect()
}

proptest! {
    #![proptest_config(Config { cases: 5_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damage_never_panics_a_reader(
        sample in select(samples()),
        edits in prop::collection::vec((any::<Index>(), 0..12_usize, select(INSERTIONS)), 1..5),
    ) {
        let mut text = sample;
        for (index, removed, inserted) in edits {
            let start = text.floor_char_boundary(index.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + removed), inserted);
        }
        let (source, units) = (Source::new("file", text), ["a.test.js", "t/a.py", "t/a.py::x"].map(String::from));
        let as_report = reports::read(&source).map(|report| attribute(&units, "", &[report]).units.len());
        if let Ok(&attributed) = as_report.as_ref() {
            prop_assert_eq!(attributed, units.len());
        }
        for error in as_report.err().into_iter().chain(timing_file::read(&source).err()) {
            prop_assert!(error.diagnostics.iter().all(|found| found.file.is_some() && !found.help.is_empty()), "{error}");
        }
    }
}

use super::*;
use crate::base::diagnostic::Source;
use crate::base::measure::{Money, Time};
use crate::plan::Planner;
use crate::plan::{Planned, Request};
use crate::render::svg::picture;
use crate::reports::timing_file;

/// No start-up, wait or margin, so that a job takes as long as its units.
const PLAIN: &str = "version: 1\nmargin: 0%\nrunners:\n  a: { price: 0.01, setup: 0s, wait: 0s }\n";
const UNIT: &str = "suites:\n  unit: { list: x, run: 'x {units}' }\n";

fn unit_timings(minutes: &[u32]) -> Source {
    let lines = minutes.iter().enumerate().map(|(index, minutes)| format!("t/{index:03}.rb:{}\n", minutes * 60));
    Source::new("unit", lines.collect::<String>())
}

fn planned(config: &str, suites: &[Source]) -> (Playground, Planned) {
    let request =
        serde_json::json!({ "config": { "path": "c.yml", "text": config }, "overrides": { "effort": "0.1" } });
    let planner = Planner::new(serde_json::from_value::<Request>(request).unwrap()).unwrap();
    let playground = Playground::new(planner, suites).unwrap();
    let planned = playground.planner.plan(&playground.inputs).unwrap();
    (playground, planned)
}

fn savings(config: &str, minutes: &[u32], options: ShardOptions) -> Savings {
    let (playground, planned) = planned(config, &[unit_timings(minutes)]);
    playground.savings(&planned, &options, Some(100), 600).unwrap()
}

#[test]
fn fixed_shards_are_the_fewest_that_meet_the_target() {
    // Dealt out in turn, the two long units share a shard at counts 1, 2 and 3.
    let minutes = [6, 1, 1, 1, 1, 1, 6];
    let fewest = savings(&format!("{PLAIN}{UNIT}"), &minutes, ShardOptions::default()).theirs;
    assert_eq!((&*fewest.jobs, &*fewest.wall, fewest.on_time), ("4 jobs on a", "7m", true));
    let three = savings(&format!("{PLAIN}{UNIT}"), &minutes, ShardOptions { shards: Some(3), runner: None }).theirs;
    assert_eq!((&*three.jobs, &*three.wall, three.on_time), ("3 jobs on a", "13m", false));
}

#[test]
fn fixed_shards_take_their_best_class_within_the_caps_unless_one_is_named() {
    let jobs = |cap: u32, runner: Option<&str>| {
        let config = format!("{PLAIN}  b: {{ price: 0.001, max-jobs: {cap} }}\n{UNIT}");
        savings(&config, &[8, 8], ShardOptions { shards: None, runner: runner.map(Into::into) }).theirs.jobs
    };
    assert_eq!([jobs(2, None), jobs(1, None), jobs(2, Some("a"))], ["2 jobs on b", "2 jobs on a", "2 jobs on a"]);
}

#[test]
fn shards_are_added_when_lanes_make_them_late() {
    let lanes = "  build: { run: x, estimate: 4m, lane: first }\nlanes: { first: {}, then: { needs: first } }\n";
    let config = format!("{PLAIN}{}{lanes}", UNIT.replace("list:", "lane: then, list:"));
    let theirs = savings(&config, &[1; 10], ShardOptions::default()).theirs;
    assert_eq!((&*theirs.jobs, &*theirs.wall), ("3 jobs on a", "9m"));
}

#[test]
fn the_plan_and_gate_jobs_count_against_us() {
    let lone = savings(&format!("{PLAIN}{UNIT}"), &[5], ShardOptions::default());
    assert_eq!((lone.ours.cost, lone.theirs.cost), (Money::from_dollars(0.062), Money::from_dollars(0.05)));
    assert_eq!((lone.saves, &*lone.headline), (false, "Saves nothing here"));
    assert!(lone.detail.starts_with("It costs $36 a month more"), "{}", lone.detail);

    let checks: String = (0..6).map(|number| format!("  c{number}: {{ run: x, estimate: 10s }}\n")).collect();
    let packed = savings(&format!("{PLAIN}suites:\n{checks}"), &[1], ShardOptions::default());
    assert_eq!((&*packed.ours.a_run, &*packed.theirs.a_run), ("$0.022", "$0.06"));
    assert_eq!(packed.headline, "Saves about $114 a month");
}

#[test]
fn a_suite_takes_its_timings_or_what_its_files_match_or_stand_ins() {
    let config = "suites:\n  py: { files: '*.py', run: 'x {units}', timings: .test_durations }\n  \
                  new: { list: x, run: 'x {units}', estimate: 5m }\n";
    let suites = [Source::new("other", r#"{"a.py::t": 60, "a.py::u": 30, "b.rb": 500}"#)];
    let plan = planned(&format!("{PLAIN}{config}"), &suites).1.plan;
    assert_eq!(plan.suites.iter().map(|suite| suite.units).collect::<Vec<_>>(), [50, 1]);
    assert_eq!(plan.jobs.iter().map(|job| job.seconds).sum::<Time>(), Time::seconds(390));
    let warnings: Vec<_> = plan.notes.iter().filter(|note| note.warning).collect();
    assert!(matches!(warnings[..], [only] if only.text.contains("`new`")), "{warnings:?}");
}

#[test]
fn generated_times_are_seeded_and_long_tailed() {
    let units: Vec<String> = (0..500).map(|number| format!("t{number}")).collect();
    let make = |seed| generated("unit", &units, Time::minutes(60), 8, seed).unwrap();
    assert_eq!((make(1).text, &*make(1).about), (make(1).text, "500 units, 1h"));
    assert_ne!(make(1).text, make(2).text);
    let source = Source::new("", make(1).text);
    let mut times: Vec<f64> = timing_file::read(&source).unwrap().iter().map(|entry| entry.1).collect();
    times.sort_by(f64::total_cmp);
    assert!(times[450..].iter().sum::<f64>() > 1_200.0, "the slowest tenth takes over a third");
}

#[test]
fn dropped_files_get_distinct_names_and_a_config_that_is_on_time() {
    let report = r#"<testsuite><testcase file="a.js" name="t" time="2"/><testcase file="a.js" name="u" time="3"><failure/></testcase></testsuite>"#;
    let files = [("Unit.json", r#"{"a": 1500}"#), ("123", "a.rb:1"), ("null.xml", report)];
    let suites = read_dropped(files.map(|(path, text)| Source::new(path, text)).into(), vec!["unit".into()]).unwrap();
    let seen: Vec<_> = suites.iter().map(|timings| (&*timings.path, &*timings.about)).collect();
    assert_eq!(seen, [("unit-2", "1 unit, 25m"), ("tests", "1 unit, 1s"), ("null", "1 unit, 5s")]);
    let suites: Vec<Source> = suites.into_iter().map(|timings| Source::new(timings.path, timings.text)).collect();
    let plan = planned(&starter_config(&suites).unwrap(), &suites).1.plan;
    assert_eq!((plan.target, plan.predicted.on_time, plan.suites.len()), (Some(Time::minutes(45)), true, 3));
}

#[test]
fn a_timing_store_gives_timings_for_each_suite() {
    let suite =
        |units: &str| format!(r#"{{"day": "2027-01-02", "runs": 2, "home": "a", "levels": [1, 2], "units": {units}}}"#);
    let (lint, unit) = (suite(r#"{"": [20]}"#), suite(r#"{"a": [1, 3], "b": [4]}"#));
    let store = format!(r#"{{"version": 1, "suites": {{"lint": {lint}, "unit": {unit}}}}}"#);
    let suites = read_dropped(vec![Source::new("ci-planner.timings.json", store)], Vec::new()).unwrap();
    let seen: Vec<_> = suites.iter().map(|timings| (&*timings.path, &*timings.about)).collect();
    assert_eq!(seen, [("lint", "1 unit, 40s"), ("unit", "2 units, 14s")]);
}

#[test]
fn a_file_without_timings_is_named() {
    for text in ["", "{}", "<html/>", "<testsuite/>", "{\"name\": \"app\"}"] {
        let error = read_dropped(vec![Source::new("odd.txt", text)], Vec::new()).unwrap_err();
        assert!(error.to_string().starts_with("odd.txt"), "{text}: {error}");
    }
}

#[test]
fn the_picture_of_256_jobs_is_sound_xml_with_a_row_for_each() {
    let name = r#""</text><script>&\u202e\uffff""#;
    let config = format!("version: 1\nrunners: {{ {name}: ubuntu-latest }}\n{UNIT}");
    let svg = picture(&planned(&config, &[unit_timings(&[7; 256])]).1.plan);
    let (mut reader, mut elements) = (quick_xml::Reader::from_str(&svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            quick_xml::events::Event::Start(element) => elements.push(format!("{:?}", element.name())),
            quick_xml::events::Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(elements.iter().filter(|name| name.contains("title")).count(), 256);
    assert!(!elements.iter().any(|name| name.contains("script")) && !svg.contains(['\u{202e}', '\u{ffff}']));
}

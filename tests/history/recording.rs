//! `record`, and the stored file.

use crate::support::*;
use ci_planner::history::{Estimator, Origin, Store, StoreUpdate, Timings};

fn world() -> World {
    World::new("run: 't {units}', files: '*.t'", "")
}

#[test]
fn a_run_is_known_by_its_content() {
    let mut world = world();
    let [first, second] =
        [1.0, 2.0].map(|seconds| world.report(&[(if seconds < 2.0 { "a.t" } else { "b.t" }, seconds)]));
    world.record_files("a", &[first.clone(), second.clone()], &[], None).unwrap();
    let once = world.store.clone();
    let account = world.record_files("a", &[second.clone(), first, second], &[], None).unwrap();
    assert!(account.contains("recorded already") && world.store == once);
}

#[test]
fn a_report_that_leaves_out_most_of_its_run_draws_a_warning() {
    let account = |start: u32| {
        let case = r#"{"fullName":"t","status":"passed","duration":15000}"#;
        let file =
            format!(r#"{{"name":"/ci/repo/a.t","startTime":198000,"endTime":213000,"assertionResults":[{case}]}}"#);
        let report = text(&format!(r#"{{"startTime":{start},"testResults":[{file}]}}"#));
        world().record_files("a", &[report], &["a.t"], None).unwrap()
    };
    assert!(account(100_000).contains("account for 15s of a run that took 1m 53s"));
    assert!(!account(195_000).contains("account for"));
}

#[test]
fn reports_from_some_jobs_keep_the_others_history() {
    let mut world = world();
    world.record("a", &each(&NAMES, 10.0));
    let before = world.store.clone();
    let report = world.report(&each(&NAMES[..9], 10.0));
    let account = world.record_files("a", &[report], &NAMES, None).unwrap();
    assert!(account.contains("Matched 9 of 9 records"), "{account}");
    assert!(world.estimate(&NAMES).units.iter().all(|unit| unit.origin == Origin::Recorded));
    assert!(before.lines().filter(|line| line.contains("\"k.t\"")).all(|line| world.store.contains(line)));
}

#[test]
fn only_a_run_of_every_file_prunes() {
    let mut world = world();
    world.record("a", &each(&NAMES, 10.0));
    let report = world.report(&each(&NAMES[..3], 10.0));
    world.record_files("a", &[report], &NAMES[..3], None).unwrap();
    assert!(world.store.contains("c.t") && !world.store.contains("d.t"));
}

#[test]
fn a_failed_unit_is_no_sample() {
    let mut world = world();
    let report =
        r#"<testsuite><testcase file="a.t" time="1"><failure/></testcase><testcase file="b.t" time="8"/></testsuite>"#;
    assert!(world.record_files("a", &[text(report)], &[], None).unwrap().contains("Left out 1 unit"));
    assert_eq!(world.estimate(&["a.t", "b.t"]).units[0].origin, Origin::Neighbours);
}

#[test]
fn a_skipped_unit_is_no_sample_and_is_not_pruned() {
    let mut world = world();
    world.record("a", &[("a.t", 30.0), ("b.t", 8.0)]);
    for run in 0..2 {
        let cases = r#"<testcase file="a.t" time="0"><skipped/></testcase><testcase file="b.t" time="8"/>"#;
        let report = text(&format!(r#"<testsuite id="{run}">{cases}</testsuite>"#));
        let account = world.record_files("a", &[report], &["a.t", "b.t"], None).unwrap();
        assert!(account.contains("1 unit whose tests were all skipped"), "{account}");
    }
    assert_eq!(world.times(&["a.t", "b.t"]), [30.0, 8.0]);
}

#[test]
fn one_bad_timing_is_left_out_of_a_recording() {
    let mut world = world();
    let account = world.record_files("a", &[text(r#"{"a.t": null, "b.t": 2}"#)], &[], None).unwrap();
    assert!(account.contains("left out `a.t`") && world.times(&["b.t"]) == [2.0], "{account}");
}

#[test]
fn files_that_match_nothing_are_refused() {
    let error = world().record_files("a", &[fixture("jest-default.xml")], &NAMES, None).unwrap_err().to_string();
    assert!(error.contains("addFileAttribute"), "{error}");
}

#[test]
fn one_wild_run_or_unit_moves_nothing_and_a_lasting_change_is_followed() {
    for changed in [1, 6, 12] {
        let mut world = world();
        let slow = [each(&NAMES[..changed], 30.0), each(&NAMES[changed..], 10.0)].concat();
        for times in [each(&NAMES, 10.0), each(&NAMES, 10.0), each(&NAMES, 10.0), slow.clone()] {
            world.record("a", &times);
            assert_eq!(world.times(&NAMES), [10.0; 12], "{changed}");
        }
        world.record("a", &slow);
        world.times(&NAMES).iter().zip(&slow).for_each(|(&time, unit)| assert_near(time, unit.1, 0.01));
    }
}

#[test]
fn a_few_units_do_not_speak_for_the_rest() {
    let mut world = world();
    world.record("a", &each(&NAMES, 10.0));
    (0..3).for_each(|_| world.record("a", &each(&NAMES[..2], 40.0)));
    assert_eq!(world.times(&NAMES)[1..3], [40.0, 10.0]);
}

#[test]
fn a_runner_with_a_configured_speed_gives_back_what_it_measured() {
    let mut world =
        World::new("run: 't {units}', files: '*.t'", "runners: { a: { price: 1 }, b: { price: 1, speed: 2 } }");
    world.record("b", &each(&NAMES, 5.0));
    assert_eq!([0, 1].map(|class| world.predict(&NAMES, class, 1)), [120.0, 60.0]);
    world.record("a", &each(&NAMES, 15.0));
    assert_near(world.predict(&NAMES, 0, 1), 180.0, 0.001);
    assert_near(world.predict(&NAMES, 1, 1), 60.0, 0.001);
}

#[test]
fn min_change_leaves_the_store_alone_until_something_moves() {
    let mut world = world();
    world.record("a", &each(&NAMES, 10.0));
    let before = world.store.clone();
    for (seconds, is_kept) in [(11.0, true), (12.0, false)] {
        let report = world.report(&each(&NAMES, seconds));
        world.record_files("a", &[report], &[], Some("15%")).unwrap();
        assert_eq!(world.store == before, is_kept);
    }
    assert!(world.record_files("a", &[], &[], Some("15")).unwrap_err().to_string().contains("`15%`"));
}

#[test]
fn the_store_is_the_same_in_any_order_and_after_a_round_trip() {
    let stored = |names: &[&str]| {
        let mut world = World::listed("");
        let entries: Vec<String> = names.iter().map(|name| format!("{name:?}: 1.25")).collect();
        world.record_files("a", &[text(&format!("{{{}}}", entries.join(",")))], &[], None).unwrap();
        assert_eq!(Timings::read(&text(&world.store)).unwrap().write(), world.store);
        world.store.lines().filter(|line| !line.contains("recorded")).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(stored(&["b", "a \"é\" \\", "c"]), stored(&["c", "b", "a \"é\" \\"]));
    assert!(stored(&["b", "a"]).contains("        \"a\": [1.25],\n        \"b\": [1.25]\n"));
}

#[test]
fn a_damaged_or_newer_store_is_never_overwritten() {
    for (store, said) in [
        ("{\"version\": 2}", "Use a newer ci-planner"),
        ("{\"a.t\": 1}", "not a timing store"),
        ("{\n<<<<<<< HEAD", "merge conflict"),
        ("{\"version\": 1,\n\"cpus\": {\"a\": [-2]}}", "file:2:1"),
    ] {
        let error = StoreUpdate::open(&text(store), None).err().unwrap().to_string();
        assert!(error.contains(said), "{error}");
    }
}

#[test]
fn the_fresher_store_leads_and_the_other_fills_its_gaps() {
    let (mut old, mut new) = (world(), world());
    old.today = day("2027-01-01");
    old.record("a", &[("a.t", 1.0), ("b.t", 2.0)]);
    new.record("a", &[("a.t", 5.0)]);
    for sources in [[&old.store, &new.store], [&new.store, &old.store]] {
        let store = Store::read(&sources.map(|store| text(store)));
        let estimator =
            Estimator { store: &store, today: None, margin: Default::default(), classes: &new.settings.classes };
        let estimate = estimator.suite(&new.settings.work[0], "", &units(&["a.t", "b.t"]), &[]);
        assert_eq!([0, 1].map(|unit| estimate.units[unit].time.as_seconds()), [5.0, 2.0]);
    }
}

#[test]
fn a_variant_borrows_from_its_sibling() {
    let mut world = World::new("run: 't {units}', files: '*.t', variants: [a, b]", "");
    world.record("a", &[("a.t", 1.0), ("b.t", 90.0)]);
    world.suite = 1;
    let borrowed = world.estimate(&["a.t", "b.t"]).units[1];
    assert_eq!((borrowed.time.as_seconds(), borrowed.origin), (90.0, Origin::Variant));
}

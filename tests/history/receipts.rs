//! Learning from workflow runs.

use crate::support::*;
use ci_planner::base::measure::Time;
use ci_planner::history::Origin;
use ci_planner::job::receipt::{GroupResult, Outcome, SetupResult};

#[test]
fn a_parallel_wall_time_is_never_divided_by_workers_again() {
    // With reports, without, with a runner that is parallel behind the config's back, and a check.
    for (group, names) in [
        (group(35.0, 4, &each(&NAMES, 10.0)), &NAMES[..]),
        (unreported(35.0, 4, &NAMES), &NAMES),
        (group(35.0, 1, &each(&NAMES, 10.0)), &NAMES),
        (group(35.0, 4, &[]), &[]),
    ] {
        let mut world = World::listed("");
        world.run(&[("a", group.clone())]);
        assert_near(world.predict(names, 0, group.workers), 35.0, 0.001);
    }
}

#[test]
fn start_up_is_told_from_the_time_that_each_unit_hides() {
    // 20 s to start, and 2 s for each unit that its report does not show.
    let ran = |names: &[&'static str]| ("a", group(20.0 + 12.0 * names.len() as f64, 1, &each(names, 10.0)));
    let mut world = World::listed("");
    world.run(&[ran(&NAMES)]);
    world.run(&NAMES.chunks(3).map(ran).collect::<Vec<_>>());
    assert_eq!(world.estimate(&NAMES).paces[0].startup, Time::seconds(20));
    assert_near(world.predict(&NAMES[..3], 0, 1), 56.0, 0.01);
    assert_near(world.predict(&NAMES, 0, 1), 164.0, 0.01);
}

#[test]
fn without_reports_start_up_shows_when_the_split_changes() {
    let ran = |names: &[&str]| ("a", unreported(20.0 + 10.0 * names.len() as f64, 1, names));
    let mut world = World::listed("");
    world.run(&[ran(&NAMES)]);
    world.run(&NAMES.chunks(4).map(ran).collect::<Vec<_>>());
    assert_near(world.predict(&NAMES[..2], 0, 1), 40.0, 0.01);
}

#[test]
fn without_reports_the_slow_unit_is_found_by_the_groups_that_it_was_in() {
    let (mut world, mut draw, mut names) = (World::listed(""), random(1), NAMES);
    for _ in 0..12 {
        (1..names.len()).for_each(|last| names.swap(last, (draw() * (last + 1) as f64) as usize));
        let ran = |names: &[&str]| ("a", unreported(if names.contains(&"a.t") { 120.0 } else { 30.0 }, 1, names));
        world.run(&names.chunks(3).map(ran).collect::<Vec<_>>());
    }
    let times = world.times(&NAMES);
    assert!(times[1..].iter().all(|&time| times[0] > 3.0 * time), "{times:?}");
}

#[test]
fn without_reports_one_wild_job_moves_nothing_and_the_remedy_for_misses_is_named() {
    let mut world = World::listed("");
    for wall in [60.0, 60.0, 600.0] {
        world.run(&[("a", unreported(wall, 1, &NAMES[..3])), ("a", unreported(180.0, 1, &NAMES[3..]))]);
        assert_eq!(world.times(&NAMES), [20.0; 12]);
    }
    assert!(world.estimate(&NAMES).warnings[0].contains("`reports`"));
}

#[test]
fn wall_times_scale_a_timing_file_and_keep_its_proportions() {
    let mut world = World::listed("");
    world.files = vec![text(r#"{"a.t": 1, "b.t": 9}"#)];
    world.run(&[("a", unreported(30.0, 1, &["a.t", "b.t"]))]);
    assert_eq!(world.times(&["a.t", "b.t"]), [3.0, 27.0]);
}

#[test]
fn a_calibration_run_measures_each_class() {
    for reports in [true, false] {
        let ran = |names: &[&'static str], each_takes: f64| {
            let wall = each_takes * names.len() as f64;
            if reports { group(wall, 1, &each(names, each_takes)) } else { unreported(wall, 1, names) }
        };
        let mut world = World::listed("");
        world.run(&[("a", ran(&NAMES, 10.0)), ("a", ran(&NAMES[..2], 10.0)), ("b", ran(&NAMES[..2], 4.0))]);
        assert_near(world.predict(&NAMES, 0, 1), 120.0, 0.001);
        assert_near(world.predict(&NAMES, 1, 1), 48.0, 0.001);
        // Tests that get slower do so on every class.
        (0..2).for_each(|_| world.run(&[("a", ran(&NAMES, 20.0))]));
        assert_near(world.predict(&NAMES, 1, 1), 96.0, 0.001);
    }
}

#[test]
fn a_run_split_over_classes_that_were_never_compared_keeps_their_configured_speeds() {
    let mut world = World::new("run: 't {units}', list: l", "runners: { a: { price: 1 }, b: { price: 1, speed: 2 } }");
    world.run(&[("a", group(60.0, 1, &each(&NAMES[..6], 10.0))), ("b", group(30.0, 1, &each(&NAMES[6..], 5.0)))]);
    assert_eq!((world.times(&NAMES), world.predict(&NAMES[6..], 1, 1)), (vec![10.0; 12], 30.0));
    world.run(&[("a", group(30.0, 1, &each(&NAMES[..3], 10.0))), ("b", group(45.0, 1, &each(&NAMES[3..], 5.0)))]);
    assert_eq!((world.times(&NAMES), world.predict(&NAMES, 1, 1)), (vec![10.0; 12], 60.0));
}

#[test]
fn a_suite_that_was_never_on_a_class_takes_its_speed_from_others() {
    let mut world = World::listed("");
    let other = |wall: f64| GroupResult { suite: "other".into(), ..unreported(wall, 1, &NAMES) };
    world.run(&[("a", other(90.0)), ("b", other(30.0)), ("a", unreported(60.0, 1, &NAMES))]);
    assert_near(world.predict(&NAMES, 1, 1), 20.0, 0.01);
}

#[test]
fn work_that_did_not_pass_is_at_most_a_lower_bound() {
    let stopped = |wall: f64| ("a", GroupResult { outcome: Outcome::CutOff, ..unreported(wall, 1, &NAMES) });
    let mut world = World::listed("");
    world.run(&[stopped(1.0)]);
    assert_eq!(world.predict(&NAMES, 0, 1), World::listed("").predict(&NAMES, 0, 1));
    world.run(&[stopped(1_200.0)]);
    assert_eq!((world.predict(&NAMES, 0, 1), world.estimate(&NAMES).units[0].origin), (1_200.0, Origin::CutOff));
    world.run(&[("a", unreported(120.0, 1, &NAMES))]);
    (0..2).for_each(|_| world.run(&[stopped(3_000.0)]));
    assert_eq!(world.predict(&NAMES, 0, 1), 3_000.0);
    world.run(&[("a", unreported(120.0, 1, &NAMES))]);
    world.run(&[("a", GroupResult { outcome: Outcome::Failed, ..unreported(3_000.0, 1, &NAMES) })]);
    assert_eq!(world.predict(&NAMES, 0, 1), 120.0);
    world.run(&[("a", GroupResult { outcome: Outcome::Failed, timed_out: true, ..unreported(600.0, 1, &NAMES) })]);
    assert_eq!(world.predict(&NAMES, 0, 1), 600.0);
}

#[test]
fn only_a_complete_run_of_the_whole_suite_prunes() {
    let mut world = World::listed("");
    world.run(&[("a", unreported(120.0, 1, &NAMES))]);
    let fewer = unreported(20.0, 1, &NAMES[..2]);
    world.run(&[("a", GroupResult { suite_units: 12, ..fewer.clone() })]);
    let receipts = world.receipts(&[("a", fewer.clone())]);
    world.learn(&receipts, false);
    assert!(world.store.contains("l.t"));
    world.run(&[("a", fewer)]);
    assert!(world.store.contains("b.t") && !world.store.contains("l.t"));
}

#[test]
fn a_run_counts_once_even_when_part_of_it_is_run_again() {
    let mut world = World::listed("");
    let mut receipts = world.receipts(&[("a", group(7.0, 1, &[("a.t", 7.0)])), ("a", group(9.0, 1, &[("b.t", 9.0)]))]);
    receipts[1].groups[0].outcome = Outcome::Failed;
    world.learn(&receipts, false);
    let once = world.store.clone();
    world.learn(&[receipts[1].clone(), receipts[0].clone()], false);
    assert_eq!(world.store, once);
    (receipts[1].attempt, receipts[1].groups[0].outcome) = (2, Outcome::Passed);
    world.learn(&receipts, true);
    assert!(world.store.contains(r#""a.t": [7]"#) && world.store.contains(r#""b.t": [9]"#), "{}", world.store);
}

#[test]
fn a_floor_holds_for_the_very_same_group_until_it_expires() {
    let mut world = World::listed("");
    world.run(&[("a", unreported(50.0, 2, &["a.t", "b.t"]))]);
    let floor = |world: &World, fingerprint, class, workers, units: &[&str]| {
        world.with(|estimator| estimator.floor(&world.settings.work[0], fingerprint, class, workers, units))
    };
    assert_eq!(floor(&world, FINGERPRINT, 0, 2, &["b.t", "a.t"]), Some(Time::seconds(50)));
    for (fingerprint, class, workers, units) in
        [("new", 0, 2, 2), (FINGERPRINT, 1, 2, 2), (FINGERPRINT, 0, 1, 2), (FINGERPRINT, 0, 2, 3)]
    {
        assert_eq!(floor(&world, fingerprint, class, workers, &NAMES[..units]), None);
    }
    (0..4).for_each(|_| world.run(&[("a", unreported(50.0, 2, &NAMES[..3]))]));
    assert_eq!(floor(&world, FINGERPRINT, 0, 2, &NAMES[..2]), None);
    world.today = day("2027-03-01");
    assert_eq!(floor(&world, FINGERPRINT, 0, 2, &NAMES[..3]), None);
}

#[test]
fn the_first_run_of_a_new_command_is_believed() {
    let mut world = World::new("run: t", "");
    (0..3).for_each(|_| world.run(&[("a", group(100.0, 1, &[]))]));
    world.run(&[("a", GroupResult { fingerprint: "faster".into(), ..group(20.0, 1, &[]) })]);
    assert_eq!(world.times(&[]), [20.0]);
}

#[test]
fn own_test_steps_teach_through_their_reports() {
    let mut world = World::listed("");
    world.run(&[("a", GroupResult { invocations: 0, ..group(0.0, 1, &[("a.t", 3.0), ("b.t", 4.0)]) })]);
    assert_eq!(world.times(&["a.t", "b.t"]), [3.0, 4.0]);
}

#[test]
fn set_ups_and_cpus_are_learned_where_the_config_leaves_them_open() {
    let top =
        "runners: { a: { price: 1 }, b: { price: 1, cpus: 2, speed: 2 } }\nsetups: { i: { run: i, estimate: 5s } }";
    let mut world = World::new("run: t, setups: i", top);
    for (seconds, outcome) in
        [(40, Outcome::Passed), (40, Outcome::Passed), (400, Outcome::Passed), (400, Outcome::Failed)]
    {
        let mut receipts = world.receipts(&[("a", group(1.0, 1, &[])), ("b", group(1.0, 1, &[]))]);
        receipts[0].setups =
            vec![SetupResult { name: "i".into(), outcome, seconds: Time::seconds(seconds), ..SetupResult::default() }];
        receipts.iter_mut().for_each(|receipt| receipt.cpus = 8);
        world.learn(&receipts, true);
    }
    let setup = world.with(|estimator| estimator.setup("i", &world.config.file.setups.as_ref().unwrap().0[0].value));
    assert_eq!((setup.times, setup.origin), (vec![Time::seconds(40), Time::seconds(20)], Origin::Recorded));
    let mut classes = world.settings.classes.clone();
    world.with(|estimator| classes.iter_mut().for_each(|class| estimator.store.adjust(class)));
    assert_eq!([classes[0].cpus, classes[1].cpus], [8, 2]);
}

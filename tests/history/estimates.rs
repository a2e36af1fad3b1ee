//! Estimates from timing files and the config.

use crate::support::*;
use ci_planner::base::measure::{Ratio, Time};
use ci_planner::history::{Origin, Unit};
use ci_planner::reports::timing_file;

fn with_file(content: &str) -> World {
    let mut world = World::listed("");
    world.files = vec![text(content)];
    world
}

#[test]
fn every_timing_format_is_read_by_its_content() {
    for content in [
        r#"{"t/a.py::x": 1, "t/a.py::C::y[1]@db": 0.5, "t/b.py::z": 2.0004}"#,
        r#"[["t/a.py::x", 1.5], ["t/b.py::z", 2]]"#,
        "\u{feff}{\r\n \"./t/a.py\": \"1.5\",\r\n \"t\\\\b.py\": 2\r\n}",
        r#"{"a.py::x": 1.5, "b.py::z": 2}"#,
        r#"{"durations": [{"spec": "t/a.py", "duration": 1500}, {"spec": "t/b.py", "duration": 2000}]}"#,
        "Run options: include {focus: true}\n\nt/a.py:9\rRandomized with seed: 12\nt/a.py:1.5\r\nt/b.py:2\n",
    ] {
        assert_eq!(with_file(content).times(&["t/a.py", "t/b.py"]), [1.5, 2.0], "{content}");
    }
}

#[test]
fn an_exact_name_wins_and_no_time_is_zero() {
    let world = with_file(r#"{"./a.t": 5, "a.t": 1, "a.t::x": 7, "b.t::x@db": 0}"#);
    assert_eq!(world.times(&["./a.t", "a.t", "b.t::x"]), [5.0, 1.0, 0.001]);
}

#[test]
fn a_bad_timing_file_is_an_error_with_its_place() {
    for (content, said) in [
        ("{\n\"a\": -1}", "file:2:6: `a` has no duration"),
        ("{\"a\": 1,", "cut short"),
        ("hello", "no timings"),
        ("// mine\n{\n\"a.t\": 1,\n\"b.t\":2\n}", "no timings"),
    ] {
        let error = timing_file::read(&text(content)).unwrap_err().to_string();
        assert!(error.contains(said), "{error}");
    }
}

#[test]
fn a_timing_file_for_other_units_is_pointed_out() {
    let estimate = with_file(r#"{"spec/x_spec.rb": 1}"#).estimate(&["a.t", "b.t"]);
    assert!(estimate.warnings[0].contains("0 of the 2 units") && estimate.units[0].origin == Origin::Guessed);
}

#[test]
fn real_timing_files_are_read_and_summed_to_files() {
    let Some(folder) = shared("timings") else { return };
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let mut world = World::listed("");
        world.files = vec![file(&path)];
        let entries = timing_file::read(&world.files[0]).unwrap();
        let mut names: Vec<String> =
            entries.iter().map(|entry| format!("top/{}", entry.0.split("::").next().unwrap())).collect();
        names.sort();
        names.dedup();
        let estimate = world.estimate(&names.iter().map(String::as_str).collect::<Vec<_>>());
        assert!(names.len() > 10 && estimate.units.iter().all(|unit| unit.origin == Origin::TimingFile), "{path:?}");
        let total: Time = estimate.units.iter().map(|unit| unit.time).sum();
        assert_near(total.as_seconds(), entries.iter().map(|entry| entry.1).sum(), 0.001);
    }
}

#[test]
fn a_new_unit_is_like_its_neighbours_and_a_renamed_one_like_its_past() {
    let world = with_file(
        r#"{"e2e/a.t": 100, "e2e/b.t": 100, "e2e/c.t": 100, "u/a.t": 1, "u/b.t": 1, "u/c.t": 1, "old.t": 7}"#,
    );
    let mut all =
        units(&["e2e/a.t", "e2e/b.t", "e2e/c.t", "e2e/new.t", "moved.t", "u/a.t", "u/b.t", "u/c.t", "u/new.t"]);
    all[4].renamed_from = Some("old.t".into());
    let estimate = world.estimate_units(&all);
    let [slow, moved, fast] = [3, 4, 8].map(|unit| estimate.units[unit]);
    assert!(slow.time > fast.time.times(4) && slow.origin == Origin::Neighbours && slow.risk > estimate.units[0].risk);
    assert_eq!((moved.time, moved.origin), (Time::seconds(7), Origin::Renamed));
}

#[test]
fn an_estimate_is_shared_out_by_size_and_holds_exactly_on_each_runner() {
    let sized = |(name, size): (&str, u64)| Unit { name: name.into(), size: Some(size), renamed_from: None };
    let estimate =
        World::listed("estimate: 100s").estimate_units(&[("a.t", 100), ("b.t", 9_000), ("c.t", 0)].map(sized));
    assert_eq!(estimate.units.iter().map(|unit| unit.time).sum::<Time>(), Time::seconds(100));
    assert!(estimate.units[1].time > estimate.units[0].time.times(3));

    let world = World::listed("estimate: { a: 70s, b: 31s }, startup: 2s");
    assert_eq!([0, 1].map(|class| world.predict(&NAMES, class, 1)), [72.0, 33.0]);
}

#[test]
fn a_suite_speed_comes_before_its_runners() {
    let world = World::new(
        "run: t, estimate: 60s, speed: { b: 4 }",
        "runners: { a: { price: 1, speed: 2 }, b: { price: 1, speed: 2 } }",
    );
    assert_eq!([0, 1].map(|class| world.predict(&[], class, 1)), [30.0, 15.0]);
}

#[test]
fn a_fixed_margin_is_all_the_caution() {
    let estimate = World::new("run: 't {units}', list: l", "margin: 10%").estimate(&NAMES);
    assert_eq!(estimate.margin, Ratio::from_f64(0.1));
    assert!(estimate.units.iter().all(|unit| unit.risk == Time::ZERO && unit.time > Time::ZERO));
}

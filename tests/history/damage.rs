//! Whatever a store or a timing file holds, there is a plan.

use crate::ci::*;
use serde_json::{Value, json};

const CAPS: &str = "runners: { a: { runs-on: ubuntu-latest }, b: { runs-on: ubuntu-slim } }\n\
    target: 10m\nstrict: true\nmax-jobs: 3\nmax-cost: 0.2\neffort: 0.05\nsetups: { i: { run: i } }";

fn with_timing_file(content: &str) -> Ci {
    let mut ci = Ci::with_units("", "", &[1.0, 7.0]);
    ci.timing_file = Some(content.into());
    ci
}

/// The planned seconds of a unit that has a job to itself.
fn alone(ci: &Ci, unit: &str) -> f64 {
    let mut apart = ci.clone();
    apart.config = ci.config.replace("list: l", "list: l, max-units: 1");
    let plan = apart.plan();
    plan.jobs.iter().flat_map(|job| &job.groups).find(|group| group.units == [unit]).unwrap().seconds.as_seconds()
}

#[test]
fn one_bad_timing_is_a_warning_and_the_rest_is_used() {
    for value in ["1700000000.1", "30000", "-3", "null", "\"soon\"", "1e999", "{}"] {
        let ci = with_timing_file(&format!(r#"{{"u00": {value}, "u01": 7}}"#));
        assert!(warnings(&ci.plan()).contains("`u00`"), "{value}");
        assert_eq!(alone(&ci, "u01"), 7.0, "{value}");
    }
}

#[test]
fn a_timing_file_that_cannot_be_read_is_a_warning() {
    for content in ["{\"u00\": 1,", "<html>", "{\"u00\": null}"] {
        let said = warnings(&with_timing_file(content).plan());
        assert!(said.contains("times.json") && said.contains("goes on without it"), "{said}");
    }
}

#[test]
fn a_merge_conflict_is_a_warning_and_its_first_side_is_used() {
    let conflict =
        |ours: &str, theirs: &str| format!("<<<<<<< HEAD\n{ours}\n||||||| base\n=======\n{theirs}\n>>>>>>> main\n");
    let mut ci = with_timing_file(&format!("{{\n{}}}", conflict(r#""u01": 7"#, r#""u01": 9"#)));
    assert!(warnings(&ci.plan()).contains("merge conflict") && alone(&ci, "u01") == 7.0);
    ci.timing_file = None;
    ci = ci.after(1);
    ci.store = ci.store.replace("        \"u01\": [7]\n", &conflict(r#""u01": [8]"#, r#""u01": [9]"#));
    assert!(warnings(&ci.plan()).contains("with the rest of it") && alone(&ci, "u01") == 8.0);
}

#[test]
fn a_store_gives_all_that_can_be_read_of_it() {
    let mut ci = Ci::with_units("", "", &[1.0, 7.0]).after(1);
    let sound = ci.store.clone();
    for (store, said, seconds) in [
        (sound.replace("\"u00\": [1]", "\"u00\": [null]"), "with the rest of it", 7.0),
        (sound.replace("\"runs\": 1,", "\"runs\": 1, \"runs\": 2,"), "with the rest of it", 7.0),
        (sound.replace("\"version\": 1", "\"version\": 2"), "without it. Use a newer ci-planner", 5.0),
        (sound[..sound.len() / 2].to_owned(), "cut short. The plan goes on without it", 5.0),
    ] {
        ci.store = store;
        let warned = warnings(&ci.plan());
        assert!(warned.starts_with("store.json:") && warned.contains(said), "{warned}");
        assert_eq!(alone(&ci, "u01"), seconds, "{warned}");
    }
}

/// The JSON pointer of each value, but of only the last item of a list and the first two of a suite's units or groups.
fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    let most = if at.ends_with("/units") || at.ends_with("/groups") { 2 } else { usize::MAX };
    match value {
        Value::Object(fields) => {
            fields.iter().take(most).for_each(|(key, inner)| pointers(inner, format!("{at}/{key}"), all))
        }
        Value::Array(items) if !items.is_empty() => {
            pointers(&items[items.len() - 1], format!("{at}/{}", items.len() - 1), all);
        }
        _ => {}
    }
    all.push(at);
}

#[test]
fn no_stored_value_stops_a_plan_and_each_wrong_one_heals() {
    for start in [Ci::check(CAPS, "setups: i", 120.0), Ci::with_units(CAPS, "setups: i", &[20.0; 6])] {
        let start = start.after(1);
        let mut sound: Value = serde_json::from_str(&start.store).unwrap();
        let suite = &mut sound["suites"]["s"];
        (suite["startup"], suite["at-least"], suite["misses"]) = (json!(0.001), json!(1), json!([0.1]));
        let (other, unit) =
            (if suite["home"] == "a" { "b" } else { "a" }, if start.seconds.len() > 1 { "u00" } else { "" });
        suite["scales"] = json!({ other: [1] });
        suite["cut-off"] = json!([
            { "seconds": 31, "runner": "a", "workers": 1, "fingerprint": "", "estimate-stamp": "", "units": [unit] }
        ]);
        let mut places = Vec::new();
        pointers(&sound, String::new(), &mut places);
        for place in places {
            for wrong in
                [json!(9e9), json!(30_000), json!(0), json!(-3), json!(1e300), json!(null), json!("2999-01-01")]
            {
                let (mut ci, mut store) = (start.clone(), sound.clone());
                *store.pointer_mut(&place).unwrap() = wrong.clone();
                ci.store = store.to_string();
                (0..4).for_each(|_| assert!(ci.push(), "{place}: {wrong}"));
                let (forecast, setup) = (ci.forecast(), ci.plan().jobs[0].setups[0].seconds.as_seconds());
                assert!((forecast - 120.0).abs() < 12.0 && setup == 20.0, "{place}: {wrong}: {forecast}\n{}", ci.store);
            }
        }
    }
}

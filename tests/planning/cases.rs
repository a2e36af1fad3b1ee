//! Failures that users of similar tools have reported.

use crate::assert_says;
use crate::support::*;
use ci_planner::base::measure::Money;
use ci_planner::plan::{Found, Printed};

fn one_suite(top: &str, keys: &str) -> String {
    format!("{EXACT}{top}\nrunners: {{ r: {{ {BARE} }} }}\nsuites: {{ s: {{ {LISTED}, {keys} }} }}")
}

fn listing(stdout: &str, code: i32) -> Found {
    Found { suite: "s".into(), listed: Some(Printed { code, stdout: stdout.into() }), ..Found::default() }
}

fn checks(count: usize, estimate: &str, top: &str) -> String {
    let suites: String = (0..count).map(|index| format!("  c{index}: {{ run: x, estimate: {estimate} }}\n")).collect();
    format!("{EXACT}{top}\nrunners: {{ r: {{ {BARE} }} }}\nsuites:\n{suites}")
}

#[test]
fn beats_longest_first() {
    let plan = plan(&one_suite("objective: fastest\nmax-jobs: 2", ""), &[units("s", &[3.0, 3.0, 2.0, 2.0, 2.0])]);
    assert_eq!(seconds(&plan), [6.0, 6.0]);
}

#[test]
fn spare_room_makes_no_empty_job() {
    let config = one_suite("objective: fastest\nmax-jobs: 4", "");
    assert_eq!(seconds(&plan(&config, &[units("s", &[100.0, 100.0])])), [100.0, 100.0]);
    let lopsided = plan(&config, &[units("s", &[1.0, 1.0, 1.0, 1.0, 100.0])]);
    assert_eq!(seconds(&lopsided), [100.0, 4.0]);
}

#[test]
fn ordered_tests_stay_together_and_in_order() {
    let ids = [
        ("t.py::A::z_create", 50.0),
        ("t.py::B::x", 60.0),
        ("t.py::A::m_update[a::b]", 50.0),
        ("t.py::A::a_delete", 50.0),
    ];
    let ordered = ["t.py::A::z_create", "t.py::A::m_update[a::b]", "t.py::A::a_delete"];
    let by_class = plan(&one_suite("objective: fastest", "together: class, workers: 4"), &[named_units("s", &ids)]);
    let group = by_class.jobs.iter().map(|job| &job.groups[0]).find(|group| !group.together.is_empty()).unwrap();
    assert_eq!(group.units[..3], ordered);
    assert_eq!((group.together.as_slice(), group.seconds.as_seconds()), ([(0, 3)].as_slice(), 150.0));

    let by_list = plan(&one_suite("target: 100s", "together: [['*a_delete', '*z_create']]"), &[named_units("s", &ids)]);
    assert!(by_list.jobs.iter().any(|job| job.groups[0].units == ["t.py::A::a_delete", "t.py::A::z_create"]));
}

#[test]
fn six_short_checks_are_one_billed_minute() {
    let plan = plan(&checks(6, "10s", ""), &[]);
    assert_eq!((plan.jobs.len(), plan.predicted.cost), (1, Money::from_dollars(0.01)));
}

#[test]
fn three_hundred_checks_fit_a_matrix() {
    let plan = plan(&checks(300, "50s", "target: 60s"), &[]);
    assert!(plan.jobs.len() <= 256);
    assert_eq!(plan.jobs.iter().map(|job| job.groups.len()).sum::<usize>(), 300);
    assert!(!plan.predicted.on_time);
}

#[test]
fn finding_nothing_is_an_error_that_names_it() {
    let files = "version: 1\nsuites:\n  s: { files: 'src/*.tset.ts', run: 't {units}' }";
    assert_says!(refusal(files, &[]), "ci-planner.yml:3:15", "no file matches `src/*.tset.ts`", "suite `s`");
    assert_says!(
        refusal(&one_suite("", ""), &[listing("a\n", 2)]),
        "`list` command of suite `s` failed with exit code 2"
    );
    assert_says!(refusal(&one_suite("", ""), &[listing("\n \n", 0)]), "printed no units");
}

#[test]
fn an_exit_code_can_mean_no_tests() {
    let plan = plan(&one_suite("", "empty-exit-code: 5"), &[listing("no tests ran", 5)]);
    assert!(plan.jobs.is_empty() && plan.predicted.on_time);
    assert_says!(plan.skipped[0].reason, "found no tests");
}

#[test]
fn a_list_keeps_its_names_as_they_are_and_runs_each_once() {
    let plan = plan(&one_suite("", ""), &[listing("\u{feff}./a\r\n\r\na\r\nA \r\na", 0)]);
    assert_eq!(plan.jobs[0].groups[0].units, ["./a", "A ", "a"]);
}

#[test]
fn a_missing_timing_file_leaves_a_plan_that_says_what_it_guessed() {
    let plan = plan(&one_suite("", "timings: gone.json"), &[listing("a\nb\n", 0)]);
    assert_eq!(plan.predicted.measured, 0.0);
    assert!(seconds(&plan)[0] > 0.0);
    assert_says!(notes(&plan), "`gone.json` of suite `s` does not exist", "Guessed", "2 units of `s`");
}

#[test]
fn the_model_is_as_documented() {
    let config = format!(
        "{EXACT}runners: {{ r: {{ price: 0.06, setup: 10s, wait: 7s, speed: 2 }} }}\n\
         setups: {{ a: {{ run: x, estimate: 20s }}, b: {{ run: x, estimate: {{ r: 3s }} }} }}\nmax-jobs: 1\n\
         suites: {{ s: {{ {LISTED}, workers: 2, setups: [b, a] }}, c: {{ run: x, estimate: 4s, setups: a }} }}"
    );
    let plan = plan(&config.replace("overhead: 0s", "overhead: 30s"), &[units("s", &[100.0; 3])]);
    assert_eq!(seconds(&plan), [10.0 + 3.0 + 10.0 + 100.0 + 2.0]);
    assert_eq!((plan.predicted.wall.as_seconds(), plan.predicted.cost.as_dollars()), (162.0, 0.18));
    assert_eq!(plan.jobs[0].setups.iter().map(|setup| setup.name.as_str()).collect::<Vec<_>>(), ["b", "a"]);
}

#[test]
fn an_advisory_suite_that_cannot_list_its_units_blocks_nothing() {
    assert_says!(
        notes(&plan(&one_suite("", "advisory: true"), &[listing("", 2)])),
        "advisory suite is left out",
        "exit code 2"
    );
}

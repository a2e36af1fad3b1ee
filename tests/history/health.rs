//! What the store remembers of flaky, slow and quarantined tests.

use ci_planner::base::diagnostic::Source;
use ci_planner::base::measure::Time;
use ci_planner::base::text::Terminal;
use ci_planner::history::{Store, Timings, health_page, ready_to_leave};
use ci_planner::job::incident::{Fate, Incident, Watched};
use ci_planner::job::manifest::Rates;
use ci_planner::job::receipt::{GroupResult, Outcome, Receipt, UnitResult};

/// One run, in which the unit `b` takes so long.
fn learn(timings: &mut Timings, run: u32, seconds: u64, is_flaky: bool) {
    let unit = |name: &str, seconds| UnitResult {
        name: name.into(),
        seconds: Some(Time::seconds(seconds)),
        ..UnitResult::default()
    };
    let flake = Incident {
        fate: Fate::Flaky,
        unit: "a".into(),
        test: "t".into(),
        wasted: Time::seconds(60),
        ..Incident::default()
    };
    let group = GroupResult {
        suite: "unit".into(),
        outcome: Outcome::Passed,
        workers: 1,
        suite_units: 3,
        units: vec![unit("a", 10), unit("b", seconds), unit("c", 10)],
        incidents: is_flaky.then_some(flake).into_iter().collect(),
        quarantine: vec![Watched { entry: "a::t".into(), passed: 1, failed: is_flaky.into(), skipped: 0 }],
        ..GroupResult::default()
    };
    timings.learn_receipts(&[Receipt { plan: run.to_string(), groups: vec![group], ..Receipt::default() }], true);
}

/// As it is after the store was written and read again.
fn shown(timings: &Timings) -> (String, bool) {
    let store = Store::read(&[Source::new("store", timings.write())]);
    let rates = Rates { runs_a_day: 100, suites: vec![("unit".into(), 0.006, 1)] };
    let page = health_page(&store, &rates).terminal(Terminal::default());
    (page.split_whitespace().collect::<Vec<_>>().join(" "), !ready_to_leave(&store, &rates).is_empty())
}

#[test]
fn flakes_and_slowdowns_are_priced_and_in_time_forgotten() {
    let mut timings = Timings::read(&Source::new("", "")).unwrap();
    (0..10).for_each(|run| learn(&mut timings, run, if run < 6 { 20 } else { 50 }, run == 4));
    let (page, may_leave) = shown(&timings);
    assert!(page.contains("a::t unit 1 of 10 (10%) 1970-01-01 $1.80"), "{page}");
    assert!(page.contains("b unit 50s $15.00") && page.contains("b unit 20s to 50s 1970-01-01 $9.00"), "{page}");
    assert!(!may_leave);

    (10..35).for_each(|run| learn(&mut timings, run, 20, false));
    let (page, may_leave) = shown(&timings);
    assert!(may_leave && page.contains("1 of 35") && !page.contains("Got slower"), "{page}");
    (35..204).for_each(|run| learn(&mut timings, run, 20, false));
    assert!(shown(&timings).0.contains("Flakiest"));
    learn(&mut timings, 204, 20, false);
    assert!(!shown(&timings).0.contains("Flakiest"));
}

//! Nothing that was learnt stops a plan or kills a healthy job twice, and every wrong estimate heals.

use crate::ci::*;
use crate::support::*;
use ci_planner::base::diagnostic::ErrorKind;
use ci_planner::render::matrix::{Delivery, assignment};

const INSTALL: &str = "setups: { i: { run: install, estimate: 10s } }";

#[track_caller]
fn assert_warns(ci: &Ci, parts: &[&str]) {
    let said = warnings(&ci.plan());
    assert!(parts.iter().all(|part| said.contains(part)), "{said}");
}

#[test]
fn a_hung_first_run_stops_no_plan_and_one_pass_undoes_it() {
    let mut ci = Ci::check("", "", HANGS);
    assert!(!ci.push());
    assert_warns(&ci, &["limit of `ubuntu-latest` (6h)", "the check `s`: 6h, by a run that was cut off"]);
    ci.seconds = vec![60.0];
    let ci = ci.after(1);
    assert_eq!((ci.forecast(), warnings(&ci.plan())), (60.0, String::new()));
}

#[test]
fn a_hang_raises_only_its_own_group_until_that_passes_or_is_skipped() {
    for cure in [60.0, SKIPPED] {
        let mut ci = Ci::with_units("target: 8m", "", &[60.0; 20]).after(3);
        let hung = ci.plan().jobs.into_iter().find(|job| job.groups[0].units.contains(&"u00".into())).unwrap();
        ci.seconds[0] = HANGS;
        assert!(!ci.push());
        let others = 60.0 * (20 - hung.groups[0].units.len()) as f64;
        assert_near(ci.forecast(), others + f64::from(hung.timeout_minutes) * 60.0, 0.01);
        assert!(!ci.push());
        ci.seconds[0] = cure;
        assert_near(ci.after(1).forecast(), 1_200.0, 0.01);
    }
}

#[test]
fn a_cold_cache_survives_the_first_time() {
    let mut ci = Ci::check(INSTALL, "setups: i", 20.0).after(6);
    assert!((60..70).contains(&ci.timeout()));
    (ci.seconds, ci.setup_seconds) = (vec![900.0], 2_400.0);
    assert!(ci.push());
    assert_eq!(ci.forecast(), 20.0);
}

#[test]
fn one_cut_off_is_enough_with_or_without_its_receipt() {
    for (leaves_receipt, in_setup) in [(true, false), (false, false), (true, true), (false, true)] {
        let mut ci = Ci::check(INSTALL, "setups: i", 20.0).after(6);
        ci.killed_jobs_leave_receipts = leaves_receipt;
        *(if in_setup { &mut ci.setup_seconds } else { &mut ci.seconds[0] }) = 5.0 * 3_600.0;
        assert_eq!([(); 4].map(|()| ci.push()), [false, true, true, true]);
    }
}

#[test]
fn work_that_outgrows_a_short_lived_runner_leaves_it() {
    for leaves_receipt in [true, false] {
        let mut ci = Ci::check("runners: [ubuntu-slim, ubuntu-latest]", "estimate: 20s", 20.0).after(3);
        assert_eq!(ci.plan().jobs[0].runner, "ubuntu-slim");
        (ci.killed_jobs_leave_receipts, ci.seconds) = (leaves_receipt, vec![1_200.0]);
        assert_eq!([(); 5].map(|()| ci.push()), [false, true, true, true, true], "{}", ci.store);
    }
}

#[test]
fn work_that_outgrows_any_one_job_is_split_after_one_cut_off() {
    let mut ci = Ci::with_units("target: 30m", "", &[1.0; 60]).after(4);
    ci.seconds = vec![600.0; 60];
    assert_eq!([(); 2].map(|()| ci.push()), [false, true]);
    assert_near(ci.forecast(), 36_000.0, 0.01);
}

#[test]
fn a_run_that_cannot_teach_is_never_cut_short() {
    let mut ci = Ci::check("", "", 20.0).after(6);
    (ci.on_pull_request, ci.seconds) = (true, vec![5.0 * 3_600.0]);
    assert!(ci.push());
}

#[test]
fn a_cancelled_run_changes_no_estimate() {
    let uneven: Vec<f64> = (0..20).map(|unit| if unit == 0 { 400.0 } else { 10.0 }).collect();
    for (pushes, cancelled_after) in [(0, 5.0), (0, 80.0), (3, 5.0), (3, 80.0)] {
        let mut ci = Ci::with_units("target: 9m", "estimate: 590s", &uneven).after(pushes);
        let before = ci.forecast();
        ci.cancelled_after = Some(cancelled_after);
        (0..3).for_each(|_| assert!(!ci.push()));
        assert_eq!(ci.forecast(), before);
    }
}

#[test]
fn skipped_tests_teach_nothing_until_the_skip_lasts() {
    let mut ci = Ci::with_units("", "", &[SKIPPED; 60]).after(2);
    assert_eq!(ci.forecast(), Ci::with_units("", "", &[SKIPPED; 60]).forecast());
    ci.seconds = vec![30.0; 60];
    ci = ci.after(2);
    ci.seconds[..50].fill(SKIPPED);
    ci = ci.after(4);
    assert_near(ci.forecast(), 1_800.0, 0.01);
    ci = ci.after(1);
    assert_near(ci.forecast(), 300.0, 0.01);
    ci.seconds = vec![30.0; 60];
    assert_near(ci.after(1).forecast(), 1_800.0, 0.01);
}

#[test]
fn a_changed_estimate_or_command_counts_at_once() {
    for start in [Ci::check("", "estimate: 10m", 1_200.0), Ci::with_units("", "estimate: 10m", &[200.0; 6])] {
        for (from, to, planned) in [("10m", "1m", 60.0), ("old", "new", 600.0)] {
            let mut ci = start.clone().after(4);
            ci.config = ci.config.replace(from, to);
            assert_near(ci.forecast(), planned, 0.001);
            assert_eq!((ci.timeout(), &*ci.plan().suites[0].origin), (360, "the config's `estimate`"));
            ci.seconds.iter_mut().for_each(|seconds| *seconds /= 4.0);
            assert_near(ci.after(1).forecast(), 300.0, 0.001);
        }
    }
}

#[test]
fn a_changed_command_ends_what_a_hang_taught() {
    let mut ci = Ci::check("", "", HANGS);
    ci.push();
    ci.config = ci.config.replace("old", "new");
    assert_eq!(ci.forecast(), 60.0);
}

#[test]
fn a_changed_set_up_counts_at_once() {
    let planned = |ci: &Ci| ci.plan().jobs[0].setups[0].seconds.as_seconds();
    for (from, to, seconds) in [("10s", "5m", 300.0), ("install", "build", 10.0), ("install, estimate: 10s", "b", 20.0)]
    {
        let mut ci = Ci::check(INSTALL, "setups: i", 20.0).after(4);
        (ci.config, ci.setup_seconds) = (ci.config.replace(from, to), 700.0);
        assert_eq!((planned(&ci), ci.timeout()), (seconds, 360));
        assert_eq!(planned(&ci.after(1)), 700.0);
    }
}

#[test]
fn a_job_is_told_the_plans_stamps() {
    let planned = Ci::check(INSTALL, "setups: i", 20.0).try_planned().unwrap();
    let (plan, delivery) = (&planned.plan, Delivery::new(&planned, "", ""));
    let told = assignment(&delivery, &plan.jobs[0], true).unwrap();
    let stamps = [&told.setup_stamps[0], &told.groups[0].estimate_stamp];
    assert_eq!(stamps, [&plan.setups[0].stamp, &plan.suites[0].estimate_stamp]);
    assert!(stamps.iter().all(|stamp| !stamp.is_empty()));
}

#[test]
fn learnt_times_pass_a_cap_with_a_warning_and_an_honest_forecast() {
    for (cap, said) in [
        ("max-job-time: 4m", "`max-job-time` (4m)"),
        ("max-job-time: 12m\nmax-jobs: 2", "all of `max-jobs` (2 jobs)"),
        ("runners: [ubuntu-slim]\nmax-jobs: 2", "the limit of `ubuntu-slim` (15m)"),
        ("max-cost: 0.05", "`max-cost` ($0.05)"),
        ("target: 5m\nstrict: true", "strict target of 5m"),
    ] {
        let mut ci = Ci::with_units("", "estimate: 1m", &[300.0; 8]).after(3);
        ci.config += &format!("\n{cap}");
        assert_warns(&ci, &[said, "of suite `s`: 5m, by recorded runs"]);
        assert_near(ci.forecast(), 2_400.0, 0.001);
        if cap.contains("max-jobs") {
            assert_eq!(ci.plan().jobs.iter().map(|job| job.groups[0].units.len()).collect::<Vec<_>>(), [4, 4]);
        }
        // The same figure in the config is an error, with or without history.
        ci.config = ci.config.replace("estimate: 1m", "estimate: 40m");
        assert_eq!(ci.try_plan().unwrap_err().kind, ErrorKind::NoPlan, "{cap}");
        ci.store.clear();
        assert_eq!(ci.try_plan().unwrap_err().kind, ErrorKind::NoPlan, "{cap}");
    }
}

#[test]
fn a_guess_refuses_no_plan_when_the_store_is_lost() {
    let mut ci = Ci::with_units("max-cost: 0.02", "", &[0.1; 90]);
    assert_warns(&ci, &["`max-cost` ($0.02)", "by a guess"]);
    ci = ci.after(1);
    assert_eq!(warnings(&ci.plan()), "");
}

#[test]
fn a_learnt_cpu_count_strands_no_suite() {
    let runners = "runners: { a: { runs-on: ubuntu-latest }, b: { price: 1, cpus: 2, max-jobs: 0 } }";
    let mut ci = Ci::check(runners, "requires: { cpus: 2 }", 20.0);
    ci.store = r#"{"version": 1, "cpus": {"a": [1]}}"#.into();
    assert_warns(&ci, &["set aside"]);
}

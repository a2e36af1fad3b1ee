//! One example for each rule.

use crate::build::*;
use crate::check::solved;
use ci_planner::base::measure::{Money, Ratio, Time};
use ci_planner::solve::*;

/// Each job's seconds, and the cost in cents.
fn summary(problem: &Problem) -> (Vec<u64>, u64) {
    let (_, plan) = solved(problem);
    (plan.jobs.iter().map(|job| job.length.expected.0 / 1_000).collect(), plan.cost.0 / CENT.0)
}

fn classes_used(problem: &Problem) -> Vec<usize> {
    solved(problem).0.iter().map(|job| job.class).collect()
}

fn fastest(problem: Problem) -> Problem {
    Problem { objective: Objective::Fastest, ..problem }
}

fn with_rows(jobs: u32, mut problem: Problem) -> Problem {
    problem.row_caps[0].jobs = jobs;
    problem
}

fn in_own_environments(seconds: &[u64]) -> Vec<Suite> {
    seconds.iter().zip(0..).map(|(&time, environment)| Suite { environment, ..suite(&[time]) }).collect()
}

#[test]
fn no_work_needs_no_jobs() {
    assert_eq!(
        solve(&problem(Some(60), vec![class(1, 0)], vec![])),
        Ok(Solution { jobs: vec![], bound: Bound::Cost(Money::ZERO) })
    );
}

#[test]
fn short_checks_share_a_billed_minute() {
    assert_eq!(summary(&problem(Some(600), vec![class(1, 0)], vec![suite(&[10]); 6])), (vec![60], 1));
}

#[test]
fn jobs_are_balanced_where_longest_first_is_not() {
    let work = || with_rows(2, problem(Some(900), vec![class(1, 0)], vec![suite(&[180, 180, 120, 120, 120])]));
    assert_eq!(summary(&work()), (vec![360, 360], 12));
    assert_eq!(summary(&fastest(work())), (vec![360, 360], 12));
}

#[test]
fn each_further_free_job_must_save_ten_seconds() {
    // The sixth job cuts 72 s to 60 s. A seventh would cut that to 52 s.
    assert_eq!(JOB_MUST_SAVE, Time::seconds(10));
    assert_eq!(summary(&problem(Some(900), vec![class(0, 30)], vec![suite(&[1; 360])])), (vec![90; 6], 0));
}

#[test]
fn a_minute_of_waiting_can_be_worth_more_jobs() {
    let mut problem = problem(Some(3_600), vec![class(1, 60)], vec![suite(&[60; 16])]);
    assert_eq!(summary(&problem), (vec![1_020], 17));
    problem.minute_worth = CENT;
    assert_eq!(summary(&problem), (vec![300; 4], 20));
}

#[test]
fn cheapest_with_no_target_pays_for_one_set_up() {
    assert_eq!(summary(&problem(None, vec![class(1, 60)], vec![suite(&[600; 9])])), (vec![5_460], 91));
}

#[test]
fn fastest_takes_no_job_that_does_not_shorten_the_run() {
    let mut problem = fastest(problem(None, vec![class(1, 60)], vec![suite(&[240, 120, 120, 60, 60, 60, 60])]));
    assert_eq!(summary(&problem), (vec![300; 3], 15));
    problem.max_cost = Some(CENT.times(14));
    assert_eq!(summary(&problem), (vec![420; 2], 14));
}

#[test]
fn a_group_is_judged_by_its_last_worker() {
    let tests = Suite { fits: vec![fit(2, 1)], ..suite(&[100; 3]) };
    assert_eq!(summary(&problem(Some(180), vec![class(1, 20)], vec![tests])), (vec![120, 120], 4));
}

#[test]
fn a_capped_free_class_is_filled_before_a_paid_one() {
    let mut problem = problem(Some(300), vec![class(0, 0), class(1, 0)], vec![suite(&[60; 12])]);
    problem.row_caps.push(cap(&[0], 2));
    assert_eq!(summary(&problem), (vec![300, 300, 120], 2));
    problem.row_caps[1].jobs = 0;
    assert!(classes_used(&problem).iter().all(|&class| class == 1));
}

#[test]
fn the_target_is_met_on_cautious_times_and_the_bill_is_on_expected_ones() {
    let mut problem = problem(Some(300), vec![class(1, 60)], vec![suite(&[60; 4])]);
    assert_eq!(summary(&problem), (vec![300], 5));
    problem.suites[0].margin = Ratio::new(1, 10);
    assert_eq!(summary(&problem), (vec![180, 180], 6));
    problem.suites[0].margin = Ratio::ZERO;
    problem.suites[0].items[0].risk = Time::seconds(120);
    assert_eq!(summary(&problem), (vec![240, 120], 6));
}

#[test]
fn a_limit_on_units_mixes_long_and_short_items() {
    let times: Vec<u64> = (0..200).map(|item| if item < 20 { 200 } else { 2 }).collect();
    let tests = Suite { max_units: Some(20), ..suite(&times) };
    assert_eq!(summary(&problem(Some(480), vec![class(1, 40)], vec![tests])), (vec![476; 10], 80));
}

#[test]
fn no_job_is_planned_that_would_queue_past_the_target() {
    let mut problem = problem(Some(600), vec![class(0, 30), class(1, 30)], vec![suite(&[57; 210])]);
    problem.concurrency.push(cap(&[0], 20));
    let (jobs, plan) = solved(&problem);
    assert_eq!((jobs.len(), plan.cost, plan.wall.cautious), (21, CENT.times(10), Time::seconds(600)));
}

#[test]
fn jobs_queue_where_that_is_cheaper_and_on_time() {
    let mut problem = problem(Some(600), vec![class(0, 0), class(1, 0)], in_own_environments(&[280; 30]));
    problem.concurrency.push(cap(&[0], 20));
    let (_, plan) = solved(&problem);
    assert_eq!((plan.cost, plan.wall.cautious), (Money::ZERO, Time::seconds(560)));
}

#[test]
fn lanes_share_the_target_where_it_costs_least() {
    let build = Suite { fits: vec![fit(1, 1), fit(1, 2)], ..suite(&[480]) };
    let tests = Suite { lane: 1, fits: vec![fit(1, 1), None], ..suite(&[60; 30]) };
    let mut problem = problem(Some(660), vec![class(1, 60), class(3, 60)], vec![build, tests]);
    problem.lanes.push(Lane { needs: vec![0] });
    // A slow build for 9 cents would leave 30 jobs of two minutes. A fast one for 15 leaves 6 of six.
    assert_eq!(summary(&problem), (vec![360, 360, 360, 360, 360, 360, 300], 51));
}

#[test]
fn a_class_with_replays_is_used_only_if_they_fit_the_target() {
    let spot = Class { replay: Some(Replay { delay: Time::ZERO, class: 0 }), ..class(1, 0) };
    let suites =
        || vec![Suite { fits: vec![None, fit(1, 1)], ..suite(&[720]) }, Suite { environment: 1, ..suite(&[396]) }];
    assert_eq!(classes_used(&problem(Some(900), vec![spot.clone(), class(4, 0)], suites())), [1, 1]);
    assert_eq!(classes_used(&problem(Some(1_512), vec![spot.clone(), class(4, 0)], suites())), [1, 0]);
    let mut nowhere_else = problem(Some(900), vec![spot, class(4, 0)], suites());
    nowhere_else.suites[0].fits.reverse();
    assert_eq!(classes_used(&nowhere_else), [0, 1]);
}

#[test]
fn a_missed_target_gives_the_soonest_plan_at_twice_the_least_cost() {
    let mut problem = problem(Some(60), vec![class(1, 240)], vec![suite(&[60; 12])]);
    assert_eq!(summary(&problem), (vec![420; 4], 28));
    problem.max_cost = Some(CENT.times(40));
    assert_eq!(summary(&problem), (vec![360; 6], 36));
}

#[test]
fn an_item_past_the_target_sits_alone_where_it_ends_soonest() {
    let tests = Suite { fits: vec![fit(1, 1), fit(1, 2)], ..suite(&[1_200, 120, 120, 120, 120]) };
    let problem = problem(Some(300), vec![class(1, 60), class(3, 60)], vec![tests]);
    assert_eq!(summary(&problem), (vec![660, 300, 300], 43));
    assert_eq!(classes_used(&problem), [1, 0, 0]);
}

#[test]
fn caps_that_nothing_can_meet_say_what_would_fit() {
    let apart = || problem(Some(600), vec![class(1, 0)], in_own_environments(&[60; 3]));
    assert_eq!(solve(&with_rows(2, apart())), Err(Infeasible::TooFewJobs { cap: 0, needed: 3 }));
    assert_eq!(solve(&with_rows(0, apart())), Err(Infeasible::NoClass { suite: 0 }));
    assert_eq!(
        solve(&Problem { max_cost: Some(CENT), ..apart() }),
        Err(Infeasible::TooLittleMoney { cheapest: CENT.times(3) })
    );
    let slim = Class { max_job_time: Some(Time::minutes(15)), ..class(1, 30) };
    let too_long = Infeasible::ItemTooLong { suite: 0, item: 1, shortest: Time::seconds(930) };
    assert_eq!(solve(&problem(None, vec![slim], vec![suite(&[60, 900])])), Err(too_long));
}

#[test]
fn more_checks_than_rows_share_jobs() {
    let mut problem = fastest(problem(None, vec![class(1, 5)], vec![suite(&[1]); 300]));
    problem.search.effort = Ratio::ZERO;
    assert_eq!(summary(&problem), (vec![7; 150], 150));
}

#[test]
fn very_many_items_are_packed_at_the_bound() {
    let mut tests = Suite { fits: vec![fit(4, 1)], ..suite(&[]) };
    tests.items.extend((0..100_000).map(|item| Item {
        time: Time(1 + item * 7_919 % 1_000),
        risk: Time::ZERO,
        units: 1,
    }));
    let problem = problem(Some(600), vec![class(1, 60)], vec![tests]);
    assert_eq!(solve(&problem).unwrap().bound, Bound::Cost(solved(&problem).1.cost));
}

#[test]
fn the_bound_counts_whole_jobs_and_billing_steps() {
    // A class that is billed by the second, though too dear to use, must not undo the rounding to minutes.
    let by_the_second = Class { billing: Time::SECOND, ..class(6, 30) };
    let problem = problem(Some(600), vec![class(1, 30), by_the_second], vec![suite(&[5; 130])]);
    assert_eq!(solved(&problem).1.cost, CENT.times(12));
    assert_eq!(solve(&problem).unwrap().bound, Bound::Cost(CENT.times(12)));
}

#[test]
fn the_bound_sees_work_that_set_ups_push_off_the_free_runners() {
    // Each suite needs its set-up in two jobs, so the three free ones have room for 1,400 s of the 1,440 s.
    let needing = |setup| Suite { setups: vec![setup], ..suite(&[5; 144]) };
    let mut problem = problem(Some(600), vec![class(0, 0), class(1, 0)], vec![needing(0), needing(1)]);
    problem.setups = vec![Setup { time: vec![Time::seconds(100); 2], margin: Ratio::ZERO }; 2];
    problem.row_caps.push(cap(&[0], 3));
    assert_eq!(solved(&problem).1.cost, CENT.times(3));
    assert_eq!(solve(&problem).unwrap().bound, Bound::Cost(CENT.times(3)));
}

#[test]
fn absurd_sizes_do_not_overflow() {
    let dear = Class { price: Money(u64::MAX), billing: Time::ZERO, ..class(0, 0) };
    for target in [None, Some(0), Some(u64::MAX / 1_000)] {
        for times in [[1, 2], [1 << 30, 1 << 34]] {
            let problem = problem(target, vec![dear.clone(), class(1, 0)], vec![suite(&times)]);
            assert!(classes_used(&problem).iter().all(|&class| class == 1));
        }
    }
}

#[test]
fn each_broken_rule_is_named() {
    use rules::BrokenRule::*;
    let tests = Suite { max_units: Some(2), fits: vec![fit(1, 1), None], apart_from: vec![1], ..suite(&[10, 10, 95]) };
    let others = [Suite { apart_from: vec![0], ..suite(&[10]) }, Suite { environment: 1, ..suite(&[10]) }];
    let slim = Class { max_job_time: Some(Time::seconds(120)), ..class(1, 0) };
    let mut problem = with_rows(4, problem(None, vec![slim, class(1, 0)], [vec![tests], others.to_vec()].concat()));
    let job = |class, groups: &[(usize, &[u32])]| PackedJob {
        class,
        groups: groups.iter().map(|&(suite, items)| PackedGroup { suite, items: items.to_vec() }).collect(),
    };
    let plan = [job(0, &[(0, &[0, 1])]), job(0, &[(0, &[2])]), job(0, &[(1, &[0])]), job(1, &[(2, &[0])])];
    assert_eq!(rules::broken_by_plan(&problem, &plan), None);
    assert_eq!(rules::broken_by_plan(&problem, &plan[1..]), Some(NotExactlyOnce));
    for (job, broken) in [
        (job(0, &[(0, &[1, 0])]), Malformed),
        (job(1, &[(0, &[0])]), ClassNotAllowed),
        (job(0, &[(0, &[0, 2]), (1, &[0]), (2, &[0])]), JobTooLong),
        (job(0, &[(0, &[0, 1, 2])]), TooManyUnits),
        (job(0, &[(0, &[0]), (1, &[0])]), SuitesMayNotShare),
        (job(0, &[(1, &[0]), (2, &[0])]), SuitesMayNotShare),
    ] {
        assert_eq!(rules::broken_by_job(&problem, &job), Some(broken), "{job:?}");
    }
    problem.row_caps[0].jobs = 3;
    assert_eq!(rules::broken_by_plan(&problem, &plan), Some(TooManyJobs));
}

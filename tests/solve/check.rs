//! Judges plans with the reference model alone, and finds every plan of a small problem.

use ci_planner::solve::model::{Evaluation, evaluate, job_length};
use ci_planner::solve::*;
use std::cmp::Reverse;

/// `SOLVE_CASES=20 cargo test --release --test solve` checks twenty times as many.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("SOLVE_CASES").map_or(1, |times| times.parse().unwrap())
}

/// The first broken rule, the target and `max_cost` aside. It is written apart from `solve::rules`, to check them.
pub fn fault(problem: &Problem, jobs: &[PackedJob]) -> Option<&'static str> {
    let mut runs: Vec<Vec<u32>> = problem.suites.iter().map(|suite| vec![0; suite.items.len()]).collect();
    for job in jobs {
        let Some(length) = job_length(problem, &job.groups, job.class) else { return Some("a class not allowed") };
        if problem.classes[job.class].max_job_time.is_some_and(|most| length.cautious > most) {
            return Some("a job past its ceiling");
        }
        if job.groups.is_empty() || !job.groups.is_sorted_by(|a, b| a.suite < b.suite) {
            return Some("no groups, or groups out of order");
        }
        for group in &job.groups {
            let suite = &problem.suites[group.suite];
            let units: u32 = group.items.iter().map(|&item| suite.items[item as usize].units).sum();
            if group.items.is_empty() || !group.items.is_sorted() || suite.max_units.is_some_and(|most| units > most) {
                return Some("a group that is empty, out of order or too large");
            }
            let clashes = |other: &PackedGroup| {
                let theirs = &problem.suites[other.suite];
                (theirs.lane, theirs.environment) != (suite.lane, suite.environment)
                    || suite.apart_from.contains(&other.suite)
            };
            if job.groups.iter().any(clashes) {
                return Some("suites that may not share a job");
            }
            group.items.iter().for_each(|&item| runs[group.suite][item as usize] += 1);
        }
    }
    let rows = |cap: &Cap| jobs.iter().filter(|job| cap.classes.contains(&job.class)).count();
    if problem.row_caps.iter().any(|cap| rows(cap) > cap.jobs as usize) {
        return Some("too many jobs");
    }
    runs.iter().flatten().any(|&count| count != 1).then_some("an item that does not run exactly once")
}

/// Panics unless the solution is valid.
pub fn judge(problem: &Problem, solution: &Solution) -> Evaluation {
    assert_eq!(fault(problem, &solution.jobs), None, "{problem:?}");
    let evaluation = evaluate(problem, &solution.jobs).unwrap();
    assert!(evaluation.jobs.is_sorted_by_key(|job| Reverse(job.length.expected)));
    assert!(problem.max_cost.is_none_or(|most| evaluation.cost <= most));
    match solution.bound {
        Bound::Cost(bound) => assert!(bound <= evaluation.cost, "{bound} {problem:?}"),
        Bound::Wall(bound) => assert!(bound <= evaluation.wall.expected, "{bound} {problem:?}"),
    }
    evaluation
}

pub fn solved(problem: &Problem) -> (Vec<PackedJob>, Evaluation) {
    let solution = solve(problem).unwrap();
    let evaluation = judge(problem, &solution);
    (solution.jobs, evaluation)
}

/// Every valid plan, at any cost and wall time.
pub fn every_plan(problem: &Problem) -> Vec<Evaluation> {
    let items = problem
        .suites
        .iter()
        .enumerate()
        .flat_map(|(index, suite)| (0..suite.items.len() as u32).map(move |item| (index, item)));
    let mut plans: Vec<Vec<PackedJob>> = vec![Vec::new()];
    for (suite, item) in items {
        let extend = |jobs: Vec<PackedJob>| {
            (0..jobs.len() + problem.classes.len()).map(move |choice| {
                let mut jobs = jobs.clone();
                let index = choice.min(jobs.len());
                if index == jobs.len() {
                    jobs.push(PackedJob { class: choice - index, groups: Vec::new() });
                }
                match jobs[index].groups.last_mut().filter(|group| group.suite == suite) {
                    Some(group) => group.items.push(item),
                    None => jobs[index].groups.push(PackedGroup { suite, items: vec![item] }),
                }
                jobs
            })
        };
        plans = plans.into_iter().flat_map(extend).collect();
    }
    let valid = plans.into_iter().filter(|jobs| {
        let (ours, theirs) = (fault(problem, jobs), rules::broken_by_plan(problem, jobs));
        assert_eq!(ours.is_some(), theirs.is_some(), "{ours:?} {theirs:?} {jobs:?}");
        ours.is_none()
    });
    valid
        .map(|mut jobs| {
            jobs.sort_by_cached_key(|job| Reverse(job_length(problem, &job.groups, job.class).unwrap().expected));
            evaluate(problem, &jobs).unwrap()
        })
        .collect()
}

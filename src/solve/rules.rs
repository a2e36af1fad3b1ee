//! Which plans are allowed. A new rule goes here.
//!
//! The search, the bounds and the checks below all read the first four functions, so a rule that one of them can
//! express needs no other change. The target and `max_cost` are goals, which `search::goal` weighs.
//!
//! Design: Adding a rule.

use super::model::job_length;
use super::problem::{Cap, Class, Problem, Suite};
use super::solution::{PackedGroup, PackedJob};
use crate::base::measure::Time;

/// Suites share a job only if their keys are equal. The key must include the lane.
#[inline(always)]
pub fn sharing_key(suite: &Suite) -> impl Eq + use<> {
    (suite.lane, suite.environment)
}

/// The suites that never share a job with this one, whatever their keys. The relation must be symmetric.
pub fn kept_apart(problem: &Problem, suite: usize) -> Vec<usize> {
    problem.suites[suite].apart_from.clone()
}

/// No job's cautious time on this class may pass this.
pub fn longest_job(class: &Class) -> Option<Time> {
    class.max_job_time
}

/// No group of this suite may hold more units than this.
pub fn most_units(suite: &Suite) -> Option<u32> {
    suite.max_units
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrokenRule {
    /// A job or a group is empty, or is not in ascending order.
    Malformed,
    ClassNotAllowed,
    JobTooLong,
    TooManyUnits,
    SuitesMayNotShare,
    TooManyJobs,
    NotExactlyOnce,
}

/// The first rule that this job breaks by itself.
pub fn broken_by_job(problem: &Problem, job: &PackedJob) -> Option<BrokenRule> {
    let well_formed = |group: &PackedGroup| !group.items.is_empty() && group.items.is_sorted();
    let in_order = job.groups.is_sorted_by(|a, b| a.suite < b.suite);
    if job.groups.is_empty() || !in_order || !job.groups.iter().all(well_formed) {
        return Some(BrokenRule::Malformed);
    }
    let Some(length) = job_length(problem, &job.groups, job.class) else { return Some(BrokenRule::ClassNotAllowed) };
    if longest_job(&problem.classes[job.class]).is_some_and(|longest| length.cautious > longest) {
        return Some(BrokenRule::JobTooLong);
    }
    let key = sharing_key(&problem.suites[job.groups[0].suite]);
    let is_in_job = |suite: &usize| job.groups.binary_search_by_key(suite, |group| group.suite).is_ok();
    for group in &job.groups {
        let suite = &problem.suites[group.suite];
        let units = || group.items.iter().map(|&item| u64::from(suite.items[item as usize].units)).sum::<u64>();
        if most_units(suite).is_some_and(|most| units() > u64::from(most)) {
            return Some(BrokenRule::TooManyUnits);
        }
        let clashes = |other: &usize| *other != group.suite && is_in_job(other);
        if sharing_key(suite) != key || kept_apart(problem, group.suite).iter().any(clashes) {
            return Some(BrokenRule::SuitesMayNotShare);
        }
    }
    None
}

/// The first rule that these jobs break, where they may be only a part of a plan.
pub fn broken_by_jobs(problem: &Problem, jobs: &[PackedJob]) -> Option<BrokenRule> {
    let passed = |cap: &Cap| jobs.iter().filter(|job| cap.classes.contains(&job.class)).count() > cap.jobs as usize;
    let by_one = jobs.iter().find_map(|job| broken_by_job(problem, job));
    by_one.or_else(|| problem.row_caps.iter().any(passed).then_some(BrokenRule::TooManyJobs))
}

/// The first rule that a whole plan breaks.
pub fn broken_by_plan(problem: &Problem, jobs: &[PackedJob]) -> Option<BrokenRule> {
    let mut counts: Vec<Vec<u32>> = problem.suites.iter().map(|suite| vec![0; suite.items.len()]).collect();
    for group in jobs.iter().flat_map(|job| &job.groups) {
        group.items.iter().for_each(|&item| counts[group.suite][item as usize] += 1);
    }
    let miscounted = counts.iter().flatten().any(|&count| count != 1);
    broken_by_jobs(problem, jobs).or(miscounted.then_some(BrokenRule::NotExactlyOnce))
}

//! Each item, longest first, goes into the first job that stays on time.

use super::model::{evaluate, job_length};
use super::{Bound, Group, Infeasible, Job, Objective, Problem, Solution};
use crate::measure::{Money, Time};
use std::cmp::Reverse;

pub fn solve(problem: &Problem) -> Result<Solution, Infeasible> {
    let mut jobs: Vec<Job> = Vec::new();
    for (suite, work) in problem.suites.iter().enumerate() {
        let mut order: Vec<u32> = (0..work.items.len() as u32).collect();
        order.sort_by_key(|&item| Reverse(work.items[item as usize].time));
        for item in order {
            place(problem, &mut jobs, suite, item)?;
        }
    }
    jobs.iter_mut().flat_map(|job| &mut job.groups).for_each(|group| group.items.sort_unstable());
    jobs.sort_by_cached_key(|job| Reverse(job_length(problem, &job.groups, job.class).map(|length| length.expected)));
    let cheapest = evaluate(problem, &jobs).map_or(Money::ZERO, |evaluation| evaluation.cost);
    match problem.objective {
        _ if problem.max_cost.is_some_and(|most| cheapest > most) => Err(Infeasible::TooLittleMoney { cheapest }),
        Objective::Cheapest => Ok(Solution { jobs, bound: Bound::Cost(Money::ZERO) }),
        Objective::Fastest => Ok(Solution { jobs, bound: Bound::Wall(Time::ZERO) }),
    }
}

fn place(problem: &Problem, jobs: &mut Vec<Job>, suite: usize, item: u32) -> Result<(), Infeasible> {
    let work = &problem.suites[suite];
    let full_cap = |class: usize| {
        let rows = |classes: &[usize]| jobs.iter().filter(|job| classes.contains(&job.class)).count() as u32;
        problem.row_caps.iter().position(|cap| cap.classes.contains(&class) && rows(&cap.classes) >= cap.jobs)
    };
    let fresh = (0..problem.classes.len()).filter(|&class| full_cap(class).is_none());
    let fresh = fresh.map(|class| (jobs.len(), Job { class, groups: Vec::new() }));
    let options = jobs.iter().cloned().enumerate().chain(fresh).filter_map(|(index, mut job)| {
        let clashes = |group: &Group| {
            let other = &problem.suites[group.suite];
            (other.lane, other.environment) != (work.lane, work.environment) || work.apart_from.contains(&group.suite)
        };
        if job.groups.iter().any(clashes) {
            return None;
        }
        if job.groups.last().is_none_or(|group| group.suite != suite) {
            job.groups.push(Group { suite, items: Vec::new() });
        }
        let items = &mut job.groups.last_mut()?.items;
        items.push(item);
        let units: u32 = items.iter().map(|&item| work.items[item as usize].units).sum();
        let (class, length) = (&problem.classes[job.class], job_length(problem, &job.groups, job.class)?.cautious);
        let late = problem.target.map(|target| (problem.overhead + class.wait + length).saturating_sub(target));
        (work.max_units.is_none_or(|most| units <= most) && class.max_job_time.is_none_or(|most| length <= most))
            .then_some(((late, index, class.price), job))
    });
    let ((_, index, _), job) = options.min_by_key(|option| option.0).ok_or(Infeasible::NoClass { suite })?;
    match jobs.get_mut(index) {
        Some(place) => *place = job,
        None => jobs.push(job),
    }
    Ok(())
}

//! A group is never predicted to be faster than that very group ran.

use super::task::Task;
use crate::base::diagnostic::Result;
use crate::base::measure::{Ratio, Time};
use crate::base::order::Order;
use crate::history::Estimator;
use crate::solve::{self, Solution, model};

const FLOOR_ROUNDS: usize = 3;

/// Where a group was measured to take longer than its units add up to, they are scaled up to match. The plan is
/// made again only if that breaks it.
pub(super) fn solve_above_floors(task: &mut Task) -> Result<Solution> {
    let mut solution = task.solve()?;
    for _ in 1..FLOOR_ROUNDS {
        let before = task.evaluate(&solution.jobs)?;
        if !raise_to_floors(task, &solution.jobs) {
            break;
        }
        let after = task.evaluate(&solution.jobs)?;
        let within = |limit: Option<Time>, time: Time| limit.is_none_or(|limit| time <= limit);
        let ceiling = |job: &solve::PackedJob| task.problem.classes[job.class].max_job_time;
        if after.cost <= before.cost
            && within(task.problem.target, after.wall_with_replays)
            && solution.jobs.iter().zip(&after.jobs).all(|(job, timed)| within(ceiling(job), timed.length.cautious))
        {
            let mut timed: Vec<_> = solution.jobs.into_iter().zip(after.jobs).collect();
            timed.order_by_key(|(_, timed)| std::cmp::Reverse(timed.length.expected));
            return Ok(Solution { jobs: timed.into_iter().map(|(job, _)| job).collect(), ..solution });
        }
        solution = task.solve()?;
    }
    Ok(solution)
}

fn raise_to_floors(task: &mut Task, jobs: &[solve::PackedJob]) -> bool {
    let margin = task.settings.budgets.margin.unwrap_or_default();
    let estimator = Estimator { store: &task.store, today: task.today, margin, classes: &task.settings.classes };
    let mut raised = false;
    for (class, group) in jobs.iter().flat_map(|job| job.groups.iter().map(|group| (job.class, group))) {
        let load = &task.loads[group.suite];
        let (Some(fit), Some(length)) =
            (task.problem.suites[group.suite].fits[class], model::group_length(&task.problem, group, class))
        else {
            continue;
        };
        let units: Vec<&str> = load.names(&group.items).collect();
        let floor = estimator.floor(
            &task.settings.work[load.work],
            &load.fingerprint,
            class,
            load.estimate.paces[class].parallelism.workers,
            &units,
        );
        if let Some(floor) = floor.filter(|&floor| floor > length.expected) {
            let factor = Ratio::new((floor - fit.startup).0, (length.expected - fit.startup).0);
            let items = &mut task.problem.suites[group.suite].items;
            group.items.iter().for_each(|&item| items[item as usize].time = factor.of(items[item as usize].time));
            raised = true;
        }
    }
    raised
}

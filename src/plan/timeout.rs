//! When a job is given up on.
//!
//! A timeout is only for a hung job, and no estimate can rule out that a healthy one has become much slower. So a job
//! gets less than GitHub's own default only where being cut off would correct that at once: its run teaches the
//! timings, and its work passed whole, just as it is configured now, when it last ran.

use super::situation::Situation;
use super::task::Task;
use crate::base::measure::Time;
use crate::config::read::entries;
use crate::history::{Origin, may_teach};
use crate::solve::{self, model};

const GITHUBS_DEFAULT: Time = Time::minutes(360);
/// A warm run says nothing of how long a cold cache takes, so this does not depend on the estimate.
const FOR_A_COLD_CACHE: Time = Time::minutes(60);
/// For a command to end after its `timeout`, and for the job to leave its receipt.
const TO_REPORT: Time = Time::minutes(10);
const TIMES_THE_LENGTH: u64 = 3;
/// The share of its suite's `timeout` that one start of a command is planned to use, at most.
const OF_ITS_TIMEOUT: f64 = 0.5;
/// The share of it from which one start would likely be cut off.
const NEAR_ITS_TIMEOUT: f64 = 0.8;

/// In minutes. `cautious` is the job's length on the slower of its `classes`, which are its own and its fallback.
pub fn timeout(situation: &Situation, task: &Task, job: &solve::PackedJob, cautious: Time, classes: [usize; 2]) -> u32 {
    let spread = slower_at_worst(task, job);
    let mut timeout = (cautious + spread.unwrap_or_default()).times(TIMES_THE_LENGTH) + FOR_A_COLD_CACHE;
    // The gate waits for an advisory row too, and cutting one off blocks nobody.
    if spread.is_none() || !(situation.event.as_ref().is_none_or(may_teach) || task.is_advisory(job)) {
        timeout = timeout.max(GITHUBS_DEFAULT);
    }
    timeout = timeout.max(firm_timeouts(situation, task, job) + cautious + TO_REPORT);
    let [first, second] = classes.map(|class| task.settings.classes[class].time_limit.unwrap_or(timeout));
    u32::try_from(timeout.min(first.max(second)).0.div_ceil(Time::MINUTE.0)).unwrap_or(u32::MAX)
}

/// How much longer the job is if everything in it takes as long as its slowest recent sample. `None` unless all of it
/// is settled and measured.
fn slower_at_worst(task: &Task, job: &solve::PackedJob) -> Option<Time> {
    let mut slower = Time::ZERO;
    for setup in model::setups(&task.problem, &job.groups).into_iter().map(|setup| &task.setups[setup].1) {
        slower += setup.longest?.saturating_sub(setup.times[job.class]);
    }
    for group in &job.groups {
        let (load, fit) = (&task.loads[group.suite], task.problem.suites[group.suite].fits[job.class]?);
        if !load.estimate.settled || load.estimates(&group.items).any(|unit| unit.origin != Origin::Recorded) {
            return None;
        }
        let extra = load.estimates(&group.items).map(|unit| unit.longest - unit.time).collect();
        slower += fit.scale.of(model::makespan(extra, fit.workers));
    }
    Some(slower)
}

/// The `timeout` keys of all that the job runs. A command that is allowed so long must not be cut off sooner.
fn firm_timeouts(situation: &Situation, task: &Task, job: &solve::PackedJob) -> Time {
    let setups = model::setups(&task.problem, &job.groups).into_iter();
    let of_setups = setups.map(|setup| entries(&situation.config.file.setups)[setup].execution.timeout);
    job.groups
        .iter()
        .map(|group| task.work(group.suite).execution.timeout)
        .chain(of_setups)
        .flatten()
        .map(|own| own.0)
        .sum()
}

/// Where among a group's units its command must start afresh. A `timeout` is for one start, and it is the plan that
/// decides how much a group holds, so a healthy group must never meet it.
pub fn breaks(task: &Task, suite: usize, items: &[u32], classes: [usize; 2]) -> Vec<u32> {
    let Some(timeout) = task.work(suite).execution.timeout.map(|own| own.0) else { return Vec::new() };
    let (load, is_plain_command) = (&task.loads[suite], task.work(suite).test_runner().is_some());
    let suite = &task.problem.suites[suite];
    let fits: Vec<&solve::Fit> = classes.iter().filter_map(|&class| suite.fits[class].as_ref()).collect();
    let takes_over = |share: f64, sum: Time| {
        let room = |fit: &solve::Fit| timeout.saturating_sub(fit.startup).0 as f64 * share;
        fits.iter().any(|fit| room(fit) > 0.0 && fit.scale.of(sum).0 as f64 > room(fit) * f64::from(fit.workers))
    };
    // A team's own command may not bear a second start, so that must be the only way for it to end in time.
    let known = load.estimates(items).filter(|unit| unit.origin != Origin::Guessed).map(|unit| unit.time + unit.risk);
    if is_plain_command && !takes_over(NEAR_ITS_TIMEOUT, known.sum()) {
        return Vec::new();
    }
    let (mut breaks, mut units, mut sum) = (Vec::new(), 0, Time::ZERO);
    for item in items.iter().map(|&item| suite.items[item as usize]) {
        if units > 0 && takes_over(OF_ITS_TIMEOUT, sum + item.time + item.risk) {
            breaks.push(units);
            sum = Time::ZERO;
        }
        (units, sum) = (units + item.units, sum + item.time + item.risk);
    }
    breaks
}

//! Where a job goes when it is run again, and when it is given up on.

use super::loads::share;
use super::task::{Task, fallback_of};
use crate::base::measure::Time;
use crate::history::Origin;
use crate::solve::{self, model};

/// GitHub's own default timeout.
const TIMEOUT_FOR_GUESSES: Time = Time::minutes(360);

/// The fallback and the job's length there, if every rule allows the job on it.
pub fn retry(task: &Task, job: &solve::PackedJob) -> Option<(usize, model::Length)> {
    let class = fallback_of(&task.settings, job.class)?;
    let length = model::job_length(&task.problem, &job.groups, class)?;
    task.problem.classes[class].max_job_time.is_none_or(|ceiling| length.cautious <= ceiling).then_some((class, length))
}

/// A timeout is for a hung job, so a wrong estimate must not reach it: three times the cautious length and ten minutes,
/// tenfold for work that was never measured, and GitHub's own six hours where the estimate is a mere guess.
pub fn timeout(task: &Task, job: &solve::PackedJob, longest: Time, classes: [usize; 2]) -> u32 {
    let estimates = || job.groups.iter().flat_map(|group| task.loads[group.suite].estimates(&group.items));
    let unmeasured = share(
        estimates().filter(|unit| !unit.origin.is_measured()).map(|unit| unit.time).sum(),
        estimates().map(|unit| unit.time).sum(),
    );
    let guessed_setup =
        model::setups(&task.problem, &job.groups).into_iter().any(|setup| task.setups[setup].1 == Origin::Guessed);
    let mut timeout = Time::from_seconds(longest.as_seconds() * (3.0 + 7.0 * unmeasured)) + Time::minutes(10);
    if guessed_setup || estimates().any(|unit| unit.origin == Origin::Guessed) {
        timeout = timeout.max(TIMEOUT_FOR_GUESSES);
    }
    let [first, second] = classes.map(|class| task.settings.classes[class].time_limit.unwrap_or(timeout));
    timeout.min(first.max(second)).0.div_ceil(Time::MINUTE.0) as u32
}

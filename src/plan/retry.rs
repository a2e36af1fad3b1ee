//! Where a job goes when it is run again.

use super::task::{Task, fallback_of};
use crate::solve::{self, model};

/// The fallback and the job's length there, if every rule allows the job on it.
pub fn retry(task: &Task, job: &solve::PackedJob) -> Option<(usize, model::Length)> {
    let class = fallback_of(&task.settings, job.class)?;
    let length = model::job_length(&task.problem, &job.groups, class)?;
    task.problem.classes[class].max_job_time.is_none_or(|ceiling| length.cautious <= ceiling).then_some((class, length))
}

//! Sorts API replies, fetched or saved, into runs with their jobs.

use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::order::Order;
use crate::github::reply::{typed, values_of};
use crate::github::{JobsPage, WorkflowJob, WorkflowRun};

/// One attempt of a run.
#[derive(Clone, Debug, Default)]
pub struct RunAttempt {
    /// Without the run's own reply, only what its jobs say of it.
    pub run: WorkflowRun,
    pub has_run_reply: bool,
    pub jobs: Vec<WorkflowJob>,
    /// Jobs on pages that were not given.
    pub missing_jobs: usize,
}

const HOW_TO_SAVE: &str = "Save `gh api repos/OWNER/REPO/actions/runs/ID` and `gh api --paginate \
                           repos/OWNER/REPO/actions/runs/ID/jobs`, and give both files.";

pub fn runs_in(replies: &[Source]) -> Result<Vec<RunAttempt>> {
    let (mut runs, mut pages) = (Vec::new(), Vec::new());
    for source in replies {
        let values = values_of(source)?;
        let refuse = |message| Diagnostic::new(message, HOW_TO_SAVE).in_file(&source.path).into();
        if values.is_empty() {
            return Err(refuse("the file holds no reply"));
        }
        for value in values {
            match () {
                () if value["jobs"].is_array() && !value["total_count"].is_null() => {
                    pages.push(typed::<JobsPage>(source, value)?)
                }
                () if !value["workflow_id"].is_null() => runs.push(typed::<WorkflowRun>(source, value)?),
                () => return Err(refuse("this is not the API's reply for a run or for its jobs")),
            }
        }
    }
    let mut attempts: Vec<RunAttempt> = Vec::new();
    for run in runs {
        attempts.retain(|known| (known.run.id, known.run.attempt) != (run.id, run.attempt));
        attempts.push(RunAttempt { run, has_run_reply: true, ..RunAttempt::default() });
    }
    let jobs = WorkflowJob::all_in(&pages);
    for job in &jobs {
        place(job, &mut attempts);
    }
    for attempt in &mut attempts {
        if attempt.jobs.is_empty() && !pages.iter().any(|page| page.total_count == Some(0)) {
            return Err(Error::input(format!("no jobs were given for run {}", attempt.run.id), HOW_TO_SAVE));
        }
        let given = jobs.iter().filter(|job| job.run == attempt.run.id).count();
        attempt.missing_jobs = listed_jobs(&pages, attempt.run.id).saturating_sub(given);
    }
    attempts.order_by_key(|attempt| (attempt.run.id, attempt.run.attempt));
    Ok(attempts)
}

/// Where a run's own reply names an attempt, the jobs of its other attempts are left out.
fn place(job: &WorkflowJob, attempts: &mut Vec<RunAttempt>) {
    let is_described = attempts.iter().any(|attempt| attempt.run.id == job.run && attempt.has_run_reply);
    let owns = |attempt: &&mut RunAttempt| {
        attempt.run.id == job.run && job.attempt.is_none_or(|number| number == attempt.run.attempt)
    };
    match attempts.iter_mut().find(owns) {
        Some(attempt) => attempt.jobs.push(job.clone()),
        None if is_described => {}
        None => {
            let run = WorkflowRun {
                id: job.run,
                attempt: job.attempt.unwrap_or(1),
                commit: job.commit.clone().unwrap_or_default(),
                ..WorkflowRun::default()
            };
            attempts.push(RunAttempt { run, jobs: vec![job.clone()], ..RunAttempt::default() });
        }
    }
}

fn listed_jobs(pages: &[JobsPage], run: u64) -> usize {
    let own = pages.iter().filter(|page| page.jobs.first().is_some_and(|job| job.run == run));
    own.filter_map(|page| page.total_count).max().unwrap_or_default()
}

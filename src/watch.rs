//! Watches a run's jobs, and says when to cancel the rest.

use crate::base::measure::Time;
use crate::base::text::quoted;
use crate::github::{Event, JobState, JobsPage, WorkflowJob, fits};

use serde::Serialize;

const DEFAULT_INTERVAL: Time = Time::seconds(15);
/// A tenth of a repository's hourly limit, for the longest and largest run.
const MOST_REQUESTS: usize = 100;
/// A watcher holds a runner. After this many intervals with nothing running, it may be what the others wait for.
const IDLE_INTERVALS: u64 = 12;

#[derive(Clone, Debug, Default)]
pub struct WatchSettings {
    /// Names of jobs to watch besides the plan's rows, in which `*` stands for anything.
    pub jobs: Vec<String>,
    pub interval: Option<Time>,
    /// The runner that the watcher is on.
    pub runner: String,
}

/// One reading of the run's jobs.
#[derive(Clone, Debug, Default)]
pub struct Sighting {
    /// None if GitHub did not answer.
    pub pages: Vec<JobsPage>,
    /// Since the watch began.
    pub elapsed: Time,
    /// The share of the hourly rate limit that is left, if GitHub said.
    pub rate_left: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct WatchMove {
    /// How long until the next reading. Without it, the watch is over.
    pub pause: Option<Time>,
    /// The job that failed, if the run is to be cancelled.
    pub cause: Option<Cause>,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cause {
    pub version: u32,
    pub job: String,
    pub url: Option<String>,
}

pub struct Watch {
    settings: WatchSettings,
    interval: Time,
    requests: usize,
    last_running: Time,
    saw_all_ended: bool,
}

/// Why this run is never cancelled, if it is not.
pub fn exemption(event: &Event) -> Option<&'static str> {
    match () {
        () if event.name() != "pull_request" => Some("only a pull request's run is cancelled early"),
        () if event.is_from_fork() => Some("a fork's run is never cancelled"),
        () if event.context.attempt > 1 => Some("a re-run is never cancelled"),
        () => None,
    }
}

fn stop(message: &str) -> WatchMove {
    WatchMove { message: message.to_owned(), ..WatchMove::default() }
}

/// A job that lost its machine has no failed step. Its provider may run it again, unless the run is cancelled.
fn blocks(job: &WorkflowJob) -> bool {
    job.concluded("timed_out") || (job.concluded("failure") && job.steps.iter().any(|step| step.failed))
}

impl Watch {
    pub fn new(settings: WatchSettings) -> Self {
        let interval = settings.interval.unwrap_or(DEFAULT_INTERVAL);
        Self { settings, interval, requests: 0, last_running: Time::ZERO, saw_all_ended: false }
    }

    fn watches(&self, job: &WorkflowJob) -> bool {
        let is_watcher = job.state == JobState::Running && job.runner.as_ref() == Some(&self.settings.runner);
        let is_named = !is_watcher && self.settings.jobs.iter().any(|pattern| fits(pattern, &job.name));
        (job.row().is_some() || is_named) && !job.is_advisory_row()
    }

    pub fn next(&mut self, sighting: &Sighting) -> WatchMove {
        let pages = sighting.pages.len().max(1);
        self.requests += pages;
        let mut jobs = WorkflowJob::all_in(&sighting.pages);
        jobs.retain(|job| self.watches(job));
        let any = |state| jobs.iter().any(|job| job.state == state);
        // A job that is held may be waiting for this very one, as the gate may.
        let all_ended = !jobs.is_empty() && !any(JobState::Running) && !any(JobState::Queued);
        if any(JobState::Running) {
            self.last_running = sighting.elapsed;
        }
        let first_failed = jobs.iter().filter(|job| blocks(job)).min_by_key(|job| job.ended);
        if let Some(job) = first_failed.filter(|_| !all_ended) {
            let cause = Cause { version: 1, job: job.name.clone(), url: job.url.clone() };
            let message = format!("{} failed, so the rest of the run is cancelled.", quoted(&job.name));
            return WatchMove { pause: None, cause: Some(cause), message };
        }
        // A later lane's jobs appear a moment after the earlier lane's end, so it takes two readings to be sure.
        let is_over = std::mem::replace(&mut self.saw_all_ended, all_ended) && all_ended;
        let idle = sighting.elapsed.saturating_sub(self.last_running);
        match () {
            () if is_over || first_failed.is_some() => stop("The watched jobs have ended."),
            () if sighting.rate_left.is_some_and(|left| left < 0.5) => {
                stop("Half of the hourly rate limit is used, so the run goes on unwatched.")
            }
            () if self.requests + pages > MOST_REQUESTS => {
                stop("The watch has used its requests, so the run goes on unwatched.")
            }
            () if all_ended => WatchMove { pause: Some(self.interval.min(Time::seconds(5))), ..WatchMove::default() },
            () if idle > self.interval.times(IDLE_INTERVALS) => {
                stop("No watched job is running, so the watch gives up its runner.")
            }
            () => {
                let pause = self.interval.times(pages as u64).max(Time(sighting.elapsed.0 / 10));
                WatchMove { pause: Some(pause), ..WatchMove::default() }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    fn job(name: &str, status: &str) -> Value {
        json!({ "name": name, "status": status, "runner_name": name })
    }

    fn failed(name: &str, step: &str) -> Value {
        json!({ "name": name, "status": "completed", "conclusion": "failure", "steps": [{ "conclusion": step }] })
    }

    /// Watches until the watch ends by itself, and gives its last move, its requests and its length in seconds.
    fn watched(patterns: &[&str], jobs_at: impl Fn(u64) -> Vec<Value>) -> (WatchMove, usize, u64) {
        let jobs = patterns.iter().map(|&pattern| pattern.to_owned()).collect();
        let mut watch = Watch::new(WatchSettings { jobs, interval: None, runner: "watch".into() });
        let mut elapsed = Time::ZERO;
        loop {
            let mut jobs = jobs_at(elapsed.0 / 1_000);
            jobs.iter_mut().zip(1..).for_each(|(job, id)| (job["id"], job["run_id"]) = (json!(id), json!(1)));
            let pages = jobs.chunks(100).map(|jobs| serde_json::from_value(json!({ "jobs": jobs })).unwrap()).collect();
            let next = watch.next(&Sighting { pages, elapsed, rate_left: None });
            let Some(pause) = next.pause else { return (next, watch.requests, elapsed.0 / 1_000) };
            elapsed += pause;
        }
    }

    fn rows(count: usize, seconds: u64) -> impl Fn(u64) -> Vec<Value> {
        let status = move |now| if now < seconds { "in_progress" } else { "completed" };
        move |now| (1..=count).map(|row| job(&format!("j{row}"), status(now))).collect()
    }

    #[test]
    fn requests_stay_few_however_long_and_wide_the_run() {
        assert!(watched(&[], rows(20, 600)).1 <= 30);
        assert!(watched(&[], rows(256, 600)).1 <= 50);
        assert!(watched(&[], rows(256, 21_600)).1 <= MOST_REQUESTS);
    }

    #[test]
    fn it_waits_neither_for_itself_nor_for_the_gate() {
        let others = [job("watch", "in_progress"), job("gate", "waiting")];
        let (last, _, seconds) = watched(&["*"], |now| [&rows(2, 60)(now)[..], &others].concat());
        assert_eq!((last.cause, seconds), (None, 65));
    }

    #[test]
    fn it_frees_a_runner_that_the_rows_may_be_waiting_for() {
        let (last, _, seconds) = watched(&[], |_| vec![job("j1", "queued")]);
        assert!(last.message.contains("gives up its runner") && seconds < 240, "{seconds}");
    }

    #[test]
    fn it_sees_a_failure_in_a_later_lane() {
        let later = [job("j1", "completed"), failed("j2", "failure"), job("j3", "queued")];
        let (last, ..) = watched(&[], |now| later[..if now < 3 { 1 } else { 3 }].to_vec());
        assert_eq!(last.cause.unwrap().job, "j2");
    }

    #[test]
    fn only_a_watched_job_that_failed_a_step_cancels() {
        let with = |other: Value| move |now| [rows(1, 60)(now), vec![other.clone()]].concat();
        assert_eq!(watched(&[], with(failed("docs", "failure"))).0.cause, None);
        assert_eq!(watched(&["*"], with(failed("j2 advisory: canary", "failure"))).0.cause, None);
        assert_eq!(watched(&[], with(failed("j2", "cancelled"))).0.cause, None);
        assert_eq!(watched(&["Doc*"], with(failed("docs", "failure"))).0.cause.unwrap().job, "docs");
    }
}

//! The jobs of a workflow run.

use super::reply::{Instant, instant};
use crate::base::measure::Time;
use rustc_hash::FxHashSet;
use serde::Deserialize;

/// Follows the id in the name of a row whose suites are all advisory.
pub const ADVISORY_MARK: &str = " advisory: ";

#[derive(Clone, Debug, Deserialize)]
pub struct JobsPage {
    pub total_count: Option<usize>,
    pub jobs: Vec<WorkflowJob>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum JobState {
    /// Held back by a concurrency group or an approval.
    #[default]
    Held,
    Queued,
    Running,
    Ended,
}

#[derive(Clone, Debug, Default)]
pub struct JobStep {
    pub name: String,
    pub failed: bool,
    pub seconds: Time,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "JobReply")]
pub struct WorkflowJob {
    pub id: u64,
    pub run: u64,
    /// Older servers do not say.
    pub attempt: Option<u32>,
    pub commit: Option<String>,
    pub name: String,
    pub state: JobState,
    pub conclusion: Option<String>,
    pub labels: Vec<String>,
    pub runner: Option<String>,
    pub runner_group: Option<String>,
    pub created: Option<Instant>,
    /// Only for a job that got a machine. GitHub gives a start to queued and skipped jobs too.
    pub started: Option<Instant>,
    pub ended: Option<Instant>,
    pub url: Option<String>,
    pub steps: Vec<JobStep>,
}

#[derive(Deserialize)]
struct JobReply {
    id: u64,
    run_id: u64,
    run_attempt: Option<u32>,
    head_sha: Option<String>,
    #[serde(default)]
    name: String,
    status: String,
    conclusion: Option<String>,
    labels: Option<Vec<String>>,
    runner_name: Option<String>,
    runner_group_name: Option<String>,
    #[serde(default, deserialize_with = "instant")]
    created_at: Option<Instant>,
    #[serde(default, deserialize_with = "instant")]
    started_at: Option<Instant>,
    #[serde(default, deserialize_with = "instant")]
    completed_at: Option<Instant>,
    html_url: Option<String>,
    steps: Option<Vec<StepReply>>,
}

#[derive(Deserialize)]
struct StepReply {
    #[serde(default)]
    name: String,
    conclusion: Option<String>,
    #[serde(default, deserialize_with = "instant")]
    started_at: Option<Instant>,
    #[serde(default, deserialize_with = "instant")]
    completed_at: Option<Instant>,
}

impl From<StepReply> for JobStep {
    fn from(step: StepReply) -> Self {
        let seconds = step.started_at.zip(step.completed_at).map_or(Time::ZERO, |(start, end)| end.since(start));
        Self { name: step.name, failed: step.conclusion.as_deref() == Some("failure"), seconds }
    }
}

impl From<JobReply> for WorkflowJob {
    fn from(job: JobReply) -> Self {
        let state = match job.status.as_str() {
            "completed" => JobState::Ended,
            "in_progress" => JobState::Running,
            "queued" => JobState::Queued,
            _ => JobState::Held,
        };
        let steps: Vec<JobStep> = job.steps.into_iter().flatten().map(JobStep::from).collect();
        let (conclusion, runner) = (job.conclusion.as_deref(), job.runner_name.filter(|name| !name.is_empty()));
        let left_traces = runner.is_some() || !steps.is_empty() || conclusion == Some("success");
        let ran =
            state == JobState::Running || (state == JobState::Ended && conclusion != Some("skipped") && left_traces);
        Self {
            id: job.id,
            run: job.run_id,
            attempt: job.run_attempt,
            commit: job.head_sha,
            name: job.name,
            state,
            conclusion: job.conclusion,
            labels: job.labels.unwrap_or_default(),
            runner,
            runner_group: job.runner_group_name.filter(|name| !name.is_empty()),
            created: job.created_at,
            started: job.started_at.filter(|_| ran),
            ended: job.completed_at.filter(|_| state == JobState::Ended),
            url: job.html_url,
            steps,
        }
    }
}

impl WorkflowJob {
    /// The jobs in pages of any runs, each once: a job can move to the next page between two requests.
    pub fn all_in(pages: &[JobsPage]) -> Vec<Self> {
        let mut seen = FxHashSet::default();
        pages.iter().flat_map(|page| &page.jobs).filter(|job| seen.insert(job.id)).cloned().collect()
    }

    pub fn concluded(&self, conclusion: &str) -> bool {
        self.conclusion.as_deref() == Some(conclusion)
    }

    /// A job that passed in an earlier attempt is listed again in a re-run, with its old times.
    pub fn is_carried(&self) -> bool {
        self.attempt > Some(1) && self.ended.is_some() && self.ended < self.created
    }

    pub fn seconds(&self) -> Option<Time> {
        Some(self.ended?.since(self.started?))
    }

    /// How long it waited for the machine that it got.
    pub fn wait(&self) -> Option<Time> {
        Some(self.started?.since(self.created?)).filter(|_| !self.is_carried())
    }

    pub fn is_advisory_row(&self) -> bool {
        self.row().is_some_and(|id| self.name.contains(&format!("{id}{ADVISORY_MARK}")))
    }

    /// The id of the plan's row that it runs: `j3` in `j3 unit`, `ci / j3 unit` or `test (j3, ...)`.
    pub fn row(&self) -> Option<&str> {
        let is_id = |word: &&str| word.strip_prefix('j').is_some_and(|number| number.parse::<u16>().is_ok());
        let parts = self.name.split(" / ").flat_map(|part| part.splitn(2, " ("));
        parts.filter_map(|part| part.split([' ', ',', ')']).next()).find(is_id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_known_by_the_id_that_leads_its_name() {
        let row = |name: &str| WorkflowJob { name: name.into(), ..WorkflowJob::default() }.row().map(str::to_owned);
        for name in ["j3", "j3 unit (12 files)", "ci / j3 unit / j4", "test (j3, ubuntu-latest)"] {
            assert_eq!(row(name).as_deref(), Some("j3"), "{name}");
        }
        for name in ["gate", "j", "jest 3", "build j3", "j2objc"] {
            assert_eq!(row(name), None, "{name}");
        }
    }
}

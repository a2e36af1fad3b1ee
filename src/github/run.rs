//! Workflow runs and their jobs.

use super::reply::{Fields, Instant, values_of_pages};
use crate::base::diagnostic::Result;
use crate::base::measure::Time;
use rustc_hash::FxHashSet;
use serde_json::Value;

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub id: u64,
    pub attempt: u32,
    pub name: String,
    /// The workflow's file.
    pub path: String,
    pub event: String,
    pub branch: String,
    pub commit: String,
    /// Empty until it ends.
    pub conclusion: String,
    /// When this attempt was asked for.
    pub requested: Option<Instant>,
    pub url: String,
    pub is_public: bool,
}

impl Run {
    pub fn read(run: Fields) -> Self {
        let attempt = (run.number("/run_attempt") as u32).max(1);
        let created = run.instant("/created_at");
        Self {
            id: run.number("/id"),
            attempt,
            name: run.text("/name").to_owned(),
            path: run.text("/path").to_owned(),
            event: run.text("/event").to_owned(),
            branch: run.text("/head_branch").to_owned(),
            commit: run.text("/head_sha").to_owned(),
            conclusion: run.text("/conclusion").to_owned(),
            requested: if attempt == 1 { created } else { run.instant("/run_started_at").or(created) },
            url: run.text("/html_url").to_owned(),
            is_public: run.get("/repository/private") == false,
        }
    }

    /// The runs in pages of a list of runs, newest first.
    pub fn list(pages: &[String]) -> Result<Vec<Self>> {
        Ok(values_of_pages(pages)?
            .iter()
            .flat_map(|page| Fields(page).list("/workflow_runs"))
            .map(Self::read)
            .collect())
    }

    pub fn is_of_pull_request(&self) -> bool {
        self.event.starts_with("pull_request") || self.event == "merge_group"
    }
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
pub struct Step {
    pub name: String,
    pub failed: bool,
    pub seconds: Time,
}

#[derive(Clone, Debug, Default)]
pub struct Job {
    pub id: u64,
    pub run: u64,
    /// Zero where the reply does not say.
    pub attempt: u32,
    pub commit: String,
    pub name: String,
    pub state: JobState,
    pub conclusion: String,
    pub labels: Vec<String>,
    pub runner: String,
    pub runner_group: String,
    pub created: Option<Instant>,
    /// Only for a job that got a machine. GitHub gives a start to queued and skipped jobs too.
    pub started: Option<Instant>,
    pub ended: Option<Instant>,
    pub url: String,
    pub steps: Vec<Step>,
}

impl Job {
    pub fn read(job: Fields) -> Self {
        let state = match job.text("/status") {
            "completed" => JobState::Ended,
            "in_progress" => JobState::Running,
            "queued" => JobState::Queued,
            _ => JobState::Held,
        };
        let steps: Vec<Step> = job.list("/steps").map(read_step).collect();
        let (conclusion, runner) = (job.text("/conclusion"), job.text("/runner_name"));
        let left_traces = !runner.is_empty() || !steps.is_empty() || conclusion == "success";
        let ran = state == JobState::Running || (state == JobState::Ended && conclusion != "skipped" && left_traces);
        Self {
            id: job.number("/id"),
            run: job.number("/run_id"),
            attempt: job.number("/run_attempt") as u32,
            commit: job.text("/head_sha").to_owned(),
            name: job.text("/name").to_owned(),
            state,
            conclusion: conclusion.to_owned(),
            labels: job.list("/labels").map(|label| label.text("").to_owned()).collect(),
            runner: runner.to_owned(),
            runner_group: job.text("/runner_group_name").to_owned(),
            created: job.instant("/created_at"),
            started: job.instant("/started_at").filter(|_| ran),
            ended: job.instant("/completed_at").filter(|_| state == JobState::Ended),
            url: job.text("/html_url").to_owned(),
            steps,
        }
    }

    /// The jobs in pages of any runs, each once: a job can move to the next page between two requests.
    pub fn all_in(pages: &[Value]) -> Vec<Self> {
        let mut seen = FxHashSet::default();
        let jobs = pages.iter().flat_map(|page| Fields(page).list("/jobs")).map(Self::read);
        jobs.filter(|job| job.id == 0 || seen.insert(job.id)).collect()
    }

    pub fn list(pages: &[String]) -> Result<Vec<Self>> {
        Ok(Self::all_in(&values_of_pages(pages)?))
    }

    /// A job that passed in an earlier attempt is listed again in a re-run, with its old times.
    pub fn is_carried(&self) -> bool {
        self.attempt > 1 && self.ended.is_some() && self.ended < self.created
    }

    pub fn seconds(&self) -> Option<Time> {
        Some(self.ended?.since(self.started?))
    }

    /// How long it waited for the machine that it got.
    pub fn wait(&self) -> Option<Time> {
        Some(self.started?.since(self.created?)).filter(|_| !self.is_carried())
    }

    /// The id of the plan's row that it runs: `j3` in `j3 unit`, `ci / j3 unit` or `test (j3, ...)`.
    pub fn row(&self) -> Option<&str> {
        let is_id = |word: &&str| word.strip_prefix('j').is_some_and(|number| number.parse::<u16>().is_ok());
        let parts = self.name.split(" / ").flat_map(|part| part.splitn(2, " ("));
        parts.filter_map(|part| part.split([' ', ',', ')']).next()).find(is_id)
    }
}

fn read_step(step: Fields) -> Step {
    let span = step.instant("/started_at").zip(step.instant("/completed_at"));
    Step {
        name: step.text("/name").to_owned(),
        failed: step.text("/conclusion") == "failure",
        seconds: span.map_or(Time::ZERO, |(start, end)| end.since(start)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_known_by_the_id_that_leads_its_name() {
        let row = |name: &str| Job { name: name.into(), ..Job::default() }.row().map(str::to_owned);
        for name in ["j3", "j3 unit (12 files)", "ci / j3 unit / j4", "test (j3, ubuntu-latest)"] {
            assert_eq!(row(name).as_deref(), Some("j3"), "{name}");
        }
        for name in ["gate", "j", "jest 3", "build j3", "j2objc"] {
            assert_eq!(row(name), None, "{name}");
        }
    }
}

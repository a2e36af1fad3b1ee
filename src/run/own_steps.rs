//! A job whose tests a workflow's own steps run, between `units` and `receipt`.

use super::batches::operand;
use super::driver::{JobRun, Later, Start, Step, Venue};
use super::group::title;
use super::kept::searches;
use super::stamps::Stamps;
use crate::base::diagnostic::{Error, Result};
use crate::base::measure::Time;
use crate::base::text::{file_name, quoted};
use crate::config::Command;
use crate::config::read::choice;
use crate::host::need::WriteMode;
use crate::host::shell::{Ending, Launch};
use crate::host::{Host, Ui, files};
use crate::job::assignment::Assignment;
use serde::{Deserialize, Serialize};
use std::cell::Cell;

choice! {
    /// A job's status, or a step's outcome.
    pub enum StepsOutcome {
        Success = "success",
        Failure = "failure",
        Cancelled = "cancelled",
        Skipped = "skipped",
    }
}

/// What `units` tells `receipt`: when the steps began, and which reports were there already.
#[derive(Serialize, Deserialize)]
struct Beginning {
    at: Time,
    stamps: Vec<Stamps>,
}

fn folder_of(host: &Host, assignment: &Assignment) -> String {
    format!("{}/ci-planner-{}-{}", host.temp_folder(), assignment.call, assignment.job)
}

/// Writes each group's units to a file, and gives the paths.
pub async fn hand_out(host: &Host, job: &JobRun) -> Result<Vec<String>> {
    let (folder, mut paths, mut stamps) = (folder_of(host, &job.assignment), Vec::new(), Vec::new());
    for (index, share) in job.assignment.groups.iter().enumerate() {
        let keys = [
            ("use", share.hooked().is_some()),
            ("retries", share.retries > 0),
            ("quarantine", !share.quarantine.is_empty()),
            ("produces", !share.produces.is_empty()),
            ("needs", !share.supplies.is_empty()),
        ];
        if let Some((key, _)) = keys.iter().find(|key| key.1) {
            let message = format!("{} has `{key}`, so a workflow's own step cannot run it", quoted(&share.suite));
            return Err(Error::input(message, format!("Run its row with `command: run`, or do without `{key}`.")));
        }
        if let Some(problem) = share.unlistable() {
            return Err(Error::input(format!("{} cannot run: {problem}", quoted(&share.suite)), "Rename it."));
        }
        let units: Vec<String> = share.units.iter().map(|unit| operand(share, unit)).collect();
        let path = format!("{folder}/{}-{}.txt", index + 1, file_name(&share.suite));
        files::write(host, &path, units.iter().flat_map(|unit| [unit, "\n"]).collect::<String>(), WriteMode::Replace)
            .await?;
        let launch =
            Launch { units: &units, workers: job.receipt().groups[index].workers, ..Launch::of(&share.command) };
        Ui(host).log(&format!("{}: {path}", title(share, &launch, 0, 1)));
        let (reports, directory) = (share.report_globs()?, &share.command.working_directory);
        stamps.push(Stamps::take(host, directory, &searches(&reports, directory, false), &reports).await);
        paths.push(path);
    }
    let beginning = serde_json::to_string(&Beginning { at: host.clock().now, stamps }).unwrap_or_default();
    files::write(host, &format!("{folder}/beginning.json"), beginning, WriteMode::Replace).await.map(|()| paths)
}

pub struct OwnSteps<'a> {
    host: &'a Host,
    assignment: &'a Assignment,
    outcome: StepsOutcome,
    /// The suites that the workflow says it has steps for.
    named: &'a [String],
    stamps: Vec<Stamps>,
    /// Nothing says how the time divides between groups, so it counts once, for the job.
    seconds: Cell<Time>,
    next: Cell<usize>,
}

impl<'a> OwnSteps<'a> {
    /// Judges the job by the steps that have run since `hand_out`.
    pub async fn judge(host: &'a Host, job: &'a JobRun, outcome: StepsOutcome, named: &'a [String]) -> Result<()> {
        let remedy = "Run `command: units` for the same `job` before the test steps.";
        let path = format!("{}/beginning.json", folder_of(host, &job.assignment));
        let Beginning { at, stamps } = serde_json::from_str(&files::read_or(host, &path, remedy).await?.text)
            .map_err(|_| Error::input(format!("{path} is damaged"), remedy))?;
        let seconds = host.clock().now.saturating_sub(at).into();
        job.drive(&Self { host, assignment: &job.assignment, outcome, named, stamps, seconds, next: 0.into() }).await
    }

    /// The outcome is that of whatever steps there are. It speaks for a suite only if one of them is that suite's.
    fn has_step(&self, group: usize) -> bool {
        let share = &self.assignment.groups[group];
        let names_it =
            |name: &String| share.suite.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        match self.named {
            [] => self.assignment.has_one_suite || !share.reports.is_empty(),
            named => named.iter().any(names_it),
        }
    }
}

impl Venue for OwnSteps<'_> {
    fn has_own_steps(&self) -> bool {
        true
    }

    fn ready(&self) -> Vec<Step> {
        let group = self.next.replace(self.next.get() + 1);
        (group < self.assignment.groups.len()).then_some(Step::Group(group)).into_iter().collect()
    }

    fn start<'a>(&'a self, start: &'a Start<'_>) -> Later<'a, Ending> {
        Box::pin(async move {
            let problem = match start.step {
            _ if self.outcome != StepsOutcome::Success => {
                Some(format!("the outcome of the workflow's steps is `{}`", self.outcome.word()))
            }
            Step::Group(group) if !self.has_step(group) => Some(
                "nothing shows that a step ran it. Give it one, and name it in the `suites` input of the `receipt` step".into(),
            ),
            _ => None,
        };
            let stopped = self.outcome == StepsOutcome::Cancelled;
            Ending { seconds: self.seconds.take(), stopped, problem, ..Ending::default() }
        })
    }

    fn variables(&self, _: &Command) -> Vec<(String, String)> {
        self.host.env().clone().pairs()
    }

    fn earlier_files(&self, group: usize) -> Option<Stamps> {
        self.stamps.get(group).cloned()
    }

    fn ended<'a>(&'a self, _: Step, _: &'a JobRun) -> Later<'a, Result<Option<String>>> {
        Box::pin(async move { Ok(None) })
    }
}

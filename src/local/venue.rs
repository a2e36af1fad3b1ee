//! A job on this machine: its set-ups in turn, and then its groups side by side, each into a log of its own.

use super::plan::LocalPlan;
use super::progress::ProgressLine;
use crate::base::diagnostic::Result;
use crate::base::measure::Time;
use crate::base::text::file_name;
use crate::config::Command;
use crate::host::git::Git;
use crate::host::shell::{CommandRunner, Ending, Printing};
use crate::host::{Host, files};
use crate::job::receipt::Outcome;
use crate::run::{JobRun, Later, Start, Step, Venue, base};
use std::cell::RefCell;

const SHOWN_LINES: usize = 100;
const SHOWN_BYTES: u32 = 64 * 1024;

pub struct LocalVenue<'a> {
    host: &'a Host,
    commands: CommandRunner<'a>,
    plan: RefCell<LocalPlan>,
    started: Time,
    log_folder: &'a str,
    logs: RefCell<Vec<StepLog>>,
}

#[derive(Clone)]
struct StepLog {
    step: Step,
    title: String,
    path: String,
    started: Time,
}

impl<'a> LocalVenue<'a> {
    pub async fn run(git: &'a Git, job: &JobRun, plan: LocalPlan, log_folder: &'a str) -> Result<()> {
        let (host, commands, logs) = (&git.host, CommandRunner::new(git), RefCell::default());
        base::offer(git, &job.assignment, &commands).await;
        let venue = Self { host, commands, plan: plan.into(), started: host.clock().elapsed, log_folder, logs };
        ProgressLine(host).during(|| venue.progress(), job.drive(&venue)).await
    }

    fn now(&self) -> Time {
        self.host.clock().elapsed.saturating_sub(self.started)
    }

    fn progress(&self) -> String {
        self.plan.borrow().progress(self.now())
    }

    fn log_of(&self, step: Step) -> Option<StepLog> {
        self.logs.borrow().iter().find(|log| log.step == step).cloned()
    }

    /// The end of a failed step's log is shown at once.
    async fn announce(&self, StepLog { title, path, started, .. }: StepLog, passed: bool) {
        let (progress, stopped) = (ProgressLine(self.host), self.host.is_stopped());
        let ending = match () {
            () if stopped => "was stopped after",
            () if passed => "passed in",
            () => "FAILED after",
        };
        progress.say(&format!("{title} {ending} {}", self.now().saturating_sub(started)));
        if passed || stopped {
            return;
        }
        let end = files::read_parts(self.host, vec![path.clone()], -(SHOWN_BYTES as i32), SHOWN_BYTES).await.concat();
        let lines: Vec<&str> = end.trim_end().lines().collect();
        for line in &lines[lines.len().saturating_sub(SHOWN_LINES)..] {
            // A progress bar draws over its own line.
            let last_drawn = line.trim_end_matches('\r').rsplit('\r').next().unwrap_or_default();
            progress.say(&format!("  | {}", strip_ansi_escapes::strip_str(last_drawn.replace('\t', "    "))));
        }
        progress.say(&format!("  Its log: {path}"));
    }
}

impl Venue for LocalVenue<'_> {
    fn ready(&self) -> Vec<Step> {
        let steps = self.plan.borrow_mut().ready(self.now());
        if !steps.is_empty() {
            ProgressLine(self.host).show(&self.progress());
        }
        steps
    }

    fn start<'a>(&'a self, start: &'a Start<'_>) -> Later<'a, Ending> {
        Box::pin(async move {
            let log = self.log_of(start.step).unwrap_or_else(|| {
                let title = match start.step {
                    Step::Setup(_) => start.title.clone(),
                    Step::Group(group) => self.plan.borrow().suite(group).to_owned(),
                };
                let path = format!("{}/{}-{}.log", self.log_folder, self.logs.borrow().len() + 1, file_name(&title));
                let log = StepLog { step: start.step, title, path, started: self.now() };
                self.logs.borrow_mut().push(log.clone());
                log
            });
            self.commands.run(&start.launch, &Printing::Logged(log.path)).await
        })
    }

    fn variables(&self, command: &Command) -> Vec<(String, String)> {
        self.commands.environment(command).pairs()
    }

    fn ended<'a>(&'a self, step: Step, job: &'a JobRun) -> Later<'a, Result<Option<String>>> {
        Box::pin(async move {
            let (outcome, may_block) = match step {
                Step::Setup(setup) => (job.receipt().setups[setup].outcome, false),
                Step::Group(group) => (job.receipt().groups[group].outcome, !job.assignment.groups[group].advisory),
            };
            if let Some(log) = self.log_of(step) {
                self.announce(log, outcome == Outcome::Passed).await;
            }
            self.plan.borrow_mut().end(step, may_block && outcome != Outcome::Passed, self.now());
            Ok(None)
        })
    }
}

//! A job under way. The host starts the commands; this decides what starts next, and what each ending means.

pub mod batches;
mod declared;
mod evidence;
pub mod script;
mod summary;
pub mod written;

use crate::base::date::Day;
use crate::base::diagnostic::{Result, Source};
use crate::base::glob::Globs;
use crate::base::measure::Time;
use crate::base::text::{count, listed, quoted};
use crate::config::{Command, UNITS_FILE};
use crate::job::assignment::{Assignment, Share};
use crate::job::receipt::{self, GroupResult, Outcome, Receipt, SetupResult, UnitResult};
use crate::run::batches::{batches, operand};
use crate::run::written::{Sweep, searches};
use evidence::Evidence;
use serde::{Deserialize, Serialize};
use std::ops::Range;
pub use summary::{failure, summary};
use tsify::Tsify;

/// Where and when the job runs.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Machine {
    #[tsify(optional)]
    pub commit: Option<String>,
    pub attempt: u32,
    pub day: Day,
    pub cpus: u32,
    pub windows: bool,
    /// The workflow's own steps run the tests, each group in one go.
    pub own_steps: bool,
}

/// How one start of a command ended.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct Ending {
    pub code: u32,
    pub seconds: Time,
    /// By a signal to the job.
    pub stopped: bool,
    #[tsify(optional)]
    pub problem: Option<String>,
    /// Since 1970.
    pub at: Time,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct SetupStep {
    pub title: String,
    pub command: Command,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct GroupStep {
    pub suite: String,
    pub command: Command,
    pub workers: u32,
    pub searches: Vec<Sweep>,
    pub starts: Vec<Start>,
}

/// One start of a group's command.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Start {
    pub title: String,
    /// Tells its files from those of other starts, in any job.
    pub part: String,
    pub operands: Vec<String>,
}

struct Progress {
    batches: Vec<Range<usize>>,
    reports: Globs,
    evidence: Evidence,
}

pub struct Work {
    pub assignment: Assignment,
    pub receipt: Receipt,
    progress: Vec<Progress>,
    own_steps: bool,
}

fn unstarted(share: &Share, workers: u32, own_steps: bool) -> GroupResult {
    let in_a_file = own_steps || share.command.run.contains(UNITS_FILE);
    let unlistable = share.units.iter().find(|unit| in_a_file && unit.contains('\n'));
    let problem = |unit: &String| format!("{} has a line break, so a file of units cannot list it", quoted(unit));
    GroupResult {
        suite: share.suite.clone(),
        fingerprint: share.fingerprint.clone(),
        advisory: share.advisory,
        workers,
        suite_units: share.suite_units,
        units: share.units.iter().map(|name| UnitResult { name: name.clone(), ..UnitResult::default() }).collect(),
        problems: unlistable.map(problem).into_iter().collect(),
        ..GroupResult::default()
    }
}

impl Ending {
    fn why(&self) -> String {
        self.problem.clone().unwrap_or_else(|| format!("it ended with exit code {}", self.code))
    }
}

impl Work {
    pub fn new(assignment: Assignment, machine: &Machine) -> Result<Self> {
        assignment.check_commit(machine.commit.as_deref())?;
        let retry = machine.attempt > 1;
        let workers = |share: &Share| if retry { share.retry_workers } else { share.workers };
        let unstarted_setup = |name: &String| SetupResult { name: name.clone(), ..SetupResult::default() };
        let receipt = Receipt {
            version: receipt::VERSION,
            plan: assignment.plan.clone(),
            commit: machine.commit.clone().unwrap_or_default(),
            job: assignment.job.clone(),
            attempt: machine.attempt,
            day: machine.day,
            runner: if retry { &assignment.retry_runner } else { &assignment.runner }.clone(),
            cpus: machine.cpus,
            setups: assignment.setups.iter().map(|(name, _)| unstarted_setup(name)).collect(),
            groups: assignment.groups.iter().map(|share| unstarted(share, workers(share), machine.own_steps)).collect(),
            ..Receipt::default()
        };
        let progress = |share: &Share| {
            let whole = 0..share.units.len();
            let batches = if machine.own_steps { vec![whole] } else { batches(share, machine.windows) };
            Ok(Progress { batches, reports: share.report_globs()?, evidence: Evidence::default() })
        };
        let progress = assignment.groups.iter().map(progress).collect::<Result<_>>()?;
        Ok(Self { assignment, receipt, progress, own_steps: machine.own_steps })
    }

    /// `None` for a set-up that no group can use any more.
    pub fn setup(&self, index: usize) -> Option<SetupStep> {
        let (name, command) = &self.assignment.setups[index];
        let mut groups = self.assignment.groups.iter().zip(&self.receipt.groups);
        let in_use = groups.clone().any(|(share, _)| share.setups.contains(name));
        let needed = !in_use || groups.any(|(share, result)| share.setups.contains(name) && result.problems.is_empty());
        needed.then(|| SetupStep { title: format!("Set-up {name}"), command: command.clone() })
    }

    pub fn end_setup(&mut self, index: usize, ending: &Ending) {
        let setup = &mut self.receipt.setups[index];
        self.receipt.seconds += ending.seconds;
        setup.seconds = ending.seconds;
        setup.outcome = match ending {
            Ending { stopped: true, .. } => Outcome::CutOff,
            Ending { code: 0, .. } => Outcome::Passed,
            _ => Outcome::Failed,
        };
        for (share, result) in self.assignment.groups.iter().zip(&mut self.receipt.groups) {
            if setup.outcome == Outcome::Failed && share.setups.contains(&setup.name) {
                result.problems.push(format!("its set-up {} failed: {}", quoted(&setup.name), ending.why()));
                self.receipt.failed_at = self.receipt.failed_at.or((!share.advisory).then_some(ending.at));
            }
        }
    }

    /// `None` for a group that cannot start. Its result says why.
    pub fn group(&self, index: usize) -> Option<GroupStep> {
        let (share, result) = (&self.assignment.groups[index], &self.receipt.groups[index]);
        let Progress { batches, reports, .. } = &self.progress[index];
        let earlier = self.progress[..index].iter().map(|progress| progress.batches.len()).sum::<usize>();
        let start = |(number, batch): (usize, &Range<usize>)| {
            let mut title = share.suite.clone();
            if !batch.is_empty() {
                title += &format!(": {} on {}", count(batch.len(), "unit"), count(result.workers as usize, "worker"));
            }
            if batches.len() > 1 {
                title += &format!(" (part {} of {})", number + 1, batches.len());
            }
            let operands = share.units[batch.clone()].iter().map(|unit| operand(share, unit)).collect();
            Start { title, part: format!("{}-part{}", self.assignment.job, earlier + number + 1), operands }
        };
        let shares_the_checkout = !self.own_steps && (self.progress.len() > 1 || batches.len() > 1);
        result.problems.is_empty().then(|| GroupStep {
            suite: share.suite.clone(),
            command: share.command.clone(),
            workers: result.workers,
            searches: searches(reports, &share.command.working_directory, shares_the_checkout),
            starts: batches.iter().enumerate().map(start).collect(),
        })
    }

    pub fn reports(&self, group: usize) -> &Globs {
        &self.progress[group].reports
    }

    /// A report that the group's latest start wrote, or why it cannot be read.
    pub fn add_report(&mut self, group: usize, report: std::result::Result<&Source, String>) {
        self.progress[group].evidence.add(report);
    }

    pub fn end_start(&mut self, group: usize, start: usize, ending: &Ending) {
        let (share, result) = (&self.assignment.groups[group], &mut self.receipt.groups[group]);
        let Progress { batches, evidence, .. } = &mut self.progress[group];
        self.receipt.seconds += ending.seconds;
        if !self.own_steps {
            result.seconds += ending.seconds;
            result.invocations += 1;
        }
        let empty = ending.problem.is_none() && share.empty_exit_code == Some(ending.code);
        // A command that found no tests need write no report, but one that it wrote must bear that out.
        let passed = ending.code == 0 || (empty && evidence.has_reports());
        evidence.weigh(share, batches[start].clone(), passed, result);
        if ending.stopped {
            result.outcome = Outcome::CutOff;
        } else if ending.code != 0 && !empty && !result.problems.contains(&ending.why()) {
            result.problems.push(ending.why());
        }
        self.note_failure(group, ending.at);
    }

    /// Units that the reports leave out. `end_group` wants the text of those that are files.
    pub fn silent_units(&self, group: usize) -> Vec<String> {
        let units = &self.assignment.groups[group].units;
        self.progress[group].evidence.silent.iter().map(|&unit| units[unit].clone()).collect()
    }

    pub fn end_group(&mut self, group: usize, files: &[Source], at: Time) {
        let result = &mut self.receipt.groups[group];
        self.progress[group].evidence.judge_silence(&self.assignment.groups[group], files, result);
        if !result.problems.is_empty() {
            result.outcome = Outcome::Failed;
        } else if result.outcome != Outcome::CutOff {
            result.outcome = Outcome::Passed;
        }
        self.note_failure(group, at);
    }

    fn note_failure(&mut self, group: usize, at: Time) {
        let result = &self.receipt.groups[group];
        if !result.advisory && !result.problems.is_empty() {
            self.receipt.failed_at.get_or_insert(at);
        }
    }

    pub fn note_changed_files(&mut self, group: usize, paths: &[String], set_aside: bool) {
        let effect = if set_aside { "Later groups ran without the change" } else { "Later groups see the change" };
        let warning = format!("it changed tracked files: {}. {effect}", listed(paths, 5));
        self.receipt.groups[group].warnings.push(warning);
    }
}

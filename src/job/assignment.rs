//! All that a job is told. It needs neither the config nor the timings, so a re-run does the same work.

use super::incident::Incident;
use super::project::Project;
use super::token::Kind;
use crate::base::diagnostic::{Error, Result};
use crate::base::glob::Globs;
use crate::base::measure::Time;
use crate::base::text::quoted;
use crate::config::Command;
use serde::{Deserialize, Serialize};

const JOB: Kind =
    Kind { word: "job", what: "`job`", remedy: "Pass the row's value as it is: `job: ${{ matrix.job }}`." };
const POINTER: Kind = Kind { word: "ref", ..JOB };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    /// Names one call of the plan step. Two calls that make the same plan do not share receipts.
    pub call: String,
    pub project: Project,
    pub commit: Option<String>,
    /// The commit that the change was measured from, unless everything runs.
    pub base: Option<String>,
    pub job: String,
    pub runner: String,
    pub retry_runner: String,
    /// Whether the gate waits for a receipt.
    pub receipt_expected: bool,
    /// Whether the config has no other suite, so that any test step of the workflow must be this one's.
    pub has_one_suite: bool,
    /// Whether the gate may overlook a failed row of this plan, and so must hear of steps that fail after ours.
    pub has_advisory_work: bool,
    pub setups: Vec<(String, Command)>,
    /// One for each set-up. The receipt hands it on to the timings.
    pub setup_stamps: Vec<String>,
    pub groups: Vec<Share>,
}

/// One suite's share of the job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub suite: String,
    pub command: Command,
    pub fingerprint: String,
    pub estimate_stamp: String,
    pub setups: Vec<String>,
    pub reports: Vec<String>,
    pub empty_exit_code: Option<u32>,
    pub advisory: bool,
    pub workers: u32,
    pub retry_workers: u32,
    pub suite_units: u32,
    pub handover: Handover,
    pub units: Vec<String>,
    /// For the group that runs the members that nobody foresaw: the suite's `script`, and all that were foreseen.
    pub members: Option<(String, Vec<String>)>,
    /// Stretches of `units` for one start of the command, as start and length.
    pub together: Vec<(u32, u32)>,
    /// The places in `units` at which the command starts afresh, so that each start fits its `timeout`.
    pub breaks: Vec<u32>,
    /// It has work that failed last time, or changed tests.
    pub goes_first: bool,
    /// Those units, where they are not the first of `units` already.
    pub first: Vec<String>,
    /// What failed in an earlier run of this very commit.
    pub suspects: Vec<Incident>,
    pub is_variant: bool,
    pub retries: u32,
    pub quarantine: Vec<String>,
    /// Globs, from the command's folder. Empty unless later work needs the files.
    pub produces: Vec<String>,
    pub supplies: Vec<Supply>,
}

/// The files of one suite that a group needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Supply {
    pub suite: String,
    /// Its `working-directory`, and its `produces`.
    pub folder: String,
    pub globs: Vec<String>,
    /// Each job that runs it, with its group's place there. There is none if it does not run.
    pub senders: Vec<(String, u32)>,
    /// Each start of its command writes its own part of the same files.
    pub runs_tests: bool,
    /// Selection left some of its tests out.
    pub is_partial: bool,
}

/// How a command comes to run just its share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Handover {
    /// As `{units}` or `{units-file}`.
    Names,
    /// The same, where the names are paths.
    Files,
    /// It starts once in each unit's folder.
    Folders,
    Hook(HookedShare),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HookedShare {
    /// Its word in `use`.
    pub runner: String,
    /// It also runs whatever nobody foresaw.
    pub takes_rest: bool,
    /// Those units of other jobs that this one would otherwise take.
    pub elsewhere: Vec<String>,
    /// The units that selection leaves out, if this job would otherwise take them.
    pub unselected: Vec<String>,
    /// It runs again what other jobs run, to calibrate.
    pub is_sample: bool,
    /// A file that takes this long is timed test by test.
    pub long_file: Option<Time>,
    /// Its command goes on to judge all the tests together, so no start may leave one out.
    pub is_judged_whole: bool,
    /// A person asked for just these units, so each must exist, and no threshold applies.
    pub is_picked: bool,
}

impl Share {
    pub fn hooked(&self) -> Option<&HookedShare> {
        if let Handover::Hook(hooked) = &self.handover { Some(hooked) } else { None }
    }

    /// Why a file with one unit a line cannot hold these, if so.
    pub fn unlistable(&self) -> Option<String> {
        let unit = self.units.iter().find(|unit| unit.contains('\n'))?;
        Some(format!("{} has a line break, so a file of units cannot list it", quoted(unit)))
    }

    /// As opposed to being a check or a script.
    pub fn runs_tests(&self) -> bool {
        self.hooked().is_some() || (!self.units.is_empty() && self.handover != Handover::Folders)
    }

    pub fn report_globs(&self) -> Result<Globs> {
        globs_of(&self.reports)
    }
}

pub fn globs_of(patterns: &[String]) -> Result<Globs> {
    Globs::parse(patterns).map_err(|_| JOB.damaged())
}

/// How the names of a plan's artifact start.
pub fn plan_artifact(plan: &str) -> String {
    format!("ci-planner-plan-{plan}-")
}

/// Ids become parts of file and artifact names.
fn is_id(text: &str) -> bool {
    (1..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn pointed_at(job: &str) -> Result<Option<(&str, &str)>> {
    if !POINTER.marks(job) {
        return Ok(None);
    }
    let ids = POINTER.payload(job)?.split_once('.').filter(|(plan, job)| is_id(plan) && is_id(job));
    ids.map(Some).ok_or_else(|| POINTER.damaged())
}

impl Assignment {
    /// The self-contained form of `matrix.job`.
    pub fn packed(&self) -> Result<String> {
        JOB.pack(self)
    }

    /// The short form of `matrix.job`. The plan's artifact has a line with the pointer, a space and the packed form.
    pub fn pointer(&self) -> String {
        POINTER.wrap(&format!("{}.{}", self.call, self.job))
    }

    /// How the name of the artifact that `read` needs starts, if it needs one.
    pub fn artifact_for(job: &str) -> Result<Option<String>> {
        Ok(pointed_at(job)?.map(|(plan, _)| plan_artifact(plan)))
    }

    pub fn read(job: &str, artifact: &str) -> Result<Self> {
        let packed = match pointed_at(job)? {
            None => job,
            Some((_, id)) => {
                let found = artifact.lines().find_map(|line| line.strip_prefix(job.trim())?.strip_prefix(' '));
                let message = format!("the plan's artifact has no job {}", quoted(id));
                found.ok_or_else(|| Error::input(message, "Re-run all jobs, to plan again."))?
            }
        };
        let assignment: Self = JOB.unpack(packed)?;
        let sound = is_id(&assignment.call)
            && is_id(&assignment.job)
            && !assignment.groups.is_empty()
            && assignment.setup_stamps.len() == assignment.setups.len();
        if sound { Ok(assignment) } else { Err(JOB.damaged()) }
    }

    /// `folder` is the current one in its repository, if it is in one.
    pub fn check_folder(&self, folder: Option<&str>) -> Result<()> {
        let named = |folder: &str| if folder.is_empty() { "the top folder".to_owned() } else { quoted(folder) };
        match folder.filter(|&folder| folder != self.project.folder) {
            None => Ok(()),
            Some(folder) => Err(Error::input(
                format!("this job was planned for {}, but runs in {}", named(&self.project.folder), named(folder)),
                "Give this step the same `working-directory` as the plan step.",
            )),
        }
    }

    /// `commit` is the one that is checked out.
    pub fn check_commit(&self, commit: Option<&str>) -> Result<()> {
        match self.commit.as_deref().filter(|&planned| Some(planned) != commit) {
            None => Ok(()),
            Some(planned) => Err(Error::input(
                format!("this job was planned for commit {planned}, but {} is checked out", commit.unwrap_or("none")),
                "Check out the same commit as the plan job does. A branch's name can move between the two.",
            )),
        }
    }
}

//! All that a job is told. It needs neither the config nor the timings, so a re-run does the same work.

use super::token::Kind;
use crate::base::diagnostic::{Error, Result};
use crate::base::glob::Globs;
use crate::base::text::quoted;
use crate::config::Command;
use serde::{Deserialize, Serialize};

const JOB: Kind =
    Kind { word: "job", what: "`job`", remedy: "Pass the row's value as it is: `job: ${{ matrix.job }}`." };
const POINTER: Kind = Kind { word: "ref", ..JOB };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub plan: String,
    pub commit: Option<String>,
    pub job: String,
    pub runner: String,
    pub retry_runner: String,
    /// Whether the gate waits for a receipt.
    pub receipt_expected: bool,
    pub setups: Vec<(String, Command)>,
    pub groups: Vec<Share>,
}

/// One suite's share of the job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub suite: String,
    pub command: Command,
    pub fingerprint: String,
    pub setups: Vec<String>,
    pub reports: Vec<String>,
    pub empty_exit_code: Option<u32>,
    pub advisory: bool,
    pub workers: u32,
    pub retry_workers: u32,
    pub suite_units: u32,
    pub units_are_files: bool,
    pub units: Vec<String>,
    /// Stretches of `units` for one start of the command, as start and length.
    pub together: Vec<(u32, u32)>,
}

impl Share {
    pub fn report_globs(&self) -> Result<Globs> {
        Globs::parse(&self.reports).map_err(|_| JOB.damaged())
    }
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
        POINTER.wrap(&format!("{}.{}", self.plan, self.job))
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
        let sound = is_id(&assignment.plan) && is_id(&assignment.job) && !assignment.groups.is_empty();
        if sound { Ok(assignment) } else { Err(JOB.damaged()) }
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

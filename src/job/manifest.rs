//! The `plan` output: what the gate must see.

use super::project::Project;
use super::token::Kind;
use crate::base::diagnostic::Result;
use serde::{Deserialize, Serialize};

const PLAN: Kind = Kind {
    word: "plan",
    what: "the plan job's `plan` output",
    remedy: "Pass it on as it is: `plan: ${{ steps.plan.outputs.plan }}`.",
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub call: String,
    pub commit: Option<String>,
    pub project: Project,
    /// Without an artifact service there are none, and the gate goes by job results.
    pub receipts: bool,
    /// The lanes that a workflow has a job for. The one without a name is empty text.
    pub lanes: Vec<String>,
    pub suites: Vec<String>,
    pub jobs: Vec<PlannedJob>,
    /// For `reuse`: the tree, and for each of `suites` what to record if it passes.
    pub proofs: Option<(String, Vec<Option<String>>)>,
    /// The last run's failures are stored, so this run must replace them even if it has none.
    pub follows_failures: bool,
    pub rates: Rates,
}

/// What it takes to put a price on tests.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rates {
    pub runs_a_day: u32,
    /// By suite: dollars for a minute of its runner, and the workers that share that.
    pub suites: Vec<(String, f64, u32)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlannedJob {
    pub id: String,
    pub lane: String,
    /// All its suites are advisory.
    pub advisory: bool,
    /// The forecast for its set-ups and groups.
    pub milliseconds: u64,
    /// Each group's place in `suites`, and its number of units.
    pub groups: Vec<(u32, u32)>,
}

impl Manifest {
    pub fn packed(&self) -> Result<String> {
        PLAN.pack(self)
    }

    /// `None` for an output that is something else.
    pub fn read(output: &str) -> Option<Result<Self>> {
        PLAN.marks(output).then(|| PLAN.unpack(output))
    }

    pub fn suite(&self, index: u32) -> &str {
        self.suites.get(index as usize).map_or("", String::as_str)
    }

    pub fn has_work(&self, lane: &str) -> bool {
        self.jobs.iter().any(|job| job.lane == lane)
    }
}

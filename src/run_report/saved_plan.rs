//! A saved plan, to hold against what happened.

use super::measure::MeasuredRun;
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::measure::{Money, Time};
use crate::base::text::listed;
use crate::github::reply::values_of;
use crate::plan::VERSION;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize)]
pub struct SavedPlan {
    /// The plan's id.
    pub plan: String,
    pub wall: Time,
    /// Of the plan's rows alone.
    pub cost: Money,
    #[serde(skip)]
    commit: String,
    #[serde(skip)]
    pub(super) jobs: Vec<SavedJob>,
}

/// The part of `plan --json` that is needed here.
#[derive(Deserialize)]
struct PlanJson {
    id: String,
    commit: Option<String>,
    predicted: PredictionJson,
    jobs: Vec<SavedJob>,
}

#[derive(Deserialize)]
struct PredictionJson {
    wall: Time,
    cost: Money,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct SavedJob {
    id: String,
    pub seconds: Time,
}

impl SavedPlan {
    pub(super) fn read(source: &Source) -> Result<Self> {
        let values = values_of(source)?;
        let refuse = |message: &str, help: &str| Diagnostic::new(message, help).in_file(&source.path);
        let not_a_plan = || refuse("this is not a plan", "Save what `ci-planner plan --json` prints.");
        let plan = values.first().ok_or_else(not_a_plan)?;
        if plan["version"].as_u64() > Some(VERSION.into()) {
            return Err(refuse("a newer ci-planner made this plan", "Use that version.").into());
        }
        let PlanJson { id, commit, predicted, jobs } = PlanJson::deserialize(plan).map_err(|_| not_a_plan())?;
        Ok(Self { plan: id, wall: predicted.wall, cost: predicted.cost, commit: commit.unwrap_or_default(), jobs })
    }

    pub(super) fn attach_to(&self, run: &mut MeasuredRun) {
        for job in &mut run.jobs {
            job.forecast_seconds =
                self.jobs.iter().find(|row| Some(&row.id) == job.row.as_ref()).map(|row| row.seconds);
        }
        let is_absent = |row: &&SavedJob| run.jobs.iter().all(|job| job.row.as_ref() != Some(&row.id));
        let absent = listed(self.jobs.iter().filter(is_absent).map(|row| &row.id), 10);
        if !absent.is_empty() {
            run.notes.push(format!("The plan has rows that this run lacks: {absent}. It may be another run's plan."));
        }
        // A pull request's plan is made on a test merge, which the run's reply does not name.
        if !run.is_of_pull_request && !self.commit.is_empty() && self.commit != run.commit {
            run.notes.push("The plan was made for another commit.".to_owned());
        }
    }
}

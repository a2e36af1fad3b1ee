//! A saved plan, to hold against what happened.

use super::measure::Measured;
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::measure::{Money, Time};
use crate::base::text::listed;
use crate::github::reply::{Fields, values_of};
use crate::plan::VERSION;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Forecast {
    /// The plan's id.
    pub plan: String,
    pub wall: Time,
    /// Of the plan's rows alone.
    pub cost: Money,
    #[serde(skip)]
    commit: String,
    #[serde(skip)]
    pub(super) jobs: Vec<Row>,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    id: String,
    pub seconds: Time,
}

impl Forecast {
    pub(super) fn read(source: &Source) -> Result<Self> {
        let values = values_of(source)?;
        let refuse = |message: &str, help: &str| Diagnostic::new(message, help).in_file(&source.path);
        let not_a_plan = || refuse("this is not a plan", "Save what `ci-planner plan --json` prints.");
        let plan = values.first().map(Fields).ok_or_else(not_a_plan)?;
        if plan.number("/version") > u64::from(VERSION) {
            return Err(refuse("a newer ci-planner made this plan", "Use that version.").into());
        }
        let figure = |of: Fields, pointer| of.get(pointer).as_f64().ok_or_else(not_a_plan);
        let row =
            |job: Fields| Ok(Row { id: job.text("/id").into(), seconds: Time::from_seconds(figure(job, "/seconds")?) });
        Ok(Self {
            plan: plan.text("/id").to_owned(),
            wall: Time::from_seconds(figure(plan, "/predicted/wall")?),
            cost: Money::from_dollars(figure(plan, "/predicted/cost")?),
            commit: plan.text("/commit").to_owned(),
            jobs: plan.list("/jobs").map(row).collect::<Result<_>>()?,
        })
    }

    pub(super) fn attach_to(&self, run: &mut Measured) {
        for job in &mut run.jobs {
            job.forecast_seconds =
                self.jobs.iter().find(|row| Some(&row.id) == job.row.as_ref()).map(|row| row.seconds);
        }
        let is_absent = |row: &&Row| run.jobs.iter().all(|job| job.row.as_ref() != Some(&row.id));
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

//! The measured runs, beside a baseline, a plan and a target.

use super::measure::MeasuredRun;
use super::qualify::{self, Qualification};
use super::request::RunReportRequest;
use super::saved_plan::SavedPlan;
use crate::base::diagnostic::{Error, Result};
use crate::config::Config;
use serde::Serialize;

const VERSION: u32 = 1;

/// Times are seconds and money is dollars.
#[derive(Clone, Debug, Serialize)]
pub struct RunReport {
    pub version: u32,
    /// Oldest first.
    pub runs: Vec<MeasuredRun>,
    pub baseline: Option<MeasuredRun>,
    pub forecast: Option<SavedPlan>,
    pub qualification: Option<Qualification>,
}

impl RunReport {
    pub fn new(request: &RunReportRequest) -> Result<Self> {
        let config = request.config.clone().map(Config::parse).transpose()?;
        let criteria = request.qualify.as_ref().map(|commit| request.criteria(commit, config.as_ref())).transpose()?;
        let mut runs = request.measure(&request.replies, config.as_ref())?;
        if runs.is_empty() {
            return Err(Error::input("no run was given", "Give a run's id or URL, or its saved replies."));
        }
        let mut baselines = request.measure(&request.baseline, config.as_ref())?;
        let baseline = baselines.pop();
        if !baselines.is_empty() {
            return Err(Error::input("the baseline has several runs", "Give one run, or the replies for one."));
        }
        let forecast = request.plan.as_ref().map(SavedPlan::read).transpose()?;
        for run in &mut runs {
            run.change = baseline.as_ref().map(|baseline| run.change_from(baseline));
            forecast.iter().for_each(|forecast| forecast.attach_to(run));
        }
        let qualification = criteria.map(|criteria| {
            let planned = forecast.as_ref().map(|plan| plan.jobs.iter().map(|job| job.seconds).sum());
            qualify::qualify(&runs, criteria, qualify::full_work(runs.iter().chain(&baseline), planned))
        });
        Ok(Self { version: VERSION, runs, baseline, forecast, qualification })
    }
}

//! What a forecast is made from.

use super::unknowns::WorkflowChange;
use crate::base::diagnostic::Source;
use crate::github::Context;
use crate::plan::Inputs;
use crate::select::{Changes, Codebase};
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct ForecastRequest {
    pub head: ConfigInputs,
    /// Absent if there is nothing to compare with, or if the base has no config.
    pub base: Option<ConfigInputs>,
    /// What `base` is called. Absent if there is nothing to compare with.
    pub base_name: Option<String>,
    pub context: Option<Context>,
    pub profile: Option<String>,
    pub runs_a_day: Option<u32>,
    /// Recent changes. Without any, every run is taken to select everything.
    pub replay: Vec<Changes>,
    pub codebase: Option<Rc<Codebase>>,
    pub workflows: Vec<WorkflowChange>,
}

/// A config, with the units and timings of all its suites.
#[derive(Clone, Debug)]
pub struct ConfigInputs {
    pub config: Source,
    pub inputs: Inputs,
}

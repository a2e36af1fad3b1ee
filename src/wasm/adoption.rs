//! A first config and workflow.

use super::take;
use crate::adopt::{self, Fit};
use crate::config::Config;
use crate::diagnostic::{Result, Source};
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// The text of a workflow that runs this config.
#[wasm_bindgen(js_name = workflowFor)]
pub fn workflow_for(config: &Ts<Source>) -> Result<String> {
    Ok(adopt::workflow(&Config::parse(take(config)?)?, &Fit::default()))
}

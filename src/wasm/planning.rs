//! Configs and plans.

use super::take;
use crate::config::Config;
use crate::diagnostic::{Result, Source};
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// Throws a `PlannerError` with every mistake in the config.
#[wasm_bindgen(js_name = checkConfig)]
pub fn check_config(config: &Ts<Source>) -> Result<()> {
    Config::parse(take(config)?).map(drop)
}

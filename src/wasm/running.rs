//! Running a job, and the gate.

use super::{give, take};
use crate::config::Command;
use crate::diagnostic::Result;
use crate::job::script::{self, Script};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = scriptFor)]
pub fn script_for(command: &Ts<Command>, units: Vec<String>) -> Result<Ts<Script>> {
    give(&script::script(&take(command)?, &units))
}

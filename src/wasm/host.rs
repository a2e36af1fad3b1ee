//! What the Action and the command line call. It may change in any release.

use super::convert::{give, take};
use crate::base::diagnostic::Result;
use crate::commands::{self, Interface, Invocation};
use crate::host::Exchange;
use crate::host::need::{Answer, Clock, Machine, Progress};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = describeCommands)]
pub fn describe_commands() -> Result<Ts<Interface>> {
    give(&commands::interface())
}

/// One command under way.
#[wasm_bindgen]
pub struct Session(Exchange);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(machine: &Ts<Machine>, invocation: &Ts<Invocation>) -> Result<Session> {
        Ok(Self(commands::start(take(machine)?, take(invocation)?)))
    }

    /// Takes the answer to the need with this number, except at first, and gives what the command needs next.
    pub fn advance(&mut self, clock: &Ts<Clock>, id: Option<u32>, answer: Option<Ts<Answer>>) -> Result<Ts<Progress>> {
        let answer = answer.as_ref().map(take).transpose()?;
        give(&self.0.advance(take(clock)?, id.zip(answer)))
    }
}

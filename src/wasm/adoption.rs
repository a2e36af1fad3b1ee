//! A first config and workflow.

use super::{Page, take};
use crate::base::diagnostic::{Result, Source};
use crate::config::Config;
use crate::init::{self, Fit, Survey};
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// The text of a workflow that runs this config.
#[wasm_bindgen(js_name = workflowFor)]
pub fn workflow_for(config: &Ts<Source>) -> Result<String> {
    Ok(init::workflow(&Config::parse(take(config)?)?, &Fit::default()))
}

/// Of a repository's paths, each ending in NUL, those whose text a `Starter` needs.
#[wasm_bindgen(js_name = filesToRead)]
pub fn files_to_read(paths: &str) -> Vec<String> {
    init::files_to_read(paths.split_terminator('\0'))
}

/// The config and the workflow that a repository lacks.
#[wasm_bindgen]
pub struct Starter(init::Start);

#[wasm_bindgen]
impl Starter {
    #[wasm_bindgen(constructor)]
    pub fn new(survey: &Ts<Survey>) -> Result<Starter> {
        init::init(&take(survey)?).map(Self)
    }

    /// What to write at this path, if anything.
    pub fn text(&self, path: &str) -> Option<String> {
        self.0.files.iter().find(|file| file.path == path).map(|file| file.text.clone())
    }

    pub fn page(&self) -> Page {
        Page(self.0.document.clone())
    }
}

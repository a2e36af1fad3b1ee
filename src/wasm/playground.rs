//! The playground's own calls, which may change in any release.

use super::api::{Page, Planned, Planner};
use super::convert::{give, take, to_js};
use crate::base::diagnostic::{Result, Source};
use crate::base::measure::Time;
use crate::config::Config;
use crate::init;
use crate::playground::{self, Savings, ShardOptions, SuiteTimings, TargetCosts};
use crate::render::matrix::{self, Delivery, Workflow};

use tsify::Ts;
use wasm_bindgen::prelude::*;

fn sources(sources: &[Ts<Source>]) -> Result<Vec<Source>> {
    sources.iter().map(take).collect()
}

/// Plans without a repository, for the playground. The `path` of each timing file is a suite's name.
#[wasm_bindgen]
pub struct Playground(playground::Playground);

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new(planner: &Planner, suites: Vec<Ts<Source>>) -> Result<Playground> {
        playground::Playground::new(planner.0.clone(), &sources(&suites)?).map(Self)
    }

    /// Seeded times that add up to `seconds`. A `tail` of 0 makes them equal, and 8 is usual for test files.
    pub fn generate(suite: &str, units: Vec<String>, seconds: f64, tail: u32, seed: u32) -> Result<Ts<SuiteTimings>> {
        give(&playground::generated(suite, &units, Time::from_seconds(seconds), tail, seed)?)
    }

    /// Suites' timings from test reports and timing files, with names other than those `taken`.
    pub fn read(files: Vec<Ts<Source>>, taken: Vec<String>) -> Result<Vec<Ts<SuiteTimings>>> {
        playground::read_dropped(sources(&files)?, taken)?.iter().map(give).collect()
    }

    /// A first config for these suites.
    pub fn starter(suites: Vec<Ts<Source>>) -> Result<String> {
        playground::starter_config(&sources(&suites)?)
    }

    /// The text of a workflow that runs this config.
    pub fn workflow(config: &Ts<Source>) -> Result<String> {
        Ok(init::workflow(&Config::parse(take(config)?)?, &init::WorkflowOptions::default()))
    }

    /// A fragment of HTML, with all names escaped.
    pub fn html(page: &Page) -> String {
        page.0.html()
    }

    /// The text on one line, with nothing in it that would reorder or hide a part.
    pub fn printable(text: &str) -> String {
        crate::base::text::printable(text).into_owned()
    }

    pub fn warnings(planned: &Planned) -> Vec<String> {
        planned.0.plan.warnings().map(Self::printable).collect()
    }

    /// The plan step's outputs, by name.
    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn outputs(planned: &Planned, run_id: &str) -> Result<JsValue> {
        let delivery = Delivery::new(&planned.0, "", "");
        to_js(&matrix::outputs(&delivery, Workflow { run_id, artifact: Ok(&matrix::artifact(&delivery)?) })?)
    }

    pub fn profiles(&self) -> Vec<String> {
        self.0.profiles().into_iter().map(str::to_owned).collect()
    }

    pub fn plan(&self) -> Result<Planned> {
        self.0.planner.plan(&self.0.inputs).map(Planned)
    }

    /// The plan beside fixed shards, with timelines `width` pixels wide.
    pub fn versus(
        &self,
        planned: &Planned,
        width: u32,
        shards: Option<u32>,
        runner: Option<String>,
        runs_a_day: Option<u32>,
    ) -> Result<Ts<Savings>> {
        give(&self.0.savings(&planned.0, &ShardOptions { shards, runner }, runs_a_day, width)?)
    }

    /// What each target costs, for the plan and for the fewest fixed shards that meet it.
    pub fn curve(&self, runner: Option<String>) -> Result<Vec<Ts<TargetCosts>>> {
        self.0.curve(&ShardOptions { shards: None, runner })?.iter().map(give).collect()
    }
}

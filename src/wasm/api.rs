//! The stable calls of `docs/library.md`.

use super::convert::{give, take};
use crate::base::diagnostic::{Result, Source};
use crate::base::text::{Document, Terminal};
use crate::config::Config;
use crate::plan::{self, Curves, Inputs, Plan, Range, Request, Search};
use crate::render::timeline::Timeline;
use crate::render::{explain, frontier, summary, svg};
use crate::select::Changes;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// Throws a `PlannerError` with every mistake in the config.
#[wasm_bindgen(js_name = checkConfig)]
pub fn check_config(config: &Ts<Source>) -> Result<()> {
    Config::parse(take(config)?).map(drop)
}

/// Plans one run: `select` by what changed, answer the `searches`, then `plan`. Only the last step is needed.
#[wasm_bindgen]
pub struct Planner(pub(super) plan::Planner);

#[wasm_bindgen]
impl Planner {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &Ts<Request>) -> Result<Planner> {
        plan::Planner::new(take(request)?).map(Self)
    }

    pub fn select(&mut self, changes: &Ts<Changes>) -> Result<()> {
        take(changes).map(|changes| self.0.select(changes))
    }

    /// How to find the units and timing files of the selected suites.
    pub fn searches(&self) -> Result<Vec<Ts<Search>>> {
        self.0.searches().iter().map(give).collect()
    }

    pub fn plan(&self, inputs: &Ts<Inputs>) -> Result<Planned> {
        self.0.plan(&take(inputs)?).map(Planned)
    }

    /// Cost against wall time, over a range of targets and for each profile asked for.
    pub fn frontier(&self, inputs: &Ts<Inputs>, range: &Ts<Range>) -> Result<Frontier> {
        Curves::of(&self.0, &take(inputs)?, &take(range)?).map(Frontier)
    }
}

/// A verified plan.
#[wasm_bindgen]
pub struct Planned(pub(super) plan::Planned);

#[wasm_bindgen]
impl Planned {
    /// The plan as data: what `ci-planner plan --json` prints.
    #[wasm_bindgen(js_name = toJSON)]
    pub fn to_json(&self) -> Result<Ts<Plan>> {
        give(&self.0.plan)
    }

    /// `width` is the timeline's, in columns.
    pub fn summary(&self, width: Option<usize>) -> Page {
        Page(summary::summary(&self.0.plan, width.unwrap_or(100).min(1_000)))
    }

    /// Why the unit, job or suite of this name is where it is. Without a name: the critical path, what binds the plan and
    /// what relaxing it would gain, which takes several more searches.
    pub fn explain(&self, name: Option<String>) -> Result<Page> {
        explain::explain(&self.0, name.as_deref()).map(Page)
    }

    pub fn timeline(&self) -> Result<Ts<Timeline>> {
        give(&Timeline::of(&self.0.plan))
    }

    /// The timeline, as a standalone SVG file.
    pub fn svg(&self) -> String {
        svg::picture(&self.0.plan)
    }
}

#[wasm_bindgen]
pub struct Frontier(Curves);

#[wasm_bindgen]
impl Frontier {
    /// What `ci-planner frontier --json` prints.
    #[wasm_bindgen(js_name = toJSON)]
    pub fn to_json(&self) -> Result<Ts<Curves>> {
        give(&self.0)
    }

    pub fn page(&self) -> Page {
        Page(frontier::page(&self.0))
    }
}

/// Text for people.
#[wasm_bindgen]
pub struct Page(pub(super) Document);

#[wasm_bindgen]
impl Page {
    pub fn markdown(&self) -> String {
        self.0.markdown()
    }

    /// By default without colour, 100 columns wide.
    pub fn terminal(&self, terminal: Option<Ts<Terminal>>) -> Result<String> {
        Ok(self.0.terminal(terminal.as_ref().map(take).transpose()?.unwrap_or_default()))
    }
}

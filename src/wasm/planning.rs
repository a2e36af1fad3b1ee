//! Configs and plans.

use super::{Page, give, take};
use crate::base::diagnostic::{Result, Source};
use crate::config::Config;
use crate::github::Instant;
use crate::plan::{self, Inputs, Plan, Range, Request, Search};
use crate::render::timeline::Timeline;
use crate::render::{explain, frontier, summary};
use crate::select::{self, Changes, Comparison};
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// Throws a `PlannerError` with every mistake in the config.
#[wasm_bindgen(js_name = checkConfig)]
pub fn check_config(config: &Ts<Source>) -> Result<()> {
    Config::parse(take(config)?).map(drop)
}

/// From a reply that lists a workflow's runs, the newest commit of the branch for which it succeeded.
#[wasm_bindgen(js_name = lastGreenCommit)]
pub fn last_green_commit(runs: String, branch: &str) -> Option<String> {
    select::last_green_commit(runs, branch)
}

/// Plans one run: `select` by what changed, answer the `searches`, then `plan`. Only the last step is needed.
#[wasm_bindgen]
pub struct Planner(pub(crate) plan::Planner);

#[wasm_bindgen]
impl Planner {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &Ts<Request>) -> Result<Planner> {
        plan::Planner::new(take(request)?).map(Self)
    }

    /// What the event says to compare this run with.
    pub fn comparison(&self) -> Result<Ts<Comparison>> {
        give(&self.0.comparison())
    }

    /// The same, even where the plan has no use for a diff.
    #[wasm_bindgen(js_name = eventComparison)]
    pub fn event_comparison(&self) -> Result<Ts<Comparison>> {
        give(&Comparison::of(self.0.event.as_ref(), self.0.moment))
    }

    /// The names of the files, in any folder, that `select` needs as manifests.
    #[wasm_bindgen(js_name = manifestNames)]
    pub fn manifest_names(&self) -> Vec<String> {
        self.0.manifest_names().into_iter().map(str::to_owned).collect()
    }

    /// The paths whose absence `select` wants to know of.
    #[wasm_bindgen(js_name = foldersNamed)]
    pub fn folders_named(&self) -> Vec<String> {
        self.0.folders_named()
    }

    pub fn select(&mut self, changes: &Ts<Changes>) -> Result<()> {
        take(changes).map(|changes| self.0.select(changes))
    }

    /// The workflow whose recent runs the planner wants to see, for their queue waits.
    #[wasm_bindgen(js_name = workflowToSample)]
    pub fn workflow_to_sample(&self) -> Option<String> {
        self.0.workflow_to_sample().map(str::to_owned)
    }

    /// From a page of that workflow's runs, the ids of those whose jobs to fetch.
    #[wasm_bindgen(js_name = runsToSample)]
    pub fn runs_to_sample(&self, runs: String) -> Vec<String> {
        self.0.runs_to_sample(runs).iter().map(u64::to_string).collect()
    }

    /// `now` is in milliseconds since 1970. `trouble` says what kept some replies from coming.
    #[wasm_bindgen(js_name = observeWaits)]
    pub fn observe_waits(&mut self, jobs: Vec<String>, now: f64, trouble: Option<String>) {
        self.0.observe_waits(&jobs, Instant(now as u64), trouble.as_deref());
    }

    /// How to find the units and timing files of the selected suites.
    pub fn searches(&self) -> Result<Vec<Ts<Search>>> {
        self.0.searches().iter().map(give).collect()
    }

    /// Those of the paths, relative to the suite's folder, that its `files` match. Each path ends in a NUL character,
    /// as from `git ls-files -z`.
    #[wasm_bindgen(js_name = matchFiles)]
    pub fn match_files(&self, suite: &str, paths: &str) -> Vec<String> {
        self.0.match_files(suite, paths.split_terminator('\0')).into_iter().map(str::to_owned).collect()
    }

    pub fn plan(&self, inputs: &Ts<Inputs>) -> Result<Planned> {
        self.0.plan(&take(inputs)?).map(Planned)
    }

    /// Cost against wall time, over a range of targets and for each profile asked for.
    pub fn frontier(&self, inputs: &Ts<Inputs>, range: &Ts<Range>) -> Result<Frontier> {
        self.0.frontier(&take(inputs)?, &take(range)?).map(Frontier)
    }
}

/// A verified plan.
#[wasm_bindgen]
pub struct Planned(pub(crate) plan::Planned);

impl Planned {
    pub(crate) fn public(&self) -> &Plan {
        &self.0.plan
    }
}

#[wasm_bindgen]
impl Planned {
    /// The plan as data: what `ci-planner plan --json` prints.
    #[wasm_bindgen(js_name = toJSON)]
    pub fn to_json(&self) -> Result<Ts<Plan>> {
        give(self.public())
    }

    /// The plan's warnings, a sentence or two each.
    pub fn warnings(&self) -> Vec<String> {
        self.public().notes.iter().filter(|note| note.warning).map(|note| note.text.clone()).collect()
    }

    /// `width` is the timeline's, in columns.
    pub fn summary(&self, width: Option<usize>) -> Page {
        Page(summary::summary(self.public(), width.unwrap_or(100).min(1_000)))
    }

    /// Why the unit, job or suite of this name is where it is. Without a name: the critical path, what binds the plan and
    /// what relaxing it would gain, which takes several more searches.
    pub fn explain(&self, name: Option<String>) -> Result<Page> {
        explain::explain(&self.0, name.as_deref()).map(Page)
    }

    pub fn timeline(&self) -> Result<Ts<Timeline>> {
        give(&Timeline::of(self.public()))
    }
}

#[wasm_bindgen]
pub struct Frontier(plan::Curves);

#[wasm_bindgen]
impl Frontier {
    /// What `ci-planner frontier --json` prints.
    #[wasm_bindgen(js_name = toJSON)]
    pub fn to_json(&self) -> Result<Ts<plan::Curves>> {
        give(&self.0)
    }

    pub fn page(&self) -> Page {
        Page(frontier::page(&self.0))
    }
}

//! Delivering a plan, running a job, and the gate.

use super::planning::Planned;
use super::{Page, give, take};
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::measure::Time;
use crate::base::text::Document;
use crate::config::Command;
use crate::gate::{self, Verdict};
use crate::job::assignment::{Assignment, plan_artifact};
use crate::job::receipt;
use crate::render::matrix::{self, Outputs, Workflow};
use crate::run::script::{self, Script};
use crate::run::written as products;
use crate::run::{self as work, Ending, GroupStep, Machine, SetupStep};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

fn take_all(sources: &[Ts<Source>]) -> Result<Vec<Source>> {
    sources.iter().map(take).collect()
}

#[wasm_bindgen(js_name = scriptFor)]
pub fn script_for(command: &Ts<Command>, units: Vec<String>) -> Result<Ts<Script>> {
    give(&script::script(&take(command)?, &units))
}

#[derive(Serialize, Tsify)]
pub struct PlanArtifact {
    /// How its name starts.
    prefix: String,
    text: String,
}

/// Names and values.
#[derive(Serialize, Tsify)]
pub struct StepOutputs(#[tsify(type = "[string, string][]")] Outputs);

impl Planned {
    fn workflow<'a>(&self, run_id: &'a str, artifact: std::result::Result<&'a str, &'a str>) -> Workflow<'a> {
        let has_unnamed_lane = self.0.task.settings.work.iter().any(|work| work.lane.is_none());
        Workflow { run_id, has_unnamed_lane, artifact }
    }
}

#[wasm_bindgen]
impl Planned {
    /// What to upload before asking for the `outputs`. A plan without jobs has nothing.
    pub fn artifact(&self) -> Result<Option<Ts<PlanArtifact>>> {
        let artifact =
            PlanArtifact { prefix: plan_artifact(&self.public().id), text: matrix::artifact(self.public())? };
        (!artifact.text.is_empty()).then(|| give(&artifact)).transpose()
    }

    /// The plan step's outputs, once the artifact with this text is uploaded.
    pub fn outputs(&self, run_id: &str, artifact: &str) -> Result<Ts<StepOutputs>> {
        give(&StepOutputs(matrix::outputs(self.public(), self.workflow(run_id, Ok(artifact)))?))
    }

    /// The outputs where there is no artifact service, or where it gave this `refusal`. The plan then says so.
    #[wasm_bindgen(js_name = outputsWithoutArtifacts)]
    pub fn outputs_without_artifacts(&mut self, run_id: &str, refusal: Option<String>) -> Result<Ts<StepOutputs>> {
        let (why, note) = matrix::without_artifacts(refusal.as_deref());
        let outputs = matrix::outputs(self.public(), self.workflow(run_id, Err(&why)))?;
        self.0.plan.notes.push(note);
        give(&StepOutputs(outputs))
    }

    /// The work of the job with this id, as a self-contained `matrix.job`.
    pub fn job(&self, id: &str) -> Result<String> {
        matrix::job(self.public(), id)
    }
}

/// How the name of the artifact that holds a row's work starts. A self-contained row needs none.
#[wasm_bindgen(js_name = artifactForJob)]
pub fn artifact_for_job(job: &str) -> Result<Option<String>> {
    Assignment::artifact_for(job)
}

/// Of a run's artifacts, oldest first, the places of the receipts of each job's latest attempt.
#[wasm_bindgen(js_name = latestReceipts)]
pub fn latest_receipts(names: Vec<String>) -> Vec<usize> {
    receipt::latest_artifacts(&names)
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct WorkOutline {
    plan: String,
    job: String,
    setups: usize,
    groups: usize,
    receipt_expected: bool,
    /// How the name of the receipt's artifact starts.
    artifact: String,
}

/// How to keep a file that a later start may replace.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Keeping {
    part_name: String,
    /// If a later start removes it, it returns under its own name.
    stands_alone: bool,
    /// If an earlier part was kept, the last one needs its part name too.
    name_the_last: bool,
}

#[derive(Serialize, Tsify)]
pub struct Remarks {
    failures: Vec<String>,
    warnings: Vec<String>,
}

/// A row's work, from its set-ups to its receipt.
#[wasm_bindgen]
pub struct Work(work::Work);

#[wasm_bindgen]
impl Work {
    /// `artifact` is the text of the artifact that `artifactForJob` names, or empty.
    #[wasm_bindgen(constructor)]
    pub fn new(job: &str, artifact: &str, machine: &Ts<Machine>) -> Result<Work> {
        work::Work::new(Assignment::read(job, artifact)?, &take(machine)?).map(Self)
    }

    pub fn outline(&self) -> Result<Ts<WorkOutline>> {
        let assignment = &self.0.assignment;
        give(&WorkOutline {
            plan: assignment.plan.clone(),
            job: assignment.job.clone(),
            setups: assignment.setups.len(),
            groups: assignment.groups.len(),
            receipt_expected: assignment.receipt_expected,
            artifact: self.0.receipt.artifact(),
        })
    }

    /// Nothing for a set-up that no group can use any more.
    pub fn setup(&self, setup: usize) -> Result<Option<Ts<SetupStep>>> {
        self.0.setup(setup).as_ref().map(give).transpose()
    }

    #[wasm_bindgen(js_name = endSetup)]
    pub fn end_setup(&mut self, setup: usize, ending: &Ts<Ending>) -> Result<()> {
        take(ending).map(|ending| self.0.end_setup(setup, &ending))
    }

    /// Nothing for a group that cannot start.
    pub fn group(&self, group: usize) -> Result<Option<Ts<GroupStep>>> {
        self.0.group(group).as_ref().map(give).transpose()
    }

    #[wasm_bindgen(js_name = mayBeProduct)]
    pub fn may_be_product(&self, group: usize, path: &str) -> bool {
        products::may_be_product(self.0.reports(group), path)
    }

    #[wasm_bindgen(js_name = isReport)]
    pub fn is_report(&self, group: usize, path: &str) -> bool {
        self.0.reports(group).matches(path)
    }

    /// Nothing for a file that is neither a report nor coverage. `start` is its first few hundred bytes.
    pub fn keeping(&self, group: usize, path: &str, start: &str, part: &str) -> Result<Option<Ts<Keeping>>> {
        let reports = self.0.reports(group);
        let keeping = Keeping {
            part_name: products::part_name(reports, path, part),
            stands_alone: products::stands_alone(path),
            name_the_last: products::last_part_needs_a_name(path),
        };
        products::is_product(reports, path, start).then(|| give(&keeping)).transpose()
    }

    #[wasm_bindgen(js_name = addReport)]
    pub fn add_report(&mut self, group: usize, path: String, text: String) {
        self.0.add_report(group, Ok(&Source { path, text }));
    }

    #[wasm_bindgen(js_name = addUnreadableReport)]
    pub fn add_unreadable_report(&mut self, group: usize, why: String) {
        self.0.add_report(group, Err(why));
    }

    #[wasm_bindgen(js_name = endStart)]
    pub fn end_start(&mut self, group: usize, start: usize, ending: &Ts<Ending>) -> Result<()> {
        take(ending).map(|ending| self.0.end_start(group, start, &ending))
    }

    /// Units that the reports leave out. `endGroup` wants the text of those that are files.
    #[wasm_bindgen(js_name = silentUnits)]
    pub fn silent_units(&self, group: usize) -> Vec<String> {
        self.0.silent_units(group)
    }

    /// `at` is in seconds since 1970.
    #[wasm_bindgen(js_name = endGroup)]
    pub fn end_group(&mut self, group: usize, files: Vec<Ts<Source>>, at: f64) -> Result<()> {
        take_all(&files).map(|files| self.0.end_group(group, &files, Time::from_seconds(at)))
    }

    #[wasm_bindgen(js_name = noteChangedFiles)]
    pub fn note_changed_files(&mut self, group: usize, paths: Vec<String>, set_aside: bool) {
        self.0.note_changed_files(group, &paths, set_aside);
    }

    /// What there is to say about a group. It fails the job if there are failures.
    pub fn remarks(&self, group: usize) -> Result<Ts<Remarks>> {
        let result = &self.0.receipt.groups[group];
        let mut warnings: Vec<String> = result.warnings.iter().map(|warning| result.remark(warning)).collect();
        let mut failures = Vec::from_iter(work::failure(result));
        if result.advisory {
            warnings.extend(failures.drain(..).map(|failure| format!("The advisory suite {failure}")));
        }
        give(&Remarks { failures, warnings })
    }

    pub fn page(&self) -> Page {
        Page(work::summary(&self.0.receipt))
    }

    /// As JSON.
    pub fn receipt(&self) -> Result<String> {
        serde_json::to_string(&self.0.receipt).map_err(|error| Error::internal(error.to_string()))
    }
}

#[wasm_bindgen(js_name = cancellationArtifact)]
pub fn cancellation_artifact(attempt: u32) -> String {
    gate::cancellation_artifact(attempt)
}

#[wasm_bindgen]
pub struct Gate(pub(super) gate::Gate);

#[wasm_bindgen]
impl Gate {
    /// `needs` is the workflow's `toJSON(needs)`.
    #[wasm_bindgen(constructor)]
    pub fn new(needs: &str, may_skip: Vec<String>) -> Result<Gate> {
        gate::Gate::new(needs, &may_skip).map(Self)
    }

    #[wasm_bindgen(js_name = expectsReceipts)]
    pub fn expects_receipts(&self) -> bool {
        self.0.expects_receipts()
    }

    /// Of the run's artifacts, oldest first, the places of the receipts to fetch.
    pub fn wanted(&self, names: Vec<String>) -> Vec<usize> {
        self.0.wanted(&names)
    }

    pub fn judge(&self, receipts: Vec<Ts<Source>>, cancellation: Option<String>) -> Result<Judgement> {
        let (verdict, page) = self.0.judge(&take_all(&receipts)?, cancellation.as_deref());
        Ok(Judgement { verdict, page })
    }
}

#[wasm_bindgen]
pub struct Judgement {
    pub(crate) verdict: Verdict,
    page: Document,
}

#[wasm_bindgen]
impl Judgement {
    pub fn verdict(&self) -> Result<Ts<Verdict>> {
        give(&self.verdict)
    }

    pub fn page(&self) -> Page {
        Page(self.page.clone())
    }
}

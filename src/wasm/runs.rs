//! Workflow runs, through GitHub's API.

use super::{Page, give, take};
use crate::base::diagnostic::Result;
use crate::github::{Context, Event, Site, SiteClues};
use crate::run_report::{Report, ReportRequest};
use crate::watch::{self, Sighting, WatchMove, WatchSettings};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = locateSite)]
pub fn locate_site(clues: &Ts<SiteClues>) -> Result<Option<Ts<Site>>> {
    Site::locate(&take(clues)?).as_ref().map(give).transpose()
}

/// What workflow runs really took and cost.
#[wasm_bindgen]
pub struct RunReport(Report);

#[wasm_bindgen]
impl RunReport {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &Ts<ReportRequest>) -> Result<RunReport> {
        Report::new(&take(request)?).map(Self)
    }

    /// What `ci-planner report --json` prints.
    #[wasm_bindgen(js_name = toJSON)]
    pub fn to_json(&self) -> Result<JsValue> {
        super::to_js(&self.0)
    }

    /// `width` is the timelines', in columns.
    pub fn page(&self, width: usize) -> Page {
        Page(self.0.page(width.min(1_000)))
    }

    /// The verdict, if a qualification was asked for and failed.
    pub fn refusal(&self) -> Option<String> {
        self.0.qualification.as_ref().filter(|verdict| !verdict.qualified).map(|verdict| verdict.headline())
    }
}

/// Why this run is never cancelled early, if it is not.
#[wasm_bindgen(js_name = watchExemption)]
pub fn watch_exemption(context: &Ts<Context>) -> Result<Option<String>> {
    Ok(watch::exemption(&Event::new(take(context)?)?).map(str::to_owned))
}

#[wasm_bindgen]
pub struct Watch(watch::Watch);

#[wasm_bindgen]
impl Watch {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &Ts<WatchSettings>) -> Result<Watch> {
        watch::Watch::new(take(settings)?).map(Self)
    }

    pub fn next(&mut self, sighting: &Ts<Sighting>) -> Result<Ts<WatchMove>> {
        give(&self.0.next(&take(sighting)?)?)
    }
}

//! Spending.

use super::{Page, give, take};
use crate::base::diagnostic::Result;
use crate::forecast::{self, Estimate, ForecastRequest};
use crate::github::{Context, Event};
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// What a config will cost, beside what its base costs.
#[wasm_bindgen]
pub struct Forecast(Estimate);

#[wasm_bindgen]
impl Forecast {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &Ts<ForecastRequest>) -> Result<Forecast> {
        Estimate::new(&take(request)?).map(Self)
    }

    /// What `ci-planner forecast --json` prints.
    #[wasm_bindgen(js_name = toJSON)]
    pub fn to_json(&self) -> Result<Ts<Estimate>> {
        give(&self.0)
    }

    #[wasm_bindgen(getter, js_name = mayIncrease)]
    pub fn may_increase(&self) -> bool {
        self.0.may_increase()
    }

    pub fn page(&self) -> Page {
        Page(self.0.page())
    }
}

/// The number of the pull request that a run is for.
#[wasm_bindgen(js_name = pullRequestOf)]
pub fn pull_request_of(context: &Ts<Context>) -> Result<Option<f64>> {
    Ok(Event::new(take(context)?)?.get("/pull_request/number").and_then(serde_json::Value::as_f64))
}

/// From the pages of a pull request's reviews, the people who approve the head that this run is for.
#[wasm_bindgen]
pub fn approvers(context: &Ts<Context>, pages: Vec<String>) -> Result<Vec<String>> {
    Ok(forecast::approvers(&Event::new(take(context)?)?, &pages))
}

#[wasm_bindgen(js_name = mayApprove)]
pub fn may_approve(permission: &str) -> bool {
    forecast::may_approve(permission)
}

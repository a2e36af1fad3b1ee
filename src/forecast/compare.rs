//! A config's costs beside its base's.

use super::costs::Costs;
use super::request::{ConfigInputs, ForecastRequest};
use super::unknowns::{self, WorkflowChange};
use crate::base::diagnostic::{Error, Result};
use crate::base::measure::{Money, Ratio, Time};
use crate::base::text::quoted;

use crate::config::{Config, Moment};
use crate::github::Event;
use serde::Serialize;

/// A smaller difference is within what another seed would change.
const NOISE: Ratio = Ratio::new(1, 100);

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Forecast {
    pub runs_a_day: u32,
    pub allowance: Money,
    /// How many commits the average run comes from.
    pub replayed: usize,
    pub head: Costs,
    pub base: Option<Costs>,
    pub base_name: Option<String>,
    /// Kinds of run that cost more than on the base, a sentence each.
    pub increases: Vec<String>,
    /// Changes whose effect on the bill cannot be estimated, a sentence each.
    pub unknowns: Vec<String>,
}

impl Forecast {
    pub fn new(request: &ForecastRequest) -> Result<Self> {
        let event = request.context.clone().map(Event::new).transpose()?;
        let config = Config::parse(request.head.config.clone())?;
        let assumed = config.file.forecast.clone().unwrap_or_default();
        let runs_a_day = request.runs_a_day.unwrap_or(assumed.runs_a_day());
        let allowance = assumed.allowance();
        let costs_of = |given: &ConfigInputs| Costs::new(given, request, event.as_ref(), runs_a_day, allowance);
        let head = costs_of(&request.head)?;

        let mut unknowns: Vec<String> = request.workflows.iter().filter_map(WorkflowChange::unknown).collect();
        let base = match request
            .base
            .as_ref()
            .map(|base| Ok::<_, Error>((Config::parse(base.config.clone())?, costs_of(base)?)))
        {
            Some(Ok((before, costs))) => {
                unknowns.extend(unknowns::between(&before, &config));
                Some(costs)
            }
            Some(Err(error)) => {
                unknowns.extend(
                    error.diagnostics.first().map(|first| format!("The base cannot be planned: {}.", first.message)),
                );
                None
            }
            None => {
                unknowns
                    .extend(request.base_name.as_ref().map(|_| "The base has no config to compare with.".to_owned()));
                None
            }
        };
        let increases = base.as_ref().map(|base| increases(base, &head)).unwrap_or_default();
        Ok(Self {
            runs_a_day,
            allowance,
            replayed: request.replay.len(),
            head,
            base,
            base_name: request.base_name.clone(),
            increases,
            unknowns,
        })
    }

    pub fn may_increase(&self) -> bool {
        !self.increases.is_empty() || !self.unknowns.is_empty()
    }
}

/// A profile that is new is compared with what the same moment cost without one.
fn increases(base: &Costs, head: &Costs) -> Vec<String> {
    let rise = |what: String, before: Money, after: Money| {
        (after.0 > before.0 + NOISE.of(Time(before.0)).0).then(|| format!("{what} goes from {before} to {after}."))
    };
    let before = |moment: Moment, profile: &Option<String>| {
        let at_moment = || base.full_runs.iter().filter(move |run| run.moment == moment);
        at_moment().find(|run| run.profile == *profile).or(at_moment().next()).map_or(Money::ZERO, |run| run.cost)
    };
    let full_runs = head.full_runs.iter().filter_map(|run| {
        let profile = run.profile.as_ref().map(|name| format!(" with profile {}", quoted(name))).unwrap_or_default();
        rise(format!("A full run at `{}`{profile}", run.moment.word()), before(run.moment, &run.profile), run.cost)
    });
    rise("The average run".into(), base.run.cost, head.run.cost).into_iter().chain(full_runs).collect()
}

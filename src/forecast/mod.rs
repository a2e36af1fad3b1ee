//! What a config will cost, beside what its base costs.

mod approval;
mod page;
mod side;
mod unknowns;

pub use approval::approvers;
pub use side::{Candidate, Side, Spending};
pub use unknowns::WorkflowChange;

use crate::base::diagnostic::{Error, Result, Source};
use crate::base::measure::{Money, Ratio, Time};
use crate::base::text::quoted;
use crate::config::values::parse_count;
use crate::config::{Config, Moment};
use crate::github::{Context, Event};
use crate::select::Changes;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub const DAYS_A_MONTH: u64 = 30;
/// A smaller difference is within what another seed would change.
const NOISE: Ratio = Ratio::new(1, 100);

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ForecastRequest {
    pub head: Candidate,
    /// Absent if there is nothing to compare with, or if the base has no config.
    #[serde(default)]
    pub base: Option<Candidate>,
    /// What `base` is called. Absent if there is nothing to compare with.
    #[serde(default)]
    pub base_name: Option<String>,
    #[serde(default)]
    pub context: Option<Context>,
    #[serde(default)]
    pub profile: Option<String>,
    #[serde(default)]
    pub runs_a_day: Option<String>,
    /// Recent changes. Without any, every run is taken to select everything.
    #[serde(default)]
    pub replay: Vec<Changes>,
    #[serde(default)]
    pub manifests: Vec<Source>,
    #[serde(default)]
    pub workflows: Vec<WorkflowChange>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Estimate {
    pub runs_a_day: u32,
    pub allowance: Money,
    /// How many commits the average run comes from.
    pub replayed: usize,
    pub head: Side,
    pub base: Option<Side>,
    pub base_name: Option<String>,
    /// Kinds of run that cost more than on the base, a sentence each.
    pub increases: Vec<String>,
    /// Changes whose effect on the bill cannot be estimated, a sentence each.
    pub unknowns: Vec<String>,
}

impl Estimate {
    pub fn new(request: &ForecastRequest) -> Result<Self> {
        let event = request.context.clone().map(Event::new).transpose()?;
        let config = Config::parse(request.head.config.clone())?;
        let assumed = config.file.forecast.clone().unwrap_or_default();
        let runs_a_day = match &request.runs_a_day {
            Some(text) => parse_count(text).ok_or_else(|| {
                Error::input(
                    format!("`runs-a-day` must be a whole number, but is {}", quoted(text)),
                    "Write it like `100`.",
                )
            })?,
            None => assumed.runs_a_day(),
        };
        let allowance = assumed.allowance();
        let side = |candidate: &Candidate| Side::new(candidate, request, event.as_ref(), runs_a_day, allowance);
        let head = side(&request.head)?;

        let mut unknowns: Vec<String> = request.workflows.iter().filter_map(WorkflowChange::unknown).collect();
        let base = match request
            .base
            .as_ref()
            .map(|base| Ok::<_, Error>((Config::parse(base.config.clone())?, side(base)?)))
        {
            Some(Ok((before, side))) => {
                unknowns.extend(unknowns::between(&before, &config));
                Some(side)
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
fn increases(base: &Side, head: &Side) -> Vec<String> {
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

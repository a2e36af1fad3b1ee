//! What the solver is asked: plain numbers and indices, with no names and nothing of GitHub.

use crate::base::measure::{Money, Ratio, Time};

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub classes: Vec<Class>,
    pub setups: Vec<Setup>,
    pub suites: Vec<Suite>,
    /// At least one. A lane needs only lanes listed before it.
    pub lanes: Vec<Lane>,
    /// Caps on the number of jobs in the plan. One of them names every class.
    pub row_caps: Vec<Cap>,
    /// Caps on the number of jobs at one time. Further jobs queue.
    pub concurrency: Vec<Cap>,
    pub objective: Objective,
    /// What the cautious wall time should stay within, `overhead` included.
    pub target: Option<Time>,
    pub overhead: Time,
    pub max_cost: Option<Money>,
    /// What a minute of wall time is worth: `Cheapest` minimises the cost plus the worth of the wall time.
    pub minute_worth: Money,
    pub search: SearchSettings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Objective {
    #[default]
    Cheapest,
    Fastest,
}

#[derive(Clone, Copy, Debug)]
pub struct SearchSettings {
    pub seed: u64,
    /// Multiplies the work that the search may do. Zero only constructs a plan.
    pub effort: Ratio,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self { seed: 0, effort: Ratio::ONE }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Class {
    /// The price of a minute.
    pub price: Money,
    pub billing: Time,
    pub setup: Time,
    pub wait: Time,
    /// No job's cautious time may pass this, whatever the target.
    pub max_job_time: Option<Time>,
    /// Set where interrupted jobs are run again automatically.
    pub replay: Option<Replay>,
}

#[derive(Clone, Copy, Debug)]
pub struct Replay {
    /// From the end of one attempt to the start of the next.
    pub delay: Time,
    /// Where a replay runs, if all the job's suites may run there.
    pub class: usize,
}

#[derive(Clone, Debug)]
pub struct Cap {
    pub classes: Vec<usize>,
    pub jobs: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Lane {
    pub needs: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// By class.
    pub time: Vec<Time>,
    /// The share of its time that a cautious estimate adds.
    pub margin: Ratio,
}

#[derive(Clone, Debug, Default)]
pub struct Suite {
    /// At least one. A check is a single item.
    pub items: Vec<Item>,
    /// By class; `None` where the suite may not run.
    pub fits: Vec<Option<Fit>>,
    pub setups: Vec<usize>,
    pub lane: usize,
    /// Suites share a job only if this and their lane are equal.
    pub environment: usize,
    /// Suites that never share a job with this one. The relation is symmetric.
    pub apart_from: Vec<usize>,
    /// The most units that one group may hold. No single item has more.
    pub max_units: Option<u32>,
    /// The share of a group's time that a cautious estimate adds.
    pub margin: Ratio,
}

/// The smallest thing that can be placed: a unit, or units kept together on one worker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    /// At least a millisecond, before scaling.
    pub time: Time,
    /// What a cautious estimate adds beyond the suite's margin, as for work that was never measured.
    pub risk: Time,
    pub units: u32,
}

/// How a suite runs on one class.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub workers: u32,
    /// Turns items' time into time on this class: the inverse of speed.
    pub scale: Ratio,
    /// Paid once by each group, and not scaled.
    pub startup: Time,
}

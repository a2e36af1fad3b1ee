//! What the solver answers. Why there is no plan is data too, worded elsewhere.

use crate::base::measure::{Money, Time};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Longest first.
    pub jobs: Vec<PackedJob>,
    pub bound: Bound,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackedJob {
    pub class: usize,
    /// At least one, in order of suite, with no suite twice.
    pub groups: Vec<PackedGroup>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackedGroup {
    pub suite: usize,
    /// At least one, in ascending order.
    pub items: Vec<u32>,
}

/// No valid plan does better than this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// For `Cheapest`: among plans within the target or, where this plan misses it, no later than this plan.
    Cost(Money),
    /// For `Fastest`: on the expected wall time.
    Wall(Time),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Infeasible {
    /// Every class that the suite may use is capped at no jobs.
    NoClass { suite: usize },
    /// Alone in a job the item takes at least `shortest`, past the ceiling of every class that it may use.
    ItemTooLong { suite: usize, item: u32, shortest: Time },
    /// No plan was found within `row_caps[cap]`. One was with that cap at `needed`.
    TooFewJobs { cap: usize, needed: u32 },
    /// No plan was found within `max_cost`. This is the cost of the cheapest one found, at any wall time.
    TooLittleMoney { cheapest: Money },
}

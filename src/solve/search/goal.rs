//! Which of two plans is the better.
//!
//! Design: Goals.

use crate::base::measure::Time;
use crate::solve::model::evaluate;
use crate::solve::order::descending;
use crate::solve::problem::{Objective, Problem};
use crate::solve::quantity::{Cost, Millis, Rate, max};
use crate::solve::rules::broken_by_jobs;
use crate::solve::solution::PackedJob;

/// Among plans of equal cost, each further job must cut the wall time by this much. Without it, free runners would get
/// a job for every item.
pub const JOB_MUST_SAVE: Time = Time::seconds(10);

/// Here and throughout the search, a wall time is cautious and leaves out the problem's overhead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub cost: Cost,
    pub wall: Millis,
    pub jobs: usize,
}

#[derive(Clone, Copy)]
pub struct Goal {
    pub objective: Objective,
    /// No plan may end later.
    pub deadline: Millis,
    pub budget: Cost,
    /// What wall time is worth.
    pub worth: Rate,
}

impl Goal {
    pub const LEAST_COST: Self =
        Self { objective: Objective::Cheapest, deadline: Millis::FOREVER, budget: Cost::MAX, worth: Rate::ZERO };

    /// Whether a sooner plan may be worth a higher cost.
    pub fn values_time(&self) -> bool {
        self.worth > Rate::ZERO
    }

    pub fn prefers(&self, score: Score, other: Option<Score>) -> bool {
        other.is_none_or(|other| self.rank(score) < self.rank(other))
    }

    /// Lower is better, and each figure only breaks ties in those before it.
    fn rank(&self, Score { cost, wall, jobs }: Score) -> [f64; 4] {
        let (excess, jobs) = (max(cost - self.budget, Cost::ZERO), jobs as f64);
        match self.objective {
            Objective::Cheapest => {
                [excess.0, (cost + self.worth * wall).0, (wall + Millis::of(JOB_MUST_SAVE) * jobs).0, jobs]
            }
            Objective::Fastest => [excess.0, wall.0, cost.0, jobs],
        }
    }

    /// The most that a plan ending at `wall` could cost and still be preferred.
    pub fn cost_to_beat(&self, best: Score, wall: Millis) -> Cost {
        match self.objective {
            Objective::Cheapest => best.cost + self.worth * max(best.wall - wall, Millis::ZERO),
            Objective::Fastest => max(self.budget, best.cost),
        }
    }
}

/// Real jobs in their final order, scored by the model. Nothing else leaves the search.
#[derive(Clone)]
pub struct Proposal {
    pub jobs: Vec<PackedJob>,
    pub score: Score,
}

impl Proposal {
    /// `None` where the jobs break a rule, or their replays would pass the target.
    pub fn new(problem: &Problem, mut jobs: Vec<PackedJob>) -> Option<Self> {
        let broken = broken_by_jobs(problem, &jobs);
        debug_assert_eq!(broken, None, "the search built jobs that break a rule");
        let lengths = evaluate(problem, &jobs).filter(|_| broken.is_none())?.jobs;
        let order = descending(&mut lengths.iter().map(|job| Millis::of(job.length.expected).0));
        let take = |&job: &usize| PackedJob { class: jobs[job].class, groups: std::mem::take(&mut jobs[job].groups) };
        let jobs: Vec<PackedJob> = order.iter().map(take).collect();
        let evaluation = evaluate(problem, &jobs)?;
        let wall = Millis::of(evaluation.wall.cautious - problem.overhead);
        let replays = evaluation.wall_with_replays > evaluation.wall.cautious;
        let late_replays = replays && problem.target.is_some_and(|target| evaluation.wall_with_replays > target);
        let score = Score { cost: Cost::of(evaluation.cost), wall, jobs: jobs.len() };
        (!late_replays).then_some(Self { jobs, score })
    }
}

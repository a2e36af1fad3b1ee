//! Which of two plans is the better.

use super::model::evaluate;
use super::numbers::{FOREVER, descending, max, ms};
use super::{Job, Objective, Problem};
use crate::base::measure::Time;

/// Among plans of equal cost, each further job must cut the wall time by this much.
pub const JOB_MUST_SAVE: Time = Time::seconds(10);

/// Here and throughout the search, a wall time is cautious and leaves out the problem's overhead.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub cost: f64,
    pub wall: f64,
    pub jobs: usize,
}

#[derive(Clone, Copy)]
pub struct Goal {
    pub objective: Objective,
    /// No plan may end later.
    pub deadline: f64,
    pub budget: f64,
    /// Of a millisecond of wall time.
    pub worth: f64,
}

impl Goal {
    pub const LEAST_COST: Self =
        Self { objective: Objective::Cheapest, deadline: FOREVER, budget: f64::MAX, worth: 0.0 };

    pub fn prefers(&self, outcome: Outcome, other: Option<Outcome>) -> bool {
        other.is_none_or(|other| self.rank(outcome) < self.rank(other))
    }

    fn rank(&self, Outcome { cost, wall, jobs }: Outcome) -> [f64; 4] {
        let (excess, jobs) = (max(cost - self.budget, 0.0), jobs as f64);
        match self.objective {
            Objective::Cheapest => [excess, cost + self.worth * wall, wall + ms(JOB_MUST_SAVE) * jobs, jobs],
            Objective::Fastest => [excess, wall, cost, jobs],
        }
    }

    /// The most that a plan ending at `wall` could cost and still be preferred.
    pub fn cost_to_beat(&self, best: Outcome, wall: f64) -> f64 {
        match self.objective {
            Objective::Cheapest => best.cost + self.worth * max(best.wall - wall, 0.0),
            Objective::Fastest => max(self.budget, best.cost),
        }
    }
}

/// Jobs in their final order, judged by the reference model.
#[derive(Clone)]
pub struct Plan {
    pub jobs: Vec<Job>,
    pub outcome: Outcome,
}

impl Plan {
    pub fn new(problem: &Problem, mut jobs: Vec<Job>) -> Option<Self> {
        let lengths = evaluate(problem, &jobs)?.jobs;
        let order = descending(&mut lengths.iter().map(|job| ms(job.length.expected)));
        let take = |&job: &usize| Job { class: jobs[job].class, groups: std::mem::take(&mut jobs[job].groups) };
        let jobs: Vec<Job> = order.iter().map(take).collect();
        let evaluation = evaluate(problem, &jobs)?;
        let wall = ms(evaluation.wall.cautious - problem.overhead);
        let replays = evaluation.wall_with_replays > evaluation.wall.cautious;
        let unsafe_replays = replays && problem.target.is_some_and(|target| evaluation.wall_with_replays > target);
        let outcome = Outcome { cost: evaluation.cost.0 as f64, wall, jobs: jobs.len() };
        (!unsafe_replays).then_some(Self { jobs, outcome })
    }
}

/// What the target leaves for the jobs.
pub fn deadline(problem: &Problem) -> f64 {
    problem.target.map_or(FOREVER, |target| ms(target) - ms(problem.overhead))
}

/// Whether the target limits the use of any class with replays.
pub fn has_replays(problem: &Problem) -> bool {
    problem.target.is_some() && problem.classes.iter().any(|class| class.replay.is_some())
}

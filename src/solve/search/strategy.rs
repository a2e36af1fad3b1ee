//! What to search for: the objective, then the tie-break, and what to do when the target is out of reach.
//!
//! Design: Strategy.

use super::goal::{Goal, Proposal};
use super::improve::{Aim, improve};
use super::long_items::with_long_items_alone;
use super::obstacles::{check_every_item_fits, too_few_jobs};
use crate::solve::limits::LaneGraph;
use crate::solve::problem::Objective;
use crate::solve::quantity::{Cost, Millis, Rate};
use crate::solve::solution::Infeasible;
use crate::solve::tables::Tables;

/// Without `max_cost`, a plan that misses its target may cost this many times the cheapest, lest the last seconds be
/// bought at any price.
const LATE_BUDGET: f64 = 2.0;

/// Shares of the effort. The usual path, for either objective, adds up to one.
mod share {
    /// The cheapest plan that is on time gets most, as its cost is what users pay.
    pub const ON_TIME: f64 = 0.85;
    /// The soonest plan at that cost gets the rest.
    pub const TIE_BREAK: f64 = 0.15;
    /// Where waiting has a price, a search that ignores it comes first, as its plan narrows the deadlines to try.
    pub const IGNORING_WAIT: f64 = 0.25;
    /// The cheapest plan at any wall time only sets a budget and gives a start.
    pub const ANY_WALL: f64 = 0.15;
    /// That search goes on before the answer is that no plan fits, as a wrong error is worse than a slow one.
    pub const BEFORE_GIVING_UP: f64 = 0.5;
    /// The soonest plan, where that is the objective.
    pub const FASTEST: f64 = 1.0;
    /// The soonest plan after a missed target, when other searches have already run.
    pub const LATE: f64 = 0.4;
    /// Of either of those two, most goes to the wall time.
    pub const ENDING_SOONER: f64 = 0.8;
    /// The rest goes to the cost at that wall time.
    pub const THEN_CHEAPER: f64 = 0.2;
}

/// The problem must have at least one suite.
pub fn best_proposal(tables: &Tables) -> Result<Proposal, Infeasible> {
    check_every_item_fits(tables)?;
    Strategy::new(tables).best()
}

struct Strategy<'a> {
    tables: &'a Tables<'a>,
    lanes: LaneGraph<'a>,
    fastest: bool,
    /// The cheapest plan within the target.
    on_time: Goal,
}

impl<'a> Strategy<'a> {
    fn new(tables: &'a Tables<'a>) -> Self {
        let fastest = tables.problem.objective == Objective::Fastest;
        let worth = if fastest { Rate::ZERO } else { Cost::of(tables.problem.minute_worth) / Millis::MINUTE };
        let on_time = Goal { objective: Objective::Cheapest, deadline: tables.deadline, budget: tables.budget, worth };
        Self { tables, lanes: LaneGraph::new(tables), fastest, on_time }
    }

    fn best(&self) -> Result<Proposal, Infeasible> {
        let (tables, replays) = (self.tables, self.tables.has_replays());
        // Replays must fit the target even where the objective is speed.
        let first = if !self.fastest || replays { self.cheapest_on_time(None) } else { None };
        match first.clone().filter(|proposal| self.affordable(proposal)) {
            Some(proposal) if self.fastest => Ok(self.soonest(tables.budget, share::FASTEST, proposal)),
            Some(proposal) => Ok(self.tie_broken(proposal)),
            None if replays => without_replays(tables),
            None if self.fastest => Ok(self.soonest(tables.budget, share::FASTEST, self.cheapest_at_any_wall(first)?)),
            None => Ok(self.after_missing_the_target(self.cheapest_at_any_wall(first)?)),
        }
    }

    fn improve(&self, goal: Goal, aim: Aim, share: f64, start: Option<Proposal>) -> Option<Proposal> {
        improve(self.tables, &self.lanes, goal, aim, share, start)
    }

    fn affordable(&self, proposal: &Proposal) -> bool {
        proposal.score.cost <= self.tables.budget
    }

    fn cheapest_on_time(&self, mut start: Option<Proposal>) -> Option<Proposal> {
        if self.on_time.values_time() {
            start = self.improve(Goal { worth: Rate::ZERO, ..self.on_time }, Aim::Cheaper, share::IGNORING_WAIT, start);
        }
        self.improve(self.on_time, Aim::Cheaper, share::ON_TIME, start)
    }

    fn tie_broken(&self, proposal: Proposal) -> Proposal {
        self.improve(self.on_time, Aim::Sooner, share::TIE_BREAK, Some(proposal.clone())).unwrap_or(proposal)
    }

    /// Fails where even this plan cannot keep to the caps or to `max_cost`.
    fn cheapest_at_any_wall(&self, start: Option<Proposal>) -> Result<Proposal, Infeasible> {
        let any_cost_will_do = self.fastest && self.tables.problem.max_cost.is_none();
        let share = if any_cost_will_do { 0.0 } else { share::ANY_WALL };
        let mut best = self.improve(Goal::LEAST_COST, Aim::Cheaper, share, start);
        if !best.as_ref().is_some_and(|best| self.affordable(best)) {
            best = self.improve(Goal::LEAST_COST, Aim::Cheaper, share::BEFORE_GIVING_UP, best);
        }
        match best {
            Some(best) if self.affordable(&best) => Ok(best),
            Some(best) => Err(Infeasible::TooLittleMoney { cheapest: best.score.cost.to_money() }),
            None => Err(too_few_jobs(self.tables.problem)),
        }
    }

    /// The soonest plan within the budget, made as cheap as that wall time allows.
    fn soonest(&self, budget: Cost, share: f64, start: Proposal) -> Proposal {
        let goal = Goal { objective: Objective::Fastest, deadline: Millis::FOREVER, budget, worth: Rate::ZERO };
        let best = self.improve(goal, Aim::Sooner, share::ENDING_SOONER * share, Some(start.clone())).unwrap_or(start);
        let as_soon = Goal { deadline: best.score.wall, ..goal };
        self.improve(as_soon, Aim::Cheaper, share::THEN_CHEAPER * share, Some(best.clone())).unwrap_or(best)
    }

    /// Design: A missed target.
    fn after_missing_the_target(&self, cheapest: Proposal) -> Proposal {
        let budget = self.tables.problem.max_cost.map_or(LATE_BUDGET * cheapest.score.cost, Cost::of);
        let apart =
            with_long_items_alone(self.tables, budget, best_proposal).filter(|apart| apart.score.cost <= budget);
        if let Some(apart) = apart.clone().filter(|apart| apart.score.wall <= self.lanes.shortest_wall()) {
            return apart;
        }
        let soonest = self.soonest(budget, share::LATE, cheapest);
        if soonest.score.wall <= self.on_time.deadline {
            // The target was within reach after all.
            return self.tie_broken(self.cheapest_on_time(Some(soonest.clone())).unwrap_or(soonest));
        }
        apart.filter(|apart| apart.score.wall <= soonest.score.wall).unwrap_or(soonest)
    }
}

/// No plan is on time with its replays, so a class with replays is left to the work that can run nowhere else.
fn without_replays(tables: &Tables) -> Result<Proposal, Infeasible> {
    let mut any_class = tables.problem.clone();
    any_class.classes.iter_mut().for_each(|class| class.replay = None);
    let mut steady = any_class.clone();
    let is_steady = |class: usize| tables.problem.classes[class].replay.is_none();
    for (index, suite) in steady.suites.iter_mut().enumerate() {
        let fits = |(class, length): (usize, Millis)| is_steady(class) && length <= tables.classes[class].ceiling;
        if (0..suite.items.len()).all(|item| tables.lengths_alone(index, item).any(fits)) {
            (0..suite.fits.len()).filter(|&class| !is_steady(class)).for_each(|class| suite.fits[class] = None);
        }
    }
    match Strategy::new(&Tables::new(&steady)).best() {
        Err(Infeasible::TooFewJobs { .. }) => Strategy::new(&Tables::new(&any_class)).best(),
        result => result,
    }
}

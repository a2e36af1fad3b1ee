//! The search for a cheaper plan within the goal's deadline.
//!
//! Design: Searching for a cheaper plan, Sweeping deadlines.

use super::anneal::{HOT, WARM};
use super::explore::{Explorer, Restart};
use super::goal::Score;
use super::work::FREE_TICKS;
use crate::solve::bound::least_cost;
use crate::solve::model::REPLAYS;
use crate::solve::quantity::{Cost, Millis, max, min};

/// The search stops within this share of the bound, where what is left to gain is below the digits that are shown.
const CLOSE_TO_BOUND: f64 = 1e-4;
/// How each round of annealing starts, as far as the allowance goes. The last that runs is always warm, so that it
/// refines the best of the others.
const ROUNDS: [Restart; 4] = [Restart::Warm, Restart::FewBins, Restart::Fresh, Restart::Warm];
/// With no complete packing yet, cost hardly matters, so a last try runs at ten times the usual heat.
const RESCUE_HEAT: f64 = 0.1;

/// A sweep ends after so many trials, as those that the relaxation rules out spend next to no ticks.
const MOST_TRIALS: usize = 400;
/// A sweep first takes so many steps from the earliest deadline to the latest, whatever the allowance.
const GRID_STEPS: usize = 8;
/// After that it stops at this fraction of the allowance, which leaves the rest for the best deadline that it found.
const SWEEP_FRACTION: (u64, u64) = (2, 3);
/// A trial anneals for at most the allowance over this, so that a sweep gets forty trials or more.
const TRIALS_BY_ALLOWANCE: u64 = 60;
/// It also gets at most this for each pair of bins, as a few bins settle quickly.
const TRIAL_TICKS_BY_PAIR: u64 = 1_000;
/// The chance that a trial near the best deadline goes below it. The best plan has already had the time above.
const SHORTER_CHANCE: f64 = 0.6;
/// With replays, one trial in so many takes the best plan's own wall time, which leaves them the most room.
const TIGHTEN_EVERY: usize = 8;
/// The fractional parts of this number's multiples leave no wide gap, however many are taken.
const GOLDEN_RATIO: f64 = 0.618_034;
/// One trial in so many starts fresh, to reach plans that the best so far does not lead to.
const FRESH_EVERY: usize = 3;
/// That is only done up to so many bins, as one short trial cannot anneal more from nothing.
const FEW_BINS: usize = 5;

/// Anneals from a few starts, and last from the best of them. No plan ends before `earliest`.
pub fn lower_cost(explorer: &mut Explorer, earliest: Millis) {
    let goal = explorer.annealer.goal;
    let bound = least_cost(explorer.tables, explorer.lanes, goal.deadline);
    if bound > goal.budget {
        return;
    }
    let enough = |best: Score| !goal.values_time() && best.cost <= bound * (1.0 + CLOSE_TO_BOUND);
    let mut limits = explorer.limits(goal.deadline, false);
    explorer.enter(limits.clone(), Cost::MAX, Restart::Warm);
    sweep(explorer, earliest, &enough);
    let rounds = explorer.allowance.rounds().clamp(1, ROUNDS.len() as u64);
    let each = explorer.ticks_left() / rounds;
    for round in 0..rounds {
        if let Some(best) = &explorer.annealer.best {
            if each == 0 || enough(best.score) {
                return;
            }
            limits = if goal.values_time() { explorer.limits(best.score.wall, false) } else { best.limits.clone() };
        }
        let (restart, heat) = if round + 1 == rounds { (Restart::Warm, WARM) } else { (ROUNDS[round as usize], HOT) };
        if explorer.enter(limits.clone(), Cost::MAX, restart) {
            explorer.annealer.anneal(each, heat, &enough);
            if explorer.annealer.best.is_none() {
                explorer.annealer.anneal(FREE_TICKS, RESCUE_HEAT, &|_| true);
            }
        }
    }
}

/// Tries other time limits where the loosest may not be the best: lanes share the time, waiting has a price, or replays
/// need what the first attempt leaves.
fn sweep(explorer: &mut Explorer, earliest: Millis, enough: &dyn Fn(Score) -> bool) {
    let (goal, allowance) = (explorer.annealer.goal, explorer.allowance.total);
    let has_deadline = goal.deadline < Millis::FOREVER;
    let latest =
        if has_deadline { goal.deadline } else { explorer.annealer.score().map_or(earliest, |best| best.wall) };
    let for_replays = deadline_for_replays(explorer).filter(|_| has_deadline);
    let deadline_varies = goal.values_time() || for_replays.is_some();
    let shares_vary = has_deadline && explorer.lanes.share_time();
    if !deadline_varies && !shares_vary {
        return;
    }
    let mut deadlines = TrialDeadlines { earliest, latest, for_replays, spread: 0.0 };
    for trial in 0..MOST_TRIALS {
        let best = explorer.annealer.best.as_ref().map(|best| (best.score, best.limits.deadline));
        let spent = explorer.annealer.spent() >= allowance / SWEEP_FRACTION.1 * SWEEP_FRACTION.0;
        if best.is_some_and(|(score, _)| enough(score)) || trial > GRID_STEPS && spent {
            return;
        }
        let change = explorer.random().share() * (explorer.random().share() - SHORTER_CHANCE);
        let deadline = if deadline_varies { deadlines.next(trial, best, change) } else { latest };
        let limits = explorer.limits(min(max(deadline.floor(), earliest), latest), trial > 0);
        let fresh = trial % FRESH_EVERY == 1 && explorer.leading().bins.len() <= FEW_BINS;
        let budget = best.map_or(Cost::MAX, |(score, _)| goal.cost_to_beat(score, earliest));
        if explorer.enter(limits, budget, if fresh { Restart::Fresh } else { Restart::Warm }) {
            let pairs = (explorer.annealer.packer.packing.bins.len() as u64).pow(2);
            explorer.annealer.anneal((allowance / TRIALS_BY_ALLOWANCE).min(TRIAL_TICKS_BY_PAIR * pairs), HOT, enough);
        }
    }
}

/// The deadline at which the first attempt and every replay could be equally long. `None` where replays limit nothing.
fn deadline_for_replays(explorer: &Explorer) -> Option<Millis> {
    let tables = explorer.tables;
    let delays = tables.problem.classes.iter().filter_map(|class| Some(Millis::of(class.replay?.delay)));
    let delay = delays.reduce(max).filter(|_| tables.has_replays())?;
    Some((tables.deadline - REPLAYS as f64 * delay) / (REPLAYS + 1) as f64)
}

/// The order in which a sweep tries deadlines.
struct TrialDeadlines {
    earliest: Millis,
    latest: Millis,
    for_replays: Option<Millis>,
    /// The share of the range at which the last evenly spread trial fell.
    spread: f64,
}

impl TrialDeadlines {
    /// `best` is the best score so far with the deadline that gave it, and `change` is a random share to move that by.
    fn next(&mut self, trial: usize, best: Option<(Score, Millis)>, change: f64) -> Millis {
        let range = self.latest - self.earliest;
        match (best, self.for_replays) {
            (_, Some(deadline)) if trial == 0 => deadline,
            // The grid is densest at short deadlines, where the cost changes fastest.
            _ if trial <= GRID_STEPS => self.earliest + range * trial.pow(2) as f64 / GRID_STEPS.pow(2) as f64,
            (Some((best, _)), Some(_)) if trial % TIGHTEN_EVERY == 2 => best.wall,
            (Some((best, deadline)), _) if trial.is_multiple_of(2) => min(best.wall, deadline) * (1.0 + change),
            // A plan with replays fits only a narrow range of deadlines, which random draws could all miss.
            _ => {
                self.spread = (self.spread + GOLDEN_RATIO).fract();
                self.earliest + range * self.spread
            }
        }
    }
}

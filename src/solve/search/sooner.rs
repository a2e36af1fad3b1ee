//! The search for a plan that ends sooner: a bisection on the deadline, in which a failure is not taken as a proof.
//!
//! Design: Searching for a sooner plan.

use super::anneal::HOT;
use super::explore::{Explorer, Restart};
use super::goal::Score;
use super::work::FREE_TICKS;
use crate::solve::problem::Objective;
use crate::solve::quantity::{Millis, max, min};

/// The search ends after so many trials, as those that the relaxation rules out spend next to no ticks.
const MOST_TRIALS: usize = 200;
/// The search stops within this share of the earliest wall time, which is just above that bound's own precision.
const CLOSE_TO_BOUND: f64 = 3e-4;
/// However long the plan, it stops no further from that bound than this, as users see whole seconds.
const WIDEST_GAP: Millis = Millis(500.0);
/// A bisection has ended once a deadline failed within this share of the best wall time.
const BISECTION_PRECISION: f64 = 1e-3;
/// The first bisection runs to its end whatever the effort, but a mere tie-break may overrun its allowance only by
/// this.
const TIE_BREAK_OVERRUN: u64 = 30 * FREE_TICKS;
/// A trial first anneals for the allowance over this, so that the first bisection leaves most of it.
const FIRST_TRIALS_BY_ALLOWANCE: u64 = 64;
/// Trials are longer by this factor in each further bisection, as the easy gains have been made.
const TRIAL_GROWTH: f64 = 2.0;
/// They grow to the allowance over this, so that several still fit.
const LAST_TRIALS_BY_ALLOWANCE: f64 = 8.0;
/// With fresh starts they stay shorter, as the number of starts matters more than their length.
const LAST_FRESH_TRIALS_BY_ALLOWANCE: f64 = 24.0;
/// With ticks to spare, trials run hotter, to find mixes of jobs that the best so far does not lead to.
const BOLD_HEAT: f64 = 3.0 * HOT;
/// A further bisection opens at most this share below the best wall time, and mostly far less.
const WIDEST_REOPENING: f64 = 0.2;
/// It opens at least this far below, so that a whole millisecond lies between its ends.
const LEAST_REOPENING: Millis = Millis(2.0);
/// One trial in so many keeps the best packing's shares for the lanes, and the others vary them.
const KEEP_SHARES_EVERY: usize = 3;

/// Halves the way from `known` down to `earliest` with short searches, then spends what is left just below the best.
pub fn lower_wall(explorer: &mut Explorer, earliest: Millis, known: Score) {
    let (goal, allowance) = (explorer.annealer.goal, explorer.allowance.total);
    let leader = |explorer: &Explorer| {
        explorer.annealer.score().filter(|&best| goal.prefers(best, Some(known))).unwrap_or(known)
    };
    let limits = explorer.limits(known.wall, false);
    explorer.enter(limits, goal.cost_to_beat(known, earliest), Restart::Warm);
    let bold = goal.objective == Objective::Fastest && explorer.allowance.rounds() > 1;
    let (heat, last_trials) =
        if bold { (BOLD_HEAT, LAST_FRESH_TRIALS_BY_ALLOWANCE) } else { (HOT, LAST_TRIALS_BY_ALLOWANCE) };
    // The lower end of the bisection: the latest deadline at which no plan was found.
    let mut failed = earliest - Millis::ONE;
    let mut trial_ticks = allowance / FIRST_TRIALS_BY_ALLOWANCE;
    for trial in 0..MOST_TRIALS {
        let best = leader(explorer);
        let at_bound = best.wall - earliest <= min(earliest * CLOSE_TO_BOUND, WIDEST_GAP);
        let overrun = explorer.annealer.spent() >= allowance.saturating_add(TIE_BREAK_OVERRUN);
        if trial > 0 && (at_bound || overrun && goal.objective == Objective::Cheapest) {
            break;
        }
        if best.wall - failed <= max(best.wall * BISECTION_PRECISION, Millis::ONE) {
            if explorer.ticks_left() == 0 {
                break;
            }
            // A short search may have failed by chance, so the range is opened again.
            let reach = explorer.random().share() * explorer.random().share();
            let reopened = best.wall - LEAST_REOPENING - best.wall * reach * reach * WIDEST_REOPENING;
            failed = max(earliest - Millis::ONE, reopened);
            trial_ticks = min(trial_ticks as f64 * TRIAL_GROWTH, allowance as f64 / last_trials) as u64;
        }
        let middle = max(max(failed, Millis::ONE).geometric_mean(best.wall), failed + Millis::ONE);
        // The bound itself is tried first, as one long item often decides it.
        let deadline = if trial == 0 { earliest } else { min(middle, best.wall - Millis::ONE).floor() };
        let limits = explorer.limits(deadline, !trial.is_multiple_of(KEEP_SHARES_EVERY));
        let restart = if bold && trial % 2 == 1 { Restart::Fresh } else { Restart::Warm };
        if explorer.enter(limits, goal.cost_to_beat(best, deadline), restart) {
            let ticks = trial_ticks.min(explorer.ticks_left());
            explorer.annealer.anneal(ticks, heat, &|found| goal.prefers(found, Some(best)));
        }
        if leader(explorer).wall > deadline {
            failed = deadline;
        }
    }
}

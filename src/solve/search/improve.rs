//! One search, from real jobs to real jobs: choose the sand, try deadlines, and pour the items back.
//!
//! Design: One search.

use super::anneal::Annealer;
use super::cheaper::lower_cost;
use super::explore::Explorer;
use super::goal::{Goal, JOB_MUST_SAVE, Proposal, Score};
use super::packer::Packer;
use super::packing::Packing;
use super::pool::Bin;
use super::pour::pour;
use super::sand::Sand;
use super::sooner::lower_wall;
use super::work::Allowance;
use crate::solve::bound::{Relaxation, Rigour, least_wall};
use crate::solve::limits::LaneGraph;
use crate::solve::model::job_length;
use crate::solve::problem::Objective;
use crate::solve::quantity::{Cost, Extent, Millis, max, min};
use crate::solve::solution::PackedJob;
use crate::solve::tables::Tables;

/// Poured jobs may end later than their sand did by this factor. A smaller loss is not worth a second search.
const POURING_TOLERANCE: f64 = 1.01;
/// The second search, without sand, gets this part of the first one's share, as it only has to mend that one's jobs.
const SHARE_WITHOUT_SAND: f64 = 0.25;
/// The soonest plan is taken to have at least so many jobs, as the cheap plan that it starts from often has one.
const LIKELY_FAST_JOBS: f64 = 8.0;
/// The allowance is multiplied by this where either the deadline or the lanes' shares of it must be searched for.
const SOME_LIMIT_SETS: f64 = 5.0;
/// It is multiplied by this where both must be.
const MANY_LIMIT_SETS: f64 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// Spend less, within the goal's deadline.
    Cheaper,
    /// End sooner than the plan in hand.
    Sooner,
}

/// The better of `start` and what a search with this share of the effort finds.
pub fn improve(
    tables: &Tables,
    lanes: &LaneGraph,
    goal: Goal,
    aim: Aim,
    share: f64,
    start: Option<Proposal>,
) -> Option<Proposal> {
    let (earliest, likely_wall) = match &start {
        Some(start) if aim == Aim::Sooner || goal.values_time() => walls_below(tables, lanes, goal, start.score),
        _ => (lanes.shortest_wall(), goal.deadline),
    };
    let mut sands = Sand::choose(tables, &lanes.divide(likely_wall, &lanes.shortest));
    let mut jobs = start.as_ref().map_or(Vec::new(), |start| start.jobs.clone());
    let mut best = start;
    // Where the real items do not fit as their sand did, a shorter search goes on with the items themselves.
    for share in [share, share * SHARE_WITHOUT_SAND] {
        let mut explorer = explorer(tables, lanes, (goal, aim), &sands, share, &jobs);
        let known = best.as_ref().map(|best| best.score);
        match known.filter(|_| aim == Aim::Sooner) {
            Some(known) => lower_wall(&mut explorer, earliest, known),
            None => lower_cost(&mut explorer, earliest),
        }
        let Some(found) = explorer.annealer.best.filter(|found| goal.prefers(found.score, known)) else { break };
        let poured = pour(tables, &sands, &found);
        jobs = poured.jobs;
        let proposal = poured.complete.then(|| Proposal::new(tables.problem, jobs.clone())).flatten();
        let proposal = proposal.filter(|proposal| proposal.score.wall <= goal.deadline);
        let as_good = proposal.as_ref().is_some_and(|real| real.score.wall <= found.score.wall * POURING_TOLERANCE);
        best = proposal.filter(|proposal| goal.prefers(proposal.score, known)).or(best);
        if as_good {
            break;
        }
        sands = Sand::none(tables);
    }
    best
}

/// The earliest that a plan better than `known` could end, and about when the best one will.
fn walls_below(tables: &Tables, lanes: &LaneGraph, goal: Goal, known: Score) -> (Millis, Millis) {
    let budget = goal.cost_to_beat(known, lanes.shortest_wall());
    let earliest = least_wall(tables, lanes, budget, known.wall, Rigour::Quick);
    if goal.objective == Objective::Fastest || goal.values_time() {
        return (earliest, earliest);
    }
    // Split evenly, the jobs' time is this long when one more job would save just `JOB_MUST_SAVE`.
    let last_split = (known.wall * known.jobs as f64).geometric_mean(Millis::of(JOB_MUST_SAVE));
    (earliest, max(earliest, min(last_split, known.wall)))
}

fn explorer<'a>(
    tables: &'a Tables<'a>,
    lanes: &'a LaneGraph<'a>,
    (goal, aim): (Goal, Aim),
    sands: &'a [Sand],
    share: f64,
    jobs: &[PackedJob],
) -> Explorer<'a> {
    let mut everything = Vec::new();
    for (suite, items) in tables.suites.iter().enumerate() {
        sands[suite].add_pieces(tables, suite, &mut (0..items.order.len()), &mut everything);
    }
    let bins = match (jobs.len(), goal.objective) {
        (0, _) => Relaxation::new(tables, lanes.loosest(goal.deadline), true).likely_jobs(),
        (jobs, Objective::Cheapest) => jobs as f64,
        (jobs, Objective::Fastest) => max(jobs as f64, min(tables.rows, LIKELY_FAST_JOBS)),
    };
    let limit_sets = match (goal.values_time() || tables.has_replays(), lanes.share_time()) {
        (true, true) => MANY_LIMIT_SETS,
        (false, false) if aim == Aim::Cheaper => 1.0,
        _ => SOME_LIMIT_SETS,
    };
    Explorer {
        tables,
        lanes,
        priced: aim == Aim::Cheaper || goal.objective == Objective::Cheapest || goal.budget < Cost::MAX,
        allowance: Allowance::new(tables, bins, everything.len(), limit_sets, share),
        everything,
        start: packing_of(tables, sands, jobs),
        annealer: Annealer::new(Packer::new(tables, lanes, sands), goal),
    }
}

/// Bins to copy from. They have no prices yet.
fn packing_of(tables: &Tables, sands: &[Sand], jobs: &[PackedJob]) -> Packing {
    let mut packing = Packing::new(tables);
    for job in jobs {
        let length = job_length(tables.problem, &job.groups, job.class).unwrap_or_default();
        let length = Extent { expected: Millis::of(length.expected), cautious: Millis::of(length.cautious) };
        let mut bin = Bin { class: job.class, length, ..Bin::default() };
        for group in &job.groups {
            let mut ranks: Vec<u32> =
                group.items.iter().map(|&item| tables.suites[group.suite].ranks[item as usize]).collect();
            ranks.sort_unstable();
            let mut ranks = ranks.iter().map(|&rank| rank as usize);
            sands[group.suite].add_pieces(tables, group.suite, &mut ranks, &mut bin.pieces);
        }
        packing.push(bin);
    }
    packing
}

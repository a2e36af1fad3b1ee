//! Checks each accepted move against the model and the rules. These functions do nothing without debug assertions, and
//! they neither draw nor spend ticks, so every build finds the same plan.
//!
//! Design: Checks.

use super::goal::Score;
use super::packing::Packing;
use super::pool::Bin;
use super::sand::Piece;
use crate::solve::limits::TimeLimits;
use crate::solve::model::{evaluate, job_length};
use crate::solve::quantity::{Cost, Extent, Millis};
use crate::solve::rules::{broken_by_job, broken_by_plan};
use crate::solve::solution::PackedJob;
use crate::solve::tables::Tables;
use std::cmp::Reverse;

/// Up to this time, some eleven days, `f64` scales by a ratio of millionths exactly as integers do.
const EXACT_TIME: Millis = Millis(1e9);
/// Up to this cost for each job, the sum of some thousands is exact in `f64`.
const EXACT_COST: Cost = Cost(1e12);

/// The new bins from `first_new` on and the pool hold just what the emptied bins and the unplaced pieces did.
#[inline(always)]
pub fn pieces_are_kept(emptied: &[Bin], packing: &Packing, first_new: usize, pooled: &[Piece]) {
    // Each piece's time is weighted by its key, so that one piece cannot stand in for another.
    let checksum = |bins: &[Bin], loose: &[Piece]| {
        let pieces = bins.iter().flat_map(|bin| &bin.pieces).chain(loose);
        pieces.fold(0u64, |sum, piece| sum.wrapping_add((2 * piece.key() + 1).wrapping_mul(piece.time.to_time().0)))
    };
    debug_assert_eq!(
        checksum(emptied, &packing.unplaced),
        checksum(&packing.bins[first_new..], pooled),
        "a move lost or repeated a piece"
    );
}

/// Each bin keeps to the limits and the rules, and is as long as the model says. Of a bin with sand, the model can only
/// say that its items alone take no longer.
#[inline(always)]
pub fn bins_match_model(tables: &Tables, limits: &TimeLimits, bins: &[Bin]) {
    if !cfg!(debug_assertions) {
        return;
    }
    for bin in bins.iter().filter(|bin| bin.length.cautious <= EXACT_TIME) {
        let longest = limits.longest_job(tables, tables.lane(bin.first_suite()), bin.class);
        assert!(bin.length.cautious <= longest, "a bin of {:?} passes its limit of {longest:?}", bin.length);
        let job = job_of(tables, bin);
        let length =
            job_length(tables.problem, &job.groups, job.class).expect("a bin is on a class that it may not use");
        let length = Extent { expected: Millis::of(length.expected), cautious: Millis::of(length.cautious) };
        if has_sand(bin) {
            assert!(length.expected <= bin.length.expected, "{job:?} takes {length:?}, past {:?}", bin.length);
        } else {
            assert_eq!(bin.length, length, "the search and the model disagree on {job:?}");
            assert_eq!(broken_by_job(tables.problem, &job), None, "{job:?}");
        }
    }
}

/// A complete packing without sand is an allowed plan, with the score that the model gives it. `Proposal::new` checks
/// one with sand, once that is poured.
#[inline(always)]
pub fn score_matches_model(tables: &Tables, packing: &Packing, score: Score) {
    let dear = || tables.classes.iter().any(|runner| runner.cost(score.wall) > EXACT_COST);
    if !cfg!(debug_assertions) || score.wall > EXACT_TIME || dear() || packing.bins.iter().any(has_sand) {
        return;
    }
    let mut bins: Vec<&Bin> = packing.bins.iter().collect();
    bins.sort_by_key(|bin| Reverse(bin.length.expected.to_time()));
    let jobs: Vec<PackedJob> = bins.iter().map(|bin| job_of(tables, bin)).collect();
    assert_eq!(broken_by_plan(tables.problem, &jobs), None, "{jobs:?}");
    let modelled = evaluate(tables.problem, &jobs).map(|plan| Score {
        cost: Cost::of(plan.cost),
        wall: Millis::of(plan.wall.cautious - tables.problem.overhead),
        jobs: jobs.len(),
    });
    assert_eq!(Some(score), modelled, "the search and the model disagree on {jobs:?}");
}

fn has_sand(bin: &Bin) -> bool {
    bin.pieces.iter().any(Piece::is_sand)
}

fn job_of(tables: &Tables, bin: &Bin) -> PackedJob {
    let mut job = bin.without_sand(tables);
    job.groups.iter_mut().for_each(|group| group.items.sort_unstable());
    job
}

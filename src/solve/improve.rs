//! One search, from real jobs to real jobs: sift the sand, explore, and pour it back.

use super::anneal::Annealer;
use super::bound::least_wall;
use super::dice::Dice;
use super::explore::Explorer;
use super::fill::Filler;
use super::frame::Lanes;
use super::goal::{Goal, JOB_MUST_SAVE, Plan, has_replays};
use super::model::job_length;
use super::numbers::{Length, max, min, ms};
use super::packing::Packing;
use super::pool::Bin;
use super::pour::pour;
use super::rebuild::Builder;
use super::relax::Relaxation;
use super::sand::{Sand, pieces};
use super::tables::Tables;
use super::{Job, Objective};

/// The work of a search at effort 1 grows with the problem's size, between these. A unit takes a few nanoseconds.
const LEAST_WORK: f64 = 3e5;
const MOST_WORK: f64 = 9e7;
const WORK_BY_SIZE: f64 = 2e4;

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// Spend less, within the goal's deadline.
    Thrift,
    /// End sooner than the plan in hand.
    Haste,
}

/// The better of `start` and what a search with this share of the effort finds.
pub fn improve(tables: &Tables, lanes: &Lanes, goal: Goal, aim: Aim, share: f64, start: Option<Plan>) -> Option<Plan> {
    let (mut floor, mut likely_wall) = (lanes.wall(&lanes.shortest), goal.deadline);
    if let Some(known) = start.as_ref().map(|plan| plan.outcome).filter(|_| aim == Aim::Haste || goal.worth > 0.0) {
        floor = least_wall(tables, lanes, goal.cost_to_beat(known, floor), known.wall, false);
        let tie_break = goal.objective == Objective::Cheapest && goal.worth == 0.0;
        let no_more_jobs = min((known.wall * known.jobs as f64 * ms(JOB_MUST_SAVE)).sqrt(), known.wall);
        likely_wall = if tie_break { max(floor, no_more_jobs) } else { floor };
    }
    let mut sands = Sand::sift(tables, &lanes.frame(likely_wall, &lanes.shortest));
    let mut jobs = start.as_ref().map_or(Vec::new(), |plan| plan.jobs.clone());
    let mut best = start;
    // Where the real items do not keep the sand's promise, a shorter search goes on with the items themselves.
    for share in [share, share / 4.0] {
        let mut explorer = explorer(tables, lanes, (goal, aim), sands, share, &jobs);
        let known = best.as_ref().map(|plan| plan.outcome);
        match known.filter(|_| aim == Aim::Haste) {
            Some(known) => explorer.hasten(floor, known),
            None => explorer.economise(floor),
        }
        let Some(found) = explorer.annealer.best.filter(|found| goal.prefers(found.outcome, known)) else { break };
        let whole;
        (jobs, whole) = pour(tables, &explorer.annealer.builder.filler.sands, &found);
        let plan = whole.then(|| Plan::new(tables.problem, jobs.clone())).flatten();
        let plan = plan.filter(|plan| plan.outcome.wall <= goal.deadline);
        let promise_kept = plan.as_ref().is_some_and(|plan| plan.outcome.wall <= found.outcome.wall * 1.01);
        best = plan.filter(|plan| goal.prefers(plan.outcome, known)).or(best);
        if promise_kept {
            break;
        }
        sands = Sand::none(tables);
    }
    best
}

fn explorer<'a>(
    tables: &'a Tables<'a>,
    lanes: &'a Lanes<'a>,
    (goal, aim): (Goal, Aim),
    sands: Vec<Sand>,
    share: f64,
    jobs: &[Job],
) -> Explorer<'a> {
    let mut everything = Vec::new();
    for (suite, ranked) in tables.suites.iter().enumerate() {
        pieces(tables, &sands[suite], suite, &mut (0..ranked.order.len()), &mut everything);
    }
    let bins = match (jobs.len(), goal.objective) {
        (0, _) => Relaxation::new(tables, lanes.loosest(goal.deadline), true).likely_jobs(),
        (jobs, Objective::Cheapest) => jobs as f64,
        (jobs, Objective::Fastest) => max(jobs as f64, min(tables.rows, 8.0)),
    };
    let size =
        bins * (tables.suites.len() + tables.classes.len()) as f64 * (everything.len() as f64 + 2.0 * bins).sqrt();
    // Each frame that is tried takes a search of its own.
    let searches = match (goal.worth > 0.0 || has_replays(tables.problem), lanes.share_time()) {
        (true, true) => 20.0,
        (false, false) if aim == Aim::Thrift => 1.0,
        _ => 5.0,
    };
    // With very many suites and classes, each unit of work is slower, and the bounds take their share of the time.
    let most_work = MOST_WORK / (1.0 + (tables.suites.len() * tables.classes.len()) as f64 / 1e4);
    let search = tables.problem.search;
    Explorer {
        tables,
        lanes,
        priced: aim == Aim::Thrift || goal.objective == Objective::Cheapest || goal.budget < f64::MAX,
        work: (min(LEAST_WORK + WORK_BY_SIZE * size * searches, most_work) * share * search.effort.as_f64()) as u64,
        fresh_work: (bins * (100 * tables.suites.len() + everything.len()) as f64) as u64,
        everything,
        start: packing_of(tables, &sands, jobs),
        annealer: Annealer::new(Builder::new(tables, lanes, Filler::new(tables, sands, Dice::new(search.seed))), goal),
    }
}

fn packing_of(tables: &Tables, sands: &[Sand], jobs: &[Job]) -> Packing {
    let mut packing = Packing::new(tables);
    for job in jobs {
        let length = job_length(tables.problem, &job.groups, job.class).unwrap_or_default();
        let length = Length { expected: ms(length.expected), cautious: ms(length.cautious) };
        let mut bin = Bin { class: job.class, length, ..Bin::default() };
        for group in &job.groups {
            let mut ranks: Vec<u32> =
                group.items.iter().map(|&item| tables.suites[group.suite].ranks[item as usize]).collect();
            ranks.sort_unstable();
            pieces(
                tables,
                &sands[group.suite],
                group.suite,
                &mut ranks.iter().map(|&rank| rank as usize),
                &mut bin.pieces,
            );
        }
        packing.push(bin);
    }
    packing
}

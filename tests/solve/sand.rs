//! Compares the search with an exact method on problems that have enough small items to make sand.
//!
//! `every_plan` cannot reach that many items. But items of a suite with equal times are interchangeable, so here a job
//! is only a count of each kind of item, and the best plan for each such count follows from those for smaller ones.

use crate::build::{CENT, problem};
use crate::check::{every_plan, judge, seeds};
use crate::generate::Draw;
use ci_planner::base::measure::{Ratio, Time};
use ci_planner::solve::model::{Evaluation, job_cost, job_length};
use ci_planner::solve::*;

/// Interchangeable items.
struct Kind {
    suite: usize,
    items: Vec<u32>,
    /// A set of items is a number, whose digit at this place value is how many of this kind it has.
    place: usize,
}

impl Kind {
    fn count_in(&self, set: usize) -> usize {
        set / self.place % (self.items.len() + 1)
    }
}

/// The kinds, and the set of all items.
fn kinds(problem: &Problem) -> (Vec<Kind>, usize) {
    let (mut kinds, mut place) = (Vec::new(), 1);
    for (index, suite) in problem.suites.iter().enumerate() {
        let items: Vec<u32> = (0..suite.items.len() as u32).collect();
        for items in items.chunk_by(|&a, &b| suite.items[a as usize] == suite.items[b as usize]) {
            kinds.push(Kind { suite: index, items: items.to_vec(), place });
            place *= items.len() + 1;
        }
    }
    (kinds, place - 1)
}

fn subsets(kinds: &[Kind], set: usize) -> Vec<usize> {
    kinds.iter().fold(vec![0], |sets, kind| {
        (0..=kind.count_in(set)).flat_map(|count| sets.iter().map(move |set| set + count * kind.place)).collect()
    })
}

/// The least cost of one job that holds this set and is on time or, for `Fastest`, its least wall time.
fn best_job(problem: &Problem, kinds: &[Kind], set: usize) -> Option<u64> {
    let group = |suite: usize| {
        let of_suite = kinds.iter().filter(|kind| kind.suite == suite);
        PackedGroup { suite, items: of_suite.flat_map(|kind| &kind.items[..kind.count_in(set)]).copied().collect() }
    };
    let groups: Vec<PackedGroup> =
        (0..problem.suites.len()).map(group).filter(|group| !group.items.is_empty()).collect();
    let on_class = |(index, class): (usize, &Class)| {
        let length = job_length(problem, &groups, index)?;
        let wall = class.wait + length.cautious;
        match problem.objective {
            Objective::Cheapest => (Some(wall) <= problem.target).then(|| job_cost(class, length.expected).0),
            Objective::Fastest => Some(wall.0),
        }
    };
    problem.classes.iter().enumerate().filter_map(on_class).min()
}

/// The best figure of any plan for a problem from `sandy_problem`. `None` where no plan is on time.
fn optimum(problem: &Problem) -> Option<u64> {
    let (kinds, all) = kinds(problem);
    let one_job: Vec<Option<u64>> = (0..=all).map(|set| best_job(problem, &kinds, set)).collect();
    let subsets: Vec<Vec<usize>> = (0..=all).map(|set| subsets(&kinds, set)).collect();
    let join = |job: u64, rest: u64| if problem.objective == Objective::Cheapest { job + rest } else { job.max(rest) };
    let mut best: Vec<Option<u64>> = (0..=all).map(|set| (set == 0).then_some(0)).collect();
    for _ in 0..problem.row_caps[0].jobs {
        let with_a_further_job = |set: usize| {
            let splits = subsets[set].iter().filter_map(|&job| Some(join(one_job[job]?, best[set - job]?)));
            splits.chain(best[set]).min()
        };
        best = (0..=all).map(with_a_further_job).collect();
    }
    best[all]
}

/// What `optimum` measures.
fn figure(problem: &Problem, plan: &Evaluation) -> Option<u64> {
    match problem.objective {
        Objective::Cheapest => (Some(plan.wall.cautious) <= problem.target).then_some(plan.cost.0),
        Objective::Fastest => Some(plan.wall.cautious.0),
    }
}

/// Items of a small time, at least `small` of them and more than half, after some longer ones. Most times are
/// multiples of the small one, which makes those items sand under any time limits.
fn sandy_items(draw: &mut Draw, small: usize, mixed: bool) -> Vec<Item> {
    let (grain, risky) = (draw.time(4, 25), draw.one_in(5));
    let mut times = vec![grain; small + draw.below(small / 2 + 1)];
    if mixed {
        times.extend(vec![grain.times(2 + draw.below(2) as u64); draw.below(small / 2)]);
        times.extend((0..draw.below(3)).map(|_| grain.times(4 + draw.below(8) as u64)));
    }
    times.iter().map(|&time| Item { time, risk: Time(if risky { time.0 / 4 } else { 0 }), units: 1 }).collect()
}

/// Long items of any time, and items so short that sand can hold back a reserve for them.
fn dusty_items(draw: &mut Draw, small: usize) -> Vec<Item> {
    let mut times: Vec<Time> = (0..3).map(|_| draw.time(100, 200)).collect();
    times.extend(vec![Time(10 + draw.below(30) as u64); small]);
    times.iter().map(|&time| Item { time, risk: Time::ZERO, units: 1 }).collect()
}

/// One lane, no queues and one cap, as `optimum` needs.
fn sandy_problem(seed: u64, small: usize) -> Problem {
    let mut draw = Draw::new(seed);
    let classes = 1 + draw.below(2);
    let items = match draw.below(5) {
        0 => vec![sandy_items(&mut draw, small, false), sandy_items(&mut draw, small, false)],
        1 => vec![sandy_items(&mut draw, small, true), sandy_items(&mut draw, 1, false)],
        2 => vec![dusty_items(&mut draw, small)],
        _ => vec![sandy_items(&mut draw, small, true)],
    };
    let mut suite = |items: Vec<Item>| {
        let drawn = draw.suite(1, classes);
        Suite { items, environment: 0, max_units: None, ..drawn }
    };
    let suites = items.into_iter().map(&mut suite).collect();
    let mut class = |_| {
        let price = CENT.times(draw.pick(&[1, 2, 3]));
        Class { price, max_job_time: None, replay: None, ..draw.class(classes) }
    };
    let mut problem = problem(None, (0..classes).map(&mut class).collect(), suites);
    for _ in 0..2 {
        problem.setups.push(Setup { time: (0..classes).map(|_| draw.time(0, 30)).collect(), margin: Ratio::ZERO });
    }
    problem.row_caps[0].jobs = 2 + draw.below(5) as u32;
    problem.objective = if draw.one_in(3) { Objective::Fastest } else { Objective::Cheapest };
    problem.target = Some(draw.time(150, 400));
    problem
}

#[test]
fn counting_kinds_of_items_agrees_with_brute_force() {
    let is_small = |problem: &Problem| problem.suites.iter().map(|suite| suite.items.len()).sum::<usize>() <= 5;
    for problem in (0..).map(|seed| sandy_problem(seed, 2)).filter(is_small).take(seeds(40).count()) {
        let best = every_plan(&problem).iter().filter_map(|plan| figure(&problem, plan)).min();
        assert_eq!(optimum(&problem), best, "{problem:?}");
    }
}

#[test]
fn problems_with_sand_are_solved_as_well_as_by_an_exact_method() {
    let mut ratios = Vec::new();
    for seed in seeds(200) {
        let problem = sandy_problem(seed, 12);
        let solution = solve(&problem).unwrap_or_else(|why| panic!("{why:?} {seed}"));
        let plan = judge(&problem, &solution);
        let (ours, best) = (figure(&problem, &plan), optimum(&problem));
        assert_eq!(ours.is_some(), best.is_some(), "the target can be met, and was missed: {seed}");
        let (Some(ours), Some(best)) = (ours, best) else { continue };
        let bound = match solution.bound {
            Bound::Cost(cost) => cost.0,
            Bound::Wall(wall) => wall.0,
        };
        assert!(bound <= best && best <= ours, "{bound} {best} {ours} {seed}");
        ratios.push((seed, ours as f64 / best as f64));
    }
    let missed: Vec<_> = ratios.iter().filter(|(_, ratio)| *ratio > 1.001).collect();
    assert!(ratios.len() * 2 > seeds(200).count(), "too few problems can meet their target");
    assert!(missed.len() * 100 <= ratios.len() && missed.iter().all(|(_, ratio)| *ratio <= 1.2), "{missed:?}");
}

//! Seeded problems of the kinds and sizes that users have, for the quality baseline.

use crate::build::{CENT, cap, problem};
use crate::generate::{Draw, random_problem};
use ci_planner::base::measure::{Money, Ratio, Time};
use ci_planner::solve::*;

/// A quarter of the default effort keeps the test quick, and shows a weaker search sooner.
const EFFORT: Ratio = Ratio::new(1, 4);

/// Runners of 2, 4, 8 and more cores, each a little cheaper by the core than the one before.
fn classes(count: usize) -> Vec<Class> {
    let class = |size: usize| Class {
        price: Money([6, 11, 21, 41, 80, 158][size] * 1_000_000),
        billing: Time::MINUTE,
        setup: Time::seconds(20 + 3 * size as u64),
        wait: Time::seconds(5 * size as u64),
        ..Class::default()
    };
    (0..count).map(class).collect()
}

/// Each time is up to `longest` seconds, halved up to `halvings` times.
fn tests(draw: &mut Draw, count: usize, longest: usize, halvings: usize, classes: usize) -> Suite {
    let mut item = |_| {
        let time = Time((draw.time(longest / 2, longest).0 >> draw.below(halvings + 1)).max(1));
        Item { time, risk: Time::ZERO, units: 1 }
    };
    let items = (0..count).map(&mut item).collect();
    let startup = draw.time(1, 8);
    let fit = |size: usize| Some(Fit { workers: 2 << size, scale: Ratio::new(20 + size as u64, 20), startup });
    Suite { items, fits: (0..classes).map(fit).collect(), ..Suite::default() }
}

fn one_suite(draw: &mut Draw, count: usize, longest: usize, halvings: usize, sizes: usize) -> Problem {
    problem(Some(600), classes(sizes), vec![tests(draw, count, longest, halvings, sizes)])
}

/// Suites and checks that need some of four set-ups.
fn monorepo(draw: &mut Draw, suites: usize, checks: usize, sizes: usize) -> Problem {
    let mut all = Vec::new();
    for index in 0..suites + checks {
        let count = if index < suites { 20 + draw.below(200) } else { 1 };
        let setups = (0..4).filter(|_| draw.one_in(3)).collect();
        all.push(Suite { setups, ..tests(draw, count, 120, 5, sizes) });
    }
    let setups = (0..4).map(|_| Setup { time: vec![draw.time(10, 60); sizes], margin: Ratio::ZERO }).collect();
    Problem { setups, ..problem(Some(600), classes(sizes), all) }
}

fn changed(mut problem: Problem, change: impl FnOnce(&mut Problem)) -> Problem {
    change(&mut problem);
    problem
}

type Maker = fn(&mut Draw) -> Problem;

const KINDS: &[(&str, Maker)] = &[
    ("even-files", |draw| one_suite(draw, 400, 40, 0, 1)),
    ("skewed-files", |draw| one_suite(draw, 800, 200, 9, 1)),
    ("long-files", |draw| one_suite(draw, 30, 500, 1, 1)),
    ("four-sizes", |draw| one_suite(draw, 1_500, 120, 6, 4)),
    ("many-files", |draw| one_suite(draw, 20_000, 20, 8, 4)),
    ("small-change", |draw| monorepo(draw, 1, 8, 3)),
    ("monorepo", |draw| monorepo(draw, 6, 20, 6)),
    ("many-suites", |draw| monorepo(draw, 20, 130, 4)),
    ("free-rows", |draw| {
        changed(monorepo(draw, 6, 10, 3), |problem| {
            problem.classes[0].price = Money::ZERO;
            problem.row_caps.push(cap(&[0], 6));
        })
    }),
    ("queueing", |draw| {
        changed(monorepo(draw, 4, 10, 2), |problem| {
            problem.classes[0].price = Money::ZERO;
            problem.concurrency.push(cap(&[0], 4));
        })
    }),
    ("all-free", |draw| changed(one_suite(draw, 300, 60, 4, 1), |problem| problem.classes[0].price = Money::ZERO)),
    ("lanes", |draw| {
        changed(monorepo(draw, 4, 4, 3), |problem| {
            problem.lanes.push(Lane { needs: vec![0] });
            problem.suites[..4].iter_mut().for_each(|suite| suite.lane = 1);
        })
    }),
    ("replays", |draw| {
        changed(monorepo(draw, 3, 4, 3), |problem| {
            problem.classes[1].price = Money(4_000_000);
            problem.classes[1].replay = Some(Replay { delay: Time::seconds(30), class: 1 });
            problem.target = Some(Time::minutes(20));
        })
    }),
    ("margins", |draw| {
        changed(monorepo(draw, 3, 5, 3), |problem| {
            problem.suites.iter_mut().for_each(|suite| suite.margin = Ratio::new(15, 100));
            problem.suites[0].items.iter_mut().step_by(3).for_each(|item| item.risk = item.time);
        })
    }),
    ("max-units", |draw| changed(one_suite(draw, 300, 200, 7, 2), |problem| problem.suites[0].max_units = Some(25))),
    ("minute-worth", |draw| changed(monorepo(draw, 3, 5, 3), |problem| problem.minute_worth = CENT.times(2))),
    ("fastest", |draw| {
        changed(monorepo(draw, 4, 8, 2), |problem| {
            (problem.objective, problem.row_caps[0].jobs) = (Objective::Fastest, 8);
        })
    }),
    ("fastest-on-a-budget", |draw| {
        changed(one_suite(draw, 500, 60, 4, 3), |problem| {
            (problem.objective, problem.max_cost) = (Objective::Fastest, Some(CENT.times(60)));
        })
    }),
    ("missed-target", |draw| {
        changed(monorepo(draw, 3, 5, 2), |problem| problem.suites[0].items[0].time = Time::minutes(12))
    }),
    ("every-feature", |draw| Problem { max_cost: None, ..random_problem(draw.below(1 << 20) as u64, 60) }),
];

/// So many problems of each kind, with their names.
pub fn workloads(seeds: u64) -> impl Iterator<Item = (String, Problem)> {
    KINDS.iter().flat_map(move |(kind, make)| {
        (0..seeds).map(move |seed| {
            let problem = changed(make(&mut Draw::new(seed)), |problem| problem.search.effort = EFFORT);
            (format!("{kind}-{seed}"), problem)
        })
    })
}

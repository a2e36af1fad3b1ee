//! Seeded problems that use every feature.

use crate::build::{CENT, problem};
use ci_planner::base::measure::{Ratio, Time};
use ci_planner::solve::*;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

pub struct Draw(Xoshiro256PlusPlus);

impl Draw {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, values: &[T]) -> T {
        values[self.below(values.len())]
    }

    pub fn time(&mut self, least: usize, most: usize) -> Time {
        Time((least * 1_000 + self.below((most - least) * 1_000)) as u64 + 1)
    }

    fn margin(&mut self) -> Ratio {
        Ratio::new(self.pick(&[0, 0, 10, 25]), 100)
    }

    pub fn class(&mut self, classes: usize) -> Class {
        Class {
            price: CENT.times(self.pick(&[0, 1, 1, 2, 3, 5])),
            billing: self.pick(&[Time::SECOND, Time::MINUTE, Time::MINUTE]),
            setup: self.time(0, 40),
            wait: self.time(0, 20),
            max_job_time: self.one_in(6).then(|| self.time(250, 600)),
            replay: self.one_in(10).then(|| Replay { delay: self.time(0, 30), class: self.below(classes) }),
        }
    }

    pub fn suite(&mut self, items: usize, classes: usize) -> Suite {
        let (risky, skewed) = (self.one_in(4), items > 10 && !self.one_in(4));
        let mut item = || {
            let time = Time((self.time(0, 240).0 >> if skewed { self.below(14) } else { 0 }).max(1));
            Item {
                time,
                risk: Time(if risky && self.one_in(2) { time.0 / 2 } else { 0 }),
                units: self.pick(&[1, 1, 1, 2]),
            }
        };
        let items: Vec<Item> = (0..items).map(|_| item()).collect();
        let sure = self.below(classes);
        let mut fit = |class| {
            (class == sure || !self.one_in(4)).then(|| Fit {
                workers: self.pick(&[1, 1, 2, 4]),
                scale: Ratio::new(10, self.pick(&[8, 10, 10, 16])),
                startup: if self.one_in(3) { self.time(0, 15) } else { Time::ZERO },
            })
        };
        Suite {
            fits: (0..classes).map(&mut fit).collect(),
            setups: (0..2).filter(|_| self.one_in(2)).collect(),
            environment: usize::from(self.one_in(6)),
            max_units: self.one_in(6).then_some(2 + items.len() as u32 / 3),
            margin: self.margin(),
            items,
            ..Suite::default()
        }
    }

    fn cap(&mut self, classes: usize, least: usize, most: usize) -> Cap {
        let sure = self.below(classes);
        let classes = (0..classes).filter(|&class| class == sure || self.one_in(2)).collect();
        Cap { classes, jobs: (least + self.below(most + 1 - least)) as u32 }
    }
}

pub fn random_problem(seed: u64, items: usize) -> Problem {
    let mut draw = Draw::new(seed);
    let (classes, jobs) = (1 + draw.below(3), 3 + items / 20);
    let mut sizes = vec![1; 1 + draw.below(items.min(6))];
    for _ in sizes.len()..items {
        let suite = draw.below(sizes.len()).min(draw.below(sizes.len()));
        sizes[suite] += 1;
    }
    let suites = sizes.iter().map(|&items| draw.suite(items, classes)).collect();
    let mut problem = problem(None, (0..classes).map(|_| draw.class(classes)).collect(), suites);
    for _ in 0..2 {
        problem.setups.push(Setup { time: (0..classes).map(|_| draw.time(0, 50)).collect(), margin: draw.margin() });
    }
    if draw.one_in(4) {
        problem.lanes.extend([Lane { needs: vec![0] }, Lane { needs: (0..2).filter(|_| draw.one_in(2)).collect() }]);
        problem.suites.iter_mut().for_each(|suite| suite.lane = draw.below(3));
    }
    if sizes.len() > 1 && draw.one_in(4) {
        problem.suites[0].apart_from.push(1);
        problem.suites[1].apart_from.push(0);
    }
    problem.row_caps.extend(draw.one_in(3).then(|| draw.cap(classes, 0, jobs)));
    problem.concurrency.extend(draw.one_in(4).then(|| draw.cap(classes, 1, jobs)));
    problem.objective = if draw.one_in(4) { Objective::Fastest } else { Objective::Cheapest };
    problem.target = (!draw.one_in(6)).then(|| draw.time(200, 1_200));
    problem.overhead = draw.time(0, 30);
    problem.max_cost = draw.one_in(4).then(|| CENT.times((jobs * (3 + draw.below(15))) as u64));
    problem.minute_worth = CENT.times(draw.pick(&[0, 0, 0, 0, 1, 5]));
    problem
}

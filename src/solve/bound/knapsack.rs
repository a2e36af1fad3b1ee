//! A bound from whole jobs and whole billing steps.
//!
//! Give every item and set-up a value, in any way. A job of some class and billed length can then hold only so much,
//! and a plan's jobs must hold it all. The cheapest jobs that could is a knapsack, which matters where they are few.
//! A value is a plain number: money under one valuation, and time under the others.
//!
//! Design: The knapsack.

use super::relaxation::{COUNT_ERROR, ROUNDING_ERROR, Relaxation};
use crate::solve::quantity::{Cost, Millis, PerMilli, max, min};
use crate::solve::tables::Tables;

/// The value to be held is counted in so many parts. Each job's share is rounded up, which gives away up to one part.
const PARTS: usize = 400;
/// A class's billed lengths are taken in about so many ranges, each at its least cost and its most value. That is
/// exact for jobs of up to 24 billed minutes, and keeps billing by the second quick.
const RANGES: f64 = 24.0;
/// Lengths that could hold everything are cut back by this factor, so that the ranges fall where they matter.
const SHORTENING: f64 = 0.75;
/// Past this many jobs, rounding to parts loses more than whole jobs prove.
const FEW_JOBS: f64 = 40.0;
/// A cap on all jobs is counted up to this, as each row takes a pass over every kind of job.
const FEW_ROWS: f64 = 12.0;
/// The bisection for the work that spills onto paid classes stops within this share of it, far below one part.
const SPILL_PRECISION: f64 = 1e-6;

struct Valuation<'a> {
    relaxed: &'a Relaxation<'a>,
    /// By suite: the value of a millisecond of items. With none, each item has its value in the relaxation.
    rates: Vec<PerMilli>,
    /// By set-up. With none, they are worth nothing.
    setups: Vec<f64>,
}

/// What a job on one class can hold if this suite's work is the most valuable in it.
struct Capacity {
    suite: usize,
    shortest: Millis,
    longest: Millis,
    /// The time before any work begins.
    lead_in: Millis,
    /// The most value that its set-ups add.
    setups: f64,
    /// The value of each millisecond of work.
    slope: PerMilli,
}

/// One class at one billed length.
#[derive(Clone, Copy)]
struct JobKind {
    parts: usize,
    cost: Cost,
}

/// Values work as the relaxation does, by its time on the cheapest paid class, and by its time on a free one.
pub fn least_cost(relaxed: &Relaxation) -> Cost {
    let tables = relaxed.tables;
    if relaxed.likely_jobs() > FEW_JOBS {
        return Cost::ZERO;
    }
    let as_relaxed = Valuation { relaxed, rates: Vec::new(), setups: Vec::new() };
    let mut cost = as_relaxed.cost_to_hold(relaxed.total_value(&relaxed.cap_prices).0 - as_relaxed.held_for_free());
    let paid = (0..tables.classes.len()).filter(|&class| tables.classes[class].is_paid());
    if let Some(class) = paid.min_by_key(|&class| tables.problem.classes[class].price) {
        let mut by_time = Valuation::by_time_on(relaxed, class);
        cost = max(cost, by_time.cost_to_hold_all());
        if by_time.spread_common_setups(class) {
            cost = max(cost, by_time.cost_to_hold_all());
        }
    }
    if let Some(class) = free_classes(tables).next() {
        let by_time = Valuation::by_time_on(relaxed, class);
        let spill = by_time.spill();
        cost = max(cost, Valuation { setups: Vec::new(), ..by_time }.cost_to_hold(spill));
    }
    cost
}

impl<'a> Valuation<'a> {
    /// Work and set-ups are worth the milliseconds that they take on this class.
    fn by_time_on(relaxed: &'a Relaxation<'a>, class: usize) -> Self {
        let tables = relaxed.tables;
        let mut values = Self { relaxed, rates: Vec::new(), setups: vec![0.0; tables.problem.setups.len()] };
        for (index, suite) in tables.problem.suites.iter().enumerate() {
            let pair = tables.pair(index, class).or(tables.pairs(index).next().map(|(_, pair)| pair));
            values.rates.push(PerMilli(pair.map_or(0.0, |pair| pair.pace)));
            suite.setups.iter().for_each(|&setup| values.setups[setup] = tables.setup(setup, class).expected.0);
        }
        values
    }

    /// Counts a set-up as a share of the work where, in jobs of this class, that comes to more. Gives whether that
    /// changed any value.
    fn spread_common_setups(&mut self, class: usize) -> bool {
        let (tables, needing) = (self.relaxed.tables, self.work_by_setup());
        let (served, fewest) = (self.served(&mut (class..class + 1)), self.fewest_setups());
        let common = |setup: &usize| needing[*setup] > served[*setup] * fewest[*setup];
        for (suite, rate) in tables.problem.suites.iter().zip(&mut self.rates) {
            let shares = suite.setups.iter().copied().filter(common).map(|setup| self.setups[setup] / served[setup]);
            *rate = *rate * (1.0 + shares.sum::<f64>());
        }
        (0..needing.len()).filter(common).for_each(|setup| self.setups[setup] = 0.0);
        (0..needing.len()).any(|setup| common(&setup))
    }

    /// The value of all the items.
    fn work(&self) -> f64 {
        self.rates.iter().zip(&self.relaxed.tables.suites).map(|(&rate, items)| rate * items.volume()).sum()
    }

    /// No plan costs less, as its jobs hold all the work and each set-up as often as it must be run.
    fn cost_to_hold_all(&self) -> Cost {
        let setups: f64 = self.setups.iter().zip(self.fewest_setups()).map(|(value, times)| value * times).sum();
        self.cost_to_hold(self.work() + setups - self.held_for_free())
    }

    /// By set-up: how many jobs must run it.
    fn fewest_setups(&self) -> Vec<f64> {
        let served = self.served(&mut (0..self.relaxed.tables.classes.len()));
        self.work_by_setup().iter().zip(served).map(|(&work, served)| jobs_for(work, served)).collect()
    }

    /// By set-up: the value of the work that needs it.
    fn work_by_setup(&self) -> Vec<f64> {
        let (tables, mut work) = (self.relaxed.tables, vec![0.0; self.setups.len()]);
        for (index, suite) in tables.problem.suites.iter().enumerate() {
            suite.setups.iter().for_each(|&setup| work[setup] += self.rates[index] * tables.suites[index].volume());
        }
        work
    }

    /// By set-up: the most of that work which one job on these classes can hold.
    fn served(&self, classes: &mut dyn Iterator<Item = usize>) -> Vec<f64> {
        let mut served = vec![1.0; self.setups.len()];
        for class in classes {
            for capacity in self.capacities(class) {
                for &setup in &self.relaxed.tables.problem.suites[capacity.suite].setups {
                    served[setup] = max(served[setup], capacity.work(Millis::MAX));
                }
            }
        }
        served
    }

    fn capacities(&self, class: usize) -> Vec<Capacity> {
        let (relaxed, tables) = (self.relaxed, self.relaxed.tables);
        let mut found = Vec::new();
        for (suite, items) in tables.suites.iter().enumerate() {
            let pattern = relaxed.patterns[suite].iter().find(|pattern| pattern.class == class);
            let (Some(pattern), Some(pair)) = (pattern, tables.pair(suite, class)) else { continue };
            let dearest = || PerMilli(relaxed.rate(suite, min(items.longest(), pattern.reach), &relaxed.cap_prices).0);
            let (slope, mut setups) = (self.rates.get(suite).copied().unwrap_or_else(dearest) / pair.pace, 0.0);
            for (setup, &value) in self.setups.iter().enumerate() {
                // Another suite's set-up adds its value, but takes the place of work.
                let needed = tables.problem.suites[suite].setups.contains(&setup);
                setups += if needed { value } else { max(value - slope * tables.setup(setup, class).expected, 0.0) };
            }
            let least = pair.job_of_one(items.shortest());
            let spare = relaxed.limits.longest_job(tables, tables.lane(suite), class) - least.cautious;
            if spare >= Millis::ZERO {
                let (shortest, lead_in) = (least.expected, pair.lead_in());
                found.push(Capacity { suite, shortest, longest: shortest + spare, lead_in, setups, slope });
            }
        }
        found
    }

    /// Slightly more than all the free jobs can hold.
    fn held_for_free(&self) -> f64 {
        let tables = self.relaxed.tables;
        let held = |class: usize| rows(tables, class) * most_held(&self.capacities(class), Millis::MAX);
        free_classes(tables).map(held).sum::<f64>() * (1.0 + ROUNDING_ERROR)
    }

    /// The least work that must go to paid jobs, as the free ones lose room to a whole number of each set-up.
    fn spill(&self) -> f64 {
        let (needing, served) = (self.work_by_setup(), self.served(&mut free_classes(self.relaxed.tables)));
        let left = self.work() - self.held_for_free();
        let pushed_out = |spill: f64| {
            let times = |setup: usize| jobs_for(needing[setup] - spill, served[setup]);
            left + (0..needing.len()).map(|setup| self.setups[setup] * times(setup)).sum::<f64>()
        };
        let (mut low, mut high) = (0.0, max(pushed_out(0.0), 0.0));
        while high - low > 1.0 + high * SPILL_PRECISION {
            let middle = (low + high) / 2.0;
            *(if pushed_out(middle) > middle { &mut low } else { &mut high }) = middle;
        }
        low
    }

    /// The least cost of paid jobs that could hold this value.
    fn cost_to_hold(&self, value: f64) -> Cost {
        let tables = self.relaxed.tables;
        if value <= 0.0 {
            return Cost::ZERO;
        }
        let mut costs = vec![Cost::INFINITY; PARTS + 1];
        costs[0] = Cost::ZERO;
        let (mut in_all_rows, mut all_kinds) = (costs.clone(), Vec::new());
        for class in (0..tables.classes.len()).filter(|&class| tables.classes[class].is_paid()) {
            let mut kinds = self.job_kinds(class, value);
            add_jobs(&mut costs, &kinds, Some(rows(tables, class)).filter(|&rows| rows < min(tables.rows, FEW_JOBS)));
            all_kinds.append(&mut kinds);
        }
        if tables.rows > FEW_ROWS {
            return costs[PARTS];
        }
        add_jobs(&mut in_all_rows, &all_kinds, Some(tables.rows));
        max(costs[PARTS], in_all_rows[PARTS])
    }

    /// One kind for each range of lengths that holds more parts of `value` than the range before it.
    fn job_kinds(&self, class: usize, value: f64) -> Vec<JobKind> {
        let (runner, capacities) = (&self.relaxed.tables.classes[class], self.capacities(class));
        let mut longest = capacities.iter().map(|capacity| capacity.longest).fold(Millis::ZERO, max);
        while longest > runner.billing && most_held(&capacities, longest * SHORTENING) >= value {
            longest = longest * SHORTENING;
        }
        let (stride, mut length) = (runner.billed(longest / RANGES), Millis::ZERO);
        let mut kinds: Vec<JobKind> = Vec::new();
        while length < longest {
            let share = min(most_held(&capacities, length + stride) / value * (1.0 + ROUNDING_ERROR), 1.0);
            let parts = (share * PARTS as f64).ceil() as usize;
            if parts > kinds.last().map_or(0, |kind| kind.parts) {
                kinds.push(JobKind { parts, cost: runner.cost(length + Millis::ONE) });
            }
            length += stride;
        }
        kinds
    }
}

/// Lets `costs`, the least cost of each number of parts, use up to `most` further jobs of these kinds.
fn add_jobs(costs: &mut [Cost], kinds: &[JobKind], most: Option<f64>) {
    // A pass downwards adds one job at most; a pass upwards adds any number.
    for _ in 0..most.unwrap_or(1.0) as usize {
        for step in 0..PARTS {
            let wanted = if most.is_some() { PARTS - step } else { step + 1 };
            for kind in kinds {
                costs[wanted] = min(costs[wanted], kind.cost + costs[wanted.saturating_sub(kind.parts)]);
            }
        }
    }
}

impl Capacity {
    /// The value of the work in a job of at most this length.
    fn work(&self, length: Millis) -> f64 {
        self.slope * (min(length, self.longest) - self.lead_in)
    }
}

fn jobs_for(work: f64, each: f64) -> f64 {
    max(work / each - COUNT_ERROR, 0.0).ceil()
}

fn most_held(capacities: &[Capacity], length: Millis) -> f64 {
    let fitting = capacities.iter().filter(|capacity| capacity.shortest <= length);
    fitting.map(|capacity| capacity.setups + capacity.work(length)).fold(0.0, max)
}

fn free_classes(tables: &Tables) -> impl Iterator<Item = usize> {
    (0..tables.classes.len()).filter(|&class| !tables.classes[class].is_paid())
}

/// The most jobs on this class, as if it had its tightest cap to itself.
fn rows(tables: &Tables, class: usize) -> f64 {
    let caps = tables.classes[class].row_caps.iter();
    caps.map(|&cap| f64::from(tables.problem.row_caps[cap].jobs)).fold(tables.rows, min)
}

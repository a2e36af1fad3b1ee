//! A lower bound from whole jobs and whole billing steps.
//!
//! Give every item and set-up a value, in any way. A job of some class and billed length can then hold only so much,
//! and a plan's jobs must hold it all. The cheapest jobs that could is a knapsack, which matters where they are few.

use super::numbers::{max, min};
use super::relax::Relaxation;
use super::tables::Tables;

/// The value to be held is counted in so many parts, and each job's share is rounded up.
const PARTS: usize = 400;
/// A class's billed lengths are taken in at most so many ranges, each at its least cost and its most value.
const RANGES: f64 = 24.0;
/// Past this many jobs, rounding loses more than whole jobs prove.
const FEW_JOBS: f64 = 40.0;
/// A cap on all jobs is counted up to this.
const FEW_ROWS: f64 = 12.0;

struct Values<'a> {
    fluid: &'a Relaxation<'a>,
    /// By suite, for a millisecond of items. With none, what the relaxation pays.
    rates: Vec<f64>,
    /// By set-up. With none, they are worth nothing.
    setups: Vec<f64>,
}

/// What a job can hold if this suite's work is the most valuable in it.
struct Holding {
    suite: usize,
    shortest: f64,
    longest: f64,
    /// The time before any work begins.
    overhead: f64,
    /// The most that its set-ups add.
    setups: f64,
    /// For each millisecond of work.
    slope: f64,
}

/// Values work as the relaxation does, by its time on the cheapest paid class, and by its time on a free one.
pub fn with_whole_steps(fluid: &Relaxation) -> f64 {
    let tables = fluid.tables;
    if fluid.likely_jobs() > FEW_JOBS {
        return 0.0;
    }
    let by_rates = Values { fluid, rates: Vec::new(), setups: Vec::new() };
    let mut cost = by_rates.cover(fluid.route(&fluid.rents).0 - by_rates.held_for_free());
    let paid = (0..tables.classes.len()).filter(|&class| tables.classes[class].price > 0.0);
    if let Some(class) = paid.min_by_key(|&class| tables.problem.classes[class].price) {
        let mut values = Values::by_time_on(fluid, class);
        cost = max(cost, values.least_cost());
        if values.spread_common_setups(class) {
            cost = max(cost, values.least_cost());
        }
    }
    if let Some(class) = free_classes(tables).next() {
        let values = Values::by_time_on(fluid, class);
        let spill = values.spill();
        cost = max(cost, Values { setups: Vec::new(), ..values }.cover(spill));
    }
    cost
}

impl<'a> Values<'a> {
    fn by_time_on(fluid: &'a Relaxation<'a>, class: usize) -> Self {
        let tables = fluid.tables;
        let mut values = Self { fluid, rates: Vec::new(), setups: vec![0.0; tables.problem.setups.len()] };
        for (index, suite) in tables.problem.suites.iter().enumerate() {
            let run = tables.run(index, class).or(tables.runs(index).next().map(|run| run.1));
            values.rates.push(run.map_or(0.0, |run| run.pace));
            suite.setups.iter().for_each(|&setup| values.setups[setup] = tables.setup(setup, class).expected);
        }
        values
    }

    /// Counts a set-up as a share of the work where, in jobs of this class, that comes to more. Whether any does.
    fn spread_common_setups(&mut self, class: usize) -> bool {
        let (tables, needing, served) = (self.fluid.tables, self.work_by_setup(), self.served(&mut (class..class + 1)));
        let fewest = self.fewest_setups();
        let common = |setup: &usize| needing[*setup] > served[*setup] * fewest[*setup];
        for (suite, rate) in tables.problem.suites.iter().zip(&mut self.rates) {
            let shares = suite.setups.iter().copied().filter(common).map(|setup| self.setups[setup] / served[setup]);
            *rate *= 1.0 + shares.sum::<f64>();
        }
        (0..needing.len()).filter(common).for_each(|setup| self.setups[setup] = 0.0);
        (0..needing.len()).any(|setup| common(&setup))
    }

    fn work(&self) -> f64 {
        self.rates.iter().zip(&self.fluid.tables.suites).map(|(rate, ranked)| rate * ranked.tails[0]).sum()
    }

    /// No plan costs less, as its jobs hold all the work and each set-up as often as it must be run.
    fn least_cost(&self) -> f64 {
        let setups: f64 = self.setups.iter().zip(self.fewest_setups()).map(|(value, times)| value * times).sum();
        self.cover(self.work() + setups - self.held_for_free())
    }

    fn fewest_setups(&self) -> Vec<f64> {
        let served = self.served(&mut (0..self.fluid.tables.classes.len()));
        self.work_by_setup().iter().zip(served).map(|(&work, served)| jobs_for(work, served)).collect()
    }

    /// The value of the work that needs each set-up.
    fn work_by_setup(&self) -> Vec<f64> {
        let (tables, mut work) = (self.fluid.tables, vec![0.0; self.setups.len()]);
        for (index, suite) in tables.problem.suites.iter().enumerate() {
            suite.setups.iter().for_each(|&setup| work[setup] += self.rates[index] * tables.suites[index].tails[0]);
        }
        work
    }

    /// The most of that which one job on these classes can hold.
    fn served(&self, classes: &mut dyn Iterator<Item = usize>) -> Vec<f64> {
        let mut served = vec![1.0; self.setups.len()];
        for class in classes {
            for holding in self.holdings(class) {
                for &setup in &self.fluid.tables.problem.suites[holding.suite].setups {
                    served[setup] = max(served[setup], holding.work(f64::MAX));
                }
            }
        }
        served
    }

    fn holdings(&self, class: usize) -> Vec<Holding> {
        let (fluid, tables) = (self.fluid, self.fluid.tables);
        let mut found = Vec::new();
        for (suite, ranked) in tables.suites.iter().enumerate() {
            let offer = fluid.offers[suite].iter().find(|offer| offer.class == class);
            let (Some(offer), Some(run)) = (offer, tables.run(suite, class)) else { continue };
            let dearest = || fluid.rate(suite, min(ranked.times[0], offer.reach), &fluid.rents);
            let (slope, mut setups) = (self.rates.get(suite).copied().unwrap_or_else(dearest) / run.pace, 0.0);
            for (setup, &value) in self.setups.iter().enumerate() {
                let needed = tables.problem.suites[suite].setups.contains(&setup);
                setups += if needed { value } else { max(value - slope * tables.setup(setup, class).expected, 0.0) };
            }
            let least = run.setups + run.length(ranked.times[ranked.times.len() - 1], 0.0, 1.0);
            let spare = fluid.frame.limit(tables, tables.lane(suite), class) - least.cautious;
            if spare >= 0.0 {
                let (shortest, overhead) = (least.expected, run.setups.expected + run.startup);
                found.push(Holding { suite, shortest, longest: shortest + spare, overhead, setups, slope });
            }
        }
        found
    }

    /// A hair more than all the free jobs can hold.
    fn held_for_free(&self) -> f64 {
        let tables = self.fluid.tables;
        let held = |class: usize| rows(tables, class) * most_held(&self.holdings(class), f64::MAX);
        free_classes(tables).map(held).sum::<f64>() * (1.0 + 1e-9)
    }

    /// The least work that must go to paid jobs, as the free ones lose room to a whole number of each set-up.
    fn spill(&self) -> f64 {
        let (needing, served) = (self.work_by_setup(), self.served(&mut free_classes(self.fluid.tables)));
        let left = self.work() - self.held_for_free();
        let pushed_out = |spill: f64| {
            let times = |setup: usize| jobs_for(needing[setup] - spill, served[setup]);
            left + (0..needing.len()).map(|setup| self.setups[setup] * times(setup)).sum::<f64>()
        };
        let (mut low, mut high) = (0.0, max(pushed_out(0.0), 0.0));
        while high - low > 1.0 + high * 1e-6 {
            let middle = (low + high) / 2.0;
            *(if pushed_out(middle) > middle { &mut low } else { &mut high }) = middle;
        }
        low
    }

    /// The least cost of paid jobs that could hold this value.
    fn cover(&self, value: f64) -> f64 {
        let tables = self.fluid.tables;
        if value <= 0.0 {
            return 0.0;
        }
        let mut costs = vec![f64::INFINITY; PARTS + 1];
        costs[0] = 0.0;
        let (mut in_all_rows, mut all_jobs) = (costs.clone(), Vec::new());
        for (class, terms) in tables.classes.iter().enumerate().filter(|(_, terms)| terms.price > 0.0) {
            let holdings = self.holdings(class);
            let mut longest = holdings.iter().map(|holding| holding.longest).fold(0.0, max);
            while longest > terms.billing && most_held(&holdings, longest * 0.75) >= value {
                longest *= 0.75;
            }
            let (stride, mut length) = (terms.billed(longest / RANGES), 0.0);
            let mut jobs: Vec<(usize, f64)> = Vec::new();
            while length < longest {
                let share = min(most_held(&holdings, length + stride) / value * (1.0 + 1e-9), 1.0);
                let parts = (share * PARTS as f64).ceil() as usize;
                if parts > jobs.last().map_or(0, |job| job.0) {
                    jobs.push((parts, terms.cost(length + 1.0)));
                }
                length += stride;
            }
            add_jobs(&mut costs, &jobs, Some(rows(tables, class)).filter(|&rows| rows < min(tables.rows, FEW_JOBS)));
            all_jobs.append(&mut jobs);
        }
        if tables.rows > FEW_ROWS {
            return costs[PARTS];
        }
        add_jobs(&mut in_all_rows, &all_jobs, Some(tables.rows));
        max(costs[PARTS], in_all_rows[PARTS])
    }
}

/// `costs` is the least cost of each number of parts, and each kind of job is its parts and its cost.
fn add_jobs(costs: &mut [f64], jobs: &[(usize, f64)], most: Option<f64>) {
    // A pass downwards adds one job at most; a pass upwards adds any number.
    for _ in 0..most.unwrap_or(1.0) as usize {
        for step in 0..PARTS {
            let wanted = if most.is_some() { PARTS - step } else { step + 1 };
            for &(parts, cost) in jobs {
                costs[wanted] = min(costs[wanted], cost + costs[wanted.saturating_sub(parts)]);
            }
        }
    }
}

impl Holding {
    fn work(&self, length: f64) -> f64 {
        self.slope * (min(length, self.longest) - self.overhead)
    }
}

fn jobs_for(work: f64, each: f64) -> f64 {
    max(work / each - 1e-6, 0.0).ceil()
}

fn most_held(holdings: &[Holding], length: f64) -> f64 {
    let fitting = holdings.iter().filter(|holding| holding.shortest <= length);
    fitting.map(|holding| holding.setups + holding.work(length)).fold(0.0, max)
}

fn free_classes(tables: &Tables) -> impl Iterator<Item = usize> {
    (0..tables.classes.len()).filter(|&class| tables.classes[class].price == 0.0)
}

/// As if the class had its tightest cap to itself.
fn rows(tables: &Tables, class: usize) -> f64 {
    let caps = tables.classes[class].row_caps.iter();
    caps.map(|&cap| f64::from(tables.problem.row_caps[cap].jobs)).fold(tables.rows, min)
}

//! A problem's numbers, laid out for search.

use super::numbers::{FOREVER, Factor, Length, descending, gcd, max, min, ms};
use super::{Cap, Item, Problem, Suite};
use crate::base::measure::Time;

/// A suite's items, longest first. An item's place in that order is its rank.
pub struct Ranked {
    pub order: Vec<usize>,
    /// By item.
    pub ranks: Vec<u32>,
    pub times: Vec<f64>,
    /// The time of the items from each rank on, ending in zero.
    pub tails: Vec<f64>,
    /// Divides every item's time.
    pub quantum: f64,
    pub risky: bool,
    /// No item's risk is a smaller share of its time.
    pub least_risk: f64,
    pub units: f64,
    /// Set only where one group cannot hold all the units.
    pub max_units: Option<f64>,
}

impl Ranked {
    fn new(suite: &Suite) -> Self {
        let order = descending(&mut suite.items.iter().map(|item| ms(item.time)));
        let times: Vec<f64> = order.iter().map(|&item| ms(suite.items[item].time)).collect();
        let (mut tails, mut ranks) = (vec![0.0; times.len() + 1], vec![0; times.len()]);
        for rank in (0..times.len()).rev() {
            ranks[order[rank]] = rank as u32;
            tails[rank] = tails[rank + 1] + times[rank];
        }
        let units = suite.items.iter().map(|item| f64::from(item.units)).sum();
        Self {
            order,
            ranks,
            times,
            tails,
            quantum: suite.items.iter().fold(0, |all, item| gcd(item.time.0, all)).max(1) as f64,
            risky: suite.items.iter().any(|item| item.risk > Time::ZERO),
            least_risk: suite.items.iter().map(|item| ms(item.risk) / max(ms(item.time), 1.0)).fold(FOREVER, min),
            units,
            max_units: suite.max_units.map(f64::from).filter(|&most| most < units),
        }
    }

    pub fn count_longer_than(&self, time: f64) -> usize {
        self.times.partition_point(|&other| other > time)
    }
}

/// How a suite runs on a class.
#[derive(Clone, Copy)]
pub struct Run {
    /// No more than the suite has items.
    pub workers: usize,
    pub scale: Factor,
    /// Turns an expected time into a cautious one.
    pub stretch: Factor,
    pub startup: f64,
    /// The job time that a millisecond of items takes when every worker is busy.
    pub pace: f64,
    /// The class's and the suite's set-ups.
    pub setups: Length,
}

impl Run {
    /// Of a group whose last worker ends after `span`, before scaling.
    #[inline(always)]
    pub fn length(&self, span: f64, risk: f64, items: f64) -> Length {
        let expected = self.startup + self.scale.of(span);
        let risk = if risk > 0.0 { self.scale.of((risk / min(items, self.workers as f64)).ceil()) } else { 0.0 };
        Length { expected, cautious: self.stretch.of(expected) + risk }
    }

    /// The longest span of a group without risk that fits in `room`.
    #[inline(always)]
    pub fn span_within(&self, room: Length) -> f64 {
        self.scale.within(min(room.expected, self.stretch.within(room.cautious)) - self.startup)
    }
}

#[derive(Clone)]
pub struct Terms {
    /// Of a minute.
    pub price: f64,
    pub billing: f64,
    pub setup: f64,
    pub wait: f64,
    pub ceiling: f64,
    /// Whether the caps allow any job.
    pub open: bool,
    pub row_caps: Vec<usize>,
    pub concurrency: Vec<usize>,
}

impl Terms {
    pub fn billed(&self, time: f64) -> f64 {
        (time / self.billing).ceil() * self.billing
    }

    pub fn whole_steps_within(&self, time: f64) -> f64 {
        (time / self.billing).floor() * self.billing
    }

    pub fn cost(&self, time: f64) -> f64 {
        (self.billed(time) * self.price / ms(Time::MINUTE)).ceil()
    }

    pub fn price_of_a_millisecond(&self) -> f64 {
        self.price * (1.0 / ms(Time::MINUTE))
    }
}

pub struct Tables<'a> {
    pub problem: &'a Problem,
    pub suites: Vec<Ranked>,
    pub classes: Vec<Terms>,
    /// The most jobs that a plan may have.
    pub rows: f64,
    runs: Vec<Option<Run>>,
    setups: Vec<Length>,
}

impl<'a> Tables<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let covering =
            |caps: &[Cap], class| (0..caps.len()).filter(|&cap| caps[cap].classes.contains(&class)).collect();
        let classes: Vec<Terms> = (problem.classes.iter().enumerate())
            .map(|(index, class)| Terms {
                price: class.price.0 as f64,
                billing: max(ms(class.billing), 1.0),
                setup: ms(class.setup),
                wait: ms(class.wait),
                ceiling: class.max_job_time.map_or(FOREVER, ms),
                open: problem.row_caps.iter().all(|cap| cap.jobs > 0 || !cap.classes.contains(&index)),
                row_caps: covering(&problem.row_caps, index),
                concurrency: covering(&problem.concurrency, index),
            })
            .collect();
        let overall =
            (0..problem.row_caps.len()).filter(|cap| classes.iter().all(|terms| terms.row_caps.contains(cap)));
        let items = problem.suites.iter().map(|suite| suite.items.len() as f64).sum();
        let rows = overall.map(|cap| f64::from(problem.row_caps[cap].jobs)).fold(items, min);
        let suites = problem.suites.iter().map(Ranked::new).collect();
        let mut tables = Self { problem, suites, classes, rows, runs: Vec::new(), setups: Vec::new() };
        for setup in &problem.setups {
            let length = |&time| Length { expected: ms(time), cautious: ms(time + setup.margin.of(time)) };
            tables.setups.extend(setup.time.iter().map(length));
        }
        for suite in &problem.suites {
            for class in 0..problem.classes.len() {
                tables.runs.push(tables.new_run(suite, class));
            }
        }
        tables
    }

    fn new_run(&self, suite: &Suite, class: usize) -> Option<Run> {
        let terms = &self.classes[class];
        let fit = suite.fits[class]?;
        let (workers, scale) = ((fit.workers as usize).min(suite.items.len()).max(1), Factor::new(fit.scale, 0.0));
        Some(Run {
            workers,
            scale,
            stretch: Factor::new(suite.margin, 1.0),
            startup: ms(fit.startup),
            pace: scale.value() / workers as f64,
            setups: suite.setups.iter().fold(Length::both(terms.setup), |sum, &setup| sum + self.setup(setup, class)),
        })
    }

    /// `None` where the suite may not run, or the class may have no jobs.
    #[inline(always)]
    pub fn run(&self, suite: usize, class: usize) -> Option<&Run> {
        self.run_or_replay(suite, class).filter(|_| self.classes[class].open)
    }

    /// A class that may have no jobs can still replay those of another.
    #[inline(always)]
    pub fn run_or_replay(&self, suite: usize, class: usize) -> Option<&Run> {
        self.runs[suite * self.classes.len() + class].as_ref()
    }

    pub fn runs(&self, suite: usize) -> impl Iterator<Item = (usize, &Run)> {
        (0..self.classes.len()).filter_map(move |class| Some((class, self.run(suite, class)?)))
    }

    #[inline(always)]
    pub fn setup(&self, setup: usize, class: usize) -> Length {
        self.setups[setup * self.classes.len() + class]
    }

    pub fn item(&self, suite: usize, rank: usize) -> Item {
        self.problem.suites[suite].items[self.suites[suite].order[rank]]
    }

    pub fn lane(&self, suite: usize) -> usize {
        self.problem.suites[suite].lane
    }

    /// Whether the suites have the same lane and environment.
    pub fn alike(&self, suite: usize, other: usize) -> bool {
        let (suite, other) = (&self.problem.suites[suite], &self.problem.suites[other]);
        suite.lane == other.lane && suite.environment == other.environment
    }
}

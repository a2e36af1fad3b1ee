//! A problem's numbers and rules, laid out for the search and the bounds.
//!
//! Design: Numbers.

use super::model::job_cost;
use super::order::descending;
use super::problem::{Cap, Class, Item, Problem, Suite};
use super::quantity::{Cost, Extent, Factor, Millis, Rate, gcd, max, min};
use super::rules;
use crate::base::measure::Time;

/// A suite's items, longest first. An item's place in that order is its rank.
pub struct SuiteTable {
    /// By rank: the item.
    pub order: Vec<usize>,
    /// By item: the rank.
    pub ranks: Vec<u32>,
    /// By rank.
    pub times: Vec<Millis>,
    /// The time of the items from each rank on, ending in zero.
    pub tails: Vec<Millis>,
    /// The longest time that divides every item's time.
    pub quantum: Millis,
    /// Whether any item has a risk.
    pub risky: bool,
    /// No item's risk is a smaller share of its time.
    pub least_risk: f64,
    pub units: f64,
    /// Set only where one group cannot hold all the units.
    pub max_units: Option<f64>,
    pub kept_apart: Vec<usize>,
}

impl SuiteTable {
    fn new(problem: &Problem, index: usize) -> Self {
        let suite = &problem.suites[index];
        let order = descending(&mut suite.items.iter().map(|item| Millis::of(item.time).0));
        let times: Vec<Millis> = order.iter().map(|&item| Millis::of(suite.items[item].time)).collect();
        let (mut tails, mut ranks) = (vec![Millis::ZERO; times.len() + 1], vec![0; times.len()]);
        for rank in (0..times.len()).rev() {
            ranks[order[rank]] = rank as u32;
            tails[rank] = tails[rank + 1] + times[rank];
        }
        let units = suite.items.iter().map(|item| f64::from(item.units)).sum();
        let risk_share = |item: &Item| Millis::of(item.risk) / max(Millis::of(item.time), Millis::ONE);
        Self {
            order,
            ranks,
            times,
            tails,
            quantum: Millis::of(Time(suite.items.iter().fold(0, |all, item| gcd(item.time.0, all)).max(1))),
            risky: suite.items.iter().any(|item| item.risk > Time::ZERO),
            least_risk: suite.items.iter().map(risk_share).fold(f64::MAX, min),
            units,
            max_units: rules::most_units(suite).map(f64::from).filter(|&most| most < units),
            kept_apart: rules::kept_apart(problem, index),
        }
    }

    pub fn longest(&self) -> Millis {
        self.times[0]
    }

    pub fn shortest(&self) -> Millis {
        self.times[self.times.len() - 1]
    }

    /// The time of all the items.
    pub fn volume(&self) -> Millis {
        self.tails[0]
    }

    pub fn count_longer_than(&self, time: Millis) -> usize {
        self.times.partition_point(|&other| other > time)
    }
}

/// How a suite runs on a class.
#[derive(Clone, Copy)]
pub struct SuiteOnClass {
    /// No more than the suite has items.
    pub workers: usize,
    /// Turns items' time into time on this class.
    pub scale: Factor,
    /// Turns an expected time into a cautious one.
    pub stretch: Factor,
    pub startup: Millis,
    /// The job time that a millisecond of items takes when every worker is busy.
    pub pace: f64,
    /// The class's and the suite's set-ups.
    pub setups: Extent,
}

impl SuiteOnClass {
    /// `model::group_length` for a group of so many items, whose last worker ends after `span` before scaling.
    #[inline(always)]
    pub fn length(&self, span: Millis, risk: Millis, items: f64) -> Extent {
        let expected = self.startup + self.scale.of(span);
        let busy_workers = min(items, self.workers as f64);
        let risk = if risk > Millis::ZERO { self.scale.of((risk / busy_workers).ceil()) } else { Millis::ZERO };
        Extent { expected, cautious: self.stretch.of(expected) + risk }
    }

    /// The length of a job that holds only one item of this time, leaving out any risk.
    pub fn job_of_one(&self, time: Millis) -> Extent {
        self.setups + self.length(time, Millis::ZERO, 1.0)
    }

    /// The expected time of a job before this suite's first item begins.
    pub fn lead_in(&self) -> Millis {
        self.setups.expected + self.startup
    }

    /// The longest span of a group without risk that fits in `room`.
    #[inline(always)]
    pub fn span_within(&self, room: Extent) -> Millis {
        self.scale.within(min(room.expected, self.stretch.within(room.cautious)) - self.startup)
    }
}

pub struct ClassTable<'a> {
    class: &'a Class,
    /// The price of a billed millisecond.
    pub rate: Rate,
    pub billing: Millis,
    pub setup: Millis,
    pub wait: Millis,
    /// No job's cautious time may pass this.
    pub ceiling: Millis,
    /// Whether the caps allow any job.
    pub open: bool,
    /// The caps that count this class's jobs.
    pub row_caps: Vec<usize>,
    pub concurrency: Vec<usize>,
}

impl<'a> ClassTable<'a> {
    fn new(problem: &'a Problem, index: usize) -> Self {
        let class = &problem.classes[index];
        let counting = |caps: &[Cap]| (0..caps.len()).filter(|&cap| caps[cap].classes.contains(&index)).collect();
        Self {
            class,
            rate: Cost::of(class.price) * (1.0 / Millis::MINUTE),
            billing: max(Millis::of(class.billing), Millis::ONE),
            setup: Millis::of(class.setup),
            wait: Millis::of(class.wait),
            ceiling: rules::longest_job(class).map_or(Millis::FOREVER, Millis::of),
            open: problem.row_caps.iter().all(|cap| cap.jobs > 0 || !cap.classes.contains(&index)),
            row_caps: counting(&problem.row_caps),
            concurrency: counting(&problem.concurrency),
        }
    }

    pub fn is_paid(&self) -> bool {
        self.rate > Rate::ZERO
    }

    /// The model's bill for a job of this length.
    pub fn cost(&self, time: Millis) -> Cost {
        Cost::of(job_cost(self.class, time.ceil().to_time()))
    }

    /// How long a job of this length could be at the same cost.
    pub fn billed(&self, time: Millis) -> Millis {
        time.rounded_up_to(self.billing)
    }

    pub fn whole_steps_within(&self, time: Millis) -> Millis {
        time.rounded_down_to(self.billing)
    }
}

pub struct Tables<'a> {
    pub problem: &'a Problem,
    pub suites: Vec<SuiteTable>,
    pub classes: Vec<ClassTable<'a>>,
    /// The most jobs that a plan may have.
    pub rows: f64,
    /// What the target leaves for the jobs, after the overhead.
    pub deadline: Millis,
    /// The most that a plan may cost.
    pub budget: Cost,
    /// By suite, then class.
    pairs: Vec<Option<SuiteOnClass>>,
    /// By set-up, then class.
    setups: Vec<Extent>,
}

impl<'a> Tables<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let classes: Vec<_> = (0..problem.classes.len()).map(|class| ClassTable::new(problem, class)).collect();
        let overall =
            (0..problem.row_caps.len()).filter(|cap| classes.iter().all(|runner| runner.row_caps.contains(cap)));
        let items = problem.suites.iter().map(|suite| suite.items.len() as f64).sum();
        let mut tables = Self {
            problem,
            suites: (0..problem.suites.len()).map(|suite| SuiteTable::new(problem, suite)).collect(),
            rows: overall.map(|cap| f64::from(problem.row_caps[cap].jobs)).fold(items, min),
            classes,
            deadline: problem.target.map_or(Millis::FOREVER, |time| Millis::of(time) - Millis::of(problem.overhead)),
            budget: problem.max_cost.map_or(Cost::MAX, Cost::of),
            pairs: Vec::new(),
            setups: Vec::new(),
        };
        for setup in &problem.setups {
            let length =
                |&time| Extent { expected: Millis::of(time), cautious: Millis::of(time + setup.margin.of(time)) };
            tables.setups.extend(setup.time.iter().map(length));
        }
        for suite in &problem.suites {
            for class in 0..problem.classes.len() {
                tables.pairs.push(tables.new_pair(suite, class));
            }
        }
        tables
    }

    fn new_pair(&self, suite: &Suite, class: usize) -> Option<SuiteOnClass> {
        let fit = suite.fits[class]?;
        let (workers, scale) = ((fit.workers as usize).min(suite.items.len()).max(1), Factor::new(fit.scale));
        let start = Extent::both(self.classes[class].setup);
        Some(SuiteOnClass {
            workers,
            scale,
            stretch: Factor::new(suite.margin).plus_one(),
            startup: Millis::of(fit.startup),
            pace: scale.value() / workers as f64,
            setups: suite.setups.iter().fold(start, |sum, &setup| sum + self.setup(setup, class)),
        })
    }

    /// `None` where the suite may not run, or the class may have no jobs.
    #[inline(always)]
    pub fn pair(&self, suite: usize, class: usize) -> Option<&SuiteOnClass> {
        self.pair_even_if_closed(suite, class).filter(|_| self.classes[class].open)
    }

    /// A class that may have no jobs can still replay those of another.
    #[inline(always)]
    pub fn pair_even_if_closed(&self, suite: usize, class: usize) -> Option<&SuiteOnClass> {
        self.pairs[suite * self.classes.len() + class].as_ref()
    }

    /// The classes that a suite may use, and how it runs on each.
    pub fn pairs(&self, suite: usize) -> impl Iterator<Item = (usize, &SuiteOnClass)> {
        (0..self.classes.len()).filter_map(move |class| Some((class, self.pair(suite, class)?)))
    }

    /// The cautious time of a job that holds only this item, on each class that the suite may use.
    pub fn lengths_alone(&self, suite: usize, item: usize) -> impl Iterator<Item = (usize, Millis)> {
        let item = self.problem.suites[suite].items[item];
        let (time, risk) = (Millis::of(item.time), Millis::of(item.risk));
        self.pairs(suite).map(move |(class, pair)| (class, (pair.setups + pair.length(time, risk, 1.0)).cautious))
    }

    #[inline(always)]
    pub fn setup(&self, setup: usize, class: usize) -> Extent {
        self.setups[setup * self.classes.len() + class]
    }

    pub fn item(&self, suite: usize, rank: usize) -> Item {
        self.problem.suites[suite].items[self.suites[suite].order[rank]]
    }

    pub fn lane(&self, suite: usize) -> usize {
        self.problem.suites[suite].lane
    }

    /// Whether the suites have the same `rules::sharing_key`.
    pub fn alike(&self, suite: usize, other: usize) -> bool {
        rules::sharing_key(&self.problem.suites[suite]) == rules::sharing_key(&self.problem.suites[other])
    }

    /// Whether the target limits the use of any class with replays.
    pub fn has_replays(&self) -> bool {
        self.problem.target.is_some() && self.problem.classes.iter().any(|class| class.replay.is_some())
    }
}

//! The relaxation: items may be cut anywhere, and each bears its share of a full job on a class that it fits.
//!
//! Caps are priced instead of enforced (Lagrangian relaxation). Any prices give a lower bound on the cost, and good
//! ones also tell the search what an item and a job are worth.
//!
//! Design: The relaxation, Prices for caps.

use crate::solve::limits::TimeLimits;
use crate::solve::order::sort_descending;
use crate::solve::quantity::{Cost, Extent, Millis, PerMilli, Rate, max, min};
use crate::solve::tables::Tables;

/// Bounds give up this share of a sum, which is far more than floating point can have added to it.
pub const ROUNDING_ERROR: f64 = 1e-9;
/// A count of jobs that passes a whole number by less than this may be that number, so it is not rounded up.
pub const COUNT_ERROR: f64 = 1e-6;
/// Suites whose cautious times stretch within this factor of each other all get the least stretch. That gives up at
/// most 2% of a job's room, and lets the bound count billing steps.
const SIMILAR_STRETCH: f64 = 1.02;
/// The caps' prices are adjusted at most so many times. Stopping early only weakens the bound.
const PRICE_ROUNDS: usize = 48;
/// A price's step grows by this while it keeps its direction, so that a distant price is reached in few rounds.
const STEP_GROWTH: f64 = 1.3;
/// A price's step shrinks by this when it turns. Its product with `STEP_GROWTH` is below one, so the price settles.
const STEP_SHRINKAGE: f64 = 0.6;
/// Prices have settled once no step is more than this share of a job's cost.
const SETTLED: f64 = 1e-4;

/// One way to run a suite: full jobs of one length on one class. Amounts are for a millisecond of items.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub class: usize,
    /// The longest item that fits.
    pub reach: Millis,
    money: Rate,
    pub jobs: PerMilli,
    /// The share of the deadline for which it holds a place under a concurrency limit.
    places: PerMilli,
    /// The time of the items that fit this pattern and none after it.
    pub volume: Millis,
}

impl Pattern {
    /// What a millisecond of items costs in this pattern, with the caps' prices by class.
    pub fn rate(&self, prices: &[CapPrice]) -> Rate {
        self.money + self.jobs * prices[self.class].job + self.places * prices[self.class].place
    }
}

/// What the caps add to the cost of a job on one class.
#[derive(Clone, Copy, Default)]
pub struct CapPrice {
    /// For taking a row.
    pub job: Cost,
    /// For holding a place under the concurrency limits until the deadline.
    pub place: Cost,
}

/// What the relaxed plan takes of one class.
#[derive(Clone, Copy, Default)]
struct Usage {
    jobs: f64,
    places: f64,
}

pub struct Relaxation<'a> {
    pub tables: &'a Tables<'a>,
    pub limits: TimeLimits,
    /// By suite, farthest reach first.
    pub patterns: Vec<Vec<Pattern>>,
    /// By class: the prices that proved most.
    pub cap_prices: Vec<CapPrice>,
    /// What all the rows and places that the caps allow would cost at those prices.
    pub caps_worth: Cost,
    /// No plan within the limits costs less. Infinite where none exists.
    pub cost: Cost,
    /// How many sets of prices were tried.
    pub rounds: usize,
}

impl<'a> Relaxation<'a> {
    /// Without `priced`, every class is free, and the cost only says whether the caps can be met.
    pub fn new(tables: &'a Tables<'a>, limits: TimeLimits, priced: bool) -> Self {
        let stretch =
            |suite: usize| 1.0 + tables.problem.suites[suite].margin.as_f64() + tables.suites[suite].least_risk;
        let suites = 0..tables.suites.len();
        let (least, most) = suites.clone().map(stretch).fold((f64::MAX, 0.0), |(a, b), c| (min(a, c), max(b, c)));
        let similar = most <= least * SIMILAR_STRETCH;
        let patterns = suites
            .map(|suite| {
                patterns(tables, &limits, suite, if similar { least } else { stretch(suite) }, similar, priced)
            })
            .collect();
        let mut relaxed = Self {
            tables,
            limits,
            patterns,
            cap_prices: Vec::new(),
            caps_worth: Cost::ZERO,
            cost: Cost::INFINITY,
            rounds: 0,
        };
        let mut suites = relaxed.patterns.iter().zip(&tables.suites);
        if suites.all(|(patterns, items)| patterns.first().is_some_and(|pattern| pattern.reach >= items.longest())) {
            relaxed.price_caps(priced);
        }
        relaxed
    }

    /// Raises the price of each cap that is overused and lowers the others, by steps that shrink when they turn.
    fn price_caps(&mut self, priced: bool) {
        let (tables, problem) = (self.tables, self.tables.problem);
        let caps: Vec<_> = problem.row_caps.iter().chain(&problem.concurrency).collect();
        let is_row_cap = |cap: usize| cap < problem.row_caps.len();
        // The model lets one job run even under a concurrency limit of zero.
        let size = |cap: usize| f64::from(caps[cap].jobs.max(u32::from(!is_row_cap(cap))));
        let dearest_plan = if priced { self.dearest_job() * tables.rows } else { Cost::ZERO };
        let paid = self.patterns.iter().flatten().filter(|pattern| pattern.money > Rate::ZERO);
        let cheapest_paid_job = paid.map(|pattern| pattern.money / pattern.jobs).reduce(min).unwrap_or(Cost(1.0));
        let (mut by_cap, mut steps) = (vec![Cost::ZERO; caps.len()], vec![Cost::ZERO; caps.len()]);
        for round in 0..PRICE_ROUNDS {
            let mut prices = vec![CapPrice::default(); tables.classes.len()];
            for (index, cap) in caps.iter().enumerate() {
                for &class in &cap.classes {
                    let price = &mut prices[class];
                    *(if is_row_cap(index) { &mut price.job } else { &mut price.place }) += by_cap[index];
                }
            }
            let caps_worth: Cost = (0..caps.len()).map(|cap| by_cap[cap] * size(cap)).sum();
            let (gross, used) = self.route(&prices);
            self.rounds += 1;
            let cost = gross * (1.0 - ROUNDING_ERROR) - caps_worth;
            if round == 0 || cost > self.cost {
                (self.cost, self.cap_prices, self.caps_worth) = (cost, prices, caps_worth);
            }
            // A bound above what any plan could cost proves that there is no plan.
            if cost > dearest_plan {
                self.cost = Cost::INFINITY;
                return;
            }
            let job_cost = max(gross / max(used.iter().map(|used| used.jobs).sum::<f64>(), 1.0), cheapest_paid_job);
            for (index, cap) in caps.iter().enumerate() {
                let usage = |&class: &usize| if is_row_cap(index) { used[class].jobs } else { used[class].places };
                let over = cap.classes.iter().map(usage).sum::<f64>() > size(index);
                steps[index] = match steps[index] {
                    _ if !over && by_cap[index] == Cost::ZERO => Cost::ZERO,
                    step if step == Cost::ZERO => job_cost / (round + 2) as f64,
                    step if over == (step > Cost::ZERO) => step * STEP_GROWTH,
                    step => step * -STEP_SHRINKAGE,
                };
                by_cap[index] = max(by_cap[index] + steps[index], Cost::ZERO);
            }
            if steps.iter().all(|step| Cost(step.0.abs()) <= job_cost * SETTLED) {
                return;
            }
        }
    }

    /// Sends each item to its best pattern. Gives the cost with the caps' prices, and what is used of each class.
    fn route(&self, prices: &[CapPrice]) -> (Cost, Vec<Usage>) {
        let (mut total, mut used) = (Cost::ZERO, vec![Usage::default(); prices.len()]);
        for patterns in &self.patterns {
            let (mut rate, mut best) = (Rate(f64::INFINITY), &patterns[0]);
            for pattern in patterns {
                if pattern.rate(prices) < rate {
                    (rate, best) = (pattern.rate(prices), pattern);
                }
                total += rate * pattern.volume;
                used[best.class].jobs += best.jobs * pattern.volume;
                used[best.class].places += best.places * pattern.volume;
            }
        }
        (total, used)
    }

    /// The value of all the items at these prices: each one's time at its `rate`.
    pub fn total_value(&self, prices: &[CapPrice]) -> Cost {
        self.route(prices).0
    }

    /// The least cost of a millisecond of an item of this length.
    pub fn rate(&self, suite: usize, time: Millis, prices: &[CapPrice]) -> Rate {
        let fitting = self.patterns[suite].iter().take_while(|pattern| pattern.reach >= time);
        fitting.map(|pattern| pattern.rate(prices)).fold(Rate::MAX, min)
    }

    /// No job within the limits costs more, as the relaxation counts costs.
    pub fn dearest_job(&self) -> Cost {
        let classes = self.tables.classes.iter();
        classes
            .map(|runner| runner.billed(min(self.limits.deadline, runner.ceiling)) * runner.rate)
            .fold(Cost::ZERO, max)
    }

    /// About how many jobs a good plan has. This is a guess, and no bound.
    pub fn likely_jobs(&self) -> f64 {
        if self.cost.is_infinite() {
            return 0.0;
        }
        self.route(&self.cap_prices).1.iter().map(|used| used.jobs).sum::<f64>() + 1.0
    }
}

/// On each class, work is cheapest in the longest job or, if billing steps count, in the longest that wastes no step.
fn patterns(
    tables: &Tables,
    limits: &TimeLimits,
    suite: usize,
    stretch: f64,
    in_steps: bool,
    priced: bool,
) -> Vec<Pattern> {
    let items = &tables.suites[suite];
    let (mut found, mut reaches) = (Vec::new(), Vec::new());
    for (class, pair) in tables.pairs(suite) {
        let (runner, lead_in) = (&tables.classes[class], pair.lead_in());
        let free = limits.longest_job(tables, tables.lane(suite), class) - pair.setups.cautious;
        let reach = pair.span_within(Extent::both(free));
        let room = (free - pair.startup * pair.stretch.value()) / stretch;
        let whole_steps = runner.whole_steps_within(lead_in + room) - lead_in;
        for room in [room, if in_steps && whole_steps < room { whole_steps } else { Millis::ZERO }] {
            if room > Millis::ZERO && reach > Millis::ZERO {
                let paid = if in_steps { runner.billed(lead_in + room) } else { lead_in + room };
                let jobs = pair.pace / room;
                let money = if priced { jobs * paid * runner.rate } else { Rate::ZERO };
                let places = jobs * (runner.wait + lead_in + room) / limits.deadline;
                reaches.push((reach.0, found.len()));
                found.push(Pattern { class, reach, money, jobs, places, volume: Millis::ZERO });
            }
        }
    }
    sort_descending(&mut reaches);
    let within = |place: usize| {
        reaches.get(place).map_or(Millis::ZERO, |&(_, index)| items.tails[items.count_longer_than(found[index].reach)])
    };
    (0..reaches.len())
        .map(|place| Pattern { volume: within(place) - within(place + 1), ..found[reaches[place].1] })
        .collect()
}

//! The fluid relaxation: items may be cut anywhere, and each bears its share of a full job on a class that it fits.
//!
//! Caps are priced instead of enforced (Lagrangian relaxation). Any such rents give a lower bound on the cost, and
//! good ones also tell the search what an item and a job are worth.

use super::frame::Frame;
use super::numbers::{FOREVER, Length, max, min, sort_descending};
use super::tables::Tables;

const RENT_ROUNDS: usize = 48;

/// One way to run a suite: full jobs of one length on one class. Amounts are for a millisecond of items.
#[derive(Clone, Copy)]
pub struct Offer {
    pub class: usize,
    /// The longest item that fits.
    pub reach: f64,
    money: f64,
    jobs: f64,
    /// The share of the deadline for which it holds a place under a concurrency limit.
    places: f64,
    /// The time of the items that fit this offer and none after it.
    volume: f64,
}

/// What the caps add to the cost of a job on one class.
#[derive(Clone, Copy, Default)]
pub struct Rent {
    pub job: f64,
    /// For holding a place until the deadline.
    pub place: f64,
}

impl Offer {
    pub fn rate(&self, rents: &[Rent]) -> f64 {
        self.money + self.jobs * rents[self.class].job + self.places * rents[self.class].place
    }
}

pub struct Relaxation<'a> {
    pub tables: &'a Tables<'a>,
    pub frame: Frame,
    /// By suite, farthest reach first.
    pub offers: Vec<Vec<Offer>>,
    pub rents: Vec<Rent>,
    /// The rent of all that the caps allow.
    pub rebate: f64,
    /// No plan in the frame costs less. Infinite where none exists.
    pub cost: f64,
    pub work: u64,
}

impl<'a> Relaxation<'a> {
    /// Without `priced`, every class is free.
    pub fn new(tables: &'a Tables<'a>, frame: Frame, priced: bool) -> Self {
        let caution =
            |suite: usize| 1.0 + tables.problem.suites[suite].margin.as_f64() + tables.suites[suite].least_risk;
        let suites = 0..tables.suites.len();
        let (least, most) = suites.clone().map(caution).fold((FOREVER, 0.0), |(a, b), c| (min(a, c), max(b, c)));
        // Billing steps can be counted only if every suite's time is taken to stretch alike.
        let alike = most <= least * 1.02;
        let offers = suites
            .map(|suite| offers(tables, &frame, suite, if alike { least } else { caution(suite) }, alike, priced));
        let offers: Vec<_> = offers.collect();
        let mut relaxation =
            Self { tables, frame, offers, rents: Vec::new(), rebate: 0.0, cost: f64::INFINITY, work: 0 };
        let reached = |(offers, suite): (&Vec<Offer>, usize)| {
            offers.first().is_some_and(|offer| offer.reach >= tables.suites[suite].times[0])
        };
        if relaxation.offers.iter().zip(0..).all(reached) {
            relaxation.find_rents(priced);
        }
        relaxation
    }

    /// Raises the rent of each cap that is overused and lowers the others, by steps that shrink when they turn.
    fn find_rents(&mut self, priced: bool) {
        let (tables, problem) = (self.tables, self.tables.problem);
        let caps: Vec<_> = problem.row_caps.iter().chain(&problem.concurrency).collect();
        let is_row_cap = |cap: usize| cap < problem.row_caps.len();
        let size = |cap: usize| f64::from(caps[cap].jobs.max(u32::from(!is_row_cap(cap))));
        let dearest_plan = if priced { self.dearest_job() * tables.rows } else { 0.0 };
        let paid_jobs =
            self.offers.iter().flatten().filter(|offer| offer.money > 0.0).map(|offer| offer.money / offer.jobs);
        let cheapest_paid_job = paid_jobs.reduce(min).unwrap_or(1.0);
        let (mut duals, mut steps) = (vec![0.0; caps.len()], vec![0.0; caps.len()]);
        for round in 0..RENT_ROUNDS {
            let mut rents = vec![Rent::default(); tables.classes.len()];
            for (index, cap) in caps.iter().enumerate() {
                for &class in &cap.classes {
                    *(if is_row_cap(index) { &mut rents[class].job } else { &mut rents[class].place }) += duals[index];
                }
            }
            let rebate: f64 = (0..caps.len()).map(|cap| duals[cap] * size(cap)).sum();
            let (gross, used) = self.route(&rents);
            self.work += self.offers.iter().map(|offers| offers.len() as u64).sum::<u64>() + 40;
            let cost = gross * (1.0 - 1e-9) - rebate;
            if round == 0 || cost > self.cost {
                (self.cost, self.rents, self.rebate) = (cost, rents, rebate);
            }
            if cost > dearest_plan {
                self.cost = f64::INFINITY;
                return;
            }
            let job_cost = max(gross / max(used.iter().map(|used| used.job).sum(), 1.0), cheapest_paid_job);
            for (index, cap) in caps.iter().enumerate() {
                let usage = |&class: &usize| if is_row_cap(index) { used[class].job } else { used[class].place };
                let over = cap.classes.iter().map(usage).sum::<f64>() > size(index);
                steps[index] = match steps[index] {
                    _ if !over && duals[index] == 0.0 => 0.0,
                    0.0 => job_cost / (round + 2) as f64,
                    step if over == (step > 0.0) => step * 1.3,
                    step => step * -0.6,
                };
                duals[index] = max(duals[index] + steps[index], 0.0);
            }
            if steps.iter().all(|step| step.abs() <= job_cost * 1e-4) {
                return;
            }
        }
    }

    /// Sends each item to its best offer. Gives the cost with rents, and the jobs and places used of each class.
    pub fn route(&self, rents: &[Rent]) -> (f64, Vec<Rent>) {
        let (mut total, mut used) = (0.0, vec![Rent::default(); rents.len()]);
        for offers in &self.offers {
            let (mut rate, mut best) = (f64::INFINITY, &offers[0]);
            for offer in offers {
                if offer.rate(rents) < rate {
                    (rate, best) = (offer.rate(rents), offer);
                }
                total += rate * offer.volume;
                used[best.class].job += best.jobs * offer.volume;
                used[best.class].place += best.places * offer.volume;
            }
        }
        (total, used)
    }

    /// The cost of a millisecond of an item of this length.
    pub fn rate(&self, suite: usize, time: f64, rents: &[Rent]) -> f64 {
        let fitting = self.offers[suite].iter().take_while(|offer| offer.reach >= time);
        fitting.map(|offer| offer.rate(rents)).fold(f64::MAX, min)
    }

    pub fn dearest_job(&self) -> f64 {
        self.tables.classes.iter().map(|terms| terms.cost(min(self.frame.deadline, terms.ceiling))).fold(0.0, max)
    }

    pub fn likely_jobs(&self) -> f64 {
        if self.cost.is_infinite() {
            0.0
        } else {
            self.route(&self.rents).1.iter().map(|used| used.job).sum::<f64>() + 1.0
        }
    }

    /// A plan has at least this many jobs: by volume, by units, and by the items of which a worker takes few.
    pub fn fewest_jobs(&self) -> f64 {
        let tables = self.tables;
        let mut kinds: Vec<(usize, [f64; 5])> = Vec::new();
        for (suite, (offers, ranked)) in self.offers.iter().zip(&tables.suites).enumerate() {
            let kind = kinds.iter().position(|kind| tables.alike(kind.0, suite)).unwrap_or_else(|| {
                kinds.push((suite, [0.0; 5]));
                kinds.len() - 1
            });
            let (counts, mut jobs) = (&mut kinds[kind].1, f64::MAX);
            for offer in offers {
                jobs = min(jobs, offer.jobs);
                counts[0] += jobs * offer.volume;
            }
            counts[4] = max(counts[4], ranked.max_units.map_or(1.0, |most| ranked.units / most));
            let workers = tables.runs(suite).map(|(_, run)| run.workers).max().unwrap_or(1);
            let reach = offers.first().map_or(FOREVER, |offer| offer.reach + 1.0);
            for (count, parts) in counts[1..4].iter_mut().zip(1..) {
                let longer = |part: usize| ranked.count_longer_than(reach * part as f64 / (parts + 1) as f64);
                *count += (1..=parts).map(longer).sum::<usize>() as f64 / (parts * workers) as f64;
            }
        }
        kinds.iter().map(|kind| (kind.1.into_iter().fold(0.0, max) - 1e-6).ceil()).sum()
    }
}

fn offers(tables: &Tables, frame: &Frame, suite: usize, caution: f64, in_steps: bool, priced: bool) -> Vec<Offer> {
    let ranked = &tables.suites[suite];
    let (mut found, mut reaches) = (Vec::new(), Vec::new());
    for (class, run) in tables.runs(suite) {
        let (terms, free) =
            (&tables.classes[class], frame.limit(tables, tables.lane(suite), class) - run.setups.cautious);
        let reach = run.span_within(Length::both(free));
        let overhead = run.setups.expected + run.startup;
        let room = (free - run.startup * run.stretch.value()) / caution;
        let whole_steps = terms.whole_steps_within(overhead + room) - overhead;
        for room in [room, if in_steps && whole_steps < room { whole_steps } else { 0.0 }] {
            if room > 0.0 && reach > 0.0 {
                let paid = if in_steps { terms.billed(overhead + room) } else { overhead + room };
                let jobs = run.pace / room;
                let money = if priced { jobs * paid * terms.price_of_a_millisecond() } else { 0.0 };
                let places = jobs * (terms.wait + overhead + room) / frame.deadline;
                reaches.push((reach, found.len()));
                found.push(Offer { class, reach, money, jobs, places, volume: 0.0 });
            }
        }
    }
    sort_descending(&mut reaches);
    let within = |index: usize| reaches.get(index).map_or(0.0, |reach| ranked.tails[ranked.count_longer_than(reach.0)]);
    (0..reaches.len())
        .map(|index| Offer { volume: within(index) - within(index + 1), ..found[reaches[index].1] })
        .collect()
}

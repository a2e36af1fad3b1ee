//! Lower bounds: the fluid relaxation, tightened by what cannot be cut.

use super::cover::with_whole_steps;
use super::frame::{Frame, Lanes};
use super::numbers::{FOREVER, Length, gcd, highest, max, min};
use super::relax::{Relaxation, Rent};
use super::tables::{Run, Tables};
use crate::base::measure::Time;

/// So many items are placed whole, in every way.
const WHOLE_ITEMS: usize = 7;
const LANE_RANGES: u32 = 12;

/// No plan within the deadline costs less. Infinite where there is none.
pub fn least_cost(tables: &Tables, lanes: &Lanes, deadline: f64) -> f64 {
    let within = |frame: Frame| tightened(&Relaxation::new(tables, frame, true));
    // However long the first lane that others wait for takes, that falls in one of a few ranges.
    let by_range = lanes.first_awaited().filter(|_| deadline < FOREVER).map(|lane| {
        (0..LANE_RANGES)
            .map(|range| within(lanes.loosest_with(deadline, lane, range, LANE_RANGES)))
            .fold(f64::INFINITY, min)
    });
    max(tightest(&Relaxation::new(tables, lanes.loosest(deadline), true)), by_range.unwrap_or(0.0))
}

/// No plan within the caps and the budget ends sooner. One that ends at `reached` is known.
pub fn least_wall(tables: &Tables, lanes: &Lanes, budget: f64, reached: f64, thorough: bool) -> f64 {
    let priced = budget < f64::MAX;
    let cost = if thorough && priced { tightest } else { tightened };
    let (mut low, mut high) = (min(lanes.wall(&lanes.shortest), reached), reached);
    let mut trial = low;
    while high - low > low * 2e-4 {
        let fluid = Relaxation::new(tables, lanes.loosest(trial), priced);
        if fluid.cost <= budget && cost(&fluid) <= budget {
            high = trial;
        } else {
            low = trial + 1.0;
        }
        trial = max((low * high).sqrt().floor(), low);
    }
    low
}

/// Slower than `tightened`, so not for every frame that is tried.
fn tightest(fluid: &Relaxation) -> f64 {
    let cost = tightened(fluid);
    if cost.is_infinite() { cost } else { max(cost, with_whole_steps(fluid)) }
}

fn tightened(fluid: &Relaxation) -> f64 {
    let tables = fluid.tables;
    let jobs = fluid.fewest_jobs();
    if fluid.cost.is_infinite() || jobs > tables.rows {
        return f64::INFINITY;
    }
    let no_rents = vec![Rent::default(); tables.classes.len()];
    let bounds = [
        with_whole_jobs(fluid, jobs, &|_| true),
        with_whole_jobs(fluid, fewest_paid_jobs(fluid), &|class| tables.classes[class].price > 0.0),
        with_every_setup(fluid, jobs),
        with_whole_items(fluid, &fluid.rents, 1.0) - fluid.rebate,
        with_whole_items(fluid, &no_rents, 0.0),
    ];
    let step = cost_step(tables);
    (bounds.into_iter().fold(fluid.cost, max) * (1.0 - 1e-9) / step).ceil().abs() * step
}

/// Every plan's cost is a multiple of this.
fn cost_step(tables: &Tables) -> f64 {
    let steps = tables.problem.classes.iter().map(|class| match class.price.0.checked_mul(class.billing.0.max(1)) {
        Some(product) if product % Time::MINUTE.0 == 0 => product / Time::MINUTE.0,
        _ => 1,
    });
    steps.fold(0, gcd).max(1) as f64
}

fn fewest_paid_jobs(fluid: &Relaxation) -> f64 {
    (fluid.cost / max(fluid.dearest_job(), 1.0) - 1e-6).ceil()
}

/// Each of a whole number of jobs on the counted classes pays for its start, even one that is not full.
fn with_whole_jobs(fluid: &Relaxation, jobs: f64, counted: &dyn Fn(usize) -> bool) -> f64 {
    let tables = fluid.tables;
    let mut starts = vec![f64::MAX; tables.classes.len()];
    for (class, run) in (0..tables.suites.len()).flat_map(|suite| tables.runs(suite)).filter(|run| counted(run.0)) {
        starts[class] =
            min(starts[class], (run.setups.expected + run.startup) * tables.classes[class].price_of_a_millisecond());
    }
    // With the starts paid apart, a row saves less, so lower rents may prove more.
    let with_rents_at = |share: f64| {
        let start = starts.iter().zip(&fluid.rents).map(|(start, rent)| start + share * rent.job).fold(f64::MAX, min);
        let rent = |(class, rent): (usize, &Rent)| Rent {
            job: share * rent.job - if counted(class) { start } else { 0.0 },
            place: share * rent.place,
        };
        let rents: Vec<Rent> = fluid.rents.iter().enumerate().map(rent).collect();
        fluid.route(&rents).0 + start * jobs - share * fluid.rebate
    };
    let shares = if jobs <= 0.0 {
        0
    } else if fluid.rebate > 0.0 {
        10
    } else {
        1
    };
    (0..shares).map(|step| with_rents_at(1.0 - 0.03 * f64::from(step))).fold(0.0, max)
}

/// Each set-up and start-up is paid at least once, however little work needs it.
fn with_every_setup(fluid: &Relaxation, jobs: f64) -> f64 {
    let tables = fluid.tables;
    let price = |class: usize| tables.classes[class].price_of_a_millisecond();
    let mut setups = vec![0.0; tables.problem.setups.len()];
    let (mut work, mut start) = (0.0, f64::MAX);
    for (suite, ranked) in tables.suites.iter().enumerate() {
        let least = |time: &dyn Fn(usize, &Run) -> f64| {
            tables.runs(suite).map(|(class, run)| time(class, run) * price(class)).fold(f64::MAX, min)
        };
        let whole = least(&|_, run| run.pace) * ranked.tails[0] + least(&|_, run| run.startup);
        work += max(whole, least(&|_, run| run.startup + run.scale.value() * ranked.times[0]));
        start = min(start, least(&|class, _| tables.classes[class].setup));
        for &setup in &tables.problem.suites[suite].setups {
            setups[setup] = max(setups[setup], least(&|class, _| tables.setup(setup, class).expected));
        }
    }
    work + setups.iter().sum::<f64>() + start * jobs
}

/// Places the items that are dearest alone in whole jobs. The rest stays fluid, at `share` of its rates, and may
/// fill whatever those jobs leave free.
fn with_whole_items(fluid: &Relaxation, rents: &[Rent], share: f64) -> f64 {
    let tables = fluid.tables;
    let whole = dearest_items(fluid, rents);
    let value = |&(suite, rank): &(usize, usize)| {
        let time = tables.suites[suite].times[rank];
        time * fluid.rate(suite, time, rents)
    };
    let mut filling = vec![0.0; tables.classes.len()];
    for (suite, offers) in fluid.offers.iter().enumerate() {
        let placed = whole.iter().filter(|item| item.0 == suite).count();
        let Some(&longest) = tables.suites[suite].times.get(placed) else { continue };
        for (offer, run) in offers.iter().filter_map(|offer| Some((offer, tables.run(suite, offer.class)?))) {
            let rate = share * fluid.rate(suite, min(longest, offer.reach), rents) / run.pace;
            filling[offer.class] = max(filling[offer.class], rate);
        }
    }
    let mut alone = vec![0.0; 1 << whole.len()];
    let mut best = alone.clone();
    for set in 1..best.len() {
        let items: Vec<_> =
            whole.iter().zip(0..).filter(|(_, bit)| set >> bit & 1 == 1).map(|(&item, _)| item).collect();
        let costs = (0..filling.len()).filter_map(|class| net_cost(fluid, &items, class, rents[class], filling[class]));
        alone[set] = max(costs.fold(f64::INFINITY, min), items.iter().map(value).sum());
        best[set] = f64::INFINITY;
        let mut job = set;
        while job > 0 {
            best[set] = min(best[set], alone[job] + best[set & !job]);
            job = (job - 1) & set;
        }
    }
    best[best.len() - 1] + share * (fluid.route(rents).0 - whole.iter().map(value).sum::<f64>())
}

/// Suites and ranks, in order. Within a suite they are its longest.
fn dearest_items(fluid: &Relaxation, rents: &[Rent]) -> Vec<(usize, usize)> {
    let tables = fluid.tables;
    let cost_alone = |suite: usize, rank: usize| {
        let Some(time) = tables.suites[suite].times.get(rank) else { return -1.0 };
        let cost =
            |class: usize| Some(net_cost(fluid, &[(suite, rank)], class, Rent::default(), 0.0)? + rents[class].job);
        (0..rents.len()).filter_map(cost).fold(f64::MAX, min) + time
    };
    let mut next: Vec<(usize, f64)> = (0..tables.suites.len()).map(|suite| (0, cost_alone(suite, 0))).collect();
    for _ in 0..WHOLE_ITEMS {
        let suite = highest(next.len(), |suite| next[suite].1);
        if next[suite].1 >= 0.0 {
            next[suite] = (next[suite].0 + 1, cost_alone(suite, next[suite].0 + 1));
        }
    }
    next.iter().enumerate().flat_map(|(suite, next)| (0..next.0).map(move |rank| (suite, rank))).collect()
}

/// The least that a job with these items costs, less `filling` for each millisecond that is left for other work.
fn net_cost(fluid: &Relaxation, items: &[(usize, usize)], class: usize, rent: Rent, filling: f64) -> Option<f64> {
    let (tables, terms) = (fluid.tables, &fluid.tables.classes[class]);
    let (mut length, mut idle, mut before) = (Length::both(terms.setup), 0.0, 0);
    for group in items.chunk_by(|a, b| a.0 == b.0) {
        let suite = group[0].0;
        let (run, needs) = (tables.run(suite, class)?, &tables.problem.suites[suite]);
        let earlier = || items[..before].iter().map(|item| item.0);
        if earlier().any(|other| !tables.alike(suite, other) || needs.apart_from.contains(&other)) {
            return None;
        }
        for setup in &needs.setups {
            if !earlier().any(|other| tables.problem.suites[other].setups.contains(setup)) {
                length = length + tables.setup(*setup, class);
            }
        }
        let time = |index: usize| group.get(index).map_or(0.0, |item| tables.suites[suite].times[item.1]);
        let level = (0..group.len()).map(time).sum::<f64>() / run.workers as f64;
        let span = max(max(time(0), level), time(run.workers - 1) + time(run.workers));
        length = length + run.length(span, 0.0, 1.0);
        idle += run.scale.of(span) - run.scale.value() * level;
        before += group.len();
    }
    let free = fluid.frame.limit(tables, tables.lane(items[0].0), class) - length.cautious;
    let longest = length.expected + free;
    let ends =
        [min(terms.billed(length.expected), longest), max(terms.whole_steps_within(longest), length.expected), longest];
    let net = |end: f64| {
        terms.billed(end) * terms.price_of_a_millisecond() * (1.0 + 1e-12) - filling * (end - length.expected + idle)
    };
    let place = rent.place * (terms.wait + length.expected) / fluid.frame.deadline;
    (free >= 0.0).then(|| ends.into_iter().map(net).fold(f64::MAX, min) + rent.job + place)
}

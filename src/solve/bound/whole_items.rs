//! A bound from items that cannot be cut: the dearest few are placed in whole jobs, in every way.
//!
//! Design: Whole items.

use super::relaxation::{CapPrice, Relaxation};
use crate::solve::order::highest;
use crate::solve::quantity::{Cost, Extent, Millis, Rate, max, min};

/// So many items are placed whole. Each one more triples the ways to divide them.
const WHOLE_ITEMS: usize = 7;
/// Lifts a bill just past its rounding error, so that subtracting an equal value of filling leaves nothing negative.
const BILL_ERROR: f64 = 1e-12;

#[derive(Clone, Copy)]
struct RankedItem {
    suite: usize,
    rank: usize,
}

/// The other items stay relaxed, and may fill whatever the whole items' jobs leave free.
pub fn among_the_rest(relaxed: &Relaxation) -> Cost {
    least_cost(relaxed, &relaxed.cap_prices, 1.0) - relaxed.caps_worth
}

/// The other items and the caps are left out.
pub fn by_themselves(relaxed: &Relaxation) -> Cost {
    least_cost(relaxed, &vec![CapPrice::default(); relaxed.tables.classes.len()], 0.0)
}

/// The other items count at `rest_weight` times their value.
fn least_cost(relaxed: &Relaxation, prices: &[CapPrice], rest_weight: f64) -> Cost {
    let tables = relaxed.tables;
    let whole = dearest_items(relaxed, prices);
    let value = |item: &RankedItem| {
        let time = tables.suites[item.suite].times[item.rank];
        time * relaxed.rate(item.suite, time, prices)
    };
    // By class: the most that the other items are worth for a millisecond of a job.
    let mut filling = vec![Rate::ZERO; tables.classes.len()];
    for (suite, patterns) in relaxed.patterns.iter().enumerate() {
        let placed = whole.iter().filter(|item| item.suite == suite).count();
        let Some(&longest) = tables.suites[suite].times.get(placed) else { continue };
        for pattern in patterns {
            let Some(pair) = tables.pair(suite, pattern.class) else { continue };
            let rate = rest_weight * relaxed.rate(suite, min(longest, pattern.reach), prices) / pair.pace;
            filling[pattern.class] = max(filling[pattern.class], rate);
        }
    }
    // A set of whole items is a bit mask.
    let mut in_one_job = vec![Cost::ZERO; 1 << whole.len()];
    let mut in_any_jobs = in_one_job.clone();
    let all = in_one_job.len() - 1;
    for set in 1..=all {
        let items: Vec<_> =
            whole.iter().zip(0..).filter(|(_, bit)| set >> bit & 1 == 1).map(|(&item, _)| item).collect();
        let costs =
            (0..filling.len()).filter_map(|class| net_cost(relaxed, &items, class, prices[class], filling[class]));
        in_one_job[set] = max(costs.fold(Cost::INFINITY, min), items.iter().map(value).sum());
        in_any_jobs[set] = Cost::INFINITY;
        let mut job = set;
        while job > 0 {
            in_any_jobs[set] = min(in_any_jobs[set], in_one_job[job] + in_any_jobs[set & !job]);
            job = (job - 1) & set;
        }
    }
    in_any_jobs[all] + rest_weight * (relaxed.total_value(prices) - whole.iter().map(value).sum::<Cost>())
}

/// The items that cost most alone in a job, in order of suite and rank. Within a suite they are its longest.
fn dearest_items(relaxed: &Relaxation, prices: &[CapPrice]) -> Vec<RankedItem> {
    let tables = relaxed.tables;
    let dearness = |suite: usize, rank: usize| {
        let time = tables.suites[suite].times.get(rank)?;
        let alone = |class| net_cost(relaxed, &[RankedItem { suite, rank }], class, CapPrice::default(), Rate::ZERO);
        let cost = (0..prices.len()).filter_map(|class| Some(alone(class)? + prices[class].job)).fold(Cost::MAX, min);
        // The time only breaks ties, such as those on a free class.
        Some(cost.0 + time.0)
    };
    let mut taken = vec![0; tables.suites.len()];
    let mut next: Vec<Option<f64>> = (0..taken.len()).map(|suite| dearness(suite, 0)).collect();
    for _ in 0..WHOLE_ITEMS {
        let suite = highest(next.len(), |suite| next[suite].unwrap_or(f64::MIN));
        if next[suite].is_some() {
            taken[suite] += 1;
            next[suite] = dearness(suite, taken[suite]);
        }
    }
    let of_suite = |(suite, &count): (usize, &usize)| (0..count).map(move |rank| RankedItem { suite, rank });
    taken.iter().enumerate().flat_map(of_suite).collect()
}

/// The least that a job with these items costs, less `filling` for each millisecond that is left for other work.
/// `None` where no job on this class can hold them.
fn net_cost(relaxed: &Relaxation, items: &[RankedItem], class: usize, price: CapPrice, filling: Rate) -> Option<Cost> {
    let (tables, runner) = (relaxed.tables, &relaxed.tables.classes[class]);
    let (mut length, mut idle, mut before) = (Extent::both(runner.setup), Millis::ZERO, 0);
    for group in items.chunk_by(|a, b| a.suite == b.suite) {
        let suite = group[0].suite;
        let (pair, table) = (tables.pair(suite, class)?, &tables.suites[suite]);
        let earlier = || items[..before].iter().map(|item| item.suite);
        if earlier().any(|other| !tables.alike(suite, other) || table.kept_apart.contains(&other)) {
            return None;
        }
        for setup in &tables.problem.suites[suite].setups {
            if !earlier().any(|other| tables.problem.suites[other].setups.contains(setup)) {
                length = length + tables.setup(*setup, class);
            }
        }
        let time = |index: usize| group.get(index).map_or(Millis::ZERO, |item| table.times[item.rank]);
        let level = (0..group.len()).map(time).sum::<Millis>() / pair.workers as f64;
        // With more items than workers, two of the longest share a worker.
        let span = max(max(time(0), level), time(pair.workers - 1) + time(pair.workers));
        length = length + pair.length(span, Millis::ZERO, 1.0);
        idle += pair.scale.of(span) - pair.scale.value() * level;
        before += group.len();
    }
    let free = relaxed.limits.longest_job(tables, tables.lane(items[0].suite), class) - length.cautious;
    let longest = length.expected + free;
    // The net cost falls within a billing step and is linear across steps, so it is least at one of these ends.
    let first_step = min(runner.billed(length.expected), longest);
    let last_whole_step = max(runner.whole_steps_within(longest), length.expected);
    let net =
        |end: Millis| runner.billed(end) * runner.rate * (1.0 + BILL_ERROR) - filling * (end - length.expected + idle);
    let least = [first_step, last_whole_step, longest].into_iter().map(net).fold(Cost::MAX, min);
    let place = price.place * ((runner.wait + length.expected) / relaxed.limits.deadline);
    (free >= Millis::ZERO).then_some(least + price.job + place)
}

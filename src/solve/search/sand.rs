//! Treats each suite's small items as sand: one volume that may be split anywhere.
//!
//! Poured longest first, an item fails to fit only if every worker's gap is shorter than it. So where the items
//! below it could fill such a gap on every worker, it makes no difference to the packing, and the search need not see
//! it.
//!
//! Design: Sand.

use crate::solve::limits::TimeLimits;
use crate::solve::quantity::{Cost, Extent, Millis, PerMilli, Rate, max, min};
use crate::solve::tables::{SuiteOnClass, Tables};

/// Fewer items than this are not worth turning into sand: the search is quick enough on the items themselves.
const LEAST_ITEMS: usize = 12;
/// The share of a worker's time that may be lost to sand, which is a third of a second in ten minutes.
const TOLERANCE: f64 = 5e-4;
/// The tolerance grows by this times the square of the problem's items, as with very many the search needs sand to get
/// anywhere. That adds 0.1% at 10,000 items.
const TOLERANCE_BY_ITEMS_SQUARED: f64 = 1e-11;
/// A suite is taken to spread over this many times the workers that it could fill, as it shares jobs with others.
const SPREAD: f64 = 1.3;
/// It is also taken to have a part of so many further jobs.
const PARTLY_FILLED_JOBS: f64 = 2.0;

/// One item, or an amount of a suite's sand.
#[derive(Clone, Copy)]
pub struct Piece {
    pub suite: u32,
    pub rank: u32,
    pub time: Millis,
    /// What the relaxation pays for a millisecond of it.
    pub rate: Rate,
}

impl Piece {
    /// The rank of sand, which puts it after its suite's items.
    const SAND: u32 = u32::MAX;

    /// Orders pieces by suite, and then longest first.
    pub fn key(&self) -> u64 {
        u64::from(self.suite) << 32 | u64::from(self.rank)
    }

    pub fn is_sand(&self) -> bool {
        self.rank == Self::SAND
    }

    #[inline(always)]
    pub fn value(&self) -> Cost {
        self.time * self.rate
    }
}

/// What a group holds so far, before scaling.
#[derive(Clone, Copy, Default)]
pub struct GroupLoad {
    /// When its last worker ends.
    pub span: Millis,
    pub volume: Millis,
    pub risk: Millis,
    pub items: f64,
}

impl GroupLoad {
    #[inline(always)]
    pub fn length(&self, pair: &SuiteOnClass) -> Extent {
        pair.length(self.span, self.risk, self.items)
    }
}

/// Which of one suite's items are sand, and how that sand behaves.
#[derive(Clone, Copy, Default)]
pub struct Sand {
    /// The rank from which items are sand.
    pub from: usize,
    /// Held back on each worker, so that the real items fit.
    reserve: Millis,
    /// Sand is split only at multiples of this, as every sum of its items is one.
    quantum: Millis,
    /// Its risk, as a share of its time.
    risk: f64,
    items: PerMilli,
}

impl Sand {
    /// By suite: no item is sand.
    pub fn none(tables: &Tables) -> Vec<Self> {
        tables.suites.iter().map(|items| Self { from: items.times.len(), ..Self::default() }).collect()
    }

    /// By suite: the sand for plans whose jobs are about as long as the limits allow, or longer.
    pub fn choose(tables: &Tables, limits: &TimeLimits) -> Vec<Self> {
        let all_items: f64 = tables.suites.iter().map(|items| items.times.len() as f64).sum();
        let tolerance = TOLERANCE + all_items * all_items * TOLERANCE_BY_ITEMS_SQUARED;
        let mut sands = Self::none(tables);
        // A volume says nothing of units, so a suite with a limit on them has no sand.
        for (suite, items) in tables.suites.iter().enumerate().filter(|(_, items)| items.max_units.is_none()) {
            let (span, workers) = likely_span_and_workers(tables, limits, suite);
            // What each worker must hold back for the item of this rank to be sure of a place.
            let shortfall =
                |rank: usize| items.times[rank] - items.quantum - (items.tails[rank] - items.quantum) / workers;
            let count = items.times.len();
            // The shorter half of the items sets the reserve, and every longer item that needs no more joins them.
            let reserve = (count / 2..count).map(shortfall).fold(Millis::ZERO, max);
            let from = (0..count).rfind(|&rank| shortfall(rank) > reserve).map_or(0, |rank| rank + 1);
            if count - from >= LEAST_ITEMS && reserve <= span * tolerance {
                let risk: Millis = (from..count).map(|rank| Millis::of(tables.item(suite, rank).risk)).sum();
                let (volume, quantum) = (items.tails[from], items.quantum);
                let reserve = reserve.rounded_up_to(quantum);
                sands[suite] =
                    Self { from, reserve, quantum, risk: risk / volume, items: (count - from) as f64 / volume };
            }
        }
        sands
    }

    /// Adds these items of the suite, given by ascending rank, as pieces.
    pub fn add_pieces(
        &self,
        tables: &Tables,
        suite: usize,
        ranks: &mut dyn Iterator<Item = usize>,
        into: &mut Vec<Piece>,
    ) {
        let mut sand = Piece { suite: suite as u32, rank: Piece::SAND, time: Millis::ZERO, rate: Rate::ZERO };
        for rank in ranks {
            let time = tables.suites[suite].times[rank];
            if rank < self.from {
                into.push(Piece { rank: rank as u32, time, ..sand });
            } else {
                sand.time += time;
            }
        }
        into.extend((sand.time > Millis::ZERO).then_some(sand));
    }

    /// The load with this amount of sand, which levels the workers.
    pub fn added(&self, load: GroupLoad, amount: Millis, pair: &SuiteOnClass) -> GroupLoad {
        let volume = load.volume + amount;
        let level = (volume / (pair.workers as f64 * self.quantum)).ceil() * self.quantum + self.reserve;
        let items = load.items + max((amount * self.items).round(), 1.0);
        GroupLoad { span: max(load.span, level), volume, risk: load.risk + (amount * self.risk).round(), items }
    }

    /// How much of `amount` a group can take within `span` and `room`.
    pub fn fitting(&self, load: GroupLoad, amount: Millis, pair: &SuiteOnClass, span: Millis, room: Extent) -> Millis {
        let whole = |time: Millis| time.rounded_down_to(self.quantum);
        let mut high = min(amount, whole(span - self.reserve) * pair.workers as f64 - load.volume);
        let fits = |amount: Millis| self.added(load, amount, pair).length(pair).fits(room);
        let riskless = load.risk == Millis::ZERO && self.risk == 0.0;
        if high <= Millis::ZERO || riskless || fits(high) {
            return high;
        }
        let (mut low, precision) = (Millis::ZERO, max(self.quantum, high * TOLERANCE));
        while high - low > precision {
            let middle = whole((low + high) / 2.0);
            *(if fits(middle) { &mut low } else { &mut high }) = middle;
        }
        low
    }
}

/// About how long a worker of this suite will be busy, and how many workers the suite will have in all its jobs.
fn likely_span_and_workers(tables: &Tables, limits: &TimeLimits, suite: usize) -> (Millis, f64) {
    let items = &tables.suites[suite];
    let (mut span, mut widest) = (items.longest(), 1.0);
    for (class, pair) in tables.pairs(suite) {
        let room = Extent::both(limits.longest_job(tables, tables.lane(suite), class)) - pair.setups;
        (span, widest) = (max(span, pair.span_within(room)), max(widest, pair.workers as f64));
    }
    let span = min(span, max(items.volume() / widest, items.longest()));
    (span, min(SPREAD * items.volume() / span + PARTLY_FILLED_JOBS * widest, tables.rows * widest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::measure::{Ratio, Time};
    use crate::solve::limits::LaneGraph;
    use crate::solve::problem::{Class, Fit, Item, Lane, Problem, Suite};

    /// How many of one suite's items are sand at a deadline of ten minutes, and the reserve in milliseconds.
    fn sand_of(counts_and_times: &[(usize, u64)], max_units: Option<u32>) -> (usize, f64) {
        let item = |time| Item { time: Time(time), risk: Time::ZERO, units: 1 };
        let items: Vec<Item> = counts_and_times.iter().flat_map(|&(count, time)| vec![item(time); count]).collect();
        let (count, fits) = (items.len(), vec![Some(Fit { workers: 2, scale: Ratio::ONE, startup: Time::ZERO })]);
        let problem = Problem {
            classes: vec![Class::default()],
            lanes: vec![Lane::default()],
            suites: vec![Suite { items, fits, max_units, ..Suite::default() }],
            ..Problem::default()
        };
        let tables = Tables::new(&problem);
        let sand = Sand::choose(&tables, &LaneGraph::new(&tables).loosest(Millis::MINUTE * 10.0))[0];
        (count - sand.from, sand.reserve.0)
    }

    /// `tests/solve/sand.rs` counts on these two shapes to put sand before its exact method.
    #[test]
    fn twelve_small_items_are_sand() {
        assert_eq!(sand_of(&[(1, 110_000), (12, 10_000)], None), (12, 0.0));
        assert_eq!(sand_of(&[(1, 150_001), (12, 30)], None), (12, 24.0));
    }

    #[test]
    fn few_items_coarse_items_and_counted_units_are_not_sand() {
        assert_eq!(sand_of(&[(1, 110_000), (11, 10_000)], None).0, 0);
        assert_eq!(sand_of(&[(1, 110_001), (12, 10_000)], None).0, 0);
        assert_eq!(sand_of(&[(1, 110_000), (12, 10_000)], Some(5)).0, 0);
    }
}

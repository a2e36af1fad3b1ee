//! Treats each suite's small items as sand: one volume that may be split anywhere.
//!
//! Poured longest first, an item fails to fit only if every worker's gap is shorter than it. So where the items
//! below it could fill such a gap on every worker, it makes no difference to the packing, and the search need not see it.

use super::frame::Frame;
use super::numbers::{Length, max, min, ms};
use super::tables::{Run, Tables};

/// Fewer items than this are not worth turning into sand.
const LEAST_ITEMS: usize = 12;
/// The share of a worker's time that may be held back for uneven pouring.
const TOLERANCE: f64 = 5e-4;

/// One item, or an amount of a suite's sand.
#[derive(Clone, Copy)]
pub struct Piece {
    pub suite: u32,
    pub rank: u32,
    pub time: f64,
    /// What the relaxation pays for a millisecond of it.
    pub rate: f64,
}

impl Piece {
    pub const SAND: u32 = u32::MAX;

    pub fn key(&self) -> u64 {
        u64::from(self.suite) << 32 | u64::from(self.rank)
    }

    pub fn is_sand(&self) -> bool {
        self.rank == Self::SAND
    }
}

#[derive(Clone, Copy, Default)]
pub struct Sand {
    /// The rank from which items are sand.
    pub from: usize,
    /// Held back on each worker, so that the real items are sure to fit.
    reserve: f64,
    quantum: f64,
    /// For each millisecond.
    risk: f64,
    items: f64,
}

/// What a group holds so far.
#[derive(Clone, Copy, Default)]
pub struct Load {
    pub span: f64,
    pub volume: f64,
    pub risk: f64,
    pub items: f64,
}

impl Load {
    #[inline(always)]
    pub fn length(&self, run: &Run) -> Length {
        run.length(self.span, self.risk, self.items)
    }
}

impl Sand {
    pub fn none(tables: &Tables) -> Vec<Self> {
        tables.suites.iter().map(|ranked| Self { from: ranked.times.len(), ..Self::default() }).collect()
    }

    /// For plans whose jobs are about as long as the frame allows, or longer.
    pub fn sift(tables: &Tables, frame: &Frame) -> Vec<Self> {
        let items: f64 = tables.suites.iter().map(|ranked| ranked.times.len() as f64).sum();
        let mut sands = Self::none(tables);
        for (suite, ranked) in tables.suites.iter().enumerate().filter(|(_, ranked)| ranked.max_units.is_none()) {
            let (mut span, mut widest) = (ranked.times[0], 1.0);
            for (class, run) in tables.runs(suite) {
                span = max(
                    span,
                    run.span_within(Length::both(frame.limit(tables, tables.lane(suite), class)) - run.setups),
                );
                widest = max(widest, run.workers as f64);
            }
            let span = min(span, max(ranked.tails[0] / widest, ranked.times[0]));
            let workers = min(1.3 * ranked.tails[0] / span + 2.0 * widest, tables.rows * widest);
            let shortfall =
                |rank: usize| ranked.times[rank] - ranked.quantum - (ranked.tails[rank] - ranked.quantum) / workers;
            let count = ranked.times.len();
            // The smallest items set the reserve. With very many, speed is worth a larger one.
            let reserve = (count / 2..count).map(shortfall).fold(0.0, max);
            let from = (0..count).rfind(|&rank| shortfall(rank) > reserve).map_or(0, |rank| rank + 1);
            if count - from >= LEAST_ITEMS && reserve <= span * (TOLERANCE + items * items * 1e-11) {
                let risk: f64 = (from..count).map(|rank| ms(tables.item(suite, rank).risk)).sum();
                let (volume, quantum) = (ranked.tails[from], ranked.quantum);
                let reserve = (reserve / quantum).ceil() * quantum;
                sands[suite] =
                    Self { from, reserve, quantum, risk: risk / volume, items: (count - from) as f64 / volume };
            }
        }
        sands
    }

    pub fn added(&self, load: Load, amount: f64, run: &Run) -> Load {
        let volume = load.volume + amount;
        let level = (volume / (run.workers as f64 * self.quantum)).ceil() * self.quantum + self.reserve;
        let items = load.items + max((amount * self.items).round(), 1.0);
        Load { span: max(load.span, level), volume, risk: load.risk + (amount * self.risk).round(), items }
    }

    /// How much of `amount` a group can take within `span` and `room`.
    pub fn fitting(&self, load: Load, amount: f64, run: &Run, span: f64, room: Length) -> f64 {
        let whole = |time: f64| (time / self.quantum).floor() * self.quantum;
        let mut high = min(amount, whole(span - self.reserve) * run.workers as f64 - load.volume);
        let fits = |amount: f64| self.added(load, amount, run).length(run).fits(room);
        if high <= 0.0 || load.risk + self.risk == 0.0 || fits(high) {
            return high;
        }
        let (mut low, precision) = (0.0, max(self.quantum, high * TOLERANCE));
        while high - low > precision {
            let middle = whole((low + high) / 2.0);
            *(if fits(middle) { &mut low } else { &mut high }) = middle;
        }
        low
    }
}

/// These items of a suite, by ascending rank, as pieces.
pub fn pieces(
    tables: &Tables,
    sand: &Sand,
    suite: usize,
    ranks: &mut dyn Iterator<Item = usize>,
    into: &mut Vec<Piece>,
) {
    let mut rest = Piece { suite: suite as u32, rank: Piece::SAND, time: 0.0, rate: 0.0 };
    for rank in ranks {
        let time = tables.suites[suite].times[rank];
        if rank < sand.from {
            into.push(Piece { rank: rank as u32, time, ..rest });
        } else {
            rest.time += time;
        }
    }
    into.extend((rest.time > 0.0).then_some(rest));
}

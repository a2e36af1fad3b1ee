//! The search's clock. It counts operations, so it runs alike on every machine, in ticks of a few nanoseconds.
//!
//! Design: Counting work.

use crate::solve::quantity::min;
use crate::solve::tables::Tables;

/// At effort 1 even the smallest problem gets this, as a millisecond is too little to notice.
const LEAST_TICKS: f64 = 3e5;
/// No search at effort 1 gets more, which keeps the largest plans to a second or two.
const MOST_TICKS: f64 = 9e7;
/// Between those, a search gets this for each unit of the problem's size.
const TICKS_BY_SIZE: f64 = 2e4;
/// At so many pairs of a suite and a class, `MOST_TICKS` is halved: ticks are slower, and the bounds take their share.
const CROWDED_PAIRS: f64 = 1e4;
/// Sand is cut where bins meet, so each bin adds about so many pieces to the problem's size.
const PIECES_BY_BIN: f64 = 2.0;
/// About what it takes to weigh one suite for one new bin, over all the classes and lengths that are tried.
const CONSTRUCTION_TICKS_BY_SUITE: usize = 100;
/// Annealing a fresh packing well takes about so many times as long as constructing it.
const CONSTRUCTIONS_BY_ROUND: u64 = 300;
/// A further construction is cheap if so many of them fit in the allowance.
const CHEAP_CONSTRUCTIONS: u64 = 50;
/// Whatever the effort, this much may go to finding any plan at all, and to each fresh start.
pub const FREE_TICKS: u64 = 300_000;

/// Everything that the search is charged for.
#[derive(Clone, Copy)]
pub enum Operation {
    /// One plain pass over so many things.
    Scan(usize),
    // Entering time limits.
    Relax {
        rounds: usize,
        patterns: usize,
    },
    RuleOutLimits,
    SetPrices {
        suites: usize,
        pieces: usize,
        classes: usize,
    },
    RestoreBins {
        bins: usize,
        pieces: usize,
    },
    // Annealing.
    WeighBin,
    EmptyBin {
        pooled: usize,
    },
    FindWall {
        bins: usize,
        queueing: bool,
    },
    CopyBin {
        pieces: usize,
    },
    // Building bins.
    FindRivals {
        bins: usize,
    },
    QueueRivals {
        rivals: usize,
    },
    RankClasses {
        classes: usize,
    },
    EstimateGroup,
    CommitBin {
        pieces: usize,
        pooled: usize,
    },
    FindLateBin {
        bins: usize,
    },
    // Filling one bin.
    FilterSuites {
        suites: usize,
    },
    RewardSuite,
    PickSuite {
        suites: usize,
    },
    BeginGroup,
    TryItem,
    CheckRiskAndUnits,
    TakeItem {
        workers: usize,
    },
    FitSand {
        risky: bool,
    },
    EndGroup {
        kept_apart: usize,
    },
}

impl Operation {
    /// Roughly in proportion to the time taken. A wrong weight cannot spoil a plan: it only makes the search longer or
    /// shorter on the problems that lean on that operation.
    #[inline(always)]
    fn ticks(self) -> u64 {
        // Products are taken in 64 bits, as `usize` is narrower in wasm.
        let wide = |count: usize| count as u64;
        match self {
            Self::Scan(count) => wide(count),
            Self::Relax { rounds, patterns } => wide(rounds) * (40 + wide(patterns)),
            Self::RuleOutLimits => 100,
            Self::SetPrices { suites, pieces, classes } => (20 * wide(suites) + wide(pieces)) * wide(classes),
            Self::RestoreBins { bins, pieces } => wide(pieces) * (1 + wide(bins) / 2),
            Self::WeighBin => 5,
            Self::EmptyBin { pooled } => 10 + wide(pooled),
            Self::FindWall { bins, queueing } => (20 + wide(bins)) * if queueing { 20 } else { 1 },
            Self::CopyBin { pieces } => 8 + wide(pieces) / 4,
            Self::FindRivals { bins } => 20 + 2 * wide(bins),
            Self::QueueRivals { rivals } => 10 * wide(rivals),
            Self::RankClasses { classes } => 8 * wide(classes),
            Self::EstimateGroup => 2,
            Self::CommitBin { pieces, pooled } => 20 + 2 * wide(pieces) + wide(pooled),
            Self::FindLateBin { bins } => 30 * wide(bins),
            Self::FilterSuites { suites } => 2 * wide(suites),
            Self::RewardSuite => 8,
            Self::PickSuite { suites } => wide(suites) / 2,
            Self::BeginGroup => 8,
            Self::TryItem => 2,
            Self::CheckRiskAndUnits => 3,
            Self::TakeItem { workers } => 1 + wide(workers) / 4,
            Self::FitSand { risky: true } => 30,
            Self::FitSand { risky: false } => 4,
            Self::EndGroup { kept_apart } => 12 + wide(kept_apart) / 2,
        }
    }
}

#[derive(Default)]
pub struct Meter {
    spent: u64,
}

impl Meter {
    #[inline(always)]
    pub fn charge(&mut self, operation: Operation) {
        self.spent += operation.ticks();
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }
}

/// The ticks that one search may spend.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub total: u64,
    /// About what it takes to construct a packing from nothing.
    construction: u64,
}

impl Allowance {
    /// For `share` of the effort, on about so many bins and pieces, at about so many sets of time limits.
    pub fn new(tables: &Tables, bins: f64, pieces: usize, limit_sets: f64, share: f64) -> Self {
        let (suites, classes) = (tables.suites.len(), tables.classes.len());
        let size = bins * (suites + classes) as f64 * (pieces as f64 + PIECES_BY_BIN * bins).sqrt();
        let most = MOST_TICKS / (1.0 + (suites * classes) as f64 / CROWDED_PAIRS);
        let at_effort_one = min(LEAST_TICKS + TICKS_BY_SIZE * size * limit_sets, most);
        Self {
            total: (at_effort_one * share * tables.problem.search.effort.as_f64()) as u64,
            construction: (bins * (CONSTRUCTION_TICKS_BY_SUITE * suites + pieces) as f64) as u64,
        }
    }

    /// How many times it would do to anneal a fresh packing well.
    pub fn rounds(self) -> u64 {
        self.total / (CONSTRUCTIONS_BY_ROUND * self.construction + 1)
    }

    /// Whether a further construction would leave enough for annealing.
    pub fn construction_is_cheap(self) -> bool {
        self.construction <= self.total / CHEAP_CONSTRUCTIONS + FREE_TICKS
    }
}

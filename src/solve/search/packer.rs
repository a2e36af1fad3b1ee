//! Turns a pool of pieces into bins: chooses each one's class and length, greedily or by chance.
//!
//! An `anchor` is the index in the pool's suites of the one that a bin is built around.
//!
//! Design: Choosing a bin.

use super::fill::{BinSpec, ESTIMATE_ERROR, Filler};
use super::packing::Packing;
use super::pool::{Bin, Pool, sort_pieces};
use super::prices::Prices;
use super::sand::Sand;
use super::work::Operation;
use crate::solve::limits::{LaneGraph, TimeLimits};
use crate::solve::order::sort_descending;
use crate::solve::quantity::{Cost, Extent, Millis, Rate, max, min};
use crate::solve::tables::Tables;

/// A greedy bin counts its row at this share of the price. At the full price a capped class ties with the next best,
/// and its rows might go unused.
pub const ROW_WEIGHT: f64 = 0.9;
/// A greedy bin is tried on so many of the classes that suit its anchor best, as each try is a whole fill.
const GREEDY_CLASSES: usize = 4;
/// On each it is tried at so many lengths: as long as it may be, and then cut back to whole billing steps.
const GREEDY_LENGTHS: usize = 2;
/// It is cut back only by more than this share, which spares the second fill on classes that bill by the second.
const LEAST_CUT: f64 = 1e-3;
/// Added to a bin's value, so that a bin of worthless pieces still beats none.
const LEAST_VALUE: Cost = Cost(1e-9);
/// A bin whose replay does not fit is filled up to so many times, each shorter, as its length there is only estimated.
const REPLAY_FILLS: usize = 5;
/// Where length costs nothing, a random bin is as long as it may be this often.
const FREE_LONGEST_CHANCE: f64 = 0.7;
/// A random bin's class is the best of a sample, which has up to one more for so many classes.
const CLASSES_BY_FURTHER_SAMPLE: usize = 2;

/// How long a random bin is.
#[derive(Clone, Copy)]
enum LengthChoice {
    AsTemplate,
    /// One billing step longer or shorter than the template.
    StepFromTemplate,
    /// Anything from the shortest up to what would hold all of the pool.
    Any,
    /// Just enough for the anchor's longest item.
    Shortest,
    /// The most whole billing steps that fit.
    WholeSteps,
    Longest,
}

/// Drawn evenly. Half stay near the template, and the others are the lengths at which a job is usually cheapest.
const LENGTHS_WITH_TEMPLATE: [LengthChoice; 8] = {
    use LengthChoice::*;
    [AsTemplate, AsTemplate, AsTemplate, StepFromTemplate, Any, Shortest, WholeSteps, Longest]
};
const LENGTHS_WITHOUT_TEMPLATE: [LengthChoice; 8] = {
    use LengthChoice::*;
    [Any, Shortest, WholeSteps, Longest, Any, Shortest, WholeSteps, Longest]
};

pub struct Packer<'a> {
    pub tables: &'a Tables<'a>,
    pub lanes: &'a LaneGraph<'a>,
    pub limits: TimeLimits,
    pub prices: Prices,
    pub filler: Filler<'a>,
    pub packing: Packing,
    pub pool: Pool,
    /// Emptied bins, kept for their memory.
    pub spare: Vec<Bin>,
    /// By class: the longest cautious time of the next bin, as of the last `find_openings`.
    openings: Vec<Millis>,
    // These two are kept only for their memory.
    ranking: Vec<(f64, usize)>,
    replayed: Pool,
}

impl<'a> Packer<'a> {
    pub fn new(tables: &'a Tables<'a>, lanes: &'a LaneGraph<'a>, sands: &'a [Sand]) -> Self {
        Self {
            tables,
            lanes,
            limits: TimeLimits::default(),
            prices: Prices::default(),
            filler: Filler::new(tables, sands),
            packing: Packing::new(tables),
            pool: Pool::default(),
            spare: Vec::new(),
            openings: Vec::new(),
            ranking: Vec::new(),
            replayed: Pool::default(),
        }
    }

    #[inline(always)]
    pub fn charge(&mut self, operation: Operation) {
        self.filler.meter.charge(operation);
    }

    fn energy(&self, bin: &Bin) -> Cost {
        let longest = self.limits.longest_job(self.tables, self.tables.lane(bin.first_suite()), bin.class);
        self.prices.energy(self.tables, bin.class, bin.length, longest)
    }

    fn blank(&mut self) -> Bin {
        self.spare.pop().unwrap_or_default()
    }

    /// Moves the bin's pieces from the pool to the packing, and gives its energy.
    pub fn commit(&mut self, mut bin: Bin) -> Cost {
        sort_pieces(&mut bin.pieces);
        bin.cost = self.tables.classes[bin.class].cost(bin.length.expected);
        let energy = self.energy(&bin);
        bin.energy = energy;
        self.pool.remove(&bin.pieces);
        self.pool.summarise();
        self.charge(Operation::CommitBin { pieces: bin.pieces.len(), pooled: self.pool.pieces.len() });
        self.packing.push(bin);
        energy
    }

    /// Finds how long a bin around the anchor may be on each class. This comes before each new bin.
    pub fn find_openings(&mut self, anchor: usize) {
        let (lane, meter) = (self.tables.lane(self.pool.suites[anchor].suite), &mut self.filler.meter);
        self.packing.find_openings(self.tables, self.lanes, &self.limits, lane, &mut self.openings, meter);
    }

    /// By how much the bin's own time must shrink for its replay to fit.
    fn replay_excess(&mut self, bin: &mut Bin) -> Millis {
        let tables = self.tables;
        let Some(replay) = tables.problem.classes[bin.class].replay.filter(|_| !bin.pieces.is_empty()) else {
            return Millis::ZERO;
        };
        let (mut class, mut length) = (bin.class, bin.length.cautious);
        if replay.class != class
            && bin.pieces.iter().all(|piece| tables.pair_even_if_closed(piece.suite as usize, replay.class).is_some())
        {
            sort_pieces(&mut bin.pieces);
            self.replayed.pieces.clone_from(&bin.pieces);
            self.replayed.summarise();
            let (mut there, any_length) = (self.blank(), Extent::both(Millis::FOREVER));
            let measured = self.filler.fill_in_order(&self.replayed, replay.class, any_length, &mut there);
            (class, length) = (replay.class, if measured { there.length.cautious } else { Millis::FOREVER });
            self.spare.push(there);
        }
        let lane = tables.lane(bin.first_suite());
        let room = self.limits.replay_room[lane] - Millis::of(replay.delay) - tables.classes[class].wait;
        (length - room).in_proportion(bin.length.cautious, max(length, Millis::ONE)).ceil()
    }

    /// Leaves the bin empty where nothing fits.
    fn fill(&mut self, mut spec: BinSpec, bin: &mut Bin) {
        for _ in 0..REPLAY_FILLS {
            self.filler.fill(&self.pool, spec, bin);
            let excess = self.replay_excess(bin);
            if excess <= Millis::ZERO {
                return;
            }
            spec.room.cautious = bin.length.cautious - excess;
        }
        bin.pieces.clear();
    }

    /// Keeps as much of an earlier bin, which must be all of the pool, as the limits and the `paid` time allow.
    pub fn refit(&mut self, class: usize, paid: Millis) {
        self.find_openings(0);
        let (mut bin, room) = (self.blank(), Extent { expected: paid, cautious: self.openings[class] });
        self.filler.fill_in_order(&self.pool, class, room, &mut bin);
        if !bin.pieces.is_empty() && self.replay_excess(&mut bin) <= Millis::ZERO {
            self.commit(bin);
        }
    }

    /// The best single bin for the whole pool, if there is one below this energy.
    pub fn last_bin(&mut self, mut below: Cost) -> Option<Bin> {
        let (tables, first) = (self.tables, self.pool.suites[0].suite);
        if self.pool.suites.iter().any(|pooled| !tables.alike(pooled.suite, first)) {
            return None;
        }
        let mut best = None;
        'classes: for class in 0..tables.classes.len() {
            // An estimate from below rules out most classes without a fill.
            let (opening, rate) = (self.openings[class], self.prices.cost_weight * tables.classes[class].rate);
            let (mut setups, mut groups) = (Millis::ZERO, Millis::ZERO);
            for pooled in &self.pool.suites {
                self.filler.meter.charge(Operation::EstimateGroup);
                let Some(pair) = tables.pair(pooled.suite, class) else { continue 'classes };
                setups = max(setups, pair.setups.expected);
                groups += pair.startup + pair.pace * max(pooled.volume, pooled.longest * pair.workers as f64);
                if setups + groups > opening + ESTIMATE_ERROR || (setups + groups) * rate > below {
                    continue 'classes;
                }
            }
            let mut bin = self.blank();
            if self.filler.fill_in_order(&self.pool, class, Extent::both(opening), &mut bin)
                && self.replay_excess(&mut bin) <= Millis::ZERO
            {
                let energy = self.energy(&bin);
                if energy < below {
                    below = energy;
                    self.spare.extend(best.replace(bin));
                    continue;
                }
            }
            self.spare.push(bin);
        }
        best
    }

    /// The shortest bin on this class that holds the anchor's longest item, if its opening allows one.
    fn least_length(&self, anchor: usize, class: usize) -> Option<Millis> {
        let pooled = &self.pool.suites[anchor];
        let length = self.tables.pair(pooled.suite, class)?.job_of_one(max(pooled.longest, Millis::ONE));
        (length.cautious <= self.openings[class]).then_some(length.expected)
    }

    /// Sets `ranking` to the classes that can take the anchor's longest item, the cheapest for its suite first.
    fn rank_classes(&mut self, anchor: usize, row_weight: f64) {
        let (tables, suite) = (self.tables, self.pool.suites[anchor].suite);
        self.ranking.clear();
        for (class, pair) in tables.pairs(suite) {
            if self.least_length(anchor, class).is_some() {
                let row = self.prices.rows[class] * pair.pace / (self.openings[class] - pair.setups.cautious);
                let rate = self.prices.rates[suite][class] + (row_weight - 1.0) * row;
                self.ranking.push((-rate.0, class));
            }
        }
        sort_descending(&mut self.ranking);
        self.charge(Operation::RankClasses { classes: tables.classes.len() });
    }

    /// Of a few full bins around the anchor, the one with most value for its price, with rows at this weight.
    pub fn greedy_bin(&mut self, anchor: usize, row_weight: f64, noise: f64) -> Option<Bin> {
        self.rank_classes(anchor, row_weight);
        let (mut best, mut bin, mut best_yield) = (self.blank(), self.blank(), 0.0);
        for place in 0..self.ranking.len() {
            if place >= GREEDY_CLASSES && best_yield > 0.0 {
                break;
            }
            let class = self.ranking[place].1;
            let (runner, opening) = (&self.tables.classes[class], self.openings[class]);
            let least = self.least_length(anchor, class).unwrap_or(opening);
            let mut paid = opening;
            for _ in 0..GREEDY_LENGTHS {
                let room = Extent { expected: paid, cautious: opening };
                self.fill(BinSpec { class, room, anchor, noise }, &mut bin);
                let length = bin.length.expected;
                let price = self.prices.cost_weight * runner.cost(length) + row_weight * self.prices.rows[class];
                if !bin.pieces.is_empty() && (bin.value + LEAST_VALUE) / price > best_yield {
                    best_yield = (bin.value + LEAST_VALUE) / price;
                    std::mem::swap(&mut best, &mut bin);
                }
                paid = runner.whole_steps_within(length);
                if !(runner.is_paid() && paid >= least && length - paid > LEAST_CUT * paid) {
                    break;
                }
            }
        }
        self.spare.push(bin);
        if best_yield == 0.0 {
            best.pieces.clear();
        }
        self.unless_empty(best)
    }

    /// A bin around the anchor. Where it can, it takes the template's class, and often its length.
    pub fn random_bin(&mut self, anchor: usize, template: Option<&Bin>, noise: f64) -> Option<Bin> {
        let suite = self.pool.suites[anchor].suite;
        let is_open = |class: usize| self.openings[class] > Millis::ZERO && self.tables.pair(suite, class).is_some();
        let template = template.filter(|bin| is_open(bin.class));
        let class = template.map(|bin| bin.class).or_else(|| self.random_class(suite))?;
        let paid = self.random_length(anchor, class, template.map(|bin| bin.length.expected));
        let (mut bin, room) = (self.blank(), Extent { expected: paid, cautious: self.openings[class] });
        self.fill(BinSpec { class, room, anchor, noise }, &mut bin);
        self.unless_empty(bin)
    }

    /// The cheapest for the suite of a few open classes.
    fn random_class(&mut self, suite: usize) -> Option<usize> {
        let (classes, rates) = (self.openings.len(), &self.prices.rates[suite]);
        let is_open = |&class: &usize| self.openings[class] > Millis::ZERO && rates[class] < Rate::MAX;
        let mut best: Option<usize> = None;
        for _ in 0..1 + self.filler.random.below(1 + classes / CLASSES_BY_FURTHER_SAMPLE) {
            let first = self.filler.random.below(classes);
            let class = (first..classes).chain(0..first).find(is_open)?;
            best = Some(best.filter(|&best| rates[best] <= rates[class]).unwrap_or(class));
        }
        best
    }

    /// The expected time that a random bin may fill.
    fn random_length(&mut self, anchor: usize, class: usize, template: Option<Millis>) -> Millis {
        let (runner, opening) = (&self.tables.classes[class], self.openings[class]);
        let least = self.least_length(anchor, class).unwrap_or(runner.setup);
        let random = &mut self.filler.random;
        let choices = if template.is_some() { &LENGTHS_WITH_TEMPLATE } else { &LENGTHS_WITHOUT_TEMPLATE };
        let length = match (choices[random.below(choices.len())], template) {
            (LengthChoice::AsTemplate, Some(length)) => length,
            (LengthChoice::StepFromTemplate, Some(length)) if random.chance(0.5) => length + runner.billing,
            (LengthChoice::StepFromTemplate, Some(length)) => length - runner.billing,
            (LengthChoice::Any, _) => {
                let all = min(opening, least + self.pool.suites.iter().map(|pooled| pooled.volume).sum::<Millis>());
                least + (all - least) * random.share()
            }
            (LengthChoice::Shortest, _) if self.pool.suites[anchor].longest > Millis::ZERO => least,
            (LengthChoice::WholeSteps, _) => runner.whole_steps_within(opening),
            _ => opening,
        };
        let is_free = self.prices.cost_weight * runner.rate == Rate::ZERO;
        if is_free && random.chance(FREE_LONGEST_CHANCE) { opening } else { runner.billed(length) }
    }

    fn unless_empty(&mut self, bin: Bin) -> Option<Bin> {
        if bin.pieces.is_empty() {
            self.spare.push(bin);
            return None;
        }
        Some(bin)
    }

    /// Places all of the pool that it can, hardest suite first, and leaves the rest unplaced.
    pub fn construct(&mut self, row_weight: f64, noise: f64) {
        let mut stuck = Pool::default();
        self.pool.summarise();
        while !self.pool.suites.is_empty() {
            let anchor = self.pool.hardest_suite();
            self.find_openings(anchor);
            if let Some(bin) = self.greedy_bin(anchor, row_weight, noise).or_else(|| self.random_bin(anchor, None, 0.0))
            {
                // One bin for all that is left may beat this one and the start of another.
                let runner = &self.tables.classes[bin.class];
                let rest = self.pool.suites.iter().map(|pooled| pooled.value).sum::<Cost>() - bin.value;
                let last =
                    self.last_bin(self.energy(&bin) + rest + self.prices.cost_weight * runner.cost(runner.setup));
                self.commit(last.unwrap_or(bin));
            } else {
                let pooled = self.pool.suites[anchor];
                stuck.pieces.extend(self.pool.pieces.drain(pooled.start..pooled.end + usize::from(pooled.has_sand())));
                self.pool.summarise();
                self.charge(Operation::Scan(self.pool.pieces.len()));
            }
        }
        sort_pieces(&mut stuck.pieces);
        // Openings only estimate the queues, so the model has the last word.
        while self.packing.may_queue(self.tables) {
            let (wall, last) = self.packing.queued_wall(self.tables);
            self.charge(Operation::FindLateBin { bins: self.packing.bins.len() });
            if wall <= self.limits.deadline {
                break;
            }
            stuck.add(&self.packing.take(last).pieces);
        }
        self.packing.unplaced = stuck.pieces;
    }
}

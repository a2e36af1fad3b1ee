//! Turns a pool of pieces into bins, greedily or by chance.

use super::fill::{Filler, Recipe};
use super::frame::{Frame, Lanes};
use super::numbers::{FOREVER, Length, highest, max, min, ms, sort_descending};
use super::packing::Packing;
use super::pool::{Bin, Pool, sort_pieces};
use super::prices::Prices;
use super::tables::Tables;

/// A greedy bin is tried on so many of the classes that suit its seed best.
const GREEDY_CLASSES: usize = 4;

pub struct Builder<'a> {
    pub tables: &'a Tables<'a>,
    pub lanes: &'a Lanes<'a>,
    pub frame: Frame,
    pub prices: Prices,
    pub filler: Filler<'a>,
    pub packing: Packing,
    pub pool: Pool,
    /// Emptied bins, kept for their memory.
    pub spare: Vec<Bin>,
    limits: Vec<f64>,
    ranking: Vec<(f64, usize)>,
    replayed: Pool,
}

impl<'a> Builder<'a> {
    pub fn new(tables: &'a Tables<'a>, lanes: &'a Lanes<'a>, filler: Filler<'a>) -> Self {
        Self {
            tables,
            lanes,
            filler,
            frame: Frame::default(),
            prices: Prices::default(),
            packing: Packing::new(tables),
            pool: Pool::default(),
            spare: Vec::new(),
            limits: Vec::new(),
            ranking: Vec::new(),
            replayed: Pool::default(),
        }
    }

    fn energy(&self, bin: &Bin) -> f64 {
        let limit = self.frame.limit(self.tables, self.tables.lane(bin.first_suite()), bin.class);
        self.prices.energy(self.tables, bin.class, bin.length, limit)
    }

    fn blank(&mut self) -> Bin {
        self.spare.pop().unwrap_or_default()
    }

    /// Moves the bin's pieces from the pool to the packing, and gives its energy.
    pub fn commit(&mut self, mut bin: Bin) -> f64 {
        sort_pieces(&mut bin.pieces);
        bin.cost = self.tables.classes[bin.class].cost(bin.length.expected);
        let energy = self.energy(&bin);
        bin.energy = energy;
        self.pool.remove(&bin.pieces);
        self.pool.survey();
        self.filler.work += 20 + (self.pool.pieces.len() + 2 * bin.pieces.len()) as u64;
        self.packing.push(bin);
        energy
    }

    /// Finds how long a bin around this stock may be on each class.
    pub fn open_for(&mut self, seed: usize) {
        let lane = self.tables.lane(self.pool.stocks[seed].suite);
        self.filler.work += self.packing.openings(self.tables, self.lanes, &self.frame, lane, &mut self.limits) as u64;
    }

    /// By how much the bin's own time must shrink for its replay to fit.
    fn replay_excess(&mut self, bin: &mut Bin) -> f64 {
        let tables = self.tables;
        let Some(replay) = tables.problem.classes[bin.class].replay.filter(|_| !bin.pieces.is_empty()) else {
            return 0.0;
        };
        let (mut class, mut length) = (bin.class, bin.length.cautious);
        if replay.class != class
            && bin.pieces.iter().all(|piece| tables.problem.suites[piece.suite as usize].fits[replay.class].is_some())
        {
            sort_pieces(&mut bin.pieces);
            self.replayed.pieces.clone_from(&bin.pieces);
            self.replayed.survey();
            let mut there = self.blank();
            let measured = self.filler.fill_in_order(&self.replayed, replay.class, Length::both(FOREVER), &mut there);
            (class, length) = (replay.class, if measured { there.length.cautious } else { FOREVER });
            self.spare.push(there);
        }
        let room =
            self.frame.replay_room[tables.lane(bin.first_suite())] - ms(replay.delay) - tables.classes[class].wait;
        ((length - room) * bin.length.cautious / max(length, 1.0)).ceil()
    }

    /// Leaves the bin empty where nothing fits.
    fn fill(&mut self, mut recipe: Recipe, bin: &mut Bin) {
        for _ in 0..5 {
            self.filler.fill(&self.pool, recipe, bin);
            let excess = self.replay_excess(bin);
            if excess <= 0.0 {
                return;
            }
            recipe.room.cautious = bin.length.cautious - excess;
        }
        bin.pieces.clear();
    }

    /// Keeps as much of an earlier bin, which must be all of the pool, as the frame allows.
    pub fn refit(&mut self, class: usize, paid: f64) {
        self.open_for(0);
        let mut bin = self.blank();
        self.filler.fill_in_order(&self.pool, class, Length { expected: paid, cautious: self.limits[class] }, &mut bin);
        if !bin.pieces.is_empty() && self.replay_excess(&mut bin) <= 0.0 {
            self.commit(bin);
        }
    }

    /// The best single bin for the whole pool, if there is one below this energy.
    pub fn last_bin(&mut self, mut below: f64) -> Option<Bin> {
        let (tables, first) = (self.tables, self.pool.stocks[0].suite);
        if self.pool.stocks.iter().any(|stock| !tables.alike(stock.suite, first)) {
            return None;
        }
        let mut best = None;
        'classes: for class in 0..tables.classes.len() {
            let (limit, price) =
                (self.limits[class], self.prices.thrift * tables.classes[class].price_of_a_millisecond());
            let (mut setups, mut groups) = (0.0, 0.0);
            for stock in &self.pool.stocks {
                self.filler.work += 2;
                let Some(run) = tables.run(stock.suite, class) else { continue 'classes };
                setups = max(setups, run.setups.expected);
                groups += run.startup + run.pace * max(stock.volume, stock.longest * run.workers as f64);
                if setups + groups > limit + 0.5 || (setups + groups) * price > below {
                    continue 'classes;
                }
            }
            let mut bin = self.blank();
            if self.filler.fill_in_order(&self.pool, class, Length::both(limit), &mut bin)
                && self.replay_excess(&mut bin) <= 0.0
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

    /// The shortest bin on this class that holds the seed's longest item.
    fn least_length(&self, seed: usize, class: usize) -> Option<Length> {
        let stock = &self.pool.stocks[seed];
        let run = self.tables.run(stock.suite, class)?;
        Some(run.setups + run.length(max(stock.longest, 1.0), 0.0, 1.0))
            .filter(|length| length.cautious <= self.limits[class])
    }

    /// Of a few full bins around the seed, the one that gives most for its price, with rents at this weight.
    pub fn greedy_bin(&mut self, seed: usize, rent_weight: f64, whim: f64) -> Option<Bin> {
        let (tables, stock) = (self.tables, self.pool.stocks[seed]);
        self.ranking.clear();
        for (class, run) in tables.runs(stock.suite) {
            if self.least_length(seed, class).is_some() {
                let rent = self.prices.rents[class] * run.pace / (self.limits[class] - run.setups.cautious);
                let rate = self.prices.rates[stock.suite][class] + (rent_weight - 1.0) * rent;
                self.ranking.push((-rate, class));
            }
        }
        sort_descending(&mut self.ranking);
        self.filler.work += 8 * tables.classes.len() as u64;
        let (mut best, mut bin, mut best_yield) = (self.blank(), self.blank(), 0.0);
        for place in 0..self.ranking.len() {
            if place >= GREEDY_CLASSES && best_yield > 0.0 {
                break;
            }
            let class = self.ranking[place].1;
            let (terms, limit) = (&tables.classes[class], self.limits[class]);
            let least = self.least_length(seed, class).map_or(limit, |length| length.expected);
            let mut paid = limit;
            for _ in 0..2 {
                self.fill(Recipe { class, room: Length { expected: paid, cautious: limit }, seed, whim }, &mut bin);
                let price =
                    self.prices.thrift * terms.cost(bin.length.expected) + rent_weight * self.prices.rents[class];
                paid = terms.whole_steps_within(bin.length.expected);
                let may_gain = terms.price > 0.0 && paid >= least && bin.length.expected - paid > 1e-3 * paid;
                if !bin.pieces.is_empty() && (bin.value + 1e-9) / price > best_yield {
                    best_yield = (bin.value + 1e-9) / price;
                    std::mem::swap(&mut best, &mut bin);
                }
                if !may_gain {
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

    /// A bin around the seed, mostly of about the class and length of `like`.
    pub fn random_bin(&mut self, seed: usize, like: Option<(usize, f64)>, whim: f64) -> Option<Bin> {
        let like = like.filter(|like| {
            self.limits[like.0] > 0.0 && self.tables.run(self.pool.stocks[seed].suite, like.0).is_some()
        });
        let class = like.map(|like| like.0).or_else(|| self.random_class(seed))?;
        let (terms, limit) = (&self.tables.classes[class], self.limits[class]);
        let least = self.least_length(seed, class).map_or(terms.setup, |length| length.expected);
        let dice = &mut self.filler.dice;
        let all_the_rest = min(limit, least + self.pool.stocks.iter().map(|stock| stock.volume).sum::<f64>());
        let paid = match (like, dice.below(8)) {
            (Some((_, length)), 0..3) => length,
            (Some((_, length)), 3) => length + terms.billing * if dice.chance(0.5) { 1.0 } else { -1.0 },
            (_, 0 | 4) => least + (all_the_rest - least) * dice.share(),
            (_, 1 | 5) if self.pool.stocks[seed].longest > 0.0 => least,
            (_, 2 | 6) => terms.whole_steps_within(limit),
            _ => limit,
        };
        let paid = if terms.price * self.prices.thrift == 0.0 && dice.chance(0.7) { limit } else { terms.billed(paid) };
        let mut bin = self.blank();
        self.fill(Recipe { class, room: Length { expected: paid, cautious: limit }, seed, whim }, &mut bin);
        self.unless_empty(bin)
    }

    /// The better for the seed of a few open classes.
    fn random_class(&mut self, seed: usize) -> Option<usize> {
        let classes = self.limits.len();
        let rates = &self.prices.rates[self.pool.stocks[seed].suite];
        let mut best: Option<usize> = None;
        for _ in 0..1 + self.filler.dice.below(1 + classes / 2) {
            let first = self.filler.dice.below(classes);
            let class =
                (first..classes).chain(0..first).find(|&class| self.limits[class] > 0.0 && rates[class] < f64::MAX)?;
            best = Some(best.filter(|&best| rates[best] <= rates[class]).unwrap_or(class));
        }
        best
    }

    fn unless_empty(&mut self, bin: Bin) -> Option<Bin> {
        if bin.pieces.is_empty() {
            self.spare.push(bin);
            return None;
        }
        Some(bin)
    }

    /// The stock whose longest item is worth most.
    pub fn hardest_stock(&self) -> usize {
        let stocks = &self.pool.stocks;
        highest(stocks.len(), |index| stocks[index].longest * self.pool.pieces[stocks[index].start].rate)
    }

    /// Places all of the pool that it can, and leaves the rest unplaced.
    pub fn construct(&mut self, rent_weight: f64, whim: f64) {
        let mut stuck = Pool::default();
        self.pool.survey();
        while !self.pool.stocks.is_empty() {
            let seed = self.hardest_stock();
            self.open_for(seed);
            if let Some(bin) = self.greedy_bin(seed, rent_weight, whim).or_else(|| self.random_bin(seed, None, 0.0)) {
                // One bin for all that is left may beat this one and the start of another.
                let terms = &self.tables.classes[bin.class];
                let rest = self.pool.stocks.iter().map(|stock| stock.value).sum::<f64>() - bin.value;
                let last = self.last_bin(self.energy(&bin) + rest + self.prices.thrift * terms.cost(terms.setup));
                self.commit(last.unwrap_or(bin));
            } else {
                let stock = self.pool.stocks[seed];
                stuck.pieces.extend(self.pool.pieces.drain(stock.start..stock.end + usize::from(stock.sand > 0.0)));
                self.pool.survey();
                self.filler.work += self.pool.pieces.len() as u64;
            }
        }
        sort_pieces(&mut stuck.pieces);
        while self.packing.may_queue(self.tables) {
            let (wall, last) = self.packing.queued_wall(self.tables);
            self.filler.work += 30 * self.packing.bins.len() as u64;
            if wall <= self.frame.deadline {
                break;
            }
            stuck.add(&self.packing.take(last).pieces);
        }
        self.packing.unplaced = stuck.pieces;
    }
}

//! Fills one job from a pool of pieces.

use super::dice::Dice;
use super::numbers::{Length, Workers, highest, max, min, ms};
use super::pool::{Bin, Pool, Stock};
use super::sand::{Load, Piece, Sand};
use super::tables::{Run, Tables};

#[derive(Clone, Copy)]
pub struct Recipe {
    pub class: usize,
    pub room: Length,
    /// The stock to take from first.
    pub seed: usize,
    /// From zero, for a greedy fill, to one: how often chance overrules it.
    pub whim: f64,
}

/// What one group may take.
struct Limits {
    span: f64,
    room: Length,
    /// The workers that are taken to share its risk.
    busy: f64,
}

pub struct Filler<'a> {
    tables: &'a Tables<'a>,
    pub sands: Vec<Sand>,
    pub dice: Dice,
    /// Grows with the time taken, whatever the machine.
    pub work: u64,
    /// Marks the set-ups that the present bin has, and the suites that it bars.
    stamp: u64,
    has_setup: Vec<u64>,
    setups_had: usize,
    barred: Vec<u64>,
    order: Vec<(f64, usize)>,
    workers: Workers,
}

impl<'a> Filler<'a> {
    pub fn new(tables: &'a Tables<'a>, sands: Vec<Sand>, dice: Dice) -> Self {
        let (has_setup, barred) = (vec![0; tables.problem.setups.len()], vec![0; tables.suites.len()]);
        Self {
            tables,
            sands,
            dice,
            work: 0,
            stamp: 0,
            has_setup,
            setups_had: 0,
            barred,
            order: Vec::new(),
            workers: Workers::default(),
        }
    }

    fn begin(&mut self, class: usize, bin: &mut Bin) {
        (self.stamp, self.setups_had) = (self.stamp + 1, 0);
        bin.pieces.clear();
        (bin.class, bin.length, bin.value) = (class, Length::both(self.tables.classes[class].setup), 0.0);
    }

    /// Takes what it can of the seed, then of the other stocks, the most rewarding first.
    pub fn fill(&mut self, pool: &Pool, recipe: Recipe, bin: &mut Bin) {
        self.begin(recipe.class, bin);
        self.add_group(pool, &pool.stocks[recipe.seed], recipe.room, Some(recipe.whim), bin);
        if bin.pieces.is_empty() {
            return;
        }
        let tables = self.tables;
        self.order.clear();
        self.work += pool.stocks.len() as u64;
        for (index, stock) in pool.stocks.iter().enumerate() {
            if index != recipe.seed && tables.alike(stock.suite, pool.stocks[recipe.seed].suite) {
                self.order.push((0.0, index));
            }
        }
        let mut ranked_with = usize::MAX;
        loop {
            let left = recipe.room - bin.length;
            let free = min(left.expected, left.cautious);
            if ranked_with != self.setups_had {
                ranked_with = self.setups_had;
                self.rank(pool, recipe, free);
            }
            self.work += self.order.len() as u64 / 2;
            if self.order.is_empty() {
                return;
            }
            let best = highest(self.order.len(), |place| self.order[place].0);
            let stock = &pool.stocks[self.order.swap_remove(best).1];
            if self.add_group(pool, stock, recipe.room, Some(recipe.whim), bin) < stock.volume {
                ranked_with = usize::MAX;
            }
        }
    }

    /// Drops the stocks of which nothing fits in `free`, and gives the others their reward for each millisecond.
    fn rank(&mut self, pool: &Pool, recipe: Recipe, free: f64) {
        let mut order = std::mem::take(&mut self.order);
        self.work += 2 * order.len() as u64;
        order.retain_mut(|(reward, index)| {
            let stock = &pool.stocks[*index];
            let Some(run) = self.tables.run(stock.suite, recipe.class) else { return false };
            let shortest = run.startup + stock.shortest * run.pace * run.workers as f64 - 0.5;
            if shortest > free {
                return false;
            }
            let setups = self.new_setups(stock.suite, recipe.class).expected;
            let (full, longest) = (stock.volume * run.pace, stock.longest * run.pace * run.workers as f64);
            let time = min(max(full, longest), free - setups - run.startup);
            // Long items go first, as short ones can fill what they leave.
            let bulk = 1.0 + (0.05 + recipe.whim * recipe.whim) * min(longest, time) / free;
            let chance = 1.0 + recipe.whim * self.dice.share();
            let favour = if stock.favoured { 100.0 } else { 1.0 };
            *reward =
                stock.value * min(time / full, 1.0) / (time + setups + run.startup + 1.0) * bulk * chance * favour;
            self.work += 8;
            shortest + setups <= free
        });
        self.order = order;
    }

    /// Takes the stocks in order, which leaves the bin's pieces in order too. Whether all of them fitted.
    pub fn fill_in_order(&mut self, pool: &Pool, class: usize, room: Length, bin: &mut Bin) -> bool {
        self.begin(class, bin);
        let mut all = true;
        for stock in &pool.stocks {
            all &= self.add_group(pool, stock, room, None, bin) == stock.volume;
        }
        all
    }

    #[inline(always)]
    fn new_setups(&self, suite: usize, class: usize) -> Length {
        let mut length = Length::default();
        for &setup in &self.tables.problem.suites[suite].setups {
            if self.has_setup[setup] != self.stamp {
                length = length + self.tables.setup(setup, class);
            }
        }
        length
    }

    /// Gives the volume taken. With no `whim`, that is all that fits.
    fn add_group(&mut self, pool: &Pool, stock: &Stock, room: Length, whim: Option<f64>, bin: &mut Bin) -> f64 {
        let tables = self.tables;
        let Some(run) = tables.run_or_replay(stock.suite, bin.class).filter(|_| self.barred[stock.suite] != self.stamp)
        else {
            return 0.0;
        };
        let setups = self.new_setups(stock.suite, bin.class);
        let room = room - bin.length - setups;
        self.work += 8;
        if min(room.expected, room.cautious) < run.startup {
            return 0.0;
        }
        let mut span = run.span_within(room);
        // Now and then a group is cut short, to leave room for another suite or no worker idle.
        if stock.volume > stock.longest && whim.is_some_and(|whim| self.dice.chance(0.3 * whim)) {
            let level = 1.02 * stock.volume / run.workers as f64;
            span = min(
                span,
                [level, max(stock.longest, level * self.dice.share()), span * self.dice.share()][self.dice.below(3)]
                    .ceil(),
            );
        }
        let before = bin.pieces.len();
        let mut load = Load::default();
        // Risk is shared among the busy workers, so an item may fit only in company. That is hoped for at first.
        for busy in [if stock.sand > 0.0 { run.workers } else { stock.end - stock.start }, 1] {
            bin.pieces.truncate(before);
            let limits = Limits { span, room, busy: busy as f64 };
            load = self.take_items(&pool.pieces[stock.start..stock.end], run, limits, whim, bin);
            if stock.sand > 0.0 {
                let sand = &self.sands[stock.suite];
                let time = sand.fitting(load, stock.sand, run, span, room);
                self.work += if tables.suites[stock.suite].risky { 30 } else { 4 };
                if time > 0.0 {
                    load = sand.added(load, time, run);
                    bin.pieces.push(Piece { time, ..pool.pieces[stock.end] });
                }
            }
            if load.risk == 0.0 || load.length(run).fits(room) {
                break;
            }
        }
        if bin.pieces.len() > before {
            let suite = &tables.problem.suites[stock.suite];
            self.setups_had += usize::from(setups.expected > 0.0);
            suite.setups.iter().for_each(|&setup| self.has_setup[setup] = self.stamp);
            suite.apart_from.iter().for_each(|&other| self.barred[other] = self.stamp);
            bin.length = bin.length + setups + load.length(run);
            bin.value += bin.pieces[before..].iter().map(|piece| piece.time * piece.rate).sum::<f64>();
            self.work += 12 + suite.apart_from.len() as u64 / 2;
        }
        load.volume
    }

    /// Goes longest first, as the workers will, so that the span is exact.
    fn take_items(&mut self, items: &[Piece], run: &Run, limits: Limits, whim: Option<f64>, bin: &mut Bin) -> Load {
        let Limits { span, room, busy } = limits;
        let mut load = Load::default();
        let Some(suite) = items.first().map(|piece| piece.suite as usize) else { return load };
        let ranked = &self.tables.suites[suite];
        let (capacity, mut units_left) = (span * run.workers as f64, ranked.max_units.unwrap_or(f64::MAX));
        // Under a limit on units, time is kept for the shortest items, lest they be left to fill jobs of their own.
        let (mut kept_from, mut kept) = (items.len(), 0.0);
        if ranked.max_units.is_some() && whim.is_some_and(|whim| !self.dice.chance(0.5 * whim)) {
            for piece in items.iter().rev().take((units_left as usize).saturating_sub(1)) {
                if kept + piece.time + min(items[0].time, span) > capacity {
                    break;
                }
                (kept, kept_from) = (kept + piece.time, kept_from - 1);
            }
        }
        let skip = whim
            .filter(|_| items.len() > 1 && self.dice.chance(0.7))
            .map_or(0.0, |whim| 0.5 * whim * self.dice.share());
        self.workers.reset(run.workers);
        let mut next = 0;
        while let Some(&piece) = items.get(next).filter(|_| units_left > 0.0) {
            self.work += 2;
            let gap =
                min(span - self.workers.first_free, capacity - load.volume - if next < kept_from { kept } else { 0.0 });
            if piece.time > gap {
                let end = if next < kept_from { kept_from } else { items.len() };
                next += items[next..end].partition_point(|piece| piece.time > gap);
                continue;
            }
            next += 1;
            if skip > 0.0 && self.dice.chance(skip) {
                continue;
            }
            let span = max(load.span, self.workers.first_free + piece.time);
            let mut with = Load { span, volume: load.volume + piece.time, items: load.items + 1.0, ..load };
            if ranked.risky || ranked.max_units.is_some() {
                let item = self.tables.item(suite, piece.rank as usize);
                with.risk += ms(item.risk);
                self.work += 3;
                if f64::from(item.units) > units_left || !run.length(span, with.risk, max(with.items, busy)).fits(room)
                {
                    continue;
                }
                units_left -= f64::from(item.units);
                if let Some(released) = items.get(kept_from) {
                    (kept, kept_from) = (kept - released.time, kept_from + 1);
                }
            }
            load = with;
            self.work += 1 + run.workers as u64 / 4;
            self.workers.add(piece.time);
            bin.pieces.push(piece);
        }
        load
    }
}

//! Fills one job from a pool of pieces.

use super::dice::Dice;
use super::sand::{Load, Piece, Sand};
use super::tables::{Length, Run, Tables, Workers, max, min, ms, sort_descending};

/// A job as the search holds it.
#[derive(Clone, Default)]
pub struct Bin {
    pub class: usize,
    /// In order of key, once the bin is in a packing.
    pub pieces: Vec<Piece>,
    pub length: Length,
    /// What the relaxation pays for its pieces.
    pub value: f64,
    pub cost: f64,
    pub energy: f64,
}

impl Bin {
    pub fn first_suite(&self) -> usize {
        self.pieces[0].suite as usize
    }
}

/// One suite's part of a pool.
#[derive(Clone, Copy)]
pub struct Stock {
    pub suite: usize,
    pub start: usize,
    /// Where its items end. Any sand follows.
    pub end: usize,
    pub sand: f64,
    /// Of its items, or zero.
    pub longest: f64,
    pub volume: f64,
    pub value: f64,
}

/// Pieces that have no job, in order of key.
#[derive(Default)]
pub struct Pool {
    pub pieces: Vec<Piece>,
    /// As of the last `survey`.
    pub stocks: Vec<Stock>,
    spare: Vec<Piece>,
}

impl Pool {
    pub fn add(&mut self, pieces: &[Piece]) {
        std::mem::swap(&mut self.pieces, &mut self.spare);
        self.pieces.clear();
        let mut next = 0;
        for &piece in pieces {
            let (start, key) = (next, piece.key());
            while next < self.spare.len() && self.spare[next].key() < key {
                next += 1;
            }
            if start < next {
                self.pieces.extend_from_slice(&self.spare[start..next]);
            }
            match self.spare.get_mut(next) {
                Some(sand) if sand.key() == key => sand.time += piece.time,
                _ => self.pieces.push(piece),
            }
        }
        self.pieces.extend_from_slice(&self.spare[next..]);
    }

    pub fn remove(&mut self, pieces: &[Piece]) {
        let mut next = 0;
        self.pieces.retain_mut(|piece| match pieces.get(next) {
            Some(taken) if taken.key() == piece.key() => {
                next += 1;
                piece.time -= taken.time;
                piece.time > 0.0
            }
            _ => true,
        });
    }

    pub fn survey(&mut self) {
        self.stocks.clear();
        let mut start = 0;
        while let Some(first) = self.pieces.get(start) {
            let longest = if first.is_sand() { 0.0 } else { first.time };
            let mut stock =
                Stock { suite: first.suite as usize, start, end: start, sand: 0.0, longest, volume: 0.0, value: 0.0 };
            while let Some(piece) = self.pieces.get(start).filter(|piece| piece.suite == first.suite) {
                stock.volume += piece.time;
                stock.value += piece.time * piece.rate;
                start += 1;
                if piece.is_sand() {
                    stock.sand = piece.time;
                } else {
                    stock.end = start;
                }
            }
            self.stocks.push(stock);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Recipe {
    pub class: usize,
    pub room: Length,
    /// The stock to take from first.
    pub seed: usize,
    /// From zero, for a greedy fill, to one: how often chance overrules it.
    pub whim: f64,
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
            barred,
            order: Vec::new(),
            workers: Workers::default(),
        }
    }

    fn begin(&mut self, class: usize, bin: &mut Bin) {
        self.stamp += 1;
        bin.pieces.clear();
        (bin.class, bin.length, bin.value) = (class, Length::both(self.tables.classes[class].setup), 0.0);
    }

    /// Takes what it can of the seed, then of the other stocks, the most rewarding first.
    pub fn fill(&mut self, pool: &Pool, recipe: Recipe, bin: &mut Bin) {
        self.begin(recipe.class, bin);
        let seed = &pool.stocks[recipe.seed];
        self.add_group(pool, seed, recipe.room, recipe.whim, bin);
        if bin.pieces.is_empty() {
            return;
        }
        let left = recipe.room - bin.length;
        let free = min(left.expected, left.cautious);
        self.order.clear();
        self.work += 2 * pool.stocks.len() as u64;
        for (index, stock) in pool.stocks.iter().enumerate() {
            let Some(run) = self.tables.run(stock.suite, recipe.class) else { continue };
            let shortest = if stock.sand > 0.0 { 0.0 } else { pool.pieces[stock.end - 1].time };
            if index == recipe.seed || shortest * run.pace > free || !self.tables.alike(stock.suite, seed.suite) {
                continue;
            }
            let overhead = self.new_setups(stock.suite, recipe.class).expected + run.startup;
            let (full, longest) = (stock.volume * run.pace, stock.longest * run.scale.value());
            let time = min(max(full, longest), free - overhead);
            if time > 0.0 {
                let reward = stock.value * min(time / full, 1.0) / (time + overhead);
                // Long items go first, as short ones can fill what they leave.
                let bulk = 1.0 + 0.5 * min(longest, time) / free;
                self.order.push((reward * bulk * (1.0 + 2.0 * recipe.whim * self.dice.share()), index));
            }
        }
        sort_descending(&mut self.order);
        self.work += 6 * self.order.len() as u64;
        for next in 0..self.order.len() {
            self.add_group(pool, &pool.stocks[self.order[next].1], recipe.room, recipe.whim, bin);
        }
    }

    /// Takes the stocks in order, which leaves the bin's pieces in order too. Whether all of them fitted.
    pub fn fill_in_order(&mut self, pool: &Pool, class: usize, room: Length, bin: &mut Bin) -> bool {
        self.begin(class, bin);
        let mut all = true;
        for stock in &pool.stocks {
            all &= self.add_group(pool, stock, room, -1.0, bin) == stock.volume;
        }
        all
    }

    fn new_setups(&self, suite: usize, class: usize) -> Length {
        let mut length = Length::default();
        for &setup in &self.tables.problem.suites[suite].setups {
            if self.has_setup[setup] != self.stamp {
                length = length + self.tables.setup(setup, class);
            }
        }
        length
    }

    /// Gives the volume taken.
    fn add_group(&mut self, pool: &Pool, stock: &Stock, room: Length, whim: f64, bin: &mut Bin) -> f64 {
        let tables = self.tables;
        let Some(run) = tables.run(stock.suite, bin.class).filter(|_| self.barred[stock.suite] != self.stamp) else {
            return 0.0;
        };
        let setups = self.new_setups(stock.suite, bin.class);
        let room = room - bin.length - setups;
        self.work += 4;
        if min(room.expected, room.cautious) < run.startup {
            return 0.0;
        }
        let mut span = run.span_within(room);
        if whim > 0.0 && stock.volume > stock.longest && self.dice.chance(0.3 * whim) {
            let level = 1.02 * stock.volume / run.workers as f64;
            span = min(
                span,
                [level, max(stock.longest, level * self.dice.share()), span * self.dice.share()][self.dice.below(3)]
                    .ceil(),
            );
        }
        let before = bin.pieces.len();
        let mut load = self.take_items(&pool.pieces[stock.start..stock.end], run, span, room, whim, bin);
        if stock.sand > 0.0 {
            let sand = &self.sands[stock.suite];
            let time = sand.fitting(load, stock.sand, run, span, room);
            self.work += if tables.suites[stock.suite].risky { 30 } else { 4 };
            if time > 0.0 {
                load = sand.added(load, time, run);
                bin.pieces.push(Piece { time, ..pool.pieces[stock.end] });
            }
        }
        if bin.pieces.len() > before {
            let suite = &tables.problem.suites[stock.suite];
            suite.setups.iter().for_each(|&setup| self.has_setup[setup] = self.stamp);
            suite.apart_from.iter().for_each(|&other| self.barred[other] = self.stamp);
            bin.length = bin.length + setups + load.length(run);
            bin.value += bin.pieces[before..].iter().map(|piece| piece.time * piece.rate).sum::<f64>();
            self.work += 6 + suite.apart_from.len() as u64 / 2;
        }
        load.volume
    }

    /// Goes longest first, as the workers will, so that the span is exact.
    fn take_items(&mut self, items: &[Piece], run: &Run, span: f64, room: Length, whim: f64, bin: &mut Bin) -> Load {
        let mut load = Load::default();
        let Some(suite) = items.first().map(|piece| piece.suite as usize) else { return load };
        let ranked = &self.tables.suites[suite];
        let (capacity, mut units_left) = (span * run.workers as f64, ranked.max_units.unwrap_or(f64::MAX));
        // Under a limit on units, time is kept for the shortest items, lest they be left to fill jobs of their own.
        let (mut kept_from, mut kept) = (items.len(), 0.0);
        if ranked.max_units.is_some() && whim >= 0.0 && !self.dice.chance(0.5 * whim) {
            while kept_from > 0
                && ((items.len() - kept_from + 1) as f64) < units_left
                && kept + items[kept_from - 1].time + min(items[0].time, span) <= capacity
            {
                kept_from -= 1;
                kept += items[kept_from].time;
            }
        }
        let skip =
            if whim > 0.0 && items.len() > 1 && self.dice.chance(0.7) { 0.5 * whim * self.dice.share() } else { 0.0 };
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
                if f64::from(item.units) > units_left || !with.length(run).fits(room) {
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

//! Fills one bin from a pool of pieces. Every piece enters a bin through `Filler::add_group`.
//!
//! Design: Filling a bin.

use super::pool::{Bin, Pool, PooledSuite};
use super::random::Random;
use super::sand::{GroupLoad, Piece, Sand};
use super::work::{Meter, Operation};
use super::workers::WorkerLoads;
use crate::solve::order::highest;
use crate::solve::quantity::{Cost, Extent, Millis, Rate, max, min};
use crate::solve::tables::{SuiteOnClass, Tables};

/// A quick estimate of a length may be over by this without ruling anything out, as real lengths are whole
/// milliseconds.
pub const ESTIMATE_ERROR: Millis = Millis(0.5);
/// Even without noise, an item that fills the bin raises its suite's reward by this share. Long items go first, as
/// short ones can fill what they leave.
const LONG_ITEM_BONUS: f64 = 0.05;
/// A favoured suite's reward is multiplied by this, which puts it before all but far more valuable ones.
const FAVOUR: f64 = 100.0;
/// At full noise, a group is cut short this often, to leave room for another suite or to leave no worker idle.
const CUT_CHANCE: f64 = 0.3;
/// A group that is cut to its workers' mean load gets this much more, as real items never level exactly.
const LEVEL_SLACK: f64 = 1.02;
/// At full noise, a group under a limit on units keeps no time for short items this often, as that is not always best.
const KEEP_NOTHING_CHANCE: f64 = 0.5;
/// So many groups pass over items at random, which is how items trade places. The others take all that fits.
const SKIPPING_CHANCE: f64 = 0.7;
/// Such a group passes over up to this share of its items, at full noise.
const MOST_SKIPPED: f64 = 0.5;

/// What kind of bin to fill.
#[derive(Clone, Copy)]
pub struct BinSpec {
    pub class: usize,
    pub room: Extent,
    /// The index in the pool's suites of the one to take from first.
    pub anchor: usize,
    /// From zero, for a greedy fill, to one: how often chance overrules it.
    pub noise: f64,
}

/// What one group may take.
struct GroupLimits {
    span: Millis,
    room: Extent,
    /// The workers that are taken to share its risk.
    busy: f64,
}

/// It holds the search's one source of chance and its one meter, as it uses both the most.
pub struct Filler<'a> {
    pub random: Random,
    pub meter: Meter,
    tables: &'a Tables<'a>,
    sands: &'a [Sand],
    /// Counts bins. An entry of the next two lists holds for the present bin if it equals this, so none is ever
    /// cleared.
    stamp: u64,
    /// By set-up: the bin runs it.
    has_setup: Vec<u64>,
    /// By suite: the bin holds one that it is kept apart from.
    barred: Vec<u64>,
    /// How many of the bin's groups brought a new set-up.
    setups_added: usize,
    /// The pool's suites that the bin may still take, with their rewards.
    rewards: Vec<(Rate, usize)>,
    workers: WorkerLoads,
}

impl<'a> Filler<'a> {
    pub fn new(tables: &'a Tables<'a>, sands: &'a [Sand]) -> Self {
        Self {
            random: Random::new(tables.problem.search.seed),
            meter: Meter::default(),
            tables,
            sands,
            stamp: 0,
            has_setup: vec![0; tables.problem.setups.len()],
            barred: vec![0; tables.suites.len()],
            setups_added: 0,
            rewards: Vec::new(),
            workers: WorkerLoads::default(),
        }
    }

    fn begin(&mut self, class: usize, bin: &mut Bin) {
        (self.stamp, self.setups_added) = (self.stamp + 1, 0);
        bin.pieces.clear();
        (bin.class, bin.length, bin.value) = (class, Extent::both(self.tables.classes[class].setup), Cost::ZERO);
    }

    /// Takes what it can of the anchor, then of the other suites, the most rewarding first.
    pub fn fill(&mut self, pool: &Pool, spec: BinSpec, bin: &mut Bin) {
        let anchor = &pool.suites[spec.anchor];
        self.begin(spec.class, bin);
        self.add_group(pool, anchor, spec.room, Some(spec.noise), bin);
        if bin.pieces.is_empty() {
            return;
        }
        self.rewards.clear();
        self.meter.charge(Operation::Scan(pool.suites.len()));
        for (index, pooled) in pool.suites.iter().enumerate() {
            if index != spec.anchor && self.tables.alike(pooled.suite, anchor.suite) {
                self.rewards.push((Rate::ZERO, index));
            }
        }
        let mut stale = true;
        loop {
            if stale {
                self.reward(pool, spec, (spec.room - bin.length).shorter());
            }
            self.meter.charge(Operation::PickSuite { suites: self.rewards.len() });
            if self.rewards.is_empty() {
                return;
            }
            let best = highest(self.rewards.len(), |place| self.rewards[place].0.0);
            let (pooled, setups_before) = (&pool.suites[self.rewards.swap_remove(best).1], self.setups_added);
            let taken = self.add_group(pool, pooled, spec.room, Some(spec.noise), bin);
            // Rewards change little until the bin is nearly full or has a new set-up to share.
            stale = taken < pooled.volume || self.setups_added != setups_before;
        }
    }

    /// Drops the suites of which nothing fits in `free`, and gives the others their reward for each millisecond.
    fn reward(&mut self, pool: &Pool, spec: BinSpec, free: Millis) {
        let mut rewards = std::mem::take(&mut self.rewards);
        self.meter.charge(Operation::FilterSuites { suites: rewards.len() });
        rewards.retain_mut(|(reward, index)| {
            let pooled = &pool.suites[*index];
            let Some(pair) = self.tables.pair(pooled.suite, spec.class) else { return false };
            let shortest = pair.startup + pooled.shortest * pair.pace * pair.workers as f64 - ESTIMATE_ERROR;
            if shortest > free {
                return false;
            }
            let setups = self.new_setups(pooled.suite, spec.class).expected;
            let (full, longest) = (pooled.volume * pair.pace, pooled.longest * pair.pace * pair.workers as f64);
            let time = min(max(full, longest), free - setups - pair.startup);
            let rate = pooled.value * min(time / full, 1.0) / (time + setups + pair.startup + Millis::ONE);
            let bonus = 1.0 + (LONG_ITEM_BONUS + spec.noise * spec.noise) * min(longest, time) / free;
            let luck = 1.0 + spec.noise * self.random.share();
            *reward = rate * bonus * luck * if pooled.favoured { FAVOUR } else { 1.0 };
            self.meter.charge(Operation::RewardSuite);
            shortest + setups <= free
        });
        self.rewards = rewards;
    }

    /// Takes the suites in order, which leaves the bin's pieces in order too. Gives whether all of the pool fitted.
    pub fn fill_in_order(&mut self, pool: &Pool, class: usize, room: Extent, bin: &mut Bin) -> bool {
        self.begin(class, bin);
        let mut all = true;
        for pooled in &pool.suites {
            all &= self.add_group(pool, pooled, room, None, bin) == pooled.volume;
        }
        all
    }

    #[inline(always)]
    fn new_setups(&self, suite: usize, class: usize) -> Extent {
        let mut length = Extent::default();
        for &setup in &self.tables.problem.suites[suite].setups {
            if self.has_setup[setup] != self.stamp {
                length = length + self.tables.setup(setup, class);
            }
        }
        length
    }

    /// Gives the volume taken. With no `noise`, that is all that fits, and nothing is drawn.
    fn add_group(
        &mut self,
        pool: &Pool,
        pooled: &PooledSuite,
        room: Extent,
        noise: Option<f64>,
        bin: &mut Bin,
    ) -> Millis {
        let (tables, suite) = (self.tables, pooled.suite);
        let Some(pair) = tables.pair_even_if_closed(suite, bin.class).filter(|_| self.barred[suite] != self.stamp)
        else {
            return Millis::ZERO;
        };
        let setups = self.new_setups(suite, bin.class);
        let room = room - bin.length - setups;
        self.meter.charge(Operation::BeginGroup);
        if room.shorter() < pair.startup {
            return Millis::ZERO;
        }
        let mut span = pair.span_within(room);
        if pooled.volume > pooled.longest && noise.is_some_and(|noise| self.random.chance(CUT_CHANCE * noise)) {
            let level = LEVEL_SLACK * pooled.volume / pair.workers as f64;
            let cuts = [level, max(pooled.longest, level * self.random.share()), span * self.random.share()];
            span = min(span, cuts[self.random.below(cuts.len())].ceil());
        }
        let before = bin.pieces.len();
        let mut load = GroupLoad::default();
        // Busy workers share the risk, so an item may fit only in company. The first pass counts on that company, and
        // the second, if it did not come, does not.
        for busy in [if pooled.has_sand() { pair.workers } else { pooled.end - pooled.start }, 1] {
            bin.pieces.truncate(before);
            let limits = GroupLimits { span, room, busy: busy as f64 };
            load = self.take_items(&pool.pieces[pooled.start..pooled.end], pair, limits, noise, bin);
            if pooled.has_sand() {
                let sand = &self.sands[suite];
                let time = sand.fitting(load, pooled.sand, pair, span, room);
                self.meter.charge(Operation::FitSand { risky: tables.suites[suite].risky });
                if time > Millis::ZERO {
                    load = sand.added(load, time, pair);
                    bin.pieces.push(Piece { time, ..pool.pieces[pooled.end] });
                }
            }
            if load.risk == Millis::ZERO || load.length(pair).fits(room) {
                break;
            }
        }
        if bin.pieces.len() > before {
            let kept_apart = &tables.suites[suite].kept_apart;
            self.setups_added += usize::from(setups.expected > Millis::ZERO);
            tables.problem.suites[suite].setups.iter().for_each(|&setup| self.has_setup[setup] = self.stamp);
            kept_apart.iter().for_each(|&other| self.barred[other] = self.stamp);
            bin.length = bin.length + setups + load.length(pair);
            bin.value += bin.pieces[before..].iter().map(Piece::value).sum::<Cost>();
            self.meter.charge(Operation::EndGroup { kept_apart: kept_apart.len() });
        }
        load.volume
    }

    /// Goes longest first, as the workers will, so that the span is exact.
    fn take_items(
        &mut self,
        pieces: &[Piece],
        pair: &SuiteOnClass,
        GroupLimits { span, room, busy }: GroupLimits,
        noise: Option<f64>,
        bin: &mut Bin,
    ) -> GroupLoad {
        let mut load = GroupLoad::default();
        let Some(suite) = pieces.first().map(|piece| piece.suite as usize) else { return load };
        let table = &self.tables.suites[suite];
        let (capacity, mut units_left) = (span * pair.workers as f64, table.max_units.unwrap_or(f64::MAX));
        // Under a limit on units, time is kept for the shortest items, lest they be left to fill jobs of their own.
        let (mut kept_from, mut kept) = (pieces.len(), Millis::ZERO);
        if table.max_units.is_some() && noise.is_some_and(|noise| !self.random.chance(KEEP_NOTHING_CHANCE * noise)) {
            for piece in pieces.iter().rev().take((units_left as usize).saturating_sub(1)) {
                if kept + piece.time + min(pieces[0].time, span) > capacity {
                    break;
                }
                (kept, kept_from) = (kept + piece.time, kept_from - 1);
            }
        }
        let skip = noise
            .filter(|_| pieces.len() > 1 && self.random.chance(SKIPPING_CHANCE))
            .map_or(0.0, |noise| MOST_SKIPPED * noise * self.random.share());
        self.workers.reset(pair.workers);
        let mut next = 0;
        while let Some(&piece) = pieces.get(next).filter(|_| units_left > 0.0) {
            self.meter.charge(Operation::TryItem);
            let held_back = if next < kept_from { kept } else { Millis::ZERO };
            let gap = min(span - self.workers.first_free, capacity - load.volume - held_back);
            if piece.time > gap {
                let end = if next < kept_from { kept_from } else { pieces.len() };
                next += pieces[next..end].partition_point(|piece| piece.time > gap);
                continue;
            }
            next += 1;
            if skip > 0.0 && self.random.chance(skip) {
                continue;
            }
            let span = self.workers.span_with(load.span, piece.time);
            let mut with = GroupLoad { span, volume: load.volume + piece.time, items: load.items + 1.0, ..load };
            if table.risky || table.max_units.is_some() {
                let item = self.tables.item(suite, piece.rank as usize);
                with.risk += Millis::of(item.risk);
                self.meter.charge(Operation::CheckRiskAndUnits);
                if f64::from(item.units) > units_left || !pair.length(span, with.risk, max(with.items, busy)).fits(room)
                {
                    continue;
                }
                units_left -= f64::from(item.units);
                if let Some(released) = pieces.get(kept_from) {
                    (kept, kept_from) = (kept - released.time, kept_from + 1);
                }
            }
            load = with;
            self.meter.charge(Operation::TakeItem { workers: pair.workers });
            self.workers.add(piece.time);
            bin.pieces.push(piece);
        }
        load
    }
}

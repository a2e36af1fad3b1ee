//! The search's arithmetic.
//!
//! Times and money are whole numbers held in `f64`: exact at any real size, alike on every platform, and free of
//! overflow.

use crate::base::measure::{Ratio, Time};
use std::ops::{Add, Sub};

/// Longer than any plan.
pub const FOREVER: f64 = 1e15;

/// `f64::min` is a library call in wasm.
pub fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

pub fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

pub fn ms(time: Time) -> f64 {
    time.0 as f64
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The first index below `count` with the highest key.
pub fn highest(count: usize, key: impl Fn(usize) -> f64) -> usize {
    let mut best = (f64::MIN, 0);
    for index in 0..count {
        if key(index) > best.0 {
            best = (key(index), index);
        }
    }
    best.1
}

/// Sorts indices by their keys, highest first and then by index. One sort serves all, to keep the wasm small.
pub fn sort_descending(keyed: &mut [(f64, usize)]) {
    keyed.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
}

pub fn descending(keys: &mut dyn Iterator<Item = f64>) -> Vec<usize> {
    let mut keyed: Vec<(f64, usize)> = keys.zip(0..).collect();
    sort_descending(&mut keyed);
    keyed.iter().map(|&(_, index)| index).collect()
}

/// A `Ratio` that rounds as `Ratio::of` does.
#[derive(Clone, Copy)]
pub struct Factor {
    numerator: f64,
    denominator: f64,
}

impl Factor {
    pub fn new(ratio: Ratio, plus: f64) -> Self {
        let denominator = ratio.denominator as f64;
        Self { numerator: ratio.numerator as f64 + plus * denominator, denominator }
    }

    pub fn of(self, time: f64) -> f64 {
        (time * self.numerator / self.denominator).ceil()
    }

    /// The longest time that scales to `room` or less.
    pub fn within(self, room: f64) -> f64 {
        min((room * self.denominator / self.numerator).floor(), FOREVER)
    }

    pub fn value(self) -> f64 {
        self.numerator / self.denominator
    }
}

#[derive(Clone, Copy, Default)]
pub struct Length {
    pub expected: f64,
    pub cautious: f64,
}

impl Length {
    pub fn both(time: f64) -> Self {
        Self { expected: time, cautious: time }
    }

    pub fn fits(self, room: Self) -> bool {
        self.expected <= room.expected && self.cautious <= room.cautious
    }
}

impl Add for Length {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { expected: self.expected + other.expected, cautious: self.cautious + other.cautious }
    }
}

impl Sub for Length {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { expected: self.expected - other.expected, cautious: self.cautious - other.cautious }
    }
}

/// The loads of a group's workers, as items go to the one that is free soonest.
#[derive(Clone, Default)]
pub struct Workers {
    /// When each item so far ends, soonest first. The last `count` are the workers' loads.
    ends: Vec<f64>,
    count: usize,
    pub first_free: f64,
    pub last_free: f64,
}

impl Workers {
    pub fn reset(&mut self, count: usize) {
        self.ends.clear();
        (self.count, self.first_free, self.last_free) = (count, 0.0, 0.0);
    }

    #[inline(always)]
    pub fn add(&mut self, time: f64) {
        let end = self.first_free + time;
        self.last_free = max(self.last_free, end);
        let mut place = self.ends.len();
        self.ends.push(end);
        let ends = self.ends.as_mut_slice();
        while place > 0 && ends[place - 1] > end {
            ends[place] = ends[place - 1];
            place -= 1;
        }
        ends[place] = end;
        if ends.len() >= self.count {
            self.first_free = ends[ends.len() - self.count];
        }
    }
}

//! Pieces in a job, and pieces that have none.

use super::dice::Dice;
use super::numbers::{Length, min};
use super::sand::Piece;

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
    /// Of its items or, if it has sand, a little.
    pub shortest: f64,
    /// Taken before the others.
    pub favoured: bool,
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

    /// Favours, with a few exceptions, the stocks that were mostly in this bin.
    pub fn favour(&mut self, bin: &Bin, dice: &mut Dice) {
        let exceptions = 1.0 / self.stocks.len() as f64;
        let mut pieces = bin.pieces.iter().peekable();
        for stock in &mut self.stocks {
            let mut held = 0.0;
            while let Some(piece) = pieces.next_if(|piece| piece.suite as usize <= stock.suite) {
                held += if piece.suite as usize == stock.suite { piece.time } else { 0.0 };
            }
            stock.favoured = (held > stock.volume * (0.5 + 0.5 * dice.share())) != dice.chance(exceptions);
        }
    }

    pub fn survey(&mut self) {
        self.stocks.clear();
        let mut start = 0;
        while let Some(first) = self.pieces.get(start) {
            let longest = if first.is_sand() { 0.0 } else { first.time };
            let mut stock = Stock {
                suite: first.suite as usize,
                start,
                end: start,
                sand: 0.0,
                longest,
                shortest: 0.0,
                favoured: false,
                volume: 0.0,
                value: 0.0,
            };
            while let Some(piece) = self.pieces.get(start).filter(|piece| piece.suite == first.suite) {
                stock.volume += piece.time;
                stock.value += piece.time * piece.rate;
                start += 1;
                if piece.is_sand() {
                    (stock.sand, stock.shortest) = (piece.time, min(piece.time / 1e3, 100.0));
                } else {
                    (stock.end, stock.shortest) = (start, piece.time);
                }
            }
            self.stocks.push(stock);
        }
    }
}

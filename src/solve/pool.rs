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
        self.pieces.extend_from_slice(&self.spare);
        self.pieces.extend_from_slice(pieces);
        let (merged, held) = (self.pieces.as_mut_slice(), self.spare.as_mut_slice());
        let (mut next, mut count) = (0, 0);
        for piece in pieces {
            while next < held.len() && held[next].key() < piece.key() {
                merged[count] = held[next];
                (next, count) = (next + 1, count + 1);
            }
            if next < held.len() && held[next].key() == piece.key() {
                held[next].time += piece.time;
            } else {
                merged[count] = *piece;
                count += 1;
            }
        }
        self.pieces.truncate(count);
        self.pieces.extend_from_slice(&held[next..]);
    }

    pub fn remove(&mut self, pieces: &[Piece]) {
        let held = self.pieces.as_mut_slice();
        let (mut next, mut count) = (0, 0);
        for index in 0..held.len() {
            let mut piece = held[index];
            if next < pieces.len() && pieces[next].key() == piece.key() {
                piece.time -= pieces[next].time;
                next += 1;
                if piece.time <= 0.0 {
                    continue;
                }
            }
            held[count] = piece;
            count += 1;
        }
        self.pieces.truncate(count);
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

/// Puts pieces in order of key. Each suite's are already together and in order, so only whole suites move.
pub fn sort_pieces(pieces: &mut [Piece]) {
    let mut start = 0;
    for end in 1..pieces.len() + 1 {
        let suite = pieces[start].suite;
        if end == pieces.len() || pieces[end].suite != suite {
            let place = pieces[..start].partition_point(|piece| piece.suite < suite);
            if place < start {
                pieces[place..end].rotate_right(end - start);
            }
            start = end;
        }
    }
}

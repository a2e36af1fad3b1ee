//! Pieces in a job, and pieces that have none.
//!
//! Design: Words.

use super::random::Random;
use super::sand::Piece;
use crate::solve::order::highest;
use crate::solve::quantity::{Cost, Extent, Millis, min};
use crate::solve::solution::{PackedGroup, PackedJob};
use crate::solve::tables::Tables;

/// A gap is worth filling with sand if it takes one part in so many of it. A smaller one would not repay a group.
const SAND_PARTS: f64 = 1e3;
/// A gap of this length is worth filling however much sand there is.
const USEFUL_SAND: Millis = Millis(100.0);
/// A suite may be favoured if a bin held more than this share of it, and is surer to be the more it held.
const MOSTLY: f64 = 0.5;

/// A job as the search holds it.
#[derive(Clone, Default)]
pub struct Bin {
    pub class: usize,
    /// In order of key, once the bin is in a packing.
    pub pieces: Vec<Piece>,
    pub length: Extent,
    /// What the relaxation pays for its pieces.
    pub value: Cost,
    pub cost: Cost,
    pub energy: Cost,
}

impl Bin {
    pub fn first_suite(&self) -> usize {
        self.pieces[0].suite as usize
    }

    /// Each suite's pieces.
    pub fn groups(&self) -> impl Iterator<Item = &[Piece]> {
        self.pieces.chunk_by(|a, b| a.suite == b.suite)
    }

    /// A job with a group for each of `groups`, which holds its items longest first. A group of only sand is empty.
    pub fn without_sand(&self, tables: &Tables) -> PackedJob {
        let group = |pieces: &[Piece]| {
            let suite = pieces[0].suite as usize;
            let items = pieces.iter().filter(|piece| !piece.is_sand());
            PackedGroup {
                suite,
                items: items.map(|piece| tables.suites[suite].order[piece.rank as usize] as u32).collect(),
            }
        };
        PackedJob { class: self.class, groups: self.groups().map(group).collect() }
    }
}

/// One suite's part of a pool.
#[derive(Clone, Copy, Default)]
pub struct PooledSuite {
    pub suite: usize,
    /// Where its pieces start in the pool.
    pub start: usize,
    /// Where its items end. Any sand follows.
    pub end: usize,
    pub sand: Millis,
    /// Its longest item, or zero.
    pub longest: Millis,
    /// The least that is worth taking: its shortest item, or a little of its sand.
    pub shortest: Millis,
    /// Whether to take it before the others.
    pub favoured: bool,
    pub volume: Millis,
    pub value: Cost,
}

impl PooledSuite {
    pub fn has_sand(&self) -> bool {
        self.sand > Millis::ZERO
    }
}

/// Pieces that have no job, in order of key.
#[derive(Default)]
pub struct Pool {
    pub pieces: Vec<Piece>,
    /// As of the last `summarise`.
    pub suites: Vec<PooledSuite>,
    spare: Vec<Piece>,
}

impl Pool {
    /// Merges in pieces that are in order of key. Sand of one suite becomes one piece.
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

    /// Takes out pieces that are in order of key. Sand may be taken in part.
    pub fn remove(&mut self, pieces: &[Piece]) {
        let held = self.pieces.as_mut_slice();
        let (mut next, mut count) = (0, 0);
        for index in 0..held.len() {
            let mut piece = held[index];
            if next < pieces.len() && pieces[next].key() == piece.key() {
                piece.time -= pieces[next].time;
                next += 1;
                if piece.time <= Millis::ZERO {
                    continue;
                }
            }
            held[count] = piece;
            count += 1;
        }
        self.pieces.truncate(count);
    }

    /// Favours the suites that were mostly in this bin, with one exception on average.
    pub fn favour(&mut self, bin: &Bin, random: &mut Random) {
        let exceptions = 1.0 / self.suites.len() as f64;
        let mut pieces = bin.pieces.iter().peekable();
        for pooled in &mut self.suites {
            let mut held = Millis::ZERO;
            while let Some(piece) = pieces.next_if(|piece| piece.suite as usize <= pooled.suite) {
                held += if piece.suite as usize == pooled.suite { piece.time } else { Millis::ZERO };
            }
            let mostly = held > pooled.volume * (MOSTLY + (1.0 - MOSTLY) * random.share());
            pooled.favoured = mostly != random.chance(exceptions);
        }
    }

    /// The index in `suites` of the one whose longest item is worth most.
    pub fn hardest_suite(&self) -> usize {
        highest(self.suites.len(), |index| (self.suites[index].longest * self.pieces[self.suites[index].start].rate).0)
    }

    /// Brings `suites` up to date with `pieces`.
    pub fn summarise(&mut self) {
        self.suites.clear();
        let mut start = 0;
        while let Some(first) = self.pieces.get(start) {
            let longest = if first.is_sand() { Millis::ZERO } else { first.time };
            let mut pooled =
                PooledSuite { suite: first.suite as usize, start, end: start, longest, ..PooledSuite::default() };
            while let Some(piece) = self.pieces.get(start).filter(|piece| piece.suite == first.suite) {
                pooled.volume += piece.time;
                pooled.value += piece.value();
                start += 1;
                if piece.is_sand() {
                    (pooled.sand, pooled.shortest) = (piece.time, min(piece.time / SAND_PARTS, USEFUL_SAND));
                } else {
                    (pooled.end, pooled.shortest) = (start, piece.time);
                }
            }
            self.suites.push(pooled);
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

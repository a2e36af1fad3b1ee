//! Seeded draws that are the same on every platform.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Draws 32 bits whatever the width of `usize`, so that wasm32 and native code agree.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// Between zero and one, and neither.
    pub fn share(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) * (1.0 / 4_294_967_296.0)
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.share() < share
    }

    /// About exponentially distributed: a float's bits are nearly its logarithm.
    pub fn exponential(&mut self) -> f64 {
        (1f64.to_bits() - self.share().to_bits()) as f64 / (1u64 << 52) as f64
    }
}

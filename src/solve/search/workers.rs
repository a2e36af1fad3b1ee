//! `model::makespan`, one item at a time.

use crate::solve::quantity::{Millis, max};

/// The loads of a group's workers, as items go to the one that is free soonest.
#[derive(Clone, Default)]
pub struct WorkerLoads {
    /// When each item so far ends, soonest first. The last `count` are the workers' loads.
    ends: Vec<Millis>,
    count: usize,
    pub first_free: Millis,
}

impl WorkerLoads {
    pub fn new(count: usize) -> Self {
        Self { count, ..Self::default() }
    }

    /// Starts again with so many idle workers, and keeps the memory.
    pub fn reset(&mut self, count: usize) {
        self.ends.clear();
        (self.count, self.first_free) = (count, Millis::ZERO);
    }

    /// When the last worker ends, if that is `span` now and an item of this time is added.
    #[inline(always)]
    pub fn span_with(&self, span: Millis, time: Millis) -> Millis {
        max(span, self.first_free + time)
    }

    #[inline(always)]
    pub fn add(&mut self, time: Millis) {
        let end = self.first_free + time;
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

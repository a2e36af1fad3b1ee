//! Bins under the caps: where another may open, and when they all end.
//!
//! Design: Caps and queues.

use super::pool::Bin;
use super::sand::Piece;
use super::work::{Meter, Operation};
use super::workers::WorkerLoads;
use crate::solve::limits::{LaneGraph, TimeLimits};
use crate::solve::model::{Slot, timetable};
use crate::solve::order::descending;
use crate::solve::quantity::{Cost, Millis, max, min};
use crate::solve::tables::Tables;

/// The opening on a class that has no row left. No bin is this short.
const CLOSED: Millis = Millis(-1.0);

#[derive(Clone)]
pub struct Packing {
    pub bins: Vec<Bin>,
    /// What no bin holds, in order of key.
    pub unplaced: Vec<Piece>,
    pub cost: Cost,
    /// The number of bins in each class.
    counts: Vec<u32>,
}

impl Packing {
    pub fn new(tables: &Tables) -> Self {
        Self { bins: Vec::new(), unplaced: Vec::new(), cost: Cost::ZERO, counts: vec![0; tables.classes.len()] }
    }

    pub fn push(&mut self, bin: Bin) {
        self.cost += bin.cost;
        self.counts[bin.class] += 1;
        self.bins.push(bin);
    }

    /// The last bin takes its place.
    pub fn take(&mut self, index: usize) -> Bin {
        let bin = self.bins.swap_remove(index);
        self.cost -= bin.cost;
        self.counts[bin.class] -= 1;
        bin
    }

    fn count(&self, classes: &[usize]) -> u32 {
        classes.iter().map(|&class| self.counts[class]).sum()
    }

    pub fn may_queue(&self, tables: &Tables) -> bool {
        tables.problem.concurrency.iter().any(|cap| self.count(&cap.classes) > cap.jobs)
    }

    /// Sets `openings`, by class, to the longest cautious time that a further bin in this lane could have.
    pub fn find_openings(
        &self,
        tables: &Tables,
        lanes: &LaneGraph,
        limits: &TimeLimits,
        lane: usize,
        openings: &mut Vec<Millis>,
        meter: &mut Meter,
    ) {
        openings.clear();
        openings.extend((0..tables.classes.len()).map(|class| limits.longest_job(tables, lane, class)));
        meter.charge(Operation::Scan(openings.len()));
        for cap in tables.problem.row_caps.iter().filter(|cap| self.count(&cap.classes) >= cap.jobs) {
            cap.classes.iter().for_each(|&class| openings[class] = CLOSED);
        }
        for cap in tables.problem.concurrency.iter().filter(|cap| self.count(&cap.classes) >= cap.jobs) {
            let is_rival =
                |bin: &&Bin| cap.classes.contains(&bin.class) && lanes.overlap(lane, tables.lane(bin.first_suite()));
            let rivals: Vec<Millis> = self.bins.iter().filter(is_rival).map(|bin| held(tables, bin)).collect();
            // Jobs take places longest first, as items take workers.
            let mut places = WorkerLoads::new(cap.jobs.max(1) as usize);
            meter.charge(Operation::FindRivals { bins: self.bins.len() });
            if rivals.len() > cap.jobs as usize {
                descending(&mut rivals.iter().map(|time| time.0)).iter().for_each(|&rival| places.add(rivals[rival]));
                meter.charge(Operation::QueueRivals { rivals: rivals.len() });
            } else {
                rivals.iter().for_each(|&time| places.add(time));
            }
            for &class in &cap.classes {
                let left = limits.windows[lane] - places.first_free - tables.classes[class].wait;
                openings[class] = min(openings[class], left);
            }
        }
    }

    /// How long each lane takes if nothing queues.
    pub fn lane_lengths(&self, tables: &Tables) -> Vec<Millis> {
        let mut lengths = vec![Millis::ZERO; tables.problem.lanes.len()];
        for bin in &self.bins {
            let length = &mut lengths[tables.lane(bin.first_suite())];
            *length = max(*length, held(tables, bin));
        }
        lengths
    }

    /// The wall time with queueing, and the bin that is released last.
    pub fn queued_wall(&self, tables: &Tables) -> (Millis, usize) {
        let order = descending(&mut self.bins.iter().map(|bin| bin.length.expected.0));
        let slot = |bin: &Bin| Slot {
            lane: tables.lane(bin.first_suite()),
            class: bin.class,
            time: bin.length.cautious.to_time(),
        };
        let table = timetable(tables.problem, &order.iter().map(|&bin| slot(&self.bins[bin])).collect::<Vec<_>>());
        let last = (0..order.len()).max_by_key(|&place| table.released[place]).map_or(0, |place| order[place]);
        (Millis::of(table.end()), last)
    }
}

/// How long a bin holds its place.
fn held(tables: &Tables, bin: &Bin) -> Millis {
    tables.classes[bin.class].wait + bin.length.cautious
}

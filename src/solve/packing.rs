//! Bins under the caps: where another may open, and when they all end.

use super::frame::{Frame, Lanes};
use super::model::{Slot, timetable};
use super::numbers::{Workers, descending, max, min, ms};
use super::pool::Bin;
use super::sand::Piece;
use super::tables::Tables;
use crate::base::measure::Time;

#[derive(Clone)]
pub struct Packing {
    pub bins: Vec<Bin>,
    /// What no bin holds, in order of key.
    pub unplaced: Vec<Piece>,
    pub cost: f64,
    /// The number of bins in each class.
    counts: Vec<u32>,
}

impl Packing {
    pub fn new(tables: &Tables) -> Self {
        Self { bins: Vec::new(), unplaced: Vec::new(), cost: 0.0, counts: vec![0; tables.classes.len()] }
    }

    pub fn push(&mut self, bin: Bin) {
        self.cost += bin.cost;
        self.counts[bin.class] += 1;
        self.bins.push(bin);
    }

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

    /// For each class, how long a further bin in this lane could be: negative where there is no row for it.
    /// Gives the work done.
    pub fn openings(&self, tables: &Tables, lanes: &Lanes, frame: &Frame, lane: usize, limits: &mut Vec<f64>) -> usize {
        limits.clear();
        limits.extend((0..tables.classes.len()).map(|class| frame.limit(tables, lane, class)));
        let mut work = limits.len();
        for cap in tables.problem.row_caps.iter().filter(|cap| self.count(&cap.classes) >= cap.jobs) {
            cap.classes.iter().for_each(|&class| limits[class] = -1.0);
        }
        for cap in tables.problem.concurrency.iter().filter(|cap| self.count(&cap.classes) >= cap.jobs) {
            let is_rival =
                |bin: &&Bin| cap.classes.contains(&bin.class) && lanes.overlap(lane, tables.lane(bin.first_suite()));
            let rivals: Vec<f64> = self.bins.iter().filter(is_rival).map(|bin| held(tables, bin)).collect();
            let mut places = Workers::default();
            places.reset(cap.jobs.max(1) as usize);
            work += 2 * self.bins.len() + 20;
            if rivals.len() > cap.jobs as usize {
                descending(&mut rivals.iter().copied()).iter().for_each(|&rival| places.add(rivals[rival]));
                work += 10 * rivals.len();
            } else {
                rivals.iter().for_each(|&time| places.add(time));
            }
            for &class in &cap.classes {
                limits[class] =
                    min(limits[class], frame.windows[lane] - places.first_free - tables.classes[class].wait);
            }
        }
        work
    }

    /// How long each lane takes if nothing queues.
    pub fn lane_lengths(&self, tables: &Tables) -> Vec<f64> {
        let mut lengths = vec![0.0; tables.problem.lanes.len()];
        for bin in &self.bins {
            let length = &mut lengths[tables.lane(bin.first_suite())];
            *length = max(*length, held(tables, bin));
        }
        lengths
    }

    /// The wall time with queueing, and the bin that is released last.
    pub fn queued_wall(&self, tables: &Tables) -> (f64, usize) {
        let order = descending(&mut self.bins.iter().map(|bin| bin.length.expected));
        let slot = |bin: &Bin| Slot {
            lane: tables.lane(bin.first_suite()),
            class: bin.class,
            time: Time(bin.length.cautious as u64),
        };
        let table = timetable(tables.problem, &order.iter().map(|&bin| slot(&self.bins[bin])).collect::<Vec<_>>());
        let last = (0..order.len()).max_by_key(|&place| table.released[place]).map_or(0, |place| order[place]);
        (ms(table.end()), last)
    }
}

/// How long a bin holds its place.
fn held(tables: &Tables, bin: &Bin) -> f64 {
    tables.classes[bin.class].wait + bin.length.cautious
}

//! Replaces sand with real items.
//!
//! Design: Pouring.

use super::anneal::Incumbent;
use super::sand::{GroupLoad, Sand};
use super::workers::WorkerLoads;
use crate::solve::quantity::{Extent, Millis, min};
use crate::solve::solution::PackedJob;
use crate::solve::tables::{SuiteOnClass, Tables};
use std::collections::BinaryHeap;

pub struct Poured {
    pub jobs: Vec<PackedJob>,
    /// False where items that fitted nowhere were left out.
    pub complete: bool,
}

/// A group that holds sand.
struct SandGroup<'a> {
    job: usize,
    group: usize,
    pair: &'a SuiteOnClass,
    workers: WorkerLoads,
    /// Its real items so far.
    load: GroupLoad,
    /// Its load in the packing, sand included.
    planned: GroupLoad,
}

impl SandGroup<'_> {
    fn add(&mut self, time: Millis, risk: Millis) {
        self.load = self.with(time, risk);
        self.workers.add(time);
    }

    fn with(&self, time: Millis, risk: Millis) -> GroupLoad {
        GroupLoad {
            span: self.workers.span_with(self.load.span, time),
            volume: self.load.volume + time,
            risk: self.load.risk + risk,
            items: self.load.items + 1.0,
        }
    }

    /// The milliseconds that are left of the planned span on the worker that is free soonest, as a key for a heap.
    fn gap(&self) -> i64 {
        let further_risk = (self.load.risk - self.planned.risk) / self.pair.workers as f64;
        (self.planned.span - self.workers.first_free - further_risk).0 as i64
    }
}

/// Each item goes, longest first, to the widest gap where it keeps its job within what is paid for and on time.
pub fn pour(tables: &Tables, sands: &[Sand], found: &Incumbent) -> Poured {
    let bins = &found.packing.bins;
    let mut jobs: Vec<PackedJob> = bins.iter().map(|bin| bin.without_sand(tables)).collect();
    let mut by_suite: Vec<Vec<SandGroup>> = sands.iter().map(|_| Vec::new()).collect();
    // By job: how much longer it may get.
    let mut slack = Vec::new();
    for (job, bin) in bins.iter().enumerate() {
        let (runner, lane) = (&tables.classes[bin.class], tables.lane(bin.first_suite()));
        let longest = min(found.limits.longest_job(tables, lane, bin.class), found.score.wall);
        let paid = if runner.is_paid() { runner.billed(bin.length.expected) } else { longest };
        slack.push(Extent { expected: paid, cautious: longest } - bin.length);
        for (group, pieces) in bin.groups().enumerate() {
            let Some((sand, items)) = pieces.split_last().filter(|(last, _)| last.is_sand()) else { continue };
            let suite = sand.suite as usize;
            let Some(pair) = tables.pair(suite, bin.class) else { continue };
            let (workers, empty) = (WorkerLoads::new(pair.workers), GroupLoad::default());
            let mut target = SandGroup { job, group, pair, workers, load: empty, planned: empty };
            for piece in items {
                target.add(piece.time, Millis::of(tables.item(suite, piece.rank as usize).risk));
            }
            target.planned = sands[suite].added(target.load, sand.time, pair);
            by_suite[suite].push(target);
        }
    }
    let mut complete = true;
    for (suite, groups) in by_suite.iter_mut().enumerate() {
        complete &= pour_suite(tables, suite, sands[suite].from, groups, &mut slack, &mut jobs);
    }
    for job in &mut jobs {
        job.groups.retain(|group| !group.items.is_empty());
        job.groups.iter_mut().for_each(|group| group.items.sort_unstable());
    }
    jobs.retain(|job| !job.groups.is_empty());
    Poured { jobs, complete }
}

/// Pours the items from rank `from` on, and gives whether all of them fitted.
fn pour_suite(
    tables: &Tables,
    suite: usize,
    from: usize,
    groups: &mut [SandGroup],
    slack: &mut [Extent],
    jobs: &mut [PackedJob],
) -> bool {
    let items = &tables.suites[suite];
    let rooms: Vec<Extent> = groups.iter().map(|group| slack[group.job] + group.planned.length(group.pair)).collect();
    let mut widest: BinaryHeap<(i64, usize)> = groups.iter().map(SandGroup::gap).zip(0..).collect();
    // A group that refuses an item is not asked again until the items change, which keeps equal items quick.
    let (mut complete, mut refused, mut refused_item) = (true, Vec::new(), (Millis::ZERO, Millis::ZERO));
    for rank in from..items.times.len() {
        let time = items.times[rank];
        let risk = if items.risky { Millis::of(tables.item(suite, rank).risk) } else { Millis::ZERO };
        if (time, risk) != refused_item {
            widest.extend(refused.drain(..));
            refused_item = (time, risk);
        }
        loop {
            let Some((gap, index)) = widest.pop() else {
                complete = false;
                break;
            };
            let target = &mut groups[index];
            if target.with(time, risk).length(target.pair).fits(rooms[index]) {
                target.add(time, risk);
                jobs[target.job].groups[target.group].items.push(items.order[rank] as u32);
                widest.push((target.gap(), index));
                break;
            }
            refused.push((gap, index));
        }
    }
    for (group, room) in groups.iter().zip(rooms) {
        slack[group.job] = room - group.load.length(group.pair);
    }
    complete
}

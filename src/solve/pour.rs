//! Replaces sand with real items.

use super::anneal::Found;
use super::numbers::{Length, Workers, max, min, ms};
use super::sand::{Load, Piece, Sand};
use super::tables::{Run, Tables};
use super::{Group, Job};
use std::collections::BinaryHeap;

/// A group that was promised sand.
struct Mould<'a> {
    job: usize,
    group: usize,
    run: &'a Run,
    workers: Workers,
    load: Load,
    promised: Load,
}

impl Mould<'_> {
    fn add(&mut self, time: f64, risk: f64) {
        self.load = self.with(time, risk);
        self.workers.add(time);
    }

    fn with(&self, time: f64, risk: f64) -> Load {
        let Load { span, volume, items, .. } = self.load;
        Load {
            span: max(span, self.workers.first_free + time),
            volume: volume + time,
            risk: self.load.risk + risk,
            items: items + 1.0,
        }
    }

    /// What is left of the promise on the worker that is free soonest.
    fn gap(&self) -> i64 {
        (self.promised.span - self.workers.first_free - (self.load.risk - self.promised.risk) / self.run.workers as f64)
            as i64
    }
}

/// Each item goes, longest first, to the widest gap where it keeps its job within what is paid for and on time.
/// Items that fit nowhere are left out, and then the second answer is false.
pub fn pour(tables: &Tables, sands: &[Sand], found: &Found) -> (Vec<Job>, bool) {
    let bins = &found.packing.bins;
    let mut jobs: Vec<Job> = bins.iter().map(|bin| Job { class: bin.class, groups: Vec::new() }).collect();
    let mut moulds: Vec<Vec<Mould>> = sands.iter().map(|_| Vec::new()).collect();
    let mut slack = Vec::new();
    for (job, bin) in bins.iter().enumerate() {
        let terms = &tables.classes[bin.class];
        let limit = min(found.frame.limit(tables, tables.lane(bin.first_suite()), bin.class), found.outcome.wall);
        let paid = if terms.price > 0.0 { terms.billed(bin.length.expected) } else { limit };
        slack.push(Length { expected: paid, cautious: limit } - bin.length);
        for pieces in bin.pieces.chunk_by(|a, b| a.suite == b.suite) {
            let suite = pieces[0].suite as usize;
            let ranks = || pieces.iter().filter(|piece| !piece.is_sand()).map(|piece| piece.rank as usize);
            let group = jobs[job].groups.len();
            jobs[job]
                .groups
                .push(Group { suite, items: ranks().map(|rank| tables.suites[suite].order[rank] as u32).collect() });
            if let (Some(&Piece { rank: Piece::SAND, time, .. }), Some(run)) =
                (pieces.last(), tables.run(suite, bin.class))
            {
                let mut mould = Mould {
                    job,
                    group,
                    run,
                    workers: Workers::default(),
                    load: Load::default(),
                    promised: Load::default(),
                };
                mould.workers.reset(run.workers);
                ranks().map(|rank| tables.item(suite, rank)).for_each(|item| mould.add(ms(item.time), ms(item.risk)));
                mould.promised = sands[suite].added(mould.load, time, run);
                moulds[suite].push(mould);
            }
        }
    }
    let mut whole = true;
    for (suite, moulds) in moulds.iter_mut().enumerate() {
        whole &= pour_suite(tables, suite, sands[suite].from, moulds, &mut slack, &mut jobs);
    }
    for job in &mut jobs {
        job.groups.retain(|group| !group.items.is_empty());
        job.groups.iter_mut().for_each(|group| group.items.sort_unstable());
    }
    jobs.retain(|job| !job.groups.is_empty());
    (jobs, whole)
}

fn pour_suite(
    tables: &Tables,
    suite: usize,
    from: usize,
    moulds: &mut [Mould],
    slack: &mut [Length],
    jobs: &mut [Job],
) -> bool {
    let ranked = &tables.suites[suite];
    let rooms: Vec<Length> = moulds.iter().map(|mould| slack[mould.job] + mould.promised.length(mould.run)).collect();
    let mut widest: BinaryHeap<(i64, usize)> = moulds.iter().map(Mould::gap).zip(0..).collect();
    let (mut whole, mut refused, mut refused_item) = (true, Vec::new(), (0.0, 0.0));
    for rank in from..ranked.times.len() {
        let (time, risk) = (ranked.times[rank], if ranked.risky { ms(tables.item(suite, rank).risk) } else { 0.0 });
        if (time, risk) != refused_item {
            widest.extend(refused.drain(..));
            refused_item = (time, risk);
        }
        loop {
            let Some((gap, index)) = widest.pop() else {
                whole = false;
                break;
            };
            let mould = &mut moulds[index];
            if mould.with(time, risk).length(mould.run).fits(rooms[index]) {
                mould.add(time, risk);
                jobs[mould.job].groups[mould.group].items.push(ranked.order[rank] as u32);
                widest.push((mould.gap(), index));
                break;
            }
            refused.push((gap, index));
        }
    }
    for (mould, room) in moulds.iter().zip(rooms) {
        slack[mould.job] = room - mould.load.length(mould.run);
    }
    whole
}

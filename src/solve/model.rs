//! The time and cost of given jobs, computed plainly. Every figure that a plan reports comes from here.
//!
//! Design: The model.

use super::problem::{Class, Problem};
use super::solution::{PackedGroup, PackedJob};
use crate::base::measure::{Bill, Money, Time};
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// How often an interrupted job is run again at most.
pub const REPLAYS: u64 = 2;

/// What the estimates say, and the same with the margin added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Length {
    pub expected: Time,
    pub cautious: Time,
}

#[derive(Clone, Debug)]
pub struct Evaluation {
    pub jobs: Vec<Scheduled>,
    pub cost: Money,
    pub wall: Length,
    /// The cautious wall time with automatic replays added. A plan is on time if this is within the target.
    pub wall_with_replays: Time,
}

#[derive(Clone, Copy, Debug)]
pub struct Scheduled {
    pub length: Length,
    pub cost: Money,
    /// When the job is expected to ask for its runner, after its lane's needs and any queueing.
    pub released: Time,
}

/// When the last worker ends, taking the times longest first, each on the worker free soonest.
pub fn makespan(mut times: Vec<Time>, workers: u32) -> Time {
    if workers <= 1 {
        return times.into_iter().sum();
    }
    times.sort_unstable_by_key(|&time| Reverse(time));
    let mut loads = BinaryHeap::from(vec![Reverse(Time::ZERO); times.len().min(workers as usize)]);
    for time in times {
        if let Some(mut soonest) = loads.peek_mut() {
            soonest.0 += time;
        }
    }
    loads.into_iter().map(|load| load.0).max().unwrap_or_default()
}

/// `None` where the suite may not run on the class.
pub fn group_length(problem: &Problem, group: &PackedGroup, class: usize) -> Option<Length> {
    let suite = &problem.suites[group.suite];
    let fit = suite.fits[class]?;
    let items = || group.items.iter().map(|&item| suite.items[item as usize]);
    let expected = fit.startup + fit.scale.of(makespan(items().map(|item| item.time).collect(), fit.workers));
    let busy_workers = u64::from(fit.workers).min(group.items.len() as u64).max(1);
    let risk = Time(items().map(|item| item.risk).sum::<Time>().0.div_ceil(busy_workers));
    Some(Length { expected, cautious: expected + suite.margin.of(expected) + fit.scale.of(risk) })
}

/// The set-ups that these groups need, each once, in the order listed.
pub fn setups(problem: &Problem, groups: &[PackedGroup]) -> BTreeSet<usize> {
    groups.iter().flat_map(|group| problem.suites[group.suite].setups.iter().copied()).collect()
}

/// `None` where one of the suites may not run on the class.
pub fn job_length(problem: &Problem, groups: &[PackedGroup], class: usize) -> Option<Length> {
    let start = problem.classes[class].setup;
    let mut total = Length { expected: start, cautious: start };
    for setup in setups(problem, groups).into_iter().map(|setup| &problem.setups[setup]) {
        total.expected += setup.time[class];
        total.cautious += setup.time[class] + setup.margin.of(setup.time[class]);
    }
    for group in groups {
        let length = group_length(problem, group, class)?;
        total.expected += length.expected;
        total.cautious += length.cautious;
    }
    Some(total)
}

/// The bill for one job. The search prices its jobs here too.
pub fn job_cost(class: &Class, time: Time) -> Money {
    Bill::of_job(time, class.billing, class.price).cost
}

pub fn lane_of(problem: &Problem, job: &PackedJob) -> usize {
    job.groups.first().map_or(0, |group| problem.suites[group.suite].lane)
}

/// `None` where a job holds a suite that may not run on its class. Within a lane, jobs queue in the order given.
pub fn evaluate(problem: &Problem, jobs: &[PackedJob]) -> Option<Evaluation> {
    let lengths: Vec<Length> =
        jobs.iter().map(|job| job_length(problem, &job.groups, job.class)).collect::<Option<_>>()?;
    let timetable_of = |pick: fn(&Length) -> Time| {
        let slot = |(job, length): (&PackedJob, &Length)| Slot {
            lane: lane_of(problem, job),
            class: job.class,
            time: pick(length),
        };
        timetable(problem, &jobs.iter().zip(&lengths).map(slot).collect::<Vec<_>>())
    };
    let (expected, cautious) = (timetable_of(|length| length.expected), timetable_of(|length| length.cautious));
    let replay =
        jobs.iter().zip(&lengths).filter_map(|(job, &length)| replay_time(problem, job, length, &cautious)).max();
    let scheduled: Vec<Scheduled> = (jobs.iter().zip(lengths).zip(&expected.released))
        .map(|((job, length), &released)| Scheduled {
            length,
            cost: job_cost(&problem.classes[job.class], length.expected),
            released,
        })
        .collect();
    Some(Evaluation {
        cost: scheduled.iter().map(|job| job.cost).sum(),
        jobs: scheduled,
        wall: Length { expected: problem.overhead + expected.end(), cautious: problem.overhead + cautious.end() },
        wall_with_replays: problem.overhead + cautious.end() + replay.unwrap_or_default().times(REPLAYS),
    })
}

/// One replay: the delay, the job again, and then the lanes that waited for it.
fn replay_time(problem: &Problem, job: &PackedJob, length: Length, first_attempt: &Timetable) -> Option<Time> {
    let replay = problem.classes[job.class].replay?;
    let (class, length) =
        job_length(problem, &job.groups, replay.class).map_or((job.class, length), |there| (replay.class, there));
    let lane = lane_of(problem, job);
    let mut waited = vec![false; problem.lanes.len()];
    waited[lane] = true;
    let mut end = first_attempt.lane_ends[lane];
    for later in lane + 1..problem.lanes.len() {
        if problem.lanes[later].needs.iter().any(|&need| waited[need]) {
            waited[later] = true;
            end = end.max(first_attempt.lane_ends[later]);
        }
    }
    Some(replay.delay + problem.classes[class].wait + length.cautious + (end - first_attempt.lane_ends[lane]))
}

/// A job, as far as queueing is concerned.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub lane: usize,
    pub class: usize,
    pub time: Time,
}

#[derive(Clone, Debug)]
pub struct Timetable {
    pub released: Vec<Time>,
    /// A lane without jobs ends when the lanes that it needs do.
    pub lane_ends: Vec<Time>,
}

impl Timetable {
    pub fn end(&self) -> Time {
        self.lane_ends.iter().copied().max().unwrap_or_default()
    }
}

/// Lanes queue in the order in which they become ready. A job holds its place under each concurrency limit
/// from its release, through its runner's wait, to its end.
pub fn timetable(problem: &Problem, slots: &[Slot]) -> Timetable {
    let places = |jobs: u32| BinaryHeap::from(vec![Reverse(Time::ZERO); (jobs as usize).clamp(1, slots.len().max(1))]);
    let mut free: Vec<_> = problem.concurrency.iter().map(|cap| places(cap.jobs)).collect();
    let mut released = vec![Time::ZERO; slots.len()];
    let mut ends: Vec<Option<Time>> = vec![None; problem.lanes.len()];
    let ready_at = |lane: usize, ends: &[Option<Time>]| {
        problem.lanes[lane].needs.iter().try_fold(Time::ZERO, |ready, &need| Some(ready.max(ends[need]?)))
    };
    while let Some((ready, lane)) = (0..ends.len())
        .filter(|&lane| ends[lane].is_none())
        .filter_map(|lane| Some((ready_at(lane, &ends)?, lane)))
        .min()
    {
        let mut lane_end = ready;
        for (index, slot) in slots.iter().enumerate().filter(|(_, slot)| slot.lane == lane) {
            let limits =
                || (0..problem.concurrency.len()).filter(|&cap| problem.concurrency[cap].classes.contains(&slot.class));
            released[index] = limits().filter_map(|cap| free[cap].pop()).fold(ready, |start, place| start.max(place.0));
            let end = released[index] + problem.classes[slot.class].wait + slot.time;
            limits().for_each(|cap| free[cap].push(Reverse(end)));
            lane_end = lane_end.max(end);
        }
        ends[lane] = Some(lane_end);
    }
    Timetable { released, lane_ends: ends.into_iter().map(Option::unwrap_or_default).collect() }
}

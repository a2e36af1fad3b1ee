//! A planned moment under way: what starts next, how far it is, and how it went.

use super::schedule::{Booking, Schedule};
use crate::base::diagnostic::Result;
use crate::base::measure::Time;
use crate::base::paths::join;
use crate::base::text::{count, listed, quoted};
use crate::config::read::items;
use crate::config::{WORKERS, Work, Workers, with_indirect_needs};
use crate::host::script::WORKERS_VARIABLE;
use crate::job::assignment::Assignment;
use crate::job::receipt::{Outcome, Receipt};
use crate::plan::{Planned, Planner};
use crate::render::matrix::{self, Delivery};
use crate::run::{Remarks, Step};

use crate::solve::{self, model};

pub struct LocalPlan {
    /// Every group, as one job.
    pub assignment: Option<Assignment>,
    schedule: Schedule,
    /// The set-ups that have not ended, last first.
    setups: Vec<Time>,
    setup_started: Time,
    /// Whether most of the estimate rests on more than guesses.
    is_informed: bool,
    keep_going: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Summing {
    pub passed: bool,
    pub interrupted: bool,
    /// A sentence for each suite that failed.
    pub failures: Vec<String>,
    pub warnings: Vec<String>,
    /// How it went, without the moment's name: `passed 3 suites in 42s`.
    pub headline: String,
}

/// The places that a suite's reports and files may be written to: a file, or a folder with its closing slash.
fn report_places(work: &Work) -> Vec<String> {
    let written = work.reports.iter().chain(work.produces.as_deref());
    let globs = written.flat_map(|globs| globs.iter()).filter(|glob| !glob.subtracts);
    let place = |pattern: &str| {
        let pattern = join(work.execution.directory(), pattern);
        pattern.split(['*', '?', '[', '{']).next().unwrap_or_default().to_owned()
    };
    globs.map(|glob| place(glob.pattern())).collect()
}

/// In CI each job has a checkout of its own. Here suites that may write the same files must take turns.
fn bookings_of(planner: &Planner, work: &[&Work]) -> Vec<Booking> {
    let places: Vec<Vec<String>> = work.iter().map(|work| report_places(work)).collect();
    // What a suite needs is put in place for it, and another may need other files at the same paths.
    let all = &planner.situation.settings.work;
    let are_rivals =
        |one: usize, other: usize| all[one].family == all[other].family && (one != other || all[one].runs_tests());
    let avoids = |one: usize, other: usize| {
        work[one].alone == Some(true)
            || work[one].family == work[other].family
            || work[one]
                .producers
                .iter()
                .any(|&own| work[other].producers.iter().any(|&theirs| are_rivals(own, theirs)))
            || items(&work[one].apart_from).iter().any(|name| work[other].is_called(name))
            || places[one].iter().any(|place| places[other].iter().any(|own| own.starts_with(place)))
    };
    let lanes = with_indirect_needs(planner.situation.config.lanes_in_order());
    let lane_of = |work: &&Work| lanes.iter().position(|lane| lane.0 == work.lane_name());
    let lane: Vec<usize> = work.iter().map(|work| lane_of(work).unwrap_or(0)).collect();
    let others = |one: usize, test: &dyn Fn(usize) -> bool| {
        (0..work.len()).filter(|&other| other != one && test(other)).map(|other| other as u32).collect()
    };
    let booking = |one: usize| Booking {
        after: others(one, &|other| lanes[lane[one]].1.contains(&lane[other])),
        clashes: others(one, &|other| avoids(one, other) || avoids(other, one)),
        ..Booking::default()
    };
    (0..work.len()).map(booking).collect()
}

/// Whether the command takes as many workers as it is told to.
fn is_elastic(work: &Work) -> bool {
    let run = work.execution.run.as_ref().map_or("", |run| run);
    work.workers == Some(Workers::Cpus) && !work.is_check() && (run.contains(WORKERS) || run.contains(WORKERS_VARIABLE))
}

/// Leaving a few cores to the other suites can beat giving all to one. Gives the soonest schedule and its workers.
fn best_schedule(planner: &Planner, planned: &Planned, cpus: u32) -> (Schedule, Vec<u32>) {
    let groups: Vec<&solve::PackedGroup> = planned.jobs.iter().flat_map(|job| &job.groups).collect();
    let work: Vec<&Work> = groups.iter().map(|group| planned.task.work(group.suite)).collect();
    let (mut problem, unsized_bookings) = (planned.task.problem.clone(), bookings_of(planner, &work));
    let mut ceilings = vec![cpus];
    if work.len() > 1 && work.iter().any(|work| is_elastic(work)) {
        ceilings.extend([cpus - 1, cpus.saturating_sub(2), cpus * 3 / 4, cpus / 2, cpus / 4]);
    }
    let mut best: Option<(Time, Schedule, Vec<u32>)> = None;
    for ceiling in ceilings.into_iter().filter(|&ceiling| ceiling > 0) {
        let (mut bookings, mut workers) = (unsized_bookings.clone(), Vec::new());
        for ((booking, group), work) in bookings.iter_mut().zip(&groups).zip(&work) {
            let told = work.workers_on(if is_elastic(work) { ceiling } else { cpus });
            // A test runner that is told nothing takes the workers that it likes.
            if work.r#use.is_some() && !is_elastic(work) {
                booking.cores = planned.task.loads[group.suite].estimate.paces[0].parallelism.workers.min(cpus);
            } else {
                booking.cores = told;
                let (fits, pace) =
                    (&mut problem.suites[group.suite].fits, planned.task.loads[group.suite].estimate.paces[0]);
                fits.iter_mut().flatten().for_each(|fit| (fit.workers, fit.scale) = (told, pace.scale));
            }
            booking.time = model::group_length(&problem, group, 0).unwrap_or_default().expected;
            workers.push(told);
        }
        let schedule = Schedule::new(bookings, cpus);
        let length = schedule.time_left(Time::ZERO);
        if best.as_ref().is_none_or(|best| length < best.0) {
            best = Some((length, schedule, workers));
        }
    }
    best.map(|(_, schedule, workers)| (schedule, workers)).unwrap_or_default()
}

impl LocalPlan {
    pub(super) fn new(planner: &Planner, planned: &Planned, cpus: u32, keep_going: bool) -> Result<Self> {
        let (plan, (schedule, workers)) = (&planned.plan, best_schedule(planner, planned, cpus));
        let needed = planned.task.loads.iter().map(|load| items(&planner.situation.settings.work[load.work].setups));
        let planned_setup = |name: &str| plan.jobs.iter().flat_map(|job| &job.setups).find(|setup| setup.name == name);
        let ordered = planner.situation.config.setups_in_order(needed);
        let setups: Vec<_> = ordered.iter().filter_map(|setup| planned_setup(&setup.name)).cloned().collect();
        let times = setups.iter().rev().map(|setup| setup.seconds).collect();
        let mut groups: Vec<_> = plan.jobs.iter().flat_map(|job| job.groups.clone()).collect();
        groups.iter_mut().zip(workers).for_each(|(group, workers)| group.workers = workers);
        let job = plan.jobs.first().map(|job| crate::plan::Job {
            id: plan.moment.word().into(),
            setups,
            groups,
            ..job.clone()
        });
        let units = || planned.task.loads.iter().flat_map(|load| &load.estimate.units);
        let guessed: Time =
            units().filter(|unit| unit.origin == crate::history::Origin::Guessed).map(|unit| unit.time).sum();
        Ok(Self {
            assignment: job.map(|job| matrix::assignment(&Delivery::new(planned, "", ""), &job, false)).transpose()?,
            schedule,
            setups: times,
            setup_started: Time::ZERO,
            is_informed: guessed.times(2) <= units().map(|unit| unit.time).sum(),
            keep_going,
        })
    }

    pub(super) fn suite(&self, group: usize) -> &str {
        self.assignment.as_ref().map_or("", |assignment| &assignment.groups[group].suite)
    }

    /// The next set-up, or once they are over, the groups to start now.
    pub(super) fn ready(&mut self, now: Time) -> Vec<Step> {
        let all = self.assignment.as_ref().map_or(0, |assignment| assignment.setups.len());
        match self.setups.len() {
            0 => self.schedule.start(now).into_iter().map(|group| Step::Group(group as usize)).collect(),
            left => vec![Step::Setup(all - left)],
        }
    }

    /// `blocks` says that the step failed, and that this counts.
    pub(super) fn end(&mut self, step: Step, blocks: bool, now: Time) {
        match step {
            Step::Setup(_) => (_, self.setup_started) = (self.setups.pop(), now),
            Step::Group(group) => self.schedule.end(group as u32),
        }
        if blocks && !self.keep_going {
            self.schedule.stop();
        }
    }

    /// One line: how much is done, the time left, and what is running.
    pub fn progress(&self, now: Time) -> String {
        let groups = self.assignment.as_ref().map_or(&[][..], |assignment| &assignment.groups);
        let spent = now.saturating_sub(self.setup_started).min(self.setups.last().copied().unwrap_or_default());
        let left = self.setups.iter().copied().sum::<Time>() - spent + self.schedule.time_left(now);
        let left = match left {
            _ if !self.is_informed => "time left unknown".to_owned(),
            Time::ZERO if now > Time::seconds(5) => "longer than usual".to_owned(),
            left => format!("about {} left", left.max(Time(1)).rounded_up_to(Time::SECOND)),
        };
        let running = listed(self.schedule.running().map(|group| &groups[group as usize].suite), 4);
        let running = if running.is_empty() { running } else { format!(": {running}") };
        format!("{} of {} done, {left}{running}", self.schedule.ended(), groups.len())
    }
}

impl Summing {
    /// `wall` is how long it all took.
    pub fn of(receipt: &Receipt, wall: Time, interrupted: bool) -> Self {
        // What a failure or a signal kept from running needs no sentence of its own.
        let judged =
            || receipt.groups.iter().filter(|group| group.outcome == Outcome::Passed || !group.problems.is_empty());
        let Remarks { failures, warnings, excuses } = Remarks::on(judged());
        let warnings = [warnings, excuses].concat();
        let failed =
            judged().find(|group| !group.advisory && group.outcome != Outcome::Passed).map(|group| &group.suite);
        let mut summing = Self { interrupted, failures, warnings, ..Self::default() };
        let mut passed: Vec<String> = receipt
            .groups
            .iter()
            .filter(|group| group.outcome == Outcome::Passed)
            .map(|group| group.suite.clone())
            .collect();
        passed.sort_unstable();
        passed.dedup();
        summing.passed = receipt.passed() && !interrupted;
        summing.headline = match failed {
            _ if interrupted => format!("was interrupted after {wall}"),
            Some(suite) => format!("failed after {wall} at {}", quoted(suite)),
            None => format!("passed {} in {wall}", count(passed.len(), "suite")),
        };
        summing
    }
}

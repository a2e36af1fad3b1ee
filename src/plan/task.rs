//! The solver's problem, with the names that its indices stand for.

use super::loads::{Load, share};
use super::note::Note;
use super::public::Skipped;
use crate::base::date::Day;
use crate::base::diagnostic::{Error, Result};
use crate::base::measure::Time;
use crate::base::text::{count, listed, quoted};
use crate::config::{MAX_ROWS, Settings, Work};
use crate::history::{SetupEstimate, Store};
use crate::solve::{self, Cap, Infeasible, Problem, Solution, model};

#[derive(Clone, Copy, Debug)]
pub enum CapReason {
    AllJobs,
    Runner(usize),
    Admission(usize),
    Registrations,
}

/// A problem, and what its indices stand for. Its classes are the settings', its suites are `loads`, and its set-ups
/// are the config's.
#[derive(Clone)]
pub struct Task {
    pub problem: Problem,
    pub settings: Settings,
    pub loads: Vec<Load>,
    /// One for each of the problem's row caps.
    pub cap_reasons: Vec<CapReason>,
    /// The name and estimate of each of the problem's set-ups.
    pub setups: Vec<(String, SetupEstimate)>,
    pub skipped: Vec<Skipped>,
    pub notes: Vec<Note>,
    /// Learnt times or guesses left no plan within the caps on time and money, and `advice` planned past them.
    pub past_caps: bool,
    pub(super) store: Store,
    pub(super) today: Option<Day>,
}

impl Task {
    /// A unit, a set that is kept together, or a check.
    pub fn item_name(&self, suite: usize, item: u32) -> String {
        let (load, name) = (&self.loads[suite], quoted(&self.work(suite).name));
        match load.units.is_empty() {
            true => format!("the check {name}"),
            false => format!("{} of suite {name}", listed(load.names(&[item]), 1)),
        }
    }

    pub fn cap_name(&self, cap: usize) -> String {
        let jobs = count(self.problem.row_caps[cap].jobs as usize, "job");
        let runner = |class: usize| quoted(&self.settings.classes[class].name);
        match self.cap_reasons[cap] {
            CapReason::AllJobs if self.problem.row_caps[cap].jobs == MAX_ROWS => {
                format!("GitHub's limit of {jobs} in a matrix")
            }
            CapReason::AllJobs => format!("`max-jobs` ({jobs})"),
            CapReason::Runner(class) => format!("the `max-jobs` of {} ({jobs})", runner(class)),
            CapReason::Admission(class) => format!("the admission limit of {} ({jobs})", runner(class)),
            CapReason::Registrations => format!("the `registrations` budget ({jobs})"),
        }
    }

    pub fn work(&self, suite: usize) -> &Work {
        &self.settings.work[self.loads[suite].work]
    }

    /// By its index in the settings' `work`.
    pub fn runs_whole(&self, work: usize) -> bool {
        self.loads.iter().any(|load| load.work == work && load.sample_on.is_none() && !load.is_narrowed)
    }

    pub fn is_advisory(&self, job: &solve::PackedJob) -> bool {
        job.groups.iter().all(|group| self.work(group.suite).advisory == Some(true))
    }

    /// The share of the suites' and set-ups' time that rests on measurements. Each set-up counts once.
    pub fn measured(&self) -> f64 {
        let is_needed = |setup: &usize| self.problem.suites.iter().any(|suite| suite.setups.contains(setup));
        let of_setup = |setup: usize| {
            let estimate = &self.setups[setup].1;
            let time = estimate.times.iter().copied().max().unwrap_or_default();
            (if estimate.origin.is_measured() { time } else { Time::ZERO }, time)
        };
        let of_suites = self.loads.iter().filter(|load| load.sample_on.is_none()).map(Load::measured);
        let times: Vec<_> = of_suites.chain((0..self.setups.len()).filter(is_needed).map(of_setup)).collect();
        let times = || times.iter().copied();
        share(times().map(|(measured, _)| measured).sum(), times().map(|(_, all)| all).sum())
    }

    pub(super) fn cap_rows(&mut self, cap: Cap, reason: CapReason) {
        self.problem.row_caps.push(cap);
        self.cap_reasons.push(reason);
    }

    pub(super) fn cap_all_rows(&mut self) {
        let classes = self.settings.classes.clone();
        self.cap_rows(
            Cap { classes: (0..classes.len()).collect(), jobs: self.settings.budgets.rows() },
            CapReason::AllJobs,
        );
        for (index, jobs) in classes.iter().enumerate().filter_map(|(index, class)| Some((index, class.rows?))) {
            self.cap_rows(Cap { classes: vec![index], jobs }, CapReason::Runner(index));
        }
        if let Some(jobs) = self.settings.budgets.registrations.as_ref().map(|budget| budget.rows()) {
            let registers = |&index: &usize| !classes[index].provider.is_githubs();
            self.cap_rows(
                Cap { classes: (0..classes.len()).filter(registers).collect(), jobs },
                CapReason::Registrations,
            );
        }
    }

    /// Advisory work shares jobs with required work only where no plan can keep the two apart.
    pub fn solve(&self) -> Result<Solution> {
        let mut solved = solve::solve(&self.problem);
        if solved.is_err() && (0..self.loads.len()).any(|suite| self.work(suite).advisory == Some(true)) {
            let mut together = self.problem.clone();
            together.suites.iter_mut().for_each(|suite| suite.environment -= suite.environment % 2);
            solved = solve::solve(&together);
        }
        solved.map_err(|why| no_plan(self, &why))
    }

    pub fn evaluate(&self, jobs: &[solve::PackedJob]) -> Result<model::Evaluation> {
        model::evaluate(&self.problem, jobs).ok_or_else(|| Error::internal("a suite was placed where it may not run"))
    }
}

/// Suites share a job only under one number. Advisory ones have the odd numbers, since a row that hangs or loses a step
/// takes all its work with it.
pub(super) fn sharing_number(environment: usize, work: &Work) -> usize {
    environment * 2 + usize::from(work.advisory == Some(true))
}

/// The class's fallback, if this run may use it.
pub(super) fn fallback_of(settings: &Settings, class: usize) -> Option<usize> {
    let name = settings.classes[class].configured.fallback.as_ref()?;
    settings.classes.iter().position(|other| other.name == **name)
}

fn no_plan(task: &Task, why: &Infeasible) -> Error {
    match *why {
        Infeasible::NoClass { suite } => Error::no_plan(
            format!("suite {} may only use runners that are capped at no jobs", quoted(&task.work(suite).name)),
            "Raise `max-jobs` above `reserved-jobs` or raise `registrations`, or let it use another runner.",
        ),
        Infeasible::ItemTooLong { suite, item, shortest } => Error::no_plan(
            format!(
                "{} needs a job of {shortest} with its margin, longer than any of its runners allows",
                task.item_name(suite, item)
            ),
            "Split it, correct its estimate, or allow longer jobs: by `max-job-time`, or on a runner without GitHub's limit \
             of 6 hours (15 minutes on `ubuntu-slim`).",
        ),
        Infeasible::TooFewJobs { cap, needed } => Error::no_plan(
            format!("no plan fits {}", task.cap_name(cap)),
            format!(
                "{} would fit, besides any `reserved-jobs`. Work is kept apart by runners, environments, lanes, `alone`, \
                 `apart-from`, `max-units` and `max-job-time`.",
                count(needed as usize, "job")
            ),
        ),
        Infeasible::TooLittleMoney { cheapest } => Error::no_plan(
            format!("no plan fits `max-cost` ({})", task.problem.max_cost.unwrap_or_default()),
            format!(
                "The cheapest plan costs {cheapest}. Raise `max-cost` to {}, or add a cheaper runner.",
                (cheapest.as_dollars() * 1e4).ceil() / 1e4
            ),
        ),
    }
}

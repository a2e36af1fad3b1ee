//! One moment's suites, chosen and planned for this machine.

use super::here::Here;
use super::plan::LocalPlan;
use super::stats::Hosted;
use crate::base::diagnostic::{Error, Result};
use crate::base::measure::{Bill, Money, Ratio, Time};
use crate::base::text::{listed, quoted};
use crate::config::read::items;
use crate::config::values::Whole;
use crate::config::{Budgets, Effort, Margin, MergeGate, Moment, Runner, Work};
use crate::plan::{Found, Inputs, Planner, Situation};
use crate::select::{Changes, Choice, Coverage, follow_needs};
use rustc_hash::FxHashMap;

/// The name of this machine's class in its timings.
const THIS_MACHINE: &str = "this-machine";
/// Holds the path of the commit message's file.
pub const MESSAGE_VARIABLE: &str = "CI_PLANNER_MESSAGE_FILE";

#[derive(Clone, Debug)]
pub struct LocalRequest {
    pub here: Here,
    /// At `commit`, the staged files.
    pub staged: Vec<String>,
    pub has_message: bool,
}

pub struct LocalPlanner {
    planner: Planner,
    here: Here,
    staged: Vec<Found>,
    /// Suites of the moment that cannot run here, each with the reason.
    obstacles: Vec<(String, String)>,
}

pub(super) fn reads_message(work: &Work) -> bool {
    work.execution.run.as_ref().is_some_and(|run| run.contains(MESSAGE_VARIABLE))
}

/// A suite that waits for a later moment still comes back into a pull request that touches it.
pub(super) fn comes_back(work: &Work, moment: Moment) -> bool {
    let is_later = !work.moments().contains(&moment) && work.moments().iter().any(|&other| other > moment);
    moment == Moment::Merge && is_later && work.can_be_touched()
}

pub(super) fn is_excepted(gate: &MergeGate, work: &Work) -> bool {
    items(&gate.except).iter().any(|name| work.is_called(name))
}

fn staged_units(work: &Work, staged: &[String]) -> Option<Found> {
    let (files, folder) = (work.files.as_ref().filter(|_| work.r#use.is_none())?, work.execution.directory());
    let own = staged.iter().filter(|path| !path.starts_with("../")).filter_map(|path| match folder {
        "" => Some(path.as_str()),
        _ => path.strip_prefix(folder)?.strip_prefix('/'),
    });
    let units = own.filter(|path| files.matches(path)).map(str::to_owned).collect();
    Some(Found { suite: work.name.value.clone(), units, ..Found::default() })
}

impl LocalPlanner {
    /// Whether a change can add suites to those that the moment runs anyway.
    pub fn depends_on_changes(situation: &Situation) -> bool {
        situation.settings.work.iter().any(|work| comes_back(work, situation.moment))
    }

    /// Takes over `planner`'s selection, and leaves in it only the suites whose units are still to be found.
    /// At `merge` every suite of the moment runs whole, beside any later one that the selection brings back.
    pub fn new(planner: &mut Planner, request: &LocalRequest) -> Self {
        let (Situation { config, settings, moment, .. }, choices) =
            (&planner.situation, &mut planner.selection.choices);
        let moment = *moment;
        let gate = config.file.merge_gate.clone().unwrap_or_default();
        let is_left_to_github = |work: &Work| moment == Moment::Merge && is_excepted(&gate, work);
        let (mut staged, mut obstacles) = (Vec::new(), Vec::new());
        let mut set_aside = FxHashMap::default();
        let due = settings.work.iter().zip(choices.iter_mut());
        for (work, choice) in due.filter(|(work, choice)| work.moments().contains(&moment) || choice.coverage.is_some())
        {
            if moment == Moment::Merge && work.moments().contains(&moment) {
                choice.coverage = Some(Coverage::All);
            }
            let narrows = work.related.is_some() || work.affected.is_some();
            let found = staged_units(work, &request.staged).filter(|_| moment == Moment::Commit && !narrows);
            if is_left_to_github(work) {
                *choice = Choice::skips("it is left to GitHub");
                set_aside.insert(work.name.as_str(), choice.reason.clone());
            } else if let Some(obstacle) = request.here.obstacle(config, work, &is_left_to_github) {
                *choice = Choice::skips(&obstacle);
                set_aside.insert(work.name.as_str(), obstacle.clone());
                obstacles.push((work.name.value.clone(), obstacle));
            } else if moment == Moment::Commit && reads_message(work) && work.is_check() {
                choice.coverage = request.has_message.then_some(Coverage::All);
            } else if let Some(found) = found.filter(|_| choice.coverage.is_some()) {
                choice.coverage = (!found.units.is_empty()).then_some(Coverage::All);
                staged.push(found);
            }
        }
        follow_needs(&settings.work, moment, choices);
        for (work, choice) in settings.work.iter().zip(choices).filter(|(_, choice)| choice.coverage.is_some()) {
            let is_absent = |other: &&Work| {
                is_left_to_github(other) || request.here.obstacle(config, other, &is_left_to_github).is_some()
            };
            if let Some(why) = set_aside.get(work.name.as_str()) {
                *choice = Choice::skips(why);
            } else if let Some(absent) = work.producers.iter().map(|&other| &settings.work[other]).find(is_absent) {
                let obstacle = format!("it needs the files of {}, which does not run here", quoted(&absent.name));
                *choice = Choice::skips(&obstacle);
                obstacles.push((work.name.value.clone(), obstacle));
            }
        }
        planner.selection.base.take_if(|_| moment >= Moment::Merge);
        let own = planner.clone();
        for (work, choice) in own.situation.settings.work.iter().zip(&mut planner.selection.choices) {
            choice.coverage.take_if(|_| staged.iter().any(|found| found.suite == *work.name));
        }
        Self { planner: own, here: request.here, staged, obstacles }
    }

    pub fn moment(&self) -> Moment {
        self.planner.situation.moment
    }

    pub fn cpus(&self) -> u32 {
        self.here.cpus
    }

    fn work(&self) -> &[Work] {
        &self.planner.situation.settings.work
    }

    /// What to say if no suite is selected.
    pub fn why_empty(&self) -> Option<String> {
        let moment = quoted(self.moment().word());
        let has_suites = self.work().iter().any(|work| work.moments().contains(&self.moment()));
        self.planner.selected().next().is_none().then(|| match self.moment() {
            _ if !has_suites => format!("No suite runs at {moment}, so nothing ran."),
            Moment::Commit | Moment::Push => format!("No suite at {moment} is affected, so nothing ran."),
            _ => format!("No suite at {moment} is for this machine, so nothing ran."),
        })
    }

    /// Whether a change to these paths would select one of the suites that run, leaving aside those of the message.
    pub fn is_reached_by(&self, paths: &[String]) -> bool {
        let mut trial = self.planner.clone();
        trial.select(Changes { paths: Some(paths.to_vec()), ..Changes::default() });
        let mut running = self.planner.selected().filter(|(_, work, _)| !(reads_message(work) && work.is_check()));
        !paths.is_empty() && running.any(|(index, ..)| trial.selection.choices[index].coverage.is_some())
    }

    pub fn remarks(&self) -> Vec<String> {
        self.obstacles.iter().map(|(suite, why)| format!("{} does not run here: {why}.", quoted(suite))).collect()
    }

    /// A green status vouches for every suite that the merge gate covers.
    pub fn require_full_proof(&self) -> Result<()> {
        let is_required =
            |suite: &String| self.work().iter().any(|work| *work.name == *suite && work.advisory != Some(true));
        let required = || self.obstacles.iter().filter(|(suite, _)| is_required(suite));
        let Some((first, why)) = required().next() else { return Ok(()) };
        let names = listed(required().map(|(suite, _)| suite), 10);
        let help = format!("List {names} under `merge-gate.except`, for GitHub to run, or use another machine.");
        Err(Error::input(format!("the merge gate cannot prove {} here: {why}", quoted(first)), help))
    }

    pub fn plan(&self, inputs: &Inputs, keep_going: bool) -> Result<LocalPlan> {
        let inputs = Inputs { found: [&inputs.found[..], &self.staged].concat(), ..inputs.clone() };
        plan_here(self.planner.clone(), &inputs, self.here.cpus, keep_going)
    }

    /// What the workflow's rows would have billed for the suites that ran here. `selected` has the change's selection.
    pub fn hosted_estimate(&self, selected: &Planner, inputs: &Inputs) -> Option<Hosted> {
        let mut planner = selected.clone();
        for (there, here) in planner.selection.choices.iter_mut().zip(&self.planner.selection.choices) {
            there.coverage.take_if(|_| here.coverage.is_none());
        }
        planner.situation.settings.budgets.effort = Some(Effort(Ratio::new(1, 10)));
        planner.situation.settings.budgets.strict = None;
        let plan = planner.plan(inputs).ok()?.plan;
        let on_runners = plan.jobs.iter().filter_map(|job| Some((job, plan.runner(&job.runner)?)));
        let bill: Bill = on_runners.map(|(job, on)| Bill::of_job(job.seconds, on.billing, on.price)).sum();
        Some(Hosted { billed: bill.time, cost: bill.cost })
    }
}

/// Plans for one class that takes any suite. Its jobs matter only for their groups, so the search is skipped.
pub(super) fn plan_here(mut planner: Planner, inputs: &Inputs, cpus: u32, keep_going: bool) -> Result<LocalPlan> {
    let free = Some(Time::ZERO);
    let machine = Runner {
        price: Some(Money::from_dollars(1.0)),
        cpus: Some(Whole(cpus.max(1))),
        billing: free,
        wait: free,
        ..Runner::default()
    };
    planner.situation.settings.classes = vec![machine.class(THIS_MACHINE, false)];
    planner.situation.settings.budgets = Budgets {
        target: Some(Time::minutes(365 * 24 * 60)),
        margin: Some(Margin::Fixed(Ratio::ZERO)),
        effort: Some(Effort(Ratio::ZERO)),
        ..Budgets::default()
    };
    for work in &mut planner.situation.settings.work {
        (work.suite.runners, work.suite.requires) = (None, None);
    }
    LocalPlan::new(&planner, &planner.plan(inputs)?, cpus.max(1), keep_going)
}

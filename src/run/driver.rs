//! Runs a job's steps, and says what each ending means.

use super::bundle::Bundle;
use super::delivery::Delivery;
use super::hooked::planned_files;
use super::parcel::Parcel;
use super::stamps::Stamps;
use super::{carry, group, members};
use crate::base::diagnostic::Result;
use crate::base::glob::Globs;
use crate::base::measure::Time;
use crate::base::order::Order;
use crate::base::text::quoted;
use crate::config::{Command, UNITS_FILE};
use crate::host::shell::{Ending, Launch};
use crate::host::{Host, Ui};
use crate::job::assignment::{Assignment, Share};
use crate::job::receipt::{self, GroupResult, HookResult, Outcome, Receipt, SetupResult, UnitResult};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use std::cell::RefCell;

/// A place in the assignment's set-ups or groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Setup(usize),
    Group(usize),
}

/// One start of a step's command.
pub struct Start<'a> {
    pub step: Step,
    pub title: String,
    pub launch: Launch<'a>,
}

/// A boxed future lets one copy of the driver serve every venue, which keeps the wasm small.
pub type Later<'a, T> = futures_util::future::LocalBoxFuture<'a, T>;

/// Where a job runs: in a workflow's row, in a workflow's own steps, or on someone's machine.
pub trait Venue {
    /// The workflow's own steps run the tests, each group in one go and at no known time.
    fn has_own_steps(&self) -> bool {
        false
    }

    /// Whether to look at all that a start writes, and not only at its reports.
    fn keeps_files(&self) -> bool {
        false
    }

    /// The steps to start now. It is asked at first and whenever one ends, until none is running.
    fn ready(&self) -> Vec<Step>;

    fn start<'a>(&'a self, start: &'a Start<'_>) -> Later<'a, Ending>;

    /// The variables that a command gets.
    fn variables(&self, command: &Command) -> Vec<(String, String)>;

    /// The files that were there before the group began, where that was before now.
    fn earlier_files(&self, _group: usize) -> Option<Stamps> {
        None
    }

    /// The files that a start of a group wrote, relative to its folder. `part` names the start.
    fn wrote<'a>(
        &'a self,
        _folder: &'a str,
        _part: &'a str,
        _reports: &'a Globs,
        _paths: &'a [String],
    ) -> Later<'a, ()> {
        Box::pin(async {})
    }

    /// A step is over, whether or not it could start. Gives a warning for a group's result, if it has one.
    fn ended<'a>(&'a self, step: Step, job: &'a JobRun) -> Later<'a, Result<Option<String>>>;
}

pub struct JobRun {
    pub assignment: Assignment,
    receipt: RefCell<Receipt>,
    pub(super) host: Host,
    /// In a re-run, the receipt of the attempt before.
    earlier: Option<Receipt>,
    /// By suite, the files that its groups have made for others, and the builds that they were sent.
    pub(super) bundles: RefCell<Vec<(String, Bundle)>>,
}

impl JobRun {
    /// `commit` is the one that is checked out.
    pub fn new(host: &Host, assignment: Assignment, commit: Option<&str>) -> Self {
        let (attempt, retry) = (host.attempt(), host.attempt() > 1);
        let setup = |((name, _), stamp): (&(String, _), &String)| SetupResult {
            name: name.clone(),
            stamp: stamp.clone(),
            ..SetupResult::default()
        };
        let group = |share: &Share| GroupResult {
            suite: share.suite.clone(),
            fingerprint: share.fingerprint.clone(),
            estimate_stamp: share.estimate_stamp.clone(),
            is_variant: share.is_variant,
            advisory: share.advisory,
            workers: if retry { share.retry_workers } else { share.workers },
            suite_units: share.suite_units,
            units: match share.hooked() {
                Some(_) => planned_files(share).into_values().collect(),
                None => {
                    share.units.iter().map(|name| UnitResult { name: name.clone(), ..UnitResult::default() }).collect()
                }
            },
            hook: share.hooked().map(|hooked| HookResult::of(share, hooked)),
            ..GroupResult::default()
        };
        let receipt = Receipt {
            version: receipt::VERSION,
            plan: assignment.call.clone(),
            project: assignment.project.clone(),
            workflow_job: host.var("GITHUB_JOB"),
            commit: commit.unwrap_or_default().to_owned(),
            job: assignment.job.clone(),
            attempt,
            day: host.today(),
            runner: if retry { &assignment.retry_runner } else { &assignment.runner }.clone(),
            cpus: host.machine().cpus,
            setups: assignment.setups.iter().zip(&assignment.setup_stamps).map(setup).collect(),
            groups: assignment.groups.iter().map(group).collect(),
            ..Receipt::default()
        };
        Self { assignment, receipt: receipt.into(), host: host.clone(), earlier: None, bundles: RefCell::default() }
    }

    /// For a job that is to use only some of the machine.
    pub fn on_cpus(mut self, cpus: u32) -> Self {
        self.receipt.get_mut().cpus = cpus;
        self
    }

    /// For a re-run: what passed in the `earlier` attempt does not run again.
    pub fn building_on(mut self, mut earlier: Receipt) -> Self {
        carry::forget_what_must_run(&mut earlier);
        let receipt = self.receipt.get_mut();
        receipt.seconds = earlier.seconds;
        for ((group, share), before) in receipt.groups.iter_mut().zip(&self.assignment.groups).zip(&earlier.groups) {
            if let Some(carried) = carry::passed_group(share, before) {
                Ui(&self.host).log(&format!(
                    "{} passed in attempt {}, and does not run again.",
                    quoted(&share.suite),
                    earlier.attempt
                ));
                *group = carried;
            }
        }
        Self { earlier: Some(earlier), ..self }
    }

    pub(super) fn earlier_group(&self, index: usize) -> Option<&GroupResult> {
        self.earlier.as_ref()?.groups.get(index)
    }

    pub fn receipt(&self) -> std::cell::Ref<'_, Receipt> {
        self.receipt.borrow()
    }

    /// Set-ups before groups, and all that is required before any work that is only advisory. Of the groups, those that
    /// are likeliest to fail come first, unless they need another's files.
    pub fn steps_in_order(&self) -> Vec<Step> {
        let Assignment { setups, groups, .. } = &self.assignment;
        let is_advisory = |step: &Step| match *step {
            Step::Setup(setup) => groups.iter().all(|share| share.advisory || !share.setups.contains(&setups[setup].0)),
            Step::Group(group) => groups[group].advisory,
        };
        let mut steps: Vec<Step> =
            (0..setups.len()).map(Step::Setup).chain((0..groups.len()).map(Step::Group)).collect();
        let may_wait = |step: &Step| match *step {
            Step::Setup(_) => false,
            Step::Group(group) => !groups[group].goes_first || !groups[group].supplies.is_empty(),
        };
        steps.retain(|step| !matches!(*step, Step::Group(group) if self.receipt().groups[group].is_carried));
        steps.order_by_key(|step| (is_advisory(step), may_wait(step)));
        steps
    }

    /// After a signal nothing more starts.
    pub async fn drive(&self, venue: &dyn Venue) -> Result<()> {
        let mut running = FuturesUnordered::new();
        loop {
            let ready = if self.host.is_stopped() { Vec::new() } else { venue.ready() };
            running.extend(ready.into_iter().map(|step| self.run_step(step, venue)));
            let Some(ended) = running.next().await else { return Ok(()) };
            ended?;
        }
    }

    async fn run_step(&self, step: Step, venue: &dyn Venue) -> Result<()> {
        match step {
            Step::Setup(setup) => self.run_setup(setup, venue).await,
            Step::Group(group) => self.run_group(group, venue).await?,
        }
        if let (Some(warning), Step::Group(group)) = (venue.ended(step, self).await?, step) {
            self.receipt.borrow_mut().groups[group].warnings.push(warning);
        }
        Ok(())
    }

    async fn run_setup(&self, index: usize, venue: &dyn Venue) {
        let (name, command) = &self.assignment.setups[index];
        let users: Vec<usize> = (0..self.assignment.groups.len())
            .filter(|&group| self.assignment.groups[group].setups.contains(name))
            .collect();
        let is_over = |group: &GroupResult| group.is_carried || !group.problems.is_empty();
        if !users.is_empty() && users.iter().all(|&group| is_over(&self.receipt().groups[group])) {
            return;
        }
        let start = Start { step: Step::Setup(index), title: format!("Set-up {name}"), launch: Launch::of(command) };
        let ending = venue.start(&start).await;
        let outcome = match () {
            () if ending.stopped => Outcome::CutOff,
            () if ending.passed() => Outcome::Passed,
            () => Outcome::Failed,
        };
        let mut receipt = self.receipt.borrow_mut();
        receipt.seconds += ending.seconds;
        let setup = &mut receipt.setups[index];
        (setup.outcome, setup.seconds, setup.timed_out) = (outcome, ending.seconds, ending.timed_out);
        for group in users.into_iter().filter(|_| outcome == Outcome::Failed) {
            if receipt.groups[group].is_carried {
                continue;
            }
            receipt.groups[group].problems.push(format!("its set-up {} failed: {}", quoted(name), ending.why()));
            receipt.note_failure(group, self.host.clock().now);
        }
    }

    async fn run_group(&self, index: usize, venue: &dyn Venue) -> Result<()> {
        let share = &self.assignment.groups[index];
        let in_a_file = venue.has_own_steps() || share.command.run.contains(UNITS_FILE);
        let mut result = self.receipt().groups[index].clone();
        result.problems.extend(share.unlistable().filter(|_| in_a_file));
        if result.problems.is_empty() {
            self.run_with_files(index, &mut result, venue).await?;
        }
        let mut receipt = self.receipt.borrow_mut();
        receipt.seconds += result.spent();
        // Nothing says how the time of a workflow's own steps divides between groups, so it counts only for the job.
        if venue.has_own_steps() {
            (result.seconds, result.invocations) = (Time::ZERO, 0);
        }
        receipt.groups[index] = result;
        receipt.note_failure(index, self.host.clock().now);
        Ok(())
    }

    async fn run_with_files(&self, index: usize, result: &mut GroupResult, venue: &dyn Venue) -> Result<()> {
        let (host, share) = (&self.host, &self.assignment.groups[index]);
        let since = |began: Time| {
            if share.supplies.is_empty() && share.produces.is_empty() {
                Time::ZERO
            } else {
                host.clock().elapsed.saturating_sub(began)
            }
        };
        let began = host.clock().elapsed;
        let delivery = match Delivery::to(self, share).await {
            Ok(delivery) => delivery,
            Err(error) => {
                (result.outcome, result.problems) = (Outcome::Failed, vec![error.headline().to_owned()]);
                return Ok(());
            }
        };
        result.transfer = since(began);
        let mut parcel = Parcel::of(self, share).await?;
        group::run(self, index, result, &mut parcel, venue).await?;
        members::run_unforeseen(host, share, index, result, venue).await;
        delivery.take_back(host).await?;
        delivery.waive_threshold(share, result);
        let began = host.clock().elapsed;
        if let Err(error) = parcel.send(self, index, result).await {
            result.outcome = Outcome::Failed;
            result.problems.push(format!("what it `produces` was not sent on: {}", error.headline()));
            result.units.iter_mut().for_each(|unit| unit.passes = 0);
        }
        result.transfer += since(began);
        Ok(())
    }
}

impl Receipt {
    fn note_failure(&mut self, group: usize, now: Time) {
        if !self.groups[group].advisory && !self.groups[group].problems.is_empty() {
            self.failed_at.get_or_insert(now);
        }
    }
}

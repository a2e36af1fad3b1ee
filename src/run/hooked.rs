//! A group of a built-in test runner: loading its hook for each start, and what the hook's record proves.

use super::base;
use super::mending::Scope;
use super::showing::{Showing, TestEnd};
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::digest::Digest;
use crate::base::measure::Time;
use crate::base::order::Order;
use crate::base::paths::{resolve, split_path};
use crate::base::text::{count, listed, quoted};
use crate::config::{Command, WORKERS};
use crate::host::need::WriteMode;
use crate::host::{Host, files};
use crate::job::assignment::{Assignment, HookedShare, Share};
use crate::job::receipt::{GroupResult, HookResult, NameList, Outcome, Part, UnitResult};
use crate::runners::{self, Division, Edit, Loading, Observed, TestOutcome, TestRunner, UnitRun, split_test};
use indexmap::{IndexMap, IndexSet};
use std::cmp::Reverse;
use std::ops::Range;

const MAX_NAMED: usize = 5;
/// A quicker test is never among the slowest that are worth naming.
const SLOW_TEST: Time = Time(100);

/// One start, ready to go.
pub(super) struct HookedStart {
    pub command: Command,
    pub edits: Vec<Edit>,
    folder: String,
    /// What the record is held against.
    division: Division,
    is_undivided: bool,
}

/// A unit's first run to its end, or failing that its latest.
struct BatchUnit {
    unit: UnitResult,
    cases: u32,
    has_ended: bool,
}

impl HookedStart {
    pub async fn observe(self, host: &Host) -> Observed {
        let folder = format!("{}/events", self.folder);
        let names = files::walk(host, &folder, 0, &[]).await;
        let read = files::read_present(host, names.iter().map(|name| format!("{folder}/{name}")).collect()).await;
        let records: Vec<&str> = read.iter().flatten().map(Source::content).collect();
        let mut observed = Observed::read(&records, &self.division);
        observed.is_damaged |= read.is_err();
        observed.units.values_mut().for_each(|run| run.is_bound |= self.is_undivided);
        observed
    }
}

pub(super) struct Hook<'a> {
    host: &'a Host,
    pub runner: &'static TestRunner,
    share: &'a Share,
    hooked: &'a HookedShare,
    root: String,
    seed: Option<u32>,
    /// By file: those that were planned here, and then any others that ran.
    units: IndexMap<String, UnitResult>,
    /// What the batch under way is to take, and what it has run.
    division: Division,
    batch: IndexMap<String, BatchUnit>,
    has_started: bool,
    cases: u32,
    slowest: Vec<(String, Time)>,
    ran: IndexSet<String>,
    left: IndexSet<String>,
    /// A process that had to run whole took units that were planned elsewhere.
    took_others: bool,
    /// All the processes of its command must run whole.
    is_undivided: bool,
    result: HookResult,
}

/// What a group's result holds before anything has run: each planned file once.
pub(super) fn planned_files(share: &Share) -> IndexMap<String, UnitResult> {
    let files = share.units.iter().map(|unit| split_test(unit).0.to_owned());
    files.map(|name| (name.clone(), UnitResult { name, ..UnitResult::default() })).collect()
}

impl<'a> Hook<'a> {
    pub async fn new(
        host: &'a Host,
        assignment: &Assignment,
        share: &'a Share,
        hooked: &'a HookedShare,
    ) -> Result<Self> {
        let unknown = || Error::input(format!("there is no test runner {}", quoted(&hooked.runner)), "Plan again.");
        let runner = runners::named(&hooked.runner).ok_or_else(unknown)?;
        let names_tests = hooked.long_file.is_some() || share.retries > 0 || !share.quarantine.is_empty();
        Ok(Self {
            host,
            runner,
            share,
            hooked,
            root: resolve(&host.folder(), &share.command.working_directory),
            units: planned_files(share),
            division: Division::default(),
            batch: IndexMap::new(),
            has_started: false,
            cases: 0,
            slowest: Vec::new(),
            ran: IndexSet::new(),
            left: IndexSet::new(),
            took_others: false,
            is_undivided: false,
            seed: u32::from_str_radix(&Digest::of([&assignment.call])[..7], 16).ok().filter(|_| names_tests),
            result: HookResult {
                has_whole_times: runner.has_whole_times,
                picks_tests: runner.picks_tests,
                is_narrowed: base::narrows(host, assignment, &share.command).await,
                ..HookResult::of(share, hooked)
            },
        })
    }

    /// The rest goes to the group's last batch. `carried` are its units that passed in an earlier attempt.
    pub fn begin_batch(&mut self, batch: &Range<usize>, carried: Vec<UnitResult>) {
        let (units, hooked) = (&self.share.units, self.hooked);
        let others = units[..batch.start].iter().chain(&units[batch.end..]);
        let elsewhere = others.chain(&hooked.elsewhere).chain(&hooked.unselected);
        self.division =
            Division::new(&self.root, &units[batch.clone()], elsewhere, hooked.takes_rest && batch.end == units.len());
        (self.division.first, self.division.waives) = (self.share.first.clone(), hooked.is_picked);
        self.division.gathers =
            !self.share.produces.is_empty() || self.share.retries > 0 || !self.share.quarantine.is_empty();
        self.batch = carried
            .into_iter()
            .map(|unit| (unit.name.clone(), BatchUnit { unit, cases: 0, has_ended: true }))
            .collect();
    }

    pub async fn prepare(&self, scope: &Scope) -> Result<HookedStart> {
        let (host, mut division) =
            (self.host, if self.is_undivided { self.division.undivided() } else { self.division.clone() });
        scope.only.iter().for_each(|(unit, tests)| division.take_only(unit, tests));
        scope.skipped.iter().for_each(|(unit, test)| division.leave_test(unit, test));
        let folder = host.scratch_path("hook").await?;
        let toolkit = host.with_slashes(&host.machine().toolkit);
        let source = format!("{}/hooks/{}", split_path(&toolkit).0, self.runner.name);
        let names = files::walk(host, &source, files::ANY_DEPTH, &[]).await;
        if names.is_empty() {
            return Err(Error::environment(format!("{source} is missing"), "Install ci-planner again."));
        }
        for name in names.iter().filter(|name| !name.ends_with('/')) {
            files::copy(host, &format!("{source}/{name}"), &format!("{folder}/{name}")).await?;
        }
        let text = serde_json::to_string(&division).map_err(|error| Error::internal(error.to_string()))?;
        files::write(host, &format!("{folder}/share.json"), text, WriteMode::Create).await?;
        files::write(host, &format!("{folder}/node-path"), host.machine().node.clone(), WriteMode::Create).await?;
        // Writing a file is what makes its folder.
        files::write(host, &format!("{folder}/events/.keep"), "", WriteMode::Create).await?;
        let mut loading = Loading::new(&folder, &host.machine().node, host.is_windows(), &self.share.command.run);
        loading.seed = self.seed;
        (self.runner.load)(&mut loading);
        let command = Command { run: loading.run, ..self.share.command.clone() };
        let division = if self.runner.divides_files { division } else { division.by_whole_units() };
        Ok(HookedStart { command, edits: loading.edits, folder, division, is_undivided: self.is_undivided })
    }

    fn unit_result(&self, name: &str, run: &UnitRun) -> UnitResult {
        let division = &self.division;
        let part = (division.has_only_part_of(name) && !run.is_bound)
            .then(|| if division.takes(name, None) { Part::Rest } else { Part::NamedTests });
        let is_long = self.hooked.long_file.zip(run.seconds()).is_some_and(|(long, seconds)| seconds >= long);
        let tests = run.tests.iter().filter(|_| part.is_some() || is_long);
        UnitResult {
            name: name.to_owned(),
            seconds: run.seconds().filter(|_| run.has_ended() && !run.is_skipped()),
            loading: run.loading(),
            failed: run.has_failed(),
            skipped: run.is_skipped(),
            is_bound: run.is_bound,
            part,
            tests: tests.map(|(test, own)| (test.clone(), own.seconds())).collect(),
            ..UnitResult::default()
        }
    }

    /// Takes in one start. Only a start that passed must account for its units.
    pub fn weigh(&mut self, observed: &Observed, scope: &Scope, passed: bool, workers: u32) -> Showing {
        if observed.judges_earlier && self.division.takes_rest() && !observed.left.is_empty() && !self.is_undivided {
            self.is_undivided = true;
            return Showing { needs_all: true, is_doubtful: true, ..Showing::default() };
        }
        let mut showing = Showing {
            findings: observed.findings.clone(),
            has_crashed: observed.has_crashed,
            whole: observed.whole.clone().filter(|_| observed.units.values().any(|run| run.is_bound)),
            is_doubtful: observed.is_damaged || !observed.strays.is_empty(),
            objections: if passed { self.objections(observed) } else { Vec::new() },
            ..Showing::default()
        };
        // An error that fails no command, as Vitest can be told of one, is none.
        let errors = observed.errors.iter().filter(|_| !passed);
        showing.tests.extend(errors.map(|error| TestEnd::outside_tests("", error.clone())));
        for (name, run) in &observed.units {
            showing.tests.extend(run.own_failure(passed).map(|failure| TestEnd::outside_tests(name, failure.clone())));
            showing.tests.extend(run.tests.iter().map(|(test, own)| TestEnd {
                unit: name.clone(),
                test: test.clone(),
                title: own.title.clone(),
                outcome: own.outcome(passed),
                seconds: own.seconds(),
                failure: own.failure.clone(),
            }));
            let conditional = run.tests.iter().filter(|(_, own)| own.is_conditional);
            showing.conditional.extend(conditional.map(|(test, _)| (name.clone(), test.clone())));
            showing.unreached.extend(run.unreached().map(|test| (name.clone(), Some(test.clone()))));
            showing.unreached.extend((!run.has_ended()).then(|| (name.clone(), None)));
            if scope.only.contains_key(name) && !run.is_bound {
                continue;
            }
            showing.ends.insert(name.clone(), run.ends);
            if self.batch.get(name).is_none_or(|known| !known.has_ended) {
                showing.has_news = true;
                let unit = self.unit_result(name, run);
                self.batch.insert(
                    name.clone(),
                    BatchUnit { unit, cases: run.tests.len() as u32, has_ended: run.has_ended() },
                );
            }
        }
        self.note_slowest(&showing);
        // What a later start leaves out of the group's own units is not for other jobs.
        let is_first = *scope == Scope::default();
        let left = observed.left.iter().filter(|name| is_first || !self.batch.contains_key(split_test(name).0));
        self.left.extend(left.cloned());
        self.result.whole = self.result.whole.take().or(observed.whole.clone());
        if !std::mem::replace(&mut self.has_started, true) {
            let run = self.share.command.run.replace(WORKERS, &workers.to_string());
            let parallelism = observed.parallelism.unwrap_or((self.runner.parallelism)(&run, self.host.machine().cpus));
            (self.result.workers, self.result.spreads) = (parallelism.workers, parallelism.spreads);
            self.result.excused = observed.excused.iter().cloned().collect();
        }
        self.result.excused.retain(|name| is_first && observed.excused.contains(name));
        showing
    }

    fn note_slowest(&mut self, showing: &Showing) {
        let is_slow =
            |end: &&TestEnd| end.outcome == TestOutcome::Passed && end.failure.is_none() && end.seconds >= SLOW_TEST;
        let named = |end: &TestEnd| (end.incident().name(), end.seconds);
        self.slowest.extend(showing.tests.iter().filter(is_slow).map(named));
        self.slowest.order_by_key(|test| Reverse(test.1));
        self.slowest.truncate(MAX_NAMED);
    }

    /// The units that ran without naming any test that passed.
    pub fn quiet_units<'s>(&self, showing: &'s Showing) -> Vec<&'s String> {
        let passed = showing.tests.iter().filter(|end| end.outcome == TestOutcome::Passed);
        let named: IndexSet<&String> = passed.map(|end| &end.unit).collect();
        showing.ends.keys().filter(|unit| self.runner.has_packages && !named.contains(unit)).collect()
    }

    pub fn end_batch(&mut self) {
        for (name, BatchUnit { unit, cases, .. }) in std::mem::take(&mut self.batch) {
            self.cases += cases;
            let is_again = !self.ran.insert(name.clone());
            match self.units.get_mut(&name) {
                Some(known) if is_again => known.add(unit),
                Some(planned) => *planned = unit,
                None => {
                    let is_unforeseen = !self.division.knows(&name);
                    self.took_others |= !is_unforeseen;
                    self.units.insert(name, UnitResult { is_unforeseen, ..unit });
                }
            }
        }
    }

    /// The units and tests that a person asked for, and that did not run.
    fn missed_picks(&self, observed: &Observed) -> Vec<&String> {
        let has_run = |pick: &&String| {
            let (file, test) = split_test(pick);
            let is_there = |run: &UnitRun| {
                test.is_none_or(|test| run.tests.get(test).is_some_and(|own| own.outcome(true) != TestOutcome::Skipped))
            };
            observed.units.get(file).is_some_and(is_there)
        };
        self.share.units.iter().filter(|pick| self.hooked.is_picked && !self.has_started && !has_run(pick)).collect()
    }

    fn objections(&self, observed: &Observed) -> Vec<String> {
        let (title, mut problems) = (self.runner.title, Vec::new());
        let named = |names: Vec<&String>| format!("{}: {}", count(names.len(), "unit"), listed(names, MAX_NAMED));
        if observed.is_damaged {
            problems.push(format!("the record of what {title} ran is damaged. Is the temporary folder full?"));
        } else if !observed.has_started && !self.result.is_narrowed {
            let remedy = self.runner.remedy;
            problems
                .push(format!("its command never loaded the hook for {title}, so nothing shows what ran. {remedy}"));
        }
        match (self.missed_picks(observed), &observed.whole) {
            (missed, _) if missed.is_empty() || !problems.is_empty() => {}
            (_, Some(setting)) => problems.push(format!("it has {setting}, so it runs only whole. Name no test")),
            (missed, None) => problems.push(format!("{title} ran no test called {}", listed(missed, MAX_NAMED))),
        }
        let unfinished: Vec<_> = observed.units.iter().filter(|(_, run)| !run.has_ended()).map(|unit| unit.0).collect();
        if !unfinished.is_empty() {
            problems.push(format!("its command passed, but {title} did not finish {}", named(unfinished)));
        }
        if !observed.strays.is_empty() {
            problems
                .push(format!("{title} also ran what belongs elsewhere, {}", named(observed.strays.iter().collect())));
        }
        problems
    }

    /// Only if every start passed is a planned file that was not found known not to exist.
    pub fn close(mut self, result: &mut GroupResult) -> Result<()> {
        if result.outcome == Outcome::Passed {
            let missed = self.units.keys().filter(|&name| !self.ran.contains(name) && !self.left.contains(name));
            self.result.absent = missed.filter(|_| !self.result.is_narrowed).cloned().collect();
            self.units.retain(|name, _| self.ran.contains(name));
            self.result.left = NameList::of(self.left.iter())?;
            self.result.unselected = NameList::of(self.hooked.unselected.iter())?;
        }
        if let Some(setting) = self.result.whole.as_ref().filter(|_| self.took_others) {
            result.warnings.push(format!(
                "it has {setting}, which no share could meet, so one job ran all its tests. To divide it, turn that off in `run`"
            ));
        }
        (result.cases, result.matched_cases, result.slowest) = (self.cases, self.cases, self.slowest);
        (result.units, result.hook) = (self.units.into_values().collect(), Some(self.result));
        Ok(())
    }
}

impl UnitResult {
    /// Another start's part of the same file.
    fn add(&mut self, other: Self) {
        let sum: Time = self.seconds.into_iter().chain(other.seconds).sum();
        self.seconds = self.seconds.or(other.seconds).map(|_| sum);
        (self.failed, self.skipped) = (self.failed || other.failed, self.skipped && other.skipped);
        self.loading = self.loading.zip(other.loading).map(|(own, other)| own + other);
        self.part = self.part.min(other.part);
        self.tests.extend(other.tests);
    }
}

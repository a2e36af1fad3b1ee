//! A group of a built-in test runner: loading its hook for each start, and what the hook's record proves.

use super::base;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::digest::Digest;
use crate::base::measure::Time;
use crate::base::paths::{resolve, split_path};
use crate::base::text::{count, listed, quoted};
use crate::config::{Command, WORKERS};
use crate::host::need::WriteMode;
use crate::host::{Host, files};
use crate::job::assignment::{Assignment, HookedShare, Share};
use crate::job::receipt::{GroupResult, HookResult, NameList, Outcome, Part, UnitResult, add_once};
use crate::runners::{self, Division, Edit, Loading, Observed, TestRunner, UnitRun, split_test, test_unit};
use indexmap::{IndexMap, IndexSet};
use std::ops::Range;

const MAX_NAMED: usize = 5;

/// One start, ready to go.
pub(super) struct HookedStart {
    pub command: Command,
    pub edits: Vec<Edit>,
    folder: String,
    division: Division,
}

/// The record of a start that is over, with what the start was to take.
pub(super) struct Seen(Observed, Division);

impl HookedStart {
    pub async fn observe(self, host: &Host) -> Seen {
        let folder = format!("{}/events", self.folder);
        let names = files::walk(host, &folder, 0, &[]).await;
        let read = files::read_present(host, names.iter().map(|name| format!("{folder}/{name}")).collect()).await;
        let records: Vec<&str> = read.iter().flatten().map(Source::content).collect();
        let mut observed = Observed::read(&records, &self.division);
        observed.is_damaged |= read.is_err();
        Seen(observed, self.division)
    }
}

pub(super) struct Hook<'a> {
    host: &'a Host,
    runner: &'static TestRunner,
    share: &'a Share,
    hooked: &'a HookedShare,
    root: String,
    seed: Option<u32>,
    /// By file: those that were planned here, and then any others that ran.
    units: IndexMap<String, UnitResult>,
    ran: IndexSet<String>,
    left: IndexSet<String>,
    /// A process that had to run whole took units that were planned elsewhere.
    took_others: bool,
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
        Ok(Self {
            host,
            runner,
            share,
            hooked,
            root: resolve(&host.folder(), &share.command.working_directory),
            units: planned_files(share),
            ran: IndexSet::new(),
            left: IndexSet::new(),
            took_others: false,
            seed: hooked.long_file.and_then(|_| u32::from_str_radix(&Digest::of([&assignment.call])[..7], 16).ok()),
            result: HookResult {
                has_whole_times: runner.has_whole_times,
                is_narrowed: base::narrows(host, assignment, &share.command).await,
                ..HookResult::of(share, hooked)
            },
        })
    }

    /// The rest goes to the group's last start.
    fn division(&self, batch: &Range<usize>) -> Division {
        let (units, hooked) = (&self.share.units, self.hooked);
        let others = units[..batch.start].iter().chain(&units[batch.end..]);
        let elsewhere = others.chain(&hooked.elsewhere).chain(&hooked.unselected);
        Division::new(&self.root, &units[batch.clone()], elsewhere, hooked.takes_rest && batch.end == units.len())
    }

    pub async fn prepare(&self, batch: &Range<usize>) -> Result<HookedStart> {
        let (host, division) = (self.host, self.division(batch));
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
        // Writing a file is what makes its folder.
        files::write(host, &format!("{folder}/events/.keep"), "", WriteMode::Create).await?;
        let mut loading = Loading::new(&folder, &host.machine().node, host.is_windows(), &self.share.command.run);
        loading.seed = self.seed;
        (self.runner.load)(&mut loading);
        let command = Command { run: loading.run, ..self.share.command.clone() };
        Ok(HookedStart { command, edits: loading.edits, folder, division })
    }

    fn unit_result(&self, name: &str, run: &UnitRun, division: &Division) -> UnitResult {
        let part = (division.has_only_part_of(name) && !run.is_bound)
            .then(|| if division.takes(name, None) { Part::Rest } else { Part::NamedTests });
        let is_long = self.hooked.long_file.zip(run.seconds()).is_some_and(|(long, seconds)| seconds >= long);
        let tests = run.test_times().filter(|_| part.is_some() || is_long);
        UnitResult {
            name: name.to_owned(),
            seconds: run.seconds().filter(|_| run.has_ended() && !run.is_skipped()),
            loading: run.loading(),
            failed: run.has_failed(),
            skipped: run.is_skipped(),
            is_bound: run.is_bound,
            part,
            tests: tests.map(|(test, seconds)| (test.to_owned(), seconds)).collect(),
            ..UnitResult::default()
        }
    }

    /// Takes in one start. Only a start that passed must account for its units.
    pub fn weigh(&mut self, Seen(observed, division): &Seen, passed: bool, result: &mut GroupResult) {
        for (name, run) in &observed.units {
            let named = run.failed_tests().map(|test| test_unit(name, test)).collect::<Vec<_>>();
            result.add_failed_tests(if named.is_empty() && run.has_failed() { vec![name.clone()] } else { named });
            result.cases += run.test_times().len() as u32;
        }
        result.matched_cases = result.cases;
        self.objections(observed, passed).into_iter().for_each(|problem| add_once(&mut result.problems, problem));
        let run = self.share.command.run.replace(WORKERS, &result.workers.to_string());
        let usual = (self.runner.parallelism)(&run, self.host.machine().cpus);
        let parallelism = observed.parallelism.unwrap_or(usual);
        (self.result.workers, self.result.spreads) = (parallelism.workers, parallelism.spreads);
        match result.invocations {
            1 => self.result.excused = observed.excused.iter().cloned().collect(),
            _ => self.result.excused.retain(|scope| observed.excused.contains(scope)),
        }
        self.result.whole = self.result.whole.take().or(observed.whole.clone());
        self.left.extend(observed.left.iter().cloned());
        for (name, run) in &observed.units {
            let (unit, name) = (self.unit_result(name, run, division), name.clone());
            let is_again = !self.ran.insert(name.clone());
            match self.units.get_mut(&name) {
                Some(known) if is_again => known.add(unit),
                Some(planned) => *planned = unit,
                None => {
                    let is_unforeseen = !division.knows(&name);
                    self.took_others |= !is_unforeseen;
                    self.units.insert(name, UnitResult { is_unforeseen, ..unit });
                }
            }
        }
    }

    fn objections(&self, observed: &Observed, passed: bool) -> Vec<String> {
        let (title, mut problems) = (self.runner.title, Vec::new());
        let named = |names: Vec<&String>| format!("{}: {}", count(names.len(), "unit"), listed(names, MAX_NAMED));
        if !passed {
            return problems;
        }
        if observed.is_damaged {
            problems.push(format!("the record of what {title} ran is damaged. Is the temporary folder full?"));
        } else if !observed.has_started && !self.result.is_narrowed {
            let remedy = self.runner.remedy;
            problems
                .push(format!("its command never loaded the hook for {title}, so nothing shows what ran. {remedy}"));
        }
        if observed.units.values().any(UnitRun::has_failed) {
            problems.push(format!("its command passed, but {title} reported a failure"));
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

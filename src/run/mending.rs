//! Decides, after each start of some units, whether to start them again, and without what.
//!
//! A retry, an excuse for a quarantined test and a re-run are one thing: the same command, less what has passed. The
//! last start must pass, so whatever the command does after its tests is done and judged too.

use super::quarantine::Quarantine;
use super::showing::{Finding, Showing, TestEnd};
use crate::base::measure::Time;
use crate::base::text::{count, listed};
use crate::config::{UNITS, UNITS_FILE};
use crate::host::shell::Ending;
use crate::job::assignment::Share;
use crate::job::incident::{Fate, Incident};
use crate::runners::{TestOutcome, TestRunner, numbered_case_of, split_test};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;

/// A unit's `passes` once its whole command has passed.
pub(super) const IN_EVERY_RUN: u32 = u32::MAX;
/// More failures than this are a fault, and no chance.
const MOST_RETRIED: usize = 10;
/// So are this many, where they are most of the tests.
const SEVERAL: usize = 3;
/// Starts that are no retry of a test, and so use up none of `retries`.
const FURTHER_STARTS: u32 = 6;
/// Far more than any page shows.
const MOST_EXCUSED: usize = 1_000;
/// A shell's exit codes from here on mean a signal.
const SIGNALLED: u32 = 128;

/// What a start leaves out.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Scope {
    /// By unit, the only tests to run. Mostly there are none.
    pub only: IndexMap<String, Vec<String>>,
    /// Single tests of units that run otherwise.
    pub skipped: Vec<(String, String)>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Next {
    Passed,
    /// With what the start is for, in words that follow the suite's name.
    Again(String),
    /// With why nothing more was tried, where the suite's keys would lead one to expect that.
    Failed(Option<String>),
}

pub(super) struct Mending<'a> {
    share: &'a Share,
    runner: Option<&'static TestRunner>,
    /// By unit, in how many runs of the test runner all its tests have ended.
    ended: IndexMap<String, u32>,
    /// Failures that nothing has made up for.
    pub open: Vec<Finding>,
    pub excused: Vec<Finding>,
    /// By unit, the tests that run again with those that failed.
    companions: IndexMap<String, Vec<String>>,
    /// The units and tests that a failure has kept from running, and that no start has come to since.
    unreached: IndexSet<(String, Option<String>)>,
    pub scope: Scope,
    /// Its runner leaves out a test by its name, and so its namesakes too. That is safe only once all else has passed.
    skips_by_name: bool,
    has_mended_coverage: bool,
    tries: u32,
    starts: u32,
}

/// A command that goes over its units twice may have failed before its second pass, or judges them all together.
pub(super) fn may_leave_out(share: &Share) -> bool {
    let uses = [UNITS, UNITS_FILE].map(|placeholder| share.command.run.matches(placeholder).count());
    share.hooked().map_or(uses[0] + uses[1] <= 1, |hooked| !hooked.is_judged_whole)
}

impl<'a> Mending<'a> {
    /// `carried` are the units that passed in an earlier attempt, with their `passes`.
    pub fn new(share: &'a Share, runner: Option<&'static TestRunner>, carried: IndexMap<String, u32>) -> Self {
        let (open, excused, companions, unreached, scope) = Default::default();
        let mut mending = Self {
            share,
            runner,
            ended: carried,
            open,
            excused,
            companions,
            unreached,
            scope,
            skips_by_name: false,
            has_mended_coverage: false,
            tries: 0,
            starts: 0,
        };
        mending.narrow();
        mending
    }

    fn failures_in(&self, unit: &str) -> impl Iterator<Item = &Incident> {
        self.open.iter().map(|found| &found.incident).filter(move |incident| incident.unit == unit)
    }

    /// The tests that failed in quarantine.
    pub fn held(&self) -> impl Iterator<Item = &Incident> {
        self.excused.iter().map(|found| &found.incident).filter(|incident| incident.fate == Fate::Quarantined)
    }

    fn skips_tests(&self) -> bool {
        self.skips_by_name || self.runner.is_some_and(|runner| runner.divides_files)
    }

    /// The quarantined tests whose units have yet to pass without them, and can.
    fn unchecked(&self) -> impl Iterator<Item = &Incident> {
        let is_owed = !self.skips_tests() && self.runner.is_some_and(|runner| runner.picks_tests);
        self.held().filter(move |_| is_owed)
    }

    /// What a re-run may leave out.
    pub fn passes(&self) -> impl Iterator<Item = (&String, u32)> {
        let failed = self.open.iter().map(|found| &found.incident).chain(self.unchecked());
        let failed: FxHashSet<&str> =
            failed.map(|incident| &incident.unit).chain(self.companions.keys()).map(String::as_str).collect();
        self.ended.iter().filter(move |(unit, _)| !failed.contains(unit.as_str())).map(|(unit, &ends)| (unit, ends))
    }

    /// The unit runs again, though it has passed.
    pub fn include(&mut self, unit: &str) {
        self.ended.swap_remove(unit);
        self.narrow();
    }

    fn narrow(&mut self) {
        let picks_tests = self.runner.is_some_and(|runner| runner.picks_tests);
        let failed_tests = |unit: &String| {
            let failed = self.failures_in(unit).map(|incident| &incident.test);
            failed.chain(self.companions.get(unit).into_iter().flatten()).cloned().collect::<Vec<_>>()
        };
        let ended =
            self.ended.keys().filter(|_| may_leave_out(self.share)).map(|unit| (unit.clone(), failed_tests(unit)));
        let mut only: IndexMap<_, _> = ended.filter(|(_, tests)| picks_tests || tests.is_empty()).collect();
        for &(start, length) in &self.share.together {
            let set = self.share.units.iter().skip(start as usize).take(length as usize).map(|unit| self.unit_of(unit));
            if set.clone().any(|unit| only.get(unit).is_none_or(|tests| !tests.is_empty())) {
                set.for_each(|unit| _ = only.swap_remove(unit));
            }
        }
        let skips_tests = self.skips_tests() && may_leave_out(self.share);
        let runs = |unit: &String| only.get(unit).is_none_or(|tests| !tests.is_empty());
        let skipped = self.held().filter(|incident| skips_tests && runs(&incident.unit));
        let skipped = skipped.map(|incident| (incident.unit.clone(), incident.test.clone())).collect();
        self.scope = Scope { only, skipped };
    }

    fn unit_of<'u>(&self, planned: &'u str) -> &'u str {
        if self.runner.is_some() { split_test(planned).0 } else { planned }
    }

    fn excuse(&mut self, mut found: Finding, fate: Fate) {
        found.incident.fate = fate;
        if self.excused.len() < MOST_EXCUSED
            && !self.excused.iter().any(|known| known.incident.is_about(&found.incident))
        {
            self.excused.push(found);
        }
    }

    /// Go and Cargo may name only the tests that fail, so there it is enough that the whole unit ran again.
    fn has_passed(&self, incident: &Incident, showing: &Showing) -> bool {
        let mut ends = showing
            .tests
            .iter()
            .filter(|end| end.test == incident.test && end.incident().is_about(incident))
            .map(|end| end.outcome)
            .peekable();
        let is_quiet = self.runner.is_some_and(|runner| runner.has_packages);
        match ends.peek() {
            None => is_quiet && showing.ends.get(&incident.unit).is_some_and(|&ends| ends > 0),
            Some(_) => ends.max() == Some(TestOutcome::Passed),
        }
    }

    /// Gives the failures that block, and how many are in quarantine.
    fn take_in<'s>(
        &mut self,
        showing: &'s Showing,
        seconds: Time,
        quarantine: &Quarantine,
    ) -> (Vec<&'s TestEnd>, usize) {
        let each = Time(seconds.0 / self.open.len().max(1) as u64);
        for mut found in std::mem::take(&mut self.open) {
            found.incident.wasted += each;
            if self.has_passed(&found.incident, showing) {
                self.excuse(found, Fate::Flaky)
            } else {
                self.open.push(found)
            }
        }
        for end in showing.tests.iter().filter(|end| end.outcome == TestOutcome::Passed && end.failure.is_some()) {
            let mut found = end.finding();
            found.incident.wasted = Time(end.seconds.0 / 2);
            self.excuse(found, Fate::Flaky);
        }
        let failed = showing.tests.iter().filter(|end| end.outcome == TestOutcome::Failed);
        let (held, blocking): (Vec<&TestEnd>, Vec<&TestEnd>) = failed.partition(|end| quarantine.holds(end));
        held.iter().for_each(|end| self.excuse(end.finding(), Fate::Quarantined));
        let key = |unit: &str, test: &str, title: &str| [unit, test, title].map(str::to_owned);
        let mut known: FxHashSet<_> =
            self.open.iter().map(|found| &found.incident).map(|own| key(&own.unit, &own.test, &own.title)).collect();
        self.open.extend(
            blocking.iter().filter(|end| known.insert(key(&end.unit, &end.test, &end.title))).map(|end| end.finding()),
        );
        for (unit, &ends) in &showing.ends {
            match ends > 0 && showing.findings.get(unit).is_none_or(|&found| ends >= found) {
                true => _ = self.ended.insert(unit.clone(), ends),
                false => _ = self.ended.swap_remove(unit),
            }
        }
        self.note_what_is_owed(showing, &blocking);
        (blocking, held.len())
    }

    /// A failure may have made other tests skip, or stopped the test runner before them.
    fn note_what_is_owed(&mut self, showing: &Showing, blocking: &[&TestEnd]) {
        self.companions.clear();
        let picks_tests = self.runner.is_some_and(|runner| runner.picks_tests);
        let failed: FxHashSet<_> = blocking.iter().map(|end| (&end.unit, numbered_case_of(&end.test))).collect();
        let failed_units: FxHashSet<&String> = blocking.iter().map(|end| &end.unit).collect();
        let is_companion = |end: &&TestEnd| match end.outcome {
            TestOutcome::Skipped => failed_units.contains(&end.unit),
            TestOutcome::Passed => {
                numbered_case_of(&end.test).is_some_and(|test| failed.contains(&(&end.unit, Some(test))))
            }
            TestOutcome::Failed => false,
        };
        let beside = showing.tests.iter().filter(is_companion).map(|end| (&end.unit, &end.test));
        for (unit, test) in beside.chain(showing.conditional.iter().map(|(unit, test)| (unit, test))) {
            if picks_tests && !blocking.is_empty() {
                self.companions.entry(unit.clone()).or_default().push(test.clone());
            }
        }
        if !self.unreached.is_empty() {
            let tests: FxHashSet<_> = showing.tests.iter().map(|end| (&end.unit, &end.test)).collect();
            self.unreached.retain(|(unit, test)| match test {
                Some(test) => !tests.contains(&(unit, test)),
                None => showing.ends.get(unit).is_none_or(|&ends| ends == 0) && !self.scope.only.contains_key(unit),
            });
        }
        self.unreached.extend(showing.unreached.iter().cloned());
    }

    /// `passed` is the command's own verdict.
    pub fn after(&mut self, showing: &Showing, ending: &Ending, passed: bool, quarantine: &Quarantine) -> Next {
        let (blocking, held) = self.take_in(showing, ending.seconds, quarantine);
        self.starts += 1;
        let is_explained =
            !blocking.is_empty() || held > 0 || showing.has_crashed || ending.stopped || ending.timed_out;
        let is_unsound =
            showing.is_doubtful || !showing.objections.is_empty() || blocking.iter().any(|end| end.unit.is_empty());
        let next = match passed && blocking.is_empty() {
            true => self.after_a_pass(showing),
            false => self.after_a_failure(showing, ending, &blocking, held),
        };
        // What failed the command may lie in any unit, so none counts as passed.
        if is_unsound || (!passed && !is_explained) || (showing.whole.is_some() && next != Next::Passed) {
            self.ended.clear();
        } else if !passed && (showing.lacks_files || (held > 0 && self.starts == 1)) {
            self.start_over();
        }
        self.narrow();
        match next {
            Next::Again(_) if self.starts > self.share.retries + FURTHER_STARTS => {
                Next::Failed(Some("its command cannot pass without running a quarantined test that fails".into()))
            }
            next => next,
        }
    }

    /// All that can pass runs again: to fill the files that a failure kept from being written, or to bring out a fault
    /// that shows only in the exit code, which a quarantined failure would hide in every run.
    fn start_over(&mut self) {
        let left_out = self.held().filter(|_| !self.skips_tests());
        let left_out: FxHashSet<String> = left_out.map(|incident| incident.unit.clone()).collect();
        self.ended.retain(|unit, _| left_out.contains(unit));
    }

    fn after_a_pass(&mut self, showing: &Showing) -> Next {
        if !showing.objections.is_empty() {
            return Next::Failed(None);
        }
        if !self.open.is_empty() {
            let names = listed(self.open.iter().map(|found| found.incident.name()), 3);
            return Next::Failed(Some(format!("its retry did not run {names}")));
        }
        if !self.unreached.is_empty() {
            let units: IndexSet<&String> = self.unreached.iter().map(|(unit, _)| unit).collect();
            let why = "which the failure had kept from running. Take `--lf` or the like out of its command";
            return Next::Failed(Some(format!("its next start left out tests of {}, {why}", listed(units, 3))));
        }
        // The command stopped at the failure, before it started the test runner on these units once more.
        let is_owed =
            |unit: &&String| !showing.ends.contains_key(*unit) && showing.findings.get(*unit) > self.ended.get(*unit);
        let owed: Vec<String> = self.scope.only.keys().filter(is_owed).cloned().collect();
        if !owed.is_empty() {
            owed.iter().for_each(|unit| _ = self.ended.swap_remove(unit));
            return Next::Again("again, as a failure kept a later part of its command from running".into());
        }
        if showing.has_partial_coverage && !std::mem::replace(&mut self.has_mended_coverage, true) {
            self.start_over();
            return Next::Again("all its tests, as the start that failed wrote no coverage".into());
        }
        let unchecked: Vec<String> = self.unchecked().map(|incident| incident.unit.clone()).collect();
        if !unchecked.is_empty() {
            unchecked.iter().for_each(|unit| _ = self.ended.swap_remove(unit));
            self.skips_by_name = true;
            return Next::Again("the tests beside the quarantined ones".into());
        }
        self.ended.values_mut().for_each(|ends| *ends = IN_EVERY_RUN);
        Next::Passed
    }

    fn after_a_failure(&mut self, showing: &Showing, ending: &Ending, blocking: &[&TestEnd], held: usize) -> Next {
        let has_tries = self.tries < self.share.retries;
        if ending.stopped || (blocking.is_empty() && held == 0) || (!has_tries && !self.open.is_empty()) {
            return Next::Failed(None);
        }
        let ran = showing.tests.iter().filter(|end| end.outcome != TestOutcome::Skipped).count();
        let is_most =
            self.starts == 1 && self.runner.is_none_or(|runner| !runner.has_packages) && blocking.len() * 2 > ran;
        let obstacle = match () {
            () if blocking.iter().any(|end| end.test.is_empty()) => Some("something failed outside its tests".into()),
            () if ending.problem.is_some() || ending.code >= SIGNALLED || showing.has_crashed => {
                Some("it did not finish".into())
            }
            () if showing.is_doubtful || !showing.objections.is_empty() => Some("what it ran is in doubt".into()),
            () if blocking.len() > MOST_RETRIED || (blocking.len() >= SEVERAL && is_most) => {
                Some(format!("{} failed", count(blocking.len(), "test")))
            }
            () if self.open.is_empty() => self.why_quarantine_fails(showing),
            () => None,
        };
        match obstacle {
            Some(why) if self.open.is_empty() => Next::Failed(Some(format!("quarantine does not excuse it, as {why}"))),
            Some(why) => Next::Failed(Some(format!("it is not retried, as {why}"))),
            None if self.open.is_empty() => {
                Next::Again("the rest of its command, without the quarantined tests".into())
            }
            None => {
                self.tries += 1;
                Next::Again(format!(
                    "retry {} of {}, for {}",
                    self.tries,
                    self.share.retries,
                    count(self.open.len(), "test")
                ))
            }
        }
    }

    /// Only a start without the quarantined tests shows that nothing else made the command fail.
    fn why_quarantine_fails(&self, showing: &Showing) -> Option<String> {
        let is_unfinished = |incident: &Incident| !self.ended.contains_key(&incident.unit);
        match &showing.whole {
            Some(setting) => Some(format!("it has {setting}, for which no test can be left out")),
            None if !may_leave_out(self.share) => Some("its command needs all its tests at once".into()),
            None if !self.skips_tests() && self.held().any(is_unfinished) => Some(
                "nothing shows that the rest of that test's unit ran. Let the test runner go on after a failure".into(),
            ),
            None => None,
        }
    }
}

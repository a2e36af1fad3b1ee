//! One group under way: each start of its command, and what that shows.

use super::batches::{batches, operand};
use super::driver::{JobRun, Start, Step, Venue};
use super::hooked::Hook;
use super::kept::{RETRY_MARK, Sweep, is_coverage, kind_of_file, searches};
use super::leavings::Leavings;
use super::mending::{IN_EVERY_RUN, Mending, Next, Scope};
use super::parcel::{Parcel, with_contents};
use super::quarantine::Quarantine;
use super::showing::{Finding, Showing};
use super::stamps::Stamps;
use super::witness::Witness;
use super::{blame, carry};
use crate::base::diagnostic::Result;
use crate::base::glob::Globs;
use crate::base::paths::{join, resolve};
use crate::base::text::{count, quoted};
use crate::config::Command;
use crate::host::shell::{Ending, Launch};
use crate::host::{Host, files};
use crate::job::assignment::{Handover, Share};
use crate::job::incident::Fate;
use crate::job::receipt::{GroupResult, Outcome, UnitResult, add_once};
use crate::runners::TestOutcome;
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// Stretches of a group's units, one for each start.
fn starts(host: &Host, share: &Share, venue: &dyn Venue) -> Vec<Range<usize>> {
    let whole = 0..share.units.len();
    if venue.has_own_steps() { vec![whole] } else { batches(share, host.is_windows()) }
}

/// One stretch of the group's units.
struct Batch {
    units: Range<usize>,
    /// Its place among the group's, and how many those are.
    number: usize,
    of: usize,
    part: String,
}

struct GroupRun<'a> {
    host: &'a Host,
    index: usize,
    share: &'a Share,
    venue: &'a dyn Venue,
    result: &'a mut GroupResult,
    parcel: &'a mut Parcel,
    reports: Globs,
    keeps_files: bool,
    sweeps: Vec<Sweep>,
    before: Stamps,
    witness: Witness,
    hook: Option<Hook<'a>>,
    quarantine: Quarantine<'a>,
    /// The units that passed in an earlier attempt.
    carried: IndexMap<String, UnitResult>,
    findings: Vec<Finding>,
    passes: FxHashMap<String, u32>,
    /// No one start ran all the units of a batch, so its times are no measure of them.
    is_pieced: bool,
    /// The kinds of coverage files that a start with all the tests has written.
    whole_coverage: FxHashSet<String>,
}

pub(super) async fn run(
    job: &JobRun,
    index: usize,
    result: &mut GroupResult,
    parcel: &mut Parcel,
    venue: &dyn Venue,
) -> Result<()> {
    let (host, assignment) = (&job.host, &job.assignment);
    let share = &assignment.groups[index];
    let (reports, batches, folder) =
        (share.report_globs()?, starts(host, share, venue), &share.command.working_directory);
    // Files need keeping only if a later start may replace them.
    let may_repeat = share.retries > 0 || !share.quarantine.is_empty() || job.earlier_group(index).is_some();
    let keeps_files = venue.keeps_files() && (assignment.groups.len() > 1 || batches.len() > 1 || may_repeat);
    let sweeps = searches(&reports, folder, keeps_files);
    let earlier_starts: usize = assignment.groups[..index].iter().map(|share| starts(host, share, venue).len()).sum();
    let before = match venue.earlier_files(index) {
        Some(stamps) => stamps,
        None => Stamps::take(host, folder, &sweeps, &reports).await,
    };
    let hook = match share.hooked() {
        Some(hooked) => Some(Hook::new(host, assignment, share, hooked).await?),
        None => None,
    };
    let earlier = job.earlier_group(index);
    let mut run = GroupRun {
        host,
        index,
        share,
        venue,
        result,
        parcel,
        reports,
        keeps_files,
        sweeps,
        before,
        witness: Witness::default(),
        hook,
        quarantine: Quarantine::new(share),
        carried: earlier.map(|earlier| carry::passed_units(share, earlier)).unwrap_or_default(),
        findings: Vec::new(),
        passes: FxHashMap::default(),
        is_pieced: false,
        whole_coverage: FxHashSet::default(),
    };
    for (number, units) in batches.iter().cloned().enumerate() {
        let part = format!("{}-part{}", assignment.job, earlier_starts + number + 1);
        run.run_batch(&Batch { units, number, of: batches.len(), part }).await?;
        if run.result.outcome == Outcome::CutOff {
            break;
        }
    }
    let (findings, variables) = (run.close().await?, venue.variables(&share.command));
    blame::record(host, &assignment.project, share, findings, variables, result).await;
    carry::name_flakes(share, earlier, result);
    Ok(())
}

impl GroupRun<'_> {
    /// What nobody foresaw belongs to the last batch.
    fn carried_into(&mut self, batch: &Batch) -> Vec<UnitResult> {
        let mut own: Vec<UnitResult> =
            self.share.units[batch.units.clone()].iter().filter_map(|unit| self.carried.swap_remove(unit)).collect();
        own.extend(
            self.carried
                .drain(..if batch.number + 1 == batch.of { self.carried.len() } else { 0 })
                .map(|entry| entry.1),
        );
        own
    }

    async fn run_batch(&mut self, batch: &Batch) -> Result<()> {
        let carried = self.carried_into(batch);
        let passes = carried.iter().map(|unit| (unit.name.clone(), unit.passes)).collect();
        let mut mending = Mending::new(self.share, self.hook.as_ref().map(|hook| hook.runner), passes);
        let is_over = self.hook.is_none()
            && !carried.is_empty()
            && carried.iter().filter(|unit| unit.passes == IN_EVERY_RUN).count() == batch.units.len();
        self.is_pieced |= !carried.is_empty();
        let mut purpose =
            (!carried.is_empty()).then(|| format!("without the {} that passed before", count(carried.len(), "unit")));
        self.hook.iter_mut().for_each(|hook| hook.begin_batch(&batch.units, carried.clone()));
        let (mut has_passed, folder) = (is_over, &self.share.command.working_directory);
        let leavings = if self.share.retries > 0 { Leavings::watch(self.host, folder).await } else { None };
        for attempt in (1..).take_while(|_| !is_over) {
            let Some(places) = self.places(batch, &mut mending) else {
                has_passed = true;
                break;
            };
            let (ending, showing) = self.start(batch, attempt, &places, &mending.scope, purpose.take()).await?;
            if showing.needs_all && !ending.stopped {
                purpose = Some("all its tests, as a threshold judges them together".into());
                continue;
            }
            let passed = ending.passed() || self.is_empty(&ending);
            self.quarantine.watch(&showing);
            self.hook
                .iter()
                .flat_map(|hook| hook.quiet_units(&showing))
                .for_each(|unit| self.quarantine.assume_passed(unit));
            let mut next = mending.after(&showing, &ending, passed, &self.quarantine);
            if let (Next::Again(_), Some(leavings), false) = (&next, &leavings, mending.open.is_empty())
                && let Err(why) = leavings.clear(&self.reports, &with_contents(&self.share.produces)?).await
            {
                next = Next::Failed(Some(why));
            }
            match next {
                Next::Again(why) => purpose = Some(why),
                Next::Passed => has_passed = true,
                Next::Failed(why) => self.note_failure(batch, &ending, showing, why),
            }
            if purpose.is_none() {
                break;
            }
        }
        self.hook.iter_mut().for_each(Hook::end_batch);
        self.passes.extend(mending.passes().map(|(unit, passes)| (unit.clone(), passes)));
        let planned = self.share.units[batch.units.clone()].iter().filter(|_| has_passed && self.hook.is_none());
        self.passes.extend(planned.map(|unit| (unit.clone(), IN_EVERY_RUN)));
        self.findings.extend(mending.open.into_iter().chain(mending.excused));
        Ok(())
    }

    /// The units to hand to the command. Without any it would run them all, so one that has passed stands in for the
    /// rest. `None` if there is only a quarantined one, and the command is no more than a run of it.
    fn places(&self, batch: &Batch, mending: &mut Mending) -> Option<Vec<usize>> {
        let units = &self.share.units;
        let taken = |scope: &Scope| {
            batch.units.clone().filter(|&unit| !scope.only.contains_key(&units[unit])).collect::<Vec<_>>()
        };
        if self.hook.is_some() || batch.units.is_empty() {
            return Some(batch.units.clone().collect());
        }
        if taken(&mending.scope).is_empty() {
            let held: FxHashSet<String> = mending.held().map(|incident| incident.unit.clone()).collect();
            let sound = batch.units.clone().filter(|&unit| !held.contains(&units[unit]));
            match sound.min_by_key(|&unit| self.result.units[unit].seconds) {
                None if !self.share.command.run.trim().contains(['\n', ';', '&', '|']) => return None,
                shortest => mending.include(&units[shortest.unwrap_or(batch.units.start)]),
            }
        }
        Some(taken(&mending.scope))
    }

    fn is_in_folders(&self) -> bool {
        self.share.handover == Handover::Folders && !self.venue.has_own_steps()
    }

    fn is_empty(&self, ending: &Ending) -> bool {
        ending.problem.is_none() && !ending.stopped && self.share.empty_exit_code == Some(ending.code)
    }

    async fn start(
        &mut self,
        batch: &Batch,
        attempt: u32,
        places: &[usize],
        scope: &Scope,
        purpose: Option<String>,
    ) -> Result<(Ending, Showing)> {
        let (host, share, folder) = (self.host, self.share, &self.share.command.working_directory);
        let units: Vec<String> = places.iter().map(|&unit| operand(share, &share.units[unit])).collect();
        let part = if attempt == 1 { batch.part.clone() } else { format!("{}{RETRY_MARK}{attempt}", batch.part) };
        let hooked = match &self.hook {
            Some(hook) => Some(hook.prepare(scope).await?),
            None => None,
        };
        let command = match &hooked {
            Some(hooked) => hooked.command.clone(),
            None if self.is_in_folders() => {
                Command { working_directory: join(folder, &units[0]), ..share.command.clone() }
            }
            None => share.command.clone(),
        };
        let edits = hooked.as_ref().map_or(&[][..], |hooked| &hooked.edits);
        let launch =
            Launch { command: &command, units: &units, workers: self.result.workers, part: Some(&part), edits };
        let title = purpose
            .map_or_else(|| title(share, &launch, batch.number, batch.of), |why| format!("{}: {why}", share.suite));
        let ending = self.venue.start(&Start { step: Step::Group(self.index), title, launch }).await;
        let lacks_files = self.parcel.after_a_start(host, share, &part).await?;

        let after = Stamps::take(host, folder, &self.sweeps, &self.reports).await;
        let written = after.written_since(&self.before);
        self.before = after;
        if self.keeps_files {
            self.venue.wrote(folder, &part, &self.reports, &written).await;
        }
        let is_empty = self.is_empty(&ending);
        let mut showing = match hooked.zip(self.hook.as_mut()) {
            Some((hooked, hook)) => {
                hook.weigh(&hooked.observe(host).await, scope, ending.passed() || is_empty, self.result.workers)
            }
            None => {
                for path in written.iter().filter(|path| self.reports.matches(path)) {
                    self.witness.add(path, files::read(host, &resolve(folder, path)).await);
                }
                // A command that found no tests need write no report, but one that it wrote must bear that out.
                let passed = ending.passed() || (is_empty && self.witness.has_reports());
                self.witness.weigh(share, &batch.units, places, passed, attempt == 1, self.result)
            }
        };
        showing.lacks_files = lacks_files;
        let kinds = written.iter().filter(|path| is_coverage(path)).map(|path| kind_of_file(path).to_owned());
        match scope.only.is_empty() && places.len() == batch.units.len() {
            true => self.whole_coverage.extend(kinds),
            false => showing.has_partial_coverage = { kinds }.any(|kind| !self.whole_coverage.contains(&kind)),
        }
        if attempt == 1 {
            self.result.seconds += ending.seconds;
            self.result.invocations += 1;
        } else {
            self.result.repeated += ending.seconds;
            self.is_pieced |= showing.has_news;
        }
        if self.is_in_folders() && attempt == 1 {
            self.result.units[batch.units.start].seconds = Some(ending.seconds);
        }
        Ok((ending, showing))
    }

    fn note_failure(&mut self, batch: &Batch, ending: &Ending, showing: Showing, why: Option<String>) {
        let why = why.into_iter().chain(self.quarantine.too_narrow(&showing));
        let (passed, mut problems) = (ending.passed() || self.is_empty(ending), showing.objections);
        self.result.timed_out |= ending.timed_out;
        if ending.stopped {
            self.result.outcome = Outcome::CutOff;
        } else if !passed && self.is_in_folders() {
            self.result.units[batch.units.start].failed = true;
            problems.push(format!("in {} {}", quoted(&self.share.units[batch.units.start]), ending.why()));
        } else if !passed {
            problems.push(ending.why());
        } else if showing.tests.iter().any(|end| end.outcome == TestOutcome::Failed) {
            let by_hook = self.hook.as_ref().map(|hook| format!("{} reported", hook.runner.title));
            problems
                .push(format!("its command passed, but {} a failure", by_hook.unwrap_or("its reports show".into())));
        }
        problems.into_iter().chain(why).for_each(|problem| add_once(&mut self.result.problems, problem));
    }

    async fn close(self) -> Result<Vec<Finding>> {
        let Self { host, share, result, witness, hook, quarantine, findings, passes, is_pieced, .. } = self;
        witness.judge_silence(host, share, result).await;
        if !result.problems.is_empty() {
            result.outcome = Outcome::Failed;
        } else if result.outcome != Outcome::CutOff {
            result.outcome = Outcome::Passed;
        }
        hook.map_or(Ok(()), |hook| hook.close(result))?;
        result.quarantine = quarantine.tally();
        let failed = findings.iter().filter(|found| found.incident.fate == Fate::Failed);
        let failed: FxHashSet<&str> = failed.map(|found| found.incident.unit.as_str()).collect();
        let (has_passed, is_silent) = (result.outcome == Outcome::Passed, witness.has_missed_any());
        for unit in &mut result.units {
            unit.failed = !has_passed
                && (failed.contains(unit.name.as_str()) || (unit.failed && share.handover == Handover::Folders));
            // A part of a file may have a sibling in a batch that never started.
            let may_carry = !has_passed && !is_silent && unit.part.is_none();
            unit.passes = passes.get(&unit.name).copied().filter(|_| may_carry).unwrap_or(0);
        }
        if is_pieced {
            result.repeated += std::mem::take(&mut result.seconds);
            carry::forget_times(result);
        }
        Ok(findings)
    }
}

pub(super) fn title(share: &Share, launch: &Launch, number: usize, starts: usize) -> String {
    let (mut title, units) = (share.suite.clone(), count(launch.units.len(), "unit"));
    match (&share.handover, launch.units) {
        (_, []) => {}
        (Handover::Folders, [folder]) => title += &format!(": {folder}"),
        (Handover::Hook(_), _) => title += &format!(": {units}"),
        _ => title += &format!(": {units} on {}", count(launch.workers as usize, "worker")),
    }
    if starts > 1 {
        title += &format!(" (part {} of {starts})", number + 1);
    }
    title
}

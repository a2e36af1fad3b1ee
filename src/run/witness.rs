//! What a group's reports prove.

use super::declared::plainly_has_tests;
use super::filters::{MarkFilters, pytest_files, selects_tests};
use super::showing::{Showing, TestEnd};
use crate::base::diagnostic::{Result, Source};
use crate::base::measure::Time;
use crate::base::paths::{resolve, split_path};
use crate::base::text::{count, listed};
use crate::history::{CaseEnd, attribute};
use crate::host::{Host, files};
use crate::job::assignment::{Handover, Share};
use crate::job::receipt::{GroupResult, add_once};
use crate::reports::{self, Report};
use crate::runners::{Failure, TestOutcome};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

const MAX_NAMED: usize = 5;

#[derive(Default)]
pub(super) struct Witness {
    /// Of the latest start.
    reports: Vec<Report>,
    unreadable: Vec<String>,
    /// Whether one of those that cannot be read plainly starts as a report.
    has_damaged: bool,
    /// Units that a passing start's reports could have named, and do not.
    silent: Vec<usize>,
}

fn starts_as_report(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(1_024)];
    ["<testsuite", "<TestRun", "TestSuites\"", "\"Action\""].iter().any(|sign| start.contains(sign))
}

/// Those of the files, named from the command's folder, that can be read.
async fn read_files(host: &Host, share: &Share, names: Vec<String>) -> Vec<Source> {
    let paths = names.iter().map(|name| resolve(&share.command.working_directory, name)).collect();
    let named = |(file, path): (Result<Option<Source>>, String)| Some(Source { path, ..file.ok()?? });
    files::read_each(host, paths).await.into_iter().zip(names).filter_map(named).collect()
}

/// Reports give a file that does not load, or a worker that died, as a case like any other.
fn test_end(share: &Share, units: &[String], end: CaseEnd) -> TestEnd {
    let unit = end.unit.map_or("", |unit| &units[unit]);
    let is_named_after_file =
        share.handover == Handover::Files && !unit.is_empty() && end.name.ends_with(split_path(unit).1);
    let first_line = end.message.lines().next().unwrap_or_default();
    let is_no_test = is_named_after_file
        || ["collection failure", "crashed while running"].iter().any(|sign| first_line.contains(sign));
    let (title, has_failed) =
        (if unit.is_empty() { end.title() } else { String::new() }, end.outcome == TestOutcome::Failed);
    TestEnd {
        unit: unit.to_owned(),
        test: if is_no_test && has_failed { String::new() } else { end.name },
        title,
        outcome: end.outcome,
        seconds: Time::ZERO,
        failure: (has_failed || end.is_flaky).then(|| Failure { trace: end.message.clone(), message: end.message }),
    }
}

impl Witness {
    /// A report that the latest start wrote at `path`, or why it cannot be read.
    pub fn add(&mut self, path: &str, file: Result<Source>) {
        let starts_as_report = file.as_ref().is_ok_and(|file| starts_as_report(file.content()));
        match file.and_then(|file| reports::read(&Source { path: path.to_owned(), ..file })) {
            Ok(report) => self.reports.push(report),
            Err(error) => {
                self.has_damaged |= starts_as_report;
                self.unreadable.push(error.to_string().lines().next().unwrap_or_default().to_owned());
            }
        }
    }

    pub fn has_reports(&self) -> bool {
        !self.reports.is_empty()
    }

    /// Takes in the reports of one start of the units at these `places`. Only a start that passed must account for them.
    pub fn weigh(
        &mut self,
        share: &Share,
        batch: &Range<usize>,
        places: &[usize],
        passed: bool,
        is_first: bool,
        result: &mut GroupResult,
    ) -> Showing {
        let (mut reports, unreadable) = (std::mem::take(&mut self.reports), std::mem::take(&mut self.unreadable));
        // One that is cut short may hide a failure. A broad glob may also match files that are no reports at all.
        let is_doubtful = std::mem::take(&mut self.has_damaged) || reports.is_empty();
        let mut showing = Showing { is_doubtful: is_doubtful && !passed, ..Showing::default() };
        if let Some(why) = unreadable.first() {
            let sentences = if passed && is_doubtful { &mut showing.objections } else { &mut result.warnings };
            add_once(sentences, format!("a report cannot be read: {why}"));
        } else if passed && reports.is_empty() && !share.reports.is_empty() {
            showing.objections.push(format!("it wrote no report matching {}", listed(&share.reports, MAX_NAMED)));
        }
        if reports.is_empty() {
            return showing;
        }
        reports::mark_asked_reruns(&mut reports, &share.command.run);
        let units: Vec<String> = places.iter().map(|&unit| share.units[unit].clone()).collect();
        let found = attribute(&units, &share.command.working_directory, &reports);
        if passed && unreadable.is_empty() {
            let nothing_ran = found.cases == 0 && reports.iter().all(|report| report.blocks.len() <= 1);
            let untraced = (0..units.len()).filter(|&unit| nothing_ran && found.units[unit].seconds.is_none());
            self.silent.extend(found.absent.iter().copied().chain(untraced).map(|unit| places[unit]));
        }
        if !found.ambiguous.is_empty() {
            let names = listed(&found.ambiguous, MAX_NAMED);
            add_once(&mut result.warnings, format!("names in its reports could mean several units: {names}"));
        }
        if let Some(warning) = reports.iter().find_map(|report| report.warnings.first()) {
            add_once(&mut result.warnings, warning.trim_end_matches('.').to_owned());
        }
        // A command that goes over its units again writes a report for that too.
        let runs = reports.len() as u32;
        let traced: FxHashSet<usize> = found.ends.iter().filter_map(|end| end.unit).collect();
        showing.findings = share.units[batch.clone()].iter().map(|unit| (unit.clone(), runs)).collect();
        showing.ends = units
            .iter()
            .enumerate()
            .map(|(unit, name)| (name.clone(), runs * u32::from(traced.contains(&unit))))
            .collect();
        showing.has_crashed = !passed && !found.absent.is_empty();
        showing.tests = found.ends.into_iter().map(|end| test_end(share, &units, end)).collect();
        if is_first && !batch.is_empty() {
            result.cases += found.cases as u32;
            result.matched_cases += found.matched_cases as u32;
            places.iter().zip(found.units).for_each(|(&place, unit)| result.units[place] = unit);
        }
        showing
    }

    pub fn has_missed_any(&self) -> bool {
        !self.silent.is_empty()
    }

    /// A runner writes nothing for a file without tests, or for tests that a filter takes out. So silence fails a
    /// group only where the unit is a test, or a file that declares one, and the command has no filter.
    pub async fn judge_silence(&self, host: &Host, share: &Share, result: &mut GroupResult) {
        let silent = || self.silent.iter().map(|&unit| share.units[unit].as_str());
        let files = read_files(host, share, silent().map(str::to_owned).collect()).await;
        let settings = pytest_files(files.iter().map(|file| file.path.as_str()), &share.command.working_directory);
        let marks = MarkFilters::in_files(&read_files(host, share, settings).await);
        let texts: FxHashMap<&str, &str> = files.iter().map(|file| (file.path.as_str(), file.content())).collect();
        let reported = result.units.iter().filter(|unit| unit.seconds.is_some() || unit.skipped).count();
        let one_case_each = reported > 1 && reported == result.cases as usize;
        let filtered = selects_tests(&share.command);
        let must_report = |unit: &&str| match texts.get(unit) {
            _ if filtered => false,
            Some(text) => plainly_has_tests(unit, text, &marks),
            None if share.handover != Handover::Names => false,
            None => unit.contains("::") || (one_case_each && !unit.contains(['/', '.'])),
        };
        let (missing, excused): (Vec<&str>, Vec<&str>) = silent().partition(must_report);
        let named = |units: &[&str]| format!("{}: {}", count(units.len(), "planned unit"), listed(units, MAX_NAMED));
        if !missing.is_empty() {
            let remedy = "Make the command run them, or leave them out of the suite";
            result.problems.push(format!("its reports show no run of {}. {remedy}", named(&missing)));
        }
        if !excused.is_empty() {
            result.warnings.push(format!("its reports have no test for {}", named(&excused)));
        }
    }
}

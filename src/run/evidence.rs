//! What a group's reports prove.

use super::declared::{plainly_has_tests, selects_tests};
use crate::base::diagnostic::Source;
use crate::base::text::{count, listed};
use crate::history::attribute;
use crate::job::assignment::Share;
use crate::job::receipt::GroupResult;
use crate::reports::{self, Report};
use rustc_hash::FxHashMap;
use std::ops::Range;

const MAX_FAILED_TESTS: usize = 20;
const MAX_NAMED: usize = 5;

#[derive(Default)]
pub(super) struct Evidence {
    /// Of the latest start.
    reports: Vec<Report>,
    unreadable: Vec<String>,
    /// Units that a passing start's reports could have named, and do not.
    pub silent: Vec<usize>,
}

fn add_once(sentences: &mut Vec<String>, sentence: String) {
    if !sentences.contains(&sentence) {
        sentences.push(sentence);
    }
}

impl Evidence {
    pub fn add(&mut self, report: Result<&Source, String>) {
        let first_line = |error: String| error.lines().next().unwrap_or_default().to_owned();
        match report.and_then(|source| reports::read(source).map_err(|error| error.to_string())) {
            Ok(report) => self.reports.push(report),
            Err(error) => self.unreadable.push(first_line(error)),
        }
    }

    pub fn has_reports(&self) -> bool {
        !self.reports.is_empty()
    }

    /// Takes in the reports of one start. Only a start that passed must account for its units.
    pub fn weigh(&mut self, share: &Share, batch: Range<usize>, passed: bool, result: &mut GroupResult) {
        let (reports, unreadable) = (std::mem::take(&mut self.reports), std::mem::take(&mut self.unreadable));
        if let Some(why) = unreadable.first() {
            let sentences = if passed && reports.is_empty() { &mut result.problems } else { &mut result.warnings };
            add_once(sentences, format!("a report cannot be read: {why}"));
        } else if passed && reports.is_empty() && !share.reports.is_empty() {
            add_once(
                &mut result.problems,
                format!("it wrote no report matching {}", listed(&share.reports, MAX_NAMED)),
            );
        }
        if reports.is_empty() {
            return;
        }
        let found = attribute(&share.units[batch.clone()], &share.command.working_directory, &reports);
        if passed && !found.failed_tests.is_empty() {
            let tests = listed(&found.failed_tests, MAX_NAMED);
            add_once(&mut result.warnings, format!("its command passed, but its reports show failures: {tests}"));
        }
        if passed && unreadable.is_empty() {
            let nothing_ran = found.cases == 0 && reports.iter().all(|report| report.blocks.len() <= 1);
            let untraced = (0..batch.len()).filter(|&unit| nothing_ran && found.units[unit].seconds.is_none());
            self.silent.extend(found.absent.iter().copied().chain(untraced).map(|unit| batch.start + unit));
        }
        if !found.ambiguous.is_empty() {
            let names = listed(&found.ambiguous, MAX_NAMED);
            add_once(&mut result.warnings, format!("names in its reports could mean several units: {names}"));
        }
        if let Some(warning) = reports.iter().find_map(|report| report.warnings.first()) {
            add_once(&mut result.warnings, warning.trim_end_matches('.').to_owned());
        }
        if !batch.is_empty() {
            result.cases += found.cases as u32;
            result.matched_cases += found.matched_cases as u32;
        }
        result.units.splice(batch, found.units);
        result.failed_tests.extend(found.failed_tests);
        result.failed_tests.truncate(MAX_FAILED_TESTS);
    }

    /// A runner writes nothing for a file without tests, or for tests that a filter takes out. So silence fails a
    /// group only where the unit is a test, or a file that declares one, and the command has no filter.
    pub fn judge_silence(&self, share: &Share, files: &[Source], result: &mut GroupResult) {
        let texts: FxHashMap<&str, &str> = files.iter().map(|file| (file.path.as_str(), file.content())).collect();
        let reported = result.units.iter().filter(|unit| unit.seconds.is_some()).count();
        let one_case_each = reported > 1 && reported == result.cases as usize;
        let filtered = selects_tests(&share.command);
        let must_report = |unit: &&str| match texts.get(unit) {
            _ if filtered => false,
            Some(text) => plainly_has_tests(unit, text),
            None if share.units_are_files => false,
            None => unit.contains("::") || (one_case_each && !unit.contains(['/', '.'])),
        };
        let (missing, excused): (Vec<&str>, Vec<&str>) =
            self.silent.iter().map(|&unit| share.units[unit].as_str()).partition(must_report);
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

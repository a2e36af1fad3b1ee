//! From a report's cases to units: their times, their failures, and which of them left no trace.

use super::matching::{Closeness, Match, Matcher, first_match};
use crate::base::measure::Time;
use crate::base::text::shortened;
use crate::job::receipt::UnitResult;
use crate::reports::{Case, CaseBlock, CaseStatus, PassedOnRerun, Report};
use crate::runners::TestOutcome;
use indexmap::IndexSet;

const MOST_NAMES: usize = 20;
/// Reports name their units if at least this share of their cases is matched beyond doubt.
const PLAINLY_NAMED: f64 = 0.95;

#[derive(Clone, Debug, Default)]
pub struct Attribution {
    /// One for each unit, in the order given.
    pub units: Vec<UnitResult>,
    /// Each case, and each block that failed with no failing case.
    pub ends: Vec<CaseEnd>,
    pub cases: usize,
    pub matched_cases: usize,
    /// The first names that could mean several units.
    pub ambiguous: Vec<String>,
    /// Indices of units with no trace in reports that plainly do name their units. Empty when the reports cannot.
    /// A file that holds no test leaves no trace in most reports, and is among them. One whose tests were
    /// all skipped leaves a trace, and is not.
    pub absent: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct CaseEnd {
    pub unit: Option<usize>,
    /// The file, class or block that it is in.
    pub holder: String,
    /// Empty for a block's own failure.
    pub name: String,
    /// A test that passed on a retry, or was expected to fail, has passed.
    pub outcome: TestOutcome,
    pub is_flaky: bool,
    pub message: String,
}

impl CaseEnd {
    pub fn title(&self) -> String {
        format!("{} › {}", self.holder, self.name).trim_matches([' ', '›']).to_owned()
    }
}

impl Attribution {
    /// Each once.
    pub fn failed_tests(&self) -> Vec<String> {
        let failed = self.ends.iter().filter(|end| end.outcome == TestOutcome::Failed);
        failed.map(CaseEnd::title).collect::<IndexSet<_>>().into_iter().collect()
    }
}

/// `directory` is the suite's working directory, empty at the top. A check has no `units`.
pub fn attribute(units: &[String], directory: &str, reports: &[Report]) -> Attribution {
    let names: Vec<&str> = units.iter().map(String::as_str).collect();
    let matcher = Matcher::new(&names, directory);
    let tally =
        Tally::of(reports, &mut |block, case| if units.is_empty() { None } else { find(&matcher, block, case) });
    tally.finish(units)
}

/// Without a case, the unit that the block itself names.
pub(super) fn find(matcher: &Matcher, block: &CaseBlock, case: Option<&Case>) -> Option<Match> {
    let path = |name: &str| name.contains(['/', '\\', '.']).then(|| matcher.path(name))?;
    let Some(case) = case else {
        let whole = |name: &str| matcher.exact(name).map(|unit| Match::Unit(unit, Closeness::Exact));
        return first_match(&[&|| path(&block.file), &|| path(&block.name), &|| whole(&block.name)]);
    };
    let test = case.own_test();
    let file = if case.file.is_empty() { &block.file } else { &case.file };
    let by_file = || first_match(&[&|| path(&case.file), &|| path(&block.file)]);
    // A module that pytest skips or cannot import has its name where a test's would be.
    let by_class = || match case.class.as_str() {
        "" if file.is_empty() || file.ends_with(".py") => matcher.member(test, ""),
        class => first_match(&[&|| path(class), &|| matcher.member(class, test)]),
    };
    let by_rest =
        || first_match(&[&|| path(&block.name), &|| matcher.member(file, test), &|| matcher.member(&block.name, test)]);
    // pytest's `file` is where an inherited test was written; its class is in the file that collected it.
    let found = match file.ends_with(".py") {
        true => first_match(&[&by_class, &by_file]),
        false => by_file().or_else(by_class),
    };
    match found {
        Some(Match::Unit(_, Closeness::Word)) => path(&block.name).or(found),
        _ => found.or_else(by_rest),
    }
}

#[derive(Clone, Default)]
struct Trace {
    /// By format. One run may be written in several, and must count once.
    seconds: Vec<(&'static str, f64)>,
    failed: bool,
    /// A case ran for a time that is not known.
    incomplete: bool,
    any_ran: bool,
    any_skipped: bool,
}

impl Trace {
    fn add(&mut self, report: &Report, seconds: f64) {
        match self.seconds.iter_mut().find(|(format, _)| *format == report.format) {
            Some((_, sum)) => *sum += seconds,
            None => self.seconds.push((report.format, seconds)),
        }
    }
}

#[derive(Default)]
pub(super) struct Tally {
    traces: Vec<Option<Trace>>,
    found: Attribution,
    sure_cases: usize,
}

type FindUnit<'a> = &'a mut dyn FnMut(&CaseBlock, Option<&Case>) -> Option<Match>;

impl Tally {
    pub fn of(reports: &[Report], place: FindUnit) -> Self {
        let (mut tally, reruns) = (Self::default(), PassedOnRerun::among(reports));
        for (index, report) in reports.iter().enumerate() {
            if !reports[..index].contains(report) {
                report.blocks.iter().for_each(|block| tally.add(report, block, &reruns, place));
            }
        }
        tally
    }

    fn trace(&mut self, unit: usize) -> &mut Trace {
        if self.traces.len() <= unit {
            self.traces.resize(unit + 1, None);
        }
        self.traces[unit].get_or_insert_default()
    }

    fn add(&mut self, report: &Report, block: &CaseBlock, reruns: &PassedOnRerun, place: FindUnit) {
        let failed_alone = block.failed && block.cases.iter().all(|case| case.status != CaseStatus::Failed);
        if failed_alone {
            self.found.ends.push(CaseEnd {
                unit: if let Some(Match::Unit(unit, _)) = place(block, None) { Some(unit) } else { None },
                holder: block.holder(&Case { class: block.name.clone(), ..Case::default() }).to_owned(),
                name: String::new(),
                outcome: TestOutcome::Failed,
                is_flaky: false,
                message: block.message.clone(),
            });
        }
        let has_failed = |case: &Case| reruns.stays_failed(report, block, case);
        if block.cases.is_empty() {
            if let Some(Match::Unit(unit, _)) = place(block, None) {
                let trace = self.trace(unit);
                trace.add(report, block.seconds.unwrap_or_default());
                trace.failed |= block.failed;
            }
            return;
        }
        let owners: Vec<Option<usize>> =
            block.cases.iter().map(|case| self.count(block, case, place(block, Some(case)))).collect();
        let alone = owners.iter().all(|owner| *owner == owners[0]);
        for ((case, owner), seconds) in block.cases.iter().zip(owners).zip(shares(report, block, alone)) {
            let (outcome, is_flaky) = match case.status {
                _ if has_failed(case) => (TestOutcome::Failed, false),
                CaseStatus::Skipped => (TestOutcome::Skipped, false),
                CaseStatus::Failed | CaseStatus::Retried => (TestOutcome::Passed, true),
                _ => (TestOutcome::Passed, case.is_flaky),
            };
            let (holder, name) = (block.holder(case).to_owned(), case.name.clone());
            self.found.ends.push(CaseEnd {
                unit: owner,
                holder,
                name,
                outcome,
                is_flaky,
                message: case.message.clone(),
            });
            let Some(unit) = owner else { continue };
            let trace = self.trace(unit);
            trace.add(report, seconds.unwrap_or_default());
            trace.incomplete |= seconds.is_none();
            trace.failed |= failed_alone || has_failed(case);
            *(if case.status == CaseStatus::Skipped { &mut trace.any_skipped } else { &mut trace.any_ran }) = true;
        }
    }

    fn count(&mut self, block: &CaseBlock, case: &Case, found: Option<Match>) -> Option<usize> {
        self.found.cases += 1;
        if let Some(Match::Unit(unit, closeness)) = found {
            self.found.matched_cases += 1;
            self.sure_cases += usize::from(closeness != Closeness::Word);
            return Some(unit);
        }
        if found.is_some() {
            note(&mut self.found.ambiguous, block.holder(case));
        }
        None
    }

    pub fn finish(mut self, units: &[String]) -> Attribution {
        self.traces.resize(units.len(), None);
        let absent: Vec<usize> = (0..units.len()).filter(|&unit| self.traces[unit].is_none()).collect();
        let named = self.sure_cases > 0 && self.sure_cases as f64 >= PLAINLY_NAMED * self.found.cases as f64;
        let result = |(name, trace): (&String, Option<Trace>)| {
            let trace = trace.unwrap_or_default();
            let seconds = trace.seconds.into_iter().map(|(_, seconds)| Time::from_seconds(seconds)).max();
            let skipped = trace.any_skipped && !trace.any_ran && !trace.failed;
            let seconds = seconds.filter(|_| !trace.incomplete && !skipped);
            UnitResult { name: name.clone(), seconds, failed: trace.failed, skipped, ..UnitResult::default() }
        };
        Attribution {
            // Each unmatched case could be one of the missing units under another name.
            absent: if named && absent.len() > self.found.cases - self.sure_cases { absent } else { Vec::new() },
            units: units.iter().zip(self.traces).map(result).collect(),
            ..self.found
        }
    }
}

fn note(names: &mut Vec<String>, name: &str) {
    if names.len() < MOST_NAMES {
        let name = shortened(name, 300);
        names.extend((!names.contains(&name)).then_some(name));
    }
}

/// Each case's part of its block's time. `alone` says that they all belong to one unit.
fn shares(report: &Report, block: &CaseBlock, alone: bool) -> Vec<Option<f64>> {
    let own = |case: &Case| match case.seconds {
        _ if case.nested => Some(0.0),
        None if case.status == CaseStatus::Skipped => Some(0.0),
        seconds => seconds.map(|seconds| seconds + case.retry_seconds),
    };
    let times: Vec<Option<f64>> = block.cases.iter().map(own).collect();
    let (sum, longest) = times.iter().flatten().fold((0.0, 0.0), |(sum, most), &time| (sum + time, time.max(most)));
    // The time of a block that is the whole run holds the command's start-up, and all its workers.
    let is_run = matches!(block.name.as_str(), "pytest" | "rspec")
        || (report.blocks.len() == 1 && block.file.is_empty() && !alone);
    match block.seconds.filter(|&whole| whole > 0.0 && !is_run) {
        // Hooks and imports are real time. A skipped case takes no part of it, since it gives no sample.
        Some(whole) if whole >= sum => {
            let ran = |case: &Case| f64::from(u8::from(case.status != CaseStatus::Skipped));
            let each = (whole - sum) / block.cases.iter().map(ran).sum::<f64>().max(1.0);
            let share = |(time, case): (&Option<f64>, &Case)| Some(time.or(alone.then_some(0.0))? + each * ran(case));
            times.iter().zip(&block.cases).map(share).collect()
        }
        // The unit ran its cases side by side.
        Some(whole) if whole >= longest && alone => {
            times.iter().map(|time| Some(time.unwrap_or_default() * whole / sum)).collect()
        }
        _ => times,
    }
}

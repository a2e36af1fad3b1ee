//! Tells a test that passed on a retry from a failing test that shares its name with a passing one.
//!
//! Most runners report a retried test once, or mark its failed attempts. A few write each attempt as a case of its own.
//! Equal names alone prove nothing, so each rule here also asks for the shape that its runner's retries have.

use super::report::{Case, CaseBlock, CaseStatus, Report};
use rustc_hash::{FxHashMap, FxHashSet};

fn names_with(block: &CaseBlock, status: CaseStatus) -> FxHashSet<&str> {
    block.cases.iter().filter(|case| case.status == status).map(|case| case.name.as_str()).collect()
}

fn top_test(case: &Case) -> &str {
    case.name.split('/').next().unwrap_or_default()
}

/// A block that failed only through these cases has not failed.
fn mark_retried(block: &mut CaseBlock, passed_later: impl Fn(usize, &Case) -> bool) {
    let mut any = false;
    for (index, case) in block.cases.iter_mut().enumerate() {
        if case.status == CaseStatus::Failed && passed_later(index, case) {
            (case.status, any) = (CaseStatus::Retried, true);
        }
    }
    block.failed &= !any || block.cases.iter().any(|case| case.status == CaseStatus::Failed);
}

/// In Go's events a retry is a further run of a package, which holds only tests that failed in the run before.
pub fn mark_go_reruns(blocks: &mut [CaseBlock]) {
    let mut attempts: FxHashMap<String, (FxHashSet<String>, Vec<usize>)> = FxHashMap::default();
    for index in 0..blocks.len() {
        let (earlier, [block, ..]) = blocks.split_at_mut(index) else { continue };
        let (failed_first, runs) = attempts.entry(block.name.clone()).or_default();
        if block.cases.iter().all(|case| failed_first.contains(top_test(case))) {
            let passed = &names_with(block, CaseStatus::Passed) - &names_with(block, CaseStatus::Failed);
            runs.iter().for_each(|&run| mark_retried(&mut earlier[run], |_, case| passed.contains(&*case.name)));
        } else {
            *failed_first = names_with(block, CaseStatus::Failed).into_iter().map(str::to_owned).collect();
            runs.clear();
        }
        runs.push(index);
    }
}

/// gotestsum's JUnit has all attempts in one suite, failures first. `go test -count=2` looks the same, but it also
/// repeats the tests that never failed.
pub fn mark_gotestsum_reruns(block: &mut CaseBlock) {
    let (failed, mut seen) = (names_with(block, CaseStatus::Failed), FxHashSet::default());
    if !failed.is_empty() && block.cases.iter().all(|case| failed.contains(top_test(case)) || seen.insert(&case.name)) {
        let passed: FxHashSet<String> = names_with(block, CaseStatus::Passed).into_iter().map(str::to_owned).collect();
        mark_retried(block, |_, case| passed.contains(&case.name));
    }
}

/// Gradle writes a retry straight after its attempt, or with the other retries after every first attempt.
pub fn mark_gradle_retries(block: &mut CaseBlock) {
    let cases = &block.cases;
    let (mut last, mut first_attempts_end) = (FxHashMap::default(), 0);
    for (index, case) in cases.iter().enumerate() {
        if last.insert((&case.class, &case.name), index).is_none() {
            first_attempts_end = index;
        }
    }
    let passed_later = |(index, case): (usize, &Case)| {
        let last = last[&(&case.class, &case.name)];
        cases[last].status == CaseStatus::Passed
            && (last > first_attempts_end || cases[index..last].iter().all(|between| between.name == case.name))
    };
    let passed: Vec<bool> = cases.iter().enumerate().map(passed_later).collect();
    mark_retried(block, |index, _| passed[index]);
}

/// A test's format, holder, test class and name.
type TestKey<'a> = [&'a str; 4];

fn key<'a>(report: &Report, block: &'a CaseBlock, case: &'a Case) -> TestKey<'a> {
    [report.format, block.holder(case), &case.class, &case.name]
}

/// Tests that failed in one report, and passed in a smaller one that holds nothing but that report's failures.
/// The retries of `dotnet test` and `pytest --last-failed` leave such reports.
pub struct PassedOnRerun<'a>(FxHashSet<TestKey<'a>>);

impl<'a> PassedOnRerun<'a> {
    pub fn among(reports: &'a [Report]) -> Self {
        Self::with_sizes(reports, |rerun, first| rerun < first)
    }

    fn with_sizes(reports: &'a [Report], may_be_rerun: fn(usize, usize) -> bool) -> Self {
        let counts = |report: &'a Report, status: CaseStatus| {
            let mut counts: FxHashMap<TestKey, usize> = FxHashMap::default();
            for block in &report.blocks {
                for case in block.cases.iter().filter(|case| case.status == status) {
                    *counts.entry(key(report, block, case)).or_default() += 1;
                }
            }
            counts
        };
        let (sizes, mut tests): (Vec<usize>, _) =
            (reports.iter().map(|report| report.cases().count()).collect(), FxHashSet::default());
        for (first, &size) in reports.iter().zip(&sizes) {
            let failed = counts(first, CaseStatus::Failed);
            for (rerun, _) in
                reports.iter().zip(&sizes).filter(|(_, other)| !failed.is_empty() && may_be_rerun(**other, size))
            {
                let only_failures = rerun.blocks.iter().all(|block| {
                    let mut ran = block.cases.iter().filter(|case| case.status != CaseStatus::Skipped);
                    ran.all(|case| failed.contains_key(&key(rerun, block, case)))
                });
                if only_failures {
                    let (passed, failed_again) = (counts(rerun, CaseStatus::Passed), counts(rerun, CaseStatus::Failed));
                    let all_passed = |test: &TestKey| passed[test] >= failed[test] && !failed_again.contains_key(test);
                    tests.extend(passed.keys().copied().filter(all_passed));
                }
            }
        }
        Self(tests)
    }

    /// Whether the case failed, and no retry made up for it.
    pub fn stays_failed(&self, report: &Report, block: &CaseBlock, case: &Case) -> bool {
        case.status == CaseStatus::Failed && !self.0.contains(&key(report, block, case))
    }
}

/// When every test failed, the report of their rerun is no smaller, and looks like a run under another configuration.
/// Only the command tells them apart.
pub fn mark_asked_reruns(reports: &mut [Report], command: &str) {
    let mut words = command.split(|c: char| !c.is_alphanumeric() && c != '-');
    if !words.any(|word| matches!(word, "--last-failed" | "--lf")) {
        return;
    }
    let before = reports.to_vec();
    let reruns = PassedOnRerun::with_sizes(&before, |rerun, first| rerun <= first);
    for (report, before) in reports.iter_mut().zip(&before) {
        for (block, own) in report.blocks.iter_mut().zip(&before.blocks) {
            mark_retried(block, |_, case| !reruns.stays_failed(before, own, case));
        }
    }
}

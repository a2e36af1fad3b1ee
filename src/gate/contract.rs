//! The contract of `use`: whatever a test runner found in any job ran in exactly one.

use super::receipts::JobAccount;
use crate::base::paths::{is_absolute, split_path};
use crate::base::text::{count, listed, quoted};
use crate::job::receipt::{GroupResult, HookResult, Outcome, Part};
use crate::runners::test_unit;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

const MAX_NAMED: usize = 5;

pub(super) struct Breach {
    pub suite: String,
    pub advisory: bool,
    pub sentence: String,
}

/// A suite's share in one job.
struct Shared<'a> {
    job: &'a str,
    group: &'a GroupResult,
    hook: &'a HookResult,
}

/// `accounts` are one plan's. A suite that is not over, or has failed, is red already.
pub(super) fn breaches(accounts: &[JobAccount]) -> Vec<Breach> {
    let (mut suites, mut open) = (IndexMap::<&str, Vec<Shared>>::new(), FxHashSet::default());
    for account in accounts {
        let Some(receipt) = account.receipt() else {
            open.extend(account.suites());
            continue;
        };
        for group in &receipt.groups {
            open.extend((group.outcome != Outcome::Passed).then_some(group.suite.as_str()));
            if let Some(hook) = group.hook.as_ref().filter(|hook| !hook.is_sample) {
                suites.entry(&group.suite).or_default().push(Shared { job: &receipt.job, group, hook });
            }
        }
    }
    let breach = |(suite, shares): (&str, Vec<Shared>)| {
        let sentence = format!("Suite {} is not proven: {}.", quoted(suite), check(&shares).err()?);
        Some(Breach { suite: suite.to_owned(), advisory: shares[0].group.advisory, sentence })
    };
    suites.into_iter().filter(|(suite, _)| !open.contains(suite)).filter_map(breach).collect()
}

fn check(shares: &[Shared]) -> Result<(), String> {
    let (mut ran, mut twice, mut unselected) = (FxHashMap::default(), IndexSet::new(), FxHashSet::default());
    let damaged = |share: &Shared| format!("the receipt of job {} is damaged. Re-run that job", quoted(share.job));
    for share in shares {
        unselected.extend(share.hook.unselected.names().ok_or_else(|| damaged(share))?);
        for unit in &share.group.units {
            let file = (unit.part != Some(Part::NamedTests)).then(|| unit.name.clone());
            let tests = unit.tests.iter().filter(|_| unit.part.is_some()).map(|(test, _)| test_unit(&unit.name, test));
            // A command may start the runner twice on one file, and only one of the two need run whole.
            for name in file.into_iter().chain(tests) {
                let was_bound = ran.insert(name.clone(), unit.is_bound);
                twice.extend((was_bound == Some(false) && !unit.is_bound).then_some(name));
            }
        }
    }
    if !twice.is_empty() {
        return Err(format!("{} ran in more than one job: {}", count(twice.len(), "unit"), listed(&twice, MAX_NAMED)));
    }
    // Tests that a command copies into a temporary folder have another path in each job, so the rest's job runs them all.
    fn name_outside(name: &str) -> Option<&str> {
        (name.starts_with("../") || is_absolute(name)).then(|| split_path(name).1)
    }
    let units = shares.iter().flat_map(|share| &share.group.units);
    let outside: FxHashSet<&str> =
        units.filter(|unit| unit.is_unforeseen).filter_map(|unit| name_outside(&unit.name)).collect();
    for share in shares {
        let mut lost = share.hook.left.names().ok_or_else(|| damaged(share))?;
        lost.retain(|name| !ran.contains_key(name) && !unselected.contains(name));
        lost.retain(|name| name_outside(name).is_none_or(|name| !outside.contains(name)));
        if !lost.is_empty() {
            return Err(format!(
                "its test runner found {} in job {} that no job ran: {}. Every job must find the same tests, so look for \
                 what differs between them, such as files that another suite's set-up writes",
                count(lost.len(), "unit"),
                quoted(share.job),
                listed(&lost, MAX_NAMED)
            ));
        }
    }
    if !unselected.is_empty() || shares.iter().any(|share| share.hook.is_narrowed) {
        return Ok(());
    }
    let ran_nothing = shares.iter().all(|share| share.group.cases == 0 && share.group.invocations > 0);
    let is_everywhere =
        |scope: &String| !scope.is_empty() && shares.iter().all(|share| share.hook.excused.contains(scope));
    let empty = shares.iter().flat_map(|share| &share.hook.excused).find(|scope| ran_nothing || is_everywhere(scope));
    empty.map_or(Ok(()), |scope| {
        let of = if scope.is_empty() { String::new() } else { format!(" of {}", quoted(scope)) };
        Err(format!("no job ran a test{of}, for which its plain command fails. Check the filters in its `run`"))
    })
}

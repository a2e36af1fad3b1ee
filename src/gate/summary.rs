//! The gate's verdict for people.

use super::receipts::JobAccount;
use super::verdict::Verdict;
use crate::base::measure::Time;
use crate::base::order::Order;
use crate::base::text::{Align, Document, Table, Tone, count, grouped, listed, percent, quoted};
use crate::job::manifest::Manifest;
use crate::job::receipt::{GroupResult, Outcome, Receipt};
use crate::run::incidents::Incidents;
use indexmap::{IndexMap, IndexSet};

const MAX_SENTENCES: usize = 20;

fn capped(sentences: &[String]) -> Vec<String> {
    let more = sentences.len().checked_sub(MAX_SENTENCES + 1).map(|more| format!("And {} more.", more + 1));
    sentences.iter().take(MAX_SENTENCES).cloned().chain(more).collect()
}

fn groups<'a>(accounts: &'a [JobAccount]) -> impl Iterator<Item = &'a GroupResult> {
    accounts.iter().filter_map(JobAccount::receipt).flat_map(|receipt| &receipt.groups)
}

fn headline(verdict: &Verdict, manifests: &[Manifest]) -> String {
    let jobs: usize = manifests.iter().map(|plan| plan.jobs.len()).sum();
    if !verdict.passed {
        "The gate failed.".into()
    } else if jobs == 0 {
        "The gate passed: nothing was planned.".into()
    } else if manifests.iter().any(|plan| !plan.receipts && !plan.jobs.is_empty()) {
        format!(
            "The gate passed on job results alone: without artifacts it expects no receipts from {}.",
            count(jobs, "job")
        )
    } else if !verdict.advisories.is_empty() {
        "The gate passed, with a passing receipt for all required work.".into()
    } else {
        format!("The gate passed, with a passing receipt for each planned job ({}).", grouped(jobs as u64))
    }
}

/// Forecast against measured time, over the jobs that ran to a passing end.
fn comparison(accounts: &[JobAccount]) -> Option<String> {
    let passed = || accounts.iter().filter(|account| account.passed());
    let forecast = || passed().map(|account| Time(account.job.milliseconds));
    let measured = || passed().filter_map(JobAccount::receipt).map(|receipt| receipt.seconds);
    let both = |forecast: Time, measured: Time| format!("forecast {forecast}, measured {measured}");
    let (longest, total) = (both(forecast().max()?, measured().max()?), both(forecast().sum(), measured().sum()));
    Some(match passed().count() {
        1 => format!("Set-ups and groups of the passing job: {total}."),
        _ => format!("Set-ups and groups of the longest passing job: {longest}. Of all passing jobs: {total}."),
    })
}

fn suites(manifests: &[Manifest], accounts: &[JobAccount]) -> Table {
    let mut table = Table::new(&[
        ("Suite", Align::Left),
        ("Result", Align::Left),
        ("Units", Align::Right),
        ("Cases", Align::Right),
        ("Matched to units", Align::Right),
    ]);
    for (plan, suite) in manifests.iter().flat_map(|plan| plan.suites.iter().map(move |suite| (plan, suite))) {
        let in_plan = || accounts.iter().filter(|account| account.manifest.call == plan.call);
        let planned = in_plan().flat_map(JobAccount::suites).filter(|name| name == suite).count();
        let all = in_plan().filter_map(JobAccount::receipt).flat_map(|receipt| &receipt.groups);
        let own: Vec<&GroupResult> = all.filter(|group| group.suite == *suite).collect();
        let Some(first) = own.first() else { continue };
        let with = |outcome| own.iter().filter(|group| group.outcome == outcome).count();
        let result = match (with(Outcome::Passed) == planned, with(Outcome::Failed) > 0) {
            (true, _) => "passed",
            (_, true) => "failed",
            _ => "incomplete",
        };
        let total = |of: fn(&GroupResult) -> usize| own.iter().map(|group| of(group) as u64).sum::<u64>();
        let (units, cases) = (total(|group| group.units.len()), total(|group| group.cases as usize));
        let figure = |number| if number == 0 { String::new() } else { grouped(number) };
        let matched = total(|group| group.matched_cases as usize) as f64 / cases as f64;
        table.row(vec![
            quoted(suite),
            format!("{result}{}", if first.advisory { " (advisory)" } else { "" }),
            figure(units),
            figure(cases),
            if cases == 0 { String::new() } else { percent(matched) },
        ]);
    }
    table
}

/// The entries of a `quarantine` that name no test of a suite that ran whole, in any of its variants.
fn idle_entries(accounts: &[JobAccount]) -> Vec<String> {
    let mut suites = IndexMap::<&str, Vec<&GroupResult>>::new();
    let watched = groups(accounts).filter(|group| !group.quarantine.is_empty());
    watched.for_each(|group| suites.entry(group.family()).or_default().push(group));
    let mut sentences = Vec::new();
    for (family, own) in suites.into_iter().filter(|_| accounts.iter().all(JobAccount::passed)) {
        let is_whole = |group: &&GroupResult| {
            let planned: usize =
                own.iter().filter(|other| other.suite == group.suite).map(|other| other.planned()).sum();
            planned >= group.suite_units as usize
                && group.invocations > 0
                && group.hook.as_ref().is_none_or(|hook| !hook.is_narrowed)
        };
        let all = || own.iter().flat_map(|group| &group.quarantine);
        let is_idle = |entry: &&String| {
            all().all(|watched| watched.entry != **entry || watched.passed + watched.failed + watched.skipped == 0)
        };
        let idle: IndexSet<&String> = all().map(|watched| &watched.entry).filter(is_idle).collect();
        if !idle.is_empty() && own.iter().all(is_whole) {
            sentences.push(format!(
                "In the `quarantine` of {}, no test matches {}. Take that out, or correct it.",
                quoted(family),
                listed(idle, 10)
            ));
        }
    }
    sentences
}

fn jobs(accounts: &[JobAccount]) -> Table {
    let mut table = Table::new(&[
        ("Job", Align::Left),
        ("Suites", Align::Left),
        ("Result", Align::Left),
        ("Attempt", Align::Right),
        ("CPUs", Align::Right),
        ("Forecast", Align::Right),
        ("Measured", Align::Right),
    ]);
    for account in accounts {
        let receipt = account.receipt();
        table.row(vec![
            account.job.id.clone(),
            listed(account.suites(), 3),
            receipt.map_or("no receipt", |receipt| if receipt.passed() { "passed" } else { "failed" }).into(),
            receipt.map(|receipt| receipt.attempt.to_string()).unwrap_or_default(),
            receipt.map(|receipt| receipt.cpus.to_string()).unwrap_or_default(),
            Time(account.job.milliseconds).to_string(),
            receipt.map(|receipt| receipt.seconds.to_string()).unwrap_or_default(),
        ]);
    }
    table
}

pub(super) fn page(verdict: &Verdict, manifests: &[Manifest], accounts: &[JobAccount], link: Option<&str>) -> Document {
    let mut page = Document::default();
    page.toned(if verdict.passed { Tone::Good } else { Tone::Bad }, headline(verdict, manifests));
    let mut receipts: Vec<&Receipt> = accounts.iter().filter_map(JobAccount::receipt).collect();
    receipts.order_by_key(|receipt| receipt.failed_at.unwrap_or(Time(u64::MAX)));
    let incidents = Incidents::of(
        receipts.iter().flat_map(|&receipt| receipt.groups.iter().map(|group| (&receipt.project, group))),
    );
    page.append(incidents.failures());
    page.list(capped(&verdict.failures));
    if let Some(url) = link.filter(|url| url.starts_with("https://")) {
        page.link("The job that failed", url);
    }
    if !verdict.advisories.is_empty() {
        page.toned(Tone::Warning, "Advisory suites, which never block:");
        page.list(capped(&verdict.advisories));
    }
    page.append(incidents.excused());
    page.list(capped(&idle_entries(accounts)));
    page.table(suites(manifests, accounts));
    if let Some(comparison) = comparison(accounts) {
        page.paragraph(comparison);
    }
    let warnings = groups(accounts).flat_map(|group| group.warnings.iter().map(|warning| group.remark(warning)));
    page.list(capped(&warnings.collect::<Vec<_>>()));
    let mut detail = Document::default();
    detail.table(jobs(accounts));
    page.folded("Jobs", detail);
    page
}

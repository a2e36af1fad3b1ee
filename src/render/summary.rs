//! A plan for people: on a terminal, and as the job summary.

use super::timeline::Timeline;
use crate::base::measure::{Bill, Money, Time};
use crate::base::text::Align::{Left, Right};
use crate::base::text::{Document, Table, Tone, count, grouped, percent, quoted, shortened, width_of};
use crate::config::Objective;
use crate::config::catalogue::PRICES_DATED;
use crate::plan::{Job, Plan, Suite};
use indexmap::IndexMap;

pub fn summary(plan: &Plan, width: usize) -> Document {
    let mut page = Document::default();
    let (predicted, profile) =
        (plan.predicted, plan.profile.as_ref().map(|name| format!(", profile {}", quoted(name))));
    page.heading(match plan.jobs.len() {
        0 => "Nothing to run".to_owned(),
        jobs => format!(
            "{} in about {} for about {}{}",
            count(jobs, "job"),
            predicted.wall,
            predicted.cost,
            profile.unwrap_or_default()
        ),
    });
    plan.notes.iter().filter(|note| note.warning).for_each(|note| page.toned(Tone::Warning, &note.text));
    if !plan.jobs.is_empty() {
        page.table(forecast(plan));
        page.table(runners(plan));
        let mut jobs = Document::default();
        jobs.table(job_table(plan, width));
        jobs.drawing(Timeline::of(plan).drawing(width));
        page.folded("Jobs and timeline", jobs);
    }
    page.paragraph(format!("Moment `{}`. {}", plan.moment.word(), plan.selection));
    page.table(suites(plan));
    page.list(
        reasons(plan)
            .into_iter()
            .chain(plan.notes.iter().filter(|note| !note.warning).map(|note| note.text.clone()))
            .collect(),
    );
    for skipped in &plan.skipped {
        skipped.evidence.iter().for_each(|url| page.link(format!("The proof of {}", quoted(&skipped.suite)), url));
    }
    if !plan.jobs.is_empty() {
        page.toned(Tone::Faint, format!("All figures are forecasts. Costs leave out the plan and gate jobs; built-in prices date from {PRICES_DATED}."));
    }
    page
}

fn forecast(plan: &Plan) -> Table {
    let predicted = plan.predicted;
    let mut table = Table::new(&[("Forecast", Left), ("Expected", Right), ("Budget", Right), ("", Left)]);
    let or_none = |budget: Option<String>| budget.unwrap_or_else(|| "none".into());
    let bound = |what: String| match plan.gap {
        0.0 => "the least possible".to_owned(),
        gap => format!("no plan is under {what}, a gap of {:.1}%", gap * 100.0),
    };
    let (mut on_wall, mut on_cost) = (
        vec![format!("{} with the margin", predicted.cautious_wall)],
        vec![format!("{} if every job timed out", predicted.worst_cost)],
    );
    match plan.objective {
        Objective::Fastest => on_wall.push(bound(Time::from_seconds(plan.bound).to_string())),
        Objective::Cheapest => on_cost.insert(0, bound(Money::from_dollars(plan.bound).to_string())),
    }
    table.row(vec![
        "Wall time".into(),
        predicted.wall.to_string(),
        or_none(plan.target.map(|target| target.to_string())),
        on_wall.join("; "),
    ]);
    table.row(vec![
        "Cost".into(),
        predicted.cost.to_string(),
        or_none(plan.max_cost.map(|cap| cap.to_string())),
        on_cost.join("; "),
    ]);
    table.row(vec!["Measured".into(), percent(predicted.measured), String::new(), "of the work, by time".into()]);
    table
}

fn runners(plan: &Plan) -> Table {
    let mut table =
        Table::new(&[("Runner", Left), ("Jobs", Right), ("Billed", Right), ("Price a minute", Right), ("Cost", Right)]);
    for runner in &plan.runners {
        let jobs: Vec<&Job> = plan.jobs.iter().filter(|job| job.runner == runner.name).collect();
        let bill: Bill = jobs.iter().map(|job| Bill::of_job(job.seconds, runner.billing, runner.price)).sum();
        if !jobs.is_empty() {
            table.row(vec![
                quoted(&runner.name),
                jobs.len().to_string(),
                bill.time.to_string(),
                runner.price.to_string(),
                bill.cost.to_string(),
            ]);
        }
    }
    table
}

/// `lint, unit (412)`.
pub fn work_of(job: &Job) -> String {
    let part = |group: &crate::plan::Group| match group.units.len() {
        0 => group.suite.clone(),
        units => format!("{} ({})", group.suite, grouped(units as u64)),
    };
    job.groups.iter().map(part).collect::<Vec<_>>().join(", ")
}

fn job_table(plan: &Plan, width: usize) -> Table {
    let mut table =
        Table::new(&[("Job", Left), ("Runner", Left), ("Time", Right), ("Cost", Right), ("Suites (units)", Left)]);
    let room = width.saturating_sub(28 + plan.jobs.iter().map(|job| width_of(&job.runner)).max().unwrap_or(0)).max(30);
    for job in &plan.jobs {
        let lane = job.lane.as_ref().map(|lane| format!("{lane}: ")).unwrap_or_default();
        let work = quoted(&shortened(&(lane + &work_of(job)), room));
        table.row(vec![job.id.clone(), quoted(&job.runner), job.seconds.to_string(), job.cost.to_string(), work]);
    }
    table
}

fn suites(plan: &Plan) -> Table {
    let mut table = Table::new(&[
        ("Suite", Left),
        ("Units", Right),
        ("Measured", Right),
        ("Margin", Right),
        ("Estimates from", Left),
    ]);
    for suite in &plan.suites {
        let age = suite.age.map(|days| format!(", {} old", count(days as usize, "day"))).unwrap_or_default();
        table.row(vec![
            quoted(&suite.name),
            units_of(suite),
            percent(suite.measured),
            percent(suite.margin),
            suite.origin.clone() + &age,
        ]);
    }
    table
}

fn units_of(suite: &Suite) -> String {
    match (suite.units, suite.all_units) {
        (0, _) => "check".into(),
        (units, all) if units == all => grouped(units.into()),
        (units, all) => format!("{} of {}", grouped(units.into()), grouped(all.into())),
    }
}

/// Why each suite runs or does not, with those that share a reason on one line.
pub(super) fn reasons(plan: &Plan) -> Vec<String> {
    let running = plan
        .suites
        .iter()
        .filter(|suite| !plan.selection.contains(&suite.reason))
        .map(|suite| ("Runs", &suite.reason, &suite.name));
    let mut lines: IndexMap<(&str, &String), Vec<String>> = IndexMap::new();
    for (verdict, reason, name) in
        running.chain(plan.skipped.iter().map(|skipped| ("Skipped", &skipped.reason, &skipped.suite)))
    {
        lines.entry((verdict, reason)).or_default().push(quoted(name));
    }
    lines
        .into_iter()
        .map(|((verdict, reason), names)| format!("{verdict}, as {reason}: {}.", names.join(", ")))
        .collect()
}

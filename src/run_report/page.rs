//! A run report for people.

use super::figures::RunReport;
use super::measure::{MeasuredJob, MeasuredRun};
use super::qualify::Qualification;
use super::saved_plan::SavedPlan;
use crate::base::measure::{Money, Time};
use crate::base::text::Align::{Left, Right};
use crate::base::text::{Document, Table, Tone, count, listed, percent, quoted, shortened};
use crate::config::catalogue::PRICES_DATED;
use crate::github::short;
use crate::render::timeline::{Activity, Bar, Span, Timeline};
use std::fmt::Display;

const UNKNOWN: &str = "unknown";

fn known(value: Option<impl Display>) -> String {
    value.map_or(UNKNOWN.to_owned(), |value| value.to_string())
}

fn minutes(minutes: f64) -> String {
    let tenths = (minutes * 10.0).round() as u64;
    if tenths.is_multiple_of(10) { (tenths / 10).to_string() } else { format!("{}.{}", tenths / 10, tenths % 10) }
}

/// A row of a name, two figures and how the second differs from the first.
fn compared(name: &str, before: u64, now: u64, show: fn(u64) -> String) -> Vec<String> {
    let (sign, gap) = (if now < before { '-' } else { '+' }, now.abs_diff(before));
    let change = match (gap, before) {
        (0, _) => "none".to_owned(),
        (_, 0) => format!("{sign}{}", show(gap)),
        _ => format!("{sign}{} ({sign}{})", show(gap), percent(gap as f64 / before as f64)),
    };
    vec![name.to_owned(), show(before), show(now), change]
}

fn times(name: &str, before: Time, now: Time) -> Vec<String> {
    compared(name, before.0, now.0, |time| Time(time).to_string())
}

fn costs(name: &str, before: Money, now: Money) -> Vec<String> {
    compared(name, before.0, now.0, |money| Money(money).to_string())
}

impl RunReport {
    /// `width` is the timelines', in columns.
    pub fn page(&self, width: usize) -> Document {
        let mut page = Document::default();
        for run in &self.runs {
            figures(run, &mut page);
            page.drawing(timeline(run, self.qualification.as_ref().map(|result| result.target)).drawing(width));
            self.forecast.iter().for_each(|forecast| against_forecast(run, forecast, &mut page));
            self.baseline.iter().for_each(|baseline| against_baseline(run, baseline, &mut page));
            run.notes.iter().for_each(|note| page.toned(Tone::Warning, note));
        }
        let basis = format!("Times are measured. Costs are at the config's prices, or list prices of {PRICES_DATED}.");
        page.toned(Tone::Faint, basis);
        self.qualification.iter().for_each(|qualification| verdict(qualification, &mut page));
        page
    }
}

fn figures(run: &MeasuredRun, page: &mut Document) {
    let attempt = if run.attempt > 1 { format!(", attempt {}", run.attempt) } else { String::new() };
    page.heading(format!("Run {}{attempt}", run.id));
    if !run.event.is_empty() {
        let (name, commit) = (quoted(&run.name), quoted(short(&run.commit)));
        let ending = if run.conclusion.is_empty() { "not ended" } else { &run.conclusion };
        page.paragraph(format!("{name} for {} on {} at {commit}: {ending}.", quoted(&run.event), quoted(&run.branch)));
    }
    let admission = run.admission.map(|wait| format!(", with {wait} before its first job")).unwrap_or_default();
    let cost = match run.full_cost() {
        Some(cost) => cost.to_string(),
        None if run.cost == Money::ZERO => UNKNOWN.to_owned(),
        None => format!("at least {}", run.cost),
    };
    page.list(vec![
        format!("Wall time: {}{admission}", run.wall),
        format!("Cost: {cost}, for {} billed minutes in {}", minutes(run.billed_minutes), count(run.jobs.len(), "job")),
        format!("Median wait for a runner: {}", known(run.median_wait)),
        format!("Set-up, going by the steps' names: {} of the jobs' time", known(run.setup_share.map(percent))),
    ]);
    let figures = ["Jobs", "Time", "Billed minutes", "Median wait", "Cost"].map(|title| (title, Right));
    let mut table = Table::new(&[&[("Runner", Left)], &figures[..]].concat());
    for class in &run.classes {
        let (time, billed) = (class.seconds.to_string(), minutes(class.billed_minutes));
        table.row(vec![
            quoted(&class.name),
            class.jobs.to_string(),
            time,
            billed,
            known(class.median_wait),
            known(class.cost),
        ]);
    }
    page.table(table);
}

/// A job's set-up is drawn in one piece, wherever its steps were.
fn timeline(run: &MeasuredRun, target: Option<Time>) -> Timeline {
    let series: Vec<String> = run.classes.iter().map(|class| class.name.clone()).collect();
    let bar = |job: &MeasuredJob| {
        let (asked, ready) =
            (job.start.saturating_sub(job.wait.unwrap_or_default()), job.start + job.setup.unwrap_or_default());
        let work = Activity::Work(series.partition_point(|name| *name < job.class));
        let spans = vec![
            Span { start: asked, end: job.start, activity: Activity::Wait },
            Span { start: job.start, end: ready, activity: Activity::Setup },
            Span { start: ready, end: job.start + job.seconds, activity: work },
        ];
        Bar { label: job.name.clone(), runner: String::new(), spans }
    };
    Timeline { bars: run.jobs.iter().map(bar).collect(), series: series.clone(), target }
}

fn against_forecast(run: &MeasuredRun, forecast: &SavedPlan, page: &mut Document) {
    let mut table =
        Table::new(&[("Against the plan", Left), ("Forecast", Right), ("Measured", Right), ("Off by", Right)]);
    table.row(times("Wall time", forecast.wall, run.wall));
    let rows: Vec<(&MeasuredJob, Time)> =
        run.jobs.iter().filter_map(|job| Some((job, job.forecast_seconds?))).collect();
    if let Some(cost) = rows.iter().map(|(job, _)| job.cost).sum::<Option<Money>>().filter(|_| !rows.is_empty()) {
        table.row(costs("Cost of the planned jobs", forecast.cost, cost));
    }
    for (job, forecast) in rows {
        table.row(times(&quoted(&shortened(&job.name, 40)), forecast, job.seconds));
    }
    page.table(table);
}

fn against_baseline(run: &MeasuredRun, baseline: &MeasuredRun, page: &mut Document) {
    let title = format!("Against run {}", baseline.id);
    let mut table = Table::new(&[(&title, Left), ("Baseline", Right), ("This run", Right), ("Change", Right)]);
    table.row(times("Wall time", baseline.wall, run.wall));
    if let Some((before, now)) = baseline.full_cost().zip(run.full_cost()) {
        table.row(costs("Cost", before, now));
    }
    let tenths = |run: &MeasuredRun| (run.billed_minutes * 10.0).round() as u64;
    table.row(compared("Billed minutes", tenths(baseline), tenths(run), |tenths| minutes(tenths as f64 / 10.0)));
    if let Some((before, now)) = baseline.median_wait.zip(run.median_wait) {
        table.row(times("Median wait", before, now));
    }
    page.table(table);
    baseline.notes.iter().for_each(|note| page.toned(Tone::Warning, format!("Run {}: {note}", baseline.id)));
}

impl Qualification {
    pub fn headline(&self) -> String {
        let subject =
            self.profile.as_ref().map_or("This workflow".to_owned(), |name| format!("Profile {}", quoted(name)));
        let verdict = if self.qualified { "is qualified" } else { "is not qualified" };
        format!("{subject} {verdict} for {} at {}", self.target, quoted(&self.commit))
    }
}

fn verdict(qualification: &Qualification, page: &mut Document) {
    page.heading(qualification.headline());
    if qualification.qualified {
        let (shapes, limit) =
            (listed(qualification.shapes.iter().map(|shape| shape.word()), 2), qualification.max_wait);
        page.toned(
            Tone::Good,
            format!("Shown for {shapes}: every run passed in time, with median waits within {limit}."),
        );
    }
    page.list([&qualification.reasons[..], &qualification.ignored].concat());
}

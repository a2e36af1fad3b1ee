//! The flakiest and the slowest tests, what got slower, and what they cost.

use super::learn::FLAKE_RUNS;
use super::store::{Health, History, Store};
use crate::base::measure::{Money, Time};
use crate::base::order::Order;
use crate::base::text::{Align, Document, Table, Tone, count, listed, percent, quoted};
use crate::job::manifest::Rates;

const MOST_ROWS: usize = 10;
const DAYS_A_MONTH: f64 = 30.0;
/// A test that still failed one time in ten would pass so often in a row less than one time in twenty.
const RUNS_TO_LEAVE: u32 = 30;

/// A suite that has both a history and a price.
struct Priced<'a> {
    name: &'a str,
    history: &'a History,
    health: Health,
    /// Dollars a month for one second of each run's job, and for one second of a worker in it.
    for_a_job: f64,
    for_a_worker: f64,
}

/// A line of a table: what it is ranked by, its test, its figures, and its dollars a month.
type Row<'a> = (f64, &'a Priced<'a>, &'a str, Vec<String>, f64);

fn table(titles: [&str; 3], mut rows: Vec<Row>) -> Table {
    let titles: Vec<&str> = titles.into_iter().filter(|title| !title.is_empty()).collect();
    let figures = titles[1..].iter().chain(&["A month"]).map(|&title| (title, Align::Right));
    let mut table =
        Table::new(&[(titles[0], Align::Left), ("Suite", Align::Left)].into_iter().chain(figures).collect::<Vec<_>>());
    rows.order_by(|a, b| b.0.total_cmp(&a.0).then((a.1.name, a.2).cmp(&(b.1.name, b.2))));
    for (_, suite, test, figures, dollars) in rows.into_iter().take(MOST_ROWS) {
        let name = if test.is_empty() { "All of it".to_owned() } else { quoted(test) };
        table.row([vec![name, quoted(suite.name)], figures, vec![Money::from_dollars(dollars).to_string()]].concat());
    }
    table
}

fn time(seconds: f64) -> String {
    Time::from_seconds(seconds).to_string()
}

impl Priced<'_> {
    fn flaky(&self) -> impl Iterator<Item = Row<'_>> {
        self.health.flakes.iter().map(move |(test, flake)| {
            let seen = self.health.runs.clamp(1, FLAKE_RUNS).max(flake.at.len() as u32);
            let share = flake.at.len() as f64 / f64::from(seen);
            let wasted = flake.wasted.iter().sum::<f64>() / flake.wasted.len().max(1) as f64;
            let figures = vec![format!("{} of {seen} ({})", flake.at.len(), percent(share)), flake.last.to_string()];
            (share, self, test.as_str(), figures, share * wasted * self.for_a_job)
        })
    }

    /// Where no single test is timed, a unit stands for its tests.
    fn slow(&self) -> Vec<Row<'_>> {
        let tests = self.health.slowest.iter().filter_map(|(test, seconds)| Some((test, *seconds.last()?)));
        let units = self.history.units.keys().filter(|_| self.health.slowest.is_empty());
        let mut timed: Vec<(&String, f64)> =
            tests.chain(units.filter_map(|unit| Some((unit, self.history.seconds(unit)?)))).collect();
        timed.order_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(b.0)));
        timed
            .into_iter()
            .take(MOST_ROWS)
            .map(|(test, seconds)| (seconds, self, test.as_str(), vec![time(seconds)], seconds * self.for_a_worker))
            .collect()
    }

    fn slower(&self) -> impl Iterator<Item = Row<'_>> {
        self.health.slower.iter().filter_map(move |(unit, slowdown)| {
            let now = self.history.seconds(unit)?;
            let figures = vec![format!("{} to {}", time(slowdown.was), time(now)), slowdown.day.to_string()];
            Some((now - slowdown.was, self, unit.as_str(), figures, (now - slowdown.was) * self.for_a_worker))
        })
    }

    fn may_leave(&self) -> Option<String> {
        let entries: Vec<&String> =
            self.health.streaks.iter().filter(|entry| *entry.1 >= RUNS_TO_LEAVE).map(|entry| entry.0).collect();
        let (names, suite) = (listed(&entries, 10), quoted(self.name));
        (!entries.is_empty()).then(|| {
            format!(
                "{names} has passed {RUNS_TO_LEAVE} runs in a row or more, and can leave the `quarantine` of {suite}."
            )
        })
    }
}

fn priced<'a>(store: &'a Store, rates: &'a Rates) -> Vec<Priced<'a>> {
    let suite = |(name, price, workers): &'a (String, f64, u32)| {
        let history = *store.histories(name, None).first()?;
        let for_a_job = price / 60.0 * f64::from(rates.runs_a_day) * DAYS_A_MONTH;
        let health = history.health.clone().unwrap_or_default();
        Some(Priced { name, history, health, for_a_job, for_a_worker: for_a_job / f64::from((*workers).max(1)) })
    };
    rates.suites.iter().filter_map(suite).collect()
}

/// A sentence for each suite with tests that have passed long enough to leave its `quarantine`.
pub fn ready_to_leave(store: &Store, rates: &Rates) -> Vec<String> {
    priced(store, rates).iter().filter_map(Priced::may_leave).collect()
}

/// Of the suites that `rates` has. It is empty if nothing is known of them.
pub fn health_page(store: &Store, rates: &Rates) -> Document {
    let (suites, mut page) = (priced(store, rates), Document::default());
    page.table(table(["Flakiest", "Runs", "Last"], suites.iter().flat_map(Priced::flaky).collect()));
    page.table(table(["Slowest", "Measured", ""], suites.iter().flat_map(Priced::slow).collect()));
    page.table(table(["Got slower", "Measured", "Since"], suites.iter().flat_map(Priced::slower).collect()));
    if !page.is_empty() {
        let runs = count(rates.runs_a_day as usize, "run");
        let forecast = format!("Costs are forecasts for {runs} a day (`forecast.runs-a-day`) that each run the test.");
        page.toned(Tone::Faint, forecast + " A flake costs its retries and re-runs, and a slowdown what it added.");
    }
    page
}

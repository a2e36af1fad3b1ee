//! A forecast for people.

use super::compare::Forecast;
use super::costs::{Costs, DAYS_A_MONTH};
use crate::base::measure::{Money, Time};
use crate::base::text::Align::{Left, Right};
use crate::base::text::{Document, Table, Tone, count, grouped, percent, quoted};
use crate::config::Moment;

impl Forecast {
    pub fn page(&self) -> Document {
        let mut page = Document::default();
        let runs = count(self.runs_a_day as usize, "run");
        page.heading(format!(
            "About {} a run, and {} a month at {runs} a day",
            self.head.run.cost, self.head.month.cost
        ));
        page.table(self.table());
        if self.may_increase() {
            page.toned(Tone::Warning, "Spending may rise.");
            page.list(self.increases.clone());
        } else if self.base.is_some() {
            page.toned(Tone::Good, "No kind of run costs more than on the base.");
        }
        if !self.unknowns.is_empty() {
            page.paragraph("What cannot be estimated:");
            page.list(self.unknowns.clone());
        }
        let mix = match self.replayed {
            0 => "Each run is taken to select everything; `replay` gives a realistic mix.".to_owned(),
            commits => format!(
                "The average run comes from the last {}, without `related` or `reuse`.",
                count(commits, "commit")
            ),
        };
        let measured = percent(self.head.measured);
        page.toned(Tone::Faint, format!(
            "A forecast for {DAYS_A_MONTH} days, with today's units. Measurements cover {measured} of their time. {mix} The plan and gate \
             jobs are counted on GitHub's standard Linux runner. Re-runs and other workflows are not counted."
        ));
        page
    }

    fn table(&self) -> Table {
        let base_title = quoted(self.base_name.as_deref().unwrap_or_default());
        let columns = [("", Left), ("This config", Right), (base_title.as_str(), Right), ("Change", Right)];
        let mut table = Table::new(&columns[..if self.base.is_some() { 4 } else { 2 }]);
        // A figure is absent where that kind of run has no plan.
        let mut row = |title: &str, figure: &dyn Fn(&Costs) -> Option<u64>, show: &dyn Fn(u64) -> String| {
            let now = figure(&self.head);
            let shown = |figure: Option<u64>| figure.map_or("no plan".to_owned(), show);
            let change = |before: Option<u64>| match before.zip(now).filter(|(before, now)| before != now) {
                Some((before, now)) => {
                    format!("{}{}", if now > before { '+' } else { '-' }, show(now.abs_diff(before)))
                }
                None => String::new(),
            };
            let compared = self.base.iter().flat_map(|base| [shown(figure(base)), change(figure(base))]);
            table.row([title.to_owned(), shown(now)].into_iter().chain(compared).collect());
        };
        let dollars = |amount: u64| Money(amount).to_string();
        let tenths = |time: u64| format!("{:.1}", Time(time).as_minutes());
        let minutes = |time: u64| grouped(time.div_ceil(Time::MINUTE.0));
        let allowance = format!("Paid by the allowance of {}", self.allowance);
        row("Billed minutes a run", &|costs| Some(costs.run.billed.0), &tenths);
        row("Cost of a run", &|costs| Some(costs.run.cost.0), &dollars);
        row("Billed minutes a month", &|costs| Some(costs.month.billed.0), &minutes);
        row("Cost of a month", &|costs| Some(costs.month.cost.0), &dollars);
        row(&allowance, &|costs| Some((costs.month.cost - costs.to_pay).0), &dollars);
        row("Left to pay", &|costs| Some(costs.to_pay.0), &dollars);
        for moment in [Moment::Merge, Moment::Main, Moment::Release] {
            let cost = |costs: &Costs| costs.full_runs.iter().find(|run| run.moment == moment).map(|run| run.cost.0);
            row(&format!("A full run at `{}`", moment.word()), &cost, &dollars);
        }
        table
    }
}

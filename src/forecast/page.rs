//! A forecast for people.

use super::compare::Estimate;
use super::costs::{Costs, DAYS_A_MONTH};
use crate::base::measure::{Money, Time};
use crate::base::text::Align::{Left, Right};
use crate::base::text::{Document, Table, Tone, count, grouped, percent, quoted};
use crate::config::Moment;

impl Estimate {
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
                "The average run is that of the last {}, without `related` or `reuse`.",
                count(commits, "commit")
            ),
        };
        let measured = percent(self.head.measured);
        page.toned(Tone::Faint, format!(
            "A forecast for {DAYS_A_MONTH} days, on today's units, of whose time {measured} is measured. {mix} The plan and gate \
             jobs are counted on GitHub's standard Linux runner. Re-runs and other workflows are not counted."
        ));
        page
    }

    fn table(&self) -> Table {
        let base_title = quoted(self.base_name.as_deref().unwrap_or_default());
        let columns = [("", Left), ("This config", Right), (base_title.as_str(), Right), ("Change", Right)];
        let mut table = Table::new(&columns[..if self.base.is_some() { 4 } else { 2 }]);
        let mut row = |title: &str, figure: &dyn Fn(&Costs) -> u64, show: &dyn Fn(u64) -> String| {
            let now = figure(&self.head);
            let change = |before: u64| match now.abs_diff(before) {
                0 => String::new(),
                difference => format!("{}{}", if now > before { '+' } else { '-' }, show(difference)),
            };
            let compared = self.base.iter().flat_map(|base| [show(figure(base)), change(figure(base))]);
            table.row([title.to_owned(), show(now)].into_iter().chain(compared).collect());
        };
        let dollars = |amount: u64| Money(amount).to_string();
        row("Billed minutes a run", &|costs| costs.run.billed.0, &|time| format!("{:.1}", Time(time).as_minutes()));
        row("Cost of a run", &|costs| costs.run.cost.0, &dollars);
        row("Billed minutes a month", &|costs| costs.month.billed.0, &|time| grouped(time.div_ceil(Time::MINUTE.0)));
        row("Cost of a month", &|costs| costs.month.cost.0, &dollars);
        row(
            &format!("Paid by the allowance of {}", self.allowance),
            &|costs| (costs.month.cost - costs.to_pay).0,
            &dollars,
        );
        row("Left to pay", &|costs| costs.to_pay.0, &dollars);
        for moment in [Moment::Merge, Moment::Main, Moment::Release] {
            let cost =
                |costs: &Costs| costs.full_runs.iter().find(|run| run.moment == moment).map_or(0, |run| run.cost.0);
            row(&format!("A full run at `{}`", moment.word()), &cost, &dollars);
        }
        table
    }
}

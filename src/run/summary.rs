//! A receipt in words.

use super::incidents::Incidents;
use crate::base::measure::Time;
use crate::base::text::{Align, Document, Table, Tone, grouped, listed, quoted};
use crate::job::incident::{Fate, Incident};
use crate::job::receipt::{GroupResult, Outcome, Receipt};

/// What went wrong with a group, starting with its suite's name. `None` if it passed.
pub fn failure(group: &GroupResult) -> Option<String> {
    let what = match group.outcome {
        Outcome::Passed => return None,
        Outcome::Failed => "failed",
        Outcome::CutOff => "was stopped by a signal",
        Outcome::NotRun => "did not run",
    };
    let mut sentence = format!("{} {what}", quoted(&group.suite));
    if !group.problems.is_empty() {
        sentence += &format!(": {}", group.problems.join("; "));
    }
    if !group.failed_tests.is_empty() {
        sentence += &format!(". Failed tests: {}", listed(&group.failed_tests, 5));
    }
    Some(sentence + ".")
}

/// What there is to say about a job, a sentence each.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// Any of these fails the job.
    pub failures: Vec<String>,
    pub warnings: Vec<String>,
    /// The tests that failed and do not block, for where no page shows them.
    pub excuses: Vec<String>,
}

impl Remarks {
    pub fn on<'a>(groups: impl IntoIterator<Item = &'a GroupResult>) -> Self {
        let mut remarks = Self::default();
        for group in groups {
            remarks.warnings.extend(group.warnings.iter().map(|warning| group.remark(warning)));
            for (fate, what) in [(Fate::Flaky, "flaky"), (Fate::Quarantined, "failed in quarantine")] {
                let names: Vec<String> =
                    group.with_fate(fate).map(Incident::name).filter(|name| !name.is_empty()).collect();
                remarks
                    .excuses
                    .extend((!names.is_empty()).then(|| group.remark(&format!("{what}: {}", listed(names, 5)))));
            }
            match failure(group) {
                Some(why) if group.advisory => remarks.warnings.push(format!("The advisory suite {why}")),
                why => remarks.failures.extend(why),
            }
        }
        remarks
    }
}

fn word(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Passed => "passed",
        Outcome::Failed => "failed",
        Outcome::CutOff => "stopped",
        Outcome::NotRun => "not run",
    }
}

pub fn summary(receipt: &Receipt, incidents: &Incidents) -> Document {
    let columns = [("Work", Align::Left), ("Units", Align::Right), ("Result", Align::Left), ("Measured", Align::Right)];
    let mut table = Table::new(&columns);
    for setup in &receipt.setups {
        let time = if setup.outcome == Outcome::NotRun { String::new() } else { setup.seconds.to_string() };
        table.row(vec![format!("set-up {}", quoted(&setup.name)), String::new(), word(setup.outcome).into(), time]);
    }
    for group in &receipt.groups {
        let earlier = if group.is_carried { " earlier" } else { "" };
        table.row(vec![
            quoted(&group.suite),
            if group.units.is_empty() { String::new() } else { grouped(group.units.len() as u64) },
            format!("{}{earlier}{}", word(group.outcome), if group.advisory { " (advisory)" } else { "" }),
            if group.spent() == Time::ZERO { String::new() } else { group.spent().to_string() },
        ]);
    }
    let mut page = Document::default();
    let (tone, verdict) = if receipt.passed() { (Tone::Good, "passed") } else { (Tone::Bad, "failed") };
    page.toned(tone, format!("Job {} {verdict}.", quoted(&receipt.job)));
    page.append(incidents.failures());
    page.append(incidents.excused());
    page.table(table);
    page
}

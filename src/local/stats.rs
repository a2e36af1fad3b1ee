//! This machine's journal of local runs, one JSON object a line, and what it adds up to.

use crate::base::date::Day;
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::measure::{Money, Time};
use crate::base::text::Align::{Left, Right};
use crate::base::text::{Document, Table, Tone, count, grouped, percent};
use crate::config::Moment;
use crate::github::median;

use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;

/// What a workflow's rows would have billed.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Hosted {
    #[serde(rename = "hostedSeconds")]
    pub billed: Time,
    #[serde(rename = "hostedCost")]
    pub cost: Money,
}

#[derive(Serialize, Deserialize)]
pub struct JournalEntry {
    pub day: Day,
    pub moment: Moment,
    /// None for a run that was interrupted or thrown away.
    pub passed: Option<bool>,
    pub seconds: Time,
    pub queued: Time,
    #[serde(flatten)]
    pub hosted: Hosted,
}

#[derive(Serialize, Deserialize)]
struct JournalLine<T> {
    version: u64,
    #[serde(flatten)]
    entry: T,
}

impl JournalEntry {
    /// It starts with a line break, so that a line that a crash cut short spoils no other.
    pub fn line(&self) -> String {
        format!("\n{}", serde_json::to_string(&JournalLine { version: VERSION, entry: self }).unwrap_or_default())
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MomentStats {
    moment: Moment,
    runs: usize,
    passed: usize,
    failed: usize,
    /// Of those that passed or failed.
    pass_rate: Option<f64>,
    median_seconds: Time,
    queued_seconds: Time,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stats {
    version: u64,
    days: u32,
    moments: Vec<MomentStats>,
    estimated_minutes_avoided: u64,
    estimated_dollars_avoided: Money,
}

impl Stats {
    pub fn of(journals: &[Source], today: Day, days: u32) -> Result<Self> {
        let mut entries = Vec::new();
        for journal in journals {
            let read = |line| serde_json::from_str::<JournalLine<Option<JournalEntry>>>(line).ok();
            for JournalLine { version, entry } in journal.content().lines().filter_map(read) {
                if version > VERSION {
                    let refusal = Diagnostic::new("a newer ci-planner wrote this journal", "Use that version.");
                    return Err(refusal.in_file(&journal.path).into());
                }
                entries.extend(entry.filter(|entry| today.days_since(entry.day) < days));
            }
        }
        let of_moment = |&moment: &Moment| {
            let own = || entries.iter().filter(move |entry| entry.moment == moment);
            let [passed, failed] = [true, false].map(|end| own().filter(|entry| entry.passed == Some(end)).count());
            Some(MomentStats {
                moment,
                runs: own().count(),
                passed,
                failed,
                pass_rate: (passed + failed > 0).then(|| passed as f64 / (passed + failed) as f64),
                median_seconds: median(own().map(|entry| entry.seconds).collect())?,
                queued_seconds: own().map(|entry| entry.queued).sum(),
            })
        };
        let billed: Time = entries.iter().map(|entry| entry.hosted.billed).sum();
        Ok(Self {
            version: VERSION,
            days,
            moments: Moment::ALL.iter().filter_map(of_moment).collect(),
            estimated_minutes_avoided: billed.0.div_ceil(Time::MINUTE.0),
            estimated_dollars_avoided: entries.iter().map(|entry| entry.hosted.cost).sum(),
        })
    }

    pub fn page(&self) -> Document {
        let (mut page, period) = (Document::default(), count(self.days as usize, "day"));
        if self.moments.is_empty() {
            page.paragraph(format!("Nothing ran here in the last {period}. Try `ci-planner check merge`."));
            return page;
        }
        page.heading(format!("Local runs on this machine in the last {period}"));
        let figures =
            ["Runs", "Passed", "Failed", "Pass rate", "Median time", "Queued in all"].map(|title| (title, Right));
        let mut table = Table::new(&[&[("Moment", Left)], &figures[..]].concat());
        for stats in &self.moments {
            let counts = [stats.runs, stats.passed, stats.failed].map(|number| grouped(number as u64));
            let rate = stats.pass_rate.map(percent).unwrap_or_default();
            let rest = [rate, stats.median_seconds.to_string(), stats.queued_seconds.to_string()];
            table.row([&[stats.moment.word().to_owned()][..], &counts, &rest].concat());
        }
        page.table(table);
        let minutes = count(self.estimated_minutes_avoided as usize, "hosted minute");
        page.paragraph(format!("Avoided, as an estimate: {minutes} and {}.", self.estimated_dollars_avoided));
        let basis =
            "That is what the workflow's rows were forecast to bill for each `merge` run that passed or failed.";
        page.toned(Tone::Faint, basis);
        page
    }
}

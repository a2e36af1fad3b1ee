//! A store that is being updated, and the account of it for people.

use super::learn::{Recorded, Recording};
use super::store::{Store, Timings};
use crate::base::date::Day;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::measure::Ratio;
use crate::base::text::{Document, Tone, count, grouped, percent, quoted};
use crate::config::values::Percent;
use crate::job::receipt::Receipt;

pub struct StoreUpdate {
    path: String,
    before: Timings,
    timings: Timings,
    min_change: Option<Ratio>,
    new_runs: usize,
    known_runs: usize,
    account: Document,
}

impl StoreUpdate {
    /// `store` is blank where there is none yet. `min_change` is a percentage.
    pub fn open(store: &Source, min_change: Option<&str>) -> Result<Self> {
        let share = |text: &str| {
            let wrong = || {
                Error::input(
                    format!("`min-change` is {}, which is no percentage", quoted(text)),
                    "Write it like `15%`.",
                )
            };
            Percent::parse(text.trim()).map(|share| share.0).ok_or_else(wrong)
        };
        let (min_change, timings) = (min_change.map(share).transpose()?, Timings::read(store)?);
        let before = if min_change.is_some() { timings.clone() } else { Timings::default() };
        Ok(Self {
            path: store.path.clone(),
            before,
            timings,
            min_change,
            new_runs: 0,
            known_runs: 0,
            account: Document::default(),
        })
    }

    /// `units` are the suite's files, where they are at hand. `root` is the repository's path.
    pub fn add_files(&mut self, recording: &Recording, units: &[String], root: &str, today: Day) -> Result<()> {
        let Recorded { known, units, seconds, failed, skipped, cases, matched, warnings } =
            recording.finish(&mut self.timings, units, root, today)?;
        if known {
            self.known_runs += 1;
            return Ok(());
        }
        self.new_runs += usize::from(units + skipped > 0);
        let (suite, runner, all) = (quoted(&recording.work.name), quoted(&recording.runner), count(cases, "record"));
        self.account.paragraph(format!("Measured {} of {suite} on {runner}: {seconds} in all.", count(units, "unit")));
        self.account.paragraph(match matched {
            Some(matched) => {
                let rate = percent(matched as f64 / cases.max(1) as f64);
                format!("Matched {} of {all} ({rate}) to the suite's files.", grouped(matched as u64))
            }
            None if recording.work.is_check() => format!("Summed {all}."),
            None => {
                format!("Kept all {all} (100%) under their own names. Each plan matches them to the suite's units.")
            }
        });
        if failed > 0 {
            self.account.paragraph(format!(
                "Left out {} with a failure: only passing work is a sample.",
                count(failed, "unit")
            ));
        }
        if skipped > 0 {
            self.account.paragraph(format!("Left out {} whose tests were all skipped.", count(skipped, "unit")));
        }
        warnings.into_iter().for_each(|warning| self.account.toned(Tone::Warning, warning));
        Ok(())
    }

    /// One workflow run. `complete` says that every planned job passed, which allows pruning. An incomplete run counts
    /// even without a receipt, since a job that met its timeout may leave none.
    pub fn add_receipts(&mut self, receipts: &[Receipt], complete: bool) {
        if self.timings.learn_receipts(receipts, complete) {
            self.new_runs += 1;
        } else if !receipts.is_empty() {
            self.known_runs += 1;
        }
    }

    pub fn into_store(self) -> Store {
        Store::of(self.timings)
    }

    /// The store's new text, unless it is to be left alone, and what happened.
    pub fn close(&self) -> (Option<String>, Document) {
        let (mut account, path) = (self.account.clone(), quoted(&self.path));
        let moved = |share: Ratio| {
            self.timings.moved_since(&self.before, share.as_f64(), self.new_runs == 1).ok_or(percent(share.as_f64()))
        };
        let runs = count(self.new_runs, "run");
        let (write, outcome) = match (self.new_runs, self.known_runs, self.min_change.map(moved)) {
            (0, 0, _) => (false, format!("There was nothing to learn, so {path} is unchanged.")),
            (0, known, _) => {
                (false, format!("{path} is unchanged: {} had been recorded already.", count(known, "run")))
            }
            (_, _, Some(Err(share))) => {
                (false, format!("{path} is unchanged: in {runs}, nothing moved by more than {share}."))
            }
            (_, _, Some(Ok(figure))) => (true, format!("Added {runs} to {path}, as {figure} moved.")),
            (_, _, None) => (true, format!("Added {runs} to {path}.")),
        };
        account.paragraph(outcome);
        (write.then(|| self.timings.write()), account)
    }
}

//! Reports, timing files and the timing store.

use super::{Page, give, take};
use crate::base::date::Day;
use crate::base::diagnostic::{Result, Source};
use crate::config::Config;
use crate::config::read::{entries, find};
use crate::github::{Context, Event};
use crate::history::{self, ReceiptArtifact, TeachingRun};
use crate::job::receipt::Receipt;
use crate::plan::fingerprint;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// Whether this run's gate may update the cached timings: only on the default branch, and never from a fork.
#[wasm_bindgen(js_name = mayTeach)]
pub fn may_teach(context: &Ts<Context>) -> Result<bool> {
    Ok(history::may_teach(&Event::new(take(context)?)?))
}

#[wasm_bindgen(js_name = timingsCachePrefix)]
pub fn timings_cache_prefix(config_path: &str) -> String {
    history::cache_prefix(config_path)
}

/// Of a page of workflow runs, those that may be learned from.
#[wasm_bindgen(js_name = teachingRuns)]
pub fn teaching_runs(page: String) -> Result<Vec<Ts<TeachingRun>>> {
    history::teaching_runs(page)?.iter().map(give).collect()
}

/// Of the pages of a run's artifacts, the receipts that count.
#[wasm_bindgen(js_name = receiptArtifacts)]
pub fn receipt_artifacts(pages: Vec<String>) -> Result<Vec<Ts<ReceiptArtifact>>> {
    history::receipt_artifacts(&pages)?.iter().map(give).collect()
}

/// One run of one suite on one runner, as reports or timing files.
#[wasm_bindgen]
pub struct Recording(history::Recording);

#[wasm_bindgen]
impl Recording {
    /// The suite and the runner may be left out where the config has only one.
    #[wasm_bindgen(constructor)]
    pub fn new(config: &Ts<Source>, suite: Option<String>, runner: Option<String>) -> Result<Recording> {
        history::Recording::new(&Config::parse(take(config)?)?, suite.as_deref(), runner.as_deref()).map(Self)
    }

    pub fn add(&mut self, file: &Ts<Source>) -> Result<()> {
        self.0.add(&take(file)?)
    }

    /// The suite's folder.
    pub fn directory(&self) -> String {
        self.0.work.execution.directory().to_owned()
    }

    /// The folders in it to search for the suite's `files`.
    pub fn roots(&self) -> Vec<String> {
        self.0.work.files.as_ref().map(|files| files.roots()).unwrap_or_default()
    }
}

/// A timing store to add runs to. Throws if the text, which may be blank, is no store.
#[wasm_bindgen]
pub struct Ledger {
    ledger: history::StoreUpdate,
    config: Option<Config>,
}

#[wasm_bindgen]
impl Ledger {
    /// With a `config`, receipts count only for its suites and set-ups.
    #[wasm_bindgen(constructor)]
    pub fn new(store: &Ts<Source>, config: Option<Ts<Source>>, min_change: Option<String>) -> Result<Ledger> {
        let config = config.map(|config| Config::parse(take(&config)?)).transpose()?;
        Ok(Self { ledger: history::StoreUpdate::open(&take(store)?, min_change.as_deref())?, config })
    }

    /// `paths` are those under the recording's `roots`, each ending in NUL. `root` is the repository's path.
    #[wasm_bindgen(js_name = addFiles)]
    pub fn add_files(&mut self, recording: &Recording, paths: &str, root: &str, today: &Ts<Day>) -> Result<()> {
        let units = recording.0.units_among(paths.split_terminator('\0'));
        self.ledger.add_files(&recording.0, &units, root, take(today)?)
    }

    /// The receipts of one workflow run. `complete` says that every planned job passed.
    #[wasm_bindgen(js_name = addReceipts)]
    pub fn add_receipts(&mut self, sources: Vec<Ts<Source>>, complete: bool) -> Result<()> {
        let mut receipts = history::readable_receipts(&sources.iter().map(take).collect::<Result<Vec<_>>>()?);
        let complete = complete && receipts.len() == sources.len();
        self.config.iter().for_each(|config| keep_current(config, &mut receipts));
        self.ledger.add_receipts(&receipts, complete);
        Ok(())
    }

    pub fn close(&self) -> Update {
        let (text, account) = self.ledger.close();
        Update { text, account }
    }
}

/// Another workflow may have another config, and another run other suites or commands.
fn keep_current(config: &Config, receipts: &mut Vec<Receipt>) {
    for receipt in receipts.iter_mut() {
        receipt.setups.retain(|setup| find(entries(&config.file.setups), &setup.name).is_some());
        receipt.groups.retain(|group| {
            config.work.iter().any(|work| *work.name == group.suite && fingerprint(config, work) == group.fingerprint)
        });
    }
    receipts.retain(|receipt| !receipt.groups.is_empty());
}

#[wasm_bindgen]
pub struct Update {
    text: Option<String>,
    account: crate::base::text::Document,
}

#[wasm_bindgen]
impl Update {
    /// The store's new text. There is none if it is to be left alone.
    pub fn text(&self) -> Option<String> {
        self.text.clone()
    }

    pub fn page(&self) -> Page {
        Page(self.account.clone())
    }
}

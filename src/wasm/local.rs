//! Local checks and the merge gate.

use super::planning::Planner;
use super::{Page, give, take, to_js};
use crate::base::date::Day;
use crate::base::diagnostic::{Result, Source};
use crate::base::measure::Time;
use crate::config::read::items;
use crate::config::{Config, Moment};
use crate::github::Pull;
use crate::local::hooks::{self, Hook, HookSetting};
use crate::local::merge_gate::{self as gate, Tree};
use crate::local::release::{self, ReleaseRun, ReleaseVerdict};
use crate::local::stats::{Entry, Hosted};
use crate::local::{self, CheckRequest, Here, Summing, listing, merging, stats};
use crate::plan::Inputs;
use crate::run::written::Sweep;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// One moment's suites on this machine.
#[wasm_bindgen]
pub struct Check {
    check: local::Check,
    hosted: Hosted,
}

#[wasm_bindgen]
impl Check {
    /// Takes over the planner's selection. The planner's `searches` are then those that `plan` needs answered.
    #[wasm_bindgen(constructor)]
    pub fn new(planner: &mut Planner, request: &Ts<CheckRequest>) -> Result<Check> {
        Ok(Self { check: local::Check::new(&mut planner.0, &take(request)?)?, hosted: Hosted::default() })
    }

    #[wasm_bindgen(js_name = whyEmpty)]
    pub fn why_empty(&self) -> Option<String> {
        self.check.why_empty()
    }

    pub fn remarks(&self) -> Vec<String> {
        self.check.remarks()
    }

    pub fn plan(&self, inputs: &Ts<Inputs>, keep_going: bool) -> Result<CheckRun> {
        self.check.plan(&take(inputs)?, keep_going).map(CheckRun)
    }

    /// The name of the merge gate's status.
    pub fn context(&self) -> String {
        self.check.merge_gate().context().to_owned()
    }

    /// Throws if the merge gate's status would vouch for a suite that cannot run here.
    #[wasm_bindgen(js_name = requireFullProof)]
    pub fn require_full_proof(&self) -> Result<()> {
        self.check.require_full_proof()
    }

    /// How the tree differs from the pull request's head, and the remedy. Empty if it does not.
    pub fn objection(&self, commit: &str, tree: &Ts<Tree>, pull: &Ts<Pull>) -> Result<Vec<String>> {
        let objection = self.check.objection(commit, &take(tree)?, &take(pull)?);
        Ok(objection.map(|(what, remedy)| vec![what, remedy]).unwrap_or_default())
    }

    #[wasm_bindgen(js_name = objectionToPoster)]
    pub fn objection_to_poster(&self, reply: String) -> Option<String> {
        self.check.objection_to_poster(reply)
    }

    /// For the journal. `selected` has the selection that a workflow would have made.
    #[wasm_bindgen(js_name = estimateHosted)]
    pub fn estimate_hosted(&mut self, selected: &Planner, inputs: &Ts<Inputs>) -> Result<()> {
        self.hosted = self.check.hosted_estimate(&selected.0, &take(inputs)?).unwrap_or_default();
        Ok(())
    }

    /// What to append to the journal. A run that was interrupted or thrown away neither passed nor failed.
    #[wasm_bindgen(js_name = journalLine)]
    pub fn journal_line(&self, day: &Ts<Day>, passed: Option<bool>, seconds: f64, queued: f64) -> Result<String> {
        let (seconds, queued) = (Time::from_seconds(seconds), Time::from_seconds(queued));
        Ok(Entry { day: take(day)?, moment: self.check.moment(), passed, seconds, queued, hosted: self.hosted }.line())
    }
}

/// Times are seconds since the run began.
#[wasm_bindgen]
pub struct CheckRun(local::Run);

#[wasm_bindgen]
impl CheckRun {
    /// What `Work` takes. There is none if no suite has a unit to run.
    pub fn job(&self) -> Result<Option<String>> {
        self.0.assignment.as_ref().map(|assignment| assignment.packed()).transpose()
    }

    pub fn searches(&self, group: usize) -> Result<Vec<Ts<Sweep>>> {
        self.0.searches(group)?.iter().map(give).collect()
    }

    #[wasm_bindgen(js_name = endSetup)]
    pub fn end_setup(&mut self, now: f64) {
        self.0.end_setup(Time::from_seconds(now));
    }

    /// The groups to start now.
    pub fn start(&mut self, now: f64) -> Vec<u32> {
        self.0.start(Time::from_seconds(now))
    }

    pub fn end(&mut self, group: u32, blocks: bool) {
        self.0.end(group, blocks);
    }

    pub fn progress(&self, now: f64) -> String {
        self.0.progress(Time::from_seconds(now))
    }
}

#[wasm_bindgen(js_name = sumUp)]
pub fn sum_up(receipt: &str, seconds: f64, interrupted: bool) -> Result<Ts<Summing>> {
    give(&Summing::of(receipt, Time::from_seconds(seconds), interrupted)?)
}

#[wasm_bindgen(js_name = plannedMoment)]
pub fn planned_moment(planner: &Planner) -> Result<Ts<Moment>> {
    give(&planner.0.moment)
}

/// `42s`, `9m 31s`.
#[wasm_bindgen(js_name = spokenTime)]
pub fn spoken_time(seconds: f64) -> String {
    Time::from_seconds(seconds).to_string()
}

#[wasm_bindgen(js_name = statusDescription)]
pub fn status_description(sentence: &str) -> String {
    gate::description(sentence)
}

#[wasm_bindgen(js_name = readPulls)]
pub fn read_pulls(reply: String) -> Result<Vec<Ts<Pull>>> {
    Pull::list(reply)?.iter().map(give).collect()
}

/// A config's rules for merging.
#[wasm_bindgen]
pub struct MergeRules(crate::config::MergeGate);

#[wasm_bindgen]
impl MergeRules {
    #[wasm_bindgen(constructor)]
    pub fn new(config: &Ts<Source>) -> Result<MergeRules> {
        Ok(Self(Config::parse(take(config)?)?.file.merge_gate.unwrap_or_default()))
    }

    #[wasm_bindgen(js_name = namesAccounts)]
    pub fn names_accounts(&self) -> bool {
        !items(&self.0.accounts).is_empty()
    }

    /// Why the pull request may not be merged, if so. `statuses` are the pages for its head.
    pub fn refusal(&self, pull: &Ts<Pull>, statuses: Vec<String>, own_account: &str) -> Result<Option<String>> {
        merging::refusal(&self.0, &take(pull)?, &statuses, own_account)
    }
}

#[wasm_bindgen(js_name = releaseCandidates)]
pub fn release_candidates(pages: Vec<String>, commit: &str, workflow: &str) -> Result<Vec<Ts<ReleaseRun>>> {
    release::candidates(&pages, commit, workflow)?.iter().map(give).collect()
}

#[wasm_bindgen(js_name = releaseVerdict)]
pub fn release_verdict(runs: Vec<Ts<ReleaseRun>>, commit: &str, gate: &str) -> Result<Ts<ReleaseVerdict>> {
    give(&release::verdict(&runs.iter().map(take).collect::<Result<Vec<_>>>()?, commit, gate)?)
}

#[wasm_bindgen(js_name = hooksFor)]
pub fn hooks_for(setting: &Ts<HookSetting>) -> Result<Vec<Ts<Hook>>> {
    take(setting)?.hooks().iter().map(give).collect()
}

#[wasm_bindgen(js_name = hookManagersPage)]
pub fn hook_managers_page(setting: &Ts<HookSetting>) -> Result<Page> {
    Ok(Page(take(setting)?.page()))
}

#[wasm_bindgen(js_name = isOurHook)]
pub fn is_our_hook(text: &str) -> bool {
    hooks::is_ours(text)
}

/// A result both as data and for people.
#[wasm_bindgen]
pub struct Account(JsValue, crate::base::text::Document);

#[wasm_bindgen]
impl Account {
    #[wasm_bindgen(js_name = toJSON)]
    pub fn to_json(&self) -> JsValue {
        self.0.clone()
    }

    pub fn page(&self) -> Page {
        Page(self.1.clone())
    }
}

#[wasm_bindgen(js_name = listMoments)]
pub fn list_moments(planner: &Planner, here: &Ts<Here>) -> Result<Account> {
    let listing = listing::Listing::of(&planner.0.config, &planner.0.settings, take(here)?);
    Ok(Account(to_js(&listing)?, listing.page()))
}

#[wasm_bindgen(js_name = journalStats)]
pub fn journal_stats(journals: Vec<Ts<Source>>, today: &Ts<Day>, days: u32) -> Result<Account> {
    let stats = stats::Stats::of(&journals.iter().map(take).collect::<Result<Vec<_>>>()?, take(today)?, days)?;
    Ok(Account(to_js(&stats)?, stats.page()))
}

//! `list` and `stats`: what runs on this machine, and what has.

use super::call::{CONFIG, Call, JSON, PROFILE};
use super::declare::CommandSpec;
use super::flag::Flag;
use crate::base::diagnostic::Result;
use crate::config::Overrides;
use crate::local::listing::Listing;
use crate::local::stats::Stats;
use crate::local::{Here, ProjectState, all_journals};
use crate::plan::{Request, Situation};

const DAYS: Flag = Flag::value("days", "number", "How far to look back").or("30");
const ALL: Flag = Flag::switch("all", "Count every project, not only this one");

pub(super) fn list() -> CommandSpec {
    CommandSpec {
        flags: vec![CONFIG, PROFILE, JSON],
        examples: &[("", "Every moment's suites")],
        ..CommandSpec::new("list", "Show what runs at each moment, and where", |call| Box::pin(run_list(call)))
            .cli_only()
    }
}

async fn run_list(call: Call) -> Result<()> {
    let overrides = Overrides { profile: call.owned(PROFILE), ..Overrides::default() };
    let situation = Situation::new(Request { overrides, ..Request::of(call.config().await?) })?;
    let listing = Listing::of(&situation.config, &situation.settings, Here::of(call.host.machine()));
    call.present(&listing, || listing.page())
}

pub(super) fn stats() -> CommandSpec {
    CommandSpec {
        flags: vec![CONFIG, DAYS, ALL, JSON],
        examples: &[("--all --days 7", "Runs, pass rate, time queued and money saved this week")],
        ..CommandSpec::new("stats", "Add up the local runs on this machine", |call| Box::pin(run_stats(call)))
            .cli_only()
    }
}

async fn run_stats(call: Call) -> Result<()> {
    let journals = match call.has(ALL) {
        true => all_journals(&call.host).await?,
        false => ProjectState::open(&call.git().await?, call.text(CONFIG)).await.journal().await?,
    };
    let stats = Stats::of(&journals, call.host.today(), call.whole(DAYS, 1..=9_999)?.unwrap_or_default())?;
    call.present(&stats, || stats.page())
}

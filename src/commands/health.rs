//! `health`: what the timing store says of flaky and slow tests.

use super::call::{CONFIG, Call, PROFILE};
use super::declare::CommandSpec;
use super::prepare::gather;
use crate::base::diagnostic::Result;
use crate::base::text::Document;
use crate::config::Overrides;
use crate::history::{Store, health_page, ready_to_leave};
use crate::plan::{Planner, Request};
use crate::render::matrix::rates;

pub(super) fn health() -> CommandSpec {
    let about = "Show the flakiest and the slowest tests, what got slower, and what they cost a month";
    CommandSpec {
        flags: vec![CONFIG, PROFILE],
        examples: &[("", "From the committed timing store. In the Action, from the cached one too")],
        ..CommandSpec::new("health", about, |call| Box::pin(run(call)))
    }
}

async fn run(call: Call) -> Result<()> {
    // The plan only says which runner each suite is priced on, so a short search will do.
    let overrides = Overrides { profile: call.owned(PROFILE), effort: Some("0.1".into()), ..Overrides::default() };
    let (config, context) = (call.config().await?, call.context().await?);
    let planner = Planner::new(Request { overrides, context, full: true, ..Request::of(config) })?;
    let inputs = gather(&call.git().await?, &planner).await?;
    let (store, rates, mut page) = (Store::read(&inputs.stores), rates(&planner.plan(&inputs)?), Document::default());
    store.warnings.iter().for_each(|warning| call.ui().warn(warning));
    page.list(ready_to_leave(&store, &rates));
    page.append(health_page(&store, &rates));
    if page.is_empty() {
        page.paragraph(
            "No run has been recorded here. `ci-planner record --from-runs 20` learns from the latest ones.",
        );
    }
    call.ui().show(&page);
    Ok(())
}

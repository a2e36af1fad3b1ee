//! Where timings are kept: beside the config, and in the Actions cache.

use crate::base::diagnostic::{Error, Result, Source};
use crate::github::Event;
use crate::history::{Store, StoreUpdate, cache_prefix, store_path};
use crate::host::cache::{Cache, Cached};
use crate::host::{Host, Ui, files};
use crate::job::project::Project;
use crate::job::receipt::Receipt;

const CACHED_FILE: &str = "ci-planner.timings.json";
const CACHED_COPY: &str = "the cached timings";

/// The text of the newest cached store. One that cannot be used counts as blank, so that the next gate replaces it.
async fn restore(host: &Host, cache: &Cache<'_>, project: &Project) -> Result<Source> {
    // Version 1.0 named a project by its config alone.
    let mut prefixes = vec![cache_prefix(&project.path()), cache_prefix(&project.config)];
    prefixes.dedup();
    let text = match cache.restore(&prefixes).await? {
        Cached::Missing => String::new(),
        Cached::Found { key, text } => {
            Ui(host).log(&format!("Cache hit: {key}"));
            text
        }
        Cached::Broken(why) => {
            Ui(host).warn(&format!("The cached timings are ignored, as their archive is broken: {why}"));
            String::new()
        }
    };
    Ok(Source::new(CACHED_COPY, text))
}

/// The committed store and, in the Action, the cached copy. No trouble with either fails a plan.
pub(super) async fn load(host: &Host, project: &Project) -> Vec<Source> {
    let cached = async {
        let Some(cache) = Cache::open(host, CACHED_FILE).await? else { return Ok(None) };
        restore(host, &cache, project).await.map(Some)
    };
    let stores = [files::read_if_present(host, &store_path(&project.config)).await, cached.await];
    let warn = |error: Error| Ui(host).warn(&format!("Some timings were not read: {}.", error.headline()));
    stores.into_iter().filter_map(|store| store.map_err(warn).ok()?).filter(|store| !store.text.is_empty()).collect()
}

/// Adds a run's receipts to the cached store. `complete` says that every planned job passed. Gives the store, if
/// there is a cache.
pub(super) async fn teach(
    host: &Host,
    event: &Event,
    project: &Project,
    receipts: &[Receipt],
    complete: bool,
) -> Result<Option<Store>> {
    let Some(cache) = Cache::open(host, CACHED_FILE).await? else { return Ok(None) };
    // Saving after a failed read would hide the whole history behind one run.
    let stored = restore(host, &cache, project).await.map_err(|error| {
        Error::environment(format!("the cached copy could not be downloaded ({})", error.headline()), "")
    })?;
    let mut update = StoreUpdate::open(&stored, None).or_else(|error| {
        Ui(host).warn(&format!("The cached timings start afresh: {}.", error.headline()));
        StoreUpdate::open(&Source::new(CACHED_COPY, ""), None)
    })?;
    update.add_receipts(receipts, complete);
    let Some(text) = update.close().0 else { return Ok(Some(update.into_store())) };
    // Entries cannot change, so each has a key of its own, and the newest is restored.
    let (run, attempt) = (&event.context.run_id, event.context.attempt);
    cache.save(format!("{}{run}-{attempt}-{}", cache_prefix(&project.path()), &host.nonce()[..8]), text).await?;
    Ok(Some(update.into_store()))
}

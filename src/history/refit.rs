//! Which workflow runs may teach, and where what they teach is kept.

use super::names::as_path;
use super::store::VERSION;
use crate::base::digest::Digest;
use crate::github::Event;

/// Whether a run's gate may update the cached store, which every later plan reads.
pub fn may_teach(event: &Event) -> bool {
    event.is_on_default_branch() && !event.is_from_fork()
}

/// How the cache keys of a config's store start.
pub fn cache_prefix(config_path: &str) -> String {
    format!("ci-planner-timings-v{VERSION}-{}-", Digest::of([as_path(config_path)]))
}

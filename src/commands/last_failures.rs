//! Where a branch's or pull request's last failures are kept: in the Actions cache, under its own ref.

use crate::base::diagnostic::Result;
use crate::github::Event;
use crate::host::Host;
use crate::host::cache::{Cache, Cached};
use crate::job::failures::LastFailures;
use crate::job::project::Project;

const FILE: &str = "ci-planner.failures.json";

/// They only order work, so no trouble here is worth a word.
pub(super) async fn load(host: &Host, project: &Project, event: Option<&Event>) -> LastFailures {
    let (Some(event), Ok(Some(cache))) = (event, Cache::open(host, FILE).await) else { return LastFailures::default() };
    match cache.restore_own(&[LastFailures::cache_prefix(project, &event.context.git_ref)]).await {
        Ok(Cached::Found { text, .. }) => LastFailures::read(&text),
        _ => LastFailures::default(),
    }
}

/// A fork's code may run under the base branch's ref, and must not write for it.
pub(super) async fn save(host: &Host, project: &Project, event: &Event, failures: &LastFailures) -> Result<()> {
    let is_own_ref = !event.is_from_fork() || event.name() == "pull_request";
    let Some(cache) = Cache::open(host, FILE).await?.filter(|_| is_own_ref) else { return Ok(()) };
    let (prefix, run) = (LastFailures::cache_prefix(project, &event.context.git_ref), &event.context.run_id);
    cache.save(format!("{prefix}{run}-{}", &host.nonce()[..8]), failures.write()).await
}

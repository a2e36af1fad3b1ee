//! Tells Nx and Turborepo what the plan compared the change with, so that `affected` means the same to them.

use crate::base::paths::join;
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::git::{Git, GitOptions};
use crate::job::assignment::Assignment;
use std::collections::BTreeSet;

const SETTINGS: [&str; 3] = ["nx.json", "turbo.json", "turbo.jsonc"];
const BASE_VARIABLES: [&str; 2] = ["NX_BASE", "TURBO_SCM_BASE"];
/// A pull request's test merge needs the first, and a long run of red pushes the last.
const DEPTHS: [u32; 3] = [2, 50, 1_000];

/// Whether one of these tools is set up in the top folder, or in that of a command.
pub async fn is_wanted(host: &Host, folders: impl Iterator<Item = &str>) -> bool {
    let folders: BTreeSet<&str> = folders.chain([""]).collect();
    let paths = folders.iter().flat_map(|folder| SETTINGS.map(|name| join(folder, name))).collect();
    files::stats(host, paths, Links::Follow).await.iter().any(Option::is_some)
}

/// The variables for a job's commands.
pub(super) async fn variables(git: &Git, assignment: &Assignment) -> Vec<(&'static str, String)> {
    if !is_wanted(&git.host, assignment.groups.iter().map(|share| share.command.working_directory.as_str())).await {
        return Vec::new();
    }
    let base = match &assignment.base {
        Some(base) if has_reached(git, base).await => Some(base.clone()),
        // Against the empty tree every file has changed, so everything runs.
        _ => git
            .run_with(
                &["hash-object", "-t", "tree", "--stdin"],
                GitOptions { input: Some(""), ..GitOptions::default() },
            )
            .await
            .ok()
            .map(|id| id.trim().to_owned()),
    };
    base.iter().flat_map(|base| BASE_VARIABLES.map(|name| (name, base.clone()))).collect()
}

/// Both tools compare with the merge base, so the history between the two must be here, and lead straight to the base.
async fn has_reached(git: &Git, base: &str) -> bool {
    let is_behind = async || git.run(&["merge-base", "--is-ancestor", base, "HEAD"]).await.is_ok();
    let is_shallow = git.line(&["rev-parse", "--is-shallow-repository"]).await.as_deref() == Some("true");
    let head = git.head().await.unwrap_or_default();
    for depth in DEPTHS {
        if is_behind().await || !is_shallow || git.fetch(&head, depth).await.is_err() {
            break;
        }
    }
    is_behind().await
}

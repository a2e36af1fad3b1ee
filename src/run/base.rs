//! Tells Nx and Turborepo what the plan compared the change with, so that `affected` means the same to them.

use crate::base::diagnostic::Source;
use crate::base::paths::{join, resolve};
use crate::config::Command;
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::git::{Git, GitOptions};
use crate::host::shell::CommandRunner;
use crate::job::assignment::Assignment;
use crate::select::words_through_scripts;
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

/// Gives the base to a job's commands.
pub async fn offer(git: &Git, assignment: &Assignment, commands: &CommandRunner<'_>) {
    if !is_wanted(&git.host, assignment.groups.iter().map(|share| share.command.working_directory.as_str())).await {
        return;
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
    base.iter().for_each(|base| BASE_VARIABLES.iter().for_each(|name| commands.offer(name, base)));
}

/// Whether the command, or a package's script that it starts, runs only what has changed since the base.
pub(super) async fn narrows(host: &Host, assignment: &Assignment, command: &Command) -> bool {
    if assignment.base.is_none() {
        return false;
    }
    let package = files::read_if_present(host, &resolve(&command.working_directory, "package.json")).await;
    let words =
        words_through_scripts([command.run.as_str()], package.ok().flatten().as_ref().map_or("", Source::content));
    words.iter().any(|word| ["affected", "--affected"].contains(&word.as_str()) || word.starts_with("affected:"))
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

//! The packages of a workspace that have a script, as its manager would find them on this disk.

use super::driver::{Start, Step, Venue};
use super::kept::searches;
use crate::base::diagnostic::Result;
use crate::base::paths::{join, resolve};
use crate::base::text::quoted;
use crate::config::Command;
use crate::host::shell::Launch;
use crate::host::{Host, files};
use crate::job::assignment::Share;
use crate::job::receipt::{GroupResult, Outcome};
use crate::select::packages::{Members, PACKAGE_FILES, WORKSPACE_FILES, has_script};
use rustc_hash::FxHashSet;

const NEVER_ENTERED: &[&str] = &[".git", "node_modules"];

/// Their folders, from `directory` and in order, and the manager that runs them.
pub async fn with_script(host: &Host, directory: &str, script: &str) -> Result<(Vec<String>, Option<String>)> {
    let inside = |folder: &str, name: &str| resolve(directory, &format!("{folder}/{name}"));
    let members =
        Members::read(&files::read_present(host, WORKSPACE_FILES.map(|name| inside(".", name)).into()).await?)?;
    let mut folders = vec![".".to_owned()];
    for sweep in searches(&members.globs, directory, false) {
        let below =
            files::walk(host, &resolve(directory, &sweep.folder), sweep.depth.saturating_sub(1), NEVER_ENTERED).await;
        // A link to a folder is listed as a file.
        folders.extend(below.iter().map(String::as_str).chain([""]).map(|path| join(&sweep.folder, path)));
    }
    folders.retain(|folder| !folder.is_empty() && members.holds(folder) && !folder.ends_with("node_modules"));
    folders.sort_unstable();
    folders.dedup();
    let paths = folders.iter().flat_map(|folder| PACKAGE_FILES.map(|name| inside(folder, name))).collect();
    let (mut manifests, mut found) = (files::read_each(host, paths).await.into_iter(), Vec::new());
    for folder in folders {
        let own = manifests.by_ref().take(PACKAGE_FILES.len()).collect::<Result<Vec<_>>>()?;
        if let Some(package) = own.iter().flatten().next()
            && has_script(package, script)?
        {
            found.push(folder);
        }
    }
    Ok((found, members.manager(&files::walk(host, directory, 0, &[]).await)))
}

/// A set-up may have made a member, or checked one out, that the plan job could not see. One group runs those.
pub(super) async fn run_unforeseen(
    host: &Host,
    share: &Share,
    group: usize,
    result: &mut GroupResult,
    venue: &dyn Venue,
) {
    let Some((script, foreseen)) = share.members.as_ref().filter(|_| !venue.has_own_steps() && !host.is_stopped())
    else {
        return;
    };
    let (directory, foreseen) = (&share.command.working_directory, FxHashSet::from_iter(foreseen));
    let found = with_script(host, directory, script).await.map_err(|error| result.problems.push(error.to_string()));
    for folder in found.iter().flat_map(|found| &found.0).filter(|folder| !foreseen.contains(folder)) {
        let command = Command { working_directory: join(directory, folder), ..share.command.clone() };
        let title = format!("{}: {folder}, which the plan did not foresee", share.suite);
        let launch = Launch { workers: result.workers, ..Launch::of(&command) };
        let ending = venue.start(&Start { step: Step::Group(group), title, launch }).await;
        result.seconds += ending.seconds;
        result.problems.extend((!ending.passed()).then(|| format!("in {} {}", quoted(folder), ending.why())));
    }
    if !result.problems.is_empty() {
        result.outcome = Outcome::Failed;
    }
}

//! A copy of what is committed or pushed, for when the working tree is something else.

use super::staged::HOOK_VARIABLES;
use crate::base::diagnostic::{Error, Result};
use crate::base::paths::{resolve, split_path};
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::git::{Git, GitOptions, WorkTree, entries};
use crate::host::need::{FileKind, Need, WriteMode};

#[derive(Clone, Copy)]
pub enum CopyOf {
    Staged,
    Head,
}

/// Moves to a copy with an index of its own, so that the user's files are never touched. What git ignores, such as
/// installed dependencies, is linked in, and so are submodules.
pub async fn enter(git: &Git, source: CopyOf) -> Result<Git> {
    let Some(WorkTree { top, prefix, git_folder, common_folder, .. }) = &git.work_tree else { return Ok(git.clone()) };
    let (host, at_top) = (&git.host, GitOptions { folder: Some(top), ..GitOptions::default() });
    let listing: &[&str] = match source {
        CopyOf::Staged => &["ls-files", "-z", "--stage"],
        CopyOf::Head => &["ls-tree", "-z", "-r", "HEAD"],
    };
    let index = git.run_with(listing, at_top).await?;
    let ignored =
        git.run_with(&["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"], at_top).await?;
    let (submodules, plain): (Vec<_>, Vec<_>) = entries(&index)
        .filter_map(|entry| entry.split_once('\t'))
        .partition(|(header, _)| header.starts_with("160000"));

    let copy = host.scratch_path("staged").await?;
    host.env_mut().retain(|name| !HOOK_VARIABLES.contains(&name));
    files::write(host, &format!("{copy}/.git/commondir"), format!("{common_folder}\n"), WriteMode::Create).await?;
    files::copy(host, &resolve(git_folder, "HEAD"), &format!("{copy}/.git/HEAD")).await?;
    let in_copy = |input| GitOptions { folder: Some(&copy), input: Some(input), ..GitOptions::default() };
    git.run_with(&["update-index", "-z", "--index-info"], in_copy(&index)).await?;
    let paths: String = plain.iter().flat_map(|&(_, path)| [path, "\0"]).collect();
    git.run_with(&["checkout-index", "--index", "-z", "--stdin"], in_copy(&paths)).await?;

    let mirror = Mirror { host, top, copy: &copy };
    for name in submodules.iter().map(|&(_, path)| path).chain(entries(&ignored)) {
        mirror.add(name.trim_end_matches('/')).await?;
    }
    let folder = resolve(&copy, prefix);
    if files::kind_of(host, &folder, Links::Follow).await.is_none() {
        return Err(Error::input("nothing in this folder is staged or committed", "Add the project to git first."));
    }
    host.enter(&folder).await?;
    Git::open(host).await
}

/// Links what is in the working tree into the copy. Names are paths from the top folder.
struct Mirror<'a> {
    host: &'a Host,
    top: &'a str,
    copy: &'a str,
}

impl Mirror<'_> {
    /// A workspace's packages are links in `node_modules`, and in the copy those must lead to the copy's packages.
    async fn add(&self, name: &str) -> Result<()> {
        let packages = if split_path(name).1 == "node_modules" { self.packages_in(name).await } else { Vec::new() };
        let paths = packages.iter().map(|package| resolve(self.top, package)).collect();
        let stats = files::stats(self.host, paths, Links::Keep).await;
        let leads_to = packages.iter().zip(stats).map(|(package, stat)| {
            let target = resolve(&resolve(self.top, split_path(package).0), &self.host.with_slashes(&stat?.link?));
            Some(target.strip_prefix(self.top)?.strip_prefix('/').unwrap_or_default().to_owned())
                .filter(|inside| resolve(self.top, inside) == target)
        });
        let leads_to: Vec<Option<String>> = leads_to.collect();
        if leads_to.iter().flatten().all(|target| target.contains("node_modules/")) {
            return self.link(name).await;
        }
        for (package, target) in packages.iter().zip(leads_to) {
            match target.map(|target| (resolve(self.copy, &target), resolve(self.copy, package))) {
                Some((target, path)) => self.host.have_done(Need::Link { target, path }).await?,
                None => self.link(package).await?,
            }
        }
        Ok(())
    }

    async fn packages_in(&self, modules: &str) -> Vec<String> {
        let names_in = async |folder: &str| files::walk(self.host, &resolve(self.top, folder), 0, &[]).await;
        let mut packages = Vec::new();
        for name in names_in(modules).await {
            let holds_packages = name == ".bin/" || name.starts_with('@') && name.ends_with('/');
            let folder = format!("{modules}/{name}");
            let inner = if holds_packages { names_in(&folder).await } else { vec![String::new()] };
            packages.extend(inner.iter().map(|name| format!("{folder}{name}").trim_end_matches('/').to_owned()));
        }
        packages
    }

    async fn link(&self, name: &str) -> Result<()> {
        let (host, target, path) = (self.host, resolve(self.top, name), resolve(self.copy, name));
        match files::stats(host, vec![target.clone(), path.clone()], Links::Follow).await.as_slice() {
            // Windows lets anyone link a folder, but not a file.
            [Some(stat), None] if host.is_windows() && stat.kind == FileKind::File => {
                files::copy(host, &target, &path).await
            }
            [Some(_), None] => Ok(host.have_done(Need::Link { target, path }).await?),
            _ => Ok(()),
        }
    }
}

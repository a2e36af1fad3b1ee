//! Brings into a copy what git does not check out: build output is copied, and dependencies are linked.

use super::installed::{BORROWED, CARGO_FOLDER, Linked, VENV_FILE};
use crate::base::diagnostic::Result;
use crate::base::paths::{resolve, split_path};
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::need::{FileKind, Process, WriteMode};

/// These follow a link to its real path, and then refuse a file outside the project.
const REFUSE_LINKS: [&str; 3] = ["vite", "vitest", "next"];
/// What a cache, a submodule and a conda environment hold.
const SHARED_SIGNS: [&str; 4] = ["CACHEDIR.TAG", ".git", ".git/", "conda-meta/"];
const MOST_COPIED_FILES: usize = 20_000;
const MOST_COPIED_BYTES: f64 = 500e6;

/// Names are paths from the top folder.
pub(super) struct Mirror<'a> {
    pub host: &'a Host,
    pub top: &'a str,
    pub copy: &'a str,
}

impl Mirror<'_> {
    /// A folder's name may end in a slash. Python's caches stay out, since they name the files that they were made from.
    pub async fn add_all(&self, names: &[String]) -> Result<Linked> {
        let (names, mut builds): (Vec<&str>, _) =
            (names.iter().map(|name| name.trim_end_matches('/')).collect(), Vec::new());
        let modules: Vec<&str> = names.iter().copied().filter(|name| split_path(name).1 == "node_modules").collect();
        let modules = self.borrow(&modules).await?;
        let has_own_modules = self.hard_link_if_needed(&modules).await;
        let names: Vec<&str> = names.into_iter().filter(|name| !has_own_modules || !modules.contains(name)).collect();
        let holding = async |file: &str| {
            let paths = names.iter().map(|name| format!("{}/{name}/{file}", self.top)).collect();
            files::stats(self.host, paths, Links::Keep).await
        };
        for (&name, of_cargo) in names.iter().zip(holding(".rustc_info.json").await) {
            let (target, path) = (format!("{}/{name}/{CARGO_FOLDER}", self.top), resolve(self.copy, name));
            if of_cargo.is_some() && files::kind_of(self.host, &path, Links::Keep).await.is_none() {
                files::write(self.host, &format!("{target}/.gitignore"), "*\n", WriteMode::Replace).await?;
                files::link(self.host, &target, &path).await?;
            } else if split_path(name).1 != "__pycache__"
                && !self.copy_settings(name, &mut builds).await?
                && !self.copy_output(name).await?
            {
                self.add(name).await?;
            }
        }
        for folder in builds {
            // If this fails, so does the suite's own command, which says why.
            let (arguments, env) = (vec![folder], self.host.env().clone().pairs());
            _ = self.host.spawn(Process { program: "cmake".into(), arguments, env, ..Process::default() }).await;
        }
        Ok(Linked {
            node_modules: names.iter().any(|name| split_path(name).1 == "node_modules"),
            venv: holding(VENV_FILE).await.iter().any(Option::is_some),
            needs_own_modules: false,
        })
    }

    /// Lists and gives those that get a place of their own. The subject may lack the package, or track files in its
    /// `node_modules`. Nothing is linked yet, so none of these lies behind a link.
    async fn borrow<'n>(&self, modules: &[&'n str]) -> Result<Vec<&'n str>> {
        let (mut borrowed, mut list) = (Vec::new(), String::new());
        for &name in modules {
            let own = resolve(self.copy, name);
            let paths = vec![split_path(&own).0.to_owned(), own.clone()];
            if matches!(files::stats(self.host, paths, Links::Keep).await[..], [Some(_), None]) {
                borrowed.push(name);
                list.extend([&own, "\0"]);
            }
        }
        files::write(self.host, &resolve(self.copy, BORROWED), list, WriteMode::Create).await.map(|()| borrowed)
    }

    /// A build folder of CMake or Meson leads to the working tree's sources. The copy gets one of its own, with CMake's
    /// settings. Says whether the folder is such or holds one, and adds those to configure to `builds`.
    async fn copy_settings(&self, name: &str, builds: &mut Vec<String>) -> Result<bool> {
        const CMAKE_CACHE: &str = "CMakeCache.txt";
        let depth = u32::from(split_path(name).1 != "node_modules");
        let below = files::walk(self.host, &resolve(self.top, name), depth, &[]).await;
        let caches: Vec<&String> = below.iter().filter(|path| split_path(path).1 == CMAKE_CACHE).collect();
        for cache in &caches {
            let (own, path) = (format!("{}/{name}/{cache}", self.top), format!("{}/{name}/{cache}", self.copy));
            let settings = files::read(self.host, &own).await?.text.replace(self.top, self.copy);
            files::write(self.host, &path, settings, WriteMode::Replace).await?;
            builds.push(split_path(&path).0.to_owned());
        }
        Ok(!caches.is_empty() || below.iter().any(|path| path.ends_with("meson-private/")))
    }

    /// Generated code must be the copy's own: Node follows a link back into the working tree and imports from there,
    /// and Go passes over links. Says whether it was copied.
    async fn copy_output(&self, name: &str) -> Result<bool> {
        let (host, from, to) = (self.host, resolve(self.top, name), resolve(self.copy, name));
        let mut paths = vec![from.clone()];
        match files::stats(host, vec![from.clone(), to.clone()], Links::Keep).await.as_slice() {
            [Some(stat), None] if stat.kind == FileKind::File => {}
            [Some(stat), None] if stat.kind == FileKind::Folder && split_path(name).1 != "node_modules" => {
                // The shallow look spares a walk through all of an environment or a data set.
                let mut below = Vec::new();
                for depth in [1, u32::MAX] {
                    below = files::walk(host, &from, depth, &[]).await;
                    if below.len() > MOST_COPIED_FILES
                        || below.iter().any(|path| SHARED_SIGNS.contains(&path.as_str()) || path.ends_with(VENV_FILE))
                    {
                        return Ok(false);
                    }
                }
                paths = below.iter().map(|path| format!("{from}/{path}")).collect();
            }
            _ => return Ok(false),
        }
        let bytes: f64 = files::stats(host, paths, Links::Keep).await.iter().flatten().map(|stat| stat.size).sum();
        let is_copied = bytes <= MOST_COPIED_BYTES && files::copy(host, &from, &to).await.is_ok();
        if !is_copied {
            files::remove(host, &to).await?;
        }
        Ok(is_copied)
    }

    /// Gives the copy folders of its own, whose files are hard links. That takes a second for 20,000 files and one file
    /// system, so it is done only for tools that need it. Says whether it was.
    async fn hard_link_if_needed(&self, modules: &[&str]) -> bool {
        let tools = modules.iter().flat_map(|name| REFUSE_LINKS.map(|tool| format!("{}/{name}/{tool}", self.top)));
        let is_needed = files::stats(self.host, tools.collect(), Links::Follow).await.iter().any(Option::is_some);
        if !is_needed || self.host.is_windows() {
            return false;
        }
        let mut made = Vec::new();
        for name in modules {
            let (from, to) = (format!("{}/{name}/.", self.top), resolve(self.copy, name));
            made.push(to.clone());
            let (arguments, env) = (vec!["-al".into(), from, to], self.host.env().clone().pairs());
            let copied = self.host.spawn(Process { program: "cp".into(), arguments, env, ..Process::default() }).await;
            if !copied.is_ok_and(|exit| exit.code == 0) {
                for folder in made {
                    _ = files::remove(self.host, &folder).await;
                }
                return false;
            }
        }
        true
    }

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
                Some((target, path)) => files::link(self.host, &target, &path).await?,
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
            [Some(_), None] => files::link(host, &target, &path).await,
            _ => Ok(()),
        }
    }
}

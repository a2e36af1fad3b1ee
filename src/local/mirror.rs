//! Brings into a copy what git does not check out. It gets its own of all that a suite may build or install into.

use super::relocation::Relocation;
use crate::base::diagnostic::Result;
use crate::base::paths::{resolve, split_path, within};
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::need::{FileKind, Process, WriteMode};

/// Marks a Python virtual environment.
pub(super) const VENV_FILE: &str = "pyvenv.cfg";
/// The folder in Cargo's `target` that copies build in. Cargo goes by files' times, so with one folder for both it would
/// take a copy's build for one of the working tree.
pub(super) const CARGO_FOLDER: &str = "ci-planner";
const NODE_MODULES: &str = "node_modules";
/// Installers replace the files in these and never write into them, so hard links to the working tree's are safe.
const PACKAGE_FOLDERS: &[&str] = &[NODE_MODULES, "site-packages"];
/// The hidden folders of `node_modules` that hold packages. The others hold state, which is written in place.
const PACKAGE_STORES: [&str; 4] = [".pnpm/", ".store/", ".bun/", ".deno/"];
/// What a submodule and a conda environment hold.
const LINKED_SIGNS: [&str; 3] = [".git", ".git/", "conda-meta/"];
const CMAKE_CACHE: &str = "CMakeCache.txt";
const MOST_COPIED_FILES: usize = 20_000;
const MOST_COPIED_BYTES: f64 = 500e6;
const MOST_NEIGHBOURS: usize = 1_000;

/// Names are paths from the top folder.
pub(super) struct Mirror<'a> {
    host: &'a Host,
    top: &'a str,
    copy: &'a str,
    /// The copy's folders that CMake is to configure, once all else is there.
    builds: Vec<String>,
    added: Added,
}

#[derive(Default)]
pub(super) struct Added {
    /// The whole paths of the copy's Python environments, be they its own or linked.
    pub environments: Vec<String>,
    /// The files in the copy that are neither packages nor behind a link.
    pub outputs: Vec<String>,
}

/// The folders of installed dependencies that hold these files, each with its closing slash.
pub(super) fn installed_among(paths: &[String]) -> Vec<String> {
    let folder_of = |path: &String| match path.split_inclusive('/').position(|name| name == "node_modules/") {
        Some(depth) => Some(path.split_inclusive('/').take(depth + 1).collect()),
        None => path.strip_suffix(VENV_FILE).filter(|folder| folder.ends_with('/')).map(str::to_owned),
    };
    let mut folders: Vec<String> = paths.iter().filter_map(folder_of).collect();
    folders.dedup();
    folders
}

/// A new folder for a copy of `top`, on its file system if that can be, since hard links need that.
pub(super) async fn place_for(host: &Host, top: &str) -> Result<String> {
    let (parent, name) = split_path(top);
    let places = [host.temp_folder(), "/var/tmp".into(), parent.into(), top.into()];
    let stats = files::stats(host, places.to_vec(), Links::Follow).await;
    let device = |place: usize| stats[place].as_ref().map(|stat| stat.device);
    let mut neighbours = files::walk(host, &format!("{parent}/"), 0, &[]).await;
    let mut folder = None;
    for place in (0..3).filter(|&place| device(place) == device(3)) {
        if folder.is_none() {
            folder = host.passing_folder(&places[place]).await.ok();
        }
    }
    let folder = match folder {
        Some(folder) => folder,
        None => host.passing_folder(&places[0]).await?,
    };
    // A project may depend on a checkout beside it, as `../library`.
    neighbours.retain(|other| other.ends_with('/') && !other.starts_with('.') && within(name, other).is_none());
    for other in neighbours.iter().take(MOST_NEIGHBOURS) {
        _ = files::link(host, &format!("{parent}/{other}"), &resolve(&folder, other)).await;
    }
    // Node also looks above the top folder, as for a worktree that lies in another.
    let above =
        parent.rmatch_indices('/').map(|(end, _)| format!("{}/{NODE_MODULES}", &parent[..end])).collect::<Vec<_>>();
    if let Some(nearest) = files::stats(host, above.clone(), Links::Follow).await.iter().position(Option::is_some) {
        _ = files::link(host, &above[nearest], &resolve(&folder, NODE_MODULES)).await;
    }
    // Some tools, such as Docker Compose, name things after the folder.
    Ok(resolve(&folder, name))
}

impl<'a> Mirror<'a> {
    /// A folder's name may end in a slash.
    pub async fn add_all(host: &'a Host, [top, copy]: [&'a str; 2], names: &[String]) -> Result<Added> {
        let mut mirror = Self { host, top, copy, builds: Vec::new(), added: Added::default() };
        let mut names: Vec<&str> = names.iter().map(|name| name.trim_end_matches('/')).collect();
        // Git may name a folder and also what is in it.
        names.sort_unstable();
        for name in names {
            mirror.add(name).await?;
        }
        for folder in mirror.builds {
            // If this fails, so does the suite's own command, which says why.
            let (arguments, env) = (vec![folder], host.env().clone().pairs());
            _ = host.spawn(Process { program: "cmake".into(), arguments, env, ..Process::default() }).await;
        }
        Ok(mirror.added)
    }

    fn relocation(&self) -> Relocation<'_> {
        Relocation { host: self.host, from: self.top, to: self.copy }
    }

    async fn add(&mut self, name: &str) -> Result<()> {
        let (host, from, to) = (self.host, resolve(self.top, name), resolve(self.copy, name));
        let stats = files::stats(host, vec![from.clone(), to.clone()], Links::Keep).await;
        let [Some(stat), None] = &stats[..] else { return Ok(()) };
        match (stat.kind, split_path(name).1) {
            // Python's caches name the files that they were made from.
            (_, "__pycache__") => Ok(()),
            (FileKind::Folder, NODE_MODULES) => self.add_modules(name).await,
            (FileKind::Folder, _) => self.add_folder(name).await,
            (FileKind::File, _) => self.add_output(name, &[String::new()], stat.size <= MOST_COPIED_BYTES).await,
            (FileKind::Other, _) => {
                // It may lead to an environment that lies elsewhere.
                self.added.environments.push(to.clone());
                let target =
                    stat.link.as_ref().map_or(from.clone(), |target| self.relocation().target_of(&from, target));
                files::link(host, &target, &to).await
            }
        }
    }

    async fn add_folder(&mut self, name: &str) -> Result<()> {
        let (host, from, to) = (self.host, resolve(self.top, name), resolve(self.copy, name));
        let near = files::walk(host, &from, 1, PACKAGE_FOLDERS).await;
        let holds = |sign: &str| near.iter().any(|path| path == sign);
        if holds(".rustc_info.json") {
            let target = format!("{from}/{CARGO_FOLDER}");
            files::write(host, &format!("{target}/.gitignore"), "*\n", WriteMode::Replace).await?;
            return files::link(host, &target, &to).await;
        }
        if self.add_settings(&from, &to, &near).await? {
            return Ok(());
        }
        let is_cache = holds("CACHEDIR.TAG") && !near.iter().any(|path| path.ends_with(VENV_FILE));
        if is_cache || LINKED_SIGNS.into_iter().any(holds) {
            self.added.environments.extend(holds("conda-meta/").then(|| to.clone()));
            return files::link(host, &from, &to).await;
        }

        let below = files::walk(host, &from, files::ANY_DEPTH, PACKAGE_FOLDERS).await;
        let named = |names: &[&str]| -> Vec<&str> {
            let paths = below.iter().map(|path| path.trim_end_matches('/'));
            paths.filter(|path| names.contains(&split_path(path).1)).collect()
        };
        let (packages, venvs) = (named(PACKAGE_FOLDERS), named(&[VENV_FILE]));
        self.added.environments.extend(venvs.iter().map(|file| resolve(&to, split_path(file).0)));
        match self.is_small(&from, &below).await {
            true if !packages.is_empty() => {
                self.add_packages(name, packages.into_iter().map(str::to_owned).collect()).await
            }
            is_small => self.add_output(name, &below, is_small).await,
        }
    }

    /// A build folder of CMake or Meson leads to the working tree's sources. The copy gets one of its own, with CMake's
    /// settings. Says whether the folder is such or holds one.
    async fn add_settings(&mut self, from: &str, to: &str, near: &[String]) -> Result<bool> {
        let caches: Vec<&String> = near.iter().filter(|path| split_path(path).1 == CMAKE_CACHE).collect();
        for cache in &caches {
            let settings = self.relocation().text(&files::read(self.host, &resolve(from, cache)).await?.text);
            files::write(self.host, &resolve(to, cache), settings, WriteMode::Replace).await?;
            self.builds.push(resolve(to, split_path(cache).0));
        }
        Ok(!caches.is_empty() || near.iter().any(|path| path.ends_with("meson-private/")))
    }

    async fn is_small(&self, folder: &str, below: &[String]) -> bool {
        if below.len() > MOST_COPIED_FILES {
            return false;
        }
        let stats =
            files::stats(self.host, below.iter().map(|path| resolve(folder, path)).collect(), Links::Keep).await;
        stats.iter().flatten().map(|stat| stat.size).sum::<f64>() <= MOST_COPIED_BYTES
    }

    async fn add_modules(&self, name: &str) -> Result<()> {
        let (host, from, mut shared) = (self.host, resolve(self.top, name), Vec::new());
        for entry in files::walk(host, &from, 0, &[]).await {
            let (path, is_state) =
                (resolve(&from, &entry), entry.starts_with('.') && !PACKAGE_STORES.contains(&&*entry));
            if !is_state || !self.is_small(&path, &files::walk(host, &path, files::ANY_DEPTH, &[]).await).await {
                shared.push(entry.trim_end_matches('/').to_owned());
            }
        }
        self.add_packages(name, shared).await?;
        // pnpm's scripts name the folder that they lie in.
        self.relocation().files_in(&resolve(self.copy, &format!("{name}/.bin"))).await
    }

    /// Without hard links they are copied, however long that takes: through a link, tools find the working tree.
    async fn add_packages(&self, name: &str, shared: Vec<String>) -> Result<()> {
        if self.relocation().duplicate(name, shared).await.is_ok() {
            return Ok(());
        }
        files::remove(self.host, &resolve(self.copy, name)).await?;
        self.relocation().duplicate(name, Vec::new()).await
    }

    /// Generated code must really lie in the copy: Node follows a link back into the working tree and imports from there,
    /// and Go passes over links. What is large, and cannot be given hard links either, is most likely data.
    async fn add_output(&mut self, name: &str, below: &[String], is_small: bool) -> Result<()> {
        if self.relocation().duplicate(name, if is_small { Vec::new() } else { vec![String::new()] }).await.is_ok() {
            self.added.outputs.extend(below.iter().filter(|path| !path.ends_with('/')).map(|path| resolve(name, path)));
            return Ok(());
        }
        let to = resolve(self.copy, name);
        files::remove(self.host, &to).await?;
        files::link(self.host, &resolve(self.top, name), &to).await
    }
}

//! A copy of what is committed or pushed, for when the working tree is something else.

use super::differences::{Differences, Submodules};
use super::installed::{self, CARGO_FOLDER, Linked, VENV_FILE};
use super::planner::LocalPlanner;
use super::staged::{self, HOOK_VARIABLES};
use super::subject::Subject;
use crate::base::diagnostic::{Error, Result};
use crate::base::paths::{join, resolve, split_path};
use crate::base::text::listed;
use crate::github::short;
use crate::host::files::{self, Links};
use crate::host::git::{Git, GitOptions, WorkTree, entries};
use crate::host::need::{FileKind, Need, Process, WriteMode};
use crate::host::{Host, Ui};
use crate::plan::Situation;

const MAX_NAMED: usize = 3;
/// These follow a link to its real path, and then refuse a file outside the project.
const REFUSE_LINKS: [&str; 3] = ["vite", "vitest", "next"];

/// It has an index of its own. What git ignores, such as installed dependencies, is linked in, and so are submodules.
pub struct SubjectCopy {
    pub git: Git,
    /// The project's folder in the working tree.
    original: String,
    /// Untracked files that it lacks.
    forgotten: Vec<String>,
    /// The whole paths of the working tree's files that it has otherwise, or not at all.
    outdated: Vec<String>,
}

impl SubjectCopy {
    /// Moves to a copy, unless the suites of `local` would see the subject in the working tree.
    pub async fn enter_if_needed(
        git: &Git,
        subject: &Subject,
        local: &LocalPlanner,
        situation: &mut Situation,
    ) -> Result<Option<Self>> {
        let Some(tree) = &git.work_tree else { return Ok(None) };
        let found = Differences::find(git, &situation.config, Submodules::Overlooked).await?;
        let forgotten = found.forgotten(git, &situation.config).await;
        let differing = [&found.edits_beside(subject)[..], &forgotten].concat();
        let why = match subject.other_commit() {
            Some(commit) => format!("{} is not checked out", short(commit)),
            None if local.is_reached_by(&differing) => {
                format!("The working tree differs in {}", listed(&differing, MAX_NAMED))
            }
            None if staged::index_is_exposed(&git.host) => "This commit's index must be kept safe".to_owned(),
            None => return Ok(None),
        };
        Ui(&git.host).log(&format!("{why}, so the suites run in a copy of {}.", subject.title()));

        let unlike =
            ["diff", "--name-only", "-z", "--no-renames", "--no-relative", "--ignore-submodules", subject.tree(), "--"];
        let unlike = git.run(&unlike).await?;
        let overlooked = found.hidden.iter().chain(&forgotten).map(|path| join(&tree.prefix, path));
        let outdated =
            entries(&unlike).map(str::to_owned).chain(overlooked).map(|path| resolve(&tree.top, &path)).collect();

        // Some tools, such as Docker Compose, name things after the folder.
        let copy = resolve(&git.host.scratch_path("copy").await?, split_path(&tree.top).1);
        let mut shared = check_out(git, tree, subject, &copy).await?;
        shared.extend(installed::folders_among(&found.untracked).iter().map(|folder| join(&tree.prefix, folder) + "/"));
        let linked = Mirror { host: &git.host, top: &tree.top, copy: &copy }.add_all(&shared).await?;
        let original = resolve(&tree.top, &tree.prefix);
        linked.serve(&git.host, situation, [&tree.top, &original, &copy]).await?;
        let lacks_project = |_| Error::input("nothing in this folder is staged or committed", "Add it to git first.");
        git.host.enter(&resolve(&copy, &tree.prefix)).await.map_err(lacks_project)?;
        let git = Git::open(&git.host).await?;
        ignore(&git, &shared).await?;
        Ok(Some(Self { git, original, forgotten, outdated }))
    }

    /// What the suites built from the copy lies in the working tree's ignored folders, and is newer than the files
    /// there that differ. Make and `tsc -b` would never build those again.
    pub async fn leave(&self) -> Result<()> {
        Ok(self.git.host.have_done(Need::Touch { paths: self.outdated.clone() }).await?)
    }

    /// What to add when a suite has failed.
    pub fn hint(&self) -> Option<String> {
        let names = listed(&self.forgotten, MAX_NAMED);
        let remedy = "Add what the suites need, or have git ignore it if it belongs to this machine.";
        (!names.is_empty()).then(|| format!("The copy lacks what git does not track: {names}. {remedy}"))
    }

    /// Gives the user a file that a suite changed, if their own is still what the suite found. Says whether it did.
    pub async fn hand_back(&self, path: &str, found: &Option<String>) -> bool {
        let (host, own) = (&self.git.host, [resolve(&self.original, path)]);
        found.is_some()
            && staged::contents(host, &own).await.first() == Some(found)
            && files::copy(host, path, &own[0]).await.is_ok()
    }
}

/// Gives what is still to be linked in: the submodules, and what git ignores.
async fn check_out(git: &Git, tree: &WorkTree, subject: &Subject, copy: &str) -> Result<Vec<String>> {
    let (host, at_top) = (&git.host, GitOptions::within(&tree.top));
    let index = git.run_with(&["ls-tree", "-z", "-r", subject.tree()], at_top).await?;
    let ignored =
        git.run_with(&["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"], at_top).await?;
    let (submodules, plain): (Vec<_>, Vec<_>) = entries(&index)
        .filter_map(|entry| entry.split_once('\t'))
        .partition(|(header, _)| header.starts_with("160000"));

    host.env_mut().retain(|name| !HOOK_VARIABLES.contains(&name));
    let write = async |name: &str, line: &str| {
        files::write(host, &format!("{copy}/.git/{name}"), format!("{line}\n"), WriteMode::Create).await
    };
    write("commondir", &tree.common_folder).await?;
    match subject.other_commit() {
        Some(commit) => write("HEAD", commit).await?,
        None => files::copy(host, &resolve(&tree.git_folder, "HEAD"), &format!("{copy}/.git/HEAD")).await?,
    }
    let in_copy = |input| GitOptions { input: Some(input), ..GitOptions::within(copy) };
    git.run_with(&["update-index", "-z", "--index-info"], in_copy(&index)).await?;
    let paths: String = plain.iter().flat_map(|&(_, path)| [path, "\0"]).collect();
    git.run_with(&["checkout-index", "--index", "-z", "--stdin"], in_copy(&paths)).await?;
    Ok(submodules.iter().map(|&(_, path)| path).chain(entries(&ignored)).map(str::to_owned).collect())
}

/// A rule such as `dist/` does not match a link, so git in the copy, and only there, is told to ignore these folders.
async fn ignore(git: &Git, names: &[String]) -> Result<()> {
    let host = &git.host;
    let usual = host.var("XDG_CONFIG_HOME").unwrap_or(format!("{}/.config", host.machine().home)) + "/git/ignore";
    let own = git.line(&["config", "--path", "core.excludesFile"]).await.unwrap_or(usual);
    let mut rules = files::read(host, &own).await.map(|file| file.text).unwrap_or_default();
    for folder in names.iter().filter_map(|name| name.strip_suffix('/')) {
        rules.push_str("\n/");
        rules.extend(folder.chars().flat_map(|c| "\\*?[ ".contains(c).then_some('\\').into_iter().chain([c])));
    }
    let rules = files::write_scratch(host, "ignore", rules).await?;
    let settings = host.scratch_path("gitconfig").await?;
    git.run(&["config", "--file", &settings, "core.excludesFile", &rules]).await?;
    let count: u32 = host.var("GIT_CONFIG_COUNT").and_then(|count| count.parse().ok()).unwrap_or(0);
    let (key, mut env) = (format!("includeIf.gitdir:{}/.path", split_path(&git.top()).0), host.env_mut());
    env.set(&format!("GIT_CONFIG_KEY_{count}"), &key);
    env.set(&format!("GIT_CONFIG_VALUE_{count}"), &settings);
    env.set("GIT_CONFIG_COUNT", &count.saturating_add(1).to_string());
    Ok(())
}

/// Links what is in the working tree into the copy. Names are paths from the top folder.
struct Mirror<'a> {
    host: &'a Host,
    top: &'a str,
    copy: &'a str,
}

impl Mirror<'_> {
    /// A folder's name may end in a slash. Python's caches stay out, since they name the files that they were made from.
    async fn add_all(&self, names: &[String]) -> Result<Linked> {
        let (names, mut builds): (Vec<&str>, _) =
            (names.iter().map(|name| name.trim_end_matches('/')).collect(), Vec::new());
        let modules: Vec<&str> = names.iter().copied().filter(|name| split_path(name).1 == "node_modules").collect();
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
            } else if split_path(name).1 != "__pycache__" && !self.copy_settings(name, &mut builds).await? {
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
        })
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
            let (parent, own) = (split_path(&to).0.to_owned(), to.clone());
            // The subject may lack the package, or track files in its `node_modules`.
            if !matches!(files::stats(self.host, vec![parent, own], Links::Keep).await[..], [Some(_), None]) {
                continue;
            }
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

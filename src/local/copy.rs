//! A copy of what is committed or pushed, for when the working tree is something else.

use super::differences::{Differences, Submodules};
use super::installed;
use super::mirror::Mirror;
use super::planner::LocalPlanner;
use super::staged::{self, HOOK_VARIABLES};
use super::subject::Subject;
use crate::base::diagnostic::{Error, Result};
use crate::base::paths::{join, resolve, split_path};
use crate::base::text::listed;
use crate::github::short;
use crate::host::Ui;
use crate::host::files;
use crate::host::git::{Git, GitOptions, WorkTree, entries};
use crate::host::need::{Need, WriteMode};
use crate::plan::Situation;

const MAX_NAMED: usize = 3;

/// It has an index of its own. It also gets the submodules, and what git ignores.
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
        let outdated: Vec<String> =
            entries(&unlike).map(str::to_owned).chain(overlooked).map(|path| resolve(&tree.top, &path)).collect();

        // Some tools, such as Docker Compose, name things after the folder.
        let copy = resolve(&git.host.scratch_path("copy").await?, split_path(&tree.top).1);
        let mut shared = check_out(git, tree, subject, &copy).await?;
        shared.extend(installed::folders_among(&found.untracked).iter().map(|folder| join(&tree.prefix, folder) + "/"));
        let mut linked = Mirror { host: &git.host, top: &tree.top, copy: &copy }.add_all(&shared).await?;
        linked.needs_own_modules = installed::needs_own_modules(git, subject.tree(), &outdated).await;
        let original = resolve(&tree.top, &tree.prefix);
        linked.serve(&git.host, situation, [&tree.top, &original, &copy]).await?;
        let lacks_project = |_| Error::input("nothing in this folder is staged or committed", "Add it to git first.");
        git.host.enter(&resolve(&copy, &tree.prefix)).await.map_err(lacks_project)?;
        let git = Git::open(&git.host).await?;
        ignore(&git, &shared).await?;
        Ok(Some(Self { git, original, forgotten, outdated }))
    }

    /// What the suites built from the copy may lie in a linked folder of the working tree, and is newer than the files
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

/// Gives what is still to be brought in: the submodules, and what git ignores.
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

//! A copy of what is committed or pushed, for when the working tree is something else.

use super::differences::{Differences, Submodules};
use super::mirror::{self, Added, CARGO_FOLDER, Mirror};
use super::orphans;
use super::planner::LocalPlanner;
use super::python::Python;
use super::relocation::Relocation;
use super::staged::{self, HOOK_VARIABLES};
use super::subject::Subject;
use crate::base::diagnostic::{Error, Result};
use crate::base::paths::{join, resolve, split_path, within};
use crate::base::text::{listed, quoted};
use crate::github::short;
use crate::host::Ui;
use crate::host::files::{self, Links};
use crate::host::git::{Git, GitOptions, WorkTree, entries};
use crate::host::need::{Need, WriteMode};
use crate::plan::Situation;

const MAX_NAMED: usize = 3;
/// Holds the top folder of the copy that a command runs in.
pub const COPY_VARIABLE: &str = "CI_PLANNER_COPY";

/// It has an index of its own. It also gets the submodules, and what git ignores.
pub struct SubjectCopy {
    pub git: Git,
    tree: WorkTree,
    python: Option<Python>,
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
        let found = Differences::find(git, &situation.config, Submodules::Tracked).await?;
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

        let unlike = [
            "diff",
            "--name-only",
            "-z",
            "--no-renames",
            "--no-relative",
            "--ignore-submodules=untracked",
            subject.tree(),
            "--",
        ];
        let unlike = git.run(&unlike).await?;
        let overlooked = found.hidden.iter().chain(&forgotten).map(|path| join(&tree.prefix, path));
        let outdated: Vec<String> =
            entries(&unlike).map(str::to_owned).chain(overlooked).map(|path| resolve(&tree.top, &path)).collect();

        let (host, original) = (&git.host, resolve(&tree.top, &tree.prefix));
        let copy = mirror::place_for(host, &tree.top).await?;
        let mut shared = check_out(git, tree, subject, &copy, &outdated).await?;
        shared.extend(mirror::installed_among(&found.untracked).iter().map(|folder| join(&tree.prefix, folder) + "/"));
        let Added { environments, outputs } = Mirror::add_all(host, [&tree.top, &copy], &shared).await?;
        let lacks_project = |_| Error::input("nothing in this folder is staged or committed", "Add it to git first.");
        host.enter(&resolve(&copy, &tree.prefix)).await.map_err(lacks_project)?;
        let git = Git::open(host).await?;
        ignore(&git, &shared).await?;

        let copy = git.top();
        let present = git.run_with(&["ls-files", "-z"], GitOptions::within(&copy)).await?;
        let present: Vec<&str> = entries(&present).collect();
        let mut lacking: Vec<String> =
            outdated.iter().filter_map(|path| within(&tree.top, path)).map(str::to_owned).collect();
        lacking.retain(|path| present.binary_search(&path.as_str()).is_err());
        for orphan in orphans::among(&outputs, &lacking, &present) {
            files::remove(host, &resolve(&copy, orphan)).await?;
        }
        let to_copy = Relocation { host, from: &tree.top, to: &copy };
        set_variables(to_copy);
        let has_python = !environments.is_empty() || present.iter().any(|path| path.ends_with(".py"));
        let python =
            if has_python { Some(Python::serve(to_copy, situation, &original, environments).await?) } else { None };
        Ok(Some(Self { git, tree: tree.clone(), python, original, forgotten, outdated }))
    }

    /// Leaves nothing that leads to the copy, which is about to go.
    pub async fn leave(&self) -> Result<()> {
        let (host, copy) = (&self.git.host, self.git.top());
        let back = Relocation { host, from: &copy, to: &self.tree.top };
        if let Some(python) = &self.python {
            python.leave(back).await?;
        }
        // An install may have set up git's hooks, which the copy shares.
        back.files_in(&resolve(&self.tree.common_folder, "hooks")).await?;
        back.files(vec![resolve(&self.tree.common_folder, "config")]).await?;
        // What the suites built may lie in a shared file, which is then newer than the user's files that differ. Make and
        // `tsc -b` would never build those again.
        Ok(host.have_done(Need::Touch { paths: self.outdated.clone() }).await?)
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

fn set_variables(to_copy: Relocation) {
    let Relocation { host, from: top, to: copy } = to_copy;
    let target = host.var("CARGO_TARGET_DIR");
    // In a repository of dotfiles, every tool of the user's would be moved.
    if within(top, &host.with_slashes(&host.machine().home)).is_none() {
        to_copy.variables();
    }
    let mut env = host.env_mut();
    target.iter().for_each(|target| env.set("CARGO_TARGET_DIR", &format!("{target}/{CARGO_FOLDER}")));
    env.set("CI_PLANNER_WORKING_TREE", top);
    env.set(COPY_VARIABLE, copy);
    // pnpm would take the copy for a project that is not installed, and install before each script.
    env.set("pnpm_config_verify_deps_before_run", "false");
}

/// A submodule that is `outdated` gets the subject's commit. Gives what is still to be brought in: the others, and what git ignores.
async fn check_out(
    git: &Git,
    tree: &WorkTree,
    subject: &Subject,
    copy: &str,
    outdated: &[String],
) -> Result<Vec<String>> {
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
    for (header, path) in &submodules {
        let (own, twin) = (resolve(&tree.top, path), resolve(copy, path));
        if outdated.contains(&own) && files::kind_of(host, &resolve(&own, ".git"), Links::Keep).await.is_some() {
            let commit = header.rsplit(' ').next().unwrap_or_default();
            git.run_with(&["clone", "--quiet", "--shared", "--no-checkout", "--", &own, &twin], at_top).await?;
            git.run_with(&["checkout", "--quiet", "--detach", commit], GitOptions::within(&twin)).await.map_err(
                |_| {
                    let message = format!(
                        "the submodule {} lacks commit {}, which is to be checked",
                        quoted(path),
                        short(commit)
                    );
                    Error::input(message, "Run `git submodule update`, or fetch that commit in it.")
                },
            )?;
        }
    }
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

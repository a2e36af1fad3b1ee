//! Watches a checkout's tracked files through an index of its own, and so leaves the user's index alone.

use crate::base::diagnostic::Result;
use crate::host::files;
use crate::host::git::{Git, GitOptions, entries};
use rustc_hash::FxHashSet;

#[derive(Clone)]
pub(super) struct TrackedFiles<'a> {
    git: &'a Git,
    top: &'a str,
    index: String,
    baseline: String,
    /// Trees, each with the paths that were undone in it.
    set_aside: Vec<(String, Vec<String>)>,
    by_setups: Vec<SetupChange>,
    /// The tree that has the set-ups' changes, and the paths in which the group under way must not see them.
    hidden: Option<(String, Vec<String>)>,
}

#[derive(Clone)]
struct SetupChange {
    setup: String,
    tree_before: String,
    paths: Vec<String>,
}

impl<'a> TrackedFiles<'a> {
    /// There is nothing to watch outside a repository.
    pub async fn watch(git: &'a Git) -> Option<Self> {
        let (top, index) = (&git.work_tree.as_ref()?.top, git.host.scratch_path("index").await.ok()?);
        // Git looks into files that are as new as the index, so it matters that the copy keeps its times.
        files::copy(&git.host, &git.line(&["rev-parse", "--git-path", "index"]).await?, &index).await.ok()?;
        let files = Self {
            git,
            top,
            index,
            baseline: String::new(),
            set_aside: Vec::new(),
            by_setups: Vec::new(),
            hidden: None,
        };
        Some(Self { baseline: files.snapshot().await?, ..files })
    }

    async fn git(&self, arguments: &[&str], input: Option<&str>) -> Result<String> {
        let options =
            GitOptions { folder: Some(self.top), env: &[("GIT_INDEX_FILE", &self.index)], input, timeout: None };
        self.git.run_with(arguments, options).await
    }

    async fn snapshot(&self) -> Option<String> {
        self.git(&["add", "--update"], None).await.ok()?;
        Some(self.git(&["write-tree"], None).await.ok()?.trim().to_owned())
    }

    async fn restore(&self, tree: &str, paths: &[String]) -> Result<()> {
        if paths.is_empty() {
            return Ok(());
        }
        let (source, input) = (format!("--source={tree}"), paths.join("\0") + "\0");
        let arguments = ["restore", &source, "--staged", "--worktree", "--pathspec-from-file=-", "--pathspec-file-nul"];
        self.git(&arguments, Some(&input)).await.map(drop)
    }

    /// The files that changed since the last look. With `undo`, the change is undone until `put_back`.
    pub async fn changes(&mut self, undo: bool) -> Result<Vec<String>> {
        let Some(tree) = self.snapshot().await.filter(|tree| *tree != self.baseline) else { return Ok(Vec::new()) };
        let compare = ["diff-tree", "-r", "-z", "--name-only", "--ignore-submodules", &self.baseline, &tree];
        let paths: Vec<String> = entries(&self.git(&compare, None).await?).map(str::to_owned).collect();
        if undo && !paths.is_empty() {
            self.restore(&self.baseline, &paths).await?;
            self.set_aside.push((tree, paths.clone()));
        } else {
            self.baseline = tree;
        }
        Ok(paths)
    }

    /// What a set-up changes stays, for the groups that need it.
    pub async fn after_setup(&mut self, setup: &str) -> Result<()> {
        let tree_before = self.baseline.clone();
        let paths = self.changes(false).await?;
        self.by_setups.push(SetupChange { setup: setup.to_owned(), tree_before, paths });
        Ok(())
    }

    /// Undoes, until `show_again`, what only other set-ups than these have changed.
    pub async fn hide_all_but(&mut self, setups: &[String]) -> Result<()> {
        if self.hidden.is_some() {
            return Ok(());
        }
        let (own, others): (Vec<_>, Vec<_>) = self.by_setups.iter().partition(|change| setups.contains(&change.setup));
        let (mut seen, mut hidden): (FxHashSet<&String>, _) =
            (own.iter().flat_map(|change| &change.paths).collect(), Vec::new());
        for change in others {
            let paths: Vec<String> = change.paths.iter().filter(|&path| seen.insert(path)).cloned().collect();
            self.restore(&change.tree_before, &paths).await?;
            hidden.extend(paths);
        }
        if !hidden.is_empty() {
            self.hidden = Some((self.baseline.clone(), hidden));
            self.changes(false).await?;
        }
        Ok(())
    }

    pub async fn show_again(&mut self) -> Result<()> {
        let Some((tree, paths)) = self.hidden.take() else { return Ok(()) };
        self.restore(&tree, &paths).await?;
        self.changes(false).await.map(drop)
    }

    /// The workflow's later steps see what the commands changed. Of two changes to a file, the later stays.
    pub async fn put_back(self) -> Result<()> {
        let mut later = FxHashSet::default();
        for (tree, paths) in self.set_aside.iter().rev() {
            let own: Vec<String> = paths.iter().filter(|&path| later.insert(path)).cloned().collect();
            self.restore(tree, &own).await?;
        }
        Ok(())
    }
}

//! Starting git, and what it says of the repository.

use super::exchange::Host;
use super::files;
use super::need::{Exit, Process, WriteMode};
use super::ui::Ui;
use crate::base::diagnostic::{Error, Result};
use crate::base::measure::Time;
use crate::base::paths::resolve;

/// Where the current folder lies in its repository. The paths are whole.
#[derive(Clone, Debug)]
pub struct WorkTree {
    pub top: String,
    /// The current folder from the top one: empty, or ending in a slash.
    pub prefix: String,
    pub git_folder: String,
    /// What all worktrees share.
    pub common_folder: String,
}

#[derive(Clone)]
pub struct Git {
    pub host: Host,
    /// There is none outside a repository, or without git.
    pub work_tree: Option<WorkTree>,
    /// A folder for `XDG_CONFIG_HOME` whose config trusts the checkout, where git would refuse it.
    trusting: Option<String>,
}

#[derive(Clone, Copy, Default)]
pub struct GitOptions<'a> {
    pub folder: Option<&'a str>,
    pub env: &'a [(&'a str, &'a str)],
    pub input: Option<&'a str>,
    pub timeout: Option<Time>,
}

impl<'a> GitOptions<'a> {
    pub fn within(folder: &'a str) -> Self {
        Self { folder: Some(folder), ..Self::default() }
    }
}

/// For a pathspec such as `:/`.
pub const MAGIC_PATHS: GitOptions =
    GitOptions { folder: None, env: &[("GIT_LITERAL_PATHSPECS", "0")], input: None, timeout: None };

/// The entries of output made with `-z`.
pub fn entries(output: &str) -> impl Iterator<Item = &str> {
    output.split_terminator('\0')
}

impl Git {
    /// In a container job the checkout belongs to another user. Its commands are about to run, so it is trusted there.
    pub async fn open(host: &Host) -> Result<Self> {
        const WHERE: &[&str] =
            &["rev-parse", "--show-toplevel", "--show-prefix", "--absolute-git-dir", "--git-common-dir"];
        let mut git = Self { host: host.clone(), work_tree: None, trusting: None };
        let in_english = GitOptions { env: &[("LC_ALL", "C")], ..GitOptions::default() };
        let mut found = git.spawn(WHERE, in_english).await.ok();
        let is_refused = |found: &Option<Exit>| {
            found.as_ref().is_some_and(|exit| exit.code != 0 && exit.stderr.contains("safe.directory"))
        };
        if is_refused(&found) && host.is_in_workflow() {
            let folder = host.scratch_path("config").await?;
            files::write(host, &format!("{folder}/git/config"), "[safe]\n\tdirectory = *\n", WriteMode::Create).await?;
            git.trusting = Some(folder);
            found = git.spawn(WHERE, in_english).await.ok();
        }
        if is_refused(&found) {
            let remedy = "If you trust it, run `git config --global --add safe.directory` with its path.";
            return Err(Error::environment("git refuses this repository, which belongs to another user", remedy));
        }
        if let Some(exit) =
            found.as_ref().filter(|exit| exit.code != 0 && !exit.stderr.contains("not a git repository"))
        {
            let said = exit.stderr.lines().next().unwrap_or_default();
            Ui(host).warn(&format!("Git cannot be used here, so files that it ignores count too: {said}"));
        }
        let printed = found.filter(|exit| exit.code == 0).map(|exit| exit.stdout).unwrap_or_default();
        if let [top, prefix, git_folder, common] = printed.lines().collect::<Vec<_>>()[..] {
            let common_folder = resolve(&host.folder(), common);
            git.work_tree =
                Some(WorkTree { top: top.into(), prefix: prefix.into(), git_folder: git_folder.into(), common_folder });
        }
        Ok(git)
    }

    async fn spawn(&self, arguments: &[&str], options: GitOptions<'_>) -> Result<Exit> {
        let mut env = self.host.env().clone();
        let usual = [("GIT_TERMINAL_PROMPT", "0"), ("GIT_LITERAL_PATHSPECS", "1")];
        usual.iter().chain(options.env).for_each(|(name, value)| env.set(name, value));
        // Git before 2.38 takes this setting only from a file, and `GIT_CONFIG_GLOBAL` hides that file.
        let trust = self.trusting.iter().flat_map(|folder| {
            env.set("XDG_CONFIG_HOME", folder);
            ["-c", "safe.directory=*"]
        });
        let arguments = trust.chain(arguments.iter().copied()).map(str::to_owned).collect();
        let (folder, input) = (options.folder.map(str::to_owned), options.input.map(str::to_owned));
        let process =
            Process { program: "git".into(), arguments, folder, input, timeout: options.timeout, ..Process::default() };
        Ok(self.host.spawn(Process { env: env.pairs(), ..process }).await?)
    }

    pub async fn run_with(&self, arguments: &[&str], options: GitOptions<'_>) -> Result<String> {
        let why = match self.spawn(arguments, options).await {
            Ok(exit) if exit.timed_out => format!("it did not end within {}", options.timeout.unwrap_or_default()),
            Ok(exit) if exit.code == 0 => return Ok(exit.stdout),
            Ok(exit) => exit.stderr.split_whitespace().collect::<Vec<_>>().join(" "),
            Err(error) => error.headline().to_owned(),
        };
        let name = arguments.iter().find(|argument| !argument.starts_with('-')).unwrap_or(&"");
        Err(Error::environment(format!("git {name} failed: {why}"), ""))
    }

    pub async fn run(&self, arguments: &[&str]) -> Result<String> {
        self.run_with(arguments, GitOptions::default()).await
    }

    /// For a command that answers by its exit code.
    pub async fn exit_code(&self, arguments: &[&str], options: GitOptions<'_>) -> Option<u32> {
        Some(self.spawn(arguments, options).await.ok()?.code)
    }

    /// The one line that git printed, if it succeeded and printed any.
    pub async fn line(&self, arguments: &[&str]) -> Option<String> {
        let printed = self.run(arguments).await.ok()?;
        Some(printed.trim_end_matches('\n').to_owned()).filter(|line| !line.is_empty())
    }

    /// The current folder from the repository's top one: empty, or ending in a slash.
    pub fn prefix(&self) -> &str {
        self.work_tree.as_ref().map_or("", |tree| &tree.prefix)
    }

    /// The repository's top folder, or outside one the current folder.
    pub fn top(&self) -> String {
        self.work_tree.as_ref().map_or_else(|| self.host.folder(), |tree| tree.top.clone())
    }

    /// Moves to a folder that is named from the top one. If the working tree lacks it, only git's paths start there.
    pub async fn enter(&self, folder: &str) -> Self {
        let (mut git, folder) = (self.clone(), resolve("", folder));
        _ = self.host.enter(&resolve(&self.top(), &folder)).await;
        if let Some(tree) = &mut git.work_tree {
            tree.prefix = if folder.is_empty() { folder } else { folder + "/" };
        }
        git
    }

    pub async fn commit_named(&self, revision: &str) -> Option<String> {
        self.work_tree.as_ref()?;
        self.line(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")]).await
    }

    pub async fn head(&self) -> Option<String> {
        self.commit_named("HEAD").await
    }

    /// Without git, `actions/checkout` unpacks an archive of the run's commit.
    pub async fn checked_out_commit(&self) -> Option<String> {
        self.head().await.or_else(|| self.host.var("GITHUB_SHA"))
    }

    /// The commit at which HEAD left this one.
    pub async fn merge_base(&self, revision: &str) -> Option<String> {
        self.line(&["merge-base", "--end-of-options", revision, "HEAD"]).await
    }

    /// The default branch of `origin`, if this clone knows it.
    pub async fn default_branch(&self) -> Option<String> {
        let target = self.line(&["symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"]).await?;
        Some(target.trim_start_matches("refs/remotes/origin/").to_owned())
    }

    /// A file of the current folder as it is in a commit.
    pub async fn text_at(&self, commit: &str, path: &str) -> Option<String> {
        self.run(&["show", &format!("{commit}:./{path}")]).await.ok()
    }

    /// Fetches a commit or a ref into `FETCH_HEAD`. A shallow clone gets `depth` commits, and a full one stays full.
    pub async fn fetch(&self, name: &str, depth: u32) -> Result<()> {
        const TIMEOUT: Time = Time::seconds(60);
        let is_shallow = self.line(&["rev-parse", "--is-shallow-repository"]).await.as_deref() == Some("true");
        let depth = format!("--depth={depth}");
        let mut arguments = vec!["fetch", "--quiet", "--no-tags", "--no-recurse-submodules"];
        arguments.extend(is_shallow.then_some(depth.as_str()).into_iter().chain(["--end-of-options", "origin", name]));
        self.run_with(&arguments, GitOptions { timeout: Some(TIMEOUT), ..GitOptions::default() }).await.map(drop)
    }
}

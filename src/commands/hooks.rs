//! `hooks`: installing and removing the git hooks.

use super::call::{CONFIG, Call};
use super::declare::CommandSpec;
use crate::base::diagnostic::{Diagnostic, Error, ErrorKind, Result};
use crate::base::paths::resolve;
use crate::base::text::{choose_from, quoted};
use crate::config::Config;
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::git::Git;
use crate::host::need::{FileKind, WriteMode};
use crate::local::copy::COPY_VARIABLE;
use crate::local::hooks::{Hook, HookSetting, is_ours, parts_of};
use crate::local::subject::{Subject, moved_to};

pub(super) fn hooks() -> CommandSpec {
    let about = "Install or remove the git hooks that run `check commit` and `check push`";
    CommandSpec {
        flags: vec![CONFIG],
        operands: Some(("<action>", "`install`, `remove`, or `print` for the lines that husky or lefthook need")),
        examples: &[
            ("install", "For this repository and all its worktrees"),
            ("print", "Show the lines for a tool that manages hooks"),
        ],
        ..CommandSpec::new("hooks", about, |call| Box::pin(run(call))).cli_only()
    }
}

async fn run(call: Call) -> Result<()> {
    let (host, git, action) = (&call.host, call.git().await?, call.operand().unwrap_or_default());
    let setting = HookSetting {
        folder: git.prefix().to_owned(),
        config: files::from_here(host, call.text(CONFIG)),
        is_default_config: call.get(CONFIG) == CONFIG.default,
        script: host.with_slashes(&host.machine().script),
        node: host.with_slashes(&host.machine().node),
    };
    match action.to_lowercase().as_str() {
        "install" => install(&call, &git, &setting).await,
        "remove" => remove(&call, &git, &setting).await,
        "print" => {
            call.ui().show(&setting.page());
            Ok(())
        }
        _ => Err(Error::input(
            format!("there is no action {}", quoted(action)),
            choose_from(action, &["install", "remove", "print"]),
        )),
    }
}

/// Where git looks for hooks, and whether that is this repository's own place for them.
async fn hooks_folder(git: &Git) -> Result<(String, bool)> {
    let found = git.work_tree.as_ref().zip(git.line(&["rev-parse", "--git-path", "hooks"]).await);
    let (tree, folder) = found.ok_or_else(|| Error::input("hooks need a git repository", ""))?;
    let folder = resolve(&git.host.folder(), &folder);
    let is_own = folder == resolve(&tree.common_folder, "hooks");
    Ok((folder, is_own))
}

/// The text is empty if there is no such file, and there is none if the file is someone else's.
async fn our_hook(host: &Host, path: &str) -> Result<Option<String>> {
    match files::kind_of(host, path, Links::Keep).await {
        Some(FileKind::File) => Ok(Some(files::read(host, path).await?.text).filter(|text| is_ours(text))),
        kind => Ok(kind.is_none().then(String::new)),
    }
}

/// The lines of the other projects. Those of a place that this project has left are its own.
async fn other_parts<'a>(git: &Git, hook: &Hook, text: &'a str) -> Vec<&'a str> {
    let (staged, mut others) = (Subject::staged(git).await, Vec::new());
    let tree = staged.as_ref().map_or("HEAD", Subject::tree);
    for (config, part) in parts_of(text) {
        if config != hook.config && moved_to(git, &config, "HEAD", tree).await.as_ref() != Some(&hook.config) {
            others.push(part);
        }
    }
    others
}

async fn install(call: &Call, git: &Git, setting: &HookSetting) -> Result<()> {
    Config::parse(call.config().await?)?;
    if call.host.var(COPY_VARIABLE) == Some(git.top()) {
        call.ui().print("This is a hook's temporary copy, so the hooks stay as they are.");
        return Ok(());
    }
    let ((folder, is_own), mut diagnostics) = (hooks_folder(git).await?, Vec::new());
    if !is_own {
        call.ui().show(&setting.page());
        let message = format!("nothing was installed: `core.hooksPath` gives the hooks to {folder}");
        return Err(Error::failed(message, "Add the lines above there."));
    }
    for hook in setting.hooks() {
        let path = resolve(&folder, hook.name);
        if let Some(text) = our_hook(&call.host, &path).await? {
            files::write(&call.host, &path, hook.added_to(other_parts(git, &hook, &text).await), WriteMode::Program)
                .await?;
            call.ui().print(&format!("Installed {path}"));
        } else {
            call.ui().print(&format!("For the start of {path}:"));
            hook.shell_lines().lines().for_each(|line| call.ui().print(line));
            let remedy = "Put the lines above before its first command.";
            diagnostics.push(Diagnostic::new(format!("{path} is not ours, and was left alone"), remedy));
        }
    }
    if diagnostics.is_empty() { Ok(()) } else { Err(Error { kind: ErrorKind::Failed, diagnostics }) }
}

async fn remove(call: &Call, git: &Git, setting: &HookSetting) -> Result<()> {
    let (folder, _) = hooks_folder(git).await?;
    for hook in setting.hooks() {
        let (host, path) = (&call.host, resolve(&folder, hook.name));
        call.ui().print(&match our_hook(host, &path).await? {
            None => format!("Left {path} alone: it is not ours"),
            Some(text) if text.is_empty() => format!("There is no {path}"),
            Some(text) => match other_parts(git, &hook, &text).await {
                others if others.is_empty() => files::remove(host, &path).await.map(|()| format!("Removed {path}"))?,
                others => {
                    files::write(host, &path, hook.text_of(others), WriteMode::Program).await?;
                    format!("{path} now checks only the other projects")
                }
            },
        });
    }
    Ok(())
}

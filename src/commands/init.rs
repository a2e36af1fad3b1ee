//! `init`: a first config and workflow.

use super::call::{CONFIG, Call};
use super::declare::CommandSpec;
use super::flag::Flag;
use crate::base::diagnostic::{Error, Result};
use crate::base::paths::{relative, resolve};
use crate::host::files::{self, Links};
use crate::host::listing::FileListing;
use crate::host::need::WriteMode;
use crate::init::{self, Survey};

const WORKFLOW: Flag = Flag::value("workflow", "file", "The workflow file").or(".github/workflows/ci-planner.yml");
const TARGET: Flag = Flag::value("target", "duration", "Wall time for the whole workflow, such as 10m");
const CONCURRENCY: Flag =
    Flag::value("concurrency", "jobs", "Your account's jobs at once: Free 20, Pro 40, Team 60, Enterprise 500");
const ACTION: Flag = Flag::value("action", "owner/name@ref", "Where the workflow gets the Action, such as your fork");
const DRY_RUN: Flag = Flag::switch("dry-run", "Print the files instead of writing them");

pub(super) fn init() -> CommandSpec {
    CommandSpec {
        flags: vec![CONFIG, WORKFLOW, TARGET, CONCURRENCY, ACTION, DRY_RUN],
        examples: &[
            ("", "Find the tests, and write what is missing"),
            ("--target 8m --concurrency 60", "For a Team account that wants answers in 8 minutes"),
            ("--dry-run", "Only look"),
        ],
        ..CommandSpec::new("init", "Write a config and a workflow for this repository's tests", |call| {
            Box::pin(run(call))
        })
        .cli_only()
    }
}

async fn run(call: Call) -> Result<()> {
    let (host, git, ui) = (&call.host, call.git().await?, call.ui());
    if !git.prefix().is_empty() {
        let remedy =
            format!("GitHub reads workflows only there. Run `ci-planner -C {}/ init`.", relative(git.prefix(), ""));
        return Err(Error::input("this is not the repository's top folder", remedy));
    }
    // As a workflow names them.
    let [config, workflow] = [CONFIG, WORKFLOW]
        .map(|flag| relative(&host.folder(), &resolve(&host.folder(), &host.with_slashes(call.text(flag)))));
    let paths = FileListing::new(&git).under("", "").await?;
    let wanted = [vec![config.clone()], init::files_to_read(paths.iter().map(String::as_str))].concat();
    let starter = init::init(&Survey {
        paths: paths.iter().flat_map(|path| [path, "\0"]).collect(),
        sources: files::read_present(host, wanted).await?,
        refs: git
            .run(&["for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes"])
            .await
            .unwrap_or_default(),
        branch: git.line(&["branch", "--show-current"]).await.unwrap_or_default(),
        workflow_exists: files::kind_of(host, &workflow, Links::Keep).await.is_some(),
        config,
        workflow,
        action: call.owned(ACTION),
        target: call.owned(TARGET),
        concurrency: call.owned(CONCURRENCY),
    })?;
    if call.has(DRY_RUN) {
        starter.files.iter().for_each(|file| ui.print(&format!("# {}\n{}", file.path, file.text)));
        return Ok(());
    }
    for file in starter.files {
        files::write(host, &file.path, file.text, WriteMode::Create).await?;
        ui.log(&format!("Wrote {}", file.path));
    }
    ui.show(&starter.document);
    Ok(())
}

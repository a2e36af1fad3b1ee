//! `passed`: whether a commit passed a release run.

use super::call::{Call, TOKEN};
use super::declare::CommandSpec;
use super::flag::Flag;
use crate::base::diagnostic::{Error, Result};
use crate::base::text::quoted;
use crate::github::{RunsPage, WorkflowJob, WorkflowRun};
use crate::host::api::Api;
use crate::local::release;

const COMMIT: Flag = Flag::value("commit", "commit", "The commit to ask about. Default: the current one");
const WORKFLOW: Flag = Flag::value("workflow", "file", "Count only this workflow's runs, such as ci.yml");
const GATE_JOB: Flag = Flag::value("gate-job", "name", "The name of the gate's job").or("gate");

pub(super) fn passed() -> CommandSpec {
    CommandSpec {
        flags: vec![COMMIT, WORKFLOW, GATE_JOB, TOKEN],
        outputs: &[("passed", "`true` if the commit passed the release gate")],
        examples: &[("--commit v1.4.0 && ./deploy", "Deploy without testing again")],
        ..CommandSpec::new("passed", "Succeed only if a commit passed the gate of a release run", |call| {
            Box::pin(run(call))
        })
    }
}

async fn run(call: Call) -> Result<()> {
    let (git, name) = (call.git().await?, call.owned(COMMIT).or(call.host.var("GITHUB_SHA")).unwrap_or("HEAD".into()));
    let is_whole_id = name.len() == 40 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    let commit = git.commit_named(&name).await.or(is_whole_id.then(|| name.to_lowercase()));
    let commit = commit.ok_or_else(|| {
        Error::input(format!("git knows no commit {} here", quoted(&name)), "Give all 40 digits of its id.")
    })?;
    let (api, mut runs) = (call.api(&git).await?, Vec::new());
    let pages: Vec<RunsPage<WorkflowRun>> = api.pages(&api.at("actions/runs").with("head_sha", &commit)).await?;
    for run in pages.into_iter().flat_map(|page| page.workflow_runs) {
        if release::may_be_release(&run, &commit, call.get(WORKFLOW))
            && (run.event != "push" || is_tag(&api, run.branch.as_deref()).await?)
        {
            let jobs = WorkflowJob::all_in(&api.pages(&api.at(format!("actions/runs/{}/jobs", run.id))).await?);
            runs.push((run, jobs));
        }
    }
    let verdict = release::verdict(&runs, &commit, call.text(GATE_JOB));
    call.ui().output("passed", verdict.is_ok());
    verdict.map(|message| call.ui().print(&message))
}

/// A run does not say whether a tag or a branch was pushed. A name that is both proves nothing.
async fn is_tag(api: &Api, name: Option<&str>) -> Result<bool> {
    let Some(name) = name else { return Ok(false) };
    let exists = async |kind: &str| match api.text(&api.at(format!("git/ref/{kind}/{name}"))).await {
        Err(failure) if failure.status == Some(404) => Ok(false),
        reply => reply.map(|_| true),
    };
    Ok(exists("tags").await? && !exists("heads").await?)
}

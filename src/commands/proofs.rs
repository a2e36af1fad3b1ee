//! Gathering proof of what already passed on this tree, and whose word counts for that.

use crate::base::diagnostic::{Error, Result};
use crate::base::measure::Time;
use crate::config::read::items;
use crate::config::{Config, MergeGate};
use crate::github::reply::CommitId;
use crate::github::{ArtifactsPage, Event, PullHead, RunEnding, RunOrigin, RunsPage, Standing, standing};
use crate::host::api::Api;
use crate::host::artifacts::{self, Uploaded};
use crate::host::git::Git;
use crate::host::{Host, Ui, files};
use crate::local::differences::{Differences, Submodules};
use crate::plan::{CleanTree, Planner};
use crate::select::{ProofOrigin, Proofs, Scope, proof_artifact};
use futures_util::future::join;
use serde::Deserialize;

const MOST_REQUESTS: u32 = 15;
const API_TIME: Time = Time::seconds(20);
const MOST_SOURCES: usize = 3;
/// Of 100 runs each.
const MOST_PAGES: u32 = 5;

#[derive(Deserialize)]
struct ProvingRun {
    #[serde(flatten)]
    origin: RunOrigin,
    path: String,
    head_sha: String,
    html_url: String,
}

#[derive(Deserialize)]
struct GitCommit {
    tree: CommitId,
    html_url: String,
}

async fn clean_tree(git: &Git, config: &Config) -> Option<CleanTree> {
    let found = Differences::find(git, config, Submodules::Compared).await.ok();
    found.filter(|found| found.changed().is_empty() && found.hidden.is_empty())?;
    Some(CleanTree { id: git.line(&["rev-parse", "HEAD^{tree}"]).await?, folder: git.prefix().to_owned() })
}

/// From the newest few runs of this workflow on this repository's own code.
async fn by_runs(host: &Host, api: Api, event: &Event, tree: &str, proofs: &mut Proofs) -> Result<()> {
    let name = proof_artifact(tree);
    let page: ArtifactsPage = api.get(&api.at("actions/artifacts").with("name", &name)).await?;
    let usable = page.artifacts.iter().filter(|artifact| artifact.name == name && !artifact.expired);
    let others = usable.filter_map(|artifact| Some((artifact, artifact.own_run()?)));
    for (listed, run_id) in others.filter(|(_, run)| run.to_string() != event.context.run_id).take(MOST_SOURCES) {
        let run: ProvingRun = api.get(&api.at(format!("actions/runs/{run_id}"))).await?;
        if run.origin.ran_code_of(&event.context.repository) && run.path.split('@').next() == event.workflow_path() {
            let artifact = Uploaded::small(listed.id, &name);
            let origin =
                ProofOrigin { url: run.html_url, run: Some(run_id), commit: run.head_sha, left_at: listed.created_at };
            proofs.add(origin, &artifacts::download_one(host, &artifact, Some((&api, run_id))).await?);
        }
    }
    Ok(())
}

/// A commit with this tree and the merge gate's green status: this one, or the head of its pull request.
async fn by_merge_gate(
    api: Api,
    event: &Event,
    tree: &str,
    gate: &MergeGate,
    context: &str,
) -> Result<Option<ProofOrigin>> {
    if items(&gate.accounts).is_empty() {
        return Ok(None);
    }
    let own = event.text("/pull_request/head/sha").unwrap_or(&event.context.sha);
    let pulls: Vec<PullHead> = api.get(&api.at(format!("commits/{own}/pulls"))).await?;
    let heads = pulls.iter().map(|pull| pull.head.sha.as_str()).filter(|&head| head != own);
    for sha in [own].into_iter().chain(heads).take(MOST_SOURCES) {
        let commit: GitCommit = api.get(&api.at(format!("git/commits/{sha}"))).await?;
        if commit.tree.sha == tree {
            let statuses = api.all(&api.at(format!("commits/{sha}/statuses"))).await?;
            if let Standing::Green(status) = standing(&statuses, context, items(&gate.accounts)) {
                return Ok(Some(ProofOrigin {
                    url: commit.html_url,
                    run: None,
                    commit: sha.to_owned(),
                    left_at: status.created_at,
                }));
            }
        }
    }
    Ok(None)
}

/// A failed run leaves no word if its gate never starts, or passes. So this workflow's runs are read, back to the oldest
/// proof.
async fn failures_since(api: &Api, event: &Event, tree: &str, proofs: &Proofs) -> Result<Vec<RunEnding>> {
    let origins: Vec<&ProofOrigin> = proofs.origins().collect();
    if origins.is_empty() {
        return Ok(Vec::new());
    }
    let own = event.text("/pull_request/head/sha").unwrap_or(&event.context.sha);
    let heads: Vec<&str> = origins.iter().map(|origin| origin.commit.as_str()).chain([own]).collect();
    let workflow = event.workflow_file().ok_or_else(|| Error::environment("this workflow's file is unknown", ""))?;
    let runs = api.at(format!("actions/workflows/{workflow}/runs")).with("exclude_pull_requests", true);
    let mut failures = Vec::new();
    for number in 1..=MOST_PAGES {
        let (RunsPage::<RunEnding> { workflow_runs }, has_next) = api.page(&runs, number).await?;
        let is_far_enough = workflow_runs.last().is_some_and(|last| {
            origins.iter().all(|origin| match origin.run {
                Some(run) => last.id <= run,
                None => last.created_at.zip(origin.left_at).is_some_and(|(created, left)| created < left),
            })
        });
        failures.extend(workflow_runs.into_iter().filter(|run| run.has_failed() && run.may_be_on(tree, &heads)));
        if is_far_enough || !has_next {
            return Ok(failures);
        }
    }
    Err(Error::environment("too many runs have followed it", ""))
}

/// Takes what already passed out of the selection. Where proof cannot be had, the suite just runs.
pub(super) async fn reuse(git: &Git, token: Option<&str>, planner: &mut Planner) {
    let Planner { situation, selection, tree, .. } = planner;
    if CleanTree::is_wanted(situation) {
        *tree = clean_tree(git, &situation.config).await;
    }
    // A re-run of all jobs is meant to run them, and GitHub no longer lists how the attempt before it ended.
    let is_first = git.host.attempt() == 1;
    let is_demanded = matches!(selection.scope, Scope::Full(_));
    let may_reuse =
        CleanTree::may_be_reused(situation) && !is_demanded && is_first && !selection.is_empty() && token.is_some();
    let Some((tree, event)) = tree.as_ref().zip(situation.event.as_ref()).filter(|_| may_reuse) else { return };
    let gate = situation.config.file.merge_gate.clone().unwrap_or_default();
    let context = gate.context(git.prefix(), &files::from_here(&git.host, &situation.config.source.path));
    let warn =
        |error: &Error| Ui(&git.host).warn(&format!("Some proof for `reuse` was not used: {}", error.headline()));
    let gathered: Result<Proofs> = async {
        let (api, mut proofs) =
            (Api::connect(git, token, None).await?.within(MOST_REQUESTS, API_TIME), Proofs::default());
        let runs = by_runs(&git.host, api.clone(), event, &tree.id, &mut proofs);
        let (runs, status) = join(runs, by_merge_gate(api.clone(), event, &tree.id, &gate, &context)).await;
        proofs.add_merge_gate(runs.and(status).inspect_err(warn).ok().flatten());
        failures_since(&api, event, &tree.id, &proofs).await?.iter().for_each(|failure| proofs.void_by(failure));
        Ok(proofs)
    }
    .await;
    if let Ok(proofs) = gathered.inspect_err(warn) {
        tree.skip_proven(situation, selection, &proofs);
    }
}

//! Gathering proof of what already passed on this tree, and whose word counts for that.

use crate::base::diagnostic::Result;
use crate::base::measure::Time;
use crate::config::MergeGate;
use crate::config::read::items;
use crate::github::reply::CommitId;
use crate::github::{ArtifactsPage, Event, PullHead, RunOrigin, Standing, standing};
use crate::host::api::Api;
use crate::host::artifacts::{self, Uploaded};
use crate::host::git::Git;
use crate::host::{Host, Ui};
use crate::plan::{CleanTree, Planner};
use crate::select::{Proofs, proof_artifact};
use futures_util::future::join;
use serde::Deserialize;

const MOST_REQUESTS: u32 = 15;
const API_TIME: Time = Time::seconds(20);
const MOST_SOURCES: usize = 3;

#[derive(Deserialize)]
struct ProvingRun {
    #[serde(flatten)]
    origin: RunOrigin,
    path: String,
    html_url: String,
}

#[derive(Deserialize)]
struct GitCommit {
    tree: CommitId,
    html_url: String,
}

async fn clean_tree(git: &Git) -> Option<CleanTree> {
    git.run(&["status", "--porcelain", "--untracked-files=no"]).await.ok().filter(String::is_empty)?;
    Some(CleanTree { id: git.line(&["rev-parse", "HEAD^{tree}"]).await?, folder: git.prefix().to_owned() })
}

/// From the newest few runs of this workflow on this repository's own code. A re-run of all jobs is meant to run them,
/// so this run's own proofs do not count.
async fn by_runs(host: &Host, api: Api, event: &Event, tree: &str, proofs: &mut Proofs) -> Result<()> {
    let name = proof_artifact(tree);
    let page: ArtifactsPage = api.get(&api.at("actions/artifacts").with("name", &name)).await?;
    let usable = page.artifacts.iter().filter(|artifact| artifact.name == name && !artifact.expired);
    let others = usable.filter_map(|artifact| Some((artifact.id, artifact.own_run()?)));
    for (id, run_id) in others.filter(|(_, run)| run.to_string() != event.context.run_id).take(MOST_SOURCES) {
        let run: ProvingRun = api.get(&api.at(format!("actions/runs/{run_id}"))).await?;
        if run.origin.ran_code_of(&event.context.repository) && run.path.split('@').next() == event.workflow_path() {
            let artifact = Uploaded { id, name: name.clone() };
            proofs.add(&run.html_url, &artifacts::download_one(host, &artifact, Some((&api, run_id))).await?);
        }
    }
    Ok(())
}

/// The address of a commit with this tree and the merge gate's green status: this one, or the head of its pull request.
async fn by_merge_gate(api: Api, event: &Event, tree: &str, gate: &MergeGate) -> Result<Option<String>> {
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
            if let Standing::Green(_) = standing(&statuses, gate.context(), items(&gate.accounts)) {
                return Ok(Some(commit.html_url));
            }
        }
    }
    Ok(None)
}

/// Takes what already passed out of the selection. Where proof cannot be had, the suite just runs.
pub(super) async fn reuse(git: &Git, token: Option<&str>, planner: &mut Planner) {
    let Planner { situation, selection, tree, .. } = planner;
    if CleanTree::is_wanted(situation) {
        *tree = clean_tree(git).await;
    }
    let may_reuse = CleanTree::may_be_reused(situation) && !selection.is_empty() && token.is_some();
    let Some((tree, event)) = tree.as_ref().zip(situation.event.as_ref()).filter(|_| may_reuse) else { return };
    let (mut proofs, gate) = (Proofs::default(), situation.config.file.merge_gate.clone().unwrap_or_default());
    let gathered = async {
        let api = Api::connect(git, token, None).await?.within(MOST_REQUESTS, API_TIME);
        let runs = by_runs(&git.host, api.clone(), event, &tree.id, &mut proofs);
        let (runs, status) = join(runs, by_merge_gate(api, event, &tree.id, &gate)).await;
        proofs.by_merge_gate = status?;
        runs
    };
    if let Err(error) = gathered.await {
        Ui(&git.host).warn(&format!("Some proof for `reuse` could not be read: {}", error.headline()));
    }
    tree.skip_proven(situation, selection, &proofs);
}

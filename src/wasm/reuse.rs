//! Gathering proof of what already passed. Each `reply` is the text of one from GitHub's API.

use super::planning::Planner;
use super::running::{Gate, Judgement};
use super::take;
use crate::base::diagnostic::Result;
use crate::github::{Context, Event};
use crate::plan::CleanTree;
use crate::select;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Planner {
    /// Whether `evidence` has a use for the checkout's tree.
    #[wasm_bindgen(getter, js_name = leavesProof)]
    pub fn leaves_proof(&self) -> bool {
        self.0.leaves_proof()
    }

    /// Notes the tree, for the gate's proof, and gives a record to fill if this run may reuse anything.
    pub fn evidence(&mut self, tree: &Ts<CleanTree>) -> Result<Option<Evidence>> {
        self.0.tree = Some(take(tree)?);
        Ok(self.0.evidence().map(Evidence))
    }

    pub fn reuse(&mut self, evidence: &Evidence) {
        self.0.reuse(&evidence.0);
    }
}

#[wasm_bindgen]
pub struct Evidence(select::Evidence);

#[wasm_bindgen]
impl Evidence {
    /// The name of the artifacts that hold proofs for this tree.
    #[wasm_bindgen(getter)]
    pub fn artifact(&self) -> String {
        self.0.artifact()
    }

    /// Those worth reading: each one's id and its run's.
    #[wasm_bindgen(unchecked_return_type = "[number, number][]")]
    pub fn artifacts(&self, reply: String) -> Result<JsValue> {
        super::to_js(&self.0.artifacts(reply))
    }

    /// The run's address, if its word counts.
    #[wasm_bindgen(js_name = trustedRun)]
    pub fn trusted_run(&self, reply: String) -> Option<String> {
        self.0.trusted_run(reply)
    }

    #[wasm_bindgen(js_name = addProofs)]
    pub fn add_proofs(&mut self, url: &str, text: String) {
        self.0.add_proofs(url, text);
    }

    /// The commit whose pull requests to list, if the merge gate's status counts.
    #[wasm_bindgen(getter, js_name = gatedCommit)]
    pub fn gated_commit(&self) -> Option<String> {
        self.0.gated_commit().map(str::to_owned)
    }

    /// The commits that may carry that status.
    #[wasm_bindgen(js_name = gatedHeads)]
    pub fn gated_heads(&self, reply: String) -> Vec<String> {
        self.0.gated_heads(reply)
    }

    /// The commit's address, if it has this tree.
    #[wasm_bindgen(js_name = sameTree)]
    pub fn same_tree(&self, reply: String) -> Option<String> {
        self.0.same_tree(reply)
    }

    #[wasm_bindgen(js_name = addStatuses)]
    pub fn add_statuses(&mut self, url: &str, pages: Vec<String>) {
        self.0.add_statuses(url, &pages);
    }
}

#[wasm_bindgen]
impl Gate {
    /// The name and the text of the artifact to leave for later runs. Empty if there is none to leave.
    pub fn proof(&self, judgement: &Judgement, context: &Ts<Context>) -> Result<Vec<String>> {
        let proof = self.0.proof(&judgement.verdict, &Event::new(take(context)?)?);
        Ok(proof.into_iter().flat_map(<[String; 2]>::from).collect())
    }
}

//! Artifacts, as the API lists them.

use super::reply::{Instant, instant};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
pub struct ArtifactsPage {
    pub artifacts: Vec<Artifact>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Artifact {
    pub id: u64,
    pub name: String,
    #[serde(default)]
    pub expired: bool,
    #[serde(default, deserialize_with = "instant")]
    pub created_at: Option<Instant>,
    workflow_run: Option<Uploader>,
}

#[derive(Clone, Debug, Deserialize)]
struct Uploader {
    id: u64,
    repository_id: Option<u64>,
    head_repository_id: Option<u64>,
}

impl Artifact {
    /// The run that left it, unless that ran a fork's code.
    pub fn own_run(&self) -> Option<u64> {
        self.workflow_run.as_ref().filter(|run| run.repository_id == run.head_repository_id).map(|run| run.id)
    }
}

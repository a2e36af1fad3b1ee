//! What failed in the last run of a branch or pull request. It only orders work and names flakes.

use super::incident::{Fate, Incident};
use super::project::Project;
use super::receipt::{Outcome, Receipt};
use crate::base::digest::Digest;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MOST: usize = 200;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LastFailures {
    version: u32,
    pub commit: String,
    /// Each with its suite.
    failures: Vec<(String, Incident)>,
}

impl LastFailures {
    /// How the cache keys start. A run can also read its base branch's entries, which say nothing of it.
    pub fn cache_prefix(project: &Project, git_ref: &str) -> String {
        format!("ci-planner-failures-v{VERSION}-{}-", Digest::of([project.path().as_str(), git_ref]))
    }

    pub fn of(receipts: &[Receipt]) -> Self {
        let groups =
            receipts.iter().flat_map(|receipt| &receipt.groups).filter(|group| group.outcome == Outcome::Failed);
        let failures =
            groups.flat_map(|group| group.own_failures().into_iter().map(|found| (group.suite.clone(), found)));
        let brief = |(suite, found)| (suite, Incident { message: String::new(), ..found });
        let commit = receipts.first().map(|receipt| receipt.commit.clone()).unwrap_or_default();
        Self { version: VERSION, commit, failures: failures.take(MOST).map(brief).collect() }
    }

    /// What cannot be read says nothing.
    pub fn read(text: &str) -> Self {
        serde_json::from_str::<Self>(text).ok().filter(|read| read.version == VERSION).unwrap_or_default()
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.failures.is_empty()
    }

    pub fn in_suite<'a>(&'a self, suite: &'a str) -> impl Iterator<Item = &'a Incident> {
        self.failures
            .iter()
            .filter(move |(own, found)| own == suite && found.fate == Fate::Failed)
            .map(|(_, found)| found)
    }
}

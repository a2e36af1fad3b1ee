//! Pull requests.

use super::reply::{Fields, values_of_pages};
use crate::base::diagnostic::Result;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
pub struct Pull {
    pub number: u32,
    pub open: bool,
    /// The commit at its head.
    pub head: String,
    /// The branch that it would merge into.
    pub base: String,
}

impl Pull {
    /// From the reply for one pull request, or for a list of them.
    pub fn list(reply: String) -> Result<Vec<Self>> {
        let read = |pull: Fields| Self {
            number: pull.number("/number") as u32,
            open: pull.text("/state") == "open",
            head: pull.text("/head/sha").to_owned(),
            base: pull.text("/base/ref").to_owned(),
        };
        Ok(values_of_pages(&[reply])?.iter().map(Fields).map(read).collect())
    }
}

/// A commit's id as people quote it.
pub fn short(commit: &str) -> &str {
    commit.get(..7).unwrap_or(commit)
}

//! The merge gate that runs on a team's own machines.

use super::read::{At, Many, items, section};
use super::suite::Moment;
use super::work::Work;
use crate::base::glob::Globs;

section! {
    /// The commit status that `ci-planner check merge` posts, and whose word counts.
    pub struct MergeGate where {
        /// The status's name. Default: `ci-planner/merge`.
        context: String,
        /// The accounts whose status counts. Default: for `ci-planner merge` the account that merges, and for reuse none.
        accounts: Many<String>,
        /// Suites that the merge gate leaves to GitHub. Its status says nothing about them.
        except: Many<At<String>>,
        /// Globs for tracked files that suites write again with the same content. A write to any other voids the run.
        rewrites: Globs,
    }
}

impl MergeGate {
    pub fn context(&self) -> &str {
        self.context.as_deref().unwrap_or("ci-planner/merge")
    }

    pub(super) fn exceptions(&self) -> &[At<String>] {
        items(&self.except)
    }

    /// Whether a green status proves this work.
    pub fn covers(&self, work: &Work) -> bool {
        work.moments().contains(&Moment::Merge) && !self.exceptions().iter().any(|name| work.is_called(name))
    }
}

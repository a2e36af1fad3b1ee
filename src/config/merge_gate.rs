//! The merge gate that runs on a team's own machines.

use super::USUAL_CONFIG;
use super::read::{At, Many, items, section};
use super::suite::Moment;
use super::work::Work;
use crate::base::glob::Globs;
use crate::base::paths::resolve;

section! {
    /// The commit status that `ci-planner check merge` posts, and whose word counts.
    pub struct MergeGate where {
        /// The status's name. Default: `ci-planner/merge`, and after that the folder of a project that is not the top one.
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
    /// `folder` is the project's in its repository. Under one name, a project's status would answer for all the others.
    pub fn context(&self, folder: &str, config: &str) -> String {
        let config = Some(resolve("", config)).filter(|config| config != USUAL_CONFIG).unwrap_or_default();
        let parts = ["ci-planner/merge", folder.trim_end_matches('/'), config.trim_start_matches('/')];
        self.context
            .clone()
            .unwrap_or_else(|| parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/"))
    }

    pub(super) fn exceptions(&self) -> &[At<String>] {
        items(&self.except)
    }

    /// Whether a green status proves this work.
    pub fn covers(&self, work: &Work) -> bool {
        work.moments().contains(&Moment::Merge) && !self.exceptions().iter().any(|name| work.is_called(name))
    }
}

//! What changed.

use crate::base::diagnostic::Source;
use crate::base::text::quoted;

use serde::Deserialize;
use tsify::Tsify;

/// What the host found out about the change. Paths are relative to the project's folder.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Changes {
    /// What the paths were compared with, for the summary.
    pub base: Option<String>,
    /// Added, changed and deleted paths; both names of a renamed file. Absent if there is no diff.
    pub paths: Option<Vec<String>>,
    /// Those of `paths` that no longer exist.
    pub deleted: Vec<String>,
    /// Old and new names, so that a renamed test keeps its timings.
    pub renames: Vec<(String, String)>,
    /// Those of `paths` that are submodules.
    pub submodules: Vec<String>,
    /// Those of the planner's `foldersNamed` that do not exist.
    pub missing: Vec<String>,
    /// Why a diff was wanted but could not be had.
    pub doubt: Option<String>,
    /// The files that `manifestNames` asks for.
    pub manifests: Vec<Source>,
}

#[derive(Clone, Debug, Default)]
pub struct Diff {
    pub base: Option<String>,
    /// Sorted, each once.
    pub paths: Vec<String>,
    pub deleted: Vec<String>,
}

/// How much is asked for.
#[derive(Clone, Debug)]
pub enum Scope {
    /// Every suite of the moment, and why.
    Moment(String),
    /// The same, and any suite that the unknown change might have touched.
    Doubt(String),
    /// Every suite that runs in CI at all.
    Full(String),
    Changed(Diff),
}

impl Scope {
    /// In words, for the summary.
    pub fn describe(&self) -> String {
        match self {
            Self::Moment(reason) | Self::Doubt(reason) | Self::Full(reason) => {
                format!("Everything is selected: {reason}.")
            }
            Self::Changed(Diff { base, paths, .. }) => {
                let since = base.as_ref().map(|base| format!(" since {}", quoted(base))).unwrap_or_default();
                format!("{} changed{since}.", crate::base::text::count(paths.len(), "path"))
            }
        }
    }
}

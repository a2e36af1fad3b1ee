//! What changed.

use super::codebase::Codebase;
use crate::base::paths::{join, split_path};
use crate::base::text::quoted;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use std::rc::Rc;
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
    /// Without it, `affected` and `related` leave nothing out.
    #[serde(skip)]
    pub codebase: Option<Rc<Codebase>>,
}

impl Changes {
    /// A symbolic link changes with what it leads to. `links` are paths, each with its target as it is written.
    pub fn follow_links(&mut self, links: &[(String, String)]) {
        const LONGEST_CHAIN: usize = 8;
        let Some(paths) = &mut self.paths else { return };
        let mut by_target: FxHashMap<String, Vec<&str>> = FxHashMap::default();
        for (link, target) in links {
            by_target.entry(join(split_path(link).0, target)).or_default().push(link);
        }
        let mut latest: Vec<String> = paths.iter().chain(&self.deleted).cloned().collect();
        for _ in 0..if links.is_empty() { 0 } else { LONGEST_CHAIN } {
            let names = latest.iter().flat_map(|path| {
                let ends = path.match_indices('/').map(|(slash, _)| slash).chain([path.len()]);
                ends.filter_map(|end| by_target.remove(&path[..end])).flatten().collect::<Vec<_>>()
            });
            latest = names.map(str::to_owned).collect();
            paths.extend(latest.iter().cloned());
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Diff {
    pub base: Option<String>,
    /// Sorted, each once.
    pub paths: Vec<String>,
    /// Those of `paths` that no longer exist, sorted.
    pub deleted: Vec<String>,
}

impl Diff {
    pub fn new(base: Option<String>, paths: Vec<String>, deleted: Vec<String>) -> Self {
        let sorted = |mut paths: Vec<String>| {
            for path in paths.iter_mut().filter(|path| path.starts_with("./")) {
                *path = path.trim_start_matches("./").to_owned();
            }
            paths.sort_unstable();
            paths.dedup();
            paths
        };
        Self {
            base,
            paths: sorted(paths.into_iter().chain(deleted.iter().cloned()).collect()),
            deleted: sorted(deleted),
        }
    }

    /// Whether the file of a unit of a suite in `directory` changed.
    pub fn touches(&self, directory: &str, unit: &str) -> bool {
        self.paths.binary_search(&file_of(directory, unit)).is_ok()
    }

    pub fn deletes(&self, path: &str) -> bool {
        self.deleted.binary_search_by(|other| other.as_str().cmp(path)).is_ok()
    }
}

/// The path from the top folder of the file that a unit names, as in `a.py::test`, `a_spec.rb[1:2]` or `a.ts:12`.
pub fn file_of(directory: &str, unit: &str) -> String {
    let file = unit.split("::").next().unwrap_or(unit);
    let is_position = |rest: &str| !rest.is_empty() && rest.chars().all(|c| c.is_ascii_digit() || ":,[]".contains(c));
    let position = file.match_indices([':', '[']).map(|(index, _)| index).find(|&index| is_position(&file[index..]));
    join(directory, &file[..position.unwrap_or(file.len())])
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

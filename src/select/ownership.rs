//! When a changed path belongs to one suite, and so spares another.
//!
//! `api: when api/` and `web: when web/` divide a repository into parts. A linter's `when` does not, so a glob counts
//! only if it names a folder that has nothing to do with the suite to be spared.

use super::invocation::named_paths;
use super::path_index::Matches;
use crate::base::glob::Glob;
use crate::base::paths::{join, split_path};
use crate::config::{Config, Work};
use indexmap::{IndexMap, IndexSet};

/// Without `files`, a suite's tests may lie in one of these beside a folder that it watches.
const USUAL_TEST_FOLDERS: [&str; 4] = ["test", "tests", "spec", "__tests__"];

/// The folders in which a glob starts, each with its closing slash: two for `{api,web}/**`. The top folder is empty.
fn start_folders(pattern: &str) -> Vec<String> {
    let (literal, rest) = pattern.split_at(pattern.find(['*', '?', '[', '{', '\\']).unwrap_or(pattern.len()));
    match rest.strip_prefix('{').and_then(|rest| rest.split_once('}')).filter(|(choices, _)| !choices.contains('{')) {
        Some((choices, after)) => {
            choices.split(',').flat_map(|choice| start_folders(&format!("{literal}{choice}{after}"))).collect()
        }
        None => vec![literal[..literal.rfind('/').map_or(0, |slash| slash + 1)].to_owned()],
    }
}

/// The folders that a glob of a `when` watches at every depth. A name with a dot is a file, or holds tools' settings.
fn watched_folders(glob: &Glob) -> Vec<String> {
    let mut folders = if glob.pattern().contains("**") { start_folders(glob.pattern()) } else { Vec::new() };
    let is_file = |folder: &str| split_path(folder.trim_end_matches('/')).1.contains('.');
    folders.retain(|folder| !folder.is_empty() && !folder.starts_with('.') && !is_file(folder));
    folders
}

fn added_by_when(work: &Work) -> impl Iterator<Item = &Glob> {
    work.when.iter().flat_map(|when| when.iter()).filter(|glob| !glob.subtracts)
}

/// Every folder that a suite is known to have to do with, beside those that it watches.
fn used_folders(config: &Config, work: &Work) -> Vec<String> {
    let directory = work.execution.directory();
    let shallow = added_by_when(work).filter(|glob| glob.prefix() != glob.pattern() && !glob.pattern().contains("**"));
    let mut folders: Vec<String> = shallow.flat_map(|glob| start_folders(glob.pattern())).collect();
    folders.extend(named_paths(config, work).into_iter().chain([directory.to_owned()]).map(|path| path + "/"));
    folders.retain(|folder| !["", "/"].contains(&folder.as_str()));
    if work.files.is_none() {
        let watched: Vec<String> = added_by_when(work).flat_map(watched_folders).collect();
        let parents = watched.iter().map(|folder| split_path(folder.trim_end_matches('/')).0);
        folders.extend(parents.flat_map(|parent| USUAL_TEST_FOLDERS.map(|name| join(parent, name) + "/")));
    }
    // Tests that may lie anywhere give the top folder, which holds every other.
    let globs = work.unit_globs();
    let tests = globs.iter().flat_map(|files| files.iter()).filter(|glob| !glob.subtracts);
    let tests = tests.flat_map(|glob| start_folders(glob.pattern())).map(|folder| join(directory, &folder));
    folders.extend(tests.map(|folder| if folder.is_empty() { folder } else { folder + "/" }));
    folders
}

/// A folder that some suites watch with the same glob.
struct Claim {
    folder: String,
    suites: Vec<usize>,
}

pub struct Ownership {
    /// For each suite.
    watched: Vec<Vec<String>>,
    claims: Vec<Claim>,
    /// Each set of claims that some path falls under, and for each path its set.
    claim_sets: IndexSet<Vec<usize>>,
    set_of_path: Vec<usize>,
}

impl Ownership {
    /// `globs` has, for each suite that takes part in the run, each glob of its `when` with the paths that it matches.
    pub fn new<'a>(
        paths: &[String],
        work: &[Work],
        globs: impl Iterator<Item = (usize, &'a Glob, &'a Matches)>,
    ) -> Self {
        let mut claims: IndexMap<(&str, String), Vec<usize>> = IndexMap::new();
        let mut claims_of_path = vec![Vec::new(); paths.len()];
        // Advisory work must not keep required work from running.
        for (suite, glob, matches) in
            globs.filter(|&(suite, glob, _)| !glob.subtracts && work[suite].advisory != Some(true))
        {
            for folder in watched_folders(glob) {
                let (key, next) = ((glob.pattern(), folder), claims.len());
                if !claims.contains_key(&key) {
                    let inside = matches.iter().filter(|&&path| paths[path].starts_with(&key.1));
                    inside.for_each(|&path| claims_of_path[path].push(next));
                }
                claims.entry(key).or_default().push(suite);
            }
        }
        let mut claim_sets = IndexSet::new();
        Self {
            watched: work.iter().map(|work| added_by_when(work).flat_map(watched_folders).collect()).collect(),
            claims: claims.into_iter().map(|((_, folder), suites)| Claim { folder, suites }).collect(),
            set_of_path: claims_of_path.into_iter().map(|claims| claim_sets.insert_full(claims).0).collect(),
            claim_sets,
        }
    }

    /// A test of whether a path belongs to another suite than this one.
    pub fn spares(&self, config: &Config, suite: usize, work: &Work) -> impl Fn(usize) -> bool {
        let (watched, used) = (&self.watched[suite], used_folders(config, work));
        let is_apart =
            |folder: &str| watched.iter().chain(&used).all(|own| !own.starts_with(folder) && !folder.starts_with(own));
        // A suite that watches all of this one's folders and more may be a linter of the same code.
        let spans = |other: usize| {
            let is_covered = |own: &String| self.watched[other].iter().any(|folder| own.starts_with(folder));
            !watched.is_empty() && watched.iter().all(is_covered)
        };
        let counts = |claim: &Claim| is_apart(&claim.folder) && claim.suites.iter().any(|&other| !spans(other));
        let spared: Vec<bool> =
            self.claim_sets.iter().map(|claims| claims.iter().any(|&claim| counts(&self.claims[claim]))).collect();
        move |path| spared[self.set_of_path[path]]
    }
}

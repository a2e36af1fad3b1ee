//! What `init` can see: the paths of a repository's files, and the text of a few.

use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::glob::Globs;
use crate::base::paths::{join, split_path, within};
use crate::select::packages::{Members, WORKSPACE_FILES, has_script};

/// The most files that are read, those nearest the top first.
const MAX_READ: usize = 2_000;
const WORTH_READING: &str = "**/{package.json,pnpm-workspace.yaml,pyproject.toml,setup.cfg,setup.py,tox.ini,pom.xml} \
    **/{Gemfile,Gemfile.lock,*.gemspec,build.gradle,build.gradle.kts} **/*requirements*.txt **/requirements/*.txt";
/// By test runner, the timing files that other splitters keep.
pub const TIMING_FILES: [(&str, &str); 3] = [
    ("pytest", "**/.test_durations"),
    ("rspec", "**/{knapsack_rspec_report.json,parallel_runtime_rspec.log}"),
    ("cypress", "**/{cypress-,}timings.json"),
];
/// Folders whose manifests are not the repository's own projects.
const FOREIGN: &str = "node_modules vendor third_party testdata fixtures fixture __fixtures__ examples example \
    templates template site-packages venv target dist";

pub fn globs(patterns: &str) -> Globs {
    Globs::parse(&patterns.split_whitespace().collect::<Vec<_>>()).unwrap_or_default()
}

pub fn mentions(text: &str, words: &str) -> bool {
    words.split(' ').any(|word| text.contains(word))
}

pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn is_own(path: &str) -> bool {
    path.split('/').rev().skip(1).all(|folder| !folder.starts_with('.') && !is_among(folder, FOREIGN))
}

pub fn files_to_read<'a>(paths: impl Iterator<Item = &'a str>) -> Vec<String> {
    let timings = TIMING_FILES.map(|(_, patterns)| patterns);
    let wanted = globs(&format!("{WORTH_READING} {}", timings.join(" ")));
    let matters = |path: &&str| wanted.matches(path) && is_own(path);
    let mut found: Vec<String> = paths.filter(matters).map(str::to_owned).collect();
    found.sort_unstable();
    let at_depth = |depth| found.iter().filter(move |path| path.matches('/').count() == depth);
    (0..32).flat_map(at_depth).take(MAX_READ).cloned().collect()
}

pub struct Repository<'a> {
    /// Sorted.
    paths: Vec<String>,
    sources: &'a [Source],
}

impl<'a> Repository<'a> {
    pub fn new(paths: &str, sources: &'a [Source]) -> Self {
        let mut paths: Vec<String> = paths.split_terminator('\0').map(str::to_owned).collect();
        paths.sort_unstable();
        Self { paths, sources }
    }

    pub fn has(&self, folder: &str, name: &str) -> bool {
        self.paths.binary_search(&join(folder, name)).is_ok()
    }

    /// The path of the first of these files, in the folder or at the top.
    pub fn nearest(&self, folder: &str, names: &str) -> Option<String> {
        let inside = |folder| names.split(' ').find(|name| self.has(folder, name)).map(|name| join(folder, name));
        inside(folder).or_else(|| inside(""))
    }

    pub fn source(&self, folder: &str, name: &str) -> Option<&'a Source> {
        let path = join(folder, name);
        self.sources.iter().find(|source| source.path == path)
    }

    /// The members of the Node workspace in `folder` that have this script, as folders from there.
    pub fn members_with(&self, folder: &str, script: &str) -> Result<Vec<String>> {
        let roots: Vec<Source> = WORKSPACE_FILES.iter().filter_map(|name| self.source(folder, name)).cloned().collect();
        let (members, mut found) = (Members::read(&roots)?, Vec::new());
        for source in self.sources.iter().filter(|source| split_path(&source.path).1 == "package.json") {
            let member = within(folder, split_path(&source.path).0).filter(|own| !own.is_empty() && members.holds(own));
            if let Some(member) = member
                && has_script(source, script)?
            {
                found.push(member.to_owned());
            }
        }
        Ok(found)
    }

    /// Empty for a file that is missing.
    pub fn text(&self, folder: &str, name: &str) -> &'a str {
        self.source(folder, name).map_or("", Source::content)
    }

    /// The files that match, as seen from the folder.
    pub fn matching(&self, folder: &str, globs: &Globs) -> Vec<&str> {
        self.paths.iter().filter_map(|path| within(folder, path)).filter(|path| globs.matches(path)).collect()
    }

    pub fn find(&self, folder: &str, patterns: &str) -> Vec<&str> {
        self.matching(folder, &globs(patterns))
    }

    /// The text of all the files that match.
    pub fn texts(&self, folder: &str, patterns: &str) -> String {
        self.find(folder, patterns).iter().map(|name| format!("{}\n", self.text(folder, name))).collect()
    }

    /// The repository's own folders that hold such a file, each before those inside it.
    pub fn folders_with(&self, names: &str) -> Vec<String> {
        let folder = |path: &str| path.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned();
        let found = self.find("", &format!("**/{names}"));
        let mut folders: Vec<String> = found.into_iter().filter(|path| is_own(path)).map(folder).collect();
        folders.sort_unstable();
        folders.dedup();
        folders
    }

    /// Those that lie in no other.
    pub fn top_folders_with(&self, names: &str) -> Vec<String> {
        outermost(self.folders_with(names))
    }
}

/// Those that lie in no earlier one.
pub fn outermost(folders: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut tops: Vec<String> = Vec::new();
    for folder in folders {
        if tops.iter().all(|top| within(top, &folder).is_none()) {
            tops.push(folder);
        }
    }
    tops
}

/// A manifest that cannot be read would mean a config that leaves its tests out.
pub fn unreadable<T>(source: &Source, why: &str) -> Result<T> {
    let message = format!("this file cannot be read: {why}");
    Err(Diagnostic::new(message, "Mend it, then run `init` again.").in_file(&source.path).into())
}

//! What a suite's command loads before any test: the files that it names, and its tools' settings.

use super::contents::{Contents, ending};
use super::mentions::{Mention, is_settings, mentions_in};
use crate::base::paths::{join, split_path};
use crate::config::read::{entries, items};
use crate::config::{Config, Work};
use serde_json::Value;
use std::collections::BTreeSet;

/// Test runners and what compiles for them. A wrapper such as `make` may hide their names, so they always count.
const TEST_TOOLS: [&str; 14] = [
    "jest",
    "vitest",
    "vite",
    "mocha",
    "ava",
    "tap",
    "karma",
    "playwright",
    "cypress",
    "babel",
    "swc",
    "postcss",
    "rspec",
    "pytest",
];
/// Files that a runner loads though no setting names them.
const IMPLICIT: [&str; 3] = ["conftest.", "setupTests.", "pyproject.toml"];

fn words(command: &str) -> impl Iterator<Item = &str> {
    command.split(|c: char| c.is_whitespace() || "\"'`=;&|()<>,".contains(c)).filter(|word| !word.is_empty())
}

fn own_words(work: &Work) -> impl Iterator<Item = &str> {
    let values = entries(&work.execution.env).iter().map(|value| value.0.as_str());
    [&work.execution.run, &work.list]
        .into_iter()
        .flatten()
        .map(|command| command.as_str())
        .chain(values)
        .flat_map(words)
}

/// The paths from the top folder that the suite's commands, or its set-ups', may name.
pub fn named_paths(config: &Config, work: &Work) -> Vec<String> {
    let mut paths: Vec<String> = own_words(work).map(|word| join(work.execution.directory(), word)).collect();
    for setup in config.setups_in_order([items(&work.setups)].into_iter()) {
        let named = setup.execution.run.iter().flat_map(|run| words(run)).chain([""]);
        paths.extend(named.map(|word| join(setup.execution.directory(), word)));
    }
    paths.retain(|path| !path.is_empty());
    paths
}

/// What the test tools' sections of a `package.json` mention.
pub fn tool_sections(package: &str) -> Vec<Mention> {
    let package: Value = serde_json::from_str(package).unwrap_or_default();
    let sections = TEST_TOOLS.iter().filter_map(|tool| package.get(tool));
    sections.flat_map(|section| mentions_in("package.json", &section.to_string())).collect()
}

/// The words of these commands, and of the scripts of `package` that they run.
pub fn words_through_scripts<'a>(commands: impl IntoIterator<Item = &'a str>, package: &str) -> BTreeSet<String> {
    let package: Value = serde_json::from_str(package).unwrap_or_default();
    let (mut found, mut pending) = (BTreeSet::new(), Vec::new());
    commands.into_iter().for_each(|command| pending.extend(words(command)));
    while let Some(word) = pending.pop() {
        if found.insert(word.to_owned()) {
            let scripts = ["", "pre"].map(|before| package["scripts"][format!("{before}{word}")].as_str());
            pending.extend(scripts.into_iter().flatten().flat_map(words));
        }
    }
    found
}

/// The words of a suite's command, and of the package scripts that it runs.
pub struct SuiteCommands {
    pub directory: String,
    words: BTreeSet<String>,
}

impl SuiteCommands {
    pub fn of(work: &Work, contents: &Contents) -> Self {
        let directory = work.execution.directory();
        let package = contents.file(&join(directory, "package.json")).ok();
        let words = words_through_scripts(own_words(work), package.map_or("", |file| &file.text));
        Self { directory: directory.to_owned(), words }
    }

    /// The words that may be files or packages, from `directory`.
    pub fn mentions(&self) -> impl Iterator<Item = Mention> {
        let words = self.words.iter().filter(|word| word.contains('/') || !ending(word).is_empty());
        words.filter(|word| !word.contains(['*', '{'])).map(|word| Mention::path(word))
    }

    /// Whether the file holds settings of a tool that the command may start, in its folder, above it or below it.
    pub fn loads(&self, path: &str) -> bool {
        let (folder, name) = split_path(path);
        let tool = name.trim_start_matches('.').split('.').next().unwrap_or_default();
        let tool = tool.strip_suffix("rc").unwrap_or(tool);
        let is_used = || TEST_TOOLS.contains(&tool) || self.words.contains(tool);
        let holds = |outer: &str, inner: &str| {
            outer.is_empty() || inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        (name == "package.json"
            || IMPLICIT.iter().any(|start| name.starts_with(start))
            || is_settings(path) && is_used())
            && (holds(folder, &self.directory) || holds(&self.directory, folder))
    }
}

//! What to ask a suite's `related` command, and when not to ask it.
//!
//! Such a command follows imports from the tests. It does not see what the runner loads for every test, so those files
//! are found here, by following what the runner's settings mention.

use super::contents::{Contents, ending, is_web_source, without_ending};
use super::invocation::{SuiteCommands, tool_sections};
use super::mentions::{Mention, is_settings};
use crate::base::paths::{join, relative, split_path};
use crate::base::text::quoted;
use crate::config::Work;
use rustc_hash::FxHashMap;
use serde_json::{Map, Value};
use std::collections::BTreeSet;

/// Each start may take seconds. Past this many, the whole suite runs.
const MAX_STARTS: usize = 10;
/// So many paths fit on any command line.
const MAX_LAUNCHERS: usize = 100;
const TEST_WORDS: [&str; 6] = ["test", "tests", "testing", "spec", "specs", "e2e"];

/// The files that a suite's runner may load for every test.
pub struct SetUpFiles<'a> {
    contents: &'a Contents,
    /// The files that an import of a name may mean: `db` for `db.js` and for `db/index.js`.
    by_name: FxHashMap<&'a str, Vec<&'a str>>,
    /// The folder of each package.
    packages: FxHashMap<String, &'a str>,
    /// Each folder whose `package.json` has `imports`, with them.
    imports: Vec<(&'a str, Map<String, Value>)>,
    found: BTreeSet<&'a str>,
    pending: Vec<&'a str>,
    /// The files whose text is needed to know all of `found`.
    pub needed: Vec<&'a str>,
}

fn name_of(path: &str) -> &str {
    let name = split_path(path.trim_end_matches('/')).1;
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn is_index(path: &str) -> bool {
    matches!(name_of(path), "index" | "__init__")
}

impl<'a> SetUpFiles<'a> {
    pub fn of(work: &Work, contents: &'a Contents) -> Self {
        let (by_name, packages, imports, found, pending, needed) = Default::default();
        let mut files = Self { contents, by_name, packages, imports, found, pending, needed };
        let invocation = SuiteCommands::of(work, contents);
        for path in contents.starting_with("") {
            let (folder, name) = split_path(path);
            files.by_name.entry(name_of(path)).or_default().push(path);
            if is_index(path) {
                files.by_name.entry(split_path(folder).1).or_default().push(path);
            }
            if name == "package.json" {
                files.needed.push(path);
                let package = contents.file(path).ok().and_then(|file| serde_json::from_str(&file.text).ok());
                let package: Value = package.unwrap_or_default();
                files.imports.extend(package["imports"].as_object().map(|imports| (folder, imports.clone())));
                files.packages.extend(package["name"].as_str().map(|name| (name.to_owned(), folder)));
            }
            // A mock with no module beside it stands in for a package, in any test.
            let mocks_package = path
                .split_once("__mocks__/")
                .is_some_and(|(folder, module)| !contents.has_module(&format!("{folder}{module}")));
            if invocation.loads(path) || mocks_package {
                files.insert(path);
            }
        }
        invocation.mentions().for_each(|mention| files.follow(&invocation.directory, &mention));
        while let Some(path) = files.pending.pop() {
            files.open(path, &invocation);
        }
        files
    }

    fn insert(&mut self, path: &'a str) {
        if self.found.insert(path) {
            self.pending.push(path);
        }
    }

    fn open(&mut self, path: &'a str, invocation: &SuiteCommands) {
        let (folder, name) = split_path(path);
        if let Some(target) = self.contents.links().get(path) {
            let target = join(folder, target);
            return self.contents.starting_with(&target).iter().for_each(|path| self.insert(path));
        }
        if !is_web_source(path) && !["py", "rb"].contains(&ending(path)) && !invocation.loads(path) {
            return;
        }
        self.needed.push(path);
        let Ok(file) = self.contents.file(path) else { return };
        let sections = (name == "package.json").then(|| tool_sections(&file.text));
        let is_followed = |mention: &&Mention| !(mention.is_listed() && invocation.loads(path));
        for mention in sections.as_ref().unwrap_or(&file.mentions).iter().filter(is_followed) {
            self.follow(folder, mention);
        }
    }

    fn follow(&mut self, folder: &str, mention: &Mention) {
        let (contents, text) = (self.contents, mention.text.as_str());
        let is_loaded = mention.is_import || mention.is_set_up();
        let exact = join(folder, text);
        if mention.is_prefix {
            let below = contents.starting_with(&exact).iter().filter(|_| is_loaded && mention.may_be_path);
            return below.for_each(|path| self.insert(path));
        }
        if text.starts_with('#') {
            for (folder, target) in self.targets_of(text) {
                self.follow(folder, &Mention { is_import: true, ..Mention::path(&target) });
            }
        }
        let is_package_folder =
            mention.is_import && mention.is_relative() && contents.has(&join(&exact, "package.json"));
        let named_package = self.packages.get(mention.package()).copied().filter(|_| is_loaded);
        if let Some(package) = named_package.or(is_package_folder.then_some(&exact)) {
            let start = if package.is_empty() { String::new() } else { format!("{package}/") };
            contents.starting_with(&start).iter().for_each(|path| self.insert(path));
        }
        // An alias or a root folder may stand before any other specifier, so only its last part is compared.
        let is_exact = mention.is_import && mention.is_relative();
        let last = split_path(if mention.is_relative() { &exact } else { text.trim_end_matches('/') }).1;
        let named = [last, name_of(last)].into_iter().filter_map(|name| self.by_name.get(name)).flatten();
        let fits = |path: &&str| match is_exact {
            true => path.starts_with(without_ending(&exact)),
            false => is_loaded || name_of(path) == name_of(last) && (mention.may_be_path || split_path(path).1 == last),
        };
        let mut files: Vec<&str> = named.copied().filter(fits).collect();
        if is_exact {
            files.extend(contents.starting_with(&join(&exact, "index.")).iter().map(String::as_str));
        }
        files.into_iter().for_each(|path| self.insert(path));
    }

    /// What a specifier such as `#db` stands for under any condition, each with its package's folder.
    fn targets_of(&self, specifier: &str) -> Vec<(&'a str, String)> {
        let mut targets = Vec::new();
        for (folder, imports) in &self.imports {
            for (pattern, target) in imports {
                let star = match pattern.split_once('*') {
                    Some((start, end)) => specifier.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)),
                    None => (pattern == specifier).then_some(""),
                };
                let (Some(star), target) = (star, target.to_string()) else { continue };
                let paths = target.split('"').filter(|text| text.starts_with("./"));
                targets.extend(paths.map(|path| (*folder, path.replace('*', star))));
            }
        }
        targets
    }

    /// The error says why the command's answer for these paths would prove nothing.
    pub fn refuse<'p>(&self, mut paths: impl Iterator<Item = &'p str>) -> Result<(), String> {
        self.needed.iter().try_for_each(|path| self.contents.file(path).map(drop))?;
        match paths.find(|path| self.found.contains(path)) {
            Some(path) => Err(format!("its runner may load {} for every test", quoted(path))),
            None => Ok(()),
        }
    }
}

/// The code in a suite's folder that a test may import: what its `when` matches, and by their names its tests and helpers.
pub fn test_code<'a>(work: &'a Work, contents: &'a Contents) -> impl Iterator<Item = &'a str> {
    let folder = work.execution.directory();
    let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let is_test = |word: &str| TEST_WORDS.iter().any(|test| word.eq_ignore_ascii_case(test));
    let is_code = |path: &str| without_ending(path) != path || ["py", "rb"].contains(&ending(path));
    let is_source = |path: &str| !is_settings(path) && work.when.as_ref().is_some_and(|when| when.matches(path));
    let is_wanted =
        move |path: &&str| is_code(path) && (is_source(path) || path.split(['/', '.', '_', '-']).any(is_test));
    let below = contents.starting_with(&start).iter().map(String::as_str);
    below.filter(|path| !contents.links().contains_key(*path)).filter(is_wanted)
}

/// The code that starts programs, and so may run code that it does not import.
pub fn launchers<'a>(work: &'a Work, contents: &'a Contents) -> Result<Vec<&'a str>, String> {
    let mut found = Vec::new();
    for path in test_code(work, contents) {
        found.extend(contents.file(path)?.may_start_programs.then_some(path));
    }
    if found.len() > MAX_LAUNCHERS {
        return Err(format!("over {MAX_LAUNCHERS} of its files start programs, which no import shows"));
    }
    Ok(found)
}

/// The operands of each start of the command. An empty answer must be traced to its path, so each of `others` goes
/// alone. A test relates at least to itself, so `tests` go together. `launchers` may all be another suite's, so they
/// go with a path that must have an answer anyway.
pub fn starts(
    directory: &str,
    tests: &[&str],
    others: &[&str],
    launchers: &[&str],
) -> Result<Vec<Vec<String>>, String> {
    let anchor = tests.first().or(others.first()).filter(|_| !others.is_empty() && !launchers.is_empty());
    let together =
        anchor.map_or(tests.to_vec(), |&anchor| [&[anchor], tests.get(1..).unwrap_or_default(), launchers].concat());
    let groups = others.chunks(1).chain([together.as_slice()]).filter(|paths| !paths.is_empty());
    if groups.clone().count() > MAX_STARTS {
        return Err(format!("its `related` command would have to start more than {MAX_STARTS} times"));
    }
    Ok(groups.map(|paths| paths.iter().map(|path| seen_from(directory, path)).collect()).collect())
}

/// A path from the top folder, as a command in `directory` must spell it.
fn seen_from(directory: &str, path: &str) -> String {
    let relative = relative(directory, path);
    if relative.starts_with(['-', '@']) { format!("./{relative}") } else { relative }
}

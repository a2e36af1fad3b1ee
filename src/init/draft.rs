//! The set-ups, suites and steps found so far.

use super::recipes::SuiteRecipe;
use super::repository::Repository;
use super::template::{fill, indented, scalar, sequence};
use crate::base::glob::Globs;
use crate::base::text::quoted;
use crate::reports::timing_file;
use indexmap::{IndexMap, IndexSet};

pub const CHECK: &str = "check";
pub const THRESHOLD: &str = "one job's share cannot meet a coverage threshold. Apply it after merging the coverage.";

/// What a project needs before its tests.
#[derive(Clone, Default)]
pub struct Prerequisites {
    /// Items of a workflow's `steps`.
    pub steps: Vec<String>,
    pub setups: Vec<String>,
}

/// One project's use of a recipe.
#[derive(Default)]
pub struct RecipeOptions<'a> {
    pub folder: &'a str,
    pub runner: &'a str,
    /// Each of these starts with a space.
    pub flags: &'a str,
    pub workers: &'a str,
    /// The project's own patterns.
    pub files: Vec<String>,
    /// With how many of the set-ups, from the first, the runner lists its tests. Without, globs find them.
    pub listed_after: Option<usize>,
    pub env: IndexMap<String, String>,
}

/// A line of the table that `init` shows.
pub struct Finding {
    pub suite: String,
    pub kind: &'static str,
    pub files: usize,
    /// What timing files add up to.
    pub seconds: Option<f64>,
}

#[derive(Default)]
pub struct Draft {
    pub setups: String,
    pub suites: String,
    pub steps: IndexSet<String>,
    pub plan_steps: IndexSet<String>,
    pub findings: Vec<Finding>,
    pub notes: IndexSet<String>,
}

/// Outside the top folder, a name starts with its folder's.
fn name_in(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{}-{name}", folder.replace('/', "-")) }
}

fn entry(name: &str, folder: &str, keys: &str) -> String {
    let folder = if folder.is_empty() { String::new() } else { format!("working-directory: {}\n", scalar(folder)) };
    format!("  {}:\n{}", scalar(name), indented(&(folder + keys), 4))
}

fn key(name: &str, values: &[String]) -> String {
    if values.is_empty() { String::new() } else { format!("{name}: {}\n", sequence(values)) }
}

impl Draft {
    pub fn note(&mut self, note: String) {
        self.notes.insert(note);
    }

    /// Gives its name.
    pub fn setup(&mut self, folder: &str, name: &str, run: &str) -> String {
        let name = name_in(folder, name);
        let text = entry(&name, folder, &format!("run: {run}"));
        if !self.setups.contains(&text) {
            self.setups += &text;
        }
        name
    }

    pub fn check(&mut self, folder: &str, name: &str, run: &str, needs: &Prerequisites) {
        let suite = name_in(folder, name);
        self.suites += &entry(&suite, folder, &format!("{}run: {run}", key("setups", &needs.setups)));
        self.steps.extend(needs.steps.iter().cloned());
        self.findings.push(Finding { suite, kind: CHECK, files: 0, seconds: None });
    }

    /// Globs that match nothing add no suite. Says whether one was added.
    pub fn suite(
        &mut self,
        repository: &Repository,
        recipe: &SuiteRecipe,
        used: RecipeOptions,
        needs: &Prerequisites,
    ) -> bool {
        let RecipeOptions { folder, runner, flags, workers, .. } = used;
        let mut patterns = used.files;
        if patterns.is_empty() {
            patterns = recipe.files.split(' ').map(str::to_owned).collect();
        }
        let files = repository.matching(folder, &Globs::parse(&patterns).unwrap_or_default()).len();
        let mut keys = key("setups", &needs.setups);
        match used.listed_after {
            Some(setups) => {
                keys += &format!("{}{}\n", key("list-setups", &needs.setups[..setups]), recipe.list);
                self.plan_steps.extend(needs.steps.iter().cloned());
            }
            None if files == 0 => return false,
            None => keys += &key("files", &patterns),
        }
        keys = fill(&(keys + recipe.run + "\n"), &[("runner", runner), ("flags", flags), ("workers", workers)]);
        if !workers.is_empty() {
            keys += "workers: cpus\n";
        }
        for (index, (name, value)) in used.env.iter().enumerate() {
            keys += &format!("{}  {}: {}\n", if index == 0 { "env:\n" } else { "" }, scalar(name), scalar(value));
        }
        let (mut timings, mut seconds) = (Vec::new(), None);
        for name in repository.find(folder, recipe.timings) {
            let Some(Ok(entries)) = repository.source(folder, name).map(timing_file::read) else { continue };
            *seconds.get_or_insert(0.0) += entries.iter().map(|entry| entry.1).sum::<f64>();
            timings.push(name.to_owned());
        }
        let suite = name_in(folder, recipe.name);
        self.suites += &entry(&suite, folder, &(keys + &key("timings", &timings)));
        self.steps.extend(needs.steps.iter().cloned());
        self.findings.push(Finding { suite, kind: recipe.title, files, seconds });
        true
    }

    /// A note about the suite that was added last.
    pub fn remark(&mut self, text: &str) {
        let suite = self.findings.last().map_or("", |finding| &finding.suite);
        self.note(format!("{}: {text}", quoted(suite)));
    }
}

/// A step, with the inputs that have a value.
pub fn step(action: &str, inputs: &[(&str, &str)]) -> String {
    let given = inputs.iter().filter(|(_, value)| !value.is_empty());
    let inputs: Vec<String> = given.map(|(name, value)| format!("{name}: {}", scalar(value))).collect();
    let with = if inputs.is_empty() { String::new() } else { format!("  with: {{ {} }}\n", inputs.join(", ")) };
    format!("- uses: {action}\n{with}")
}

//! The set-ups, suites and steps found so far.

use super::repository::{Repository, TIMING_FILES};
use super::template::{indented, scalar, sequence};

use crate::base::text::quoted;
use crate::reports::timing_file;
use crate::runners::TestRunner;
use indexmap::IndexSet;

pub const CHECK: &str = "check";
const SCRIPT: &str = "script of each package";

/// What a project needs before its tests.
#[derive(Clone, Default)]
pub struct Prerequisites {
    /// Items of a workflow's `steps`.
    pub steps: Vec<String>,
    pub setups: Vec<String>,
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

    pub findings: Vec<Finding>,
    pub notes: IndexSet<String>,
    /// Each workspace's folder, with a script of its packages that has a suite.
    scripts: IndexSet<(String, String)>,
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

    fn add(&mut self, folder: &str, name: &str, keys: &str, needs: &Prerequisites, kind: &'static str) -> &mut Finding {
        let (wanted, is_taken) =
            (name_in(folder, name), |name: &String| self.findings.iter().any(|found| found.suite == *name));
        let numbered = (2..).map(|number| format!("{wanted}-{number}"));
        let suite = [wanted.clone()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default();
        self.suites += &entry(&suite, folder, &(keys.to_owned() + &key("setups", &needs.setups)));
        self.steps.extend(needs.steps.iter().cloned());
        let place = self.findings.len();
        self.findings.push(Finding { suite, kind, files: 0, seconds: None });
        &mut self.findings[place]
    }

    pub fn check(&mut self, folder: &str, name: &str, run: &str, needs: &Prerequisites) {
        self.add(folder, name, &format!("run: {run}\n"), needs, CHECK);
    }

    /// A script that each package of the workspace in `folder` may have.
    pub fn script(&mut self, folder: &str, name: &str, script: &str, needs: &Prerequisites) {
        self.add(folder, name, &format!("script: {}\n", scalar(script)), needs, SCRIPT);
        self.scripts.insert((folder.to_owned(), script.to_owned()));
    }

    pub fn has_script(&self, folder: &str, script: &str) -> bool {
        self.scripts.contains(&(folder.to_owned(), script.to_owned()))
    }

    pub fn suite(
        &mut self,
        repository: &Repository,
        folder: &str,
        runner: &TestRunner,
        run: &str,
        needs: &Prerequisites,
    ) {
        let mut keys = format!("use: {}\n", runner.name);
        if run != runner.run {
            keys += &format!("run: {}\n", if run.contains('\'') { scalar(run) } else { run.to_owned() });
        }
        let (mut timings, mut seconds) = (Vec::new(), None);
        let patterns = TIMING_FILES.iter().find(|(name, _)| *name == runner.name);
        for name in patterns.iter().flat_map(|(_, patterns)| repository.find(folder, patterns)) {
            let Some(Ok(entries)) = repository.source(folder, name).map(timing_file::read) else { continue };
            *seconds.get_or_insert(0.0) += entries.iter().map(|entry| entry.1).sum::<f64>();
            timings.push(name.to_owned());
        }
        let finding = self.add(folder, runner.name, &(keys + &key("timings", &timings)), needs, runner.title);
        (finding.files, finding.seconds) = (repository.matching(folder, &runner.globs()).len(), seconds);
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

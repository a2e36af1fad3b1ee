//! `init`: the files to write, and what to tell the user.

use super::draft::{CHECK, Draft, Finding};
use super::repository::Repository;
use super::template::scalar;
use super::workflow::{ACTION, WorkflowOptions, workflow};
use super::{node, python, toolchains};
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::measure::Time;
use crate::base::text::{Align, Document, Table, Tone, count, grouped, quoted};
use crate::config::Config;
use crate::config::USUAL_CONFIG;
use crate::runners;

/// Without timings, this few test files are taken to fit in one job.
const FEW_FILES: usize = 20;

/// What the host found, and what the user asked for.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The repository's files, each ending in NUL.
    pub paths: String,
    /// Those that `files_to_read` named, and the config if it exists.
    pub sources: Vec<Source>,
    /// What `git for-each-ref --format='%(refname) %(symref)'` prints.
    pub refs: String,
    /// The branch that is checked out.
    pub branch: String,
    pub config: String,
    pub workflow: String,
    pub workflow_exists: bool,
    pub action: Option<String>,
    pub target: Option<String>,
    pub concurrency: Option<String>,
}

pub struct StarterFiles {
    /// None of them exists.
    pub files: Vec<Source>,
    pub document: Document,
}

fn default_branch<'a>(refs: &'a str, current: &'a str) -> &'a str {
    let declared = refs.lines().find_map(|line| line.strip_prefix("refs/remotes/origin/HEAD refs/remotes/origin/"));
    let exists = |place: &str, name: &str| refs.lines().any(|line| line.trim() == format!("refs/{place}/{name}"));
    let usual = |place| ["main", "master", "trunk", "develop"].into_iter().find(|name| exists(place, name));
    let current = Some(current).filter(|name| !name.is_empty());
    declared.or(usual("remotes/origin")).or(usual("heads")).or(current).unwrap_or("main")
}

fn config_text(survey: &Survey, draft: &Draft) -> String {
    let value = |given: &Option<String>, default: &'static str| match given.as_deref().unwrap_or(default) {
        text if text.chars().all(|c| c.is_ascii_alphanumeric()) && !text.is_empty() => text.to_owned(),
        text => scalar(text),
    };
    format!(
        "version: 1\ntarget: {}\nconcurrency: {} # Your account's jobs at once: Free 20, Pro 40, Team 60, Enterprise 500\n\
         {}{}suites:\n{}",
        value(&survey.target, "10m"),
        value(&survey.concurrency, "20"),
        if draft.setups.is_empty() { "" } else { "setups:\n" },
        draft.setups,
        draft.suites,
    )
}

/// Why a plan would be one job.
fn smallness(draft: &Draft, config: &Config) -> Option<String> {
    let (timed, untimed) = (draft.findings.iter(), draft.findings.iter().filter(|found| found.seconds.is_none()));
    let time = Time::from_seconds(timed.filter_map(|found| found.seconds).sum());
    // Several checks are worth packing, and a suite without the usual file names may be of any size.
    let size = |found: &Finding| match found.files {
        0 if found.kind == CHECK => FEW_FILES / 4,
        0 => FEW_FILES,
        files => files,
    };
    let files: usize = untimed.map(size).sum();
    let fits = config.file.budgets.target().is_some_and(|target| time.0 <= target.0 / 2);
    let because =
        if time.0 > 0 { format!("Its timings add up to {time}") } else { "There are few test files to split".into() };
    (fits && files < FEW_FILES).then_some(because)
}

fn findings(draft: &Draft) -> Table {
    let columns = [("Suite", Align::Left), ("Kind", Align::Left), ("Files", Align::Right), ("Timings", Align::Right)];
    let mut table = Table::new(&columns);
    for found in &draft.findings {
        let files = if found.files == 0 { String::new() } else { grouped(found.files as u64) };
        let time = found.seconds.map(|seconds| Time::from_seconds(seconds).to_string()).unwrap_or_default();
        table.row(vec![found.suite.clone(), found.kind.into(), files, time]);
    }
    table
}

pub fn init(survey: &Survey) -> Result<StarterFiles> {
    let existing = survey.sources.iter().find(|source| source.path == survey.config);
    if existing.is_some() && survey.workflow_exists {
        let message = format!("{} and {} exist already", quoted(&survey.config), quoted(&survey.workflow));
        return Err(Error::input(
            message,
            "Nothing is overwritten. Name other files with `--config` and `--workflow`.",
        ));
    }
    let (repository, mut draft) = (Repository::new(&survey.paths, &survey.sources), Draft::default());
    node::detect(&repository, &mut draft)?;
    python::detect(&repository, &mut draft)?;
    toolchains::detect(&repository, &mut draft);
    if draft.findings.is_empty() && existing.is_none() {
        let known = runners::ALL.map(|runner| runner.title).join(", ");
        let help = format!(
            "`init` knows {known}. For anything else, write {} with `version: 1` and \
             `suites: {{ test: {{ run: make test }} }}`, and run `init` again for the workflow. {}",
            quoted(&survey.config),
            Vec::from_iter(draft.notes).join(" "),
        );
        return Err(Error::input("no tests were found", help.trim_end()));
    }
    let config =
        Config::parse(existing.cloned().unwrap_or_else(|| Source::new(&survey.config, config_text(survey, &draft))))?;

    let mut options =
        WorkflowOptions { branch: default_branch(&survey.refs, &survey.branch).into(), ..WorkflowOptions::default() };
    options.config = Some(survey.config.clone()).filter(|path| path != USUAL_CONFIG);
    options.action = survey.action.clone().unwrap_or(options.action);
    if !draft.steps.is_empty() {
        options.steps = draft.steps.iter().map(String::as_str).collect();
    }
    let (mut files, mut document) = (Vec::new(), Document::default());
    let kept = |path: &str| format!("{} exists, and stays as it is.", quoted(path));
    if existing.is_some() {
        document.paragraph(kept(&survey.config));
    } else {
        files.push(config.source.clone());
        document.heading(format!("Found {}", count(draft.findings.len(), "suite")));
        document.table(findings(&draft));
        document.list(draft.notes.iter().cloned().collect());
        if let Some(because) = smallness(&draft, &config) {
            let text = format!(
                "{because}. If one job runs everything within the target, the plan and gate jobs cost more than they \
                 save: two billed minutes and about half a minute a run."
            );
            document.toned(Tone::Warning, text);
        }
    }
    let mut next =
        vec!["Run `ci-planner plan` to see the jobs. Estimates are guesses until something is measured.".into()];
    if survey.workflow_exists {
        document.paragraph(kept(&survey.workflow));
    } else {
        files.push(Source::new(&survey.workflow, workflow(&config, &options)));
        if options.action == ACTION && ACTION.starts_with("org/") {
            next.push(format!("In the workflow, replace {} with the Action's address.", quoted(ACTION)));
        }
        next.push(format!("Commit and push. Your timings are learnt from the runs on {}.", quoted(&options.branch)));
        next.push("Make `gate` the required status check, and remove the jobs that it replaces.".into());
    }
    document.heading("Next");
    document.list(next);
    Ok(StarterFiles { files, document })
}

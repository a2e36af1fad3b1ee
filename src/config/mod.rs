//! From YAML to a checked config.

mod budgets;
pub mod catalogue;
mod command;
mod estimate;
mod merge_gate;
mod policy;
pub mod read;
mod runner;
mod settings;
mod suite;
mod validate;
pub mod values;
mod variants;

pub use budgets::{Budgets, Concurrency, Effort, MAX_ROWS, Margin, Objective, Seed};
pub use command::{Command, Execution, Shell, UNITS, UNITS_FILE, WORKERS};
pub use estimate::Estimate;
pub use merge_gate::MergeGate;
pub use policy::{Admission, Association, ChangeRules, Ecosystem, Registrations, Rule, Spend};
pub use runner::{Class, Interruption, Runner, RunnerGroup, RunsOn, Spot};
pub use settings::{Overrides, Settings};
pub use suite::{Moment, Setup, Suite, Together, Workers};
pub use variants::Work;

use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::text::quoted;
use crate::base::yaml::{self, Node, Value};
use read::{At, Many, Named, Names, NamesOrList, Read, Reader, entries, mentions, section};
use runner::RunnerSetting;
use values::{Json, Whole};

const VERSION: u32 = 1;
const DEFAULT_RUNNER: &str = "ubuntu-latest";
/// What every GitHub account may run at once.
const DEFAULT_CONCURRENCY: u32 = 20;
const MAX_SUITES: usize = 10_000;
const MAX_NAMES: usize = 256;

section! {
    /// The config of ci-planner, by default `.github/ci-planner.yml`.
    pub struct File includes budgets: Budgets where {
        /// The version of this format: 1.
        version: Whole<VERSION, VERSION>,
        /// The work to place, by name.
        suites: Names<Suite>,
        /// Runner classes by name, or a list of labels. Default: GitHub's standard Linux runner.
        runners: NamesOrList<RunnerSetting>,
        /// Preparation that suites share, by name.
        setups: Names<Setup>,
        /// What the workflow provides to a job, by name: any values, which reach it as `matrix.vars`. Work in different
        /// environments never shares a job.
        environments: Names<Names<Json>>,
        /// Workflow jobs with a matrix of their own, by name. Work in different lanes never shares a job.
        lanes: Names<Lane>,
        /// Sets of overrides, by name.
        profiles: Names<Profile>,
        /// The profile to use when nothing else chooses one.
        profile: At<String>,
        /// Whether the repository is public, where GitHub's standard runners are free and larger. Default: what the
        /// event says, or `false`.
        public: bool,
        /// How changed paths select work.
        changes: ChangeRules,
        /// Ordered rules that choose the profile from the event.
        rules: Many<Rule>,
        /// What `forecast` assumes.
        forecast: Spend,
        /// How the local merge gate reports, and whose reports count.
        merge_gate: MergeGate,
    }
}

section! {
    /// A workflow job with a matrix of its own.
    pub struct Lane where {
        /// Lanes that must end before this one starts.
        needs: Many<At<String>>,
    }
}

section! {
    /// Overrides of the top level.
    pub struct Profile includes budgets: Budgets where {
        /// The runners that may be used: a list, or a map from each to the keys that change. Default: all.
        runners: NamesOrList<RunnerSetting>,
        /// Suites to route differently, by name.
        suites: Names<Route>,
    }
}

section! {
    /// Where a suite runs under a profile.
    pub struct Route where {
        /// Replaces the suite's `runners`.
        runners: At<Many<At<String>>>,
    }
}

impl File {
    pub fn runners(&self) -> &[Named<RunnerSetting>] {
        self.runners.as_ref().map_or(&[], |runners| &runners.0)
    }
}

/// A config with no mistake in it.
#[derive(Clone, Debug)]
pub struct Config {
    pub source: Source,
    pub file: File,
    /// Every suite and variant, in order of name.
    pub work: Vec<Work>,
}

impl Config {
    pub fn parse(source: Source) -> Result<Self> {
        let root = yaml::parse(&source)?;
        refuse_other_version(&root, &source)?;
        let mut reader = Reader::new(&source);
        let mut file = File::read(&root, &mut reader).unwrap_or_default();
        if matches!(root.value, Value::Map(_) | Value::Null) {
            require_essentials(&root, &file, &mut reader);
        }
        refuse_excess(&file, &source)?;
        if file.runners().is_empty() {
            let name = At { value: DEFAULT_RUNNER.to_owned(), place: root.place };
            file.runners = Some(NamesOrList(vec![Named { name, value: RunnerSetting::default(), sound: true }]));
            file.budgets.concurrency.get_or_insert(Concurrency::All(DEFAULT_CONCURRENCY));
        }
        let expand = |suite| variants::expand(suite, &file, &mut reader);
        let mut work: Vec<Work> = entries(&file.suites).iter().flat_map(expand).collect();
        work.sort_by(|a, b| a.name.cmp(&b.name));
        validate::check(&file, &work, &mut reader);

        let config = Self { source: source.clone(), file, work };
        config.check_routes_without_profiles(&mut reader);
        reader.finish().map(|()| config)
    }

    /// With profiles, where a suite may run is known only once one is chosen. A public repository's runners are the
    /// larger ones, so what fails here fails everywhere.
    fn check_routes_without_profiles(&self, reader: &mut Reader) {
        if entries(&self.file.profiles).is_empty() && self.file.runners().iter().all(|runner| runner.sound) {
            let settings = self.settings_of(None, true);
            let defined = |name: &At<String>| settings.classes.iter().any(|class| class.name == **name);
            let judged = |work: &&Work| work.sound && work.runners.iter().flat_map(|runners| &runners.0).all(defined);
            let in_ci = |work: &&Work| work.runs_in_ci();
            self.work
                .iter()
                .filter(judged)
                .filter(in_ci)
                .for_each(|work| settings::check_route(&settings, work, reader));
        }
    }
}

/// Read first: under another version every other key may mean something else.
fn refuse_other_version(root: &Node, source: &Source) -> Result<()> {
    match root.get("version").and_then(|node| Some((node.text()?.trim().parse::<u32>().ok()?, node.place))) {
        Some((version, place)) if version > VERSION => {
            let message = format!("this ci-planner reads config version {VERSION}, not {version}");
            Err(Diagnostic::new(message, "Use a newer ci-planner, or write `version: 1`.").at(source, place).into())
        }
        _ => Ok(()),
    }
}

fn require_essentials(root: &Node, file: &File, reader: &mut Reader) {
    if !mentions(root, "version") {
        reader.error(root.place, "the config has no `version`", "Start it with `version: 1`.");
    }
    if !mentions(root, "suites") || file.suites.as_ref().is_some_and(|suites| suites.0.is_empty()) {
        let help = "Add one, such as `suites: { test: { run: npm test } }`.";
        reader.error(root.get("suites").unwrap_or(root).place, "the config has no suites", help);
    }
}

fn refuse_excess(file: &File, source: &Source) -> Result<()> {
    let variants = |suite: &Named<Suite>| suite.variants.as_ref().map_or(1, |variants| variants.0.len());
    for (section, found, limit) in [
        ("suites", entries(&file.suites).iter().map(variants).sum(), MAX_SUITES),
        ("setups", entries(&file.setups).len(), MAX_SUITES),
        ("runners", file.runners().len(), MAX_NAMES),
        ("lanes", entries(&file.lanes).len(), MAX_NAMES),
        ("profiles", entries(&file.profiles).len(), MAX_NAMES),
    ] {
        if found > limit {
            let message = format!("{} has {found} entries, past the limit of {limit}", quoted(section));
            return Err(Diagnostic::new(message, "Merge some, or use several configs.").in_file(&source.path).into());
        }
    }
    Ok(())
}

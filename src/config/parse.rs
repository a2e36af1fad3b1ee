//! A whole config, read and checked.

use super::budgets::Concurrency;
use super::file::{File, Profile, VERSION};
use super::lanes::{self, OrderedLanes};
use super::read::{At, Named, NamesOrList, Read, Reader, entries, find, mentions, names};
use super::runner::RunnerSetting;
use super::settings::{self, Overrides, Settings};
use super::suite::{Setup, Suite};
use super::work::Work;
use super::{needs, validate, variants};
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::order::Order;
use crate::base::text::{choose_from, quoted};
use crate::base::yaml::{self, Node, Value};

const DEFAULT_RUNNER: &str = "ubuntu-latest";
/// What every GitHub account may run at once.
const DEFAULT_CONCURRENCY: u32 = 20;
const MAX_SUITES: usize = 10_000;
const MAX_NAMES: usize = 256;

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
        work.order_by(|a, b| a.name.cmp(&b.name));
        validate::check(&file, &work, &mut reader);
        needs::connect(&mut file, &mut work, &mut reader);

        let config = Self { source: source.clone(), file, work };
        config.check_routes_without_profiles(&mut reader);
        reader.finish().map(|()| config)
    }

    /// `profile` is the one that a rule chose: an input overrides it, and it overrides the config's default.
    /// `public` says whether the repository is, unless the config does.
    pub fn settings(&self, overrides: &Overrides, profile: Option<&str>, public: bool) -> Result<Settings> {
        let name = overrides.profile().or(profile).or(self.file.profile.as_ref().map(|name| name.as_str()));
        let chosen = name.map(|name| self.profile(name)).transpose()?;
        let mut reader = Reader::new(&self.source);
        let mut settings = Settings::new(&self.file, &self.work, chosen, public);
        settings.budgets.overlay(&overrides.budgets(&mut reader));
        reader.finish().map(|()| settings)
    }

    fn profile(&self, name: &str) -> Result<&Named<Profile>> {
        let profiles = entries(&self.file.profiles);
        let in_any_case = || profiles.iter().find(|profile| profile.name.eq_ignore_ascii_case(name));
        find(profiles, name).or_else(in_any_case).ok_or_else(|| {
            let help = match profiles {
                [] => "Define it under `profiles`, or pass no profile.".to_owned(),
                _ => choose_from(name, &names(profiles)),
            };
            Error::input(format!("{} has no profile {}", self.source.path, quoted(name)), help)
        })
    }

    /// Refuses a suite that has nowhere to run, or that would land on whichever platform is cheapest.
    pub fn check_routes<'a>(&self, settings: &Settings, work: impl Iterator<Item = &'a Work>) -> Result<()> {
        let mut reader = Reader::new(&self.source);
        work.for_each(|work| settings::check_route(settings, work, &mut reader));
        reader.finish()
    }

    /// The set-ups of these lists, each once. Each list's order holds; where lists disagree, the file's does.
    pub fn setups_in_order<'a>(&self, lists: impl Iterator<Item = &'a [At<String>]>) -> Vec<&Named<Setup>> {
        let mut lists: Vec<Vec<&str>> = lists.map(|list| list.iter().map(|name| name.as_str()).collect()).collect();
        let mut ordered = Vec::new();
        loop {
            let leads = |setup: &&Named<Setup>| lists.iter().any(|list| list.first() == Some(&setup.name.as_str()));
            let waits = |setup: &Named<Setup>| {
                lists.iter().any(|list| list.iter().position(|name| *name == *setup.name) > Some(0))
            };
            let Some(next) = entries(&self.file.setups).iter().filter(leads).min_by_key(|setup| waits(setup)) else {
                return ordered;
            };
            lists.iter_mut().for_each(|list| list.retain(|name| *name != *next.name));
            ordered.push(next);
        }
    }

    pub fn lanes_in_order(&self) -> OrderedLanes<'_> {
        lanes::in_order(&self.file, &self.work)
    }

    /// With profiles, where a suite may run is known only once one is chosen. A public repository's runners are the
    /// larger ones, so what fails here fails everywhere.
    fn check_routes_without_profiles(&self, reader: &mut Reader) {
        if entries(&self.file.profiles).is_empty() && self.file.runners().iter().all(|runner| runner.sound) {
            let settings = Settings::new(&self.file, &self.work, None, true);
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

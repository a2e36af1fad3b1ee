//! The steps before the solver. Between them the host fetches what the last one asked for.

use super::discovery::Found;
use super::public::Note;
use super::reuse::CleanTree;
use crate::base::date::Day;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::text::{choose_from, listed, quoted};
use crate::config::{ChangeRules, Config, Moment, Overrides, Settings, Work};
use crate::github::{Context, Event, QueueWait};
use crate::select::{self, Changes, Choice, Comparison, Coverage, Diff, Scope, Selector};
use serde::Deserialize;
use tsify::Tsify;

const DEFAULT_FULL_LABEL: &str = "ci:full";

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub config: Source,
    #[serde(default)]
    pub overrides: Overrides,
    /// Absent outside a workflow.
    #[serde(default)]
    pub context: Option<Context>,
    /// Default: the event's, or `merge`.
    #[serde(default)]
    pub moment: Option<String>,
    /// Runs every suite, whatever changed and whatever its moments.
    #[serde(default)]
    pub full: bool,
    /// Adds a sample of each suite on every class, so that their speeds can be learned.
    #[serde(default)]
    pub calibrate: bool,
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Inputs {
    /// An answer to each of the planner's `searches`.
    pub found: Vec<Found>,
    /// Timing stores, which are merged.
    pub stores: Vec<Source>,
    /// Without it, timings never count as old.
    pub today: Option<Day>,
    pub commit: Option<String>,
}

#[derive(Clone)]
pub struct Planner {
    pub config: Config,
    pub event: Option<Event>,
    pub settings: Settings,
    pub moment: Moment,
    pub scope: Scope,
    /// One for each of the settings' `work`.
    pub choices: Vec<Choice>,
    pub(super) waits: Vec<(String, QueueWait)>,
    pub notes: Vec<Note>,
    /// Known where the gate should leave proof for `reuse`.
    pub tree: Option<CleanTree>,
    pub(super) renames: Vec<(String, String)>,
    pub(super) calibrate: bool,
    overrides: Overrides,
}

impl Planner {
    /// Everything of the moment is selected until `select` says what changed.
    pub fn new(request: Request) -> Result<Self> {
        let config = Config::parse(request.config)?;
        let event = request.context.map(Event::new).transpose()?;
        let moment = match request.moment.as_deref().filter(|word| !word.trim().is_empty()) {
            Some(word) => Moment::from_word(word).ok_or_else(|| {
                Error::input(format!("there is no moment {}", quoted(word)), choose_from(word, Moment::WORDS))
            })?,
            None => event.as_ref().map_or(Moment::Merge, Event::moment),
        };
        let label =
            config.file.changes.as_ref().and_then(|rules| rules.full_label.as_deref()).unwrap_or(DEFAULT_FULL_LABEL);
        let scope = match &event {
            _ if request.full => Scope::Full("full coverage was asked for".into()),
            Some(event) if event.has_label(label) => {
                Scope::Full(format!("the pull request has the label {}", quoted(label)))
            }
            _ if request.calibrate => Scope::Moment("this is a calibration run".into()),
            _ => Scope::Changed(Diff::default()),
        };
        let (settings, notes) = route(&config, event.as_ref(), &request.overrides)?;
        let (calibrate, overrides) = (request.calibrate, request.overrides);
        let (choices, waits, tree, renames) = Default::default();
        let mut planner =
            Self { config, event, settings, moment, scope, choices, waits, notes, tree, renames, calibrate, overrides };
        planner.select(Changes::default());
        Ok(planner)
    }

    /// The same selection under another profile.
    pub fn with_profile(&self, profile: &str) -> Result<Self> {
        let overrides = Overrides { profile: Some(profile.to_owned()), ..self.overrides.clone() };
        let (settings, notes) = route(&self.config, self.event.as_ref(), &overrides)?;
        Ok(Self { settings, notes, overrides, ..self.clone() })
    }

    fn ignores_changes(&self) -> bool {
        matches!(self.scope, Scope::Full(_)) || self.calibrate
    }

    /// What to compare this run with.
    pub fn comparison(&self) -> Comparison {
        let narrows = |work: &Work| work.when.is_some() || work.affected.is_some() || work.at.is_some();
        let has_rules = self.config.file.changes.is_some() || self.settings.work.iter().any(narrows);
        match Comparison::of(self.event.as_ref(), self.moment) {
            _ if self.ignores_changes() => Comparison::None { reason: "full coverage was asked for".into() },
            // A pull request's diff still finds renamed tests, and costs no request.
            Comparison::LastGreen { .. } | Comparison::Branch { .. } if !has_rules => {
                Comparison::None { reason: "the config has no `when` or `changes`".into() }
            }
            comparison => comparison,
        }
    }

    /// The names of the files that `select` needs as manifests.
    pub fn manifest_names(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = self
            .settings
            .work
            .iter()
            .filter_map(|work| work.affected)
            .flat_map(select::manifest_names)
            .copied()
            .collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The folders that `when` globs start in. One that is not there would never select its suite.
    pub fn folders_named(&self) -> Vec<String> {
        let globs = self.settings.work.iter().filter_map(|work| work.when.as_ref()).flat_map(|when| when.iter());
        let roots = globs.filter(|glob| !glob.subtracts).map(|glob| glob.root().trim_end_matches('/'));
        let mut folders: Vec<String> = roots.filter(|root| !root.is_empty()).map(str::to_owned).collect();
        folders.sort();
        folders.dedup();
        folders
    }

    pub fn select(&mut self, changes: Changes) {
        let is_deleted = |folder: &str| changes.deleted.iter().any(|path| path.starts_with(folder));
        for folder in changes.missing.iter().filter(|folder| !is_deleted(folder)) {
            self.notes.push(Note::warning(format!(
                "A `when` names {}, which does not exist. Its globs start at the top folder.",
                quoted(folder)
            )));
        }
        let inside =
            changes.submodules.first().map(|path| format!("what changed in the submodule {} is unknown", quoted(path)));
        if !self.ignores_changes() {
            self.scope = match (changes.paths, changes.doubt.or(inside), self.comparison()) {
                (_, Some(doubt), _) => Scope::Doubt(doubt),
                (Some(paths), None, _) => {
                    let mut paths: Vec<String> = paths.into_iter().chain(changes.deleted.iter().cloned()).collect();
                    paths.sort_unstable();
                    paths.dedup();
                    Scope::Changed(Diff { base: changes.base, paths, deleted: changes.deleted })
                }
                (None, None, Comparison::None { reason }) => Scope::Moment(reason),
                (None, None, _) => Scope::Doubt("the changed paths are unknown".into()),
            };
        }
        self.renames = changes.renames;
        self.choose(&changes.manifests);
    }

    /// Selects every suite of the moment, and no other.
    pub fn select_moment(&mut self) {
        self.scope = Scope::Moment("the whole moment was asked for".into());
        self.choose(&[]);
    }

    fn choose(&mut self, manifests: &[Source]) {
        let config_path = crate::base::paths::join("", &self.config.source.path);
        let no_rules = ChangeRules::default();
        let selector = Selector {
            moment: self.moment,
            scope: &self.scope,
            rules: self.config.file.changes.as_ref().unwrap_or(&no_rules),
            own_files: self.event.iter().filter_map(select::workflow_path).chain([config_path.as_str()]).collect(),
            manifests,
        };
        self.choices = selector.choose(&self.settings.work);
    }

    /// The suites that run, each with its index in the settings' `work`.
    pub fn selected(&self) -> impl Iterator<Item = (usize, &Work, &Coverage)> {
        let chosen = self.settings.work.iter().zip(&self.choices).enumerate();
        chosen.filter_map(|(index, (work, choice))| Some((index, work, choice.coverage.as_ref()?)))
    }

    /// Pull requests and the merge queue want their answer soon; elsewhere every failure is worth knowing.
    pub fn fail_fast(&self) -> bool {
        self.event.as_ref().is_some_and(|event| event.is_pull_request() || event.name() == "merge_group")
    }
}

/// The profile and the runners that this event gets.
fn route(config: &Config, event: Option<&Event>, overrides: &Overrides) -> Result<(Settings, Vec<Note>)> {
    let rule = event.and_then(|event| select::matching_rule(config, event));
    let chosen = rule.and_then(|(number, rule)| Some((number, rule.profile.as_ref()?.as_str())));
    let public = config.file.public.unwrap_or(event.is_some_and(Event::is_public));
    let mut settings = config.settings(overrides, chosen.map(|(_, profile)| profile), public)?;
    let mut notes = Vec::new();
    if let Some((number, profile)) = chosen.filter(|_| overrides.profile().is_none()) {
        notes.push(Note::info(format!("Rule {number} chose the profile {}.", quoted(profile))));
    }
    if event.is_some_and(Event::is_from_fork) && rule.is_none_or(|(_, rule)| rule.allow_fork != Some(true)) {
        let refused = select::keep_fork_on_github(config, &mut settings, public);
        if !refused.is_empty() {
            let refused = listed(&refused, 5);
            notes.push(Note::info(format!(
                "A fork's work stays on GitHub's runners, off {refused}, until a rule has `allow-fork`."
            )));
        }
    }
    Ok((settings, notes))
}

//! The second stage: which suites run, and how much of each.

use super::note::Note;
use super::situation::Situation;
use crate::base::diagnostic::Source;
use crate::base::paths::join;
use crate::base::text::quoted;
use crate::config::{ChangeRules, Work};
use crate::select::{self, Changes, Choice, Comparison, Coverage, Diff, Scope, Selector};

const DEFAULT_FULL_LABEL: &str = "ci:full";

#[derive(Clone)]
pub struct Selection {
    pub scope: Scope,
    /// One for each of the settings' `work`.
    pub choices: Vec<Choice>,
    /// Old and new paths.
    pub renames: Vec<(String, String)>,
    pub notes: Vec<Note>,
}

/// The scope of a run that asks for its suites whatever changed.
fn demanded_scope(situation: &Situation) -> Option<Scope> {
    let rules = situation.config.file.changes.as_ref();
    let label = rules.and_then(|rules| rules.full_label.as_deref()).unwrap_or(DEFAULT_FULL_LABEL);
    match &situation.event {
        _ if situation.full => Some(Scope::Full("full coverage was asked for".into())),
        Some(event) if event.has_label(label) => {
            Some(Scope::Full(format!("the pull request has the label {}", quoted(label))))
        }
        _ => situation.calibrate.then(|| Scope::Moment("this is a calibration run".into())),
    }
}

impl Selection {
    /// What to compare the run with.
    pub fn comparison(situation: &Situation) -> Comparison {
        let narrows = |work: &Work| work.when.is_some() || work.affected.is_some() || work.at.is_some();
        let has_rules = situation.config.file.changes.is_some() || situation.settings.work.iter().any(narrows);
        match Comparison::of(situation.event.as_ref(), situation.moment) {
            _ if demanded_scope(situation).is_some() => {
                Comparison::None { reason: "full coverage was asked for".into() }
            }
            // A pull request's diff still finds renamed tests, and costs no request.
            Comparison::LastGreen { .. } if !has_rules => {
                Comparison::None { reason: "the config has no `when` or `changes`".into() }
            }
            comparison => comparison,
        }
    }

    /// Of the project's files, those whose text `by_changes` needs as manifests.
    pub fn manifests_among<'a>(situation: &Situation, paths: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let ecosystems = situation.settings.work.iter().filter_map(|work| work.affected);
        let names: Vec<&str> = ecosystems.flat_map(select::manifest_names).copied().collect();
        paths.filter(|path| names.contains(&crate::base::paths::split_path(path).1)).collect()
    }

    /// Whether `manifests_among` can have a use for any file.
    pub fn needs_manifests(situation: &Situation) -> bool {
        situation.settings.work.iter().any(|work| work.affected.is_some())
    }

    /// The folders that `when` globs start in. One that is not there would never select its suite.
    pub fn folders_named(situation: &Situation) -> Vec<String> {
        let globs = situation.settings.work.iter().filter_map(|work| work.when.as_ref()).flat_map(|when| when.iter());
        let roots = globs.filter(|glob| !glob.subtracts).map(|glob| glob.root().trim_end_matches('/'));
        let mut folders: Vec<String> = roots.filter(|root| !root.is_empty()).map(str::to_owned).collect();
        folders.sort();
        folders.dedup();
        folders
    }

    pub fn by_changes(situation: &Situation, changes: Changes) -> Self {
        let is_deleted = |folder: &str| changes.deleted.iter().any(|path| path.starts_with(folder));
        let missing = changes.missing.iter().filter(|folder| !is_deleted(folder)).map(|folder| {
            let folder = quoted(folder);
            Note::warning(format!("A `when` names {folder}, which does not exist. Its globs start at the top folder."))
        });
        let notes = missing.collect();
        let inside =
            changes.submodules.first().map(|path| format!("what changed in the submodule {} is unknown", quoted(path)));
        let by_diff = || match (changes.paths, changes.doubt.or(inside), Self::comparison(situation)) {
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
        let scope = demanded_scope(situation).unwrap_or_else(by_diff);
        Self { renames: changes.renames, notes, ..Self::of_scope(situation, scope, &changes.manifests) }
    }

    /// Every suite of the moment, and no other.
    pub fn of_moment(situation: &Situation) -> Self {
        Self::of_scope(situation, Scope::Moment("the whole moment was asked for".into()), &[])
    }

    fn of_scope(situation: &Situation, scope: Scope, manifests: &[Source]) -> Self {
        let (config_path, no_rules) = (join("", &situation.config.source.path), ChangeRules::default());
        let workflow = situation.event.iter().filter_map(|event| event.workflow_path());
        let selector = Selector {
            moment: situation.moment,
            scope: &scope,
            rules: situation.config.file.changes.as_ref().unwrap_or(&no_rules),
            own_files: workflow.chain([config_path.as_str()]).collect(),
            manifests,
        };
        let choices = selector.choose(&situation.settings.work);
        Self { scope, choices, renames: Vec::new(), notes: Vec::new() }
    }

    /// The suites that run, each with its index in the settings' `work`.
    pub fn selected<'a>(&'a self, situation: &'a Situation) -> impl Iterator<Item = (usize, &'a Work, &'a Coverage)> {
        let chosen = situation.settings.work.iter().zip(&self.choices).enumerate();
        chosen.filter_map(|(index, (work, choice))| Some((index, work, choice.coverage.as_ref()?)))
    }

    pub fn is_empty(&self) -> bool {
        self.choices.iter().all(|choice| choice.coverage.is_none())
    }
}

//! The second stage: which suites run, and how much of each.

use super::note::Note;
use super::situation::Situation;
use crate::base::paths::join;
use crate::base::text::quoted;
use crate::config::{Moment, Work};
use crate::history::store_path;
use crate::select::{self, Changes, Choice, Codebase, Comparison, Contents, Coverage, Diff, Scope, Selector};

const DEFAULT_FULL_LABEL: &str = "ci:full";

#[derive(Clone)]
pub struct Selection {
    pub scope: Scope,
    /// What Nx and Turborepo are to compare with. Without one they run everything.
    pub base: Option<String>,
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
        Some(event) if event.name() == "workflow_dispatch" && !situation.moment_was_given => {
            Some(Scope::Full("this is a manual run".into()))
        }
        _ => situation.calibrate.then(|| Scope::Moment("this is a calibration run".into())),
    }
}

/// The suites with `affected` or `related` that may run at this moment.
fn narrowed_suites(situation: &Situation) -> impl Iterator<Item = &Work> {
    let may_run = |work: &&Work| {
        work.moments().contains(&situation.moment) || situation.moment == Moment::Merge && work.runs_in_ci()
    };
    situation.settings.work.iter().filter(may_run).filter(|work| work.affected.is_some() || work.related.is_some())
}

impl Selection {
    /// What to compare the run with.
    pub fn comparison(situation: &Situation) -> Comparison {
        let narrows = |work: &Work| work.when.is_some() || work.affected.is_some() || work.at.is_some();
        let has_rules = situation.passes_on_base
            || situation.config.file.changes.is_some()
            || situation.settings.work.iter().any(narrows);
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

    /// Whether `by_changes` has a use for `Changes::codebase`.
    pub fn needs_codebase(situation: &Situation) -> bool {
        demanded_scope(situation).is_none() && narrowed_suites(situation).next().is_some()
    }

    /// The files to add to `contents` next. There are none once it is ready.
    pub fn files_to_read(situation: &Situation, contents: &Contents) -> Vec<String> {
        select::files_to_read(narrowed_suites(situation), contents)
    }

    /// The folders that `when` globs start in. One that is not there would never select its suite.
    pub fn folders_named(situation: &Situation) -> Vec<String> {
        let globs = situation.settings.work.iter().filter_map(|work| work.when.as_ref()).flat_map(|when| when.iter());
        let roots = globs.filter(|glob| !glob.subtracts).map(|glob| glob.root().trim_end_matches('/'));
        let mut folders: Vec<String> = roots.filter(|root| !root.is_empty()).map(str::to_owned).collect();
        folders.sort_unstable();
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
            (Some(mut paths), None, _) => {
                let (mut deleted, config) = (changes.deleted, join("", &situation.config.source.path));
                [&mut paths, &mut deleted]
                    .into_iter()
                    .for_each(|paths| paths.retain(|path| *path != store_path(&config)));
                Scope::Changed(Diff::new(changes.base, paths, deleted))
            }
            (None, None, Comparison::None { reason }) => Scope::Moment(reason),
            (None, None, _) => Scope::Doubt("the changed paths are unknown".into()),
        };
        let scope = demanded_scope(situation).unwrap_or_else(by_diff);
        Self { renames: changes.renames, notes, ..Self::of_scope(situation, scope, changes.codebase.as_deref()) }
    }

    /// Every suite of the moment, and no other.
    pub fn of_moment(situation: &Situation) -> Self {
        Self::of_scope(situation, Scope::Moment("the whole moment was asked for".into()), None)
    }

    fn of_scope(situation: &Situation, scope: Scope, codebase: Option<&Codebase>) -> Self {
        let config_path = join("", &situation.config.source.path);
        let workflow = situation.event.iter().filter_map(|event| event.workflow_path());
        let selector = Selector {
            config: &situation.config,
            moment: situation.moment,
            scope: &scope,
            own_files: workflow.chain([config_path.as_str()]).collect(),
            codebase,
        };
        let (mut choices, base) = (selector.choose(&situation.settings.work), selector.base());
        select::follow_needs(&situation.settings.work, situation.moment, &mut choices);
        Self { scope, base, choices, renames: Vec::new(), notes: Vec::new() }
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

//! Which suites run, how much of each, and why.

use super::changes::{Diff, Scope};
use super::codebase::Codebase;
use super::contents::Contents;
use super::ownership::Ownership;
use super::path_index::{Matches, PathIndex};
use super::related::{self, SetUpFiles};
use super::workspace::{Reach, Workspace};
use crate::base::glob::Glob;
use crate::base::text::{count, grouped, listed, quoted};

use crate::config::{Config, Ecosystem, Moment, Work};
use std::cell::OnceCell;

#[derive(Clone, Debug)]
pub struct Choice {
    /// `None` if the suite does not run.
    pub coverage: Option<Coverage>,
    pub reason: String,
    /// A link to what already proved the suite.
    pub evidence: Option<String>,
}

/// Which of a suite's units run. A changed one always does.
#[derive(Clone, Debug)]
pub enum Coverage {
    All,
    /// An early look at a suite that runs whole at a later moment.
    ChangedUnits,
    Projects(Reach),
    /// Those that the suite's `related` command names. It starts once with each list of paths, which are relative to the
    /// suite's folder.
    Related(Vec<Vec<String>>),
}

impl Choice {
    pub fn runs(coverage: Coverage, reason: impl Into<String>) -> Self {
        Self { coverage: Some(coverage), reason: reason.into(), evidence: None }
    }

    pub fn skips(reason: impl Into<String>) -> Self {
        Self { coverage: None, reason: reason.into(), evidence: None }
    }
}

pub struct Selector<'a> {
    pub config: &'a Config,
    pub moment: Moment,
    pub scope: &'a Scope,
    /// The config and the workflow: a change to them selects everything.
    pub own_files: Vec<&'a str>,
    /// Without it, `affected` and `related` leave nothing out.
    pub codebase: Option<&'a Codebase>,
}

/// The changed paths that one suite's keys match, as indices.
#[derive(Default)]
struct Matched<'a> {
    /// Each glob of its `when`, with its paths.
    globs: Vec<(&'a Glob, Matches)>,
    by_when: Matches,
    by_files: Matches,
}

fn holds(matches: &[usize], path: usize) -> bool {
    matches.binary_search(&path).is_ok()
}

/// One diff, with what all suites need to know of it.
struct Change<'a> {
    diff: &'a Diff,
    /// For each path, whether it is under `changes.nothing`.
    ignored: Vec<bool>,
    ownership: Ownership,
    /// Why every suite of the moment runs.
    everything: Option<String>,
    /// For Node and for Cargo, what the paths that are not ignored reach.
    reaches: [OnceCell<Result<Reach, String>>; 2],
}

/// The files that `affected` and `related` need next. There are none once all are read, or a bound is reached.
pub fn files_to_read<'a>(work: impl Iterator<Item = &'a Work>, contents: &Contents) -> Vec<String> {
    let mut ecosystems = Vec::new();
    let mut wanted = Vec::new();
    for work in work {
        if work.related.is_some() {
            let mut needed = SetUpFiles::of(work, contents).needed;
            needed.extend(related::test_code(work, contents));
            needed.sort_unstable();
            needed.dedup();
            wanted = contents.next_of(needed);
        } else if let Some(ecosystem) = work.affected.filter(|ecosystem| !ecosystems.contains(ecosystem)) {
            ecosystems.push(ecosystem);
            wanted = contents.next_of(Workspace::files(ecosystem, contents));
        }
        if !wanted.is_empty() {
            break;
        }
    }
    wanted
}

impl Selector<'_> {
    /// One choice for each of `work`.
    pub fn choose(&self, work: &[Work]) -> Vec<Choice> {
        let whole = |work: &Work, reason: &str, out_of_moment: bool| match self.is_due(work) || out_of_moment {
            true => Choice::runs(Coverage::All, reason),
            false => waits(work),
        };
        let may_be_touched = |work: &Work| self.can_come_back(work) && work.can_be_touched();
        match self.scope {
            Scope::Moment(reason) => work.iter().map(|work| whole(work, reason, false)).collect(),
            Scope::Doubt(reason) => work.iter().map(|work| whole(work, reason, may_be_touched(work))).collect(),
            Scope::Full(reason) => work.iter().map(|work| whole(work, reason, work.runs_in_ci())).collect(),
            Scope::Changed(diff) => self.choose_by(diff, work),
        }
    }

    /// What the change was compared with, unless it selects everything.
    pub fn base(&self) -> Option<String> {
        let Scope::Changed(diff) = self.scope else { return None };
        diff.base.clone().filter(|_| self.reason_for_everything(&diff.paths).is_none())
    }

    fn is_due(&self, work: &Work) -> bool {
        work.moments().contains(&self.moment)
    }

    /// A suite that waits for a later moment still runs in a pull request that touches it.
    fn can_come_back(&self, work: &Work) -> bool {
        self.moment == Moment::Merge && work.runs_in_ci()
    }

    fn choose_by(&self, diff: &Diff, work: &[Work]) -> Vec<Choice> {
        let paths = &diff.paths;
        let rules = self.config.file.changes.as_ref();
        let nothing = rules.and_then(|rules| rules.nothing.as_ref());
        let mut index = PathIndex::new(paths);
        let matched: Vec<Matched> = work.iter().map(|work| self.matched_by(work, &mut index)).collect();
        let globs = matched.iter().enumerate();
        let globs = globs.flat_map(|(suite, own)| own.globs.iter().map(move |(glob, paths)| (suite, *glob, paths)));
        let change = Change {
            diff,
            ignored: paths.iter().map(|path| nothing.is_some_and(|globs| globs.matches(path))).collect(),
            ownership: Ownership::new(paths, work, globs),
            everything: self.reason_for_everything(paths),
            reaches: Default::default(),
        };
        let suites = work.iter().zip(&matched).enumerate();
        suites.map(|(suite, (work, matched))| self.choose_one(&change, suite, work, matched)).collect()
    }

    fn matched_by<'w>(&self, work: &'w Work, index: &mut PathIndex) -> Matched<'w> {
        if !self.is_due(work) && !work.runs_in_ci() {
            return Matched::default();
        }
        let (globs, by_when) = work.when.as_ref().map(|when| index.search(when, "")).unwrap_or_default();
        let files = work.unit_globs().filter(|_| work.has_test_files());
        let by_files = files.map(|files| index.search(&files, work.execution.directory()).1);
        Matched { globs, by_when, by_files: by_files.unwrap_or_default() }
    }

    fn reason_for_everything(&self, paths: &[String]) -> Option<String> {
        let everything = self.config.file.changes.as_ref().and_then(|rules| rules.everything.as_ref());
        // A project in a subfolder sees the workflow above it, and a config may be named by an absolute path.
        let is_own = |path: &str| {
            self.own_files
                .iter()
                .filter_map(|own| own.strip_suffix(path))
                .any(|rest| rest.is_empty() || rest.ends_with('/') && path.contains('/'))
        };
        let own = || paths.iter().find(|path| is_own(path.trim_start_matches("../")));
        let listed = || paths.iter().find(|path| everything.is_some_and(|globs| globs.matches(path)));
        (own().map(|path| format!("{} changed, which decides what runs", quoted(path))))
            .or_else(|| listed().map(|path| format!("{} changed, which is under `changes.everything`", quoted(path))))
    }

    fn choose_one(&self, change: &Change, suite: usize, work: &Work, matched: &Matched) -> Choice {
        let (paths, Matched { globs, by_when, by_files }) = (&change.diff.paths, matched);
        if !self.is_due(work) && (!self.can_come_back(work) || by_when.is_empty()) {
            return self.early_look(change.diff, work, by_files).unwrap_or_else(|| waits(work));
        }
        if let Some(reason) = &change.everything {
            return Choice::runs(Coverage::All, reason);
        }
        let is_owned = change.ownership.spares(self.config, suite, work);
        // Within its workspace, the graph knows better than another suite's `when` what the suite uses.
        let workspace =
            work.affected.filter(|_| work.when.is_some()).map(|ecosystem| self.codebase()?.workspace(ecosystem));
        let is_in_workspace =
            |path: usize| workspace.iter().any(|read| read.iter().all(|known| known.holds(&paths[path])));
        let belongs_elsewhere = |path: usize| is_owned(path) && !is_in_workspace(path);
        let is_subtracted = |path: usize| globs.iter().any(|(glob, paths)| glob.subtracts && holds(paths, path));
        let is_spared = |path: usize| {
            change.ignored[path] || work.when.is_some() && (belongs_elsewhere(path) || is_subtracted(path))
        };
        let mut others =
            (0..paths.len()).filter(|&path| !is_spared(path) && !holds(by_when, path) && !holds(by_files, path));
        let mut causes: Vec<usize> = by_when.iter().chain(by_files.iter()).copied().collect();
        // A path that its `when` does not match may be anything, which only a workspace's graph can judge.
        if work.when.is_none() || work.affected.is_some() {
            causes.extend(others);
        } else if let Some(stray) = others.next().filter(|_| causes.is_empty() || work.related.is_some()) {
            let reason = format!("{} changed, and no rule keeps it from this suite", quoted(&paths[stray]));
            return Choice::runs(Coverage::All, reason);
        }
        causes.sort_unstable();
        causes.dedup();
        if causes.is_empty() {
            return Choice::skips(match work.when {
                Some(_) => "no changed path matches its `when`",
                None if paths.is_empty() => "nothing changed",
                None => "every changed path is under `changes.nothing`",
            });
        }
        let narrowed = match (work.affected, &work.related) {
            (Some(ecosystem), _) => self.by_workspace(change, work, ecosystem, &causes),
            (None, Some(_)) => self.by_command(change.diff, work, &causes, by_files),
            (None, None) => Ok(Choice::runs(Coverage::All, changed(paths, &causes))),
        };
        narrowed.unwrap_or_else(|why| Choice::runs(Coverage::All, format!("{}, and {why}", changed(paths, &causes))))
    }

    /// The suite's `at` keeps the rest from pull requests. At its moment the same paths select all of it.
    fn early_look(&self, diff: &Diff, work: &Work, by_files: &[usize]) -> Option<Choice> {
        let tests: Vec<usize> = by_files.iter().copied().filter(|&path| !diff.deletes(&diff.paths[path])).collect();
        (self.can_come_back(work) && work.names_test_files() && !tests.is_empty()).then(|| {
            let reason = format!("{}: changed tests run before their moment", changed(&diff.paths, &tests));
            Choice::runs(Coverage::ChangedUnits, reason)
        })
    }

    fn codebase(&self) -> Result<&Codebase, String> {
        self.codebase.ok_or_else(|| "the project's files were not read".into())
    }

    /// The error says why the whole suite runs.
    fn by_command(&self, diff: &Diff, work: &Work, causes: &[usize], by_files: &[usize]) -> Result<Choice, String> {
        let paths = || causes.iter().map(|&path| diff.paths[path].as_str());
        if let Some(gone) = paths().find(|path| diff.deletes(path)) {
            return Err(format!("what needed the deleted {} is unknown", quoted(gone)));
        }
        let those = |are_tests: bool| -> Vec<&str> {
            causes
                .iter()
                .zip(paths())
                .filter(|(path, _)| holds(by_files, **path) == are_tests)
                .map(|(_, path)| path)
                .collect()
        };
        let contents = &self.codebase()?.contents;
        let launchers = related::launchers(work, contents)?;
        let starts = related::starts(work.execution.directory(), &those(true), &those(false), &launchers)?;
        SetUpFiles::of(work, contents).refuse(paths())?;
        Ok(Choice::runs(Coverage::Related(starts), format!("{}: related tests run", changed(&diff.paths, causes))))
    }

    /// The error says why the whole suite runs.
    fn by_workspace(
        &self,
        change: &Change,
        work: &Work,
        ecosystem: Ecosystem,
        causes: &[usize],
    ) -> Result<Choice, String> {
        let (paths, codebase) = (&change.diff.paths, self.codebase()?);
        let workspace = codebase.workspace(ecosystem)?;
        let shared = change.reaches[usize::from(ecosystem == Ecosystem::Cargo)].get_or_init(|| {
            let significant = paths.iter().zip(&change.ignored).filter(|(_, ignored)| !**ignored);
            Reach::new(workspace.clone()).with(significant.map(|(path, _)| path.as_str()))
        });
        let shared = shared.clone()?;
        if let Some(&outside) = causes.iter().find(|&&path| !workspace.holds(&paths[path])) {
            let reason = format!("{} changed, which is in no project", quoted(&paths[outside]));
            return Ok(Choice::runs(Coverage::All, reason));
        }
        let reach =
            shared.with(causes.iter().filter(|&&path| change.ignored[path]).map(|&path| paths[path].as_str()))?;
        reach.refuse_shared(work, &codebase.contents)?;
        let projects = count(reach.directories().count(), "project");
        let reason = format!("the change affects {projects}: {}", listed(reach.directories(), 3));
        Ok(match work.is_check() {
            true if !reach.has_unit(work.execution.directory(), "") => {
                Choice::skips("the change does not affect its project")
            }
            true => Choice::runs(Coverage::All, reason),
            false => Choice::runs(Coverage::Projects(reach), reason),
        })
    }
}

fn waits(work: &Work) -> Choice {
    match work.moments() {
        [] => Choice::skips("its `at` is empty"),
        moments => Choice::skips(format!("it runs at {}", listed(moments.iter().map(|moment| moment.word()), 5))),
    }
}

fn changed(paths: &[String], causes: &[usize]) -> String {
    let more = if causes.len() > 1 { format!(" and {} more", grouped(causes.len() as u64 - 1)) } else { String::new() };
    format!("{}{more} changed", quoted(&paths[causes[0]]))
}

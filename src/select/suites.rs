//! Which suites run, how much of each, and why.

use super::changes::{Diff, Scope};
use super::path_index::{Matches, PathIndex};
use super::workspace::Workspace;
use crate::base::diagnostic::Source;
use crate::base::paths::join;
use crate::base::text::{count, grouped, listed, quoted};
use crate::config::{ChangeRules, Ecosystem, Moment, Work};
use std::rc::Rc;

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
    ChangedUnits,
    Projects(Rc<Workspace>, Vec<bool>),
    /// Those that the suite's `related` command names for these paths, which are relative to the suite's folder.
    Related(Vec<String>),
}

impl Choice {
    fn runs(coverage: Coverage, reason: impl Into<String>) -> Self {
        Self { coverage: Some(coverage), reason: reason.into(), evidence: None }
    }

    pub fn skips(reason: impl Into<String>) -> Self {
        Self { coverage: None, reason: reason.into(), evidence: None }
    }
}

pub struct Selector<'a> {
    pub moment: Moment,
    pub scope: &'a Scope,
    pub rules: &'a ChangeRules,
    /// The config and the workflow: a change to them selects everything.
    pub own_files: Vec<&'a str>,
    pub manifests: &'a [Source],
}

/// The changed paths that one suite's keys name, as indices.
#[derive(Default)]
struct Named {
    by_when: Matches,
    as_units: Matches,
}

/// How well the rules account for a changed path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Known {
    No,
    /// Only by its kind, as a linter's `**/*.py` does.
    Loosely,
    Yes,
}

/// What the change means for one workspace.
struct Impact {
    workspace: Rc<Workspace>,
    /// For each path, whether a project holds it.
    inside: Vec<bool>,
    /// For each project, whether the paths outside `changes.nothing` affect it.
    affected: Vec<bool>,
}

type Impacts = Vec<(Ecosystem, Result<Impact, String>)>;

impl Selector<'_> {
    /// One choice for each of `work`.
    pub fn choose(&self, work: &[Work]) -> Vec<Choice> {
        let whole = |work: &Work, reason: &str, out_of_moment: bool| match self.is_due(work) || out_of_moment {
            true => Choice::runs(Coverage::All, reason),
            false => waits(work),
        };
        let may_be_touched = |work: &Work| self.can_come_back(work) && (work.when.is_some() || work.files.is_some());
        match self.scope {
            Scope::Moment(reason) => work.iter().map(|work| whole(work, reason, false)).collect(),
            Scope::Doubt(reason) => work.iter().map(|work| whole(work, reason, may_be_touched(work))).collect(),
            Scope::Full(reason) => work.iter().map(|work| whole(work, reason, work.runs_in_ci())).collect(),
            Scope::Changed(diff) => self.choose_by(diff, work),
        }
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
        let ignored: Vec<bool> =
            paths.iter().map(|path| self.rules.nothing.as_ref().is_some_and(|globs| globs.matches(path))).collect();
        let mut accounted: Vec<Known> =
            ignored.iter().map(|&ignored| if ignored { Known::Yes } else { Known::No }).collect();
        let mut index = PathIndex::new(paths);
        let named: Vec<Named> = work.iter().map(|work| self.named_by(work, &mut index, &mut accounted)).collect();
        let significant: Vec<usize> = (0..paths.len()).filter(|&index| !ignored[index]).collect();

        let used =
            |ecosystem: &Ecosystem| work.iter().any(|work| self.is_due(work) && work.affected == Some(*ecosystem));
        let impact = |workspace: Workspace| Impact {
            inside: paths.iter().map(|path| workspace.holding(path).next().is_some()).collect(),
            affected: workspace.affected_by(significant.iter().map(|&index| paths[index].as_str())),
            workspace: Rc::new(workspace),
        };
        let read = |ecosystem| (ecosystem, Workspace::read(ecosystem, self.manifests).map(impact));
        let impacts: Impacts = Ecosystem::ALL.iter().copied().filter(used).map(read).collect();
        for impact in impacts.iter().filter_map(|(_, impact)| impact.as_ref().ok()) {
            accounted
                .iter_mut()
                .zip(&impact.inside)
                .filter(|(_, inside)| **inside)
                .for_each(|(known, _)| *known = Known::Yes);
        }

        let everything = self.reason_for_everything(paths, &accounted);
        let loose: Vec<&str> = paths
            .iter()
            .zip(&accounted)
            .filter(|(_, known)| **known == Known::Loosely)
            .map(|(path, _)| path.as_str())
            .collect();
        let test_like: Vec<&str> = loose
            .iter()
            .copied()
            .filter(|path| ["test", "Test", "spec"].iter().any(|word| path.contains(word)))
            .collect();
        let choose = |(work, named): (&Work, &Named)| match &everything {
            Some(reason) if self.is_due(work) => Choice::runs(Coverage::All, reason),
            _ if self.is_due(work) || (self.can_come_back(work) && !named.by_when.is_empty()) => {
                let causes = if work.when.is_some() { &named.by_when[..] } else { &significant };
                let unit_changed = || changed_units(paths, named);
                let narrowed = || narrow(work, diff, causes, &ignored, &impacts);
                match causes.first() {
                    Some(_) if everything.is_some() => Choice::runs(Coverage::All, changed(paths, causes)),
                    Some(_) => narrowed(),
                    None if work.when.is_some() => among_tests(work, &loose, &test_like)
                        .or_else(unit_changed)
                        .unwrap_or(Choice::skips("no changed path matches its `when`")),
                    None if paths.is_empty() => Choice::skips("nothing changed"),
                    None => unit_changed().unwrap_or(Choice::skips("every changed path is under `changes.nothing`")),
                }
            }
            _ => changed_units(paths, named).filter(|_| self.can_come_back(work)).unwrap_or_else(|| waits(work)),
        };
        work.iter().zip(&named).map(choose).collect()
    }

    fn named_by(&self, work: &Work, index: &mut PathIndex, accounted: &mut [Known]) -> Named {
        let mut named = Named::default();
        if !self.is_due(work) && !work.runs_in_ci() {
            return named;
        }
        let mut account_for =
            |paths: &[usize], known: Known| paths.iter().for_each(|&path| accounted[path] = accounted[path].max(known));
        if let Some(when) = &work.when {
            let added;
            (added, named.by_when) = index.search(when, "");
            // A catch-all says nothing about who else needs a path. One that `!` takes out again was thought about.
            for (glob, paths) in added.iter().filter(|(glob, _)| !glob.matches_anything()) {
                account_for(paths, if glob.is_sweeping() { Known::Loosely } else { Known::Yes });
            }
        }
        if let Some(files) = &work.files {
            named.as_units = index.search(files, work.execution.directory()).1;
            // All files of a kind are a linter's units, not tests that nothing else needs.
            if !files.iter().any(|glob| glob.is_sweeping() && !glob.subtracts) {
                account_for(&named.as_units, Known::Yes);
            }
        }
        named
    }

    fn reason_for_everything(&self, paths: &[String], accounted: &[Known]) -> Option<String> {
        // A project in a subfolder sees the workflow above it, and a config may be named by an absolute path.
        let is_own = |path: &str| {
            self.own_files
                .iter()
                .filter_map(|own| own.strip_suffix(path))
                .any(|rest| rest.is_empty() || rest.ends_with('/') && path.contains('/'))
        };
        let own = || paths.iter().find(|path| is_own(path.trim_start_matches("../")));
        let listed =
            || paths.iter().find(|path| self.rules.everything.as_ref().is_some_and(|globs| globs.matches(path)));
        let stray = || paths.iter().zip(accounted).find(|&(_, &known)| known == Known::No);
        (own().map(|path| format!("{} changed, which decides what runs", quoted(path))))
            .or_else(|| listed().map(|path| format!("{} changed, which is under `changes.everything`", quoted(path))))
            .or_else(|| stray().map(|(path, _)| format!("{} changed, and no rule accounts for it", quoted(path))))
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

fn changed_units(paths: &[String], named: &Named) -> Option<Choice> {
    let reason = || format!("{}: changed tests always run", changed(paths, &named.as_units));
    (!named.as_units.is_empty()).then(|| Choice::runs(Coverage::ChangedUnits, reason()))
}

/// A path that the rules know only by its kind may be a helper beside the suite's tests, or one of those that its
/// `list` prints. Both lists are sorted.
fn among_tests(work: &Work, loose: &[&str], test_like: &[&str]) -> Option<Choice> {
    let below = |paths: &[&str], folder: &str| {
        let folder =
            Some(join(work.execution.directory(), folder) + "/").filter(|folder| folder != "/").unwrap_or_default();
        paths
            .get(paths.partition_point(|path| **path < *folder))
            .filter(|path| path.starts_with(&folder))
            .map(|path| quoted(path))
    };
    match &work.files {
        Some(files) => {
            let helper = files.roots().iter().filter(|root| !root.is_empty()).find_map(|root| below(loose, root))?;
            Some(Choice::runs(Coverage::All, format!("{helper} changed, which lies among its tests")))
        }
        None if work.is_check() => None,
        None => Some(Choice::runs(
            Coverage::ChangedUnits,
            format!("{} changed: changed tests always run", below(test_like, "")?),
        )),
    }
}

/// The part of a selected suite that `causes` call for. Any doubt keeps all of it.
fn narrow(work: &Work, diff: &Diff, causes: &[usize], ignored: &[bool], impacts: &Impacts) -> Choice {
    let all = |why: String| Choice::runs(Coverage::All, format!("{}{why}", changed(&diff.paths, causes)));
    let directory = work.execution.directory();
    if work.related.is_some() {
        let causes_paths: Vec<&str> = causes.iter().map(|&index| diff.paths[index].as_str()).collect();
        if let Some(gone) = diff.deleted.iter().find(|path| causes_paths.binary_search(&path.as_str()).is_ok()) {
            return all(format!(", and what needed the deleted {} is unknown", quoted(gone)));
        }
        let related = causes_paths.iter().map(|path| seen_from(directory, path)).collect();
        return Choice::runs(
            Coverage::Related(related),
            format!("{}: related tests run", changed(&diff.paths, causes)),
        );
    }
    let Impact { workspace, inside, affected } =
        match impacts.iter().find(|(ecosystem, _)| Some(*ecosystem) == work.affected) {
            None => return all(String::new()),
            Some((_, Err(doubt))) => return all(format!(", and {doubt}")),
            Some((_, Ok(impact))) => impact,
        };
    if let Some(&outside) = causes.iter().find(|&&path| !inside[path]) {
        return Choice::runs(
            Coverage::All,
            format!("{} changed, which is in no project", quoted(&diff.paths[outside])),
        );
    }
    let named_back = causes.iter().filter(|&&path| ignored[path]).map(|&path| diff.paths[path].as_str());
    let affected: Vec<bool> =
        workspace.affected_by(named_back).iter().zip(affected).map(|(own, shared)| own | shared).collect();
    let projects = count(workspace.directories(&affected).count(), "project");
    let reason = format!("the change affects {projects}: {}", listed(workspace.directories(&affected), 3));
    if work.is_check() && !workspace.reaches(&affected, directory, "") {
        return Choice::skips("the change does not affect its project");
    }
    Choice::runs(if work.is_check() { Coverage::All } else { Coverage::Projects(workspace.clone(), affected) }, reason)
}

/// A path from the top folder, as a command in `directory` must spell it.
fn seen_from(directory: &str, path: &str) -> String {
    let folders: Vec<&str> = directory.split('/').filter(|folder| !folder.is_empty()).collect();
    let shared = folders.iter().zip(path.split('/')).take_while(|(folder, part)| *folder == part).count();
    let relative = "../".repeat(folders.len() - shared) + &path.split('/').skip(shared).collect::<Vec<_>>().join("/");
    if relative.starts_with(['-', '@']) { format!("./{relative}") } else { relative }
}

impl Diff {
    /// Whether the file of a unit of a suite in `directory` changed.
    pub fn touches(&self, directory: &str, unit: &str) -> bool {
        self.paths.binary_search(&file_of(directory, unit)).is_ok()
    }
}

/// The path from the top folder of the file that a unit names, as in `a.py::test`, `a_spec.rb[1:2]` or `a.ts:12`.
pub fn file_of(directory: &str, unit: &str) -> String {
    let file = unit.split("::").next().unwrap_or(unit);
    let is_position = |rest: &str| !rest.is_empty() && rest.chars().all(|c| c.is_ascii_digit() || ":,[]".contains(c));
    let position = file.match_indices([':', '[']).map(|(index, _)| index).find(|&index| is_position(&file[index..]));
    join(directory, &file[..position.unwrap_or(file.len())])
}

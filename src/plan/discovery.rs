//! The third stage: how to find a suite's units and timing files, and what was found.

use super::note::Note;
use crate::base::date::Day;
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::paths::join;
use crate::base::text::{count, grouped, listed, quoted};
use crate::config::read::items;
use crate::config::{Command, Config, Work};
use crate::history::Unit;
use crate::job::failures::LastFailures;
use crate::select::Coverage;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub const MAX_UNITS: usize = 1_000_000;
/// A name must fit on a command line beside its command.
const MAX_NAME_BYTES: usize = 64 * 1024;

/// What to look for, for one selected suite.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Search {
    pub suite: String,
    /// Empty for the top folder.
    pub directory: String,
    /// To run first, each once for all suites.
    pub setups: Vec<(String, Command)>,
    /// Globs from `directory`. Each matching file is a unit, or for Go and Cargo lies in one.
    pub files: Vec<String>,
    /// The folders under `directory` in which those files can be.
    pub roots: Vec<String>,
    pub list: Option<Command>,
    /// The folder of each package of the workspace that has this script is a unit.
    pub script: Option<String>,
    /// A command, and for each start of it the paths to give it as units.
    pub related: Option<(Command, Vec<Vec<String>>)>,
    /// For each timing file, the paths to try in turn.
    pub timings: Vec<Vec<String>>,
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Found {
    pub suite: String,
    /// The matching files, or any units that the caller already knows.
    pub units: Vec<String>,
    /// The size in bytes of each of `units`; negative where it is unknown.
    pub sizes: Vec<f64>,
    pub listed: Option<Printed>,
    /// For a `script`, the workspace's package manager. Default: npm.
    pub manager: Option<String>,
    /// For a suite with `use`, the text of any settings of coverage.py in its folder.
    pub coverage_settings: String,
    /// c8 or nyc holds what its test runner covers to a threshold.
    #[serde(skip)]
    pub is_wrapped_in_threshold: bool,
    /// How each start of the `related` command ended, in order.
    pub related_answers: Vec<Printed>,
    /// The timing files that exist.
    pub timings: Vec<Source>,
    /// Why the search could not be answered. That leaves an advisory suite out, and refuses any other.
    pub failure: Option<String>,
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
    #[serde(skip)]
    pub last_failures: LastFailures,
}

/// How a command ended.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct Printed {
    pub code: i32,
    pub stdout: String,
}

impl Printed {
    /// A name is never normalised: only the line's ending is not part of it.
    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        self.stdout.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(|line| !line.trim().is_empty())
    }

    pub(super) fn says_empty(&self, work: &Work) -> bool {
        work.empty_exit_code.is_some_and(|code| i64::from(code.0) == i64::from(self.code))
    }
}

/// A timing file is looked for in the suite's folder, and then in the top one.
fn timing_paths(work: &Work) -> Vec<Vec<String>> {
    let directory = work.execution.directory();
    let candidates = |path: &String| match directory.is_empty() || path.starts_with('/') {
        true => vec![path.clone()],
        false => vec![join(directory, path), path.clone()],
    };
    items(&work.timings).iter().map(|path| candidates(&path.0)).collect()
}

impl Search {
    /// A check without timing files needs none.
    pub(super) fn of(config: &Config, work: &Work, coverage: &Coverage) -> Option<Self> {
        (!work.is_check() || work.timings.is_some()).then(|| Self {
            suite: work.name.value.clone(),
            directory: work.execution.directory().to_owned(),
            setups: (config.setups_in_order([items(&work.list_setups)].into_iter()).iter())
                .map(|setup| (setup.name.value.clone(), setup.execution.command()))
                .collect(),
            files: work.unit_globs().map(|files| files.patterns()).unwrap_or_default(),
            roots: work.unit_globs().map(|files| files.roots()).unwrap_or_default(),
            list: work.list.as_ref().map(|list| work.execution.command_for(list)),
            script: work.script.as_ref().map(|script| script.value.clone()),
            related: match (coverage, &work.related) {
                (Coverage::Related(starts), Some(related)) => {
                    Some((work.execution.command_for(related), starts.clone()))
                }
                _ => None,
            },
            timings: timing_paths(work),
        })
    }
}

/// Turns what was found into units.
pub(super) struct Discovery<'a> {
    pub config: &'a Config,
    /// Old and new paths.
    pub renames: &'a [(String, String)],
}

impl Discovery<'_> {
    /// All the suite's units, sorted and each once, with the place at which each was listed. There are none only if the
    /// suite's command said so.
    pub(super) fn units_of(&self, work: &Work, found: &Found, notes: &mut Vec<Note>) -> Result<(Vec<Unit>, Vec<u32>)> {
        let suite = quoted(&work.name);
        let place = work.list.as_ref().map(|list| list.place).or(work.files.as_ref().map(|files| files.place));
        let place = place.or(work.script.as_ref().map(|script| script.place));
        let refuse = |message: String, help: &str| {
            Err(Diagnostic::new(message, help).at(&self.config.source, place.unwrap_or_default()).into())
        };
        if let Some(failure) = &found.failure {
            return refuse(format!("the units of suite {suite} are unknown, as {failure}"), "");
        }
        let names: Vec<&str> = match &found.listed {
            Some(listed) if listed.says_empty(work) => return Ok(Default::default()),
            Some(Printed { code, .. }) if *code != 0 => {
                let help = "Run it by hand to see why. If it needs an install, name that in `list-setups`. \
                            If this code means \"no tests\", give it as `empty-exit-code`.";
                return refuse(format!("the `list` command of suite {suite} failed with exit code {code}"), help);
            }
            Some(listed) => listed.lines().take(MAX_UNITS + 1).collect(),
            None => match work.test_runner() {
                Some(runner) if runner.has_packages => {
                    // A caller that already knows the packages gives them in place of their files.
                    let globs = work.unit_globs().unwrap_or_default();
                    found
                        .units
                        .iter()
                        .map(|path| if globs.matches(path) { runner.unit_of(path) } else { path })
                        .collect()
                }
                _ => found.units.iter().map(String::as_str).collect(),
            },
        };
        match &work.files {
            _ if names.len() > MAX_UNITS => {
                let message = format!("suite {suite} has more than {} units", grouped(MAX_UNITS as u64));
                return refuse(message, "Use larger units, such as files.");
            }
            // What a test runner will find is only foreseen here.
            _ if work.r#use.is_some() => {}
            None if names.is_empty() && work.script.is_some() => {
                let help = "Check its name. The workspace's `package.json` or `pnpm-workspace.yaml` must be in the suite's folder.";
                return refuse(format!("no package of the workspace has the `script` of suite {suite}"), help);
            }
            Some(files) if names.is_empty() => {
                let help = format!(
                    "Globs start at {} and are case-sensitive. `**` crosses folders; `*` does not. What git ignores is left out.",
                    if work.execution.directory().is_empty() {
                        "the top folder".into()
                    } else {
                        quoted(work.execution.directory())
                    },
                );
                return refuse(
                    format!("no file matches {}, the `files` of suite {suite}", listed(files.patterns(), 5)),
                    &help,
                );
            }
            Some(files) => {
                let idle = files.iter().filter(|glob| !glob.subtracts && !names.iter().any(|name| glob.matches(name)));
                notes.extend(idle.map(|glob| {
                    Note::warning(format!("No file matches {} in suite {suite}.", quoted(glob.pattern())))
                }));
            }
            None if names.is_empty() => {
                let help =
                    "It must print one unit a line. To allow none, make it exit with the suite's `empty-exit-code`.";
                return refuse(format!("the `list` command of suite {suite} printed no units"), help);
            }
            None => {}
        }
        if let Some(index) =
            names.iter().position(|name| name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains('\0'))
        {
            let message =
                format!("unit {} of suite {suite} is empty, longer than 64 KiB or holds a NUL character", index + 1);
            return refuse(message, "Print one unit a line, as UTF-8.");
        }

        let mut order: Vec<u32> = (0..names.len() as u32).collect();
        order.sort_unstable_by_key(|&index| (names[index as usize], index));
        order.dedup_by_key(|index| names[*index as usize]);
        if order.len() < names.len() && found.listed.is_some() {
            notes.push(Note::info(format!(
                "Suite {suite} lists {} again. Each runs once.",
                count(names.len() - order.len(), "unit")
            )));
        }
        let unit = |&index: &u32| Unit {
            name: names[index as usize].to_owned(),
            size: found.sizes.get(index as usize).filter(|&&size| size >= 0.0).map(|&size| size as u64),
            renamed_from: None,
        };
        let mut units: Vec<Unit> = order.iter().map(unit).collect();
        self.mark_renames(work.execution.directory(), &mut units);
        Ok((units, order))
    }

    /// The test ids of a renamed file are renamed with it.
    fn mark_renames(&self, directory: &str, units: &mut [Unit]) {
        let folder = if directory.is_empty() { String::new() } else { format!("{directory}/") };
        for (old, new) in
            self.renames.iter().filter_map(|(old, new)| old.strip_prefix(&folder).zip(new.strip_prefix(&folder)))
        {
            let first = units.partition_point(|unit| unit.name.as_str() < new);
            for unit in units[first..].iter_mut().take_while(|unit| unit.name.starts_with(new)) {
                let rest = &unit.name[new.len()..];
                if rest.is_empty() || rest.starts_with("::") {
                    unit.renamed_from = Some(format!("{old}{rest}"));
                }
            }
        }
    }
}

pub(super) fn missing_timings(work: &Work, found: &Found) -> impl Iterator<Item = Note> {
    let absent = |paths: &Vec<String>| found.timings.iter().all(|source| !paths.contains(&source.path));
    let note = |paths: Vec<String>| {
        Note::warning(format!("The timing file {} of suite {} does not exist.", quoted(&paths[0]), quoted(&work.name)))
    };
    timing_paths(work).into_iter().filter(absent).map(note)
}

//! A selected suite's units, with their estimates.

use super::discovery::{Discovery, Found, missing_timings};
use super::note::Note;
use super::selection::Selection;
use super::together;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::digest::Digest;
use crate::base::measure::Time;
use crate::base::order::Order;
use crate::base::paths::{join, split_path};
use crate::base::text::{count, listed, quoted};
use crate::config::read::{entries, find};
use crate::config::{Config, Work};
use crate::history::{Estimator, SuiteEstimate, Unit, UnitEstimate};
use crate::runners::{COVERAGE_CHECK, judge_after};
use crate::select::{Coverage, Scope, file_of};
use rustc_hash::FxHashSet;

#[derive(Clone, Debug)]
pub struct Load {
    /// Its index in the settings' `work`.
    pub work: usize,
    pub fingerprint: String,
    /// The units that run, in order of name. Empty for a check.
    pub units: Vec<String>,
    /// How many the suite has, selected or not.
    pub all_units: usize,
    /// Its `units` go with ours.
    pub estimate: SuiteEstimate,
    /// The solver's items, as indices into the estimate's units.
    pub sets: Vec<Vec<u32>>,
    /// For a calibration sample, the one class that it must run on.
    pub sample_on: Option<usize>,
    /// Where a job would find them by itself, the units that selection leaves out.
    pub unselected: Vec<String>,
    /// The units that a test runner must run in one job, as one of the sets has them.
    pub bound: Vec<String>,
    /// Its command goes on to judge all its tests together.
    pub is_judged_whole: bool,
    /// Selection left some of its units out.
    pub is_narrowed: bool,
    /// For `script`, the package manager that runs it.
    pub manager: Option<String>,
}

impl Load {
    pub fn estimates<'a>(&'a self, items: &'a [u32]) -> impl Iterator<Item = &'a UnitEstimate> {
        items.iter().flat_map(|&item| &self.sets[item as usize]).map(|&unit| &self.estimate.units[unit as usize])
    }

    /// Empty for a check.
    pub fn names<'a>(&'a self, items: &'a [u32]) -> impl Iterator<Item = &'a str> {
        let units = items.iter().flat_map(|&item| &self.sets[item as usize]);
        units.filter_map(|&unit| self.units.get(unit as usize)).map(String::as_str)
    }

    /// `max-units` cannot part what the test runner holds together.
    pub fn most_units(&self, work: &Work) -> Option<u32> {
        let largest = || if self.bound.is_empty() { 0 } else { self.sets.iter().map(Vec::len).max().unwrap_or(0) };
        work.max_units.map(|most| most.0.max(largest() as u32))
    }

    /// Its measured time and its whole time, at speed 1.
    pub fn measured(&self) -> (Time, Time) {
        let units = || self.estimate.units.iter();
        (
            units().filter(|unit| unit.origin.is_measured()).map(|unit| unit.time).sum(),
            units().map(|unit| unit.time).sum(),
        )
    }
}

/// To a ten-thousandth, and 1 only if nothing is left out.
pub fn share(part: Time, whole: Time) -> f64 {
    if part >= whole { 1.0 } else { (part.0 as f64 / whole.0 as f64 * 1e4).floor() / 1e4 }
}

/// The values of the suite's environment, in order of name.
pub fn variables(config: &Config, work: &Work) -> serde_json::Map<String, serde_json::Value> {
    let environment = work.environment.as_ref().and_then(|name| find(entries(&config.file.environments), name));
    let mut values: Vec<_> = environment.iter().flat_map(|environment| &environment.0).collect();
    values.order_by_key(|value| value.name.as_str());
    values.into_iter().map(|value| (value.name.value.clone(), value.0.clone())).collect()
}

/// Names a suite's command and environment.
pub fn fingerprint(config: &Config, work: &Work) -> String {
    let command = work.execution.command();
    let variables = serde_json::Value::Object(variables(config, work)).to_string();
    let env = command.env.iter().flat_map(|(name, value)| [name.as_str(), value]);
    let units = work.test_runner().map(|runner| runner.name).or(work.script.as_ref().map(|script| script.as_str()));
    Digest::of(
        [&command.run, &command.working_directory, command.shell.word(), &variables]
            .into_iter()
            .chain(env)
            .chain(units),
    )
}

/// The fourth stage: from what was found to the units that run, with their estimates.
pub(super) struct Loader<'a> {
    pub config: &'a Config,
    pub selection: &'a Selection,
    pub estimator: &'a Estimator<'a>,
}

impl Loader<'_> {
    /// `Err` inside says why the selected suite has nothing to run after all.
    pub(super) fn load(
        &self,
        (index, work, coverage): (usize, &Work, &Coverage),
        found: &Found,
        notes: &mut Vec<Note>,
    ) -> Result<std::result::Result<Load, &'static str>> {
        let discovery = Discovery { config: self.config, renames: &self.selection.renames };
        let (mut units, mut listed_at) =
            if work.is_check() { Default::default() } else { discovery.units_of(work, found, notes)? };
        let (fingerprint, is_hooked) = (fingerprint(self.config, work), work.test_runner().is_some());
        let foresight = self.estimator.foresight(work, &fingerprint);
        let run = work.execution.run.as_ref().filter(|_| is_hooked);
        let judge = run.and_then(|run| judge_after(run, &found.coverage_settings));
        let judge = judge.or(found.is_wrapped_in_threshold.then_some(COVERAGE_CHECK));
        let binding = |unit: &str| judge.or_else(|| foresight.binding(unit));
        if is_hooked {
            foresight.correct(&mut units);
            listed_at = (0..units.len() as u32).collect();
        } else if units.is_empty() && !work.is_check() {
            return Ok(Err("its `list` command found no tests"));
        }
        let mut estimate = self.estimator.suite(work, &fingerprint, &units, &found.timings);
        notes.extend(missing_timings(work, found).chain(estimate.warnings.drain(..).map(Note::warning)));
        let is_early_look = matches!(coverage, Coverage::ChangedUnits);
        // With no unit foreseen, a test runner still starts once, as a check does.
        let is_one_piece = units.is_empty() && !is_early_look;
        let wanted = self.wanted(work, coverage, found, &units, notes).filter(|_| !is_one_piece);
        let (all_units, mut unselected) = (units.len(), Vec::new());
        let mut units: Vec<String> = units.into_iter().map(|unit| unit.name).collect();
        let sets_of = |units: &[String], listed_at: &[u32]| {
            let sets = together::sets(units, listed_at, work.together.as_ref());
            together::joined(sets, |unit| binding(&units[unit as usize]).is_some())
        };
        let mut sets = if is_one_piece { vec![vec![0]] } else { sets_of(&units, &listed_at) };
        if let Some(mut wanted) = wanted {
            // Only the runner knows whether the change adds a test that nobody foresaw, so it must start somewhere.
            if is_hooked && !is_early_look && !wanted.contains(&true) {
                let shortest = (0..units.len()).min_by_key(|&unit| estimate.units[unit].time);
                shortest.into_iter().for_each(|unit| wanted[unit] = true);
            }
            // Units that are kept together need each other.
            for set in sets.iter().filter(|set| set.len() > 1) {
                let any = set.iter().any(|&unit| wanted[unit as usize]);
                set.iter().for_each(|&unit| wanted[unit as usize] = any);
            }
            let left_out = units.iter().zip(&wanted).filter(|&(_, &wanted)| work.finds_its_units() && !wanted);
            unselected = left_out.map(|(unit, _)| unit.clone()).collect();
            retain(&mut units, &wanted);
            retain(&mut listed_at, &wanted);
            retain(&mut estimate.units, &wanted);
            sets = sets_of(&units, &listed_at);
        }
        let bound: Vec<String> = units.iter().filter(|unit| binding(unit).is_some()).cloned().collect();
        if let Some(setting) = bound.first().and_then(|unit| binding(unit)).filter(|_| bound.len() > 1) {
            notes.push(Note::info(format!(
                "Suite {} keeps {} in one job, as it has {setting}. To divide them, turn that off in `run`.",
                quoted(&work.name),
                count(bound.len(), "unit")
            )));
        } else {
            self.refuse_oversized_set(work, &units, &sets)?;
        }
        let manager = found.manager.clone();
        let load = Load {
            is_judged_whole: judge.is_some(),
            is_narrowed: units.len() < all_units,
            work: index,
            fingerprint,
            units,
            all_units,
            estimate,
            sets,
            sample_on: None,
            unselected,
            bound,
            manager,
        };
        Ok(if load.sets.is_empty() { Err("the change reaches none of its units") } else { Ok(load) })
    }

    /// For each unit, whether it runs. `None` if all do.
    fn wanted(
        &self,
        work: &Work,
        coverage: &Coverage,
        found: &Found,
        units: &[Unit],
        notes: &mut Vec<Note>,
    ) -> Option<Vec<bool>> {
        let Scope::Changed(diff) = &self.selection.scope else { return None };
        let directory = work.execution.directory();
        let folders: FxHashSet<&str> = diff.paths.iter().map(|path| split_path(path).0).collect();
        let has_packages = work.test_runner().is_some_and(|runner| runner.has_packages);
        let holds_a_change = |unit: &str| has_packages && folders.contains(join(directory, unit).as_str());
        let those = |test: &dyn Fn(&str) -> bool| {
            units
                .iter()
                .map(|unit| diff.touches(directory, &unit.name) || holds_a_change(&unit.name) || test(&unit.name))
                .collect()
        };
        match coverage {
            Coverage::All => None,
            Coverage::ChangedUnits => Some(those(&|_| false)),
            Coverage::Projects(reach) => Some(those(&|unit| reach.has_unit(directory, unit))),
            Coverage::Related(starts) => {
                let named = related_units(work, starts, found, units).map_err(|note| notes.push(note));
                named.ok().map(|named| those(&|unit| named.contains(unit)))
            }
        }
    }

    fn refuse_oversized_set(&self, work: &Work, units: &[String], sets: &[Vec<u32>]) -> Result<()> {
        let most = work.max_units.map_or(usize::MAX, |most| most.0 as usize);
        let Some(set) = sets.iter().find(|set| set.len() > most) else { return Ok(()) };
        let (size, first) = (count(set.len(), "unit"), quoted(&units[set[0] as usize]));
        let message =
            format!("suite {} keeps {size} together, from {first}, but its `max-units` is {most}", quoted(&work.name));
        let help = format!("Raise `max-units` to {}, or keep fewer together.", set.len());
        Err(Diagnostic::new(message, help).at(&self.config.source, work.name.place).into())
    }
}

fn retain<T>(values: &mut Vec<T>, wanted: &[bool]) {
    let mut wanted = wanted.iter();
    values.retain(|_| wanted.next() == Some(&true));
}

/// The units that the `related` command named, themselves or by their file. The error says why all run instead.
fn related_units<'a>(
    work: &Work,
    starts: &[Vec<String>],
    found: &Found,
    units: &'a [Unit],
) -> std::result::Result<FxHashSet<&'a str>, Note> {
    let all_run = |why: String| format!("All of suite {} runs: {why}.", quoted(&work.name));
    let fault = |what: String| Note::warning(all_run(format!("its `related` command {what}")));
    let files: Vec<String> = units.iter().map(|unit| file_of("", &unit.name)).collect();
    let known: FxHashSet<&str> = files.iter().chain(units.iter().map(|unit| &unit.name)).map(String::as_str).collect();
    let mut named = FxHashSet::default();
    for (start, paths) in starts.iter().enumerate() {
        let printed = found.related_answers.get(start).ok_or_else(|| fault("was not run".into()))?;
        if printed.code != 0 && !printed.says_empty(work) {
            return Err(fault(format!("failed with exit code {}", printed.code)));
        }
        let Some(first) = printed.lines().next().filter(|_| printed.code == 0) else {
            return Err(Note::info(all_run(format!("no test is related to {}", listed(paths, 3)))));
        };
        let mut answer = Vec::new();
        for line in printed.lines() {
            // Tools often print absolute paths.
            let path = line.trim().replace('\\', "/");
            let endings = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]);
            answer.extend([line, &path].into_iter().chain(endings).filter_map(|spelling| known.get(spelling).copied()));
        }
        if answer.is_empty() {
            return Err(fault(format!("printed no unit of it, but {}", quoted(first))));
        }
        named.extend(answer);
    }
    let is_named =
        |(unit, file): &(&Unit, &String)| named.contains(unit.name.as_str()) || named.contains(file.as_str());
    Ok(units.iter().zip(&files).filter(is_named).map(|(unit, _)| unit.name.as_str()).collect())
}

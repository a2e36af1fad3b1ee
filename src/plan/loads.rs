//! A selected suite's units, with their estimates.

use super::discovery::{Discovery, Found, missing_timings};
use super::note::Note;
use super::selection::Selection;
use super::together;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::digest::Digest;
use crate::base::measure::Time;
use crate::base::text::{count, listed, quoted};
use crate::config::read::{entries, find};
use crate::config::{Config, Work};
use crate::history::{Estimator, SuiteEstimate, Unit, UnitEstimate};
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
    values.sort_by_key(|value| value.name.as_str());
    values.into_iter().map(|value| (value.name.value.clone(), value.0.clone())).collect()
}

/// Names a suite's command and environment.
pub fn fingerprint(config: &Config, work: &Work) -> String {
    let command = work.execution.command();
    let variables = serde_json::Value::Object(variables(config, work)).to_string();
    let env = command.env.iter().flat_map(|(name, value)| [name.as_str(), value]);
    Digest::of([&command.run, &command.working_directory, command.shell.word(), &variables].into_iter().chain(env))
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
        let (units, mut listed_at) =
            if work.is_check() { Default::default() } else { discovery.units_of(work, found, notes)? };
        if units.is_empty() && !work.is_check() {
            return Ok(Err("its `list` command found no tests"));
        }
        let fingerprint = fingerprint(self.config, work);
        let mut estimate = self.estimator.suite(work, &fingerprint, &units, &found.timings);
        notes.extend(missing_timings(work, found).chain(estimate.warnings.drain(..).map(Note::warning)));
        let wanted = self.wanted(work, coverage, found, &units, notes);
        let all_units = units.len();
        let mut units: Vec<String> = units.into_iter().map(|unit| unit.name).collect();
        let mut sets = together::sets(&units, &listed_at, work.together.as_ref());
        if let Some(mut wanted) = wanted {
            // Units that are kept together need each other.
            for set in sets.iter().filter(|set| set.len() > 1) {
                let any = set.iter().any(|&unit| wanted[unit as usize]);
                set.iter().for_each(|&unit| wanted[unit as usize] = any);
            }
            retain(&mut units, &wanted);
            retain(&mut listed_at, &wanted);
            retain(&mut estimate.units, &wanted);
            sets = together::sets(&units, &listed_at, work.together.as_ref());
        }
        if work.is_check() {
            sets = vec![vec![0]];
        }
        self.refuse_oversized_set(work, &units, &sets)?;
        let load = Load { work: index, fingerprint, units, all_units, estimate, sets, sample_on: None };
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
        let those = |test: &dyn Fn(&str) -> bool| {
            units.iter().map(|unit| diff.touches(directory, &unit.name) || test(&unit.name)).collect()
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

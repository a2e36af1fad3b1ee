//! From history, timing files and the config to what the planner is told.

use super::imported::import;
use super::neighbours::{Neighbours, weights};
use super::{Origin, Pace, SetupEstimate, Store, SuiteEstimate, Unit, UnitEstimate};
use crate::config::read::{entries, find};
use crate::config::{Class, Estimate, Margin, Setup, Work};
use crate::date::Day;
use crate::diagnostic::{Result, Source};
use crate::measure::{Ratio, Time};
use crate::reports::timing_file;
use crate::text::{count, listed, quoted};

const GUESS_FOR_A_CHECK: Time = Time::MINUTE;
const GUESS_FOR_A_SETUP: Time = Time::seconds(30);
const GUESS_FOR_A_FILE: f64 = 5.0;
const GUESS_FOR_A_TEST: f64 = 0.25;
const MARGIN_WITHOUT_HISTORY: f64 = 0.1;

pub struct Estimator<'a> {
    pub store: &'a Store,
    pub today: Option<Day>,
    pub margin: Margin,
    pub classes: &'a [Class],
}

/// Seconds at speed 1, and where they came from.
type Found = Option<(f64, Origin)>;

impl Estimator<'_> {
    /// `units` is the whole suite, sorted by name (empty for a check). `files` are the suite's `timings` files that exist.
    pub fn suite(&self, work: &Work, _fingerprint: &str, units: &[Unit], files: &[Source]) -> Result<SuiteEstimate> {
        let mut warnings = Vec::new();
        let mut found: Vec<Found> = vec![None; units.len().max(1)];
        from_files(work, units, files, &mut found, &mut warnings)?;
        let configured = work.estimate.as_ref().map(|estimate| estimate.reference(self.classes).max(Time(1)));
        let times = fill_in(units, &found, configured);
        let total: Time = times.iter().map(|time| time.0).sum();
        let reference = if found.iter().all(Option::is_none) { Some(total) } else { configured };
        let estimate =
            |&(time, origin): &(Time, Origin)| UnitEstimate { time, risk: self.risk(origin).of(time), origin };
        Ok(SuiteEstimate {
            units: times.iter().map(estimate).collect(),
            paces: self.classes.iter().map(|class| pace(work, class, reference)).collect(),
            margin: self.margin_or(MARGIN_WITHOUT_HISTORY),
            age: None,
            warnings,
        })
    }

    pub fn setup(&self, _name: &str, setup: &Setup) -> SetupEstimate {
        let estimate = setup.estimate.as_ref();
        let reference = estimate.map_or(GUESS_FOR_A_SETUP, |estimate| estimate.reference(self.classes));
        let on = |class: &Class| estimate.and_then(|estimate| estimate.on(&class.name));
        let origin = if estimate.is_some() { Origin::Configured } else { Origin::Guessed };
        SetupEstimate {
            times: self.classes.iter().map(|class| on(class).unwrap_or(class.speed.inverse().of(reference))).collect(),
            margin: self.margin_or(MARGIN_WITHOUT_HISTORY + self.risk(origin).as_f64()),
            origin,
        }
    }

    /// A recorded wall time of exactly this group, if it still holds.
    pub fn floor(
        &self,
        _suite: &str,
        _fingerprint: &str,
        _class: usize,
        _workers: u32,
        _units: &[&str],
    ) -> Option<Time> {
        None
    }

    fn margin_or(&self, automatic: f64) -> Ratio {
        match self.margin {
            Margin::Fixed(margin) => margin,
            Margin::Auto => Ratio::from_f64(automatic),
        }
    }

    fn risk(&self, origin: Origin) -> Ratio {
        match (self.margin, origin) {
            (Margin::Fixed(_), _) | (_, Origin::Recorded | Origin::TimingFile) => Ratio::ZERO,
            (_, Origin::Renamed | Origin::Configured) => Ratio::new(1, 10),
            (_, Origin::Neighbours | Origin::Guessed) => Ratio::new(1, 2),
        }
    }
}

/// `reference` is the time at speed 1 to which a by-runner `estimate` relates.
fn pace(work: &Work, class: &Class, reference: Option<Time>) -> Pace {
    let speed = find(entries(&work.speed), &class.name).map_or(class.speed, |speed| speed.value.0);
    let here = work.estimate.as_ref().and_then(|estimate: &Estimate| estimate.on(&class.name));
    let scale = here.zip(reference).map_or(speed.inverse(), |(here, whole)| Ratio::new(here.0.max(1), whole.0));
    Pace { scale, startup: work.startup.unwrap_or_default() }
}

fn from_files(
    work: &Work,
    units: &[Unit],
    files: &[Source],
    found: &mut [Found],
    warnings: &mut Vec<String>,
) -> Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    let mut entries = Vec::new();
    for file in files {
        entries.extend(timing_file::read(file)?);
    }
    if units.is_empty() {
        let total = (!entries.is_empty()).then(|| (entries.iter().map(|entry| entry.1).sum(), Origin::TimingFile));
        found[0] = found[0].or(total);
        return Ok(());
    }
    let renamed: Vec<(usize, &str)> =
        units.iter().enumerate().filter_map(|(index, unit)| Some((index, unit.renamed_from.as_deref()?))).collect();
    let names: Vec<&str> = units.iter().map(|unit| unit.name.as_str()).collect();
    let directory = work.execution.directory();
    let entry_names: Vec<&str> = entries.iter().map(|entry| &*entry.0).collect();
    let imported = import(&names, directory, &entry_names);
    let times = imported.sums(names.len(), &|entry| entries[entry].1);
    for (slot, seconds) in found.iter_mut().zip(&times) {
        *slot = slot.or(seconds.map(|seconds| (seconds, Origin::TimingFile)));
    }
    if !renamed.is_empty() {
        let former: Vec<&str> = renamed.iter().map(|unit| unit.1).collect();
        for ((index, _), seconds) in
            renamed.iter().zip(import(&former, directory, &entry_names).sums(former.len(), &|entry| entries[entry].1))
        {
            found[*index] = found[*index].or(seconds.map(|seconds| (seconds, Origin::Renamed)));
        }
    }
    let (suite, paths) = (quoted(&work.name), listed(files.iter().map(|file| &file.path), 3));
    let matched = times.iter().flatten().count();
    if found.iter().flatten().count() * 2 < units.len() {
        let example = entries
            .first()
            .map(|entry| format!(" It has names like {}, and the suite like {}.", quoted(&entry.0), quoted(names[0])));
        let all = count(units.len(), "unit");
        warnings
            .push(format!("{paths} has times for {matched} of the {all} of {suite}.{}", example.unwrap_or_default()));
    }
    if !imported.ambiguous.is_empty() {
        let names = listed(&imported.ambiguous, 3);
        warnings.push(format!("In {paths}, {names} could mean several units of {suite}, and went unused."));
    }
    Ok(())
}

/// Gives every unit a time: what was found, else its neighbours', else its share of `configured`, else a guess.
fn fill_in(units: &[Unit], found: &[Found], configured: Option<Time>) -> Vec<(Time, Origin)> {
    let time = |seconds: f64| Time::from_seconds(seconds).max(Time(1));
    if let Some(all) = found.iter().map(|found| found.map(|(seconds, origin)| (time(seconds), origin))).collect() {
        return all;
    }
    if units.is_empty() {
        return vec![configured.map_or((GUESS_FOR_A_CHECK, Origin::Guessed), |whole| (whole, Origin::Configured))];
    }
    let weights = weights(units);
    let mut neighbours = Neighbours::default();
    for ((unit, found), &weight) in units.iter().zip(found).zip(&weights) {
        found.inspect(|found| neighbours.add(&unit.name, found.0, weight));
    }
    let (all_weights, mut weights_so_far, mut shared_so_far) = (weights.iter().sum::<f64>(), 0.0, Time::ZERO);
    let estimate = |((unit, found), &weight): ((&Unit, &Found), &f64)| {
        let near = || neighbours.estimate(&unit.name, weight).map(|seconds| (seconds, Origin::Neighbours));
        if let Some((seconds, origin)) = found.or_else(near) {
            return (time(seconds), origin);
        }
        let Some(whole) = configured else {
            let is_test = unit.size.is_none() && unit.name.contains("::");
            return (time(weight * if is_test { GUESS_FOR_A_TEST } else { GUESS_FOR_A_FILE }), Origin::Guessed);
        };
        // Rounding the running total keeps the shares' sum exact.
        weights_so_far += weight;
        let share = time(whole.as_seconds() * weights_so_far / all_weights).saturating_sub(shared_so_far).max(Time(1));
        shared_so_far += share;
        (share, Origin::Configured)
    };
    units.iter().zip(found).zip(&weights).map(estimate).collect()
}

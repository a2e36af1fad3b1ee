//! Suites' timings, from a seed or from a visitor's files, and a first config for them.

use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::measure::Time;
use crate::base::text::count;
use crate::history::{Timings, attribute};
use crate::reports::json::RawJson;
use crate::reports::{self, Report, timing_file};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::Value;
use tsify::Tsify;

const STARTER_MINUTES: [u64; 8] = [10, 15, 20, 30, 45, 60, 120, 360];
/// Of the 20 jobs that every account may run at once, the starter's target leaves some spare.
const STARTER_JOBS: u64 = 12;
const STARTER_SETUP: Time = Time::seconds(45);

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct SuiteTimings {
    /// The suite's name.
    pub path: String,
    pub text: String,
    /// Its size, in words.
    pub about: String,
}

/// The number of units, their total time and the longest.
fn measure(timings: &Source) -> Result<(usize, Time, Time)> {
    let entries = timing_file::read(timings)?;
    let times = || entries.iter().map(|entry| Time::from_seconds(entry.1));
    Ok((entries.len(), times().sum(), times().max().ok_or_else(|| no_timings(&timings.path))?))
}

fn no_timings(path: &str) -> Error {
    Diagnostic::new("there are no timings in it", "Use a test report or timing file from a run in which tests ran.")
        .in_file(path)
        .into()
}

impl SuiteTimings {
    fn new(suite: String, source: Source) -> Result<Self> {
        let (units, total, _) = measure(&source)?;
        Ok(Self { path: suite, text: source.text, about: format!("{}, {total}", count(units, "unit")) })
    }
}

fn timing_file(path: &str, times: &mut dyn Iterator<Item = (&str, f64)>) -> Source {
    let entries: Vec<String> = times
        .map(|(name, seconds)| {
            format!("{}:{}", Value::from(name), Value::from(Time::from_seconds(seconds).as_seconds()))
        })
        .collect();
    Source::new(path, format!("{{{}}}", entries.join(",")))
}

/// Times that add up to `total`. Each is a product of `tail` random factors, so more of them make a longer tail.
pub fn generated(suite: &str, units: &[String], total: Time, tail: u32, seed: u32) -> Result<SuiteTimings> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed.into());
    let mut factor = |_| 0.25 + f64::from(random.next_u32()) / f64::from(u32::MAX);
    let weights: Vec<f64> = units.iter().map(|_| (0..tail).map(&mut factor).product()).collect();
    let scale = total.as_seconds() / weights.iter().sum::<f64>();
    let mut times = units.iter().zip(weights).map(|(unit, weight)| (unit.as_str(), weight * scale));
    SuiteTimings::new(suite.to_owned(), timing_file(suite, &mut times))
}

/// A suite's name from a file's: its first word.
fn first_word(path: &str) -> String {
    let mut words = path.split(|c: char| !c.is_ascii_alphanumeric());
    let word = words.find(|word| word.starts_with(char::is_alphabetic) && word.len() <= 24);
    word.unwrap_or("tests").to_ascii_lowercase()
}

/// The latest times of each suite in a timing store. A check's one time has no name there, and takes the suite's.
fn timings_of_store(store: &Source) -> Result<Vec<SuiteTimings>> {
    let latest = |samples: RawJson| samples.items().last()?.number();
    let (path, mut suites) = (&store.path, Vec::new());
    for (suite, history) in RawJson::parse(store.content()).unwrap_or_default().fields().get("suites").fields().0 {
        let history = history.fields();
        let (units, level) = (history.get("units").fields().0, latest(history.get("levels")).unwrap_or(1.0));
        let mut times = (units.iter()).filter_map(|(unit, samples)| {
            Some((&**if unit.is_empty() { &suite } else { unit }, latest(*samples)? * level))
        });
        if !units.is_empty() {
            suites.push(SuiteTimings::new(suite.to_string(), timing_file(path, &mut times))?);
        }
    }
    if suites.is_empty() { Err(no_timings(path)) } else { Ok(suites) }
}

/// Each file, test class or package that the test reports name is a unit. One that failed counts for as long as it ran.
fn timings_of_reports(suite: String, path: &str, reports: &[Report]) -> Result<SuiteTimings> {
    let (mut units, mut seen) = (Vec::new(), FxHashSet::default());
    for block in reports.iter().flat_map(|report| &report.blocks) {
        for case in &block.cases {
            // A unit is better named by pytest's file than by a class in it.
            let names = [&case.file, block.holder(case), &case.name];
            units.extend(
                names.into_iter().find(|name| !name.is_empty()).filter(|name| seen.insert(*name)).map(str::to_owned),
            );
        }
    }
    let results = attribute(&units, "", reports).units;
    let mut times = results.iter().filter_map(|unit| Some((unit.name.as_str(), unit.seconds?.as_seconds())));
    let mut timings = SuiteTimings::new(suite, timing_file(path, &mut times))?;
    if let Some(warning) = reports.iter().find_map(|report| report.warnings.first()) {
        timings.about += &format!(". {warning}");
    }
    Ok(timings)
}

/// Each timing file is a suite, and all the test reports together are one. `taken` are the names already in use.
pub fn read_dropped(files: Vec<Source>, mut taken: Vec<String>) -> Result<Vec<SuiteTimings>> {
    let (mut suites, mut reports, mut first_report) = (Vec::new(), Vec::new(), None);
    for file in files {
        if let Some(report) = reports::read_if_report(&file)? {
            reports.push(report);
            first_report.get_or_insert(file.path);
        } else if Timings::read(&file).is_ok() {
            suites.extend(timings_of_store(&file)?);
        } else {
            suites.push(SuiteTimings::new(first_word(&file.path), file)?);
        }
    }
    if let Some(path) = first_report {
        suites.push(timings_of_reports(first_word(if reports.len() == 1 { &path } else { "" }), &path, &reports)?);
    }
    for timings in &mut suites {
        let (stem, mut number) = (timings.path.clone(), 1);
        while taken.contains(&timings.path) {
            number += 1;
            timings.path = format!("{stem}-{number}");
        }
        taken.push(timings.path.clone());
    }
    Ok(suites)
}

/// Its target is the first round one that GitHub's standard runners meet with room to spare.
pub fn starter_config(suites: &[Source]) -> Result<String> {
    let (mut entries, mut total, mut longest) = (String::new(), Time::ZERO, Time::ZERO);
    for timings in suites {
        let measured = measure(timings)?;
        (total, longest) = (total + measured.1, longest.max(measured.2));
        entries += &format!(
            "  {}:\n    list: ./list-tests\n    run: ./run-tests {{units}}\n    setups: install\n",
            Value::from(timings.path.as_str())
        );
    }
    let job = longest.max(Time(total.0 / STARTER_JOBS)) + STARTER_SETUP;
    // The margin, and the time before a job starts.
    let needed = job + Time(job.0 / 3) + Time::MINUTE;
    let target = STARTER_MINUTES.into_iter().find(|&minutes| Time::minutes(minutes) >= needed).unwrap_or(360);
    Ok(format!(
        "# The commands and the set-up are guesses.\n# `ci-planner init` finds your own.\nversion: 1\ntarget: {target}m\n\n\
         setups:\n  install: {{ run: ./install, estimate: {STARTER_SETUP} }}\n\nsuites:\n{entries}"
    ))
}

//! Learning from one run's reports or timing files.

use super::memory::remember;
use super::run::Batch;
use crate::base::date::Day;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::digest::Digest;
use crate::base::measure::Time;
use crate::base::order::Order;
use crate::base::text::{choose_from, listed, quoted};
use crate::config::read::names;
use crate::config::{Config, Work};
use crate::history::attribution::{Attribution, Tally, attribute, find};
use crate::history::imported::import;
use crate::history::matching::{Closeness, Match, Matcher};
use crate::history::names::{as_path, split_id};
use crate::history::stamps::{differs, estimate_stamp};
use crate::history::store::{ByName, History, Timings, WHOLE, names_in, slot};
use crate::job::receipt::UnitResult;
use crate::reports::{self, Case, CaseBlock, Report, timing_file::TimingFile};
use rustc_hash::FxHashSet;

/// Files do not say how the run was split, so its misses are judged on jobs of a usual length.
const USUAL_JOB_SECONDS: f64 = 480.0;
/// A report's first characters hold its timestamp, if it has one.
const HEAD: usize = 1_000;
/// Fewer seconds than this are just the start-up of a short run.
const TELLING_SHORTFALL: f64 = 3.0;

/// One run of one suite on one runner. Files are read as they are added, so that only one is in memory.
pub struct Recording {
    pub work: Work,
    pub runner: String,
    reports: Vec<Report>,
    entries: Vec<(String, f64)>,
    digests: Vec<String>,
    /// About entries of timing files that were left out.
    warnings: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Recorded {
    /// The run was recorded before, and changed nothing.
    pub known: bool,
    pub units: usize,
    pub seconds: Time,
    /// Units that were left out because they failed.
    pub failed: usize,
    /// Units that were left out because all their tests were skipped.
    pub skipped: usize,
    /// Cases of reports, and entries of timing files.
    pub cases: usize,
    /// `None` if the suite's units are not at hand, and names were kept as they came.
    pub matched: Option<usize>,
    pub warnings: Vec<String>,
}

/// The one that is named, or else the only one.
fn choose<'a>(what: &str, given: Option<&str>, accepted: &[&'a str]) -> Result<&'a str> {
    match (given, accepted) {
        (None, [only]) => Ok(only),
        (None, _) => Err(Error::input(format!("`--{what}` is needed"), format!("Accepted: {}.", listed(accepted, 40)))),
        (Some(given), _) => accepted.iter().copied().find(|name| *name == given).ok_or_else(|| {
            Error::input(format!("the config has no {what} {}", quoted(given)), choose_from(given, accepted))
        }),
    }
}

impl Recording {
    pub fn new(config: &Config, suite: Option<&str>, runner: Option<&str>) -> Result<Self> {
        let suites: Vec<&str> = config.work.iter().map(|work| work.name.as_str()).collect();
        let suite = choose("suite", suite, &suites)?;
        let work = config.work[suites.partition_point(|name| *name < suite)].clone();
        let runner = choose("runner", runner, &names(config.file.runners()))?.to_owned();
        Ok(Self { work, runner, reports: Vec::new(), entries: Vec::new(), digests: Vec::new(), warnings: Vec::new() })
    }

    pub fn add(&mut self, source: &Source) -> Result<()> {
        let mut digest = Digest::default();
        let report = match source.content().trim_start().chars().next() {
            None | Some('<') => Some(reports::read(source)?),
            Some(_) => reports::read_if_report(source)?,
        };
        let TimingFile { entries, warning } =
            if report.is_some() { TimingFile::default() } else { TimingFile::read(source)? };
        if let Some(report) = &report {
            digest.add(source.content().chars().filter(|c| !c.is_whitespace()).take(HEAD).collect::<String>());
            for case in report.cases() {
                digest.add(&case.name).add(case.seconds.unwrap_or_default().to_le_bytes());
            }
        }
        for (name, seconds) in &entries {
            digest.add(&**name).add(seconds.to_le_bytes());
        }
        let digest = digest.finish();
        if let Err(place) = self.digests.binary_search(&digest) {
            self.digests.insert(place, digest);
            self.reports.extend(report);
            self.warnings.extend(warning);
            self.entries.extend(entries.into_iter().map(|(name, seconds)| (name.into_owned(), seconds)));
        }
        Ok(())
    }

    /// Those of the paths that are the suite's units, in order and each once.
    pub fn units_among<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Vec<String> {
        let globs = self.work.unit_globs();
        let mut units: Vec<&str> =
            paths.filter(|path| globs.as_ref().is_some_and(|files| files.matches(path))).collect();
        units.sort_unstable();
        units.dedup();
        units.into_iter().map(str::to_owned).collect()
    }

    /// `units` are the suite's files, where it has `files` and they are at hand. `root` is the repository's path.
    pub fn finish(&self, timings: &mut Timings, units: &[String], root: &str, today: Day) -> Result<Recorded> {
        let blank = History::default();
        let history = timings.suites.get(&*self.work.name).unwrap_or(&blank);
        let found = if units.is_empty() { self.under_own_names(history, root) } else { self.under_units(units) };
        let mut times: Vec<(&str, f64)> = found
            .units
            .iter()
            .filter(|unit| !unit.failed)
            .filter_map(|unit| Some((unit.name.as_str(), unit.seconds?.as_seconds())))
            .collect();
        times.order_by_key(|unit| unit.0);
        let (failed, seconds) =
            (found.units.iter().filter(|unit| unit.failed).count(), times.iter().map(|unit| unit.1).sum());
        let mut warnings: Vec<String> =
            self.reports.iter().flat_map(|report| &report.warnings).chain(&self.warnings).take(5).cloned().collect();
        if !found.ambiguous.is_empty() {
            warnings.push(format!("{} could mean several units, and went unused.", listed(&found.ambiguous, 5)));
        }
        warnings.extend(self.shortfall(seconds).filter(|_| failed == 0 && !times.is_empty()));
        let mut skipped = found.units.iter().filter(|unit| unit.skipped).count();
        if self.work.is_check() {
            skipped = 0;
            times = if failed == 0 && !times.is_empty() { vec![(WHOLE, seconds)] } else { Vec::new() };
        }
        if times.is_empty() && failed + skipped == 0 && warnings.is_empty() {
            return Err(self.nothing_matched(units, found.cases));
        }
        let run = Digest::of(self.digests.iter().chain([&self.runner]));
        let mut known = false;
        if times.len() + skipped > 0 {
            let history = slot(&mut timings.suites, &self.work.name);
            known = !remember(&mut history.recorded, run);
            if !known {
                history.record(&self.runner, &times, estimate_stamp(&self.work), today);
                let traced = |unit: &&UnitResult| !self.work.is_check() && (unit.skipped || unit.seconds.is_some());
                history.note_skips(found.units.iter().filter(traced));
                if times.len() + skipped == units.len() {
                    let all: FxHashSet<&str> = units.iter().map(String::as_str).collect();
                    history.keep_only(&|name| all.contains(name));
                }
            }
        }
        let (matched, seconds) = ((!units.is_empty()).then_some(found.matched_cases), Time::from_seconds(seconds));
        Ok(Recorded { known, units: times.len(), seconds, failed, skipped, cases: found.cases, matched, warnings })
    }

    /// A warning if the runs took far longer than the `seconds` that their reports give the units.
    fn shortfall(&self, seconds: f64) -> Option<String> {
        let wall: f64 = self.reports.iter().filter_map(|report| report.wall).sum();
        (wall > 2.0 * seconds && wall - seconds >= TELLING_SHORTFALL).then(|| {
            format!(
                "These reports account for {} of a run that took {}, so plans will be too short. They probably leave out \
                 imports and environments. A suite with `use` measures those, and `record` takes its receipts.",
                Time::from_seconds(seconds),
                Time::from_seconds(wall)
            )
        })
    }

    fn under_units(&self, units: &[String]) -> Attribution {
        let directory = self.work.execution.directory();
        let mut found = attribute(units, directory, &self.reports);
        let names: Vec<&str> = units.iter().map(String::as_str).collect();
        let imported =
            import(&names, directory, &self.entries.iter().map(|entry| entry.0.as_str()).collect::<Vec<_>>());
        for (unit, seconds) in found.units.iter_mut().zip(imported.sums(units.len(), &|entry| self.entries[entry].1)) {
            unit.seconds = unit.seconds.or(seconds.map(Time::from_seconds));
        }
        found.cases += self.entries.len();
        found.matched_cases += imported.owners.iter().flatten().count();
        found.ambiguous.extend(imported.ambiguous);
        found
    }

    /// Each file of a suite of `files`, and otherwise each test, is kept under its own name. A plan matches them later.
    fn under_own_names(&self, history: &History, root: &str) -> Attribution {
        // Receipts have the units' true names.
        let true_names = if history.has_true_names() { names_in(&history.units) } else { Vec::new() };
        let (matcher, root) = (Matcher::new(&true_names, self.work.execution.directory()), as_path(root) + "/");
        let by_file = self.work.has_test_files();
        let mut names: ByName<Option<f64>> = ByName::default();
        let mut place = |block: &CaseBlock, case: Option<&Case>| {
            let name = match find(&matcher, block, case) {
                Some(Match::Unit(unit, _)) => true_names[unit].to_owned(),
                _ => {
                    let path = as_path(&block.holder(case?).replace("::", "."));
                    let path = path.strip_prefix(&root).unwrap_or(&path);
                    if by_file && !path.is_empty() { path.to_owned() } else { format!("{path}::{}", case?.own_test()) }
                }
            };
            let entry = names.entry(name);
            let unit = entry.index();
            entry.or_default();
            Some(Match::Unit(unit, Closeness::Exact))
        };
        let tally = Tally::of(&self.reports, &mut place);
        for (name, seconds) in &self.entries {
            let sum = slot(&mut names, if by_file { split_id(name).0 } else { name });
            *sum = Some(sum.filter(|_| by_file && name.contains("::")).unwrap_or_default() + seconds);
        }
        let mut found = tally.finish(&names.keys().cloned().collect::<Vec<_>>());
        let fill = |(unit, seconds): (&mut UnitResult, &Option<f64>)| {
            unit.seconds = unit.seconds.or(seconds.map(Time::from_seconds))
        };
        found.units.iter_mut().zip(names.values()).for_each(fill);
        found.cases += self.entries.len();
        found
    }

    fn nothing_matched(&self, units: &[String], cases: usize) -> Error {
        let blocks = self.reports.iter().flat_map(|report| &report.blocks);
        let mut examples = blocks.filter_map(|block| Some(block.holder(block.cases.first()?)));
        match (examples.next().or(self.entries.first().map(|entry| entry.0.as_str())), units.first()) {
            (Some(example), Some(unit)) if cases > 0 => Error::input(
                format!(
                    "nothing in these files matches a unit of {}: they have names like {}, and it has {}",
                    quoted(&self.work.name),
                    quoted(example),
                    quoted(unit)
                ),
                "Check `--suite`, and have the reporter name each test's file (for jest-junit, set `addFileAttribute`).",
            ),
            _ => Error::input("these files hold no test with a time", "Record a run in which tests ran."),
        }
    }
}

impl History {
    fn has_true_names(&self) -> bool {
        self.named_by_receipts || !self.fingerprint.is_empty()
    }

    /// `times` are in order of name. `stamp` names the suite's `estimate`.
    fn record(&mut self, runner: &str, times: &[(&str, f64)], stamp: String, today: Day) {
        if times.is_empty() {
            return;
        }
        let is_measured = |name: &str| times.binary_search_by_key(&name, |unit| unit.0).is_ok();
        let first_reports = !std::mem::replace(&mut self.reported, true) && !is_measured(WHOLE);
        if first_reports || differs(&self.estimate_stamp, &stamp) {
            self.start_afresh(&is_measured);
        }
        // Files do not say which command wrote them.
        (self.named_by_receipts, self.fingerprint, self.estimate_stamp) = (self.has_true_names(), String::new(), stamp);
        let jobs = ((times.iter().map(|unit| unit.1).sum::<f64>() / USUAL_JOB_SECONDS) as usize).clamp(1, times.len());
        let batch = |job: usize| Batch {
            runner,
            units: times.iter().copied().skip(job).step_by(jobs).collect(),
            corrects: false,
        };
        self.learn(&(0..jobs).map(batch).collect::<Vec<_>>());
        // These times are newer than any group's.
        (self.day, self.groups) = (today, ByName::default());
    }
}

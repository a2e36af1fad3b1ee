use ci_planner::base::date::Day;
use ci_planner::base::diagnostic::{Result, Source};
use ci_planner::base::measure::Time;
use ci_planner::config::{Config, Overrides, Settings};
use ci_planner::history::{Attribution, Estimator, Recording, Store, StoreUpdate, SuiteEstimate, Unit, attribute};
use ci_planner::job::receipt::{GroupResult, Outcome, Receipt, UnitResult, VERSION};
use ci_planner::reports;
use ci_planner::solve::model::makespan;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use std::path::{Path, PathBuf};

pub const FINGERPRINT: &str = "command";

pub fn day(text: &str) -> Day {
    Day::parse(text).unwrap()
}

pub fn file(path: &Path) -> Source {
    Source::new(path.display().to_string(), std::fs::read_to_string(path).unwrap())
}

pub fn fixture(name: &str) -> Source {
    file(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/reports").join(name))
}

/// Real data from beside the checkout, where there is any.
pub fn shared(folder: &str) -> Option<PathBuf> {
    Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(folder)).filter(|path| path.exists())
}

pub fn text(text: &str) -> Source {
    Source::new("file", text)
}

pub fn attributed(units: &[&str], directory: &str, sources: &[Source]) -> Attribution {
    let reports: Vec<_> = sources.iter().map(|source| reports::read(source).unwrap()).collect();
    attribute(&units.iter().map(|unit| unit.to_string()).collect::<Vec<_>>(), directory, &reports)
}

pub fn seconds(found: &Attribution) -> Vec<Option<f64>> {
    found.units.iter().map(|unit| unit.seconds.map(Time::as_seconds)).collect()
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, share: f64) {
    assert!((actual - expected).abs() <= expected * share, "{actual} is not within {share} of {expected}");
}

/// Draws from 0 up to 1.
pub fn random(seed: u64) -> impl FnMut() -> f64 {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
    move || f64::from(generator.next_u32()) / 4_294_967_296.0
}

pub fn units(names: &[&str]) -> Vec<Unit> {
    names.iter().map(|name| Unit { name: name.to_string(), ..Unit::default() }).collect()
}

/// A config and its store. The suite is the config's first, unless `suite` is changed.
pub struct World {
    pub config: Config,
    pub settings: Settings,
    pub suite: usize,
    pub store: String,
    pub files: Vec<Source>,
    pub today: Day,
    runs: u32,
}

impl World {
    /// Classes `a` and `b`, the suite `s` with these keys, and these keys at the top.
    pub fn new(suite: &str, top: &str) -> Self {
        let runners = if top.contains("runners:") { "" } else { "runners: { a: { price: 1 }, b: { price: 1 } }" };
        Self::with_config(text(&format!("version: 1\n{runners}\n{top}\nsuites:\n  s: {{ {suite} }}")))
    }

    pub fn with_config(source: Source) -> Self {
        let config = Config::parse(source).unwrap();
        let settings = config.settings(&Overrides::default(), None, false).unwrap();
        Self { config, settings, suite: 0, store: String::new(), files: Vec::new(), today: day("2027-01-10"), runs: 0 }
    }

    pub fn listed(keys: &str) -> Self {
        Self::new(&format!("run: 't {{units}}', list: l, {keys}"), "")
    }

    pub fn with<T>(&self, ask: impl FnOnce(&Estimator) -> T) -> T {
        let (store, margin) = (Store::read(&[text(&self.store)]), self.settings.budgets.margin.unwrap_or_default());
        ask(&Estimator { store: &store, today: Some(self.today), margin, classes: &self.settings.classes })
    }

    pub fn estimate_units(&self, units: &[Unit]) -> SuiteEstimate {
        self.with(|estimator| estimator.suite(&self.settings.work[self.suite], FINGERPRINT, units, &self.files))
    }

    pub fn estimate(&self, names: &[&str]) -> SuiteEstimate {
        self.estimate_units(&units(names))
    }

    /// Each unit's seconds at speed 1.
    pub fn times(&self, names: &[&str]) -> Vec<f64> {
        self.estimate(names).units.iter().map(|unit| unit.time.as_seconds()).collect()
    }

    /// The model's seconds for one group.
    pub fn predict(&self, names: &[&str], class: usize, workers: u32) -> f64 {
        let estimate = self.estimate(names);
        let (pace, times) = (estimate.paces[class], estimate.units.iter().map(|unit| unit.time).collect());
        (pace.startup + pace.scale.of(makespan(times, workers))).as_seconds()
    }

    /// Gives the account.
    pub fn update(
        &mut self,
        min_change: Option<&str>,
        add: impl FnOnce(&mut StoreUpdate, &Self) -> Result<()>,
    ) -> Result<String> {
        let mut update = StoreUpdate::open(&text(&self.store), min_change)?;
        add(&mut update, self)?;
        let (written, account) = update.close();
        self.store = written.unwrap_or(self.store.clone());
        Ok(account.markdown())
    }

    pub fn record_files(
        &mut self,
        runner: &str,
        files: &[Source],
        units: &[&str],
        min_change: Option<&str>,
    ) -> Result<String> {
        self.update(min_change, |update, world| {
            let mut recording =
                Recording::new(&world.config, Some(&world.settings.work[world.suite].name), Some(runner))?;
            files.iter().try_for_each(|file| recording.add(file))?;
            update.add_files(&recording, &recording.units_among(units.iter().copied()), "/ci/repo", world.today)
        })
    }

    /// As a report with a timestamp of its own, so that equal times are still another run.
    pub fn report(&mut self, times: &[(&str, f64)]) -> Source {
        self.runs += 1;
        let case = |(name, time): &(&str, f64)| format!(r#"<testcase name="t" file="{name}" time="{time}"/>"#);
        text(&format!(
            r#"<testsuite timestamp="{}">{}</testsuite>"#,
            self.runs,
            times.iter().map(case).collect::<String>()
        ))
    }

    pub fn record(&mut self, runner: &str, times: &[(&str, f64)]) {
        let report = self.report(times);
        self.record_files(runner, &[report], &[], None).unwrap();
    }

    /// One job for each group, in a run of its own.
    pub fn receipts(&mut self, groups: &[(&str, GroupResult)]) -> Vec<Receipt> {
        self.runs += 1;
        let mut names: Vec<&str> =
            groups.iter().flat_map(|group| &group.1.units).map(|unit| unit.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        let receipt = |(job, (runner, group)): (usize, &(&str, GroupResult))| Receipt {
            version: VERSION,
            commit: self.runs.to_string(),
            job: format!("j{job}"),
            attempt: 1,
            day: self.today,
            runner: runner.to_string(),
            groups: vec![GroupResult { suite_units: group.suite_units.max(names.len() as u32), ..group.clone() }],
            ..Receipt::default()
        };
        groups.iter().enumerate().map(receipt).collect()
    }

    pub fn learn(&mut self, receipts: &[Receipt], complete: bool) {
        let add = |update: &mut StoreUpdate, _: &Self| {
            update.add_receipts(receipts, complete);
            Ok(())
        };
        self.update(None, add).unwrap();
    }

    pub fn run(&mut self, groups: &[(&str, GroupResult)]) {
        let receipts = self.receipts(groups);
        self.learn(&receipts, groups.iter().all(|group| group.1.outcome == Outcome::Passed));
    }
}

/// A group that passed, with its units' reported times.
pub fn group(wall: f64, workers: u32, units: &[(&str, f64)]) -> GroupResult {
    let unit = |&(name, time): &(&str, f64)| UnitResult {
        name: name.into(),
        seconds: Some(Time::from_seconds(time)),
        ..UnitResult::default()
    };
    GroupResult {
        suite: "s".into(),
        fingerprint: FINGERPRINT.into(),
        outcome: Outcome::Passed,
        seconds: Time::from_seconds(wall),
        workers,
        invocations: 1,
        units: units.iter().map(unit).collect(),
        ..GroupResult::default()
    }
}

/// The same without reports.
pub fn unreported(wall: f64, workers: u32, names: &[&str]) -> GroupResult {
    let units = names.iter().map(|&name| UnitResult { name: name.into(), ..UnitResult::default() }).collect();
    GroupResult { units, ..group(wall, workers, &[]) }
}

pub const NAMES: [&str; 12] = ["a.t", "b.t", "c.t", "d.t", "e.t", "f.t", "g.t", "h.t", "i.t", "j.t", "k.t", "l.t"];

pub fn each(names: &[&'static str], seconds: f64) -> Vec<(&'static str, f64)> {
    names.iter().map(|&name| (name, seconds)).collect()
}

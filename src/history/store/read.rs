//! Reads what `write` wrote, after people and merges have had their way with it.

use super::{GroupWalls, History, Overhead, Samples, Table, Timings, VERSION};
use crate::base::date::Day;
use crate::base::diagnostic::{Error, Result, Source};
use crate::history::learn::SHORTEST;
use crate::reports::json::{RawFields, RawJson};

const REMEDY: &str =
    "Restore the file from git, or delete it and record again. After a merge conflict, take either side.";
const MAX_NUMBER: f64 = 1e10;
/// Far more than is ever written.
const MAX_SAMPLES: usize = 64;

struct Reader<'a>(&'a Source);

impl Reader<'_> {
    fn wrong(&self, value: RawJson, expected: &str) -> Error {
        value.mistake(self.0, format!("the timing store needs {expected} here"), REMEDY).into()
    }

    fn signed(&self, value: RawJson) -> Result<f64> {
        value.number().filter(|number| number.abs() <= MAX_NUMBER).ok_or_else(|| self.wrong(value, "a number"))
    }

    /// Zero where it is left out.
    fn number(&self, value: RawJson) -> Result<f64> {
        let number = if value.is_present() { self.signed(value)? } else { 0.0 };
        if number < 0.0 { Err(self.wrong(value, "a number that is not negative")) } else { Ok(number) }
    }

    fn list<'j>(&self, value: RawJson<'j>) -> Result<Vec<RawJson<'j>>> {
        if value.is_present() && !value.is_list() {
            Err(self.wrong(value, "a list"))
        } else {
            Ok(value.items().collect())
        }
    }

    fn samples(&self, values: &[RawJson]) -> Result<Vec<f64>> {
        let latest = &values[values.len().saturating_sub(MAX_SAMPLES)..];
        latest.iter().map(|&value| Ok(self.number(value)?.max(SHORTEST))).collect()
    }

    fn texts(&self, value: RawJson) -> Result<Vec<String>> {
        Ok(self.list(value)?.iter().map(|item| item.text().into()).collect())
    }

    fn table<T: Default>(&self, value: RawJson, read: &dyn Fn(RawJson) -> Result<T>) -> Result<Table<T>> {
        if value.is_present() && !value.is_object() {
            return Err(self.wrong(value, "an object"));
        }
        let fields = value.fields().0;
        let mut table = Table::with_capacity(fields.len());
        for (name, value) in fields {
            *table.entry(&name) = read(value)?;
        }
        Ok(table)
    }

    fn series(&self, value: RawJson) -> Result<Table<Vec<f64>>> {
        self.table(value, &|samples| self.samples(&self.list(samples)?))
    }

    fn unit(&self, value: RawJson) -> Result<Samples> {
        let is_usual = |seconds: &Vec<f64>| {
            seconds.len() <= MAX_SAMPLES && seconds.iter().all(|sample| (SHORTEST..=MAX_NUMBER).contains(sample))
        };
        if let Some(seconds) = value.numbers().filter(is_usual) {
            return Ok(Samples { runner: String::new(), seconds });
        }
        let items = self.list(value)?;
        let runner = items.first().filter(|first| first.is_text());
        let seconds = self.samples(&items[usize::from(runner.is_some())..])?;
        if seconds.is_empty() {
            return Err(self.wrong(value, "at least one time"));
        }
        Ok(Samples { runner: runner.map(|runner| runner.text().into()).unwrap_or_default(), seconds })
    }

    fn group(&self, value: RawJson) -> Result<GroupWalls> {
        let [receipt, run, seconds @ ..] = &self.list(value)?[..] else {
            return Err(self.wrong(value, "a group's times"));
        };
        Ok(GroupWalls {
            receipt: receipt.text().into(),
            run: self.number(*run)? as u32,
            seconds: self.samples(seconds)?,
        })
    }

    fn overhead(&self, value: RawJson) -> Result<Overhead> {
        let [units_a_worker, unexplained, wall] = self.samples(&self.list(value)?)?[..] else {
            return Err(self.wrong(value, "three numbers"));
        };
        Ok(Overhead { units_a_worker, unexplained, wall })
    }

    fn suite(&self, value: RawJson) -> Result<History> {
        let fields = value.fields();
        let list = |key: &str| self.list(fields.get(key));
        Ok(History {
            day: Day::parse(&fields.text("day")).ok_or_else(|| self.wrong(value, "a suite with a `day`"))?,
            runs: self.number(fields.get("runs"))? as u32,
            recorded: self.texts(fields.get("recorded"))?,
            fingerprint: fields.text("fingerprint").into(),
            reported: fields.get("reported").is_true(),
            home: fields.text("home").into(),
            latest: fields.text("latest").into(),
            levels: self.samples(&list("levels")?)?,
            misses: list("misses")?.into_iter().map(|miss| self.signed(miss)).collect::<Result<_>>()?,
            scales: self.series(fields.get("scales"))?,
            startup: self.number(fields.get("startup"))?,
            overheads: list("overheads")?.into_iter().map(|seen| self.overhead(seen)).collect::<Result<_>>()?,
            at_least: self.number(fields.get("at-least"))?,
            groups: self.table(fields.get("groups"), &|group| self.group(group))?,
            units: self.table(fields.get("units"), &|unit| self.unit(unit))?,
        })
    }
}

impl Timings {
    /// A blank file is an empty store.
    pub fn read(source: &Source) -> Result<Self> {
        if source.content().trim().is_empty() {
            return Ok(Self::default());
        }
        let reader = Reader(source);
        let fields =
            RawFields::parse(source.content()).map_or_else(|| RawJson::of(source, REMEDY).map(RawJson::fields), Ok)?;
        match fields.get("version").number() {
            Some(version) if version == f64::from(VERSION) => {}
            Some(version) if version > f64::from(VERSION) => {
                let message = format!("this ci-planner reads timing store version {VERSION}, not {version}");
                return Err(fields.get("version").mistake(source, message, "Use a newer ci-planner.").into());
            }
            _ => {
                let help =
                    "Only `ci-planner record` writes this file. Name another tool's file in a suite's `timings`.";
                return Err(RawJson::default()
                    .mistake(source, "this is not a timing store: it has no `version`", help)
                    .into());
            }
        }
        Ok(Self {
            runs: reader.texts(fields.get("runs"))?,
            cpus: reader.series(fields.get("cpus"))?,
            setups: reader.table(fields.get("setups"), &|runners| reader.series(runners))?,
            suites: reader.table(fields.get("suites"), &|suite| reader.suite(suite))?,
        })
    }
}

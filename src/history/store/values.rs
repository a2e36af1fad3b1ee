//! The store's numbers and lists as serde sees them. Reading checks each, since people and merges edit the file.

use super::by_name::ByName;
use serde::de::{self, Deserializer, SeqAccess, Unexpected, Visitor};
use serde::ser::{SerializeSeq, Serializer};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Deref, DerefMut};

/// No sample is shorter, so that any two can be compared.
pub const SHORTEST: f64 = 0.001;
pub const MAX_NUMBER: f64 = 1e10;
/// Far more than is ever written.
const MAX_SAMPLES: usize = 64;

/// Positive samples, oldest first.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Series(pub Vec<f64>);

/// A unit's line: `[1.5, 1.6]`, or `["runner", 1.5, 1.6]`.
#[derive(Clone, Debug, Default)]
pub struct Samples {
    /// Set where the seconds are those of a runner that was never compared with the home.
    pub runner: String,
    pub seconds: Vec<f64>,
}

/// The wall times of one exact group: `["receipt", run, 60.5, 61]`.
#[derive(Clone, Debug, Default)]
pub struct GroupWalls {
    /// Names the latest measurement, which a partial re-run hands in again.
    pub receipt: String,
    /// The suite's `runs` then.
    pub run: u32,
    pub seconds: Vec<f64>,
}

/// A group's time that no unit accounts for, as a list of three numbers. Seconds are those at home.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "Series", try_from = "Series")]
pub struct Overhead {
    pub units_a_worker: f64,
    pub unexplained: f64,
    pub wall: f64,
}

/// A group that was stopped before its end. Its units together take at least this long.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct CutOffGroup {
    #[serde(deserialize_with = "amount")]
    pub seconds: f64,
    pub runner: String,
    pub workers: u32,
    pub fingerprint: String,
    pub estimate_stamp: String,
    pub units: Vec<String>,
}

/// Fields that say nothing are left out.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    checked(f64::deserialize(deserializer)?)
}

/// Shares by which estimates were missed, in either direction.
pub fn shares<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<f64>, D::Error> {
    let shares = Vec::<f64>::deserialize(deserializer)?;
    shares.iter().try_for_each(|share| checked(share.abs()).map(drop))?;
    Ok(shares)
}

pub fn in_order<T: Serialize, S: Serializer>(values: &ByName<T>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(sorted(values))
}

pub fn both_in_order<T: Serialize, S: Serializer>(
    values: &ByName<ByName<T>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct InOrder<'a, T: Serialize>(#[serde(serialize_with = "in_order")] &'a ByName<T>);
    serializer.collect_map(sorted(values).into_iter().map(|(name, inner)| (name, InOrder(inner))))
}

fn sorted<T>(values: &ByName<T>) -> Vec<(&String, &T)> {
    let mut rows: Vec<_> = values.iter().collect();
    rows.sort_unstable_by_key(|row| row.0);
    rows
}

fn checked<E: de::Error>(number: f64) -> Result<f64, E> {
    match (0.0..=MAX_NUMBER).contains(&number) {
        true => Ok(number),
        false => Err(E::invalid_value(Unexpected::Other(&number.to_string()), &"a number from 0 to 1e10")),
    }
}

fn latest(mut numbers: Vec<f64>) -> Vec<f64> {
    numbers.drain(..numbers.len().saturating_sub(MAX_SAMPLES));
    numbers.iter_mut().for_each(|number| *number = number.max(SHORTEST));
    numbers
}

/// A list of numbers, with or without a name before them.
struct NamedList(Option<String>, Vec<f64>);

/// The first item of such a list.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name or a number")]
enum ListHead {
    Number(f64),
    Name(String),
}

impl<'de> Visitor<'de> for NamedList {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        match items.next_element()? {
            Some(ListHead::Number(number)) => self.1.push(checked(number)?),
            Some(ListHead::Name(name)) => self.0 = Some(name),
            None => return Ok(self),
        }
        while let Some(number) = items.next_element()? {
            self.1.push(checked(number)?);
        }
        Ok(self)
    }
}

impl NamedList {
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(None, Vec::new()))
    }
}

impl<'de> Deserialize<'de> for Series {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match NamedList::read(deserializer)? {
            NamedList(None, numbers) => Ok(Self(latest(numbers))),
            NamedList(Some(name), _) => Err(de::Error::invalid_type(Unexpected::Str(&name), &"a number")),
        }
    }
}

impl<'de> Deserialize<'de> for Samples {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let NamedList(runner, seconds) = NamedList::read(deserializer)?;
        if seconds.is_empty() {
            return Err(de::Error::custom("expected at least one time"));
        }
        Ok(Self { runner: runner.unwrap_or_default(), seconds: latest(seconds) })
    }
}

impl Serialize for Samples {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        if !self.runner.is_empty() {
            list.serialize_element(&self.runner)?;
        }
        self.seconds.iter().try_for_each(|seconds| list.serialize_element(seconds))?;
        list.end()
    }
}

impl<'de> Deserialize<'de> for GroupWalls {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match NamedList::read(deserializer)? {
            NamedList(Some(receipt), mut numbers) if !numbers.is_empty() => {
                Ok(Self { receipt, run: numbers.remove(0) as u32, seconds: latest(numbers) })
            }
            _ => Err(de::Error::custom("expected a receipt's name, a run and a group's times")),
        }
    }
}

impl Serialize for GroupWalls {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        list.serialize_element(&self.receipt)?;
        list.serialize_element(&self.run)?;
        self.seconds.iter().try_for_each(|seconds| list.serialize_element(seconds))?;
        list.end()
    }
}

impl From<Overhead> for Series {
    fn from(seen: Overhead) -> Self {
        Self(vec![seen.units_a_worker, seen.unexplained, seen.wall])
    }
}

impl TryFrom<Series> for Overhead {
    type Error = &'static str;

    fn try_from(series: Series) -> Result<Self, Self::Error> {
        let [units_a_worker, unexplained, wall] = series[..] else { return Err("expected three numbers") };
        Ok(Self { units_a_worker, unexplained, wall })
    }
}

impl Series {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Deref for Series {
    type Target = Vec<f64>;

    fn deref(&self) -> &Vec<f64> {
        &self.0
    }
}

impl DerefMut for Series {
    fn deref_mut(&mut self) -> &mut Vec<f64> {
        &mut self.0
    }
}

//! Configured durations and speeds, for all runners or for each.

use super::read::{At, Names, Read, Reader, find, schema};
use super::runner::Class;
use crate::base::measure::{Ratio, Time};
use crate::base::yaml::{Node, Value};

#[derive(Clone, Debug)]
pub enum Estimate {
    AtSpeedOne(Time),
    ByRunner(Names<Time>),
}

impl Estimate {
    /// The duration at speed 1. From a map, the longest that any entry implies.
    pub fn reference(&self, classes: &[Class]) -> Time {
        let speed =
            |name: &str| classes.iter().find(|class| class.name == name).map_or(Ratio::ONE, |class| class.speed);
        match self {
            Self::AtSpeedOne(time) => *time,
            Self::ByRunner(times) => {
                times.0.iter().map(|time| speed(&time.name).of(time.value)).max().unwrap_or_default()
            }
        }
    }

    /// The duration given for this very runner.
    pub fn on(&self, runner: &str) -> Option<Time> {
        let Self::ByRunner(times) = self else { return None };
        find(&times.0, runner).map(|time| time.value)
    }

    pub(super) fn runners(&self) -> impl Iterator<Item = &At<String>> {
        let times = if let Self::ByRunner(times) = self { &times.0[..] } else { &[] };
        times.iter().map(|time| &time.name)
    }
}

impl Read for Estimate {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        match &node.value {
            Value::Map(entries) if !entries.is_empty() => Names::read(node, reader).map(Self::ByRunner),
            _ => Time::read(node, reader).map(Self::AtSpeedOne),
        }
    }
}

schema!(Estimate, [generator] {
    "anyOf": [generator.subschema_for::<Time>(), generator.subschema_for::<Names<Time>>()]
});

//! What the planner is told about durations.

use crate::base::measure::{Ratio, Time};
use crate::runners::Parallelism;

/// GitHub ends any job after five days, so no measurement is longer.
pub(super) const LONGEST_MEASUREMENT: Time = Time::minutes(5 * 24 * 60);

/// Stored seconds as a time that is safe to calculate with, whatever was stored.
pub(super) fn credible(seconds: f64) -> Time {
    Time::from_seconds(seconds).min(LONGEST_MEASUREMENT)
}

/// A unit to estimate.
#[derive(Clone, Debug, Default)]
pub struct Unit {
    pub name: String,
    /// In bytes, where the unit is a file.
    pub size: Option<u64>,
    /// The file's name before this change, relative to the suite's folder.
    pub renamed_from: Option<String>,
}

/// Where an estimate came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Recorded,
    TimingFile,
    Renamed,
    Variant,
    CutOff,
    Configured,
    Neighbours,
    Guessed,
}

impl Origin {
    pub fn is_measured(self) -> bool {
        self <= Self::Renamed
    }

    /// Whether the work may take any time at all.
    pub fn is_open_ended(self) -> bool {
        matches!(self, Self::CutOff | Self::Guessed)
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Recorded => "recorded runs",
            Self::TimingFile => "a timing file",
            Self::Renamed => "its name before a rename",
            Self::Variant => "another variant's runs",
            Self::CutOff => "a run that was cut off",
            Self::Configured => "the config's `estimate`",
            Self::Neighbours => "its neighbours and size",
            Self::Guessed => "a guess",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct UnitEstimate {
    /// At speed 1, and never zero.
    pub time: Time,
    /// What a cautious estimate adds beyond the suite's margin.
    pub risk: Time,
    /// The most that it took lately, wild samples included. Never less than `time`.
    pub longest: Time,
    pub origin: Origin,
}

/// A suite on one class.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Turns units' times into times there.
    pub scale: Ratio,
    /// Paid once by each group.
    pub startup: Time,
    pub parallelism: Parallelism,
}

#[derive(Clone, Debug, Default)]
pub struct SuiteEstimate {
    /// One for each unit, in the order asked. A check has exactly one.
    pub units: Vec<UnitEstimate>,
    /// One for each class, in the order asked.
    pub paces: Vec<Pace>,
    pub margin: Ratio,
    /// Days since it was last measured, where that is known.
    pub age: Option<u32>,
    /// All of it passed in its latest run, under the command and `estimate` that it has now.
    pub settled: bool,
    /// A run has failed since it last passed whole, perhaps by a time limit.
    pub unfinished: bool,
    /// Sentences for the summary, such as a timing file's poor match rate.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct SetupEstimate {
    /// One for each class, in the order asked.
    pub times: Vec<Time>,
    pub margin: Ratio,
    pub origin: Origin,
    /// The most that it took lately on any runner. `None` unless it was measured as the config has it now.
    pub longest: Option<Time>,
}

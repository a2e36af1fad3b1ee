//! Calendar days. The core has no clock, so today is always an input.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use std::time::{Duration, UNIX_EPOCH};
use tsify::Tsify;

const SECONDS_A_DAY: u64 = 86_400;

/// A day in UTC, written `2027-01-02`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Tsify)]
pub struct Day(#[tsify(type = "string")] u32);

impl Day {
    /// Takes a date, or the date of a timestamp.
    pub fn parse(text: &str) -> Option<Self> {
        let midnight = humantime::parse_rfc3339(&format!("{}T00:00:00Z", text.get(..10)?)).ok()?;
        Some(Self((midnight.duration_since(UNIX_EPOCH).ok()?.as_secs() / SECONDS_A_DAY) as u32))
    }

    /// Zero if `earlier` is in fact later.
    pub fn days_since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let midnight = UNIX_EPOCH + Duration::from_secs(u64::from(self.0) * SECONDS_A_DAY);
        f.write_str(&humantime::format_rfc3339_seconds(midnight).to_string()[..10])
    }
}

impl Serialize for Day {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Day {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text).ok_or_else(|| de::Error::custom(format!("`{text}` is not a date such as 2027-01-02")))
    }
}

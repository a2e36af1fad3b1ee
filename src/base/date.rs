//! Calendar days. The core has no clock, so today is always an input.

use jiff::civil::Date;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use tsify::Tsify;

const EPOCH: Date = Date::constant(1970, 1, 1);

/// A day in UTC, written `2027-01-02`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Tsify)]
pub struct Day(#[tsify(type = "string")] Date);

impl Default for Day {
    fn default() -> Self {
        Self(EPOCH)
    }
}

impl Day {
    /// Takes a date, or the date of a timestamp.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.get(..10)?;
        // The library also reads spellings such as `20270102T1`.
        text.parse().ok().filter(|date: &Date| *date >= EPOCH && date.to_string() == text).map(Self)
    }

    /// Zero if `earlier` is in fact later.
    pub fn days_since(self, earlier: Self) -> u32 {
        u32::try_from(self.0.duration_since(earlier.0).as_hours() / 24).unwrap_or(0)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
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

#[cfg(test)]
mod tests {
    use super::Day;

    #[test]
    fn days_are_counted_across_a_leap_day_and_never_backwards() {
        let [before, after] = ["2028-02-28", "2028-03-01T23:59:59Z"].map(|text| Day::parse(text).unwrap());
        assert_eq!((after.days_since(before), before.days_since(after)), (2, 0));
        assert_eq!([after.to_string(), Day::default().to_string()], ["2028-03-01", "1970-01-01"]);
    }

    #[test]
    fn only_real_dates_in_one_spelling_are_read() {
        for text in ["", "2027-02-30", "2027-1-2", "20270102T10", "1969-12-31", "2027-01-0é"] {
            assert_eq!(Day::parse(text), None, "{text}");
        }
    }
}

//! The JSON of an API reply. A field that is missing or null reads as empty: older servers lack many.

use crate::base::diagnostic::{Diagnostic, Place, Result, Source};
use crate::base::measure::Time;
use serde_json::Value;
use std::time::UNIX_EPOCH;

/// A point in time, in milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(pub u64);

impl Instant {
    /// Takes `2027-01-02T08:00:00Z`, and `2027-01-02T00:00:00.000-08:00` as older replies have it.
    pub fn parse(text: &str) -> Option<Self> {
        let (local, zone) = text.split_at(text.rfind(['Z', '+', '-']).filter(|&zone| zone >= 19)?);
        let local = humantime::parse_rfc3339_weak(local).ok()?.duration_since(UNIX_EPOCH).ok()?.as_millis() as u64;
        let (hours, minutes) = zone[1..].split_once(':').unwrap_or(("0", "0"));
        let offset = Time::minutes(u64::from(hours.parse::<u8>().ok()?) * 60 + u64::from(minutes.parse::<u8>().ok()?));
        Some(Self(if zone.starts_with('-') { local + offset.0 } else { local.checked_sub(offset.0)? }))
    }

    /// Zero if `earlier` is in fact later, as GitHub's ends can precede its starts.
    pub fn since(self, earlier: Self) -> Time {
        Time(self.0.saturating_sub(earlier.0))
    }
}

/// Every top-level value, and every item of a top-level list: `gh api --paginate` saves pages in either way.
pub fn values_of(source: &Source) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for value in serde_json::Deserializer::from_str(source.content()).into_iter() {
        match value {
            Ok(Value::Array(items)) => values.extend(items),
            Ok(value) => values.push(value),
            Err(error) => {
                let message = if error.is_eof() { "the JSON ends too soon" } else { "this is not JSON" };
                let place = Place::point(error.line(), error.column().max(1));
                return Err(Diagnostic::new(message, "Get it again, whole and unchanged.").at(source, place).into());
            }
        }
    }
    Ok(values)
}

/// As `values_of`, for pages that have just been fetched.
pub fn values_of_pages(pages: &[String]) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for page in pages {
        values.extend(values_of(&Source::new("GitHub's reply", page))?);
    }
    Ok(values)
}

/// Reads fields by JSON pointer.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a Value);

impl<'a> Fields<'a> {
    pub fn get(self, pointer: &str) -> &'a Value {
        self.0.pointer(pointer).unwrap_or(&Value::Null)
    }

    pub fn has(self, pointer: &str) -> bool {
        !self.get(pointer).is_null()
    }

    pub fn text(self, pointer: &str) -> &'a str {
        self.get(pointer).as_str().unwrap_or_default()
    }

    pub fn number(self, pointer: &str) -> u64 {
        self.get(pointer).as_u64().unwrap_or_default()
    }

    pub fn instant(self, pointer: &str) -> Option<Instant> {
        Instant::parse(self.text(pointer))
    }

    pub fn list(self, pointer: &str) -> impl Iterator<Item = Fields<'a>> + use<'a> {
        self.get(pointer).as_array().map_or(&[][..], Vec::as_slice).iter().map(Fields)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_the_same_in_every_zone() {
        for text in ["1970-01-02T00:00:00Z", "1970-01-01T16:00:00.000-08:00", "1970-01-02T05:30:00+05:30"] {
            assert_eq!(Instant::parse(text), Some(Instant(86_400_000)), "{text}");
        }
        for text in ["", "1970-01-02", "0001-01-01T00:00:00Z", "1970-01-02T00:00:00"] {
            assert_eq!(Instant::parse(text), None, "{text}");
        }
    }
}

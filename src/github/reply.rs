//! The JSON of an API reply, read into types. Each use has a type with just the fields that it needs, so a reply that
//! lacks one of those is refused, and one from an older server that lacks others is not.

use crate::base::diagnostic::{Diagnostic, Place, Result, Source};
use crate::base::measure::Time;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// A point in time, in milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(pub u64);

impl Instant {
    /// Takes `2027-01-02T08:00:00Z`, and `2027-01-02T00:00:00.000-08:00` as older replies have it.
    pub fn parse(text: &str) -> Option<Self> {
        text.parse::<jiff::Timestamp>().ok()?.as_millisecond().try_into().ok().map(Self)
    }

    /// Zero if `earlier` is in fact later, as GitHub's ends can precede its starts.
    pub fn since(self, earlier: Self) -> Time {
        Time(self.0.saturating_sub(earlier.0))
    }
}

/// For a field that is null, or the year 1, until something has happened.
pub(super) fn instant<'de, D: Deserializer<'de>>(field: D) -> std::result::Result<Option<Instant>, D::Error> {
    Ok(Option::<String>::deserialize(field)?.and_then(|text| Instant::parse(&text)))
}

#[derive(Clone, Debug, Deserialize)]
pub struct Account {
    pub login: String,
}

#[derive(Clone, Debug, Deserialize)]
pub struct CommitId {
    pub sha: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct RepositoryName {
    pub full_name: String,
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

/// One of a source's values, as the reply that it should be.
pub fn typed<T: DeserializeOwned>(source: &Source, value: Value) -> Result<T> {
    serde_json::from_value(value).map_err(|error| {
        let message = format!("the reply cannot be read: {error}");
        Diagnostic::new(message, "Get it again, whole and unchanged.").in_file(&source.path).into()
    })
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

    #[test]
    fn a_missing_field_is_named() {
        let error = typed::<CommitId>(&Source::new("run.json", ""), serde_json::json!({})).unwrap_err();
        assert!(error.to_string().starts_with("run.json: the reply cannot be read: missing field `sha`"), "{error}");
    }
}

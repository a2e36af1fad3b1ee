//! JSON that is parsed only where it is asked for, so that captured logs are passed over and never copied.

use crate::base::diagnostic::{Diagnostic, Source};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;

/// The text of one well-formed value. A missing value is empty, and every question about it has an empty answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct RawJson<'a>(&'a str);

#[derive(Default)]
pub struct RawFields<'a>(pub Vec<(Cow<'a, str>, RawJson<'a>)>);

/// The byte of the text at which serde found the error.
pub fn offset_of(error: &serde_json::Error, text: &str) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    line_start + error.column().saturating_sub(1)
}

impl<'a> RawJson<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str::<&RawValue>(text).map(|raw| Self(raw.get()))
    }

    /// The whole of a file. `help` is the remedy if it is not JSON.
    pub fn of(source: &'a Source, help: &str) -> Result<Self, Diagnostic> {
        Self::parse(source.content()).map_err(|error| {
            let text = source.content();
            let offset = offset_of(&error, text);
            let ends_in_a_number = offset + 1 >= text.len() && !text.ends_with(['}', ']']);
            let message =
                if error.is_eof() || ends_in_a_number { "the JSON is cut short" } else { "this is not valid JSON" };
            Diagnostic::new(message, help).at(source, source.place_of(offset))
        })
    }

    pub fn source_text(self) -> &'a str {
        self.0
    }

    pub fn is_present(self) -> bool {
        !matches!(self.0, "" | "null")
    }

    pub fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn fields(self) -> RawFields<'a> {
        RawFields::parse(self.0).unwrap_or_default()
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        let items: Vec<&RawValue> =
            if self.is_list() { serde_json::from_str(self.0).unwrap_or_default() } else { vec![] };
        items.into_iter().map(|raw| Self(raw.get()))
    }

    /// Half a surrogate pair, which JavaScript can write, leaves the text as it was spelled.
    pub fn text(self) -> Cow<'a, str> {
        let spelled = self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or_default();
        match spelled.contains('\\').then(|| serde_json::from_str::<String>(self.0)) {
            Some(Ok(text)) => Cow::Owned(text),
            _ => Cow::Borrowed(spelled),
        }
    }

    /// A number, with or without quotes.
    pub fn number(self) -> Option<f64> {
        self.0.trim_matches('"').trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// An input error at this value, which must come from `source`.
    pub fn mistake(self, source: &Source, message: impl Into<String>, help: &str) -> Diagnostic {
        let offset = self.0.as_ptr().addr().checked_sub(source.content().as_ptr().addr());
        let offset = offset.filter(|_| !self.0.is_empty()).unwrap_or_default();
        Diagnostic::new(message, help).at(source, source.place_of(offset))
    }
}

impl<'a> RawFields<'a> {
    /// `None` unless the text is one object.
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut reader = serde_json::Deserializer::from_str(text);
        let fields = text.starts_with('{').then(|| reader.deserialize_map(Self::default()).ok())??;
        reader.end().is_ok().then_some(fields)
    }

    pub fn get(&self, key: &str) -> RawJson<'a> {
        self.0.iter().find(|field| field.0 == key).map(|field| field.1).unwrap_or_default()
    }

    pub fn text(&self, key: &str) -> Cow<'a, str> {
        self.get(key).text()
    }
}

impl<'a> Visitor<'a> for RawFields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0.push((RawJson(key.get()).text(), RawJson(value.get())));
        }
        Ok(self)
    }
}

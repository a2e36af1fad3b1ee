//! One pass over a JSON report that keeps only the keys of interest, so that its logs are never gone over again.

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

#[derive(Clone, Copy)]
pub struct KeptKeys<'a> {
    /// Keys that lead on to tests.
    pub branches: &'a [&'a str],
    /// Keys whose values are kept whole.
    pub leaves: &'a [&'a str],
}

/// The same JSON, smaller. It fails where a branch is no list or object, or is nested more than 127 deep.
pub fn outline(text: &str, keys: KeptKeys) -> serde_json::Result<String> {
    let (mut kept, mut reader) = (String::new(), serde_json::Deserializer::from_str(text));
    Outline(&mut kept, keys).deserialize(&mut reader)?;
    reader.end().map(|()| kept)
}

struct Outline<'a>(&'a mut String, KeptKeys<'a>);

impl Outline<'_> {
    fn close(self, bracket: char) {
        if self.0.ends_with(',') {
            self.0.pop();
        }
        self.0.push(bracket);
    }
}

impl<'de> DeserializeSeed<'de> for Outline<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Outline<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.0.push_str("null");
        Ok(())
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut items: S) -> Result<(), S::Error> {
        self.0.push('[');
        while items.next_element_seed(Outline(self.0, self.1))?.is_some() {
            self.0.push(',');
        }
        self.close(']');
        Ok(())
    }

    fn visit_map<M: MapAccess<'de>>(self, mut fields: M) -> Result<(), M::Error> {
        self.0.push('{');
        while let Some(key) = fields.next_key::<&RawValue>()? {
            let name = key.get().trim_matches('"');
            if self.1.branches.contains(&name) {
                self.0.extend([key.get(), ":"]);
                fields.next_value_seed(Outline(self.0, self.1))?;
                self.0.push(',');
            } else if self.1.leaves.contains(&name) {
                self.0.extend([key.get(), ":", fields.next_value::<&RawValue>()?.get(), ","]);
            } else {
                fields.next_value::<IgnoredAny>()?;
            }
        }
        self.close('}');
        Ok(())
    }
}

//! Lists, and maps with the user's keys.

use super::declare::schema;
use super::reader::{At, Read, Reader};
use crate::base::text::quoted;
use crate::base::yaml::{MapEntry, Node, Value};
use indexmap::IndexSet;
use std::ops::Deref;

/// A list. One value may stand for a list of one.
#[derive(Clone, Debug)]
pub struct Many<T>(pub Vec<T>);

impl<T: Read> Read for Many<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let items = if let Value::List(items) = &node.value { items } else { std::slice::from_ref(node) };
        let values: Vec<T> = items.iter().filter_map(|item| T::read(item, reader)).collect();
        (items.is_empty() || !values.is_empty()).then_some(Self(values))
    }
}

schema!(<T> Many<T>, [generator] {
    "anyOf": [generator.subschema_for::<T>(), { "type": "array", "items": generator.subschema_for::<T>() }]
});

/// The items of a list that may be absent.
pub fn items<T>(list: &Option<Many<T>>) -> &[T] {
    list.as_ref().map_or(&[], |list| &list.0)
}

/// One entry of a map whose keys are the user's.
#[derive(Clone, Debug, Default)]
pub struct Named<T> {
    pub name: At<String>,
    pub value: T,
    /// False after a mistake inside it: what seems to be missing may be what was mistyped.
    pub sound: bool,
}

impl<T> Deref for Named<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

/// A map whose keys are the user's, in the order written.
#[derive(Clone, Debug)]
pub struct Names<T>(pub Vec<Named<T>>);

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

const MAX_NAME_LENGTH: usize = 100;

impl<T: Read + Default> Read for Names<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let entries = reader.entries(node, str::to_owned)?;
        let named = |entry: &MapEntry| {
            let mistakes = reader.mistakes;
            if entry.key.is_empty()
                || entry.key.chars().count() > MAX_NAME_LENGTH
                || entry.key.contains(char::is_control)
            {
                let help = format!("Use 1 to {MAX_NAME_LENGTH} characters on one line.");
                reader.error(entry.place, &format!("{} cannot be a name", quoted(&entry.key)), &help);
            }
            let value = reader.under(&entry.key, |reader| T::read(&entry.node, reader)).unwrap_or_default();
            Named {
                name: At { value: entry.key.clone(), place: entry.place },
                value,
                sound: mistakes == reader.mistakes,
            }
        };
        Some(Self(entries.into_iter().map(named).collect()))
    }
}

schema!(<T> Names<T>, [generator] { "type": "object", "additionalProperties": generator.subschema_for::<T>() });

/// The entries of a map that may be absent.
pub fn entries<T>(map: &Option<Names<T>>) -> &[Named<T>] {
    map.as_ref().map_or(&[], |map| &map.0)
}

pub fn names<T>(entries: &[Named<T>]) -> Vec<&str> {
    entries.iter().map(|entry| entry.name.as_str()).collect()
}

/// The names, to look many up.
pub fn name_set<T>(entries: &[Named<T>]) -> IndexSet<&str> {
    entries.iter().map(|entry| entry.name.as_str()).collect()
}

pub fn find<'a, T>(entries: &'a [Named<T>], name: &str) -> Option<&'a Named<T>> {
    entries.iter().find(|entry| *entry.name == name)
}

/// Like `Names`, but a list of names may stand for a map of them with nothing set.
#[derive(Clone, Debug)]
pub struct NamesOrList<T>(pub Vec<Named<T>>);

impl<T: Read + Default> Read for NamesOrList<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if matches!(node.value, Value::Map(_)) {
            return Names::read(node, reader).map(|names| Self(names.0));
        }
        let empty = |name: At<String>| MapEntry {
            key: name.value,
            place: name.place,
            node: Node { place: name.place, ..Node::default() },
        };
        let entries = Many::<At<String>>::read(node, reader)?.0.into_iter().map(empty).collect();
        Self::read(&Node { value: Value::Map(entries), place: node.place }, reader)
    }
}

schema!(<T> NamesOrList<T>, [generator] {
    "anyOf": [generator.subschema_for::<Names<T>>(), generator.subschema_for::<Many<String>>()]
});
schema!(<T> At<T>, [generator] { "allOf": [generator.subschema_for::<T>()] });

//! Collects the mistakes in a file while its values are read.

use crate::base::diagnostic::{Diagnostic, Error, Place, Result, Source};
use crate::base::order::Order;
use crate::base::text::{choose_from, quoted};
use crate::base::yaml::{MapEntry, Node, Value};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use std::ops::Deref;

/// More than anyone reads; a wrong file could otherwise yield a hundred thousand.
const MAX_DIAGNOSTICS: usize = 100;

pub struct Reader<'a> {
    source: &'a Source,
    diagnostics: Vec<Diagnostic>,
    pub(super) mistakes: usize,
    /// The key whose value is being read.
    pub(super) key: String,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, diagnostics: Vec::new(), mistakes: 0, key: "the config".into() }
    }

    pub fn error(&mut self, place: Place, message: &str, help: &str) {
        self.mistakes += 1;
        let known = |other: &Diagnostic| other.place == Some(place) && other.message == message;
        if !self.is_full() && !self.diagnostics.iter().any(known) {
            self.diagnostics.push(Diagnostic::new(message, help).at(self.source, place));
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.diagnostics.len() >= MAX_DIAGNOSTICS
    }

    /// Reports that the node is not `wanted`.
    pub fn mismatch(&mut self, node: &Node, wanted: &str, help: &str) {
        let found = match &node.value {
            Value::Null => "empty".into(),
            Value::Scalar { text, .. } => quoted(text),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "a map".to_owned(),
        };
        self.error(node.place, &format!("{} must be {wanted}, but is {found}", self.key), help);
    }

    /// The value if there is one, and otherwise a mismatch.
    pub fn expect<T>(&mut self, value: Option<T>, node: &Node, wanted: &str, help: &str) -> Option<T> {
        if value.is_none() {
            self.mismatch(node, wanted, help);
        }
        value
    }

    /// Reports a name that is not one of `defined`, the names under `section`.
    pub fn refer(&mut self, name: &At<String>, noun: &str, section: &str, defined: &IndexSet<&str>) {
        if !self.is_full() && !defined.contains(name.as_str()) {
            let defined: Vec<&str> = defined.iter().copied().collect();
            let lead = if defined.is_empty() { "Define".into() } else { choose_from(name, &defined) + " Or define" };
            let help = format!("{lead} it under `{section}`.");
            self.error(name.place, &format!("there is no {noun} {}", quoted(name)), &help);
        }
    }

    pub fn under<T>(&mut self, key: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.key, quoted(key));
        let value = read(self);
        self.key = outer;
        value
    }

    /// A map's entries, each key once. An empty value is an empty map.
    pub(super) fn entries<'n>(&mut self, node: &'n Node, fold: fn(&str) -> String) -> Option<Vec<&'n MapEntry>> {
        if !matches!(node.value, Value::Map(_) | Value::Null) {
            self.mismatch(node, "a map", "Write `key: value` pairs, with a space after each colon.");
            return None;
        }
        let mut lines = FxHashMap::default();
        let mut first = |entry: &&MapEntry| {
            let Some(line) = lines.insert(fold(&entry.key), entry.place.line) else { return true };
            let help = format!("It is also on line {line}. Keep one of them.");
            self.error(entry.place, &format!("{} is given twice", quoted(&entry.key)), &help);
            false
        };
        Some(node.entries().iter().filter(&mut first).collect())
    }

    pub fn finish(mut self) -> Result<()> {
        self.diagnostics.order_by_key(|diagnostic| diagnostic.place);
        if self.is_full() {
            self.diagnostics.push(Diagnostic::new("there may be more mistakes than these", "Mend these first."));
        }
        Error::unless_empty(self.diagnostics)
    }
}

pub trait Read: Sized {
    /// `None` only after reporting why.
    fn read(node: &Node, reader: &mut Reader) -> Option<Self>;
}

/// A value with its place in the file.
#[derive(Clone, Debug, Default)]
pub struct At<T> {
    pub value: T,
    pub place: Place,
}

impl<T> Deref for At<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Read> Read for At<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        T::read(node, reader).map(|value| Self { value, place: node.place })
    }
}

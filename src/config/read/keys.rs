//! Maps with fixed keys.

use super::reader::Reader;
use crate::base::text::{choose_from, closest, quoted};
use crate::base::yaml::Node;

/// One key of a section.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// The name of its field, with `_` for each `-`.
    pub field: &'static str,
    pub effect: Effect,
}

impl Key {
    /// As users write it.
    pub fn name(self) -> String {
        self.field.trim_start_matches("r#").replace('_', "-")
    }
}

/// How a change of a key's value bears on the bill. `forecast` reports each change that no plan can price.
#[derive(Clone, Copy, Debug)]
pub enum Effect {
    /// The price of a plan shows it, or it costs nothing.
    Priced,
    /// It decides what runs or where, by events and evidence that are still to come.
    Routing,
    /// It decides which changes select a suite.
    Selection,
    /// It changes what a command does, so that its timings may no longer hold.
    Commands,
    /// It changes which variants a suite has, and what they do.
    Variants,
    /// The value maps names to sections, whose own keys say.
    PerEntry(fn() -> Vec<Key>),
    /// The key's declaration does not say, so any change may raise the bill.
    Unknown,
}

/// A map with fixed keys. `section!` implements it.
pub trait Section {
    fn keys() -> Vec<Key>
    where
        Self: Sized;
    fn set(&mut self, field: &str, node: &Node, reader: &mut Reader);
}

pub fn read_section(section: &mut dyn Section, declared: &[Key], node: &Node, reader: &mut Reader) -> Option<()> {
    let keys: Vec<String> = declared.iter().map(|key| key.name()).collect();
    let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
    for entry in reader.entries(node, str::to_lowercase)? {
        match keys.iter().position(|key| key.eq_ignore_ascii_case(&entry.key)) {
            Some(index) => reader.under(keys[index], |reader| section.set(declared[index].field, &entry.node, reader)),
            None if reader.is_full() => {}
            None => {
                let message = format!("unknown key {} in {}", quoted(&entry.key), reader.key);
                let help = if entry.key.contains('\u{a0}') {
                    "It has a no-break space. Type a plain one.".to_owned()
                } else {
                    choose_from(&entry.key, &keys)
                };
                reader.error(entry.place, &message, &help);
            }
        }
    }
    Some(())
}

/// Whether the map has `key`, or a mistyped key that was reported as probably meaning it.
pub fn mentions(node: &Node, key: &str) -> bool {
    node.entries().iter().any(|entry| closest(&entry.key, &[key]).is_some())
}

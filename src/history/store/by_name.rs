//! Values by name.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// In the order in which the names came, which never depends on a hash.
pub type ByName<T> = IndexMap<String, T, FxBuildHasher>;

pub fn names_in<T>(values: &ByName<T>) -> Vec<&str> {
    values.keys().map(String::as_str).collect()
}

/// The name's value, which is added if there is none.
pub fn slot<'a, T: Default>(values: &'a mut ByName<T>, name: &str) -> &'a mut T {
    values.entry(name.to_owned()).or_default()
}

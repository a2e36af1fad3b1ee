//! What earlier runs measured.

mod by_name;
mod history;
mod layout;
mod timings;
mod values;

pub use by_name::{ByName, names_in, slot};
pub use history::{History, WHOLE, group_key};
pub use timings::{Timings, VERSION};
pub use values::{Overhead, SHORTEST, Samples, Series};

use super::series::median;
use crate::base::diagnostic::{Result, Source};
use crate::config::Class;
use std::cmp::Ordering;

/// The committed file and the cached copy. For each suite the fresher one leads, and the other fills its gaps.
#[derive(Clone, Debug, Default)]
pub struct Store {
    /// Freshest first.
    files: Vec<Timings>,
}

/// Puts the item before the first that it is fresher than.
fn insert_by<T>(items: &mut Vec<T>, item: T, freshness: impl Fn(&T, &T) -> Ordering) {
    items.insert(items.iter().position(|other| freshness(&item, other).is_gt()).unwrap_or(items.len()), item);
}

impl Store {
    pub fn read(sources: &[Source]) -> Result<Self> {
        let day = |file: &Timings| file.suites.values().map(|suite| suite.day).max();
        let mut files = Vec::new();
        for source in sources {
            insert_by(&mut files, Timings::read(source)?, |a, b| (day(a), &a.runs).cmp(&(day(b), &b.runs)));
        }
        Ok(Self { files })
    }

    /// Puts in what was measured of a class, where its config leaves that out.
    pub fn adjust(&self, class: &mut Class) {
        let measured = self.files.iter().find_map(|file| file.cpus.get(&class.name));
        if let Some(cpus) = measured.filter(|cpus| class.configured.cpus.is_none() && !cpus.is_empty()) {
            class.cpus = (median(cpus) as u32).clamp(1, 1024);
        }
    }

    /// Freshest first.
    pub(super) fn histories(&self, suite: &str) -> Vec<&History> {
        let mut histories = Vec::new();
        for history in self.files.iter().filter_map(|file| file.suites.get(suite)) {
            insert_by(&mut histories, history, |a, b| (a.day, a.runs).cmp(&(b.day, b.runs)));
        }
        histories
    }

    pub(super) fn all_histories(&self) -> impl Iterator<Item = (&String, &History)> {
        self.files.iter().flat_map(|file| &file.suites)
    }

    /// A set-up's samples on each runner that has any. A runner's first entry is its freshest.
    pub(super) fn setup(&self, name: &str) -> Vec<(&String, &Series)> {
        self.files.iter().filter_map(|file| file.setups.get(name)).flatten().collect()
    }
}

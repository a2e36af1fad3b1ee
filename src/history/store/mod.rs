//! What earlier runs measured.

mod by_name;
mod health;
mod history;
mod layout;
mod salvage;
mod sightings;
mod timings;
mod values;

pub use by_name::{ByName, names_in, slot};
pub use health::{Health, Slowdown};
pub use history::{History, WHOLE, group_key, is_credible_scale};
pub use sightings::Sightings;
pub use timings::{Timings, VERSION};
pub use values::{CutOffGroup, Overhead, SHORTEST, Samples, Series};

use super::series::median;
use super::stamps::differs;
use crate::base::date::Day;
use crate::base::diagnostic::{Error, Source};
use crate::config::Class;
use std::cmp::Ordering;

/// The committed file and the cached copy. For each suite the fresher one leads, and the other fills its gaps.
#[derive(Clone, Debug, Default)]
pub struct Store {
    /// Freshest first.
    files: Vec<Timings>,
    /// A sentence or two for each file that could not be read whole.
    pub warnings: Vec<String>,
}

/// The committed store lies beside its config: `ci-planner.yml` has `ci-planner.timings.json`.
pub fn store_path(config: &str) -> String {
    let is_config =
        |(_, extension): &(&str, &str)| ["yml", "yaml", "json"].contains(&extension.to_lowercase().as_str());
    format!("{}.timings.json", config.rsplit_once('.').filter(is_config).map_or(config, |(stem, _)| stem))
}

/// Puts the item before the first that it is fresher than.
fn insert_by<T>(items: &mut Vec<T>, item: T, freshness: impl Fn(&T, &T) -> Ordering) {
    items.insert(items.iter().position(|other| freshness(&item, other).is_gt()).unwrap_or(items.len()), item);
}

/// The warning for a file of timings that cannot be read whole. `how` is how the plan goes on.
pub(super) fn going_on(error: &Error, how: &str) -> String {
    let (said, help) = (error.to_string(), error.diagnostics.first().map_or("", |first| &first.help));
    format!("{}. The plan goes on {how}. {help}", said.lines().next().unwrap_or_default())
}

impl Store {
    /// History is advice, so a plan goes on with whatever can be read.
    pub fn read(sources: &[Source]) -> Self {
        let day = |file: &Timings| file.suites.values().map(|suite| suite.day).max();
        let (mut files, mut warnings) = (Vec::new(), Vec::new());
        for source in sources {
            let timings = Timings::read(source).unwrap_or_else(|error| {
                let rest = salvage::salvage(source);
                warnings.push(going_on(&error, if rest.is_some() { "with the rest of it" } else { "without it" }));
                rest.unwrap_or_default()
            });
            insert_by(&mut files, timings, |a, b| (day(a), &a.runs).cmp(&(day(b), &b.runs)));
        }
        Self { files, warnings }
    }

    pub fn of(timings: Timings) -> Self {
        Self { files: vec![timings], warnings: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.files.iter().all(|file| file.suites.is_empty() && file.setups.is_empty())
    }

    /// Puts in what was measured of a class, where its config leaves that out.
    pub fn adjust(&self, class: &mut Class) {
        let measured = self.files.iter().find_map(|file| file.cpus.get(&class.name));
        if let Some(cpus) = measured.filter(|cpus| class.configured.cpus.is_none() && !cpus.is_empty()) {
            class.cpus = (median(cpus) as u32).clamp(1, 1024);
        }
    }

    /// Freshest first. One that is dated after `today` would lead for ever, so it comes last.
    pub(super) fn histories(&self, suite: &str, today: Option<Day>) -> Vec<&History> {
        let freshness = |history: &History| (today.is_none_or(|today| history.day <= today), history.day, history.runs);
        let mut histories = Vec::new();
        for history in self.files.iter().filter_map(|file| file.suites.get(suite)) {
            insert_by(&mut histories, history, |a, b| freshness(a).cmp(&freshness(b)));
        }
        histories
    }

    pub(super) fn all_histories(&self) -> impl Iterator<Item = (&String, &History)> {
        self.files.iter().flat_map(|file| &file.suites)
    }

    /// A set-up's samples on each runner that has any, and its stamp then. A runner's first entry is its freshest.
    pub(super) fn setup(&self, name: &str) -> (Vec<(&String, &Series)>, &str) {
        let files = || {
            self.files.iter().filter_map(|file| {
                Some((file.setups.get(name)?, file.setup_stamps.get(name).map_or("", String::as_str)))
            })
        };
        let freshest = files().next().map_or("", |(_, stamp)| stamp);
        (files().filter(|(_, stamp)| !differs(stamp, freshest)).flat_map(|(runners, _)| runners).collect(), freshest)
    }
}

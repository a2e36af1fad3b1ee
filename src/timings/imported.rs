//! Units' times from other tools' timing files.

use super::matching::{Closeness, Match, Matcher};
use crate::reports::timing_file::Entry;

pub struct Imported {
    /// Seconds, for each unit.
    pub times: Vec<Option<f64>>,
    pub ambiguous: Vec<String>,
}

/// Ids are summed up to the units that hold them.
pub fn import(units: &[&str], directory: &str, entries: &[Entry]) -> Imported {
    let matcher = Matcher::new(units, directory);
    let mut times: Vec<Option<(Closeness, f64)>> = vec![None; units.len()];
    let mut ambiguous = Vec::new();
    for (name, seconds) in entries {
        match matcher.path(name) {
            Match::Unit(unit, closeness) => match &mut times[unit] {
                Some((held, total)) if *held == closeness && closeness != Closeness::Exact => *total += seconds,
                Some((held, _)) if *held < closeness => {}
                slot => *slot = Some((closeness, *seconds)),
            },
            Match::Ambiguous => ambiguous.push(name.to_string()),
            Match::None => {}
        }
    }
    Imported { times: times.into_iter().map(|time| Some(time?.1)).collect(), ambiguous }
}

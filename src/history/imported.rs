//! Units' times from named times: another tool's timing file, or the store.

use super::matching::{Closeness, Match, Matcher};

pub struct Imported {
    /// For each entry, the unit to which it counts.
    pub owners: Vec<Option<usize>>,
    pub ambiguous: Vec<String>,
}

/// A unit with an exact entry takes only that, the last if there are several. Any other takes all its closest entries.
pub fn import(units: &[&str], directory: &str, entries: &[&str]) -> Imported {
    let all = Matcher::new(units, directory);
    let mut owners = vec![None; entries.len()];
    let mut taken = vec![false; units.len()];
    let mut others = Vec::new();
    for (entry, name) in entries.iter().enumerate().rev() {
        match all.exact(name) {
            Some(unit) => owners[entry] = Some(unit).filter(|_| !std::mem::replace(&mut taken[unit], true)),
            None => others.push(entry),
        }
    }
    let open: Vec<usize> = (0..units.len()).filter(|&unit| !taken[unit]).collect();
    let names: Vec<&str> = open.iter().map(|&unit| units[unit]).collect();
    let matcher = Matcher::new(&names, directory);
    let mut closest = vec![Closeness::Word; open.len()];
    let (mut matches, mut ambiguous) = (Vec::new(), Vec::new());
    for &entry in others.iter().rev().filter(|_| !open.is_empty()) {
        match matcher.any(entries[entry]) {
            Some(Match::Unit(unit, closeness)) => {
                closest[unit] = closest[unit].min(closeness);
                matches.push((entry, unit, closeness));
            }
            Some(Match::Ambiguous) => ambiguous.push(entries[entry].to_owned()),
            None => {}
        }
    }
    for (entry, unit, closeness) in matches {
        owners[entry] = (closeness == closest[unit]).then_some(open[unit]);
    }
    Imported { owners, ambiguous }
}

impl Imported {
    /// For each of the units, the sum of its entries' values.
    pub fn sums(&self, units: usize, value: &dyn Fn(usize) -> f64) -> Vec<Option<f64>> {
        let mut sums = vec![None; units];
        for (entry, unit) in self.owners.iter().enumerate() {
            unit.inspect(|&unit| *sums[unit].get_or_insert(0.0) += value(entry));
        }
        sums
    }
}

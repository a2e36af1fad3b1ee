//! Finds the unit that another tool's name stands for.

use super::names::{as_path, holders, tails};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

/// Of the names that match one unit, only the closest kind counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    Exact,
    /// Another spelling of the unit, or something inside it.
    Spelling,
    /// The same, seen from another folder.
    Tail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    Unit(usize, Closeness),
    Ambiguous,
    None,
}

/// Units by key. A key that several share leads to none.
#[derive(Default)]
struct Keys(FxHashMap<String, Option<usize>>);

impl Keys {
    fn add(&mut self, key: &str, unit: usize) {
        self.0.entry(key.to_owned()).and_modify(|held| *held = held.filter(|&held| held == unit)).or_insert(Some(unit));
    }

    fn get(&self, key: &str, closeness: Closeness) -> Option<Match> {
        self.0.get(key).map(|unit| unit.map_or(Match::Ambiguous, |unit| Match::Unit(unit, closeness)))
    }
}

/// The units under one way of spelling them.
struct Spelled {
    whole: Keys,
    tails: Keys,
}

impl Spelled {
    fn new(units: &[&str], spell: fn(&str) -> String) -> Self {
        let (mut whole, mut ends) = (Keys::default(), Keys::default());
        for (index, unit) in units.iter().enumerate() {
            let key = spell(unit);
            whole.add(&key, index);
            tails(&key).for_each(|tail| ends.add(tail, index));
        }
        Self { whole, tails: ends }
    }
}

type Way<'a> = &'a dyn Fn(&str) -> Option<Match>;

pub struct Matcher<'a> {
    units: &'a [&'a str],
    /// The suite's folder with a slash after it, or nothing.
    directory: String,
    exact: FxHashMap<&'a str, usize>,
    paths: OnceCell<Spelled>,
}

impl<'a> Matcher<'a> {
    pub fn new(units: &'a [&'a str], directory: &str) -> Self {
        let directory = Some(as_path(directory)).filter(|path| !path.is_empty()).map(|path| path + "/");
        let exact = units.iter().copied().zip(0..).collect();
        Self { units, directory: directory.unwrap_or_default(), exact, paths: OnceCell::new() }
    }

    /// For a path or a test id that starts with one.
    pub fn path(&self, name: &str) -> Match {
        if let Some(&unit) = self.exact.get(name) {
            return Match::Unit(unit, Closeness::Exact);
        }
        let (path, paths) = (as_path(name), self.paths.get_or_init(|| Spelled::new(self.units, as_path)));
        let own = |key: &str| paths.whole.get(key, Closeness::Spelling);
        let in_directory = |key: &str| own(key.strip_prefix(&self.directory)?);
        let from_the_top = |key: &str| tails(key).filter(|_| !self.directory.is_empty()).find_map(in_directory);
        let from_above = |key: &str| tails(key).find_map(|tail| paths.whole.get(tail, Closeness::Tail));
        let from_below = |key: &str| paths.tails.get(key, Closeness::Tail);
        let ways: [Way; 5] = [&own, &in_directory, &from_the_top, &from_below, &from_above];
        ways.iter().find_map(|way| holders(&path).find_map(way)).unwrap_or(Match::None)
    }
}

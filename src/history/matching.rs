//! Finds the unit that another tool's name stands for.

use super::names::{as_path, as_words, holders, split_id, split_parameters, tails, without_group};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

/// Of the names that match one unit, only the closest kind counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    Exact,
    /// Another spelling of the unit, or something inside it.
    Spelling,
    /// The same, seen from a folder that is this many bytes away.
    Tail(usize),
    /// One word of it, which could as well be a test's title.
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    Unit(usize, Closeness),
    Ambiguous,
}

/// Tries each way until one gives a unit. Failing that, the name is ambiguous if any way said so.
pub fn first_match(ways: &[&dyn Fn() -> Option<Match>]) -> Option<Match> {
    let mut found = None;
    for way in ways {
        found = way().or(found);
        if matches!(found, Some(Match::Unit(..))) {
            break;
        }
    }
    found
}

const SHARED: usize = usize::MAX;

/// Units by key. A key that several share leads to none.
#[derive(Default)]
struct Keys(FxHashMap<String, usize>);

impl Keys {
    fn add(&mut self, key: &str, unit: usize) {
        self.0.entry(key.to_owned()).and_modify(|held| *held = SHARED).or_insert(unit);
    }

    fn get(&self, key: &str, closeness: impl Fn(usize) -> Closeness) -> Option<Match> {
        self.0.get(key).map(|&unit| if unit == SHARED { Match::Ambiguous } else { Match::Unit(unit, closeness(unit)) })
    }
}

/// The units under one way of spelling them.
struct Spelled {
    keys: Vec<String>,
    whole: Keys,
    /// Tails from a folder that holds every unit, then the others.
    tails: [OnceCell<Keys>; 2],
}

impl Spelled {
    fn new(units: &[&str], spell: fn(&str) -> String) -> Self {
        let (keys, mut whole): (Vec<String>, _) = (units.iter().map(|unit| spell(unit)).collect(), Keys::default());
        keys.iter().enumerate().for_each(|(unit, key)| whole.add(key, unit));
        Self { keys, whole, tails: Default::default() }
    }

    fn same(&self, key: &str) -> Option<Match> {
        self.whole.get(key, |_| Closeness::Spelling)
    }

    /// A unit that ends in the key. `far` says that what comes before is not common to all units.
    fn below(&self, key: &str, far: bool) -> Option<Match> {
        let closeness = |unit: usize| Closeness::Tail(self.keys[unit].len() - key.len());
        self.tails[usize::from(far)].get_or_init(|| self.index_tails(far)).get(key, closeness)
    }

    /// A unit in which the key ends, with at most `most` bytes before it.
    fn above(&self, key: &str, most: usize) -> Option<Match> {
        let mut near = tails(key).take_while(|tail| key.len() - tail.len() <= most);
        near.find_map(|tail| self.whole.get(tail, |_| Closeness::Tail(key.len() - tail.len())))
    }

    fn index_tails(&self, far: bool) -> Keys {
        let first = self.keys.first().map_or("", String::as_str);
        let shared_with_first = |key: &String| key.bytes().zip(first.bytes()).take_while(|(a, b)| a == b).count();
        let common = self.keys.iter().map(shared_with_first).min().unwrap_or_default();
        let mut index = Keys::default();
        for (unit, key) in self.keys.iter().enumerate() {
            tails(key).filter(|tail| (key.len() - tail.len() > common) == far).for_each(|tail| index.add(tail, unit));
        }
        index
    }
}

/// Each index is built when it is first needed, so exact names cost next to nothing.
pub struct Matcher<'a> {
    units: &'a [&'a str],
    /// The suite's folder with a slash after it, or nothing.
    directory: String,
    exact: FxHashMap<&'a str, usize>,
    paths: OnceCell<Spelled>,
    words: OnceCell<Spelled>,
}

impl<'a> Matcher<'a> {
    pub fn new(units: &'a [&'a str], directory: &str) -> Self {
        let directory = Some(as_path(directory)).filter(|path| !path.is_empty()).map(|path| path + "/");
        let exact = units.iter().copied().zip(0..).collect();
        Self { units, directory: directory.unwrap_or_default(), exact, paths: OnceCell::new(), words: OnceCell::new() }
    }

    pub fn exact(&self, name: &str) -> Option<usize> {
        self.exact.get(name).copied()
    }

    /// For a name in a timing file or the store, which may be of any kind.
    pub fn any(&self, name: &str) -> Option<Match> {
        let (holder, test) = split_id(name);
        first_match(&[&|| self.path(name), &|| self.member(holder, test.trim_start_matches(':'))])
    }

    /// For a path, or a test id that starts with one.
    pub fn path(&self, name: &str) -> Option<Match> {
        if let Some(unit) = self.exact(name) {
            return Some(Match::Unit(unit, Closeness::Exact));
        }
        let path = Some(as_path(name)).filter(|path| !path.is_empty())?;
        let paths = self.paths.get_or_init(|| Spelled::new(self.units, as_path));
        let in_directory = |key: &str| paths.same(key.strip_prefix(&self.directory)?);
        let from_the_top = |key: &str| in_directory(key).or_else(|| tails(key).find_map(in_directory));
        let holders: Vec<&str> = holders(&path).collect();
        let each = |way: &dyn Fn(&str) -> Option<Match>| holders.iter().copied().find_map(way);
        each(&|key| paths.same(key))
            .or_else(|| (!self.directory.is_empty()).then(|| each(&from_the_top))?)
            .or_else(|| each(&|key| paths.below(key, false)))
            .or_else(|| each(&|key| paths.below(key, true)))
            .or_else(|| each(&|key| paths.above(key, usize::MAX)))
    }

    /// For a test of a class, module, package or file. The unit may be the test, or anything around it.
    pub fn member(&self, holder: &str, test: &str) -> Option<Match> {
        let holder = Some(as_words(holder)).filter(|holder| !holder.is_empty())?;
        let words = self.words.get_or_init(|| Spelled::new(self.units, |unit| as_words(&as_id(unit))));
        let test = as_words(without_group(test));
        let id = format!("{holder}/{test}");
        let plain = &id[..holder.len() + 1 + split_parameters(&test).0.len()];
        let around = holder.rmatch_indices('/').map(|(end, _)| &holder[..end]);
        let keys = [&id, plain].into_iter().filter(|_| !test.is_empty()).chain([holder.as_str()]).chain(around);
        let each = |way: &dyn Fn(&str) -> Option<Match>| keys.clone().find_map(way);
        let below = |key: &str| match words.below(key, false).or_else(|| words.below(key, true))? {
            Match::Unit(unit, _) if !key.contains('/') => Some(Match::Unit(unit, Closeness::Word)),
            found => Some(found),
        };
        let bare_test = || {
            [&test, split_parameters(&test).0]
                .into_iter()
                .filter(|test| !test.is_empty())
                .find_map(|test| words.same(test))
        };
        each(&|key| words.same(key))
            .or_else(bare_test)
            .or_else(|| each(&below))
            .or_else(|| each(&|key| words.above(key, holder.len())))
            // The unit `.`, Go's root package.
            .or_else(|| words.same(""))
    }
}

/// A unit's id without an xdist group.
fn as_id(unit: &str) -> String {
    let (file, test) = split_id(unit);
    [file, without_group(test)].concat()
}

//! Matches many globs against many paths, trying each glob only on the paths that share its literal parts.

use crate::base::glob::{Glob, Globs};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Paths as ascending indices.
pub type Matches = Rc<[usize]>;

/// Indexing costs about as much as trying every path this many times.
const PASSES_BEFORE_INDEXING: usize = 4;

pub struct PathIndex<'a> {
    /// Sorted.
    paths: &'a [String],
    /// By `bucket` of three bytes, the paths that have them. Empty until it pays.
    by_trigram: Vec<Vec<u32>>,
    tried: usize,
    known: FxHashMap<String, Matches>,
}

fn bucket(trigram: &[u8]) -> usize {
    usize::from(trigram.iter().fold(0_u16, |hash, &byte| hash.wrapping_mul(97).wrapping_add(byte.into())))
}

fn index_trigrams(paths: &[String]) -> Vec<Vec<u32>> {
    let mut by_trigram = vec![Vec::new(); 1 << u16::BITS];
    for (index, path) in (0..).zip(paths) {
        for trigram in ["/", path, "/"].concat().as_bytes().windows(3) {
            let holders = &mut by_trigram[bucket(trigram)];
            if holders.last() != Some(&index) {
                holders.push(index);
            }
        }
    }
    by_trigram
}

impl<'a> PathIndex<'a> {
    pub fn new(paths: &'a [String]) -> Self {
        Self { paths, by_trigram: Vec::new(), tried: 0, known: FxHashMap::default() }
    }

    /// Seen from `directory`: each glob with its paths; and the paths that match in the end.
    pub fn search<'g>(&mut self, globs: &'g Globs, directory: &str) -> (Vec<(&'g Glob, Matches)>, Matches) {
        let folder = if directory.is_empty() { String::new() } else { format!("{directory}/") };
        let (mut each, mut matched) = (Vec::new(), Matches::from([]));
        for glob in globs.iter() {
            let found = self.matching(glob, &folder);
            each.push((glob, found.clone()));
            matched =
                if matched.is_empty() && !glob.subtracts { found } else { merged(&matched, &found, !glob.subtracts) };
        }
        (each, matched)
    }

    fn matching(&mut self, glob: &Glob, folder: &str) -> Matches {
        let key = format!("{folder}\0{}", glob.pattern());
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let (paths, prefix) = (self.paths, format!("{folder}{}", glob.prefix()));
        let first = paths.partition_point(|path| *path < prefix);
        let stretch = first..first + paths[first..].partition_point(|path| path.starts_with(&prefix));
        self.tried += stretch.len();
        if self.by_trigram.is_empty() && self.tried > PASSES_BEFORE_INDEXING * paths.len() {
            self.by_trigram = index_trigrams(paths);
        }
        let trigrams = glob.literals().flat_map(|literal| literal.as_bytes().windows(3));
        let candidates: Vec<usize> = match trigrams
            .filter_map(|trigram| self.by_trigram.get(bucket(trigram)))
            .min_by_key(|holders| holders.len())
        {
            Some(rarest) if rarest.len() < stretch.len() => {
                rarest.iter().map(|&index| index as usize).filter(|index| stretch.contains(index)).collect()
            }
            _ => stretch.collect(),
        };
        let found: Matches =
            candidates.into_iter().filter(|&index| glob.matches(&paths[index][folder.len()..])).collect();
        self.known.insert(key, found.clone());
        found
    }
}

/// `left` with the paths of `right`, or without them.
fn merged(left: &[usize], right: &[usize], with_right: bool) -> Matches {
    let (mut result, mut rest) = (Vec::with_capacity(left.len()), left);
    for &index in right {
        let (before, after) = rest.split_at(rest.partition_point(|&other| other < index));
        result.extend_from_slice(before);
        result.extend(with_right.then_some(index));
        rest = after.strip_prefix(&[index]).unwrap_or(after);
        if rest.is_empty() && !with_right {
            break;
        }
    }
    result.extend_from_slice(rest);
    result.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_matching_each_path_would() {
        let mut paths =
            ["a/b/c.ts", "a/b/b/d.md", "a/x.ts", "ab/c.ts", "w/a/b/[id].ts", "w/c.md", "b"].map(String::from);
        paths.sort_unstable();
        let patterns =
            ["a/", "**/b/**", "!**/*.md", "{a/b,w}/c.*", "**/[id].ts", "!a/b/c.ts", "*/c.ts", "**/b", "a/[b/]/*"];
        let mut index = PathIndex { by_trigram: index_trigrams(&paths), ..PathIndex::new(&paths) };
        for chosen in 1..1_u32 << patterns.len() {
            let globs: Vec<&str> =
                (0..).zip(patterns).filter(|(bit, _)| chosen >> bit & 1 == 1).map(|(_, pattern)| pattern).collect();
            let globs = Globs::parse(&globs).unwrap();
            for (directory, folder) in [("", ""), ("w", "w/")] {
                let plainly = (0..paths.len())
                    .filter(|&path| paths[path].strip_prefix(folder).is_some_and(|rest| globs.matches(rest)));
                assert_eq!(*index.search(&globs, directory).1, plainly.collect::<Vec<_>>(), "{globs:?}");
            }
        }
    }
}

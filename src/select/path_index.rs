//! Matches many globs against many paths, trying each glob only on the paths that share its literal parts.

use crate::glob::{Glob, Globs};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Paths as ascending indices.
pub type Matches = Rc<[usize]>;

pub struct PathIndex<'a> {
    /// Sorted.
    paths: &'a [String],
    /// The paths that have a folder or file of this name.
    by_segment: FxHashMap<&'a str, Vec<usize>>,
    known: FxHashMap<String, Matches>,
}

impl<'a> PathIndex<'a> {
    pub fn new(paths: &'a [String]) -> Self {
        let mut by_segment: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (index, path) in paths.iter().enumerate() {
            for segment in path.split('/') {
                let holders = by_segment.entry(segment).or_default();
                if holders.last() != Some(&index) {
                    holders.push(index);
                }
            }
        }
        Self { paths, by_segment, known: FxHashMap::default() }
    }

    /// Seen from `directory`: for each glob that adds, the paths that it does; and the paths that match in the end.
    pub fn search(&mut self, globs: &Globs, directory: &str) -> (Vec<Matches>, Matches) {
        let folder = if directory.is_empty() { String::new() } else { format!("{directory}/") };
        let (mut added, mut matched) = (Vec::new(), Matches::from([]));
        for glob in globs.iter() {
            let found = self.matching(glob, &folder);
            if !glob.subtracts {
                added.push(found.clone());
            }
            matched =
                if matched.is_empty() && !glob.subtracts { found } else { merged(&matched, &found, !glob.subtracts) };
        }
        (added, matched)
    }

    fn matching(&mut self, glob: &Glob, folder: &str) -> Matches {
        let (paths, by_segment) = (self.paths, &self.by_segment);
        let search = || {
            let prefix = format!("{folder}{}", glob.prefix());
            let first = paths.partition_point(|path| *path < prefix);
            let stretch = first..first + paths[first..].partition_point(|path| path.starts_with(&prefix));
            let holders = glob.literal_segments().map(|segment| by_segment.get(segment).map_or(&[][..], Vec::as_slice));
            let candidates: Vec<usize> = match holders.min_by_key(|holders| holders.len()) {
                Some(holders) if holders.len() < stretch.len() => {
                    holders.iter().copied().filter(|index| stretch.contains(index)).collect()
                }
                _ => stretch.collect(),
            };
            candidates.into_iter().filter(|&index| glob.matches(&paths[index][folder.len()..])).collect()
        };
        self.known.entry(format!("{folder}\0{}", glob.pattern())).or_insert_with(search).clone()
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
        paths.sort();
        let patterns =
            ["a/", "**/b/**", "!**/*.md", "{a/b,w}/c.*", "**/[id].ts", "!a/b/c.ts", "*/c.ts", "**/b", "a/[b/]/*"];
        let mut index = PathIndex::new(&paths);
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

//! What has been read of a project's files, within a bound.

use super::mentions::{Mention, may_define_aliases, may_start_programs, mentions_in};
use crate::base::paths::split_path;
use crate::base::text::{grouped, quoted};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Past either bound, suites are not narrowed.
const MAX_FILES: usize = 20_000;
const MAX_MEGABYTES: usize = 40;
/// So that reading stops soon after the bound on bytes.
const FILES_AT_ONCE: usize = 1_000;

const SCRIPT_ENDINGS: [&str; 8] = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"];
const OTHER_WEB_ENDINGS: [&str; 12] =
    ["vue", "svelte", "astro", "mdx", "html", "css", "scss", "sass", "less", "graphql", "gql", "sh"];

/// One file, reduced to what selection needs.
#[derive(Debug, Default)]
pub struct ScannedFile {
    pub mentions: Vec<Mention>,
    pub may_define_aliases: bool,
    pub may_start_programs: bool,
    /// Kept only for JSON, YAML, TOML and lock files.
    pub text: String,
}

/// A project's files. Give `add` the text of each of `Selection::files_to_read`, until that asks for no more.
#[derive(Debug, Default)]
pub struct Contents {
    /// Sorted.
    paths: Vec<String>,
    links: BTreeMap<String, String>,
    /// `None` for a file that could not be read.
    files: FxHashMap<String, Option<ScannedFile>>,
    bytes: usize,
}

impl Contents {
    /// From all the project's paths, and each symbolic link with its target as it is written.
    pub fn new(mut paths: Vec<String>, links: Vec<(String, String)>) -> Self {
        paths.sort_unstable();
        paths.dedup();
        Self { paths, links: links.into_iter().collect(), ..Self::default() }
    }

    /// `text` is `None` if the file cannot be read.
    pub fn add(&mut self, path: &str, text: Option<&str>) {
        self.bytes += text.map_or(0, str::len);
        let scan = |text: &str| {
            let is_data = ["json", "yaml", "toml"].contains(&ending(path)) || is_lock_file(path);
            ScannedFile {
                mentions: if is_lock_file(path) { Vec::new() } else { mentions_in(path, text) },
                may_define_aliases: !is_lock_file(path) && may_define_aliases(text),
                may_start_programs: may_start_programs(text),
                text: if is_data { text.to_owned() } else { String::new() },
            }
        };
        self.files.insert(path.to_owned(), text.map(scan));
    }

    /// The next of `wanted` to read. There are none if they would not all fit in the bounds.
    pub(super) fn next_of<'a>(&self, wanted: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let unread: Vec<&str> = wanted.into_iter().filter(|path| !self.files.contains_key(*path)).collect();
        let fits = self.files.len() + unread.len() <= MAX_FILES && self.bytes <= MAX_MEGABYTES << 20;
        unread.into_iter().take(if fits { FILES_AT_ONCE } else { 0 }).map(str::to_owned).collect()
    }

    /// The error says why what the file mentions is unknown.
    pub(super) fn file(&self, path: &str) -> Result<&ScannedFile, String> {
        match self.files.get(path) {
            Some(Some(file)) => Ok(file),
            Some(None) => Err(format!("{} cannot be read", quoted(path))),
            None => Err(format!("there are over {} files or {MAX_MEGABYTES} MB to read", grouped(MAX_FILES as u64))),
        }
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.paths.binary_search_by(|other| other.as_str().cmp(path)).is_ok()
    }

    pub(super) fn starting_with(&self, prefix: &str) -> &[String] {
        let rest = &self.paths[self.paths.partition_point(|path| path.as_str() < prefix)..];
        &rest[..rest.partition_point(|path| path.starts_with(prefix))]
    }

    /// Whether it is a file, with or without its ending, or a folder.
    pub(super) fn has_module(&self, path: &str) -> bool {
        let starts = [format!("{}.", without_ending(path)), format!("{path}/")];
        self.has(path) || starts.iter().any(|start| !self.starting_with(start).is_empty())
    }

    /// The paths that are not links.
    pub(super) fn regular_files(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().map(String::as_str).filter(|path| !self.links.contains_key(*path))
    }

    pub(super) fn links(&self) -> &BTreeMap<String, String> {
        &self.links
    }
}

/// What follows the last dot of the file's name, or nothing.
pub fn ending(path: &str) -> &str {
    split_path(path).1.rsplit_once('.').map_or("", |(_, ending)| ending)
}

/// An import may leave a script's ending out, or spell `a.ts` as `a.js`.
pub fn without_ending(path: &str) -> &str {
    let ending = ending(path);
    if SCRIPT_ENDINGS.contains(&ending) { &path[..path.len() - ending.len() - 1] } else { path }
}

/// Whether Node, a bundler or a package's script may follow what it mentions.
pub fn is_web_source(path: &str) -> bool {
    let ending = ending(path);
    SCRIPT_ENDINGS.contains(&ending) || OTHER_WEB_ENDINGS.contains(&ending)
}

pub fn is_lock_file(path: &str) -> bool {
    matches!(split_path(path).1, "pnpm-lock.yaml" | "package-lock.json" | "Cargo.lock")
}

//! Which folders are a workspace's projects.

use super::manifests::{self, Dependency, ProjectManifest, is_manifest};
use crate::base::glob::Globs;
use crate::base::paths::{join, split_path};
use crate::base::text::quoted;
use crate::config::Ecosystem;
use crate::select::contents::Contents;
use rustc_hash::{FxHashMap, FxHashSet};

/// The project in the top folder is left out: it holds what all share, such as the lock file.
#[derive(Debug, Default)]
pub struct Projects {
    /// In order.
    pub directories: Vec<String>,
    by_directory: FxHashMap<String, usize>,
    by_name: FxHashMap<String, Vec<usize>>,
}

impl Projects {
    /// The projects, and every manifest that could be parsed. The error says why they cannot be relied on.
    pub fn read(ecosystem: Ecosystem, contents: &Contents) -> Result<(Self, Vec<ProjectManifest>), String> {
        let (mut manifests, mut broken) = (Vec::new(), Vec::new());
        for path in contents.regular_files().filter(|path| is_manifest(ecosystem, path)) {
            let manifest = manifests::read(path, &contents.file(path)?.text);
            manifest.map_or_else(|| broken.push(path), |manifest| manifests.push(manifest));
        }
        broken.extend(contents.links().keys().map(String::as_str).filter(|path| is_manifest(ecosystem, path)));
        let members = member_globs(&manifests)?;
        let redirected = manifests.iter().flat_map(|manifest| &manifest.redirections).map(|(_, target)| target);
        let used =
            manifests.iter().flat_map(|manifest| [&manifest.uses, &manifest.tests_use, &manifest.overrides]).flatten();
        let used: FxHashSet<&str> = used.chain(redirected).filter_map(Dependency::folder).collect();
        let counts = |directory: &str| {
            !directory.is_empty() && (used.contains(directory) || members.iter().any(|globs| globs.matches(directory)))
        };
        // Test fixtures hold broken manifests on purpose, so only the workspace's own matter.
        if let Some(path) = broken.iter().find(|path| !path.contains('/') || counts(split_path(path).0)) {
            return Err(format!("{} cannot be read", quoted(path)));
        }
        let mut projects = Self::default();
        for manifest in manifests.iter().filter(|manifest| manifest.is_project && counts(&manifest.directory)) {
            let index = projects.directories.len();
            projects.directories.push(manifest.directory.clone());
            projects.by_directory.insert(manifest.directory.clone(), index);
            manifest.name.iter().for_each(|name| projects.by_name.entry(name.clone()).or_default().push(index));
        }
        match projects.directories.is_empty() {
            true => Err(format!("no {} workspace was found", ecosystem.word())),
            false => Ok((projects, manifests)),
        }
    }

    /// The projects whose folders hold the path, innermost first.
    pub fn holding<'a>(&'a self, path: &'a str) -> impl Iterator<Item = usize> + 'a {
        with_ancestors(path).filter_map(|folder| self.by_directory.get(folder).copied())
    }

    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn named_like<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = usize> + 'a {
        self.by_name
            .iter()
            .filter(move |(name, _)| name.starts_with(prefix))
            .flat_map(|(_, projects)| projects)
            .copied()
    }
}

/// The path, and each folder above it but the top one.
pub fn with_ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| path.rsplit_once('/').map(|(folder, _)| folder))
}

fn member_globs(manifests: &[ProjectManifest]) -> Result<Vec<Globs>, String> {
    let globs = |manifest: &ProjectManifest| {
        let from_top = |pattern: &String| match pattern.strip_prefix('!') {
            Some(subtracted) => format!("!{}", join(&manifest.directory, subtracted)),
            None => join(&manifest.directory, pattern),
        };
        let patterns: Vec<String> =
            manifest.members.iter().map(from_top).filter(|pattern| !pattern.is_empty()).collect();
        let place = if manifest.directory.is_empty() { "the top folder".into() } else { quoted(&manifest.directory) };
        Globs::parse(&patterns).map_err(|_| format!("the members of the workspace in {place} cannot be read"))
    };
    manifests.iter().filter(|manifest| !manifest.members.is_empty()).map(globs).collect()
}

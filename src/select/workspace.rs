//! A workspace's projects, and which of them a change affects.

use super::manifests::{self, Manifest, manifest_names};
use crate::base::diagnostic::Source;
use crate::base::glob::Globs;
use crate::base::paths::{join, split_path};
use crate::base::text::quoted;
use crate::config::Ecosystem;
use rustc_hash::FxHashMap;

/// The project in the top folder is left out: it holds what all share, such as the lock file.
#[derive(Debug, Default)]
pub struct Workspace {
    /// In order.
    directories: Vec<String>,
    by_directory: FxHashMap<String, usize>,
    by_name: FxHashMap<String, Vec<usize>>,
    dependents: Vec<Vec<usize>>,
}

impl Workspace {
    /// The error says why the manifests cannot be relied on.
    pub fn read(ecosystem: Ecosystem, sources: &[Source]) -> Result<Self, String> {
        let mut sources: Vec<&Source> =
            sources.iter().filter(|source| manifest_names(ecosystem).contains(&split_path(&source.path).1)).collect();
        sources.sort_by_key(|source| &source.path);
        let (mut manifests, mut broken) = (Vec::new(), Vec::new());
        for source in sources {
            manifests::read(source)
                .map_or_else(|| broken.push(source.path.as_str()), |manifest| manifests.push(manifest));
        }
        let members = member_globs(&manifests)?;
        let is_member = |directory: &str| !directory.is_empty() && members.iter().any(|globs| globs.matches(directory));
        // Test fixtures hold broken manifests on purpose, so only the workspace's own matter.
        if let Some(path) = broken.iter().find(|path| !path.contains('/') || is_member(split_path(path).0)) {
            return Err(format!("{} cannot be read", quoted(path)));
        }
        let shared: Vec<&(String, String)> = manifests.iter().flat_map(|manifest| &manifest.shared).collect();
        let used: Vec<&String> = manifests.iter().flat_map(|manifest| &manifest.uses_directories).collect();
        let is_used =
            |directory: &String| used.contains(&directory) || shared.iter().any(|(_, shared)| shared == directory);
        let counts = |manifest: &&Manifest| {
            manifest.is_project && (is_member(&manifest.directory) || is_used(&manifest.directory))
        };
        let projects: Vec<&Manifest> =
            manifests.iter().filter(counts).filter(|project| !project.directory.is_empty()).collect();
        if projects.is_empty() {
            return Err(format!("no {} workspace was found", ecosystem.word()));
        }
        let top = manifests.iter().find(|manifest| manifest.is_project && manifest.directory.is_empty());
        Ok(Self::link(&projects, top, &shared, ecosystem))
    }

    fn link(
        projects: &[&Manifest],
        top: Option<&Manifest>,
        shared: &[&(String, String)],
        ecosystem: Ecosystem,
    ) -> Self {
        let mut workspace = Self::default();
        for (index, project) in projects.iter().enumerate() {
            workspace.directories.push(project.directory.clone());
            workspace.by_directory.insert(project.directory.clone(), index);
            project.name.iter().for_each(|name| workspace.by_name.entry(name.clone()).or_default().push(index));
        }
        let mut dependents = vec![Vec::new(); projects.len()];
        for (index, project) in projects.iter().enumerate() {
            // In Node every project can import what the top folder depends on. A crate must depend on the top crate.
            let uses_top = |top: &&Manifest| {
                ecosystem != Ecosystem::Cargo
                    || project.uses_directories.iter().any(String::is_empty)
                    || top.name.as_ref().is_some_and(|name| project.uses_names.contains(name))
            };
            for manifest in top.filter(uses_top).into_iter().chain([*project]) {
                let inherited =
                    shared.iter().filter(|(name, _)| manifest.uses_names.contains(name)).map(|(_, folder)| folder);
                let by_folder = manifest
                    .uses_directories
                    .iter()
                    .chain(inherited)
                    .filter_map(|folder| workspace.by_directory.get(folder));
                let by_name = manifest.uses_names.iter().filter_map(|name| workspace.by_name.get(name)).flatten();
                by_folder.chain(by_name).for_each(|&used| dependents[used].push(index));
            }
        }
        Self { dependents, ..workspace }
    }

    /// The projects whose folders hold the path, innermost first.
    pub fn holding<'a>(&'a self, path: &'a str) -> impl Iterator<Item = usize> + 'a {
        let folders = std::iter::successors(Some(path), |path| path.rsplit_once('/').map(|(folder, _)| folder));
        folders.filter_map(|folder| self.by_directory.get(folder).copied())
    }

    /// For each project, whether it holds one of the paths or depends on one that does.
    pub fn affected_by<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Vec<bool> {
        let mut affected = vec![false; self.directories.len()];
        let mut pending: Vec<usize> = paths.flat_map(|path| self.holding(path)).collect();
        while let Some(project) = pending.pop() {
            if !std::mem::replace(&mut affected[project], true) {
                pending.extend(&self.dependents[project]);
            }
        }
        affected
    }

    /// Whether a unit is in an affected project: as its name, a test id that starts with its name, or a path from
    /// `directory`. A unit of no project may depend on any, so it always is.
    pub fn reaches(&self, affected: &[bool], directory: &str, unit: &str) -> bool {
        let head = unit.split("::").next().unwrap_or(unit);
        let named = self.by_name.get(head.split_whitespace().next().unwrap_or(head)).into_iter().flatten().copied();
        let projects: Vec<usize> = named.chain(self.holding(&join(directory, head))).collect();
        projects.is_empty() || projects.into_iter().any(|project| affected[project])
    }

    pub fn directories<'a>(&'a self, affected: &'a [bool]) -> impl Iterator<Item = &'a str> {
        self.directories
            .iter()
            .zip(affected)
            .filter(|&(_, &affected)| affected)
            .map(|(directory, _)| directory.as_str())
    }
}

fn member_globs(manifests: &[Manifest]) -> Result<Vec<Globs>, String> {
    let globs = |manifest: &Manifest| {
        let from_top = |pattern: &String| match pattern.strip_prefix('!') {
            Some(subtracted) => format!("!{}", join(&manifest.directory, subtracted)),
            None => join(&manifest.directory, pattern),
        };
        let patterns: Vec<String> =
            manifest.members.iter().map(from_top).filter(|pattern| !pattern.is_empty()).collect();
        Globs::parse(&patterns)
            .map_err(|_| format!("the members of the workspace in {} cannot be read", quoted(&manifest.directory)))
    };
    manifests.iter().filter(|manifest| !manifest.members.is_empty()).map(globs).collect()
}

//! Which projects of a workspace a change can reach.

mod graph;
mod linker;
mod locks;
mod manifests;
pub mod packages;
mod projects;
mod tsconfig;

use super::contents::{Contents, ending, is_lock_file, is_web_source};
use super::invocation::SuiteCommands;
use super::mentions::is_settings;
use crate::base::paths::{join, split_path};
use crate::base::text::quoted;
use crate::config::{Ecosystem, Work};
use graph::{Graph, NodeId, code_of, tests_of};
use manifests::is_manifest;
use std::rc::Rc;
use tsconfig::is_tsconfig;

#[derive(Debug)]
pub struct Workspace {
    ecosystem: Ecosystem,
    graph: Graph,
}

impl Workspace {
    /// The files to read: manifests, settings and sources, but not data.
    pub fn files(ecosystem: Ecosystem, contents: &Contents) -> impl Iterator<Item = &str> {
        let is_beside_manifest = |path: &str| contents.has(&join(split_path(path).0, "package.json"));
        contents.regular_files().filter(move |path| match ecosystem {
            _ if is_manifest(ecosystem, path) => true,
            Ecosystem::Cargo => ending(path) == "rs" || split_path(path).1 == "Cargo.lock",
            Ecosystem::Npm | Ecosystem::Pnpm => {
                let is_ignore_list = path.ends_with("ignore");
                is_web_source(path)
                    || is_tsconfig(path)
                    || is_lock_file(path) && ending(path) != "lock"
                    || is_settings(path) && !is_ignore_list && is_beside_manifest(path)
            }
        })
    }

    /// Whether the path is in one of the projects.
    pub fn holds(&self, path: &str) -> bool {
        self.graph.projects.holding(path).next().is_some()
    }

    /// The error says why what uses what is unknown.
    pub fn of(ecosystem: Ecosystem, contents: &Contents) -> Result<Rc<Self>, String> {
        let files: Vec<&str> = Self::files(ecosystem, contents).collect();
        Ok(Rc::new(Self { ecosystem, graph: linker::link(ecosystem, contents, &files)? }))
    }
}

/// The part of a workspace that some changed paths reach.
#[derive(Clone, Debug)]
pub struct Reach {
    workspace: Rc<Workspace>,
    /// For each node of the graph.
    reached: Vec<bool>,
}

/// Marks all that `edges` lead to from `pending`.
fn spread<'a>(marks: &mut [bool], mut pending: Vec<NodeId>, edges: impl Fn(NodeId) -> &'a [NodeId]) {
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut marks[node], true) {
            pending.extend(edges(node));
        }
    }
}

impl Reach {
    pub(super) fn new(workspace: Rc<Workspace>) -> Self {
        Self { reached: vec![false; workspace.graph.users.len()], workspace }
    }

    /// With what these paths reach too. The graph is that of after the change, so it cannot judge a changed manifest:
    /// what used a package under its old name is no longer linked to it.
    pub(super) fn with<'a>(mut self, paths: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let Workspace { ecosystem, graph } = &*self.workspace;
        let mut changed = Vec::new();
        for path in paths {
            if is_manifest(*ecosystem, path) {
                return Err(format!("{} may have changed what uses what", quoted(path)));
            }
            changed.extend(graph.projects.holding(path).map(code_of).chain(graph.loose_files.get(path).copied()));
        }
        spread(&mut self.reached, changed, |node| &graph.users[node]);
        Ok(self)
    }

    /// The error names a reached project that any of the suite's tests may load without mentioning it.
    pub(super) fn refuse_shared(&self, work: &Work, contents: &Contents) -> Result<(), String> {
        let (graph, invocation) = (&self.workspace.graph, SuiteCommands::of(work, contents));
        let mut roots = graph.shared.clone();
        roots.extend(graph.loose_files.iter().filter(|(path, _)| invocation.loads(path)).map(|(_, &node)| node));
        for mention in invocation.mentions() {
            roots.extend(graph.nodes_at(&join(&invocation.directory, &mention.text)));
            roots.extend(graph.projects.named(mention.package()).iter().copied().map(code_of));
        }
        // A project's own edges were followed when it was reached.
        let project_nodes = code_of(graph.projects.directories.len());
        let mut loaded = vec![false; self.reached.len()];
        spread(&mut loaded, roots, |node| if node < project_nodes { &[] } else { &graph.loaded[node] });
        let is_shared =
            |project| [code_of(project), tests_of(project)].iter().any(|&node| loaded[node] && self.reached[node]);
        match graph.projects.directories.iter().enumerate().find(|&(project, _)| is_shared(project)) {
            Some((_, directory)) => Err(format!("any test may load {}, which the change reaches", quoted(directory))),
            None => Ok(()),
        }
    }

    /// Whether a unit is in a reached project: as its name, a test id that starts with its name, or a path from
    /// `directory`. A unit of no project may depend on any, so it always is.
    pub fn has_unit(&self, directory: &str, unit: &str) -> bool {
        let projects = &self.workspace.graph.projects;
        let head = unit.split("::").next().unwrap_or(unit);
        let named = projects.named(head.split_whitespace().next().unwrap_or(head)).iter().copied();
        let own: Vec<usize> = named.chain(projects.holding(&join(directory, head))).collect();
        own.is_empty() || own.into_iter().any(|project| self.reached[tests_of(project)])
    }

    pub(super) fn directories(&self) -> impl Iterator<Item = &str> {
        let all = self.workspace.graph.projects.directories.iter().enumerate();
        all.filter(|&(project, _)| self.reached[tests_of(project)]).map(|(_, directory)| directory.as_str())
    }
}

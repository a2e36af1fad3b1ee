//! What uses what in a workspace.
//!
//! A project is two nodes, its code and its tests, because a dependent does not run the tests of what it uses. A file in
//! no project is a node of its own. Further nodes stand for sets of others, such as all that lies in one folder.

use super::projects::{Projects, with_ancestors};
use crate::base::paths::{join, split_path};
use crate::select::contents::without_ending;
use std::collections::BTreeMap;

pub type NodeId = usize;

pub fn code_of(project: usize) -> NodeId {
    2 * project
}

pub fn tests_of(project: usize) -> NodeId {
    2 * project + 1
}

/// By Node's convention, for a path within its project. Any file that mentions such a file gets an edge to it.
pub fn is_test(path: &str) -> bool {
    let is_test_folder = |part: &str| part.starts_with("__") && part.ends_with("__") && part.contains("test");
    let mut kinds = split_path(path).1.trim_start_matches('.').split('.').skip(1);
    kinds.any(|kind| matches!(kind, "test" | "spec" | "test-d" | "bench")) || path.split('/').any(is_test_folder)
}

#[derive(Debug, Default)]
pub struct Graph {
    pub projects: Projects,
    /// The files in no project.
    pub loose_files: BTreeMap<String, NodeId>,
    /// For each node, those that use it.
    pub users: Vec<Vec<NodeId>>,
    /// For each node, those that it loads as a tool's settings would. A pattern in settings only lists files.
    pub loaded: Vec<Vec<NodeId>>,
    /// What any project may use without naming it.
    pub shared: Vec<NodeId>,
}

impl Graph {
    /// The node that a path belongs to, if a project holds it.
    pub fn node_in_project(&self, path: &str) -> Option<NodeId> {
        let project = self.projects.holding(path).next()?;
        Some(if is_test(&path[self.projects.directories[project].len()..]) {
            tests_of(project)
        } else {
            code_of(project)
        })
    }

    /// The nodes of the file or project that a path names, with or without its ending.
    pub fn nodes_at(&self, path: &str) -> Vec<NodeId> {
        if let Some(node) = self.node_in_project(path) {
            return vec![node];
        }
        // An ancestor that is a file is a link to a folder.
        let exact = with_ancestors(path).filter_map(|path| self.loose_files.get(path)).copied();
        let starts = [format!("{}.", without_ending(path)), join(path, "index.")];
        exact.chain(starts.iter().flat_map(|start| self.loose_starting_with(start))).collect()
    }

    pub fn loose_starting_with<'a>(&'a self, start: &'a str) -> impl Iterator<Item = NodeId> + 'a {
        let rest = self.loose_files.range(start.to_owned()..);
        rest.take_while(move |(path, _)| path.starts_with(start)).map(|(_, &node)| node)
    }
}

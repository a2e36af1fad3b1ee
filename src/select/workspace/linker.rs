//! Builds a workspace's graph from its manifests, and from what its files mention.

use super::graph::{Graph, NodeId, code_of, is_test, tests_of};
use super::locks::names_that_lead_to_projects;
use super::manifests::{Dependency, ProjectManifest, package_mentions};
use super::projects::{Projects, with_ancestors};
use super::tsconfig::{self, PathAlias, is_tsconfig};
use crate::base::paths::{join, split_path};
use crate::base::text::quoted;
use crate::config::Ecosystem;
use crate::select::contents::{Contents, is_lock_file};
use crate::select::invocation::tool_sections;
use crate::select::mentions::Mention;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

const NODE_MODULES: &str = "assert async_hooks buffer child_process cluster console constants crypto dgram \
    diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks process punycode \
    querystring readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib";

/// `files` are those whose mentions count. The error says why no graph could be relied on.
pub fn link(ecosystem: Ecosystem, contents: &Contents, files: &[&str]) -> Result<Graph, String> {
    files.iter().try_for_each(|path| contents.file(path).map(drop))?;
    let (projects, manifests) = Projects::read(ecosystem, contents)?;
    let (mut through_registry, mut locked) = (Vec::new(), Vec::new());
    for path in files.iter().filter(|path| is_lock_file(path)) {
        if let Some(names) = names_that_lead_to_projects(path, &contents.file(path)?.text) {
            through_registry.extend(names);
            locked.push(split_path(path).0);
        }
    }
    let mut linker = Linker::new(Graph { projects, ..Graph::default() }, ecosystem, contents, files);
    for (name, target) in manifests.iter().flat_map(|manifest| &manifest.redirections).chain(&through_registry) {
        linker.redirections.entry(name).or_default().push(target);
    }
    linker.link_manifests(&manifests);
    linker.share_overrides(&manifests, &locked);
    linker.link_files(files)?;
    linker.link_programs(&manifests, files)?;
    Ok(linker.graph)
}

struct Linker<'a> {
    graph: Graph,
    ecosystem: Ecosystem,
    contents: &'a Contents,
    edges: FxHashSet<(NodeId, NodeId, bool)>,
    /// The node that stands for all that starts with a path.
    by_prefix: FxHashMap<String, NodeId>,
    /// The package in the top folder.
    top: NodeId,
    top_name: Option<&'a str>,
    /// Every name that some manifest depends on.
    declared: FxHashSet<&'a str>,
    redirections: FxHashMap<&'a str, Vec<&'a Dependency>>,
    /// By the project that they hold for, or under `None` if they hold for all.
    aliases: FxHashMap<Option<usize>, Vec<PathAlias>>,
    /// Whether a file outside the projects may define aliases that were not understood.
    has_unknown_aliases: bool,
    /// The specifiers that were already looked up for a node.
    seen: FxHashSet<(NodeId, String)>,
}

impl<'a> Linker<'a> {
    fn new(mut graph: Graph, ecosystem: Ecosystem, contents: &'a Contents, files: &[&str]) -> Self {
        let top = code_of(graph.projects.directories.len());
        let paths = files.iter().copied().chain(contents.links().keys().map(String::as_str));
        let loose = paths.filter(|path| graph.projects.holding(path).next().is_none()).map(str::to_owned);
        graph.loose_files = loose.zip(top + 1..).collect();
        graph.users = vec![Vec::new(); top + 1 + graph.loose_files.len()];
        graph.loaded = graph.users.clone();
        let defines_aliases = |path: &String| contents.file(path).is_ok_and(|file| file.may_define_aliases);
        Self {
            has_unknown_aliases: graph.loose_files.keys().any(defines_aliases),
            graph,
            ecosystem,
            contents,
            edges: FxHashSet::default(),
            by_prefix: FxHashMap::default(),
            top,
            top_name: None,
            declared: NODE_MODULES.split_whitespace().collect(),
            redirections: FxHashMap::default(),
            aliases: FxHashMap::default(),
            seen: FxHashSet::default(),
        }
    }

    fn link(&mut self, user: NodeId, used: impl IntoIterator<Item = NodeId>, is_loaded: bool) {
        for used in used {
            if used != user && self.edges.insert((user, used, is_loaded)) {
                self.graph.users[used].push(user);
                self.graph.loaded[user].extend(is_loaded.then_some(used));
            }
        }
    }

    /// The node for every project and file whose path starts so.
    fn all_starting_with(&mut self, prefix: &str) -> NodeId {
        if let Some(&node) = self.by_prefix.get(prefix) {
            return node;
        }
        let (node, graph) = (self.graph.users.len(), &mut self.graph);
        graph.users.push(Vec::new());
        graph.loaded.push(Vec::new());
        let projects = graph.projects.directories.iter().enumerate().filter(|(_, folder)| folder.starts_with(prefix));
        let projects = projects.map(|(project, _)| project).chain(graph.projects.holding(prefix).next());
        let members: Vec<NodeId> = projects.map(tests_of).chain(graph.loose_starting_with(prefix)).collect();
        self.by_prefix.insert(prefix.to_owned(), node);
        self.link(node, members, true);
        node
    }

    fn nodes_of(&mut self, dependency: &Dependency) -> Vec<NodeId> {
        match dependency {
            Dependency::Folder(folder) if folder.is_empty() => vec![self.top],
            Dependency::Folder(folder) if self.graph.projects.holding(folder).next().is_some() => {
                self.graph.nodes_at(folder)
            }
            Dependency::Folder(folder) => {
                [self.graph.nodes_at(folder), vec![self.all_starting_with(&format!("{folder}/"))]].concat()
            }
            Dependency::Name(name) | Dependency::Member(name) => {
                let mut nodes: Vec<NodeId> = self.graph.projects.named(name).iter().copied().map(code_of).collect();
                nodes.extend((self.top_name == Some(name)).then_some(self.top));
                if nodes.is_empty() && matches!(dependency, Dependency::Member(_)) {
                    nodes.push(self.all_starting_with(""));
                }
                nodes
            }
        }
    }

    /// As `nodes_of`, and where an override, a catalog or a lock file sends the name.
    fn redirected(&mut self, dependency: &Dependency) -> Vec<NodeId> {
        let mut targets = vec![dependency];
        for next in 0.. {
            match targets.get(next) {
                Some(Dependency::Name(name)) => {
                    let more = self.redirections.get(name.as_str()).into_iter().flatten().copied();
                    targets.extend(more.filter(|target| !targets.contains(target)).collect::<Vec<_>>());
                }
                Some(_) => {}
                None => break,
            }
        }
        targets.into_iter().flat_map(|target| self.nodes_of(target)).collect()
    }

    /// The node of the project or top folder that a manifest is for. A fixture's manifest has none.
    fn owner(&self, manifest: &ProjectManifest) -> Option<NodeId> {
        let projects = &self.graph.projects;
        let project = projects.holding(&manifest.directory).next();
        let project = project.filter(|&project| projects.directories[project] == manifest.directory);
        project.map(code_of).or(manifest.directory.is_empty().then_some(self.top))
    }

    fn link_manifests(&mut self, manifests: &'a [ProjectManifest]) {
        for manifest in manifests {
            if manifest.directory.is_empty() {
                self.top_name = self.top_name.or(manifest.name.as_deref());
            }
            let names = manifest.uses.iter().filter_map(|used| match used {
                Dependency::Name(name) => Some(name.as_str()),
                _ => None,
            });
            if self.owner(manifest).is_some() {
                self.declared.extend(names.map(|name| name.strip_prefix("@types/").unwrap_or(name)));
            }
        }
        for manifest in manifests {
            let used: Vec<NodeId> = manifest.uses.iter().flat_map(|used| self.redirected(used)).collect();
            let holder = self.graph.projects.holding(&manifest.directory).next();
            let tests_use: Vec<NodeId> = manifest.tests_use.iter().flat_map(|used| self.redirected(used)).collect();
            holder.into_iter().for_each(|project| self.link(tests_of(project), tests_use.iter().copied(), true));
            match (self.owner(manifest), holder) {
                // In Node every project can use what the top folder depends on. A crate must depend on the top crate.
                (Some(node), None) if self.ecosystem != Ecosystem::Cargo => {
                    self.graph.shared.extend(&used);
                    self.link(node, used, true);
                }
                (Some(node), _) => self.link(node, used, true),
                // A test may build its fixtures.
                (None, Some(project)) => self.link(tests_of(project), used, true),
                (None, None) => {}
            }
        }
        for project in 0..self.graph.projects.directories.len() {
            let outer = self.graph.projects.holding(&self.graph.projects.directories[project]).nth(1);
            self.link(tests_of(project), [code_of(project)], true);
            outer.into_iter().for_each(|outer| self.link(code_of(outer), [code_of(project)], true));
        }
        self.link(self.top, self.graph.loose_files.values().copied().collect::<Vec<_>>(), true);
    }

    /// An override reaches packages from a registry too. Without a lock file to say which, it may reach any project.
    fn share_overrides(&mut self, manifests: &[ProjectManifest], locked: &[&str]) {
        for manifest in manifests.iter().filter(|manifest| !locked.contains(&manifest.directory.as_str())) {
            let nodes: Vec<NodeId> = manifest.overrides.iter().flat_map(|used| self.nodes_of(used)).collect();
            let holder = self.graph.projects.holding(&manifest.directory).next();
            match holder {
                Some(project) => self.link(code_of(project), nodes, true),
                None => self.graph.shared.extend(nodes),
            }
        }
    }

    fn node_of_file(&self, path: &str) -> NodeId {
        self.graph.node_in_project(path).unwrap_or_else(|| self.graph.loose_files[path])
    }

    fn link_files(&mut self, files: &[&str]) -> Result<(), String> {
        let contents = self.contents;
        let mut all: Vec<(&str, Cow<[Mention]>)> = Vec::new();
        for &path in files {
            let (file, project) = (contents.file(path)?, self.graph.projects.holding(path).next());
            let is_config = is_tsconfig(path) || path.ends_with(".json") && file.text.contains("\"compilerOptions\"");
            let mentions = match is_config.then(|| tsconfig::read(path, &file.text)) {
                Some(Some(config)) => {
                    config.aliases.into_iter().for_each(|alias| self.add_alias(project, alias));
                    Cow::Owned(config.mentions)
                }
                Some(None) if project.is_none() => return Err(format!("{} cannot be read", quoted(path))),
                _ if project.is_none() && split_path(path).1 == "package.json" => Cow::Owned(tool_sections(&file.text)),
                _ if split_path(path).1 == "package.json" => Cow::Owned(package_mentions(&file.text)),
                // Dependencies are linked already, each to the node that it is for.
                _ if project.is_some() && split_path(path).1 == "Cargo.toml" => {
                    let is_project = |target: String| self.graph.projects.directories.contains(&target);
                    let others = file
                        .mentions
                        .iter()
                        .filter(|mention| mention.is_prefix || !is_project(join(split_path(path).0, &mention.text)));
                    Cow::Owned(others.cloned().collect())
                }
                // A workspace's root lists its members, and uses none of them by that.
                _ if project.is_none() && split_path(path).1 == "Cargo.toml" => {
                    Cow::Owned(file.mentions.iter().filter(|mention| mention.text.ends_with(".rs")).cloned().collect())
                }
                _ => Cow::Borrowed(&file.mentions[..]),
            };
            all.push((path, mentions));
        }
        for (path, mentions) in &all {
            let (node, project) = (self.node_of_file(path), self.graph.projects.holding(path).next());
            for mention in mentions.iter().filter(|mention| project.is_some() || !mention.is_listed()) {
                self.link_name(node, project, mention);
                self.link_path(node, project, split_path(path).0, mention);
            }
        }
        for (path, target) in contents.links() {
            let (node, target) = (self.node_of_file(path), join(split_path(path).0, target));
            let mut used = self.graph.nodes_at(&target);
            if !contents.has(&target) {
                used.push(self.all_starting_with(&folder_prefix(&target)));
            }
            self.link(node, used, true);
        }
        Ok(())
    }

    /// A package's program needs no dependency. A script names it, and code that starts programs may name it in any way.
    fn link_programs(&mut self, manifests: &[ProjectManifest], files: &[&str]) -> Result<(), String> {
        let offered =
            manifests.iter().filter(|manifest| !manifest.programs.is_empty() && !manifest.directory.is_empty());
        let offered: Vec<(NodeId, &[String])> =
            offered.filter_map(|manifest| Some((self.owner(manifest)?, &manifest.programs[..]))).collect();
        for &path in files.iter().filter(|_| !offered.is_empty()) {
            let file = self.contents.file(path)?;
            let is_manifest =
                split_path(path).1 == "package.json" && self.graph.projects.holding(path).next().is_some();
            let package = serde_json::from_str::<serde_json::Value>(if is_manifest { &file.text } else { "" })
                .unwrap_or_default();
            let scripts = package["scripts"]
                .as_object()
                .into_iter()
                .flat_map(|scripts| scripts.values())
                .filter_map(|script| script.as_str());
            let words: FxHashSet<&str> =
                scripts.flat_map(|script| script.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c))).collect();
            let is_started = |names: &[String]| {
                (file.may_start_programs && !is_manifest && !is_lock_file(path))
                    || names.iter().any(|name| words.contains(name.as_str()))
            };
            self.link(
                self.node_of_file(path),
                offered.iter().filter(|offer| is_started(offer.1)).map(|offer| offer.0),
                false,
            );
        }
        Ok(())
    }

    /// An alias that leaves its project may come from a config that other projects extend.
    fn add_alias(&mut self, project: Option<usize>, alias: PathAlias) {
        let stays = self.graph.projects.holding(&alias.target).next() == project;
        self.aliases.entry(project.filter(|_| stays)).or_default().push(alias);
    }

    /// Follows a mention as the name of a package or an alias.
    fn link_name(&mut self, node: NodeId, project: Option<usize>, mention: &Mention) {
        let Mention { text, is_prefix, is_import, key, .. } = mention;
        let is_value = !key.is_empty() && (!mention.may_be_path || mention.is_set_up() || text.starts_with('@'));
        let may_be_name = *is_import || is_value || text.starts_with('@') && project.is_some();
        if self.ecosystem == Ecosystem::Cargo || !may_be_name || mention.is_relative() || text.starts_with('/') {
            return;
        }
        if *is_import && !is_prefix && !self.seen.insert((node, text.clone())) {
            return;
        }
        let package = mention.package();
        let mut used = self.redirected(&Dependency::Name(package.to_owned()));
        if !is_import {
            used.retain(|&used| used != self.top);
        }
        if is_test(text) {
            used.extend(self.graph.projects.named(package).iter().copied().map(tests_of));
        }
        if *is_prefix && *is_import && package == text {
            used.extend(self.graph.projects.named_like(text).map(code_of));
        }
        let aliases = [None, project].into_iter().filter_map(|scope| self.aliases.get(&scope)).flatten();
        let targets =
            aliases.filter(|_| *is_import).filter_map(|alias| Some((alias.pattern == "*", alias.apply(text)?)));
        // What a package builds is not among the files, so only a catch-all needs its target to exist.
        let targets: Vec<String> = targets
            .filter(|(is_any, target)| !is_any || self.contents.has_module(target))
            .map(|(_, target)| target)
            .collect();
        for target in &targets {
            used.extend(self.graph.nodes_at(target));
            used.extend(is_prefix.then(|| self.all_starting_with(target)));
        }
        if *is_import && used.is_empty() && self.has_unknown_aliases && !self.declared.contains(package) {
            let any = self.all_starting_with("");
            self.link(node, [any], false);
        }
        self.link(node, used, *is_import || mention.is_set_up() || key != package);
    }

    /// Follows a mention as a path. It may start at its file, or at any folder above in which a command may run.
    fn link_path(&mut self, node: NodeId, project: Option<usize>, folder: &str, mention: &Mention) {
        let (text, projects) = (mention.text.trim_start_matches('/'), &self.graph.projects);
        let mut targets = Vec::new();
        if mention.is_import && mention.is_relative() {
            targets.push(join(folder, text));
        } else if mention.may_be_path || mention.is_set_up() {
            targets.push(join(folder, text));
            targets.extend(project.map(|project| join(&projects.directories[project], text)));
            let named = text.trim_start_matches(['.', '/']);
            let named = &text[text[..text.len() - named.len()].rfind('/').map_or(0, |slash| slash + 1)..];
            let is_found = mention.is_relative() && targets.iter().any(|target| self.contents.has(target));
            let is_package = mention.is_import && self.declared.contains(mention.package());
            if named.contains(|c| c != '.') && !is_found && !is_package {
                // A file that a project builds, or that the change deleted, is not among the files.
                let is_there = |target: &String| {
                    projects.holding(split_path(target).0).next().is_some() || self.contents.has_module(target)
                };
                let own = project.map_or(usize::MAX, |project| projects.directories[project].len());
                let above = with_ancestors(folder).filter(|above| above.len() < own).chain([""]);
                targets.extend(above.map(|above| join(above, named)).filter(is_there));
            }
        }
        for target in targets {
            self.link_target(node, project, &target, mention);
        }
    }

    fn link_target(&mut self, node: NodeId, project: Option<usize>, target: &str, mention: &Mention) {
        let holder = self.graph.projects.holding(target).next();
        let is_loaded = mention.is_import || mention.is_set_up();
        if holder.is_some() && holder == project {
            let loads_tests = if mention.is_prefix {
                is_loaded
            } else {
                self.graph.node_in_project(target) == project.map(tests_of) && !mention.is_listed()
            };
            return self.link(node, project.map(tests_of).filter(|_| loads_tests), true);
        }
        // A bare `../..` is how a file finds the top folder. What it takes from there is mentioned by itself.
        let names_something = mention.text.contains(|c| c != '.' && c != '/');
        if mention.is_prefix {
            let prefix = if mention.text.ends_with('/') { folder_prefix(target) } else { target.to_owned() };
            let all = self.all_starting_with(&prefix);
            self.link(node, [all], mention.is_set_up() || mention.is_import && holder.is_some());
        } else if target.is_empty() {
            self.link(node, mention.is_import.then_some(self.top), true);
        } else if holder.is_some() || names_something || mention.is_import {
            // An alias from a package's name to its own files adds nothing to the imports of that name.
            let key = Mention::path(&mention.key);
            let is_own_name = holder.is_some_and(|holder| self.graph.projects.named(key.package()).contains(&holder));
            self.link(node, self.graph.nodes_at(target), !is_own_name);
            let below = folder_prefix(target);
            if holder.is_none() && !self.contents.starting_with(&below).is_empty() {
                let all = self.all_starting_with(&below);
                self.link(node, [all], mention.is_set_up());
            }
        }
    }
}

fn folder_prefix(folder: &str) -> String {
    if folder.is_empty() { String::new() } else { format!("{folder}/") }
}

//! The packages from a registry that depend on a project of the workspace, as a plugin does on its host.

use super::manifests::{Dependency, at, unversioned};
use crate::base::paths::{join, split_path};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;
use toml::de::{DeTable, DeValue};

/// Versions are not told apart.
#[derive(Default)]
struct Locked {
    /// For each name, the registry's packages that depend on it.
    users: FxHashMap<String, Vec<String>>,
    /// A name, and the project that it is or directly uses.
    local: Vec<(String, Dependency)>,
}

impl Locked {
    fn add(&mut self, user: &str, used: &str) {
        self.users.entry(used.to_owned()).or_default().push(user.to_owned());
    }
}

/// Each name that leads to a project, with that project. `None` if the lock file is in no known form.
pub fn names_that_lead_to_projects(path: &str, text: &str) -> Option<Vec<(String, Dependency)>> {
    let (directory, file) = split_path(path);
    let mut locked = match file {
        "pnpm-lock.yaml" => read_pnpm(directory, text)?,
        "package-lock.json" => read_npm(directory, text)?,
        _ => read_cargo(text)?,
    };
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some(entry) = locked.local.pop() {
        if seen.insert(entry.clone()) {
            let users = locked.users.get(&entry.0).into_iter().flatten();
            locked.local.extend(users.map(|user| (user.clone(), entry.1.clone())));
            found.push(entry);
        }
    }
    Some(found)
}

/// The file is long and regular, so its lines are read by their indentation.
fn read_pnpm(directory: &str, text: &str) -> Option<Locked> {
    fn name(key: &str) -> &str {
        unversioned(key.split('(').next().unwrap_or(key).trim_matches([' ', '\'', '"', ':']))
    }
    let (mut locked, mut user, mut section) = (Locked::default(), "", "");
    for line in text.lines().filter(|line| !line.is_empty()) {
        match (line.len() - line.trim_start().len(), line.split_once(": ")) {
            (0, _) => section = line,
            (2, entry) => user = name(entry.map_or(line, |(key, _)| key)),
            (6, Some((used, version))) if section == "snapshots:" => {
                let version = version.split('(').next().unwrap_or(version).trim_matches('\'');
                match version.split_once("link:").or(version.split_once("file:")) {
                    Some((_, folder)) => locked.local.push((user.into(), Dependency::Folder(join(directory, folder)))),
                    None => locked.add(user, if version.contains('@') { name(version) } else { name(used) }),
                }
            }
            _ => {}
        }
    }
    text.contains("\nsnapshots:").then_some(locked)
}

fn read_npm(directory: &str, text: &str) -> Option<Locked> {
    let (lock, mut locked) = (serde_json::from_str::<Value>(text).ok()?, Locked::default());
    for (place, package) in lock["packages"].as_object()? {
        let Some((_, name)) = place.rsplit_once("node_modules/") else { continue };
        if let Some(folder) = package["resolved"].as_str().filter(|_| package["link"] == true) {
            locked.local.push((name.to_owned(), Dependency::Folder(join(directory, folder))));
        }
        let tables = ["dependencies", "peerDependencies", "optionalDependencies"].map(|table| &package[table]);
        tables.into_iter().filter_map(Value::as_object).flatten().for_each(|(used, _)| locked.add(name, used));
    }
    Some(locked)
}

fn read_cargo(text: &str) -> Option<Locked> {
    let (lock, mut locked) = (DeValue::Table(DeTable::parse(text).ok()?.into_inner()), Locked::default());
    for package in at(&lock, &["package"])?.as_array()?.iter().map(|package| package.get_ref()) {
        let name = at(package, &["name"])?.as_str()?;
        if at(package, &["source"]).is_none() {
            locked.local.push((name.to_owned(), Dependency::Name(name.to_owned())));
            continue;
        }
        let used = at(package, &["dependencies"]).and_then(DeValue::as_array).into_iter().flatten();
        used.filter_map(|used| used.get_ref().as_str()?.split(' ').next()).for_each(|used| locked.add(name, used));
    }
    Some(locked)
}

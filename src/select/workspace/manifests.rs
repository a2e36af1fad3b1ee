//! What npm, pnpm and Cargo manifests say about projects.

use crate::base::diagnostic::Source;
use crate::base::paths::{join, split_path};
use crate::base::yaml;
use crate::config::Ecosystem;
use crate::select::mentions::{Mention, mentions_in};
use serde_json::Value;
use toml::de::{DeTable, DeValue};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Dependency {
    /// A project of this name, or else a package from a registry.
    Name(String),
    /// A project of this name, which must exist.
    Member(String),
    /// From the top folder.
    Folder(String),
}

impl Dependency {
    pub fn folder(&self) -> Option<&str> {
        if let Self::Folder(folder) = self { Some(folder) } else { None }
    }
}

#[derive(Debug, Default)]
pub struct ProjectManifest {
    /// Empty for the top folder.
    pub directory: String,
    pub is_project: bool,
    pub name: Option<String>,
    /// The programs that installing it puts on every package's `PATH`.
    pub programs: Vec<String>,
    /// Globs for the workspace's members, relative to `directory`.
    pub members: Vec<String>,
    pub uses: Vec<Dependency>,
    /// Cargo's development dependencies. In Node those may build the package, so they are among `uses`.
    pub tests_use: Vec<Dependency>,
    /// Names that lead elsewhere for every project: overrides, catalogs and Cargo's `workspace.dependencies`.
    pub redirections: Vec<(String, Dependency)>,
    /// What overrides and patches put in the place of a package, for packages from a registry too.
    pub overrides: Vec<Dependency>,
}

/// Whether the file says which projects there are, or how names lead to them.
pub fn is_manifest(ecosystem: Ecosystem, path: &str) -> bool {
    let (folder, name) = split_path(path);
    match ecosystem {
        Ecosystem::Npm | Ecosystem::Pnpm => matches!(name, "package.json" | "pnpm-workspace.yaml"),
        Ecosystem::Cargo => name == "Cargo.toml" || name == "config.toml" && split_path(folder).1 == ".cargo",
    }
}

/// `None` if the file cannot be parsed.
pub fn read(path: &str, text: &str) -> Option<ProjectManifest> {
    let (directory, file) = split_path(path);
    let directory = if file == "config.toml" { split_path(directory).0 } else { directory };
    let mut manifest = ProjectManifest { directory: directory.to_owned(), ..ProjectManifest::default() };
    match file {
        "package.json" => read_package(&serde_json::from_str(text).ok()?, &mut manifest),
        "pnpm-workspace.yaml" => {
            let root = to_json(&yaml::parse(&Source::new(path, text)).ok()?);
            manifest.members = texts(&root["packages"]);
            read_redirections(&root, &mut manifest);
        }
        _ => read_crate(&DeValue::Table(DeTable::parse(text).ok()?.into_inner()), &mut manifest),
    }
    Some(manifest)
}

pub(super) fn to_json(node: &yaml::Node) -> Value {
    match &node.value {
        yaml::Value::Null => Value::Null,
        yaml::Value::Scalar { text, .. } => text.as_str().into(),
        yaml::Value::List(items) => items.iter().map(to_json).collect(),
        yaml::Value::Map(entries) => entries.iter().map(|entry| (entry.key.clone(), to_json(&entry.node))).collect(),
    }
}

fn texts(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().filter_map(|item| item.as_str().map(str::to_owned)).collect()
}

/// A package's name without the version after it.
pub fn unversioned(name: &str) -> &str {
    name.rsplit_once('@').filter(|(name, _)| !name.is_empty()).map_or(name, |(name, _)| name)
}

/// Where a dependency on `name` at `version` leads, if the version says so.
fn destination(directory: &str, name: &str, version: &str) -> Option<Dependency> {
    let is_name = |alias: &str| alias.starts_with('@') || alias.starts_with(char::is_alphabetic);
    Some(match version.split_once(':').unwrap_or(("", version)) {
        ("file" | "link" | "portal", path) => Dependency::Folder(join(directory, path)),
        ("workspace" | "", path) if path.starts_with('.') => Dependency::Folder(join(directory, path)),
        ("workspace", alias) if is_name(alias) => Dependency::Member(unversioned(alias).to_owned()),
        ("workspace", _) => Dependency::Member(name.to_owned()),
        ("npm", alias) => Dependency::Name(unversioned(alias).to_owned()),
        _ => return None,
    })
}

fn read_package(package: &Value, manifest: &mut ProjectManifest) {
    manifest.members = [texts(&package["workspaces"]), texts(&package["workspaces"]["packages"])].concat();
    manifest.name = package["name"].as_str().map(str::to_owned);
    manifest.is_project = true;
    manifest.programs = match &package["bin"] {
        Value::Object(programs) => programs.keys().cloned().collect(),
        Value::String(_) => manifest.name.iter().map(|name| split_path(name).1.to_owned()).collect(),
        _ => Vec::new(),
    };
    let tables = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
    for (name, version) in tables.iter().filter_map(|table| package[table].as_object()).flatten() {
        manifest.uses.push(Dependency::Name(name.clone()));
        manifest.uses.extend(version.as_str().and_then(|version| destination(&manifest.directory, name, version)));
    }
    for settings in [package, &package["pnpm"], &package["workspaces"]] {
        read_redirections(settings, manifest);
    }
}

fn read_redirections(settings: &Value, manifest: &mut ProjectManifest) {
    for table in ["overrides", "resolutions", "packageExtensions", "catalog", "catalogs"] {
        let mut pending = vec![("", &settings[table])];
        while let Some((key, value)) = pending.pop() {
            // In npm's nested overrides, `.` stands for the enclosing package.
            let inner = value.as_object().into_iter().flatten();
            pending.extend(inner.map(|(name, value)| (if name == "." { key } else { name }, value)));
            let name = overridden_name(key);
            if let Some(target) = value.as_str().and_then(|version| destination(&manifest.directory, name, version)) {
                manifest.overrides.extend((!table.starts_with("catalog")).then(|| target.clone()));
                manifest.redirections.push((name.to_owned(), target));
            }
        }
    }
}

/// The package in a key such as `parent>name@1` or `**/@scope/name`.
fn overridden_name(key: &str) -> &str {
    let is_child = |rest: &&str| rest.starts_with('@') || rest.starts_with(char::is_alphabetic);
    let path = unversioned(key.rsplit('>').find(is_child).unwrap_or(key));
    let path = if path.ends_with('/') { key } else { path };
    let (parents, name) = split_path(path);
    let scope = split_path(parents).1;
    if scope.starts_with('@') { &path[path.len() - name.len() - scope.len() - 1..] } else { name }
}

pub fn at<'a, 'i>(value: &'a DeValue<'i>, keys: &[&str]) -> Option<&'a DeValue<'i>> {
    keys.iter().try_fold(value, |value, key| value.get(*key).map(|inner| inner.get_ref()))
}

fn children<'a, 'i>(value: Option<&'a DeValue<'i>>) -> impl Iterator<Item = (&'a str, &'a DeValue<'i>)> {
    value.and_then(DeValue::as_table).into_iter().flatten().map(|(key, value)| (&**key.get_ref(), value.get_ref()))
}

fn read_crate(root: &DeValue, manifest: &mut ProjectManifest) {
    let text = |value: &DeValue, keys: &[&str]| at(value, keys)?.as_str().map(str::to_owned);
    let folder =
        |dependency: &DeValue| Some(Dependency::Folder(join(&manifest.directory, &text(dependency, &["path"])?)));
    manifest.name = text(root, &["package", "name"]);
    manifest.is_project = manifest.name.is_some();
    let members = at(root, &["workspace", "members"]).and_then(DeValue::as_array);
    manifest.members = members.into_iter().flatten().filter_map(|member| text(member.get_ref(), &[])).collect();
    let shared = children(at(root, &["workspace", "dependencies"]));
    manifest.redirections = shared
        .filter_map(|(name, dependency)| {
            Some((
                name.to_owned(),
                folder(dependency).or_else(|| text(dependency, &["package"]).map(Dependency::Name))?,
            ))
        })
        .collect();
    let patches = children(at(root, &["patch"])).map(|(_, registry)| Some(registry)).chain([at(root, &["replace"])]);
    manifest.overrides = patches.flat_map(children).filter_map(|(_, dependency)| folder(dependency)).collect();
    let scopes = children(at(root, &["target"])).map(|(_, scope)| scope).chain([root]);
    let scopes: Vec<&DeValue> = scopes.collect();
    let listed_in = |tables: &[&str]| -> Vec<Dependency> {
        let entries = scopes.iter().flat_map(|scope| tables.iter().flat_map(|table| children(at(scope, &[table]))));
        let both = |(name, dependency): (&str, &DeValue)| {
            [
                folder(dependency),
                Some(Dependency::Name(text(dependency, &["package"]).unwrap_or_else(|| name.to_owned()))),
            ]
        };
        entries.flat_map(both).flatten().collect()
    };
    manifest.uses = listed_in(&["dependencies", "build-dependencies", "build_dependencies"]);
    manifest.tests_use = listed_in(&["dev-dependencies", "dev_dependencies"]);
}

/// What a project's `package.json` mentions in its scripts and settings.
pub fn package_mentions(text: &str) -> Vec<Mention> {
    const DESCRIPTIONS: [&str; 7] = ["name", "files", "description", "keywords", "repository", "homepage", "bugs"];
    let mut package: serde_json::Map<String, Value> = serde_json::from_str(text).unwrap_or_default();
    package.retain(|key, _| !DESCRIPTIONS.contains(&key.as_str()) && !key.ends_with("ependencies"));
    mentions_in("package.json", &Value::Object(package).to_string())
}

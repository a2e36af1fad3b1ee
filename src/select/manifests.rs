//! What npm, pnpm and Cargo manifests say about projects.

use crate::base::diagnostic::Source;
use crate::base::paths::{join, split_path};
use crate::base::yaml;
use crate::config::Ecosystem;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

#[derive(Debug, Default)]
pub struct Manifest {
    /// Empty for the top folder.
    pub directory: String,
    pub is_project: bool,
    pub name: Option<String>,
    /// Globs for the workspace's members, relative to `directory`.
    pub members: Vec<String>,
    /// Names that it depends on.
    pub uses_names: Vec<String>,
    /// Folders that it depends on, relative to the top folder.
    pub uses_directories: Vec<String>,
    /// Cargo's `workspace.dependencies` that have a path: the name that members use, and the folder.
    pub shared: Vec<(String, String)>,
}

/// The names of the files to read, wherever they are.
pub fn manifest_names(ecosystem: Ecosystem) -> &'static [&'static str] {
    match ecosystem {
        Ecosystem::Npm | Ecosystem::Pnpm => &["package.json", "pnpm-workspace.yaml"],
        Ecosystem::Cargo => &["Cargo.toml"],
    }
}

/// `None` if the file cannot be parsed.
pub fn read(source: &Source) -> Option<Manifest> {
    let (directory, file) = split_path(&source.path);
    let mut manifest = Manifest { directory: directory.to_owned(), ..Manifest::default() };
    match file {
        "package.json" => read_package(&serde_json::from_str(source.content()).ok()?, &mut manifest),
        "Cargo.toml" => read_crate(&DeValue::Table(DeTable::parse(source.content()).ok()?.into_inner()), &mut manifest),
        _ => {
            let root = yaml::parse(source).ok()?;
            let patterns = root.get("packages").map_or(&[][..], yaml::Node::items);
            manifest.members = patterns.iter().filter_map(|pattern| pattern.text().map(str::to_owned)).collect();
        }
    }
    Some(manifest)
}

fn read_package(package: &Value, manifest: &mut Manifest) {
    let members = package["workspaces"].as_array().or(package["workspaces"]["packages"].as_array());
    manifest.members =
        members.into_iter().flatten().filter_map(|pattern| pattern.as_str().map(str::to_owned)).collect();
    manifest.name = package["name"].as_str().map(str::to_owned);
    manifest.is_project = true;
    let tables = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
    for (name, version) in tables.iter().filter_map(|table| package[table].as_object()).flatten() {
        manifest.uses_names.push(name.clone());
        match version.as_str().and_then(|version| version.split_once(':')) {
            Some(("file" | "link" | "portal", path)) => manifest.uses_directories.push(join(&manifest.directory, path)),
            Some(("workspace", path)) if path.starts_with('.') => {
                manifest.uses_directories.push(join(&manifest.directory, path))
            }
            Some(("workspace" | "npm", alias)) => {
                manifest.uses_names.extend(alias.rsplit_once('@').map(|(name, _)| name.to_owned()))
            }
            _ => {}
        }
    }
}

fn at<'a, 'i>(value: &'a DeValue<'i>, keys: &[&str]) -> Option<&'a DeValue<'i>> {
    keys.iter().try_fold(value, |value, key| value.get(*key).map(|inner| inner.get_ref()))
}

fn children<'a, 'i>(value: Option<&'a DeValue<'i>>) -> impl Iterator<Item = (&'a str, &'a DeValue<'i>)> {
    value.and_then(DeValue::as_table).into_iter().flatten().map(|(key, value)| (&**key.get_ref(), value.get_ref()))
}

fn read_crate(root: &DeValue, manifest: &mut Manifest) {
    let text = |value: &DeValue, keys: &[&str]| at(value, keys)?.as_str().map(str::to_owned);
    let folder = |dependency: &DeValue| Some(join(&manifest.directory, &text(dependency, &["path"])?));
    manifest.name = text(root, &["package", "name"]);
    manifest.is_project = manifest.name.is_some();
    let members = at(root, &["workspace", "members"]).and_then(DeValue::as_array);
    manifest.members = members.into_iter().flatten().filter_map(|member| text(member.get_ref(), &[])).collect();
    let shared = children(at(root, &["workspace", "dependencies"]));
    manifest.shared = shared.filter_map(|(name, dependency)| Some((name.to_owned(), folder(dependency)?))).collect();
    let scopes = children(at(root, &["target"])).map(|(_, scope)| scope).chain([root]);
    let tables = ["dependencies", "dev-dependencies", "build-dependencies", "dev_dependencies", "build_dependencies"];
    for (name, dependency) in scopes.flat_map(|scope| tables.map(|table| at(scope, &[table]))).flat_map(children) {
        manifest.uses_directories.extend(folder(dependency));
        manifest.uses_names.push(text(dependency, &["package"]).unwrap_or_else(|| name.to_owned()));
    }
}

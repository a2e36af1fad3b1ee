//! The packages of a Node workspace that have a script.

use super::manifests::{self, is_manifest};
use super::projects::member_globs;
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::paths::{join, split_path};
use crate::base::yaml;
use crate::config::Ecosystem;
use serde_json::Value;

/// Each manager, with the files that show it.
const MANAGERS: [(&str, &[&str]); 4] = [
    ("pnpm", &["pnpm-lock.yaml", "pnpm-workspace.yaml"]),
    ("yarn", &["yarn.lock"]),
    ("bun", &["bun.lock", "bun.lockb"]),
    ("npm", &["package-lock.json"]),
];

/// pnpm takes all three.
fn is_package(name: &str) -> bool {
    matches!(name, "package.json" | "package.yaml" | "package.json5")
}

/// The files to read, from the top folder. `paths` are all that is in `directory`, from there.
pub fn manifests(directory: &str, paths: &[String]) -> Vec<String> {
    let is_wanted = |path: &&String| is_manifest(Ecosystem::Npm, path) || is_package(split_path(path).1);
    paths.iter().filter(is_wanted).map(|path| join(directory, path)).collect()
}

/// A package that is passed over for a mistake in its manifest would be a check that never runs.
fn unreadable(source: &Source) -> Error {
    Diagnostic::new("this manifest cannot be read", "Mend its syntax.").in_file(&source.path).into()
}

/// The folders of those packages, from `directory`, and the manager that runs them. The workspace's own top folder is
/// left out, since its script usually runs the others'.
pub fn with_script(
    directory: &str,
    paths: &[String],
    sources: &[Source],
    script: &str,
) -> Result<(Vec<String>, Option<String>)> {
    let top = join(directory, "");
    let at_top = || {
        sources.iter().filter(|source| split_path(&source.path).0 == top && is_manifest(Ecosystem::Npm, &source.path))
    };
    let read = |source: &Source| manifests::read(&source.path, source.content()).ok_or_else(|| unreadable(source));
    let roots = at_top().map(read).collect::<Result<Vec<_>>>()?;
    let members = member_globs(&roots).map_err(|why| Error::input(why, "Write them as globs such as `packages/*`."))?;
    let mut folders = Vec::new();
    for source in sources {
        let (folder, name) = split_path(&source.path);
        if is_package(name) && folder != top && members.iter().any(|globs| globs.matches(folder)) {
            let as_yaml =
                || yaml::parse(source).ok().filter(|_| name != "package.json").map(|root| manifests::to_json(&root));
            let package: Value =
                serde_json::from_str(source.content()).ok().or_else(as_yaml).ok_or_else(|| unreadable(source))?;
            folders.extend(
                package["scripts"][script].is_string().then(|| folder[top.len()..].trim_start_matches('/').to_owned()),
            );
        }
    }
    let root: Value = at_top().find_map(|source| serde_json::from_str(source.content()).ok()).unwrap_or_default();
    let declared = root["packageManager"].as_str().unwrap_or_default().split('@').next();
    let is_shown = |signs: &[&str]| paths.iter().any(|path| signs.contains(&path.as_str()));
    let manager =
        MANAGERS.iter().find(|(name, _)| declared == Some(name)).or(MANAGERS.iter().find(|(_, signs)| is_shown(signs)));
    Ok((folders, manager.map(|(name, _)| (*name).to_owned())))
}

//! The packages of a Node workspace that have a script.

use super::manifests;
use crate::base::diagnostic::{Diagnostic, Error, Result, Source};
use crate::base::glob::Globs;
use crate::base::paths::join;
use crate::base::yaml;
use serde_json::Value;

/// Each manager, with the files that show it.
const MANAGERS: [(&str, &[&str]); 4] = [
    ("pnpm", &["pnpm-lock.yaml", "pnpm-workspace.yaml"]),
    ("yarn", &["yarn.lock"]),
    ("bun", &["bun.lock", "bun.lockb"]),
    ("npm", &["package-lock.json"]),
];

/// pnpm takes all three.
pub const PACKAGE_FILES: [&str; 3] = ["package.json", "package.yaml", "package.json5"];
pub const WORKSPACE_FILES: [&str; 3] = ["package.json", "pnpm-workspace.yaml", ".npmrc"];

/// A package that is passed over for a mistake in its manifest would be a check that never runs.
fn parse(source: &Source) -> Result<Value> {
    let as_yaml =
        || yaml::parse(source).ok().filter(|_| !source.path.ends_with(".json")).map(|root| manifests::to_json(&root));
    let unreadable =
        || Diagnostic::new("this manifest cannot be read", "Mend its syntax.").in_file(&source.path).into();
    serde_json::from_str(source.content()).ok().or_else(as_yaml).ok_or_else(unreadable)
}

/// What a workspace's top folder says of its members.
pub struct Members {
    /// For their `package.json`, from that folder.
    pub globs: Globs,
    /// Its own script usually runs the others', so it counts only where the workspace says so.
    has_top: bool,
    /// npm would then run the top package's script with each member's too.
    always_has_top: bool,
    declared_manager: String,
}

impl Members {
    /// `sources` are those of `WORKSPACE_FILES` that exist.
    pub fn read(sources: &[Source]) -> Result<Self> {
        let (mut patterns, mut has_top, mut declared_manager) = (Vec::new(), false, String::new());
        let (settings, manifests): (Vec<_>, Vec<_>) =
            sources.iter().partition(|source| source.path.ends_with(".npmrc"));
        let mut lines =
            settings.iter().flat_map(|source| source.content().lines()).map(|line| line.replace([' ', '\t', '"'], ""));
        let always_has_top =
            lines.any(|line| ["include-workspace-root", "include-workspace-root=true"].contains(&line.as_str()));
        for source in manifests {
            let (root, is_pnpm) = (parse(source)?, source.path.ends_with(".yaml"));
            for member in manifests::read(&source.path, source.content()).into_iter().flat_map(|read| read.members) {
                let (mark, folder) = member.strip_prefix('!').map_or(("", &*member), |folder| ("!", folder));
                match join("", folder) {
                    folder if folder.is_empty() => has_top |= !is_pnpm && mark.is_empty(),
                    folder => patterns.push(format!("{mark}{folder}/package.json")),
                }
            }
            has_top |= is_pnpm && root["includeWorkspaceRoot"] == "true";
            declared_manager +=
                root["packageManager"].as_str().unwrap_or_default().split('@').next().unwrap_or_default();
        }
        let unreadable = |help| Error::input("the workspace's list of members cannot be read", help);
        Ok(Self {
            globs: Globs::parse(&patterns).map_err(unreadable)?,
            has_top: has_top || always_has_top,
            always_has_top,
            declared_manager,
        })
    }

    /// No manager's wildcard matches a name that starts with a dot.
    pub fn holds(&self, folder: &str) -> bool {
        let Some(glob) = self.globs.deciding(&format!("{folder}/package.json")).filter(|glob| !glob.subtracts) else {
            return folder == "." && self.has_top;
        };
        let is_spelled = |name: &str| {
            glob.pattern().split(['/', '{', ',']).any(|part| {
                part.starts_with('.') && name.starts_with(part.split(['*', '}']).next().unwrap_or_default())
            })
        };
        if folder == "." {
            self.has_top
        } else {
            folder.split('/').all(|name| !name.starts_with('.') || is_spelled(name))
        }
    }

    /// How to start it. `names` are those of the files in the top folder.
    pub fn manager(&self, names: &[String]) -> Option<String> {
        let is_shown = |signs: &[&str]| names.iter().any(|name| signs.contains(&name.as_str()));
        let declared = MANAGERS.iter().find(|(name, _)| self.declared_manager == *name);
        match declared.or(MANAGERS.iter().find(|(_, signs)| is_shown(signs))).map(|(name, _)| *name) {
            None | Some("npm") if self.always_has_top => Some("npm --include-workspace-root=false".into()),
            name => name.map(str::to_owned),
        }
    }
}

pub fn has_script(package: &Source, script: &str) -> Result<bool> {
    Ok(parse(package)?["scripts"][script].is_string())
}

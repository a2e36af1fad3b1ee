//! One Node package: its scripts, and the manager that installs it.

use super::draft::{Draft, Prerequisites, step};
use super::repository::{Repository, is_among, mentions, unreadable};
use crate::base::diagnostic::Result;
use crate::base::paths::{join, within};
use crate::runners::TestRunner;
use serde_json::Value;

/// The lock file, the manager, its install, and what starts an installed program without printing anything itself.
const MANAGERS: [(&str, &str, &str, &str); 6] = [
    ("pnpm-lock.yaml", "pnpm", "pnpm install --frozen-lockfile", "pnpm exec"),
    ("yarn.lock", "yarn", "yarn install --frozen-lockfile", "npx"),
    ("bun.lock", "bun", "bun install --frozen-lockfile", "npx"),
    ("bun.lockb", "bun", "bun install --frozen-lockfile", "npx"),
    ("package-lock.json", "npm", "npm ci", "npx"),
    ("npm-shrinkwrap.json", "npm", "npm ci", "npx"),
];
const TEST_SCRIPTS: &str = "test:ci test test:unit test:e2e e2e";
/// Words of a script that is for a person at a terminal, or that runs no tests.
const NOT_FOR_CI: &str = "watch --watch --watchAll --ui --debug -u --update --updateSnapshot --update-snapshots dev \
    install open bench codegen show-report verify";

pub struct Package {
    pub folder: String,
    pub json: Value,
    /// The folder in which its dependencies are installed.
    pub root: String,
}

impl Package {
    pub fn script(&self, name: &str) -> Option<&str> {
        self.json["scripts"][name].as_str()
    }

    pub fn depends_on(&self, name: &str) -> bool {
        ["devDependencies", "dependencies"].iter().any(|table| !self.json[table][name].is_null())
    }

    /// The script that most likely runs this runner in CI.
    pub fn script_for(&self, runner: &TestRunner) -> Option<&str> {
        let others = self.json["scripts"].as_object().into_iter().flat_map(|scripts| scripts.keys());
        let is_plain = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "-_:.".contains(c));
        let others =
            others.map(String::as_str).filter(|name| is_plain(name) && !mentions(name, "watch update debug ui dev"));
        TEST_SCRIPTS
            .split(' ')
            .chain(others)
            .find(|name| self.script(name).is_some_and(|script| starts(script, runner)))
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.folder != other.folder && self.root == other.root && within(&self.folder, &other.folder).is_some()
    }
}

/// Whether the script runs that runner's tests once.
pub fn starts(script: &str, runner: &TestRunner) -> bool {
    let names_it = |word: &str| word.rsplit('/').next().is_some_and(|name| name.trim_end_matches(".js") == runner.name);
    let words = |command: &str| -> Vec<String> {
        command.split_whitespace().map(|word| word.trim_matches(['"', '\'']).to_owned()).collect()
    };
    let runs = |words: Vec<String>| {
        words
            .iter()
            .position(|word| names_it(word))
            .is_some_and(|place| !words[place..].iter().any(|word| is_among(word, NOT_FOR_CI)))
    };
    script.split(['&', ';', '|']).map(words).any(runs)
}

pub fn packages(repository: &Repository) -> Result<Vec<Package>> {
    let mut packages: Vec<Package> = Vec::new();
    for folder in repository.folders_with("package.json") {
        let Some(source) = repository.source(&folder, "package.json") else { continue };
        let json = serde_json::from_str(source.content()).or_else(|error| unreadable(source, &error.to_string()))?;
        let locked = MANAGERS.iter().any(|(lock, ..)| repository.has(&folder, lock));
        let above = packages.iter().rfind(|above| !locked && within(&above.folder, &folder).is_some());
        packages.push(Package { root: above.map_or(&folder, |above| &above.root).clone(), folder, json });
    }
    Ok(packages)
}

/// What the package needs, its manager, and what starts a program.
pub fn install(
    repository: &Repository,
    root: &Package,
    draft: &mut Draft,
) -> (Prerequisites, &'static str, &'static str) {
    let (folder, declared) = (&*root.folder, root.json["packageManager"].as_str().unwrap_or_default());
    let locked = || MANAGERS.iter().filter(|(lock, ..)| repository.has(folder, lock));
    let unlocked = match declared.starts_with("pnpm") || repository.has(folder, "pnpm-workspace.yaml") {
        true => ("", "pnpm", "pnpm install --no-frozen-lockfile", "pnpm exec"),
        false => ("", "npm", "npm install", "npx"),
    };
    let chosen = locked().find(|(_, manager, ..)| declared.starts_with(manager)).or(locked().next());
    let (lock, manager, mut command, mut exec) = *chosen.unwrap_or(&unlocked);
    let mut steps = Vec::new();
    if manager == "pnpm" {
        let manifest = if folder.is_empty() { String::new() } else { join(folder, "package.json") };
        let version = if declared.is_empty() { ("version", "10") } else { ("package_json_file", &*manifest) };
        steps.push(step("pnpm/action-setup@v4", &[version]));
    } else if manager == "bun" {
        steps.push(step("oven-sh/setup-bun@v2", &[]));
    } else if manager == "yarn"
        && (repository.has(folder, ".yarnrc.yml") || !(declared.is_empty() || declared.starts_with("yarn@1.")))
    {
        (command, exec) = ("yarn install --immutable", "yarn");
        steps.push("- run: corepack enable\n".into());
    }
    let cached = !lock.is_empty() && manager != "bun";
    let lock = if cached && !folder.is_empty() { join(folder, lock) } else { String::new() };
    let file = repository.nearest(folder, ".nvmrc .node-version");
    let version = file.as_deref().map_or(("node-version", "lts/*"), |file| ("node-version-file", file));
    let inputs = [version, ("cache", if cached { manager } else { "" }), ("cache-dependency-path", &lock)];
    steps.push(step("actions/setup-node@v6", &inputs));
    (Prerequisites { steps, setups: vec![draft.setup(folder, "install", command)] }, manager, exec)
}

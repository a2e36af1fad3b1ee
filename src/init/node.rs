//! Packages: their manager, their test runners and their checks.

use super::draft::{Draft, Prerequisites, RecipeOptions, THRESHOLD, step};
use super::recipes::{CYPRESS, JEST, PLAYWRIGHT, SuiteRecipe, VITEST};
use super::repository::{Repository, is_among, mentions, unreadable, within};
use super::script::{ScriptCall, call_of};
use crate::base::diagnostic::Result;
use crate::base::paths::join;
use crate::base::text::quoted;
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
/// The recipe, the dependency that brings it, and its config files.
const RUNNERS: [(&SuiteRecipe, &str, &str); 4] = [
    (&VITEST, "vitest", "vitest.{config,workspace,projects}.*"),
    (&JEST, "jest", "jest.config.*"),
    (&PLAYWRIGHT, "@playwright/test", "playwright.config.*"),
    (&CYPRESS, "cypress", "cypress.config.*"),
];
const TEST_SCRIPTS: &str = "test:ci test test:unit test:e2e e2e";
const CHECKS: [(&str, &str); 2] =
    [("lint", "lint:ci lint"), ("typecheck", "typecheck type-check check-types check:types test:types")];
const SETS_WORKERS: &str = "axWorkers runInBand ileParallelism poolOptions maxThreads";

struct Package {
    folder: String,
    json: Value,
    /// The folder in which its dependencies are installed.
    root: String,
}

impl Package {
    fn script(&self, name: &str) -> Option<&str> {
        self.json["scripts"][name].as_str()
    }

    fn depends_on(&self, name: &str) -> bool {
        ["devDependencies", "dependencies"].iter().any(|table| !self.json[table][name].is_null())
    }

    /// The script that most likely runs this program in CI.
    fn call(&self, program: &str) -> Option<(&str, ScriptCall)> {
        let others = self.json["scripts"].as_object().into_iter().flat_map(|scripts| scripts.keys());
        let others = others.map(String::as_str).filter(|name| !mentions(name, "watch update debug ui dev"));
        TEST_SCRIPTS.split(' ').chain(others).find_map(|name| Some((name, call_of(self.script(name)?, program)?)))
    }

    fn holds(&self, other: &Self) -> bool {
        self.folder != other.folder && self.root == other.root && within(&self.folder, &other.folder).is_some()
    }
}

fn packages(repository: &Repository) -> Result<Vec<Package>> {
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
fn install(repository: &Repository, root: &Package, draft: &mut Draft) -> (Prerequisites, &'static str, &'static str) {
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

/// The strings that a Cypress config gives for a key of its end-to-end tests.
fn cypress_patterns(config: &str, key: &str) -> Option<Vec<String>> {
    let e2e = config.split_once("e2e:").map_or("", |(_, rest)| rest.split("component:").next().unwrap_or_default());
    let value = e2e.split_once(key)?.1.trim_start_matches([':', ' ', '\r', '\n']);
    let strings = |text: &str| text.split(['"', '\'']).skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>();
    Some(match value.chars().next() {
        Some('[') => strings(value.split(']').next().unwrap_or_default()),
        Some('"' | '\'') => strings(value).into_iter().take(1).collect(),
        _ => Vec::new(),
    })
}

fn add_suite(repository: &Repository, package: &Package, root: &Package, runner: usize, draft: &mut Draft) {
    let ((recipe, _, configs), folder) = (RUNNERS[runner], &*package.folder);
    let (mut needs, manager, exec) = install(repository, root, draft);
    let (script, call) = package.call(recipe.name).unwrap_or_default();
    let before = format!("pre{script}");
    if is_among(script, TEST_SCRIPTS) && package.script(&before).is_some() {
        needs.setups.push(draft.setup(folder, &before.replace(':', "-"), &format!("{manager} run {before}")));
    }
    let vite = if recipe.name == "vitest" { repository.texts(folder, "vite.config.*") } else { String::new() };
    let config = repository.texts(folder, configs) + &vite + &package.json[recipe.name].to_string();
    let program = format!("{exec} {}", recipe.name);
    let mut used =
        RecipeOptions { folder, runner: &program, flags: &call.flags, env: call.env, ..RecipeOptions::default() };
    // A config is a program, and only the runner can tell what it finds.
    let configured = !repository.find(folder, configs).is_empty() || config != "null" || !call.flags.is_empty();
    let mut unread = false;
    match recipe.name {
        "cypress" => {
            let (own, excluded) = (cypress_patterns(&config, "specPattern"), "excludeSpecPattern");
            unread = own.as_ref().is_some_and(Vec::is_empty);
            used.files = own.filter(|own| !own.is_empty()).unwrap_or_else(|| vec![recipe.files.into()]);
            used.files.extend(cypress_patterns(&config, excluded).iter().flatten().map(|glob| format!("!{glob}")));
        }
        "playwright" => {
            used.listed_after = Some(needs.setups.len());
            needs.setups.push(draft.setup(folder, "browsers", &format!("{program} install --with-deps")));
        }
        _ => {
            used.listed_after = configured.then_some(needs.setups.len());
            let flags_set_them = call.flags.split(' ').any(|flag| is_among(flag, "-i -w"));
            if !flags_set_them && !mentions(&(config.clone() + &call.flags), SETS_WORKERS) {
                used.workers = " --maxWorkers={workers}";
            }
        }
    }
    if unread || !draft.suite(repository, recipe, used, &needs) {
        let place = quoted(&join(folder, "package.json"));
        return draft.note(format!("{place} uses {}, but its test files were not found. Add the suite.", recipe.title));
    }
    if call.partial {
        let text = quoted(package.script(script).unwrap_or_default());
        draft.remark(&format!(
            "the script {} does more than the suite: {text}. Add what the tests need.",
            quoted(script)
        ));
    }
    if mentions(&config, "hreshold") {
        draft.remark(THRESHOLD);
    }
    if recipe.name == "cypress" {
        draft.remark("add a set-up that starts the application.");
    }
}

pub fn detect(repository: &Repository, draft: &mut Draft) -> Result<()> {
    let packages = packages(repository)?;
    let root_of = |package: &Package| packages.iter().find(|root| root.folder == package.root);
    let mut tested: Vec<&Package> = Vec::new();
    for (runner, (recipe, dependency, configs)) in RUNNERS.iter().enumerate() {
        let runs = |package: &&Package| {
            let configured = !repository.find(&package.folder, configs).is_empty();
            configured || package.call(recipe.name).is_some() || !package.json[recipe.name].is_null()
        };
        let running: Vec<&Package> = packages.iter().filter(runs).collect();
        // A workspace may install the runner at its top and use it in its packages.
        let uses = |package: &&Package| {
            running.iter().any(|known| known.folder == package.folder)
                || (package.depends_on(dependency) && !running.iter().any(|inner| package.holds(inner)))
        };
        let mut added: Vec<&Package> = Vec::new();
        for package in packages.iter().filter(uses) {
            if !added.iter().any(|outer| outer.holds(package)) {
                add_suite(repository, package, root_of(package).unwrap_or(package), runner, draft);
                added.push(package);
            } else if runs(&package) {
                let title = recipe.title;
                draft.note(format!(
                    "Packages inside another that runs {title} have no suite. Make sure that it runs them."
                ));
            }
        }
        tested.extend(added);
    }
    for package in &packages {
        let mut check = |name: &str, script: &str| {
            let (needs, manager, _) = install(repository, root_of(package).unwrap_or(package), draft);
            draft.check(&package.folder, name, &format!("{manager} run {script}"), &needs);
        };
        for (name, scripts) in CHECKS {
            let script = |package: &Package| scripts.split(' ').find(|script| package.script(script).is_some());
            let done_above = packages.iter().any(|outer| outer.holds(package) && script(outer).is_some());
            script(package).filter(|_| !done_above).inspect(|script| check(name, script));
        }
        let Some(script) = package.script("test").filter(|script| !script.contains("no test specified")) else {
            continue;
        };
        let overlaps =
            |other: &&Package| other.folder == package.folder || other.holds(package) || package.holds(other);
        if !tested.iter().any(overlaps) {
            check("test", "test");
            draft.remark("it runs whole. To split it, give it `files` and put `{units}` in its command.");
            tested.push(package);
        } else if RUNNERS.iter().all(|(recipe, ..)| call_of(script, recipe.name).is_none()) {
            draft.note(format!(
                "The `test` script {} has no suite. Make sure that the suites cover it.",
                quoted(script)
            ));
        }
    }
    Ok(())
}

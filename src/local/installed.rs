//! Makes what is installed for the working tree serve a copy, and keeps the copy from spoiling it.

use crate::base::diagnostic::Result;
use crate::base::paths::split_path;
use crate::config::{Execution, Shell};
use crate::host::git::{Git, MAGIC_PATHS};
use crate::host::need::{Process, WriteMode};
use crate::host::{Host, files};
use crate::plan::Situation;
use crate::runners::leading_assignments;

/// Shell code that goes from a folder of the copy to its twin in the working tree, and anywhere else stays put.
const TO_WORKING_TREE: &str = concat!(
    r#"test "$(git rev-parse --show-toplevel 2>&1)" -ef "$CI_PLANNER_COPY" && "#,
    r#"cd "$CI_PLANNER_WORKING_TREE/$(git rev-parse --show-prefix)" || true; "#
);
/// The file in a copy that lists the `node_modules` that it has from the working tree, each ending in NUL.
pub(super) const BORROWED: &str = ".git/borrowed";
/// Shell code that takes those out of the copy, once.
const GIVE_BACK: &str = concat!(
    r#"test "$(git rev-parse --show-toplevel 2>&1)" -ef "$CI_PLANNER_COPY" && "#,
    r#"xargs -0 rm -rf <"$CI_PLANNER_COPY/.git/borrowed" && : >"$CI_PLANNER_COPY/.git/borrowed" || true; "#
);
/// What an install of Node's packages reads.
const NODE_MANIFESTS: [&str; 8] = [
    "package.json",
    "package-lock.json",
    "npm-shrinkwrap.json",
    "yarn.lock",
    "pnpm-lock.yaml",
    "pnpm-workspace.yaml",
    "bun.lock",
    "bun.lockb",
];
/// Scripts that an install runs, and that build nothing.
const HARMLESS_SCRIPTS: [&str; 6] = ["husky", "lefthook", "simple-git-hooks", "ci-planner", "only-allow", "true"];
/// Holds the folder that every `PYTHONPATH` must start with.
const PYTHON_FOLDER: &str = "CI_PLANNER_COPY_PYTHON";
/// Marks a Python virtual environment.
pub(super) const VENV_FILE: &str = "pyvenv.cfg";
/// The folder in Cargo's `target` that copies build in. Cargo goes by files' times, so with one folder for both it would
/// take a copy's build for one of the working tree.
pub(super) const CARGO_FOLDER: &str = "ci-planner";
/// Tools that find a project's environment by the project's path, and how to ask them for it.
const ENVIRONMENT_KEEPERS: [(&str, &[&str]); 2] = [("poetry", &["env", "info", "--path"]), ("pipenv", &["--venv"])];

/// The folders of installed dependencies that hold these files, each with its closing slash.
pub(super) fn folders_among(paths: &[String]) -> Vec<String> {
    let folder_of = |path: &String| match path.split_inclusive('/').position(|name| name == "node_modules/") {
        Some(depth) => Some(path.split_inclusive('/').take(depth + 1).collect()),
        None => path.strip_suffix(VENV_FILE).filter(|folder| folder.ends_with('/')).map(str::to_owned),
    };
    let mut folders: Vec<String> = paths.iter().filter_map(folder_of).collect();
    folders.dedup();
    folders
}

/// Which kinds of dependencies are linked into a copy.
#[derive(Clone, Copy, Default)]
pub(super) struct Linked {
    pub node_modules: bool,
    pub venv: bool,
    /// An install of Node's packages in the working tree would not do for the copy.
    pub needs_own_modules: bool,
}

/// Whether the manifests are among the `differing` paths, or an install of `tree` builds its own code.
pub(super) async fn needs_own_modules(git: &Git, tree: &str, differing: &[String]) -> bool {
    let script = r#""((pre|post)?(install|prepare)|prepublish)" *: *"[^"]*"#;
    let search = ["grep", "-h", "-o", "-E", script, tree, "--", ":/*package.json"];
    let found = git.run_with(&search, MAGIC_PATHS).await.unwrap_or_default();
    let builds = |step: &str| !step.is_empty() && !HARMLESS_SCRIPTS.iter().any(|name| step.contains(name));
    differing.iter().any(|path| NODE_MANIFESTS.contains(&split_path(path).1))
        || found.split(['\n', '&', '|', ';']).any(builds)
}

/// What `uv run` would install first. In the copy it is kept from that, so it is done for it in the working tree.
fn sync_before(command: &str) -> Option<String> {
    const WITH_VALUE: [&str; 5] = ["--group", "--extra", "--package", "--project", "--directory"];
    const ALONE: [&str; 7] =
        ["--all-groups", "--all-extras", "--all-packages", "--no-dev", "--frozen", "--locked", "--offline"];
    let (mut words, mut sync) =
        (command.trim().strip_prefix("uv run ")?.split_whitespace(), vec!["uv sync --quiet --inexact"]);
    while let Some(word) = words.next().filter(|word| word.starts_with('-')) {
        match word.split('=').next() {
            Some("--no-sync" | "--no-project" | "--isolated") => return None,
            _ if WITH_VALUE.contains(&word) => sync.extend([word, words.next()?]),
            Some(name) if WITH_VALUE.contains(&name) || ALONE.contains(&name) => sync.push(word),
            _ => {}
        }
    }
    Some(sync.join(" "))
}

/// Whether it installs a snapshot of a folder of the project, as `pip install .` does. That must be the copy's.
fn installs_own_code(words: &[&str]) -> bool {
    const WITH_A_PATH: [&str; 9] =
        ["-e", "--editable", "-r", "--requirement", "-c", "--constraint", "-f", "--find-links", "--python"];
    let is_folder = |pair: &[&str]| {
        let word = pair[1].trim_start_matches(['"', '\'']);
        !WITH_A_PATH.contains(&pair[0]) && (word.starts_with('.') || (word.contains('/') && !word.contains([':', '='])))
    };
    let is_pip = words.iter().take(2).any(|word| split_path(word).1.starts_with("pip"));
    words.contains(&"--no-editable") || (is_pip && words.contains(&"install") && words.windows(2).any(is_folder))
}

impl Linked {
    /// Whether this plain command installs into a place that the copy shares with the working tree.
    fn is_shared_install(self, command: &str, makes_venv: bool) -> bool {
        let mut words: Vec<&str> = command.split_whitespace().collect();
        if matches!(words[..], [python, "-m", _, ..] if split_path(python).1.starts_with("python")) {
            words.drain(..2);
        }
        let program = words.first().map_or("", |path| split_path(path).1);
        match (program, words.get(1..).unwrap_or_default()) {
            // It installs what the copy has just built.
            _ if [".whl", ".tgz", ".tar.gz", "dist/"].iter().any(|sign| command.contains(sign)) => false,
            _ if installs_own_code(&words) => false,
            ("npm" | "pnpm" | "yarn" | "bun", ["ci" | "install" | "i", ..]) | ("yarn", []) => self.node_modules,
            ("yarn", flags) => self.node_modules && flags.iter().all(|flag| flag.starts_with("--")),
            ("uv", ["sync" | "venv", ..]) | ("venv", _) => self.venv,
            ("pip" | "pip3" | "poetry" | "pipenv" | "pdm", ["install" | "sync", ..]) | ("uv", ["pip", ..]) => {
                self.venv || !makes_venv
            }
            _ => false,
        }
    }

    /// In the copy such a command would empty a linked folder, or leave an editable install that leads to the copy. So it
    /// runs in the working tree, and the rest of the script stays where it is.
    fn with_installs_outside(self, script: &str) -> String {
        let is_plain = |text: &str| {
            !text.contains(['\\', '#', '(', ')', '|', '<', '`', '&'])
                && ['"', '\''].iter().all(|&quote| text.matches(quote).count().is_multiple_of(2))
        };
        let moved = |piece: &str| {
            let command = piece.trim_end_matches([';', '\n']);
            let end = &piece[command.len()..];
            match sync_before(command).filter(|_| self.venv) {
                _ if !is_plain(command) => piece.to_owned(),
                Some(sync) => format!("({TO_WORKING_TREE}{sync} || true) && {}", piece.trim_start()),
                None if self.is_shared_install(command, script.contains("venv")) => {
                    let is_of_node = ["npm", "yarn", "bun"]
                        .iter()
                        .any(|name| command.split_whitespace().next().is_some_and(|program| program.ends_with(name)));
                    let is_global = command.split_whitespace().any(|word| ["-g", "--global"].contains(&word));
                    let first =
                        if self.needs_own_modules && is_of_node && !is_global { GIVE_BACK } else { TO_WORKING_TREE };
                    format!("({first}{}){end}", command.trim())
                }
                None => piece.to_owned(),
            }
        };
        let chains = script.split_inclusive([';', '\n']);
        chains.map(|chain| chain.split("&&").map(moved).collect::<Vec<_>>().join("&&")).collect()
    }

    /// `project` is the project's folder in the working tree, whose top folder is `top`.
    pub async fn serve(self, host: &Host, situation: &mut Situation, [top, project, copy]: [&str; 3]) -> Result<()> {
        let python = host.scratch_path("python").await?;
        let (separator, in_sh) = if host.is_windows() { (';', "\\;") } else { (':', ":") };
        let setups = situation.config.file.setups.iter_mut().flat_map(|setups| &mut setups.0);
        let suites = situation.settings.work.iter_mut().map(|work| &mut work.suite.execution);
        for Execution { run, shell, env, .. } in setups.map(|setup| &mut setup.value.execution).chain(suites) {
            let own_paths = env.iter_mut().flat_map(|env| &mut env.0).filter(|variable| *variable.name == "PYTHONPATH");
            for path in own_paths.map(|variable| &mut variable.value.0).filter(|path| *path != "$PYTHONPATH") {
                *path = format!("{python}{separator}{path}");
            }
            if let Some(run) = run {
                run.value = leading_assignments(run, "PYTHONPATH", PYTHON_FOLDER, in_sh, host.is_windows());
            }
            if let (Some(run), None | Some(Shell::Bash | Shell::Sh)) = (run, shell) {
                run.value = self.with_installs_outside(run);
            }
        }
        for (program, arguments) in ENVIRONMENT_KEEPERS {
            if !self.venv && host.var("VIRTUAL_ENV").is_none() && situation.config.source.text.contains(program) {
                let (arguments, env) =
                    (arguments.iter().map(|&word| word.into()).collect(), host.env().clone().pairs());
                let asking = Process {
                    program: program.into(),
                    arguments,
                    folder: Some(project.into()),
                    env,
                    ..Process::default()
                };
                if let Some(exit) = host.spawn(asking).await.ok().filter(|exit| exit.code == 0) {
                    host.env_mut().set("VIRTUAL_ENV", exit.stdout.trim());
                }
            }
        }
        files::write(host, &format!("{python}/sitecustomize.py"), include_str!("sitecustomize.py"), WriteMode::Create)
            .await?;
        let (target, mut env) = (host.var("CARGO_TARGET_DIR"), host.env_mut());
        let path = env.get("PYTHONPATH").map_or(python.clone(), |path| format!("{python}{separator}{path}"));
        env.set("PYTHONPATH", &path);
        env.set(PYTHON_FOLDER, &python);
        env.set("CI_PLANNER_WORKING_TREE", top);
        env.set("CI_PLANNER_COPY", copy);
        target.iter().for_each(|target| env.set("CARGO_TARGET_DIR", &format!("{target}/{CARGO_FOLDER}")));
        // pnpm takes a copy for a project that is not installed, and would install through the links.
        env.set("pnpm_config_verify_deps_before_run", "false");
        // `uv run` would install the copy in place of the working tree.
        if self.venv || env.get("UV_PROJECT_ENVIRONMENT").is_some() {
            env.set("UV_NO_SYNC", "1");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Linked;

    fn marked(linked: Linked, script: &str) -> String {
        linked.with_installs_outside(script).replace(super::TO_WORKING_TREE, "")
    }

    #[test]
    fn only_installs_into_shared_folders_leave_the_copy() {
        let both = Linked { node_modules: true, venv: true, needs_own_modules: false };
        for (script, expected) in [
            ("cd web && npm ci && npm run build", "cd web &&(npm ci)&& npm run build"),
            ("yarn --immutable\nyarn test; uv sync\n", "(yarn --immutable)\nyarn test;(uv sync)\n"),
            (
                "uv run --group a --frozen t -x",
                "(uv sync --quiet --inexact --group a --frozen || true) && uv run --group a --frozen t -x",
            ),
            ("python3 -m pip install -e '.[dev]'", "(python3 -m pip install -e '.[dev]')"),
        ] {
            assert_eq!(marked(both, script), expected);
        }
        for script in [
            "uv run --no-sync pytest",
            "echo 'a; npm ci'",
            "npm ci \\\n --silent",
            "yarn --cwd web test",
            "pip install a.whl",
            "pip install -q -r ./dev.txt '.[test]'",
            "uv pip install libs/core",
            "uv sync --no-editable",
        ] {
            assert_eq!(marked(both, script), script);
        }
        for script in ["npm ci", "uv sync", "python -m venv v && v/bin/pip install -e ."] {
            assert_eq!(marked(Linked::default(), script), script);
        }
    }
}

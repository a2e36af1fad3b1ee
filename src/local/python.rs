//! Makes Python import a copy's code, and leaves no environment of the user's leading to the copy.
//!
//! The active virtual environment and those in the working tree have twins. Any other serves both, so `sitecustomize.py`
//! turns its editable installs to the copy as each Python starts.

use super::mirror::VENV_FILE;
use super::relocation::Relocation;
use crate::base::diagnostic::Result;
use crate::base::paths::{resolve, within};
use crate::config::Execution;
use crate::host::Host;
use crate::host::files::{self, Links};
use crate::host::need::{FileKind, Process, WriteMode};
use crate::plan::Situation;
use crate::runners::leading_assignments;
use indexmap::IndexSet;

/// Holds the folder of `sitecustomize.py`, which every `PYTHONPATH` must start with.
const FOLDER_VARIABLE: &str = "CI_PLANNER_COPY_PYTHON";
/// For `python -I` and `-E`, which ignore `PYTHONPATH`. Outside a copy it does nothing.
const LOADER: &str = "import os, sys; sys.path[:0] = filter(None, [os.environ.get('CI_PLANNER_COPY_PYTHON')])\n";
const PREFIX_VARIABLES: [&str; 3] = ["VIRTUAL_ENV", "CONDA_PREFIX", "UV_PROJECT_ENVIRONMENT"];
const PRINT_PREFIX: &[&str] = &["-c", "import sys; print(sys.prefix)"];
/// Tools that find a project's environment by the project's path, and how to ask them for it.
const ENVIRONMENT_KEEPERS: [(&str, &[&str]); 2] = [("poetry", &["env", "info", "--path"]), ("pipenv", &["--venv"])];

pub(super) struct Python {
    folder: String,
    /// The `site-packages` that the copy shares with the working tree, as far as they are known beforehand.
    shared: Vec<String>,
    loaders: Vec<String>,
}

async fn ask(host: &Host, program: &str, arguments: &[&str], folder: &str) -> Option<String> {
    let (arguments, env) = (arguments.iter().map(|&word| word.into()).collect(), host.env().clone().pairs());
    let asking = Process { program: program.into(), arguments, folder: Some(folder.into()), env, ..Process::default() };
    host.spawn(asking).await.ok().filter(|exit| exit.code == 0).map(|exit| host.with_slashes(exit.stdout.trim()))
}

async fn sites_of(host: &Host, prefix: &str) -> Vec<String> {
    let lib = resolve(prefix, if host.is_windows() { "" } else { "lib" });
    let names = files::walk(host, &lib, 0, &[]).await;
    let is_pythons = |name: &&String| name.ends_with('/') && ["py", "Lib"].iter().any(|start| name.starts_with(start));
    names.iter().filter(is_pythons).map(|name| format!("{lib}/{name}site-packages")).collect()
}

/// The files in which installers note where a package's source lies.
async fn pointers_in(host: &Host, site: &str) -> Vec<String> {
    let pointer = |name: &String| match name {
        _ if name.ends_with(".dist-info/") => Some(format!("{site}/{name}direct_url.json")),
        _ if name.ends_with(".pth") || name.ends_with(".egg-link") || name.contains("editable") => {
            Some(resolve(site, name))
        }
        _ => None,
    };
    files::walk(host, site, 0, &[]).await.iter().filter_map(pointer).collect()
}

async fn relocate(relocation: Relocation<'_>, prefix: &str) -> Result<()> {
    let host = relocation.host;
    relocation.files(vec![resolve(prefix, VENV_FILE)]).await?;
    relocation.files_in(&resolve(prefix, if host.is_windows() { "Scripts" } else { "bin" })).await?;
    for site in sites_of(host, prefix).await {
        relocation.files(pointers_in(host, &site).await).await?;
    }
    Ok(())
}

/// Puts a twin in the place of the active virtual environment, if that lies elsewhere and hard links reach it.
async fn replace_active(to_copy: Relocation<'_>, prefix: &str) -> Result<()> {
    let (host, twin) = (to_copy.host, format!("{}.environment", to_copy.to));
    let to_twin = Relocation { host, from: prefix, to: &twin };
    if files::kind_of(host, &resolve(prefix, VENV_FILE), Links::Keep).await.is_some()
        && to_twin.duplicate("", vec!["lib".into(), "Lib".into()]).await.is_ok()
    {
        relocate(to_twin, &twin).await?;
        relocate(to_copy, &twin).await?;
        to_twin.variables();
    }
    Ok(())
}

/// A command that sets `PYTHONPATH` keeps `folder` at its start.
fn keep_on_path(host: &Host, situation: &mut Situation, folder: &str) {
    let (separator, in_sh) = if host.is_windows() { (';', "\\;") } else { (':', ":") };
    let setups = situation.config.file.setups.iter_mut().flat_map(|setups| &mut setups.0);
    let suites = situation.settings.work.iter_mut().map(|work| &mut work.suite.execution);
    for Execution { run, env, .. } in setups.map(|setup| &mut setup.value.execution).chain(suites) {
        let own_paths = env.iter_mut().flat_map(|env| &mut env.0).filter(|variable| *variable.name == "PYTHONPATH");
        for path in own_paths.map(|variable| &mut variable.value.0).filter(|path| *path != "$PYTHONPATH") {
            *path = format!("{folder}{separator}{path}");
        }
        if let Some(run) = run {
            run.value = leading_assignments(run, "PYTHONPATH", FOLDER_VARIABLE, in_sh, host.is_windows());
        }
    }
    let mut env = host.env_mut();
    let path = env.get("PYTHONPATH").map_or(folder.to_owned(), |path| format!("{folder}{separator}{path}"));
    env.set("PYTHONPATH", &path);
    env.set(FOLDER_VARIABLE, folder);
}

impl Python {
    /// `project` is the project's folder in the working tree, and `environments` are the copy's. The variables must
    /// lead to the copy already.
    pub async fn serve(
        to_copy: Relocation<'_>,
        situation: &mut Situation,
        project: &str,
        environments: Vec<String>,
    ) -> Result<Self> {
        let host = to_copy.host;
        let mut others = IndexSet::new();
        let stats = files::stats(host, environments.clone(), Links::Keep).await;
        for (prefix, stat) in environments.into_iter().zip(stats) {
            if stat.is_none_or(|stat| stat.kind != FileKind::Folder) {
                others.insert(prefix);
                continue;
            }
            relocate(to_copy, &prefix).await?;
        }
        for (program, arguments) in ENVIRONMENT_KEEPERS {
            if host.var("VIRTUAL_ENV").is_none()
                && situation.config.source.text.contains(program)
                && let Some(prefix) = ask(host, program, arguments, project).await
                && within(to_copy.from, &prefix).is_none()
            {
                host.env_mut().set("VIRTUAL_ENV", &prefix);
            }
        }
        let on_path = match ask(host, "python", PRINT_PREFIX, project).await {
            None => ask(host, "python3", PRINT_PREFIX, project).await,
            found => found,
        };
        if let Some(active) =
            host.var("VIRTUAL_ENV").or(on_path.clone()).filter(|prefix| within(to_copy.to, prefix).is_none())
        {
            replace_active(to_copy, &host.with_slashes(&active)).await?;
        }
        let named =
            PREFIX_VARIABLES.iter().filter_map(|name| Some(resolve(to_copy.to, &host.with_slashes(&host.var(name)?))));
        others.extend(named.chain(on_path).filter(|prefix| within(to_copy.to, prefix).is_none()));

        let mut python = Self { folder: host.scratch_path("python").await?, shared: Vec::new(), loaders: Vec::new() };
        let script = include_str!("sitecustomize.py");
        files::write(host, &resolve(&python.folder, "sitecustomize.py"), script, WriteMode::Create).await?;
        keep_on_path(host, situation, &python.folder);
        for prefix in others {
            python.shared.extend(sites_of(host, &prefix).await);
        }
        for site in &python.shared {
            let loader = format!("{site}/ci-planner-{}.pth", host.nonce());
            if !to_copy.changes(pointers_in(host, site).await).await.is_empty()
                && files::write(host, &loader, LOADER, WriteMode::Create).await.is_ok()
            {
                python.loaders.push(loader);
            }
        }
        Ok(python)
    }

    /// What a suite installed as editable leads to the working tree from now on, as if it had run there.
    pub async fn leave(&self, back: Relocation<'_>) -> Result<()> {
        let host = back.host;
        for loader in &self.loaders {
            files::remove(host, loader).await?;
        }
        let noted = files::read_if_present(host, &resolve(&self.folder, "sites")).await?.map(|source| source.text);
        let noted = noted.iter().flat_map(|text| text.lines()).map(|site| host.with_slashes(site));
        let sites: IndexSet<String> =
            noted.filter(|site| within(back.from, site).is_none()).chain(self.shared.clone()).collect();
        for site in sites {
            back.files(pointers_in(host, &site).await).await?;
        }
        Ok(())
    }
}

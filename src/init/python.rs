//! Python projects: how they install, and how pytest starts.

use super::draft::{Draft, Prerequisites, step};

use super::repository::{Repository, mentions, outermost, unreadable};
use super::template::scalar;
use crate::base::diagnostic::Result;
use crate::base::paths::within;
use crate::base::text::shell_word;
use crate::runners::PYTEST;
use toml::de::{DeTable, DeValue};

const MARKS: &str = "{pyproject.toml,setup.py,setup.cfg,tox.ini,pytest.ini,pytest.toml,requirements*.txt}";
const SETTINGS: &str = "{,.}pytest.{ini,toml} **/conftest.py";
const TEST_EXTRAS: &str = "test tests testing dev";

/// The entry of the table, such as `dependency-groups`, that brings pytest.
fn bringing_pytest(project: &DeValue, keys: &[&str]) -> Option<String> {
    let table = keys.iter().try_fold(project, |value, key| value.get(*key).map(|inner| inner.get_ref()))?.as_table()?;
    let brings = |list: &DeValue| {
        list.as_array()
            .into_iter()
            .flatten()
            .any(|item| item.get_ref().as_str().is_some_and(|s| s.starts_with("pytest")))
    };
    let names = || table.iter().filter(|(_, list)| brings(list.get_ref())).map(|(name, _)| &**name.get_ref());
    let name = names().find(|name| name.starts_with("test")).or(names().next())?;
    (scalar(name) == name).then(|| name.to_owned())
}

/// What the project needs, and the command that starts pytest.
fn install(repository: &Repository, folder: &str, draft: &mut Draft) -> Result<(Prerequisites, &'static str)> {
    let manifest = repository.source(folder, "pyproject.toml");
    let parsed = manifest.map(|source| DeTable::parse(source.content()).or_else(|e| unreadable(source, e.message())));
    let project = DeValue::Table(parsed.transpose()?.map(|table| table.into_inner()).unwrap_or_default());
    let group = bringing_pytest(&project, &["dependency-groups"]);
    let legacy = repository.texts(folder, "setup.{py,cfg}");
    let names_extra = |name: &&str| mentions(&legacy.replace(' ', ""), &format!("\"{name}\": '{name}': \n{name}="));
    let extra = bringing_pytest(&project, &["project", "optional-dependencies"])
        .or_else(|| TEST_EXTRAS.split(' ').find(names_extra).map(str::to_owned));
    let option = |flag: &str, value: &Option<String>| value.iter().map(|v| format!(" {flag} {v}")).collect::<String>();

    let file = repository.nearest(folder, ".python-version");
    let version = file.as_deref().map_or(("python-version", "3.x"), |file| ("python-version-file", file));
    let python = |cache| step("actions/setup-python@v6", &[version, ("cache", cache)]);
    let (steps, command, runner) = if repository.nearest(folder, "uv.lock").is_some() {
        let all =
            if repository.text(folder, "pyproject.toml").contains("uv.workspace") { " --all-packages" } else { "" };
        let command = format!("uv sync --locked{all}{}{}", option("--extra", &extra), option("--group", &group));
        (vec![step("astral-sh/setup-uv@v7", &[])], command, "uv run --no-sync python -m pytest")
    } else if repository.has(folder, "poetry.lock") {
        let steps = vec!["- run: pipx install poetry\n".into(), python("poetry")];
        (steps, "poetry install --all-extras".into(), "poetry run python -m pytest")
    } else {
        let mut command = String::from("python -m pip install pytest") + &option("--group", &group);
        if project.get("project").or(project.get("build-system")).is_some() || repository.has(folder, "setup.py") {
            command += &extra.map_or(" -e .".into(), |extra| format!(" -e '.[{extra}]'"));
        }
        let files = repository.find(folder, "*requirements*.txt {requirements,test,tests}/*.txt");
        let for_tests = |name: &&&str| repository.text(folder, name).contains("pytest") && scalar(name) == **name;
        let tests = files.iter().filter(for_tests).min_by_key(|name| !name.contains("test"));
        let base = Some("requirements.txt").filter(|name| files.contains(name) && tests != Some(name));
        base.iter().chain(tests).for_each(|name| command += &format!(" -r {name}"));
        // The action fails if it finds nothing to make a cache's key from.
        let keyed = manifest.is_some() || repository.has(folder, "requirements.txt");
        (vec![python(if keyed { "pip" } else { "" })], command, "python -m pytest")
    };
    Ok((Prerequisites { steps, setups: vec![draft.setup(folder, "python", &command)] }, runner))
}

/// pytest reads one folder's settings. So these are the packages below `top` that have their own, and tests.
fn members_with_settings(repository: &Repository, top: &str) -> Vec<String> {
    let has_settings = |folder: &str| {
        let texts = repository.texts(folder, MARKS);
        !repository.find(folder, "{,.}pytest.{ini,toml}").is_empty()
            || ["[tool.pytest", "[tool:pytest]", "[pytest]"].iter().any(|sign| texts.contains(sign))
    };
    let is_member = |folder: &String| {
        within(top, folder).is_some_and(|rest| !rest.is_empty())
            && has_settings(folder)
            && tests_in(repository, folder) > 0
    };
    outermost(repository.folders_with(MARKS).into_iter().filter(is_member))
}

fn tests_in(repository: &Repository, folder: &str) -> usize {
    repository.matching(folder, &PYTEST.globs()).len()
}

pub fn detect(repository: &Repository, draft: &mut Draft) -> Result<()> {
    let mut folders = repository.top_folders_with(MARKS);
    if folders.is_empty() {
        folders.push(String::new());
    }
    for folder in &folders {
        let names_pytest = repository.texts(folder, &format!("{MARKS} requirements/*.txt")).contains("pytest")
            || !repository.find(folder, SETTINGS).is_empty();
        // Its settings may give its tests any names.
        let has_tests = !repository.matching(folder, &PYTEST.globs()).is_empty()
            || names_pytest && !repository.find(folder, "**/*.py").is_empty();
        let members = members_with_settings(repository, folder);
        for member in &members {
            // The members of a uv workspace share one environment.
            let installed = if repository.has(folder, "uv.lock")
                || repository.texts(member, "{pyproject.toml,setup.py,setup.cfg,requirements*.txt}").is_empty()
            {
                folder
            } else {
                member
            };
            let (needs, run) = install(repository, installed, draft)?;
            draft.suite(repository, member, &PYTEST, run, &needs);
        }
        let in_members: usize = members.iter().map(|member| tests_in(repository, member)).sum();
        let finds_others =
            ["doctest", "python_files"].iter().any(|sign| repository.texts(folder, MARKS).contains(sign));
        if has_tests && (members.is_empty() || in_members < tests_in(repository, folder) || finds_others) {
            let (needs, run) = install(repository, folder, draft)?;
            let ignored = members.iter().filter_map(|member| within(folder, member));
            let run = ignored.fold(run.to_owned(), |run, member| format!("{run} --ignore={}", shell_word(member)));
            draft.suite(repository, folder, &PYTEST, &run, &needs);
            if !names_pytest {
                draft.remark("the project does not name pytest. Make sure that pytest can run its tests.");
            }
        }
    }
    Ok(())
}

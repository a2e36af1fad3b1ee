//! Python projects: how they install, and what pytest collects.

use super::draft::{Draft, Prerequisites, RecipeOptions, THRESHOLD, step};
use super::recipes::PYTEST;
use super::repository::{Repository, is_among, mentions, unreadable};
use super::template::scalar;
use crate::base::diagnostic::Result;
use crate::base::paths::join;
use toml::de::{DeTable, DeValue};

const MARKS: &str = "{pyproject.toml,setup.py,setup.cfg,tox.ini,pytest.ini,pytest.toml,requirements*.txt}";
/// pytest's files in its order of precedence, each with the headings of its section.
const CONFIGS: [(&str, &str); 7] = [
    ("pytest.toml", "[pytest]"),
    (".pytest.toml", "[pytest]"),
    ("pytest.ini", "[pytest]"),
    (".pytest.ini", "[pytest]"),
    ("pyproject.toml", "[tool.pytest.ini_options] [tool.pytest]"),
    ("tox.ini", "[pytest]"),
    ("setup.cfg", "[tool:pytest]"),
];
/// With these, the files that pytest collects are not those that its patterns name.
const CHANGES_COLLECTION: &str = "doctest --ignore norecursedirs --pyargs collect_ pytest_collect_ _collect( --nb \
    --flake8 --mypy --ruff deselect -k";
const NEVER_ENTERED: &str = "build dist venv node_modules CVS _darcs";
const TEST_EXTRAS: &str = "test tests testing dev";

/// The lines under the first of these headings.
fn section(text: &str, headings: &str) -> Option<String> {
    let is_heading = |line: &str| line.starts_with('[');
    let mut lines = text.split(['\r', '\n']).filter(|line| !line.trim_start().starts_with(['#', ';']));
    lines.find(|line| is_heading(line) && is_among(line.split('#').next().unwrap_or_default().trim(), headings))?;
    Some(lines.take_while(|line| !is_heading(line)).map(|line| format!("{line}\n")).collect())
}

/// A key's words. INI and TOML agree closely enough: the value goes on over indented lines.
fn words(section: &str, key: &str) -> Vec<String> {
    let value =
        |line: &str| Some(line.trim_start().strip_prefix(key)?.trim_start().strip_prefix(['=', ':'])?.to_owned());
    let mut lines = section.lines();
    let Some(mut text) = lines.find_map(value) else { return Vec::new() };
    text.truncate(text.find('#').unwrap_or(text.len()));
    let continues = |line: &&str| !line.contains('=') && (line.is_empty() || line.starts_with([' ', '\t', '"', '\'']));
    lines.take_while(continues).for_each(|line| text += &format!(" {}", line.split('#').next().unwrap_or_default()));
    let text = text.trim().trim_start_matches('[').trim_end_matches(']');
    text.split([' ', '\t', ',', '"', '\'']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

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

fn patterns(config: &str) -> Vec<String> {
    let names = match &words(config, "python_files")[..] {
        [] => "{test_*,*_test}.py".into(),
        [name] => name.clone(),
        names => format!("{{{}}}", names.join(",")),
    };
    let pattern = |path: &String| if path.ends_with(".py") { path.clone() } else { join(path, &format!("**/{names}")) };
    let patterns: Vec<String> = words(config, "testpaths").iter().map(pattern).collect();
    if patterns.is_empty() { vec![format!("**/{names}")] } else { patterns }
}

pub fn detect(repository: &Repository, draft: &mut Draft) -> Result<()> {
    let mut folders = repository.top_folders_with(MARKS);
    if folders.is_empty() {
        folders.push(String::new());
    }
    for folder in &folders {
        let own = |(name, headings): &(&str, &str)| section(repository.text(folder, name), headings);
        let config = CONFIGS.iter().find_map(own).unwrap_or_default().replace("ini_options.", "");
        let files = patterns(&config);
        let found = repository.find(folder, &files.join(" "));
        if found.is_empty() && words(&config, "testpaths").is_empty() {
            continue;
        }
        let passed_over = |name: &str| name.starts_with('.') || is_among(name, NEVER_ENTERED);
        let listed = files.iter().any(|pattern| repository.find(folder, pattern).is_empty())
            || mentions(&config, CHANGES_COLLECTION)
            || mentions(&repository.texts(folder, "**/conftest.py"), CHANGES_COLLECTION)
            || found.iter().any(|path| path.split('/').any(passed_over))
            || !repository
                .find(folder, "**/test_*.{yml,yaml} **/test*.txt !**/*requirements* !**/*data*/**")
                .is_empty();
        let (needs, runner) = install(repository, folder, draft)?;
        let flags = if config.contains("--cov") { " --cov-fail-under=0" } else { "" };
        let workers = if mentions(&config.replace([' ', '=', '"', ','], ""), "-nauto -nlogical numprocesses") {
            " -n {workers}"
        } else {
            ""
        };
        let used = RecipeOptions {
            folder,
            runner,
            flags,
            workers,
            files,
            listed_after: listed.then_some(1),
            ..RecipeOptions::default()
        };
        draft.suite(repository, &PYTEST, used, &needs);
        let manifests = repository.texts(folder, &format!("{MARKS} requirements/*.txt"));
        if !manifests.contains("pytest") && config.is_empty() && repository.find(folder, "**/conftest.py").is_empty() {
            draft.remark("the project does not name pytest. Make sure that pytest can run its tests.");
        }
        if !flags.is_empty() {
            draft.remark(THRESHOLD);
        }
    }
    Ok(())
}

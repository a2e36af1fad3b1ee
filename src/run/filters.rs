//! Whether a test runner was told to pick tests, so that a file may rightly be missing from its reports.

use crate::base::diagnostic::Source;
use crate::base::paths::split_path;
use crate::config::Command;
use std::collections::BTreeSet;

/// Options with which test runners pick tests by name, tag or outcome.
const OPTIONS: &str = "-k -m -t -g -e -E -run -skip -short --lf --last-failed --deselect --ignore --ignore-glob --grep \
    --grep-invert --fgrep --testNamePattern --test-name-pattern --test-skip-pattern --test-only --tag --tags --example \
    --filter --filterset --group --exclude --exclude-group --project --name --only-changed --onlyChanged --changed \
    --changedSince --testmon -Dgroups -DexcludedGroups grep grepTags";
const PYTEST_FILES: [&str; 9] = [
    "pytest.ini",
    ".pytest.ini",
    "pytest.toml",
    "pyproject.toml",
    "setup.cfg",
    "tox.ini",
    "Makefile",
    "noxfile.py",
    "conftest.py",
];
const DESELECTING: [&str; 4] = ["pytest_deselected", "items[:]", "items.remove", "markexpr"];

/// Whether the text has one of the options, which are separated by spaces.
fn has_option(text: &str, options: &str) -> bool {
    let words: Vec<&str> =
        text.split([' ', '\t', '\r', '\n', '=', '"', '\'', ',']).filter(|word| !word.is_empty()).collect();
    let is_runner = |word: &str| ["pytest", "py.test", "coverage", "unittest"].iter().any(|name| word.ends_with(name));
    words.iter().enumerate().any(|(index, &word)| {
        // In `python -m pytest` the option names a module.
        let names_a_module = word == "-m" && words.get(index + 1).is_some_and(|next| is_runner(next));
        !names_a_module && options.split(' ').any(|option| option == word)
    })
}

pub(super) fn selects_tests(command: &Command) -> bool {
    has_option(&command.run, OPTIONS) || command.env.iter().any(|(_, value)| has_option(value, OPTIONS))
}

/// The paths at which pytest's settings for these files may lie, from the command's folder. `directory` is that folder.
pub(super) fn pytest_files<'a>(units: impl Iterator<Item = &'a str>, directory: &str) -> Vec<String> {
    let mut folders = BTreeSet::new();
    for unit in units.filter(|unit| unit.ends_with(".py")) {
        folders.extend(unit.match_indices('/').map(|(slash, _)| unit[..=slash].to_owned()));
        folders.extend((0..=directory.split_terminator('/').count()).map(|levels| "../".repeat(levels)));
    }
    folders.iter().flat_map(|folder| PYTEST_FILES.map(|name| format!("{folder}{name}"))).collect()
}

/// The parts of a project's own settings that make pytest pick tests by their marks.
#[derive(Default)]
pub(super) struct MarkFilters {
    expressions: Vec<String>,
    /// A `conftest.py` that takes tests out.
    hooks: Vec<String>,
}

impl MarkFilters {
    pub fn in_files(files: &[Source]) -> Self {
        let mut filters = Self::default();
        for file in files {
            let text = file.content();
            if split_path(&file.path).1 == "conftest.py" {
                filters.hooks.extend(DESELECTING.iter().any(|sign| text.contains(sign)).then(|| text.to_owned()));
                continue;
            }
            let lines: Vec<&str> = text.lines().collect();
            for (index, line) in lines.iter().enumerate() {
                let continued = lines[index + 1..].iter().take_while(|line| line.starts_with([' ', '\t', '"', '\'']));
                let setting = match () {
                    () if line.to_lowercase().contains("addopts") => {
                        continued.fold(line.to_string(), |all, more| all + more)
                    }
                    () if line.contains("pytest") => line.to_string(),
                    () => continue,
                };
                filters.expressions.extend(has_option(&setting, "-m -k").then_some(setting));
            }
        }
        filters
    }

    /// Whether a test may have been left out for this decorator or `pytestmark`.
    pub fn may_drop(&self, marking: &str) -> bool {
        let name_after = |rest: &str| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().map(str::to_owned);
        let marks: Vec<String> = marking.split("mark.").skip(1).filter_map(name_after).collect();
        // Any other decorator may stand for any mark.
        let names_one = |text: &String| marks.is_empty() || marks.iter().any(|mark| text.contains(mark));
        let picks_only_some = |expression: &String| !expression.contains("not ");
        self.hooks.iter().any(names_one) || self.expressions.iter().any(|text| names_one(text) || picks_only_some(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filters_are_told_from_modules() {
        assert!(
            has_option("python -m pytest -m 'not slow' {units}", OPTIONS) && has_option("mocha --grep=fast", OPTIONS)
        );
        assert!(!has_option("python -m coverage run -m pytest -q --junitxml=r.xml {units}", OPTIONS));
    }

    #[test]
    fn only_a_mark_that_a_filter_may_mean_drops_a_test() {
        let dropped = |path: &str, text: &str| {
            let filters = MarkFilters::in_files(&[Source::new(path, text)]);
            ["@pytest.mark.slow", "@pytest.mark.django_db", "@needs_network"].map(|marking| filters.may_drop(marking))
        };
        assert_eq!(
            dropped("pytest.ini", "[pytest]\naddopts = -q\nmarkers =\n  slow: skip with -m 'not slow'"),
            [false; 3]
        );
        assert_eq!(dropped("tox.ini", "commands = python -m pytest"), [false; 3]);
        assert_eq!(dropped("pyproject.toml", "addopts = [\r\n  \"-m\",\r\n  \"not slow\",\r\n]"), [true, false, true]);
        assert_eq!(dropped("Makefile", "test:\n\tpytest -m unit"), [true; 3]);
        assert_eq!(
            dropped("t/conftest.py", "items[:] = [i for i in items if 'slow' not in i.keywords]"),
            [true, false, true]
        );
    }
}

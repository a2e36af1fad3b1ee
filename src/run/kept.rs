//! The reports and coverage that commands write, and the names that keep one start's files from another's.

use crate::base::glob::Globs;

/// In the name of a part, what comes before the number of a further try.
pub const RETRY_MARK: &str = "-try";
/// Folders of dependencies and compiler output, which are large and hold no reports.
const PASSED_OVER: &[&str] = &[
    ".git",
    "node_modules",
    ".venv",
    "site-packages",
    "__pycache__",
    ".mypy_cache",
    ".cache",
    ".gradle",
    ".fingerprint",
    "incremental",
];
/// Tools empty these when they start, and a page in one links to its neighbours.
const REPORT_FOLDERS: &[&str] = &["coverage", "htmlcov", "playwright-report", "mochawesome-report"];
/// Tools empty these too, but name each file for its test or process.
const RESULT_FOLDERS: &[&str] = &[".nyc_output", "test-results", "blob-report", ".vitest-reports", "allure-results"];
const COVERAGE_EXTENSIONS: &[&str] = &["lcov", "cov", "coverprofile", "profraw", "exec", "trx"];
const DATA_EXTENSIONS: &[&str] =
    &["xml", "json", "jsonl", "ndjson", "info", "out", "txt", "tap", "dat", "html", "prof"];
const TELLING_WORDS: &[&str] = &["junit", "cover", "lcov", "report", "result"];
const TELLING_CONTENT: &[&str] = &[
    "<testsuite",
    "<test-run",
    "<assemblies",
    "<coverage",
    "<report ",
    "mode: set",
    "mode: count",
    "mode: atomic",
    "SF:",
    "TAP version",
    "TestSuites\"",
    "\"Action\"",
    "\"statementMap\"",
];

/// Where to look, relative to the command's folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    /// With its closing slash, or empty.
    pub folder: String,
    /// How many folders further down.
    pub depth: u32,
    pub passed_over: &'static [&'static str],
}

/// The places of a suite's reports. With `everywhere`, also of whatever else a command that runs in `directory` may
/// write: all below it, and the top of the checkout.
pub fn searches(reports: &Globs, directory: &str, everywhere: bool) -> Vec<Sweep> {
    const ANY_DEPTH: u32 = 64;
    let search = |folder: &str, depth| Sweep { folder: folder.to_owned(), depth, passed_over: PASSED_OVER };
    let mut searches = Vec::new();
    for glob in reports.iter().filter(|glob| !glob.subtracts) {
        let rest = &glob.pattern()[glob.root().len()..];
        let wanted =
            search(glob.root(), if rest.contains("**") { ANY_DEPTH } else { rest.matches('/').count() as u32 });
        if !searches.contains(&wanted) {
            searches.push(wanted);
        }
    }
    if everywhere {
        searches.retain(|search| !search.folder.is_empty());
        searches.push(search("", ANY_DEPTH));
        if !directory.is_empty() && !directory.contains("..") {
            searches.push(search(&"../".repeat(directory.trim_end_matches('/').split('/').count()), 2));
        }
    }
    searches
}

/// The folder with its closing slash, the stem, and the extension with its dot.
fn split(path: &str) -> (&str, &str, &str) {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let (stem, extension) = name.split_at(name.rfind('.').filter(|&dot| dot > 0).unwrap_or(name.len()));
    (folder, stem, extension)
}

/// Where the path enters one of these folders.
fn inside(path: &str, names: &[&str]) -> Option<usize> {
    let mut end = 0;
    split(path).0.split_terminator('/').find_map(|name| {
        end += name.len() + 1;
        names.contains(&name).then_some(end)
    })
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    extensions.contains(&split(path).2.trim_start_matches('.'))
}

fn is_python_coverage(path: &str) -> bool {
    let name = &path[split(path).0.len()..];
    name == ".coverage" || name.starts_with(".coverage.")
}

/// Vitest's blobs hold coverage too.
pub fn is_coverage(path: &str) -> bool {
    let name = split(path).1.to_ascii_lowercase();
    let is_named_so = ["cover", "lcov", "jacoco", "cobertura"].iter().any(|word| name.contains(word));
    is_python_coverage(path)
        || (has_extension(path, COVERAGE_EXTENSIONS) && !path.ends_with(".trx"))
        || (is_named_so && has_extension(path, DATA_EXTENSIONS))
        || inside(path, &["coverage", ".nyc_output", ".vitest-reports", ".vitest"]).is_some()
            && has_extension(path, DATA_EXTENSIONS)
}

/// What the files of one tool have in common, though their names may hold a process's id.
pub fn kind_of_file(path: &str) -> &str {
    if is_python_coverage(path) { ".coverage" } else { split(path).2 }
}

fn is_kept_by_name(reports: &Globs, path: &str) -> bool {
    reports.matches(path)
        || is_python_coverage(path)
        || has_extension(path, COVERAGE_EXTENSIONS)
        || inside(path, REPORT_FOLDERS).or(inside(path, RESULT_FOLDERS)).is_some()
}

pub fn may_be_kept(reports: &Globs, path: &str) -> bool {
    is_kept_by_name(reports, path) || has_extension(path, DATA_EXTENSIONS)
}

/// Whether a file that a command wrote is a report or coverage. `start` is its first few hundred bytes.
pub fn is_kept(reports: &Globs, path: &str, start: &str) -> bool {
    let name = split(path).1.to_ascii_lowercase();
    is_surely_kept(reports, path, start) || TELLING_WORDS.iter().any(|word| name.contains(word))
}

/// The same, where a word in its name is not enough.
pub fn is_surely_kept(reports: &Globs, path: &str, start: &str) -> bool {
    is_kept_by_name(reports, path) || is_coverage(path) || TELLING_CONTENT.iter().any(|sign| start.contains(sign))
}

/// Whether a file that a later start removed can return under its own name.
pub fn stands_alone(path: &str) -> bool {
    inside(path, REPORT_FOLDERS).is_none() && !last_part_needs_a_name(path)
}

/// `coverage combine` replaces `.coverage` with the sum of `.coverage.*`, so the last part needs such a name too.
pub fn last_part_needs_a_name(path: &str) -> bool {
    matches!(split(path), (_, ".coverage", ""))
}

/// Whether `name` is one that `part_name` gives beside this file.
pub fn is_part_of(name: &str, file: &str) -> bool {
    let (_, stem, extension) = split(file);
    let beside = name.strip_prefix(stem).and_then(|rest| rest.strip_prefix('.')?.strip_suffix(extension));
    let part = beside.or_else(|| name.strip_suffix(file)?.strip_suffix('.')).and_then(|part| part.rsplit_once("-part"));
    part.is_some_and(|(_, number)| number.starts_with(|c: char| c.is_ascii_digit()))
}

/// The name for one part, which the suite's `reports` still match wherever that can be.
pub fn part_name(reports: &Globs, path: &str, part: &str) -> String {
    let (folder, stem, extension) = split(path);
    let beside = format!("{folder}{stem}.{part}{extension}");
    if reports.matches(path) {
        let in_front = format!("{folder}{part}.{stem}{extension}");
        return if !reports.matches(&beside) && reports.matches(&in_front) { in_front } else { beside };
    }
    match inside(path, REPORT_FOLDERS) {
        // `nyc merge` reads the JSON files of one folder.
        Some(end) if end < folder.len() || extension != ".json" => format!("{}{part}/{}", &path[..end], &path[end..]),
        _ => beside,
    }
}

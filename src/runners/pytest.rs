//! pytest, which loads the hook as a plugin.

use super::{Loading, Parallelism, TestRunner};
use crate::base::measure::Time;

pub const PYTEST: TestRunner = TestRunner {
    name: "pytest",
    title: "pytest",
    run: "python -m pytest",
    workers_flag: " -n {workers}",
    files: &["**/{test_*,*_test}.py"],
    has_packages: false,
    divides_files: true,
    picks_tests: true,
    startup: Time::seconds(2),
    has_whole_times: true,
    parallelism,
    load,
    remedy: "Make `run` start pytest 7 or later and pass PYTHONPATH and PYTEST_PLUGINS on to it, which a container, \
             tox 3 and `python -I` do not",
};

const PLUGIN: &str = "ci_planner_pytest";

fn load(loading: &mut Loading) {
    let folder = loading.folder.clone();
    loading.search_first("PYTHONPATH", &folder);
    loading.append("PYTEST_PLUGINS", ',', PLUGIN);
    loading.keep_in_assignments("PYTHONPATH", &folder, if loading.windows { "\\;" } else { ":" });
    loading.keep_in_assignments("PYTEST_PLUGINS", PLUGIN, ",");

    // Cases that come from a set are numbered in its order, and a number must mean the same case in every job.
    loading.seed.into_iter().for_each(|seed| loading.offer("PYTHONHASHSEED", seed.to_string()));

    let has_word = |name| loading.run.split_whitespace().any(|word| word.rsplit('/').next() == Some(name));
    if !loading.windows && (has_word("make") || !has_word("pytest")) && !folder.contains('\'') {
        // A script that starts pytest may set PYTHONPATH itself. This line means the same in sh and PowerShell.
        loading.run = format!("sh '{folder}/shim'; {}", loading.run);
        loading.search_first("PATH", format!("{folder}/shims"));
    }
}

/// What xdist's options in the command say. Those in pytest's config are known after the first run.
fn parallelism(run: &str, cpus: u32) -> Parallelism {
    let words: Vec<_> = run.split([' ', '\t', '\n', '=', '"', '\'']).filter(|word| !word.is_empty()).collect();
    let values = |name: &'static str| words.windows(2).filter(move |pair| pair[0] == name).map(|pair| pair[1]);
    let count = |value: &str| match value {
        "auto" | "logical" | "{workers}" | "$(nproc)" => Some(cpus),
        _ => value.parse().ok(),
    };
    let joined = words.iter().filter_map(|word| word.strip_prefix("-n"));
    let asked = values("-n").chain(values("--numprocesses")).chain(joined).filter_map(count).next_back();
    let most = values("--maxprocesses").filter_map(count).next_back().unwrap_or(u32::MAX);
    let workers = asked.unwrap_or(1).min(most);
    match values("--dist").next_back() {
        Some("each") => Parallelism::of(1),
        Some("loadfile" | "loadscope") => Parallelism::of(workers),
        _ => Parallelism { spreads: workers > 1, ..Parallelism::of(workers) },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn xdist_is_foreseen_from_the_command() {
        for (run, workers, spreads) in [
            ("pytest", 1, false),
            ("pytest -n 0", 1, false),
            ("uv run pytest -n auto", 8, true),
            ("pytest -n3 --dist=worksteal", 3, true),
            ("pytest --numprocesses=logical --maxprocesses 2", 2, true),
            ("pytest -n 4 --dist loadfile", 4, false),
            ("conda run -n tests pytest", 1, false),
        ] {
            assert_eq!(parallelism(run, 8), Parallelism { workers, spreads }, "{run}");
        }
    }

    #[test]
    fn a_command_that_sets_the_path_keeps_the_hook() {
        for (run, windows, edited) in [
            ("PYTHONPATH=src pytest", false, r#"PYTHONPATH="$CI_PLANNER_PYTHONPATH":src pytest"#),
            ("PYTHONPATH=src pytest", true, r#"PYTHONPATH="$CI_PLANNER_PYTHONPATH"\;src pytest"#),
            ("PYTHONPATH= pytest", false, r#"PYTHONPATH="$CI_PLANNER_PYTHONPATH" pytest"#),
            ("MYPYTHONPATH=src pytest", false, "MYPYTHONPATH=src pytest"),
            ("set PYTHONPATH=src && pytest", true, "set PYTHONPATH=%CI_PLANNER_PYTHONPATH%;src && pytest"),
            ("make test", false, "sh '/hook/shim'; make test"),
        ] {
            let mut loading = Loading::new("/hook", "node", windows, run);
            load(&mut loading);
            assert_eq!(loading.run, edited);
        }
    }
}

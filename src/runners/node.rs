//! Loading a hook into a runner that runs on Node. `action/hooks/shared/preload.ts` undoes all of this for the tests.

use super::Parallelism;
use super::loading::Loading;

pub const SCRIPT_TESTS: &str = "**/*.{test,spec}.{,c,m}{j,t}s{,x}";

pub fn preload(loading: &mut Loading) {
    let option = format!("--require \"{}/preload.cjs\"", loading.folder);
    loading.append("NODE_OPTIONS", ' ', option);
    if !loading.windows {
        // Many scripts overwrite NODE_OPTIONS, and the `node` in this folder puts the hook back.
        let shim = format!("{}/shim", loading.folder);
        loading.search_first("PATH", shim);
    }
    // A task runner would store a share's result as that of the whole task, and replay it in other jobs and runs.
    loading.set("NX_SKIP_NX_CACHE", "true");
    loading.set("TURBO_CACHE", "local:,remote:");
    // The daemon would outlive the hook's folder, and then fail to start any process.
    loading.set("NX_DAEMON", "false");
}

/// Vitest and Jest leave one CPU to their main process, unless the command has a number of workers or one of `serial`.
pub fn file_workers(run: &str, cpus: u32, serial: &[&str]) -> Parallelism {
    let words: Vec<&str> = run.split([' ', '\t', '\n', '=']).map(|word| word.trim_matches(['"', '\''])).collect();
    if words.iter().any(|word| serial.contains(word)) {
        return Parallelism::of(1);
    }
    let asked = words.windows(2).rfind(|pair| matches!(pair[0], "--maxWorkers" | "--max-workers"));
    let workers = asked.and_then(|pair| match pair[1].strip_suffix('%') {
        Some(share) => share.parse::<u32>().ok().map(|share| cpus.saturating_mul(share) / 100),
        None => pair[1].parse().ok(),
    });
    Parallelism::of(workers.unwrap_or(cpus.saturating_sub(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn workers_are_foreseen_from_the_command() {
        let cases = [
            ("npm test", 7),
            ("npx jest --maxWorkers=2", 2),
            ("npx jest --max-workers '50%'", 4),
            ("npx jest --maxWorkers=$N", 7),
            ("npx jest --maxWorkers=2 --runInBand", 1),
        ];
        for (run, workers) in cases {
            assert_eq!(file_workers(run, 8, &["--runInBand"]).workers, workers, "{run}");
        }
    }
}

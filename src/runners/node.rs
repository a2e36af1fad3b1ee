//! Loading a hook into a runner that runs on Node. `action/hooks/shared/preload.ts` undoes all of this for the tests.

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

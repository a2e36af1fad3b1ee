// A share's result must not enter Turborepo's cache, from where a plain run would replay it as the whole task's.
// src/runners/node.rs sets TURBO_CACHE, but the team's flags and variables outrank it, and old versions ignore it.
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Does nothing unless `script`, the main one of this process, is the one that starts Turborepo. */
export function turnOffTurborepoCache(script: string | undefined): void {
  if (!script?.endsWith("/node_modules/turbo/bin/turbo")) return;
  const { version } = JSON.parse(readFileSync(join(script, "../../package.json"), "utf8"));
  if (version.localeCompare("2.3", "en", { numeric: true }) < 0) {
    Object.assign(process.env, {
      TURBO_FORCE: "true",
      TURBO_REMOTE_ONLY: "true",
      TURBO_REMOTE_CACHE_READ_ONLY: "true",
    });
    return;
  }
  for (const name of ["TURBO_FORCE", "TURBO_REMOTE_ONLY", "TURBO_REMOTE_CACHE_READ_ONLY"]) delete process.env[name];
  process.env.TURBO_CACHE = "local:,remote:";
  // What follows `--` is for the tasks.
  const { argv } = process;
  const end = argv.includes("--") ? argv.indexOf("--") : argv.length;
  const choosesCache = (at: number) => /^--(cache|remote-only)(=|$)/.test(argv[at] ?? "") || argv[at - 1] === "--cache";
  process.argv = argv.filter((_, at) => at >= end || !choosesCache(at));
}

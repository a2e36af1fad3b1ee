// Builds the files that test runners load, for the named runners or for all. Run it through scripts/build.
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

const named = process.argv.slice(2);
const entries = [
  { ending: ".cts", format: "cjs", built: ".cjs" },
  { ending: ".mts", format: "esm", built: ".mjs" },
] as const;

for (const runner of named.length > 0 ? named : readdirSync("action/hooks").filter((name) => name !== "shared")) {
  const [source, outdir] = [`action/hooks/${runner}`, `action/dist/hooks/${runner}`];
  rmSync(outdir, { recursive: true, force: true });
  cpSync(source, outdir, { recursive: true, filter: (path) => !/(\.[cm]?ts|__pycache__|_cache)$/.test(path) });
  if (existsSync(`${source}/preload.cts`)) cpSync("action/hooks/shared/shim", `${outdir}/shim`, { recursive: true });
  for (const { ending, format, built } of entries) {
    const entryPoints = readdirSync(source).flatMap((name) => (name.endsWith(ending) ? [`${source}/${name}`] : []));
    // A hook runs on the project's Node, which may be older than the Action's.
    const options = { bundle: true, platform: "node", target: "node16", logLevel: "warning" } as const;
    await build({ ...options, entryPoints, outdir, format, outExtension: { ".js": built } });
  }
}

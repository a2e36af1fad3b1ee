// Bundles the Action and the command line. Run it through scripts/build.
import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";

// Some of the toolkit's dependencies are CommonJS and call `require`.
const defineRequire =
  'import{createRequire as __require_for}from"node:module";const require=__require_for(import.meta.url);';

rmSync("action/dist", { recursive: true, force: true });
await build({
  entryPoints: ["action", "post", "cli", "toolkit"].map((name) => `action/src/${name}.ts`),
  outdir: "action/dist",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // Source and bundles lie equally deep, so the import of the committed wasm package holds for both.
  external: ["*/pkg/node.js", "*/pkg/ci_planner.js"],
  banner: { js: defineRequire },
  logLevel: "warning",
});
chmodSync("action/dist/cli.js", 0o755);

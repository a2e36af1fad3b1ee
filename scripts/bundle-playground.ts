// Bundles the playground. Run it through scripts/build.
import { rmSync } from "node:fs";
import { build } from "esbuild";

const folder = "docs/playground";

rmSync(`${folder}/dist`, { recursive: true, force: true });
await build({
  entryPoints: {
    main: `${folder}/src/main.ts`,
    worker: `${folder}/src/planning/worker.ts`,
    style: `${folder}/styles/index.css`,
  },
  outdir: `${folder}/dist`,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox114", "safari16.4"],
  logLevel: "warning",
});

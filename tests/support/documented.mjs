// The YAML blocks of docs/running.md, so that tests run what the manual shows.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./project.mjs";

const blocks = readFileSync(join(root, "docs/running.md"), "utf8").matchAll(/^```yaml\n([\s\S]*?)^```$/gm);

export const [threeJobWorkflow, , lanesWorkflow] = [...blocks].map(([, text]) => text);

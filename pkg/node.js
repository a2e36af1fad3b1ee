// The entry for Node: the same module as in a browser, already initialised.
import { readFileSync } from "node:fs";
import { initSync } from "./ci_planner.js";

initSync({ module: readFileSync(new URL("./ci_planner_bg.wasm", import.meta.url)) });

export { checkConfig, Planner } from "./ci_planner.js";

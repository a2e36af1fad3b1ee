// The hook in a process that may launch Cypress's binary: `cypress run`, or a script that calls `cypress.run()`.
import { ChildProcess } from "node:child_process";
import { writeFileSync } from "node:fs";
import { Launch, launchVariable } from "./launch.ts";

interface Spawning extends ChildProcess {
  spawn(options: { args?: unknown[]; envPairs?: string[] }): unknown;
}

/** What `cypress.run()` gives for a run without specs. */
function emptyResults(): string {
  const counts = ["Duration", "Suites", "Tests", "Passed", "Pending", "Failed", "Skipped"];
  return JSON.stringify({ runs: [], ...Object.fromEntries(counts.map((name) => [`total${name}`, 0])) });
}

function exitCode(launch: Launch, code: unknown): unknown {
  if (launch.hasReached("due")) {
    // Cypress's command line takes an interrupt, which has no code, for success.
    if (code || launch.hasReached("over")) return code;
    console.error("ci-planner: Cypress exited before its run was over.");
    return 1;
  }
  if (code !== 1 || !launch.hasReached("idle")) return code;
  console.log("ci-planner: Cypress found no specs because all of them belong to other jobs. That is no failure.");
  const results = launch.option("--output-path");
  if (results) writeFileSync(results, emptyResults());
  return 0;
}

function watchExit(child: ChildProcess, launch: Launch): void {
  const emit = child.emit.bind(child) as (event: string | symbol, ...given: unknown[]) => boolean;
  let ending: unknown[] | undefined;
  child.emit = (event: string | symbol, ...given: unknown[]) => {
    if (event !== "exit" && event !== "close") return emit(event, ...given);
    if (!ending) {
      const code = exitCode(launch, given[0]);
      ending = code === given[0] ? given : [code, null];
    }
    return emit(event, ...ending);
  };
}

/** Call this before `passOn`, so that it sees a child's variables with the hook in them. */
export function watchLaunches(folder: string): void {
  const prototype = ChildProcess.prototype as Spawning;
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    const args = options?.args?.map(String) ?? [];
    if (options?.envPairs && args.includes("--run-project") && args.includes("--cwd")) {
      const launch = Launch.create(folder, args);
      // The binary gives its config process these options in place of its own.
      const others = options.envPairs.filter((pair) => !pair.startsWith("ORIGINAL_NODE_OPTIONS="));
      const original = others.filter((pair) => pair.startsWith("NODE_OPTIONS=")).map((pair) => `ORIGINAL_${pair}`);
      options.envPairs = [...others, ...original, `${launchVariable}=${launch.folder}`];
      watchExit(this, launch);
    }
    return spawn.call(this, options);
  };
}

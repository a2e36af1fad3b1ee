// action/hooks/go/wrapper.mts
import { delimiter as delimiter2, join as join2 } from "node:path";

// action/hooks/shared/program.ts
import { spawn, spawnSync } from "node:child_process";
import { closeSync, constants, fstatSync, mkdtempSync, openSync, realpathSync, writeSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
var HOOK = dirname(fileURLToPath(import.meta.url));
var isWindows = process.platform === "win32";
function print(descriptor, text) {
  const bytes = typeof text === "string" ? Buffer.from(text) : text;
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}
function ending(child) {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  return new Promise((resolve) => {
    child.on("exit", (code, signal) => resolve({ code, signal }));
    child.on("error", (error) => {
      print(2, `${child.spawnfile}: ${error.message}
`);
      resolve({ code: 127 });
    });
  });
}
function run(program2, args2) {
  return ending(spawn(program2, args2, { stdio: "inherit" }));
}
function endAs(main) {
  main.then(
    ({ code, signal }) => {
      if (signal) process.removeAllListeners(signal);
      if (signal) process.kill(process.pid, signal);
      process.exit(code ?? 1);
    },
    (error) => {
      print(2, `ci-planner: ${error instanceof Error ? error.message : error}
`);
      process.exit(1);
    }
  );
}

// action/hooks/go/wrapper.mts
var [program = "", ...args] = process.argv.slice(2);
process.env.PATH = [join2(HOOK, "bin"), process.env.PATH].join(delimiter2);
process.env.CI_PLANNER_NODE = process.execPath;
endAs(run(program, args));

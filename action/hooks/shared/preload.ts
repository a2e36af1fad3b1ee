// What each Node runner's `preload.cts` needs. src/runners/node.rs loads that file into every Node process of the
// command: package managers, task runners and scripts as well as the runner. `folder` is always the hook's own.
import childProcess from "node:child_process";
import { realpathSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { delimiter, join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { turnOffTurborepoCache } from "./turborepo.ts";

type Spawning = { envPairs?: string[]; args: string[]; windowsVerbatimArguments?: boolean };
type Environment = Record<string, string | undefined>;

/** The variables with which src/runners/node.rs turns off the caches of task runners. */
const cacheSwitches = ["NX_SKIP_NX_CACHE", "NX_DAEMON", "TURBO_CACHE"];
const windows = process.platform === "win32";
let isPassedOn = false;

function realPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** The real path of the script that this process runs, with `/` between its parts. A worker thread has none. */
export function mainScript(): string | undefined {
  const named = process.argv[1];
  if (!isMainThread || !named) return undefined;
  // Node also accepts a script without its ending.
  const script = realPath(named) ?? realPath(`${named}.js`);
  return windows ? script?.replaceAll("\\", "/") : script;
}

function remove(folder: string, env: Environment): void {
  const [preload, shim] = ["preload.cjs", "shim"].map((name) => realPath(join(folder, name)));
  const options = env.NODE_OPTIONS?.replace(
    / ?--require[ =](?:"([^"]*preload\.cjs)"|(\S*preload\.cjs))/g,
    (option, quoted, bare) => (realPath(quoted ?? bare) === preload ? "" : option),
  );
  if (options) env.NODE_OPTIONS = options;
  else delete env.NODE_OPTIONS;
  if (windows || env.PATH === undefined) return;
  const isOurs = (entry: string) => entry.endsWith("/shim") && realPath(entry) === shim;
  env.PATH = env.PATH.split(delimiter)
    .filter((entry) => !isOurs(entry))
    .join(delimiter);
}

function add(folder: string, env: Environment): Environment {
  remove(folder, env);
  const preload = windows ? `${folder.replaceAll("\\", "/")}/preload.cjs` : join(folder, "preload.cjs");
  env.NODE_OPTIONS = `${env.NODE_OPTIONS ?? ""} --require "${preload}"`.trimStart();
  if (!windows && env.PATH !== undefined) env.PATH = join(folder, "shim") + delimiter + env.PATH;
  return env;
}

/**
 * For a process that is not the runner, but may start it. Its children load the hook even if it overwrites
 * NODE_OPTIONS, as cross-env does, or puts a `node` of its own first on PATH, as Yarn does.
 */
export function passOn(folder: string): void {
  if (!isMainThread || isPassedOn) return;
  isPassedOn = true;
  turnOffTurborepoCache(mainScript());
  add(folder, process.env);

  // Every function that starts a child without waiting for it ends in this method.
  const child = childProcess.ChildProcess.prototype as unknown as { spawn(options: Spawning): unknown };
  const { spawn } = child;
  child.spawn = function (options) {
    if (!isPassedOn || !options?.envPairs) return spawn.call(this, options);
    // Windows has no stand-in for `node`, so a script's own `set` must keep the hook.
    if (windows && options.windowsVerbatimArguments) {
      const kept = (set: string) => `${set}${add(folder, {}).NODE_OPTIONS} `;
      options.args = options.args.map((argument) => argument.replace(/\bset\s+"?NODE_OPTIONS=/gi, kept));
    }
    const pairs = options.envPairs.map((pair) => {
      const end = pair.indexOf("=", 1);
      return [pair.slice(0, end), pair.slice(end + 1)];
    });
    options.envPairs = Object.entries(add(folder, Object.fromEntries(pairs))).map((pair) => pair.join("="));
    return spawn.call(this, options);
  };

  const hasEnvironment = (value: unknown): value is { env: Environment } => Boolean(Object(value).env);
  for (const name of ["spawnSync", "execSync", "execFileSync"] as const) {
    const original = childProcess[name] as (...given: unknown[]) => unknown;
    const mended = (value: unknown) => {
      if (!hasEnvironment(value)) return value;
      // Node passes on inherited variables too.
      const env: Environment = {};
      for (const variable in value.env) env[variable] = value.env[variable];
      return { ...value, env: add(folder, env) };
    };
    const replacement = (...given: unknown[]) => {
      if (!isPassedOn) return original(...given);
      add(folder, process.env);
      return original(...given.map(mended));
    };
    Object.assign(childProcess, { [name]: replacement });
  }
  syncBuiltinESMExports();
}

/** For the runner's own process: nothing that it starts from now on loads the hook. This also ends `passOn`. */
export function leaveEnvironment(folder: string): void {
  isPassedOn = false;
  remove(folder, process.env);
  for (const name of cacheSwitches) delete process.env[name];
}

/**
 * Gives the main script if this process is the runner, which it is if that path matches `runner`, and then leaves the
 * environment. Any other process passes the hook on.
 */
export function claim(folder: string, runner: RegExp): string | undefined {
  const script = mainScript();
  if (script === undefined || !runner.test(script)) {
    passOn(folder);
    return undefined;
  }
  leaveEnvironment(folder);
  return script;
}

// Finds Jest in this process, whether its command started it or a program did, as react-scripts does.
// Jest's options would replace the team's sequencer and reporters, so the hook joins them once the config is read.
import Module, { createRequire } from "node:module";
import { join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { leaveEnvironment, passOn } from "../shared/preload.ts";
import type { ReadConfigs } from "./api.ts";
import { narrow } from "./hook.ts";

/** The classes of each run, under paths that only the loader below knows. Jest takes them by path alone. */
const served = new Map<string, object>();

function serve(value: object): string {
  const path = join(__dirname, `served-${served.size}.cjs`);
  served.set(path, value);
  return path;
}

function hooked(readConfigs: ReadConfigs, core: string): ReadConfigs {
  return async (argv, ...rest) => {
    if (argv.listTests || argv.collectTests || argv.showConfig || argv.clearCache) return readConfigs(argv, ...rest);
    leaveEnvironment(__dirname);
    // Nobody could end watch mode in a job.
    if (argv.watch || argv.watchAll) Object.assign(argv, { watch: false, watchAll: false });
    const read = await readConfigs(argv, ...rest);
    const { requireOrImportModule } = createRequire(core)("jest-util");
    if (!requireOrImportModule) {
      console.error("ci-planner does not know this version of Jest. It works with Jest 28, 29 and 30.");
      return read;
    }
    const sequencer = await requireOrImportModule(read.globalConfig.testSequencer);
    return { ...read, globalConfig: narrow(read.globalConfig, sequencer, __dirname, serve) };
  };
}

passOn(__dirname);

if (isMainThread) {
  const loader = Module as unknown as {
    _load(request: string, parent?: { filename?: string }, ...rest: unknown[]): object;
  };
  const { _load } = loader;
  loader._load = function (request, parent, ...rest) {
    const loaded = served.get(request) ?? _load.call(this, request, parent, ...rest);
    const from = parent?.filename ?? "";
    if (request !== "jest-config" || !/[\\/]@jest[\\/]core[\\/]build[\\/]/.test(from)) return loaded;
    const { readConfigs } = loaded as { readConfigs: ReadConfigs };
    return Object.create(loaded, { readConfigs: { value: hooked(readConfigs, from) } });
  };
}

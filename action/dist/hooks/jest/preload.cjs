"use strict";
var __create = Object.create;
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __getProtoOf = Object.getPrototypeOf;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __esm = (fn, res, err) => function __init() {
  if (err) throw err[0];
  try {
    return fn && (res = (0, fn[__getOwnPropNames(fn)[0]])(fn = 0)), res;
  } catch (e) {
    throw err = [e], e;
  }
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toESM = (mod, isNodeMode, target) => (target = mod != null ? __create(__getProtoOf(mod)) : {}, __copyProps(
  // If the importer is in node compatibility mode or this is not an ESM
  // file that has been converted to a CommonJS file using a Babel-
  // compatible transform (i.e. "__esModule" has not been set), then set
  // "default" to the CommonJS "module.exports" for node compatibility.
  isNodeMode || !mod || !mod.__esModule ? __defProp(target, "default", { value: mod, enumerable: true }) : target,
  mod
));
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// action/hooks/shared/turborepo.ts
function turnOffTurborepoCache(script) {
  if (!(script == null ? void 0 : script.endsWith("/node_modules/turbo/bin/turbo"))) return;
  const { version } = JSON.parse((0, import_node_fs.readFileSync)((0, import_node_path.join)(script, "../../package.json"), "utf8"));
  if (version.localeCompare("2.3", "en", { numeric: true }) < 0) {
    Object.assign(process.env, {
      TURBO_FORCE: "true",
      TURBO_REMOTE_ONLY: "true",
      TURBO_REMOTE_CACHE_READ_ONLY: "true"
    });
    return;
  }
  for (const name of ["TURBO_FORCE", "TURBO_REMOTE_ONLY", "TURBO_REMOTE_CACHE_READ_ONLY"]) delete process.env[name];
  process.env.TURBO_CACHE = "local:,remote:";
  const { argv } = process;
  const end = argv.includes("--") ? argv.indexOf("--") : argv.length;
  const choosesCache = (at) => /^--(cache|remote-only)(=|$)/.test(argv[at] ?? "") || argv[at - 1] === "--cache";
  process.argv = argv.filter((_, at) => at >= end || !choosesCache(at));
}
var import_node_fs, import_node_path;
var init_turborepo = __esm({
  "action/hooks/shared/turborepo.ts"() {
    "use strict";
    import_node_fs = require("node:fs");
    import_node_path = require("node:path");
  }
});

// action/hooks/shared/preload.ts
function realPath(path) {
  try {
    return import_node_fs2.realpathSync.native(path);
  } catch {
    return void 0;
  }
}
function mainScript() {
  const named = process.argv[1];
  if (!import_node_worker_threads.isMainThread || !named) return void 0;
  const script = realPath(named) ?? realPath(`${named}.js`);
  return windows ? script == null ? void 0 : script.replaceAll("\\", "/") : script;
}
function remove(folder, env) {
  var _a;
  const [preload, shim] = ["preload.cjs", "shim"].map((name) => realPath((0, import_node_path2.join)(folder, name)));
  const options = (_a = env.NODE_OPTIONS) == null ? void 0 : _a.replace(
    / ?--require[ =](?:"([^"]*preload\.cjs)"|(\S*preload\.cjs))/g,
    (option, quoted, bare) => realPath(quoted ?? bare) === preload ? "" : option
  );
  if (options) env.NODE_OPTIONS = options;
  else delete env.NODE_OPTIONS;
  if (windows || env.PATH === void 0) return;
  const isOurs = (entry) => entry.endsWith("/shim") && realPath(entry) === shim;
  env.PATH = env.PATH.split(import_node_path2.delimiter).filter((entry) => !isOurs(entry)).join(import_node_path2.delimiter);
}
function add(folder, env) {
  remove(folder, env);
  const preload = windows ? `${folder.replaceAll("\\", "/")}/preload.cjs` : (0, import_node_path2.join)(folder, "preload.cjs");
  env.NODE_OPTIONS = `${env.NODE_OPTIONS ?? ""} --require "${preload}"`.trimStart();
  if (!windows && env.PATH !== void 0) env.PATH = (0, import_node_path2.join)(folder, "shim") + import_node_path2.delimiter + env.PATH;
  return env;
}
function passOn(folder) {
  if (!import_node_worker_threads.isMainThread || isPassedOn) return;
  isPassedOn = true;
  turnOffTurborepoCache(mainScript());
  add(folder, process.env);
  const child = import_node_child_process.default.ChildProcess.prototype;
  const { spawn } = child;
  child.spawn = function(options) {
    if (!isPassedOn || !(options == null ? void 0 : options.envPairs)) return spawn.call(this, options);
    if (windows && options.windowsVerbatimArguments) {
      const kept = (set) => `${set}${add(folder, {}).NODE_OPTIONS} `;
      options.args = options.args.map((argument) => argument.replace(/\bset\s+"?NODE_OPTIONS=/gi, kept));
    }
    const pairs = options.envPairs.map((pair) => {
      const end = pair.indexOf("=", 1);
      return [pair.slice(0, end), pair.slice(end + 1)];
    });
    options.envPairs = Object.entries(add(folder, Object.fromEntries(pairs))).map((pair) => pair.join("="));
    return spawn.call(this, options);
  };
  const hasEnvironment = (value) => Boolean(Object(value).env);
  for (const name of ["spawnSync", "execSync", "execFileSync"]) {
    const original = import_node_child_process.default[name];
    const mended = (value) => {
      if (!hasEnvironment(value)) return value;
      const env = {};
      for (const variable in value.env) env[variable] = value.env[variable];
      return { ...value, env: add(folder, env) };
    };
    const replacement = (...given) => {
      if (!isPassedOn) return original(...given);
      add(folder, process.env);
      return original(...given.map(mended));
    };
    Object.assign(import_node_child_process.default, { [name]: replacement });
  }
  (0, import_node_module.syncBuiltinESMExports)();
}
function leaveEnvironment(folder) {
  isPassedOn = false;
  remove(folder, process.env);
  for (const name of cacheSwitches) delete process.env[name];
}
var import_node_child_process, import_node_fs2, import_node_module, import_node_path2, import_node_worker_threads, cacheSwitches, windows, isPassedOn;
var init_preload = __esm({
  "action/hooks/shared/preload.ts"() {
    "use strict";
    import_node_child_process = __toESM(require("node:child_process"), 1);
    import_node_fs2 = require("node:fs");
    import_node_module = require("node:module");
    import_node_path2 = require("node:path");
    import_node_worker_threads = require("node:worker_threads");
    init_turborepo();
    cacheSwitches = ["NX_SKIP_NX_CACHE", "NX_DAEMON", "TURBO_CACHE"];
    windows = process.platform === "win32";
    isPassedOn = false;
  }
});

// action/hooks/shared/share.ts
function failureOf(message, trace = message) {
  const text = (value) => typeof value === "string" ? value.slice(0, LONGEST_TEXT) : "";
  return { message: text(message), trace: text(trace) };
}
var import_node_crypto, import_node_fs3, import_node_path3, LONGEST_TEXT, readShare, escapedForRegExp, own, wellFormed, Share;
var init_share = __esm({
  "action/hooks/shared/share.ts"() {
    "use strict";
    import_node_crypto = require("node:crypto");
    import_node_fs3 = require("node:fs");
    import_node_path3 = require("node:path");
    LONGEST_TEXT = 1e4;
    readShare = (folder) => JSON.parse((0, import_node_fs3.readFileSync)((0, import_node_path3.join)(folder, "share.json"), "utf8"));
    escapedForRegExp = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    own = (entries, name) => entries && Object.hasOwn(entries, name) ? entries[name] : void 0;
    wellFormed = (text) => Buffer.from(text).toString();
    Share = class {
      #share;
      #root;
      #events;
      constructor(folder, start = {}, share = readShare(folder)) {
        this.#share = start.whole ? { ...share, units: {}, tests: {} } : share;
        this.#root = import_node_fs3.realpathSync.native(share.root);
        this.#events = (0, import_node_path3.join)(folder, "events", `${(0, import_node_crypto.randomUUID)()}.jsonl`);
        (0, import_node_fs3.appendFileSync)(this.#events, `${JSON.stringify({ type: "start", at: Date.now(), ...start })}
`);
      }
      get takesRest() {
        return this.#share.rest;
      }
      get namedUnits() {
        return Object.keys({ ...this.#share.units, ...this.#share.tests });
      }
      /** The name of the unit at this path. A file that is a link keeps its own name. */
      unitAt(path) {
        var _a;
        const inside = [this.#root, this.#share.root].map((root) => (0, import_node_path3.relative)(root, path));
        return ((_a = inside.find((name) => !name.startsWith("..")) ?? inside[0]) == null ? void 0 : _a.replaceAll(import_node_path3.sep, "/")) || ".";
      }
      takes(unit, test) {
        const named = test === void 0 ? void 0 : own(own(this.#share.tests, unit), wellFormed(test));
        return named ?? own(this.#share.units, unit) ?? this.#share.rest;
      }
      loads(unit) {
        return this.takes(unit) || Object.hasOwn(this.#share.tests, unit);
      }
      /** The tests that it takes of these units, unless it takes any of them whole. */
      onlyTestsOf(units) {
        if (units.length === 0 || units.some((unit) => this.takes(unit))) return void 0;
        return this.#testsOf(units, true);
      }
      /** The tests that it leaves out of these units by name. */
      skippedTestsOf(units) {
        return this.#testsOf(units, false);
      }
      #testsOf(units, isTaken) {
        const tests = units.flatMap((unit) => Object.entries(own(this.#share.tests, unit) ?? {}));
        return tests.flatMap(([test, takes]) => takes === isTaken ? [test] : []);
      }
      /** The same runs, with those of the units that are to go first at the front. */
      urgentFirst(runs, pathOf) {
        const first = new Set(this.#share.first);
        const isUrgent = (run) => first.has(this.unitAt(pathOf(run)));
        return first.size === 0 ? runs : [...runs.filter(isUrgent), ...runs.filter((run) => !isUrgent(run))];
      }
      record(events) {
        const mended = (_, value) => typeof value === "string" ? wellFormed(value) : value;
        (0, import_node_fs3.appendFileSync)(this.#events, events.map((event) => `${JSON.stringify(event, mended)}
`).join(""));
      }
    };
  }
});

// action/hooks/shared/tally.ts
function patternFor(names) {
  const withoutProject = names.flatMap((name) => [name, name.replace(/^\[.*?\] /, "")]);
  return `^ ?(?:${withoutProject.map((name) => escapedForRegExp(name).replaceAll(" > ", " (?:> )?")).join("|")})$`;
}
var Tally;
var init_tally = __esm({
  "action/hooks/shared/tally.ts"() {
    "use strict";
    init_share();
    Tally = class {
      #share;
      #units = /* @__PURE__ */ new Map();
      constructor(share) {
        this.#share = share;
      }
      /** Records all that the plain command would run, and gives the runs of this share in their order. */
      choose(runs, pathOf) {
        const named = runs.map((run) => ({ run, unit: this.#share.unitAt(pathOf(run)) }));
        this.#share.record([...new Set(named.map(({ unit }) => unit))].map((unit) => ({ type: "found", unit })));
        const taken = named.filter(({ unit }) => this.#share.loads(unit));
        for (const { unit } of taken) {
          const progress = this.#units.get(unit) ?? { runsLeft: 0, seconds: 0 };
          progress.runsLeft += 1;
          this.#units.set(unit, progress);
        }
        return taken.map(({ run }) => run);
      }
      /** If only some tests are to run, a pattern that holds the team's too. It takes namesakes in other files for the same. */
      namePattern(theirs = "") {
        const units = [...this.#units.keys()];
        const [only, skipped] = [this.#share.onlyTestsOf(units), this.#share.skippedTestsOf(units)];
        const ours = only ? `(?=${patternFor(only)})` : skipped.length > 0 ? `(?!${patternFor(skipped)})` : void 0;
        return ours && `^${ours}(?=[^]*?(?:${theirs}))`;
      }
      /** One run of a file is over. `failure` is one outside its tests. */
      end(path, tests, seconds, failure) {
        const unit = this.#share.unitAt(path);
        const progress = this.#units.get(unit) ?? { runsLeft: 1, seconds: 0 };
        const events = tests.map((result) => ({ type: "test", unit, ...result }));
        progress.runsLeft -= 1;
        progress.seconds += seconds;
        progress.failure ??= failure;
        if (progress.runsLeft === 0)
          events.push({
            type: "done",
            unit,
            seconds: progress.seconds,
            failed: Boolean(progress.failure),
            failure: progress.failure
          });
        this.#share.record(events);
      }
      /** The runner stopped in this file at a failure, as it was told to. */
      bail(path, tests) {
        const unit = this.#share.unitAt(path);
        const failed = tests.filter(({ outcome }) => outcome === "failed");
        this.#share.record([...failed.map((result) => ({ type: "test", unit, ...result })), { type: "bail" }]);
      }
      /** A failure outside any test came to light after the files' runs were over. */
      blame(path, failure) {
        var _a;
        const unit = path && this.#share.unitAt(path);
        const hasEnded = unit && ((_a = this.#units.get(unit)) == null ? void 0 : _a.runsLeft) === 0;
        this.#share.record([hasEnded ? { type: "done", unit, failed: true, failure } : { type: "error", failure }]);
      }
    };
  }
});

// action/hooks/jest/recorder.ts
var import_node_perf_hooks, LATE_WORK, keyOf, Recorder;
var init_recorder = __esm({
  "action/hooks/jest/recorder.ts"() {
    "use strict";
    import_node_perf_hooks = require("node:perf_hooks");
    init_share();
    LATE_WORK = "Something set Jest's exit code, as a log or an import does that comes after its test has ended.";
    keyOf = (test) => `${test.context.config.id} ${test.path}`;
    Recorder = class {
      #tally;
      /** Jest stops after this many failed tests, unless it is 0. */
      #bail;
      #startedAt = /* @__PURE__ */ new Map();
      #expected = [];
      #hasNotedExitCode = false;
      constructor(tally, bail) {
        this.#bail = bail;
        this.#tally = tally;
        process.once("beforeExit", () => this.#noteExitCode());
        process.once("uncaughtExceptionMonitor", (error) => tally.blame(void 0, failureOf(error == null ? void 0 : error.stack)));
      }
      #noteExitCode() {
        if (!process.exitCode || this.#hasNotedExitCode) return;
        this.#hasNotedExitCode = true;
        this.#tally.blame(void 0, failureOf(LATE_WORK));
      }
      expect(tests) {
        this.#expected = tests;
      }
      /** Jest says this when a worker is free for the file. Its own figure leaves out the environment. */
      onTestFileStart(test) {
        this.#startedAt.set(keyOf(test), import_node_perf_hooks.performance.now());
      }
      onTestFileResult(test, result) {
        const now = import_node_perf_hooks.performance.now();
        const startedAt = this.#startedAt.get(keyOf(test)) ?? now;
        this.#startedAt.set(keyOf(test), now);
        const { displayName } = test.context.config;
        const project = (displayName == null ? void 0 : displayName.name) ? `[${displayName.name}] ` : "";
        const tests = result.testResults.map(
          ({
            fullName,
            ancestorTitles,
            title,
            status,
            duration,
            invocations = 1,
            failureMessages,
            retryReasons
          }) => ({
            test: project + (fullName || title),
            // Jest's own name joins them by spaces, and so does not show where a title starts.
            title: (ancestorTitles == null ? void 0 : ancestorTitles.length) ? project + [...ancestorTitles, title].join(" > ") : void 0,
            outcome: status === "passed" || status === "failed" ? status : "skipped",
            seconds: (duration ?? 0) / 1e3,
            failure: status === "failed" || invocations > 1 ? failureOf((failureMessages == null ? void 0 : failureMessages[0]) ?? (retryReasons == null ? void 0 : retryReasons[0])) : void 0
          })
        );
        this.#tally.end(
          test.path,
          tests,
          (now - startedAt) / 1e3,
          result.testExecError ? failureOf(result.failureMessage) : void 0
        );
      }
      /** A `runner` of the team's, such as jest-runner-groups, may pass over files, as it does in the plain command. */
      onRunComplete(_contexts, result) {
        this.#noteExitCode();
        if (this.#bail > 0 && result.numFailedTests >= this.#bail) this.#tally.bail("", []);
        if (result.numFailedTestSuites > 0 || result.wasInterrupted || result.runExecError) return;
        for (const test of this.#expected) {
          const isJests = /[\\/]jest-runner[\\/]build[\\/]/.test(test.context.config.runner);
          if (!isJests && !this.#startedAt.has(keyOf(test))) this.#tally.end(test.path, [], 0);
        }
      }
    };
  }
});

// action/hooks/jest/hook.ts
function runsInBand(tests) {
  const timings = tests.flatMap((test) => test.duration || []);
  return tests.length <= 1 || tests.length <= 20 && timings.length > 0 && timings.every((time) => time < 1e3);
}
function narrow(plain, TheirSequencer, folder, serve2) {
  const config = { ...plain, watch: false, watchAll: false };
  const orders = readShare(folder);
  if (orders.waives) config.coverageThreshold = void 0;
  const limits = Object.values(config.coverageThreshold ?? {}).flatMap((group) => Object.values(group ?? {}));
  const whole = plain.collectCoverage && limits.length > 0 ? "a coverage threshold" : void 0;
  const share = new Share(folder, { workers: plain.detectOpenHandles ? 1 : plain.maxWorkers, whole }, orders);
  const tally = new Tally(share);
  const recorder = new Recorder(tally, plain.bail);
  function choose(planned) {
    const pathOf = (test) => test.path;
    const isFree = /@jest[\\/]test-sequencer[\\/]/.test(plain.testSequencer);
    const taken = tally.choose(isFree ? share.urgentFirst(planned, pathOf) : planned, pathOf);
    config.testNamePattern = tally.namePattern(plain.testNamePattern) ?? plain.testNamePattern;
    recorder.expect(taken);
    if (taken.length === 0 && planned.length > 0) {
      console.error("All the test files here belong to other jobs.");
      Object.assign(config, { passWithNoTests: true, collectCoverage: false });
    } else if (plain.maxWorkers > 1 && runsInBand(taken) && !runsInBand(planned)) {
      config.workerIdleMemoryLimit ??= Number.MAX_SAFE_INTEGER;
    }
    return taken;
  }
  function ShareSequencer(options) {
    var _a;
    const theirs = new TheirSequencer(options);
    return {
      shard: (_a = theirs.shard) == null ? void 0 : _a.bind(theirs),
      sort: async (tests) => plain.onlyFailures ? theirs.sort(tests) : choose(await theirs.sort(tests)),
      allFailedTests: async (tests) => choose(await theirs.allFailedTests(tests)),
      cacheResults: (tests, results) => theirs.cacheResults(tests, results)
    };
  }
  function ShareReporter() {
    return recorder;
  }
  config.testSequencer = serve2(ShareSequencer);
  config.reporters = [...plain.reporters ?? [["default", {}]], [serve2(ShareReporter), {}]];
  return config;
}
var init_hook = __esm({
  "action/hooks/jest/hook.ts"() {
    "use strict";
    init_share();
    init_tally();
    init_recorder();
  }
});

// action/hooks/jest/find.ts
var find_exports = {};
function serve(value) {
  const path = (0, import_node_path4.join)(__dirname, `served-${served.size}.cjs`);
  served.set(path, value);
  return path;
}
function hooked(readConfigs, core) {
  return async (argv, ...rest) => {
    if (argv.listTests || argv.collectTests || argv.showConfig || argv.clearCache) return readConfigs(argv, ...rest);
    leaveEnvironment(__dirname);
    if (argv.watch || argv.watchAll) Object.assign(argv, { watch: false, watchAll: false });
    const read = await readConfigs(argv, ...rest);
    const { requireOrImportModule } = (0, import_node_module2.createRequire)(core)("jest-util");
    if (!requireOrImportModule) {
      console.error("ci-planner does not know this version of Jest. It works with Jest 28, 29 and 30.");
      return read;
    }
    const sequencer = await requireOrImportModule(read.globalConfig.testSequencer);
    return { ...read, globalConfig: narrow(read.globalConfig, sequencer, __dirname, serve) };
  };
}
var import_node_module2, import_node_path4, import_node_worker_threads2, served;
var init_find = __esm({
  "action/hooks/jest/find.ts"() {
    "use strict";
    import_node_module2 = __toESM(require("node:module"), 1);
    import_node_path4 = require("node:path");
    import_node_worker_threads2 = require("node:worker_threads");
    init_preload();
    init_hook();
    served = /* @__PURE__ */ new Map();
    passOn(__dirname);
    if (import_node_worker_threads2.isMainThread) {
      const loader = import_node_module2.default;
      const { _load } = loader;
      loader._load = function(request, parent, ...rest) {
        const loaded = served.get(request) ?? _load.call(this, request, parent, ...rest);
        const from = (parent == null ? void 0 : parent.filename) ?? "";
        if (request !== "jest-config" || !/[\\/]@jest[\\/]core[\\/]build[\\/]/.test(from)) return loaded;
        const { readConfigs } = loaded;
        return Object.create(loaded, { readConfigs: { value: hooked(readConfigs, from) } });
      };
    }
  }
});

// action/hooks/jest/preload.cts
init_find();

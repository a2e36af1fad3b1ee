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
function claim(folder, runner) {
  const script = mainScript();
  if (script === void 0 || !runner.test(script)) {
    passOn(folder);
    return void 0;
  }
  leaveEnvironment(folder);
  return script;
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

// action/hooks/vitest/recorder.ts
function failureBy({ name = "Error", message, diff, stack } = {}) {
  return failureOf([message && `${name}: ${message}`, diff].filter(Boolean).join("\n"), stack ?? "");
}
var import_node_perf_hooks, Recorder;
var init_recorder = __esm({
  "action/hooks/vitest/recorder.ts"() {
    "use strict";
    import_node_perf_hooks = require("node:perf_hooks");
    init_share();
    Recorder = class {
      #vitest;
      #tally;
      #taken;
      #workers;
      #queuedAt = /* @__PURE__ */ new Map();
      #ended = /* @__PURE__ */ new Set();
      #environmentTimes = /* @__PURE__ */ new Set();
      /** When workers became free, in order. A moment is removed once a file's time has been counted from it. */
      #freeAt;
      constructor(vitest, tally, taken, workers) {
        this.#vitest = vitest;
        this.#tally = tally;
        this.#taken = taken;
        this.#workers = workers;
      }
      onWorkersStart() {
        this.#freeAt ??= Array(this.#workers).fill(import_node_perf_hooks.performance.now());
      }
      onTestModuleQueued(module2) {
        this.#queuedAt.set(module2.id, import_node_perf_hooks.performance.now());
      }
      onTestModuleEnd(module2) {
        const state = module2.state();
        const isCutShort = state === "pending" || state === "queued" || this.#vitest.isCancelling && state !== "failed";
        if (isCutShort || this.#ended.has(module2.id)) return;
        this.#ended.add(module2.id);
        const { name } = module2.project;
        const tests = [...module2.children.allTests()].map((test) => {
          var _a, _b;
          const { state: state2, errors } = test.result();
          return {
            test: name ? `[${name}] ${test.fullName}` : test.fullName,
            outcome: state2 === "passed" || state2 === "failed" ? state2 : "skipped",
            seconds: (((_a = test.diagnostic()) == null ? void 0 : _a.duration) ?? 0) / 1e3,
            failure: state2 === "failed" || ((_b = test.diagnostic()) == null ? void 0 : _b.flaky) ? failureBy(errors == null ? void 0 : errors[0]) : void 0
          };
        });
        const hasFailedTest = tests.some((test) => test.outcome === "failed");
        const isItsOwn = ({ message }) => !(hasFailedTest && /^Obsolete snapshots/i.test(message ?? ""));
        const error = [module2, ...module2.children.allSuites()].flatMap((suite) => suite.errors()).find(isItsOwn);
        const isUnexplained = state === "failed" && !hasFailedTest;
        const failure = error !== void 0 || isUnexplained ? failureBy(error) : void 0;
        if (this.#vitest.isCancelling && !failure) this.#tally.bail(module2.moduleId, tests);
        else this.#tally.end(module2.moduleId, tests, this.#milliseconds(module2) / 1e3, failure);
      }
      /** Some files get no event of their own, such as those that fail before they are collected. */
      onTestRunEnd(modules, unhandled) {
        for (const module2 of modules) this.onTestModuleEnd(module2);
        if (this.#vitest.config.dangerouslyIgnoreUnhandledErrors) return;
        for (const error of unhandled) this.#tally.blame(error == null ? void 0 : error.VITEST_TEST_PATH, failureBy(error ?? {}));
      }
      /** Vitest's own figures leave out the start of a worker, so a file's time is counted from when one became free. */
      #milliseconds(module2) {
        const [now, queuedAt] = [import_node_perf_hooks.performance.now(), this.#queuedAt.get(module2.id)];
        if (module2.task.meta.typecheck) {
          const together = this.#taken.filter(({ project, pool }) => project === module2.project && pool === "typescript");
          return (now - (queuedAt ?? now)) / Math.max(1, together.length);
        }
        const times = module2.diagnostic();
        const environment = this.#environmentTimes.has(times.environmentSetupDuration) ? 0 : times.environmentSetupDuration;
        this.#environmentTimes.add(environment);
        const reported = environment + times.prepareDuration + times.setupDuration + times.collectDuration + times.duration;
        if (queuedAt === void 0 || !this.#freeAt || module2.task.pool === "browser") return reported;
        const before = this.#freeAt.filter((moment) => moment <= queuedAt - environment).length;
        const [from] = before > 0 ? this.#freeAt.splice(before - 1, 1) : [];
        this.#freeAt.push(now);
        return from === void 0 ? reported : now - from;
      }
    };
  }
});

// action/hooks/vitest/hook.ts
function workersOf({ config: root, projects }) {
  var _a, _b;
  const usual = (((_b = (_a = import_node_os.default).availableParallelism) == null ? void 0 : _b.call(_a)) ?? import_node_os.default.cpus().length) - 1;
  const counts = projects.map(({ config }) => {
    var _a2, _b2;
    const pool = { ...(_a2 = root.poolOptions) == null ? void 0 : _a2[config.pool], ...(_b2 = config.poolOptions) == null ? void 0 : _b2[config.pool] };
    if ((config.fileParallelism ?? root.fileParallelism) === false || pool.singleFork || pool.singleThread) return 1;
    return Number(pool.maxForks ?? pool.maxThreads ?? config.maxWorkers ?? root.maxWorkers) || usual;
  });
  return Math.max(1, ...counts);
}
function hasThreshold({ config: { coverage } }) {
  const limits = Object.entries(coverage.thresholds ?? {}).filter(([name]) => name !== "autoUpdate");
  return Boolean(coverage.enabled) && limits.some(([, limit]) => limit);
}
async function runNothing(vitest) {
  var _a, _b;
  vitest.logger.log("All the test files here belong to other jobs.");
  vitest.config.passWithNoTests = true;
  await vitest._testRun.start([]);
  await vitest._testRun.end([], []);
  await ((_b = (_a = vitest.coverageProvider) == null ? void 0 : _a.cleanAfterRun) == null ? void 0 : _b.call(_a));
  return { testModules: [], unhandledErrors: [] };
}
async function runShare(vitest, share, all, run) {
  const { shard, sequence, passWithNoTests } = vitest.config;
  const shardsInPool = shard !== void 0 && !vitest._shardSpecifications;
  if (shardsInPool && shard.count > all.length && !passWithNoTests) return run(all);
  const sequencer = new sequence.sequencer(vitest);
  const planned = await sequencer.sort(shardsInPool ? await sequencer.shard([...all]) : [...all]);
  const tally = new Tally(share);
  const pathOf = (specification) => specification.moduleId;
  const isFree = sequence.sequencer.name === "BaseSequencer" && planned.every(({ project }) => project.config.isolate !== false);
  const taken = tally.choose(isFree ? share.urgentFirst(planned, pathOf) : planned, pathOf);
  if (planned.length === 0) return run(all);
  if (taken.length === 0) return runNothing(vitest);
  const [filter, ...filters] = taken.map(
    ({ project }) => project.config.testNamePattern ?? vitest.config.testNamePattern
  );
  const areAlike = filters.every((other) => String(other) === String(filter));
  const pattern = areAlike ? tally.namePattern(filter == null ? void 0 : filter.source) : void 0;
  if (pattern) vitest.setGlobalTestNamePattern(new RegExp(pattern, filter == null ? void 0 : filter.flags));
  const recorder = new Recorder(vitest, tally, taken, workersOf(vitest));
  const { prototype } = sequence.sequencer;
  const theirs = { shard: prototype.shard, sort: prototype.sort };
  prototype.shard = () => taken;
  prototype.sort = (specifications) => {
    recorder.onWorkersStart();
    return specifications;
  };
  vitest.reporters.push(recorder);
  try {
    return await run(shardsInPool ? all : taken);
  } finally {
    Object.assign(prototype, theirs);
    vitest.reporters = vitest.reporters.filter((reporter) => reporter !== recorder);
  }
}
function hook(prototype, folder) {
  const { start, runFiles } = prototype;
  const shares = /* @__PURE__ */ new WeakMap();
  let isRunning = false;
  function shareOf(vitest) {
    const known = shares.get(vitest);
    if (known) return known;
    leaveEnvironment(folder);
    for (const { config } of [vitest, ...vitest.projects]) config.watch = false;
    const orders = readShare(folder);
    if (orders.waives) vitest.config.coverage.thresholds = void 0;
    if (orders.gathers) vitest.config.coverage.reportOnFailure = true;
    const whole = hasThreshold(vitest) ? "a coverage threshold" : void 0;
    const share = new Share(folder, { workers: workersOf(vitest), whole }, orders);
    shares.set(vitest, share);
    return share;
  }
  prototype.shouldKeepServer = () => false;
  prototype.start = function(...given) {
    if (!isRunning) shareOf(this);
    return start.apply(this, given);
  };
  prototype.runFiles = async function(specifications, allTestsRun) {
    const run = (chosen) => runFiles.call(this, chosen, allTestsRun);
    if (isRunning && !shares.has(this)) return run(specifications);
    isRunning = true;
    try {
      return await runShare(this, shareOf(this), specifications, run);
    } finally {
      isRunning = false;
    }
  };
}
var import_node_os;
var init_hook = __esm({
  "action/hooks/vitest/hook.ts"() {
    "use strict";
    import_node_os = __toESM(require("node:os"), 1);
    init_preload();
    init_share();
    init_tally();
    init_recorder();
  }
});

// action/hooks/vitest/find.ts
var find_exports = {};
function callingChunks() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { stackTraceLimit: 20, prepareStackTrace: (_, calls2) => calls2 });
  const calls = new Error().stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const file = calls.map((call) => call.getFileName()).find((name) => /^file:.*\/vitest\/dist\/chunks\//.test(name ?? ""));
  return file ? new URL(".", file) : void 0;
}
async function hookClassIn(chunks) {
  for (const name of (0, import_node_fs4.readdirSync)(chunks).filter((name2) => /^cli-api\..*\.js$/.test(name2))) {
    const exported = Object.values(await import(new URL(name, chunks).href));
    const found = exported.find((value) => (value == null ? void 0 : value.name) === "Vitest");
    if (found && Number.parseInt(found.version ?? "", 10) >= 3 && "runFiles" in found.prototype) {
      return hook(found.prototype, __dirname);
    }
  }
  console.error("ci-planner does not know this version of Vitest. It works with Vitest 3, 4 and 5.");
}
var import_node_fs4, import_node_worker_threads2;
var init_find = __esm({
  "action/hooks/vitest/find.ts"() {
    "use strict";
    import_node_fs4 = require("node:fs");
    import_node_worker_threads2 = require("node:worker_threads");
    init_preload();
    init_hook();
    claim(__dirname, /\/vitest\/(vitest\.mjs|dist\/cli\.js)$/);
    if (import_node_worker_threads2.isMainThread) {
      const seen = /* @__PURE__ */ new Set();
      process.on("newListener", (event) => {
        const chunks = event === "unhandledRejection" ? callingChunks() : void 0;
        if (!chunks || seen.has(chunks.href)) return;
        seen.add(chunks.href);
        void hookClassIn(chunks);
      });
    }
  }
});

// action/hooks/vitest/preload.cts
init_find();

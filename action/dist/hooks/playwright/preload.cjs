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
var import_node_crypto, import_node_fs3, import_node_path3, LONGEST_TEXT, readShare, own, wellFormed, Share;
var init_share = __esm({
  "action/hooks/shared/share.ts"() {
    "use strict";
    import_node_crypto = require("node:crypto");
    import_node_fs3 = require("node:fs");
    import_node_path3 = require("node:path");
    LONGEST_TEXT = 1e4;
    readShare = (folder) => JSON.parse((0, import_node_fs3.readFileSync)((0, import_node_path3.join)(folder, "share.json"), "utf8"));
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

// action/hooks/playwright/choice.ts
function neededBy(projects) {
  const direct = ({ deps, teardown }) => teardown ? [...deps, teardown] : deps;
  const needed = new Set(projects.flatMap(direct));
  for (const project of needed) for (const further of direct(project)) needed.add(further);
  return needed;
}
function mayHaveTests(share, projects) {
  if (share.takesRest) return true;
  const named = share.namedUnits;
  return projects.map(({ project }) => share.unitAt(project.testDir)).some((place) => place.startsWith(".") || named.some((unit) => unit.startsWith(`${place}/`)));
}
function titleOf(test, path = test.titlePath()) {
  const [_root, project, _file, ...titles] = path;
  return (project ? `[${project}] ` : "") + titles.join(" \u203A ");
}
function idOf(test) {
  let ordered;
  for (let suite = test.parent; suite; suite = suite.parent) {
    if (suite._parallelMode === "serial" || suite._parallelMode === "default") ordered = suite;
  }
  return titleOf(test, ordered && [...ordered.titlePath(), "*"]);
}
function unitsOf(tests, share) {
  const [files, units] = [/* @__PURE__ */ new Map(), /* @__PURE__ */ new Map()];
  for (const test of tests) {
    const unit = files.get(test._requireFile) ?? share.unitAt(test._requireFile);
    files.set(test._requireFile, unit);
    const [ids, id] = [units.get(unit) ?? /* @__PURE__ */ new Map(), idOf(test)];
    const sharing = ids.get(id) ?? [];
    sharing.push(test);
    units.set(unit, ids.set(id, sharing));
  }
  return units;
}
function keepOnly(kept, suite) {
  suite._entries = suite._entries.filter((entry) => "_entries" in entry ? keepOnly(kept, entry) : kept.has(entry));
  return suite._entries.length > 0;
}
function narrow(root, share) {
  const { suites } = root;
  const helping = neededBy(suites.map((suite) => suite._fullProject));
  const divided = suites.filter((suite) => !helping.has(suite._fullProject));
  const tests = divided.flatMap((suite) => suite.allTests());
  const units = unitsOf(tests, share);
  share.record(
    [...units].map(([unit, ids]) => ({ type: "found", unit, tests: share.loads(unit) ? [...ids.keys()] : void 0 }))
  );
  for (const [unit, ids] of units) {
    for (const id of ids.keys()) if (!share.takes(unit, id)) ids.delete(id);
    if (ids.size === 0) units.delete(unit);
  }
  const kept = new Set([...units.values()].flatMap((ids) => [...ids.values()].flat()));
  const taken = divided.filter((suite) => keepOnly(kept, suite)).map((suite) => suite._fullProject);
  const needed = neededBy(taken);
  root._entries = suites.filter(({ _fullProject: project }) => taken.includes(project) || needed.has(project));
  return units;
}
var init_choice = __esm({
  "action/hooks/playwright/choice.ts"() {
    "use strict";
  }
});

// action/hooks/playwright/internals.ts
function before(owner, name, listener) {
  const original = owner[name];
  const replacement = (...given) => {
    listener(...given);
    return original.apply(owner, given);
  };
  Object.assign(owner, { [name]: replacement });
}
var init_internals = __esm({
  "action/hooks/playwright/internals.ts"() {
    "use strict";
  }
});

// action/hooks/playwright/outcomes.ts
function failureBy({ message, value, stack, location } = {}, test) {
  const [thrown, declared] = [location, test == null ? void 0 : test.location].map((place) => place && `${place.file}:${place.line}`);
  return failureOf(message ?? value, [thrown, stack, declared].join("\n"));
}
function recordOutcomes(run, reporter, units, share) {
  const entries = [...units].flatMap(([unit, ids]) => [...ids].map(([id, tests]) => ({ unit, id, tests, seconds: 0 })));
  const entryOf = new Map(entries.flatMap((entry) => entry.tests.map((test) => [test, entry])));
  const open = new Set(entries);
  const unitSeconds = /* @__PURE__ */ new Map();
  const spend = (unit, seconds) => unitSeconds.set(unit, (unitSeconds.get(unit) ?? 0) + seconds);
  const flakyFails = run.config.config.failOnFlakyTests || run.config.cliFailOnFlakyTests;
  const hasFailed = (test) => test.outcome() === "unexpected" || flakyFails && test.outcome() === "flaky";
  const wentAsExpected = (test) => lastStatus(test) === test.expectedStatus;
  const close = (entry) => {
    var _a;
    const { unit, id, tests, seconds } = entry;
    const ran = tests.some((test) => test.outcome() !== "skipped");
    const outcome = tests.some(hasFailed) ? "failed" : ran ? "passed" : "skipped";
    const troubled = tests.find(hasFailed) ?? tests.find((test) => test.outcome() === "flaky");
    const failure = troubled && failureBy((_a = troubled.results.find(({ error }) => error)) == null ? void 0 : _a.error, troubled);
    const titles = new Set(tests.filter((test) => test === troubled || hasFailed(test)).map((test) => titleOf(test)));
    const title = titles.size === 1 && !titles.has(id) ? [...titles][0] : void 0;
    if (open.delete(entry)) share.record([{ type: "test", unit, test: id, title, outcome, seconds, failure }]);
  };
  const [givenAt, begunAt] = [/* @__PURE__ */ new Map(), /* @__PURE__ */ new Map()];
  for (const { dispatcher } of run.phases) {
    const create = dispatcher._createWorker;
    dispatcher._createWorker = (...given) => {
      const worker = create.apply(dispatcher, given);
      before(worker, "runTestGroup", () => givenAt.set(worker.workerIndex, now()));
      return worker;
    };
  }
  before(reporter, "onTestBegin", (test, { workerIndex }) => {
    const [entry, time] = [entryOf.get(test), now()];
    if (entry) spend(entry.unit, time - (givenAt.get(workerIndex) ?? time));
    givenAt.delete(workerIndex);
    begunAt.set(test, time);
  });
  before(reporter, "onTestEnd", (test) => {
    const entry = entryOf.get(test);
    if (!entry) return;
    const seconds = now() - (begunAt.get(test) ?? now());
    entry.seconds += seconds;
    spend(entry.unit, seconds);
    if (entry.tests.every(wentAsExpected)) close(entry);
  });
  before(reporter, "onError", (error) => share.record([{ type: "error", failure: failureBy(error) }]));
  before(reporter, "onEnd", ({ status }) => {
    const hasEnded = (test) => wentAsExpected(test) || status === "passed" && lastStatus(test) !== void 0;
    for (const entry of open) if (entry.tests.some(hasFailed) || entry.tests.every(hasEnded)) close(entry);
    share.record([...unitSeconds].map(([unit, seconds]) => ({ type: "done", unit, seconds })));
  });
}
var import_node_perf_hooks, now, lastStatus;
var init_outcomes = __esm({
  "action/hooks/playwright/outcomes.ts"() {
    "use strict";
    import_node_perf_hooks = require("node:perf_hooks");
    init_share();
    init_choice();
    init_internals();
    now = () => import_node_perf_hooks.performance.now() / 1e3;
    lastStatus = (test) => {
      var _a;
      return (_a = test.results.at(-1)) == null ? void 0 : _a.status;
    };
  }
});

// action/hooks/playwright/find.ts
var find_exports = {};
function parallelism({ config, projects }) {
  const helping = neededBy(projects);
  const divided = projects.filter((project) => !helping.has(project));
  const allowed = divided.reduce((sum, { project }) => sum + (project.workers ?? config.workers), 0);
  return { workers: Math.min(config.workers, allowed), spreads: divided.every((project) => project.fullyParallel) };
}
function refuseEarlyExit(code) {
  if (code !== 0) return;
  console.error("ci-planner: Playwright exited before its run was over. Look for a call of process.exit.");
  process.exitCode = 1;
}
function joinTasks(runner, run) {
  var _a;
  const task = (_a = runner._tasks) == null ? void 0 : _a.find(({ title }) => title === "create phases");
  if (!task) return;
  leaveEnvironment(__dirname);
  const share = new Share(__dirname, parallelism(run.config));
  if (!mayHaveTests(share, run.config.projects)) {
    runner._tasks = [];
    return;
  }
  const { setup } = task;
  process.on("exit", refuseEarlyExit);
  before(runner._reporter, "onEnd", () => process.off("exit", refuseEarlyExit));
  task.setup = async (...given) => {
    const units = narrow(run.rootSuite, share);
    await setup.apply(task, given);
    recordOutcomes(run, runner._reporter, units, share);
  };
}
function hook(prototype) {
  if (!(prototype == null ? void 0 : prototype.run)) return;
  const original = prototype.run;
  prototype.run = function(run, ...others) {
    joinTasks(this, run);
    return original.call(this, run, ...others);
  };
}
var import_node_module2, taskRunnerFile, loader, compile;
var init_find = __esm({
  "action/hooks/playwright/find.ts"() {
    "use strict";
    import_node_module2 = __toESM(require("node:module"), 1);
    init_preload();
    init_share();
    init_choice();
    init_internals();
    init_outcomes();
    taskRunnerFile = /[\\/]playwright[\\/]lib[\\/]runner[\\/](taskRunner|index)\.js$/;
    passOn(__dirname);
    loader = import_node_module2.default.prototype;
    compile = loader._compile;
    loader._compile = function(source, file, ...others) {
      if (!taskRunnerFile.test(file)) return compile.call(this, source, file, ...others);
      const exposing = `${source}
;if (typeof TaskRunner === "function") module.taskRunner = TaskRunner.prototype;`;
      const result = compile.call(this, exposing, file, ...others);
      hook(this.taskRunner);
      return result;
    };
  }
});

// action/hooks/playwright/preload.cts
init_find();

// action/hooks/go/go.mts
import { mkdtempSync as mkdtempSync2, readdirSync, readFileSync as readFileSync2, writeFileSync } from "node:fs";
import * as os from "node:os";
import { isAbsolute, join as join3, relative as relative2, resolve, sep as sep2 } from "node:path";

// action/hooks/shared/program.ts
import { spawn, spawnSync } from "node:child_process";
import { closeSync, constants, fstatSync, mkdtempSync, openSync, realpathSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { delimiter, dirname, join } from "node:path";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";
var HOOK = dirname(fileURLToPath(import.meta.url));
var isWindows = process.platform === "win32";
function realPath(path) {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}
function leavePath(folder) {
  var _a;
  delete process.env.CI_PLANNER_NODE;
  if (!isWindows) return;
  const own2 = realPath(join(folder, "bin"));
  const entries = ((_a = process.env.PATH) == null ? void 0 : _a.split(delimiter)) ?? [];
  process.env.PATH = entries.filter((entry) => realPath(entry) !== own2).join(delimiter);
}
function ask(program, args, env = {}) {
  const answer = spawnSync(program, args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY
  });
  return { output: answer.status === 0 ? answer.stdout : void 0, errors: answer.stderr ?? "" };
}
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
  return new Promise((resolve2) => {
    child.on("exit", (code, signal) => resolve2({ code, signal }));
    child.on("error", (error) => {
      print(2, `${child.spawnfile}: ${error.message}
`);
      resolve2({ code: 127 });
    });
  });
}
function run(program, args) {
  return ending(spawn(program, args, { stdio: "inherit" }));
}
function makePipe(folder) {
  if (isWindows) return void 0;
  const path = join(mkdtempSync(join(folder, "pipe-")), "output");
  if (ask("mkfifo", [path]).output === void 0) return void 0;
  const reader = new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  return { reader, writer: openSync(path, constants.O_WRONLY) };
}
async function runReading(folder, program, args, read) {
  var _a;
  const pipe = makePipe(folder);
  const [out, errors] = [fstatSync(1), fstatSync(2)];
  const isJoined = out.dev === errors.dev && out.ino === errors.ino && out.ino !== 0 && !isatty(2);
  const stdio = ["inherit", (pipe == null ? void 0 : pipe.writer) ?? "pipe", pipe && isJoined ? pipe.writer : "inherit"];
  const child = spawn(program, args, { stdio });
  if (pipe) closeSync(pipe.writer);
  let [chunks, isOpen] = [0, true];
  const reader = (_a = (pipe == null ? void 0 : pipe.reader) ?? child.stdout) == null ? void 0 : _a.on("data", (bytes) => {
    chunks += 1;
    read(bytes);
  });
  const closed = new Promise((resolve2) => reader == null ? void 0 : reader.on("close", resolve2)).then(() => {
    isOpen = false;
  });
  const ended = await ending(child);
  for (let round = 0, seen = -1; isOpen && seen !== chunks && round < 20; round += 1) {
    seen = chunks;
    await Promise.race([closed, new Promise((resolve2) => setTimeout(() => setImmediate(resolve2), 50))]);
  }
  return ended;
}
function byLine(read) {
  const LONGEST = 1 << 16;
  let open = Buffer.alloc(0);
  return (bytes) => {
    const all = open.length > 0 ? Buffer.concat([open, bytes]) : bytes;
    const end = all.lastIndexOf("\n");
    open = all.subarray(end + 1, end + 1 + LONGEST);
    if (end >= 0) for (const line of all.toString("utf8", 0, end).split("\n")) read(line.replace(/\r$/, ""));
  };
}
function endAs(main2) {
  main2.then(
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

// action/hooks/shared/share.ts
import { randomUUID } from "node:crypto";
import { appendFileSync, readFileSync, realpathSync as realpathSync2 } from "node:fs";
import { join as join2, relative, sep } from "node:path";
var LONGEST_TEXT = 1e4;
function failureOf(message, trace = message) {
  const text = (value) => typeof value === "string" ? value.slice(0, LONGEST_TEXT) : "";
  return { message: text(message), trace: text(trace) };
}
var readShare = (folder) => JSON.parse(readFileSync(join2(folder, "share.json"), "utf8"));
var escapedForRegExp = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
var own = (entries, name) => entries && Object.hasOwn(entries, name) ? entries[name] : void 0;
var wellFormed = (text) => Buffer.from(text).toString();
var Share = class {
  #share;
  #root;
  #events;
  constructor(folder, start = {}, share = readShare(folder)) {
    this.#share = start.whole ? { ...share, units: {}, tests: {} } : share;
    this.#root = realpathSync2.native(share.root);
    this.#events = join2(folder, "events", `${randomUUID()}.jsonl`);
    appendFileSync(this.#events, `${JSON.stringify({ type: "start", at: Date.now(), ...start })}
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
    const inside = [this.#root, this.#share.root].map((root) => relative(root, path));
    return ((_a = inside.find((name) => !name.startsWith("..")) ?? inside[0]) == null ? void 0 : _a.replaceAll(sep, "/")) || ".";
  }
  takes(unit, test2) {
    const named = test2 === void 0 ? void 0 : own(own(this.#share.tests, unit), wellFormed(test2));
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
    return tests.flatMap(([test2, takes]) => takes === isTaken ? [test2] : []);
  }
  /** The same runs, with those of the units that are to go first at the front. */
  urgentFirst(runs, pathOf) {
    const first = new Set(this.#share.first);
    const isUrgent = (run2) => first.has(this.unitAt(pathOf(run2)));
    return first.size === 0 ? runs : [...runs.filter(isUrgent), ...runs.filter((run2) => !isUrgent(run2))];
  }
  record(events) {
    const mended = (_, value) => typeof value === "string" ? wellFormed(value) : value;
    appendFileSync(this.#events, events.map((event) => `${JSON.stringify(event, mended)}
`).join(""));
  }
};

// action/hooks/go/command.ts
var SWITCHES = new Set(
  `a artifacts asan benchmem buildvcs c cover failfast fullpath h help i json linkshared modcacherw msan n race short
  trimpath v work x`.split(/\s+/)
);
var WITH_VALUE = new Set(
  `C asmflags bench benchtime blockprofile blockprofilerate buildmode compiler count covermode coverpkg coverprofile cpu
  cpuprofile debug-actiongraph debug-runtime-trace debug-trace exec fuzz fuzzminimizetime fuzztime gccgoflags gcflags
  installsuffix ldflags list memprofile memprofilerate mod modfile mutexprofile mutexprofilefraction o outputdir overlay
  p parallel pgo pkgdir run shuffle skip tags timeout toolexec trace vet`.split(/\s+/)
);
function parseTest(args) {
  var _a;
  const flags = /* @__PURE__ */ new Map();
  let [first, end, isListOver, mayBeValue, isUnclear] = [0, 0, false, false, false];
  for (let at = 0; at < args.length && args[at] !== "--"; at += 1) {
    const [, name, value] = ((_a = args[at]) == null ? void 0 : _a.match(/^--?(?:test\.)?([^-=][^=]*)(?:=(.*))?$/s)) ?? [];
    const wasAfterUnknown = mayBeValue;
    mayBeValue = false;
    if (name === void 0) {
      if (isListOver && !wasAfterUnknown) break;
      if (!isListOver) [first, end] = [end === 0 ? at : first, at + 1];
      continue;
    }
    if (name === "args") break;
    isListOver ||= end > 0;
    if (SWITCHES.has(name)) flags.set(name, value ?? "true");
    else if (WITH_VALUE.has(name)) flags.set(name, value ?? args[++at] ?? "");
    else [isUnclear, isListOver, mayBeValue] = [end === 0, true, value === void 0];
  }
  return { flags, before: args.slice(0, first), patterns: args.slice(first, end), after: args.slice(end), isUnclear };
}
function splitCommand(args) {
  var _a, _b;
  const at = ((_a = args[0]) == null ? void 0 : _a.startsWith("-")) ? 0 : 1;
  const [flag, value] = ((_b = args[at]) == null ? void 0 : _b.match(/^--?C(?:=(.*))?$/s)) ?? [];
  const length = flag === void 0 ? 0 : value === void 0 ? 2 : 1;
  const [subcommand, ...rest] = [...args.slice(0, at), ...args.slice(at + length)];
  return { subcommand, folder: flag && (value ?? args[at + 1]), rest };
}

// action/hooks/go/results.ts
var Result = class {
  tests = /* @__PURE__ */ new Map();
  /** Tests that began and have not ended. */
  running = /* @__PURE__ */ new Set();
  /** The first that each test printed. What belongs to none has no name. */
  printed = /* @__PURE__ */ new Map();
  hasFailed = false;
  isCached = false;
  /** The test binary came to its own last line, so no panic or exit cut it short. */
  isComplete = false;
  seconds = 0;
  print(test2, line) {
    const text = this.printed.get(test2) ?? "";
    if (text.length < LONGEST_TEXT && !/^\s*(=== |--- |FAIL\b|PASS$|exit status)/.test(line))
      this.printed.set(test2, `${text}${line}
`);
  }
  add(test2, word, seconds) {
    var _a;
    const outcome = word === "fail" ? "failed" : word === "skip" ? "skipped" : "passed";
    this.running.delete(test2);
    if (((_a = this.tests.get(test2)) == null ? void 0 : _a.outcome) !== "failed") this.tests.set(test2, { outcome, seconds });
  }
};
function parseEvent(line) {
  try {
    return line.startsWith('{"') ? JSON.parse(line) : void 0;
  } catch {
    return void 0;
  }
}
var Results = class {
  /** By import path, the packages that have ended. */
  ended = /* @__PURE__ */ new Map();
  #packages;
  #open = /* @__PURE__ */ new Map();
  /** As text, packages follow each other, and only the last line names one. */
  #unnamed = new Result();
  #listsRunning = false;
  #printing = "";
  #depth = 0;
  constructor(packages) {
    this.#packages = new Set(packages);
  }
  read(line) {
    const event = parseEvent(line);
    if ((event == null ? void 0 : event.Package) !== void 0 && this.#packages.has(event.Package)) this.#readEvent(event.Package, event);
    else this.#readText(line);
  }
  #readEvent(name, { Action: action = "", Test: test2, Output: output, Elapsed: seconds = 0 }) {
    const result = this.#open.get(name) ?? new Result();
    this.#open.set(name, result);
    const isEnd = ["pass", "fail", "skip"].includes(action);
    if (output) result.print(test2 ?? "", output.replace(/\n$/, ""));
    if (output === "FAIL\n") result.isComplete = true;
    else if (output == null ? void 0 : output.startsWith(`ok  	${name}	(cached)`)) result.isCached = true;
    else if (test2 && action === "run") result.running.add(test2);
    else if (test2 && isEnd) result.add(test2, action, seconds);
    else if (isEnd) this.ended.set(name, Object.assign(result, { hasFailed: action === "fail", seconds }));
  }
  #readText(line) {
    var _a, _b, _c;
    const result = this.#unnamed;
    const [, word, test2, time] = line.match(/--- (PASS|FAIL|SKIP): (\S+) \(([\d.]+)s\)$/) ?? [];
    if (word && test2) result.add(test2, word.toLowerCase(), Number(time));
    if (line === "FAIL") result.isComplete = true;
    this.#printing = test2 ?? ((_a = line.match(/^=== \w+ +(\S+)/)) == null ? void 0 : _a[1]) ?? this.#printing;
    if (test2) this.#depth = line.search(/\S/) / 4;
    else if (line.startsWith("=== ")) this.#depth = 0;
    const above = Math.max(0, this.#depth + 1 - Math.floor(line.search(/\S/) / 4));
    const owner = this.#printing.split("/").slice(0, above ? -above : void 0).join("/");
    result.print(line.startsWith("    ") ? owner : "", line);
    const running = this.#listsRunning ? (_b = line.match(/^\t+(\S+) \(.*\)$/)) == null ? void 0 : _b[1] : void 0;
    if (running) result.running.add(running);
    this.#listsRunning = running !== void 0 || line.trim() === "running tests:";
    const [, verdict, name = "", rest = ""] = line.match(/^(ok {2}|FAIL|\? {3}|)\t(\S+)\s(.*)/) ?? [];
    if (!this.#packages.has(name) || verdict === "" && !rest.includes("coverage:")) return;
    const seconds = Number(((_c = rest.match(/^([\d.]+)s/)) == null ? void 0 : _c[1]) ?? 0);
    const isCached = rest.startsWith("(cached)");
    this.ended.set(name, Object.assign(result, { hasFailed: verdict === "FAIL", isCached, seconds }));
    this.#unnamed = new Result();
  }
};
function buildSeconds(graph) {
  const sums = /* @__PURE__ */ new Map();
  for (const { Mode: mode, Package: name, TimeStart: start = "", TimeDone: done = "" } of JSON.parse(
    graph
  )) {
    const seconds = (Date.parse(done) - Date.parse(start)) / 1e3;
    if (mode.startsWith("test ") || !(seconds > 0 && Date.parse(start) > 0)) continue;
    for (const owner of /* @__PURE__ */ new Set([name, name.replace(/[._]test$/, "")]))
      sums.set(owner, (sums.get(owner) ?? 0) + seconds);
  }
  return sums;
}

// action/hooks/go/go.mts
var MATCHING = ["tags", "race", "msan", "asan", "compiler", "mod", "modfile", "modcacherw", "overlay"];
var NO_RUN = ["c", "n", "h", "help", "list"];
var ONE_PACKAGE = ["fuzz", "o", "blockprofile", "cpuprofile", "memprofile", "mutexprofile", "trace"];
function listPackages(go, flags, patterns, graph) {
  const matching = MATCHING.flatMap((name) => flags.has(name) ? [`-${name}=${flags.get(name)}`] : []);
  const list = (...more) => ask("go", [...go, "-e", "-find", "-json=ImportPath,Dir,Match", ...more, ...matching, ...patterns]);
  const graphFlags = flags.has("debug-actiongraph") ? [] : [`-debug-actiongraph=${graph}`];
  let { output, errors } = list(...graphFlags);
  if (output === void 0 && graphFlags.pop()) ({ output, errors } = list());
  const packages = output && JSON.parse(`[${output.replace(/^\}\r?\n\{/gm, "},{")}]`);
  return { packages: packages || [], errors, graphFlags };
}
function operand({ ImportPath: name, Dir: folder, Match: patterns }, cwd) {
  var _a;
  if (folder === void 0) return name;
  const path = relative2(cwd, realPath(folder));
  const isBelow = ((_a = patterns == null ? void 0 : patterns[0]) == null ? void 0 : _a.startsWith(".")) && !path.startsWith("..") && !isAbsolute(path);
  if (isBelow) return path ? `./${path.replaceAll(sep2, "/")}` : ".";
  return name.startsWith("_/") ? folder : name;
}
function writeEmptyProfile(flags, cwd) {
  const profile = flags.get("coverprofile");
  const mode = flags.get("covermode") ?? (flags.get("race") === "true" ? "atomic" : "set");
  if (profile) writeFileSync(resolve(cwd, flags.get("outputdir") ?? "", profile), `mode: ${mode}
`);
}
function readBuildSeconds(graph) {
  try {
    return buildSeconds(readFileSync2(graph, "utf8"));
  } catch {
    return /* @__PURE__ */ new Map();
  }
}
function eventsOf(unit, result, hasFailed, building, failsFast) {
  if (result.isCached) return [{ type: "done", unit }];
  for (const test2 of hasFailed ? [...result.running] : []) result.add(test2, "fail", 0);
  const tests = [...result.tests].filter(([, { outcome }]) => hasFailed || outcome !== "failed");
  const isExplained = result.isComplete && tests.some(([, { outcome }]) => outcome === "failed");
  const failed = tests.flatMap(([test2, { outcome }]) => outcome === "failed" ? [test2] : []);
  const isOnlyAParent = (test2) => !result.printed.has(test2) && failed.some((other) => other.startsWith(`${test2}/`));
  const failureIn = (test2) => {
    var _a;
    return failureOf((_a = result.printed.get(test2)) == null ? void 0 : _a.replace(/^ +/gm, ""));
  };
  const failure = hasFailed ? failureIn("") : void 0;
  const done = {
    type: "done",
    unit,
    seconds: result.seconds + building,
    failed: hasFailed && !isExplained,
    failure
  };
  return [
    ...tests.filter(([test2]) => !isOnlyAParent(test2)).map(
      ([test2, end]) => ({
        type: "test",
        unit,
        test: test2,
        ...end,
        failure: end.outcome === "failed" ? failureIn(test2) : void 0
      })
    ),
    failsFast && isExplained ? { type: "bail" } : done
  ];
}
function hasTestMain({ Dir: folder = "." }) {
  const tests = readdirSync(folder).filter((name) => name.endsWith("_test.go"));
  return tests.some((name) => /^func TestMain\(/m.test(readFileSync2(join3(folder, name), "utf8")));
}
var topLevelPattern = (tests) => `^(${[...new Set(tests.map((test2) => escapedForRegExp(test2.split("/")[0] ?? "")))].join("|")})$`;
function skipping(tests, flags, after) {
  if (tests.length === 0) return after;
  const found = after.findIndex((arg) => /^(--|--?args)$/.test(arg));
  const [end, patterns] = [found < 0 ? after.length : found, [topLevelPattern(tests), flags.get("skip")]];
  return [...after.slice(0, end), `-skip=${patterns.filter(Boolean).join("|")}`, ...after.slice(end)];
}
function flagsToRunOnly(tests, flags, needsAll) {
  const added = { ...needsAll ? {} : { run: topLevelPattern(tests) }, count: "1", v: "true" };
  return Object.entries(added).flatMap(([name, value]) => flags.has(name) ? [] : [`-${name}=${value}`]);
}
async function test(args, move, cwd) {
  var _a, _b;
  const command = parseTest(args);
  const flags = new Map([...parseTest(((_a = process.env.GOFLAGS) == null ? void 0 : _a.match(/\S+/g)) ?? []).flags, ...command.flags]);
  const plain = () => run("go", ["test", ...move, ...args]);
  if (NO_RUN.some((name) => !["false", "", void 0].includes(flags.get(name)))) return plain();
  const graph = join3(mkdtempSync2(join3(HOOK, "run-")), "actions.json");
  const { packages, errors, graphFlags } = listPackages(["list", ...move], command.flags, command.patterns, graph);
  const single = packages.length > 1 ? ONE_PACKAGE.find((name) => flags.get(name)) : void 0;
  const isListed = packages.length > 0 && packages.every(({ Dir }) => Dir);
  const share = new Share(HOOK, {
    workers: Number(flags.get("p") ?? process.env.GOMAXPROCS) || (((_b = os.availableParallelism) == null ? void 0 : _b()) ?? os.cpus().length),
    whole: (single && `the flag -${single}`) ?? (command.isUnclear ? "a flag of the tests' own before its packages" : void 0) ?? (isListed ? void 0 : "packages that `go list` cannot list")
  });
  if (!isListed) return share.takesRest ? plain() : { code: 0 };
  const found = packages.map((each) => ({ ...each, unit: share.unitAt(realPath(each.Dir ?? cwd)) }));
  share.record(found.map(({ unit }) => ({ type: "found", unit })));
  const taken = found.filter(({ unit }) => share.loads(unit));
  if (taken.length === 0) {
    writeEmptyProfile(flags, cwd);
    return { code: 0 };
  }
  const isAll = taken.length === found.length;
  if (!isAll) print(2, errors);
  const operands = isAll ? command.patterns : taken.map((each) => operand(each, cwd));
  const results = new Results(taken.map(({ ImportPath }) => ImportPath));
  const readLines = byLine((line) => results.read(line));
  const units = taken.map(({ unit }) => unit);
  const [named, after] = [share.onlyTestsOf(units), skipping(share.skippedTestsOf(units), flags, command.after)];
  const only = named ? flagsToRunOnly(named, flags, taken.some(hasTestMain)) : [];
  const narrowed = ["test", ...move, ...graphFlags, ...only, ...command.before, ...operands, ...after];
  const ending2 = await runReading(HOOK, "go", narrowed, (bytes) => {
    print(1, bytes);
    readLines(bytes);
  });
  const [building, hasPassed] = [readBuildSeconds(graph), ending2.code === 0];
  for (const { unit, ImportPath: name } of taken) {
    const result = results.ended.get(name) ?? (hasPassed ? new Result() : void 0);
    if (result)
      share.record(
        eventsOf(
          unit,
          result,
          result.hasFailed && !hasPassed,
          building.get(name) ?? 0,
          flags.get("failfast") === "true"
        )
      );
  }
  return ending2;
}
function wrappedRun(subcommand, args) {
  var _a, _b;
  const exec = `-exec="${process.execPath}" "${join3(HOOK, "wrapper.mjs")}"`;
  const hasOwn = [...args, ...((_a = process.env.GOFLAGS) == null ? void 0 : _a.split(" ")) ?? []].some((arg) => /^--?exec\b/.test(arg));
  if (subcommand === "run") return hasOwn ? void 0 : [exec, ...args];
  const at = args.findIndex((arg) => !/^--?(mod|modfile)=/.test(arg));
  const [flags, name] = [args.slice(0, at), args[at] ?? ""];
  if (subcommand !== "tool" || at < 0 || hasOwn) return void 0;
  const tools = ((_b = ask("go", ["list", "-e", ...flags, "tool"]).output) == null ? void 0 : _b.match(/\S+/g)) ?? [];
  const tool = tools.find((path) => path === name || path.replace(/\/v\d+$/, "").endsWith(`/${name}`));
  return tool === void 0 ? void 0 : [exec, ...flags, tool, ...args.slice(at + 1)];
}
async function main(args) {
  leavePath(HOOK);
  const { subcommand, folder, rest } = splitCommand(args);
  const move = folder === void 0 ? [] : ["-C", folder];
  if (subcommand === "test") return test(rest, move, realPath(resolve(folder ?? ".")));
  const wrapped = wrappedRun(subcommand, rest);
  return run("go", wrapped ? ["run", ...move, ...wrapped] : args);
}
endAs(main(process.argv.slice(2)));

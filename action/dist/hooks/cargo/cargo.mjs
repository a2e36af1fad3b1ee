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
  return new Promise((resolve4) => {
    child.on("exit", (code, signal) => resolve4({ code, signal }));
    child.on("error", (error) => {
      print(2, `${child.spawnfile}: ${error.message}
`);
      resolve4({ code: 127 });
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
  const closed = new Promise((resolve4) => reader == null ? void 0 : reader.on("close", resolve4)).then(() => {
    isOpen = false;
  });
  const ended = await ending(child);
  for (let round = 0, seen = -1; isOpen && seen !== chunks && round < 20; round += 1) {
    seen = chunks;
    await Promise.race([closed, new Promise((resolve4) => setTimeout(() => setImmediate(resolve4), 50))]);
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

// action/hooks/cargo/command.ts
import { dirname as dirname2 } from "node:path";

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
    const isUrgent = (run2) => first.has(this.unitAt(pathOf(run2)));
    return first.size === 0 ? runs : [...runs.filter(isUrgent), ...runs.filter((run2) => !isUrgent(run2))];
  }
  record(events) {
    const mended = (_, value) => typeof value === "string" ? wellFormed(value) : value;
    appendFileSync(this.#events, events.map((event) => `${JSON.stringify(event, mended)}
`).join(""));
  }
};

// action/hooks/cargo/command.ts
var EXCUSE = "ci-planner: That is no error here, since other jobs have the packages with tests.\n";
var wordsOf = (words) => typeof words === "string" ? words.match(/\S+/g) ?? [] : words;
function splitOptions(args) {
  const at = args.includes("--") ? args.indexOf("--") : args.length;
  return [args.slice(0, at), args.slice(at)];
}
function takeOption(args, ...names) {
  const [options, tail] = splitOptions(args);
  const [values, others] = [[], []];
  for (let at = 0; at < options.length; at += 1) {
    const arg = options[at] ?? "";
    const name = names.find((name2) => arg === name2 || arg.startsWith(name2.length === 2 ? name2 : `${name2}=`));
    if (name === void 0) others.push(arg);
    else values.push(arg === name ? options[++at] ?? "" : arg.slice(name.length).replace(/^=/, ""));
  }
  return { values, others: [...others, ...tail] };
}
function matcher(pattern) {
  return new RegExp(
    `^${pattern.replace(/[^\w*?-]/g, "\\$&").replace(/[*?]/g, (sign) => sign === "*" ? ".*" : ".")}$`
  );
}
var CargoCommand = class _CargoCommand {
  /** `+nightly`, which rustup takes off. */
  toolchain;
  /** The options before the subcommand. */
  globals;
  subcommand;
  args;
  #settings;
  constructor(args) {
    var _a, _b;
    this.toolchain = ((_a = args[0]) == null ? void 0 : _a.startsWith("+")) ? args.slice(0, 1) : [];
    let at = this.toolchain.length;
    while ((_b = args[at]) == null ? void 0 : _b.startsWith("-")) at += ["--color", "--config", "-C", "-Z"].includes(args[at] ?? "") ? 2 : 1;
    this.globals = args.slice(this.toolchain.length, at);
    this.subcommand = args[at] ?? "";
    this.args = args.slice(at + 1);
  }
  with(args, globals = this.globals) {
    return [...this.toolchain, ...globals, this.subcommand, ...args];
  }
  values(...names) {
    return takeOption([...this.globals, ...this.args], ...names).values;
  }
  has(...names) {
    return [...this.globals, ...splitOptions(this.args)[0]].some((arg) => names.includes(arg));
  }
  #passed(...names) {
    return names.flatMap((name) => this.values(name).flatMap((value) => [name, value]));
  }
  /** Cargo has no stable way to show its merged settings, so this one question is asked as of a nightly. */
  askSettings(...args) {
    const question = ["-Zunstable-options", ...this.#passed("-Z", "-C", "--config"), "config", "get", ...args];
    return ask("cargo", [...this.toolchain, ...question], { RUSTC_BOOTSTRAP: "1" });
  }
  get settings() {
    this.#settings ??= JSON.parse(this.askSettings("--format=json").output ?? "null") ?? void 0;
    return this.#settings;
  }
  /** The command that this one is an alias of. */
  expanded() {
    var _a;
    const variable = process.env[`CARGO_ALIAS_${this.subcommand.toUpperCase().replaceAll("-", "_")}`];
    const aliases = new Map(Object.entries({ t: "test", ...(_a = this.settings) == null ? void 0 : _a.alias }));
    const alias = variable ?? aliases.get(this.subcommand);
    if (alias === void 0) return void 0;
    return new _CargoCommand([...this.toolchain, ...this.globals, ...wordsOf(alias), ...this.args]);
  }
  workspace(manifest = this.values("--manifest-path", "-m").at(-1)) {
    const place = manifest === void 0 ? [] : ["--manifest-path", manifest];
    const question = ["metadata", "--no-deps", "--format-version=1", ...place];
    const { output } = ask("cargo", [...this.toolchain, ...this.#passed("-Z", "-C", "--config"), ...question]);
    if (output === void 0) return void 0;
    const metadata = JSON.parse(output);
    const members = metadata.packages.map(({ id, name, manifest_path }) => ({
      id,
      name,
      folder: dirname2(manifest_path)
    }));
    const defaults = metadata.workspace_default_members;
    const selected = this.#select(members, defaults && members.filter(({ id }) => defaults.includes(id)));
    return { root: metadata.workspace_root, members, selected };
  }
  #select(members, defaults) {
    if (splitOptions(this.args)[0].some((arg) => /^-[qrv]+[^qrv]/.test(arg))) return void 0;
    const isAll = this.has("--workspace", "--all");
    const patterns = (isAll ? this.values("--exclude") : this.values("--package", "-p")).map(matcher);
    if (!patterns.every((pattern) => members.some(({ name }) => pattern.test(name)))) return void 0;
    if (!isAll && patterns.length === 0) return defaults;
    return members.filter(({ name }) => patterns.some((pattern) => pattern.test(name)) !== isAll);
  }
};
function failureIn(output) {
  const message = output.slice(Math.max(0, output.search(/^thread '.*panicked at/m)));
  return failureOf(message.replace(/^note: run with `RUST_BACKTRACE.*/m, ""));
}

// action/hooks/cargo/nextest.ts
import { existsSync, mkdtempSync as mkdtempSync2, readFileSync as readFileSync2, statSync, writeFileSync } from "node:fs";
import * as os from "node:os";
import { join as join3, resolve } from "node:path";
var NO_TESTS_RUN = 4;
var TESTS_FAILED = 100;
var RUN_OPTIONS = `-j --jobs --test-threads --retries --flaky-result --max-fail --no-tests --failure-output --success-output
  --status-level --final-status-level --show-progress --max-progress-running --message-format --message-format-version
  --stress-count --stress-duration`.split(/\s+/);
var RUN_SWITCHES = /^--((no-)?fail-fast|n?ff|no-?capture|no-output-indent|hide-progress-bar|no-input-handler)$/;
var ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
var unescaped = (text) => text.replace(/&(\w+);/g, (all, key) => ENTITIES[key] ?? all);
function readCases(report) {
  return [...report.matchAll(/<testcase ([^>]*?)(?:\/>|>(.*?)<\/testcase>)/gs)].map(
    ([, attributes = "", body = ""]) => {
      var _a;
      const value = (name) => {
        var _a2;
        return unescaped(((_a2 = attributes.match(`(?:^| )${name}="([^"]*)"`)) == null ? void 0 : _a2[1]) ?? "");
      };
      const output = (_a = body.match(/<(?:failure|error|flakyFailure|flakyError)\b[^>]*>([^<]*)/)) == null ? void 0 : _a[1];
      const binary = value("classname");
      return {
        package: binary.split("::")[0] ?? "",
        test: `${binary} ${value("name")}`,
        outcome: /<(failure|error)\b/.test(body) ? "failed" : /<skipped\b/.test(body) ? "skipped" : "passed",
        seconds: Number(value("time")),
        failure: output === void 0 ? void 0 : failureIn(unescaped(output)),
        hasCrashed: /<failure\b[^>]*type="test abort/.test(body)
      };
    }
  );
}
function teamReports(command, root) {
  const tools = command.values("--tool-config-file").map((value) => value.slice(value.indexOf(":") + 1));
  const files = [command.values("--config-file").at(-1) ?? join3(root, ".config/nextest.toml"), ...tools];
  const text = files.map((file) => existsSync(file) ? readFileSync2(file, "utf8") : "").join("\n");
  const strings = (key) => [...text.matchAll(new RegExp(`(?:^|[\\s.{,])${key}\\s*=\\s*(["'])(.*?)\\1`, "g"))].map((match) => match[2] ?? "");
  const profile = command.values("--profile", "-P").at(-1) ?? process.env.NEXTEST_PROFILE ?? "default";
  const stores = ["target/nextest", ...strings("dir")];
  return stores.flatMap((store) => strings("path").map((path) => resolve(root, store, profile, path)));
}
var changedAt = (path) => {
  var _a;
  return (_a = statSync(path, { throwIfNoEntry: false })) == null ? void 0 : _a.mtimeMs;
};
function narrowed(args, left) {
  if (left.length === 0) return args;
  const own2 = `not (${left.map(({ name }) => `package(=${name})`).join(" | ")})`;
  const { values, others } = takeOption(args, "-E", "--filterset", "--filter-expr");
  const filters = values.length > 0 ? values.map((filter) => `(${filter}) & ${own2}`) : [own2];
  const [options, tail] = splitOptions(others);
  return [...options, ...filters.flatMap((filter) => ["-E", filter]), ...tail];
}
function hasTests(command, at) {
  const asked = command.args.map((arg, index) => index === at ? "list" : arg);
  const [options, tail] = splitOptions(takeOption(asked, ...RUN_OPTIONS).others);
  const isKept = (arg) => !RUN_SWITCHES.test(arg);
  const list = command.with([...options.filter(isKept), "--message-format=json", ...tail.filter(isKept)]);
  const { output } = ask("cargo", list);
  return output === void 0 ? void 0 : /"status":\s*"matches"/.test(output);
}
function workers(command) {
  var _a;
  if (command.has("--no-capture", "--nocapture")) return 1;
  const cpus2 = ((_a = os.availableParallelism) == null ? void 0 : _a()) ?? os.cpus().length;
  const given = Number(command.values("-j", "--jobs", "--test-threads").at(-1) ?? process.env.NEXTEST_TEST_THREADS);
  return Math.max(1, given < 0 ? cpus2 + given : given || cpus2);
}
function wholeSetting(command) {
  if (command.values("--partition").some((kind) => kind.startsWith("slice:"))) return "`--partition slice`";
  return command.values("--rerun", "-R").length > 0 ? "`--rerun`" : void 0;
}
function placeOfRun(args) {
  const withValue = /^(--color|--manifest-path|--(user-|tool-)?config-file|--profile|-P)$/;
  const at = args.findIndex((arg, index) => !arg.startsWith("-") && !withValue.test(args[index - 1] ?? ""));
  return ["run", "r"].includes(args[at] ?? "") ? at : -1;
}
async function nextest(hook, command, wrapperSetting) {
  var _a;
  const remapped = command.values("--workspace-remap").at(-1);
  const workspace = command.workspace(remapped && join3(remapped, "Cargo.toml"));
  const whole = workspace ? wrapperSetting ?? wholeSetting(command) : "manifests that Cargo could not show";
  const share = new Share(hook, { workers: workers(command), spreads: true, whole });
  if (!workspace) return share.takesRest ? run("cargo", command.with(command.args)) : { code: 0 };
  const isBuilt = command.values("--archive-file", "--binaries-metadata").length > 0;
  const selected = (isBuilt ? void 0 : workspace.selected) ?? workspace.members;
  share.record(selected.map(({ folder: folder2 }) => ({ type: "found", unit: share.unitAt(folder2) })));
  const takes = ({ folder: folder2 }) => share.takes(share.unitAt(folder2));
  const [taken, left] = [selected.filter(takes), selected.filter((member) => !takes(member))];
  if (taken.length === 0 && left.length > 0) return { code: 0 };
  const folder = mkdtempSync2(join3(hook, "run-"));
  const [settings, ownReport] = [join3(folder, "nextest.toml"), join3(folder, "junit.xml")];
  writeFileSync(settings, `[profile.default.junit]
path = ${JSON.stringify(ownReport)}
`);
  const reports = new Map([ownReport, ...teamReports(command, workspace.root)].map((path) => [path, changedAt(path)]));
  const [options, tail] = splitOptions(narrowed(command.args, left));
  let ending2 = await run("cargo", command.with([...options, "--tool-config-file", `ci-planner:${settings}`, ...tail]));
  if (ending2.code === NO_TESTS_RUN && left.length > 0) {
    const hasOthers = hasTests(command, placeOfRun(command.args));
    if (hasOthers === void 0) share.record([{ type: "empty" }]);
    if (hasOthers !== false) {
      print(2, EXCUSE);
      ending2 = { code: 0 };
    }
  }
  const report = (_a = [...reports].find(([path, before]) => changedAt(path) !== before)) == null ? void 0 : _a[0];
  const cases = report === void 0 ? void 0 : readCases(readFileSync2(report, "utf8"));
  const wentOn = ending2.code === TESTS_FAILED && cases && command.has("--no-fail-fast", "--nff");
  for (const member of taken) {
    const [unit, own2] = [share.unitAt(member.folder), cases == null ? void 0 : cases.filter((each) => each.package === member.name)];
    const events = (own2 ?? []).map(
      ({ test, outcome, seconds, failure }) => ({ type: "test", unit, test, outcome, seconds, failure })
    );
    const failed = own2 == null ? void 0 : own2.some(({ hasCrashed }) => hasCrashed);
    if (ending2.code === 0 || wentOn || failed) {
      events.push({ type: "done", unit, seconds: own2 == null ? void 0 : own2.reduce((sum, { seconds }) => sum + seconds, 0), failed });
    } else if (ending2.code === TESTS_FAILED) events.push({ type: "bail" });
    share.record(events);
  }
  return ending2;
}

// action/hooks/cargo/test.ts
import { readFileSync as readFileSync3 } from "node:fs";
import { join as join5, resolve as resolve3 } from "node:path";

// action/hooks/cargo/binaries.ts
import { parse } from "node:path";
var MARK = Buffer.from("\0ci-planner\0");
var COLOUR = /\x1b(\[[\d;]*m|\(B)/g;
var LONGEST_OUTPUT = 1e4;
var Binaries = class {
  all = [];
  /** The folders of the packages that were passed over. */
  left = /* @__PURE__ */ new Set();
  #found;
  #readLines = byLine((line) => this.#readLine(line.replace(COLOUR, "")));
  /** The start of a mark whose end has not come yet. */
  #held = Buffer.alloc(0);
  /** The list that follows the last line "failures:". */
  #failures;
  /** The test whose output is being shown. */
  #printing;
  constructor(found) {
    this.#found = found;
  }
  /** Prints all but the marks. */
  read(chunk) {
    let bytes = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk;
    for (; ; ) {
      const whole = bytes.indexOf(MARK);
      const last = bytes.lastIndexOf(0);
      const begins = last >= 0 && MARK.subarray(0, bytes.length - last).equals(bytes.subarray(last));
      const at = whole >= 0 ? whole : begins ? last : bytes.length;
      print(1, bytes.subarray(0, at));
      this.#readLines(bytes.subarray(0, at));
      const end = whole < 0 ? -1 : bytes.indexOf("\n", at);
      this.#held = bytes.subarray(at);
      if (end < 0) return;
      this.#readMark(bytes.toString("utf8", at + MARK.length, end).split("\0"));
      bytes = bytes.subarray(end + 1);
    }
  }
  flush() {
    print(1, this.#held);
  }
  #readMark([kind, first = "", second = ""]) {
    this.#readLines(Buffer.from("\n"));
    [this.#failures, this.#printing] = [void 0, void 0];
    const binary = this.all.at(-1);
    if (kind !== "end") this.#found(first);
    else if (binary) binary.end = { hasFailed: first !== "0", seconds: Number(second) };
    if (kind === "left") this.left.add(first);
    if (kind !== "begin") return;
    const prefix = second && `${parse(second).name.replace(/-[\da-f]{16}$/, "")}::`;
    this.all.push({ folder: first, prefix, tests: /* @__PURE__ */ new Map(), printed: /* @__PURE__ */ new Map(), isComplete: false });
  }
  #readLine(line) {
    var _a, _b;
    const binary = this.all.at(-1);
    if (!binary || binary.end) return;
    const shown = (_a = line.match(/^---- (.+) stdout ----$/)) == null ? void 0 : _a[1];
    if (shown || line === "failures:") this.#printing = shown;
    else if (this.#printing)
      binary.printed.set(this.#printing, `${binary.printed.get(this.#printing) ?? ""}${line}
`.slice(-LONGEST_OUTPUT));
    const [, test, word] = line.match(/^test (.+?)(?: - should panic| - compile(?: fail)?)? +\.\.\. (ok|FAILED|ignored)/) ?? [];
    if (test) binary.tests.set(test, word === "ok" ? "passed" : word === "FAILED" ? "failed" : "skipped");
    else if (line === "failures:") this.#failures = [];
    else if (/^ {4}\S/.test(line)) (_b = this.#failures) == null ? void 0 : _b.push(line.trim());
    else if (line.startsWith("test result: FAILED")) {
      for (const name of this.#failures ?? []) binary.tests.set(name, "failed");
      [binary.isComplete, this.#failures] = [true, void 0];
    }
  }
};

// action/hooks/cargo/stand-ins.ts
import { existsSync as existsSync2, linkSync, mkdtempSync as mkdtempSync3, renameSync, writeFileSync as writeFileSync2 } from "node:fs";
import { dirname as dirname3, isAbsolute, join as join4, resolve as resolve2 } from "node:path";
var EXE = isWindows ? ".exe" : "";
var isRelativePath = (program) => /[\\/]/.test(program) && !isAbsolute(program);
var runnerVariable = (target) => `CARGO_TARGET_${target.toUpperCase().replace(/[-.]/g, "_")}_RUNNER`;
function writeList(path, entries) {
  writeFileSync2(path, entries.map((entry) => `${entry}\0`).join(""));
}
function fromVariable(words) {
  return words.map((word, index) => index === 0 && isRelativePath(word) ? resolve2(word) : word);
}
function fromSettings(command, table, [program = "", ...args]) {
  var _a, _b, _c;
  if (!isRelativePath(program)) return [program, ...args];
  const lines = ((_a = command.askSettings("--show-origin", table).output) == null ? void 0 : _a.split(/\r?\n/)) ?? [];
  const origin = (_c = (_b = lines.find((line) => line.replaceAll("\\\\", "\\").includes(program))) == null ? void 0 : _b.match(/["'],? # (.*)$/)) == null ? void 0 : _c[1];
  return [resolve2(origin && existsSync2(origin) ? dirname3(dirname3(resolve2(origin))) : ".", program), ...args];
}
function compile(hook, command, settings) {
  var _a;
  const program = join4(hook, `stand_in${EXE}`);
  if (existsSync2(program)) return program;
  const built = join4(mkdtempSync3(join4(hook, "build-")), `stand_in${EXE}`);
  const named = process.env.RUSTC ?? process.env.CARGO_BUILD_RUSTC ?? ((_a = settings.build) == null ? void 0 : _a.rustc);
  const source = ["--edition=2021", "--cap-lints=allow", "-Cstrip=symbols", join4(hook, "stand_in.rs"), "-o", built];
  const args = [...named ? [] : command.toolchain, ...source];
  const linkers = Object.values(settings.target ?? {}).flatMap(
    ({ linker }) => linker ? [[`-Clinker=${linker}`]] : []
  );
  let errors = "";
  for (const linker of [[], ...linkers]) {
    const answer = ask(named ?? "rustc", [...args, ...linker]);
    errors ||= answer.errors;
    if (answer.output === void 0) continue;
    if (!existsSync2(program)) renameSync(built, program);
    return program;
  }
  throw new Error(`The hook for Cargo needs a \`rustc\` on PATH that can link a program for this machine.
${errors}`);
}
function joinsLists(command) {
  var _a, _b;
  const minor = (_b = (_a = ask("cargo", [...command.toolchain, "--version"]).output) == null ? void 0 : _a.match(/ 1\.(\d+)/)) == null ? void 0 : _b[1];
  return Number(minor) < 86;
}
var StandIns = class {
  /** Why they cannot be used, in words that fit "it has ...". */
  obstacle;
  #hook;
  #command;
  #settings;
  #configured;
  #variables = Object.keys(process.env).filter((name) => /^CARGO_TARGET_.+_RUNNER$/.test(name));
  constructor(hook, command, settings) {
    [this.#hook, this.#command, this.#settings] = [hook, command, settings];
    this.#configured = Object.entries(settings.target ?? {}).flatMap(
      ([key, { runner }]) => runner ? [[key, runner]] : []
    );
    const lists = this.#configured.filter(([, runner]) => Array.isArray(runner)).length;
    if (/\s/.test(hook) && this.#configured.length + this.#variables.length > lists) {
      this.obstacle = "a target runner that is not a list, and a temporary folder with a space in its path";
    } else if (lists > 0 && joinsLists(command)) {
      this.obstacle = "a target runner that is a list, and a Cargo older than 1.86";
    }
  }
  /** Gives Cargo's arguments. The packages in `exceptions` are taken if `rest` is false, and left if it is true. */
  install(rest, exceptions) {
    var _a;
    const [command, { env }, folder] = [this.#command, process, mkdtempSync3(join4(this.#hook, "run-"))];
    const program = compile(this.#hook, command, this.#settings);
    let copies = 0;
    const standIn = (words, name = `runner-${copies++}`) => {
      writeList(join4(folder, `${name}.words`), words);
      linkSync(program, join4(folder, name + EXE));
      return join4(folder, name + EXE);
    };
    const isGivenAsOption = command.values("--config").some((setting) => setting.includes("runner"));
    const overrides = this.#configured.map(([key, runner]) => {
      const variable = isGivenAsOption ? void 0 : env[runnerVariable(key)];
      const path = standIn(
        variable ? fromVariable(wordsOf(variable)) : fromSettings(command, "target", wordsOf(runner))
      );
      return [`target.${JSON.stringify(key)}.runner`, Array.isArray(runner) ? [path] : path];
    });
    const conditions = this.#configured.flatMap(([key]) => {
      var _a2;
      return ((_a2 = key.match(/^cfg\((.*)\)$/s)) == null ? void 0 : _a2[1]) ?? [];
    });
    overrides.push([`target.${JSON.stringify(`cfg(not(any(${conditions.join(",")})))`)}.runner`, [standIn([])]]);
    const named = env.RUSTDOC ?? env.CARGO_BUILD_RUSTDOC;
    const configured = [((_a = this.#settings.build) == null ? void 0 : _a.rustdoc) ?? "rustdoc"];
    const rustdoc = standIn(named ? fromVariable([named]) : fromSettings(command, "build", configured), "doctests");
    overrides.push(["build.rustdoc", rustdoc]);
    const variables = [...this.#variables, "RUSTDOC"].flatMap((name) => {
      const value = env[name];
      if (value) env[name] = name === "RUSTDOC" ? rustdoc : standIn(fromVariable(wordsOf(value)));
      return value ? [name, value] : [];
    });
    writeList(join4(folder, "variables"), variables);
    writeList(join4(folder, "exceptions"), exceptions);
    if (rest) writeList(join4(folder, "rest"), []);
    const added = overrides.flatMap(([key, value]) => ["--config", `${key}=${JSON.stringify(value)}`]);
    const [options, tail] = splitOptions(command.args);
    return takeOption(options, "--config").values.length > 0 ? command.with([...options, ...added, ...tail]) : command.with(command.args, [...command.globals, ...added]);
  }
};

// action/hooks/cargo/test.ts
function namedFolders(hook) {
  const { root, units } = JSON.parse(readFileSync3(join5(hook, "share.json"), "utf8"));
  const real = realPath(root);
  return Object.keys(units).flatMap((unit) => [resolve3(real, unit), resolve3(root, unit)]);
}
function eventsOf(unit, binaries, hasEnded) {
  const events = [];
  let [seconds, failed] = [0, false];
  for (const { prefix, tests, printed, isComplete, end } of binaries) {
    const counted = [...tests].filter(([, outcome]) => (end == null ? void 0 : end.hasFailed) || outcome !== "failed");
    for (const [name, outcome] of counted)
      events.push({
        type: "test",
        unit,
        test: prefix + name,
        outcome,
        seconds: 0,
        failure: outcome === "failed" ? failureIn(printed.get(name) ?? "") : void 0
      });
    seconds += (end == null ? void 0 : end.seconds) ?? 0;
    failed ||= !end || end.hasFailed && !(isComplete && counted.some(([, outcome]) => outcome === "failed"));
  }
  if (hasEnded) events.push({ type: "done", unit, seconds, failed });
  else if (binaries.some(({ end }) => end == null ? void 0 : end.hasFailed))
    events.push(failed ? { type: "done", unit, failed } : { type: "bail" });
  return events;
}
async function cargoTest(hook, command, whole) {
  const plain = () => run("cargo", command.with(command.args));
  const [{ settings }, workspace] = [command, command.workspace()];
  if (!settings || !workspace) {
    const share2 = new Share(hook, { whole: "settings or manifests that Cargo could not show" });
    return share2.takesRest ? plain() : { code: 0 };
  }
  const standIns = new StandIns(hook, command, settings);
  const share = new Share(hook, { workers: 1, whole: whole ?? standIns.obstacle });
  const found = /* @__PURE__ */ new Set();
  const find = (folder) => {
    if (!found.has(folder)) share.record([{ type: "found", unit: share.unitAt(folder) }]);
    found.add(folder);
  };
  const takes = (folder) => share.takes(share.unitAt(folder));
  for (const { folder } of workspace.selected ?? []) find(folder);
  const isIdle2 = standIns.obstacle ? !share.takesRest : found.size > 0 && ![...found].some(takes);
  if (isIdle2) return { code: 0 };
  if (standIns.obstacle) {
    const ending3 = await plain();
    if (ending3.code === 0) share.record([...found].map((folder) => ({ type: "done", unit: share.unitAt(folder) })));
    return ending3;
  }
  const folders = [...workspace.members.map(({ folder }) => folder), ...namedFolders(hook)];
  const exceptions = folders.filter((folder) => takes(folder) !== share.takesRest);
  const [args, binaries] = [standIns.install(share.takesRest, exceptions), new Binaries(find)];
  const ending2 = await runReading(hook, "cargo", args, (bytes) => binaries.read(bytes));
  binaries.flush();
  const wentOn = command.has("--no-fail-fast") && ending2.code === 101 && binaries.all.some(({ end }) => end == null ? void 0 : end.hasFailed);
  for (const folder of found) {
    const own2 = binaries.all.filter((binary) => binary.folder === folder);
    if (binaries.left.has(folder) || own2.length === 0 && !takes(folder)) continue;
    share.record(eventsOf(share.unitAt(folder), own2, ending2.code === 0 || wentOn));
  }
  return ending2;
}

// action/hooks/cargo/wrappers.ts
import { existsSync as existsSync3, readdirSync, readFileSync as readFileSync4 } from "node:fs";
import { homedir } from "node:os";
import { delimiter as delimiter2, join as join6 } from "node:path";
var WRAPPERS = ["hack", "llvm-cov"];
var shimIn = (hook) => join6(hook, "bin", isWindows ? "cargo.cmd" : "cargo");
function findSubcommand(name) {
  const { PATH: path = "", CARGO_HOME: home = join6(homedir(), ".cargo") } = process.env;
  const folders = [...path.split(delimiter2), join6(home, "bin")];
  return folders.map((folder) => join6(folder, `cargo-${name}${isWindows ? ".exe" : ""}`)).find(existsSync3);
}
function isIdle(hook) {
  const records = readdirSync(join6(hook, "events")).map((name) => readFileSync4(join6(hook, "events", name), "utf8"));
  const events = records.flatMap((record) => record.match(/.+/g) ?? []).map((line) => JSON.parse(line));
  const units = events.flatMap((event) => event.type === "found" ? [event.unit] : []);
  const share = units.length > 0 ? new Share(hook) : void 0;
  return share !== void 0 && !units.some((unit) => share.takes(unit));
}
async function wrapper(hook, command, setting) {
  const program = findSubcommand(command.subcommand);
  if (!program) return run("cargo", command.with(command.args));
  const hasThreshold = command.args.some((arg) => /^--fail-(under|uncovered)-/.test(arg));
  const whole = hasThreshold ? "a coverage threshold" : setting;
  if (whole) {
    if (!new Share(hook, { whole }).takesRest) return { code: 0 };
    process.env.CI_PLANNER_WHOLE = whole;
  }
  const [toolchain] = command.toolchain;
  if (toolchain) process.env.RUSTUP_TOOLCHAIN = toolchain.slice(1);
  Object.assign(process.env, { CARGO: shimIn(hook), CI_PLANNER_NODE: process.execPath });
  const ending2 = await run(program, [command.subcommand, ...command.args]);
  if (ending2.code !== 1 || whole || command.subcommand !== "llvm-cov" || !isIdle(hook)) return ending2;
  print(2, EXCUSE);
  return { code: 0 };
}

// action/hooks/cargo/cargo.mts
async function main(args) {
  leavePath(HOOK);
  const { CARGO: cargo, CI_PLANNER_WHOLE: whole } = process.env;
  if (cargo && realPath(cargo) === realPath(shimIn(HOOK))) delete process.env.CARGO;
  delete process.env.CI_PLANNER_WHOLE;
  const seen = /* @__PURE__ */ new Set();
  let command = new CargoCommand(args);
  for (; (command == null ? void 0 : command.subcommand) && !seen.has(command.subcommand); command = command.expanded()) {
    const { subcommand } = command;
    seen.add(subcommand);
    if (command.has("--no-run", "--help", "-h", "--version", "-V", "--unit-graph")) break;
    if (subcommand === "test" && command.args.includes("--list")) break;
    if (subcommand === "test") return cargoTest(HOOK, command, whole);
    if (subcommand === "nextest" && placeOfRun(command.args) >= 0) return nextest(HOOK, command, whole);
    if (WRAPPERS.includes(subcommand)) return wrapper(HOOK, command, whole);
  }
  return run("cargo", args);
}
endAs(main(process.argv.slice(2)));

"use strict";
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __esm = (fn, res, err) => function __init() {
  if (err) throw err[0];
  try {
    return fn && (res = (0, fn[__getOwnPropNames(fn)[0]])(fn = 0)), res;
  } catch (e) {
    throw err = [e], e;
  }
};
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// action/hooks/shared/share.ts
function failureOf(message, trace = message) {
  const text = (value) => typeof value === "string" ? value.slice(0, LONGEST_TEXT) : "";
  return { message: text(message), trace: text(trace) };
}
var import_node_crypto, import_node_fs, import_node_path, LONGEST_TEXT, readShare, own, wellFormed, Share;
var init_share = __esm({
  "action/hooks/shared/share.ts"() {
    "use strict";
    import_node_crypto = require("node:crypto");
    import_node_fs = require("node:fs");
    import_node_path = require("node:path");
    LONGEST_TEXT = 1e4;
    readShare = (folder) => JSON.parse((0, import_node_fs.readFileSync)((0, import_node_path.join)(folder, "share.json"), "utf8"));
    own = (entries, name) => entries && Object.hasOwn(entries, name) ? entries[name] : void 0;
    wellFormed = (text) => Buffer.from(text).toString();
    Share = class {
      #share;
      #root;
      #events;
      constructor(folder, start = {}, share = readShare(folder)) {
        this.#share = start.whole ? { ...share, units: {}, tests: {} } : share;
        this.#root = import_node_fs.realpathSync.native(share.root);
        this.#events = (0, import_node_path.join)(folder, "events", `${(0, import_node_crypto.randomUUID)()}.jsonl`);
        (0, import_node_fs.appendFileSync)(this.#events, `${JSON.stringify({ type: "start", at: Date.now(), ...start })}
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
        const inside = [this.#root, this.#share.root].map((root) => (0, import_node_path.relative)(root, path));
        return ((_a = inside.find((name) => !name.startsWith("..")) ?? inside[0]) == null ? void 0 : _a.replaceAll(import_node_path.sep, "/")) || ".";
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
        (0, import_node_fs.appendFileSync)(this.#events, events.map((event) => `${JSON.stringify(event, mended)}
`).join(""));
      }
    };
  }
});

// action/hooks/shared/jvm/sources.ts
function parseClass(bytes) {
  let at = 8;
  const skip = (size) => {
    at += size;
    return at - size;
  };
  const short = () => bytes.readUInt16BE(skip(2));
  const texts = /* @__PURE__ */ new Map();
  for (let index = 1, count = short(); index < count; index++) {
    const tag = bytes.readUInt8(skip(1));
    const size = tag === 1 ? short() : CONSTANT_SIZES[tag] ?? 0;
    if (tag === 1) texts.set(index, bytes.toString("utf8", at, at + size));
    if (tag === 5 || tag === 6) index++;
    skip(size);
  }
  const list = (read) => Array.from({ length: short() }, read);
  const attributes = () => list(() => ({ name: texts.get(short()), at: skip(bytes.readUInt32BE(skip(4))) }));
  const member = () => [skip(6), attributes()];
  const isAbstract = (bytes.readUInt16BE(skip(6)) & 1024) !== 0;
  for (const read of [short, member, member]) list(read);
  const source = attributes().find(({ name }) => name === "SourceFile");
  return { texts: [...texts.values()], isAbstract, source: source && texts.get(bytes.readUInt16BE(source.at)) };
}
function* filesUnder(folder) {
  for (const entry of (0, import_node_fs2.existsSync)(folder) ? (0, import_node_fs2.readdirSync)(folder, { withFileTypes: true }) : []) {
    if (entry.isDirectory()) yield* filesUnder((0, import_node_path2.join)(folder, entry.name));
    else yield (0, import_node_path2.join)(folder, entry.name);
  }
}
var import_node_fs2, import_node_path2, CONSTANT_SIZES, ENDINGS, outermost, Sources;
var init_sources = __esm({
  "action/hooks/shared/jvm/sources.ts"() {
    "use strict";
    import_node_fs2 = require("node:fs");
    import_node_path2 = require("node:path");
    CONSTANT_SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
    ENDINGS = [".java", ".kt", ".groovy", ".scala"];
    outermost = (name) => name.replace(/(?<=[^.$])\$[^.]*$/, "");
    Sources = class {
      #module;
      #roots;
      #compiled;
      #classes = /* @__PURE__ */ new Map();
      #byName;
      constructor(module2, roots, compiled) {
        [this.#module, this.#roots, this.#compiled] = [module2, roots, compiled];
      }
      classFile(name) {
        if (!this.#classes.has(name)) this.#classes.set(name, this.#read(`${name.replaceAll(".", "/")}.class`));
        return this.#classes.get(name);
      }
      #read(path) {
        const folder = this.#compiled.find((folder2) => (0, import_node_fs2.existsSync)((0, import_node_path2.join)(folder2, path)));
        try {
          return folder === void 0 ? void 0 : { folder, ...parseClass((0, import_node_fs2.readFileSync)((0, import_node_path2.join)(folder, path))) };
        } catch {
          return void 0;
        }
      }
      /** A class without a source in its module, as from a dependency, gets a path that is the same in every job. */
      pathOf(name) {
        const top = outermost(name);
        const compiled = this.classFile(top) ?? this.classFile(name);
        const folders = top.split(".");
        const own2 = folders.pop();
        const named = (compiled == null ? void 0 : compiled.source) && (0, import_node_path2.basename)(compiled.source);
        const names = [...named ? [named] : [], ...ENDINGS.map((ending) => own2 + ending)];
        const isOfSet = (path) => Number((0, import_node_path2.basename)((0, import_node_path2.dirname)(path)) === (0, import_node_path2.basename)((compiled == null ? void 0 : compiled.folder) ?? ""));
        const roots = [...this.#roots].sort((a, b) => isOfSet(b) - isOfSet(a));
        for (const file of names) {
          const usual = roots.map((root) => (0, import_node_path2.join)(root, ...folders, file)).find((path2) => (0, import_node_fs2.existsSync)(path2));
          const path = usual ?? this.#search(file, folders);
          if (path) return path;
        }
        return (0, import_node_path2.join)(this.#module, ...folders, `${own2}.class`);
      }
      /** Kotlin and Scala let a file's folder differ from its package, and some plugins keep their roots to themselves. */
      #search(file, folders) {
        var _a;
        if (!this.#byName) {
          this.#byName = /* @__PURE__ */ new Map();
          const roots = /* @__PURE__ */ new Set([...this.#roots, (0, import_node_path2.join)(this.#module, "src")]);
          for (const path of new Set([...roots].flatMap((root) => [...filesUnder(root)].sort()))) {
            this.#byName.set((0, import_node_path2.basename)(path), [...this.#byName.get((0, import_node_path2.basename)(path)) ?? [], path]);
          }
        }
        const isInPackage = (path) => {
          const clauses = [...(0, import_node_fs2.readFileSync)(path, "utf8").matchAll(/^\s*package\s+([^\s;{]+)/gm)];
          return clauses.map(([, name]) => name == null ? void 0 : name.replaceAll("`", "")).join(".") === folders.join(".");
        };
        const paths = (_a = this.#byName.get(file)) == null ? void 0 : _a.filter(isInPackage);
        return (paths == null ? void 0 : paths.find((path) => !path.includes(`${import_node_path2.sep}src${import_node_path2.sep}main${import_node_path2.sep}`))) ?? (paths == null ? void 0 : paths[0]);
      }
    };
  }
});

// action/hooks/shared/jvm/execution.ts
var execution_exports = {};
__export(execution_exports, {
  Execution: () => Execution,
  Facts: () => Facts,
  answer: () => answer,
  questions: () => questions
});
async function* questions(folder) {
  setInterval(() => (0, import_node_fs3.existsSync)(folder) || process.exit(), 1e3).unref();
  let facts = new Facts();
  for await (const line of (0, import_node_readline.createInterface)({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
    if (line) facts.add(line);
    else {
      yield facts;
      facts = new Facts();
    }
  }
}
function answer(lines = []) {
  process.stdout.write(`${[...lines, "."].join("\n")}
`);
}
var import_node_crypto2, import_node_fs3, import_node_readline, Facts, LOOKS_LIKE_TESTS, Execution;
var init_execution = __esm({
  "action/hooks/shared/jvm/execution.ts"() {
    "use strict";
    import_node_crypto2 = require("node:crypto");
    import_node_fs3 = require("node:fs");
    import_node_readline = require("node:readline");
    init_share();
    init_sources();
    Facts = class {
      #lines = /* @__PURE__ */ new Map();
      add(line) {
        var _a;
        const [name = "", ...fields] = line.split("	");
        if (!((_a = this.#lines.get(name)) == null ? void 0 : _a.push(fields))) this.#lines.set(name, [fields]);
      }
      rows = (name) => this.#lines.get(name) ?? [];
      all = (name) => this.rows(name).flat();
      one = (name) => this.all(name).at(-1) || void 0;
      holds = (name) => this.one(name) === "true";
    };
    LOOKS_LIKE_TESTS = /test|spec|junit/i;
    Execution = class {
      #facts;
      #newShare;
      #share;
      #sources;
      /** The unit of each class that the plain command would hand to the test framework. */
      #units = /* @__PURE__ */ new Map();
      /** The same for the outermost classes that are taken, and for the classes that these turned out to run. */
      #owners = /* @__PURE__ */ new Map();
      #due = /* @__PURE__ */ new Set();
      /** A file that lists what to run, as TestNG's suite files do, is the only unit of its execution. */
      #listing;
      #failures = [];
      #startedAt = 0;
      #hasLeft = false;
      constructor(folder, facts) {
        this.#facts = facts;
        this.#newShare = () => new Share(folder, { workers: Number(facts.one("workers") ?? 1), whole: facts.one("whole") });
        this.#share = this.#newShare();
        this.#sources = new Sources(facts.one("module") ?? ".", facts.all("sources"), facts.all("compiled"));
        const listing = facts.one("listing");
        this.#listing = listing && this.#share.unitAt(listing);
        for (const name of facts.all("class")) {
          this.#units.set(name, this.#listing ?? this.#share.unitAt(this.#sources.pathOf(name)));
        }
      }
      /** Gives `all`, `some` or `none` for what it takes, and `skip` or `judge` for whole-run checks, then the classes left. */
      divide() {
        const found = new Set(this.#listing ? [this.#listing] : []);
        const left = [];
        for (const [name, unit] of this.#units) {
          if (this.#share.takes(unit)) this.#owners.set(outermost(name), unit);
          else left.push(name);
          if (!found.has(unit) && this.#mayHoldTests(name)) found.add(unit);
        }
        for (const unit of found) if (this.#share.takes(unit)) this.#due.add(unit);
        this.#hasLeft = left.length > 0 || this.#due.size < found.size;
        const takesSome = this.#owners.size > 0 || this.#due.size > 0;
        this.#share.record([...found].map((unit) => ({ type: "found", unit })));
        if (!takesSome) this.#excuse();
        this.#startedAt = performance.now();
        return [this.#hasLeft ? takesSome ? "some" : "none" : "all", this.#share.takesRest ? "judge" : "skip", ...left];
      }
      /** Gradle's candidates are all its compiled classes. A wrong "no" costs nothing: the class still has one owner. */
      #mayHoldTests(name) {
        const compiled = this.#sources.classFile(name);
        return !compiled || !compiled.isAbstract && compiled.texts.some((text) => LOOKS_LIKE_TESTS.test(text));
      }
      #excuse() {
        if (!this.#hasLeft || !this.#facts.holds("needsTests")) return;
        const classes = (0, import_node_crypto2.createHash)("sha256").update([...this.#units.keys()].sort().join()).digest("hex").slice(0, 6);
        const module2 = this.#share.unitAt(this.#facts.one("module") ?? ".");
        this.#share.record([{ type: "empty", scope: `${module2} ${this.#facts.one("label") ?? "test"} ${classes}` }]);
      }
      /** Some reports name only the class that a suite ran. Its results go to the likeliest suite, which this job has. */
      #ownerOf(classes, idle) {
        const names = classes.map(outermost);
        const known = this.#listing ?? names.map((name) => this.#owners.get(name)).find(Boolean);
        if (known) return known;
        const [stray = ""] = names;
        const mentioning = (part) => idle.find((name) => {
          var _a;
          return (_a = this.#sources.classFile(name)) == null ? void 0 : _a.texts.some((text) => text.includes(part));
        });
        const suite = mentioning(`L${stray.replaceAll(".", "/")};`) ?? mentioning("Suite") ?? idle[0];
        const [first = this.#share.unitAt(this.#sources.pathOf(stray))] = this.#owners.values();
        const unit = this.#owners.get(suite ?? "") ?? first;
        this.#owners.set(stray, unit);
        return unit;
      }
      record({ tests, classes, wasCutShort }) {
        const busy = new Set(tests.map((test) => outermost(test.classes.at(-1) ?? "")));
        const idle = [...this.#owners.keys()].filter((name) => !busy.has(name));
        const runs = new Map([...this.#due].map((unit) => [unit, { tests: 0, classes: 0, failed: false }]));
        const runOf = (unit) => {
          const run = runs.get(unit) ?? { tests: 0, classes: 0, failed: false };
          runs.set(unit, run);
          return run;
        };
        const label = this.#facts.one("label");
        const events = tests.map(({ classes: classes2, name, outcome, seconds, failure }) => {
          var _a;
          const unit = this.#ownerOf(classes2, idle);
          runOf(unit).tests += seconds;
          runOf(unit).failed ||= outcome === "failed";
          const test = `${(_a = classes2.at(-1)) == null ? void 0 : _a.split(".").at(-1)}#${name}${label ? ` (${label})` : ""}`;
          const event = { type: "test", unit, test, outcome, seconds, failure };
          if (outcome === "failed") this.#failures.push(event);
          return event;
        });
        for (const { name, seconds } of classes) runOf(this.#ownerOf([name], idle)).classes += seconds;
        const times = [...runs].map(([unit, run]) => ({ unit, ...run, seconds: Math.max(run.tests, run.classes) }));
        const extra = this.#unreported(times.map(({ seconds }) => seconds));
        for (const { unit, seconds, failed } of times) {
          if (!this.#due.has(unit)) events.push({ type: "found", unit });
          if (failed || !wasCutShort) events.push({ type: "done", unit, seconds: seconds + extra, failed: wasCutShort });
        }
        this.#share.record(events);
        if (tests.length === 0) this.#excuse();
      }
      /** The build passed without being told to ignore failures, so a later try of each failed test passed. */
      forgive() {
        if (this.#failures.length === 0) return;
        this.#newShare().record(this.#failures.map((failure) => ({ ...failure, outcome: "passed", seconds: 0 })));
      }
      /** Each unit's part of the time that no report holds, where that grows with the units: a new JVM for each class. */
      #unreported(times) {
        if (!this.#facts.holds("hidesTime")) return 0;
        const forks = Math.min(Number(this.#facts.one("forks") ?? 1), times.length);
        const spent = (performance.now() - this.#startedAt) / 1e3 * forks;
        return Math.max(0, times.reduce((rest, seconds) => rest - seconds, spent) / times.length);
      }
    };
  }
});

// action/hooks/maven/reports.ts
var reports_exports = {};
__export(reports_exports, {
  listReports: () => listReports,
  readReports: () => readReports,
  showsCrash: () => showsCrash
});
function attribute(tag, name) {
  var _a;
  const text = ((_a = tag.match(new RegExp(`\\s${name}="([^"]*)"`))) == null ? void 0 : _a[1]) ?? "";
  return text.replace(
    /&(?:#(\d+)|(\w+));/g,
    (all, code, word) => code ? String.fromCodePoint(Number(code)) : ENTITIES[word] ?? all
  );
}
function* tags(bytes) {
  for (let at = bytes.indexOf("<"); at >= 0; at = bytes.indexOf("<", at + 1)) {
    const isText = bytes.toString("latin1", at, at + 9) === "<![CDATA[";
    const end = bytes.indexOf(isText ? "]]>" : ">", at);
    if (end < 0) return;
    if (!isText) yield [bytes.toString("utf8", at + 1, end), end + 1];
    at = end;
  }
}
function listReports(folder) {
  const names = (0, import_node_fs4.existsSync)(folder) ? (0, import_node_fs4.readdirSync)(folder).filter((name) => /^TEST-.*\.xml$/.test(name)) : [];
  return new Map(names.sort().map((name) => [(0, import_node_path3.join)(folder, name), (0, import_node_fs4.statSync)((0, import_node_path3.join)(folder, name)).mtimeMs]));
}
function readReports(paths, suffix) {
  var _a;
  const plain = (name, ending) => suffix && name.endsWith(ending) ? name.slice(0, -ending.length) : name;
  const tests = [];
  const times = /* @__PURE__ */ new Map();
  for (const path of paths) {
    const reported = plain((0, import_node_path3.basename)(path, ".xml").slice("TEST-".length), `-${suffix}`);
    const time = times.get(outermost(reported)) ?? { own: 0, nested: 0 };
    let test;
    const bytes = (0, import_node_fs4.readFileSync)(path);
    for (const [tag, end] of tags(bytes)) {
      const kind = (_a = tag.match(/^\w+/)) == null ? void 0 : _a[0];
      const seconds = () => Number(attribute(tag, "time").replaceAll(",", "")) || 0;
      if (kind === "testsuite") time[reported === outermost(reported) ? "own" : "nested"] += seconds();
      else if (kind === "testcase") {
        const classes = [reported, plain(attribute(tag, "classname"), `(${suffix})`) || reported];
        test = { classes, name: attribute(tag, "name"), outcome: "passed", seconds: seconds() };
        tests.push(test);
      } else if (test && kind && ["failure", "error", "flakyFailure", "flakyError"].includes(kind)) {
        const message = [attribute(tag, "type"), attribute(tag, "message")].filter(Boolean).join(": ");
        test.failure ??= failureOf(message, bytes.toString("utf8", end, end + STACK_BYTES).split("</")[0]);
        if (!kind.startsWith("flaky")) test.outcome = "failed";
      } else if (test && kind === "skipped") test.outcome = "skipped";
    }
    if (reported !== "TestSuite") times.set(outermost(reported), time);
  }
  return { tests, classes: [...times].map(([name, { own: own2, nested }]) => ({ name, seconds: Math.max(own2, nested) })) };
}
var import_node_fs4, import_node_path3, STACK_BYTES, ENTITIES, showsCrash;
var init_reports = __esm({
  "action/hooks/maven/reports.ts"() {
    "use strict";
    import_node_fs4 = require("node:fs");
    import_node_path3 = require("node:path");
    init_sources();
    init_share();
    STACK_BYTES = 1e4;
    ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
    showsCrash = (summary) => (0, import_node_fs4.existsSync)(summary) && /timeout="true"|<failureMessage>\s*[^<\s]/.test((0, import_node_fs4.readFileSync)(summary, "utf8"));
  }
});

// action/hooks/maven/divide.cts
var {
  answer: answer2,
  Execution: Execution2,
  questions: questions2
} = (init_execution(), __toCommonJS(execution_exports));
var { listReports: listReports2, readReports: readReports2, showsCrash: showsCrash2 } = (init_reports(), __toCommonJS(reports_exports));
async function main() {
  const asked = questions2(__dirname);
  const { value: facts } = await asked.next();
  if (!facts) return;
  const execution = new Execution2(__dirname, facts);
  const folder = facts.one("reports") ?? "";
  const earlier = listReports2(folder);
  answer2(execution.divide());
  const { value: end } = await asked.next();
  if (!end) return;
  const written = [...listReports2(folder)].flatMap(([path, time]) => earlier.get(path) === time ? [] : [path]);
  const { tests, classes } = readReports2(written, facts.one("suffix"));
  const stoppedEarly = facts.holds("failsFast") && tests.some(({ outcome }) => outcome === "failed");
  const wasCutShort = stoppedEarly || end.holds("crashed") || showsCrash2(facts.one("summary") ?? "");
  execution.record({ tests, classes, wasCutShort });
  if (end.holds("passed") && !facts.holds("ignoresFailures")) execution.forgive();
  answer2();
}
void main();

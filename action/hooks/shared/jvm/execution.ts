// One execution of Surefire or Failsafe, or one test task of Gradle. The code in the JVM starts this program for each,
// and sends it lines of fields with tabs between them. The first field names the fact, and an empty line asks for an answer.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { type Event, type Failure, Share } from "../share.ts";
import { outermost, Sources } from "./sources.ts";

export class Facts {
  readonly #lines = new Map<string, string[][]>();

  add(line: string): void {
    const [name = "", ...fields] = line.split("\t");
    if (!this.#lines.get(name)?.push(fields)) this.#lines.set(name, [fields]);
  }

  rows = (name: string) => this.#lines.get(name) ?? [];
  all = (name: string) => this.rows(name).flat();
  one = (name: string) => this.all(name).at(-1) || undefined;
  holds = (name: string) => this.one(name) === "true";
}

export async function* questions(folder: string): AsyncGenerator<Facts, undefined> {
  // Gradle's daemon outlives the start, and does not always say goodbye.
  setInterval(() => existsSync(folder) || process.exit(), 1000).unref();
  let facts = new Facts();
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
    if (line) facts.add(line);
    else {
      yield facts;
      facts = new Facts();
    }
  }
}

/** A full stop ends it, since an empty line may be part of an error. */
export function answer(lines: string[] = []): void {
  process.stdout.write(`${[...lines, "."].join("\n")}\n`);
}

export interface TestResult {
  /** The classes around the test, from the outermost, which may be a suite, to its own. */
  classes: string[];
  name: string;
  outcome: "passed" | "failed" | "skipped";
  seconds: number;
  failure?: Failure;
}

export interface Results {
  tests: TestResult[];
  /** The time of each class that no other class's time holds, with its fixtures. */
  classes: { name: string; seconds: number }[];
  /** It crashed or stopped at a failure, so a class that gave no result may still hold tests. */
  wasCutShort: boolean;
}

const LOOKS_LIKE_TESTS = /test|spec|junit/i;

export class Execution {
  readonly #facts: Facts;
  readonly #newShare: () => Share;
  readonly #share: Share;
  readonly #sources: Sources;
  /** The unit of each class that the plain command would hand to the test framework. */
  readonly #units = new Map<string, string>();
  /** The same for the outermost classes that are taken, and for the classes that these turned out to run. */
  readonly #owners = new Map<string, string>();
  readonly #due = new Set<string>();
  /** A file that lists what to run, as TestNG's suite files do, is the only unit of its execution. */
  readonly #listing?: string;
  readonly #failures: (Event & { type: "test" })[] = [];
  #startedAt = 0;
  #hasLeft = false;

  constructor(folder: string, facts: Facts) {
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
  divide(): string[] {
    const found = new Set(this.#listing ? [this.#listing] : []);
    const left: string[] = [];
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
    return [this.#hasLeft ? (takesSome ? "some" : "none") : "all", this.#share.takesRest ? "judge" : "skip", ...left];
  }

  /** Gradle's candidates are all its compiled classes. A wrong "no" costs nothing: the class still has one owner. */
  #mayHoldTests(name: string): boolean {
    const compiled = this.#sources.classFile(name);
    return !compiled || (!compiled.isAbstract && compiled.texts.some((text) => LOOKS_LIKE_TESTS.test(text)));
  }

  #excuse(): void {
    if (!this.#hasLeft || !this.#facts.holds("needsTests")) return;
    // A module may have several executions, and their classes tell them apart.
    const classes = createHash("sha256")
      .update([...this.#units.keys()].sort().join())
      .digest("hex")
      .slice(0, 6);
    const module = this.#share.unitAt(this.#facts.one("module") ?? ".");
    this.#share.record([{ type: "empty", scope: `${module} ${this.#facts.one("label") ?? "test"} ${classes}` }]);
  }

  /** Some reports name only the class that a suite ran. Its results go to the likeliest suite, which this job has. */
  #ownerOf(classes: string[], idle: string[]): string {
    const names = classes.map(outermost);
    const known = this.#listing ?? names.map((name) => this.#owners.get(name)).find(Boolean);
    if (known) return known;
    const [stray = ""] = names;
    const mentioning = (part: string) =>
      idle.find((name) => this.#sources.classFile(name)?.texts.some((text) => text.includes(part)));
    const suite = mentioning(`L${stray.replaceAll(".", "/")};`) ?? mentioning("Suite") ?? idle[0];
    const [first = this.#share.unitAt(this.#sources.pathOf(stray))] = this.#owners.values();
    const unit = this.#owners.get(suite ?? "") ?? first;
    this.#owners.set(stray, unit);
    return unit;
  }

  record({ tests, classes, wasCutShort }: Results): void {
    const busy = new Set(tests.map((test) => outermost(test.classes.at(-1) ?? "")));
    const idle = [...this.#owners.keys()].filter((name) => !busy.has(name));
    const runs = new Map([...this.#due].map((unit) => [unit, { tests: 0, classes: 0, failed: false }]));
    const runOf = (unit: string) => {
      const run = runs.get(unit) ?? { tests: 0, classes: 0, failed: false };
      runs.set(unit, run);
      return run;
    };
    const label = this.#facts.one("label");
    const events = tests.map(({ classes, name, outcome, seconds, failure }): Event => {
      const unit = this.#ownerOf(classes, idle);
      runOf(unit).tests += seconds;
      runOf(unit).failed ||= outcome === "failed";
      const test = `${classes.at(-1)?.split(".").at(-1)}#${name}${label ? ` (${label})` : ""}`;
      const event = { type: "test", unit, test, outcome, seconds, failure } as const;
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
  forgive(): void {
    if (this.#failures.length === 0) return;
    // Within one record a failure stays, and a later record is a second try.
    this.#newShare().record(this.#failures.map((failure) => ({ ...failure, outcome: "passed", seconds: 0 })));
  }

  /** Each unit's part of the time that no report holds, where that grows with the units: a new JVM for each class. */
  #unreported(times: number[]): number {
    if (!this.#facts.holds("hidesTime")) return 0;
    const forks = Math.min(Number(this.#facts.one("forks") ?? 1), times.length);
    const spent = ((performance.now() - this.#startedAt) / 1000) * forks;
    return Math.max(0, times.reduce((rest, seconds) => rest - seconds, spent) / times.length);
  }
}

// Each package's result, read from what `go test` prints, as text or as JSON.
import { LONGEST_TEXT } from "../shared/share.ts";

export type Outcome = "passed" | "failed" | "skipped";

export class Result {
  readonly tests = new Map<string, { outcome: Outcome; seconds: number }>();
  /** Tests that began and have not ended. */
  readonly running = new Set<string>();
  /** The first that each test printed. What belongs to none has no name. */
  readonly printed = new Map<string, string>();
  hasFailed = false;
  isCached = false;
  /** The test binary came to its own last line, so no panic or exit cut it short. */
  isComplete = false;
  seconds = 0;

  print(test: string, line: string): void {
    const text = this.printed.get(test) ?? "";
    if (text.length < LONGEST_TEXT && !/^\s*(=== |--- |FAIL\b|PASS$|exit status)/.test(line))
      this.printed.set(test, `${text}${line}\n`);
  }

  add(test: string, word: string, seconds: number): void {
    const outcome = word === "fail" ? "failed" : word === "skip" ? "skipped" : "passed";
    this.running.delete(test);
    if (this.tests.get(test)?.outcome !== "failed") this.tests.set(test, { outcome, seconds });
  }
}

interface TestEvent {
  Action?: string;
  Package?: string;
  Test?: string;
  Output?: string;
  Elapsed?: number;
}

function parseEvent(line: string): TestEvent | undefined {
  try {
    return line.startsWith('{"') ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

export class Results {
  /** By import path, the packages that have ended. */
  readonly ended = new Map<string, Result>();
  readonly #packages: Set<string>;
  readonly #open = new Map<string, Result>();
  /** As text, packages follow each other, and only the last line names one. */
  #unnamed = new Result();
  #listsRunning = false;
  #printing = "";
  #depth = 0;

  constructor(packages: string[]) {
    this.#packages = new Set(packages);
  }

  read(line: string): void {
    const event = parseEvent(line);
    if (event?.Package !== undefined && this.#packages.has(event.Package)) this.#readEvent(event.Package, event);
    else this.#readText(line);
  }

  #readEvent(name: string, { Action: action = "", Test: test, Output: output, Elapsed: seconds = 0 }: TestEvent): void {
    const result = this.#open.get(name) ?? new Result();
    this.#open.set(name, result);
    const isEnd = ["pass", "fail", "skip"].includes(action);
    if (output) result.print(test ?? "", output.replace(/\n$/, ""));
    if (output === "FAIL\n") result.isComplete = true;
    else if (output?.startsWith(`ok  \t${name}\t(cached)`)) result.isCached = true;
    else if (test && action === "run") result.running.add(test);
    else if (test && isEnd) result.add(test, action, seconds);
    else if (isEnd) this.ended.set(name, Object.assign(result, { hasFailed: action === "fail", seconds }));
  }

  #readText(line: string): void {
    const result = this.#unnamed;
    const [, word, test, time] = line.match(/--- (PASS|FAIL|SKIP): (\S+) \(([\d.]+)s\)$/) ?? [];
    if (word && test) result.add(test, word.toLowerCase(), Number(time));
    if (line === "FAIL") result.isComplete = true;
    // A test's own lines are indented, and follow the last line that names it.
    this.#printing = test ?? line.match(/^=== \w+ +(\S+)/)?.[1] ?? this.#printing;
    if (test) this.#depth = line.search(/\S/) / 4;
    else if (line.startsWith("=== ")) this.#depth = 0;
    // Without `-v`, a parent's later lines come after its subtests', less deep.
    const above = Math.max(0, this.#depth + 1 - Math.floor(line.search(/\S/) / 4));
    const owner = this.#printing
      .split("/")
      .slice(0, above ? -above : undefined)
      .join("/");
    result.print(line.startsWith("    ") ? owner : "", line);

    // A timeout lists the tests that it cut short.
    const running = this.#listsRunning ? line.match(/^\t+(\S+) \(.*\)$/)?.[1] : undefined;
    if (running) result.running.add(running);
    this.#listsRunning = running !== undefined || line.trim() === "running tests:";

    const [, verdict, name = "", rest = ""] = line.match(/^(ok {2}|FAIL|\? {3}|)\t(\S+)\s(.*)/) ?? [];
    if (!this.#packages.has(name) || (verdict === "" && !rest.includes("coverage:"))) return;
    const seconds = Number(rest.match(/^([\d.]+)s/)?.[1] ?? 0);
    const isCached = rest.startsWith("(cached)");
    this.ended.set(name, Object.assign(result, { hasFailed: verdict === "FAIL", isCached, seconds }));
    this.#unnamed = new Result();
  }
}

interface Action {
  Mode: string;
  Package: string;
  TimeStart?: string;
  TimeDone?: string;
}

/** By import path, the time to compile, vet and link a package and its tests, from Go's graph of its actions. */
export function buildSeconds(graph: string): Map<string, number> {
  const sums = new Map<string, number>();
  for (const { Mode: mode, Package: name, TimeStart: start = "", TimeDone: done = "" } of JSON.parse(
    graph,
  ) as Action[]) {
    const seconds = (Date.parse(done) - Date.parse(start)) / 1000;
    if (mode.startsWith("test ") || !(seconds > 0 && Date.parse(start) > 0)) continue;
    for (const owner of new Set([name, name.replace(/[._]test$/, "")]))
      sums.set(owner, (sums.get(owner) ?? 0) + seconds);
  }
  return sums;
}

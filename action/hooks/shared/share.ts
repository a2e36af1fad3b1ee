// A hook's side of docs/design/hooks.md: what to take, and the record of what happened.
import { randomUUID } from "node:crypto";
import { appendFileSync, readFileSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";

interface ShareFile {
  root: string;
  units: Record<string, boolean>;
  tests: Record<string, Record<string, boolean>>;
  rest: boolean;
  first: string[];
  /** A person asked for some tests, which no threshold is to judge. */
  waives: boolean;
  /** The files of this start are one part of a whole, which a failed test must not hold back. */
  gathers: boolean;
}

export interface Failure {
  message: string;
  /** Text that names files and lines, the likeliest first. */
  trace: string;
}

/** A message may hold a whole file. */
export const LONGEST_TEXT = 10_000;

export function failureOf(message: unknown, trace: unknown = message): Failure {
  const text = (value: unknown) => (typeof value === "string" ? value.slice(0, LONGEST_TEXT) : "");
  return { message: text(message), trace: text(trace) };
}

export const readShare = (folder: string): ShareFile => JSON.parse(readFileSync(join(folder, "share.json"), "utf8"));

export const escapedForRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export interface Start {
  workers?: number;
  spreads?: boolean;
  /** A setting that judges the whole run, in words that fit "it has ...". */
  whole?: string;
}

export type Event =
  | { type: "found"; unit: string; tests?: string[]; seconds?: number }
  | {
      type: "test";
      unit: string;
      test: string;
      title?: string;
      outcome: "passed" | "failed" | "skipped";
      seconds: number;
      failure?: Failure;
    }
  | { type: "done"; unit: string; seconds?: number; failed?: boolean; failure?: Failure }
  | { type: "error"; failure: Failure }
  | { type: "bail" }
  | { type: "empty"; scope?: string };

const own = <T>(entries: Record<string, T> | undefined, name: string) =>
  entries && Object.hasOwn(entries, name) ? entries[name] : undefined;

/** A test's title may hold half of a surrogate pair, which is no text to the core. */
const wellFormed = (text: string) => Buffer.from(text).toString();

/** One process of the runner. Making it says that the hook was loaded. */
export class Share {
  readonly #share: ShareFile;
  readonly #root: string;
  readonly #events: string;

  constructor(folder: string, start: Start = {}, share = readShare(folder)) {
    this.#share = start.whole ? { ...share, units: {}, tests: {} } : share;
    this.#root = realpathSync.native(share.root);
    this.#events = join(folder, "events", `${randomUUID()}.jsonl`);
    appendFileSync(this.#events, `${JSON.stringify({ type: "start", at: Date.now(), ...start })}\n`);
  }

  get takesRest(): boolean {
    return this.#share.rest;
  }

  get namedUnits(): string[] {
    return Object.keys({ ...this.#share.units, ...this.#share.tests });
  }

  /** The name of the unit at this path. A file that is a link keeps its own name. */
  unitAt(path: string): string {
    const inside = [this.#root, this.#share.root].map((root) => relative(root, path));
    return (inside.find((name) => !name.startsWith("..")) ?? inside[0])?.replaceAll(sep, "/") || ".";
  }

  takes(unit: string, test?: string): boolean {
    const named = test === undefined ? undefined : own(own(this.#share.tests, unit), wellFormed(test));
    return named ?? own(this.#share.units, unit) ?? this.#share.rest;
  }

  loads(unit: string): boolean {
    return this.takes(unit) || Object.hasOwn(this.#share.tests, unit);
  }

  /** The tests that it takes of these units, unless it takes any of them whole. */
  onlyTestsOf(units: string[]): string[] | undefined {
    if (units.length === 0 || units.some((unit) => this.takes(unit))) return undefined;
    return this.#testsOf(units, true);
  }

  /** The tests that it leaves out of these units by name. */
  skippedTestsOf(units: string[]): string[] {
    return this.#testsOf(units, false);
  }

  #testsOf(units: string[], isTaken: boolean): string[] {
    const tests = units.flatMap((unit) => Object.entries(own(this.#share.tests, unit) ?? {}));
    return tests.flatMap(([test, takes]) => (takes === isTaken ? [test] : []));
  }

  /** The same runs, with those of the units that are to go first at the front. */
  urgentFirst<Run>(runs: Run[], pathOf: (run: Run) => string): Run[] {
    const first = new Set(this.#share.first);
    const isUrgent = (run: Run) => first.has(this.unitAt(pathOf(run)));
    return first.size === 0 ? runs : [...runs.filter(isUrgent), ...runs.filter((run) => !isUrgent(run))];
  }

  record(events: Event[]): void {
    const mended = (_: string, value: unknown) => (typeof value === "string" ? wellFormed(value) : value);
    appendFileSync(this.#events, events.map((event) => `${JSON.stringify(event, mended)}\n`).join(""));
  }
}

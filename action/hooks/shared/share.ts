// A hook's side of docs/design/hooks.md: what to take, and the record of what happened.
import { randomUUID } from "node:crypto";
import { appendFileSync, readFileSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";

interface ShareFile {
  root: string;
  units: Record<string, boolean>;
  tests: Record<string, Record<string, boolean>>;
  rest: boolean;
}

export interface Start {
  workers?: number;
  spreads?: boolean;
  /** A setting that judges the whole run, in words that fit "it has ...". */
  whole?: string;
}

export type Event =
  | { type: "found"; unit: string; tests?: string[]; seconds?: number }
  | { type: "test"; unit: string; test: string; outcome: "passed" | "failed" | "skipped"; seconds: number }
  | { type: "done"; unit: string; seconds?: number; failed?: boolean }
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

  constructor(folder: string, start: Start = {}) {
    const share: ShareFile = JSON.parse(readFileSync(join(folder, "share.json"), "utf8"));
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

  record(events: Event[]): void {
    const mended = (_: string, value: unknown) => (typeof value === "string" ? wellFormed(value) : value);
    appendFileSync(this.#events, events.map((event) => `${JSON.stringify(event, mended)}\n`).join(""));
  }
}

// The runs of test binaries and of rustdoc, read from Cargo's output with the marks of stand_in.rs.
import { parse } from "node:path";
import { byLine, print } from "../shared/program.ts";

const MARK = Buffer.from("\0ci-planner\0");
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour begins with the escape character.
const COLOUR = /\x1b(\[[\d;]*m|\(B)/g;

const LONGEST_OUTPUT = 10_000;

export interface Binary {
  /** Its package's folder. */
  folder: string;
  /** What comes before the name of each of its tests. */
  prefix: string;
  tests: Map<string, "passed" | "failed" | "skipped">;
  /** What it showed of each failed test's output. */
  printed: Map<string, string>;
  /** It printed a failed run's summary, so no crash or exit cut it short. */
  isComplete: boolean;
  end?: { hasFailed: boolean; seconds: number };
}

export class Binaries {
  readonly all: Binary[] = [];
  /** The folders of the packages that were passed over. */
  readonly left = new Set<string>();
  readonly #found: (folder: string) => void;
  readonly #readLines = byLine((line) => this.#readLine(line.replace(COLOUR, "")));
  /** The start of a mark whose end has not come yet. */
  #held: Buffer = Buffer.alloc(0);
  /** The list that follows the last line "failures:". */
  #failures: string[] | undefined;
  /** The test whose output is being shown. */
  #printing: string | undefined;

  constructor(found: (folder: string) => void) {
    this.#found = found;
  }

  /** Prints all but the marks. */
  read(chunk: Buffer): void {
    let bytes = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk;
    for (;;) {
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

  flush(): void {
    print(1, this.#held);
  }

  #readMark([kind, first = "", second = ""]: string[]): void {
    this.#readLines(Buffer.from("\n"));
    [this.#failures, this.#printing] = [undefined, undefined];
    const binary = this.all.at(-1);
    if (kind !== "end") this.#found(first);
    else if (binary) binary.end = { hasFailed: first !== "0", seconds: Number(second) };
    if (kind === "left") this.left.add(first);
    if (kind !== "begin") return;
    const prefix = second && `${parse(second).name.replace(/-[\da-f]{16}$/, "")}::`;
    this.all.push({ folder: first, prefix, tests: new Map(), printed: new Map(), isComplete: false });
  }

  #readLine(line: string): void {
    const binary = this.all.at(-1);
    if (!binary || binary.end) return;
    const shown = line.match(/^---- (.+) stdout ----$/)?.[1];
    if (shown || line === "failures:") this.#printing = shown;
    else if (this.#printing)
      binary.printed.set(this.#printing, `${binary.printed.get(this.#printing) ?? ""}${line}\n`.slice(-LONGEST_OUTPUT));
    const [, test, word] =
      line.match(/^test (.+?)(?: - should panic| - compile(?: fail)?)? +\.\.\. (ok|FAILED|ignored)/) ?? [];
    if (test) binary.tests.set(test, word === "ok" ? "passed" : word === "FAILED" ? "failed" : "skipped");
    else if (line === "failures:") this.#failures = [];
    else if (/^ {4}\S/.test(line)) this.#failures?.push(line.trim());
    else if (line.startsWith("test result: FAILED")) {
      for (const name of this.#failures ?? []) binary.tests.set(name, "failed");
      [binary.isComplete, this.#failures] = [true, undefined];
    }
  }
}

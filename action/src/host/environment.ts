import { appendFileSync, writeFileSync } from "node:fs";
import { delimiter } from "node:path";
import { Failure } from "../failure.ts";
import { readSourceIfPresent, scratchPath } from "./files.ts";

export type Variables = Iterable<readonly [name: string, value: string]>;

/** What the runner gives to actions alone: their inputs, our token among them, and its own token. */
const PRIVATE = /^(INPUT_.*|ACTIONS_RUNTIME_TOKEN)$/i;

/** Windows ignores the case of names, and usually spells one `Path`. */
const keyOf = (name: string) => (process.platform === "win32" ? name.toUpperCase() : name);

/** Reads `NAME=value` lines and `NAME<<END` blocks, as the runner does. */
function assignments(text: string): [string, string][] {
  const [lines, found] = [text.split(/\r?\n/), [] as [string, string][]];
  for (let at = 0; at < lines.length; at++) {
    if (!lines[at]) continue;
    const [, name, operator, rest = ""] = /^([^=\0]+?)(=|<<)([^\0]*)$/.exec(lines[at] ?? "") ?? [];
    const end = operator === "<<" ? lines.indexOf(rest, at + 1) : at;
    if (!name || end < 0) {
      const remedy = "Write `NAME=value`, or `NAME<<END`, the value's lines and then `END`.";
      throw new Failure("environment", `line ${at + 1} of what it wrote to GITHUB_ENV sets no variable. ${remedy}`);
    }
    found.push([name, operator === "<<" ? lines.slice(at + 1, end).join("\n") : rest]);
    at = end;
  }
  return found;
}

/** The files through which one command changes the environment of later ones. */
export interface Exports {
  readonly GITHUB_ENV: string;
  readonly GITHUB_PATH: string;
}

export function newExports(): Exports {
  const files = { GITHUB_ENV: scratchPath("env"), GITHUB_PATH: scratchPath("path") };
  for (const path of Object.values(files)) writeFileSync(path, "");
  return files;
}

/** Takes what a command wrote, and passes it on to the workflow's later steps. */
function relayed(exports: Exports, name: keyof Exports): string {
  const [text, outer] = [readSourceIfPresent(exports[name])?.text ?? "", process.env[name]];
  if (text && outer) appendFileSync(outer, `${text}\n`);
  return text;
}

/** The variables of a series of commands. */
export class Environment {
  readonly #exported: [string, string][] = [];
  readonly #folders: string[] = [];

  for(own: Variables): NodeJS.ProcessEnv {
    const inherited = Object.entries(process.env).filter(([name]) => !PRIVATE.test(name));
    const all = new Map([...inherited, ...this.#exported, ...own].map((entry) => [keyOf(entry[0]), entry]));
    const [name, path] = all.get("PATH") ?? ["PATH", ""];
    all.set("PATH", [name, [...this.#folders, path].filter(Boolean).join(delimiter)]);
    return Object.fromEntries(all.values());
  }

  absorb(exports: Exports): void {
    for (const folder of relayed(exports, "GITHUB_PATH").split(/\r?\n/).filter(Boolean)) this.#folders.unshift(folder);
    this.#exported.push(...assignments(relayed(exports, "GITHUB_ENV")));
  }
}

import { readdirSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { entriesOf, tryGit } from "./git.ts";

const NEVER_ENTERED = new Set([".git", "node_modules"]);

function walk(directory: string, folder: string): string {
  if (!statSync(join(directory, folder), { throwIfNoEntry: false })?.isDirectory()) return "";
  let paths = "";
  for (const entry of readdirSync(join(directory, folder), { withFileTypes: true })) {
    if (!entry.isDirectory()) paths += `${folder}${entry.name}\0`;
    else if (!NEVER_ENTERED.has(entry.name)) paths += walk(directory, `${folder}${entry.name}/`);
  }
  return paths;
}

interface KnownToGit {
  readonly tracked: string[];
  readonly untracked: string[];
}

function askGit(cwd: string, folder: string): KnownToGit {
  const list = (...flags: string[]) =>
    entriesOf(tryGit(["ls-files", "-z", ...flags, "--", folder || "."], { cwd }) ?? "");
  const tracked = list("--recurse-submodules");
  if (tracked.length === 0) return { tracked, untracked: [] };
  const deleted = new Set(list("--deleted"));
  const untracked = list("--others", "--exclude-standard", "--exclude=node_modules");
  return { tracked: tracked.filter((path) => !deleted.has(path)), untracked };
}

/** The files as they are when first asked for. Git is asked once, however many suites look. */
export class Tree {
  #here: KnownToGit | undefined;

  /**
   * The files under `folder` (empty, or ending in a slash), relative to `directory`, each ending in NUL. What git
   * ignores is left out, unless git tracks nothing there, as in a build folder or outside a repository.
   */
  filesUnder(directory: string, folder: string): string {
    const isOutside = (path: string) => isAbsolute(path) || path.split("/").includes("..");
    const elsewhere = isOutside(directory) || isOutside(folder);
    if (!elsewhere) this.#here ??= askGit(".", "");
    const known = (!elsewhere && this.#here) || askGit(directory || ".", folder);
    const base = directory && !elsewhere ? `${directory}/` : "";
    const start = base + folder;
    const within = (paths: string[]) =>
      paths
        .filter((path) => path.startsWith(start))
        .map((path) => `${path.slice(base.length)}\0`)
        .join("");
    const tracked = within(known.tracked);
    return tracked ? tracked + within(known.untracked) : walk(directory, folder);
  }
}

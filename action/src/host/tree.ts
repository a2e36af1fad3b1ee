import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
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

function knownToGit(directory: string, folder: string): string | undefined {
  const list = (...flags: string[]) => tryGit(["ls-files", "-z", ...flags, "--", folder || "."], { cwd: directory });
  const tracked = list("--recurse-submodules");
  if (!tracked) return undefined;
  const deleted = new Set(entriesOf(list("--deleted") ?? ""));
  const kept =
    deleted.size > 0
      ? entriesOf(tracked)
          .flatMap((path) => (deleted.has(path) ? [] : `${path}\0`))
          .join("")
      : tracked;
  return kept + (list("--others", "--exclude-standard", "--exclude=node_modules") ?? "");
}

/**
 * The files under `folder` (empty, or ending in a slash), relative to `directory`, each ending in NUL. What git
 * ignores is left out, unless git tracks nothing there, as in a build folder or outside a repository.
 */
export function filesUnder(directory: string, folder: string): string {
  return knownToGit(directory || ".", folder) || walk(directory, folder);
}

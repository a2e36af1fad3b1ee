import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { tryGit } from "./git.ts";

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
  return tracked && tracked + (list("--others", "--exclude-standard", "--exclude=node_modules") ?? "");
}

/**
 * The files under `folder` (empty, or ending in a slash), relative to `directory`, each ending in NUL. What git
 * ignores is left out, unless git tracks nothing there, as in a build folder or outside a repository.
 */
export function filesUnder(directory: string, folder: string): string {
  return knownToGit(directory || ".", folder) || walk(directory, folder);
}

/** The size of a file. A folder, or a path that git knows but the disk no longer has, has none. */
export function fileSize(path: string): number | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : undefined;
}

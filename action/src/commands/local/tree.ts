import { lstatSync } from "node:fs";
import { posix } from "node:path";
import type { Tree } from "../../core.ts";
import { entriesOf, git, headCommit } from "../../host/git.ts";

function stampOf(path: string): string | undefined {
  const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  // A submodule's folder changes with every file that is built in it.
  return stats && (stats.isDirectory() ? "folder" : `${stats.ino} ${stats.size} ${stats.mtimeNs}`);
}

/** Looks at the whole working tree, and knows which files were written since the look before, even if changed back. */
export class TreeWatch {
  #stamps: Map<string, string | undefined> | undefined;

  look(): Tree {
    const tracked = entriesOf(git(["ls-files", "-z", "-v", "--", ":/"], { env: { GIT_LITERAL_PATHSPECS: "0" } }));
    const [before, stamps] = [this.#stamps, new Map(tracked.map((entry) => [entry.slice(2), stampOf(entry.slice(2))]))];
    this.#stamps = stamps;
    const prefix = git(["rev-parse", "--show-prefix"]).trimEnd();
    const flags = ["--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=none"];
    const status = entriesOf(git(["--no-optional-locks", "status", ...flags]));
    const paths = (untracked: boolean) =>
      status
        .filter((entry) => entry.startsWith("??") === untracked)
        .map((entry) => posix.relative(`/${prefix}`, `/${entry.slice(3)}`));
    return {
      head: headCommit() ?? "",
      changed: paths(false),
      untracked: paths(true),
      // A sparse checkout's absent files are marked too, but hide nothing.
      hidden: tracked
        .filter((entry) => /^[a-z]/.test(entry) || (entry[0] === "S" && stamps.get(entry.slice(2))))
        .map((entry) => entry.slice(2)),
      written: [...(before ?? [])].filter(([path, stamp]) => stamps.get(path) !== stamp).map(([path]) => path),
    };
  }

  /** Forgets the writes so far. */
  reset(): void {
    this.#stamps = undefined;
  }
}

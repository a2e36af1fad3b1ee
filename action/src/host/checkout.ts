import { copyFileSync, statSync, utimesSync } from "node:fs";
import { resolve } from "node:path";
import { scratchPath } from "./files.ts";
import { entriesOf, type GitOptions, git, tryGit } from "./git.ts";

/** In a container job the checkout belongs to another user. Its commands are about to run, so it is trusted. */
const TRUSTING = ["-c", "safe.directory=*"];

/** Without git, `actions/checkout` unpacks an archive of the run's commit. */
export function checkedOutCommit(): string | undefined {
  return tryGit([...TRUSTING, "rev-parse", "--verify", "--quiet", "HEAD"])?.trim() ?? process.env.GITHUB_SHA;
}

/** Watches a checkout's tracked files through an index of its own, and so leaves the user's index alone. */
export class TrackedFiles {
  readonly #options: GitOptions;
  readonly #setAside: { tree: string; paths: string }[] = [];
  #baseline = "";

  private constructor(options: GitOptions) {
    this.#options = options;
  }

  /** There is nothing to watch outside a repository. */
  static watch(): TrackedFiles | undefined {
    const [top, index] =
      tryGit([...TRUSTING, "rev-parse", "--show-toplevel", "--git-path", "index"])?.split("\n") ?? [];
    const stats = index && statSync(resolve(index), { throwIfNoEntry: false });
    if (!top || !index || !stats) return undefined;
    const own = scratchPath("index");
    copyFileSync(index, own);
    // Git looks into files that are as new as the index, so the copy must not seem newer.
    utimesSync(own, stats.atime, stats.mtime);
    const files = new TrackedFiles({ cwd: top, env: { GIT_INDEX_FILE: own } });
    files.#baseline = files.#snapshot() ?? "";
    return files.#baseline ? files : undefined;
  }

  #snapshot(): string | undefined {
    const added = tryGit([...TRUSTING, "add", "--update"], this.#options) !== undefined;
    return added ? tryGit([...TRUSTING, "write-tree"], this.#options)?.trim() : undefined;
  }

  #restore(tree: string, paths: string): void {
    const args = [
      "restore",
      `--source=${tree}`,
      "--staged",
      "--worktree",
      "--pathspec-from-file=-",
      "--pathspec-file-nul",
    ];
    git([...TRUSTING, ...args], { ...this.#options, input: paths });
  }

  /** The files that changed since the last look. With `setAside`, the change is undone until `putBack`. */
  changes(setAside: boolean): string[] {
    const tree = this.#snapshot() ?? this.#baseline;
    if (tree === this.#baseline) return [];
    const compare = ["diff-tree", "-r", "-z", "--name-only", "--ignore-submodules", this.#baseline, tree];
    const paths = git([...TRUSTING, ...compare], this.#options);
    if (setAside && paths) {
      this.#setAside.push({ tree, paths });
      this.#restore(this.#baseline, paths);
    } else {
      this.#baseline = tree;
    }
    return entriesOf(paths);
  }

  /** The workflow's later steps see what the commands changed. Of two changes to a file, the later stays. */
  putBack(): void {
    const later = new Set<string>();
    for (const { tree, paths } of this.#setAside.splice(0).reverse()) {
      const own = entriesOf(paths).filter((path) => !later.has(path));
      if (own.length > 0) this.#restore(tree, `${own.join("\0")}\0`);
      for (const path of own) later.add(path);
    }
  }
}

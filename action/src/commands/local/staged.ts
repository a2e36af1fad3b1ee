// What a hook is about: the commit or the push that git is making.
import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import type { Changes } from "../../core.ts";
import { Failure } from "../../failure.ts";
import { changesSince, diff } from "../../host/changes.ts";
import { scratchPath } from "../../host/files.ts";
import { entriesOf, git, tryGit } from "../../host/git.ts";
import { commitNamed, defaultBranch, gitLine } from "../../host/refs.ts";

/** Up to this length, naming the staged files to git spares it a look at all the others. */
const MAX_NAMED_BYTES = 6_000;
/** A larger file counts as changed if it was written at all. */
const MAX_READ_BYTES = 4 << 20;

/**
 * Git tells a hook where the repository is. A suite that makes repositories of its own would inherit that, and change
 * this one instead. Only the index of `git commit -a` or `git commit FILE` cannot be found in any other way.
 */
export function dropHookVariables(): void {
  const { env } = process;
  const unset = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const found = () => tryGit(["rev-parse", "--absolute-git-dir", "--show-toplevel"], { env: unset })?.split("\n");
  const [folder, top] = ((env.GIT_DIR || env.GIT_INDEX_FILE) && found()) || [];
  if (!folder || !top || (env.GIT_DIR && resolve(top, env.GIT_DIR) !== resolve(folder))) return;
  const index = env.GIT_INDEX_FILE && resolve(top, env.GIT_INDEX_FILE);
  for (const name of Object.keys(unset)) delete env[name];
  if (index && index !== resolve(folder, "index")) env.GIT_INDEX_FILE = index;
}

/** Git names the file from the top folder. */
export function messageFile(path: string): string {
  const found = existsSync(path) ? resolve(path) : resolve(gitLine("rev-parse", "--show-toplevel") ?? ".", path);
  if (existsSync(found)) return found;
  throw new Failure("input", `${path} does not exist\n  Give the file that holds the commit's message.`);
}

export class Staged {
  readonly changes: Changes;
  /** Links and submodules are left out: tools that take files refuse them. */
  readonly files: string[];
  #before = "";

  constructor() {
    this.changes = { ...diff("--cached"), base: "HEAD" };
    this.files = (this.changes.paths ?? []).filter(
      (path) => lstatSync(path, { throwIfNoEntry: false })?.isFile() ?? true,
    );
  }

  /** If a staged file has unstaged changes too, moves to a copy of what is staged. The user's files are never touched. */
  enter(): boolean {
    const named = this.files.join(" ").length > MAX_NAMED_BYTES ? [] : this.files;
    const flags = ["--name-only", "-z", "--no-renames", "--no-relative", "--ignore-submodules"];
    const unstaged = this.files.length > 0 ? entriesOf(git(["diff", ...flags, "--", ...named])) : [];
    const prefix = unstaged.length > 0 ? (gitLine("rev-parse", "--show-prefix") ?? "") : "";
    const staged = new Set(this.files.map((path) => posix.join(prefix, path)));
    const isPartial = unstaged.some((path) => staged.has(path));
    if (isPartial) enterCopy();
    this.#before = this.#contents();
    return isPartial;
  }

  /** Whether a suite changed a staged file, so that what passed is not what would be committed. */
  wasChanged(): boolean {
    return this.#contents() !== this.#before;
  }

  #contents(): string {
    const digest = createHash("sha256");
    for (const path of this.files) {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      digest.update(`${stats?.size}\0`);
      digest.update(stats?.isFile() && stats.size <= MAX_READ_BYTES ? readFileSync(path) : `${stats?.mtimeMs}`);
    }
    return digest.digest("hex");
  }
}

/** What git ignores, such as installed dependencies, is linked in, and so are submodules. */
function enterCopy(): void {
  const [top = "", folder, prefix = ""] = git([
    "rev-parse",
    "--show-toplevel",
    "--absolute-git-dir",
    "--show-prefix",
  ]).split("\n");
  const [copy, start] = [scratchPath("staged"), process.cwd()];
  const list = (...flags: string[]) => entriesOf(git(["ls-files", "-z", ...flags], { cwd: top }));
  mkdirSync(join(copy, prefix), { recursive: true });
  const submodules = list("--stage").flatMap((entry) => /^160000 [^\t]*\t(.*)/s.exec(entry)?.[1] ?? []);
  const files = list().filter((path) => !submodules.includes(path));
  git(["checkout-index", `--prefix=${copy}/`, "-z", "--stdin"], {
    cwd: top,
    input: files.map((path) => `${path}\0`).join(""),
  });
  for (const path of [...submodules, ...list("--others", "--ignored", "--exclude-standard", "--directory")]) {
    const [target, link] = [resolve(top, path), resolve(copy, path)];
    if (existsSync(link) || !existsSync(target)) continue;
    mkdirSync(dirname(link), { recursive: true });
    // Windows lets anyone link a folder, but not a file.
    if (process.platform === "win32" && lstatSync(target).isFile()) writeFileSync(link, readFileSync(target));
    else symlinkSync(target, link, "junction");
  }
  writeFileSync(join(copy, ".git"), `gitdir: ${folder}\n`);
  if (process.env.GIT_WORK_TREE) process.env.GIT_WORK_TREE = copy;
  process.prependListener("exit", () => process.chdir(start));
  process.chdir(join(copy, prefix));
}

/** From the lines that git gives a `pre-push` hook, the commits that are pushed, each with the one that it replaces. */
export function pushedCommits(): { commit?: string; replaces?: string }[] {
  const lines = readFileSync(0, "utf8")
    .split("\n")
    .filter((line) => line.trim());
  const known = (id = "") => (/[^0]/.test(id) ? commitNamed(id) : undefined);
  return lines
    .map((line) => line.trim().split(" ").slice(-3))
    .map(([id, , old]) => ({ commit: known(id), replaces: known(old) }));
}

/** What changed since the first of these that exists, or else since the default branch. */
export function changesSinceAny(...bases: (string | undefined)[]): Changes {
  const defaults = [defaultBranch() ?? [], "main", "master"].flat().map((branch) => `refs/remotes/origin/${branch}`);
  const base = [...bases, ...defaults].find((base) => base && tryGit(["merge-base", "--end-of-options", base, "HEAD"]));
  return base ? changesSince(base) : { doubt: "nothing is known to compare with" };
}

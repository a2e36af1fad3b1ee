import { tryGit } from "./git.ts";

/** The one line that git printed, if it succeeded and printed any. */
export function gitLine(...args: string[]): string | undefined {
  return tryGit(args)?.replace(/\n$/, "") || undefined;
}

export function commitNamed(revision: string): string | undefined {
  return gitLine("rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`);
}

/** The default branch of `origin`, if this clone knows it. */
export function defaultBranch(): string | undefined {
  return gitLine("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")?.replace("refs/remotes/origin/", "");
}

import { spawnSync } from "node:child_process";
import { Failure } from "../failure.ts";
import { MAX_FILE_BYTES } from "./files.ts";

export interface GitOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
  readonly timeout?: number;
}

function spawnGit(args: readonly string[], options: GitOptions) {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: "0", GIT_LITERAL_PATHSPECS: "1", ...options.env };
  return spawnSync("git", args, { ...options, env, encoding: "utf8", maxBuffer: MAX_FILE_BYTES });
}

/** What git printed, or `undefined` if it failed or is not installed. */
export function tryGit(args: readonly string[], options: GitOptions = {}): string | undefined {
  const { status, stdout } = spawnGit(args, options);
  return status === 0 ? stdout : undefined;
}

export function git(args: readonly string[], options: GitOptions = {}): string {
  const { status, stdout, stderr, error } = spawnGit(args, options);
  if (status !== 0) throw new Failure("environment", `git ${args[0]} failed: ${error?.message ?? stderr.trim()}`);
  return stdout;
}

/** The entries of output made with `-z`. */
export function entriesOf(output: string): string[] {
  return output.split("\0").slice(0, -1);
}

/** The commit that is checked out, if this is a repository with one. */
export function headCommit(cwd?: string): string | undefined {
  return tryGit(["rev-parse", "--verify", "--quiet", "HEAD"], { cwd })?.trim();
}

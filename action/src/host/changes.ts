import { type Changes, type Comparison, lastGreenCommit } from "../core.ts";
import { Failure, headline } from "../failure.ts";
import { entriesOf, git, tryGit } from "./git.ts";
import type { GitHub } from "./github.ts";
import { commitNamed } from "./refs.ts";

const FETCH_MILLISECONDS = 60_000;
const SUBMODULE_MODE = "160000";

type Diff = Required<Pick<Changes, "paths" | "deleted" | "renames" | "submodules">>;

/** A shallow clone lacks the base, so it is fetched alone. A full clone must not become shallow. */
function fetchCommit(commit: string): string {
  if (!commitNamed(commit)) {
    const depth = tryGit(["rev-parse", "--is-shallow-repository"])?.trim() === "true" ? ["--depth=1"] : [];
    const flags = ["--quiet", "--no-tags", "--no-recurse-submodules", ...depth];
    git(["fetch", ...flags, "--end-of-options", "origin", commit], { timeout: FETCH_MILLISECONDS });
  }
  return commit;
}

/** What differs between two sides, given as to `git diff`, as paths relative to the current folder. */
export function diff(...sides: string[]): Diff {
  const prefix = git(["rev-parse", "--show-prefix"]).trimEnd();
  const up = "../".repeat(prefix.split("/").length - 1);
  const here = (path = "") => (path.startsWith(prefix) ? path.slice(prefix.length) : up + path);
  const flags = ["--raw", "-z", "--find-renames", "-l200", "--no-relative", "--ignore-submodules=untracked"];
  const entries = entriesOf(git(["diff", ...flags, ...sides, "--"])).reverse();
  const changes: Diff = { paths: [], deleted: [], renames: [], submodules: [] };
  for (let header = entries.pop(); header; header = entries.pop()) {
    const [path, [oldMode, newMode, , , status = ""]] = [here(entries.pop()), header.slice(1).split(" ")];
    (/^[DR]/.test(status) ? changes.deleted : changes.paths).push(path);
    if (oldMode === SUBMODULE_MODE || newMode === SUBMODULE_MODE) changes.submodules.push(path);
    if (status.startsWith("R")) {
      const renamed = here(entries.pop());
      changes.paths.push(renamed);
      changes.renames.push([path, renamed]);
    }
  }
  return changes;
}

/** The commit at which HEAD left `ref`. */
export function forkedFrom(ref: string): string {
  const commit = commitNamed(ref);
  if (commit) return tryGit(["merge-base", commit, "HEAD"])?.trim() ?? commit;
  const remedy = "Give a branch, tag or commit that has been fetched, such as `origin/main`.";
  throw new Failure("input", `git knows no commit \`${ref}\` here\n  ${remedy}`);
}

/** What each of the latest commits on this line changed. A shallow clone may have fewer. */
export function recentChanges(commits: number): Changes[] {
  const lines = git(["rev-list", "--first-parent", "--parents", `--max-count=${commits}`, "HEAD", "--"]).split("\n");
  return lines
    .map((line) => line.split(" "))
    .flatMap(([commit, parent]) => (commit && parent ? [diff(parent, commit)] : []));
}

/** What the commits and the working tree changed since they left `ref`, new files included. */
export function changesSince(ref: string): Changes {
  const base = forkedFrom(ref);
  const [changes, committed] = [diff(base), diff(base, "HEAD")];
  const untracked = entriesOf(
    git(["ls-files", "-z", "--others", "--exclude-standard", "--", ":/"], { env: { GIT_LITERAL_PATHSPECS: "0" } }),
  );
  const paths = [...changes.paths, ...committed.paths, ...committed.deleted, ...untracked];
  return { ...changes, paths, submodules: [...changes.submodules, ...committed.submodules], base: ref };
}

async function forkPoint(branch: string, github: () => GitHub): Promise<string> {
  const local = tryGit(["merge-base", `refs/remotes/origin/${branch}`, "HEAD"])?.trim();
  if (local) return local;
  const basehead = `${branch}...${commitNamed("HEAD")}`;
  const reply = await github().request("GET /repos/{owner}/{repo}/compare/{basehead}", { basehead, per_page: 1 });
  return JSON.parse(reply.text).merge_base_commit.sha;
}

async function baseOf(comparison: Comparison, github: () => GitHub): Promise<string> {
  switch (comparison.kind) {
    case "none":
      throw new Failure("environment", comparison.reason);
    case "commit":
      return comparison.base;
    case "branch":
      return forkPoint(comparison.branch, github);
    case "pull-request": {
      if (commitNamed("HEAD") === comparison.head) return forkPoint(comparison.branch, github);
      // A shallow clone hides HEAD's parents from every command but this one.
      const header = git(["cat-file", "commit", "HEAD"]).split("\n\n")[0] ?? "";
      const [base, head] = [...header.matchAll(/^parent (\w+)$/gm)].map((match) => match[1]);
      if (base && head === comparison.head) return base;
      throw new Failure("environment", "the checkout is neither the pull request's head nor its test merge");
    }
    case "last-green": {
      const query = { workflow_id: comparison.workflow, branch: comparison.branch, status: "success", per_page: 20 };
      const runs = await github().request("GET /repos/{owner}/{repo}/actions/workflows/{workflow_id}/runs", query);
      const commit = lastGreenCommit(runs.text, comparison.branch);
      if (commit) return commit;
      throw new Failure("environment", "this workflow has no green run on the branch yet");
    }
  }
}

/** The commit that the event's change is measured from, fetched if need be. */
export async function baseOfEvent(comparison: Comparison, github: () => GitHub): Promise<string> {
  return fetchCommit(await baseOf(comparison, github));
}

/** What the event changed. Any trouble becomes a doubt, which selects everything. */
export async function changesOfEvent(comparison: Comparison, github: () => GitHub): Promise<Changes> {
  if (comparison.kind === "none") return {};
  try {
    const base = await baseOfEvent(comparison, github);
    return { ...diff(base, "HEAD"), base };
  } catch (error) {
    return { doubt: `the changed paths are unknown (${headline(error)})` };
  }
}

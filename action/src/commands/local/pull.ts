import { type Pull, readPulls } from "../../core.ts";
import { Failure } from "../../failure.ts";
import { headCommit } from "../../host/git.ts";
import { type GitHub, GitHubFailure, tokenRemedy } from "../../host/github.ts";
import { siteOfRemote } from "../../host/github-site.ts";
import { defaultBranch, gitLine } from "../../host/refs.ts";

export function requireToken(github: GitHub, otherwise = ""): void {
  if (github.hasToken) return;
  throw new Failure(
    "environment",
    `there is no token for ${github.site.host}\n  ${tokenRemedy(github.site)}${otherwise}`,
  );
}

export async function pullNumbered(github: GitHub, given: string | number): Promise<Pull> {
  const number = /^#?(\d{1,9})$/.exec(String(given).trim())?.[1];
  const reply = number && (await github.request("GET /repos/{owner}/{repo}/pulls/{number}", { number }));
  const [pull] = reply ? readPulls(reply.text) : [];
  if (pull) return pull;
  throw new Failure("input", `\`${given}\` is not the number of a pull request`);
}

/** A branch is known on GitHub by its own name or by its upstream's, unless it merely started from the default branch. */
async function* candidates(github: GitHub, head: string): AsyncGenerator<Pull> {
  const branch = gitLine("symbolic-ref", "--quiet", "HEAD")?.replace("refs/heads/", "");
  const setting = (key: string) => branch && gitLine("config", "--get", `branch.${branch}.${key}`);
  const [, kind, upstream] = /^refs\/(heads|pull)\/(.+)$/.exec(setting("merge") ?? "") ?? [];
  if (kind === "pull") return yield await pullNumbered(github, upstream?.split("/")[0] ?? "");
  const remote = setting("pushRemote") || setting("remote") || "origin";
  const owner = siteOfRemote(gitLine("remote", "get-url", "--", remote) ?? remote)?.owner ?? github.site.owner;
  for (const name of new Set([branch, upstream === defaultBranch() ? undefined : upstream])) {
    const query = { head: `${owner}:${name}`, state: "open" };
    if (name) yield* readPulls((await github.request("GET /repos/{owner}/{repo}/pulls", query)).text);
  }
  try {
    const reply = await github.request("GET /repos/{owner}/{repo}/commits/{head}/pulls", { head });
    yield* readPulls(reply.text).filter((pull) => pull.open && pull.head === head);
  } catch (error) {
    // A commit that was never pushed.
    if (!(error instanceof GitHubFailure && [404, 422].includes(error.status ?? 0))) throw error;
  }
}

/** The open pull request whose head is checked out, or else the branch's. */
export async function pullOfCheckout(github: GitHub): Promise<Pull | undefined> {
  const head = headCommit();
  if (!head) return undefined;
  let ofBranch: Pull | undefined;
  for await (const pull of candidates(github, head)) {
    if (pull.head === head) return pull;
    ofBranch ??= pull;
  }
  return ofBranch;
}

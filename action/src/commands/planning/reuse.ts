import { setTimeout as sleep } from "node:timers/promises";
import type { CleanTree, Evidence, Planner } from "../../core.ts";
import { Failure, headline } from "../../failure.ts";
import { downloadText } from "../../host/artifacts.ts";
import { tryGit } from "../../host/git.ts";
import type { GitHub } from "../../host/github.ts";
import type { Ui } from "../../ui.ts";

const BUDGET = { requests: 15, seconds: 20 };

function cleanTree(): CleanTree | undefined {
  if (tryGit(["status", "--porcelain", "--untracked-files=no"]) !== "") return undefined;
  const [id, folder = ""] = tryGit(["rev-parse", "HEAD^{tree}", "--show-prefix"])?.split("\n") ?? [];
  return id ? { id, folder } : undefined;
}

async function gatherProofs(evidence: Evidence, github: GitHub, token: string): Promise<void> {
  const listed = await github.request("GET /repos/{owner}/{repo}/actions/artifacts", { name: evidence.artifact });
  for (const [id, run] of evidence.artifacts(listed.text)) {
    const url = evidence.trustedRun(
      (await github.request("GET /repos/{owner}/{repo}/actions/runs/{run}", { run })).text,
    );
    const findBy = { token, workflowRunId: run, repositoryOwner: github.site.owner, repositoryName: github.site.repo };
    if (url) evidence.addProofs(url, (await downloadText({ id, name: evidence.artifact, size: 0 }, findBy)).text);
  }
}

async function gatherStatuses(evidence: Evidence, github: GitHub): Promise<void> {
  if (!evidence.gatedCommit) return;
  const pulls = await github.request("GET /repos/{owner}/{repo}/commits/{sha}/pulls", { sha: evidence.gatedCommit });
  for (const sha of evidence.gatedHeads(pulls.text)) {
    const url = evidence.sameTree((await github.request("GET /repos/{owner}/{repo}/git/commits/{sha}", { sha })).text);
    if (url) evidence.addStatuses(url, await github.pages("GET /repos/{owner}/{repo}/commits/{sha}/statuses", { sha }));
  }
}

/** The toolkit's download has no time limit of its own. */
async function outOfTime(): Promise<never> {
  await sleep(BUDGET.seconds * 1000, undefined, { ref: false });
  throw new Failure("environment", `GitHub did not answer within ${BUDGET.seconds}s`);
}

/** Takes what already passed out of the selection. Where proof cannot be had, the suite just runs. */
export async function reuse(planner: Planner, connect: () => GitHub, token: string | undefined, ui: Ui): Promise<void> {
  const tree = planner.leavesProof ? cleanTree() : undefined;
  const evidence = tree && planner.evidence(tree);
  if (!evidence || !token) return;
  const attempt = (gather: (github: GitHub) => Promise<void>) =>
    Promise.race([(async () => gather(connect().within(BUDGET)))(), outOfTime()]).catch((error) =>
      ui.warn(`Some proof for \`reuse\` could not be read: ${headline(error)}`),
    );
  await Promise.all([
    attempt((github) => gatherProofs(evidence, github, token)),
    attempt((github) => gatherStatuses(evidence, github)),
  ]);
  planner.reuse(evidence);
}

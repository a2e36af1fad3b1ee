import { type ReceiptArtifact, receiptArtifacts, type Source, type TeachingRun, teachingRuns } from "../../core.ts";
import { Failure } from "../../failure.ts";
import { downloadTexts } from "../../host/artifacts.ts";
import { connectOrFail, type GitHub, tokenRemedy } from "../../host/github.ts";
import { findSite } from "../../host/github-site.ts";
import type { Ui } from "../../ui.ts";

const MOST_RUNS = 50;
/** Each run that is looked at costs a request, whether or not it has receipts. */
const MOST_LOOKED_AT = 200;
const MOST_PAGES = 10;

type RunWithReceipts = TeachingRun & { artifacts: ReceiptArtifact[] };

/** Newest first. */
async function findRuns(github: GitHub, wanted: number, workflow: string | undefined): Promise<RunWithReceipts[]> {
  const found: RunWithReceipts[] = [];
  const list = workflow ? "workflows/{workflow}/runs" : "runs";
  let [lookedAt, pages] = [0, 0];
  for await (const page of github.eachPage(`GET /repos/{owner}/{repo}/actions/${list}`, {
    workflow,
    status: "completed",
  })) {
    for (const run of teachingRuns(page)) {
      const listing = await github.pages("GET /repos/{owner}/{repo}/actions/runs/{run}/artifacts", { run: run.id });
      const artifacts = receiptArtifacts(listing);
      if (artifacts.length > 0) found.push({ ...run, artifacts });
      if (found.length === wanted || ++lookedAt === MOST_LOOKED_AT) return found;
    }
    if (++pages === MOST_PAGES) break;
  }
  return found;
}

/** The receipts of the latest runs that may teach, oldest first. Only the newest run may prune. */
export async function* recentRuns(
  count: string,
  values: { readonly workflow: string | undefined; readonly token: string | undefined },
  ui: Ui,
): AsyncGenerator<{ receipts: Source[]; complete: boolean }> {
  const wanted = Number(count);
  if (!Number.isInteger(wanted) || wanted < 1 || wanted > MOST_RUNS) {
    throw new Failure("input", `\`from-runs\` is \`${count}\`\n  Give a whole number from 1 to ${MOST_RUNS}.`);
  }
  const whereabouts = { token: values.token, entry: ui.entry };
  const [github, token] = [connectOrFail(whereabouts), findSite(whereabouts)?.token];
  if (!token) throw new Failure("input", `receipts can be downloaded only with a token\n  ${tokenRemedy(github.site)}`);
  // The toolkit reads this when it loads, and would otherwise send the token to github.com.
  process.env.GITHUB_API_URL = github.site.apiUrl;

  const runs = await findRuns(github, wanted, values.workflow?.split("/").at(-1));
  if (runs.length === 0)
    ui.warn(`No recent run of ${github.repository} has receipts. Name the \`workflow\` that runs the plan.`);
  for (const run of runs.toReversed()) {
    ui.log(`Reading the receipts of run ${run.id}`);
    const findBy = {
      token,
      workflowRunId: run.id,
      repositoryOwner: github.site.owner,
      repositoryName: github.site.repo,
    };
    const { sources, failed } = await downloadTexts(
      run.artifacts.map((artifact) => ({ ...artifact, size: 0 })),
      findBy,
    );
    if (failed[0]) throw new Failure("environment", `${failed[0]}\n  Nothing was written. Try again.`);
    yield { receipts: sources, complete: run.passed && run === runs[0] };
  }
}

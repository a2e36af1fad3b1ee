import type { Planner } from "../../core.ts";
import { headline } from "../../failure.ts";
import type { GitHub } from "../../host/github.ts";

/** Tells the planner how long recent jobs queued, if it wants to know. No trouble here fails a plan. */
export async function observeWaits(planner: Planner, connect: () => GitHub): Promise<void> {
  const workflow = planner.workflowToSample();
  if (!workflow) return;
  const jobs: string[] = [];
  let trouble: string | undefined;
  try {
    const github = connect();
    const runs = await github.request("GET /repos/{owner}/{repo}/actions/workflows/{workflow}/runs", {
      workflow,
      per_page: 10,
    });
    for (const run of planner.runsToSample(runs.text)) {
      jobs.push(
        (await github.request("GET /repos/{owner}/{repo}/actions/runs/{run}/jobs", { run, per_page: 100 })).text,
      );
    }
  } catch (error) {
    trouble = headline(error);
  }
  planner.observeWaits(jobs, Date.now(), trouble);
}

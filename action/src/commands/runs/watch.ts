import { setTimeout as sleep } from "node:timers/promises";
import { defineCommand } from "../../command.ts";
import { type Cause, type Context, cancellationArtifact, Watch, watchExemption } from "../../core.ts";
import { messageOf } from "../../failure.ts";
import { uploadText } from "../../host/artifacts.ts";
import { workflowContext } from "../../host/context.ts";
import { connectOrFail, type GitHub, GitHubFailure } from "../../host/github.ts";
import type { Ui } from "../../ui.ts";
import { tokenOption } from "../options.ts";

/** After a passing fault there are none. */
async function jobPages(github: GitHub, { runId: id, attempt }: Context): Promise<string[]> {
  try {
    return await github.pages("GET /repos/{owner}/{repo}/actions/runs/{id}/attempts/{attempt}/jobs", { id, attempt });
  } catch (error) {
    if (error instanceof GitHubFailure && error.mayPass && !error.isRateLimit) return [];
    throw error;
  }
}

/** Without the record, the gate could not say why the run was cancelled. */
async function cancel(github: GitHub, { runId: id, attempt = 1 }: Context, cause: Cause): Promise<void> {
  await uploadText(cancellationArtifact(attempt), "cancelled.json", JSON.stringify(cause));
  await github.request("POST /repos/{owner}/{repo}/actions/runs/{id}/cancel", { id });
}

async function keepWatch(watch: Watch, github: GitHub, context: Context, ui: Ui): Promise<void> {
  const started = performance.now();
  for (;;) {
    const pages = await jobPages(github, context);
    const elapsed = (performance.now() - started) / 1000;
    const { pause, cause, message } = watch.next({ pages, elapsed, rateLeft: github.rateLeft });
    if (cause) await cancel(github, context, cause);
    if (typeof pause !== "number") return ui.log(message);
    await sleep(pause * 1000);
  }
}

export const watch = defineCommand({
  name: "watch",
  about: "Cancel the rest of a pull request's run at its first blocking failure",
  only: "action",
  options: {
    "watch-jobs": {
      value: "name",
      repeats: true,
      about: "Names of jobs whose failure blocks, besides the plan's rows. `*` stands for anything",
    },
    interval: { value: "duration", about: "The shortest time between two looks at the jobs. Default: 15s" },
    ...tokenOption,
  },
  examples: [],
  async run(values, ui) {
    const runner = process.env.RUNNER_NAME ?? "";
    const watch = new Watch({ jobs: values["watch-jobs"], interval: values.interval, runner });
    const context = workflowContext();
    const exemption = context ? watchExemption(context) : "this is no workflow run";
    if (!context || exemption) return ui.log(`Nothing to watch: ${exemption}.`);
    // Watching only saves money, so its own troubles must not turn a run red.
    try {
      await keepWatch(watch, connectOrFail({ token: values.token, entry: ui.entry }), context, ui);
    } catch (error) {
      ui.warn(`The run goes on unwatched: ${messageOf(error)}`);
    }
  },
});

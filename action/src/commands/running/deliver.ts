import type { Planned, StepOutputs } from "../../core.ts";
import { messageOf } from "../../failure.ts";
import { hasArtifactService, uniqueName, uploadText } from "../../host/artifacts.ts";
import type { Ui } from "../../ui.ts";

export const planOutputs: Record<string, string> = {
  matrix: "The jobs, for `strategy.matrix`. A named lane has `matrix-LANE`",
  "has-work": "`true` if the matrix has a job. A named lane has `has-work-LANE`",
  "max-parallel": "For `strategy.max-parallel`. A named lane has `max-parallel-LANE`",
  "fail-fast": "`true` if the matrix should stop at its first failure",
  plan: "What the gate must see",
};

/** A small plan is uploaded too: that shows whether receipts can be. */
async function outputsOf(planned: Planned): Promise<StepOutputs> {
  const [runId, artifact] = [process.env.GITHUB_RUN_ID ?? "", planned.artifact()];
  if (!artifact) return planned.outputs(runId, "");
  if (!hasArtifactService()) return planned.outputsWithoutArtifacts(runId);
  return uploadText(uniqueName(artifact.prefix), "jobs.txt", artifact.text).then(
    () => planned.outputs(runId, artifact.text),
    (error) => planned.outputsWithoutArtifacts(runId, messageOf(error)),
  );
}

/** Hands a plan to the workflow's later jobs. */
export async function deliver(planned: Planned, ui: Ui): Promise<void> {
  for (const [name, value] of await outputsOf(planned)) ui.output(name, value);
}

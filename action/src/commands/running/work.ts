import { availableParallelism } from "node:os";
import { artifactForJob, type Machine, Work } from "../../core.ts";
import { Failure, messageOf } from "../../failure.ts";
import { downloadText, hasArtifactService, listArtifacts, uniqueName, uploadText } from "../../host/artifacts.ts";
import { checkedOutCommit } from "../../host/checkout.ts";
import { today } from "../../host/clock.ts";
import { writeAtomically } from "../../host/files.ts";
import type { Ui } from "../../ui.ts";

export const jobOption = { job: { value: "job", about: "The row's work: `matrix.job`" } } as const;

export function runAttempt(): number {
  return Number(process.env.GITHUB_RUN_ATTEMPT) || 1;
}

export function thisMachine(ownSteps = false): Machine {
  const [cpus, windows] = [availableParallelism(), process.platform === "win32"];
  return { commit: checkedOutCommit(), attempt: runAttempt(), day: today(), cpus, windows, ownSteps };
}

async function planArtifact(prefix: string): Promise<string> {
  const unreachable = (why: string, remedy: string) =>
    new Failure("environment", `this row's work is in the plan's artifact, ${why}\n  ${remedy}`);
  if (!hasArtifactService())
    throw unreachable(
      "which only the Action can fetch",
      "Run the row with the Action, or plan here with `ci-planner run --job j1`.",
    );
  try {
    const artifact = (await listArtifacts()).findLast(({ name }) => name.startsWith(prefix));
    if (artifact) return (await downloadText(artifact)).text;
  } catch (error) {
    throw unreachable(`which could not be downloaded: ${messageOf(error)}`, "Re-run this job.");
  }
  throw unreachable("which has expired or was deleted", "Re-run all jobs, to plan again.");
}

export async function openWork(job = "", machine = thisMachine()): Promise<Work> {
  const prefix = artifactForJob(job);
  return new Work(job, prefix ? await planArtifact(prefix) : "", machine);
}

/** A job whose receipt is lost fails, so that "re-run failed jobs" can mend the gate. */
async function uploadReceipt(work: Work, ui: Ui): Promise<string[]> {
  const { receiptExpected, artifact } = work.outline();
  if (!receiptExpected) return [];
  if (!hasArtifactService()) {
    if (process.env.GITHUB_ACTIONS === "true")
      ui.warn("The gate expects this job's receipt, but only the Action can upload one.");
    return [];
  }
  return uploadText(uniqueName(artifact), "receipt.json", work.receipt()).then(
    () => [],
    (error) => [`The receipt could not be uploaded: ${messageOf(error)}. Re-run this job.`],
  );
}

/** Leaves the receipt and says how the job went. Throws if it failed. */
export async function closeWork(work: Work, ui: Ui, receiptPath?: string): Promise<void> {
  if (receiptPath) writeAtomically(receiptPath, work.receipt());
  const lost = await uploadReceipt(work, ui);
  const remarks = Array.from({ length: work.outline().groups }, (_, group) => work.remarks(group));
  const failures = remarks.flatMap(({ failures }) => failures);
  // A job that passes adds nothing to the run's summary, which would otherwise have a page for every row.
  if (failures.length > 0) ui.show(work.page());
  else ui.print(work.page().terminal(ui.terminal));
  for (const warning of remarks.flatMap(({ warnings }) => warnings)) ui.warn(warning);
  if (failures.length > 0) throw new Failure("failed", [...failures, ...lost].join("\n\n"));
  if (lost[0]) throw new Failure("environment", lost[0]);
}

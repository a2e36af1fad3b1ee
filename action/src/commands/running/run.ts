import { defineCommand, type Option } from "../../command.ts";
import type { Work } from "../../core.ts";
import { Failure } from "../../failure.ts";
import { TrackedFiles } from "../../host/checkout.ts";
import { Keeper } from "../../host/products.ts";
import { Session } from "../../host/shell.ts";
import { holdingSignals, stopSignal } from "../../host/signals.ts";
import type { Ui } from "../../ui.ts";
import { planOptions, prepare } from "../planning/prepare.ts";
import { GroupRun, runSetups, type Stage } from "./group.ts";
import { closeWork, jobOption, openWork } from "./work.ts";

const MAX_NAMED = 10;
const LONGEST_ID = 8;

async function runGroups(work: Work, stage: Stage, ui: Ui): Promise<void> {
  const count = work.outline().groups;
  const groups = Array.from({ length: count }, (_, index) => GroupRun.of(work, index));
  const tracked = count > 1 ? TrackedFiles.watch() : undefined;
  const keeper = count > 1 || groups[0]?.step.starts.length !== 1 ? new Keeper() : undefined;
  // On someone's own machine a change may be theirs, made while the tests ran.
  const setAside = process.env.GITHUB_ACTIONS === "true";
  try {
    for (const [index, group] of groups.entries()) {
      if (!group || stopSignal()) continue;
      await group.run({ ...stage, keeper });
      const changed = tracked?.changes(setAside) ?? [];
      if (changed.length > 0 && index < count - 1) work.noteChangedFiles(index, changed, setAside);
    }
  } finally {
    tracked?.putBack();
    const kept = keeper?.putBack() ?? [];
    const more = kept.length > MAX_NAMED ? ` and ${kept.length - MAX_NAMED} more` : "";
    if (kept.length > 0) ui.log(`Kept each part's reports and coverage: ${kept.slice(0, MAX_NAMED).join(", ")}${more}`);
  }
}

export function runWork(work: Work, ui: Ui, receiptPath?: string): Promise<void> {
  const announce: Stage["announce"] = (title, body) =>
    ui.group(title, async () => {
      const result = await body();
      // The runner sees the end of a log group only at the start of a line.
      if (ui.entry === "action") ui.log("");
      return result;
    });
  const stage = { session: new Session(ui), announce };
  return holdingSignals(async () => {
    await runSetups(work, stage);
    await runGroups(work, stage, ui);
    await closeWork(work, ui, receiptPath);
  });
}

/** The Action's job is planned already, so only the command line takes the planner's options. */
const localPlanOptions = Object.fromEntries<Option>(
  Object.entries(planOptions).flatMap(([name, option]) =>
    "only" in option ? [] : [[name, { ...option, only: "cli" }]],
  ),
) as typeof planOptions;

export const run = defineCommand({
  name: "run",
  about: "Run one job of a plan: its set-ups, then each suite's share",
  options: {
    job: { ...jobOption.job, about: `${jobOption.job.about}. On the command line also a job's id, such as j2` },
    receipt: { value: "file", only: "cli", about: "Write the job's receipt to this file" },
    ...localPlanOptions,
  },
  examples: [
    ["--job j2", "Plan here, and run the job that `ci-planner plan` shows as j2"],
    ["--job j1 --base origin/main", "The same, with the flags that `plan` was given"],
    ['--job "$JOB"', "Run a workflow's row again, from the `job` input in its log"],
  ],
  async run(values, ui) {
    let job = values.job ?? "";
    if (ui.entry === "cli" && job.length <= LONGEST_ID) {
      if (!job)
        throw new Failure("input", "`--job` is missing\n  Name a job that `ci-planner plan` shows, such as `j1`.");
      const { planner, inputs } = await prepare(values, ui);
      job = planner.plan(inputs).job(job);
    }
    await runWork(await openWork(job), ui, values.receipt);
  },
});

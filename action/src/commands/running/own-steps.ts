import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineCommand } from "../../command.ts";
import type { Work } from "../../core.ts";
import { Failure } from "../../failure.ts";
import { readSource, writeAtomically } from "../../host/files.ts";
import { writtenSince } from "../../host/products.ts";
import { endingOf, GroupRun } from "./group.ts";
import { closeWork, jobOption, openWork, thisMachine } from "./work.ts";

/** What `units` tells `receipt`: when the steps began, and which reports were there already. */
interface Beginning {
  readonly at: number;
  readonly stamps: [path: string, stamp: string][][];
}

function folderOf(work: Work): string {
  const { plan, job } = work.outline();
  return join(process.env.RUNNER_TEMP || tmpdir(), `ci-planner-${plan}-${job}`).replaceAll("\\", "/");
}

function groupsOf(work: Work): (GroupRun | undefined)[] {
  return Array.from({ length: work.outline().groups }, (_, index) => GroupRun.of(work, index));
}

export const units = defineCommand({
  name: "units",
  about: "Write a job's unit lists to files, for a workflow's own test steps",
  only: "action",
  options: jobOption,
  outputs: {
    "units-files": "A JSON map from each of the job's suites to a file with one unit a line",
    "units-file": "That file, if the job has only one suite",
    workers: "A JSON map from each of the job's suites to its worker count",
  },
  examples: [],
  async run(values, ui) {
    const work = await openWork(values.job, thisMachine(true));
    const [groups, files, workers] = [groupsOf(work), new Map<string, string>(), new Map<string, number>()];
    for (const [index, group] of groups.entries()) {
      if (!group) throw new Failure("input", Object.values(work.remarks(index)).flat().join("\n"));
      const { suite, starts } = group.step;
      const path = `${folderOf(work)}/${index + 1}-${suite.replace(/[^\w.-]/g, "-")}.txt`;
      writeAtomically(path, starts.flatMap(({ operands }) => operands.map((unit) => `${unit}\n`)).join(""));
      files.set(suite, path);
      workers.set(suite, group.step.workers);
      ui.log(`${starts[0]?.title}: ${path}`);
    }
    const beginning: Beginning = { at: Date.now(), stamps: groups.map((group) => [...(group?.stamps() ?? [])]) };
    writeAtomically(`${folderOf(work)}/beginning.json`, JSON.stringify(beginning));
    ui.output("units-files", JSON.stringify(Object.fromEntries(files)));
    if (files.size === 1) ui.output("units-file", [...files.values()].join());
    ui.output("workers", JSON.stringify(Object.fromEntries(workers)));
  },
});

export const receipt = defineCommand({
  name: "receipt",
  about: "Leave a job's receipt after a workflow's own test steps",
  only: "action",
  options: { ...jobOption, outcome: { value: "outcome", about: "How the test steps went: `job.status`" } },
  examples: [],
  async run(values, ui) {
    const outcome = values.outcome?.toLowerCase() ?? "";
    if (!["success", "failure", "cancelled", "skipped"].includes(outcome)) {
      const accepted = "Pass `job.status`, or a step's `outcome`: `success`, `failure`, `cancelled` or `skipped`.";
      throw new Failure("input", `the input \`outcome\` is ${outcome ? `\`${outcome}\`` : "missing"}\n  ${accepted}`);
    }
    const work = await openWork(values.job, thisMachine(true));
    const remedy = "Run `command: units` for the same `job` before the test steps.";
    const beginning: Beginning = JSON.parse(readSource(`${folderOf(work)}/beginning.json`, remedy).text);
    const passed = outcome === "success";
    const problem = passed ? undefined : `the outcome of the workflow's steps is \`${outcome}\``;
    for (const [index, group] of groupsOf(work).entries()) {
      // Nothing says how the time divides between groups, so it counts once, for the job.
      const seconds = index === 0 ? (Date.now() - beginning.at) / 1000 : 0;
      const ending = endingOf({ code: passed ? 0 : 1, seconds, stopped: outcome === "cancelled", problem });
      group?.endStart(0, ending, writtenSince(new Map(beginning.stamps[index]), group.stamps()));
      group?.end();
    }
    await closeWork(work, ui);
  },
});

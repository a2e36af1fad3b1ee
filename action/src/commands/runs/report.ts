import { existsSync } from "node:fs";
import { defineCommand } from "../../command.ts";
import { RunReport, type Source } from "../../core.ts";
import { Failure } from "../../failure.ts";
import { readSource, readSourceIfPresent } from "../../host/files.ts";
import { connectOrFail } from "../../host/github.ts";
import { commitNamed, defaultBranch } from "../../host/refs.ts";
import { configOption, jsonOption, profileOption } from "../options.ts";

const RUN = /^(?:(https?:\/\/.+)\/actions\/runs\/)?(\d+)(?:\/attempts\/(\d+))?(?:[/?#].*)?$/;

/** A saved reply as it is, or the replies for a run's id or URL. */
async function repliesFor(operand: string): Promise<Source[]> {
  const [, url, id, named] = (!existsSync(operand) && RUN.exec(operand)) || [];
  if (!id) return [readSource(operand, "Give a run's id or URL, or a file with the API's reply.")];
  const github = connectOrFail({ entry: "cli", url });
  const route = "GET /repos/{owner}/{repo}/actions/runs/{id}";
  const run = await (named
    ? github.request(`${route}/attempts/{named}`, { id, named })
    : github.request(route, { id }));
  const attempt = named ?? /"run_attempt":\s*(\d+)/.exec(run.text)?.[1];
  const jobs = await (attempt
    ? github.pages(`${route}/attempts/{attempt}/jobs`, { id, attempt })
    : github.pages(`${route}/jobs`, { id }));
  return [run.text, ...jobs].map((text) => ({ path: `GitHub's reply for run ${id}`, text }));
}

async function allReplies(operands: string[]): Promise<Source[]> {
  const replies = [];
  for (const operand of operands) replies.push(...(await repliesFor(operand)));
  return replies;
}

export const report = defineCommand({
  name: "report",
  about: "Show what workflow runs really took and cost",
  only: "cli",
  operands: {
    usage: "<run...>",
    about: "Ids or URLs of runs, or files with the API's replies for runs and their jobs",
  },
  options: {
    ...configOption,
    ...profileOption,
    plan: { value: "file", about: "What `plan --json` printed, to hold against the run" },
    baseline: { value: "run", repeats: true, about: "A run to compare with: its id or URL, or each of its files" },
    qualify: { value: "commit", about: "Fail unless runs of this commit show that the profile keeps its target" },
    target: { value: "duration", about: "The target to qualify for. Default: the profile's" },
    shape: { value: "name", repeats: true, about: "Qualify only for `main` or `pull-request` runs. Default: both" },
    "max-wait": { value: "duration", about: "The longest median wait on any runner that qualifies. Default: 60s" },
    ...jsonOption,
  },
  examples: [
    ["1234567890", "Wall time, waits, minutes and cost of a run of any workflow"],
    ["run.json jobs.json", "The same from saved replies"],
    ["1234567890 --baseline 1234500000", "What changed since an earlier run"],
    ["1234567890 1234567891 --profile hybrid --qualify HEAD", "Whether a profile kept its target"],
  ],
  async run(values, ui, operands) {
    const { profile, target, qualify } = values;
    const isOptional = values.config === configOption.config.default;
    const report = new RunReport({
      config: isOptional ? readSourceIfPresent(values.config) : readSource(values.config),
      plan: values.plan ? readSource(values.plan) : undefined,
      replies: await allReplies(operands),
      baseline: await allReplies(values.baseline),
      profile,
      target,
      qualify: qualify && (commitNamed(qualify) ?? qualify),
      shapes: values.shape,
      maxWait: values["max-wait"],
      defaultBranch: qualify && defaultBranch(),
    });
    if (values.json) ui.print(JSON.stringify(report, null, 2));
    else ui.show(report.page(ui.terminal.width));
    const refusal = report.refusal();
    if (refusal) throw new Failure("failed", refusal);
  },
});

import { defineCommand } from "../../command.ts";
import {
  approvers,
  type Candidate,
  type Changes,
  type Context,
  Forecast,
  mayApprove,
  pullRequestOf,
  type Source,
  type WorkflowChange,
} from "../../core.ts";
import { asFailure, Failure } from "../../failure.ts";
import { baseOfEvent, diff, forkedFrom, recentChanges } from "../../host/changes.ts";
import { workflowContext } from "../../host/context.ts";
import { readSourceIfPresent } from "../../host/files.ts";
import { entriesOf, git, tryGit } from "../../host/git.ts";
import { connectOrFail, type GitHub } from "../../host/github.ts";
import type { Ui } from "../../ui.ts";
import { configOption, jsonOption, profileOption, tokenOption } from "../options.ts";
import { createPlanner, gather, readConfig, readManifests } from "./prepare.ts";

const MOST_REPLAYED = 1_000;
const WORKFLOWS = ".github/workflows/";

const textAt = (commit: string, path: string) => tryGit(["show", `${commit}:./${path}`]);

async function candidate(config: Source, ui: Ui): Promise<Candidate> {
  return { config, inputs: await gather(createPlanner(config, { full: true }), config.path, ui) };
}

/** A base that cannot be planned is for the forecast to mention, not a reason to have none. */
async function baseCandidate(path: string, commit: string, ui: Ui): Promise<Candidate | undefined> {
  const text = textAt(commit, path);
  if (text === undefined) return undefined;
  return candidate({ path, text }, ui).catch((error) => {
    if (asFailure(error).kind === "failed") throw error;
    return { config: { path, text }, inputs: {} };
  });
}

function changedWorkflows(commit: string): WorkflowChange[] {
  const untracked = entriesOf(git(["ls-files", "-z", "--others", "--exclude-standard", "--", WORKFLOWS]));
  return [...diff(commit).paths, ...untracked]
    .filter((path) => path.startsWith(WORKFLOWS))
    .map((path) => ({ path, before: textAt(commit, path), after: readSourceIfPresent(path)?.text }));
}

function replayed(text: string | undefined): Changes[] {
  const commits = Number(text ?? 0);
  if (Number.isInteger(commits) && commits >= 0 && commits <= MOST_REPLAYED)
    return commits ? recentChanges(commits) : [];
  throw new Failure("input", `\`replay\` must be a whole number up to ${MOST_REPLAYED}, but is \`${text}\``);
}

async function approver(github: GitHub, context: Context, number: number): Promise<string | undefined> {
  const reviews = await github.pages("GET /repos/{owner}/{repo}/pulls/{number}/reviews", { number });
  for (const username of approvers(context, reviews)) {
    const reply = await github.request("GET /repos/{owner}/{repo}/collaborators/{username}/permission", { username });
    if (mayApprove(reply.text)) return username;
  }
  return undefined;
}

export const forecast = defineCommand({
  name: "forecast",
  about: "Estimate minutes and dollars a run and a month. In a pull request, hold an increase until a person approves",
  options: {
    ...configOption,
    ...profileOption,
    base: { value: "ref", about: "Compare with the config of this branch or commit" },
    replay: { value: "commits", about: "Average over what this many recent commits changed" },
    "runs-a-day": { value: "number", about: "Runs on an average day" },
    ...tokenOption,
    ...jsonOption,
  },
  examples: [
    ["--runs-a-day 100", "What a month costs if every run selects everything"],
    ["--base origin/main --replay 50", "This config beside main's, on the last 50 commits' changes"],
  ],
  async run(values, ui) {
    const [config, context] = [readConfig(values.config), workflowContext()];
    const github = () => connectOrFail({ token: values.token, entry: ui.entry });
    const pullRequest = context && ui.entry === "action" ? pullRequestOf(context) : undefined;
    const planner = createPlanner(config, {});
    const base = values.base
      ? forkedFrom(values.base)
      : pullRequest
        ? await baseOfEvent(planner.eventComparison(), github)
        : undefined;
    const workflows = base ? changedWorkflows(base) : [];
    if (pullRequest && base && workflows.length === 0 && textAt(base, config.path) === textAt("HEAD", config.path)) {
      return ui.log("Neither the config nor a workflow changed, so there is nothing to forecast.");
    }
    const estimate = new Forecast({
      head: await candidate(config, ui),
      base: base ? await baseCandidate(config.path, base, ui) : undefined,
      baseName: values.base ?? base?.slice(0, 7),
      context,
      profile: values.profile,
      runsADay: values["runs-a-day"],
      replay: replayed(values.replay),
      manifests: readManifests(planner),
      workflows,
    });
    if (values.json) ui.print(JSON.stringify(estimate, null, 2));
    else ui.show(estimate.page());
    if (!context || !pullRequest || !estimate.mayIncrease) return;
    const person = await approver(github(), context, pullRequest);
    if (person) return ui.log(`${person} approved this commit.`);
    throw new Failure(
      "failed",
      "Spending may rise. This check passes once a person with write access approves this commit.",
    );
  },
});

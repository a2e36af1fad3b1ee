import { posix } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { defineCommand } from "../../command.ts";
import { MergeRules, type Pull, type Source } from "../../core.ts";
import { Failure } from "../../failure.ts";
import { decode } from "../../host/files.ts";
import { headCommit } from "../../host/git.ts";
import { connectOrFail, type GitHub, GitHubFailure } from "../../host/github.ts";
import { gitLine } from "../../host/refs.ts";
import { configOption } from "../options.ts";
import { readConfig } from "../planning/prepare.ts";
import { pullNumbered, pullOfCheckout, requireToken } from "./pull.ts";

const METHODS = ["merge", "squash", "rebase"];
const QUEUE_LOOKS = 30;
const PULL = "/repos/{owner}/{repo}/pulls/{number}";

const statusOf = (error: unknown) => (error instanceof GitHubFailure ? error.status : undefined);

async function pullToMerge(github: GitHub, number: string | undefined): Promise<Pull> {
  const pull = await (number ? pullNumbered(github, number) : pullOfCheckout(github));
  if (!pull)
    throw new Failure("input", `${github.repository} has no open pull request for this checkout\n  Give its number.`);
  if (number || pull.head === headCommit()) return pull;
  const remedy = "Push or pull until they agree, and run `ci-planner check merge`.";
  throw new Failure(
    "failed",
    `pull request #${pull.number} was not merged: its head is not what is checked out\n  ${remedy}`,
  );
}

/** A pull request must not choose whose word counts for it, so the rules are its base's, once that has a config. */
async function configOfBase(github: GitHub, path: string, ref: string): Promise<Source> {
  const file = posix.join(gitLine("rev-parse", "--show-prefix") ?? "", path.replaceAll("\\", "/"));
  const route = `GET /repos/{owner}/{repo}/contents/${file.split("/").map(encodeURIComponent).join("/")}` as const;
  try {
    const reply = await github.request(route, { ref, headers: { accept: "application/vnd.github.raw+json" } });
    return { path: `${ref}:${file}`, text: decode(reply.bytes) };
  } catch (error) {
    if (statusOf(error) === 404) return readConfig(path);
    throw error;
  }
}

async function ownAccount(github: GitHub): Promise<string> {
  try {
    return JSON.parse((await github.request("GET /user")).text).login;
  } catch (error) {
    if (statusOf(error) !== 403) throw error;
    throw new Failure(
      "input",
      "GitHub does not say whose this token is\n  List the accounts whose status counts under `merge-gate.accounts`.",
    );
  }
}

/** Only the asynchronous endpoint serves a merge queue. It also merges whole stacks, so it serves nothing else here. */
async function enqueue(github: GitHub, { number, head: sha }: Pull): Promise<string> {
  let reply = await github.request(`PUT ${PULL}/merge-async`, { number, sha, merge_action: "merge_queue" });
  for (let look = 0; look < QUEUE_LOOKS; look++) {
    const { status, details } = JSON.parse(reply.text);
    if (status === "enqueued" || status === "merged") return status === "merged" ? "Merged" : "Queued";
    if (status !== "pending")
      throw new Failure("failed", `pull request #${number} was not queued: ${details?.message}`);
    await sleep(1_000);
    reply = await github.request(`GET ${PULL}/merge-async/{uuid}`, { number, uuid: details?.uuid });
  }
  throw new Failure("environment", `GitHub has not yet said whether it queued pull request #${number}\n  Look there.`);
}

async function land(github: GitHub, pull: Pull, method: string | undefined): Promise<string> {
  const merging = github.request(`PUT ${PULL}/merge`, { number: pull.number, sha: pull.head, merge_method: method });
  try {
    return await merging.then(
      () => "Merged",
      (error) =>
        statusOf(error) === 405 && /merge queue/i.test(error.message) ? enqueue(github, pull) : Promise.reject(error),
    );
  } catch (error) {
    if (!(error instanceof GitHubFailure) || ![405, 409].includes(error.status ?? 0)) throw error;
    const remedy = error.status === 409 ? "\n  If it has a new head, run `ci-planner check merge` on that." : "";
    throw new Failure("failed", `pull request #${pull.number} was not merged. ${error.message}${remedy}`);
  }
}

export const merge = defineCommand({
  name: "merge",
  about: "Merge a pull request, if its head passed the merge gate",
  only: "cli",
  operands: { usage: "[number]", about: "The pull request. Default: the one that is checked out" },
  options: { ...configOption, method: { value: "name", about: "`merge` (default), `squash` or `rebase`" } },
  examples: [
    ["", "Merge this branch's pull request"],
    ["123 --method squash", "Squash another"],
  ],
  async run(values, ui, [number]) {
    const method = values.method?.toLowerCase();
    if (method && !METHODS.includes(method)) {
      throw new Failure("input", `there is no method \`${method}\`\n  Accepted: ${METHODS.join(", ")}.`);
    }
    const github = connectOrFail({ entry: "cli" });
    requireToken(github);
    const pull = await pullToMerge(github, number);
    const rules = new MergeRules(await configOfBase(github, values.config, pull.base));
    const account = rules.namesAccounts() ? "" : await ownAccount(github);
    const statuses = await github.pages("GET /repos/{owner}/{repo}/commits/{head}/statuses", { head: pull.head });
    const refusal = rules.refusal(pull, statuses, account);
    if (refusal) throw new Failure("failed", refusal);
    ui.print(`${await land(github, pull, method)} ${github.repository}#${pull.number} at ${pull.head.slice(0, 7)}.`);
  },
});

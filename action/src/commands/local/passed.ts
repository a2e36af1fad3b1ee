import { defineCommand } from "../../command.ts";
import { releaseCandidates, releaseVerdict } from "../../core.ts";
import { Failure } from "../../failure.ts";
import { connectOrFail, type GitHub, GitHubFailure } from "../../host/github.ts";
import { commitNamed } from "../../host/refs.ts";
import { tokenOption } from "../options.ts";

async function hasRef(github: GitHub, kind: "tags" | "heads", name: string): Promise<boolean> {
  try {
    await github.request(
      `GET /repos/{owner}/{repo}/git/ref/${kind}/${name.split("/").map(encodeURIComponent).join("/")}`,
    );
    return true;
  } catch (error) {
    if (error instanceof GitHubFailure && error.status === 404) return false;
    throw error;
  }
}

/** A run does not say whether a tag or a branch was pushed. A name that is both proves nothing. */
const isTag = async (github: GitHub, name: string) =>
  (await hasRef(github, "tags", name)) && !(await hasRef(github, "heads", name));

function wholeId(given: string | undefined): string {
  const name = given ?? process.env.GITHUB_SHA ?? "HEAD";
  const id = commitNamed(name) ?? (/^[0-9a-f]{40}$/i.test(name) ? name.toLowerCase() : undefined);
  if (id) return id;
  throw new Failure("input", `git knows no commit \`${name}\` here\n  Give all 40 digits of its id.`);
}

export const passed = defineCommand({
  name: "passed",
  about: "Succeed only if a commit passed the gate of a release run",
  options: {
    commit: { value: "commit", about: "The commit to ask about. Default: the current one" },
    workflow: { value: "file", about: "Count only this workflow's runs, such as ci.yml" },
    "gate-job": { value: "name", default: "gate", about: "The name of the gate's job" },
    ...tokenOption,
  },
  outputs: { passed: "`true` if the commit passed the release gate" },
  examples: [["--commit v1.4.0 && ./deploy", "Deploy without testing again"]],
  async run(values, ui) {
    const [commit, github] = [wholeId(values.commit), connectOrFail({ token: values.token, entry: ui.entry })];
    const pages = await github.pages("GET /repos/{owner}/{repo}/actions/runs", { head_sha: commit });
    const runs = [];
    for (const run of releaseCandidates(pages, commit, values.workflow ?? "")) {
      if (typeof run.pushed === "string" && !(await isTag(github, run.pushed))) continue;
      runs.push({
        ...run,
        jobs: await github.pages("GET /repos/{owner}/{repo}/actions/runs/{id}/jobs", { id: run.id }),
      });
    }
    const { passed, message } = releaseVerdict(runs, commit, values["gate-job"]);
    ui.output("passed", String(passed));
    if (!passed) throw new Failure("failed", message);
    ui.print(message);
  },
});

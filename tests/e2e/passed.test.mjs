import assert from "node:assert/strict";
import { test } from "node:test";
import { GitHubMock, paged, token } from "../support/github-mock.mjs";
import { Project } from "../support/project.mjs";
import { commit, jobReply, jobsPage, runReply } from "../support/runs.mjs";

/** Runs newest first, each with how its gate ended. */
async function githubWith(t, runs) {
  const replies = runs.map((run, id) =>
    runReply(id, { path: ".github/workflows/ci.yml", html_url: `run/${id}`, ...run }),
  );
  const gate = ({ id }) => jobReply(+id, runs[id].job ?? "gate", { conclusion: runs[id].gate });
  return (await GitHubMock.start(t))
    .on("GET /repos/acme/shop/actions/runs", paged(replies, "workflow_runs"))
    .on("GET /repos/acme/shop/actions/runs/{id}/jobs", ({ params }) => jobsPage([gate(params)]))
    .on("GET /repos/acme/shop/git/ref/tags/web/v1", {});
}

const tag = { event: "push", head_branch: "web/v1", gate: "success" };
const manual = { event: "workflow_dispatch", gate: "success" };

test("only the newest ended gate of a release run of that commit counts", async (t) => {
  for (const [expected, runs] of [
    [0, [tag]],
    [
      0,
      [
        { ...manual, job: "deploy", gate: "failure", path: "deploy.yml" },
        { ...manual, job: "ci / gate" },
      ],
    ],
    [0, [{ ...manual, gate: null }, manual, { ...tag, gate: "failure" }]],
    [1, []],
    [
      1,
      [
        { ...tag, head_branch: "main" },
        { ...tag, event: "pull_request" },
        { ...tag, head_sha: "f".repeat(40) },
      ],
    ],
    [1, [{ ...manual, gate: "skipped" }]],
    [1, [{ ...manual, gate: "failure" }, tag]],
  ]) {
    const { code, stderr } = await new Project().cli(["passed", "--commit", commit], (await githubWith(t, runs)).env);
    assert.equal(code, expected, JSON.stringify(runs) + stderr);
  }
});

test("a deploy step asks about its own commit", async (t) => {
  const env = { GITHUB_API_URL: (await githubWith(t, [tag])).url, GITHUB_SHA: commit };
  const ask = (workflow) => new Project().action({ command: "passed", token, workflow }, { env });
  const [yes, no] = [await ask("ci.yml"), await ask("other.yml")];
  assert.deepEqual([yes.code, yes.outputs.passed, no.code, no.outputs.passed], [0, "true", 1, "false"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, faults, GitHubMock, inTurn, paged, token } from "../support/github-mock.mjs";
import { Project } from "../support/project.mjs";
import { ResultsMock } from "../support/results-mock.mjs";
import { jobReply, jobsPage } from "../support/runs.mjs";

const repo = (name) => ({ repo: { full_name: name } });
const pullRequest = (head = "acme/shop") => [
  "pull_request",
  { pull_request: { head: repo(head), base: repo("acme/shop") } },
];

const running = (name) => jobReply(1001, name, { status: "in_progress", conclusion: null });
const failed = jobReply(1001, "j2 unit", { conclusion: "failure" });
const failing = jobsPage([running("j1 lint"), failed]);

async function watch(t, jobs, { event = pullRequest(), env = {}, refused } = {}) {
  const [github, results] = [await GitHubMock.start(t), await ResultsMock.start(t)];
  const recordsAtCancel = [];
  if (refused) results.refused.add(refused);
  github.on("GET /repos/acme/shop/actions/runs/1001/attempts/{attempt}/jobs", jobs);
  github.on("POST /repos/acme/shop/actions/runs/1001/cancel", () => {
    recordsAtCancel.push(results.artifacts.map(({ name }) => name));
    return answer(202);
  });
  const options = { event, env: { GITHUB_API_URL: github.url, ...results.env, ...env } };
  const ended = await new Project().action({ command: "watch", token, interval: "50ms" }, options);
  assert.equal(ended.code, 0, ended.stdout);
  return { ...ended, github, results, recordsAtCancel };
}

test("the first failure is recorded, and then the run is cancelled", async (t) => {
  const many = [...Array.from({ length: 255 }, (_, row) => running(`j${row + 3}`)), failed];
  const { recordsAtCancel, stdout } = await watch(
    t,
    inTurn(jobsPage([running("j1")]), faults.broken, paged(many, "jobs")),
  );
  assert.deepEqual(recordsAtCancel, [["ci-planner-cancelled-1"]]);
  assert.match(stdout, /`j2 unit` failed, so the rest of the run is cancelled/);
});

test("the gate names the job that the watcher recorded", async (t) => {
  const { results } = await watch(t, failing);
  const project = new Project({ ".github/ci-planner.yml": "version: 1\nsuites: { unit: { run: x } }" });
  const { outputs } = await project.action({}, { env: results.env });
  const needs = JSON.stringify({ plan: { result: "success", outputs }, test: { result: "cancelled", outputs: {} } });
  const gate = await project.action({ command: "gate", needs }, { env: results.env });
  assert.equal(gate.code, 1);
  assert.match(gate.stdout, /j2 unit/);
});

test("it ends by itself when the rows have, while the gate waits for it", async (t) => {
  const others = [running("watch"), jobReply(1001, "gate", { status: "queued" })];
  const pages = inTurn(jobsPage([running("j1"), ...others]), jobsPage([jobReply(1001, "j1"), ...others]));
  const { recordsAtCancel, stdout } = await watch(t, pages);
  assert.deepEqual(recordsAtCancel, []);
  assert.match(stdout, /The watched jobs have ended/);
});

test("forks, other events and re-runs cost no request", async (t) => {
  for (const options of [
    { event: pullRequest("other/shop") },
    { event: ["push", {}] },
    { env: { GITHUB_RUN_ATTEMPT: "2" } },
  ]) {
    const { github, stdout } = await watch(t, failing, options);
    assert.deepEqual(github.requests, []);
    assert.match(stdout, /Nothing to watch/);
  }
});

test("a cause that cannot be recorded cancels nothing", async (t) => {
  const { recordsAtCancel, stdout } = await watch(t, failing, { refused: "CreateArtifact" });
  assert.deepEqual(recordsAtCancel, []);
  assert.match(stdout, /::warning::The run goes on unwatched/);
});

test("it leaves half of the rate limit to others, and stops at a refusal", async (t) => {
  const low = answer(200, jobsPage([running("j1")]), { "x-ratelimit-remaining": "499", "x-ratelimit-limit": "1000" });
  for (const reply of [low, faults.forbidden, faults.rateLimited]) {
    const { github, stdout } = await watch(t, reply);
    assert.equal(github.requests.length, 1);
    assert.match(stdout, /unwatched/);
  }
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { faults, GitHubMock, paged } from "../support/github-mock.mjs";
import { configPath, Project } from "../support/project.mjs";
import { pullRequest, shallowCheckout } from "../support/repository.mjs";

const WORKFLOW = ".github/workflows/ci.yml";
const config = (suites = {}) => ({
  [configPath]: {
    version: 1,
    changes: { nothing: "*.md" },
    runners: { "ubuntu-latest": { setup: "0s" } },
    suites: { api: { run: "x", when: "api/", estimate: "8m" }, ...suites },
  },
});

function origin() {
  const project = new Project();
  project.commit({ ...config(), [WORKFLOW]: "on: push\n" });
  return project;
}

async function forecast(project, ...args) {
  const { stdout, stderr } = await project.cli(["forecast", "--json", ...args]);
  assert.equal(stderr, "");
  return JSON.parse(stdout);
}

test("a month is runs times days, with the plan and gate jobs, less the allowance", async () => {
  const { head } = await forecast(origin(), "--runs-a-day", "100");
  assert.deepEqual([head.run.billed, head.run.cost, head.month.cost, head.toPay], [600, 0.06, 180, 168]);
});

test("recent commits give the mix, for this config beside the base's", async () => {
  const project = origin();
  for (const files of [{ "api/a": "1" }, { "a.md": "1" }, { "a.md": "2" }, { "a.md": "3" }]) project.commit(files);
  project.write(config({ slow: { run: "x", at: "main", estimate: "2m", alone: true } }));
  const estimate = await forecast(project, "--base", "main", "--replay", "4");
  assert.deepEqual([estimate.replayed, estimate.head.run.billed, estimate.base.run.billed], [4, 240, 240]);
  assert.deepEqual(estimate.increases, ["A full run at `main` goes from $0.06 to $0.072."]);
  assert.match(
    (await project.cli(["forecast", "--base", "main"])).stdout,
    /A full run at `main` +\$0\.072 +\$0\.06 +\+\$0\.012/,
  );
});

test("a pull request's check is red on a possible increase until a person approves that head", async (t) => {
  const github = await GitHubMock.start(t);
  github.on("GET /repos/acme/shop/collaborators/{name}/permission", ({ params }) => ({
    permission: params.name === "visitor" ? "read" : "write",
  }));
  const open = (files) => {
    const repository = origin();
    const { merge, head, options } = pullRequest(repository, files);
    const checkout = shallowCheckout(repository, merge);
    const check = (reviews = []) => {
      github.on("GET /repos/acme/shop/pulls/7/reviews", Array.isArray(reviews) ? paged(reviews) : reviews);
      return checkout.action({ command: "forecast" }, { ...options, env: { ...options.env, ...github.env } });
    };
    return {
      check,
      review: (login, more) => ({ user: { login, type: "User" }, state: "APPROVED", commit_id: head, ...more }),
    };
  };

  const untouched = await open({ "api/a": "1" }).check();
  assert.deepEqual([untouched.code, untouched.summary], [0, ""]);
  assert.equal((await open({ [WORKFLOW]: "# why\non:   push\n" }).check()).code, 0);
  assert.equal((await open(config({ api: { run: "x", when: "api/", estimate: "4m" } })).check()).code, 0);
  const unknown = await open({ [WORKFLOW]: "on: [push, issues]\n" }).check();
  assert.equal(unknown.code, 1);
  assert.match(unknown.summary, /What cannot be estimated[\s\S]*ci\.yml/);

  const { check, review } = open(config({ more: { run: "x", estimate: "5m" } }));
  const comments = Array.from({ length: 120 }, () => review("maintainer", { state: "COMMENTED" }));
  for (const reviews of [
    [],
    faults.forbidden,
    [review("helper[bot]", { user: { login: "helper[bot]", type: "Bot" } }), review("visitor"), review("author")],
    [review("maintainer", { commit_id: "a".repeat(40) })],
    [review("maintainer"), review("maintainer", { state: "CHANGES_REQUESTED" })],
  ]) {
    const { code, summary } = await check(reviews);
    assert.deepEqual([code, /Spending may rise/.test(summary)], [1, true]);
  }
  assert.equal((await check([...comments, review("maintainer"), comments[0]])).code, 0);
});

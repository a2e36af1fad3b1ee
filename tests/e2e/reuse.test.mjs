import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, faults, GitHubMock, paged, token } from "../support/github-mock.mjs";
import { configPath, Project } from "../support/project.mjs";
import { pullRequest, push, shallowCheckout, suitesIn } from "../support/repository.mjs";
import { ResultsMock } from "../support/results-mock.mjs";

const RUN_URL = "https://github.com/acme/shop/actions/runs/50";
const RUNS = "GET /repos/acme/shop/actions/workflows/ci.yml/runs";
const at = (hour) => new Date(Date.UTC(2027, 0, 2, hour)).toISOString();
const suites = { green: { run: "true" }, red: { run: "false" }, audit: { run: "true", reuse: false } };
const all = ["audit", "green", "red"];

function opened(config) {
  const origin = new Project();
  origin.commit({ [configPath]: { version: 1, reuse: true, suites, ...config } });
  return { origin, ...pullRequest(origin, { "a.txt": "1" }) };
}

/** Plans, runs and gates the pull request, and gives the proof that its gate left. */
async function runPullRequest(t, { origin, merge, options }, others = {}) {
  const results = await ResultsMock.start(t);
  const [checkout, step] = [shallowCheckout(origin, merge), { ...options, env: { ...options.env, ...results.env } }];
  const { outputs } = await checkout.action({}, step);
  for (const { job } of JSON.parse(outputs.matrix).include) await checkout.action({ command: "run", job }, step);
  const needs = JSON.stringify({
    plan: { result: "success", outputs },
    test: { result: "failure", outputs: {} },
    ...others,
  });
  await new Project().action({ command: "gate", needs }, step);
  const [proof] = results.named("ci-planner-proof-");
  return proof && { ...proof, url: `${results.url}/account/container/${proof.id}` };
}

function serve(github, proof, run = {}) {
  const workflow_run = { id: 50, repository_id: 1, head_repository_id: 1 };
  const artifacts = ({ query }) =>
    query.name === proof.name ? [{ id: 9, name: proof.name, expired: false, created_at: at(5), workflow_run }] : [];
  const trusted = {
    event: "pull_request",
    head_sha: "proven-head",
    path: ".github/workflows/ci.yml",
    head_repository: { full_name: "acme/shop" },
  };
  github
    .on(RUNS, { workflow_runs: [] })
    .on("GET /repos/acme/shop/actions/artifacts", (request) => ({ artifacts: artifacts(request) }))
    .on("GET /repos/acme/shop/actions/runs/50", { ...trusted, html_url: RUN_URL, ...run })
    .on("GET /repos/acme/shop/actions/artifacts/9/zip", answer(302, "", { location: proof.url }));
}

/** Main after a squash merge: another commit with the test merge's tree. */
function squashed({ origin, merge, base }) {
  const commit = origin.git("commit-tree", `${merge}^{tree}`, "-p", base, "-m", "squashed");
  return { checkout: shallowCheckout(origin, commit), commit };
}

test("the push after a merge skips what passed on its tree, on a trusted run's word only", async (t) => {
  const [github, pull] = [await GitHubMock.start(t), opened()];
  const proof = await runPullRequest(t, pull);
  const { checkout } = squashed(pull);
  const plan = (inputs) => checkout.action({ token, ...inputs }, push("main", {}, github));

  serve(github, proof);
  const planned = await plan();
  assert.deepEqual(suitesIn(planned), ["audit", "red"]);
  assert.ok(planned.summary.includes(`[The proof of \`green\`](<${RUN_URL}>)`));
  assert.deepEqual(suitesIn(await plan({ moment: "release" })), all);
  assert.deepEqual(suitesIn(await plan({ full: "true" })), all);

  for (const run of [
    { head_repository: { full_name: "stranger/shop" } },
    { event: "pull_request_target" },
    { path: "other.yml" },
  ]) {
    serve(github, proof, run);
    assert.deepEqual(suitesIn(await plan()), all);
  }
  github.on("GET /repos/acme/shop/actions/artifacts", faults.forbidden);
  assert.deepEqual(suitesIn(await plan()), all);

  serve(github, proof);
  checkout.write({ "a.txt": "edited" });
  assert.deepEqual(suitesIn(await plan()), all);
  checkout.commit();
  assert.deepEqual(suitesIn(await plan()), all);
});

test("a failed step or job leaves nothing to reuse, and voids earlier proof", async (t) => {
  const [github, pull] = [await GitHubMock.start(t), opened({ suites: { green: suites.green } })];
  const [passed, failed] = [{ result: "success" }, { result: "failure" }];
  const { checkout } = squashed(pull);
  const plan = async (options = push("main", {}, github)) => suitesIn(await checkout.action({ token }, options));
  const older = await runPullRequest(t, pull, { test: passed });
  serve(github, older);
  assert.deepEqual(await plan(), []);
  assert.deepEqual(await plan({ event: ["schedule", {}], env: github.env }), ["green"]);

  for (const others of [{ test: failed }, { test: passed, coverage: failed }]) {
    const newer = await runPullRequest(t, pull, others);
    const workflow_run = { id: 50, repository_id: 1, head_repository_id: 1 };
    github
      .on("GET /repos/acme/shop/actions/artifacts", {
        artifacts: [10, 9].map((id) => ({ id, name: older.name, workflow_run })),
      })
      .on("GET /repos/acme/shop/actions/artifacts/10/zip", answer(302, "", { location: newer.url }));
    assert.deepEqual(await plan(), ["green"]);
  }
});

test("a run that failed later on the same tree voids proof, whatever its gate did", async (t) => {
  const [github, pull] = [await GitHubMock.start(t), opened({ suites: { green: suites.green } })];
  serve(github, await runPullRequest(t, pull, { test: { result: "success" } }));
  const { checkout } = squashed(pull);
  const here = { tree_id: checkout.git("rev-parse", "HEAD^{tree}") };
  const failed = { id: 60, event: "push", head_sha: "x", head_commit: here, conclusion: "failure", updated_at: at(6) };
  const elsewhere = { ...failed, head_commit: { tree_id: "other" } };
  const isReused = async (runs, env) => {
    github.on(RUNS, Array.isArray(runs) ? paged(runs, "workflow_runs") : runs);
    const options = push("main", {}, github);
    return suitesIn(await checkout.action({ token }, { ...options, env: { ...options.env, ...env } })).length === 0;
  };
  const harmless = [elsewhere, { ...failed, updated_at: at(4) }, { ...failed, conclusion: null }];
  assert.ok(await isReused(harmless));
  assert.ok(
    await isReused([{ ...failed, id: 50, conclusion: "success" }, ...Array(600).fill({ ...elsewhere, id: 1 })]),
  );
  for (const [why, runs, env] of [
    ["no gate", [failed]],
    ["a timeout", [{ ...failed, conclusion: "cancelled" }]],
    ["a job that the gate does not need", [{ ...failed, id: 50 }]],
    ["the same pull request", [{ ...elsewhere, event: "pull_request", head_sha: "proven-head" }]],
    ["on a later page", [...Array(150).fill(elsewhere), failed]],
    ["too many runs", Array(600).fill(elsewhere)],
    ["no answer", faults.forbidden],
    ["a re-run", [], { GITHUB_RUN_ATTEMPT: "2" }],
  ])
    assert.equal(await isReused(runs, env), false, why);
});

test("what passed in a failed run counts, unless a later attempt failed with no word", async (t) => {
  const [github, pull] = [await GitHubMock.start(t), opened()];
  serve(github, await runPullRequest(t, pull));
  const { checkout } = squashed(pull);
  const head_commit = { tree_id: checkout.git("rev-parse", "HEAD^{tree}") };
  const run = { id: 50, event: "push", head_sha: "x", head_commit, conclusion: "failure", updated_at: at(7) };
  for (const [hour, expected] of [
    [4, ["audit", "red"]],
    [6, all],
  ]) {
    github.on(RUNS, { workflow_runs: [{ ...run, run_started_at: at(hour) }] });
    assert.deepEqual(suitesIn(await checkout.action({ token }, push("main", {}, github))), expected);
  }
});

test("a part of a suite does not prove the whole", async (t) => {
  const github = await GitHubMock.start(t);
  const pull = opened({ suites: { unit: { files: "*.txt", run: "true {units}", at: "main" } } });
  serve(github, await runPullRequest(t, pull, { test: { result: "success" } }));
  const again = { ...pull.options, env: { ...pull.options.env, ...github.env } };
  assert.deepEqual(suitesIn(await shallowCheckout(pull.origin, pull.merge).action({ token }, again)), []);
  assert.deepEqual(suitesIn(await squashed(pull).checkout.action({ token }, push("main", {}, github))), ["unit"]);
});

test("a fork's gate leaves no proof", async (t) => {
  const pull = opened();
  pull.payload.pull_request.head.repo = { full_name: "stranger/shop" };
  assert.equal(await runPullRequest(t, pull), undefined);
});

test("an allowed account's merge gate status proves the merge suites of its tree", async (t) => {
  const github = await GitHubMock.start(t);
  const pull = opened({
    "merge-gate": { accounts: "box" },
    lanes: { build: {}, deploy: { needs: "build" } },
    suites: { unit: { run: "x" }, image: { run: "x", lane: "build" }, smoke: { run: "x", at: "main", lane: "deploy" } },
  });
  const { checkout, commit } = squashed(pull);
  github.on(RUNS, { workflow_runs: [] });
  const plan = async (login, tree = pull.origin.git("rev-parse", `${pull.head}^{tree}`)) => {
    const status = { context: "ci-planner/merge", state: "success", creator: { login } };
    github
      .on("GET /repos/acme/shop/actions/artifacts", { artifacts: [] })
      .on(`GET /repos/acme/shop/commits/${commit}/pulls`, [{ head: { sha: pull.head } }])
      .on("GET /repos/acme/shop/git/commits/{sha}", {
        tree: { sha: tree },
        html_url: "https://github.com/acme/shop/commit/x",
      })
      .on("GET /repos/acme/shop/commits/{sha}/statuses", ({ params }) => (params.sha === pull.head ? [status] : []));
    const { event, env } = push("main", {}, github);
    const { outputs } = await checkout.action({ token }, { event, env: { ...env, GITHUB_SHA: commit } });
    return [outputs["has-work"], outputs["has-work-build"], outputs["has-work-deploy"]];
  };
  assert.deepEqual(await plan("box"), ["false", "true", "true"]);
  assert.deepEqual(await plan("stranger"), ["true", "true", "true"]);
  assert.deepEqual(await plan("box", "f".repeat(40)), ["true", "true", "true"]);
  github.on(RUNS, { workflow_runs: [{ id: 60, event: "pull_request", head_sha: pull.head, conclusion: "failure" }] });
  assert.deepEqual(await plan("box"), ["true", "true", "true"]);
});

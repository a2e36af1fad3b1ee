import assert from "node:assert/strict";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { faults, GitHubMock, inTurn } from "../support/github-mock.mjs";
import { configPath, Project, sharedData, withoutSharedData } from "../support/project.mjs";
import { pullRequest, push, shallowCheckout, suitesIn, workflowEnv } from "../support/repository.mjs";
import { ends } from "../support/workflow.mjs";

const suites = { api: { run: "x", when: "api/" }, web: { run: "x", when: "web/" } };
const both = ["api", "web"];
const RUNS = "GET /repos/acme/shop/actions/workflows/ci.yml/runs";

function origin(config = {}) {
  const project = new Project();
  project.commit({
    [configPath]: { version: 1, changes: { nothing: "**/*.md" }, suites, ...config },
    "api/a": "1",
    "web/w": "1",
  });
  return project;
}

test("a pull request in a depth-1 clone is compared with its test merge's first parent", async () => {
  const repository = origin();
  const { merge, base, options } = pullRequest(repository, { "api/a": "2" }, { "web/w": "2" });
  const planned = await shallowCheckout(repository, merge).action({}, options);
  assert.deepEqual(suitesIn(planned), ["api"]);
  assert.equal(planned.outputs["fail-fast"], "true");
  assert.match(
    planned.summary,
    new RegExp(`1 path changed since \`${base}\`[\\s\\S]*no changed path matches its \`when\`: \`web\``),
  );
});

test("a suite runs for what a link in its folder leads to", async () => {
  const repository = origin();
  symlinkSync("../web", repository.path("api/shared"));
  repository.commit();
  const { merge, options } = pullRequest(repository, { "web/w": "2" });
  assert.deepEqual(suitesIn(await shallowCheckout(repository, merge).action({}, options)), both);
});

test("c8's threshold, in a script or its settings, keeps a suite in one job", async () => {
  const config = { version: 1, suites: { unit: { use: "jest", run: "npm test", "max-units": 1 } } };
  for (const [script, settings, jobs] of [
    ["c8 jest", {}, 2],
    ["c8 --100 jest", {}, 1],
    ["c8 jest", { "check-coverage": true }, 1],
  ]) {
    const files = { "package.json": { scripts: { test: script } }, ".c8rc.json": settings };
    const project = new Project({ [configPath]: config, ...files, "a.test.js": "", "b.test.js": "" });
    assert.equal(JSON.parse((await project.cli(["plan", "--json"])).stdout).jobs.length, jobs, script);
  }
});

test("a docs-only change plans nothing, and the gate passes", async () => {
  const repository = origin();
  const { merge, options } = pullRequest(repository, { "README.md": "hello" });
  const { outputs } = await shallowCheckout(repository, merge).action({}, options);
  assert.equal(outputs["has-work"], "false");
  const needs = JSON.stringify({ plan: { result: "success", outputs }, test: { result: "skipped", outputs: {} } });
  ends(await new Project().action({ command: "gate", needs }, options), 0);
});

test("a base that cannot be fetched, or a checkout of something else, selects everything", async () => {
  const repository = origin();
  const { merge, base, options } = pullRequest(repository, { "README.md": "hello" });
  const cutOff = shallowCheckout(repository, merge);
  cutOff.git("remote", "set-url", "origin", cutOff.path("nowhere"));
  for (const checkout of [cutOff, shallowCheckout(repository, base)]) {
    const planned = await checkout.action({}, options);
    assert.deepEqual(suitesIn(planned), both);
    assert.match(planned.summary, /the changed paths are unknown/);
  }
});

test("the last of 3,001 changed files counts, whatever its name", async () => {
  const repository = origin();
  const docs = Object.fromEntries(Array.from({ length: 3000 }, (_, index) => [`docs/${index}.md`, ""]));
  const { merge, options } = pullRequest(repository, { ...docs, 'web/\n"é" $(x)': "1" });
  assert.deepEqual(suitesIn(await shallowCheckout(repository, merge).action({}, options)), ["web"]);
});

test("a merge group is compared with what has landed, and not with an earlier entry that may yet fail", async () => {
  const repository = origin();
  const landed = repository.git("rev-parse", "HEAD");
  repository.git("checkout", "-q", "--detach");
  const [earlier, docs] = [repository.commit({ "api/a": "broken" }), repository.commit({ "README.md": "hello" })];
  const plan = async (base_sha, head_sha) => {
    const event = ["merge_group", { merge_group: { base_sha, head_sha, base_ref: "refs/heads/main" } }];
    const env = workflowEnv("refs/heads/queue");
    return suitesIn(await shallowCheckout(repository, head_sha).action({}, { event, env }));
  };
  assert.deepEqual(await plan(earlier, docs), ["api"]);
  repository.git("checkout", "-q", "main");
  repository.git("merge", "-q", earlier);
  repository.commit({ "web/w": "2" });
  assert.deepEqual([await plan(earlier, docs), await plan(landed, earlier)], [[], ["api"]]);
});

test("a push to any branch is compared with what last passed there, or else on the default branch", async (t) => {
  const repository = origin();
  const [fork, later] = [repository.git("rev-parse", "HEAD"), repository.commit({ "web/w": "2" })];
  repository.git("checkout", "-q", "-b", "topic", fork);
  const [before, after] = [repository.commit({ "api/a": "broken" }), repository.commit({ "README.md": "hello" })];
  const github = await GitHubMock.start(t);
  github.on("GET /repos/acme/shop/compare/{range}", { merge_base_commit: { sha: fork } });
  const plan = async (...runs) => {
    const all = runs.map(([head_branch, head_sha, conclusion, event = "push"]) => ({
      head_branch,
      head_sha,
      conclusion,
      event,
    }));
    github.on(RUNS, ({ query }) => ({ workflow_runs: all.filter((run) => run.head_branch === query.branch) }));
    return suitesIn(await shallowCheckout(repository, after).action({}, push("topic", { before }, github)));
  };
  const [red, greenMain] = [
    ["topic", before, "failure"],
    [
      ["main", later, "success"],
      ["main", fork, "success"],
    ],
  ];
  assert.deepEqual(await plan(["topic", before, "success"]), []);
  assert.deepEqual(await plan(red, ...greenMain), ["api"]);
  assert.deepEqual(await plan(red, greenMain[0]), both, "the commit that it left never passed");
  assert.deepEqual(await plan(red, ["main", later, "failure", "schedule"], ...greenMain), both);
  assert.deepEqual(await plan(), both);
});

test("without rules, an empty commit on a branch runs everything", async () => {
  const repository = origin({ changes: undefined, suites: { api: { run: "x" }, web: { run: "x" } } });
  const [before, after] = [repository.commit({ broken: "" }), repository.commit()];
  assert.deepEqual(suitesIn(await shallowCheckout(repository, after).action({}, push("topic", { before }))), both);
});

test("a docs change cannot turn a red main green", async (t) => {
  const repository = origin();
  const green = repository.git("rev-parse", "HEAD");
  const red = repository.commit({ "api/a": "broken" });
  const docs = repository.commit({ "README.md": "hello" });
  const github = await GitHubMock.start(t);
  const run = (head_sha, event) => ({
    id: 1,
    head_sha,
    event,
    head_branch: "main",
    status: "completed",
    conclusion: "success",
  });
  const runs = { workflow_runs: [run(red, "pull_request"), run(green, "push")] };
  const plan = () => shallowCheckout(repository, docs).action({}, push("main", { before: red }, github));

  github.on(RUNS, inTurn(faults.tooMany, faults.broken, runs));
  const planned = await plan();
  assert.deepEqual([suitesIn(planned), planned.outputs["fail-fast"]], [["api"], "false"]);
  for (const reply of [{ workflow_runs: [] }, faults.forbidden, faults.broken, "<html>"]) {
    github.on(RUNS, reply);
    assert.deepEqual(suitesIn(await plan()), both);
  }
});

test("--base sees commits, edits, new files and both names of a renamed one", async () => {
  const project = origin();
  const selected = async () => (await project.plan(["--base", "main"])).suites.map(({ name }) => name);
  project.git("checkout", "-q", "-b", "topic");
  assert.deepEqual(await selected(), []);
  project.write({ "web/new": "" });
  assert.deepEqual(await selected(), ["web"]);
  project.git("mv", "api/a", "web/a");
  project.commit();
  assert.deepEqual(await selected(), both);
});

test("a changed submodule selects everything, and a folder that is not there is pointed out", async () => {
  const project = origin({ changes: { nothing: "vendor/*" }, suites: { ...suites, typo: { run: "x", when: "wbe/" } } });
  project.git("update-index", "--add", "--cacheinfo", `160000,${"a".repeat(40)},vendor/lib`);
  project.git("commit", "-q", "-m", "bump");
  const plan = await project.plan(["--base", "HEAD~1"]);
  assert.equal(plan.suites.length, 3);
  assert.match(plan.notes[0].text, /`wbe`, which does not exist/);
});

test("files that a sparse checkout leaves out are planned", async () => {
  const project = origin({ suites: { unit: { files: "{api,web}/*", run: "t {units}" } } });
  project.git("sparse-checkout", "set", ".github");
  assert.deepEqual((await project.plan()).jobs[0].groups[0].units, ["api/a", "web/w"]);
});

test("a renamed test keeps its timing, and workspaces and related commands narrow a suite", async () => {
  const manifest = (name, dependencies) => ({ name, dependencies });
  const project = new Project();
  project.commit({
    [configPath]: {
      version: 1,
      suites: {
        unit: { files: "p/*/*.test.js", run: "t {units}", affected: "npm", timings: "timings.json" },
        e2e: {
          files: "e2e/*",
          run: "t {units}",
          when: "p/",
          related: "for path in {units}; do grep -lF $path e2e/* || true; done",
        },
      },
    },
    "package.json": { workspaces: ["p/*"] },
    "timings.json": { "p/a/old.test.js": 200, "p/b/b.test.js": 1, "p/c/c.test.js": 1 },
    "p/a/package.json": manifest("a"),
    "p/b/package.json": manifest("b", { a: "*" }),
    "p/c/package.json": manifest("c"),
    "p/a/old.test.js": "the test that will be renamed",
    "p/b/b.test.js": "",
    "p/c/c.test.js": "",
    "e2e/one": "uses p/a/index.js",
    "e2e/two": "",
  });
  const planned = async () => {
    const plan = await project.plan(["--base", "main"]);
    return { plan, units: plan.jobs.flatMap((job) => job.groups.flatMap((group) => group.units)).sort() };
  };
  project.write({ "p/a/index.js": "" });
  assert.deepEqual((await planned()).units, ["e2e/one", "p/a/old.test.js", "p/b/b.test.js"]);
  project.git("mv", "p/a/old.test.js", "p/a/new.test.js");
  const unit = (await planned()).plan.suites.find(({ name }) => name === "unit");
  assert.deepEqual([unit.measured, /rename/.test(unit.origin)], [1, true]);
});

test("a link, an undeclared import and a path that relates to no test are not left out", async () => {
  const related = "for path in {units}; do grep -lF $path e2e/* || true; done";
  const packages = ["lib", "linked", "importer", "apart"].flatMap((name) => [
    [`p/${name}/package.json`, { name }],
    [`p/${name}/a.test.js`, name === "importer" ? 'require("lib")' : ""],
  ]);
  const project = new Project({
    [configPath]: {
      version: 1,
      suites: {
        unit: { files: "p/*/*.test.js", run: "t {units}", affected: "npm" },
        e2e: { files: "e2e/*", run: "t {units}", when: "p/", related },
      },
    },
    "package.json": { workspaces: ["p/*"] },
    ...Object.fromEntries(packages),
    "e2e/one": "uses p/lib/index.js and p/linked/vendor",
    "e2e/two": "",
  });
  symlinkSync("../lib", project.path("p/linked/vendor"));
  project.commit();
  const units = async () =>
    (await project.plan(["--base", "main"])).jobs.flatMap((job) => job.groups.flatMap((group) => group.units)).sort();
  const reached = ["p/importer/a.test.js", "p/lib/a.test.js", "p/linked/a.test.js"];
  project.write({ "p/lib/index.js": "" });
  assert.deepEqual(await units(), ["e2e/one", ...reached]);
  project.write({ "p/lib/unrelated.js": "" });
  assert.deepEqual(await units(), ["e2e/one", "e2e/two", ...reached]);
});

test("queue waits take at most 4 requests, and no fault of the API fails the plan", async (t) => {
  const runners = {
    hosted: { "runs-on": "ubuntu-latest", price: 0, admission: { "max-wait": "60s" } },
    paid: { price: 1 },
  };
  const project = origin({ runners });
  const github = await GitHubMock.start(t);
  const ago = (seconds) => new Date(Date.now() - seconds * 1000).toISOString();
  const job = {
    status: "in_progress",
    labels: ["ubuntu-latest"],
    runner_name: "r",
    runner_id: 1,
    created_at: ago(320),
    started_at: ago(300),
  };
  github.on(RUNS, { workflow_runs: [1001, 5, 4, 3, 2].map((id) => ({ id })) });
  const plan = async (jobs) => {
    github.requests.length = 0;
    github.on("GET /repos/acme/shop/actions/runs/{run}/jobs", jobs);
    const planned = await project.action(
      {},
      { event: ["schedule", {}], env: { ...workflowEnv("refs/heads/main"), ...github.env } },
    );
    assert.ok(github.requests.length <= 4);
    return [JSON.parse(planned.outputs.matrix).include[0]["runs-on"], planned.summary];
  };
  const [label, summary] = await plan(({ params }) => ({
    jobs: [{ ...job, id: Number(params.run), run_id: Number(params.run) }],
  }));
  assert.deepEqual(
    [label, github.seen("GET", "/jobs").map(({ params }) => params.run)],
    ["ubuntu-latest", ["5", "4", "3"]],
  );
  assert.match(summary, /Recent jobs waited 20s for `hosted`/);
  for (const fault of [faults.forbidden, faults.tooMany, faults.broken, faults.hang])
    assert.equal((await plan(fault))[0], "paid");
});

test("real events are planned, and only a fork's stays off third-party runners", {
  skip: withoutSharedData,
}, async () => {
  const project = origin({ runners: ["depot-ubuntu-24.04"] });
  project.git("remote", "add", "origin", project.path("nowhere"));
  for (const file of readdirSync(join(sharedData, "github/events"))) {
    const payload = JSON.parse(readFileSync(join(sharedData, "github/events", file), "utf8"));
    const planned = await project.action(
      {},
      { event: [file.split(/[-.]/)[0], payload], env: workflowEnv(payload.ref ?? "refs/heads/main") },
    );
    assert.deepEqual(suitesIn(planned), both, file);
    assert.equal(planned.outputs.matrix.includes("depot"), !file.includes("fork"), file);
  }
});

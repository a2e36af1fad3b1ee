import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { test } from "node:test";
import { answer, faults, inTurn, token } from "../support/github-mock.mjs";
import { configPath, Project } from "../support/project.mjs";
import { heldSuite, PullRequest } from "../support/pull-request.mjs";

const suite = (run, rest = {}) => ({ suites: { unit: { run } }, ...rest });
const marking = 'touch "$SIGNS/started"';
const gate = (pull, ...args) => pull.cli(["check", "merge", ...args]);

test("a passing gate posts pending and then success, keeps its token to itself, and allows the merge", async (t) => {
  const pull = await PullRequest.open(t, suite('env > "$SIGNS/env"'));
  const { code, stdout, stderr } = await pull.cli(["check", "merge"], { GITHUB_TOKEN: token });
  assert.equal(code, 0, stderr);
  assert.deepEqual(pull.states, ["pending", "success"]);
  const { sha, context, description } = pull.statuses[1];
  assert.deepEqual([sha, context], [pull.head, "ci-planner/merge"]);
  assert.match(description, /passed 1 suite in [\d.]+s/);
  assert.ok(![stdout, stderr, pull.signs.read("env")].some((text) => text.includes(token)));

  assert.equal((await pull.cli(["merge", "--method", "squash"])).code, 0);
  assert.deepEqual(pull.github.seen("PUT")[0].body, { sha: pull.head, merge_method: "squash" });
});

test("one project's status does not answer for another's", async (t) => {
  const pull = await PullRequest.open(t, suite("false"));
  pull.head = pull.commit({ [`web/${configPath}`]: { version: 1, ...suite("true") } });
  assert.equal((await gate(pull)).code, 1);
  assert.equal((await pull.cli(["-C", "web", "check", "merge"])).code, 0);
  assert.equal((await gate(pull, "--config", `web/${configPath}`)).code, 0);
  const green = pull.statuses.filter(({ state }) => state === "success").map(({ context }) => context);
  assert.deepEqual(green, ["ci-planner/merge/web", `ci-planner/merge/web/${configPath}`]);
  assert.equal((await pull.cli(["merge"])).code, 1);
});

test("a failing gate posts a failure that names the suite, even past a fault of GitHub's", async (t) => {
  const pull = await PullRequest.open(t, suite("echo broken; exit 3"));
  pull.github.on("POST /repos/acme/shop/statuses/{sha}", inTurn(answer(201), faults.broken, answer(201)));
  const { code, stderr } = await gate(pull);
  assert.equal(code, 1);
  assert.match(stderr, /\| broken/);
  const { state, description } = pull.github.seen("POST")[2].body;
  assert.equal(state, "failure");
  assert.match(description, /at `unit`/);
});

const mishaps = {
  "an edit": [(pull) => pull.write({ "a.txt": "three" }), /uncommitted changes to `a.txt`/],
  "an edit that is undone": [(pull) => pull.write({ "a.txt": "x" }).write({ "a.txt": "two" }), /wrote to `a.txt`/],
  "a new file": [(pull) => pull.write({ "b.txt": "" }), /does not track `b.txt`/],
  "a new commit": [(pull) => pull.commit(), /HEAD moved/],
  "a pushed commit": [(pull) => Object.assign(pull, { head: pull.commit() }), /HEAD moved/],
  "someone's push": [(pull) => Object.assign(pull, { head: "f".repeat(40) }), /is at fffffff/],
  "an interrupt": [(_, { child }) => child.kill("SIGINT"), /interrupted/],
};
for (const [name, [happen, message]] of Object.entries(mishaps)) {
  test(`${name} during the run yields no green status`, async (t) => {
    const pull = await PullRequest.open(t, suite(heldSuite));
    const running = await pull.startGate();
    happen(pull, running);
    pull.letGo();
    const { code, stderr } = await running.done;
    assert.deepEqual([code, pull.states], [1, ["pending", "error"]]);
    assert.match(stderr, message);
  });
}

test("a suite's own reports, and files that it may rewrite, void nothing", async (t) => {
  const report = '<testsuite><testcase name="a" time="1"/></testsuite>';
  const suites = { unit: { run: `printf two > a.txt; echo '${report}' > r.xml`, reports: "r.xml" } };
  const pull = await PullRequest.open(t, { suites, "merge-gate": { rewrites: "a.txt" } });
  for (const _ of [1, 2]) assert.equal((await gate(pull)).code, 0);
});

const hindrances = {
  "no token": [(pull) => delete pull.env.GH_TOKEN, /no token/],
  "a bad token": [(pull) => pull.github.on("GET /repos/acme/shop/pulls", faults.unauthorised), /401/],
  "a token that may not post": [
    (pull) => pull.github.on("POST /repos/acme/shop/statuses/{sha}", faults.forbidden),
    /403/,
  ],
  "an account that does not count": [
    (pull) => Object.assign(pull, { account: "guest" }),
    /`guest`, which is not under/,
  ],
  "an uncommitted change": [(pull) => pull.write({ "a.txt": "x" }), /uncommitted changes/],
  "a hidden change": [
    (pull) => pull.write({ "a.txt": "x" }).git("update-index", "--assume-unchanged", "a.txt"),
    /overlook/,
  ],
  "an unpushed commit": [(pull) => pull.commit(), /Push or pull/],
  "no pull request": [(pull) => pull.git("switch", "-q", "main"), /no open pull request/],
};
for (const [name, [arrange, message]] of Object.entries(hindrances)) {
  test(`${name} stops the gate before anything runs`, async (t) => {
    const pull = await PullRequest.open(t, suite(marking, { "merge-gate": { accounts: "Box" } }));
    arrange(pull);
    const { code, stderr } = await gate(pull);
    assert.match(stderr, message);
    assert.ok(code !== 0 && !pull.hasStarted && !pull.states.includes("success"));
  });
}

test("the pull request is found by an upstream of another name, or by a detached head", async (t) => {
  const pull = await PullRequest.open(t, suite("true"));
  pull.git("branch", "-m", "mine");
  pull.git("config", "branch.mine.merge", "refs/heads/feature");
  assert.equal((await gate(pull)).code, 0);
  pull.git("switch", "-q", "--detach");
  pull.github.on("GET /repos/acme/shop/commits/{sha}/pulls", [{ number: 7, state: "open", head: { sha: pull.head } }]);
  assert.equal((await gate(pull)).code, 0);
  assert.deepEqual(pull.states, ["pending", "success", "pending", "success"]);
});

test("an empty moment, `--offline` and a checkout without GitHub post nothing", async (t) => {
  const empty = await PullRequest.open(t, { suites: { unit: { run: "false", at: "release" } } });
  assert.match((await gate(empty)).stdout, /No suite runs at `merge`/);
  assert.deepEqual(empty.github.requests, []);

  const pull = await PullRequest.open(t, suite('echo >> "$SIGNS/runs"'));
  assert.equal((await gate(pull, "--offline")).code, 0);
  assert.match((await pull.cli(["check", "merge"], { GITHUB_REPOSITORY: "" })).stderr, /nothing is posted/);
  assert.deepEqual([pull.signs.read("runs"), pull.github.requests], ["\n\n", []]);
});

test("the gate vouches for no suite that it cannot run", async (t) => {
  const os = process.platform === "darwin" ? "windows" : "macos";
  const suites = { unit: { run: "true", runners: "ubuntu-latest" }, app: { run: "false", requires: { os } } };
  const config = { runners: ["ubuntu-latest", `${os}-latest`], suites };
  const refused = await gate(await PullRequest.open(t, config));
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /cannot prove `app` here.*\n.*merge-gate.except/);
  assert.equal((await gate(await PullRequest.open(t, suite("true", { runners: [`${os}-latest`] })))).code, 2);
  assert.equal((await gate(await PullRequest.open(t, { ...config, "merge-gate": { except: "app" } }))).code, 0);
});

function green(pull, fields = {}) {
  pull.statuses.push({
    sha: pull.head,
    context: "CI-Planner/merge",
    state: "success",
    creator: { login: "box" },
    ...fields,
  });
}

test("a missing, stale, superseded or foreign status refuses the merge", async (t) => {
  const pull = await PullRequest.open(t, suite("true"));
  for (const [arrange, message] of [
    [() => {}, /has no status/],
    [() => green(pull, { sha: pull.git("rev-parse", "main") }), /has no status/],
    [() => green(pull, { creator: { login: "guest" } }), /from `guest`, not from `box`/],
    [() => [green(pull), green(pull, { state: "pending" })], /as `pending`/],
  ]) {
    arrange();
    const { code, stderr } = await pull.cli(["merge", "7"]);
    assert.equal(code, 1);
    assert.match(stderr, message);
  }
  assert.deepEqual(pull.github.seen("PUT"), []);

  green(pull);
  for (let other = 0; other < 150; other++) green(pull, { context: `other ${other}`, state: "failure" });
  assert.equal((await pull.cli(["merge", "#7"])).code, 0);
});

test("a push that races the merge is refused", async (t) => {
  const pull = await PullRequest.open(t, suite("true"));
  green(pull);
  pull.github.on("GET /user", () => Object.assign(pull, { head: "f".repeat(40) }) && { login: "box" });
  const { code, stderr } = await pull.cli(["merge"]);
  assert.deepEqual([code, pull.merged], [1, false]);
  assert.match(stderr, /Head branch was modified/);
});

test("the base's config says whose status counts", async (t) => {
  const pull = await PullRequest.open(t, suite("true", { "merge-gate": { accounts: "guest" } }));
  const base = JSON.stringify({ version: 1, ...suite("true", { "merge-gate": { accounts: "box" } }) });
  pull.github.on(`GET /repos/acme/shop/contents/${configPath}`, base);
  green(pull, { creator: { login: "guest" } });
  assert.match((await pull.cli(["merge"])).stderr, /from `guest`, not from `box`/);
});

test("a merge queue gets the pull request, pinned to its head", async (t) => {
  const pull = await PullRequest.open(t, suite("true"));
  green(pull);
  pull.github
    .on("PUT /repos/acme/shop/pulls/7/merge", answer(405, { message: "Changes must be made through the merge queue" }))
    .on("PUT /repos/acme/shop/pulls/7/merge-async", answer(202, { status: "pending", details: { uuid: "u1" } }))
    .on("GET /repos/acme/shop/pulls/7/merge-async/u1", { status: "enqueued", details: {} });
  assert.match((await pull.cli(["merge"])).stdout, /^Queued acme\/shop#7/);
  assert.equal(pull.github.seen("PUT", "merge-async")[0].body.sha, pull.head);
});

test("a token from `gh` is asked for by host, and an Enterprise path is kept", async (t) => {
  const pull = await PullRequest.open(t, suite("true"));
  pull.signs.write({ gh: '#!/bin/sh\necho "from-gh-for-$4"' });
  chmodSync(pull.signs.path("gh"), 0o755);
  pull.git("remote", "add", "origin", "git@127.0.0.1:team/site.git");
  const env = { GH_TOKEN: "", GITHUB_REPOSITORY: "", GITHUB_API_URL: `${pull.github.url}/api/v3/` };
  await pull.cli(["merge", "7"], { ...env, PATH: `${pull.signs.folder}:${pull.env.PATH}` });
  const [{ path, headers, url }] = pull.github.requests;
  assert.deepEqual([path, headers.authorization], ["/api/v3/repos/team/site/pulls/7", `token from-gh-for-${url.host}`]);
});

test("a sparse checkout is refused, since a failing test may be among what it lacks", async (t) => {
  const pull = await PullRequest.open(t, suite("true"));
  pull.head = pull.commit({ "web/a.test.sh": "true", "api/b.test.sh": "false" });
  pull.git("sparse-checkout", "set", "web", ".github");
  const { code, stderr } = await gate(pull);
  assert.deepEqual([code, pull.states], [2, []]);
  assert.match(stderr, /sparse checkout lacks `api\/b.test.sh`/);
});

test("a mode that git is told to overlook is refused", async (t) => {
  const pull = await PullRequest.open(t, suite("./test.sh"));
  pull.head = pull.commit({ "test.sh": "true" });
  pull.git("config", "core.fileMode", "false");
  chmodSync(pull.path("test.sh"), 0o755);
  const { code, stderr } = await gate(pull);
  assert.deepEqual([code, pull.states], [2, []]);
  assert.match(stderr, /whether `test.sh` can be executed/);
});

test("a later moment's suite runs when the change matches its `when`, as it would in a workflow", async (t) => {
  const later = (when) => ({ run: "false", at: "release", when });
  const config = (suites) => ({ changes: { nothing: "*.txt" }, suites: { unit: { run: "true" }, ...suites } });
  const [touched, untouched] = await Promise.all([
    PullRequest.open(t, config({ migrations: later("a.txt") })),
    PullRequest.open(t, config({ migrations: later("b.txt") })),
  ]);
  await Promise.all([gate(touched), gate(untouched)]);
  assert.deepEqual([touched.states.at(-1), untouched.states.at(-1)], ["failure", "success"]);
});

test("a later moment's suite is selected against the base as the remote has it now", async (t) => {
  const suites = { unit: { run: "true" }, migrations: { run: "false", at: "release", when: "a.txt" } };
  const pull = await PullRequest.open(t, { changes: { nothing: "*.txt" }, suites });
  const remote = new Project();
  remote.git("init", "-q", "--bare");
  pull.git("push", "-q", remote.folder, "feature:refs/heads/main");
  pull.git("remote", "add", "origin", remote.folder);
  pull.head = pull.commit({ "b.txt": "" });
  const { stderr } = await gate(pull);
  assert.equal(pull.states.at(-1), "success", stderr);
});

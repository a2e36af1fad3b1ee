import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { cliPath, Project, scratchFolder } from "../support/project.mjs";
import { heldSuite, PullRequest, until } from "../support/pull-request.mjs";

const suite = (run) => ({ suites: { unit: { run } } });
const queued = (gate) => until(() => gate.printed.stderr.includes("Waiting for"));

test("eight gates of eight repositories, started together, run one at a time", async (t) => {
  const [lock, shared] = [scratchFolder(), new Project()];
  const run = `echo in >> '${shared.path("log")}'; sleep 0.2; echo out >> '${shared.path("log")}'`;
  const pulls = await Promise.all(Array.from({ length: 8 }, () => PullRequest.open(t, suite(run), lock)));
  const results = await Promise.all(pulls.map((pull) => pull.cli(["check", "merge"])));
  assert.equal(shared.read("log"), "in\nout\n".repeat(8), results[0].stderr);
  assert.deepEqual(
    pulls.map((pull) => pull.states.at(-1)),
    Array(8).fill("success"),
  );
  assert.deepEqual(readdirSync(lock), []);
});

test("gates go in the order that they came, see who holds the lock, and may leave the queue", async (t) => {
  const [lock, shared] = [scratchFolder(), new Project()];
  const holder = await PullRequest.open(t, suite(heldSuite), lock);
  const [first, waiters] = [await holder.startGate(), []];
  for (const name of "abcd") {
    const pull = await PullRequest.open(t, suite(`printf ${name} >> '${shared.path("order")}'`), lock);
    waiters.push({ pull, ...pull.startCli(["check", "merge"]) });
    await queued(waiters.at(-1));
  }
  const [, leaving, killed, last] = waiters;
  assert.ok(last.printed.stderr.includes(`Waiting for acme/shop#7 in ${holder.folder}`), last.printed.stderr);
  assert.match(last.printed.stderr, new RegExp(`process ${first.child.pid},.*and 3 more`));
  leaving.child.kill("SIGINT");
  killed.child.kill("SIGKILL");
  await Promise.all([leaving.done, killed.done]);
  assert.deepEqual(leaving.pull.states, ["pending", "error"]);

  holder.letGo();
  await Promise.all([first, ...waiters].map(({ done }) => done));
  assert.equal(shared.read("order"), "ad");
  const { moments } = JSON.parse((await last.pull.cli(["stats", "--json"])).stdout);
  assert.ok(moments[0].queuedSeconds > 0);
});

test("kill -9 on the holder ends its commands, and then lets the next gate proceed", async (t) => {
  const lock = scratchFolder();
  const beating = `trap '' TERM; touch "$SIGNS/started"; until [ -e "$SIGNS/go" ]; do echo >> "$SIGNS/beats"; sleep 0.02; done`;
  const holder = await PullRequest.open(t, suite(beating), lock);
  const beats = `wc -l < '${holder.signs.path("beats")}'`;
  const next = await PullRequest.open(t, suite(`before=$(${beats}); sleep 0.3; [ "$before" = "$(${beats})" ]`), lock);
  const first = await holder.startGate();
  const second = next.startCli(["check", "merge"]);
  await queued(second);
  first.child.kill("SIGKILL");
  const { code, stderr } = await second.done;
  assert.equal(code, 0, stderr);
  assert.deepEqual([holder.states, next.states.at(-1)], [["pending"], "success"]);
  assert.deepEqual(readdirSync(lock), []);
});

test("a gate that moved while it was queued does not run", async (t) => {
  const lock = scratchFolder();
  const [holder, next] = [
    await PullRequest.open(t, suite(heldSuite), lock),
    await PullRequest.open(t, suite(heldSuite), lock),
  ];
  const first = await holder.startGate();
  const second = next.startCli(["check", "merge"]);
  await queued(second);
  next.head = "f".repeat(40);
  holder.letGo();
  await Promise.all([first.done, second.done]);
  assert.deepEqual([next.hasStarted, next.states], [false, ["pending", "error"]]);
});

test("a suite may itself run a check", async (t) => {
  const suites = {
    outer: { run: `node '${cliPath}' check release`, at: "merge" },
    inner: { run: "true", at: "release" },
  };
  assert.equal((await (await PullRequest.open(t, { suites })).cli(["check", "merge"])).code, 0);
});

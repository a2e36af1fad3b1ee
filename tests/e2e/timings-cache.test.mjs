import assert from "node:assert/strict";
import { test } from "node:test";
import { CacheMock } from "../support/cache-mock.mjs";
import { Project } from "../support/project.mjs";
import { ResultsMock } from "../support/results-mock.mjs";
import { ends, quickRunners, Workflow } from "../support/workflow.mjs";

const repository = { default_branch: "main", full_name: "acme/shop" };
const push = ["push", { repository }];

/** A workflow with one check that is estimated at five minutes, and takes a moment. */
async function withCache(t) {
  const cache = await CacheMock.start(t, await ResultsMock.start(t));
  const flow = new Workflow(
    { runners: quickRunners, suites: { lint: { run: "sleep 0.2", estimate: "5m" } } },
    {},
    cache,
  );
  const gate = (event, env = {}) => {
    const inputs = { command: "gate", needs: flow.needs({ test: "success" }) };
    return new Project().action(inputs, { event, env: { ...cache.env, ...env } });
  };
  const runJob = async () => {
    cache.results.remove("");
    ends(await flow.runOnlyJob(), 0);
  };
  const isMeasured = async () => {
    await flow.plan();
    return /recorded runs/.test(flow.planned.summary);
  };
  return { cache, flow, gate, runJob, isMeasured };
}

test("a run on the default branch teaches the next plan, with no checkout in the gate", async (t) => {
  const { cache, flow, gate, runJob, isMeasured } = await withCache(t);
  assert.equal(await isMeasured(), false);
  await runJob();
  ends(await gate(push), 0);
  ends(await gate(push), 0);
  assert.equal(cache.entries.length, 1, "the same receipts teach once");
  await runJob();
  ends(await gate(push), 0, /Cache hit/);
  assert.equal(cache.entries.length, 2);
  assert.equal(await isMeasured(), true);
  assert.equal(flow.project.git("status", "--porcelain"), "");
});

test("no other run teaches", async (t) => {
  const { cache, gate, runJob } = await withCache(t);
  await runJob();
  const pull_request = { head: { repo: { full_name: "someone/shop" } }, base: { repo: repository } };
  ends(await gate(push, { GITHUB_REF: "refs/heads/topic" }), 0);
  ends(await gate(["pull_request_target", { repository, pull_request }]), 0);
  assert.equal(cache.entries.length, 0);
});

test("trouble with the cache fails nothing and hides no history", async (t) => {
  const { cache, gate, runJob, isMeasured } = await withCache(t);
  await runJob();
  cache.refused.add("CreateCacheEntry");
  ends(await gate(push), 0);
  cache.refused.clear();
  ends(await gate(push), 0);
  cache.refused.add("download");
  await runJob();
  ends(await gate(push), 0, /could not be downloaded/);
  assert.equal(cache.entries.length, 1);
  cache.refused.add("GetCacheEntryDownloadURL");
  assert.equal(await isMeasured(), false);
});

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { CacheMock } from "../support/cache-mock.mjs";
import { Project, root, scratchFolder, start } from "../support/project.mjs";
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
  const isMeasured = async (env) => {
    await flow.plan({}, env);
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
  cache.refused = new Set(["GetCacheEntryDownloadURL"]);
  ends(await gate(push), 0, /timings were not updated/);
  assert.equal(cache.entries.length, 1, "a failed lookup is no miss");
  assert.equal(await isMeasured(), false);
});

test("a broken archive is replaced", async (t) => {
  const { cache, gate, runJob, isMeasured } = await withCache(t);
  await runJob();
  await gate(push);
  cache.entries[0].bytes = Buffer.from("no archive");
  await runJob();
  ends(await gate(push), 0, /archive is broken/);
  assert.equal(await isMeasured(), true);
});

const where = (program) => spawnSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).stdout.trim();

describe("with zstd", { skip: !where("zstd") && "zstd is not installed" }, () => {
  const PATH = scratchFolder();
  for (const program of ["git", "tar", "gzip", "sh"]) symlinkSync(where(program), join(PATH, program));

  for (const [job, inGate, inPlan] of [
    ["gate", {}, { PATH }],
    ["plan job", { PATH }, {}],
  ]) {
    test(`in the ${job} alone, timings arrive`, async (t) => {
      const { gate, runJob, isMeasured } = await withCache(t);
      await runJob();
      ends(await gate(push, inGate), 0);
      assert.equal(await isMeasured(inPlan), true);
    });
  }

  test("an entry that was saved with it, as version 1.0 saved them, is found and added to", async (t) => {
    const { cache, gate, runJob } = await withCache(t);
    await runJob();
    await gate(push);
    const [file, { key }] = ["ci-planner.timings.json", cache.entries[0]];
    const workspace = new Project({ [file]: cache.stored() });
    cache.entries.length = 0;
    const env = { ...workspace.env, ...cache.env, GITHUB_WORKSPACE: workspace.folder, RUNNER_TEMP: scratchFolder() };
    const save = start(process.execPath, [join(root, "action/dist/toolkit.js")], {
      cwd: workspace.folder,
      env,
      stdio: "pipe",
    });
    save.child.stdin.end(JSON.stringify({ kind: "save", file, key }));
    await save.done;
    await runJob();
    await gate(push);
    assert.notEqual(cache.entries[0].version, cache.entries[1].version);
    assert.equal(cache.stored().suites.lint.runs, 2);
  });
});

describe("a service that never answers", { concurrency: true }, () => {
  test("holds up neither the plan nor the gate, if it is the cache", async (t) => {
    const { cache, flow, gate, runJob } = await withCache(t);
    await runJob();
    cache.silent.add("GetCacheEntryDownloadURL");
    const [planned, judged] = await Promise.all([flow.start({}).done, gate(push)]);
    for (const result of [planned, judged]) ends(result, 0, /did not answer within 15s/);
    assert.equal(cache.entries.length, 0);
  });

  test("leaves the plan to go by job results, and the row and the gate red with a remedy, if it is the artifacts'", async (t) => {
    const flow = await Workflow.withArtifacts(t, { suites: { lint: { run: "true" } } });
    const [row] = await flow.plan();
    flow.service.silent = new Set(["CreateArtifact", "ListArtifacts"]);
    const [planned, ran, judged] = await Promise.all([flow.start({}).done, flow.run(row), flow.gate()]);
    ends(planned, 0, /did not answer.*goes by job results/);
    ends(ran, 1, /did not answer.*Re-run this job/);
    ends(judged, 1, /did not answer.*Re-run the gate/);
  });
});

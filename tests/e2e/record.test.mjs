import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { answer, GitHubMock, paged } from "../support/github-mock.mjs";
import { configPath, Project, root } from "../support/project.mjs";
import { ResultsMock } from "../support/results-mock.mjs";
import { ends, quickRunners } from "../support/workflow.mjs";

const storePath = ".github/ci-planner.timings.json";
const vitest = readFileSync(join(root, "tests/fixtures/reports/vitest.xml"), "utf8");

function project(suite, files = {}) {
  const suites = { unit: { run: "true {units}", ...suite } };
  return new Project({ [configPath]: { version: 1, margin: "0%", runners: quickRunners, suites }, ...files });
}

test("a report is recorded once, with its match rate, and the next plan rests on it", async () => {
  const files = {
    "vt/a.test.mjs": "",
    "vt/c.test.mjs": "",
    "one.xml": vitest,
    "copy.xml": vitest.replaceAll("\n", "\r\n"),
  };
  const shop = project({ files: "vt/**/*.mjs" }, files);
  ends(
    await shop.cli(["record", "--suite", "unit", "--runner", "ubuntu-latest", "one.xml"]),
    0,
    /Matched 2 of 4 records \(50%\)/,
  );
  const stored = shop.read(storePath);
  ends(await shop.cli(["record", "copy.xml"]), 0, /recorded already/);
  assert.equal(shop.read(storePath), stored);
  const { predicted } = await shop.plan();
  assert.ok(predicted.measured >= 0.4 && predicted.measured < 1, `${predicted.measured}`);
});

test("record never runs a list command", async () => {
  const shop = project({ list: "touch listed; echo a.t" }, { "times.json": { "a.t": 42 } });
  ends(await shop.cli(["record", "times.json"]), 0, /Added 1 run/);
  assert.ok(!existsSync(shop.path("listed")));
  assert.equal((await shop.plan()).jobs[0].seconds, 42);
});

test("bad input is refused and costs no history", async () => {
  const shop = project(
    { list: "echo a.t" },
    { "times.json": { "a.t": 42 }, "new.json": { "a.t": 1 }, "cut.xml": vitest.slice(0, 500) },
  );
  await shop.cli(["record", "times.json"]);
  const stored = shop.read(storePath);
  for (const [args, said] of [
    [["new.json", "cut.xml"], /cut\.xml:\d+:\d+: the report is cut short/],
    [["missing.xml"], /missing\.xml does not exist/],
    [["--suite", "unti", "new.json"], /Did you mean `unit`/],
    [["--runner", "linux", "new.json"], /no runner `linux`/],
    [["--min-change", "lots", "new.json"], /no percentage/],
    [["--from-runs", "0"], /from 1 to 50/],
    [[], /either files/],
  ]) {
    ends(await shop.cli(["record", ...args]), 2, said);
  }
  assert.equal(shop.read(storePath), stored);
});

test("in the Action, the output says whether the store changed", async () => {
  const shop = project(
    { list: "echo a.t" },
    { "1.json": { "a.t": 100 }, "2.json": { "a.t": 105 }, "3.json": { "a.t": 130 } },
  );
  const changed = [];
  for (const files of ["1.json", "2.json", "3.json"]) {
    changed.push((await shop.action({ command: "record", files, "min-change": "15%" })).outputs.changed);
  }
  assert.deepEqual(changed, ["true", "false", "true"]);
});

/** Serves runs, newest first, each with one receipt in which the unit `a.t` took its `seconds`. */
async function serveRuns(t, runs) {
  const [github, blobs] = [await GitHubMock.start(t), await ResultsMock.start(t)];
  const repository = { full_name: "acme/shop" };
  const listed = runs.map((run, index) => {
    const [id, { seconds }] = [index + 1, run];
    const group = {
      suite: "unit",
      fingerprint: run.fingerprint,
      advisory: false,
      outcome: "passed",
      seconds,
      workers: 1,
      invocations: 1,
    };
    const groups = [{ ...group, suiteUnits: 1, units: [{ name: "a.t" }], failedTests: [], problems: [] }];
    const receipt = {
      version: 1,
      plan: "p",
      commit: `${id}`,
      job: "j1",
      attempt: 1,
      day: "2027-01-02",
      runner: "ubuntu-latest",
    };
    blobs.add(`${id}`, JSON.stringify({ ...receipt, cpus: 2, setups: [], groups }));
    return {
      id,
      event: "pull_request",
      status: "completed",
      conclusion: "success",
      repository,
      head_repository: repository,
      ...run,
    };
  });
  const artifacts = ({ params: { id } }) => [
    { id: Number(id), name: "ci-planner-receipt-p-j1-1-x", expired: runs[id - 1].expired },
  ];
  const download = ({ params: { id } }) => answer(302, "", { location: `${blobs.url}/account/container/${id}` });
  return github
    .on("GET /repos/acme/shop/actions/runs", paged(listed, "workflow_runs"))
    .on("GET /repos/acme/shop/actions/runs/{id}/artifacts", paged(artifacts, "artifacts"))
    .on("GET /repos/acme/shop/actions/artifacts/{id}/zip", download);
}

test("--from-runs learns from the repository's own latest runs, and never from a fork's", async (t) => {
  const shop = project({ list: "echo a.t" });
  const [{ fingerprint }] = (await shop.plan()).suites;
  const runs = [
    { seconds: 900, head_repository: { full_name: "someone/shop" } },
    { seconds: 900, head_repository: null },
    { seconds: 900, event: "workflow_run" },
    { seconds: 900, expired: true },
    { seconds: 52 },
    { seconds: 50, event: "push" },
    { seconds: 900 },
  ];
  const github = await serveRuns(
    t,
    runs.map((run) => ({ fingerprint, ...run })),
  );
  ends(await shop.cli(["record", "--from-runs", "2"], github.env), 0, /Added 2 runs/);
  assert.deepEqual(JSON.parse(shop.read(storePath)).suites.unit.units, { "a.t": [50, 52] });
  ends(await shop.cli(["record", "--from-runs", "2"], github.env), 0, /2 runs had been recorded already/);
});

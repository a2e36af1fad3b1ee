import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { faults, GitHubMock, paged } from "../support/github-mock.mjs";
import { configPath, Project, sharedData, withoutSharedData } from "../support/project.mjs";
import { commit, jobReply, jobsPage, runReply } from "../support/runs.mjs";

/** The files of one saved run. `jobs` maps names to what differs from an ordinary job. */
function saved(id, jobs, run = {}) {
  const list = Object.entries(jobs).map(([name, fields]) => jobReply(id, name, fields));
  return { [`run-${id}.json`]: runReply(id, run), [`jobs-${id}.json`]: jobsPage(list) };
}

async function report(files, args = [], others = {}) {
  const project = new Project({ ...files, ...others });
  const { code, stdout, stderr } = await project.cli(["report", ...Object.keys(files), "--json", ...args]);
  assert.ok(stdout, stderr);
  return { code, project, ...JSON.parse(stdout) };
}

const config = (runners, rest = "") => ({
  [configPath]: `version: 1\ntarget: 900s\nrunners: ${runners}\nsuites: { a: { run: x } }\n${rest}`,
});

test("a run of any workflow is measured from its request, and priced by its labels", async () => {
  const jobs = {
    build: { asked: 40, wait: 10, seconds: 61 },
    mac: { asked: 40, wait: 30, seconds: 130, labels: ["macos-latest"] },
    own: { asked: 41, wait: 1, seconds: 9, labels: ["self-hosted", "gpu"], setup: 9 },
    skipped: { conclusion: "skipped", asked: 900, wait: 0, seconds: -1, steps: [], runner_name: null },
    unserved: { conclusion: "cancelled", asked: 40, wait: 0, seconds: 100, steps: [], runner_name: "" },
  };
  const { runs, project } = await report(saved(1, jobs));
  const [{ wall, admission, medianWait, billedMinutes, cost, setupShare, classes, notes }] = runs;
  assert.deepEqual([wall, admission, medianWait, billedMinutes, cost, setupShare], [200, 40, 10, 6, 0.198, 29 / 200]);
  assert.deepEqual(
    classes.map(({ name, cost }) => [name, cost]),
    [
      ["macos-latest", 0.186],
      ["self-hosted, gpu", null],
      ["ubuntu-latest", 0.012],
    ],
  );
  assert.match(notes.join(), /leaves out `self-hosted, gpu`/);

  const { stdout } = await project.cli(["report", "jobs-1.json", "run-1.json"]);
  assert.match(stdout, /Wall time: 3m 20s, with 40s before/);
  assert.match(stdout, /Cost: at least \$0\.198/);
  assert.match(stdout, /^\s*mac +·+░+█+/m);
});

test("417 s at $0.6586 an hour, billed by the second", async () => {
  const runners = `{ spot: { runs-on: "runs-on={run-id}/family=c8", price: ${0.6586 / 60}, billing: 1s } }`;
  const { runs } = await report(
    saved(5, { j1: { seconds: 417, labels: ["runs-on=5/family=c8"] } }),
    [],
    config(runners),
  );
  assert.equal(runs[0].classes[0].name, "spot");
  assert.ok(Math.abs(runs[0].cost - (417 * 0.6586) / 3600) < 1e-8, String(runs[0].cost));
});

test("standard runners are free in a public repository", async () => {
  assert.equal((await report(saved(1, { a: {} }, { repository: { private: false } }))).runs[0].cost, 0);
});

test("a re-run counts only its own jobs", async () => {
  const jobs = { kept: { run_attempt: 2, asked: 1000, wait: -990 }, again: { run_attempt: 2, asked: 1000 }, first: {} };
  const [run] = (await report(saved(1, jobs, { run_attempt: 2, requested: 998 }))).runs;
  assert.deepEqual([run.wall, run.jobs.map(({ name }) => name), run.whole], [105, ["again"], false]);
});

test("pages may be saved one after another, twice, or not all", async () => {
  const [one, two] = [jobsPage([jobReply(1, "a")], 2), jobsPage([jobReply(1, "b")], 2)];
  const run = { "run.json": runReply(1) };
  for (const pages of [`\ufeff${JSON.stringify(one)}\r\n${JSON.stringify(two)}`, [one, two, two]]) {
    const [{ jobs, whole }] = (await report({ ...run, "jobs.json": pages })).runs;
    assert.deepEqual([jobs.length, whole], [2, true]);
  }
  assert.match((await report({ ...run, "jobs.json": one })).runs[0].notes[0], /lack 1 job/);
});

test("a file that is no reply is named, with the remedy", async () => {
  const project = new Project({ "cut.json": '{"jobs": [', "other.json": { message: "x" }, "run.json": runReply(1) });
  for (const [file, message] of [
    ["cut.json", /cut\.json:1:10: the JSON ends too soon/],
    ["other.json", /other\.json: this is not the API's reply.*\n.*gh api/],
    ["run.json", /no jobs were given for run 1/],
    ["absent.json", /absent\.json does not exist/],
  ]) {
    const { code, stderr } = await project.cli(["report", file]);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
});

test("runs are fetched by id or URL, with every page", async (t) => {
  const mock = await GitHubMock.start(t);
  const jobs = ({ params }) =>
    Array.from({ length: 256 }, (_, row) => jobReply(+params.id, `j${row}`, { id: row + 1 }));
  mock.on("GET /repos/{owner}/{repo}/actions/runs/{id}", ({ params }) => runReply(+params.id));
  mock.on("GET /repos/{owner}/{repo}/actions/runs/{id}/attempts/1/jobs", paged(jobs, "jobs"));
  const project = new Project();
  const args = ["report", "12", "--baseline", "https://github.com/other/site/actions/runs/11/job/5", "--json"];
  const { runs, baseline } = JSON.parse((await project.cli(args, mock.env)).stdout);
  assert.deepEqual([runs[0].id, runs[0].jobs.length, baseline.id], [12, 256, 11]);
  assert.equal(mock.seen("GET", "/repos/other/site/").length, 4);

  mock.on("GET /repos/{owner}/{repo}/actions/runs/{id}", faults.notFound);
  const { code, stderr } = await project.cli(["report", "13"], mock.env);
  assert.equal(code, 4);
  assert.match(stderr, /runs\/13 with 404/);
});

test("a run is held against its plan and a baseline", async () => {
  const project = new Project({ [configPath]: "version: 1\nsuites: { a: { run: x, estimate: 85s } }" });
  project.write({ "plan.json": await project.plan(), ...saved(1, { old: { seconds: 205 } }) });
  project.write(saved(2, { plan: { seconds: 10 }, "j1 a": { seconds: 150 } }));
  const args = ["report", "run-2.json", "jobs-2.json", "--plan", "plan.json"];
  args.push("--baseline", "run-1.json", "--baseline", "jobs-1.json");
  const { stdout } = await project.cli(args);
  assert.match(stdout, /j1 a\W+1m 40s +2m 30s +\+50s \(\+50%\)/);
  assert.match(stdout, /Cost of the planned jobs +\$0\.012 +\$0\.018/);
  assert.match(stdout, /Wall time +3m 30s +2m 35s +-55s \(-26%\)/);
  const { runs } = JSON.parse((await project.cli([...args, "--json"])).stdout);
  assert.deepEqual(runs[0].change, { wall: -55, billedMinutes: 0, cost: 0 });
});

test("a profile qualifies only on good runs of the commit in each shape", async () => {
  const files = config("[ubuntu-latest, ubuntu-slim]", "profiles: { hosted: { runners: [ubuntu-latest] } }");
  const pull = (job, run) => saved(2, { j1: { seconds: 800, ...job } }, { event: "pull_request", ...run });
  const main = saved(1, { j1: { seconds: 838, wait: 60 } }, { event: "schedule" });
  const qualify = (runs, ...args) =>
    report(runs, ["--qualify", commit.slice(0, 7), "--profile", "hosted", ...args], files);

  for (const { code, qualification } of [
    await qualify({ ...main, ...pull() }),
    await qualify(main, "--shape", "main"),
  ]) {
    assert.deepEqual([code, qualification.qualified], [0, true]);
  }
  for (const [others, reason] of [
    [pull({ seconds: 1072 }), /took 17m 57s, past the target of 15m/],
    [pull({}, { conclusion: "failure" }), /ended as `failure`/],
    [pull({ wait: 61 }), /median wait of 1m 1s on `ubuntu-latest`/],
    [pull({ created_at: null }), /does not show how long/],
    [pull({}, { conclusion: null }), /not measured whole/],
    [pull({ labels: ["ubuntu-slim"] }), /runners that the profile does not have/],
    [pull({}, { head_sha: "f".repeat(40) }), /No broad `pull-request` run/],
    [pull({ seconds: 60 }), /No broad `pull-request` run/],
    [{ ...pull(), ...saved(3, { j1: {} }, { conclusion: "failure" }) }, /Run 3 ended as/],
  ]) {
    const { code, qualification } = await qualify({ ...main, ...others });
    assert.deepEqual([code, qualification.qualified], [1, false]);
    assert.match(qualification.reasons.join("\n"), reason);
  }
  const idle = saved(4, { plan: {}, "matrix.name": { conclusion: "skipped" } });
  assert.equal((await qualify(idle, "--shape", "main")).code, 1);
});

test("real replies", { skip: withoutSharedData }, async () => {
  const measured = async (...names) => {
    const paths = names.map((name) => join(sharedData, `github/rest/${name}.json`));
    return JSON.parse((await new Project().cli(["report", "--json", ...paths])).stdout).runs[0];
  };
  const biome = await measured("run-biome", "jobs-biome");
  assert.deepEqual([biome.wall, biome.admission, biome.jobs.length, biome.cost], [848, 1, 8, 0]);
  const cilium = await measured("run-cilium", "jobs-cilium");
  assert.deepEqual([cilium.wall, cilium.medianWait, cilium.whole], [440, null, true]);
  assert.equal((await measured("jobs-hub4j-2021")).wall, 3);
});

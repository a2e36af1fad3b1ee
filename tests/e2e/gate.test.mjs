import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { ResultsMock } from "../support/results-mock.mjs";
import { ends, oneUnitAJob, Workflow } from "../support/workflow.mjs";

const files = {
  "a.test.mjs": 'import test from "node:test";\ntest("adds", () => {});',
  "b.test.mjs": 'import test from "node:test";\ntest("divides", () => { if (process.env.BREAK) throw new Error(); });',
};
const run = "node --test --test-reporter=junit --test-reporter-destination=junit.xml {units}";
const twoJobs = oneUnitAJob({ files: "*.test.mjs", run, reports: "junit.xml" }, 1.9);

async function runAll(workflow, rows, env) {
  const codes = [];
  for (const row of rows) codes.push((await workflow.run(row, env)).code);
  return codes;
}

describe("after two jobs passed, the gate", { concurrency: 2 }, () => {
  let workflow;
  before(async () => {
    workflow = new Workflow(twoJobs, files, await ResultsMock.start());
    assert.deepEqual(await runAll(workflow, await workflow.plan()), [0, 0]);
  });
  after(() => workflow.service.stop());

  test("passes, and sets the forecast beside the measurement", async () => {
    const result = await workflow.gate();
    ends(result, 0, /passing receipt for each planned job \(2\)/);
    assert.match(result.summary, /forecast 1m 54s, measured \d/);
  });

  for (const result of ["failure", "cancelled", "skipped", "abandoned", ""]) {
    test(`fails if another needed job's result is "${result}"`, async () => {
      ends(await workflow.gate({ test: "success", docs: result }), 1, /::error::.*`docs`/);
    });
  }

  test("lets a job be skipped that `may-skip` names, but not fail", async () => {
    const inputs = { "may-skip": "docs, deploy" };
    ends(await workflow.gate({ test: "success", docs: "skipped", deploy: "skipped" }, { inputs }), 0);
    ends(await workflow.gate({ test: "success", docs: "failure" }, { inputs }), 1);
  });

  test("fails if the plan job did", async () => {
    ends(await workflow.gate({ test: "success" }, { plan: { result: "failure" } }), 1, /job `plan` failed/);
  });

  test("fails if the plan's output was masked away", async () => {
    const plan = { outputs: { ...workflow.outputs, plan: undefined } };
    ends(await workflow.gate({ test: "success" }, { plan }), 1, /No plan reached the gate.*masked/);
    ends(await workflow.gate({ test: "skipped" }, { plan: { outputs: {} } }), 1, /No plan reached the gate/);
  });

  test("says what is wrong with its input", async () => {
    const given = (needs) => workflow.gate({}, { inputs: { needs } });
    ends(await given("Object"), 1, /`needs` is not JSON.*toJSON\(needs\)/);
    ends(await given("[]"), 1, /not a map of jobs/);
    ends(await given("{}"), 1, /No plan reached the gate/);
  });
});

describe("the gate", { concurrency: 2 }, () => {
  test("names what failed, and counts each job's latest attempt", async (t) => {
    const workflow = await Workflow.withArtifacts(t, twoJobs, files);
    const rows = await workflow.plan();
    const codes = await runAll(workflow, rows, { BREAK: "1" });
    const [failed, passed] = [rows[codes.indexOf(1)], rows[codes.indexOf(0)]];
    const named = new RegExp(`::error::In job \`${failed.id}\`, \`unit\` failed.*divides`);
    ends(await workflow.gate({ test: "failure" }), 1, named);
    ends(await workflow.gate({ test: "success" }), 1, named);

    const second = { GITHUB_RUN_ATTEMPT: "2" };
    await workflow.run(failed, second);
    ends(await workflow.gate({ test: "success" }, { env: second }), 0);

    const tenth = { GITHUB_RUN_ATTEMPT: "10" };
    workflow.project.write({ "a.test.mjs": "throw 1", "b.test.mjs": "throw 1" });
    await workflow.run(passed, tenth);
    ends(await workflow.gate({ test: "success" }, { env: tenth }), 1, new RegExp(`In job \`${passed.id}\``));
  });

  test("fails a green matrix with a row that left no receipt, whatever other plans left", async (t) => {
    const workflow = await Workflow.withArtifacts(t, twoJobs, files);
    await runAll(workflow, await workflow.plan());
    workflow.project.commit({ "new.txt": "" });
    const [first] = await workflow.plan();
    await workflow.run(first);
    ends(await workflow.gate(), 1, /No receipt came from `j2`, with work of `unit`/);
  });

  for (const artifacts of [true, false]) {
    test(`fails a skipped matrix with two jobs planned, ${artifacts ? "with" : "without"} artifacts`, async (t) => {
      const workflow = new Workflow(twoJobs, files, artifacts ? await ResultsMock.start(t) : undefined);
      await workflow.plan();
      ends(await workflow.gate({ test: "skipped" }), 1, /::error::The workflow skipped `test`.*plan of 2 jobs/);
      ends(await workflow.gate({}), 1);
    });
  }

  test("passes a change for which nothing is planned", async (t) => {
    const config = { changes: { nothing: "docs/" }, suites: { unit: { run: "false" } } };
    const workflow = await Workflow.withArtifacts(t, config);
    workflow.project.commit({ "docs/a.md": "" });
    assert.deepEqual(await workflow.plan({ base: workflow.commit, moment: "merge" }), []);
    assert.equal(workflow.outputs["has-work"], "false");
    ends(await workflow.gate({ test: "skipped" }), 0, /nothing was planned/);
    ends(await workflow.gate({ test: "failure" }), 1);
  });

  test("names first the job that failed first", async (t) => {
    const workflow = await Workflow.withArtifacts(t, oneUnitAJob({ list: "seq 2", run: "false {units}" }, 2));
    await runAll(workflow, (await workflow.plan()).reverse());
    ends(
      await workflow.gate({ test: "failure" }),
      1,
      /The gate failed\W+`unit` failed.*--suite unit 2.*In job `j2`.*In job `j1`/,
    );
  });

  test("reports an advisory failure, and passes", async (t) => {
    const workflow = await Workflow.withArtifacts(t, { suites: { canary: { run: "exit 9", advisory: true } } });
    await workflow.runOnlyJob();
    const result = await workflow.gate();
    ends(result, 0);
    assert.match(result.summary, /canary.* failed: it ended with exit code 9/);
  });

  test("names the job for which this attempt was cancelled", async (t) => {
    const workflow = await Workflow.withArtifacts(t, { suites: { lint: { run: "true" } } });
    await workflow.runOnlyJob();
    workflow.service.add(
      "ci-planner-cancelled-1",
      JSON.stringify({ version: 1, job: "j7 e2e", url: "https://x.test/7" }),
    );
    ends(await workflow.gate(), 1, /::error::The run was cancelled because job `j7 e2e` failed/);
    ends(await workflow.gate({ test: "success" }, { env: { GITHUB_RUN_ATTEMPT: "2" } }), 0);
  });

  const withoutArtifacts = {
    "there is no service": async () => [undefined, {}],
    "on GitHub Enterprise Server": async (t) => [await ResultsMock.start(t), { GITHUB_SERVER_URL: "https://git.test" }],
    "the upload is refused": async (t) => {
      const service = await ResultsMock.start(t);
      service.refused.add("CreateArtifact");
      return [service, {}];
    },
  };
  for (const [where, arrange] of Object.entries(withoutArtifacts)) {
    test(`goes by job results where ${where}`, async (t) => {
      const [service, env] = await arrange(t);
      const workflow = new Workflow(twoJobs, files, service);
      assert.deepEqual(await runAll(workflow, await workflow.plan({}, env), env), [0, 0]);
      assert.match(workflow.planned.summary, /The gate goes by job results/);
      ends(await workflow.gate({ test: "success" }, { env }), 0, /on job results alone/);
      ends(await workflow.gate({ test: "failure" }, { env }), 1);
    });
  }

  test("can be mended by a re-run, since a job whose receipt is lost fails", async (t) => {
    const workflow = await Workflow.withArtifacts(t, { suites: { lint: { run: "true" } } });
    const [row] = await workflow.plan();
    workflow.service.refused.add("CreateArtifact");
    ends(await workflow.run(row), 1, /receipt could not be uploaded/);
    workflow.service.refused.add("ListArtifacts");
    ends(await workflow.gate(), 1, /receipts could not be listed/);
  });

  test("lets only an empty lane's job be skipped", async () => {
    const suites = { build: { run: "true", lane: "build", at: "release" }, e2e: { run: "true", lane: "e2e" } };
    const workflow = new Workflow({ lanes: { build: {}, e2e: { needs: "build" } }, suites });
    await workflow.plan();
    ends(await workflow.gate({ build: "skipped", e2e: "success" }), 0);
    ends(await workflow.gate({ compile: "skipped", browser: "success" }), 0);
    ends(await workflow.gate({ build: "skipped", e2e: "success", docs: "skipped" }), 1, /skipped `docs`/);
    ends(await workflow.gate({ build: "success", e2e: "skipped" }), 1, /skipped `e2e`/);
    ends(await workflow.gate({ compile: "skipped", browser: "skipped" }), 1);
  });

  test("on the command line judges receipt files, and says which suites are proven", async (t) => {
    const workflow = await Workflow.withArtifacts(t, twoJobs, files);
    const { project } = workflow;
    for (const { id, job } of await workflow.plan())
      await project.cli(["run", "--job", job, "--receipt", `${id}.json`]);
    const judge = async (...receipts) => {
      const { stdout } = await project.cli([
        "gate",
        "--json",
        "--needs",
        workflow.needs({ test: "success" }),
        ...receipts,
      ]);
      const { passed, failures, plans } = JSON.parse(stdout);
      return [passed, plans[0].proven, failures.join(" ")];
    };
    assert.deepEqual(await judge("j1.json", "j2.json"), [true, ["unit"], ""]);
    const receipt = JSON.parse(project.read("j2.json"));
    for (const [change, reason] of [
      [{ commit: "0".repeat(40) }, /`j2` ran on commit/],
      [{ groups: [] }, /other work than was planned/],
      [{ version: 2 }, /another version/],
      [{ plan: "another" }, /No receipt came from `j2`/],
    ]) {
      project.write({ "changed.json": { ...receipt, ...change } });
      const [passed, proven, failures] = await judge("j1.json", "changed.json");
      assert.deepEqual([passed, proven], [false, []]);
      assert.match(failures, reason);
    }
  });

  test("takes receipts from a workflow's own test steps", async (t) => {
    const workflow = await Workflow.withArtifacts(t, { ...twoJobs, "max-jobs": 1 }, files);
    const [{ job }] = await workflow.plan();
    const env = { RUNNER_TEMP: workflow.project.env.HOME };
    const step = (inputs) => workflow.start({ job, ...inputs }, env).done;
    ends(await step({ command: "receipt", outcome: "success" }), 1, /Run `command: units`/);

    const { outputs } = await step({ command: "units" });
    assert.deepEqual(JSON.parse(outputs["units-files"]), { unit: outputs["units-file"] });
    assert.deepEqual(readFileSync(outputs["units-file"], "utf8").split("\n").sort(), ["", ...Object.keys(files)]);
    ends(await step({ command: "receipt", outcome: "success" }), 1, /wrote no report/);

    const cases = Object.keys(files).map((file) => `<testcase file="${file}" name="t" time="1"/>`);
    workflow.project.write({ "junit.xml": `<testsuite>${cases.join("")}</testsuite>` });
    ends(await step({ command: "receipt", outcome: "failure" }), 1);
    ends(await workflow.gate(), 1, /outcome of the workflow's steps is `failure`/);
    ends(await step({ command: "receipt", outcome: "success" }), 0);
    ends(await workflow.gate(), 0, /unit\W+passed\W+2\W+2\W+100%/);
  });
});

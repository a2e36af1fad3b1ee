// Whom a receipt speaks for.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { configPath, Project, scratchFolder } from "../support/project.mjs";
import { ResultsMock } from "../support/results-mock.mjs";
import { ends, oneUnitAJob, Workflow } from "../support/workflow.mjs";

describe("a receipt", { concurrency: 2 }, () => {
  test("belongs to one project, though another has the same config", async (t) => {
    const config = { version: 1, suites: { unit: { run: "test -e ok" } } };
    const project = new Project({ [`a/${configPath}`]: config, [`b/${configPath}`]: config, "a/ok": "" });
    project.commit();
    const [options, outputs] = [{ env: (await ResultsMock.start(t)).env }, {}];
    const run = (planned, folder) => {
      const [{ job }] = JSON.parse(outputs[planned].matrix).include;
      return project.action({ command: "run", "working-directory": folder, job }, options);
    };
    for (const folder of ["b", "a"]) {
      outputs[folder] = (await project.action({ "working-directory": folder }, options)).outputs;
      await run(folder, folder);
    }
    ends(await run("b", "a"), 1, /planned for `b\/`, but runs in `a\/`.*`working-directory`/);
    for (const [folder, code] of Object.entries({ a: 0, b: 1 })) {
      const needs = JSON.stringify({
        plan: { result: "success", outputs: outputs[folder] },
        test: { result: "success" },
      });
      ends(await new Project().action({ command: "gate", needs }, options), code);
    }
  });

  test("belongs to one call of a workflow that is called twice, and neither call leaves proof to reuse", async (t) => {
    const workflow = await Workflow.withArtifacts(t, { reuse: true, suites: { unit: { run: 'test "$PY" = 3.12' } } });
    const calls = [];
    for (const PY of ["3.12", "3.15"]) {
      await workflow.run((await workflow.plan())[0], { PY });
      calls.push(workflow.outputs);
    }
    for (const [code, outputs] of calls.entries()) ends(await workflow.gate(undefined, { plan: { outputs } }), code);
    const left = workflow.service.named("ci-planner-proof-").map((zip) => JSON.parse(workflow.service.textOf(zip)));
    assert.deepEqual(left, [{ version: 1, proven: [], failed: true }]);
  });

  test("that has expired calls for a re-run of all jobs", async (t) => {
    const workflow = await Workflow.withArtifacts(t, oneUnitAJob({ list: "seq 2", run: "true {units}" }, 2));
    const [rows, env] = [await workflow.plan(), { GITHUB_RUN_ATTEMPT: "2" }];
    await workflow.run(rows[0]);
    workflow.service.remove("");
    await workflow.run(rows[1], env);
    ends(await workflow.gate(undefined, { env }), 1, /No receipt came from `j1`.*expired\. Re-run all jobs/);
  });

  test("from a workflow's own steps proves only the suites that have a step", async (t) => {
    const suites = { lint: { run: "false" }, unit: { files: "t/*", run: "true {units}" } };
    const workflow = await Workflow.withArtifacts(t, { suites }, { "t/a": "" });
    const [[{ job }], env] = [await workflow.plan(), { RUNNER_TEMP: scratchFolder() }];
    const step = (inputs) => workflow.start({ job, ...inputs }, env).done;
    const receipt = (named) => step({ command: "receipt", outcome: "success", suites: named });
    await step({ command: "units" });
    ends(await receipt(""), 1, /`lint` failed: nothing shows that a step ran it.*`suites` input/);
    ends(await receipt("unit"), 1, /unit\W+1 passed/);
    ends(await workflow.gate(), 1, /`lint` failed/);
    ends(await receipt("unit, lint"), 0);
    ends(await workflow.gate(), 0);
  });
});

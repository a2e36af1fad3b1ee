import assert from "node:assert/strict";
import { test } from "node:test";
import { act, withoutAct } from "../support/act.mjs";
import { Project } from "../support/project.mjs";
import { ends, Workflow } from "../support/workflow.mjs";

test("the workflow from init runs, also past a lane that has no work", { skip: withoutAct }, async () => {
  const says = (word) => `echo ${word} >> "$RAN"`;
  const { project } = new Workflow({
    lanes: { build: {}, e2e: { needs: "build" } },
    suites: {
      lint: { run: says("lint") },
      image: { lane: "build", run: says("image"), at: "commit" },
      browser: { lane: "e2e", run: says("browser") },
    },
  });
  ends(await project.cli(["init"]), 0);
  project.commit();
  const outside = new Project({ ran: "" });
  const { code, results, log } = await act(project, { env: { RAN: outside.path("ran") }, artifacts: true });
  assert.equal(code, 0, log);
  assert.deepEqual(results.gate, ["success"]);
  assert.deepEqual(outside.read("ran").trim().split("\n").sort(), ["browser", "lint"]);
});

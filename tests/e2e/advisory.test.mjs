import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { describe, test } from "node:test";
import { until } from "../support/pull-request.mjs";
import { ends, Workflow } from "../support/workflow.mjs";

const hanging = { advisory: true, run: "touch hung; sleep 60" };
const unit = { run: "echo unit >> ran" };

async function runUntilHung(workflow, row) {
  const { child, done } = workflow.start({ command: "run", job: row.job });
  await until(() => existsSync(workflow.project.path("hung")));
  child.kill("SIGINT");
  return done;
}

describe("advisory work", { concurrency: 2 }, () => {
  test("has rows of its own, which come last, stop no other row and cannot turn the gate red", async (t) => {
    const workflow = await Workflow.withArtifacts(t, { suites: { canary: hanging, unit } });
    const { outputs } = await workflow.project.action({}, { event: ["merge_group", {}] });
    assert.equal(outputs["fail-fast"], "false");
    const rows = await workflow.plan();
    assert.deepEqual(
      rows.map(({ suites, advisory }) => [suites, advisory]),
      [
        [["unit"], false],
        [["canary"], true],
      ],
    );
    ends(await workflow.run(rows[0]), 0);
    // A toolchain step failed, so the row never reached its `run` step.
    ends(await workflow.gate({ test: "failure" }), 0, /left no receipt for `canary`/);
    await runUntilHung(workflow, rows[1]);
    ends(await workflow.gate({ test: "cancelled" }), 0, /`canary` was stopped by a signal/);
  });

  test("does not excuse a step that fails after a required row's `run`", async (t) => {
    const workflow = await Workflow.withArtifacts(t, { suites: { canary: hanging, unit } });
    const { state } = await workflow.run((await workflow.plan())[0]);
    ends(await workflow.project.action({}, { post: state, env: workflow.service.env }), 0);
    ends(await workflow.gate({ test: "failure" }), 1, /job `test` failed/);
  });

  test("runs last, set-ups and all, where a cap makes it share a row", async (t) => {
    const setups = { nightly: { run: "echo nightly >> ran" } };
    const suites = { canary: { ...hanging, setups: "nightly" }, unit };
    const workflow = await Workflow.withArtifacts(t, { "max-jobs": 1, setups, suites });
    await runUntilHung(workflow, (await workflow.plan())[0]);
    assert.deepEqual(workflow.lines("ran"), ["unit", "nightly"]);
    ends(await workflow.gate({ test: "cancelled" }), 0);
  });

  const listed = { advisory: true, list: "echo a", run: "true {units}" };
  for (const [why, canary, said] of [
    ["its `list-setups` fails", { ...listed, "list-setups": "broken" }, /set-up `broken` failed with exit code 3/],
    ["its `list` hangs", { ...listed, list: "sleep 60", timeout: "1s" }, /`list` command of suite `canary`/],
    ["no job can hold it", { advisory: true, run: "true", estimate: "7h" }, /longer than any of its runners/],
  ]) {
    test(`is left out, with a warning, when ${why}`, async () => {
      const workflow = new Workflow({ setups: { broken: { run: "exit 3" } }, suites: { canary, unit } });
      assert.deepEqual(
        (await workflow.plan()).map((row) => row.suites),
        [["unit"]],
      );
      ends(workflow.planned, 0, /::warning::.*dvisory/, said);
    });
  }
});

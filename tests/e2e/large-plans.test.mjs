import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { describe, test } from "node:test";
import { runInProcess } from "../support/in-process.mjs";
import { ends, quickRunners, Workflow } from "../support/workflow.mjs";

/** One variable on Linux, less the name `INPUT_NEEDS=`. */
const MAX_NEEDS_BYTES = 131_071 - 12;

const scrambled = (n) => createHash("sha256").update(`${n}`).digest("hex").slice(0, 12);
const ids = (count) => Array.from({ length: count }, (_, n) => `tests/test_${n % 997}.py::test_case[${scrambled(n)}]`);

function suiteOf(count, jobs) {
  const unit = { list: "cat ids.txt", run: "printf '%s\\n' {units} >> ran", estimate: `${jobs}m` };
  const config = { objective: "fastest", "max-jobs": jobs, "max-cost": 100, runners: quickRunners, suites: { unit } };
  return [config, { "ids.txt": ids(count).join("\n") }];
}

const assertFits = (workflow) => assert.ok(Buffer.byteLength(workflow.needs({ test: "success" })) < MAX_NEEDS_BYTES);

describe("large plans", () => {
  test("300 checks in 256 rows need no artifact", async () => {
    const check = (n) => [`lint-package-${n}`, { run: `pnpm --filter @shop/package-${n} lint`, estimate: "5m" }];
    const suites = Object.fromEntries(Array.from({ length: 300 }, (_, n) => check(n)));
    const workflow = new Workflow({ target: "7m", runners: quickRunners, overhead: "0s", suites });
    const rows = await workflow.plan();
    assert.ok(rows.length >= 150 && rows.length <= 256, `${rows.length}`);
    assertFits(workflow);
  });

  test("30,000 test ids fail in the plan job where there are no artifacts", async () => {
    const result = await new Workflow(...suiteOf(30_000, 20)).start({}).done;
    ends(result, 1, /cannot be delivered.*no artifact service.*files or folders instead of test ids/);
    assert.deepEqual(result.outputs, {});
  });

  test("30,000 test ids travel as an artifact, and all run in one job", async (t) => {
    const workflow = await Workflow.withArtifacts(t, ...suiteOf(30_000, 1));
    const [row] = await workflow.plan();
    assertFits(workflow);
    ends(await workflow.run(row), 0);
    assert.deepEqual(workflow.lines("ran").sort(), ids(30_000).sort());
    ends(await workflow.gate(), 0);
    workflow.service.remove("ci-planner-plan-");
    ends(await workflow.run(row), 1, /has expired or was deleted.*Re-run all jobs/);
  });

  test("100,000 units in 256 jobs go through plan, run and gate", async (t) => {
    const workflow = await Workflow.withArtifacts(t, ...suiteOf(100_000, 256));
    const rows = await workflow.plan();
    assert.equal(rows.length, 256);
    assertFits(workflow);
    assert.ok(workflow.outputs.plan.length < 2_000);

    // Two rows run as processes. The others only drive the wasm, which spares 254 starts of Node.
    const [first, last, ...others] = rows;
    const artifact = workflow.service.textOf(workflow.service.named("ci-planner-plan-")[0]);
    const packed = new Map(artifact.split("\n").map((line) => line.split(" ")));
    const given = others.flatMap(({ job }) => {
      const { units, receipt } = runInProcess(packed.get(job), workflow.commit);
      workflow.service.add(`ci-planner-receipt-${receipt.plan}-${receipt.job}-1-0`, JSON.stringify(receipt));
      return units;
    });
    ends(await workflow.run(first), 0);
    ends(await workflow.gate(), 1, new RegExp(`No receipt came from \`${last.id}\`,`));
    ends(await workflow.run(last, { GITHUB_RUN_ATTEMPT: "2" }), 0);
    ends(await workflow.gate(), 0, /each planned job \(256\)/);

    assert.deepEqual([...given, ...workflow.lines("ran")].sort(), ids(100_000).sort());
    const atOnce = workflow.service.mostDownloadsAtOnce;
    assert.ok(atOnce > 1 && atOnce <= 16, `${atOnce}`);
  });
});

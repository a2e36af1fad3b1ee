// The suites that `init` writes go round plan, run and gate. The next plan splits them another way, and is run too.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Adopted, without } from "../support/adopted.mjs";
import { CacheMock } from "../support/cache-mock.mjs";
import { Project } from "../support/project.mjs";
import { ResultsMock } from "../support/results-mock.mjs";
import { ends, quickRunners } from "../support/workflow.mjs";

const milliseconds = [200, 400, 800, 1200, 2000];
const tests = (path, text) => Object.fromEntries(milliseconds.map((time) => [path(time), text(time)]));
const waits = (time) => `test("waits", () => new Promise((done) => setTimeout(done, ${time})));`;

const projects = {
  pytest: tests(
    (time) => `tests/test_${time}.py`,
    (time) => `import time\ndef test_waits():\n    time.sleep(${time / 1000})\n`,
  ),
  vitest: {
    "package.json": { scripts: { test: "vitest" } },
    ...tests(
      (time) => `${time}.test.ts`,
      (time) => `import { test } from "vitest";\n${waits(time)}`,
    ),
  },
  jest: { "package.json": { scripts: { test: "jest" } }, ...tests((time) => `${time}.test.js`, waits) },
};

for (const [runner, files] of Object.entries(projects)) {
  const skip = without("true");
  test(`after one run of ${runner}, the next plan is measured and near the truth`, { skip }, async (t) => {
    const cache = await CacheMock.start(t, await ResultsMock.start(t));
    const adopted = await Adopted.from(files, cache);
    await adopted.configure({ runners: quickRunners, "max-jobs": 1 }).round();
    assert.match(adopted.planned.summary, /\b0% /);
    const event = ["push", { repository: { default_branch: "main" } }];
    const gate = { command: "gate", needs: adopted.needs({ test: "success" }) };
    ends(await new Project().action(gate, { event, env: cache.env }), 0);

    cache.results.remove("");
    await adopted.configure({ runners: quickRunners, suite: { "max-units": 3 } }).round();
    assert.match(adopted.planned.summary, /100% /);
    ends(await adopted.gate(), 0);
    const receipts = cache.results.named("ci-planner-receipt").map((zip) => JSON.parse(cache.results.textOf(zip)));
    const plan = await adopted.project.write({ ".github/ci-planner.timings.json": cache.stored() }).plan();
    assert.deepEqual([plan.predicted.measured, plan.id], [1, receipts[0].plan.slice(0, plan.id.length)]);
    const total = (jobs) => jobs.flatMap((job) => job.groups).reduce((sum, group) => sum + group.seconds, 0);
    const [predicted, measured] = [total(plan.jobs), total(receipts)];
    t.diagnostic(`${plan.jobs.length} jobs: predicted ${predicted.toFixed(1)} s, measured ${measured.toFixed(1)} s`);
    assert.ok(predicted < 5 * measured && measured < 5 * predicted);
  });
}

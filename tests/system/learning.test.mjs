// Real test runners go round plan, run, gate and plan again.
import assert from "node:assert/strict";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { nodeRunners, runnersPath, without } from "../support/adopted.mjs";
import { CacheMock } from "../support/cache-mock.mjs";
import { Project } from "../support/project.mjs";
import { ResultsMock } from "../support/results-mock.mjs";
import { ends, quickRunners, Workflow } from "../support/workflow.mjs";

const waits = [400, 800, 1600, 3200];
const each = (file) => Object.fromEntries(waits.map((ms) => file(ms)));
const javascript = (ms) => [`t/w${ms}.test.js`, `test("waits", () => new Promise((done) => setTimeout(done, ${ms})));`];
const rustTest = (ms) => `#[test] fn w${ms}() { std::thread::sleep(std::time::Duration::from_millis(${ms})) }`;

const runners = {
  pytest: [
    { files: "t/*.py", run: "pytest -q --junitxml=out.xml {units}", reports: "out.xml" },
    each((ms) => [`t/test_w${ms}.py`, `import time\ndef test_waits(): time.sleep(${ms / 1000})\n`]),
  ],
  vitest: [
    { files: "t/*.js", run: "vitest run --globals --reporter=junit --outputFile=out.xml {units}", reports: "out.xml" },
    each(javascript),
  ],
  jest: [
    { files: "t/*.js", workers: 2, run: "jest -w 2 --json --outputFile=out.json {units}", reports: "out.json" },
    { "package.json": {}, ...each(javascript) },
  ],
  "cargo-nextest": [
    {
      list: "cargo nextest list --message-format oneline | cut -d' ' -f2",
      workers: 2,
      run: "cargo nextest run -j 2 -- --exact {units}",
      reports: "target/nextest/default/out.xml",
    },
    {
      "Cargo.toml": '[package]\nname = "shop"\nedition = "2021"',
      ".config/nextest.toml": '[profile.default.junit]\npath = "out.xml"',
      "src/lib.rs": waits.map(rustTest).join("\n"),
    },
  ],
};

for (const [program, [suite, files]] of Object.entries(runners)) {
  const skip = without(`PATH=${nodeRunners}:$PATH ${program} --version`);
  test(`after one run of ${program}, the plan predicts the time that was measured`, { skip }, async (t) => {
    const cache = await CacheMock.start(t, await ResultsMock.start(t));
    const flow = new Workflow({ runners: quickRunners, suites: { unit: suite } }, files, cache);
    flow.project.env.PATH = `${nodeRunners}:${runnersPath}`;
    flow.project.env.RUSTUP_HOME = process.env.RUSTUP_HOME ?? join(homedir(), ".rustup");
    const ran = await flow.runOnlyJob();
    ends(ran, 0);
    const event = ["push", { repository: { default_branch: "main" } }];
    const inputs = { command: "gate", needs: flow.needs({ test: "success" }) };
    ends(await new Project().action(inputs, { event, env: cache.env }), 0);

    const stored = cache.stored().suites.unit;
    const [, , measured] = Object.values(stored.groups)[0];
    flow.project.write({ ".github/ci-planner.timings.json": cache.stored() });
    const [{ seconds }] = (await flow.project.plan(["--max-jobs", "1"])).jobs;
    t.diagnostic(`measured ${measured} s, predicted ${seconds} s`);
    assert.ok(Math.abs(seconds - measured) < 0.05 * measured);
    const time = (ms) => Object.entries(stored.units).find(([name]) => name.includes(`w${ms}`))[1][0];
    assert.ok(time(3200) > time(1600) && time(1600) > time(400), JSON.stringify(stored.units));
  });
}

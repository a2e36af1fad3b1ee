// `use: jest`, with the real runner.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { without } from "../../support/adopted.mjs";
import { BuiltIn, each } from "../../support/built-in.mjs";
import { ends } from "../../support/workflow.mjs";

const logs = (line, more = "") =>
  `test("t", () => { require("node:fs").appendFileSync(process.env.RAN, ${line}); ${more} });\n`;
const config = (settings) => `module.exports = ${JSON.stringify({ transform: {}, ...settings })};`;
const unitsOf = ({ groups }) => Object.fromEntries(groups.flatMap((group) => group.units).map((u) => [u.name, u]));
const jest = "node node_modules/jest/bin/jest.js";

describe("Jest", { skip: without("true"), concurrency: 2 }, () => {
  test("the jobs run what the team's script runs, with its projects, sequencer and reporter", async () => {
    const names = ["a.test.js", "data.test.js", "[id].test.js", "-(b $c'é.test.js", "unforeseen.check.js"];
    const projects = [
      { displayName: "one", transform: {}, testRegex: "/t/[^/]*\\.(test|check)\\.js$" },
      { displayName: "two", transform: {}, testRegex: "/t/both\\.test\\.js$", testEnvironment: "./slow.js" },
    ];
    const files = {
      "package.json": { scripts: { test: "node set-options.js jest --ci --watchAll --runInBand" } },
      // This is what cross-env does. The shim is left out of PATH, as on Windows.
      "set-options.js": `
        const PATH = process.env.PATH.split(":").filter((folder) => !folder.endsWith("/shim")).join(":");
        const env = { ...process.env, PATH, NODE_OPTIONS: "--max-old-space-size=900" };
        const script = require.resolve("jest/bin/jest");
        require("node:child_process").spawn(process.execPath, [script, ...process.argv.slice(3)], { env, stdio: "inherit" })
          .on("exit", process.exit);`,
      "jest.config.js": config({ projects, testSequencer: "./sequencer.js", reporters: ["default", "./reporter.js"] }),
      "sequencer.js": `module.exports = class extends require("@jest/test-sequencer").default {
        sort(tests) { return tests.filter((test) => !test.path.includes("dropped")); }
      };`,
      "reporter.js": `module.exports = class { onRunComplete() { console.log("the team's reporter"); } };`,
      "slow.js": `module.exports = class extends require("jest-environment-node").default {
        async setup() { await new Promise((go) => setTimeout(go, 800)); }
      };`,
      ...each(
        [...names, "dropped.test.js"],
        (line) => logs(line),
        (name) => `t/${name}`,
      ),
      "t/both.test.js": logs('"both\\n"', "expect(1).toMatchSnapshot()"),
      "t/__snapshots__/both.test.js.snap":
        "// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n\nexports[`t 1`] = `1`;\n",
      "t/starts.test.js": `test("inner", () => {
        expect(process.env.NODE_OPTIONS).toBe("--max-old-space-size=900");
        expect(process.env.PATH).not.toContain("/shim:");
        require("node:child_process").execSync("jest --config inner/jest.config.js", { stdio: "pipe" });
      }, 60_000);`,
      "inner/jest.config.js": config({}),
      "inner/inner.test.js": logs('"inner\\n"'),
    };
    const suite = new BuiltIn({ use: "jest", run: "npm test", "max-units": 3 }, files);
    const round = await suite.runsEachOnce([...names, "both", "both", "inner"], { jobs: 3 });
    for (const run of round.runs) ends(run, 0, /the team's reporter/);
    assert.doesNotMatch(round.printed, /obsolete/);
    const units = unitsOf(round);
    assert.deepEqual(
      Object.keys(units).sort(),
      [...names, "both.test.js", "starts.test.js"].map((name) => `t/${name}`).sort(),
    );
    assert.ok(units["t/both.test.js"].seconds >= 0.8, "the time holds the environment");
  });

  test("each kind of failure stays one, and names its unit", async () => {
    const failing = {
      "test.test.js": logs('""', "expect(1).toBe(2)"),
      "hook.test.js": `${logs('""')}afterAll(() => { throw new Error("no"); });`,
      "empty.test.js": "",
    };
    const files = { "jest.config.js": config({}), "passes.test.js": logs('""'), ...failing };
    const round = await new BuiltIn({ use: "jest", "max-units": 2 }, files).round();
    ends(round.gate, 1);
    const failed = Object.values(unitsOf(round)).filter((unit) => unit.failed);
    assert.deepEqual(failed.map((unit) => unit.name).sort(), Object.keys(failing).sort());
  });

  test("a command that passes without finishing, or without Jest, fails", async () => {
    const files = { "jest.config.js": config({}), "a.test.js": logs('""', "process.exit(0)") };
    const suite = new BuiltIn({ use: "jest", run: `${jest} --runInBand` }, files);
    ends((await suite.round()).runs[0], 1, /Jest did not finish 1 unit: `a\.test\.js`/);
    suite.configure({ use: "jest", run: `${jest} --listTests` });
    ends((await suite.round()).runs[0], 1, /never loaded the hook for Jest/);
  });

  test("the team's shard is divided, and a file that leaves a handle open does not hang its job", async () => {
    const leaks = (line) => logs(line, 'require("node:net").createServer().listen(0, "127.0.0.1")');
    const files = { "jest.config.js": config({}), ...each(["a.test.js", "b.test.js", "c.test.js"], leaks) };
    const run = `NODE_OPTIONS=--experimental-vm-modules ${jest} --shard 1/2 --maxWorkers 2 --no-cache`;
    const suite = new BuiltIn({ use: "jest", run, "max-units": 1 }, files);
    const plain = await suite.plain(run);
    assert.equal(plain.ran.length, 2);
    await suite.runsEachOnce(plain.ran, { jobs: 3 });
  });

  test("a coverage threshold is judged on the whole run, by one job", async () => {
    const coverage = {
      collectCoverage: true,
      coverageProvider: "v8",
      coverageReporters: ["text"],
      collectCoverageFrom: ["src/*.js"],
    };
    const code = "module.exports = () => {\n  return 1;\n};\n";
    const files = {
      "jest.config.js": config({ ...coverage, coverageThreshold: { global: { lines: 90 } } }),
      ...each(
        ["a", "b"],
        () => code,
        (name) => `src/${name}.js`,
      ),
      ...each(
        ["a", "b"],
        (line, name) => logs(line, `require("./src/${name}")()`),
        (name) => `${name}.test.js`,
      ),
    };
    const suite = new BuiltIn({ use: "jest", run: `${jest} --runInBand`, "max-units": 1 }, files);
    assert.match((await suite.runsEachOnce(["a", "b"])).printed, /it has a coverage threshold/);
    suite.project.commit({ "src/untested.js": code });
    assert.deepEqual((await suite.round()).runs.map((run) => run.code).sort(), [0, 1]);
  });
});

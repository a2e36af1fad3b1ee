// `use: vitest`, with the real runner.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { without } from "../../support/adopted.mjs";
import { BuiltIn, each } from "../../support/built-in.mjs";
import { ends } from "../../support/workflow.mjs";

const imports = 'import { appendFileSync } from "node:fs";\nimport { beforeAll, expect, test } from "vitest";\n';
const logs = (line, more = "") => `${imports}test("t", () => { appendFileSync(process.env.RAN, ${line}); ${more} });\n`;
const config = (settings) => `export default { test: ${JSON.stringify(settings)} };`;
const unitsOf = ({ groups }) => Object.fromEntries(groups.flatMap((group) => group.units).map((u) => [u.name, u]));

describe("Vitest", { skip: without("true"), concurrency: 2 }, () => {
  test("the jobs run what the team's script runs, with its projects, sequencer and reporter", async () => {
    const names = ["a.test.ts", "data.test.ts", "[id].test.ts", "-(b $c'é.test.ts", "unforeseen.check.js"];
    const startsVitest = `
      import { execSync } from "node:child_process";
      test("inner", () => {
        expect(process.env.NODE_OPTIONS).toBe("--max-old-space-size=900");
        expect(process.env.PATH).not.toContain("/shim:");
        execSync("vitest run --root inner", { stdio: "pipe" });
      }, 60_000);`;
    const files = {
      "package.json": { type: "module", scripts: { test: "NODE_OPTIONS=--max-old-space-size=900 vitest --watch" } },
      "vitest.config.js": `
        import { BaseSequencer } from "vitest/node";
        class sequencer extends BaseSequencer {
          async sort(files) { return files.filter((file) => !file.moduleId.includes("dropped")); }
        }
        const reporter = { onTestRunEnd: () => console.log("the team's reporter") };
        const projects = [
          { test: { name: "one", include: ["t/*.{test,check}.*"], pool: "threads" } },
          { test: { name: "two", include: ["t/both.test.js"] } },
        ];
        export default { test: { projects, sequence: { sequencer }, reporters: [reporter] } };`,
      ...each(
        [...names, "dropped.test.js"],
        (line) => logs(line),
        (name) => `t/${name}`,
      ),
      "t/both.test.js": `${logs('"both\\n"', "expect(1).toMatchSnapshot()")}await new Promise((go) => setTimeout(go, 400));`,
      "t/__snapshots__/both.test.js.snap":
        "// Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html\n\nexports[`t 1`] = `1`;\n",
      "t/starts.test.js": imports + startsVitest,
      "inner/vitest.config.js": config({}),
      "inner/inner.test.js": logs('"inner\\n"'),
    };
    const suite = new BuiltIn({ use: "vitest", run: "npm test", "max-units": 3 }, files);
    const round = await suite.runsEachOnce([...names, "both", "both", "inner"], { jobs: 3 });
    for (const run of round.runs) ends(run, 0, /the team's reporter/);
    const units = unitsOf(round);
    assert.deepEqual(
      Object.keys(units).sort(),
      [...names, "both.test.js", "starts.test.js"].map((name) => `t/${name}`).sort(),
    );
    assert.ok(units["t/both.test.js"].seconds >= 0.8, "the time holds the imports of both projects");
  });

  test("each kind of failure stays one, and names its unit", async () => {
    const failing = {
      "test.test.js": logs('""', "expect(1).toBe(2)"),
      "hook.test.js": `${logs('""')}beforeAll(() => { throw new Error("no"); });`,
      "unhandled.test.js": `${imports}test("t", () => { Promise.reject(new Error("no")); return new Promise((go) => setTimeout(go, 20)); });`,
      "empty.test.js": "",
    };
    const files = { "package.json": { type: "module" }, "passes.test.js": logs('""'), ...failing };
    const round = await new BuiltIn({ use: "vitest", "max-units": 3 }, files).round();
    ends(round.gate, 1);
    const failed = Object.values(unitsOf(round)).filter((unit) => unit.failed);
    assert.deepEqual(failed.map((unit) => unit.name).sort(), Object.keys(failing).sort());
  });

  test("a workspace's packages keep their own shard, threshold and way to start", async () => {
    const inPackage = (name, script, files) =>
      Object.fromEntries(
        Object.entries({
          "package.json": { name: name.at(-1), type: "module", scripts: { test: script } },
          ...files,
        }).map(([path, content]) => [`web app/${name}/${path}`, content]),
      );
    const covering = (line, name) => `import f from "./${name}.js";\n${logs(line, "f()")}`;
    const files = {
      "web app/package.json": { workspaces: ["p/*"] },
      ...inPackage(
        "p/a",
        "vitest run --shard 1/2",
        each(
          ["a1", "a2", "a3", "a4"],
          (line) => logs(line),
          (name) => `${name}.test.js`,
        ),
      ),
      ...inPackage("p/b", "vitest run --coverage", {
        "vitest.config.js": config({
          coverage: { include: ["b?.js"], reporter: ["text"], thresholds: { lines: 100 } },
        }),
        ...each(
          ["b1", "b2", "b3", "b4", "b5", "b6"],
          () => "export default () => {\n  return 1;\n};",
          (name) => `${name}.js`,
        ),
        ...each(["b1", "b2", "b3", "b4", "b5", "b6"], covering, (name) => `${name}.test.js`),
      }),
      ...inPackage("p/c", "node start.js", {
        "start.js": 'import { startVitest } from "vitest/node";\nawait startVitest("test", [], { run: true });',
        "c.test.js": logs('"c\\n"'),
      }),
    };
    const keys = { use: "vitest", run: "npm test --workspaces", "working-directory": "web app", "max-units": 6 };
    const suite = new BuiltIn(keys, files);
    const plain = await suite.plain("cd 'web app/p/a' && npm test");
    assert.equal(plain.ran.length, 2);
    const round = await suite.runsEachOnce([...plain.ran, "b1", "b2", "b3", "b4", "b5", "b6", "c"]);
    assert.match(round.printed, /it has a coverage threshold/);
    assert.match(round.printed, /All the test files here belong to other jobs/);
  });

  test("a threshold that the whole run misses fails one job, and counts only with coverage on", async () => {
    const files = {
      "package.json": { type: "module" },
      "vitest.config.js": config({ coverage: { include: ["code.js"], reporter: ["text"], thresholds: { lines: 90 } } }),
      "code.js": "export default () => {\n  return 1;\n};",
      ...each(["a.test.js", "b.test.js"], (line) => logs(line)),
    };
    const suite = new BuiltIn({ use: "vitest", run: "node_modules/.bin/vitest run --coverage", "max-units": 1 }, files);
    const { runs, ran } = await suite.round();
    assert.deepEqual(runs.map((run) => run.code).sort(), [0, 1]);
    assert.deepEqual(ran, ["a.test.js", "b.test.js"]);
    const { groups } = await suite
      .configure({ use: "vitest", run: "node_modules/.bin/vitest run", "max-units": 1 })
      .runsEachOnce(ran);
    assert.deepEqual(
      groups.map((group) => group.units.length),
      [1, 1],
    );
  });
});

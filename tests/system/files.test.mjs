// The examples of docs/files.md under act, with the real runners and the workflow that `init` writes for them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { parse } from "yaml";
import { act, withoutAct } from "../support/act.mjs";
import { nodeModules, runnersPath, without } from "../support/adopted.mjs";
import { Project, root } from "../support/project.mjs";
import { ends, Workflow } from "../support/workflow.mjs";

const blocks = readFileSync(join(root, "docs/files.md"), "utf8").matchAll(/^```yaml\n(version[\s\S]*?)^```$/gm);
const [building, coverage, reports] = [...blocks].map(([, text]) => parse(text));

/** Each suite runs in its own folder. Those with `use` run each file in a job of its own. */
async function underAct(suites, files, { env = {}, ...settings } = {}) {
  const own = ([name, suite]) => [name, { setups: "install", ...(suite.use && { "max-units": 1 }), ...suite }];
  const config = { ...settings, setups: { install: { run: `ln -s '${nodeModules}' node_modules` } } };
  const { project } = new Workflow({ ...config, suites: Object.fromEntries(Object.entries(suites).map(own)) }, files);
  ends(await project.cli(["init"]), 0);
  // The toolchains are here already, and their actions are out of reach.
  const path = project.git("ls-files", "--others", ".github/workflows");
  const workflow = parse(project.read(path));
  for (const job of Object.values(workflow.jobs))
    job.steps = job.steps.filter(({ uses }) => !/setup-|cache/.test(uses));
  project.commit({ [path]: workflow });
  const outside = new Project();
  const run = await act(project, { artifacts: true, env: { PATH: runnersPath, OUT: outside.folder, ...env } });
  return { ...run, outside };
}

const inFolder = (folder, suite) => ({ ...suite, "working-directory": folder });
const shakyOnce = (name) => `const fs = process.getBuiltinModule("fs"), mark = process.env.OUT + "/${name}";
  if (!fs.existsSync(mark)) { fs.writeFileSync(mark, ""); throw new Error("shaky"); }`;

describe("files between jobs, under act", { skip: withoutAct || without("true") }, () => {
  // Each of two test files covers one of two functions.
  const covered = {
    "pytest/.coveragerc": "[run]\nrelative_files = true\ninclude = lib.py\n[report]\nfail_under = 100\n",
    "pytest/lib.py": "def a():\n    return 1\ndef b():\n    return 1\n",
    "pytest/test_a.py": "import lib\ndef test_it(): lib.a()\n",
    "pytest/test_b.py": "import lib\ndef test_it(): lib.b()\n",
    "jest/package.json": { jest: { coverageThreshold: { global: { lines: 100 } } } },
    "jest/lib.js": "exports.a = () => {\n  return 1;\n};\nexports.b = () => {\n  return 1;\n};\n",
    "jest/a.test.js": 'test("it", () => { require("./lib").a(); });',
    "jest/b.test.js": 'test("it", () => { require("./lib").b(); });',
    "vitest/package.json": { type: "module" },
    "vitest/vitest.config.js": "export default { test: { globals: true, coverage: { thresholds: { lines: 100 } } } };",
    // By default nyc leaves out a file of this kind.
    "vitest/lib.mts":
      "export const a = () => {\n  return 1;\n};\nexport const b = () => {\n  return 1;\n};\nexport const c = () => {\n  return 1;\n};\n",
    "vitest/a.test.js": `import { a } from "./lib.mts";\ntest("it", () => { a(); });\ntest("shaky", () => { ${shakyOnce("a")} });`,
    "vitest/b.test.js": 'import { b } from "./lib.mts";\ntest("it", () => { b(); });',
  };

  test("coverage adds up over jobs and a retry, and its threshold holds", async () => {
    const suites = Object.entries(coverage.suites).map(([name, suite]) => [
      name,
      inFolder(name.split("-")[0], { ...suite, ...(suite.use && { retries: 1 }) }),
    ]);
    const { results, log } = await underAct(Object.fromEntries(suites), covered);
    assert.deepEqual(results.test, ["success", "success"], log);
    assert.match(log, /^later: TOTAL +4 +0 +100%/m);
    assert.match(log, /^later: All files \| +100 /m, log);
    assert.match(log, /Coverage for lines \(83\.33%\) does not meet global threshold/);
    assert.deepEqual(log.match(/(?<=^gate: - In job `j\d`, )`[\w-]+` failed/gm), ["`vitest-coverage` failed"]);
    assert.match(log, /^gate: .*`a\.test\.js::shaky` was flaky/m);
  });

  test("a build serves later tests, and one report has every job's tests though one failed", async () => {
    const spec = (name, text) => `const { test, expect } = require("@playwright/test");
      test("${name}", () => expect(require("fs").readFileSync("dist/app", "utf8")).toBe("${text}\\n"));`;
    const files = {
      "package.json": { scripts: { build: "mkdir dist && echo built > dist/app" } },
      "playwright.config.js": "module.exports = {};",
      "a.spec.js": spec("sound", "built"),
      "b.spec.js": spec("broken", "other"),
      "test_a.py": "def test_a(): pass",
      "test_b.py": "def test_b(): pass",
    };
    const { unit, junit, e2e, html } = reports.suites;
    const suites = {
      build: building.suites.build,
      unit,
      junit: { ...junit, run: `${junit.run} && cp all.xml "$OUT"` },
      e2e: { ...building.suites.e2e, ...e2e },
      html: { ...html, run: `${html.run.replace("=html", "=html,json")} > "$OUT/all.json"` },
    };
    const { results, log, outside } = await underAct(suites, files, { lanes: building.lanes });
    assert.deepEqual([results.gate, results["later-2"]], [["failure"], ["success"]], log);
    assert.match(log, /^gate: .*`b\.spec\.js::broken` failed in `e2e`, at `b\.spec\.js:2`/m);
    assert.equal(outside.read("all.xml").match(/<testcase /g).length, 2);
    const { expected, unexpected } = JSON.parse(outside.read("all.json")).stats;
    assert.deepEqual([expected, unexpected], [1, 1]);
  });
});

// The flags and commands of "Merging coverage", with each job's files laid out as download-artifact leaves them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Adopted, without } from "../support/adopted.mjs";
import { root, start } from "../support/project.mjs";
import { ends } from "../support/workflow.mjs";

const page = readFileSync(join(root, "docs/recipes.md"), "utf8").split("## Merging coverage")[1];

/** Each of two test files covers one of two functions, and the project asks for more than either covers. */
const tools = {
  "pytest-cov": {
    files: {
      ".coveragerc": "[run]\ninclude = lib.py\n[report]\nfail_under = 100\n",
      "lib.py": "def a():\n    return 1\ndef b():\n    return 1\n",
      "test_a.py": "import lib\ndef test_it(): lib.a()\n",
      "test_b.py": "import lib\ndef test_it(): lib.b()\n",
    },
    uploaded: ".coverage",
    merge: page.match(/run: (find parts.*)/)[1],
    total: /TOTAL 4 0 100%/,
  },
  Jest: {
    files: {
      "package.json": { jest: { coverageThreshold: { global: { lines: 100 } } } },
      "lib.js": "exports.a = () => {\n  return 1;\n};\nexports.b = () => {\n  return 1;\n};\n",
      "a.test.js": 'test("it", () => { require("./lib").a(); });',
      "b.test.js": 'test("it", () => { require("./lib").b(); });',
    },
    uploaded: "coverage",
    merge: page.match(/```sh\n([\s\S]*?)```/)[1],
    total: /All files \| 100 /,
  },
  Vitest: {
    files: {
      "package.json": { type: "module" },
      "vitest.config.js": "export default { test: { globals: true, coverage: { thresholds: { lines: 100 } } } };",
      "lib.js": "export const a = () => {\n  return 1;\n};\nexport const b = () => {\n  return 1;\n};\n",
      "a.test.js": 'import { a } from "./lib.js";\ntest("it", () => { a(); });',
      "b.test.js": 'import { b } from "./lib.js";\ntest("it", () => { b(); });',
    },
    uploaded: "coverage",
    merge: page.match(/```sh\n([\s\S]*?)```/)[1],
    total: /All files \| 100 /,
  },
};

for (const [tool, { files, uploaded, merge, total }] of Object.entries(tools)) {
  test(`two jobs' coverage from ${tool} adds up`, { skip: without("true") }, async () => {
    const adopted = await Adopted.from(files);
    const { folder, env } = adopted.project;
    const shell = (script) => start("bash", ["-ec", script], { cwd: folder, env }).done;
    const flags = page.match(`\\| ${tool} +\\| \`(.*?)\``)[1];
    const run = `${(await adopted.project.plan()).suites[0].command.run} ${flags}`;
    const rows = await adopted.configure({ suite: { run, "max-units": 1 } }).plan();
    assert.equal(rows.length, 2);
    for (const row of rows) {
      const run = await adopted.run(row);
      ends(run, 0);
      assert.doesNotMatch(run.stdout, /threshold/);
      ends(await shell(`mkdir -p parts/coverage-${row.id} && mv ${uploaded} parts/coverage-${row.id}`), 0);
    }
    ends(await shell(merge), 0, total);
  });
}

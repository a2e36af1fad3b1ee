// What the core makes of a hook's record, whichever the runner. Most of these use Jest.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { without } from "../support/adopted.mjs";
import { BuiltIn, each } from "../support/built-in.mjs";
import { configPath } from "../support/project.mjs";
import { ends } from "../support/workflow.mjs";

const source = (line) => `test("t \\ud800", () => require("node:fs").appendFileSync(process.env.RAN, ${line}));\n`;
const names = ["a.test.js", "b.test.js"];
const files = { "package.json": {}, ...each(names, source) };
const suite = (run) => ({ use: "jest", run, "max-units": 1 });

describe("the contract of `use`", { concurrency: 2, skip: without("true") }, () => {
  test("a command that never starts the runner, or hides its failure, is red", async () => {
    const project = new BuiltIn(suite("echo jest"), files);
    ends((await project.round()).gate, 1, /never loaded the hook for Jest/);
    project.project.write({ "b.test.js": 'test("t", () => expect(1).toBe(2));' });
    ends((await project.configure(suite("npx jest || true")).round()).gate, 1, /reported a failure.*b\.test\.js::t/);
  });

  test("a test that only a job without the rest finds is red at the gate", async () => {
    const run = "if [[ $CI_PLANNER_PART == j1-* ]]; then cp a.test.js c.test.js; fi; npx jest; rm -f c.test.js";
    const { runs, gate } = await new BuiltIn(suite(run), files).round();
    assert.deepEqual(
      runs.map((run) => run.code),
      [0, 0],
    );
    ends(gate, 1, /found 1 unit in job `j1` that no job ran: `c\.test\.js`/);
  });

  test("a part of the command that had no test in any job is red at the gate", async () => {
    const project = new BuiltIn(suite("npx jest"), files);
    await project.runsEachOnce(names);
    const gateWith = (...scopes) => {
      const paths = scopes.map((scope, index) => {
        const receipt = JSON.parse(project.log.read(`j${index + 1}.json`));
        receipt.groups[0].hook.excused = [scope];
        return project.log.write({ [`edited-${index}`]: receipt }).path(`edited-${index}`);
      });
      return project.project.cli(["gate", "--needs", project.needs({ test: "success" }), ...paths]);
    };
    ends(await gateWith("module a", "module b"), 0);
    ends(await gateWith("module a", "module a"), 1, /no job ran a test of `module a`/);
  });

  test("what selection leaves out stays out, and what nobody foresaw runs", async () => {
    const tests = ["p/a/a.test.js", "p/b/b.test.js", "p/b/new.check.js"];
    const workspace = {
      "package.json": { workspaces: ["p/*"], jest: { testRegex: "(test|check)\\.js$" } },
      "p/a/package.json": { name: "a" },
      "p/b/package.json": { name: "b" },
      ...each(tests, source),
    };
    const project = new BuiltIn({ use: "jest", affected: "npm" }, workspace);
    project.project.commit({ "p/b/index.js": "" });
    await project.runsEachOnce(tests.slice(1), { jobs: 1, inputs: { base: "HEAD~1" } });
  });

  test("a command that runs only what is affected may run nothing, and unlearns nothing", async () => {
    const scripts = { test: "sh tasks.sh affected" };
    const tasks = `git diff --quiet "$NX_BASE" HEAD -- '*.js' || npx jest $(git diff --name-only "$NX_BASE" HEAD -- '*.js')`;
    const project = new BuiltIn(suite("npm test"), {
      ...files,
      "package.json": { scripts },
      "tasks.sh": tasks,
      "nx.json": {},
    });
    for (const [change, ran] of [
      [{ "README.md": "" }, []],
      [{ "a.test.js": `${files["a.test.js"]}\n` }, ["a.test.js"]],
    ]) {
      project.project.commit(change);
      await project.runsEachOnce(ran, { learn: true, inputs: { base: "HEAD~1" } });
    }
    assert.equal((await project.project.plan()).suites[0].units, 2);
  });

  test("each start that a `timeout` calls for takes its own units", async () => {
    const project = new BuiltIn({ use: "jest", estimate: "2m", timeout: "2m" }, files, { "max-jobs": 1, target: "1h" });
    const { groups } = await project.runsEachOnce(names, { jobs: 1 });
    assert.equal(groups[0].invocations, 2);
  });

  test("the store joins the team's `.prettierignore`, and neither change selects a suite", async () => {
    const project = new BuiltIn({ use: "jest" }, { ...files, ".prettierignore": "dist" });
    await project.runsEachOnce(names, { jobs: 1, learn: true });
    assert.equal(project.project.read(".prettierignore"), "dist\n.github/ci-planner.timings.json\n");
    assert.deepEqual((await project.project.plan(["--base", "HEAD"])).jobs, []);
  });

  test("`prettier --check .` passes after Vitest in the same job, and with a committed store", async () => {
    const vitest = (line) => `import { appendFileSync } from "node:fs"; import { test } from "vitest";
      test("t", () => appendFileSync(process.env.RAN, ${line}));`;
    const manifest = { type: "module", scripts: { format: "prettier --check ." } };
    // The plan chooses the order of a job's suites, so Vitest's own command ends with a check too.
    const unit = { use: "vitest", run: "npx vitest run && npm run format" };
    const built = new BuiltIn(unit, { "package.json": manifest, ...each(names, vitest) }, { "max-jobs": 1 });
    const { project } = built;
    const config = JSON.parse(project.read(configPath));
    config.suites.format = { run: "npm run format" };
    project.write({ [configPath]: config });
    ends(await built.plain("npx prettier --write ."), 0);
    project.commit();

    for (const learn of [true, false]) {
      const { runs, printed } = await built.runsEachOnce(names, { jobs: 1, learn });
      assert.equal(runs.length, 1);
      assert.equal(printed.match(/All matched files use Prettier code style/g).length, 2);
    }
    project.git("rm", ".prettierignore");
    ends(await built.plain("npm run format"), 1, /ci-planner\.timings\.json/);
  });
});

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { parse } from "yaml";
import "../../pkg/node.js";
import { Playground } from "../../pkg/ci_planner.js";
import { configPath, Project, root } from "../support/project.mjs";
import { ends } from "../support/workflow.mjs";

const workflowPath = ".github/workflows/ci-planner.yml";
const withoutActionlint = process.env.CI !== "true" && spawnSync("actionlint", ["-version"]).error && "no actionlint";

function lint(text) {
  if (withoutActionlint) return;
  const { status, stdout } = spawnSync("actionlint", ["-"], { input: text, encoding: "utf8" });
  assert.equal(status, 0, stdout + text);
}

async function init(files, args = []) {
  const project = files instanceof Project ? files : new Project(files);
  const result = await project.cli(["init", ...args]);
  ends(result, 0);
  lint(project.read(workflowPath));
  const [config, workflow] = [configPath, workflowPath].map((path) => parse(project.read(path)));
  const uses = (job) => workflow.jobs[job].steps.slice(1, -1).map((step) => step.uses?.split("@")[0] ?? step.run);
  return { ...result, ...config, project, workflow, uses, said: result.stdout.replace(/\s+/g, " ") };
}

const npm = (json, files) => ({ "package.json": json, "package-lock.json": "", ...files });
const vitest = npm({ scripts: { test: "vitest" } }, { "a.test.ts": "" });

describe("docs/recipes.md shows what init writes", { concurrency: 2 }, () => {
  const page = readFileSync(join(root, "docs/recipes.md"), "utf8");
  const projects = {
    Vitest: npm({}, { "vitest.config.ts": "" }),
    Jest: npm({}, { "jest.config.js": "" }),
    Playwright: npm({}, { "playwright.config.ts": "" }),
    Cypress: npm({}, { "cypress.config.ts": "", "cypress/e2e/a.cy.ts": "" }),
    pytest: { "pyproject.toml": "[project]", "tests/test_a.py": "" },
    RSpec: { Gemfile: "gem 'rspec_junit_formatter'", "spec/a_spec.rb": "" },
    Go: { "go.mod": "", "a_test.go": "" },
    "cargo-nextest": { "Cargo.toml": "", "src/lib.rs": "" },
    Maven: { "pom.xml": "", "src/test/java/ATest.java": "" },
    Gradle: { "build.gradle.kts": "", gradlew: "", "src/test/kotlin/ATest.kt": "" },
    "pytest's own list": { "pyproject.toml": "[project]", "conftest.py": "collect_ignore = []", "test_a.py": "" },
  };
  for (const [title, files] of Object.entries(projects)) {
    test(title, async () => {
      const { version, setups, suites } = await init(files);
      const shown = page.split(`# ${title}\n`)[1].match(/```yaml\n([\s\S]*?)```/)[1];
      assert.deepEqual(parse(shown), { version, ...(setups && { setups }), suites });
    });
  }
});

describe("init", { concurrency: 2 }, () => {
  test("a first config is short, plans, and sets the account's concurrency", async () => {
    const { project, target, concurrency, workflow, uses } = await init(vitest, [
      "--concurrency",
      "60",
      "--target",
      "1h 5m",
    ]);
    assert.deepEqual([target, concurrency], ["1h 5m", 60]);
    assert.ok(project.read(configPath).split("\n").length < 20);
    assert.deepEqual((await project.plan()).jobs[0].groups[0].units, ["a.test.ts"]);
    assert.deepEqual(workflow.permissions, { contents: "read", actions: "read" });
    assert.deepEqual([uses("plan"), uses("test")], [[], ["actions/setup-node"]]);
    assert.equal(workflow.jobs.plan.steps.at(-1).with, undefined);
    for (const job of ["plan", "gate"]) assert.match(workflow.jobs[job]["runs-on"], /vars\.CI_PLANNER_RUNNER/);
  });

  test("it overwrites nothing, and writes what is missing", async () => {
    const own = "version: 1\nprofiles: { cheap: {} }\nsuites: { a: { run: make } }\n";
    const { project, workflow } = await init({ [configPath]: own });
    assert.equal(workflow.jobs.plan.steps.at(-1).with.profile, "${{ vars.CI_PLANNER_PROFILE }}");
    project.write({ ...vitest, [workflowPath]: "mine" });
    ends(await project.cli(["init"]), 2, /exist already/);
    assert.equal(project.read(configPath), own);
    rmSync(project.path(configPath));
    ends(await project.cli(["init"]), 0, /stays as it is/);
    assert.deepEqual(
      [project.read(workflowPath), Object.keys(parse(project.read(configPath)).suites)],
      ["mine", ["vitest"]],
    );
  });

  test("a dry run, a bad flag, a broken manifest and an unknown project write nothing", async () => {
    for (const [files, args, code, said] of [
      [vitest, ["--dry-run"], 0, /version: 1.*jobs:/],
      [vitest, ["--target", "soon"], 2, /soon/],
      [{ "package.json": "{" }, [], 2, /package\.json: this file cannot be read.*line 1/],
      [{ Makefile: "" }, [], 2, /no tests were found.*make test/],
    ]) {
      const project = new Project(files);
      ends(await project.cli(["init", ...args]), code, said);
      assert.ok(!existsSync(project.path(".github")));
    }
  });

  test("the default branch is the remote's, whatever is checked out", async () => {
    const origin = new Project(vitest);
    origin.commit({ "src/a.ts": "" });
    origin.git("checkout", "-qb", "c++/1.0");
    const clone = new Project();
    clone.git("clone", "-q", origin.folder, ".");
    clone.git("checkout", "-qb", "main");
    ends(await clone.cli(["-C", "src", "init"]), 2, /top folder.*-C \.\.\/ init/);
    assert.deepEqual((await init(clone)).workflow.on.push.branches, ["c\\+\\+/1.0"]);
  });

  test("each package manager installs, caches and runs in its own way", async () => {
    for (const [files, declared, install, steps, run] of [
      [{}, undefined, "npm install", [], "npx jest"],
      [
        { "pnpm-lock.yaml": "" },
        "pnpm@10.0.0",
        "pnpm install --frozen-lockfile",
        ["pnpm/action-setup"],
        "pnpm exec jest",
      ],
      [{ "yarn.lock": "" }, undefined, "yarn install --frozen-lockfile", [], "npx jest"],
      [{ "yarn.lock": "" }, "yarn@4.1.0", "yarn install --immutable", ["corepack enable"], "yarn jest"],
      [{ "bun.lock": "" }, undefined, "bun install --frozen-lockfile", ["oven-sh/setup-bun"], "npx jest"],
    ]) {
      const json = { packageManager: declared, jest: {}, scripts: { lint: "eslint", "type-check": "tsc" } };
      const { setups, suites, uses } = await init({ "package.json": json, ...files });
      assert.equal(setups.install.run, install);
      for (const job of ["plan", "test"]) assert.deepEqual(uses(job), [...steps, "actions/setup-node"]);
      assert.ok(suites.jest.run.startsWith(run));
      assert.equal(suites.typecheck.run, `${install.split(" ")[0]} run type-check`);
      assert.deepEqual(Object.keys(suites), ["jest", "lint", "typecheck"]);
    }
  });

  test("Python installs from the place that names pytest", async () => {
    const extra = '[project.optional-dependencies]\ndocs = ["sphinx"]\nqa = ["pytest>=8"]';
    for (const [files, install] of [
      [{ "pyproject.toml": extra }, "python -m pip install pytest -e '.[qa]'"],
      [{ "pyproject.toml": '[dependency-groups]\ntest = ["pytest"]', "uv.lock": "" }, "uv sync --locked --group test"],
      [{ "pyproject.toml": "", "poetry.lock": "" }, "poetry install --all-extras"],
      [
        { "setup.cfg": "[options.extras_require]\ntests =\n  pytest", "setup.py": "" },
        "python -m pip install pytest -e '.[tests]'",
      ],
      [
        { "requirements.txt": "", "requirements/test.txt": "pytest" },
        "python -m pip install pytest -r requirements.txt -r requirements/test.txt",
      ],
    ]) {
      assert.equal((await init({ ...files, "test_a.py": "" })).setups.python.run, install);
    }
  });

  test("pytest's patterns are read as people save them", async () => {
    const config =
      "\ufeff[tool:pytest]\r\n# testpaths = old\r\ntestpaths =\r\n  a\r\n  b/x.py\r\npython_files = tests.py *_t.py\r\n[other]\r\n";
    const { project } = await init({
      "setup.cfg": config,
      "a/tests.py": "",
      "a/c/d_t.py": "",
      "b/x.py": "",
      "old/tests.py": "",
    });
    const units = (await project.plan()).jobs.flatMap((job) => job.groups[0].units);
    assert.deepEqual(units.sort(), ["a/c/d_t.py", "a/tests.py", "b/x.py"]);
  });

  test("pytest lists its own tests wherever a glob could be wrong", async () => {
    for (const [files, listed] of [
      [{ "pyproject.toml": '[tool.pytest]\nini_options.testpaths = ["t"]' }, false],
      [{ "pyproject.toml": '[tool.pytest]\ntestpaths = ["t", "my tests"]' }, true],
      [{ "pytest.ini": "[pytest]\naddopts = -k fast" }, true],
      [{ "build/test_a.py": "" }, true],
      [{ "t/test_api.yaml": "" }, true],
    ]) {
      const { pytest } = (await init({ "t/test_a.py": "", ...files })).suites;
      assert.deepEqual([!!pytest.list, pytest.files], [listed, listed ? undefined : "t/**/{test_*,*_test}.py"]);
    }
  });

  test("projects in folders get a suite each, and fixtures none", async () => {
    const member = { scripts: { test: "vitest" } };
    const { suites, setups } = await init({
      "web/package.json": { devDependencies: { vitest: "*" } },
      "web/pnpm-lock.yaml": "",
      "web/a/package.json": member,
      "web/a/a.test.ts": "",
      "web/b #1/package.json": member,
      "web/b #1/b.test.ts": "",
      "web/c/package.json": { scripts: { test: "mocha" } },
      "web/fixtures/package.json": "{",
      "api/pyproject.toml": "",
      "api/test_a.py": "",
      "tools/go.mod": "",
      "tools/a_test.go": "",
    });
    const folders = Object.entries(suites).map(([name, suite]) => `${name} in ${suite["working-directory"]}`);
    assert.deepEqual(folders, [
      "web-a-vitest in web/a",
      "web-b #1-vitest in web/b #1",
      "web-c-test in web/c",
      "api-pytest in api",
      "tools-go in tools",
    ]);
    assert.deepEqual(Object.keys(setups), ["web-install", "api-python"]);
  });

  test("a project's own limits are kept, and what is left out is said", async () => {
    const scripts = { test: "db-up && TZ=UTC jest --runInBand", pretest: "tsc" };
    const { suites, setups, said } = await init(npm({ scripts, jest: { coverageThreshold: {} } }));
    assert.deepEqual(
      [suites.jest.workers, suites.jest.env, setups.pretest.run],
      [undefined, { TZ: "UTC" }, "npm run pretest"],
    );
    assert.match(suites.jest.run, /--runInBand/);
    assert.match(said, /does more than the suite.*db-up.*coverage threshold/);
    const mixed = await init(npm({ jest: {}, scripts: { test: "npm run unit && mocha", unit: "jest" } }));
    assert.match(mixed.said, /`npm run unit && mocha` has no suite/);
  });

  test("Cypress's patterns are read, and a build that picks its own tests runs whole", async () => {
    const config = "export default { e2e: { specPattern: ['it/*.js', \"b/*.js\"], excludeSpecPattern: 'it/old.js' } }";
    const pom = "<artifactId>maven-surefire-plugin</artifactId><includes/></plugin>";
    const files = { "cypress.config.js": config, "it/a.js": "", "pom.xml": pom, "src/test/java/ATest.java": "" };
    const { suites } = await init(npm({}, files));
    assert.deepEqual(suites.cypress.files, ["it/*.js", "b/*.js", "!it/old.js"]);
    assert.deepEqual(suites.maven, { run: "mvn -B verify" });
  });

  test("timing files are used, and only a small suite is called small", async () => {
    const small = /cost more than they save/;
    const timed = (seconds) => ({ "test_a.py": "", ".test_durations": { "test_a.py::test": seconds } });
    const many = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`test_${index}.py`, ""]));
    const slow = await init(timed(900));
    assert.equal((await slow.project.plan()).predicted.measured, 1);
    assert.doesNotMatch(slow.said, small);
    assert.doesNotMatch((await init(many)).said, small);
    assert.match((await init({ ...many, ...timed(40) })).said, small);
    assert.match((await init(vitest)).said, small);
    assert.doesNotMatch((await init(npm({ jest: { testRegex: "checks/" } }))).said, small);
  });
});

test("a workflow has a job for each lane, and gives environments their values", () => {
  const config = {
    version: 1,
    lanes: { plan: {}, test: { needs: "plan" } },
    environments: { old: { node: 20, container: "debian", services: { db: { image: "postgres" } } } },
    rules: [{ draft: true }],
    suites: { a: { run: "a" }, b: { run: "b", lane: "test", environment: "old", at: "release" } },
  };
  const text = Playground.workflow({ path: configPath, text: JSON.stringify(config) });
  lint(text);
  const { on, jobs } = parse(text);
  assert.deepEqual(jobs.gate.needs, ["plan", "test_", "lane-plan", "test"]);
  assert.deepEqual(jobs.test.needs, ["plan", "lane-plan"]);
  assert.match(jobs.test.strategy["max-parallel"], /outputs\.max-parallel-test/);
  assert.deepEqual(jobs.test.steps[1].with, { "node-version": "${{ matrix.vars.node }}" });
  assert.ok(jobs.test.container && jobs.test.services && !jobs.test_.container);
  assert.ok(on.push.tags && on.pull_request.types.includes("ready_for_review"));
});

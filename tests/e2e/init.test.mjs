import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";

import { describe, test } from "node:test";
import { parse } from "yaml";
import "../../pkg/node.js";
import { Playground } from "../../pkg/ci_planner.js";
import { configPath, Project } from "../support/project.mjs";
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

describe("each test runner becomes a suite with `use`", { concurrency: 2 }, () => {
  for (const [use, run, files] of [
    ["vitest", undefined, npm({}, { "vitest.config.ts": "" })],
    ["jest", "npm run unit", npm({ scripts: { test: "jest --watch", unit: "db-up && TZ=UTC jest -i" } })],
    ["playwright", undefined, npm({ scripts: { setup: "playwright install" } }, { "playwright.config.ts": "" })],
    ["cypress", undefined, npm({ scripts: { e2e: "cypress open" } }, { "cypress.config.ts": "" })],
    ["pytest", undefined, { "pyproject.toml": "[tool.pytest]", "checks/a.py": "" }],
    ["rspec", undefined, { Gemfile: "", "spec/a_spec.rb": "" }],
    ["go", undefined, { "go.mod": "", "a_test.go": "" }],
    ["cargo", undefined, { "Cargo.toml": "", "src/lib.rs": "" }],
    ["cargo", "cargo nextest run --workspace", { "Cargo.toml": "", ".config/nextest.toml": "" }],
    ["maven", "./mvnw -B verify", { "pom.xml": "maven-failsafe-plugin", mvnw: "" }],
    ["gradle", undefined, { "build.gradle.kts": "", gradlew: "", "src/test/kotlin/ATest.kt": "" }],
  ]) {
    test(run ?? use, async () => {
      const { suites, uses, project } = await init(files);
      assert.deepEqual([Object.keys(suites), suites[use].use, suites[use].run, uses("plan")], [[use], use, run, []]);
      assert.equal((await project.plan()).jobs.length, 1);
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
      assert.deepEqual(uses("test"), [...steps, "actions/setup-node"]);
      assert.equal(suites.jest.run ?? "npx jest", run);
      assert.equal(suites.typecheck.run, `${install.split(" ")[0]} run type-check`);
      assert.deepEqual(Object.keys(suites), ["jest", "lint", "typecheck"]);
    }
  });

  test("Python packages with their own pytest settings get a suite each, and the top folder one for the rest", async () => {
    const member = (name) => ({ [`${name}/pyproject.toml`]: "[tool.pytest.ini_options]", [`${name}/test_a.py`]: "" });
    const files = { "pyproject.toml": "[tool.uv.workspace]", "uv.lock": "", ...member("one"), ...member("two") };
    const { suites, setups } = await init(files);
    assert.deepEqual([Object.keys(suites), Object.keys(setups)], [["one-pytest", "two-pytest"], ["python"]]);
    assert.deepEqual(Object.keys((await init({ ...files, "pytest.ini": "" })).suites), Object.keys(suites));
    const withTop = (await init({ ...files, "test_top.py": "" })).suites;
    assert.deepEqual(Object.keys(withTop), ["one-pytest", "two-pytest", "pytest"]);
    assert.match(withTop.pytest.run, /pytest --ignore=one --ignore=two$/);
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

  test("a workspace is one suite for each script, and fixtures get none", async () => {
    const member = { scripts: { test: "vitest", lint: "eslint" } };
    const files = {
      "web/package.json": { devDependencies: { vitest: "*" } },
      "web/pnpm-lock.yaml": "",
      "web/pnpm-workspace.yaml": "packages: ['*', '!apart']",
      "web/a/package.json": member,
      "web/b #1/package.json": member,
      "web/apart/package.json": { scripts: { test: "vitest" } },
      "web/fixtures/package.json": "{",
      "api/pyproject.toml": "",
      "api/test_a.py": "",
    };
    const shown = ({ suites }) =>
      Object.entries(suites).map(
        ([name, suite]) => `${name} in ${suite["working-directory"]}: ${suite.script ?? suite.run ?? suite.use}`,
      );
    const others = [
      "web-apart-vitest in web/apart: pnpm run test",
      "web-lint in web: lint",
      "api-pytest in api: pytest",
    ];
    const alike = await init(files);
    assert.deepEqual(shown(alike), [
      "web-vitest in web: pnpm -r --no-bail --workspace-concurrency=1 run test",
      ...others,
    ]);
    assert.deepEqual(Object.keys(alike.setups), ["web-install", "api-python"]);
    const mixed = await init({ ...files, "web/c/package.json": { scripts: { test: "mocha" } } });
    assert.deepEqual(shown(mixed), ["web-test in web: test", ...others]);
  });

  test("what is left out is said", async () => {
    const mixed = await init(npm({ jest: {}, scripts: { test: "npm run unit && mocha", unit: "jest" } }));
    assert.match(mixed.said, /`npm run unit && mocha` has no suite/);
  });

  test("timing files are used, and only a small suite is called small", async () => {
    const small = /cost more than they save/;
    const timed = (seconds) => ({ "test_a.py": "", ".test_durations": { "test_a.py::test": seconds } });
    const many = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`test_${index}.py`, ""]));
    const slow = await init(timed(900));
    assert.equal((await slow.project.plan()).suites[0].measured, 1);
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

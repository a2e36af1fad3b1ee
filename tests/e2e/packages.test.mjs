// Workspaces: a script that each package has, and the base that Nx and Turborepo get.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { test } from "node:test";
import { configPath, Project } from "../support/project.mjs";
import { pullRequest, shallowCheckout } from "../support/repository.mjs";
import { ends, Workflow } from "../support/workflow.mjs";

const linted = (name, end = "") => ({ name, scripts: { lint: `echo ${name} >> ../../ran${end}` } });

test("a script runs in each member that has it, as members come and go", async () => {
  const workflow = new Workflow(
    { suites: { lint: { script: "lint" } } },
    {
      ".gitignore": "ran",
      "package.json": { workspaces: ["packages/*", "!packages/old"], scripts: { lint: "exit 1" } },
      "packages/a/package.json": linted("a"),
      "packages/-b $c/package.json": linted("b"),
      "packages/old/package.json": linted("old"),
      "packages/plain/package.json": { name: "plain" },
      "packages/a/fixtures/package.json": "{",
    },
  );
  const { project } = workflow;
  project.env.npm_config_update_notifier = "false";
  ends(await project.cli(["run", "--job", "j1", "--max-jobs", "1", "--receipt", "ran.json"]), 0);
  assert.deepEqual(workflow.lines("ran").sort(), ["a", "b"]);
  ends(await project.cli(["record", "ran.json"]), 0, /Added 1 run/);
  assert.equal((await project.plan()).predicted.measured, 1);

  project.commit({ "packages/new/package.json": linted("new", " && exit 3") });
  ends(await workflow.runOnlyJob(), 1, /in `packages\/new` it ended with exit code 3/);
  project.commit({ "packages/new/package.json": "{" });
  ends(await project.cli(["plan"]), 2, /packages\/new\/package\.json.*cannot be read/);
});

test("the members are those that npm finds once the set-ups have run", async () => {
  const made = `mkdir p/made && echo '${JSON.stringify(linted("made"))}' > p/made/package.json`;
  const top = { workspaces: [".", "p/**", "!**/test/**"], scripts: { lint: "echo top >> ran" } };
  const workflow = new Workflow(
    { setups: { make: { run: made } }, suites: { lint: { script: "lint", setups: "make" } } },
    {
      "package.json": top,
      "p/a/package.json": linted("a"),
      "p/a/test/package.json": linted("fixture"),
      "p/.template/package.json": linted("template"),
      "vendor/l/package.json": linted("linked"),
    },
  );
  symlinkSync("../vendor/l", workflow.project.path("p/l"));
  workflow.project.env.npm_config_update_notifier = "false";
  ends(await workflow.runOnlyJob(), 0, /p\/made, which the plan did not foresee/);
  assert.deepEqual(workflow.lines("ran").sort(), ["a", "linked", "made", "top"]);
});

test("a top package that `.npmrc` includes runs once", async () => {
  const top = { workspaces: ["p/*"], scripts: { lint: "echo top >> ran" } };
  const files = { ".npmrc": "include-workspace-root = true\r\n", "package.json": top, "p/a/package.json": linted("a") };
  const workflow = new Workflow({ suites: { lint: { script: "lint" } } }, files);
  ends(await workflow.runOnlyJob({ npm_config_update_notifier: "false" }), 0);
  assert.deepEqual(workflow.lines("ran").sort(), ["a", "top"]);
});

test("the workspace's own manager runs the script, and a script that none has is a mistake", async () => {
  const files = { "pnpm-workspace.yaml": "packages: [p/*]", "p/a/package.yaml": "scripts:\n  lint: eslint" };
  const planOf = (script) => new Workflow({ suites: { lint: { script } } }, files).project;
  assert.equal((await planOf("lint").plan()).suites[0].command.run, "pnpm run lint");
  ends(await planOf("lnit").cli(["plan"]), 2, /no package of the workspace has/);
});

test("under Nx a command can compare with the plan's base, and without one sees every file as changed", async () => {
  const run = 'git diff --name-only "$(git merge-base "$NX_BASE" HEAD || echo "$TURBO_SCM_BASE")" HEAD > "$SEEN"';
  const origin = new Project();
  origin.commit({
    [configPath]: { version: 1, suites: { affected: { run, at: ["push", "merge", "release"] } } },
    "nx.json": {},
  });
  const usual = pullRequest(origin, { "a.ts": "1" }, { "b.ts": "1" });
  const log = new Project();
  const seen = async (inputs, pull = usual) => {
    const { outputs } = await shallowCheckout(origin, pull.merge).action(inputs, pull.options);
    const job = JSON.parse(outputs.matrix).include[0].job;
    ends(
      await shallowCheckout(origin, pull.merge).action({ command: "run", job }, { env: { SEEN: log.path("seen") } }),
      0,
    );
    return log.read("seen").trim().split("\n");
  };
  assert.deepEqual(await seen({}), ["a.ts"]);
  assert.deepEqual(await seen({ full: "true" }), [configPath, "a.ts", "b.ts", "nx.json"]);

  const everything = pullRequest(origin, { [configPath]: `${origin.read(configPath)}\n` });
  assert.equal((await seen({}, everything)).length, 3);

  const here = async (...args) => {
    ends(await origin.cli(["check", ...args], { SEEN: log.path("seen") }), 0);
    return log.read("seen").trim().split("\n");
  };
  origin.commit({ "c.ts": "1" });
  assert.deepEqual(await here("push", "--base", "HEAD~1"), ["c.ts"]);
  assert.equal((await here("release")).length, 4);
});

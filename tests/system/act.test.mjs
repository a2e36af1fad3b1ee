import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { act, withoutAct } from "../support/act.mjs";
import { lanesWorkflow, threeJobWorkflow } from "../support/documented.mjs";
import { Project } from "../support/project.mjs";
import { oneUnitAJob, Workflow } from "../support/workflow.mjs";

const names = ["cart", "check out", "price", "stock", "tax", "user"];
const testFile = (name) => `import assert from "node:assert";
import { appendFileSync } from "node:fs";
import test from "node:test";
test("${name} works", () => {
  appendFileSync(process.env.RAN, "${name}\\n");
  assert.notEqual(process.env.BROKEN, "${name}");
});`;

async function underAct(config, workflow, { env, ...options } = {}) {
  const tests = Object.fromEntries(names.map((name) => [`tests/${name}.test.mjs`, testFile(name)]));
  const { project } = new Workflow(config, { ".github/workflows/ci.yml": workflow, ...tests });
  const outside = new Project({ ran: "" });
  const run = await act(project, { env: { RAN: outside.path("ran"), ...env }, ...options });
  return { ...run, ran: outside.read("ran").split("\n").slice(0, -1) };
}

describe("under act", { skip: withoutAct }, () => {
  const run = "node --test --test-reporter=junit --test-reporter-destination=junit.xml {units}";
  const config = oneUnitAJob({ files: "tests/*.test.mjs", run, reports: "junit.xml" }, 2.9);

  for (const artifacts of [false, true]) {
    const how = artifacts ? "with receipts" : "without artifacts";

    test(`each test runs exactly once and the gate is green, ${how}`, async () => {
      const { code, results, log, ran } = await underAct(config, threeJobWorkflow, { artifacts });
      assert.equal(code, 0, log);
      assert.deepEqual(results, { plan: ["success"], test: ["success", "success", "success"], gate: ["success"] });
      assert.deepEqual(ran.sort(), names);
      assert.match(log, artifacts ? /passing receipt for each planned job/ : /on job results alone/);
    });

    test(`a failing test turns the gate red, ${how}`, async () => {
      const { results, log } = await underAct(config, threeJobWorkflow, { artifacts, env: { BROKEN: "tax" } });
      assert.deepEqual(results.gate, ["failure"], log);
      assert.match(log, artifacts ? /^gate: .*`unit` failed.*tax works/m : /^gate: .*job `test` failed/m);
    });
  }

  const withAdvisory = { suites: { canary: { run: "true", advisory: true }, unit: { run: "true" } } };
  const toolchain = "- { run: 'false', if: \"contains(matrix.suites, 'canary')\" }";
  for (const [title, laterStep, gate] of [
    ["a toolchain step that fails in an advisory row leaves the gate green", "'true'", "success"],
    ["a step that fails after a required row's `run` turns it red all the same", "'false'", "failure"],
  ]) {
    test(title, async () => {
      const workflow = threeJobWorkflow
        .replace(/ *continue-on-error.*\n/, "")
        .replace(/fail-fast: \$\{\{ needs.*/, "fail-fast: false")
        .replace("# toolchain and cache actions go here", toolchain)
        .replace("\n  gate:", `\n      - run: ${laterStep}\n  gate:`);
      const { results, log } = await underAct(withAdvisory, workflow, { artifacts: true });
      assert.ok(results.test.includes("failure"), log);
      assert.deepEqual(results.gate, [gate], log);
    });
  }

  const lanes = (image) => ({
    lanes: { build: {}, e2e: { needs: "build" } },
    suites: {
      image: { lane: "build", run: 'echo image >> "$RAN"', ...image },
      browser: { lane: "e2e", run: 'echo browser >> "$RAN"' },
    },
  });

  for (const [title, image, order, gate] of [
    ["a lane runs after the one that it needs", {}, ["image", "browser"], "success"],
    ["a lane runs when the one before it was planned away", { at: "release" }, ["browser"], "success"],
    ["a lane does not run when the one before it failed", { run: "false" }, [], "failure"],
  ]) {
    test(title, async () => {
      const { results, log, ran } = await underAct(lanes(image), lanesWorkflow, { artifacts: true });
      assert.deepEqual([ran, results.gate], [order, [gate]], log);
    });
  }
});

// The outputs, read with GitHub's own expression evaluator and workflow parser.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { parse } from "yaml";
import { lanesWorkflow, threeJobWorkflow } from "../support/documented.mjs";
import { root, scratchFolder } from "../support/project.mjs";
import { oneUnitAJob, Workflow } from "../support/workflow.mjs";

// The parser loads only once bundled.
const outfile = join(scratchFolder(), "github.cjs");
const contents = 'export * from "@actions/expressions"; export * from "@actions/workflow-parser";';
buildSync({ stdin: { contents, resolveDir: root }, bundle: true, platform: "node", outfile });
const github = (await import(pathToFileURL(outfile))).default;

function evaluate(expression, contexts) {
  const { data, Evaluator, Lexer, Parser } = github;
  const cancelled = { name: "cancelled", minArgs: 0, maxArgs: 0, call: () => new data.BooleanData(false) };
  const tree = new Parser(new Lexer(expression).lex().tokens, Object.keys(contexts), [cancelled]).parse();
  const values = JSON.parse(JSON.stringify(contexts), data.reviver);
  const result = new Evaluator(tree, values, new Map([["cancelled", cancelled]])).evaluate();
  return JSON.parse(JSON.stringify(result, data.replacer));
}

/** The documented `test` job for one row, with its expressions evaluated. The result must be a valid job. */
function expand(outputs, row, attempt) {
  const contexts = { needs: { plan: { outputs } }, matrix: row, github: { run_attempt: String(attempt) } };
  const fill = (_, value) =>
    /^\$\{\{/.test(value) && !Array.isArray(value) ? evaluate(value.slice(3, -2), contexts) : value;
  const { needs: _, if: condition, ...job } = JSON.parse(JSON.stringify(parse(threeJobWorkflow).jobs.test), fill);
  const content = JSON.stringify({ on: "push", jobs: { test: job } });
  const { context } = github.parseWorkflow({ name: "ci.yml", content }, new github.NoOperationTraceWriter());
  assert.deepEqual(context.errors.getErrors().map(String), []);
  assert.equal(evaluate(condition, contexts), true);
  return job;
}

describe("the outputs", { concurrency: 2 }, () => {
  test("route each form of `runs-on`, and a re-run to its fallback", async () => {
    const runners = {
      spot: { "runs-on": "runs-on={run-id}-{job-id}/runner=2cpu-linux-x64", price: 0.001, fallback: "steady" },
      steady: { "runs-on": ["self-hosted", "linux"], price: 0.5 },
      pool: { "runs-on": { group: "big", labels: ["linux"] }, price: 0.01 },
    };
    const suites = { a: { run: "true", runners: ["spot", "steady"] }, b: { run: "true", runners: "pool" } };
    const workflow = new Workflow({ runners, suites });
    const rows = await workflow.plan();
    const [a, b] = ["a", "b"].map((suite) => rows.find((row) => row.suites.includes(suite)));
    assert.equal(expand(workflow.outputs, a, 1)["runs-on"], `runs-on=1001-${a.id}/runner=2cpu-linux-x64`);
    assert.deepEqual(expand(workflow.outputs, a, 2)["runs-on"], ["self-hosted", "linux"]);
    assert.deepEqual(expand(workflow.outputs, b, 2)["runs-on"], { group: "big", labels: ["linux"] });
  });

  test("give numbers and booleans where a job needs them", async () => {
    const config = { ...oneUnitAJob({ list: "seq 6", run: "true {units}", "max-units": 1 }, 6), concurrency: 2 };
    for (const failFast of [true, false]) {
      const workflow = new Workflow(config);
      const rows = await workflow.plan({}, { GITHUB_EVENT_NAME: failFast ? "merge_group" : "push" });
      const job = expand(workflow.outputs, rows[0], 1);
      assert.deepEqual(job.strategy, { "fail-fast": failFast, "max-parallel": 2, matrix: { include: rows } });
      assert.ok(Number.isInteger(job["timeout-minutes"]) && job["timeout-minutes"] > 1);
      assert.match(job.name, /^j1 /);
    }
  });

  test("start a lane unless the one before it failed", async () => {
    const { if: condition } = parse(lanesWorkflow).jobs.e2e;
    const starts = async (at, result) => {
      const suites = { image: { run: "true", lane: "build", at }, browser: { run: "true", lane: "e2e" } };
      const workflow = new Workflow({ lanes: { build: {}, e2e: { needs: "build" } }, suites });
      assert.deepEqual(await workflow.plan(), []);
      assert.deepEqual(JSON.parse(workflow.outputs["matrix-e2e"]).include[0].suites, ["browser"]);
      assert.equal(workflow.outputs["max-parallel-e2e"], "1");
      return evaluate(condition, { needs: JSON.parse(workflow.needs({ build: result })) });
    };
    assert.equal(await starts("release", "skipped"), true);
    assert.equal(await starts(["merge", "main"], "success"), true);
    assert.equal(await starts(["merge", "main"], "failure"), false);
    assert.equal(await starts(["merge", "main"], "skipped"), false);
  });

  test("carry each row's environment, and a cache key that outlasts a change of units", async () => {
    const environments = { old: { node: 20 }, new: { node: 24 } };
    const unit = { files: "*.js", run: "true {units}", setups: "install", variants: ["old", "new"] };
    const workflow = new Workflow(
      { environments, setups: { install: { run: "true" } }, suites: { unit } },
      { "a.js": "" },
    );
    const keys = async () => (await workflow.plan()).map((row) => [row.vars.node, row.setups, row["cache-key"]]).sort();
    const [first, second] = await keys();
    assert.deepEqual(
      [first.slice(0, 2), second.slice(0, 2)],
      [
        [20, ["install"]],
        [24, ["install"]],
      ],
    );
    assert.notEqual(first[2], second[2]);
    workflow.project.commit({ "b.js": "" });
    assert.deepEqual(await keys(), [first, second]);
  });
});

// The three-job workflow, with each step started as the runner starts it.
import assert from "node:assert/strict";
import { configPath, Project } from "./project.mjs";
import { ResultsMock } from "./results-mock.mjs";

export class Workflow {
  /** `config` needs no `version`. `service` is a `ResultsMock`, if the runner has one. */
  constructor(config, files = {}, service = undefined) {
    this.project = new Project({ [configPath]: { version: 1, margin: "0%", ...config }, ...files });
    this.commit = this.project.commit();
    this.service = service;
  }

  static async withArtifacts(t, config, files) {
    return new Workflow(config, files, await ResultsMock.start(t));
  }

  start(inputs, env = {}, project = this.project) {
    return project.startAction(inputs, { env: { ...this.service?.env, ...env } });
  }

  /** Plans, which must succeed, and gives the rows of the lane without a name. */
  async plan(inputs = {}, env = {}) {
    this.planned = await this.start(inputs, env).done;
    assert.equal(this.planned.code, 0, this.planned.stdout + this.planned.stderr);
    this.outputs = this.planned.outputs;
    return JSON.parse(this.outputs.matrix).include;
  }

  run(row, env = {}) {
    return this.start({ command: "run", job: row.job }, env).done;
  }

  /** Plans one job, and runs it. */
  async runOnlyJob(env = {}) {
    const [row] = await this.plan({ "max-jobs": "1" });
    return this.run(row, env);
  }

  /** `toJSON(needs)`, from the other jobs' results by id. */
  needs(results, plan = {}) {
    const others = Object.entries(results).map(([id, result]) => [id, { result, outputs: {} }]);
    const all = { plan: { result: "success", outputs: this.outputs, ...plan }, ...Object.fromEntries(others) };
    return JSON.stringify(all, null, 2);
  }

  /** The gate runs in an empty folder. */
  gate(results = { test: "success" }, { plan, inputs, env } = {}) {
    return this.start({ command: "gate", needs: this.needs(results, plan), ...inputs }, env, new Project()).done;
  }

  lines(path) {
    return this.project.read(path).split("\n").slice(0, -1);
  }
}

/** Asserts the exit code and what was printed. */
export function ends(result, code, ...patterns) {
  const printed = result.stdout + result.stderr;
  assert.equal(result.code, code, printed);
  for (const pattern of patterns) assert.match(printed.replace(/\s+/g, " "), pattern);
}

/** A config's runners for tests that want `count` jobs: units of a minute, and a target that fits one of them. */
export function oneUnitAJob(suite, count) {
  return {
    target: "61s",
    overhead: "0s",
    runners: quickRunners,
    suites: { unit: { estimate: `${count}m`, ...suite } },
  };
}

export const quickRunners = { "ubuntu-latest": { setup: "0s", wait: "0s" } };

// A suite with `use`, run by its plain command and by a plan, with the real test runners of tests/runners/install.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { nodeModules, runnersEnvironment } from "./adopted.mjs";
import { configPath, Project, start } from "./project.mjs";
import { ends, quickRunners, Workflow } from "./workflow.mjs";

/** A file for each name. `content` gets the line that its test must add to the file that `RAN` names, as a literal. */
export const each = (names, content, path = (name) => name) =>
  Object.fromEntries(names.map((name, index) => [path(name), content(JSON.stringify(`${name}\n`), name, index)]));

export class BuiltIn extends Workflow {
  /** `suite` holds the keys of the only suite, `unit`, and `settings` the config's others. */
  constructor(suite, files, settings = {}) {
    super({}, { ".gitignore": "node_modules\ntarget\nbuild\n.gradle\n__pycache__\n", ...files });
    this.log = new Project({ ran: "" });
    symlinkSync(nodeModules, this.project.path("node_modules"));
    Object.assign(this.project.env, runnersEnvironment, { RAN: this.log.path("ran") });
    this.configure(suite, settings);
  }

  configure(suite, settings = {}) {
    const free = { margin: "0%", overhead: "0s", runners: quickRunners };
    this.project.commit({ [configPath]: { version: 1, ...free, ...settings, suites: { unit: suite } } });
    return this;
  }

  #takeLines() {
    const lines = this.log.read("ran").split("\n").slice(0, -1).sort();
    this.log.write({ ran: "" });
    return lines;
  }

  /** A command as the team types it. Gives its result, with the sorted lines that the tests wrote as `ran`. */
  async plain(command) {
    const result = await start("bash", ["-c", command], { cwd: this.project.folder, env: this.project.env }).done;
    return { ...result, ran: this.#takeLines() };
  }

  /** Plans, and runs every row and the gate. With `learn`, the next plan knows what they measured. */
  async round({ learn = false, inputs = {} } = {}) {
    const [rows, runs, paths] = [await this.plan(inputs), [], []];
    for (const row of rows) {
      paths.push(this.log.path(`${row.id}.json`));
      runs.push(await this.project.cli(["run", "--job", row.job, "--receipt", paths.at(-1)]));
    }
    const needs = this.needs({ test: runs.every((run) => run.code === 0) ? "success" : "failure" });
    const gate = await this.project.cli(["gate", "--needs", needs, ...paths]);
    const groups = rows.flatMap((row) => JSON.parse(this.log.read(`${row.id}.json`)).groups);
    if (learn) {
      ends(await this.project.cli(["record", ...paths]), 0);
      this.project.commit();
    }
    const printed = [...runs, gate].map((result) => result.stdout + result.stderr).join("");
    return { runs, gate, groups, printed, ran: this.#takeLines() };
  }

  /** Asserts that a green round of at least `jobs` jobs runs just these tests, once each, and leaves no file behind. */
  async runsEachOnce(expected, { jobs = 2, ...options } = {}) {
    const round = await this.round(options);
    assert.equal(round.gate.code, 0, round.printed);
    assert.deepEqual(round.ran, expected.toSorted());
    assert.ok(round.runs.length >= jobs, `only ${round.runs.length} jobs`);
    assert.equal(this.project.git("status", "--porcelain"), "");
    return round;
  }
}

// A red run in the Action: its summaries and annotations, re-runs, and what later runs remember. The tests are Node's own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, test } from "node:test";
import { CacheMock } from "../support/cache-mock.mjs";
import { Project } from "../support/project.mjs";
import { ResultsMock } from "../support/results-mock.mjs";
import { ends, quickRunners, Workflow } from "../support/workflow.mjs";

const source = (name) => `import { appendFileSync, readFileSync } from "node:fs";
import test from "node:test";
test("${name} works", () => {
  appendFileSync(process.env.RAN, "${name}\\n");
  const runs = readFileSync(process.env.RAN, "utf8").split("\\n").filter((line) => line === "${name}").length;
  if (process.env.BROKEN === "${name}" || (process.env.SHAKY === "${name}" && runs === 1)) throw new Error(process.env.SAYS?.replace("SECRET", process.env.STRIPE) ?? "no");
});`;
const names = ["a", "b", "c"];
// The reports of Node 20 name no files, so the tests use the toolchain's Node, whichever one runs the Action.
const node = execFileSync("node", ["-p", "process.execPath"], { encoding: "utf8" }).trim();
const run = `${node} --test --test-concurrency=1 --test-reporter=junit --test-reporter-destination=junit.xml {units}`;
const unit = { files: "t/*.mjs", run, reports: "junit.xml" };
const repository = { default_branch: "main", full_name: "acme/shop" };

class Red extends Workflow {
  static async start(t, suites, settings = {}) {
    const service = await CacheMock.start(t, await ResultsMock.start(t));
    const files = {
      ".gitignore": "junit*.xml\ncoverage",
      ...Object.fromEntries(names.map((name) => [`t/${name}.mjs`, source(name)])),
    };
    const flow = new Red({ runners: quickRunners, "max-jobs": 1, suites, ...settings }, files, service);
    return Object.assign(flow, { log: new Project({ ran: "" }) });
  }

  /** Runs the only row and the gate. `ran` is in the order of running. */
  async attempt(number, env = {}) {
    const [row] = JSON.parse(this.outputs.matrix).include;
    const all = { GITHUB_RUN_ATTEMPT: `${number}`, RAN: this.log.write({ ran: "" }).path("ran"), ...env };
    const job = await this.run(row, all);
    const inputs = { command: "gate", needs: this.needs({ test: job.code === 0 ? "success" : "failure" }) };
    const gate = await new Project().action(inputs, {
      event: ["push", { repository }],
      env: { ...this.service.env, ...all },
    });
    return { job, gate, ran: this.log.read("ran").split("\n").slice(0, -1) };
  }
}

const annotations = ({ stdout }) => stdout.match(/^::error file=.*/gm) ?? [];

describe("a red run", { concurrency: 2 }, () => {
  test("opens with the failure, marks its line once, and keeps its message text and its secrets in", async (t) => {
    const flow = await Red.start(t, {
      unit,
      each: { ...unit, variants: { x: { env: { V: 1 } }, y: { env: { V: 2 } } } },
    });
    await flow.plan();
    const env = { BROKEN: "b", STRIPE: "sk_live_0123456789", SAYS: "``` <img> SECRET\n::warning::boo" };
    const { job, gate } = await flow.attempt(1, env);
    ends(gate, 1);
    for (const { summary, stdout } of [job, gate]) {
      assert.match(
        summary,
        /^> \[!CAUTION\]\n.*failed\.\n\n\*\*`t\/b\.mjs::b works` failed in `each\/x`, `each\/y`, at `t\/b\.mjs:6`/,
      );
      assert.match(
        summary,
        /````text\n.*``` <img> \$STRIPE\n[\s\S]*?\n````\n\n```text\nci-planner run --suite each\/x t\/b\.mjs\n```/,
      );
      assert.equal(summary.match(/^\*\*`t\/b/gm).length, 2);
      assert.doesNotMatch(stdout.replace(/^::stop-commands::(.*)\n[\s\S]*?^::\1::$/gm, ""), /^\s*::warning::boo/m);
    }
    assert.match(
      annotations(job).join("\n"),
      /^::error file=t\/b\.mjs,line=6::`t\/b\.mjs::b works` failed in `unit`\.[^\n]*$/,
    );
    assert.match(annotations(gate).join("\n"), /^::error file=t\/b\.mjs,line=6::[^\n]*`each\/x`, `each\/y`[^\n]*$/);
    const { results } = flow.service;
    assert.doesNotMatch(results.textOf(results.named("ci-planner-receipt")[0]), /sk_live/);
  });

  test("is re-run for only what has not passed, which is then flaky, and remembered as that", async (t) => {
    const setups = { tools: { run: "echo tools >> $RAN" } };
    const flow = await Red.start(t, { lint: { run: "echo lint >> $RAN", setups: "tools" }, unit }, { setups });
    await flow.plan();
    assert.deepEqual((await flow.attempt(1, { BROKEN: "b" })).ran.sort(), ["a", "b", "c", "lint", "tools"]);
    const again = await flow.attempt(2, { BROKEN: "b" });
    assert.deepEqual([again.gate.code, again.ran], [1, ["b"]]);
    const { job, gate, ran } = await flow.attempt(3);
    assert.deepEqual(ran, ["b"]);
    ends(job, 0, /lint +passed earlier/);
    ends(
      gate,
      0,
      /`t\/b\.mjs::b works` was flaky in `unit`/,
      /unit passed 3/,
      /Flakiest.* t\/b\.mjs::b works unit 1 of 1/,
    );
    ends(await flow.start({ command: "health" }).done, 0, /t\/b\.mjs::b works unit 1 of 1/);

    // A job that passed is re-run for a later step's sake.
    assert.equal((await flow.attempt(4)).ran.length, 5);
  });

  for (const [title, keys] of [
    ["no test explains the failure", { run: `BROKEN= ${run} && test -z "$BROKEN"` }],
    ["a later step may want its coverage", { run: `mkdir -p coverage && echo > coverage/lcov.info && ${run}` }],
    ["its units are kept together", { together: [["t/*"]] }],
  ]) {
    test(`is re-run whole if ${title}`, async (t) => {
      const flow = await Red.start(t, { unit: { ...unit, ...keys } });
      await flow.plan();
      ends((await flow.attempt(1, { BROKEN: "b" })).gate, 1);
      assert.deepEqual((await flow.attempt(2)).ran.sort(), names);
    });
  }

  test("has its failures run first in the next, and called flaky if the commit is the same", async (t) => {
    const flow = await Red.start(t, {
      lint: { run: "echo lint >> $RAN" },
      unit: { ...unit, run: `echo {units} >> $RAN; ${run}` },
    });
    const next = async (env) => flow.plan().then(() => flow.attempt(1, env));
    assert.deepEqual((await next({ BROKEN: "c" })).ran.slice(0, 2), ["lint", "t/a.mjs t/b.mjs t/c.mjs"]);
    const { ran, gate } = await next();
    assert.deepEqual([ran[0], ran.at(-1)], ["t/c.mjs t/a.mjs t/b.mjs", "lint"]);
    ends(gate, 0, /c works` was flaky/);
    assert.equal((await next()).ran[0], "lint");
  });

  test("is retried whole if the failure kept its files from being written", async (t) => {
    const flow = await Red.start(
      t,
      {
        unit: { ...unit, run: `${run} && echo > coverage`, retries: 1, produces: "coverage" },
        total: { needs: "unit", run: "true" },
      },
      { "max-jobs": 2 },
    );
    await flow.plan();
    const { job, ran } = await flow.attempt(1, { SHAKY: "b" });
    assert.deepEqual([job.code, ran.join("")], [0, "abcabc"]);
  });

  test("is mended by a retry of the failed unit, or by a quarantine, unless the command fails for more", async (t) => {
    const outcome = async (keys, env) => {
      const flow = await Red.start(t, { unit: { ...unit, ...keys } });
      await flow.plan();
      const { gate, ran } = await flow.attempt(1, env);
      return [gate.code, ran.join("")];
    };
    assert.deepEqual(await outcome({ retries: 1 }, { SHAKY: "b" }), [0, "abcb"]);
    assert.deepEqual(await outcome({ retries: 2 }, { BROKEN: "b" }), [1, "abcbb"]);
    assert.deepEqual(await outcome({ retries: 1, run: `${run} && BROKEN=c ${run}` }, { SHAKY: "b" }), [1, "abcabcabc"]);
    assert.equal((await outcome({ quarantine: "b works" }, { BROKEN: "b" }))[0], 0);
    assert.equal((await outcome({ quarantine: "b works", run: `${run} && false` }, { BROKEN: "b" }))[0], 1);
  });
});

// Native code, Node and Chromium make the same plans, byte for byte.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { Planner } from "ci-planner";
import { startPlayground } from "../support/playground.mjs";
import { root } from "../support/project.mjs";

function workload(seed) {
  let state = seed;
  const draw = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const pick = (...choices) => choices[Math.floor(draw() * choices.length)];
  const names = ["api", "web", "e2e"].slice(0, pick(1, 2, 3));
  const suite = () => ({ list: "ls", run: "t {units}", workers: pick(1, 3, "cpus"), setups: pick([], ["install"]) });
  const config = {
    version: 1,
    ...pick(
      { target: "6m" },
      { target: "15m", concurrency: 4 },
      { objective: "fastest", "max-jobs": 7 },
      { "minute-worth": 0.05 },
    ),
    margin: pick("auto", "0%", "12%"),
    effort: 0.2,
    seed,
    runners: {
      free: { price: 0, "max-jobs": pick(1, 3) },
      large: { price: 0.022, cpus: 8, speed: 1 + draw() },
      spot: { price: 0.003, billing: "1s", spot: { retries: true }, fallback: "large" },
    },
    setups: { install: { run: "x", estimate: "35s" } },
    suites: { lint: { run: "x" }, ...Object.fromEntries(names.map((name) => [name, suite()])) },
  };
  const found = names.map((suite) => {
    const units = Array.from({ length: pick(5, 80, 900) }, (_, index) => `d${index % 7}/ü${index}.test.ts`);
    const measured = units.filter(() => draw() < 0.9).map((unit) => [unit, 60 * draw() ** 5]);
    const timings = [{ path: "timings.json", text: JSON.stringify(Object.fromEntries(measured)) }];
    return { suite, units, sizes: units.map(() => Math.floor(draw() * 9000)), timings };
  });
  return [{ config: { path: "c.yml", text: JSON.stringify(config) } }, { found, today: "2027-01-02" }];
}

test("native code, Node and Chromium agree", async (t) => {
  const runs = Array.from({ length: 24 }, (_, index) => workload(1000 + index * 7919));
  const inNode = runs.map(([request, inputs]) => JSON.stringify(new Planner(request).plan(inputs)));

  const program = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", join("debug", "examples", "plan"));
  const printed = execFileSync(program, { input: JSON.stringify(runs), encoding: "utf8", maxBuffer: 2 ** 28 });
  // JavaScript writes `600` where Rust writes `600.0`.
  assert.deepEqual(
    printed
      .trim()
      .split("\n")
      .map((line) => JSON.stringify(JSON.parse(line))),
    inNode,
  );

  const site = await startPlayground();
  t.after(() => site.stop());
  const page = await site.newPage();
  await page.goto(new URL("../../pkg/node.js", site.url).href);
  const inChromium = await page.evaluate(async (runs) => {
    const core = await import(new URL("ci_planner.js", location.href).href);
    await core.default();
    return runs.map(([request, inputs]) => JSON.stringify(new core.Planner(request).plan(inputs)));
  }, runs);
  assert.deepEqual(inChromium, inNode);
});

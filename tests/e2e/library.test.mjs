import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { checkConfig, Planner } from "ci-planner";
import { root } from "../support/project.mjs";

const source = (text) => ({ path: "ci-planner.yml", text });

test("a plan is plain data", () => {
  const planner = new Planner({ config: source("version: 1\nsuites: { s: { list: ls, run: 't {units}' } }") });
  const timings = [{ path: "timings.json", text: '{ "a": 400, "b": 400 }' }];
  const plan = planner.plan({ found: [{ suite: "s", units: ["b", "a"], timings }] }).toJSON();
  assert.deepEqual(plan.jobs.flatMap((job) => job.groups.map((group) => group.units)).sort(), [["a"], ["b"]]);
  assert.deepEqual(JSON.parse(JSON.stringify(plan)), plan);
});

test("an error carries its diagnostics", () => {
  assert.throws(
    () => checkConfig(source("version: 1\ntarget: 10\nsuites: { s: { run: x } }")),
    (error) => {
      assert.ok(error instanceof Error);
      assert.deepEqual([error.name, error.kind, error.diagnostics.length], ["PlannerError", "input", 1]);
      assert.deepEqual(error.diagnostics[0].place, { line: 2, column: 9, endLine: 2, endColumn: 11 });
      return true;
    },
  );
});

test("an argument of the wrong shape is refused, and the module works on", () => {
  assert.throws(() => new Planner({ config: "version: 1" }), { name: "PlannerError", message: /wrong shape/ });
  checkConfig(source("version: 1\nsuites: { s: { run: x } }"));
});

test("the package exports what the manual calls stable, and nothing else", async () => {
  const manual = readFileSync(join(root, "docs/library.md"), "utf8");
  const calls = (object) =>
    Object.getOwnPropertyNames(Object.getPrototypeOf(object)).filter((name) => !/^(__|constructor)/.test(name));
  const planner = new Planner({ config: source("version: 1\nsuites: { s: { run: x } }") });
  const planned = planner.plan({});
  const objects = [planner, planned, planned.summary(), planner.frontier({}, {})];
  for (const call of objects.flatMap(calls)) assert.ok(manual.includes(`.${call}(`), call);
  assert.deepEqual(Object.keys(await import("ci-planner")), ["Planner", "checkConfig"]);
  assert.deepEqual(Object.keys(await import("../../pkg/browser.js")), ["Planner", "checkConfig", "default"]);
});

test("no two types share a name, which TypeScript would merge in silence", () => {
  const names = readFileSync(join(root, "pkg/ci_planner.d.ts"), "utf8").match(
    /(?<=^export (interface|type|class) )\w+/gm,
  );
  assert.deepEqual(
    names.filter((name, index) => names.indexOf(name) !== index),
    [],
  );
});

test("the wasm is under 1.5 MB gzipped", () => {
  const size = gzipSync(readFileSync(join(root, "pkg/ci_planner_bg.wasm"))).length;
  assert.ok(size < 1_500_000, `${size} bytes`);
});

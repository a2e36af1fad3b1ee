// `use: playwright`, with the real Playwright. No test here opens a browser.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, test } from "node:test";
import { without } from "../../support/adopted.mjs";
import { BuiltIn, each } from "../../support/built-in.mjs";

const playwright = "node_modules/.bin/playwright test";
const head = `const { test, expect } = require("@playwright/test"), fs = require("fs");
  const ran = (name) => fs.appendFileSync(process.env.RAN, name + "\\n");
  const logs = (name) => async () => ran(name);
  const sleep = (ms) => new Promise((done) => setTimeout(done, ms));\n`;
const spec = (line) => `${head}test("it", () => fs.appendFileSync(process.env.RAN, ${line}));`;
/** Playwright starts no worker for this. */
const skipped = 'require("@playwright/test").test.skip("it", () => {});';
// Plain JavaScript needs no Babel, which would take much of the time.
const quick = { workers: 1, build: { external: ["**/*.js"] } };
const config = (settings) => `module.exports = ${JSON.stringify({ ...quick, ...settings })};`;
const inE2e = (name) => `e2e/${name}`;

function suite(keys, files, settings) {
  const ignored = "node_modules\ntest-results\nblob-report\n*.tmp*\n";
  return new BuiltIn({ use: "playwright", run: playwright, ...keys }, { ".gitignore": ignored, ...files }, settings);
}

const unitsOf = ({ groups }) => groups.flatMap((group) => group.units);
const namesOf = (round) =>
  unitsOf(round)
    .map(({ name }) => name)
    .sort();

describe("Playwright", { skip: without("true") }, () => {
  test("projects, reporters, the web server and the global set-up stay as they are", async () => {
    const names = ["a.spec.js", "[id] (b)+'é$.spec.ts", "x/a.spec.js", "-c.check.js"];
    const projects = [
      { name: "setup", testMatch: "*.setup.js", teardown: "cleanup" },
      { name: "cleanup", testMatch: "*.teardown.js" },
      { name: "wide", dependencies: ["setup"], testMatch: "*.{spec,check}.?s" },
      { name: "narrow", dependencies: ["setup"], testMatch: "e2e/a.spec.js" },
    ];
    const webServer = { command: "echo server >> $RAN; echo up; exec sleep 60", wait: { stdout: "up" } };
    const settings = {
      testDir: "e2e",
      reporter: [["blob"], ["list"]],
      globalSetup: "./global.js",
      webServer,
      projects,
    };
    const built = suite(
      { run: "sh test.sh", "max-units": 3 },
      {
        "test.sh": `NODE_OPTIONS=--no-deprecation ${playwright}`,
        "playwright.config.js": config(settings).replace('"up"', "/up/"),
        "global.js": `${head}module.exports = logs("global");`,
        ...each(names, spec, inE2e),
        "e2e/db.setup.js": `${head}test("up", () => { fs.writeFileSync("db.tmp", ""); ran("setup"); });`,
        "e2e/db.teardown.js": `${head}test("down", () => { fs.unlinkSync("db.tmp"); ran("cleanup"); });`,
        "e2e/helper.js": `${head}module.exports = (name) => test("it", () => { fs.statSync("db.tmp"); ran(name); });`,
        "e2e/helped.spec.js": 'require("./helper.js")("helped");',
        "e2e/no-test.spec.js": "",
        "e2e/nested.spec.js": `${head}test("starts Playwright", () => {
          expect(process.env.NODE_OPTIONS).toBe("--no-deprecation");
          const printed = require("child_process").execSync("${playwright} -c inner --output inner.tmp");
          expect(String(printed)).toContain("1 skipped");
          ran("inner");
        });`,
        "inner/playwright.config.js": config({ testMatch: "*.inner.js" }),
        "inner/a.inner.js": skipped,
      },
    );
    const round = await built.round();
    assert.equal(round.gate.code, 0, round.printed);
    assert.equal(round.runs.length, 2);
    const inEachJob = ["setup", "cleanup", "global", "server"];
    assert.deepEqual(round.ran, [...names, "a.spec.js", "helped", "inner", ...inEachJob, ...inEachJob].sort());
    const units = [...names, "helped.spec.js", "nested.spec.js"].map(inE2e);
    assert.deepEqual(namesOf(round), units.sort());
    assert.match(round.printed, /✓ .*\[narrow\]/);
    assert.deepEqual(readdirSync(built.project.path("blob-report")), ["report.zip"]);
    assert.equal(built.project.git("status", "--porcelain"), "");
  });

  test("`--grep`, `--shard` and `test.only` choose from the whole suite", async () => {
    const tests = (_, name) => `${head}for (const title of ["yes", "no"]) test.only(title, logs("${name} " + title));`;
    const files = {
      "playwright.config.js": config(),
      ...each(["a", "b"], tests, (name) => `${name}.spec.js`),
      "c.spec.js": `${head}test("yes", logs("c yes"));`,
    };
    const built = suite({ run: `${playwright} --grep yes --shard 2/2 --reporter json`, "max-units": 2 }, files);
    assert.match((await built.runsEachOnce(["b yes"])).printed, /"expected": 1/);
  });

  test("a job may have 1,500 files, and a test fails only if Playwright says so after its retries", async () => {
    const source = `${head}test.skip("skipped", () => {});
      test("flaky", ({}, { retry }) => expect(retry).toBe(1));
      test.fail("expected", () => expect(1).toBe(2));
      test.describe("sum", () => { test.describe.configure({ retries: 0 }); test("adds", () => expect(1).toBe(2)); });`;
    const many = Array.from({ length: 1500 }, (_, index) => `e2e/${"long-name-".repeat(9)}${index}.spec.js`);
    const files = { "playwright.config.js": config(), "a.spec.js": source, ...each(many, () => skipped) };
    const built = suite({ run: `${playwright} --retries 1 || true` }, files, { "max-jobs": 1 });
    const { gate, groups, printed } = await built.round();
    assert.equal(gate.code, 1);
    assert.match(printed, /its command passed, but Playwright reported a failure/);
    assert.doesNotMatch(printed, /did not finish/);
    assert.equal(groups[0].cases, many.length + 4);
    assert.deepEqual(groups[0].failedTests, ["a.spec.js::sum › adds"]);
  });

  test("whatever fails or ends a run outside any test fails the job", async () => {
    const cases = [
      ["--forbid-only", 'test.only("it", () => {});', /'\.only' is not allowed/],
      ["", "process.exit(0);", /Playwright exited before its run was over/],
    ];
    for (const [more, source, reason] of cases) {
      const files = { "playwright.config.js": config(), "a.spec.js": head + source };
      const { code, stdout, stderr } = await suite({ run: `${playwright} ${more}` }, files).project.cli([
        "run",
        "--job",
        "j1",
      ]);
      assert.equal(code, 1);
      assert.match(stdout + stderr, reason);
    }
  });

  test("a command may start it in several folders, and a start with nothing to run spares its set-up", async () => {
    const workspace = (name) => ({
      [`my apps/${name}/playwright.config.js`]: config({ globalSetup: "./global.js" }),
      [`my apps/${name}/global.js`]: `${head}module.exports = logs("global ${name}");`,
      [`my apps/${name}/it.spec.js`]: skipped,
    });
    const run = `for app in a b; do (cd $app && ../../${playwright}) || exit; done`;
    const built = suite(
      { run, "working-directory": "my apps", "max-units": 1 },
      { ...workspace("a"), ...workspace("b") },
    );
    const round = await built.round();
    assert.equal(round.gate.code, 0, round.printed);
    assert.deepEqual(namesOf(round), ["a/it.spec.js", "b/it.spec.js"]);
    // The job that takes the rest must look in both folders.
    assert.equal(round.ran.length, 3);
  });

  test("`split: tests` divides a long file by its whole times, and keeps ordered tests together", async () => {
    const source = (more) => `${head}${more}
      for (const name of ["one", "two"]) test(name, async () => { await sleep(900); ran(name); });
      test.describe("steps", () => {
        test.describe.configure({ mode: "serial" });
        let isReady = false;
        test.beforeAll(() => sleep(900));
        test("first", () => { isReady = true; ran("first"); });
        test("second", () => { expect(isReady).toBe(true); ran("second"); });
      });`;
    const files = { "playwright.config.js": config({ fullyParallel: true }), "long.spec.js": source("") };
    const built = suite({ split: "tests", startup: "0s" }, files, {
      objective: "fastest",
      "max-jobs": 2,
      target: "4s",
    });
    const names = ["one", "two", "first", "second"];
    const whole = await built.runsEachOnce(names, { jobs: 1, learn: true });
    assert.equal(whole.groups[0].hook.spreads, true);
    const times = Object.fromEntries(unitsOf(whole)[0].tests);
    assert.deepEqual(Object.keys(times), ["one", "two", "steps › *"]);
    assert.ok(times["steps › *"] >= 0.9, "`beforeAll` counts");

    built.project.commit({ "long.spec.js": source('\n\ntest("new", logs("new"));').replace('"two"', '"renamed"') });
    await built.runsEachOnce(["one", "renamed", "first", "second", "new"]);
  });
});

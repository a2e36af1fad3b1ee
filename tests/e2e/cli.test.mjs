import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cliPath, configPath, Project, root, sharedData, withoutSharedData } from "../support/project.mjs";

const config = (suites, top = {}) => ({ [configPath]: { version: 1, ...top, suites } });
const unitsOf = (plan) => plan.jobs.flatMap((job) => job.groups.flatMap((group) => group.units)).sort();

test("the README's example is planned as a table and a timeline, without colour", async () => {
  const { code, stdout, stderr } = await new Project().cli(["-C", join(root, "examples/shop"), "plan"]);
  assert.deepEqual([code, stderr], [0, ""]);
  assert.match(stdout, /^\d+ jobs in about/);
  assert.match(stdout, /Wall time .* 8m .*\nCost .*\nMeasured/);
  assert.match(stdout, /target 8m ┘/);
  assert.ok(!stdout.includes("\x1b"));
});

test("a terminal gets colour, unless NO_COLOR is set", { skip: process.platform !== "linux" }, () => {
  const { env } = new Project();
  const command = `node ${cliPath} -C ${join(root, "examples/shop")} plan --effort 0`;
  const printed = (more) =>
    spawnSync("script", ["-qec", command, "/dev/null"], { env: { ...env, TERM: "xterm", ...more } });
  assert.ok(printed({}).stdout.includes("\x1b[1m"));
  assert.ok(!printed({ NO_COLOR: "1" }).stdout.includes("\x1b"));
});

test("each kind of failure has its exit code, and no stack trace", async () => {
  const project = new Project({
    ...config({ a: { run: "x", estimate: "10m" } }),
    "bad.yml": "version: 1\nsuites: { a: { rnu: x } }\n",
    "setup.yml": {
      version: 1,
      setups: { u: { run: "exit 3" } },
      suites: { a: { list: "ls", "list-setups": "u", run: "t {units}" } },
    },
  });
  for (const [args, expected, message] of [
    [["plan", "--config", "bad.yml"], 2, /bad\.yml:2:16: unknown key `rnu`[\s\S]*Did you mean `run`/],
    [["plan", "--config", "none.yml"], 2, /none\.yml does not exist[\s\S]*ci-planner init/],
    [["plan", "--config", ".github"], 2, /it is a folder/],
    [["plan", "--target", "soon"], 2, /`target` must be a duration/],
    [["plan", "--jsno"], 2, /Did you mean --json/],
    [["plan", "--base", "main"], 2, /git knows no commit `main`/],
    [["plan", "--max-cost", "0.01"], 3, /cheapest plan costs/],
    [["plan", "--config", "setup.yml"], 4, /set-up `u` failed with exit code 3/],
    [["-C", "nowhere", "plan"], 2, /nowhere/],
  ]) {
    const { code, stdout, stderr } = await project.cli(args);
    assert.deepEqual([code, stdout], [expected, ""], args.join(" "));
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /^\s+at /m);
  }
  assert.match((await project.cli(["--help"])).stdout, /Exit codes:[\s\S]*3 +no plan/);
  assert.match((await project.cli(["plan", "--help"])).stdout, /Examples:[\s\S]*--base origin\/main/);
});

test("a config saved as UTF-16 gives the same plan", async () => {
  const text = "version: 1\r\nsuites: { prüfung: { run: x } }\r\n";
  const plan = (content) => new Project({ [configPath]: content }).plan();
  assert.deepEqual(await plan(Buffer.from(`\ufeff${text}`, "utf16le")), await plan(text));
});

test("files are found with and without git, and ignored ones only where nothing is tracked", async () => {
  const suite = (files) => ({ files, run: "t {units}", "working-directory": "./web/" });
  const project = new Project({
    ...config({ source: suite(["**/*.test.js", "!build/", "!cache/"]), built: suite("build/*.js") }),
    ".gitignore": "build\nscratch\n",
    "web/a.test.js": "",
    "web/deep/[id] é.test.js": "",
    "web/gone.test.js": "",
    "web/build/b.js": "",
    "web/node_modules/x/c.test.js": "",
  });
  symlinkSync(".", project.path("web/loop"));
  const both = ["a.test.js", "build/b.js", "deep/[id] é.test.js"];
  assert.deepEqual(unitsOf(await project.plan()), [...both, "gone.test.js"]);
  rmSync(project.path("web/node_modules"), { recursive: true });
  const commit = project.commit();
  rmSync(project.path("web/gone.test.js"));
  const plan = await project.write({ "web/new.test.js": "", "web/scratch/d.test.js": "" }).plan();
  assert.deepEqual([unitsOf(plan), plan.commit], [[...both, "new.test.js"], commit]);
});

test("list runs once, after its set-up, and only for a selected suite", async () => {
  const list = 'echo listed >> log; echo noise >&2; echo "$UNIT"';
  const project = new Project(
    config(
      {
        now: { list, "list-setups": "install", run: "t {units}", variants: ["a", "b"] },
        later: { list: "echo later >> log", run: "t {units}", at: "main" },
      },
      {
        setups: { install: { run: 'echo set up | tee -a log; echo UNIT=u1 >> "$GITHUB_ENV"' } },
        environments: { a: {}, b: {} },
      },
    ),
  );
  assert.deepEqual(unitsOf(await project.plan()), ["u1", "u1"]);
  assert.equal(project.read("log"), "set up\nlisted\n");
});

test("a random seed is reported, so that its plan can be made again", async () => {
  const project = new Project(config({ a: { run: "x" } }));
  const [first, second] = [await project.plan(["--seed", "random"]), await project.plan(["--seed", "random"])];
  assert.notEqual(first.seed, second.seed);
  assert.deepEqual(await project.plan(["--seed", String(first.seed)]), first);
});

test("the Action annotates a mistake, and a name in its log is no workflow command", async () => {
  const wrong = await new Project({ [configPath]: "version: 1\nsuites: { a: { rnu: x } }\n" }).action();
  assert.equal(wrong.code, 1);
  assert.match(wrong.stdout, /^::error file=\.github\/ci-planner\.yml,line=2,col=16::unknown key `rnu`/m);

  const { code, stdout, summary } = await new Project(config({ "::error::<b>": { run: "x" } })).action();
  assert.equal(code, 0);
  assert.doesNotMatch(stdout.replace(/^::stop-commands::(.+)\n[\s\S]*?\n::\1::$/gm, ""), /^\s*::error/m);
  assert.doesNotMatch(summary.replace(/```text[\s\S]*?```|`[^`\n]*`/g, ""), /<b>/);
});

test("the config can come from a pinned checkout while tests come from the candidate's", async () => {
  const project = new Project({
    [`pinned/${configPath}`]: { version: 1, suites: { s: { files: "*.t", run: "echo ran {units}" } } },
    [`candidate/${configPath}`]: "not: used",
    "pinned/old.t": "",
    "candidate/new.t": "",
  });
  const { outputs } = await project.action({ "working-directory": "candidate", config: `../pinned/${configPath}` });
  const [{ job }] = JSON.parse(outputs.matrix).include;
  const ran = await project.action({ command: "run", "working-directory": "candidate", job });
  assert.match(ran.stdout, /^ran new\.t$/m);
});

test("real timing files are read as they are", { skip: withoutSharedData }, async () => {
  for (const file of readdirSync(join(sharedData, "timings"))) {
    const path = join(sharedData, "timings", file);
    const text = readFileSync(path, "utf8");
    const data = file.endsWith(".log") ? undefined : JSON.parse(text);
    const names = data?.durations?.map(({ spec }) => spec) ?? (data ? Object.keys(data) : text.match(/^.+\.rb(?=:)/gm));
    const files = [...new Set(names.map((name) => name.split("::")[0]))];
    const suites = { s: { list: "cat units", run: "t {units}", timings: path } };
    const plan = await new Project({ ...config(suites, { effort: 0 }), units: files.join("\n") }).plan();
    assert.deepEqual([plan.predicted.measured, unitsOf(plan).length], [1, files.length], file);
  }
});

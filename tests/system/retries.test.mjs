// Failures, retries and quarantine, with the real test runners.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, test } from "node:test";
import { parse } from "yaml";
import { act, withoutAct } from "../support/act.mjs";
import { nodeModules, runnersEnvironment, without } from "../support/adopted.mjs";
import { BuiltIn } from "../support/built-in.mjs";
import { threeJobWorkflow } from "../support/documented.mjs";
import { cliPath, Project } from "../support/project.mjs";
import { ends, Workflow } from "../support/workflow.mjs";

// In each language, `ran(name)` adds the name to the log, and gives how often it is there.
const PYTHON = `import os, pytest
def ran(name):
    with open(os.environ["RAN"], "a") as log: log.write(name + "\\n")
    return open(os.environ["RAN"]).read().split().count(name)\n`;
const SCRIPT = `const fs = process.getBuiltinModule("fs"), ran = (name) => {
  fs.appendFileSync(process.env.RAN, name + "\\n");
  return fs.readFileSync(process.env.RAN, "utf8").split("\\n").filter((line) => line === name).length;
};\n`;
const RUBY = `def ran(name)
  File.write(ENV["RAN"], "#{name}\\n", mode: "a")
  File.read(ENV["RAN"]).split.count(name)
end\n`;
const GO = `package p
import ("os"; "strings"; "testing")
func ran(name string) int { file, _ := os.OpenFile(os.Getenv("RAN"), os.O_APPEND|os.O_WRONLY, 0); file.WriteString(name+"\\n")
  text, _ := os.ReadFile(os.Getenv("RAN")); return strings.Count(string(text), name+"\\n") }\n`;
const RUST = `#[cfg(test)] fn ran(name: &str) -> usize { let log = std::env::var("RAN").unwrap();
  std::io::Write::write_all(&mut std::fs::File::options().append(true).open(&log).unwrap(), format!("{name}\\n").as_bytes()).unwrap();
  std::fs::read_to_string(log).unwrap().lines().filter(|line| *line == name).count()
}\n`;

/** Lines 5 to 7 of the file are the tests `sound`, `shaky` and `broken`. Each passes from its `times`th run on. */
const tests = (head, line, times = { sound: 1, shaky: 2, broken: 99 }) =>
  head +
  Object.entries(times)
    .map(([name, least]) => `${line(name, least)}\n`)
    .join("");
const expecting = (name, least) =>
  `test("${name} (1+1)", () => expect(ran("${name}"), "too few").toBeGreaterThanOrEqual(${least}));`;
const pytestLine = (name, least) => `def test_${name}(): assert ran("${name}") >= ${least}, "too few"`;

const runners = {
  pytest: { path: "test_a.py", text: tests(PYTHON, pytestLine) },
  vitest: {
    path: "a.test.js",
    run: "node_modules/.bin/vitest run --globals",
    text: tests(SCRIPT, (name, least) => `describe("in", () => { ${expecting(name, least)} });`),
    files: { "package.json": {} },
  },
  jest: {
    path: "a.test.js",
    run: "node_modules/.bin/jest",
    text: tests(
      SCRIPT,
      (name, least) => `test("${name} (1+1)", () => { if (ran("${name}") < ${least}) throw new Error("too few"); });`,
    ),
    files: { "package.json": {} },
  },
  playwright: {
    path: "a.spec.js",
    run: "node_modules/.bin/playwright test --workers 1",
    text: tests(`const { test, expect } = require("@playwright/test"); ${SCRIPT}`, expecting),
  },
  rspec: {
    path: "spec/a_spec.rb",
    run: "rspec",
    text: tests(
      RUBY,
      (name, least) => `RSpec.describe("a") { it("${name}") { raise "too few" if ran("${name}") < ${least} } }`,
    ),
  },
  go: {
    path: "a/a_test.go",
    text: tests(
      GO,
      (name, least) =>
        `func Test_${name}(t *testing.T) { t.Run("sub", func(t *testing.T) { if ran("${name}") < ${least} { t.Fatal("too few") } }) }`,
    ),
    files: { "go.mod": "module example.com/shop\ngo 1.21\n" },
  },
  cargo: {
    path: "src/lib.rs",
    run: "cargo test --lib --no-fail-fast -- --test-threads 1",
    text: tests(RUST, (name, least) => `#[test] fn ${name}() { assert!(ran("${name}") >= ${least}, "too few"); }`),
    files: { "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n' },
    runsUnits: true,
  },
};

runners.nextest = { ...runners.cargo, use: "cargo", run: "cargo nextest run --no-fail-fast -j 1" };

const incidents = ({ groups }) => groups.flatMap((group) => group.incidents ?? []);
const fates = (round) =>
  incidents(round).map(({ fate, test, title }) => `${fate} ${(title || test).match(/sound|shaky|broken/)}`);
const count = (round, name) => round.ran.filter((line) => line === name).length;

const withoutRunners = without("command -v go && command -v rspec && command -v cargo-nextest");

describe("with each runner", { concurrency: 2, skip: withoutRunners }, () => {
  for (const [name, { use = name, path, run, text, files, runsUnits }] of Object.entries(runners)) {
    test(`${name} shows a failure's line and command, retries just the failed tests, and excuses a quarantined one`, async () => {
      const project = new BuiltIn({ use, run, retries: 1 }, { [path]: text, ...files });
      const red = await project.round();
      ends(
        red.gate,
        1,
        new RegExp(`broken.* failed in \`unit\`, at \`${path}:7\`.*too few`),
        /shaky.* was flaky in `unit`/,
      );
      assert.deepEqual(fates(red), ["failed broken", "flaky shaky"]);
      assert.deepEqual(
        ["sound", "shaky", "broken"].map((name) => count(red, name)),
        [runsUnits ? 2 : 1, 2, 2],
      );

      // After an edit, and with nothing committed.
      project.project.write({ [path]: text.replace("99", "1").replace(/([<=(]) ?2\b/, "$1 1") });
      const command = red.gate.stdout.match(/^ci-planner (run --suite .*)$/m)[1];
      const again = await project.plain(`node ${JSON.stringify(cliPath)} ${command}`);
      ends(again, 0);
      assert.deepEqual(again.ran, runsUnits ? ["broken", "shaky", "sound"] : ["broken"]);

      project.project.write({ [path]: text });
      const green = await project.configure({ use, run, retries: 1, quarantine: ["*broken*", "gone"] }).round();
      ends(green.gate, 0, /In quarantine.*broken/, ...(use === "go" ? [] : [/no test matches `gone`/]));
      assert.deepEqual(fates(green), ["flaky shaky", "quarantined broken"]);
    });
  }
});

test("under act, each runner retries and quarantines, and a re-run repeats only the unit that failed", {
  skip: withoutAct || withoutRunners,
}, async () => {
  const [suites, files, outside] = [{}, {}, new Project()];
  const add = (name, suite, own) => {
    outside.write({ [name]: "" });
    suites[name] = { ...suite, setups: "install", "working-directory": name, env: { RAN: outside.path(name) } };
    for (const [path, text] of Object.entries(own)) files[`${name}/${path}`] = text;
  };
  for (const [name, { use = name, path, run, text, files }] of Object.entries(runners))
    add(
      name,
      { use, run: run?.replace(/^node_modules/, "../$&"), retries: 1, quarantine: "*broken*" },
      { [path]: text, ...files },
    );
  const file = (times) => tests(PYTHON, pytestLine, times);
  add("twice", { use: "pytest" }, { "test_a.py": file({ sound: 1 }), "test_b.py": file({ shaky: 2 }) });

  // "Re-run failed jobs" keeps the plan job's outputs, and act runs every job again.
  const workflow = parse(threeJobWorkflow);
  const { steps } = workflow.jobs.plan;
  const kept = outside.path("outputs");
  const keeping = `const fs = require("fs"), given = Object.entries(JSON.parse(process.env.OUTPUTS));
    if (!fs.existsSync("${kept}")) fs.writeFileSync("${kept}", given.map((pair) => pair.join("<<END\\n") + "\\nEND\\n").join(""));
    fs.copyFileSync("${kept}", process.env.GITHUB_OUTPUT);`;
  const env = { OUTPUTS: `\${{ toJSON(steps.planned.outputs) }}` };
  steps.push({ id: steps.at(-1).id, env, run: `node -e '${keeping}'` });
  steps.at(-2).id = "planned";
  const setups = { install: { run: `ln -s '${nodeModules}' node_modules` } };
  const { project } = new Workflow({ setups, suites }, { ...files, ".github/workflows/ci.yml": workflow });
  const tools = Object.fromEntries(Object.entries(runnersEnvironment).filter(([, value]) => value));
  const { results, log } = await act(project, { artifacts: true, attempts: 2, env: tools });

  assert.deepEqual(results.gate, ["failure", "success"], log);
  assert.match(log, /^gate: `test_b\.py::test_shaky` failed in `twice`/m);
  assert.deepEqual(outside.read("twice").trim().split("\n").sort(), ["shaky", "shaky", "sound"]);
  for (const name of Object.keys(suites))
    assert.match(log, new RegExp(`^gate: .*shaky.* was flaky in \`${name}\``, "m"));
  for (const name of Object.keys(runners))
    assert.match(log, new RegExp(`^gate: .*broken.* failed in \`${name}\``, "m"));
});

describe("what is never retried away or excused", { concurrency: 2, skip: without("true") }, () => {
  const shaky = tests(PYTHON, pytestLine, { sound: 1, shaky: 2 });
  const pytest = ({ inWorkflow, ...keys }, more = {}) => {
    const built = new BuiltIn({ use: "pytest", retries: 2, ...keys }, { "test_a.py": shaky, ...more });
    if (inWorkflow) built.project.env.GITHUB_ACTIONS = "true";
    return built.round();
  };
  const once = (body) => `${PYTHON}def test_it():\n    if ran("b") == 1: ${body}\n`;
  const many = `${PYTHON}@pytest.mark.parametrize("n", range(11))\ndef test_it(n): assert ran(str(n)) > 1\n`;

  for (const [title, keys, file, why] of [
    ["an exit in the middle", {}, once("os._exit(1)"), /not retried, as it did not finish/],
    [
      "a worker's crash",
      { run: "pytest -n 1", quarantine: "test_b.py" },
      once("os.abort()"),
      /failed outside its tests/,
    ],
    [
      "a file that does not load",
      {},
      `${PYTHON}assert ran("b") > 1`,
      /`test_b.py` failed in `unit`, at `test_b.py:5`.*outside its tests/,
    ],
    [
      "the end of a shared fixture",
      { run: "pytest -n 1" },
      `${PYTHON}@pytest.fixture(scope="session")\ndef shared():\n    yield\n    assert ran("b") > 1\ndef test_it(shared): pass`,
      /not retried, as something failed outside its tests/,
    ],
    ["a mass failure", {}, many, /not retried, as 12 tests failed/],
    ["a later command", { run: "pytest && exit 3" }, "", /exit code 3/],
    [
      "a later command, behind a quarantined test",
      { run: "pytest && exit 3", quarantine: "test_shaky" },
      "",
      /exit code 3/,
    ],
    [
      "a fault that shows only in the exit code, behind a quarantined test",
      { quarantine: "test_shaky" },
      "import atexit, os\ndef test_it(): atexit.register(os._exit, 3)",
      /exit code 3/,
    ],
    [
      "a warning at exit, behind a flake",
      { run: "pytest -W error" },
      "def test_it():\n    held = [open(__file__)]\n    held.append(held)",
      /not retried, as something failed outside its tests/,
    ],
    [
      "a test that writes what it expects",
      {},
      'import os\ndef test_it():\n    was_there = os.path.exists("golden.txt")\n    open("golden.txt", "w").close()\n    assert was_there',
      /retry might pass on what it wrote into the checkout: `golden.txt`/,
    ],
    [
      "the same in a workflow, where the file is removed",
      { inWorkflow: true },
      'import os\ndef test_it():\n    was_there = os.path.exists("golden.txt")\n    open("golden.txt", "w").close()\n    assert was_there',
      /`test_b.py::test_it` failed.*`test_a.py::test_shaky` was flaky/,
    ],
    [
      "a test that skipped itself for the flake",
      {},
      `${PYTHON}def test_it(request):\n    if request.session.testsfailed: pytest.skip()\n    assert False`,
      /`test_b.py::test_it` failed/,
    ],
    [
      "a case whose number changes",
      {},
      `${PYTHON}turn = ran("load")\n@pytest.mark.parametrize("case", [[(n + turn) % 4] for n in range(4)])\ndef test_it(case): assert case[0]`,
      /`test_b.py::test_it\[case\d\]` failed/,
    ],
    [
      "what `--lf` leaves out after `-x`",
      { run: "pytest --lf -x" },
      "def test_it(): assert False",
      /left out tests of `test_b.py`/,
    ],
    [
      "what `-x` kept from running",
      { run: "pytest -x", retries: 1 },
      "def test_it(): assert False",
      /`test_b.py::test_it` failed/,
    ],
    [
      "a second run of the tests",
      { run: "pytest && MODE=b pytest" },
      'import os\ndef test_it(): assert "MODE" not in os.environ',
      /`test_b.py::test_it` failed/,
    ],
    ["a coverage threshold", { run: "pytest --cov=. --cov-fail-under=100" }, "def unused():\n    pass", /exit code 1/],
    [
      "a test that the retry skips",
      {},
      `${PYTHON}def test_it():\n    assert ran("b") > 1\n    pytest.skip()`,
      /its retry did not run `test_b.py::test_it`/,
    ],
  ]) {
    test(title, async () => ends((await pytest(keys, { "test_b.py": file })).gate, 1, why));
  }

  test("what Go's `-failfast` or Vitest's `--bail` kept from running, or a quarantined subtest's parent", async () => {
    for (const [use, keys, why] of [
      ["go", { run: "go test -failfast ./...", retries: 1 }, /Test_broken\/sub` failed/],
      ["go", { quarantine: ["Test_shaky/sub", "Test_broken"] }, /names a subtest/],
      ["vitest", { run: `${runners.vitest.run} --bail 1`, retries: 1 }, /broken \(1\+1\)` failed/],
    ]) {
      const { path, text, files } = runners[use];
      ends((await new BuiltIn({ use, ...keys }, { [path]: text, ...files }).round()).gate, 1, why);
    }
  });

  test("a log that comes too late for Jest, behind a flake", async () => {
    const { run, files } = runners.jest;
    const both = {
      "a.test.js": `${SCRIPT}test("a", () => { if (ran("a") === 1) throw new Error("no"); });`,
      "b.test.js": 'test("late", () => { require("timers").setTimeout(() => console.log("late"), 300); });',
    };
    const project = new BuiltIn({ use: "jest", run: `${run} -i`, retries: 1 }, { ...files, ...both });
    ends((await project.round()).gate, 1, /set Jest's exit code/, /not retried/);
  });

  test("a fault beside a quarantined test that shows only in the exit code, whatever else the command skips", async () => {
    const go = `${GO}var leaks bool
func TestMain(m *testing.M) { code := m.Run(); if leaks { code = 1 }; os.Exit(code) }
func TestBroken(t *testing.T) { t.Fatal("no") }
func TestLeak(t *testing.T) { ran("leak"); leaks = os.Getenv("LEAK") != "" }
func TestLeftOut(t *testing.T) { t.Fatal("no") }`;
    const script = `${SCRIPT}describe("in", () => { test("Broken", () => { throw new Error("no"); }); });
      test("Leak", () => { ran("leak"); if (process.env.LEAK) fs.writeFileSync(process.env.RAN + ".leak", ""); });
      test("LeftOut", () => { throw new Error("no"); });`;
    const checked = (use) => `rm -f "$RAN.leak"; ${runners[use].run} -t 'Broken|Leak' && test ! -f "$RAN.leak"`;
    for (const [use, run, text, quarantine] of [
      ["go", "go test ./... -skip LeftOut", go, "TestBroken"],
      ["jest", checked("jest"), script, "Broken"],
      ["vitest", checked("vitest"), script, "Broken"],
    ]) {
      const project = new BuiltIn({ use, run, quarantine }, { [runners[use].path]: text, ...runners[use].files });
      const sound = await project.round();
      assert.deepEqual([sound.gate.code, sound.ran], [0, ["leak", "leak"]], sound.printed);
      ends((await project.configure({ use, run, quarantine, env: { LEAK: "1" } }).round()).gate, 1, /exit code 1/);
    }
  });

  test("an error that Vitest can pin on no test", async () => {
    const text = `${SCRIPT}test("a", () => { if (ran("a") === 1) { Promise.reject(new Error("stray")); throw new Error("no"); } });`;
    const project = new BuiltIn(
      { use: "vitest", run: runners.vitest.run, retries: 1 },
      { "package.json": {}, "a.test.js": text },
    );
    ends((await project.round()).gate, 1, /stray/, /not retried/);
  });
});

describe("besides", { concurrency: 2, skip: without("true") }, () => {
  const passing = { sound: 1, shaky: 2 };

  test("a runner's own retry is called flaky", async () => {
    const retrying = (head) =>
      tests(
        `${head} ${SCRIPT}`,
        (name, least) => `test("${name}", () => { if (ran("${name}") < ${least}) throw new Error("no"); });`,
        passing,
      );
    for (const [use, flag, path, text] of [
      ["pytest", "--reruns 1", "test_a.py", tests(PYTHON, pytestLine, passing)],
      ["vitest", "--retry 1", "a.test.js", retrying("")],
      ["jest", "", "a.test.js", retrying("jest.retryTimes(1);")],
      ["playwright", "--retries 1", "a.spec.js", retrying('const { test } = require("@playwright/test");')],
    ]) {
      const round = await new BuiltIn(
        { use, run: `${runners[use].run ?? use} ${flag}` },
        { "package.json": {}, [path]: text },
      ).round();
      assert.deepEqual([round.gate.code, ...fates(round)], [0, "flaky shaky"], round.printed);
    }
  });

  test("after a retry, coverage under its usual name is that of all the tests", async () => {
    const files = { "test_a.py": tests(PYTHON, pytestLine, passing), "test_b.py": "def test_b():\n    pass" };
    const project = new BuiltIn({ use: "pytest", run: "pytest --cov=. --cov-report=json", retries: 1 }, files);
    ends((await project.round()).gate, 0, /was flaky/);
    const share = (name) => JSON.parse(project.project.read(name)).totals.percent_covered;
    assert.equal(share("coverage.json"), 100);
    assert.ok(share("coverage.j1-part1-try2.json") < 100);
  });

  test("where a failure writes no coverage, all the tests run again for it", async () => {
    const files = { "test_a.py": tests(PYTHON, pytestLine, passing), "test_b.py": "def test_b():\n    pass" };
    const run = "pytest --cov=. --cov-report=json --no-cov-on-fail";
    const project = new BuiltIn({ use: "pytest", run, retries: 1 }, files);
    ends((await project.round()).gate, 0, /was flaky/);
    assert.equal(JSON.parse(project.project.read("coverage.json")).totals.percent_covered, 100);
  });

  test("`run --suite` leaves no part of its coverage for a later merge to take in", async () => {
    const files = { "test_a.py": tests(PYTHON, pytestLine, passing) };
    const { project } = new BuiltIn({ use: "pytest", run: "coverage run -m pytest", retries: 1 }, files);
    ends(await project.cli(["run", "--suite", "unit"]), 0);
    assert.deepEqual(
      readdirSync(project.folder).filter((name) => name.startsWith(".coverage")),
      [".coverage"],
    );
  });

  test("what Jest's `--bail` kept from running runs with the retry", async () => {
    const text = (name, least) =>
      `${SCRIPT}test("t", () => { if (ran("${name}") < ${least}) throw new Error("no"); });`;
    const files = { "package.json": {}, "a.test.js": text("a", 2) + " ".repeat(99), "b.test.js": text("b", 1) };
    const round = await new BuiltIn({ use: "jest", run: `${runners.jest.run} --bail -i`, retries: 1 }, files).round();
    assert.deepEqual([round.gate.code, round.ran], [0, ["a", "a", "b"]], round.printed);
  });

  test("a test in Playwright's serial group goes by its own name", async () => {
    const { run, path } = runners.playwright;
    const text = `const { test } = require("@playwright/test");
      test.describe.serial("cart", () => { test("fill", () => {}); test("pay", () => { throw new Error("no"); }); });`;
    const project = new BuiltIn({ use: "playwright", run, quarantine: "pay" }, { [path]: text });
    ends((await project.round()).gate, 0, /In quarantine.*`a.spec.js::cart › pay` failed/);
  });

  test("a Vitest test that fails before its snapshot is retried, and an obsolete snapshot still fails", async () => {
    const text = `${SCRIPT}test("a", () => { expect(ran("a")).toBe(2); expect(1).toMatchSnapshot(); });`;
    const snapshots = (names) =>
      `// Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html\n\n${names.map((name) => `exports[\`${name} 1\`] = \`1\`;\n`).join("\n")}`;
    for (const [names, code] of [
      [["a"], 0],
      [["a", "gone"], 1],
    ]) {
      const files = { "package.json": {}, "a.test.js": text, "__snapshots__/a.test.js.snap": snapshots(names) };
      const suite = { use: "vitest", run: runners.vitest.run, retries: 1, env: { CI: "true" } };
      ends((await new BuiltIn(suite, files).round()).gate, code, code ? /Obsolete/ : /was flaky/);
    }
  });

  test("a named test must exist, and meets no threshold", async () => {
    const files = { "test_a.py": tests(PYTHON, pytestLine) };
    const { project } = new BuiltIn({ use: "pytest", run: "pytest --cov=. --cov-fail-under=100" }, files);
    ends(await project.cli(["run", "--suite", "unit", "./test_a.py::test_sound"]), 0, /1 passed/);
    ends(
      await project.cli(["run", "--suite", "unit", "test_a.py::test_gone"]),
      1,
      /ran no test called `test_a.py::test_gone`/,
    );
    ends(await project.cli(["run", "--suite", "unti"]), 2, /Did you mean `unit`/);
  });

  test("a changed test runs first", async () => {
    for (const [use, name, text] of [
      ["pytest", (name) => `test_${name}.py`, (name) => tests(PYTHON, pytestLine, { [name]: 1 })],
      [
        "vitest",
        (name) => `${name}.test.js`,
        (name) => `${SCRIPT}test("t", () => { ran("${name}"); });${" ".repeat(name === "a" ? 99 : 0)}`,
      ],
      [
        "jest",
        (name) => `${name}.test.js`,
        (name) => `${SCRIPT}test("t", () => { ran("${name}"); });${" ".repeat(name === "a" ? 99 : 0)}`,
      ],
    ]) {
      const run = use === "pytest" ? use : `${runners[use].run} --maxWorkers 1`;
      const project = new BuiltIn({ use, run }, { "package.json": {}, [name("a")]: text("a"), [name("b")]: text("b") });
      project.project.commit({ [name("b")]: `${text("b")}\n` });
      ends(await project.project.cli(["run", "--job", "j1", "--base", "HEAD~1"]), 0);
      assert.equal(project.log.read("ran"), "b\na\n", use);
    }
  });
});

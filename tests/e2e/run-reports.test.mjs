import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, test } from "node:test";
import { ends, Workflow } from "../support/workflow.mjs";

/** Reports one case for each operand, as a runner would, except for those with `quiet` in their names. */
const runner = `const names = process.argv.slice(2).filter((name) => !name.includes("quiet"));
const testcase = (name) => {
  const [file, test = "test_it"] = name.split("::");
  const holder = process.env.ANONYMOUS ? "Everything" : file.replace(/\\.py$/, "");
  return \`<testcase classname="\${holder}" name="\${test}" time="0.5"/>\`;
};
require("node:fs").writeFileSync("junit.xml", \`<testsuite name="pytest">\${names.map(testcase).join("")}</testsuite>\`);`;
const withTest = "def test_it():\n    pass\n";

function pythonSuite(files, suite = {}) {
  const unit = { files: "test_*.py", run: "node runner.cjs {units}", reports: "junit.xml", ...suite };
  return new Workflow({ suites: { unit } }, { "runner.cjs": runner, "test_a.py": withTest, ...files });
}

describe("a suite's reports", { concurrency: 2 }, () => {
  test("a stale report is not taken for a new one", async () => {
    const stale = '<testsuite><testcase classname="test_a" name="test_it" time="1"/></testsuite>';
    const workflow = pythonSuite({ "junit.xml": stale }, { run: "true {units}" });
    ends(await workflow.runOnlyJob(), 1, /wrote no report matching `junit.xml`/);
    assert.equal(workflow.project.read("junit.xml"), stale);
  });

  test("a truncated report proves nothing", async () => {
    const run = "node runner.cjs {units}; truncate -s 40 junit.xml";
    ends(await pythonSuite({}, { run }).runOnlyJob(), 1, /a report cannot be read: .*junit.xml/);
  });

  test("a file with a test that did not run fails the suite", async () => {
    ends(await pythonSuite({ "test_quiet.py": withTest }).runOnlyJob(), 1, /no run of 1 planned unit: `test_quiet.py`/);
  });

  test("so does one whose test has a mark, unless the project's settings filter by that mark", async () => {
    const marked = { "test_quiet.py": `@pytest.mark.django_db\n${withTest}` };
    const withFilter = (mark) => pythonSuite({ ...marked, "pytest.ini": `[pytest]\naddopts = -m "not ${mark}"` });
    ends(await pythonSuite(marked).runOnlyJob(), 1, /no run of 1 planned unit/);
    ends(await withFilter("slow").runOnlyJob(), 1, /no run of 1 planned unit/);
    ends(await withFilter("django_db").runOnlyJob(), 0, /no test for 1 planned unit/);
  });

  test("a failure in a report fails the suite, whatever the command's exit code", async () => {
    const failing = '<testsuite><testcase classname="test_a" name="test_it" time="1"><failure/></testcase></testsuite>';
    const run = "cp failing.txt junit.xml # {units}";
    ends(await pythonSuite({ "failing.txt": failing }, { run }).runOnlyJob(), 1, /reports show a failure.*test_it/);
    const cutShort = { run: "node runner.cjs {units}; head -c 80 failing.txt > junit2.xml", reports: "junit*.xml" };
    ends(
      await pythonSuite({ "failing.txt": failing }, cutShort).runOnlyJob(),
      1,
      /a report cannot be read: junit2.xml/,
    );
  });

  test("a report of no tests at all fails a file that has one", async () => {
    ends(await pythonSuite({}, { run: "node runner.cjs # {units}" }).runOnlyJob(), 1, /no run of .*`test_a.py`/);
  });

  test("so it does when the exit code says that there were none", async () => {
    const suite = { run: "node runner.cjs; exit 5 # {units}", "empty-exit-code": 5 };
    ends(await pythonSuite({}, suite).runOnlyJob(), 1, /no run of .*`test_a.py`/);
    ends(await pythonSuite({ "test_a.py": "" }, suite).runOnlyJob(), 0);
  });

  test("a listed test id that did not run fails the suite", async () => {
    const suite = { files: undefined, list: "printf 'test_a.py::%s\\n' test_it test_quiet" };
    ends(await pythonSuite({}, suite).runOnlyJob(), 1, /no run of 1 planned unit: `test_a.py::test_quiet`/);
  });

  test("a file without tests is no failure", async () => {
    const workflow = pythonSuite({ "test_quiet.py": "def helper():\n    pass\n" });
    ends(await workflow.runOnlyJob(), 0, /no test for 1 planned unit: `test_quiet.py`/);
  });

  test("nor is a file whose tests a filter may have taken out", async () => {
    const suite = { run: "node runner.cjs {units}; true -k fast" };
    ends(await pythonSuite({ "test_quiet.py": withTest }, suite).runOnlyJob(), 0);
  });

  test("nor a report that cannot name its units", async () => {
    ends(await pythonSuite({ "test_b.py": withTest }).runOnlyJob({ ANONYMOUS: "1" }), 0);
  });
});

describe("files that several starts write", { concurrency: 2 }, () => {
  const everything = (project, folder = "") =>
    readdirSync(project.path(folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => `${entry.parentPath ?? entry.path}/${entry.name}`.slice(project.folder.length + 1))
      .filter((path) => !path.startsWith(".git"))
      .sort();

  test("each part of a long list keeps its report, under a name that the glob matches", async () => {
    const names = Array.from({ length: 3000 }, (_, n) => `test_a.py::test_${n}_${"x".repeat(70)}`);
    const suite = { files: undefined, list: "cat names.txt", reports: "junit*.xml" };
    const workflow = pythonSuite({ "names.txt": names.join("\n") }, suite);
    ends(await workflow.runOnlyJob(), 0, /part 3 of 3/);
    const reports = everything(workflow.project).filter((path) => path.startsWith("junit"));
    assert.deepEqual(reports, ["junit.j1-part1.xml", "junit.j1-part2.xml", "junit.xml"]);
    const reported = reports.flatMap((path) => workflow.project.read(path).match(/test_\d+_x+/g));
    assert.equal(new Set(reported).size, 3000);
    assert.equal(reported.length, 3000);
  });

  test("suites in two folders keep the report that both write at the top", async () => {
    const writing = (name) => ({
      run: `echo ${name} | tee lcov.info > ../../junit.xml`,
      "working-directory": `apps/${name}`,
    });
    const workflow = new Workflow({ suites: { a: writing("a"), b: writing("b") } }, { "apps/a/x": "", "apps/b/x": "" });
    ends(await workflow.runOnlyJob(), 0);
    const written = everything(workflow.project).filter((path) => !path.endsWith("/x"));
    assert.deepEqual(written, ["apps/a/lcov.info", "apps/b/lcov.info", "junit.j1-part1.xml", "junit.xml"]);
  });

  test("two suites keep their coverage, undeclared as it is, and other files are left alone", async () => {
    const writing = (name) => ({
      run: `rm -rf coverage .nyc_output .coverage*; mkdir -p coverage/html .nyc_output dist
        for f in .coverage coverage/{lcov.info,coverage-final.json,html/a.html} .nyc_output/${name}.json dist/app.json
        do echo ${name} > $f; done
        printf 'mode: set\\n${name}\\n' > c.out; echo '<testsuites name="${name}"/>' > out.xml; echo ${name} >> results.txt`,
    });
    const workflow = new Workflow({ suites: { a: writing("a"), b: writing("b") } });
    ends(await workflow.runOnlyJob(), 0);
    const { project } = workflow;
    assert.deepEqual(everything(project), [
      ".coverage",
      ".coverage.j1-part1",
      ".coverage.j1-part2",
      ".nyc_output/a.json",
      ".nyc_output/b.json",
      "c.j1-part1.out",
      "c.out",
      "coverage/coverage-final.j1-part1.json",
      "coverage/coverage-final.json",
      "coverage/html/a.html",
      "coverage/j1-part1/html/a.html",
      "coverage/j1-part1/lcov.info",
      "coverage/lcov.info",
      "dist/app.json",
      "out.j1-part1.xml",
      "out.xml",
      "results.txt",
    ]);
    for (const pair of [
      [".coverage.j1-part1", ".coverage.j1-part2"],
      ["coverage/j1-part1/lcov.info", "coverage/lcov.info"],
    ]) {
      assert.deepEqual(pair.map((path) => project.read(path)).sort(), ["a\n", "b\n"]);
    }
  });
});

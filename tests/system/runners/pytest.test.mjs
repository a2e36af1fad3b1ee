// `use: pytest`, with the real pytest, its common plugins and tox.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { describe, test } from "node:test";
import { without } from "../../support/adopted.mjs";
import { BuiltIn, each } from "../../support/built-in.mjs";
import { ends } from "../../support/workflow.mjs";

const HEAD = `import os, subprocess, sys, time, unittest
import pytest
def ran(name):
    with open(os.environ["RAN"], "a", encoding="utf-8") as log: log.write(name.strip() + "\\n")
`;
const passing = (line) => `${HEAD}def test_it():\n    ran(${line})\n`;
const two = ["test_a.py", "test_b.py"];

/** syrupy is installed, and would make each job import every file. */
const settings = (options = "", more = "") => ({
  "pytest.ini": `[pytest]\naddopts = -p no:syrupy ${options}\n${more}\n`,
});
const suite = (run, keys = {}) => ({ use: "pytest", run, "max-units": 1, ...keys });

describe("pytest", { concurrency: 2, skip: without("command -v pytest tox") }, () => {
  test("the jobs run what the team's settings collect", async () => {
    const named = ["t/test_a $(b)'é.py", "t/-b_spec.py", "t/shop/test_a.py", "t/test_top.py", "t/shop/test_z.py"];
    const files = {
      ...settings(
        "-m 'not live' --doctest-glob=*.txt --import-mode=importlib -p no:cacheprovider -p pytester -W error",
        "testpaths = t\npython_files = test_*.py *_spec.py\nmarkers = live",
      ),
      ...each([...named, "t/test_live.py", "t/test_ignored.py", "elsewhere/test_not.py"], passing),
      "t/conftest.py": `${HEAD}
collect_ignore = ["test_ignored.py"]
def pytest_collect_file(file_path, parent):
    if file_path.name == "only_here.py": return pytest.Module.from_parent(parent, path=file_path)
def pytest_collection_modifyitems(items):
    for item in items:
        if "live" in item.path.name: item.add_marker("live")
`,
      "t/only_here.py": passing('"unforeseen"'),
      "t/guide.txt": '>>> import os; log = open(os.environ["RAN"], "a"); _ = log.write("doctest\\n"); log.close()\n',
      "t/shop/conftest.py": "import pytest\n@pytest.fixture\ndef cart(): return 1\n",
      "t/shop/test_z.py": `${HEAD}def test_it(cart): ran("t/shop/test_z.py")\n`,
      "t/test_empty.py": "",
      "t/test_skipped.py": "import pytest\npytest.skip(allow_module_level=True)\n",
      "t/test_classic.py": `${HEAD}
class Cart(unittest.TestCase):
    def test_it(self):
        for number in range(2):
            with self.subTest(number): ran(f"subtest {number}")
@pytest.mark.xfail
def test_known(): assert 0
tries = []
@pytest.mark.flaky(reruns=1)
def test_flaky():
    tries.append(1)
    assert len(tries) == 2
    ran("flaky")
`,
      "t/test_nested.py": `${HEAD}
COPIED = dict(os.environ)
def test_it(pytester):
    assert not [name for name in COPIED if name in ("PYTHONPATH", "PYTEST_PLUGINS")]
    pytester.makepyfile(test_inner="def test_good(): pass\\ndef test_bad(): assert 0")
    pytester.runpytest_inprocess("-p", "no:syrupy").assert_outcomes(passed=1, failed=1)
    pytester.runpytest_subprocess().assert_outcomes(passed=1, failed=1)
    ran("nested")
`,
    };
    const expected = [...named, "unforeseen", "doctest", "subtest 0", "subtest 1", "flaky", "nested"];
    await new BuiltIn({ use: "pytest", "max-units": 4 }, files).runsEachOnce(expected, { jobs: 3 });
  });

  test("what fails only with all files together still fails", async () => {
    const project = new BuiltIn(
      suite("pytest && pytest -k nothing"),
      each(["a/test_one.py", "b/test_two.py"], passing),
    );
    ends((await project.round()).gate, 1, /exit code 5/);
    project.project.write(each(["b/test_one.py"], passing));
    assert.match((await project.configure(suite("pytest")).round()).printed, /import file mismatch/);
  });

  test("a command may start pytest in several folders, with operands and its own PYTHONPATH", async () => {
    const files = {};
    for (const name of ["one", "two"]) {
      files[`my ${name}/pytest.ini`] = settings("", "testpaths = tests")["pytest.ini"];
      files[`my ${name}/src/${name}.py`] = "";
      files[`my ${name}/tests/test_it.py`] = `import ${name}\n${passing(`"${name}"`)}def test_not(): ran("all")\n`;
    }
    const run = `cd "my one"; PYTHONPATH=src pytest tests/test_it.py::test_it
      cd "../my two"; export PYTHONPATH=src PYTEST_PLUGINS=pytester; PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 pytest`;
    await new BuiltIn(suite(run), files).runsEachOnce(["one", "two", "all"]);
  });

  test("the hook passes through tox and a Makefile that set PYTHONPATH, and coverage.py does not measure it", async () => {
    const files = {
      ...settings(),
      ...each(two, (line) => `import shop\n${passing(line)}    assert os.environ["PYTHONPATH"] == "src"\n`),
      ".gitignore": "node_modules\n__pycache__\n.tox\n.coverage\n",
      "src/shop.py": "",
      Makefile: "test:\n\tPYTHONPATH=src coverage run -m pytest\n\tcoverage report\n",
      "tox.ini": `[testenv]\nskip_install = true\nallowlist_externals = pytest\npass_env = RAN
set_env =\n  PYTHONPATH = src\n  VIRTUALENV_NO_SEED = 1\ncommands = pytest\n`,
    };
    const built = new BuiltIn(suite("tox -e py"), files);
    await built.runsEachOnce(two);
    assert.doesNotMatch((await built.configure(suite("make test")).runsEachOnce(two)).printed, /ci_planner_/);
  });

  test("a failure, a broken file, an early exit and a suite without tests are red", async () => {
    const built = new BuiltIn(suite("pytest || true"), {
      ...settings(),
      "test_fails.py": "def test_it(): assert 0\n",
      "test_exits.py": "import os\ndef test_it(): os._exit(0)\n",
    });
    const { runs, gate, printed } = await built.round();
    assert.deepEqual(
      [...runs, gate].map((result) => result.code),
      [1, 1, 1],
      printed,
    );
    assert.match(printed, /test_fails\.py::test_it/);
    assert.match(printed.replace(/\s+/g, " "), /did not finish 1 unit: `test_exits\.py`/);

    built.project.commit({ "test_broken.py": "import not_installed\n" });
    ends((await built.round()).gate, 1, /Failed tests: `test_broken\.py`/);

    const empty = await built.configure(suite("pytest -k nothing --ignore test_broken.py", { "max-units": 2 })).round();
    assert.notEqual(empty.gate.code, 0, empty.printed);
  });

  test("a long file is timed whole and divided by test, and a test that it gains runs once", async () => {
    const long = (names) => `${HEAD}time.sleep(0.3)
@pytest.fixture
def slow(): time.sleep(0.5); yield; time.sleep(0.5)
@pytest.mark.parametrize("name", ${JSON.stringify(names)})
def test_it(name, slow): ran(name)
`;
    const names = ["a::b", "é [1]", "c", "d"];
    const built = new BuiltIn(
      { use: "pytest", split: "tests" },
      { ...settings(), "test_long.py": long(names) },
      { objective: "fastest", "max-jobs": 2, target: "4s" },
    );
    const first = await built.runsEachOnce(names, { jobs: 1, learn: true });
    assert.ok(first.groups[0].units[0].seconds >= 4.3);
    const changed = [...names.slice(1), "new"];
    built.project.commit({ "test_long.py": long(changed) });
    const { groups } = await built.runsEachOnce(changed);
    assert.equal(groups.filter((group) => group.cases > 0).length, 2);
  });

  test("xdist's workers take the share, and a test may rely on what another job's file imports", async () => {
    const files = {
      ...settings("-n 2"),
      "shop/__init__.py": "",
      "shop/cart.py": "",
      "shop/till.py": "",
      "shop/test_imports.py": '"""Has no test."""\nimport shop.cart\nfrom . import till\n',
      "test_relies.py": `import shop\n${passing('"relies"')}    assert shop.cart and shop.till
    assert "PYTEST_PLUGINS" not in os.environ\n`,
    };
    const { groups } = await new BuiltIn(suite("pytest"), files).runsEachOnce(["relies"]);
    for (const { hook } of groups) assert.deepEqual([hook.workers, hook.spreads], [2, true]);
  });

  test("a coverage threshold is judged on the whole run", async () => {
    const files = {
      ...settings(),
      ...each(two, (line, _, index) => `import shop\n${passing(line)}    shop.f${index}()\n`),
      ".gitignore": "node_modules\n__pycache__\n.coverage\n",
      ".coveragerc": "[report]\nfail_under = 100\n",
      "shop.py": "def f0():\n    pass\ndef f1():\n    pass\n",
    };
    const built = new BuiltIn(suite("pytest --cov"), files);
    assert.match((await built.runsEachOnce(two)).printed, /it has a coverage threshold/);
    built.project.commit({ "shop.py": `${files["shop.py"]}def unused():\n    pass\n` });
    const uncovered = await built.round();
    assert.deepEqual(uncovered.runs.map((run) => run.code).sort(), [0, 1], uncovered.printed);
  });

  test("a threshold on appended coverage is judged on all the command's runs", async () => {
    const names = ["test_a.py", "test_b.py", "test_c.py"];
    const files = {
      ...settings(),
      ...each(names, (line, _, index) => `import shop\n${passing(line)}    shop.f${index}()\n`),
      ".gitignore": "node_modules\n__pycache__\n.coverage*\n",
      "all.sh":
        "pytest --cov=shop test_a.py test_b.py && pytest --cov=shop --cov-append --cov-fail-under=100 test_c.py",
      "shop.py": names.map((_, index) => `def f${index}():\n    pass\n`).join(""),
    };
    const built = new BuiltIn(suite("sh all.sh"), files);
    const sound = await built.round();
    assert.deepEqual([sound.runs.length, sound.gate.code], [3, 0], sound.printed);
    built.project.commit({ "shop.py": `${files["shop.py"]}def unused():\n    pass\n` });
    assert.equal((await built.round()).gate.code, 1);
  });

  test("tests that the command copies into a temporary folder run once", async () => {
    const run = 'copy=$(mktemp -d) && cp test_* pytest.ini "$copy" && cd "$copy" && pytest && rm -r "$copy"';
    await new BuiltIn(suite(run), { ...settings(), ...each(two, passing) }).runsEachOnce(two);
  });

  test("syrupy passes each share, and still finds the snapshots of a deleted file", async () => {
    const names = [...two, "test_c.py"];
    const files = each(names, (line) => `${HEAD}def test_it(snapshot): ran(${line}); assert snapshot == 1\n`);
    const built = new BuiltIn(suite("pytest", { "max-units": 2 }), files);
    ends(await built.plain("pytest --snapshot-update"), 0);
    built.project.commit();
    await built.runsEachOnce(names);
    rmSync(built.project.path("test_c.py"));
    const { gate, printed } = await built.configure(suite("pytest")).round();
    assert.notEqual(gate.code, 0);
    assert.match(printed, /1 snapshot unused/);
  });
});

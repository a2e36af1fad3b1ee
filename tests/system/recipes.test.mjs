// Each recipe, as `init` writes it, with the real runner and names that a naive command gets wrong.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Adopted, without } from "../support/adopted.mjs";
import { ends } from "../support/workflow.mjs";

const each = (names, content, path = (name) => name) =>
  Object.fromEntries(names.map((name, index) => [path(name), content(JSON.stringify(`${name}\n`), name, index)]));

const ALL = "all";

/** A unit a job shows a name that selects too much or nothing. One job for all shows a list that is badly joined. */
async function runsEachOnce(files, expected, { sizes = [1, ALL], quiet = true } = {}) {
  const adopted = await Adopted.from(files);
  for (const size of sizes) {
    const { runs, ran } = await adopted
      .configure(size === ALL ? { "max-jobs": 1 } : { suite: { "max-units": size } })
      .round();
    assert.deepEqual(ran, expected.toSorted());
    assert.equal(runs.length > 1, size !== ALL);
    for (const { stdout } of quiet ? runs : []) assert.doesNotMatch(stdout, /^::warning/m);
  }
  return adopted;
}

const scriptNames = ["a.test.ts", "data.test.ts", "a.test.tsx", "[id].test.ts", "x/a.test.ts", "-(b $c'é.test.ts"];
const scriptTest = (imports) => (line) =>
  `${imports}\ntest("t", () => { appendFileSync(process.env.RAN, ${line}); });\n`;
const importing = (runner) => `import { appendFileSync } from "node:fs";\nimport { test } from "${runner}";`;

describe("each test runs exactly once", { concurrency: 2 }, () => {
  test("Gradle", { skip: without("command -v gradle && test -f /usr/share/java/junit4.jar") }, async () => {
    const names = ["a/shop.CartTest", "a/shop.CartTestMore", "b/shop.CartTest"];
    const jars = "files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar')";
    const files = {
      "settings.gradle": "include 'a', 'b'",
      "build.gradle": `subprojects { apply plugin: 'java'; dependencies { testImplementation ${jars} } }`,
      "gradle.properties": "org.gradle.daemon=false",
      ...javaTests(names, "org.junit.Test"),
    };
    await runsEachOnce(files, names, { sizes: [2], quiet: false });
  });

  test("Vitest, by glob", { skip: without("true") }, async () => {
    const tests = each(scriptNames, scriptTest(importing("vitest")));
    await runsEachOnce({ "package.json": { type: "module", scripts: { test: "vitest" } }, ...tests }, scriptNames);
  });

  test("Vitest, by its own list of projects", { skip: without("true") }, async () => {
    const names = ["p/one/a.check.ts", "p/one/data.check.ts", "p/two/a.check.ts"];
    const project = (name) => `{ test: { name: "${name}", root: "p/${name}", include: ["*.check.ts"] } }`;
    const files = {
      "package.json": { type: "module", scripts: { test: "vitest run" } },
      "vitest.config.js": `export default { test: { projects: [${project("one")}, ${project("two")}] } };`,
      ...each([...names, "p/one/not.test.ts"], scriptTest(importing("vitest"))),
    };
    await runsEachOnce(files, names, { sizes: [1] });
  });

  const jestTest = scriptTest('const { appendFileSync } = require("node:fs");');
  test("Jest, by glob", { skip: without("true") }, async () => {
    const names = [...scriptNames.map((name) => name.replace(".ts", ".js")), "__tests__/b.js"];
    await runsEachOnce({ "package.json": { scripts: { test: "jest" } }, ...each(names, jestTest) }, names);
  });

  test("Jest, by its own list, with the script's variables", { skip: without("true") }, async () => {
    const names = ["checks/a.js", "checks/[id].js"];
    const files = {
      "package.json": { scripts: { test: "FOLDER=checks jest --config own.js --coverage" } },
      "own.js": 'console.log("noise"); module.exports = { testRegex: process.env.FOLDER + "/" };',
      ...each([...names, "not.test.js"], jestTest),
    };
    await runsEachOnce(files, names, { sizes: [1] });
  });

  test("Playwright", { skip: without("true") }, async () => {
    const names = [...scriptNames, "e2e/A.test.ts"].map((name) => `e2e/${name}`);
    const files = {
      "package.json": { devDependencies: { "@playwright/test": "*" } },
      "playwright.config.js": 'console.log("noise"); module.exports = { testDir: "e2e" };',
      ...each(names, scriptTest(importing("@playwright/test"))),
      ...each(
        ["helped"],
        (line) => scriptTest(importing("@playwright/test"))(line).replace(/test\(.*/, "export default () => $&"),
        () => "e2e/helper.ts",
      ),
      "e2e/helped.test.ts": 'import declare from "./helper";\ndeclare();',
    };
    await runsEachOnce(files, [...names, "helped"]);
  });

  const pythonTest = (line) => `import os\ndef test_it():\n    open(os.environ["RAN"], "a").write(${line})\n`;
  test("pytest, by its configured patterns", { skip: without("command -v pytest") }, async () => {
    const names = ["t/check_a.py", "t/check_a $(b)'é.py", "t/x/check_aa.py", "t/-b_spec.py"];
    const config =
      "[tool.pytest.ini_options]\ntestpaths = ['t']\npython_files = [\n  'check_*.py',\n  '*_spec.py',\n]\n";
    await runsEachOnce({ "pyproject.toml": config, ...each([...names, "check_not.py"], pythonTest) }, names);
  });

  test("pytest, by its own list", { skip: without("command -v pytest") }, async () => {
    const files = {
      "pytest.ini": "[pytest]\naddopts = -vv --doctest-modules\n",
      "conftest.py": "collect_ignore = ['test_not.py']\n",
      "lib.py": `'''\n>>> import os; _ = open(os.environ["RAN"], "a").write("doctest" + chr(10))\n'''\n`,
      ...each(["test_a b.py", "test_not.py"], pythonTest),
    };
    const adopted = await runsEachOnce(files, ["doctest", "test_a b.py"], { sizes: [1] });
    adopted.project.commit({ "test_broken.py": "import not_installed\n" });
    ends(await adopted.project.cli(["plan"]), 2, /No module named 'not_installed'/);
  });

  test("RSpec", { skip: without("command -v bundle && command -v rspec") }, async () => {
    const names = ["spec/a_spec.rb", "spec/data_spec.rb", "spec/[id]_spec.rb", "spec/b $c'_check.rb"];
    const spec = (line) => `RSpec.describe "x" do\n  it "y" do File.write(ENV["RAN"], ${line}, mode: "a") end\nend\n`;
    const files = {
      Gemfile: 'gem "rspec"\ngem "rspec_junit_formatter"\n',
      ".rspec": "--pattern spec/**/*_{spec,check}.rb\n--exclude-pattern spec/slow/*\n",
      ...each([...names, "spec/slow/not_spec.rb"], spec),
    };
    await runsEachOnce(files, names);
  });

  test("Go", { skip: without("command -v go && command -v jq") }, async () => {
    const names = [".", "a", "a/a", "data"];
    const source = (line) => `package p
      import ("os"; "testing")
      func TestIt(t *testing.T) { f, _ := os.OpenFile(os.Getenv("RAN"), os.O_APPEND|os.O_WRONLY, 0); f.WriteString(${line}) }`;
    const files = { "go.mod": "module example.com/shop\ngo 1.19\n", "untested/p.go": "package p" };
    await runsEachOnce({ ...files, ...each(names, source, (name) => `${name}/p_test.go`) }, names);
  });

  test("cargo-nextest", { skip: without("command -v cargo-nextest && command -v jq") }, async () => {
    const names = ["a/src/lib.rs", "a/src/main.rs", "a/tests/a.rs", "a/tests/a-b.rs", "aa/tests/a.rs"];
    const source = (line) => `pub fn main() {}
      #[test] fn it() {
        let mut file = std::fs::File::options().append(true).open(std::env::var("RAN").unwrap()).unwrap();
        std::io::Write::write_all(&mut file, ${line}.as_bytes()).unwrap();
      }`;
    const crate = (name) => `[package]\nname = "${name}"\nedition = "2021"\n`;
    const files = {
      "Cargo.toml": '[workspace]\nmembers = ["a", "aa"]\nresolver = "2"\n',
      "a/Cargo.toml": crate("a"),
      "aa/Cargo.toml": `${crate("aa")}[features]\noff = []\n[[test]]\nname = "off"\nrequired-features = ["off"]\n`,
      "aa/src/lib.rs": "",
      ...each([...names, "aa/tests/off.rs"], source),
    };
    await runsEachOnce(files, names, { quiet: false });
  });

  test("Maven", { skip: without("command -v mvn && test -d /usr/share/maven-repo/org/junit/jupiter") }, async () => {
    const names = ["./shop.CartTest", "./my.shop.CartTest", "./shop.TestCart"];
    const plugin = (name, version) =>
      `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`;
    const files = {
      ".mvn/maven.config": "--offline\n-Dmaven.repo.local=/usr/share/maven-repo\n-Dmaven.compiler.release=17\n",
      "pom.xml": `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>
        <dependencies><dependency>
          <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter-engine</artifactId><version>debian</version>
        </dependency></dependencies>
        <build><plugins>${plugin("resources", "3.3.0")}${plugin("compiler", "3.10.1")}${plugin("surefire", "2.22.3")}</plugins></build>
      </project>`,
      ...javaTests(names, "org.junit.jupiter.api.Test", "@org.junit.jupiter.api.Nested class Inner"),
    };
    await runsEachOnce(files, names, { sizes: [1] });
  });
});

/** Each name is a module's folder, a slash and a class. */
function javaTests(names, annotation, inner) {
  const source = (line, name) => {
    const [, group, own] = name.match(/\/(.*)\.(.*)/);
    const method = `@${annotation} public void it() throws Exception {
      try (var file = new java.io.FileWriter(System.getenv("RAN"), true)) { file.write(${line}); } }`;
    return `package ${group};\npublic class ${own} { ${inner ? `${inner} { ${method} }` : method} }`;
  };
  const path = (name) => name.replace(/\/(.*)/, (_, id) => `/src/test/java/${id.replaceAll(".", "/")}.java`);
  return each(names, source, path);
}

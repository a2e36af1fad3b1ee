// `use: maven`, with Debian's Maven and its repository. A start of Maven is dear, so each holds many cases.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { describe, test } from "node:test";
import { without } from "../../support/adopted.mjs";
import { BuiltIn } from "../../support/built-in.mjs";
import { Project } from "../../support/project.mjs";

const debian = "/usr/share/maven-repo";
const skip = without(`command -v mvn && test -d ${debian}/org/junit/jupiter`);

const plugin = (name, version, rest = "") =>
  `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version>${rest}</plugin>`;
const dependency = (group, name, version) =>
  `<dependencies><dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency></dependencies>`;
const junit4 = dependency("junit", "junit", "4.x");
const junit5 = dependency("org.junit.jupiter", "junit-jupiter-engine", "debian");
const pom = (name, body, surefire = "", plugins = "") => `<project><modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>${name}</artifactId><version>1</version>${body}
  <build><plugins>${plugin("resources", "3.3.0")}${plugin("compiler", "3.10.1")}
  ${plugin("surefire", "2.22.3", `<configuration><argLine>-XX:TieredStopAtLevel=1</argLine>${surefire}</configuration>`)}
  ${plugins}</plugins></build></project>`;
const settings = (repository = debian) => ({
  ".mvn/maven.config": `--offline\n--batch-mode\n-Dmaven.repo.local=${repository}\n-Dmaven.compiler.release=17\n`,
  ".mvn/jvm.config": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC\n",
});

const UNFORKED = "<forkCount>0</forkCount>";
const JUPITER = "@org.junit.jupiter.api";
const method = (line, code = "", annotation = "@org.junit.Test") => `${annotation} public void it() throws Exception {
  try (var file = new java.io.FileWriter(System.getenv("RAN"), true)) { file.write("${line}\\n"); } ${code} }`;
const jupiter = (line, code) => method(line, code, `${JUPITER}.Test`);
const source = (module, name, body, before = "") => ({
  [`${module}src/test/java/${name.replaceAll(".", "/")}.java`]: `package ${name.replace(/\.[^.]*$/, "")};
    ${before} public class ${name.split(".").at(-1)} { ${body} }`,
});
const unitsOf = ({ groups }) => new Map(groups.flatMap(({ units }) => units.map((unit) => [unit.name, unit])));

describe("use: maven", { skip }, () => {
  test("two modules behind a script run each class once, with the build's own filters", async () => {
    const filters = `<includes><include>**/*Test.java</include><include>**/*Checks.java</include></includes>
      <excludes><exclude>**/OffTest.java</exclude></excludes><excludedGroups>live</excludedGroups>`;
    const nested = `var maven = new ProcessBuilder("mvn", "surefire:test", "-Dtest=CartTest,AllTest", "--projects=:b");
      if (maven.redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor() != 0) throw new Error();`;
    const isHidden = 'if (System.getenv("MAVEN_OPTS").contains("-D")) throw new Error("The hook is in sight.");';
    const suite = "@org.junit.runner.RunWith(org.junit.runners.Suite.class) @org.junit.runners.Suite.SuiteClasses";
    const files = {
      ...settings(),
      "ci.sh": 'cd "$(dirname "$0")" && mvn test -DfailIfNoTests\n',
      "pom.xml": pom("all", "<packaging>pom</packaging><modules><module>a</module><module>b é</module></modules>"),
      "a/pom.xml": pom("a", junit5, filters),
      ...source(
        "a/",
        "shop.CartTest",
        `${JUPITER}.AfterAll static void slow() throws Exception { Thread.sleep(600); }
        ${JUPITER}.Nested class Inner { ${jupiter("a cart")} }`,
        `class SecondTest { ${jupiter("a second")} }`,
      ),
      ...source("a/", "my.shop.CartTest", jupiter("a my cart", isHidden)),
      ...source("a/", "shop.PriceChecks", jupiter("a unforeseen")),
      ...source("a/", "shop.OffTest", jupiter("excluded")),
      ...source("a/", "shop.LiveTest", jupiter("tagged"), `${JUPITER}.Tag("live")`),
      "b é/pom.xml": pom("b", junit4, UNFORKED),
      ...source("b é/", "shop.CartTest", method("b cart")),
      ...source("b é/", "shop.Member", method("b member")),
      ...source("b é/", "shop.AllTest", "", `${suite}(Member.class)`),
      ...source("b é/", "shop.StartsTest", method("b starts", nested)),
      ...source("b é/", "shop.TestData", ""),
    };
    const built = new BuiltIn({ use: "maven", run: "sh ci.sh", "max-units": 5 }, files);
    const inner = ["b cart", "b member"];
    const own = ["a cart", "a second", "a my cart", "a unforeseen", "b cart", "b member", "b starts"];
    const units = unitsOf(await built.runsEachOnce([...own, ...inner]));
    assert.ok(units.get("a/src/test/java/shop/CartTest.java").seconds >= 0.5);
    assert.ok(units.get("a/src/test/java/shop/PriceChecks.java").unforeseen);
    assert.ok(units.has("b é/src/test/java/shop/AllTest.java"));
    assert.ok(!units.has("b é/src/test/java/shop/Member.java"));
  });

  test("one job judges a coverage check, within -Dtest, where a second try counts and an ignored failure is red", async () => {
    const check = `<plugin><groupId>standin</groupId><artifactId>jacoco-maven-plugin</artifactId><version>1</version>
      <executions><execution><phase>test</phase><goals><goal>check</goal></goals></execution></executions></plugin>`;
    const flaky = 'if (System.setProperty("tried", "") == null) throw new Error();';
    const files = {
      ...settings(repositoryWithCheck()),
      "pom.xml": pom("a", junit4, `${UNFORKED}<rerunFailingTestsCount>1</rerunFailingTestsCount>`, check),
      ...source("", "shop.FlakyTest", method("flaky", flaky)),
      ...source("", "shop.FailsTest", method("fails", "throw new Error();")),
      ...source("", "shop.OtherTest", method("other")),
    };
    const run = "MAVEN_OPTS=-Xmx512m mvn test '-Dtest=F*' -Dmaven.test.failure.ignore";
    const { runs, groups, printed, ran } = await new BuiltIn({ use: "maven", run, "max-units": 2 }, files).round();
    assert.deepEqual(runs.map(({ code }) => code).sort(), [0, 1], printed);
    assert.deepEqual(ran, ["check", "fails", "fails", "flaky", "flaky"]);
    const failed = groups.flatMap(({ failedTests = [] }) => failedTests);
    assert.deepEqual(failed, ["src/test/java/shop/FailsTest.java::FailsTest#it"]);
    assert.match(
      printed,
      /FailsTest#it` failed in `unit`, at\s+`src\/test\/java\/shop\/FailsTest.java:3`.\s+java.lang.Error/,
    );
    assert.match(printed, /FlakyTest#it` was flaky/);
  });
});

/** Debian lacks JaCoCo's Maven plugin. This one has its name, goal and `skip`, and writes down that it ran. */
function repositoryWithCheck() {
  const name = "<groupId>standin</groupId><artifactId>jacoco-maven-plugin</artifactId><version>1</version>";
  const stem = "standin/jacoco-maven-plugin/1/jacoco-maven-plugin-1";
  const repository = new Project({
    [`${stem}.pom`]: `<project><modelVersion>4.0.0</modelVersion>${name}
      ${dependency("org.codehaus.plexus", "plexus-utils", "2.x")}</project>`,
    "Check.java": `public class Check extends org.apache.maven.plugin.AbstractMojo {
      boolean skip;
      ${method("check", "", "")}
      public void execute() { try { if (!skip) it(); } catch (Exception error) { throw new Error(error); } } }`,
    "META-INF/maven/plugin.xml": `<plugin>${name}<goalPrefix>jacoco</goalPrefix><mojos><mojo>
      <goal>check</goal><implementation>Check</implementation><instantiationStrategy>per-lookup</instantiationStrategy>
      <parameters><parameter><name>skip</name><type>boolean</type></parameter></parameters>
      <configuration><skip default-value="false">\${jacoco.skip}</skip></configuration></mojo></mojos></plugin>`,
  });
  const tool = (program, ...args) =>
    execFileSync(program, ["-J-XX:TieredStopAtLevel=1", ...args], { cwd: repository.folder });
  tool("javac", "--release", "17", "-cp", "/usr/share/maven/lib/maven-plugin-api-3.x.jar", "Check.java");
  tool("jar", "cf", `${stem}.jar`, "Check.class", "META-INF");
  for (const entry of readdirSync(debian)) symlinkSync(`${debian}/${entry}`, repository.path(entry));
  return repository.folder;
}

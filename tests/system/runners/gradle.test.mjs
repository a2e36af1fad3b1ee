// `use: gradle`, with one daemon for all the starts, as on a machine that is kept between jobs.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { without } from "../../support/adopted.mjs";
import { BuiltIn } from "../../support/built-in.mjs";

const skip = without("command -v gradle && test -f /usr/share/java/junit4.jar -a -f /usr/share/java/opentest4j.jar");

const QUICK = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
const platform = ["commons", "engine", "launcher", "suite-api", "suite-commons", "suite-engine"];
const jars = ["junit4", "hamcrest", "opentest4j", "junit-jupiter-api", "junit-jupiter-engine"]
  .concat(platform.map((name) => `junit-platform-${name}`))
  .map((name) => `'/usr/share/java/${name}.jar'`);

const JUPITER = "@org.junit.jupiter.api";
const method = (line, code = "", annotation = "@org.junit.Test") => `${annotation} public void it() throws Exception {
  try (var file = new java.io.FileWriter(System.getenv("RAN"), true)) { file.write("${line}\\n"); } ${code} }`;
const jupiter = (line, code) => method(line, code, `${JUPITER}.Test`);
const source = (path, body, before = "") => ({
  [`${path}.java`]: `package shop; ${before} public class ${path.split("/").at(-1)} { ${body} }`,
});

const [a, b] = ["a/src/test/java/shop", "b c/src/test/java/shop"];
const isHidden = 'if (System.getenv("GRADLE_OPTS").contains("ci-planner")) throw new Error("The hook is in sight.");';
const files = {
  "settings.gradle": "include 'a', 'b'\nproject(':b').projectDir = file('b c')",
  "gradle.properties": `org.gradle.jvmargs=${QUICK} -Xmx1g -Xmn256m\norg.gradle.caching=true\norg.gradle.configuration-cache=true\n`,
  "build.gradle": `subprojects {
      apply plugin: 'java'
      dependencies { testImplementation files(${jars}) }
      tasks.withType(Test).configureEach { jvmArgs '-XX:TieredStopAtLevel=1'; exclude '**/Off*', '**/Member*' }
    }
    project(':a').test { useJUnitPlatform { excludeTags 'live' } }
    project(':b') {
      test.exclude '**/Bad*'
      def set = sourceSets.test
      tasks.register('bad', Test) {
        testClassesDirs = set.output.classesDirs
        classpath = set.runtimeClasspath
        include '**/Bad*'
        forkEvery = 1
        ignoreFailures = true
      }
      tasks.register('covered', JacocoCoverageVerification) {
        dependsOn 'test'
        jacocoClasspath = files()
        executionData 'build.gradle', '../build.gradle'
        violationRules { rule { limit { minimum = 1 } } }
        actions.clear()
        doLast { new File(System.getenv('RAN')) << 'check\\n' }
      }
    }`,
  Makefile: "test:\n\tgradle :a:test :b:test --tests '*Cart*'\n",
  ...source(
    `${a}/CartTest`,
    `${JUPITER}.BeforeAll static void slow() throws Exception { Thread.sleep(600); }
    ${JUPITER}.Nested class Inner { ${jupiter("a cart", isHidden)} }`,
  ),
  "a/src/test/java/Prices.java": `package shop; class Cheap { ${jupiter("a cheap")} } class Dear { ${jupiter("a dear")} }`,
  ...source(
    `${a}/AllTest`,
    "",
    "@org.junit.platform.suite.api.Suite @org.junit.platform.suite.api.SelectClasses(Member.class)",
  ),
  ...source(`${a}/Member`, jupiter("a member")),
  ...source(`${a}/OffTest`, jupiter("excluded")),
  ...source(`${a}/LiveTest`, jupiter("tagged"), `${JUPITER}.Tag("live")`),
  ...source(`${b}/CartTest`, method("b cart")),
  ...source(`${b}/TestData`, ""),
  ...source(`${b}/BadSum`, method("fails", "throw new Error();")),
  ...source(`${b}/BadExit`, method("exits", "System.exit(0);")),
};
const all = ["a cart", "a cheap", "a dear", "a member", "b cart"];
const suite = (run, units = 3) => ({ use: "gradle", run, "max-units": units });
const unitsOf = ({ groups }) => new Map(groups.flatMap(({ units = [] }) => units.map((unit) => [unit.name, unit])));

describe("use: gradle", { skip }, () => {
  const built = new BuiltIn(suite("gradle test"), files);
  Object.assign(built.project.env, { GRADLE_USER_HOME: built.log.path("gradle"), GRADLE_OPTS: QUICK });
  after(() => built.plain("gradle --stop"));

  test("two projects behind make run each class once, with the build's own filters", async () => {
    const units = unitsOf(await built.configure(suite("make test")).runsEachOnce(all));
    assert.ok(units.get(`${a}/CartTest.java`).seconds >= 0.6);
    assert.ok(units.get("a/src/test/java/Prices.java").unforeseen);
    assert.ok(units.has(`${b}/CartTest.java`) && units.has(`${a}/AllTest.java`) && !units.has(`${a}/Member.java`));
  });

  test("no share stands in for the plain command", async () => {
    assert.deepEqual((await built.plain("gradle :b:test")).ran, ["b cart"]);
  });

  test("one job judges a coverage check, and runs all the tests though their result is cached", async () => {
    const { groups } = await built.configure(suite("gradle covered")).runsEachOnce(["b cart", "check"]);
    assert.ok(groups.every(({ hook }) => hook.whole === "the coverage check :b:covered"));
  });

  test("an ignored failure and an early exit are red", async () => {
    const { groups, printed, ran } = await built.configure(suite("gradle bad", 10), { "max-jobs": 1 }).round();
    assert.deepEqual(ran, ["exits", "fails"]);
    // The exit may have cut the class short, so it has failed as a whole too.
    assert.deepEqual(groups[0].failedTests, [`${b}/BadSum.java`, `${b}/BadSum.java::BadSum#it (bad)`]);
    assert.match(printed, /at\s+`b c\/src\/test\/java\/shop\/BadSum.java:2`.\s+java.lang.Error/);
    assert.match(printed, /its command passed, but Gradle reported a failure/);
    assert.match(printed, /its command passed, but Gradle did not finish 1 unit: .*BadExit/);
  });
});

// Runs before the team's command, and compiles the extension into this folder with the job's own JDK.
const { spawnSync }: typeof import("node:child_process") = require("node:child_process");
const { existsSync, mkdirSync, writeFileSync }: typeof import("node:fs") = require("node:fs");
const { dirname, join }: typeof import("node:path") = require("node:path");

const FILTER = "public class TestListResolver { public TestListResolver(String patterns) {} }";

/** Where Maven's own classes are is not known before `./mvnw` has run, so the compiler gets these outlines. */
const OUTLINES = {
  "org.apache.maven.execution.MojoExecutionEvent": "public class MojoExecutionEvent {}",
  "org.apache.maven.execution.MojoExecutionListener": "public interface MojoExecutionListener {}",
  "org.apache.maven.execution.ProjectExecutionEvent": "public class ProjectExecutionEvent {}",
  "org.apache.maven.execution.ProjectExecutionListener": "public interface ProjectExecutionListener {}",
  "org.apache.maven.surefire.api.testset.TestListResolver": FILTER,
  "org.apache.maven.surefire.testset.TestListResolver": FILTER,
};

for (const [name, body] of Object.entries(OUTLINES)) {
  const path = join(__dirname, "outlines", `${name.replaceAll(".", "/")}.java`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `package ${name.slice(0, name.lastIndexOf("."))}; ${body}`);
}
writeFileSync(join(__dirname, "node-path"), process.execPath);

// These options are meant for the build, and one that picks a collector would clash with ours.
const { JAVA_HOME, JAVA_TOOL_OPTIONS, _JAVA_OPTIONS, JDK_JAVAC_OPTIONS, ...env } = process.env;
const inHome = JAVA_HOME && join(JAVA_HOME, "bin", process.platform === "win32" ? "javac.exe" : "javac");
const quickStart = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-proc:none"];
// Maven may be started on an older Java than this one.
const forAnyJava = ["-source", "8", "-target", "8", "-nowarn"];
const files = ["-cp", "outlines", "-implicit:none", "-d", ".", "Extension.java"];
const javac = spawnSync(inHome && existsSync(inHome) ? inHome : "javac", [...quickStart, ...forAnyJava, ...files], {
  cwd: __dirname,
  env,
  encoding: "utf8",
});
if (javac.status !== 0) {
  console.error(javac.error?.message ?? javac.stdout + javac.stderr);
  console.error("ci-planner could not compile its Maven extension. Set JAVA_HOME to a JDK, of version 8 or later.");
  process.exitCode = 1;
}

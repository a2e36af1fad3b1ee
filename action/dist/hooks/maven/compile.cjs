"use strict";

// action/hooks/maven/compile.cts
var { spawnSync } = require("node:child_process");
var { existsSync, mkdirSync, writeFileSync } = require("node:fs");
var { dirname, join } = require("node:path");
var FILTER = "public class TestListResolver { public TestListResolver(String patterns) {} }";
var OUTLINES = {
  "org.apache.maven.execution.MojoExecutionEvent": "public class MojoExecutionEvent {}",
  "org.apache.maven.execution.MojoExecutionListener": "public interface MojoExecutionListener {}",
  "org.apache.maven.execution.ProjectExecutionEvent": "public class ProjectExecutionEvent {}",
  "org.apache.maven.execution.ProjectExecutionListener": "public interface ProjectExecutionListener {}",
  "org.apache.maven.surefire.api.testset.TestListResolver": FILTER,
  "org.apache.maven.surefire.testset.TestListResolver": FILTER
};
for (const [name, body] of Object.entries(OUTLINES)) {
  const path = join(__dirname, "outlines", `${name.replaceAll(".", "/")}.java`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `package ${name.slice(0, name.lastIndexOf("."))}; ${body}`);
}
writeFileSync(join(__dirname, "node-path"), process.execPath);
var { JAVA_HOME, JAVA_TOOL_OPTIONS, _JAVA_OPTIONS, JDK_JAVAC_OPTIONS, ...env } = process.env;
var inHome = JAVA_HOME && join(JAVA_HOME, "bin", process.platform === "win32" ? "javac.exe" : "javac");
var quickStart = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-proc:none"];
var forAnyJava = ["-source", "8", "-target", "8", "-nowarn"];
var files = ["-cp", "outlines", "-implicit:none", "-d", ".", "Extension.java"];
var javac = spawnSync(inHome && existsSync(inHome) ? inHome : "javac", [...quickStart, ...forAnyJava, ...files], {
  cwd: __dirname,
  env,
  encoding: "utf8"
});
var _a;
if (javac.status !== 0) {
  console.error(((_a = javac.error) == null ? void 0 : _a.message) ?? javac.stdout + javac.stderr);
  console.error("ci-planner could not compile its Maven extension. Set JAVA_HOME to a JDK, of version 8 or later.");
  process.exitCode = 1;
}

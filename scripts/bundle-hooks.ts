// Builds the files that test runners load, for the named runners or for all. Run it through scripts/build.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build } from "esbuild";

const named = process.argv.slice(2);
const entries = [
  { ending: ".cts", format: "cjs", built: ".cjs" },
  { ending: ".mts", format: "esm", built: ".mjs" },
] as const;

const FILTER = "public class TestListResolver { public TestListResolver(String patterns) {} }";

/** The compiler gets these in place of Maven's and Surefire's own classes. */
const OUTLINES = {
  "org.apache.maven.execution.MojoExecutionEvent": "public class MojoExecutionEvent {}",
  "org.apache.maven.execution.MojoExecutionListener": "public interface MojoExecutionListener {}",
  "org.apache.maven.execution.ProjectExecutionEvent": "public class ProjectExecutionEvent {}",
  "org.apache.maven.execution.ProjectExecutionListener": "public interface ProjectExecutionListener {}",
  "org.apache.maven.surefire.api.testset.TestListResolver": FILTER,
  "org.apache.maven.surefire.testset.TestListResolver": FILTER,
};

/** Replaces a source file with its classes, for Java 8 and later. */
function compileJava(file: string): void {
  const outlines = "target/outlines";
  for (const [name, body] of Object.entries(OUTLINES)) {
    const path = `${outlines}/${name.replaceAll(".", "/")}.java`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `package ${name.slice(0, name.lastIndexOf("."))}; ${body}`);
  }
  const options = ["--release", "8", "-encoding", "UTF-8", "-implicit:none", "-cp", outlines, "-d", dirname(file)];
  execFileSync(process.env.JAVAC ?? "javac", [...options, file], { stdio: "inherit" });
  rmSync(file);
}

for (const runner of named.length > 0 ? named : readdirSync("action/hooks").filter((name) => name !== "shared")) {
  const [source, outdir] = [`action/hooks/${runner}`, `action/dist/hooks/${runner}`];
  rmSync(outdir, { recursive: true, force: true });
  cpSync(source, outdir, { recursive: true, filter: (path) => !/(\.[cm]?ts|__pycache__|_cache)$/.test(path) });
  if (existsSync(`${source}/preload.cts`)) cpSync("action/hooks/shared/shim", `${outdir}/shim`, { recursive: true });
  for (const name of readdirSync(source)) if (name.endsWith(".java")) compileJava(`${outdir}/${name}`);
  for (const { ending, format, built } of entries) {
    const entryPoints = readdirSync(source).flatMap((name) => (name.endsWith(ending) ? [`${source}/${name}`] : []));
    // A hook runs on the project's Node, which may be older than the Action's.
    const options = { bundle: true, platform: "node", target: "node16", logLevel: "warning" } as const;
    await build({ ...options, entryPoints, outdir, format, outExtension: { ".js": built } });
  }
}

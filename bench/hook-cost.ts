// Measures what a hook adds to one start of its runner.
//   node bench/hook-cost.ts [--runs 7] [CASE...]
// A project of one test is run as a job with `use`, and as a job of the same command without it, by turns. The figures
// are medians over those pairs. It needs bash and the runners of tests/runners/install.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { parseArgs } from "node:util";

interface Case {
  use: string;
  run: string;
  files: Record<string, string>;
  /** The folders to remove before each start. */
  cleared?: string[];
}

const crate = {
  "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
  "src/lib.rs": "#[test] fn it() {}\n",
};
const junit = { "src/test/java/ATest.java": "public class ATest { @org.junit.Test public void it() {} }\n" };
const plugins = Object.entries({ resources: "3.3.0", compiler: "3.10.1", surefire: "2.22.3" }).map(
  ([name, version]) => `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`,
);
const maven = {
  ...junit,
  // Debian's Surefire waits ten seconds for a fork to end.
  ".mvn/maven.config": "-o\n-Dmaven.repo.local=/usr/share/maven-repo\n-Dmaven.compiler.release=11\n-DforkCount=0\n",
  "pom.xml": `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>
    <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies>
    <build><plugins>${plugins.join("")}</plugins></build></project>`,
};
// With the same options as its launcher Gradle needs no daemon, whose CPU time would not be counted.
const JVM = "-Xms256m -Xmx512m";
const gradle = {
  ...junit,
  "settings.gradle": "",
  "gradle.properties": `org.gradle.daemon=false\norg.gradle.jvmargs=${JVM}\n`,
  "build.gradle": `plugins { id 'java' }
    dependencies { testImplementation files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar') }`,
  "ci.sh": "gradle test\n",
};

const CASES: Record<string, Case> = {
  cargo: { use: "cargo", run: "cargo test", files: crate, cleared: ["target"] },
  "cargo-built": { use: "cargo", run: "cargo test", files: crate },
  nextest: { use: "cargo", run: "cargo nextest run", files: crate },
  maven: { use: "maven", run: "mvn -B test", files: maven },
  gradle: { use: "gradle", run: "gradle test", files: gradle, cleared: ["build"] },
  "gradle-script": { use: "gradle", run: "sh ci.sh", files: gradle, cleared: ["build"] },
  "gradle-uncached": { use: "gradle", run: "gradle test", files: gradle, cleared: ["build", "gradle-home"] },
};

const { values, positionals } = parseArgs({ allowPositionals: true, options: { runs: { type: "string" } } });
const { CI_PLANNER_TOOLS, XDG_CACHE_HOME = join(homedir(), ".cache"), PATH } = process.env;
const installed = join(CI_PLANNER_TOOLS ?? join(XDG_CACHE_HOME, "ci-planner"), "runners/conda/bin");
const dist = (name: string) => join(import.meta.dirname, "../action/dist", name);

/** Gives the seconds that passed, and those of CPU time in all its processes. */
function timed(folder: string, command: string[], variables: Record<string, string> = {}) {
  const own = { PATH: installed + delimiter + PATH, GRADLE_OPTS: JVM, GRADLE_USER_HOME: join(folder, "gradle-home") };
  const options = { cwd: folder, env: { ...process.env, ...own, ...variables, LC_ALL: "C.UTF-8" } };
  const script = 'TIMEFORMAT=" %R %U %S"; time "$@"';
  const { status, stdout, stderr } = spawnSync("bash", ["-c", script, "bash", ...command], options);
  if (status !== 0) throw new Error(`${stdout}${stderr}`);
  const [wall = 0, user = 0, system = 0] = `${stderr}`.trim().split(/\s+/).slice(-3).map(Number);
  return { wall, cpu: user + system };
}

/** The command that runs this suite's only job. */
function jobOf(folder: string, suite: object): string[] {
  const [config, output] = [join(folder, "ci-planner.json"), join(folder, "output")];
  writeFileSync(config, JSON.stringify({ version: 1, "max-jobs": 1, suites: { unit: suite } }));
  writeFileSync(output, "");
  timed(folder, [process.execPath, dist("action.js")], { INPUT_CONFIG: config, GITHUB_OUTPUT: output });
  const matrix = JSON.parse(readFileSync(output, "utf8").match(/^matrix<<.+\n(.+)/m)?.[1] ?? "");
  return [process.execPath, dist("cli.js"), "run", "--job", matrix.include[0].job];
}

function median(numbers: number[]): number {
  const sorted = numbers.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
}

console.log("| Case | Without the hook | Added | Added CPU time |\n| --- | --- | --- | --- |");
for (const name of positionals.length > 0 ? positionals : Object.keys(CASES)) {
  const chosen = CASES[name];
  if (!chosen) throw new Error(`The cases are ${Object.keys(CASES).join(", ")}.`);
  const { use, run, files, cleared = [] } = chosen;
  const folder = mkdtempSync(join(tmpdir(), "hook-cost-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const [plain, hooked] = [jobOf(folder, { run }), jobOf(folder, { use, run })];
  const start = (job: string[]) => {
    for (const path of cleared) rmSync(join(folder, path), { recursive: true, force: true });
    return timed(folder, job);
  };
  // The first pair only fills the caches.
  const pairs = Array.from(
    { length: Number(values.runs ?? 7) + 1 },
    () => [start(plain), start(hooked)] as const,
  ).slice(1);
  const columns = [
    pairs.map(([without]) => without.wall),
    pairs.map(([without, withHook]) => withHook.wall - without.wall),
    pairs.map(([without, withHook]) => withHook.cpu - without.cpu),
  ];
  console.log(`| \`${name}\` | ${columns.map((column) => `${median(column).toFixed(2)} s`).join(" | ")} |`);
  rmSync(folder, { recursive: true });
}

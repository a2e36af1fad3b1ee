// Times each command as a whole process, on a repository of the usual size and one ten times as large.
//   node bench/commands.ts
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { Planner } from "../pkg/node.js";

const CLI = resolve("action/dist/cli.js");
const FILES_A_SUITE = 200;
const RUNS = 3;
const COMMANDS = [
  "--version",
  "validate",
  "init --dry-run",
  "plan",
  "plan --base HEAD~1",
  "explain",
  "frontier",
  "forecast --base HEAD~1 --replay 5",
  "run --job j1",
  "record --suite s0 --runner standard s0.json",
  "list",
  "check commit",
  "check merge --offline",
  "stats",
];

const range = (length: number) => Array.from({ length }, (_, index) => index);

function medianSeconds(body: () => void): string {
  const times = range(RUNS).map(() => {
    const start = performance.now();
    body();
    return performance.now() - start;
  });
  return `${((times.sort((a, b) => a - b)[RUNS >> 1] ?? 0) / 1000).toFixed(2)} s`;
}

function timeCommands(suites: number): string[] {
  const home = mkdtempSync(join(tmpdir(), "ci-planner-bench-"));
  const [cwd, env] = [join(home, "project"), { PATH: process.env.PATH, HOME: home }];
  const write = (path: string, content: unknown) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), JSON.stringify(content));
  };
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=b", "-c", "user.email=b@example.com", ...args], { cwd, env });
  const suite = (index: number) => ({
    files: `p${index}/*.test.js`,
    run: "true {units}",
    when: `p${index}/`,
    timings: `s${index}.json`,
    setups: "install",
    workers: "cpus",
  });

  write("package.json", { devDependencies: { jest: "*" } });
  write(".github/ci-planner.yml", {
    version: 1,
    runners: { standard: "ubuntu-latest", large: { provider: "github-larger", cpus: 8 } },
    setups: { install: { run: "true", estimate: "40s" } },
    suites: {
      format: { at: "commit", files: "**/*.js", run: "true {units}" },
      ...Object.fromEntries(range(suites).map((index) => [`s${index}`, suite(index)])),
    },
  });
  for (const index of range(suites)) {
    const files = range(FILES_A_SUITE).map((file) => `p${index}/f${file}.test.js`);
    for (const file of files) write(file, file);
    write(
      `s${index}.json`,
      Object.fromEntries(files.map((file, at) => [file, 0.2 + 60 * (((at * 37 + index) % 101) / 101) ** 6])),
    );
  }
  git("init", "-q");
  for (const index of range(6)) {
    write(`p${index}/index.js`, index);
    git("add", "-A");
    git("commit", "-q", "-m", "change");
  }
  write("p0/index.js", "staged");
  git("add", "-A");
  const times = COMMANDS.map((line) =>
    medianSeconds(() => execFileSync(process.execPath, [CLI, ...line.split(" ")], { cwd, env, stdio: "pipe" })),
  );
  rmSync(home, { recursive: true });
  return times;
}

function timeSelection(): string {
  const suites = Object.fromEntries(
    range(500).map((index) => [`s${index}`, { run: "true", when: [`**/p${index}/**/*.{ts,tsx}`, "!**/*.md"] }]),
  );
  const config = { path: "config", text: JSON.stringify({ version: 1, suites }) };
  const paths = range(50_000).map((index) => `packages/p${index % 500}/src/d${index % 37}/f${index}.ts`);
  return medianSeconds(() => new Planner({ config }).select({ paths }));
}

const [usual, large] = [timeCommands(10), timeCommands(100)];
console.log("| Command | 10 suites, 2,000 files | 100 suites, 20,000 files |\n| --- | --: | --: |");
for (const [index, line] of COMMANDS.entries()) console.log(`| \`${line}\` | ${usual[index]} | ${large[index]} |`);
console.log(`\nThrough the library, 50,000 changed paths against 500 suites select in ${timeSelection()}.`);
console.log(`\nNode ${process.versions.node} on ${cpus().length} cores of ${cpus()[0]?.model.trim()}.`);

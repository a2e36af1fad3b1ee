// Writes a workload out as a project, and plans it with the real command line.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Figures, type Job, judge } from "./judge.ts";
import { SETUPS, type Suite, type Workload } from "./workloads.ts";

interface Plan {
  bound: number;
  jobs: { runner: string; groups: { suite: string; units?: string[] }[] }[];
}

const CLI = join(import.meta.dirname, "../action/dist/cli.js");

const mapValues = <T>(table: Record<string, T>, change: (value: T, name: string) => object) =>
  Object.fromEntries(Object.entries(table).map(([name, value]) => [name, change(value, name)]));

function write(folder: string, { runners, suites, target, maxJobs }: Workload): void {
  const suiteConfig = ({ units, setups, parallel }: Suite, name: string) => {
    const times = Object.values(units);
    if (times.length === 1) return { run: "true", setups, estimate: `${times[0]}s` };
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, "units.txt"), Object.keys(units).join("\n"));
    writeFileSync(join(folder, name, "timings.json"), JSON.stringify(units));
    const [list, timings] = [`cat ${name}/units.txt`, `${name}/timings.json`];
    return { run: "true {units}", setups, list, timings, workers: parallel ? "cpus" : 1 };
  };
  const config = {
    version: 1,
    ...(target ? { target: `${target}s` } : { objective: "fastest" }),
    "max-jobs": maxJobs,
    overhead: "0s",
    margin: "0%",
    runners: mapValues(runners, ({ billing, setup, wait, maxJobs, ...rest }, name) => ({
      ...rest,
      "runs-on": name,
      "max-jobs": maxJobs,
      billing: `${billing}s`,
      setup: `${setup}s`,
      wait: `${wait}s`,
    })),
    setups: mapValues(SETUPS, (seconds) => ({ run: "true", estimate: `${seconds}s` })),
    suites: mapValues(suites, suiteConfig),
  };
  mkdirSync(join(folder, ".github"));
  writeFileSync(join(folder, ".github/ci-planner.yml"), JSON.stringify(config, null, 2));
}

/** The plan's checked figures, and the median seconds of the whole process over so many runs. */
export function plan(workload: Workload, runs = 1): Figures & { bound: number; seconds: number } {
  const folder = mkdtempSync(join(tmpdir(), "ci-planner-bench-"));
  try {
    write(folder, workload);
    let output = "";
    const times = Array.from({ length: runs }, () => {
      const start = performance.now();
      output = execFileSync("node", [CLI, "plan", "--json"], { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 });
      return (performance.now() - start) / 1000;
    });
    const { jobs, bound }: Plan = JSON.parse(output);
    const withUnits = ({ runner, groups }: Plan["jobs"][number]): Job => ({
      runner,
      groups: groups.map(({ suite, units }) => ({
        suite,
        units: units?.length ? units : Object.keys(workload.suites[suite]?.units ?? {}),
      })),
    });
    return { ...judge(workload, jobs.map(withUnits)), bound, seconds: times.sort((a, b) => a - b)[runs >> 1] ?? NaN };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

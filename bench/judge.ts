// Times and prices every tool's jobs alike, with no code of the planner's, and tunes the peers.
import type { Peer } from "./peers.ts";
import { SETUPS, type Suite, type Workload } from "./workloads.ts";

export interface Job {
  runner: string;
  groups: { suite: string; units: string[] }[];
}

export interface Figures {
  cost: number;
  wall: number;
}

/** No peer is tried with more shards of one suite. */
const MOST_SHARDS = 48;
/** The planner rounds to milliseconds. */
const ROUNDING = 1e-6;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function get<T>(table: Record<string, T>, name: string): T {
  const value = table[name];
  if (value === undefined) throw new Error(`${name} is not in the workload`);
  return value;
}

function lastWorker(suite: Suite, units: string[], cpus: number): number {
  const loads = Array.from({ length: suite.parallel ? cpus : 1 }, () => 0);
  for (const time of units.map((unit) => get(suite.units, unit)).sort((a, b) => b - a)) {
    const soonest = Math.min(...loads);
    loads[loads.indexOf(soonest)] = soonest + time;
  }
  return Math.max(...loads);
}

function measure({ runners, suites }: Workload, jobs: Job[]): Figures {
  const figures = jobs.map((job) => {
    const { cpus, speed, setup, billing, price, wait } = get(runners, job.runner);
    const setups = [...new Set(job.groups.flatMap((group) => get(suites, group.suite).setups))];
    const groups = job.groups.map((group) => lastWorker(get(suites, group.suite), group.units, cpus));
    const time = setup + (sum(setups.map((name) => get(SETUPS, name))) + sum(groups)) / speed - ROUNDING;
    return { wall: wait + time, cost: (Math.ceil(time / billing) * billing * price) / 60 };
  });
  return { cost: sum(figures.map((job) => job.cost)), wall: Math.max(...figures.map((job) => job.wall)) };
}

/** Throws unless the jobs run every unit once, within the caps and the target. */
export function judge(workload: Workload, jobs: Job[]): Figures {
  const planned = jobs.flatMap((job) => job.groups.flatMap(({ suite, units }) => units.map((unit) => suite + unit)));
  const wanted = Object.entries(workload.suites).flatMap(([name, suite]) =>
    Object.keys(suite.units).map((unit) => name + unit),
  );
  if (planned.sort().join() !== wanted.sort().join()) throw new Error("a unit does not run exactly once");
  const overCap = Object.entries(workload.runners).some(
    ([name, { maxJobs = Infinity }]) => jobs.filter((job) => job.runner === name).length > maxJobs,
  );
  if (overCap || jobs.length > workload.maxJobs) throw new Error("too many jobs");
  const figures = measure(workload, jobs);
  if (figures.wall > (workload.target ?? Infinity)) throw new Error("past the target");
  return figures;
}

/**
 * The best that a peer can do: each suite takes its best runner class and shard count, and the rows of a capped class
 * go to the suites that save most by them. A check is a job of its own. With no target, there is one suite.
 */
export async function tuned(workload: Workload, peer: Peer): Promise<Figures | undefined> {
  const [capped, { maxJobs: cap = 0 } = {}] = Object.entries(workload.runners).find(([, { maxJobs }]) => maxJobs) ?? [];
  const objective = workload.target ? "cost" : "wall";
  let byCappedRows = new Map([[0, { jobs: [] as Job[], score: 0 }]]);
  for (const [suite, { units }] of Object.entries(workload.suites)) {
    const names = Object.keys(units);
    const splits =
      names.length > 1 ? await peer(units, Math.min(names.length, workload.maxJobs, MOST_SHARDS)) : [[names]];
    const next: typeof byCappedRows = new Map();
    for (const [split, runner] of splits.flatMap((split) =>
      Object.keys(workload.runners).map((name) => [split, name] as const),
    )) {
      const jobs = split.filter((shard) => shard.length > 0).map((units) => ({ runner, groups: [{ suite, units }] }));
      const figures = measure(workload, jobs);
      if (figures.wall > (workload.target ?? Infinity)) continue;
      for (const [rowsBefore, before] of byCappedRows) {
        const [rows, score] = [rowsBefore + (runner === capped ? jobs.length : 0), before.score + figures[objective]];
        if (rows <= cap && score < (next.get(rows)?.score ?? Infinity))
          next.set(rows, { jobs: [...before.jobs, ...jobs], score });
      }
    }
    byCappedRows = next;
  }
  const [best] = [...byCappedRows.values()].sort((a, b) => a.score - b.score);
  return best && judge(workload, best.jobs);
}

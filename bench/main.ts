// Prints the tables of docs/optimiser.md.
import { cpus } from "node:os";
import { tuned } from "./judge.ts";
import { peers } from "./peers.ts";
import { plan } from "./planner.ts";
import { costWorkloads, speedWorkloads } from "./workloads.ts";

const row = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
const percent = (share: number) => `${(Math.max(share, 0) * 100).toFixed(1)}%`;

function header(first: string, ...figures: string[]): void {
  row(first, ...figures);
  row("---", ...figures.map(() => "--:"));
}

async function cost(): Promise<void> {
  header("Workload", "ci-planner", "Bound", ...Object.keys(peers), "Saving");
  for (const [name, workload] of Object.entries(costWorkloads())) {
    const objective = workload.target ? "cost" : "wall";
    const show = (value: number) => (workload.target ? `$${value.toFixed(3)}` : `${value.toFixed(1)} s`);
    const ours = plan(workload);
    const theirs: number[] = [];
    for (const peer of Object.values(peers)) theirs.push((await tuned(workload, peer))?.[objective] ?? Infinity);
    const saving = 1 - ours[objective] / Math.min(...theirs);
    const shown = theirs.map((value) => (value < Infinity ? show(value) : "late"));
    row(
      name,
      show(ours[objective]),
      show(ours.bound),
      ...shown,
      saving < -5e-4 ? `-${percent(-saving)}` : percent(saving),
    );
  }
}

function speed(): void {
  header("Workload", "`plan`", "Above the bound");
  for (const [name, workload] of Object.entries(speedWorkloads())) {
    const { seconds, cost, bound } = plan(workload, 5);
    row(name, `${seconds.toFixed(2)} s`, percent(cost / bound - 1));
  }
  console.log(`\nNode ${process.versions.node} on ${cpus().length} cores of ${cpus()[0]?.model}.`);
}

const [only] = process.argv.slice(2);
if (only !== "speed") await cost();
if (!only) console.log();
if (only !== "cost") speed();

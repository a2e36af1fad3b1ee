// Calls the splitters' own code, as installed.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Units } from "./workloads.ts";

/** The units of each shard. */
export type Split = string[][];
/** Every split that a peer makes into `most` shards or fewer. */
export type Peer = (units: Units, most: number) => Promise<Split[]>;

interface CypressSplit {
  splitByDuration(count: number, specs: { name: string; duration: number }[]): { chunks: { name: string }[][] };
}

interface Vitest {
  BaseSequencer: new (context: object) => { shard(files: { moduleId: string }[]): Promise<{ moduleId: string }[]> };
}

const require = createRequire(import.meta.url);
const upTo = (most: number) => Array.from({ length: most }, (_, index) => index + 1);

export const peers: Record<string, Peer> = {
  async "pytest-split"(units, most) {
    const command = [join(import.meta.dirname, "pytest_shards.py"), String(most)];
    const options = { input: JSON.stringify(units), encoding: "utf8", maxBuffer: 2 ** 28 } as const;
    return JSON.parse(execFileSync(process.env.BENCH_PYTHON ?? "python3", command, options));
  },

  async "cypress-split"(units, most) {
    const { splitByDuration }: CypressSplit = require("cypress-split/src/timings");
    const specs = Object.entries(units).map(([name, seconds]) => ({ name, duration: Math.round(seconds * 1000) }));
    return upTo(most).map((count) =>
      splitByDuration(count, specs).chunks.map((chunk) => chunk.map(({ name }) => name)),
    );
  },

  async Vitest(units, most) {
    const { BaseSequencer }: Vitest = await import(require.resolve("vitest/node"));
    const files = Object.keys(units).map((moduleId) => ({ moduleId }));
    const shard = async (index: number, count: number) => {
      const chosen = await new BaseSequencer({ config: { root: "/project", shard: { index, count } } }).shard(files);
      return chosen.map(({ moduleId }) => moduleId);
    };
    return Promise.all(upTo(most).map((count) => Promise.all(upTo(count).map((index) => shard(index, count)))));
  },
};

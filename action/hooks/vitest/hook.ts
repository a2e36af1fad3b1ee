// Narrows each run of Vitest to this share, after the team's filters, shard and sequencer have had their say.
import os from "node:os";
import { leaveEnvironment } from "../shared/preload.ts";
import { readShare, Share } from "../shared/share.ts";
import { Tally } from "../shared/tally.ts";
import type { Specification, Vitest } from "./api.ts";
import { Recorder } from "./recorder.ts";

function workersOf({ config: root, projects }: Vitest): number {
  const usual = (os.availableParallelism?.() ?? os.cpus().length) - 1;
  const counts = projects.map(({ config }) => {
    const pool = { ...root.poolOptions?.[config.pool], ...config.poolOptions?.[config.pool] };
    if ((config.fileParallelism ?? root.fileParallelism) === false || pool.singleFork || pool.singleThread) return 1;
    return Number(pool.maxForks ?? pool.maxThreads ?? config.maxWorkers ?? root.maxWorkers) || usual;
  });
  return Math.max(1, ...counts);
}

function hasThreshold({ config: { coverage } }: Vitest): boolean {
  const limits = Object.entries(coverage.thresholds ?? {}).filter(([name]) => name !== "autoUpdate");
  return Boolean(coverage.enabled) && limits.some(([, limit]) => limit);
}

/** Lets the reporters write their files, and skips the global set-up and the coverage report. */
async function runNothing(vitest: Vitest): Promise<unknown> {
  vitest.logger.log("All the test files here belong to other jobs.");
  // This would also excuse a file without tests, so it is set only when no file runs.
  vitest.config.passWithNoTests = true;
  await vitest._testRun.start([]);
  await vitest._testRun.end([], []);
  await vitest.coverageProvider?.cleanAfterRun?.();
  return { testModules: [], unhandledErrors: [] };
}

type Run = (specifications: Specification[]) => Promise<unknown>;

async function runShare(vitest: Vitest, share: Share, all: Specification[], run: Run): Promise<unknown> {
  const { shard, sequence, passWithNoTests } = vitest.config;
  const shardsInPool = shard !== undefined && !vitest._shardSpecifications;
  // Vitest refuses this, and says why.
  if (shardsInPool && shard.count > all.length && !passWithNoTests) return run(all);

  const sequencer = new sequence.sequencer(vitest);
  const planned = await sequencer.sort(shardsInPool ? await sequencer.shard([...all]) : [...all]);
  const tally = new Tally(share);
  const pathOf = (specification: Specification) => specification.moduleId;
  // A team with a sequencer of its own, or with files that share a process, may rely on their order.
  const isFree =
    sequence.sequencer.name === "BaseSequencer" && planned.every(({ project }) => project.config.isolate !== false);
  const taken = tally.choose(isFree ? share.urgentFirst(planned, pathOf) : planned, pathOf);
  if (planned.length === 0) return run(all);
  if (taken.length === 0) return runNothing(vitest);

  const [filter, ...filters] = taken.map(
    ({ project }) => project.config.testNamePattern ?? vitest.config.testNamePattern,
  );
  // One pattern replaces those of all the projects, so where those differ, whole files run.
  const areAlike = filters.every((other) => String(other) === String(filter));
  const pattern = areAlike ? tally.namePattern(filter?.source) : undefined;
  if (pattern) vitest.setGlobalTestNamePattern(new RegExp(pattern, filter?.flags));
  const recorder = new Recorder(vitest, tally, taken, workersOf(vitest));
  const { prototype } = sequence.sequencer;
  const theirs = { shard: prototype.shard, sort: prototype.sort };
  prototype.shard = () => taken;
  prototype.sort = (specifications) => {
    recorder.onWorkersStart();
    return specifications;
  };
  vitest.reporters.push(recorder);
  try {
    // The pool compares the number of shards with the number of files that it is given.
    return await run(shardsInPool ? all : taken);
  } finally {
    Object.assign(prototype, theirs);
    vitest.reporters = vitest.reporters.filter((reporter) => reporter !== recorder);
  }
}

export function hook(prototype: Vitest, folder: string): void {
  const { start, runFiles } = prototype;
  const shares = new WeakMap<Vitest, Share>();
  // A Vitest that is started during a run, as by a global set-up, is part of the tests.
  let isRunning = false;

  function shareOf(vitest: Vitest): Share {
    const known = shares.get(vitest);
    if (known) return known;
    leaveEnvironment(folder);
    for (const { config } of [vitest, ...vitest.projects]) config.watch = false;
    const orders = readShare(folder);
    if (orders.waives) vitest.config.coverage.thresholds = undefined;
    if (orders.gathers) vitest.config.coverage.reportOnFailure = true;
    const whole = hasThreshold(vitest) ? "a coverage threshold" : undefined;
    const share = new Share(folder, { workers: workersOf(vitest), whole }, orders);
    shares.set(vitest, share);
    return share;
  }

  // Nobody could end watch mode in a job.
  prototype.shouldKeepServer = () => false;

  prototype.start = function (...given) {
    if (!isRunning) shareOf(this);
    return start.apply(this, given);
  };

  prototype.runFiles = async function (specifications, allTestsRun) {
    const run: Run = (chosen) => runFiles.call(this, chosen, allTestsRun);
    if (isRunning && !shares.has(this)) return run(specifications);
    isRunning = true;
    try {
      return await runShare(this, shareOf(this), specifications, run);
    } finally {
      isRunning = false;
    }
  };
}

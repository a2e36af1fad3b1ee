// Narrows a run of Jest to this share, after the team's filters, shard and sequencer have had their say.
import { readShare, Share } from "../shared/share.ts";
import { Tally } from "../shared/tally.ts";
import type { GlobalConfig, Sequencer, Test } from "./api.ts";
import { Recorder } from "./recorder.ts";

/** Jest's rule for when files are too few or too quick to be worth workers. */
function runsInBand(tests: Test[]): boolean {
  const timings = tests.flatMap((test) => test.duration || []);
  return tests.length <= 1 || (tests.length <= 20 && timings.length > 0 && timings.every((time) => time < 1000));
}

/** Gives the config for this share. `serve` gives a path from which Jest can load a class. */
export function narrow(
  plain: GlobalConfig,
  TheirSequencer: new (options: unknown) => Sequencer,
  folder: string,
  serve: (value: object) => string,
): GlobalConfig {
  const config = { ...plain, watch: false, watchAll: false };
  const orders = readShare(folder);
  if (orders.waives) config.coverageThreshold = undefined;
  const limits = Object.values(config.coverageThreshold ?? {}).flatMap((group) => Object.values(group ?? {}));
  const whole = plain.collectCoverage && limits.length > 0 ? "a coverage threshold" : undefined;
  const share = new Share(folder, { workers: plain.detectOpenHandles ? 1 : plain.maxWorkers, whole }, orders);
  const tally = new Tally(share);
  const recorder = new Recorder(tally, plain.bail);

  function choose(planned: Test[]): Test[] {
    const pathOf = (test: Test) => test.path;
    // A team with a sequencer of its own may rely on its order.
    const isFree = /@jest[\\/]test-sequencer[\\/]/.test(plain.testSequencer);
    const taken = tally.choose(isFree ? share.urgentFirst(planned, pathOf) : planned, pathOf);
    config.testNamePattern = tally.namePattern(plain.testNamePattern) ?? plain.testNamePattern;
    recorder.expect(taken);
    if (taken.length === 0 && planned.length > 0) {
      console.error("All the test files here belong to other jobs.");
      Object.assign(config, { passWithNoTests: true, collectCoverage: false });
    } else if (plain.maxWorkers > 1 && runsInBand(taken) && !runsInBand(planned)) {
      // Jest ends a worker that a test left a handle in, but would wait for ever in band. Any limit makes it use workers.
      config.workerIdleMemoryLimit ??= Number.MAX_SAFE_INTEGER;
    }
    return taken;
  }

  // It wraps the team's sequencer, whose methods may call each other, and chooses in the last one that Jest calls.
  function ShareSequencer(options: unknown): Sequencer {
    const theirs = new TheirSequencer(options);
    return {
      shard: theirs.shard?.bind(theirs),
      sort: async (tests) => (plain.onlyFailures ? theirs.sort(tests) : choose(await theirs.sort(tests))),
      allFailedTests: async (tests) => choose(await theirs.allFailedTests(tests)),
      cacheResults: (tests, results) => theirs.cacheResults(tests, results),
    };
  }

  function ShareReporter(): Recorder {
    return recorder;
  }

  config.testSequencer = serve(ShareSequencer);
  config.reporters = [...(plain.reporters ?? [["default", {}]]), [serve(ShareReporter), {}]];
  return config;
}

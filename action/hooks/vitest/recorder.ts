// A reporter, beside the team's, that records each file's tests and its whole time.
import { performance } from "node:perf_hooks";
import { type Failure, failureOf } from "../shared/share.ts";
import type { Tally, TestResult } from "../shared/tally.ts";
import type { Specification, TestError, TestModule, Vitest } from "./api.ts";

function failureBy({ name = "Error", message, diff, stack }: TestError = {}): Failure {
  return failureOf([message && `${name}: ${message}`, diff].filter(Boolean).join("\n"), stack ?? "");
}

export class Recorder {
  readonly #vitest: Vitest;
  readonly #tally: Tally;
  readonly #taken: Specification[];
  readonly #workers: number;
  readonly #queuedAt = new Map<string, number>();
  readonly #ended = new Set<string>();
  readonly #environmentTimes = new Set<number>();
  /** When workers became free, in order. A moment is removed once a file's time has been counted from it. */
  #freeAt: number[] | undefined;

  constructor(vitest: Vitest, tally: Tally, taken: Specification[], workers: number) {
    this.#vitest = vitest;
    this.#tally = tally;
    this.#taken = taken;
    this.#workers = workers;
  }

  onWorkersStart(): void {
    this.#freeAt ??= Array(this.#workers).fill(performance.now());
  }

  onTestModuleQueued(module: TestModule): void {
    this.#queuedAt.set(module.id, performance.now());
  }

  onTestModuleEnd(module: TestModule): void {
    const state = module.state();
    // After `--bail`, Vitest calls the files that it gave up skipped or passed.
    const isCutShort = state === "pending" || state === "queued" || (this.#vitest.isCancelling && state !== "failed");
    if (isCutShort || this.#ended.has(module.id)) return;
    this.#ended.add(module.id);

    const { name } = module.project;
    const tests = [...module.children.allTests()].map((test): TestResult => {
      const { state, errors } = test.result();
      return {
        test: name ? `[${name}] ${test.fullName}` : test.fullName,
        outcome: state === "passed" || state === "failed" ? state : "skipped",
        seconds: (test.diagnostic()?.duration ?? 0) / 1000,
        failure: state === "failed" || test.diagnostic()?.flaky ? failureBy(errors?.[0]) : undefined,
      };
    });
    const hasFailedTest = tests.some((test) => test.outcome === "failed");
    // A failed test leaves its snapshots unused. One that is truly obsolete fails the next start as well.
    const isItsOwn = ({ message }: TestError) => !(hasFailedTest && /^Obsolete snapshots/i.test(message ?? ""));
    const error = [module, ...module.children.allSuites()].flatMap((suite) => suite.errors()).find(isItsOwn);
    const isUnexplained = state === "failed" && !hasFailedTest;
    const failure = error !== undefined || isUnexplained ? failureBy(error) : undefined;
    if (this.#vitest.isCancelling && !failure) this.#tally.bail(module.moduleId, tests);
    else this.#tally.end(module.moduleId, tests, this.#milliseconds(module) / 1000, failure);
  }

  /** Some files get no event of their own, such as those that fail before they are collected. */
  onTestRunEnd(modules: TestModule[], unhandled: (TestError | undefined)[]): void {
    for (const module of modules) this.onTestModuleEnd(module);
    if (this.#vitest.config.dangerouslyIgnoreUnhandledErrors) return;
    for (const error of unhandled) this.#tally.blame(error?.VITEST_TEST_PATH, failureBy(error ?? {}));
  }

  /** Vitest's own figures leave out the start of a worker, so a file's time is counted from when one became free. */
  #milliseconds(module: TestModule): number {
    const [now, queuedAt] = [performance.now(), this.#queuedAt.get(module.id)];
    if (module.task.meta.typecheck) {
      const together = this.#taken.filter(({ project, pool }) => project === module.project && pool === "typescript");
      return (now - (queuedAt ?? now)) / Math.max(1, together.length);
    }
    const times = module.diagnostic();
    // Files that share a worker all report the time of its one environment.
    const environment = this.#environmentTimes.has(times.environmentSetupDuration) ? 0 : times.environmentSetupDuration;
    this.#environmentTimes.add(environment);
    const reported = environment + times.prepareDuration + times.setupDuration + times.collectDuration + times.duration;
    // A browser starts once for all its files, so that is part of the start-up.
    if (queuedAt === undefined || !this.#freeAt || module.task.pool === "browser") return reported;

    const before = this.#freeAt.filter((moment) => moment <= queuedAt - environment).length;
    const [from] = before > 0 ? this.#freeAt.splice(before - 1, 1) : [];
    this.#freeAt.push(now);
    return from === undefined ? reported : now - from;
  }
}

// A reporter, beside the team's, that records each file's tests and its whole time.
import { performance } from "node:perf_hooks";
import { failureOf } from "../shared/share.ts";
import type { Tally, TestResult } from "../shared/tally.ts";
import type { FileResult, RunResult, Test } from "./api.ts";

const LATE_WORK = "Something set Jest's exit code, as a log or an import does that comes after its test has ended.";

const keyOf = (test: Test) => `${test.context.config.id} ${test.path}`;

export class Recorder {
  readonly #tally: Tally;
  /** Jest stops after this many failed tests, unless it is 0. */
  readonly #bail: number;
  readonly #startedAt = new Map<string, number>();
  #expected: Test[] = [];
  #hasNotedExitCode = false;

  constructor(tally: Tally, bail: number) {
    this.#bail = bail;
    this.#tally = tally;
    // Jest sets its own exit code last of all, so one that is set before has another cause.
    process.once("beforeExit", () => this.#noteExitCode());
    process.once("uncaughtExceptionMonitor", (error) => tally.blame(undefined, failureOf(error?.stack)));
  }

  #noteExitCode(): void {
    if (!process.exitCode || this.#hasNotedExitCode) return;
    this.#hasNotedExitCode = true;
    this.#tally.blame(undefined, failureOf(LATE_WORK));
  }

  expect(tests: Test[]): void {
    this.#expected = tests;
  }

  /** Jest says this when a worker is free for the file. Its own figure leaves out the environment. */
  onTestFileStart(test: Test): void {
    this.#startedAt.set(keyOf(test), performance.now());
  }

  onTestFileResult(test: Test, result: FileResult): void {
    const now = performance.now();
    const startedAt = this.#startedAt.get(keyOf(test)) ?? now;
    this.#startedAt.set(keyOf(test), now);
    const { displayName } = test.context.config;
    const project = displayName?.name ? `[${displayName.name}] ` : "";
    const tests = result.testResults.map(
      ({
        fullName,
        ancestorTitles,
        title,
        status,
        duration,
        invocations = 1,
        failureMessages,
        retryReasons,
      }): TestResult => ({
        test: project + (fullName || title),
        // Jest's own name joins them by spaces, and so does not show where a title starts.
        title: ancestorTitles?.length ? project + [...ancestorTitles, title].join(" > ") : undefined,
        outcome: status === "passed" || status === "failed" ? status : "skipped",
        seconds: (duration ?? 0) / 1000,
        failure:
          status === "failed" || invocations > 1 ? failureOf(failureMessages?.[0] ?? retryReasons?.[0]) : undefined,
      }),
    );
    this.#tally.end(
      test.path,
      tests,
      (now - startedAt) / 1000,
      result.testExecError ? failureOf(result.failureMessage) : undefined,
    );
  }

  /** A `runner` of the team's, such as jest-runner-groups, may pass over files, as it does in the plain command. */
  onRunComplete(_contexts: unknown, result: RunResult): void {
    this.#noteExitCode();
    if (this.#bail > 0 && result.numFailedTests >= this.#bail) this.#tally.bail("", []);
    if (result.numFailedTestSuites > 0 || result.wasInterrupted || result.runExecError) return;
    for (const test of this.#expected) {
      const isJests = /[\\/]jest-runner[\\/]build[\\/]/.test(test.context.config.runner);
      if (!isJests && !this.#startedAt.has(keyOf(test))) this.#tally.end(test.path, [], 0);
    }
  }
}

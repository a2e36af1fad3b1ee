// The outcomes and whole times of the tests that this start took.
import { performance } from "node:perf_hooks";
import { type Failure, failureOf, type Share } from "../shared/share.ts";
import { titleOf, type Units } from "./choice.ts";
import { before, type Reporter, type Run, type Test, type TestError } from "./internals.ts";

/** The tests that have one id. */
interface Entry {
  unit: string;
  id: string;
  tests: Test[];
  seconds: number;
}

const now = () => performance.now() / 1000;
const lastStatus = (test: Test) => test.results.at(-1)?.status;

function failureBy({ message, value, stack, location }: TestError = {}, test?: Test): Failure {
  const [thrown, declared] = [location, test?.location].map((place) => place && `${place.file}:${place.line}`);
  return failureOf(message ?? value, [thrown, stack, declared].join("\n"));
}

export function recordOutcomes(run: Run, reporter: Reporter, units: Units, share: Share): void {
  const entries = [...units].flatMap(([unit, ids]) => [...ids].map(([id, tests]) => ({ unit, id, tests, seconds: 0 })));
  const entryOf = new Map(entries.flatMap((entry) => entry.tests.map((test) => [test, entry])));
  const open = new Set(entries);
  const unitSeconds = new Map<string, number>();
  const spend = (unit: string, seconds: number) => unitSeconds.set(unit, (unitSeconds.get(unit) ?? 0) + seconds);

  const flakyFails = run.config.config.failOnFlakyTests || run.config.cliFailOnFlakyTests;
  const hasFailed = (test: Test) => test.outcome() === "unexpected" || (flakyFails && test.outcome() === "flaky");
  const wentAsExpected = (test: Test) => lastStatus(test) === test.expectedStatus;
  const close = (entry: Entry) => {
    const { unit, id, tests, seconds } = entry;
    const ran = tests.some((test) => test.outcome() !== "skipped");
    const outcome = tests.some(hasFailed) ? "failed" : ran ? "passed" : "skipped";
    const troubled = tests.find(hasFailed) ?? tests.find((test) => test.outcome() === "flaky");
    const failure = troubled && failureBy(troubled.results.find(({ error }) => error)?.error, troubled);
    // Tests that run together have one id. It stands for them all if several have failed.
    const titles = new Set(tests.filter((test) => test === troubled || hasFailed(test)).map((test) => titleOf(test)));
    const title = titles.size === 1 && !titles.has(id) ? [...titles][0] : undefined;
    if (open.delete(entry)) share.record([{ type: "test", unit, test: id, title, outcome, seconds, failure }]);
  };

  // Playwright's own durations leave out loading the file, `beforeAll`, `afterAll` and the fixtures of a worker.
  const [givenAt, begunAt] = [new Map<number, number>(), new Map<Test, number>()];
  for (const { dispatcher } of run.phases) {
    const create = dispatcher._createWorker;
    dispatcher._createWorker = (...given) => {
      const worker = create.apply(dispatcher, given);
      before(worker, "runTestGroup", () => givenAt.set(worker.workerIndex, now()));
      return worker;
    };
  }
  before(reporter, "onTestBegin", (test, { workerIndex }) => {
    const [entry, time] = [entryOf.get(test), now()];
    if (entry) spend(entry.unit, time - (givenAt.get(workerIndex) ?? time));
    givenAt.delete(workerIndex);
    begunAt.set(test, time);
  });
  before(reporter, "onTestEnd", (test) => {
    const entry = entryOf.get(test);
    if (!entry) return;
    const seconds = now() - (begunAt.get(test) ?? now());
    entry.seconds += seconds;
    spend(entry.unit, seconds);
    // Anything else may yet be retried.
    if (entry.tests.every(wentAsExpected)) close(entry);
  });

  before(reporter, "onError", (error) => share.record([{ type: "error", failure: failureBy(error) }]));
  before(reporter, "onEnd", ({ status }) => {
    // Playwright also says "skipped" of a test that a failure kept from running. Such a test has not ended.
    const hasEnded = (test: Test) => wentAsExpected(test) || (status === "passed" && lastStatus(test) !== undefined);
    for (const entry of open) if (entry.tests.some(hasFailed) || entry.tests.every(hasEnded)) close(entry);
    share.record([...unitSeconds].map(([unit, seconds]) => ({ type: "done", unit, seconds })));
  });
}

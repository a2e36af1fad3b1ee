// What flaky tests cost on the way to green, under each way of handling them. It needs pytest and pytest-rerunfailures.
//
// Real runs show what each way executes after one flake. A seeded simulation then prices that over many runs.
import { readFileSync } from "node:fs";

const { Workflow, quickRunners } = await import(new URL("../tests/support/workflow.mjs", import.meta.url).href);
const { ResultsMock } = await import(new URL("../tests/support/results-mock.mjs", import.meta.url).href);
const { Project } = await import(new URL("../tests/support/project.mjs", import.meta.url).href);

const [FILES, TESTS_A_FILE, JOBS, FLAKY_ONE_IN, FAILS_ONE_IN] = [200, 10, 10, 500, 10];
/** In seconds. Nobody is taken to lose any time in noticing a red run. */
const [TEST, START_UP, SET_UP, WAIT, LIGHT_JOB] = [2, 5, 60, 10, 10];
const [PRICE_A_MINUTE, TRIALS, TRIES] = [0.006, 200_000, 3];
const TESTS_A_JOB = (FILES * TESTS_A_FILE) / JOBS;

/** What runs again for one failure of one test. */
interface Repeat {
  starts: number;
  tests: number;
}

interface Way {
  name: string;
  hasPlanJob: boolean;
  /** Within the job, up to `TRIES` in all. */
  retry?: Repeat;
  rerun: Repeat;
}

const CONFTEST = `import os, pytest
def note(word): open(os.environ["LOG"], "a").write(word + "\\n")
def pytest_sessionstart(): note("start")
@pytest.fixture(autouse=True)
def flake(request):
    note("test")
    if request.node.nodeid == "test_0.py::test_it[0]" and not os.path.exists(os.environ["LOG"] + ".failed"):
        open(os.environ["LOG"] + ".failed", "w").close()
        pytest.fail("a flake")
`;
const FILE = `import pytest\n@pytest.mark.parametrize("n", range(${TESTS_A_FILE}))\ndef test_it(n): pass\n`;

/** Runs all jobs, and re-runs those that fail. Gives what ran beyond one start for each job and each test once. */
async function observe(keys: object): Promise<Repeat> {
  const files = Object.fromEntries(Array.from({ length: FILES }, (_, index) => [`test_${index}.py`, FILE]));
  const unit = { use: "pytest", "max-units": FILES / JOBS, ...keys };
  const service = await ResultsMock.start();
  const flow = new Workflow(
    { runners: quickRunners, "max-jobs": JOBS, suites: { unit } },
    { ...files, "conftest.py": CONFTEST },
    service,
  );
  const LOG = new Project().path("log");
  for (const row of await flow.plan()) {
    if ((await flow.run(row, { LOG })).code !== 0) await flow.run(row, { LOG, GITHUB_RUN_ATTEMPT: "2" });
  }
  const gate = await flow.gate();
  service.stop();
  if (gate.code !== 0) throw new Error(gate.stdout);
  const count = (word: string) =>
    readFileSync(LOG, "utf8")
      .split("\n")
      .filter((line) => line === word).length;
  return { starts: count("start") - JOBS, tests: count("test") - FILES * TESTS_A_FILE };
}

/** The minimal standard generator of Park and Miller. */
function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

const lengthOf = ({ starts, tests }: Repeat) => starts * START_UP + tests * TEST;
const billed = (seconds: number) => Math.ceil(seconds / 60) * PRICE_A_MINUTE;

/** The mean seconds and dollars until the run is green. Every way meets the same jobs. */
function simulate({ hasPlanJob, retry, rerun }: Way, failsOneIn: number): [number, number] {
  const [layout, luck] = [seeded(1), seeded(1_234_567)];
  const failures = (tests: number) => Array.from({ length: tests }).filter(() => luck() < 1 / failsOneIn).length;
  let [seconds, dollars] = [0, 0];
  for (let trial = 0; trial < TRIALS; trial += 1) {
    // Jobs end at any second of a billed minute.
    const extras = Array.from({ length: JOBS }, () => 60 * layout() - 30);
    const homes = Array.from({ length: (FILES * TESTS_A_FILE) / FLAKY_ONE_IN }, () => Math.floor(layout() * JOBS));
    let jobs = extras.map((extra, job) => ({
      extra,
      work: lengthOf({ starts: 1, tests: TESTS_A_JOB }),
      flaky: homes.filter((home) => home === job).length,
    }));
    if (hasPlanJob) [seconds, dollars] = [seconds + WAIT + LIGHT_JOB, dollars + billed(LIGHT_JOB)];
    while (jobs.length > 0) {
      const ended = jobs.map((job) => {
        let [length, failed] = [SET_UP + job.extra + job.work, failures(job.flaky)];
        for (let tries = 1; retry && failed > 0 && tries < TRIES; tries += 1) {
          length += lengthOf({ ...retry, tests: retry.tests * failed });
          failed = failures(failed);
        }
        return { ...job, length, failed };
      });
      seconds += 2 * WAIT + Math.max(...ended.map(({ length }) => length)) + LIGHT_JOB;
      dollars += ended.reduce((sum, { length }) => sum + billed(length), billed(LIGHT_JOB));
      const isWhole = rerun.tests === TESTS_A_JOB;
      jobs = ended
        .filter(({ failed }) => failed > 0)
        .map(({ extra, flaky, failed }) => ({
          extra,
          work: lengthOf({ ...rerun, tests: rerun.tests * (isWhole ? 1 : failed) }),
          flaky: isWhole ? flaky : failed,
        }));
    }
  }
  return [seconds / TRIALS, dollars / TRIALS];
}

const wholeJob = { starts: 1, tests: TESTS_A_JOB };
const rerun = await observe({});
const ways: Way[] = [
  { name: "`--shard`, re-running whole jobs", hasPlanJob: false, rerun: wholeJob },
  {
    name: "`--shard` with the runner's own retries",
    hasPlanJob: false,
    retry: await observe({ run: `pytest --reruns ${TRIES - 1}` }),
    rerun: wholeJob,
  },
  { name: "ci-planner, re-running failed jobs", hasPlanJob: true, rerun },
  {
    name: `ci-planner with \`retries: ${TRIES - 1}\``,
    hasPlanJob: true,
    retry: await observe({ retries: TRIES - 1 }),
    rerun,
  },
];

console.log(
  "| Way | Runs again for a flake | Time to green | Bill | Time wasted | Money wasted |\n| --- | --- | --- | --- | --- | --- |",
);
let worst: number[] | undefined;
for (const way of ways) {
  const [[seconds, dollars], [calmSeconds, calmDollars]] = [
    simulate(way, FAILS_ONE_IN),
    simulate(way, Number.POSITIVE_INFINITY),
  ];
  const wasted = [seconds - calmSeconds, dollars - calmDollars] as const;
  worst ??= [...wasted];
  const [time, money] = wasted.map((own, index) => `(${((100 * own) / (worst?.[index] ?? 1)).toFixed(1)}%)`);
  const { starts, tests } = way.retry ?? way.rerun;
  const repeated = `${tests} ${tests === 1 ? "test" : "tests"}${way.retry ? (starts ? ", in a new process" : "") : ", in a new job"}`;
  const cells = [
    way.name,
    repeated,
    `${seconds.toFixed(0)} s`,
    `$${dollars.toFixed(3)}`,
    `${wasted[0].toFixed(1)} s ${time}`,
    `$${wasted[1].toFixed(4)} ${money}`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

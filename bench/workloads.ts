// Seeded workloads. Times are seconds and prices are dollars a minute.

export type Units = Record<string, number>;

export interface Runner {
  cpus: number;
  speed: number;
  price: number;
  billing: number;
  setup: number;
  wait: number;
  maxJobs?: number;
}

export interface Suite {
  /** A check has one, and cannot be split. */
  units: Units;
  setups: string[];
  /** Whether it has a worker for each CPU. */
  parallel: boolean;
}

export interface Workload {
  runners: Record<string, Runner>;
  suites: Record<string, Suite>;
  /** With none, the objective is `fastest`. */
  target?: number;
  maxJobs: number;
}

export const SETUPS: Record<string, number> = { node: 25, python: 30, ruby: 40, database: 20, browser: 35 };
const STACKS = [["node"], ["ruby", "database"], ["python"], ["node", "browser"], ["python", "database"]];

/** Park and Miller's generator. */
let state = 1;
function random(): number {
  state = (state * 48_271) % 2_147_483_647;
  return state / 2_147_483_647;
}

const pick = <T>(values: T[]) => values[Math.floor(random() * values.length)] as T;
const named = <T>(count: number, name: (index: number) => string, make: (index: number) => T) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [name(index), make(index)]));

/** Log-normal, as test durations roughly are, and at most five minutes. */
function duration(median: number, spread: number): number {
  const normal = Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  return Math.ceil(Math.min(median * Math.exp(spread * normal), 300) * 1000) / 1000;
}

function suite(count: number, median: number, spread: number, parallel: boolean): Suite {
  const units = named(
    count,
    (index) => `test/case-${String(index).padStart(6, "0")}.test.ts`,
    () => duration(median, spread),
  );
  return { units, parallel, setups: pick(STACKS) };
}

function monorepo(suites: number, files: number, checks: number): Workload["suites"] {
  const tests = () => suite(Math.ceil(files * (0.2 + 1.6 * random())), 2, 1.6, random() < 0.8);
  const check = () => ({ ...suite(1, 60, 1, false), setups: ["node"] });
  return { ...named(suites, (index) => `tests-${index}`, tests), ...named(checks, (index) => `check-${index}`, check) };
}

const standard: Runner = { cpus: 2, speed: 1, price: 0.006, billing: 60, setup: 30, wait: 10 };
const sizes = {
  standard,
  large: { ...standard, cpus: 4, price: 0.012 },
  larger: { ...standard, cpus: 8, price: 0.022 },
  largest: { ...standard, cpus: 16, price: 0.042 },
};
const vendors = {
  ...sizes,
  slow: { ...standard, speed: 0.75, price: 0.0025, wait: 30, maxJobs: 5 },
  quick: { ...standard, speed: 1.5, price: 0.011, billing: 1 },
};
const freeAndPaid = { ...sizes, standard: { ...standard, cpus: 4, price: 0, maxJobs: 6 } };

function anyRunner(): Runner {
  const [cpus, speed] = [pick([2, 4, 8, 16]), pick([0.8, 1, 1.25, 1.6])];
  const price = Number((cpus * speed * (0.002 + 0.002 * random())).toFixed(4));
  return { ...standard, cpus, speed, price, billing: pick([1, 60]) };
}

const within10m = (runners: Workload["runners"], suites: Workload["suites"]) => ({
  runners,
  suites,
  target: 600,
  maxJobs: 256,
});

export function costWorkloads(): Record<string, Workload> {
  state = 20_011;
  return {
    "400 even files, one class": within10m({ standard }, { tests: suite(400, 12, 0.3, false) }),
    "800 skewed files, one class": within10m({ standard }, { tests: suite(800, 2, 1.6, false) }),
    "30 long files, one class": within10m({ standard }, { tests: suite(30, 130, 0.6, false) }),
    "800 files, fastest on 12 jobs": {
      runners: { standard },
      suites: { tests: suite(800, 2, 1.6, false) },
      maxJobs: 12,
    },
    "1,500 files, 4 sizes of runner": within10m(sizes, { tests: suite(1500, 2, 1.6, true) }),
    "600 files, 6 classes, one cheap and capped": within10m(vendors, { tests: suite(600, 2, 1.6, true) }),
    "6 suites and 20 checks, 6 classes": within10m(vendors, monorepo(6, 400, 20)),
    "6 suites and 20 checks, 6 free jobs": within10m(freeAndPaid, monorepo(6, 400, 20)),
    "Small change: 6 suites and 6 checks": within10m(sizes, monorepo(6, 15, 6)),
  };
}

export function speedWorkloads(): Record<string, Workload> {
  state = 30_011;
  const oneSuite = (count: number) => within10m(sizes, { tests: suite(count, Math.min(2, 30_000 / count), 1.6, true) });
  const twentyClasses = named(20, (index) => `class-${index}`, anyRunner);
  return {
    "One check": within10m({ standard }, monorepo(0, 0, 1)),
    "1,000 units, 4 classes": oneSuite(1_000),
    "10,000 units, 4 classes": oneSuite(10_000),
    "100,000 units, 4 classes": oneSuite(100_000),
    "6 suites and 20 checks, 6 classes": within10m(vendors, monorepo(6, 400, 20)),
    "500 suites, 20 classes": within10m(twentyClasses, monorepo(250, 40, 250)),
  };
}

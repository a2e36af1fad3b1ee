// The parts of Jest 28 to 30 that the hook uses.

export interface Arguments {
  watch?: boolean;
  watchAll?: boolean;
  listTests?: boolean;
  collectTests?: boolean;
  showConfig?: boolean;
  clearCache?: boolean;
}

export interface GlobalConfig {
  watch: boolean;
  watchAll: boolean;
  bail: number;
  maxWorkers: number;
  workerIdleMemoryLimit?: number;
  detectOpenHandles: boolean;
  onlyFailures: boolean;
  passWithNoTests: boolean;
  collectCoverage: boolean;
  coverageThreshold?: Record<string, object>;
  testNamePattern?: string;
  testSequencer: string;
  reporters?: [string, object][];
}

export type ReadConfigs = (argv: Arguments, ...rest: unknown[]) => Promise<{ globalConfig: GlobalConfig }>;

/** One file in one project. */
export interface Test {
  path: string;
  /** Its milliseconds in the last run, if Jest's cache has them. */
  duration?: number;
  context: { config: { id: string; runner: string; displayName?: { name: string } } };
}

type Tests = Test[] | Promise<Test[]>;

export interface Sequencer {
  shard?(tests: Test[], options: unknown): Tests;
  sort(tests: Test[]): Tests;
  allFailedTests(tests: Test[]): Tests;
  cacheResults(tests: Test[], results: unknown): void;
}

export interface FileResult {
  testExecError?: unknown;
  failureMessage?: string | null;
  testResults: {
    fullName?: string;
    ancestorTitles?: string[];
    title: string;
    status: string;
    duration?: number | null;
    invocations?: number;
    failureMessages?: string[];
    retryReasons?: string[];
  }[];
}

export interface RunResult {
  numFailedTests: number;
  numFailedTestSuites: number;
  wasInterrupted: boolean;
  runExecError?: unknown;
}

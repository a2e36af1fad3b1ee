// The parts of Vitest 3 to 5 that the hook uses.

export interface Sequencer {
  shard(specifications: Specification[]): Specification[] | Promise<Specification[]>;
  sort(specifications: Specification[]): Specification[] | Promise<Specification[]>;
}

export interface Config {
  watch: boolean;
  passWithNoTests?: boolean;
  dangerouslyIgnoreUnhandledErrors?: boolean;
  shard?: { count: number };
  sequence: { sequencer: { new (vitest: Vitest): Sequencer; prototype: Sequencer } };
  coverage: { enabled?: boolean; reportOnFailure?: boolean; thresholds?: Record<string, unknown> };
  testNamePattern?: RegExp;
  pool: string;
  isolate?: boolean;
  maxWorkers?: number;
  fileParallelism?: boolean;
  /** Only Vitest 3 has these. */
  poolOptions?: Record<
    string,
    { maxForks?: number; maxThreads?: number; singleFork?: boolean; singleThread?: boolean }
  >;
}

export interface Project {
  name: string;
  config: Config;
}

export interface Specification {
  moduleId: string;
  project: Project;
  pool: string;
}

export interface TestError {
  name?: string;
  message?: string;
  stack?: string;
  diff?: string;
  VITEST_TEST_PATH?: string;
}

interface TestCase {
  fullName: string;
  result(): { state: string; errors?: TestError[] };
  diagnostic(): { duration: number; flaky?: boolean } | undefined;
}

interface Suite {
  errors(): TestError[];
}

export interface TestModule extends Suite {
  id: string;
  moduleId: string;
  project: Project;
  children: { allTests(): Iterable<TestCase>; allSuites(): Iterable<Suite> };
  task: { pool?: string; meta: { typecheck?: boolean } };
  state(): string;
  /** In milliseconds. */
  diagnostic(): Record<
    "environmentSetupDuration" | "prepareDuration" | "collectDuration" | "setupDuration" | "duration",
    number
  >;
}

export interface Vitest {
  config: Config;
  projects: Project[];
  reporters: object[];
  logger: { log(text: string): void };
  isCancelling: boolean;
  coverageProvider?: { cleanAfterRun?(): Promise<void> } | null;
  start(...given: unknown[]): Promise<unknown>;
  runFiles(specifications: Specification[], allTestsRun: boolean): Promise<unknown>;
  shouldKeepServer(): boolean;
  setGlobalTestNamePattern(pattern: RegExp): void;
  _testRun: { start(none: []): Promise<void>; end(none: [], errors: []): Promise<void> };
  /** With this method, `--shard` is applied before `runFiles`. Without it, the pool applies it. */
  _shardSpecifications?: unknown;
}

export interface VitestClass {
  name: string;
  version?: string;
  prototype: Vitest;
}

// The parts of Playwright's runner that the hook relies on.

export interface Project {
  project: { name: string; testDir: string; workers?: number };
  fullyParallel: boolean;
  deps: Project[];
  teardown?: Project;
}

export interface Suite {
  title: string;
  parent?: Suite;
  _entries: (Suite | Test)[];
  _parallelMode: "none" | "default" | "serial" | "parallel";
  titlePath(): string[];
  allTests(): Test[];
}

export interface ProjectSuite extends Suite {
  _fullProject: Project;
}

export interface RootSuite extends Suite {
  suites: ProjectSuite[];
}

interface Location {
  file: string;
  line: number;
}

export interface TestError {
  message?: string;
  value?: string;
  stack?: string;
  location?: Location;
}

export interface Result {
  error?: TestError;
  status: "passed" | "failed" | "timedOut" | "skipped" | "interrupted";
  workerIndex: number;
}

export interface Test {
  parent: Suite;
  /** The spec file that was being loaded, even if a helper declared the test. */
  _requireFile: string;
  location: Location;
  expectedStatus: Result["status"];
  results: Result[];
  titlePath(): string[];
  outcome(): "skipped" | "expected" | "unexpected" | "flaky";
}

export interface Worker {
  workerIndex: number;
  runTestGroup(...given: unknown[]): unknown;
}

export interface Run {
  config: {
    config: { workers: number; failOnFlakyTests?: boolean };
    /** Where older versions keep `failOnFlakyTests`. */
    cliFailOnFlakyTests?: boolean;
    projects: Project[];
  };
  rootSuite: RootSuite;
  phases: { dispatcher: { _createWorker(...given: unknown[]): Worker } }[];
}

/** The one reporter that calls all of the team's. */
export interface Reporter {
  onTestBegin(test: Test, result: Result): void;
  onTestEnd(test: Test, result: Result): void;
  onError(error: TestError): void;
  onEnd(result: { status: string }): Promise<unknown>;
}

export interface Task {
  title: string;
  setup(...given: unknown[]): Promise<void>;
}

export interface TaskRunner {
  _tasks: Task[];
  _reporter: Reporter;
  run(run: Run, ...others: unknown[]): Promise<unknown>;
}

/** Calls `listener` before each call of a method. */
export function before<Name extends string, Owner extends Record<Name, (...given: never[]) => unknown>>(
  owner: Owner,
  name: Name,
  listener: (...given: Parameters<Owner[Name]>) => void,
): void {
  const original = owner[name];
  const replacement = (...given: Parameters<Owner[Name]>) => {
    listener(...given);
    return original.apply(owner, given);
  };
  Object.assign(owner, { [name]: replacement });
}

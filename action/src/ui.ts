import type { Page, Terminal } from "./core.ts";
import type { Failure } from "./failure.ts";

/** How a command talks to its user: through a terminal, or through a workflow's log, summary and outputs. */
export interface Ui {
  readonly entry: "action" | "cli";
  readonly terminal: Terminal;
  /** The result for people. The Action also adds it to the job summary. */
  show(page: Page): void;
  /** The result as it is, such as JSON. */
  print(text: string): void;
  /** One line of progress. It never mixes with the result, and is never taken for a workflow command. */
  log(line: string): void;
  warn(message: string): void;
  fail(failure: Failure): void;
  /** Folds what `body` logs under a title. */
  group<T>(title: string, body: () => Promise<T>): Promise<T>;
  /** A step output. The command line has none. */
  output(name: string, value: string): void;
}

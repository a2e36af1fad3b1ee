// Runs a planned moment: its set-ups in turn, and then its groups side by side, each into a log of its own.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { type CheckRun, spokenTime, Work } from "../../core.ts";
import { today } from "../../host/clock.ts";
import { decode } from "../../host/files.ts";
import { Session } from "../../host/shell.ts";
import { stopSignal } from "../../host/signals.ts";
import type { Ui } from "../../ui.ts";
import { endingOf, GroupRun, type Stage } from "../running/group.ts";
import { Progress } from "./progress.ts";

const SHOWN_LINES = 100;
const SHOWN_BYTES = 64 * 1024;

async function lastLines(log: number): Promise<string[]> {
  // Loading this costs a commit several milliseconds, so only a failure does.
  const { stripVTControlCharacters } = await import("node:util");
  const size = fstatSync(log).size;
  const end = Buffer.alloc(Math.min(size, SHOWN_BYTES));
  readSync(log, end, 0, end.length, size - end.length);
  const text = stripVTControlCharacters(decode(end)).replaceAll("\t", "    ").trimEnd();
  return text
    ? text
        .split(/\r*\n/)
        .slice(-SHOWN_LINES)
        .map((line) => line.slice(line.lastIndexOf("\r") + 1))
    : [];
}

export class Execution {
  readonly #run: CheckRun;
  readonly #work: Work;
  readonly #logs: string;
  readonly #session: Session;
  readonly #progress: Progress;
  readonly #started = performance.now();
  #steps = 0;

  constructor(run: CheckRun, job: string, cpus: number, logs: string, ui: Ui) {
    const windows = process.platform === "win32";
    this.#run = run;
    this.#work = new Work(job, "", { attempt: 1, day: today(), cpus, windows, ownSteps: false });
    this.#logs = logs;
    this.#session = new Session(ui);
    this.#progress = new Progress(ui, () => run.progress(this.#now()));
  }

  /** Gives the receipt. */
  async complete(): Promise<string> {
    try {
      await this.#setups();
      await this.#groups();
      return this.#work.receipt();
    } finally {
      this.#progress.end();
    }
  }

  #now(): number {
    return (performance.now() - this.#started) / 1000;
  }

  /** `body` says whether it passed. The end of a failed step's log is shown at once. */
  async #step(title: string, body: (output: number) => Promise<boolean>): Promise<void> {
    const path = join(this.#logs, `${++this.#steps}-${title.replace(/[^\w.-]+/g, "-").slice(0, 60)}.log`);
    const [log, started] = [openSync(path, "a+"), this.#now()];
    try {
      const passed = await body(log);
      const ending = stopSignal() ? "was stopped after" : passed ? "passed in" : "FAILED after";
      this.#progress.say(`${title} ${ending} ${spokenTime(this.#now() - started)}`);
      if (passed || stopSignal()) return;
      for (const line of await lastLines(log)) this.#progress.say(`  | ${line}`);
      this.#progress.say(`  Its log: ${path}`);
    } finally {
      closeSync(log);
    }
  }

  async #setups(): Promise<void> {
    for (let index = 0; index < this.#work.outline().setups && !stopSignal(); index++) {
      const setup = this.#work.setup(index);
      if (setup) {
        this.#progress.show();
        await this.#step(setup.title, async (output) => {
          const ended = await this.#session.run(setup.command, { output });
          this.#work.endSetup(index, endingOf(ended));
          return ended.code === 0;
        });
      }
      this.#run.endSetup(this.#now());
    }
  }

  /** An advisory suite's failure is only a warning, and the receipt is too large to read for every group. */
  #passed(group: number): boolean {
    const { failures, warnings } = this.#work.remarks(group);
    if (failures.length + warnings.length === 0) return true;
    return JSON.parse(this.#work.receipt()).groups[group].outcome === "passed";
  }

  async #group(index: number): Promise<void> {
    const [group, announce] = [GroupRun.of(this.#work, index), ((_, body) => body()) as Stage["announce"]];
    if (group) {
      group.step.searches = this.#run.searches(index);
      await this.#step(group.step.suite, async (output) => {
        await group.run({ session: this.#session, announce, output });
        return this.#passed(index);
      });
    }
    this.#run.end(index, this.#work.remarks(index).failures.length > 0);
  }

  async #groups(): Promise<void> {
    const running = new Set<Promise<unknown>>();
    do {
      for (const index of stopSignal() ? [] : this.#run.start(this.#now())) {
        const group: Promise<unknown> = this.#group(index).then(() => running.delete(group));
        running.add(group);
      }
      if (running.size === 0) return;
      this.#progress.show();
    } while (await Promise.race(running));
  }
}

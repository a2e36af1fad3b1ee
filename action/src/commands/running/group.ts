import { resolve } from "node:path";
import type { Ending, GroupStep, Source, Work } from "../../core.ts";
import { messageOf } from "../../failure.ts";
import { readSource } from "../../host/files.ts";
import { type Keeper, type Stamps, stampFiles, startOf, writtenSince } from "../../host/products.ts";
import type { Ended, RunOptions, Session } from "../../host/shell.ts";
import { stopSignal } from "../../host/signals.ts";

export function endingOf({ code, seconds, stopped, problem }: Omit<Ended, "stdout">): Ending {
  return { code, seconds, stopped, problem, at: Date.now() / 1000 };
}

/** Where a job's commands run, and where what they print goes. */
export interface Stage extends Pick<RunOptions, "root" | "output" | "quiet" | "variables"> {
  readonly session: Session;
  /** Wraps one start of a command, for instance in a log group. */
  announce<T>(title: string, body: () => Promise<T>): Promise<T>;
  readonly keeper?: Keeper;
}

/** One group of a job: its files, and the judgement of its starts. */
export class GroupRun {
  readonly step: GroupStep;
  readonly #work: Work;
  readonly #index: number;
  readonly #folder: string;

  private constructor(work: Work, index: number, step: GroupStep, root: string) {
    this.step = step;
    this.#work = work;
    this.#index = index;
    this.#folder = resolve(root, step.command.workingDirectory);
  }

  /** Nothing for a group that cannot start. */
  static of(work: Work, index: number, root = "."): GroupRun | undefined {
    const step = work.group(index);
    return step && new GroupRun(work, index, step, root);
  }

  stamps(): Stamps {
    return stampFiles(this.#folder, this.step.searches, (path) => this.#work.mayBeProduct(this.#index, path));
  }

  /** Only the files that this start wrote count as its reports. */
  endStart(start: number, ending: Ending, written: readonly string[]): void {
    for (const path of written.filter((path) => this.#work.isReport(this.#index, path))) {
      try {
        this.#work.addReport(this.#index, path, readSource(resolve(this.#folder, path)).text);
      } catch (error) {
        this.#work.addUnreadableReport(this.#index, messageOf(error));
      }
    }
    this.#work.endStart(this.#index, start, ending);
  }

  end(): void {
    const asFile = (path: string): Source[] => {
      try {
        return [{ path, text: readSource(resolve(this.#folder, path)).text }];
      } catch {
        return [];
      }
    };
    this.#work.endGroup(this.#index, this.#work.silentUnits(this.#index).flatMap(asFile), Date.now() / 1000);
  }

  /** Starts the command as often as the units need, and judges the group. */
  async run(stage: Stage): Promise<void> {
    const { command, workers, starts } = this.step;
    const { root, output, quiet, variables = [] } = stage;
    let before = this.stamps();
    for (const [index, { title, part, operands }] of starts.entries()) {
      const named = [...variables, ["CI_PLANNER_PART", part] as const];
      const options = { root, output, quiet, variables: named, units: operands, workers };
      const ending = endingOf(await stage.announce(title, () => stage.session.run(command, options)));
      const after = this.stamps();
      const written = writtenSince(before, after);
      this.endStart(index, ending, written);
      for (const path of stage.keeper ? written : []) {
        const keeping = this.#work.keeping(this.#index, path, startOf(resolve(this.#folder, path)), part);
        if (keeping) stage.keeper?.keep(this.#folder, path, keeping);
      }
      if (ending.stopped) break;
      before = after;
    }
    this.end();
  }
}

export async function runSetups(work: Work, stage: Stage): Promise<void> {
  for (let index = 0, count = work.outline().setups; index < count && !stopSignal(); index++) {
    const step = work.setup(index);
    if (!step) continue;
    work.endSetup(index, endingOf(await stage.announce(step.title, () => stage.session.run(step.command, stage))));
  }
}

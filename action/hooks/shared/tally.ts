// For a runner that may run one file in several projects: the file is one unit, which is done when all its runs are.
import type { Event, Share } from "./share.ts";

export type TestResult = Omit<Extract<Event, { type: "test" }>, "type" | "unit">;

interface Progress {
  runsLeft: number;
  seconds: number;
  failed: boolean;
}

export class Tally {
  readonly #share: Share;
  readonly #units = new Map<string, Progress>();

  constructor(share: Share) {
    this.#share = share;
  }

  /** Records all that the plain command would run, and gives the runs of this share in their order. */
  choose<Run>(runs: Run[], pathOf: (run: Run) => string): Run[] {
    const named = runs.map((run) => ({ run, unit: this.#share.unitAt(pathOf(run)) }));
    this.#share.record([...new Set(named.map(({ unit }) => unit))].map((unit) => ({ type: "found", unit })));
    const taken = named.filter(({ unit }) => this.#share.takes(unit));
    for (const { unit } of taken) {
      const progress = this.#units.get(unit) ?? { runsLeft: 0, seconds: 0, failed: false };
      progress.runsLeft += 1;
      this.#units.set(unit, progress);
    }
    return taken.map(({ run }) => run);
  }

  /** One run of a file is over. `failed` is for a failure outside its tests. */
  end(path: string, tests: TestResult[], seconds: number, failed: boolean): void {
    const unit = this.#share.unitAt(path);
    // A run that was not chosen is recorded too, so that the job fails for it.
    const progress = this.#units.get(unit) ?? { runsLeft: 1, seconds: 0, failed: false };
    const events = tests.map((result): Event => ({ type: "test", unit, ...result }));
    progress.runsLeft -= 1;
    progress.seconds += seconds;
    progress.failed ||= failed;
    if (progress.runsLeft === 0)
      events.push({ type: "done", unit, seconds: progress.seconds, failed: progress.failed });
    this.#share.record(events);
  }

  /** A failure outside any test came to light after this file's run was over. */
  blame(path: string): void {
    const unit = this.#share.unitAt(path);
    if (this.#units.get(unit)?.runsLeft === 0) this.#share.record([{ type: "done", unit, failed: true }]);
  }
}

// For a runner that may run one file in several projects: the file is one unit, which is done when all its runs are.
import { type Event, escapedForRegExp, type Failure, type Share } from "./share.ts";

export type TestResult = Omit<Extract<Event, { type: "test" }>, "type" | "unit">;

interface Progress {
  runsLeft: number;
  seconds: number;
  failure?: Failure;
}

function patternFor(names: string[]): string {
  const withoutProject = names.flatMap((name) => [name, name.replace(/^\[.*?\] /, "")]);
  return `^ ?(?:${withoutProject.map((name) => escapedForRegExp(name).replaceAll(" > ", " (?:> )?")).join("|")})$`;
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
    const taken = named.filter(({ unit }) => this.#share.loads(unit));
    for (const { unit } of taken) {
      const progress = this.#units.get(unit) ?? { runsLeft: 0, seconds: 0 };
      progress.runsLeft += 1;
      this.#units.set(unit, progress);
    }
    return taken.map(({ run }) => run);
  }

  /** If only some tests are to run, a pattern that holds the team's too. It takes namesakes in other files for the same. */
  namePattern(theirs = ""): string | undefined {
    const units = [...this.#units.keys()];
    const [only, skipped] = [this.#share.onlyTestsOf(units), this.#share.skippedTestsOf(units)];
    const ours = only ? `(?=${patternFor(only)})` : skipped.length > 0 ? `(?!${patternFor(skipped)})` : undefined;
    return ours && `^${ours}(?=[^]*?(?:${theirs}))`;
  }

  /** One run of a file is over. `failure` is one outside its tests. */
  end(path: string, tests: TestResult[], seconds: number, failure?: Failure): void {
    const unit = this.#share.unitAt(path);
    // A run that was not chosen is recorded too, so that the job fails for it.
    const progress = this.#units.get(unit) ?? { runsLeft: 1, seconds: 0 };
    const events = tests.map((result): Event => ({ type: "test", unit, ...result }));
    progress.runsLeft -= 1;
    progress.seconds += seconds;
    progress.failure ??= failure;
    if (progress.runsLeft === 0)
      events.push({
        type: "done",
        unit,
        seconds: progress.seconds,
        failed: Boolean(progress.failure),
        failure: progress.failure,
      });
    this.#share.record(events);
  }

  /** The runner stopped in this file at a failure, as it was told to. */
  bail(path: string, tests: TestResult[]): void {
    const unit = this.#share.unitAt(path);
    const failed = tests.filter(({ outcome }) => outcome === "failed");
    this.#share.record([...failed.map((result): Event => ({ type: "test", unit, ...result })), { type: "bail" }]);
  }

  /** A failure outside any test came to light after the files' runs were over. */
  blame(path: string | undefined, failure: Failure): void {
    const unit = path && this.#share.unitAt(path);
    const hasEnded = unit && this.#units.get(unit)?.runsLeft === 0;
    this.#share.record([hasEnded ? { type: "done", unit, failed: true, failure } : { type: "error", failure }]);
  }
}

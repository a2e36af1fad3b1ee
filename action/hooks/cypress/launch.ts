// One launch of Cypress's binary, as its command line and its config processes both know it.
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Holds the launch's folder. Cypress would show a name that starts with `CYPRESS_` to the tests. */
export const launchVariable = "CI_PLANNER_CYPRESS_LAUNCH";

/** `idle`: all specs belong elsewhere. `due`: there are specs to run. `over`: Cypress has ended its run. */
type Stage = "idle" | "due" | "over";

export class Launch {
  readonly folder: string;
  readonly #args: string[];

  constructor(folder: string) {
    this.folder = folder;
    this.#args = JSON.parse(readFileSync(join(folder, "args.json"), "utf8"));
  }

  static create(hookFolder: string, args: string[]): Launch {
    const folder = mkdtempSync(join(hookFolder, "launch-"));
    writeFileSync(join(folder, "args.json"), JSON.stringify(args));
    return new Launch(folder);
  }

  has(flag: string): boolean {
    return this.#args.includes(flag);
  }

  option(flag: string): string | undefined {
    return this.has(flag) ? this.#args[this.#args.indexOf(flag) + 1] : undefined;
  }

  reach(stage: Stage): void {
    writeFileSync(join(this.folder, stage), "");
  }

  hasReached(stage: Stage): boolean {
    return existsSync(join(this.folder, stage));
  }
}

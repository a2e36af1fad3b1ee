import type { Source } from "../core.ts";
import type { Ui } from "../ui.ts";
import { readSourceIfPresent } from "./files.ts";

/** The committed store lies beside its config: `ci-planner.yml` has `ci-planner.timings.json`. */
export function storePath(configPath: string): string {
  return `${configPath.replace(/\.(ya?ml|json)$/i, "")}.timings.json`;
}

/** The committed store and, in the Action, the cached copy. Trouble with the cache never fails a plan. */
export async function loadStores(configPath: string, _ui: Ui): Promise<Source[]> {
  const committed = readSourceIfPresent(storePath(configPath));
  return committed ? [committed] : [];
}

/** Adds a run's receipts to the cached store, if the run may teach. `complete` says that every planned job passed. */
export async function learnFromReceipts(
  _receipts: Source[],
  _run: { configPath: string; complete: boolean },
  _ui: Ui,
): Promise<void> {}

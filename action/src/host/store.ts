import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { Ledger, mayTeach, type Source, timingsCachePrefix } from "../core.ts";
import { headline, messageOf } from "../failure.ts";
import type { Ui } from "../ui.ts";
import { workflowContext } from "./context.ts";
import { readSource, readSourceIfPresent, scratchPath } from "./files.ts";

type Cache = typeof import("@actions/cache");

const CACHED_FILE = "ci-planner.timings.json";
const CACHED_COPY = "the cached timings";
const DOWNLOAD_LIMITS = { timeoutInMs: 20_000, segmentTimeoutInMs: 20_000 };
const ACROSS_SYSTEMS = true;

/** The committed store lies beside its config: `ci-planner.yml` has `ci-planner.timings.json`. */
export function storePath(configPath: string): string {
  return `${configPath.replace(/\.(ya?ml|json)$/i, "")}.timings.json`;
}

/**
 * An entry is found only under the very path that saved it, and is unpacked into the workspace. So the toolkit gets
 * a relative path in a scratch workspace, which works on any runner and leaves the checkout alone.
 */
async function withCache<T>(ui: Ui, body: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  const { env } = process;
  if (ui.entry !== "action" || !env.ACTIONS_RUNTIME_TOKEN || !(env.ACTIONS_CACHE_SERVICE_V2 || env.ACTIONS_CACHE_URL)) {
    return undefined;
  }
  const cache = await import("@actions/cache");
  if (!cache.isFeatureAvailable()) return undefined;
  const [folder, workspace, scratch] = [process.cwd(), env.GITHUB_WORKSPACE, scratchPath("cache")];
  mkdirSync(scratch);
  process.chdir(scratch);
  env.GITHUB_WORKSPACE = process.cwd();
  try {
    return await ui.group("Cached timings", () => body(cache));
  } finally {
    process.chdir(folder);
    env.GITHUB_WORKSPACE = workspace ?? folder;
  }
}

/** The key of the newest entry, which is then in `CACHED_FILE` unless it was only looked up. */
function restore(cache: Cache, configPath: string, lookupOnly = false): Promise<string | undefined> {
  const prefix = timingsCachePrefix(configPath);
  return cache.restoreCache([CACHED_FILE], prefix, [prefix], { ...DOWNLOAD_LIMITS, lookupOnly }, ACROSS_SYSTEMS);
}

/** A copy that cannot be read counts as blank, so that the next gate replaces it. */
function openCached(ui: Ui): { source: Source; ledger: Ledger } {
  const open = (text: string) => ({
    source: { path: CACHED_COPY, text },
    ledger: new Ledger({ path: CACHED_COPY, text }),
  });
  try {
    return open(readSource(CACHED_FILE).text);
  } catch (error) {
    ui.warn(`The cached timings are ignored: ${headline(error)}`);
    return open("");
  }
}

/** The committed store and, in the Action, the cached copy. Trouble with the cache never fails a plan. */
export async function loadStores(configPath: string, ui: Ui): Promise<Source[]> {
  const committed = readSourceIfPresent(storePath(configPath));
  const load = async (cache: Cache) => ((await restore(cache, configPath)) ? openCached(ui).source : undefined);
  const cached = await withCache(ui, load).catch((error) => ui.warn(`The cache was not read: ${messageOf(error)}`));
  return [committed ?? [], cached ?? []].flat();
}

/** Adds a run's receipts to the cached store, if the run may teach. `complete` says that every planned job passed. */
export async function learnFromReceipts(
  receipts: Source[],
  { configPath, complete }: { configPath: string; complete: boolean },
  ui: Ui,
): Promise<void> {
  const context = workflowContext();
  if (receipts.length === 0 || !context || !mayTeach(context)) return;
  await withCache(ui, async (cache) => {
    const restored = await restore(cache, configPath);
    // The toolkit reports a failed download as a miss. Saving then would hide the whole history behind one run.
    if (!restored && (await restore(cache, configPath, true))) {
      return ui.warn("The timings were not updated: the cached copy could not be downloaded.");
    }
    const ledger = restored ? openCached(ui).ledger : new Ledger({ path: CACHED_COPY, text: "" });
    ledger.addReceipts(receipts, complete);
    const text = ledger.close().text();
    if (text === undefined) return;
    writeFileSync(CACHED_FILE, text);
    // Entries cannot change, so each has a key of its own, and the newest is restored.
    const key = `${timingsCachePrefix(configPath)}${context.runId}-${context.attempt}-${randomBytes(4).toString("hex")}`;
    await cache.saveCache([CACHED_FILE], key, undefined, ACROSS_SYSTEMS);
  });
}

// `cargo test`: everything is built as ever, and only this job's packages run.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Ending, realPath, run, runReading } from "../shared/program.ts";
import { type Event, Share } from "../shared/share.ts";
import { Binaries, type Binary } from "./binaries.ts";
import { type CargoCommand, failureIn } from "./command.ts";
import { StandIns } from "./stand-ins.ts";

/** The folders of the units that the share names. `-p` may choose one that is no member of the workspace. */
function namedFolders(hook: string): string[] {
  const { root, units }: { root: string; units: object } = JSON.parse(readFileSync(join(hook, "share.json"), "utf8"));
  const real = realPath(root);
  return Object.keys(units).flatMap((unit) => [resolve(real, unit), resolve(root, unit)]);
}

/** A test may print the output of other tests, so a failure counts only if its binary failed. */
function eventsOf(unit: string, binaries: Binary[], hasEnded: boolean): Event[] {
  const events: Event[] = [];
  let [seconds, failed] = [0, false];
  for (const { prefix, tests, printed, isComplete, end } of binaries) {
    const counted = [...tests].filter(([, outcome]) => end?.hasFailed || outcome !== "failed");
    for (const [name, outcome] of counted)
      events.push({
        type: "test",
        unit,
        test: prefix + name,
        outcome,
        seconds: 0,
        failure: outcome === "failed" ? failureIn(printed.get(name) ?? "") : undefined,
      });
    seconds += end?.seconds ?? 0;
    failed ||= !end || (end.hasFailed && !(isComplete && counted.some(([, outcome]) => outcome === "failed")));
  }
  // Without `--no-fail-fast` the rest of the package never ran.
  if (hasEnded) events.push({ type: "done", unit, seconds, failed });
  else if (binaries.some(({ end }) => end?.hasFailed))
    events.push(failed ? { type: "done", unit, failed } : { type: "bail" });
  return events;
}

/** `whole` is a wrapper's setting that judges the whole run. */
export async function cargoTest(hook: string, command: CargoCommand, whole?: string): Promise<Ending> {
  const plain = () => run("cargo", command.with(command.args));
  const [{ settings }, workspace] = [command, command.workspace()];
  if (!settings || !workspace) {
    const share = new Share(hook, { whole: "settings or manifests that Cargo could not show" });
    return share.takesRest ? plain() : { code: 0 };
  }

  const standIns = new StandIns(hook, command, settings);
  const share = new Share(hook, { workers: 1, whole: whole ?? standIns.obstacle });
  const found = new Set<string>();
  const find = (folder: string) => {
    if (!found.has(folder)) share.record([{ type: "found", unit: share.unitAt(folder) }]);
    found.add(folder);
  };
  const takes = (folder: string) => share.takes(share.unitAt(folder));
  for (const { folder } of workspace.selected ?? []) find(folder);
  const isIdle = standIns.obstacle ? !share.takesRest : found.size > 0 && ![...found].some(takes);
  if (isIdle) return { code: 0 };

  if (standIns.obstacle) {
    const ending = await plain();
    if (ending.code === 0) share.record([...found].map((folder) => ({ type: "done", unit: share.unitAt(folder) })));
    return ending;
  }

  const folders = [...workspace.members.map(({ folder }) => folder), ...namedFolders(hook)];
  const exceptions = folders.filter((folder) => takes(folder) !== share.takesRest);
  const [args, binaries] = [standIns.install(share.takesRest, exceptions), new Binaries(find)];
  const ending = await runReading(hook, "cargo", args, (bytes) => binaries.read(bytes));
  binaries.flush();

  // With `--no-fail-fast`, a failed build also ends in 101, but before any binary.
  const wentOn = command.has("--no-fail-fast") && ending.code === 101 && binaries.all.some(({ end }) => end?.hasFailed);
  for (const folder of found) {
    const own = binaries.all.filter((binary) => binary.folder === folder);
    // The record says what the stand-ins did, so that the job fails if that is not what they were told.
    if (binaries.left.has(folder) || (own.length === 0 && !takes(folder))) continue;
    share.record(eventsOf(share.unitAt(folder), own, ending.code === 0 || wentOn));
  }
  return ending;
}

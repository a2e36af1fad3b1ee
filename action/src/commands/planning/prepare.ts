import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { Values } from "../../command.ts";
import { type Changes, type Inputs, Planner, type Source } from "../../core.ts";
import { changesOfEvent, changesSince } from "../../host/changes.ts";
import { checkedOutCommit } from "../../host/checkout.ts";
import { today } from "../../host/clock.ts";
import { workflowContext } from "../../host/context.ts";
import { readSource, readSourceIfPresent } from "../../host/files.ts";
import { connectOrFail } from "../../host/github.ts";
import { loadStores } from "../../host/store.ts";
import { Tree } from "../../host/tree.ts";
import type { Ui } from "../../ui.ts";
import { configOption, profileOption, tokenOption } from "../options.ts";
import { discover } from "./discover.ts";
import { reuse } from "./reuse.ts";
import { observeWaits } from "./waits.ts";

/** What every command that makes a plan takes. */
export const planOptions = {
  ...configOption,
  ...profileOption,
  target: { value: "duration", about: "Wall time for the whole workflow, such as 10m" },
  "max-cost": { value: "dollars", about: "The most that one run may cost" },
  "max-jobs": { value: "number", about: "The most rows in the matrix" },
  objective: { value: "name", about: "`cheapest` or `fastest`" },
  margin: { value: "percent", about: "Allowance for wrong estimates: `auto`, or such as 10%" },
  effort: { value: "factor", about: "Multiplies the length of the search" },
  seed: { value: "number", about: "Starts the search elsewhere: a number or `random`" },
  base: { value: "ref", about: "Select by what changed since this branch or commit" },
  moment: { value: "name", about: "Plan for `merge`, `main` or `release` instead of the event's moment" },
  full: { about: "Run every suite, whatever changed and whatever its `at`" },
  ...tokenOption,
} as const;

export type PlanValues = Values<typeof planOptions> & { readonly calibrate?: boolean };

export function readConfig(path: string): Source {
  return readSource(path, "Check out the repository first, name another file as `config`, or run `ci-planner init`.");
}

export function readManifests(planner: Planner): Source[] {
  const names = planner.manifestNames();
  const paths = names.length > 0 ? new Tree().filesUnder("", "").split("\0") : [];
  return paths.flatMap((path) => (names.includes(basename(path)) && readSourceIfPresent(path)) || []);
}

/** Selects by these changes, with the workspace manifests that the config needs. */
export function selectBy(planner: Planner, changes: Changes): void {
  const missing = changes.paths ? planner.foldersNamed().filter((path) => !existsSync(path)) : [];
  planner.select({ ...changes, missing, manifests: changes.paths ? readManifests(planner) : [] });
}

/** The units and timings of what is selected. */
export async function gather(planner: Planner, configPath: string, ui: Ui): Promise<Inputs> {
  const [found, stores] = [await discover(planner, ui), await loadStores(configPath, ui)];
  return { found, stores, today: today(), commit: checkedOutCommit() };
}

export function createPlanner(config: Source, values: Partial<PlanValues>): Planner {
  const { profile, target, objective, margin, effort, seed, moment, full = false, calibrate = false } = values;
  const overrides = {
    profile,
    target,
    objective,
    margin,
    effort,
    seed,
    maxCost: values["max-cost"],
    maxJobs: values["max-jobs"],
  };
  return new Planner({ config, overrides, context: workflowContext(), moment, full, calibrate });
}

/** All that the planner needs from this machine and from GitHub. */
export async function prepare(values: PlanValues, ui: Ui): Promise<{ planner: Planner; inputs: Inputs }> {
  const planner = createPlanner(readConfig(values.config), values);
  const github = () => connectOrFail({ token: values.token, entry: ui.entry }).within({ requests: 4, seconds: 10 });
  selectBy(planner, values.base ? changesSince(values.base) : await changesOfEvent(planner.comparison(), github));
  await reuse(planner, github, values.token, ui);
  await observeWaits(planner, github);
  return { planner, inputs: await gather(planner, values.config, ui) };
}

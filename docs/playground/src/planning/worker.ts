// Holds one plan, and answers questions about it.
import * as core from "../../../../pkg/ci_planner.js";
import type { Controls, State } from "../state.ts";

const CONFIG_PATH = ".github/ci-planner.yml";
const MOST_UNITS_SHOWN = 200;

let held: { playground: core.Playground; planned: core.Planned; plan?: core.Plan } | undefined;

/** Wasm memory is not collected by itself soon enough. */
function once<Handle extends { free(): void }, T>(handle: Handle, use: (handle: Handle) => T): T {
  try {
    return use(handle);
  } finally {
    handle.free();
  }
}

function current(): NonNullable<typeof held> {
  if (!held) throw new Error("There is no plan yet.");
  return held;
}

function open({ config, controls, sheets }: State, effort?: string): core.Playground {
  const { profile, target, maxCost, maxJobs } = controls;
  const overrides = { profile, target, maxCost, maxJobs, effort };
  return once(new core.Planner({ config: { path: CONFIG_PATH, text: config }, overrides }), (planner) => {
    const paths = (controls.paths ?? "").split("\n").flatMap((line) => line.trim() || []);
    if (paths.length > 0) planner.select({ paths });
    return new core.Playground(planner, sheets);
  });
}

function whole(text: string | undefined): number | undefined {
  return Number(text) >= 1 ? Math.min(Number(text), 1_000_000) : undefined;
}

const api = {
  generate: core.Playground.generate,
  read: core.Playground.read,
  starter: core.Playground.starter,
  workflow: (config: string) => core.Playground.workflow({ path: CONFIG_PATH, text: config }),

  plan(state: State, effort?: string) {
    const playground = open(state, effort);
    try {
      const planned = playground.plan();
      held?.playground.free();
      held?.planned.free();
      held = { playground, planned };
    } catch (error) {
      playground.free();
      throw error;
    }
    const summary = once(held.planned.summary(), core.Playground.html);
    return { summary, warnings: core.Playground.warnings(held.planned), profiles: playground.profiles() };
  },

  versus({ shards, runner, runs }: Controls, width: number) {
    return current().playground.versus(current().planned, width, whole(shards), runner, whole(runs));
  },

  curve: (state: State) => once(open(state), (playground) => playground.curve(state.controls.runner)),

  /** `undefined` if the plan has no such job. */
  job(id: string, filter: string) {
    const now = current();
    now.plan ??= now.planned.toJSON();
    const job = now.plan.jobs.find((job) => job.id === id);
    if (!job) return undefined;
    const all = job.groups.flatMap((group) => group.units);
    const matching = all.filter((unit) => unit.toLowerCase().includes(filter.toLowerCase()));
    return {
      reasons: once(now.planned.explain(id), core.Playground.html),
      units: matching.slice(0, MOST_UNITS_SHOWN).map(core.Playground.printable),
      matching: matching.length,
      all: all.length,
    };
  },

  /** A config with lanes has a matrix for each. */
  matrix() {
    const { planned } = current();
    const outputs = core.Playground.outputs(planned, "0");
    const matrices = outputs.filter(([name]) => name.startsWith("matrix"));
    const named = Object.fromEntries(matrices.map(([name, value]) => [name, JSON.parse(value)]));
    return JSON.stringify(matrices.length === 1 ? Object.values(named)[0] : named, null, 2);
  },

  svg: () => current().planned.svg(),
};

export type Api = typeof api;
export type Question = { name: keyof Api; args: unknown[] };
export type Trouble = Pick<core.PlannerError, "kind" | "diagnostics">;
export type Answer = { value: unknown } | { trouble: Trouble };

function troubleOf(error: unknown): Trouble {
  const { kind = "internal", diagnostics = [{ message: String(error), help: "" }] } = error as Partial<Trouble>;
  return { kind, diagnostics };
}

let ready: Promise<unknown> | undefined;

/** The first message is the compiled module. Questions are answered in order. */
self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Question>) => {
  if (data instanceof WebAssembly.Module) {
    ready = core.default({ module_or_path: data });
    return;
  }
  try {
    await ready;
    postMessage({ value: Reflect.apply(api[data.name], undefined, data.args) } satisfies Answer);
  } catch (error) {
    postMessage({ trouble: troubleOf(error) } satisfies Answer);
  }
};

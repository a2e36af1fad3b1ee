import type { SuiteTimings } from "../../../pkg/ci_planner.js";

/** Those that change the plan, and those that only change what it is compared with. */
export const PLAN_CONTROLS = ["profile", "target", "maxCost", "maxJobs", "paths"] as const;
export const BASELINE_CONTROLS = ["shards", "runner", "runs"] as const;
export const CONTROLS = [...PLAN_CONTROLS, ...BASELINE_CONTROLS];

export type Control = (typeof CONTROLS)[number];
export type Controls = Partial<Record<Control, string>>;

/** The tab of the visitor's own files. */
export const OWN = "own";

/** All that one tab holds. */
export interface State {
  /** An example's id, or `OWN`. */
  tab: string;
  config: string;
  controls: Controls;
  sheets: SuiteTimings[];
}

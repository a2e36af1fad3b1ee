import type { Ui } from "../../ui.ts";

export const planOutputs: Record<string, string> = {
  matrix: "The jobs, for `strategy.matrix`. A named lane has `matrix-LANE`",
  "has-work": "`true` if the matrix has a job. A named lane has `has-work-LANE`",
  "max-parallel": "For `strategy.max-parallel`. A named lane has `max-parallel-LANE`",
  "fail-fast": "`true` if the matrix should stop at its first failure",
  plan: "What the gate must see",
};

/** Hands a plan to the workflow's later jobs. */
export async function deliver(_planned: unknown, _ui: Ui): Promise<void> {}

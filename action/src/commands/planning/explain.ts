import { defineCommand } from "../../command.ts";
import { planOptions, prepare } from "./prepare.ts";

export const explain = defineCommand({
  name: "explain",
  about: "Say why the plan is as it is, and what would improve it",
  options: planOptions,
  operands: { usage: "[name]", about: "A job's id, a suite, or a unit or part of its name" },
  examples: [
    ["", "The critical path, what binds, and what relaxing it would gain"],
    ["j3", "Why a job is on its runner"],
    ["checkout.spec.ts", "Where a unit is, and where its estimate came from"],
    ["e2e --base origin/main", "Why a suite runs, or does not"],
  ],
  async run(values, ui, [name]) {
    const { planner, inputs } = await prepare(values, ui);
    ui.show(planner.plan(inputs).explain(name));
  },
});

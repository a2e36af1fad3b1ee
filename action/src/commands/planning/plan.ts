import { defineCommand } from "../../command.ts";
import { writeAtomically } from "../../host/files.ts";
import { jsonOption } from "../options.ts";
import { deliver, planOutputs } from "../running/deliver.ts";
import { planOptions, prepare } from "./prepare.ts";

export const plan = defineCommand({
  name: "plan",
  about: "Pack the selected work into jobs, and route them to runners",
  options: {
    ...planOptions,
    calibrate: { about: "Also run a sample of each suite on every runner class, to learn their speeds" },
    svg: { value: "file", about: "Also draw the timeline into this file" },
    ...jsonOption,
  },
  outputs: planOutputs,
  examples: [
    ["", "Plan everything"],
    ["--base origin/main", "Plan what this branch changed"],
    ["--profile hybrid --target 8m --max-cost 2", "Try other budgets"],
    ["--svg plan.svg", "Draw the timeline"],
    ["--json", "Print the whole plan"],
  ],
  async run(values, ui) {
    const { planner, inputs } = await prepare(values, ui);
    const planned = planner.plan(inputs);
    if (ui.entry === "action") await deliver(planned, ui);
    if (values.svg) writeAtomically(values.svg, planned.svg());
    if (values.json) ui.print(JSON.stringify(planned, null, 2));
    else ui.show(planned.summary(ui.terminal.width));
    if (values.json || ui.entry === "action") planned.warnings().forEach(ui.warn);
  },
});

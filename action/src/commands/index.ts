import { commands as adoption } from "./adoption/index.ts";
import { commands as learning } from "./learning/index.ts";
import { commands as local } from "./local/index.ts";
import { commands as planning } from "./planning/index.ts";
import { commands as running } from "./running/index.ts";
import { commands as runs } from "./runs/index.ts";

export const commandGroups = {
  Start: adoption,
  Plan: planning,
  "Run a plan": running,
  Learn: learning,
  "Workflow runs": runs,
  "On this machine": local,
};

export const commands = Object.values(commandGroups).flat();

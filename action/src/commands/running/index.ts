import type { Command } from "../../command.ts";
import { gate } from "./gate.ts";
import { receipt, units } from "./own-steps.ts";
import { run } from "./run.ts";

export const commands: Command[] = [run, units, receipt, gate];

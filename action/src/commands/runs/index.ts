import type { Command } from "../../command.ts";
import { report } from "./report.ts";
import { watch } from "./watch.ts";

export const commands: Command[] = [report, watch];

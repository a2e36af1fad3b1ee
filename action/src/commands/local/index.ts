import type { Command } from "../../command.ts";
import { list, stats } from "./accounts.ts";
import { check } from "./check.ts";
import { hooks } from "./hooks.ts";
import { merge } from "./merge.ts";
import { passed } from "./passed.ts";

export const commands: Command[] = [check, list, hooks, merge, passed, stats];

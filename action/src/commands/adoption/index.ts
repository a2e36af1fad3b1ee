import type { Command } from "../../command.ts";
import { init } from "./init.ts";

export const commands: Command[] = [init];

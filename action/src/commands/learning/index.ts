import type { Command } from "../../command.ts";
import { record } from "./record.ts";

export const commands: Command[] = [record];

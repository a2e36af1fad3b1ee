import type { Command } from "../../command.ts";
import { explain } from "./explain.ts";
import { forecast } from "./forecast.ts";
import { frontier } from "./frontier.ts";
import { plan } from "./plan.ts";
import { validate } from "./validate.ts";

export const commands: Command[] = [plan, explain, frontier, forecast, validate];

import { getInput } from "@actions/core";
import { availableIn, invoke, type Option } from "./command.ts";
import { commands } from "./commands/index.ts";
import { asFailure, Failure } from "./failure.ts";
import { enter } from "./host/files.ts";
import { workflowUi } from "./host/workflow-ui.ts";

const ui = workflowUi();

function input(name: string, option: Option): string | string[] | boolean | undefined {
  const text = getInput(name);
  if (text === "") return undefined;
  if (option.repeats) return text.split("\n").flatMap((line) => line.trim() || []);
  if (option.value) return text;
  if (/^(true|false)$/i.test(text)) return /^true$/i.test(text);
  throw new Failure("input", `the input \`${name}\` must be \`true\` or \`false\`, but is \`${text}\``);
}

async function main(): Promise<void> {
  const name = getInput("command").toLowerCase() || "plan";
  const available = commands.filter((command) => availableIn("action", command));
  const command = available.find((command) => command.name === name);
  if (!command) {
    const accepted = available.map((command) => `\`${command.name}\``).join(", ");
    throw new Failure("input", `there is no command \`${name}\`. Accepted: ${accepted}.`);
  }
  enter(getInput("working-directory") || ".");
  await invoke(command, input, ui);
}

function end(error: unknown): void {
  ui.fail(asFailure(error));
  process.exitCode = 1;
}

process.on("uncaughtException", (error) => {
  end(error);
  process.exit();
});
await main().catch(end);
// A request that was given up on may still hold its socket open.
process.stdout.write("", () => process.exit());

#!/usr/bin/env node
import { CommanderError, Command as Program } from "commander";
import { version } from "../../package.json";
import { availableIn, type Command, invoke } from "./command.ts";
import { commandGroups } from "./commands/index.ts";
import { asFailure, exitCodes, systemCode } from "./failure.ts";
import { enter } from "./host/files.ts";
import { terminalUi } from "./host/terminal-ui.ts";

const ui = terminalUi();

function register(program: Program, command: Command): void {
  const sub = program.command(command.name).description(command.about);
  if (command.operands) sub.argument(command.operands.usage, command.operands.about);
  const keys = new Map<string, string>();
  for (const [name, option] of Object.entries(command.options).filter(([, option]) => availableIn("cli", option))) {
    const flag = sub.createOption(option.value ? `--${name} <${option.value}>` : `--${name}`, option.about);
    if (option.repeats) flag.argParser((value, earlier: string[] = []) => [...earlier, value]);
    sub.addOption(flag.default(option.default));
    keys.set(name, flag.attributeName());
  }
  const examples = command.examples.map(
    ([args, about]) => `  # ${about}\n  ${`ci-planner ${command.name} ${args}`.trim()}`,
  );
  sub.addHelpText("after", `\nExamples:\n${examples.join("\n\n")}`);
  sub.action(() => invoke(command, (name) => sub.getOptionValue(keys.get(name) ?? name), ui, sub.args));
}

function createProgram(): Program {
  const codes = Object.values(exitCodes).map(({ code, meaning }) => `  ${String(code).padEnd(3)} ${meaning}`);
  const program = new Program("ci-planner")
    .description("Plans the cheapest way to run the work that a change needs, and still finish on time.")
    .version(version)
    .option("-C <folder>", "Work in this folder")
    .enablePositionalOptions()
    .showHelpAfterError("Add --help for the flags and examples.")
    .addHelpText("after", "\nExamples:\n  ci-planner init\n  ci-planner plan --target 8m\n  ci-planner plan --help")
    .addHelpText("after", `\nExit codes:\n  0   success\n${codes.join("\n")}`)
    .hook("preSubcommand", (self) => enter(self.getOptionValue("C") ?? "."))
    .exitOverride();
  for (const [heading, commands] of Object.entries(commandGroups)) {
    program.commandsGroup(`${heading}:`);
    for (const command of commands.filter((command) => availableIn("cli", command))) register(program, command);
  }
  return program.helpCommand(false);
}

function end(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode && exitCodes.input.code;
    return;
  }
  const failure = asFailure(error);
  ui.fail(failure);
  process.exitCode = exitCodes[failure.kind].code;
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error) => (systemCode(error) === "EPIPE" ? undefined : end(error)));
process.on("uncaughtException", (error) => {
  end(error);
  process.exit();
});
await createProgram().parseAsync().catch(end);

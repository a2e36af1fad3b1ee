#!/usr/bin/env node
import { CommanderError, Command as Program } from "commander";
import { version } from "../../package.json";
import { type CommandSpec, describeCommands } from "./core.ts";
import { catchStrayErrors, INTERNAL_FAULT, lastWords } from "./failure.ts";
import { run } from "./session.ts";

const { groups, exitCodes } = describeCommands();

function register(program: Program, command: CommandSpec): void {
  const sub = program.command(command.name).description(command.about);
  if (command.operands) sub.argument(...command.operands);
  const flags = new Map<string, string[]>();
  for (const { name, value, about, default: usual } of command.flags.filter(({ only }) => only !== "action")) {
    sub.addOption(sub.createOption(value ? `--${name} <${value}>` : `--${name}`, about).default(usual ?? undefined));
    sub.on(`option:${name}`, (given?: string) => flags.set(name, (flags.get(name) ?? []).concat(given ?? [])));
  }
  const examples = command.examples.map(
    ([args, about]) => `  # ${about}\n  ${`ci-planner ${command.name} ${args}`.trim()}`,
  );
  sub.addHelpText("after", `\nExamples:\n${examples.join("\n\n")}`);
  sub.action(async () => {
    const typed = { command: command.name, folder: program.getOptionValue("C"), flags: [...flags], operands: sub.args };
    const code = await run("cli", { typed });
    process.exitCode ||= code;
  });
}

function createProgram(): Program {
  const codes = exitCodes.map(({ code, meaning }) => `  ${String(code).padEnd(3)} ${meaning}`);
  const program = new Program("ci-planner")
    .description("Plans the cheapest way to run the work that a change needs, and still finish on time.")
    .version(version)
    .option("-C <folder>", "Work in this folder")
    .enablePositionalOptions()
    .showHelpAfterError("Add --help for the flags and examples.")
    .addHelpText("after", "\nExamples:\n  ci-planner init\n  ci-planner plan --target 8m\n  ci-planner plan --help")
    .addHelpText("after", `\nExit codes:\n  0   success\n${codes.join("\n")}`)
    .exitOverride();
  for (const [heading, commands] of groups) {
    program.commandsGroup(`${heading}:`);
    for (const command of commands.filter(({ only }) => only !== "action")) register(program, command);
  }
  return program.helpCommand(false);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode && exitCodes.find(({ kind }) => kind === "input")?.code;
  } else {
    process.stderr.write(`error: ${lastWords(error)}\n`);
    process.exitCode = INTERNAL_FAULT;
  }
}

catchStrayErrors(fail);
await createProgram().parseAsync().catch(fail);

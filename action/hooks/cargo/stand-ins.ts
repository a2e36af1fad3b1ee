// Puts stand_in.rs between Cargo and the tests. The packages and features of the build stay those of the plain command.
import { existsSync, linkSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { ask, isWindows } from "../shared/program.ts";
import { type CargoCommand, type Settings, splitOptions, takeOption, type Words, wordsOf } from "./command.ts";

const EXE = isWindows ? ".exe" : "";
const isRelativePath = (program: string) => /[\\/]/.test(program) && !isAbsolute(program);
const runnerVariable = (target: string) => `CARGO_TARGET_${target.toUpperCase().replace(/[-.]/g, "_")}_RUNNER`;

function writeList(path: string, entries: string[]): void {
  writeFileSync(path, entries.map((entry) => `${entry}\0`).join(""));
}

function fromVariable(words: string[]): string[] {
  return words.map((word, index) => (index === 0 && isRelativePath(word) ? resolve(word) : word));
}

/** A relative path in a file of settings starts at the folder above that file's. */
function fromSettings(command: CargoCommand, table: string, [program = "", ...args]: string[]): string[] {
  if (!isRelativePath(program)) return [program, ...args];
  const lines = command.askSettings("--show-origin", table).output?.split(/\r?\n/) ?? [];
  const origin = lines.find((line) => line.replaceAll("\\\\", "\\").includes(program))?.match(/["'],? # (.*)$/)?.[1];
  return [resolve(origin && existsSync(origin) ? dirname(dirname(resolve(origin))) : ".", program), ...args];
}

function compile(hook: string, command: CargoCommand, settings: Settings): string {
  const program = join(hook, `stand_in${EXE}`);
  if (existsSync(program)) return program;
  const built = join(mkdtempSync(join(hook, "build-")), `stand_in${EXE}`);
  const named = process.env.RUSTC ?? process.env.CARGO_BUILD_RUSTC ?? settings.build?.rustc;
  const source = ["--edition=2021", "--cap-lints=allow", "-Cstrip=symbols", join(hook, "stand_in.rs"), "-o", built];
  const args = [...(named ? [] : command.toolchain), ...source];
  // A machine may have no linker but the team's.
  const linkers = Object.values(settings.target ?? {}).flatMap(({ linker }) =>
    linker ? [[`-Clinker=${linker}`]] : [],
  );
  let errors = "";
  for (const linker of [[], ...linkers]) {
    const answer = ask(named ?? "rustc", [...args, ...linker]);
    errors ||= answer.errors;
    if (answer.output === undefined) continue;
    if (!existsSync(program)) renameSync(built, program);
    return program;
  }
  throw new Error(`The hook for Cargo needs a \`rustc\` on PATH that can link a program for this machine.\n${errors}`);
}

/** Cargo before 1.86 adds a runner's list to the one that it should replace. */
function joinsLists(command: CargoCommand): boolean {
  const minor = ask("cargo", [...command.toolchain, "--version"]).output?.match(/ 1\.(\d+)/)?.[1];
  return Number(minor) < 86;
}

export class StandIns {
  /** Why they cannot be used, in words that fit "it has ...". */
  readonly obstacle?: string;
  readonly #hook: string;
  readonly #command: CargoCommand;
  readonly #settings: Settings;
  readonly #configured: [string, Words][];
  readonly #variables = Object.keys(process.env).filter((name) => /^CARGO_TARGET_.+_RUNNER$/.test(name));

  constructor(hook: string, command: CargoCommand, settings: Settings) {
    [this.#hook, this.#command, this.#settings] = [hook, command, settings];
    this.#configured = Object.entries(settings.target ?? {}).flatMap(([key, { runner }]) =>
      runner ? [[key, runner]] : [],
    );
    const lists = this.#configured.filter(([, runner]) => Array.isArray(runner)).length;
    if (/\s/.test(hook) && this.#configured.length + this.#variables.length > lists) {
      this.obstacle = "a target runner that is not a list, and a temporary folder with a space in its path";
    } else if (lists > 0 && joinsLists(command)) {
      this.obstacle = "a target runner that is a list, and a Cargo older than 1.86";
    }
  }

  /** Gives Cargo's arguments. The packages in `exceptions` are taken if `rest` is false, and left if it is true. */
  install(rest: boolean, exceptions: string[]): string[] {
    const [command, { env }, folder] = [this.#command, process, mkdtempSync(join(this.#hook, "run-"))];
    const program = compile(this.#hook, command, this.#settings);
    let copies = 0;
    const standIn = (words: string[], name = `runner-${copies++}`) => {
      writeList(join(folder, `${name}.words`), words);
      linkSync(program, join(folder, name + EXE));
      return join(folder, name + EXE);
    };

    const isGivenAsOption = command.values("--config").some((setting) => setting.includes("runner"));
    const overrides = this.#configured.map(([key, runner]): [string, Words] => {
      const variable = isGivenAsOption ? undefined : env[runnerVariable(key)];
      const path = standIn(
        variable ? fromVariable(wordsOf(variable)) : fromSettings(command, "target", wordsOf(runner)),
      );
      return [`target.${JSON.stringify(key)}.runner`, Array.isArray(runner) ? [path] : path];
    });
    // Cargo prefers a target's own runner, and refuses two conditions that both hold.
    const conditions = this.#configured.flatMap(([key]) => key.match(/^cfg\((.*)\)$/s)?.[1] ?? []);
    overrides.push([`target.${JSON.stringify(`cfg(not(any(${conditions.join(",")})))`)}.runner`, [standIn([])]]);

    const named = env.RUSTDOC ?? env.CARGO_BUILD_RUSTDOC;
    const configured = [this.#settings.build?.rustdoc ?? "rustdoc"];
    // Under the name rustdoc it would start itself on Windows, which looks first in a program's own folder.
    const rustdoc = standIn(named ? fromVariable([named]) : fromSettings(command, "build", configured), "doctests");
    overrides.push(["build.rustdoc", rustdoc]);

    // Tests get the team's values back.
    const variables = [...this.#variables, "RUSTDOC"].flatMap((name) => {
      const value = env[name];
      if (value) env[name] = name === "RUSTDOC" ? rustdoc : standIn(fromVariable(wordsOf(value)));
      return value ? [name, value] : [];
    });
    writeList(join(folder, "variables"), variables);
    writeList(join(folder, "exceptions"), exceptions);
    if (rest) writeList(join(folder, "rest"), []);

    // A `--config` after the subcommand makes Cargo forget those before it.
    const added = overrides.flatMap(([key, value]) => ["--config", `${key}=${JSON.stringify(value)}`]);
    const [options, tail] = splitOptions(command.args);
    return takeOption(options, "--config").values.length > 0
      ? command.with([...options, ...added, ...tail])
      : command.with(command.args, [...command.globals, ...added]);
  }
}

import type { Ui } from "./ui.ts";

/** A flag of the command line and, under the same name, an input of the Action. */
export interface Option {
  readonly about: string;
  /** Names the value in help. An option without one is a switch. */
  readonly value?: string;
  /** May be given several times; in the Action, one value a line. */
  readonly repeats?: true;
  readonly default?: string;
  readonly only?: Ui["entry"];
}

type ValueOf<O extends Option> = O extends { repeats: true }
  ? string[]
  : O extends { default: string }
    ? string
    : O extends { value: string }
      ? string | undefined
      : boolean;

export type Values<Options extends Record<string, Option>> = {
  readonly [Name in keyof Options]: ValueOf<Options[Name]>;
};

/** One declaration gives the flags, the help, the inputs in action.yml and the reference page. */
export interface Command<Options extends Record<string, Option> = Record<string, Option>> {
  readonly name: string;
  readonly about: string;
  readonly only?: Ui["entry"];
  readonly options: Options;
  /** Arguments of the command line, in commander's notation: `<file...>`, `[name]`. */
  readonly operands?: { readonly usage: string; readonly about: string };
  /** The Action's outputs, each with its meaning. */
  readonly outputs?: Readonly<Record<string, string>>;
  /** Arguments after the command's name, each with what they do. */
  readonly examples: readonly (readonly [args: string, about: string])[];
  /** Throws a `Failure` to end with another exit code than 0. */
  run(values: Values<Options>, ui: Ui, operands: string[]): Promise<void>;
}

export function defineCommand<const Options extends Record<string, Option>>(command: Command<Options>): Command {
  return command as Command;
}

export function availableIn(entry: Ui["entry"], item: { readonly only?: Ui["entry"] }): boolean {
  return (item.only ?? entry) === entry;
}

/** Runs a command on the values that an entry point found for its options. */
export function invoke(
  command: Command,
  given: (name: string, option: Option) => string | string[] | boolean | undefined,
  ui: Ui,
  operands: string[] = [],
): Promise<void> {
  const values = Object.entries(command.options).map(([name, option]) => {
    const absent = option.repeats ? [] : option.value ? option.default : false;
    return [name, (availableIn(ui.entry, option) ? given(name, option) : undefined) ?? absent];
  });
  return command.run(Object.fromEntries(values), ui, operands);
}

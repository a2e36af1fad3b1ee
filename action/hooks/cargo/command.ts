// A command line of Cargo, and what Cargo says about its settings and packages.
import { dirname } from "node:path";
import { ask } from "../shared/program.ts";
import { type Failure, failureOf } from "../shared/share.ts";

export const EXCUSE = "ci-planner: That is no error here, since other jobs have the packages with tests.\n";

export type Words = string | string[];

export interface Settings {
  alias?: Record<string, Words>;
  build?: { rustc?: string; rustdoc?: string };
  target?: Record<string, { runner?: Words; linker?: string }>;
}

export interface Member {
  name: string;
  folder: string;
}

export interface Workspace {
  root: string;
  members: Member[];
  /** The packages that the command tests, if that is plain from its arguments. */
  selected?: Member[];
}

interface Metadata {
  workspace_root: string;
  workspace_default_members?: string[];
  packages: { id: string; name: string; manifest_path: string }[];
}

export const wordsOf = (words: Words): string[] => (typeof words === "string" ? (words.match(/\S+/g) ?? []) : words);

/** The arguments before `--`, and the others with it. */
export function splitOptions(args: string[]): [string[], string[]] {
  const at = args.includes("--") ? args.indexOf("--") : args.length;
  return [args.slice(0, at), args.slice(at)];
}

/** The values of an option in any of its spellings, and the arguments without it. */
export function takeOption(args: string[], ...names: string[]): { values: string[]; others: string[] } {
  const [options, tail] = splitOptions(args);
  const [values, others]: [string[], string[]] = [[], []];
  for (let at = 0; at < options.length; at += 1) {
    const arg = options[at] ?? "";
    const name = names.find((name) => arg === name || arg.startsWith(name.length === 2 ? name : `${name}=`));
    if (name === undefined) others.push(arg);
    else values.push(arg === name ? (options[++at] ?? "") : arg.slice(name.length).replace(/^=/, ""));
  }
  return { values, others: [...others, ...tail] };
}

function matcher(pattern: string): RegExp {
  return new RegExp(
    `^${pattern.replace(/[^\w*?-]/g, "\\$&").replace(/[*?]/g, (sign) => (sign === "*" ? ".*" : "."))}$`,
  );
}

export class CargoCommand {
  /** `+nightly`, which rustup takes off. */
  readonly toolchain: string[];
  /** The options before the subcommand. */
  readonly globals: string[];
  readonly subcommand: string;
  readonly args: string[];
  #settings?: Settings;

  constructor(args: string[]) {
    this.toolchain = args[0]?.startsWith("+") ? args.slice(0, 1) : [];
    let at = this.toolchain.length;
    while (args[at]?.startsWith("-")) at += ["--color", "--config", "-C", "-Z"].includes(args[at] ?? "") ? 2 : 1;
    this.globals = args.slice(this.toolchain.length, at);
    this.subcommand = args[at] ?? "";
    this.args = args.slice(at + 1);
  }

  with(args: string[], globals = this.globals): string[] {
    return [...this.toolchain, ...globals, this.subcommand, ...args];
  }

  values(...names: string[]): string[] {
    return takeOption([...this.globals, ...this.args], ...names).values;
  }

  has(...names: string[]): boolean {
    return [...this.globals, ...splitOptions(this.args)[0]].some((arg) => names.includes(arg));
  }

  #passed(...names: string[]): string[] {
    return names.flatMap((name) => this.values(name).flatMap((value) => [name, value]));
  }

  /** Cargo has no stable way to show its merged settings, so this one question is asked as of a nightly. */
  askSettings(...args: string[]) {
    const question = ["-Zunstable-options", ...this.#passed("-Z", "-C", "--config"), "config", "get", ...args];
    return ask("cargo", [...this.toolchain, ...question], { RUSTC_BOOTSTRAP: "1" });
  }

  get settings(): Settings | undefined {
    this.#settings ??= JSON.parse(this.askSettings("--format=json").output ?? "null") ?? undefined;
    return this.#settings;
  }

  /** The command that this one is an alias of. */
  expanded(): CargoCommand | undefined {
    const variable = process.env[`CARGO_ALIAS_${this.subcommand.toUpperCase().replaceAll("-", "_")}`];
    const aliases = new Map(Object.entries({ t: "test", ...this.settings?.alias }));
    const alias = variable ?? aliases.get(this.subcommand);
    if (alias === undefined) return undefined;
    return new CargoCommand([...this.toolchain, ...this.globals, ...wordsOf(alias), ...this.args]);
  }

  workspace(manifest = this.values("--manifest-path", "-m").at(-1)): Workspace | undefined {
    const place = manifest === undefined ? [] : ["--manifest-path", manifest];
    const question = ["metadata", "--no-deps", "--format-version=1", ...place];
    const { output } = ask("cargo", [...this.toolchain, ...this.#passed("-Z", "-C", "--config"), ...question]);
    if (output === undefined) return undefined;
    const metadata: Metadata = JSON.parse(output);
    const members = metadata.packages.map(({ id, name, manifest_path }) => ({
      id,
      name,
      folder: dirname(manifest_path),
    }));
    const defaults = metadata.workspace_default_members;
    const selected = this.#select(members, defaults && members.filter(({ id }) => defaults.includes(id)));
    return { root: metadata.workspace_root, members, selected };
  }

  #select(members: Member[], defaults?: Member[]): Member[] | undefined {
    // In `-qp name`, the option hides behind another.
    if (splitOptions(this.args)[0].some((arg) => /^-[qrv]+[^qrv]/.test(arg))) return undefined;
    const isAll = this.has("--workspace", "--all");
    const patterns = (isAll ? this.values("--exclude") : this.values("--package", "-p")).map(matcher);
    if (!patterns.every((pattern) => members.some(({ name }) => pattern.test(name)))) return undefined;
    if (!isAll && patterns.length === 0) return defaults;
    return members.filter(({ name }) => patterns.some((pattern) => pattern.test(name)) !== isAll);
  }
}

/** A test's output, from its panic on. */
export function failureIn(output: string): Failure {
  const message = output.slice(Math.max(0, output.search(/^thread '.*panicked at/m)));
  return failureOf(message.replace(/^note: run with `RUST_BACKTRACE.*/m, ""));
}

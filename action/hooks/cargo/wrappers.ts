// Subcommands that start `cargo test` themselves.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { type Ending, isWindows, print, run } from "../shared/program.ts";
import { type Event, Share } from "../shared/share.ts";
import { type CargoCommand, EXCUSE } from "./command.ts";

/** These start the program in `CARGO`, which Cargo sets to itself. So they are started without Cargo. */
export const WRAPPERS = ["hack", "llvm-cov"];

export const shimIn = (hook: string) => join(hook, "bin", isWindows ? "cargo.cmd" : "cargo");

function findSubcommand(name: string): string | undefined {
  const { PATH: path = "", CARGO_HOME: home = join(homedir(), ".cargo") } = process.env;
  const folders = [...path.split(delimiter), join(home, "bin")];
  return folders.map((folder) => join(folder, `cargo-${name}${isWindows ? ".exe" : ""}`)).find(existsSync);
}

/** Whether packages were found so far, and all belong to other jobs. */
function isIdle(hook: string): boolean {
  const records = readdirSync(join(hook, "events")).map((name) => readFileSync(join(hook, "events", name), "utf8"));
  const events: Event[] = records.flatMap((record) => record.match(/.+/g) ?? []).map((line) => JSON.parse(line));
  const units = events.flatMap((event) => (event.type === "found" ? [event.unit] : []));
  const share = units.length > 0 ? new Share(hook) : undefined;
  return share !== undefined && !units.some((unit) => share.takes(unit));
}

/** `setting` judges the whole run, and stands elsewhere in the team's command. */
export async function wrapper(hook: string, command: CargoCommand, setting?: string): Promise<Ending> {
  const program = findSubcommand(command.subcommand);
  if (!program) return run("cargo", command.with(command.args));
  const hasThreshold = command.args.some((arg) => /^--fail-(under|uncovered)-/.test(arg));
  const whole = hasThreshold ? "a coverage threshold" : setting;
  if (whole) {
    if (!new Share(hook, { whole }).takesRest) return { code: 0 };
    process.env.CI_PLANNER_WHOLE = whole;
  }
  const [toolchain] = command.toolchain;
  if (toolchain) process.env.RUSTUP_TOOLCHAIN = toolchain.slice(1);
  Object.assign(process.env, { CARGO: shimIn(hook), CI_PLANNER_NODE: process.execPath });
  const ending = await run(program, [command.subcommand, ...command.args]);
  // A coverage report fails if nothing ran.
  if (ending.code !== 1 || whole || command.subcommand !== "llvm-cov" || !isIdle(hook)) return ending;
  print(2, EXCUSE);
  return { code: 0 };
}

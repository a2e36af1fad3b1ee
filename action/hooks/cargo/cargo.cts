// Runs in place of `cargo`, and finds out whether the command runs tests.
import { join } from "node:path";
import { type Ending, endAs, isWindows, leavePath, realPath, run } from "../go/shim.ts";
import { Share } from "../shared/share.ts";
import { CargoCommand } from "./command.ts";
import { nextest, placeOfRun } from "./nextest.ts";
import { cargoTest } from "./test.ts";

const SHIM = join(__dirname, "bin", isWindows ? "cargo.cmd" : "cargo");
/** These start the program in `CARGO`, which Cargo sets to itself. So they are started without Cargo. */
const WRAPPERS = ["hack", "llvm-cov"];

async function wrapper(command: CargoCommand): Promise<Ending> {
  const threshold = command.args.find((arg) => /^--fail-(under|uncovered)-/.test(arg))?.split("=")[0];
  if (threshold) {
    const share = new Share(__dirname, { whole: `\`${threshold}\`` });
    if (!share.takesRest) return { code: 0 };
    process.env.CI_PLANNER_WHOLE = `\`${threshold}\``;
  }
  const [toolchain] = command.toolchain;
  if (toolchain) process.env.RUSTUP_TOOLCHAIN = toolchain.slice(1);
  Object.assign(process.env, { CARGO: SHIM, CI_PLANNER_NODE: process.execPath });
  return run(`cargo-${command.subcommand}`, [command.subcommand, ...command.args]);
}

async function main(args: string[]): Promise<Ending> {
  leavePath(__dirname);
  if (process.env.CARGO && realPath(process.env.CARGO) === realPath(SHIM)) delete process.env.CARGO;
  const whole = process.env.CI_PLANNER_WHOLE;
  delete process.env.CI_PLANNER_WHOLE;
  const seen = new Set<string>();
  let command: CargoCommand | undefined = new CargoCommand(args);
  for (; command?.subcommand && !seen.has(command.subcommand); command = command.expanded()) {
    const { subcommand } = command;
    seen.add(subcommand);
    if (command.has("--no-run", "--help", "-h", "--version", "-V", "--unit-graph")) break;
    if (subcommand === "test")
      return command.args.includes("--list") ? run("cargo", args) : cargoTest(__dirname, command, whole);
    if (subcommand === "nextest" && placeOfRun(command.args) >= 0) return nextest(__dirname, command, whole);
    if (WRAPPERS.includes(subcommand)) return wrapper(command);
  }
  return run("cargo", args);
}

endAs(main(process.argv.slice(2)));

// Runs in place of `cargo`, and finds out whether the command runs tests.
import { type Ending, endAs, HOOK, leavePath, realPath, run } from "../shared/program.ts";
import { CargoCommand } from "./command.ts";
import { nextest, placeOfRun } from "./nextest.ts";
import { cargoTest } from "./test.ts";
import { shimIn, WRAPPERS, wrapper } from "./wrappers.ts";

async function main(args: string[]): Promise<Ending> {
  leavePath(HOOK);
  const { CARGO: cargo, CI_PLANNER_WHOLE: whole } = process.env;
  if (cargo && realPath(cargo) === realPath(shimIn(HOOK))) delete process.env.CARGO;
  delete process.env.CI_PLANNER_WHOLE;

  const seen = new Set<string>();
  let command: CargoCommand | undefined = new CargoCommand(args);
  for (; command?.subcommand && !seen.has(command.subcommand); command = command.expanded()) {
    const { subcommand } = command;
    seen.add(subcommand);
    if (command.has("--no-run", "--help", "-h", "--version", "-V", "--unit-graph")) break;
    if (subcommand === "test" && command.args.includes("--list")) break;
    if (subcommand === "test") return cargoTest(HOOK, command, whole);
    if (subcommand === "nextest" && placeOfRun(command.args) >= 0) return nextest(HOOK, command, whole);
    if (WRAPPERS.includes(subcommand)) return wrapper(HOOK, command, whole);
  }
  return run("cargo", args);
}

endAs(main(process.argv.slice(2)));

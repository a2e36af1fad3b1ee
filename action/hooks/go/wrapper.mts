// Starts a program that `go run` has built, with the hook first on PATH again.
import { delimiter, join } from "node:path";
import { endAs, HOOK, run } from "../shared/program.ts";

const [program = "", ...args] = process.argv.slice(2);
process.env.PATH = [join(HOOK, "bin"), process.env.PATH].join(delimiter);
process.env.CI_PLANNER_NODE = process.execPath;
endAs(run(program, args));

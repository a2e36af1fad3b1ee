// Narrows a run after Playwright has applied all its own filters, and before it hands tests to workers.
//
// Playwright has no public place for that. A reporter's `preprocess` is recent and comes before `--shard`, and a list
// of files or tests changes what `test.only` and `--shard` select. So the hook joins Playwright's list of tasks.
import Module from "node:module";
import { leaveEnvironment, passOn } from "../shared/preload.ts";
import { Share, type Start } from "../shared/share.ts";
import { mayHaveTests, narrow, neededBy } from "./choice.ts";
import { before, type Run, type TaskRunner } from "./internals.ts";
import { recordOutcomes } from "./outcomes.ts";

/** Newer versions bundle the whole runner into one file. */
const taskRunnerFile = /[\\/]playwright[\\/]lib[\\/]runner[\\/](taskRunner|index)\.js$/;

function parallelism({ config, projects }: Run["config"]): Start {
  const helping = neededBy(projects);
  const divided = projects.filter((project) => !helping.has(project));
  const allowed = divided.reduce((sum, { project }) => sum + (project.workers ?? config.workers), 0);
  return { workers: Math.min(config.workers, allowed), spreads: divided.every((project) => project.fullyParallel) };
}

/** An exit in the global set-up, or while files load, comes before the record can show that any test is due. */
function refuseEarlyExit(code: number): void {
  if (code !== 0) return;
  console.error("ci-planner: Playwright exited before its run was over. Look for a call of process.exit.");
  process.exitCode = 1;
}

function joinTasks(runner: TaskRunner, run: Run): void {
  // Only a command that runs tests has this task. `--list` and `merge-reports` have not.
  const task = runner._tasks?.find(({ title }) => title === "create phases");
  if (!task) return;
  leaveEnvironment(__dirname);
  const share = new Share(__dirname, parallelism(run.config));
  if (!mayHaveTests(share, run.config.projects)) {
    // This spares the web server and the global set-up. The start that takes the rest still finds every test.
    runner._tasks = [];
    return;
  }
  const { setup } = task;
  process.on("exit", refuseEarlyExit);
  before(runner._reporter, "onEnd", () => process.off("exit", refuseEarlyExit));
  task.setup = async (...given) => {
    const units = narrow(run.rootSuite, share);
    await setup.apply(task, given);
    recordOutcomes(run, runner._reporter, units, share);
  };
}

function hook(prototype: TaskRunner | undefined): void {
  if (!prototype?.run) return;
  const original = prototype.run;
  prototype.run = function (run, ...others) {
    joinTasks(this, run);
    return original.call(this, run, ...others);
  };
}

interface Compiling {
  _compile(source: string, file: string, ...others: unknown[]): unknown;
  taskRunner?: TaskRunner;
}

passOn(__dirname);
const loader = Module.prototype as unknown as Compiling;
const compile = loader._compile;
loader._compile = function (source, file, ...others) {
  if (!taskRunnerFile.test(file)) return compile.call(this, source, file, ...others);
  // The bundle does not export the class.
  const exposing = `${source}\n;if (typeof TaskRunner === "function") module.taskRunner = TaskRunner.prototype;`;
  const result = compile.call(this, exposing, file, ...others);
  hook(this.taskRunner);
  return result;
};

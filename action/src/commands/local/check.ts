import { userInfo } from "node:os";
import { defineCommand, type Values } from "../../command.ts";
import {
  Check,
  type Here,
  type Inputs,
  type Moment,
  Planner,
  plannedMoment,
  type Source,
  type Summing,
  spokenTime,
  sumUp,
} from "../../core.ts";
import { Failure, messageOf } from "../../failure.ts";
import { changesSince } from "../../host/changes.ts";
import { today } from "../../host/clock.ts";
import { headCommit } from "../../host/git.ts";
import { connect } from "../../host/github.ts";
import { TOKEN_VARIABLES } from "../../host/github-site.ts";
import { lockMachine } from "../../host/lock.ts";
import { holdingSignals, stopSignal } from "../../host/signals.ts";
import { loadStores } from "../../host/store.ts";
import type { Ui } from "../../ui.ts";
import { configOption } from "../options.ts";
import { discover } from "../planning/discover.ts";
import { readConfig, selectBy } from "../planning/prepare.ts";
import { Execution } from "./execute.ts";
import { MergeGate } from "./gate.ts";
import { here, ProjectState } from "./machine.ts";
import { Progress } from "./progress.ts";
import { changesSinceAny, dropHookVariables, messageFile, pushedCommits, Staged } from "./staged.ts";

const options = {
  ...configOption,
  message: { value: "file", about: "At `commit`, the message's file. Suites find it in $CI_PLANNER_MESSAGE_FILE" },
  base: { value: "ref", about: "At `push`, select by what changed since this. Default: the branch's upstream" },
  stdin: { about: "At `push`, read what is pushed from standard input, as git gives it to the hook" },
  pull: { value: "number", about: "At `merge`, the pull request. Default: the one that is checked out" },
  offline: { about: "At `merge`, run the suites and post nothing" },
  cpus: { value: "number", about: "The cores to use. 1 runs one suite at a time. Default: all" },
  "keep-going": { about: "Start the remaining suites even after one has failed" },
} as const;

type CheckValues = Values<typeof options>;

const seconds = () => performance.now() / 1000;

/** Selects by what is pushed. Gives the reason if there is nothing to check. */
function selectForPush(planner: Planner, { base, stdin }: CheckValues): string | undefined {
  const pushed = stdin ? pushedCommits().filter(({ commit }) => commit) : undefined;
  const own = pushed?.filter(({ commit }) => commit === headCommit());
  if (pushed?.length === 0) return "No commit is pushed, so nothing ran.";
  if (own?.length === 0) return "What is pushed is not what is checked out, so it was not checked.";
  selectBy(
    planner,
    base ? changesSince(base) : own ? changesSinceAny(own[0]?.replaces) : changesSinceAny("@{push}", "@{upstream}"),
  );
  return undefined;
}

/** One `ci-planner check`, from its turn at the lock to its line in the journal. */
class Checking {
  readonly #values: CheckValues;
  readonly #ui: Ui;
  readonly #config: Source;
  readonly #planner: Planner;
  readonly #moment: Moment;
  readonly #here: Here;
  #queued = 0;
  #inputs: Inputs = {};

  constructor(values: CheckValues, ui: Ui, moment: string) {
    this.#values = values;
    this.#ui = ui;
    this.#config = readConfig(values.config);
    this.#planner = new Planner({ config: this.#config, moment });
    this.#moment = plannedMoment(this.#planner);
    this.#here = here(values.cpus);
  }

  async run(): Promise<void> {
    const [values, ui, moment] = [this.#values, this.#ui, this.#moment];
    const staged = moment === "commit" ? new Staged() : undefined;
    if (staged) selectBy(this.#planner, staged.changes);
    if (values.message) process.env.CI_PLANNER_MESSAGE_FILE = messageFile(values.message);
    const idle = moment === "push" ? selectForPush(this.#planner, values) : undefined;
    const check = new Check(this.#planner, {
      here: this.#here,
      staged: staged?.files ?? [],
      hasMessage: Boolean(values.message),
    });
    for (const remark of check.remarks()) ui.log(remark);
    const empty = idle ?? check.whyEmpty();
    if (empty) return ui.print(empty);

    const isGate = moment === "merge" && !values.offline;
    const github = isGate ? connect({ entry: "cli" }) : undefined;
    for (const name of TOKEN_VARIABLES) delete process.env[name];
    if (isGate && !github) ui.log("This checkout is of no GitHub repository, so nothing is posted.");
    const gate = github && (await MergeGate.open(check, github, values.pull));
    const state = new ProjectState(values.config);
    if (staged?.enter()) ui.log("Some files are only partly staged, so the suites run in a copy of what is staged.");

    const summing = await holdingSignals(() => this.#journalled(check, state, gate, staged));
    if (!summing) return ui.print(`No suite at \`${moment}\` has anything to run.`);
    const headline = `\`${moment}\` ${summing.headline}`;
    if (!summing.passed) throw new Failure("failed", [...summing.failures, headline].join("\n\n"));
    ui.print(`${headline}.`);
  }

  async #journalled(
    check: Check,
    state: ProjectState,
    gate?: MergeGate,
    staged?: Staged,
  ): Promise<Summing | undefined> {
    const started = seconds();
    let passed: boolean | undefined;
    try {
      await gate?.begin();
      const waited = this.#moment !== "commit" && this.#moment !== "push" && (await this.#takeTurn(gate));
      if (waited) await gate?.resume();
      const summing = await this.#execute(check, state);
      if (!summing || summing.interrupted) return summing;
      if (summing.passed && staged?.wasChanged()) {
        passed = false;
        throw new Failure(
          "failed",
          "staged files changed while the suites ran\n  Review and stage the changes, and commit again.",
        );
      }
      await gate?.conclude(summing, this.#ui);
      passed = summing.passed;
      return summing;
    } finally {
      await gate?.abandon(this.#ui);
      const spent = seconds() - started - this.#queued;
      this.#remember(() => {
        if (passed !== undefined && this.#moment === "merge") this.#estimateHosted(check);
        state.addToJournal(check.journalLine(today(), passed, spent, this.#queued));
      });
    }
  }

  /** Says whether it had to wait. */
  async #takeTurn(gate?: MergeGate): Promise<boolean> {
    const [started, since] = [seconds(), new Date().toTimeString().slice(0, 5)];
    const user = process.env.USER || process.env.USERNAME || userInfo().uid;
    const about = `${gate?.title ?? `\`${this.#moment}\``} in ${process.cwd()} (user ${user}, process ${process.pid}, started ${since})`;
    let [ahead, progress] = ["", undefined as Progress | undefined];
    await lockMachine(about, (holder, others) => {
      const line = `Waiting for ${holder}${others > 0 ? `, and ${others} more` : ""}`;
      progress ??= new Progress(this.#ui, () => `Queued for ${spokenTime(seconds() - started)}`);
      if (line !== ahead) progress.say(line);
      ahead = line;
    }).finally(() => progress?.end());
    this.#queued = ahead ? seconds() - started : 0;
    if (stopSignal()) throw new Failure("failed", "the check was interrupted before its turn");
    return ahead !== "";
  }

  /** There is no result if no suite has a unit to run. */
  async #execute(check: Check, state: ProjectState): Promise<Summing | undefined> {
    const [ui, moment, started] = [this.#ui, this.#moment, seconds()];
    const committed = moment === "commit" ? [] : await loadStores(this.#values.config, ui);
    this.#inputs = {
      found: await discover(this.#planner, ui),
      stores: [...state.timings(moment), ...committed],
      today: today(),
    };
    const run = check.plan(this.#inputs, this.#values["keep-going"]);
    const job = run.job();
    if (!job) return undefined;
    const logs = state.newLogFolder(moment);
    if (moment !== "commit") ui.log(`Logs: ${logs}`);
    const receipt = await new Execution(run, job, this.#here.cpus, logs, ui).complete();
    const summing = sumUp(receipt, seconds() - started, stopSignal() !== undefined);
    summing.warnings.forEach(ui.warn);
    this.#remember(() => state.learn(moment, receipt, summing.passed && moment !== "commit"));
    return summing;
  }

  #estimateHosted(check: Check): void {
    const planner = new Planner({ config: this.#config, moment: "merge" });
    selectBy(planner, changesSinceAny());
    check.estimateHosted(planner, this.#inputs);
  }

  /** Trouble with this machine's records must not change a result. */
  #remember(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.#ui.warn(`This run was not recorded: ${messageOf(error)}`);
    }
  }
}

export const check = defineCommand({
  name: "check",
  about: "Run a moment's suites on this machine",
  only: "cli",
  operands: { usage: "<moment>", about: "`commit`, `push`, `merge`, `main` or `release`" },
  options,
  examples: [
    ["commit", "Check the staged files"],
    ["push", "Run what the unpushed changes affect"],
    ["merge", "The merge gate: run everything, and post the result on the pull request"],
    ["merge --offline", "The same suites, with nothing posted"],
  ],
  run(values, ui, [moment = ""]) {
    dropHookVariables();
    return new Checking(values, ui, moment.trim() || "none").run();
  },
});

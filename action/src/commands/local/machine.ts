// What this machine is, and what it remembers of a project.
import { createHash } from "node:crypto";
import { appendFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { type Here, Ledger, type Moment, type Source } from "../../core.ts";
import { Failure } from "../../failure.ts";
import { readSourceIfPresent, writeAtomically } from "../../host/files.ts";
import { gitLine } from "../../host/refs.ts";

const KEPT_LOGS = 20;
/** Another worktree's check may still be writing to a younger log. */
const SHORTEST_LOG_LIFE_MS = 24 * 3600 * 1000;
const JOURNAL = "journal.jsonl";

export function wholeNumber(name: string, text: string): number {
  if (/^[1-9]\d{0,3}$/.test(text.trim())) return Number(text);
  throw new Failure("input", `\`--${name}\` must be a whole number from 1 to 9999, but is \`${text}\``);
}

export function here(cpus?: string): Here {
  return {
    os: process.platform === "win32" ? "windows" : process.platform === "darwin" ? "macos" : "linux",
    arch: process.arch === "arm64" ? "arm64" : "x64",
    cpus: cpus ? wholeNumber("cpus", cpus) : availableParallelism(),
  };
}

function stateFolder(): string {
  const { CI_PLANNER_STATE_DIR, XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  return resolve(
    CI_PLANNER_STATE_DIR || join(XDG_STATE_HOME || LOCALAPPDATA || join(homedir(), ".local/state"), "ci-planner"),
  );
}

export function allJournals(): Source[] {
  const projects = statSync(stateFolder(), { throwIfNoEntry: false }) ? readdirSync(stateFolder()) : [];
  return projects.flatMap((project) => readSourceIfPresent(join(stateFolder(), project, JOURNAL)) ?? []);
}

/** The timings, logs and journal of one config. All clones and worktrees of a repository share them. */
export class ProjectState {
  readonly #folder: string;

  constructor(configPath: string) {
    const [common = ".", prefix = ""] = gitLine("rev-parse", "--git-common-dir", "--show-prefix")?.split("\n") ?? [];
    const repository = gitLine("config", "--get", "remote.origin.url") ?? resolve(common).replace(/.\.git$/, "");
    const key = createHash("sha256")
      .update(`${repository}\0${join(prefix, configPath)}`)
      .digest("hex");
    const name = basename(repository, ".git")
      .replace(/[^\w-]/g, "")
      .slice(0, 40);
    this.#folder = join(stateFolder(), `${name}-${key.slice(0, 12)}`);
  }

  /** A commit has its own, so that it never waits for the timings of a whole test suite to be read. */
  #timingsPath(moment: Moment): string {
    return join(this.#folder, moment === "commit" ? "commit.timings.json" : "timings.json");
  }

  timings(moment: Moment): Source[] {
    const timings = readSourceIfPresent(this.#timingsPath(moment));
    return timings ? [timings] : [];
  }

  /** `complete` says that every unit of the suites ran and passed. */
  learn(moment: Moment, receipt: string, complete: boolean): void {
    const path = this.#timingsPath(moment);
    const ledger = new Ledger(readSourceIfPresent(path) ?? { path, text: "" });
    ledger.addReceipts([{ path: "the receipt", text: receipt }], complete);
    const text = ledger.close().text();
    if (text !== undefined) writeAtomically(path, text);
  }

  journal(): Source[] {
    const journal = readSourceIfPresent(join(this.#folder, JOURNAL));
    return journal ? [journal] : [];
  }

  addToJournal(line: string): void {
    mkdirSync(this.#folder, { recursive: true });
    appendFileSync(join(this.#folder, JOURNAL), line);
  }

  /** A private folder for one run's logs. Old ones of the moment go. */
  newLogFolder(moment: Moment): string {
    const logs = join(this.#folder, "logs", moment);
    mkdirSync(logs, { recursive: true });
    const stamp = (time: number) => new Date(time).toISOString().slice(0, 19).replaceAll(":", "");
    const old = readdirSync(logs).sort().slice(0, -KEPT_LOGS);
    for (const name of old.filter((name) => name < stamp(Date.now() - SHORTEST_LOG_LIFE_MS))) {
      rmSync(join(logs, name), { recursive: true, force: true });
    }
    return mkdtempSync(join(logs, `${stamp(Date.now())}-`));
  }
}

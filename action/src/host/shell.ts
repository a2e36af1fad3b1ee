import { spawn } from "node:child_process";
import { existsSync, statSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { type Command, scriptFor } from "../core.ts";
import { Failure, messageOf, systemCode } from "../failure.ts";
import type { Ui } from "../ui.ts";
import { Environment, newExports, type Variables } from "./environment.ts";
import { decode, MAX_FILE_BYTES, scratchPath } from "./files.ts";
import { tryGit } from "./git.ts";
import { ending, holdingSignals, stopSignal } from "./signals.ts";

export interface RunOptions {
  /** For `{units}` and `{units-file}`. */
  readonly units?: string[];
  readonly workers?: number;
  /** Gives standard output back instead of showing it. */
  readonly capture?: boolean;
  /** Sends standard output to standard error, where it cannot mix with a result. */
  readonly quiet?: boolean;
  /** An open file that takes all that the command prints. */
  readonly output?: number;
  /** The folder that the command's own is relative to. Default: the current one. */
  readonly root?: string;
  readonly variables?: Variables;
}

export interface Ended {
  /** As a shell gives it: 128 and its number for a signal, 127 for a command that could not start. */
  readonly code: number;
  /** Empty without `capture`. */
  readonly stdout: string;
  readonly seconds: number;
  /** Whether this process was told to stop. No command starts after that. */
  readonly stopped: boolean;
  /** What went wrong around the command, already logged. The code is then not 0. */
  readonly problem?: string;
}

const NOT_STARTED = 127;
/** As long as GitHub's runner waits for a pipe that a background process keeps open. */
const DRAIN_MS = 5_000;

/** The `bash` on a Windows PATH may be WSL's, which sees neither the checkout nor the toolchain. */
function locate(program: string): string {
  if (process.platform !== "win32" || !["bash", "sh"].includes(program)) return program;
  const roots = [join(tryGit(["--exec-path"])?.trim() ?? "", "../../.."), join(process.env.ProgramFiles ?? "", "Git")];
  return roots.map((root) => join(root, "bin", `${program}.exe`)).find(existsSync) ?? program;
}

/** A new file's path, with the slashes that every shell accepts. */
function scratchFile(name: string, text: string): string {
  const path = scratchPath(name);
  writeFileSync(path, text);
  return process.platform === "win32" && !name.endsWith(".cmd") ? path.replaceAll("\\", "/") : path;
}

function collect(stream: Readable): () => Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on("data", (chunk: Buffer) => {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) stream.destroy();
    else chunks.push(chunk);
  });
  return async () => {
    await finished(stream, { signal: AbortSignal.timeout(DRAIN_MS) }).catch(() => stream.destroy());
    if (size > MAX_FILE_BYTES) throw new Failure("environment", "it printed more than the limit of 500 MiB");
    return decode(Buffer.concat(chunks));
  };
}

const codeOf = (end: number | NodeJS.Signals) => (typeof end === "number" ? end : 128 + constants.signals[end]);

/** Runs commands, each with what the earlier ones wrote to `GITHUB_ENV` and `GITHUB_PATH`. None reads input. */
export class Session {
  readonly #ui: Ui;
  readonly #environment = new Environment();

  constructor(ui: Ui) {
    this.#ui = ui;
  }

  run(command: Command, options: RunOptions = {}): Promise<Ended> {
    return holdingSignals(async () => {
      const started = performance.now();
      const signal = stopSignal();
      const ended = signal
        ? { code: codeOf(signal), stdout: "" }
        : await this.#start(command, options).catch((error) => this.#mishap(error, options));
      const stopped = stopSignal();
      // A command that ends politely on a signal has still not done its work.
      const code = ended.code || (stopped ? codeOf(stopped) : 0);
      return { ...ended, code, seconds: (performance.now() - started) / 1000, stopped: stopped !== undefined };
    });
  }

  async #start(command: Command, options: RunOptions): Promise<{ code: number; stdout: string }> {
    const { units, workers = 1, capture, quiet, output, root = ".", variables = [] } = options;
    const cwd = resolve(root, command.workingDirectory);
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Failure("input", `its \`working-directory\`, \`${command.workingDirectory}\`, is not a folder`);
    }
    const script = scriptFor(command, units ?? []);
    const exports = newExports();
    const ours = {
      ...exports,
      CI_PLANNER_WORKERS: String(workers),
      CI_PLANNER_UNITS_FILE: scratchFile("units.txt", (units ?? []).map((unit) => `${unit}\n`).join("")),
    };
    const file = scratchFile(`command.${script.extension}`, script.text);
    const child = spawn(locate(script.program), [...script.arguments, file], {
      cwd,
      env: this.#environment.for([...command.env, ...variables, ...Object.entries(ours)]),
      stdio: ["ignore", capture ? "pipe" : (output ?? (quiet ? 2 : 1)), output ?? 2],
      detached: process.platform !== "win32",
    });
    const printed = child.stdout && collect(child.stdout);
    const end = await ending(child).catch((error) => {
      if (systemCode(error) !== "ENOENT") throw error;
      throw new Failure("environment", `\`${script.program}\` is not on PATH. Install it, or set another \`shell\`.`);
    });
    const stdout = (await printed?.()) ?? "";
    this.#environment.absorb(exports);
    return { code: codeOf(end), stdout };
  }

  #mishap(error: unknown, { output }: RunOptions) {
    if (!(error instanceof Failure || systemCode(error))) throw error;
    const problem = messageOf(error);
    if (output === undefined) this.#ui.log(`The command failed: ${problem}`);
    else writeFileSync(output, `The command failed: ${problem}\n`);
    return { code: NOT_STARTED, stdout: "", problem };
  }
}

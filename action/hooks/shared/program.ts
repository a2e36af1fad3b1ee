// What a program that stands first on PATH in place of a runner needs, to start the real one and read along.
import { type ChildProcess, type StdioOptions, spawn, spawnSync } from "node:child_process";
import { closeSync, constants, fstatSync, mkdtempSync, openSync, realpathSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { delimiter, dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";

/** The hook's folder for this start. */
export const HOOK = dirname(fileURLToPath(import.meta.url));
export const isWindows = process.platform === "win32";

export interface Ending {
  code: number | null;
  signal?: NodeJS.Signals | null;
}

export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** Gives the environment back as the team had it. The sh script has done so already, and the batch file has not. */
export function leavePath(folder: string): void {
  delete process.env.CI_PLANNER_NODE;
  if (!isWindows) return;
  const own = realPath(join(folder, "bin"));
  const entries = process.env.PATH?.split(delimiter) ?? [];
  process.env.PATH = entries.filter((entry) => realPath(entry) !== own).join(delimiter);
}

/** What a command printed, if it succeeded. */
export function ask(program: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const answer = spawnSync(program, args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  return { output: answer.status === 0 ? answer.stdout : undefined, errors: answer.stderr ?? "" };
}

/** Node's own streams would make the pipe non-blocking, for every process that shares it. */
export function print(descriptor: 1 | 2, text: Buffer | string): void {
  const bytes = typeof text === "string" ? Buffer.from(text) : text;
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

function ending(child: ChildProcess): Promise<Ending> {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  return new Promise((resolve) => {
    child.on("exit", (code, signal) => resolve({ code, signal }));
    child.on("error", (error) => {
      print(2, `${child.spawnfile}: ${error.message}\n`);
      resolve({ code: 127 });
    });
  });
}

export function run(program: string, args: string[]): Promise<Ending> {
  return ending(spawn(program, args, { stdio: "inherit" }));
}

/** A true pipe. Node's are sockets, which a test cannot open as /dev/stdout and two descriptors cannot share. */
function makePipe(folder: string): { reader: Readable; writer: number } | undefined {
  if (isWindows) return undefined;
  const path = join(mkdtempSync(join(folder, "pipe-")), "output");
  if (ask("mkfifo", [path]).output === undefined) return undefined;
  const reader = new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  return { reader, writer: openSync(path, constants.O_WRONLY) };
}

/** Runs a program and hands its standard output to `read`, which prints it. */
export async function runReading(
  folder: string,
  program: string,
  args: string[],
  read: (bytes: Buffer) => void,
): Promise<Ending> {
  const pipe = makePipe(folder);
  // Where both streams go to one place, they must stay in order.
  const [out, errors] = [fstatSync(1), fstatSync(2)];
  const isJoined = out.dev === errors.dev && out.ino === errors.ino && out.ino !== 0 && !isatty(2);
  const stdio: StdioOptions = ["inherit", pipe?.writer ?? "pipe", pipe && isJoined ? pipe.writer : "inherit"];
  const child = spawn(program, args, { stdio });
  if (pipe) closeSync(pipe.writer);
  let [chunks, isOpen] = [0, true];
  const reader = (pipe?.reader ?? child.stdout)?.on("data", (bytes: Buffer) => {
    chunks += 1;
    read(bytes);
  });
  const closed = new Promise((resolve) => reader?.on("close", resolve)).then(() => {
    isOpen = false;
  });
  const ended = await ending(child);
  // A server that a test left running holds the pipe open, and the plain command does not wait for it.
  for (let round = 0, seen = -1; isOpen && seen !== chunks && round < 20; round += 1) {
    seen = chunks;
    await Promise.race([closed, new Promise((resolve) => setTimeout(() => setImmediate(resolve), 50))]);
  }
  return ended;
}

/** Makes a reader of bytes from a reader of lines. It sees only the start of a very long line. */
export function byLine(read: (line: string) => void): (bytes: Buffer) => void {
  const LONGEST = 1 << 16;
  let open: Buffer = Buffer.alloc(0);
  return (bytes) => {
    const all = open.length > 0 ? Buffer.concat([open, bytes]) : bytes;
    const end = all.lastIndexOf("\n");
    open = all.subarray(end + 1, end + 1 + LONGEST);
    if (end >= 0) for (const line of all.toString("utf8", 0, end).split("\n")) read(line.replace(/\r$/, ""));
  };
}

/** Ends this process as the runner ended. */
export function endAs(main: Promise<Ending>): void {
  main.then(
    ({ code, signal }) => {
      if (signal) process.removeAllListeners(signal);
      if (signal) process.kill(process.pid, signal);
      process.exit(code ?? 1);
    },
    (error) => {
      print(2, `ci-planner: ${error instanceof Error ? error.message : error}\n`);
      process.exit(1);
    },
  );
}

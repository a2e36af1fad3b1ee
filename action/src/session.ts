// Runs one command: asks the core what it needs, and gives it that, until it is done.
import { realpathSync } from "node:fs";
import { availableParallelism, homedir, tmpdir } from "node:os";
import type { WriteStream } from "node:tty";
import { fileURLToPath } from "node:url";
import { type Answer, type Clock, type EntryPoint, type Invocation, type Machine, type Say, Session } from "./core.ts";
import { faultOf } from "./failure.ts";
import { serve } from "./host/serve.ts";
import { holdSignals, killAll, stopSignal } from "./host/signals.ts";

/** What only a workflow's runner listens to. */
export type WorkflowSay = Exclude<Say, { kind: "stdout" | "stderr" | "holdSignals" }>;

function terminalOf(stream: WriteStream) {
  return { colour: stream.isTTY === true && stream.hasColors(), width: stream.columns || 100 };
}

function thisMachine(entry: EntryPoint): Machine {
  return {
    entry,
    env: Object.entries(process.env).map(([name, value = ""]) => [name, value]),
    os: process.platform === "win32" ? "windows" : process.platform === "darwin" ? "macos" : "linux",
    arch: process.arch === "arm64" ? "arm64" : "x64",
    cpus: availableParallelism(),
    home: homedir(),
    temp: tmpdir(),
    pid: process.pid,
    localTime: new Date().toTimeString().slice(0, 5),
    node: process.execPath,
    script: realpathSync(process.argv[1] ?? ""),
    toolkit: fileURLToPath(new URL("toolkit.js", import.meta.url)),
    stdout: terminalOf(process.stdout),
    stderr: process.stderr.isTTY ? terminalOf(process.stderr) : undefined,
  };
}

const clock = (): Clock => ({ elapsed: performance.now() / 1000, now: Date.now() / 1000, stopped: !!stopSignal() });

/** Gives the exit code. Nothing is left that would keep the process alive: `process.exit` can crash Node on Windows. */
export async function run(entry: EntryPoint, invocation: Invocation, tell?: (say: WorkflowSay) => void) {
  const [session, over] = [new Session(thisMachine(entry), invocation), new AbortController()];
  const pending = new Map<number, Promise<[number, Answer]>>();
  try {
    for (let progress = session.advance(clock()); ; ) {
      for (const say of progress.says) {
        if (say.kind === "stdout" || say.kind === "stderr") process[say.kind].write(say.text);
        else if (say.kind === "holdSignals") holdSignals(say.held);
        else tell?.(say);
      }
      if (progress.exitCode !== null) return progress.exitCode;
      for (const [id, need] of progress.needs) {
        const answer = serve(need, over.signal).catch((error): Answer => ({ fault: faultOf(error) }));
        pending.set(id, Promise.all([id, answer]));
      }
      const [id, answer] = await Promise.race(pending.values());
      pending.delete(id);
      progress = session.advance(clock(), id, answer);
    }
  } finally {
    over.abort();
    killAll();
  }
}

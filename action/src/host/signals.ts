import { type ChildProcess, spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** GitHub kills a cancelled step after ten seconds, and the receipt must be out by then. */
const GRACE_MS = 5_000;
const POLL_MS = 25;

const running = new Set<number>();
let holders = 0;
let received: NodeJS.Signals | undefined;

/** The signal that asked this process to stop, if one came while signals were held. */
export function stopSignal(): NodeJS.Signals | undefined {
  return received;
}

/** Whether any process of the group was left to signal. Windows has no groups: there the tree is ended at once. */
function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  if (process.platform === "win32") {
    if (signal) spawnSync("taskkill", ["/pid", String(leader), "/T", "/F"], { stdio: "ignore" });
    return false;
  }
  try {
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}

function killAll(): void {
  for (const leader of running) signalGroup(leader, "SIGKILL");
  running.clear();
}

process.on("exit", killAll);

function forward(signal: NodeJS.Signals): void {
  received ??= signal;
  for (const leader of running) signalGroup(leader, signal);
  setTimeout(killAll, GRACE_MS).unref();
}

/** While `body` runs, a signal stops the commands and not this process. */
export async function holdingSignals<T>(body: () => Promise<T>): Promise<T> {
  if (holders++ === 0) for (const signal of SIGNALS) process.on(signal, forward);
  try {
    return await body();
  } finally {
    if (--holders === 0) for (const signal of SIGNALS) process.off(signal, forward);
  }
}

/** Waits for a child that leads a process group. After a signal, nothing of that group is left. */
export async function ending(child: ChildProcess): Promise<number | NodeJS.Signals> {
  const leader = child.pid;
  if (leader) running.add(leader);
  try {
    const end = await new Promise<number | NodeJS.Signals>((resolve, reject) => {
      child.on("error", reject).on("exit", (code, signal) => resolve(signal ?? code ?? 1));
    });
    if (received && leader) {
      // A shell's background jobs ignore SIGINT.
      if (received === "SIGINT") signalGroup(leader, "SIGTERM");
      while (running.has(leader) && signalGroup(leader, 0)) await sleep(POLL_MS);
    }
    return end;
  } finally {
    if (leader) running.delete(leader);
  }
}

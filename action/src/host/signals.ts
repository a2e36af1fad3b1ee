// Ending processes: at a signal, at their timeout, and when this one ends.
import { type ChildProcess, spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import type { Process } from "../core.ts";
import { groupsBelow } from "./descendants.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** GitHub kills a cancelled step after ten seconds, and the receipt must be out by then. */
const GRACE_MS = 5_000;
const POLL_MS = 25;
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const running = new Set<Supervised>();
let received: NodeJS.Signals | undefined;

/** The signal that asked this process to stop, if one came while signals were held. */
export const stopSignal = (): NodeJS.Signals | undefined => received;

export class Supervised {
  readonly leadsGroup: boolean;
  timedOut = false;
  readonly #child: ChildProcess;
  readonly #timers: NodeJS.Timeout[] = [];
  /** A server that a test started in a session of its own would otherwise keep its port for the next run. */
  readonly #groups = new Set<number>();
  #state: "running" | "asked to stop" | "killed" = "running";

  constructor(child: ChildProcess, { leadsGroup, timeout }: Process) {
    this.#child = child;
    this.leadsGroup = leadsGroup;
    running.add(this);
    const expire = () => {
      this.timedOut = true;
      this.stop(leadsGroup ? "SIGTERM" : "SIGKILL");
    };
    if (timeout !== null) this.#timers.push(setTimeout(expire, Math.min(timeout * 1000, LONGEST_TIMER_MS)));
  }

  /** Whether any process was left to signal. Windows has no groups: there the tree is ended at once. */
  #signal(signal: NodeJS.Signals | 0): boolean {
    const { pid } = this.#child;
    if (!pid || !this.leadsGroup) return this.#child.kill(signal);
    if (process.platform === "win32") {
      if (signal) spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"], { stdio: "ignore" });
      return false;
    }
    for (const group of [pid, ...(signal ? groupsBelow(pid) : [])]) this.#groups.add(group);
    for (const group of this.#groups) {
      try {
        process.kill(-group, signal);
      } catch {
        this.#groups.delete(group);
      }
    }
    return this.#groups.size > 0;
  }

  stop(signal: NodeJS.Signals): void {
    this.#state = signal === "SIGKILL" ? "killed" : "asked to stop";
    this.#signal(signal);
    if (signal !== "SIGKILL") this.#timers.push(setTimeout(() => this.stop("SIGKILL"), GRACE_MS));
  }

  /** After a signal or a timeout, nothing of the process's group is left. */
  async ending(): Promise<number | NodeJS.Signals> {
    try {
      const end = await new Promise<number | NodeJS.Signals>((resolve, reject) => {
        this.#child.on("error", reject).on("exit", (code, signal) => resolve(signal ?? code ?? 1));
      });
      // A shell's background jobs ignore SIGINT.
      if (this.#state === "asked to stop" && received === "SIGINT") this.#signal("SIGTERM");
      while (this.#state === "asked to stop" && this.#signal(0)) await sleep(POLL_MS);
      return end;
    } finally {
      running.delete(this);
      this.#timers.forEach(clearTimeout);
    }
  }
}

export function killAll(): void {
  for (const supervised of running) supervised.stop("SIGKILL");
}

function forward(signal: NodeJS.Signals): void {
  received ??= signal;
  for (const supervised of running) if (supervised.leadsGroup) supervised.stop(signal);
}

export function holdSignals(held: boolean): void {
  for (const signal of SIGNALS) process[held ? "on" : "off"](signal, forward);
}

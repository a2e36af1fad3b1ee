// A fair lock for the whole machine. Each contender leaves a numbered ticket and listens on a socket, and goes ahead
// once nobody listens for any earlier ticket. The kernel closes the sockets of a killed process, so nothing is guessed.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, unlinkSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Turn } from "../core.ts";
import { faultOf, INTERNAL_FAULT } from "../failure.ts";
import { stopSignal } from "./signals.ts";
import { startWarden } from "./warden.ts";

const WINDOWS = process.platform === "win32";
const TICKET = /^\d{12}-[0-9a-f]{12}$/;
/** What macOS allows for a socket's path. */
const MAX_ADDRESS_BYTES = 103;
const LOOK_MS = 200;

const idOf = (ticket: string) => ticket.slice(-12);

class Queue {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
    if (mkdirSync(this.#folder, { recursive: true })) chmodSync(this.#folder, 0o1777);
    if (Buffer.byteLength(this.addresses("0".repeat(12))[1]) > MAX_ADDRESS_BYTES)
      throw new Error("its path is too long");
  }

  path(ticket: string): string {
    return join(this.#folder, ticket);
  }

  /** Where a contender listens, and where its warden does. */
  addresses(id: string): [string, string] {
    const at = (name: string) => (WINDOWS ? `\\\\.\\pipe\\ci-planner-${name}` : join(this.#folder, name));
    return [at(`${id}.c`), at(`${id}.w`)];
  }

  tickets(): string[] {
    return readdirSync(this.#folder)
      .filter((name) => TICKET.test(name))
      .sort();
  }

  /**
   * A ticket counts only if it was the last just after it was written, so that whoever comes later has seen it. One that
   * is withdrawn takes its socket with it: someone may be waiting there who is ahead of the next ticket.
   */
  async join(about: string): Promise<{ ticket: string; ahead: string[] }> {
    for (;;) {
      const id = randomBytes(6).toString("hex");
      const server = createServer((socket) => socket.unref().on("error", () => {})).unref();
      await once(server.listen({ path: this.addresses(id)[0], readableAll: true, writableAll: true }), "listening");
      // Nothing is awaited from here on, so no connection is accepted before a withdrawal.
      const number = Number(this.tickets().at(-1)?.slice(0, 12) ?? 0) + 1;
      const ticket = `${String(number).padStart(12, "0")}-${id}`;
      writeFileSync(this.path(ticket), about, { flag: "wx" });
      const ahead = this.tickets();
      if (ahead.pop() === ticket) return { ticket, ahead };
      server.close();
      this.clear(ticket);
    }
  }

  about(ticket: string): string {
    try {
      return readFileSync(this.path(ticket), "utf8").slice(0, 300);
    } catch {
      return "another user's run";
    }
  }

  /** Another user's files cannot be removed, and do no harm. */
  clear(ticket: string): void {
    for (const path of [this.path(ticket), ...(WINDOWS ? [] : this.addresses(idOf(ticket)))]) {
      try {
        unlinkSync(path);
      } catch {}
    }
  }
}

/** Returns once nothing listens at the address, or this process is told to stop. */
async function outlast(address: string, onAlive: () => void): Promise<void> {
  while (!stopSignal()) {
    const socket = connect(address).resume();
    let code: string | undefined;
    socket.on("connect", onAlive).on("error", (error) => (code = faultOf(error).code));
    const timer = setInterval(() => (stopSignal() ? socket.destroy() : onAlive()), LOOK_MS);
    await new Promise((closed) => socket.on("close", closed));
    clearInterval(timer);
    if (code === "ECONNREFUSED" || code === "ENOENT") return;
    if (code === "EACCES" || code === "EPERM") throw new Error(`${address} may not be reached`);
    await sleep(code ? LOOK_MS : 5);
  }
}

/** Gives the ticket. A signal ends the wait without the lock. */
async function acquire(
  queue: Queue,
  about: string,
  waiting: (holder: string, others: number) => void,
): Promise<string> {
  const { ticket, ahead } = await queue.join(about);
  // After a crash commands may still run, so the ticket stays until the warden has ended them.
  process.on("exit", (code) => code !== INTERNAL_FAULT && queue.clear(ticket));
  for (const [place, earlier] of ahead.entries()) {
    const others = () => ahead.slice(place + 1).filter((ticket) => existsSync(queue.path(ticket))).length;
    const holder = queue.about(earlier);
    for (const address of queue.addresses(idOf(earlier))) await outlast(address, () => waiting(holder, others()));
    if (stopSignal()) return ticket;
    queue.clear(earlier);
  }

  if (!WINDOWS) await startWarden(queue.addresses(idOf(ticket))[1]);
  return ticket;
}

let acquiring: Promise<string> | undefined;
let tell: (turn: Turn) => void;

/** Joins the queue, the first time, and gives the next news of it. The lock is held until this process ends. */
export function awaitTurn(folder: string, about: string): Promise<Turn> {
  return new Promise((resolve, reject) => {
    tell = resolve;
    acquiring ??= acquire(new Queue(folder), about, (holder, others) => tell({ waiting: { holder, others } }));
    acquiring.then((ticket) => resolve({ over: { ticket } }), reject);
  });
}

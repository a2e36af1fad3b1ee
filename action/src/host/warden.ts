// Commands lead process groups of their own, so they outlive a holder of the lock that is killed, and would fight the
// next holder for memory. The warden is a small process that ends them first, and keeps the lock until it has.
import { type ChildProcess, spawn } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import type { Socket } from "node:net";

/** The warden's whole program. It is passed as text, so it uses nothing around it. */
function ward(net: typeof import("node:net"), readline: typeof import("node:readline"), path: string): void {
  const leaders = new Set<number>();
  const signal = (name: NodeJS.Signals | 0) => {
    for (const leader of leaders) {
      try {
        process.kill(-leader, name);
      } catch {
        leaders.delete(leader);
      }
    }
  };
  const server = net.createServer((socket) => socket.on("error", () => {}));
  server.listen({ path, readableAll: true, writableAll: true }, () => process.stdout.write("ready"));
  const lines = readline.createInterface({ input: process.stdin });
  lines.on("line", (line) => (Number(line) > 0 ? leaders.add(Number(line)) : leaders.delete(-Number(line))));
  lines.on("close", () => {
    signal("SIGTERM");
    let looks = 0;
    setInterval(() => {
      // Two seconds to clean up, and one more for the kill. Whatever is left then is a zombie.
      signal(++looks === 100 ? "SIGKILL" : 0);
      if (leaders.size === 0 || looks === 150) process.exit();
    }, 20);
  });
}

/** From now on the warden hears of every command that this process starts. */
export async function startWarden(address: string): Promise<void> {
  const program = `(${ward})(require("node:net"), require("node:readline"), process.argv[1])`;
  const warden = spawn(process.execPath, ["-e", program, address], {
    stdio: ["pipe", "pipe", "ignore"],
    detached: true,
    env: {},
  });
  warden.stdin.on("error", () => {});
  await Promise.race([once(warden.stdout, "data"), once(warden, "exit")]);
  warden.stdout.destroy();
  warden.unref();
  (warden.stdin as Socket).unref();
  subscribe("child_process", (message) => {
    const child = (message as { process: ChildProcess }).process;
    child
      .on("spawn", () => warden.stdin.write(`${child.pid}\n`))
      .on("exit", () => warden.stdin.write(`-${child.pid}\n`));
  });
}

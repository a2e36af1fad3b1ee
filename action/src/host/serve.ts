import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Answer, HttpRequest, Need } from "../core.ts";
import * as files from "./files.ts";
import { start } from "./processes.ts";

/** The toolkit's `fetch` goes through the proxy that the environment names. */
async function send({ url, timeout, ...request }: HttpRequest): Promise<Answer> {
  const { defaults } = await import("@actions/github/lib/utils");
  const options = { ...request, signal: AbortSignal.timeout(Math.ceil(timeout * 1000)) };
  const reply: Response = await defaults.request?.fetch(url, options);
  const text = files.decode(new Uint8Array(await reply.arrayBuffer()));
  return { http: { status: reply.status, headers: [...reply.headers], text } };
}

/** `over` says that the answer is no longer wanted. */
export async function serve(need: Need, over: AbortSignal): Promise<Answer> {
  switch (need.kind) {
    case "read":
      return { texts: files.each(need.paths, (path) => files.decode(files.read(path, need.part))) };
    case "readInput":
      return { text: files.decode(readFileSync(0)) };
    case "digest":
      return { texts: files.each(need.paths, (path) => files.digest(path, need.bytes ?? Number.POSITIVE_INFINITY)) };
    case "stat":
      return { stats: need.paths.map((path) => files.stat(path, need)) };
    case "touch":
      for (const path of need.paths) files.touch(path);
      return "done";
    case "walk":
      return { text: files.walk(need.folder, "", need.depth, need.passedOver) };
    case "duplicate":
      return { text: files.duplicate(need) };
    case "enter":
      process.chdir(need.folder);
      return { text: process.cwd() };
    case "newFolder":
      return { text: files.newFolder(need.prefix, need.passing) };
    case "spawn":
      return { exit: await start(need) };
    case "http":
      return send(need);
    case "sleep":
      return sleep(need.seconds * 1000, "done", { signal: over });
    case "lock":
      return { turn: await (await import("./lock.ts")).awaitTurn(need.folder, need.about) };
    default:
      files.change(need);
      return "done";
  }
}

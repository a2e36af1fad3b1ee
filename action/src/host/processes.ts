import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { constants } from "node:os";
import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import type { Exit, Process, Sink } from "../core.ts";
import { decode, MAX_TEXT_BYTES } from "./files.ts";
import { Supervised, stopSignal } from "./signals.ts";

/** As long as GitHub's runner waits for a pipe that a background process keeps open. */
const DRAIN_MS = 5_000;

const codeOf = (end: number | NodeJS.Signals) => (typeof end === "number" ? end : 128 + constants.signals[end]);

function stdioOf(sink: Sink) {
  return typeof sink === "object"
    ? openSync(sink.file, "a")
    : ({ capture: "pipe", stdout: 1, stderr: 2 } as const)[sink];
}

/** Gives a way to get the stream's text once its process has ended. `onChunk` sees each part as it comes. */
function collect(stream: Readable | null, onChunk?: (chunk: Buffer) => void): () => Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  stream?.on("data", (chunk: Buffer) => {
    size += chunk.length;
    if (size > MAX_TEXT_BYTES) stream.destroy();
    else chunks.push(chunk);
    onChunk?.(chunk);
  });
  return async () => {
    if (stream) await finished(stream, { signal: AbortSignal.timeout(DRAIN_MS) }).catch(() => stream.destroy());
    if (size > MAX_TEXT_BYTES) throw new Error("it printed more than the limit of 500 MiB");
    return decode(Buffer.concat(chunks));
  };
}

export async function start(wanted: Process): Promise<Exit> {
  const signal = wanted.leadsGroup && stopSignal();
  if (signal) return { code: codeOf(signal), stdout: "", stderr: "", timedOut: false };
  const sinks = [wanted.stdout, wanted.stderr].map(stdioOf);
  const child = spawn(wanted.program, wanted.arguments, {
    cwd: wanted.folder ?? undefined,
    env: Object.fromEntries(wanted.env),
    stdio: [wanted.input === null ? "ignore" : "pipe", ...sinks],
    detached: wanted.leadsGroup && process.platform !== "win32",
  });
  for (const sink of sinks) if (typeof sink === "number" && sink > 2) closeSync(sink);
  child.stdin?.on("error", () => {}).end(wanted.input);
  const endAtLastWord = (chunk: Buffer) => wanted.lastWord && chunk.includes(wanted.lastWord) && child.kill("SIGKILL");
  const texts = [collect(child.stdout, endAtLastWord), collect(child.stderr)];
  const supervised = new Supervised(child, wanted);
  const code = codeOf(await supervised.ending());
  const [stdout = "", stderr = ""] = await Promise.all(texts.map((text) => text()));
  return { code, stdout, stderr, timedOut: supervised.timedOut };
}

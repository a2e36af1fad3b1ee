// Finds Vitest in this process, whether its command started it or a program did.
import { readdirSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
import { claim } from "../shared/preload.ts";
import type { VitestClass } from "./api.ts";
import { hook } from "./hook.ts";

/** The address of the folder of Vitest's code, if that code is among the callers. */
function callingChunks(): URL | undefined {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { stackTraceLimit: 20, prepareStackTrace: (_: Error, calls: NodeJS.CallSite[]) => calls });
  const calls = new Error().stack as unknown as NodeJS.CallSite[];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const file = calls
    .map((call) => call.getFileName())
    .find((name) => /^file:.*\/vitest\/dist\/chunks\//.test(name ?? ""));
  return file ? new URL(".", file) : undefined;
}

// No option adds a reporter or a filter without replacing the team's, and Vitest exports its class only from a chunk.
async function hookClassIn(chunks: URL): Promise<void> {
  for (const name of readdirSync(chunks).filter((name) => /^cli-api\..*\.js$/.test(name))) {
    const exported: (VitestClass | undefined)[] = Object.values(await import(new URL(name, chunks).href));
    const found = exported.find((value) => value?.name === "Vitest");
    if (found && Number.parseInt(found.version ?? "", 10) >= 3 && "runFiles" in found.prototype) {
      return hook(found.prototype, __dirname);
    }
  }
  console.error("ci-planner does not know this version of Vitest. It works with Vitest 3, 4 and 5.");
}

claim(__dirname, /\/vitest\/(vitest\.mjs|dist\/cli\.js)$/);

if (isMainThread) {
  const seen = new Set<string>();
  // Vitest listens for this event before it reads its config. A module loader would see it too, but slows every import.
  process.on("newListener", (event: string | symbol) => {
    const chunks = event === "unhandledRejection" ? callingChunks() : undefined;
    if (!chunks || seen.has(chunks.href)) return;
    seen.add(chunks.href);
    void hookClassIn(chunks);
  });
}

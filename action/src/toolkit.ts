// One call to the Actions toolkit, in a process that the core can end at a deadline. The call comes on standard input.
import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import type { ToolkitCall } from "./core.ts";
import { faultOf } from "./failure.ts";

/** An entry saved on one system is found on every other. */
const ACROSS_SYSTEMS = true;

const artifacts = async () => (await import("@actions/artifact")).default;

async function report(result: Promise<unknown>): Promise<void> {
  const line = await result.then(
    (value) => ({ value: value ?? null }),
    (error) => ({ error: faultOf(error).message }),
  );
  process.stdout.write(`\nci-planner-result ${JSON.stringify(line)}\n`);
}

async function perform(call: Exclude<ToolkitCall, { kind: "download" }>): Promise<unknown> {
  switch (call.kind) {
    case "upload": {
      const options = { retentionDays: call.retentionDays };
      return (await artifacts()).uploadArtifact(call.name, call.files, call.folder, options);
    }
    case "list":
      return (await (await artifacts()).listArtifacts()).artifacts;
    case "restore": {
      const { restoreCache } = await import("@actions/cache");
      return restoreCache([call.file], call.prefixes[0] ?? "", call.prefixes, {}, ACROSS_SYSTEMS);
    }
    case "save":
      return (await import("@actions/cache")).saveCache([call.file], call.key, undefined, ACROSS_SYSTEMS);
  }
}

async function download({ ids, folder, atOnce, run }: Extract<ToolkitCall, { kind: "download" }>): Promise<void> {
  const [client, queue] = [await artifacts(), ids.values()];
  const work = async () => {
    for (const id of queue) {
      const options = { path: join(folder, `${id}`), findBy: run ?? undefined };
      await report(client.downloadArtifact(id, options).then(() => id));
    }
  };
  await Promise.all(Array.from({ length: atOnce }, work));
}

// The toolkit takes the page of a refused download for the archive, which then looks broken.
subscribe("http.client.response.finish", (message) => {
  const { statusCode = 0 } = (message as { response: IncomingMessage }).response;
  if (statusCode >= 400) process.stdout.write(`\nci-planner-result {"status": ${statusCode}}\n`);
});

const call = (await json(process.stdin)) as ToolkitCall;
await (call.kind === "download" ? download(call) : report(perform(call)));
process.stdout.write("ci-planner-done\n");

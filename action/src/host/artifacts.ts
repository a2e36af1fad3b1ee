import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Artifact, ArtifactClient, FindOptions } from "@actions/artifact";
import type { Source } from "../core.ts";
import { Failure, headline, messageOf } from "../failure.ts";
import { readSource, scratchPath } from "./files.ts";

export type { Artifact };
/** Names another run, and a token that may read it. Without it, the current run is meant. */
export type FindBy = FindOptions["findBy"];

/** A run can be re-run for 30 days. */
const RETENTION_DAYS = 31;
const DOWNLOADS_AT_ONCE = 16;

/** Whether the runner offers this process the current run's artifacts. It does so to actions, not to `run:` steps. */
export function hasArtifactService(): boolean {
  return Boolean(process.env.ACTIONS_RUNTIME_TOKEN && process.env.ACTIONS_RESULTS_URL);
}

let calls = 0;
const write = process.stdout.write;

/** The toolkit logs several lines for each artifact to standard output, where they would bury or spoil a result. */
async function withClient<T>(body: (client: ArtifactClient) => Promise<T>): Promise<T> {
  const { default: client } = await import("@actions/artifact");
  if (calls++ === 0 && process.env.RUNNER_DEBUG !== "1") process.stdout.write = () => true;
  try {
    return await body(client);
  } catch (error) {
    throw new Failure("environment", headline(error));
  } finally {
    if (--calls === 0) process.stdout.write = write;
  }
}

/** A name that starts with `prefix`, and that no other upload of the run has. */
export function uniqueName(prefix: string): string {
  return `${prefix}${randomBytes(4).toString("hex")}`;
}

/** Uploads an artifact of one file. */
export async function uploadText(name: string, file: string, text: string): Promise<void> {
  const folder = scratchPath("upload");
  mkdirSync(folder);
  writeFileSync(join(folder, file), text);
  const retentionDays = Math.min(RETENTION_DAYS, Number(process.env.GITHUB_RETENTION_DAYS) || RETENTION_DAYS);
  await withClient((client) => client.uploadArtifact(name, [join(folder, file)], folder, { retentionDays }));
}

/** The artifacts of all attempts, oldest first. */
export async function listArtifacts(findBy?: FindBy): Promise<Artifact[]> {
  const { artifacts } = await withClient((client) => client.listArtifacts({ findBy }));
  return artifacts.sort((a, b) => a.id - b.id);
}

/** The text of an artifact's one file, with the artifact's name as its path. */
export async function downloadText(artifact: Artifact, findBy?: FindBy): Promise<Source> {
  const path = scratchPath("download");
  await withClient((client) => client.downloadArtifact(artifact.id, { path, findBy }));
  const [file] = readdirSync(path);
  const text = file ? readSource(join(path, file)).text : "";
  rmSync(path, { recursive: true, force: true });
  return { path: artifact.name, text };
}

/** In the order given. `failed` says why each of the others did not arrive. */
export async function downloadTexts(
  artifacts: readonly Artifact[],
  findBy?: FindBy,
): Promise<{ sources: Source[]; failed: string[] }> {
  const [sources, failed, queue] = [[] as Source[], [] as string[], artifacts.entries()];
  const download = async () => {
    for (const [index, artifact] of queue) {
      try {
        sources[index] = await downloadText(artifact, findBy);
      } catch (error) {
        failed.push(`${artifact.name} could not be downloaded: ${messageOf(error)}`);
      }
    }
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, download));
  return { sources: sources.filter(Boolean), failed };
}

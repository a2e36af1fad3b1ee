import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Source } from "../core.ts";
import { Failure, messageOf, systemCode } from "../failure.ts";

/** Just under the longest string that V8 holds. */
export const MAX_FILE_BYTES = 500 * 2 ** 20;

/** The Encoding Standard's "decode": UTF-8, unless a byte-order mark says otherwise. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

export function readSourceIfPresent(path: string): Source | undefined {
  try {
    if (statSync(path).size > MAX_FILE_BYTES) throw new Error("it is past the limit of 500 MiB");
    return { path, text: decode(readFileSync(path)) };
  } catch (error) {
    const code = systemCode(error);
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw new Failure("input", `${path} cannot be read: ${code === "EISDIR" ? "it is a folder" : messageOf(error)}`);
  }
}

export function readSource(path: string, remedy = "Check the path."): Source {
  const source = readSourceIfPresent(path);
  if (!source) throw new Failure("input", `${path} does not exist\n  ${remedy}`);
  return source;
}

/** Makes `folder` the one that paths are relative to. */
export function enter(folder: string): void {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Failure("input", `${folder} is not a folder`);
  process.chdir(folder);
}

/** A reader sees the old content or the new, never a part. */
export function writeAtomically(path: string, text: string): void {
  const draft = `${path}.${randomUUID()}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, text, { flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

let scratch: string | undefined;

/** A new path in a private folder that goes when the process ends. */
export function scratchPath(name: string): string {
  if (!scratch) {
    const folder = mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), "ci-planner-"));
    process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
    scratch = folder;
  }
  return join(scratch, `${randomUUID().slice(0, 8)}-${name}`);
}

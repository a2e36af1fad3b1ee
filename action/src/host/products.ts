import { closeSync, copyFileSync, type Dirent, mkdirSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Keeping, Sweep } from "../core.ts";
import { decode, scratchPath } from "./files.ts";

/** Files by their path from the searched folder, each with a stamp that any write changes. */
export type Stamps = Map<string, string>;

const BLOCK_BYTES = 1 << 20;
const START_BYTES = 1_024;

/** What a folder holds is up to users' commands, so whatever cannot be read counts as absent. */
function orAbsent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function stampOf(path: string): string | undefined {
  const stats = orAbsent(() => statSync(path, { bigint: true }));
  return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}` : undefined;
}

export function stampFiles(base: string, searches: readonly Sweep[], wanted: (path: string) => boolean): Stamps {
  const stamps: Stamps = new Map();
  // Searches overlap, and may spell one file's path in two ways. The first spelling counts.
  const seen = new Set<string>();
  const visit = (folder: string, depth: number, passedOver: readonly string[]) => {
    const entries: Dirent[] = orAbsent(() => readdirSync(resolve(base, folder), { withFileTypes: true })) ?? [];
    for (const entry of entries) {
      const path = folder + entry.name;
      if (entry.isDirectory()) {
        if (depth > 0 && !passedOver.includes(entry.name)) visit(`${path}/`, depth - 1, passedOver);
      } else if (wanted(path)) {
        const full = resolve(base, path);
        const stamp = !seen.has(full) && stampOf(full);
        if (stamp) stamps.set(path, stamp);
        seen.add(full);
      }
    }
  };
  for (const { folder, depth, passedOver } of searches) visit(folder, depth, passedOver);
  return stamps;
}

export function writtenSince(before: Stamps, after: Stamps): string[] {
  return [...after.keys()].filter((path) => after.get(path) !== before.get(path)).sort();
}

function readBlock(path: string, position: number, length: number): Buffer {
  const [file, block] = [openSync(path, "r"), Buffer.allocUnsafe(length)];
  try {
    return block.subarray(0, readSync(file, block, 0, length, position));
  } finally {
    closeSync(file);
  }
}

export function startOf(path: string): string {
  return orAbsent(() => decode(readBlock(path, 0, START_BYTES))) ?? "";
}

/** Whether the file at `path` still holds all of `copy`, as it does after a command appends to it. */
function stillHolds(path: string, copy: string): boolean {
  for (let position = 0; ; position += BLOCK_BYTES) {
    const block = readBlock(copy, position, BLOCK_BYTES);
    if (!orAbsent(() => block.equals(readBlock(path, position, block.length)))) return false;
    if (block.length < BLOCK_BYTES) return true;
  }
}

interface Part extends Keeping {
  readonly base: string;
  readonly path: string;
  readonly copy: string;
}

/** Holds copies of reports and coverage while later commands run, since those may replace them or empty a folder. */
export class Keeper {
  readonly #parts: Part[] = [];

  keep(base: string, path: string, keeping: Keeping): void {
    const part = { ...keeping, base, path: resolve(base, path), copy: scratchPath("part") };
    orAbsent(() => {
      copyFileSync(part.path, part.copy);
      this.#parts.push(part);
    });
  }

  /** Puts back what later commands replaced or removed, and gives the names that are new. */
  putBack(): string[] {
    const [replaced, names, held] = [new Set<string>(), [] as string[], new Map<string, string[]>()];
    const restore = (part: Part, target: string) => {
      mkdirSync(dirname(target), { recursive: true });
      copyFileSync(part.copy, target);
    };
    const restoreAsPart = (part: Part) => {
      restore(part, resolve(part.base, part.partName));
      held.get(part.path)?.push(part.copy);
      names.push(part.partName);
    };
    const intact: Part[] = [];
    for (const part of this.#parts.splice(0).reverse()) {
      if (part.standsAlone && !stampOf(part.path)) restore(part, part.path);
      const holders = held.get(part.path) ?? [part.path];
      held.set(part.path, holders);
      if (holders.some((holder) => stillHolds(holder, part.copy))) {
        intact.push(part);
      } else {
        restoreAsPart(part);
        replaced.add(part.path);
      }
    }
    for (const part of intact) if (part.nameTheLast && replaced.has(part.path)) restoreAsPart(part);
    return names.sort();
  }
}

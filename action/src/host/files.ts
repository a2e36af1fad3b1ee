import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { FileText, Need, Stat, WriteMode } from "../core.ts";
import { faultOf } from "../failure.ts";

/** Just under the longest string that V8 holds. */
export const MAX_TEXT_BYTES = 500 * 2 ** 20;
const BLOCK_BYTES = 1 << 20;

/** The Encoding Standard's "decode": UTF-8, unless a byte-order mark says otherwise. */
export const decode = (bytes: Uint8Array): string => legacyHookDecode(bytes);

export function each(paths: string[], textOf: (path: string) => string): FileText[] {
  return paths.map((path) => {
    try {
      return { text: textOf(path) };
    } catch (error) {
      return { fault: faultOf(error) };
    }
  });
}

/** A negative offset counts from the end. */
export function read(path: string, part: [offset: number, length: number] | null): Buffer {
  const { size } = fs.statSync(path);
  if (!part && size > MAX_TEXT_BYTES) throw new Error("it is past the limit of 500 MiB");
  if (!part) return fs.readFileSync(path);
  const [file, block] = [fs.openSync(path, "r"), Buffer.allocUnsafe(Math.min(part[1], size))];
  try {
    const position = part[0] < 0 ? Math.max(0, size + part[0]) : part[0];
    return block.subarray(0, fs.readSync(file, block, 0, block.length, position));
  } finally {
    fs.closeSync(file);
  }
}

export function digest(path: string, bytes: number): string {
  const hash = createHash("sha256");
  for (let position = 0; ; position += BLOCK_BYTES) {
    const block = read(path, [position, Math.min(BLOCK_BYTES, bytes - position)]);
    hash.update(block);
    if (block.length < BLOCK_BYTES) return hash.digest("hex");
  }
}

export function stat(path: string, { followLinks, stamps }: Extract<Need, { kind: "stat" }>): Stat | null {
  try {
    const stats = (followLinks ? fs.statSync : fs.lstatSync)(path, { bigint: stamps, throwIfNoEntry: false });
    if (!stats) return null;
    const kind = stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "other";
    const link = stats.isSymbolicLink() ? { link: fs.readlinkSync(path) } : {};
    const plain: Stat = {
      kind,
      size: Number(stats.size),
      mode: Number(stats.mode),
      device: Number(stats.dev),
      ...link,
    };
    if (!("mtimeNs" in stats)) return plain;
    const written = `${stats.ino} ${stats.size} ${stats.mtimeNs}`;
    return { ...plain, written, touched: `${written} ${stats.ctimeNs}` };
  } catch {
    return null;
  }
}

export function touch(path: string): void {
  try {
    fs.lutimesSync(path, new Date(), new Date());
  } catch {}
}

export function walk(top: string, folder: string, depth: number, passedOver: string[]): string {
  let paths = "";
  try {
    for (const entry of fs.readdirSync(join(top, folder), { withFileTypes: true })) {
      const path = `${folder}${entry.name}${entry.isDirectory() ? "/" : ""}`;
      paths += `${path}\0`;
      if (entry.isDirectory() && depth > 0 && !passedOver.includes(entry.name))
        paths += walk(top, path, depth - 1, passedOver);
    }
  } catch {}
  return paths;
}

export function newFolder(prefix: string, passing: boolean): string {
  fs.mkdirSync(dirname(prefix), { recursive: true });
  const [folder, outside] = [fs.mkdtempSync(prefix), process.cwd()];
  if (passing) {
    process.on("exit", () => {
      // Windows cannot remove the current folder, and may still hold a file open.
      try {
        if (process.platform === "win32") process.chdir(outside);
        fs.rmSync(folder, { recursive: true, force: true });
      } catch {}
    });
  }
  return folder;
}

function write(path: string, text: string, mode: WriteMode): void {
  const isDirect = mode === "create" || mode === "append";
  const draft = isDirect ? path : `${path}.${randomUUID()}.tmp`;
  try {
    fs.writeFileSync(draft, text, { flag: mode === "append" ? "a" : "wx", flush: !isDirect });
    if (mode === "program") fs.chmodSync(draft, 0o755);
    if (!isDirect) fs.renameSync(draft, path);
  } finally {
    if (!isDirect) fs.rmSync(draft, { force: true });
  }
}

function copyTimes(from: string, to: string): void {
  const { atime, mtimeMs } = fs.statSync(from);
  fs.utimesSync(to, atime, new Date(Math.floor(mtimeMs)));
}

function copyWithTimes(from: string, to: string): void {
  fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
  copyTimes(from, to);
}

/** `fs.cp` makes no hard links, and gives folders the present time, which Make takes for a finished build. */
export function duplicate({ from, to, shared }: Extract<Need, { kind: "duplicate" }>): string {
  const sharedPaths = new Set(shared);
  function add(path: string, entry: fs.Dirent | fs.Stats, isInShared: boolean): string {
    const [source, twin] = path ? [`${from}/${path}`, `${to}/${path}`] : [from, to];
    const isShared = isInShared || sharedPaths.has(path);
    if (entry.isSymbolicLink()) {
      const target = fs.readlinkSync(source);
      fs.symlinkSync(target, twin, "junction");
      return `${path}\0${target}\0`;
    }
    if (entry.isFile()) (isShared ? fs.linkSync : copyWithTimes)(source, twin);
    if (!entry.isDirectory()) return "";
    fs.mkdirSync(twin);
    const below = fs.readdirSync(source, { withFileTypes: true });
    const links = below.map((inner) => add(path ? `${path}/${inner.name}` : inner.name, inner, isShared));
    copyTimes(source, twin);
    return links.join("");
  }
  fs.mkdirSync(dirname(to), { recursive: true });
  return add("", fs.lstatSync(from), false);
}

export function change(need: Extract<Need, { kind: "write" | "copy" | "link" | "remove" }>): void {
  if (need.kind !== "remove") fs.mkdirSync(dirname(need.kind === "copy" ? need.to : need.path), { recursive: true });
  if (need.kind === "write") write(need.path, need.text, need.mode);
  else if (need.kind === "link") fs.symlinkSync(need.target, need.path, "junction");
  else if (need.kind === "remove") fs.rmSync(need.path, { recursive: true, force: true });
  else if (need.mode !== null) {
    fs.copyFileSync(need.from, need.to, fs.constants.COPYFILE_EXCL);
    fs.utimesSync(need.to, new Date(), new Date());
    fs.chmodSync(need.to, need.mode);
  } else copyWithTimes(need.from, need.to);
}

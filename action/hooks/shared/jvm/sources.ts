// Which source file a compiled class came from. The Gradle hook uses this too.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";

/** The bytes that follow each tag of a class file's constant pool, other than a text's. */
const CONSTANT_SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
const ENDINGS = [".java", ".kt", ".groovy", ".scala"];

export interface ClassFile {
  /** The names and strings that the class mentions. */
  texts: string[];
  isAbstract: boolean;
  /** The name of its source file, unless it was compiled without. */
  source?: string;
}

function parseClass(bytes: Buffer): ClassFile {
  let at = 8;
  const skip = (size: number) => {
    at += size;
    return at - size;
  };
  const short = () => bytes.readUInt16BE(skip(2));
  const texts = new Map<number, string>();
  for (let index = 1, count = short(); index < count; index++) {
    const tag = bytes.readUInt8(skip(1));
    const size = tag === 1 ? short() : (CONSTANT_SIZES[tag] ?? 0);
    if (tag === 1) texts.set(index, bytes.toString("utf8", at, at + size));
    if (tag === 5 || tag === 6) index++;
    skip(size);
  }
  const list = <T>(read: () => T) => Array.from({ length: short() }, read);
  const attributes = () => list(() => ({ name: texts.get(short()), at: skip(bytes.readUInt32BE(skip(4))) }));
  const member = () => [skip(6), attributes()];
  const isAbstract = (bytes.readUInt16BE(skip(6)) & 0x400) !== 0;
  // Its interfaces, fields and methods come before its own attributes.
  for (const read of [short, member, member]) list<unknown>(read);
  const source = attributes().find(({ name }) => name === "SourceFile");
  return { texts: [...texts.values()], isAbstract, source: source && texts.get(bytes.readUInt16BE(source.at)) };
}

function* filesUnder(folder: string): Generator<string> {
  for (const entry of existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []) {
    if (entry.isDirectory()) yield* filesUnder(join(folder, entry.name));
    else yield join(folder, entry.name);
  }
}

export const outermost = (name: string) => name.replace(/(?<=[^.$])\$[^.]*$/, "");

/** The classes of one module. */
export class Sources {
  readonly #module: string;
  readonly #roots: string[];
  readonly #compiled: string[];
  readonly #classes = new Map<string, (ClassFile & { folder: string }) | undefined>();
  #byName?: Map<string, string[]>;

  constructor(module: string, roots: string[], compiled: string[]) {
    [this.#module, this.#roots, this.#compiled] = [module, roots, compiled];
  }

  classFile(name: string) {
    if (!this.#classes.has(name)) this.#classes.set(name, this.#read(`${name.replaceAll(".", "/")}.class`));
    return this.#classes.get(name);
  }

  #read(path: string) {
    const folder = this.#compiled.find((folder) => existsSync(join(folder, path)));
    try {
      return folder === undefined ? undefined : { folder, ...parseClass(readFileSync(join(folder, path))) };
    } catch {
      // The runner judges a damaged class. Its name is enough to place it.
      return undefined;
    }
  }

  /** A class without a source in its module, as from a dependency, gets a path that is the same in every job. */
  pathOf(name: string): string {
    const top = outermost(name);
    const compiled = this.classFile(top) ?? this.classFile(name);
    const folders = top.split(".");
    const own = folders.pop();
    const named = compiled?.source && basename(compiled.source);
    const names = [...(named ? [named] : []), ...ENDINGS.map((ending) => own + ending)];
    // Two source sets may hold one name. A source set is usually compiled to a folder that is called like its own.
    const isOfSet = (path: string) => Number(basename(dirname(path)) === basename(compiled?.folder ?? ""));
    const roots = [...this.#roots].sort((a, b) => isOfSet(b) - isOfSet(a));
    for (const file of names) {
      const usual = roots.map((root) => join(root, ...folders, file)).find((path) => existsSync(path));
      const path = usual ?? this.#search(file, folders);
      if (path) return path;
    }
    return join(this.#module, ...folders, `${own}.class`);
  }

  /** Kotlin and Scala let a file's folder differ from its package, and some plugins keep their roots to themselves. */
  #search(file: string, folders: string[]): string | undefined {
    if (!this.#byName) {
      this.#byName = new Map();
      const roots = new Set([...this.#roots, join(this.#module, "src")]);
      for (const path of new Set([...roots].flatMap((root) => [...filesUnder(root)].sort()))) {
        this.#byName.set(basename(path), [...(this.#byName.get(basename(path)) ?? []), path]);
      }
    }
    const isInPackage = (path: string) => {
      const clauses = [...readFileSync(path, "utf8").matchAll(/^\s*package\s+([^\s;{]+)/gm)];
      return clauses.map(([, name]) => name?.replaceAll("`", "")).join(".") === folders.join(".");
    };
    const paths = this.#byName.get(file)?.filter(isInPackage);
    return paths?.find((path) => !path.includes(`${sep}src${sep}main${sep}`)) ?? paths?.[0];
  }
}

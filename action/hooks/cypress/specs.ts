// Cypress names its specs only when it is too late to leave any out, so the hook must look for them beforehand.
// Where the two disagree, a job runs another's spec or misses one that is due, and the record fails it.
import { type Stats, statSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { globSync } from "glob";

export type Patterns = string | string[] | null | undefined;

export interface SpecConfig {
  projectRoot: string;
  specPattern: Patterns;
  excludeSpecPattern?: Patterns;
  /** In component testing, the pattern of the end-to-end specs. */
  additionalIgnorePattern?: Patterns;
}

export const listOf = (patterns: Patterns): string[] => (patterns ? [patterns].flat() : []);

const withSlashes = (path: string) => path.replaceAll(sep, "/");
const isNegated = (pattern: string) => /^!(?!\()/.test(pattern);

/** Cypress reads `(a|b)` as a choice, and `[id]` both as a set of letters and as a name. */
function inGlobSyntax(pattern: string): string {
  return pattern.replace(/(?<!\\)\[[^\]]*\]|(?<![\\?*+@!])\([^()/]*\|[^()/]*\)/g, (part) => {
    if (part.startsWith("(")) return `@${part}`;
    return /^\[\w+\]$/.test(part) ? `@(${part}|\\${part.slice(0, -1)}\\])` : part;
  });
}

/** A broken link has none. */
function statusOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** The absolute paths of the files that match. */
export function filesMatching(root: string, patterns: string[], excluded: string[] = []): string[] {
  // The root's own name may hold characters that mean something in a pattern.
  const prefix = resolve(root) + sep;
  const local = patterns.map((given) => withSlashes(given.startsWith(prefix) ? given.slice(prefix.length) : given));
  const hasModules = [root, ...patterns].some((path) => path.includes("node_modules"));
  const always = hasModules ? excluded : [...excluded, "**/node_modules/**"];

  // A negated pattern takes away only from those before it.
  const groups: { wanted: string[]; unwanted: string[] }[] = [];
  for (const [index, pattern] of local.entries()) {
    if (isNegated(pattern)) {
      for (const group of groups) group.unwanted.push(pattern.slice(1));
    } else {
      if (index === 0 || isNegated(local[index - 1] ?? "")) groups.push({ wanted: [], unwanted: [...always] });
      groups.at(-1)?.wanted.push(statusOf(resolve(root, pattern))?.isDirectory() ? `${pattern}/**` : pattern);
    }
  }
  const files = groups.flatMap(({ wanted, unwanted }) => {
    const ignore = unwanted.map(inGlobSyntax).flatMap((pattern) => [pattern, `${pattern}/**`]);
    const options = { cwd: root, ignore, absolute: true, follow: true, nocase: false };
    return globSync(wanted.map(inGlobSyntax), options);
  });
  return [...new Set(files)].filter((file) => statusOf(file)?.isFile());
}

/** The specs that the plain command runs. `--spec` is relative to `cwd`. */
export function findSpecs(config: SpecConfig, specOption: string | undefined, cwd: string): string[] {
  const excluded = [...listOf(config.excludeSpecPattern), ...listOf(config.additionalIgnorePattern)];
  const specs = filesMatching(config.projectRoot, listOf(config.specPattern), excluded);
  if (specOption === undefined) return specs;
  // A comma inside brackets belongs to its pattern.
  const parts = specOption.replace(/^'(.*)'$/, "$1").split(/,(?![^{[]*[}\]])/);
  const patterns = parts.map((pattern) => resolve(cwd, pattern));
  const asked = new Set(filesMatching(config.projectRoot, patterns, excluded));
  return specs.filter((spec) => asked.has(spec));
}

/** Patterns that match just this file, whether Cypress reached it by a relative pattern or by an absolute one. */
export function patternsFor(root: string, file: string): string[] {
  const local = relative(root, file);
  const paths = isAbsolute(local) ? [file] : [local, file];
  return paths.map((path) => withSlashes(path).replace(/[\\*?[\]{}()!+@|^$"]/g, "\\$&"));
}

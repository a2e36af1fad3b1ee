// Runs in place of `go`. It asks Go which packages `go test` would take, and names only this job's.
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import * as os from "node:os";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import {
  ask,
  byLine,
  type Ending,
  endAs,
  HOOK,
  leavePath,
  print,
  realPath,
  run,
  runReading,
} from "../shared/program.ts";
import { type Event, escapedForRegExp, failureOf, Share } from "../shared/share.ts";
import { parseTest, splitCommand } from "./command.ts";
import { buildSeconds, Result, Results } from "./results.ts";

/** The flags that decide which packages a pattern matches. */
const MATCHING = ["tags", "race", "msan", "asan", "compiler", "mod", "modfile", "modcacherw", "overlay"];
/** With these, Go runs no test. */
const NO_RUN = ["c", "n", "h", "help", "list"];
/** Go refuses these for several packages, and a share might be only one. */
const ONE_PACKAGE = ["fuzz", "o", "blockprofile", "cpuprofile", "memprofile", "mutexprofile", "trace"];

interface Package {
  ImportPath: string;
  Dir?: string;
  Match?: string[];
}

function listPackages(go: string[], flags: Map<string, string>, patterns: string[], graph: string) {
  const matching = MATCHING.flatMap((name) => (flags.has(name) ? [`-${name}=${flags.get(name)}`] : []));
  const list = (...more: string[]) =>
    ask("go", [...go, "-e", "-find", "-json=ImportPath,Dir,Match", ...more, ...matching, ...patterns]);
  // Go does not document this flag, so it is tried here first.
  const graphFlags = flags.has("debug-actiongraph") ? [] : [`-debug-actiongraph=${graph}`];
  let { output, errors } = list(...graphFlags);
  if (output === undefined && graphFlags.pop()) ({ output, errors } = list());
  const packages: Package[] | undefined = output && JSON.parse(`[${output.replace(/^\}\r?\n\{/gm, "},{")}]`);
  return { packages: packages || [], errors, graphFlags };
}

/** Relative names are short, which Windows needs, and they also serve outside a module. */
function operand({ ImportPath: name, Dir: folder, Match: patterns }: Package, cwd: string): string {
  if (folder === undefined) return name;
  const path = relative(cwd, realPath(folder));
  const isBelow = patterns?.[0]?.startsWith(".") && !path.startsWith("..") && !isAbsolute(path);
  if (isBelow) return path ? `./${path.replaceAll(sep, "/")}` : ".";
  return name.startsWith("_/") ? folder : name;
}

/** The command after this one may read the profile. */
function writeEmptyProfile(flags: Map<string, string>, cwd: string): void {
  const profile = flags.get("coverprofile");
  const mode = flags.get("covermode") ?? (flags.get("race") === "true" ? "atomic" : "set");
  if (profile) writeFileSync(resolve(cwd, flags.get("outputdir") ?? "", profile), `mode: ${mode}\n`);
}

function readBuildSeconds(graph: string): Map<string, number> {
  try {
    return buildSeconds(readFileSync(graph, "utf8"));
  } catch {
    return new Map();
  }
}

/** A test may print the output of other tests, so a failure counts only if Go failed the package. */
function eventsOf(unit: string, result: Result, hasFailed: boolean, building: number, failsFast: boolean): Event[] {
  if (result.isCached) return [{ type: "done", unit }];
  for (const test of hasFailed ? [...result.running] : []) result.add(test, "fail", 0);
  const tests = [...result.tests].filter(([, { outcome }]) => hasFailed || outcome !== "failed");
  const isExplained = result.isComplete && tests.some(([, { outcome }]) => outcome === "failed");
  const failed = tests.flatMap(([test, { outcome }]) => (outcome === "failed" ? [test] : []));
  // A test fails with its subtests, which is no failure of its own.
  const isOnlyAParent = (test: string) =>
    !result.printed.has(test) && failed.some((other) => other.startsWith(`${test}/`));
  const failureIn = (test: string) => failureOf(result.printed.get(test)?.replace(/^ +/gm, ""));
  const failure = hasFailed ? failureIn("") : undefined;
  const done: Event = {
    type: "done",
    unit,
    seconds: result.seconds + building,
    failed: hasFailed && !isExplained,
    failure,
  };
  return [
    ...tests
      .filter(([test]) => !isOnlyAParent(test))
      .map(
        ([test, end]): Event => ({
          type: "test",
          unit,
          test,
          ...end,
          failure: end.outcome === "failed" ? failureIn(test) : undefined,
        }),
      ),
    failsFast && isExplained ? { type: "bail" } : done,
  ];
}

/** It may judge all the package's tests together, as a check for leaks does. */
function hasTestMain({ Dir: folder = "." }: Package): boolean {
  const tests = readdirSync(folder).filter((name) => name.endsWith("_test.go"));
  return tests.some((name) => /^func TestMain\(/m.test(readFileSync(join(folder, name), "utf8")));
}

const topLevelPattern = (tests: string[]) =>
  `^(${[...new Set(tests.map((test) => escapedForRegExp(test.split("/")[0] ?? "")))].join("|")})$`;

/** The last `-skip` counts, so this one follows the team's and holds it. */
function skipping(tests: string[], flags: Map<string, string>, after: string[]): string[] {
  if (tests.length === 0) return after;
  const found = after.findIndex((arg) => /^(--|--?args)$/.test(arg));
  const [end, patterns] = [found < 0 ? after.length : found, [topLevelPattern(tests), flags.get("skip")]];
  return [...after.slice(0, end), `-skip=${patterns.filter(Boolean).join("|")}`, ...after.slice(end)];
}

/** Only with `-v` does Go name a test that passes. A team's own `-run` cannot be narrowed further. */
function flagsToRunOnly(tests: string[], flags: Map<string, string>, needsAll: boolean): string[] {
  const added = { ...(needsAll ? {} : { run: topLevelPattern(tests) }), count: "1", v: "true" };
  return Object.entries(added).flatMap(([name, value]) => (flags.has(name) ? [] : [`-${name}=${value}`]));
}

async function test(args: string[], move: string[], cwd: string): Promise<Ending> {
  const command = parseTest(args);
  const flags = new Map([...parseTest(process.env.GOFLAGS?.match(/\S+/g) ?? []).flags, ...command.flags]);
  const plain = () => run("go", ["test", ...move, ...args]);
  if (NO_RUN.some((name) => !["false", "", undefined].includes(flags.get(name)))) return plain();

  const graph = join(mkdtempSync(join(HOOK, "run-")), "actions.json");
  const { packages, errors, graphFlags } = listPackages(["list", ...move], command.flags, command.patterns, graph);
  const single = packages.length > 1 ? ONE_PACKAGE.find((name) => flags.get(name)) : undefined;
  // A pattern that names no folder is Go's to explain.
  const isListed = packages.length > 0 && packages.every(({ Dir }) => Dir);
  const share = new Share(HOOK, {
    workers: Number(flags.get("p") ?? process.env.GOMAXPROCS) || (os.availableParallelism?.() ?? os.cpus().length),
    whole:
      (single && `the flag -${single}`) ??
      (command.isUnclear ? "a flag of the tests' own before its packages" : undefined) ??
      (isListed ? undefined : "packages that `go list` cannot list"),
  });
  if (!isListed) return share.takesRest ? plain() : { code: 0 };

  const found = packages.map((each) => ({ ...each, unit: share.unitAt(realPath(each.Dir ?? cwd)) }));
  share.record(found.map(({ unit }) => ({ type: "found", unit })));
  const taken = found.filter(({ unit }) => share.loads(unit));
  if (taken.length === 0) {
    writeEmptyProfile(flags, cwd);
    return { code: 0 };
  }

  const isAll = taken.length === found.length;
  if (!isAll) print(2, errors);
  const operands = isAll ? command.patterns : taken.map((each) => operand(each, cwd));
  const results = new Results(taken.map(({ ImportPath }) => ImportPath));
  const readLines = byLine((line) => results.read(line));
  const units = taken.map(({ unit }) => unit);
  const [named, after] = [share.onlyTestsOf(units), skipping(share.skippedTestsOf(units), flags, command.after)];
  const only = named ? flagsToRunOnly(named, flags, taken.some(hasTestMain)) : [];
  const narrowed = ["test", ...move, ...graphFlags, ...only, ...command.before, ...operands, ...after];
  const ending = await runReading(HOOK, "go", narrowed, (bytes) => {
    print(1, bytes);
    readLines(bytes);
  });

  const [building, hasPassed] = [readBuildSeconds(graph), ending.code === 0];
  for (const { unit, ImportPath: name } of taken) {
    const result = results.ended.get(name) ?? (hasPassed ? new Result() : undefined);
    if (result)
      share.record(
        eventsOf(
          unit,
          result,
          result.hasFailed && !hasPassed,
          building.get(name) ?? 0,
          flags.get("failfast") === "true",
        ),
      );
  }
  return ending;
}

/** `go run` and `go tool` put Go's own folder first on PATH, so a program is started by a step that undoes this. */
function wrappedRun(subcommand: string | undefined, args: string[]): string[] | undefined {
  const exec = `-exec="${process.execPath}" "${join(HOOK, "wrapper.mjs")}"`;
  const hasOwn = [...args, ...(process.env.GOFLAGS?.split(" ") ?? [])].some((arg) => /^--?exec\b/.test(arg));
  if (subcommand === "run") return hasOwn ? undefined : [exec, ...args];

  // `go tool` has no such flag, so a tool that go.mod names is run by its package's path.
  const at = args.findIndex((arg) => !/^--?(mod|modfile)=/.test(arg));
  const [flags, name] = [args.slice(0, at), args[at] ?? ""];
  if (subcommand !== "tool" || at < 0 || hasOwn) return undefined;
  const tools = ask("go", ["list", "-e", ...flags, "tool"]).output?.match(/\S+/g) ?? [];
  const tool = tools.find((path) => path === name || path.replace(/\/v\d+$/, "").endsWith(`/${name}`));
  return tool === undefined ? undefined : [exec, ...flags, tool, ...args.slice(at + 1)];
}

async function main(args: string[]): Promise<Ending> {
  leavePath(HOOK);
  const { subcommand, folder, rest } = splitCommand(args);
  const move = folder === undefined ? [] : ["-C", folder];
  if (subcommand === "test") return test(rest, move, realPath(resolve(folder ?? ".")));
  const wrapped = wrappedRun(subcommand, rest);
  return run("go", wrapped ? ["run", ...move, ...wrapped] : args);
}

endAs(main(process.argv.slice(2)));

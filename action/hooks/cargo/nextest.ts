// `cargo nextest run`: a filter leaves out other jobs' packages, and a JUnit report tells what ran.
import { existsSync, mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import * as os from "node:os";
import { join, resolve } from "node:path";
import { ask, type Ending, print, run } from "../shared/program.ts";
import { type Event, type Failure, Share } from "../shared/share.ts";
import { type CargoCommand, EXCUSE, failureIn, type Member, splitOptions, takeOption } from "./command.ts";

const NO_TESTS_RUN = 4;
const TESTS_FAILED = 100;

/** The options of `nextest run` that `nextest list` refuses. */
const RUN_OPTIONS =
  `-j --jobs --test-threads --retries --flaky-result --max-fail --no-tests --failure-output --success-output
  --status-level --final-status-level --show-progress --max-progress-running --message-format --message-format-version
  --stress-count --stress-duration`.split(/\s+/);
const RUN_SWITCHES = /^--((no-)?fail-fast|n?ff|no-?capture|no-output-indent|hide-progress-bar|no-input-handler)$/;

interface Case {
  package: string;
  test: string;
  outcome: "passed" | "failed" | "skipped";
  seconds: number;
  failure?: Failure;
  /** A signal ended its process. */
  hasCrashed: boolean;
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

const unescaped = (text: string) => text.replace(/&(\w+);/g, (all, key) => ENTITIES[key] ?? all);

function readCases(report: string): Case[] {
  return [...report.matchAll(/<testcase ([^>]*?)(?:\/>|>(.*?)<\/testcase>)/gs)].map(
    ([, attributes = "", body = ""]) => {
      const value = (name: string) => unescaped(attributes.match(`(?:^| )${name}="([^"]*)"`)?.[1] ?? "");
      const output = body.match(/<(?:failure|error|flakyFailure|flakyError)\b[^>]*>([^<]*)/)?.[1];
      const binary = value("classname");
      return {
        package: binary.split("::")[0] ?? "",
        test: `${binary} ${value("name")}`,
        outcome: /<(failure|error)\b/.test(body) ? "failed" : /<skipped\b/.test(body) ? "skipped" : "passed",
        seconds: Number(value("time")),
        failure: output === undefined ? undefined : failureIn(unescaped(output)),
        hasCrashed: /<failure\b[^>]*type="test abort/.test(body),
      };
    },
  );
}

/** Where the team's settings may send the report, since they come before the hook's. */
function teamReports(command: CargoCommand, root: string): string[] {
  const tools = command.values("--tool-config-file").map((value) => value.slice(value.indexOf(":") + 1));
  const files = [command.values("--config-file").at(-1) ?? join(root, ".config/nextest.toml"), ...tools];
  const text = files.map((file) => (existsSync(file) ? readFileSync(file, "utf8") : "")).join("\n");
  const strings = (key: string) =>
    [...text.matchAll(new RegExp(`(?:^|[\\s.{,])${key}\\s*=\\s*(["'])(.*?)\\1`, "g"))].map((match) => match[2] ?? "");
  const profile = command.values("--profile", "-P").at(-1) ?? process.env.NEXTEST_PROFILE ?? "default";
  const stores = ["target/nextest", ...strings("dir")];
  return stores.flatMap((store) => strings("path").map((path) => resolve(root, store, profile, path)));
}

const changedAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

/** Nextest runs what any filter matches, so each of the team's is narrowed. */
function narrowed(args: string[], left: Member[]): string[] {
  if (left.length === 0) return args;
  const own = `not (${left.map(({ name }) => `package(=${name})`).join(" | ")})`;
  const { values, others } = takeOption(args, "-E", "--filterset", "--filter-expr");
  const filters = values.length > 0 ? values.map((filter) => `(${filter}) & ${own}`) : [own];
  const [options, tail] = splitOptions(others);
  return [...options, ...filters.flatMap((filter) => ["-E", filter]), ...tail];
}

/** Whether the plain command has a test to run, if nextest says. */
function hasTests(command: CargoCommand, at: number): boolean | undefined {
  const asked = command.args.map((arg, index) => (index === at ? "list" : arg));
  const [options, tail] = splitOptions(takeOption(asked, ...RUN_OPTIONS).others);
  const isKept = (arg: string) => !RUN_SWITCHES.test(arg);
  const list = command.with([...options.filter(isKept), "--message-format=json", ...tail.filter(isKept)]);
  const { output } = ask("cargo", list);
  return output === undefined ? undefined : /"status":\s*"matches"/.test(output);
}

function workers(command: CargoCommand): number {
  if (command.has("--no-capture", "--nocapture")) return 1;
  const cpus = os.availableParallelism?.() ?? os.cpus().length;
  const given = Number(command.values("-j", "--jobs", "--test-threads").at(-1) ?? process.env.NEXTEST_TEST_THREADS);
  return Math.max(1, given < 0 ? cpus + given : given || cpus);
}

function wholeSetting(command: CargoCommand): string | undefined {
  // The other kinds of partition do not depend on other packages' tests.
  if (command.values("--partition").some((kind) => kind.startsWith("slice:"))) return "`--partition slice`";
  return command.values("--rerun", "-R").length > 0 ? "`--rerun`" : undefined;
}

/** The place of `run` among nextest's arguments, or -1 for another subcommand. */
export function placeOfRun(args: string[]): number {
  const withValue = /^(--color|--manifest-path|--(user-|tool-)?config-file|--profile|-P)$/;
  const at = args.findIndex((arg, index) => !arg.startsWith("-") && !withValue.test(args[index - 1] ?? ""));
  return ["run", "r"].includes(args[at] ?? "") ? at : -1;
}

/** `wrapperSetting` is one that judges the whole run. */
export async function nextest(hook: string, command: CargoCommand, wrapperSetting?: string): Promise<Ending> {
  const remapped = command.values("--workspace-remap").at(-1);
  const workspace = command.workspace(remapped && join(remapped, "Cargo.toml"));
  const whole = workspace ? (wrapperSetting ?? wholeSetting(command)) : "manifests that Cargo could not show";
  const share = new Share(hook, { workers: workers(command), spreads: true, whole });
  if (!workspace) return share.takesRest ? run("cargo", command.with(command.args)) : { code: 0 };

  const isBuilt = command.values("--archive-file", "--binaries-metadata").length > 0;
  const selected = (isBuilt ? undefined : workspace.selected) ?? workspace.members;
  share.record(selected.map(({ folder }) => ({ type: "found", unit: share.unitAt(folder) })));
  const takes = ({ folder }: Member) => share.takes(share.unitAt(folder));
  const [taken, left] = [selected.filter(takes), selected.filter((member) => !takes(member))];
  if (taken.length === 0 && left.length > 0) return { code: 0 };

  const folder = mkdtempSync(join(hook, "run-"));
  const [settings, ownReport] = [join(folder, "nextest.toml"), join(folder, "junit.xml")];
  writeFileSync(settings, `[profile.default.junit]\npath = ${JSON.stringify(ownReport)}\n`);
  const reports = new Map([ownReport, ...teamReports(command, workspace.root)].map((path) => [path, changedAt(path)]));
  const [options, tail] = splitOptions(narrowed(command.args, left));
  let ending = await run("cargo", command.with([...options, "--tool-config-file", `ci-planner:${settings}`, ...tail]));

  if (ending.code === NO_TESTS_RUN && left.length > 0) {
    const hasOthers = hasTests(command, placeOfRun(command.args));
    if (hasOthers === undefined) share.record([{ type: "empty" }]);
    if (hasOthers !== false) {
      print(2, EXCUSE);
      ending = { code: 0 };
    }
  }

  const report = [...reports].find(([path, before]) => changedAt(path) !== before)?.[0];
  const cases = report === undefined ? undefined : readCases(readFileSync(report, "utf8"));
  const wentOn = ending.code === TESTS_FAILED && cases && command.has("--no-fail-fast", "--nff");
  for (const member of taken) {
    const [unit, own] = [share.unitAt(member.folder), cases?.filter((each) => each.package === member.name)];
    const events = (own ?? []).map(
      ({ test, outcome, seconds, failure }): Event => ({ type: "test", unit, test, outcome, seconds, failure }),
    );
    const failed = own?.some(({ hasCrashed }) => hasCrashed);
    if (ending.code === 0 || wentOn || failed) {
      events.push({ type: "done", unit, seconds: own?.reduce((sum, { seconds }) => sum + seconds, 0), failed });
    } else if (ending.code === TESTS_FAILED) events.push({ type: "bail" });
    share.record(events);
  }
  return ending;
}

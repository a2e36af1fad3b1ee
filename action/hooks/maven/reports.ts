// Surefire's XML reports. They are read as bytes, since the output in one may be too long for a string.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { Results, TestResult } from "../shared/jvm/execution.ts";
import { outermost } from "../shared/jvm/sources.ts";
import { failureOf } from "../shared/share.ts";

const STACK_BYTES = 10_000;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

function attribute(tag: string, name: string): string {
  const text = tag.match(new RegExp(`\\s${name}="([^"]*)"`))?.[1] ?? "";
  return text.replace(/&(?:#(\d+)|(\w+));/g, (all, code, word) =>
    code ? String.fromCodePoint(Number(code)) : (ENTITIES[word] ?? all),
  );
}

/** Each with the place after it. */
function* tags(bytes: Buffer): Generator<[string, number]> {
  for (let at = bytes.indexOf("<"); at >= 0; at = bytes.indexOf("<", at + 1)) {
    const isText = bytes.toString("latin1", at, at + 9) === "<![CDATA[";
    const end = bytes.indexOf(isText ? "]]>" : ">", at);
    if (end < 0) return;
    if (!isText) yield [bytes.toString("utf8", at + 1, end), end + 1];
    at = end;
  }
}

/** When each report was written, by its path. The folder may hold those of earlier runs. */
export function listReports(folder: string): Map<string, number> {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^TEST-.*\.xml$/.test(name)) : [];
  return new Map(names.sort().map((name) => [join(folder, name), statSync(join(folder, name)).mtimeMs]));
}

/** `suffix` is Surefire's `reportNameSuffix`. */
export function readReports(paths: string[], suffix?: string): Omit<Results, "wasCutShort"> {
  const plain = (name: string, ending: string) =>
    suffix && name.endsWith(ending) ? name.slice(0, -ending.length) : name;
  const tests: TestResult[] = [];
  const times = new Map<string, { own: number; nested: number }>();
  for (const path of paths) {
    // The names inside a report may be display names, but its file is called after the class.
    const reported = plain(basename(path, ".xml").slice("TEST-".length), `-${suffix}`);
    const time = times.get(outermost(reported)) ?? { own: 0, nested: 0 };
    let test: TestResult | undefined;
    const bytes = readFileSync(path);
    for (const [tag, end] of tags(bytes)) {
      const kind = tag.match(/^\w+/)?.[0];
      const seconds = () => Number(attribute(tag, "time").replaceAll(",", "")) || 0;
      if (kind === "testsuite") time[reported === outermost(reported) ? "own" : "nested"] += seconds();
      else if (kind === "testcase") {
        const classes = [reported, plain(attribute(tag, "classname"), `(${suffix})`) || reported];
        test = { classes, name: attribute(tag, "name"), outcome: "passed", seconds: seconds() };
        tests.push(test);
      } else if (test && kind && ["failure", "error", "flakyFailure", "flakyError"].includes(kind)) {
        const message = [attribute(tag, "type"), attribute(tag, "message")].filter(Boolean).join(": ");
        test.failure ??= failureOf(message, bytes.toString("utf8", end, end + STACK_BYTES).split("</")[0]);
        if (!kind.startsWith("flaky")) test.outcome = "failed";
      } else if (test && kind === "skipped") test.outcome = "skipped";
    }
    // TestNG writes one report for all classes, whose time belongs to none of them.
    if (reported !== "TestSuite") times.set(outermost(reported), time);
  }
  return { tests, classes: [...times].map(([name, { own, nested }]) => ({ name, seconds: Math.max(own, nested) })) };
}

/** Failsafe keeps a crash or a timeout in this file, for its `verify` goal to raise. */
export const showsCrash = (summary: string) =>
  existsSync(summary) && /timeout="true"|<failureMessage>\s*[^<\s]/.test(readFileSync(summary, "utf8"));

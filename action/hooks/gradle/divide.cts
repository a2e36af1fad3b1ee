// Started by init.gradle for each test task. It is asked before the tests, after them, and again if the task passed.
import type { Facts, Results } from "../shared/jvm/execution.ts";

const {
  answer,
  Execution,
  questions,
}: typeof import("../shared/jvm/execution.ts") = require("../shared/jvm/execution.ts");

const decoded = (text: string) => Buffer.from(text, "base64").toString();

function resultsOf(end: Facts, failsFast: boolean): Results {
  const tests = end.rows("test").map(([name = "", result, milliseconds, message = "", stack = "", ...classes]) => {
    const outcome = result === "SUCCESS" ? "passed" : result === "SKIPPED" ? "skipped" : "failed";
    const failure = outcome === "failed" ? { message: decoded(message), trace: decoded(stack) } : undefined;
    return { classes, name, outcome, seconds: Number(milliseconds) / 1000, failure } as const;
  });
  const classes = end.rows("time").map(([name = "", milliseconds]) => ({ name, seconds: Number(milliseconds) / 1000 }));
  const stoppedEarly = failsFast && tests.some(({ outcome }) => outcome === "failed");
  return { tests, classes, wasCutShort: stoppedEarly || end.holds("crashed") };
}

async function main(): Promise<void> {
  const asked = questions(__dirname);
  const { value: facts } = await asked.next();
  if (!facts) return;
  const execution = new Execution(__dirname, facts);
  answer(execution.divide());

  let results: Results | undefined;
  for await (const end of asked) {
    if (!results || !end.holds("passed")) {
      results = resultsOf(end, facts.holds("failsFast"));
      execution.record(results);
    } else if (!facts.holds("ignoresFailures")) execution.forgive();
    answer();
  }
}

void main();

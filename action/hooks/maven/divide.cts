// Started by Extension.java for each execution of Surefire or Failsafe, and once at the start of the build.
const {
  answer,
  Execution,
  questions,
}: typeof import("../shared/jvm/execution.ts") = require("../shared/jvm/execution.ts");
const { listReports, readReports, showsCrash }: typeof import("./reports.ts") = require("./reports.ts");

async function main(): Promise<void> {
  const asked = questions(__dirname);
  const { value: facts } = await asked.next();
  if (!facts) return;
  const execution = new Execution(__dirname, facts);
  const folder = facts.one("reports") ?? "";
  const earlier = listReports(folder);
  answer(execution.divide());

  const { value: end } = await asked.next();
  if (!end) return;
  const written = [...listReports(folder)].flatMap(([path, time]) => (earlier.get(path) === time ? [] : [path]));
  const { tests, classes } = readReports(written, facts.one("suffix"));
  const stoppedEarly = facts.holds("failsFast") && tests.some(({ outcome }) => outcome === "failed");
  const wasCutShort = stoppedEarly || end.holds("crashed") || showsCrash(facts.one("summary") ?? "");
  execution.record({ tests, classes, wasCutShort });
  if (end.holds("passed") && !facts.holds("ignoresFailures")) execution.forgive();
  answer();
}

void main();

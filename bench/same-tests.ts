// Compares the tests that a repository's plain command runs with those that a plan of three jobs runs.
//   node bench/same-tests.ts FOLDER --use pytest --run "pytest -v" --test '^(\S+::.+?) (?:PASSED|FAILED|XFAIL)'
// `--test` is a regular expression for a line of the runner's own output, and its groups name the test. So the hook has
// no say in the comparison. With `--rounds 2` the plan learns from its first round, and is compared again.
// The repository must be installed, and nothing is written into it.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs, stripVTControlCharacters } from "node:util";

const JOBS = 3;
const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { use: text, run: text, test: text, split: text, rounds: text },
});
const [folder] = positionals;
const { use, run, test, split, rounds = "1" } = values;
if (!folder || !use || !run || !test) throw new Error("Give FOLDER, --use, --run and --test.");

const scratch = mkdtempSync(join(tmpdir(), "same-tests-"));
const dist = (name: string) => join(import.meta.dirname, "../action/dist", name);
const config = join(scratch, "ci-planner.json");
const budgets = { objective: "fastest", "max-jobs": JOBS, overhead: "0s", margin: "0%" };
const runners = { here: { "runs-on": "ubuntu-latest", setup: "0s", wait: "0s" } };
writeFileSync(config, JSON.stringify({ version: 1, ...budgets, runners, suites: { unit: { use, run, split } } }));

function start(log: string, program: string, args: string[], env: Record<string, string> = {}) {
  const began = performance.now();
  const options = { cwd: folder, env: { ...process.env, CI: "true", ...env }, maxBuffer: 1 << 30 };
  const { status, stdout, stderr } = spawnSync(program, args, { ...options, encoding: "utf8" });
  const printed = stripVTControlCharacters(`${stdout}\n${stderr}`);
  writeFileSync(join(scratch, `${log}.log`), printed);
  const tests = [...printed.matchAll(new RegExp(test ?? "", "gm"))].map((match) => match.slice(1).join(" "));
  return { passed: status === 0, tests, seconds: (performance.now() - began) / 1000 };
}

const cli = (log: string, ...args: string[]) => start(log, process.execPath, [dist("cli.js"), ...args]);

/** Only the Action gives the outputs that the gate needs. */
function plan(): Record<string, string> {
  const [output, event] = [join(scratch, "output"), join(scratch, "event.json")];
  writeFileSync(output, "");
  writeFileSync(event, "{}");
  const env = { INPUT_CONFIG: config, GITHUB_OUTPUT: output, GITHUB_EVENT_PATH: event, GITHUB_EVENT_NAME: "schedule" };
  if (!start("plan", process.execPath, [dist("action.js")], env).passed) throw new Error(`No plan: see ${scratch}.`);
  const blocks = readFileSync(output, "utf8").matchAll(/^(.+?)<<(.+)\n([\s\S]*?)\n\2$/gm);
  return Object.fromEntries([...blocks].map(([, name, , value]) => [name, value]));
}

/** The names that one list has more often than the other. */
function surplus(names: string[], others: string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of others) counts.set(name, (counts.get(name) ?? 0) + 1);
  return names.filter((name) => (counts.set(name, (counts.get(name) ?? 0) - 1).get(name) ?? 0) < 0);
}

const verdict = (passed: boolean) => (passed ? "green" : "red");
const plain = start("plain", "bash", ["-eo", "pipefail", "-c", run]);
console.log(`plain: ${plain.tests.length} tests, ${verdict(plain.passed)}, ${plain.seconds.toFixed(1)} s`);

for (let round = 1; round <= Number(rounds); round++) {
  const outputs = plan();
  const rows: { id: string; job: string }[] = JSON.parse(outputs.matrix ?? "").include;
  const receipts = rows.map((row) => join(scratch, `${round}-${row.id}.json`));
  const jobs = rows.map((row, index) =>
    cli(`${round}-${row.id}`, "run", "--job", row.job, "--receipt", `${receipts[index]}`),
  );
  const result = jobs.every((job) => job.passed) ? "success" : "failure";
  const needs = JSON.stringify({ plan: { result: "success", outputs }, test: { result, outputs: {} } });
  const gate = cli(`${round}-gate`, "gate", "--needs", needs, ...receipts);
  cli(`${round}-record`, "record", "--config", config, ...receipts);

  const tests = jobs.flatMap((job) => job.tests);
  const [missing, extra] = [surplus(plain.tests, tests), surplus(tests, plain.tests)];
  const shares = jobs.map((job) => `${job.tests.length} in ${job.seconds.toFixed(1)} s`).join(", ");
  console.log(`round ${round}: ${tests.length} tests (${shares}), ${verdict(gate.passed)}`);
  console.log(`  ${missing.length} missing, ${extra.length} extra`, missing.slice(0, 10), extra.slice(0, 10));
  if (missing.length + extra.length > 0 || tests.length === 0 || gate.passed !== plain.passed) process.exitCode = 1;
}
console.log(`The logs and receipts are in ${scratch}.`);

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { describe, test } from "node:test";
import { runnersPath } from "../support/adopted.mjs";
import { ends, Workflow } from "../support/workflow.mjs";

const env = {
  PATH: runnersPath,
  POWERSHELL_TELEMETRY_OPTOUT: "1",
  POWERSHELL_UPDATECHECK: "Off",
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
};
const isMissing = spawnSync("sh", ["-c", "command -v pwsh"], { env }).status !== 0;
/** Writes down the arguments that it got, with the units' file in place of its path. */
const files = {
  "note.cjs": `const fs = require("node:fs"), list = process.env.CI_PLANNER_UNITS_FILE;
fs.appendFileSync("ran", JSON.stringify(process.argv.slice(2).map((given) => given.replace(list, "FILE"))) + "\\n");`,
};
const pwsh = (run, rest) => ({ shell: "pwsh", run, ...rest });

describe("under pwsh", { skip: isMissing && process.env.CI !== "true" && "pwsh is not installed" }, () => {
  test("names are literal operands, and the units' file stays in its word however it is quoted", async () => {
    const names = ["$(New-Item hacked)", "a b", "it's \u2018x\u2019", "é;`"];
    const lines = [
      "node note.cjs {units}",
      `node note.cjs "@{units-file}" @{units-file} '@{units-file}' --in={units-file} {units-file}`,
    ];
    const suites = { unit: pwsh(lines.join("\n"), { list: "Get-Content names.txt" }) };
    const workflow = new Workflow({ suites }, { ...files, "names.txt": names.join("\n") });
    const [row] = await workflow.plan({ "max-jobs": "1" }, env);
    ends(await workflow.run(row, { ...env, RUNNER_TEMP: `${workflow.project.env.HOME}/with space` }), 0);
    const [operands, spellings] = workflow.lines("ran").map((line) => JSON.parse(line));
    assert.deepEqual(operands.sort(), names.sort());
    assert.deepEqual(spellings, ["@FILE", "@FILE", "@FILE", "--in=FILE", "FILE"]);
  });

  test("a failure on any line fails the suite", async () => {
    const suites = {
      native: pwsh("node -e 'process.exitCode = 3'\nnode -e 0"),
      own: pwsh("Get-Item nowhere\nnode -e 0"),
      empty: pwsh("node -e 'process.exitCode = 5'", { "empty-exit-code": 5 }),
    };
    const result = await new Workflow({ suites }).runOnlyJob(env);
    ends(result, 1, /`native` failed: it ended with exit code 3/, /`own` failed/, /empty\W+passed/);
  });
});

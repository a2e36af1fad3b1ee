import { defineCommand } from "../../command.ts";
import { Ledger, Recording } from "../../core.ts";
import { Failure } from "../../failure.ts";
import { today } from "../../host/clock.ts";
import { readSource, readSourceIfPresent, writeAtomically } from "../../host/files.ts";
import { storePath } from "../../host/store.ts";
import { Tree } from "../../host/tree.ts";
import { configOption, tokenOption } from "../options.ts";
import { readConfig } from "../planning/prepare.ts";
import { recentRuns } from "./recent-runs.ts";

export const record = defineCommand({
  name: "record",
  about: "Add measured times to the committed timing store",
  operands: { usage: "[file...]", about: "One run's test reports or timing files" },
  options: {
    ...configOption,
    suite: { value: "name", about: "The suite that the files measured, if the config has several" },
    runner: { value: "name", about: "The runner that it ran on, if the config has several" },
    files: { value: "file", repeats: true, only: "action", about: "One run's reports or timing files, one a line" },
    "from-runs": { value: "count", about: "Learn from the receipts of this many recent workflow runs instead" },
    workflow: { value: "file", about: "With `from-runs`, look only at this workflow, such as ci.yml" },
    "min-change": { value: "percent", about: "Leave the store alone unless something moved by more, such as 15%" },
    ...tokenOption,
  },
  outputs: { changed: "`true` if the timing store was written" },
  examples: [
    ["--suite unit --runner linux reports/*.xml", "Add one run's reports"],
    ["--from-runs 10 --min-change 15%", "Refit from recent runs, and write only if it matters"],
  ],
  async run(values, ui, operands) {
    const [files, count, path] = [[...operands, ...values.files], values["from-runs"], storePath(values.config)];
    if (count === undefined ? files.length === 0 : files.length > 0 || values.suite || values.runner) {
      throw new Failure("input", "record needs either files, with their `suite` and `runner`, or `from-runs` alone");
    }
    const config = readConfig(values.config);
    const ledger = new Ledger(readSourceIfPresent(path) ?? { path, text: "" }, config, values["min-change"]);
    if (count === undefined) {
      const recording = new Recording(config, values.suite, values.runner);
      for (const file of files) recording.add(readSource(file));
      const tree = new Tree();
      const paths = recording.roots().map((root) => tree.filesUnder(recording.directory(), root));
      ledger.addFiles(recording, paths.join(""), process.cwd(), today());
    } else {
      for await (const { receipts, complete } of recentRuns(count, values, ui)) ledger.addReceipts(receipts, complete);
    }
    const update = ledger.close();
    const text = update.text();
    if (text !== undefined) writeAtomically(path, text);
    ui.output("changed", String(text !== undefined));
    ui.show(update.page());
  },
});
